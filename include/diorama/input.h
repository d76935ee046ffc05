// Input: named actions that players can rebind, the pointer, mouse look and typed text.
// Read it in a state's update. A press, however short, is seen by exactly one step.
#ifndef DIORAMA_INPUT_H
#define DIORAMA_INPUT_H

#include <diorama/base.h>

typedef struct DioApp DioApp;

// Keys are places on the keyboard, named as on a US one: DIO_KEY_W is Z on AZERTY. Their numbers
// are USB's. Each direction of a stick is a control of its own.
// clang-format off
typedef enum DioControl {
    DIO_NO_CONTROL,
    DIO_KEY_A = 4, DIO_KEY_B, DIO_KEY_C, DIO_KEY_D, DIO_KEY_E, DIO_KEY_F, DIO_KEY_G, DIO_KEY_H,
    DIO_KEY_I, DIO_KEY_J, DIO_KEY_K, DIO_KEY_L, DIO_KEY_M, DIO_KEY_N, DIO_KEY_O, DIO_KEY_P,
    DIO_KEY_Q, DIO_KEY_R, DIO_KEY_S, DIO_KEY_T, DIO_KEY_U, DIO_KEY_V, DIO_KEY_W, DIO_KEY_X,
    DIO_KEY_Y, DIO_KEY_Z,
    DIO_KEY_1, DIO_KEY_2, DIO_KEY_3, DIO_KEY_4, DIO_KEY_5, DIO_KEY_6, DIO_KEY_7, DIO_KEY_8,
    DIO_KEY_9, DIO_KEY_0,
    DIO_KEY_ENTER, DIO_KEY_ESCAPE, DIO_KEY_BACKSPACE, DIO_KEY_TAB, DIO_KEY_SPACE, DIO_KEY_MINUS,
    DIO_KEY_EQUALS, DIO_KEY_LEFT_BRACKET, DIO_KEY_RIGHT_BRACKET, DIO_KEY_BACKSLASH,
    DIO_KEY_SEMICOLON = 51, DIO_KEY_APOSTROPHE, DIO_KEY_GRAVE, DIO_KEY_COMMA, DIO_KEY_PERIOD,
    DIO_KEY_SLASH, DIO_KEY_CAPS_LOCK,
    DIO_KEY_F1, DIO_KEY_F2, DIO_KEY_F3, DIO_KEY_F4, DIO_KEY_F5, DIO_KEY_F6, DIO_KEY_F7, DIO_KEY_F8,
    DIO_KEY_F9, DIO_KEY_F10, DIO_KEY_F11, DIO_KEY_F12,
    DIO_KEY_PRINT_SCREEN, DIO_KEY_SCROLL_LOCK, DIO_KEY_PAUSE,
    DIO_KEY_INSERT, DIO_KEY_HOME, DIO_KEY_PAGE_UP, DIO_KEY_DELETE, DIO_KEY_END,
    DIO_KEY_PAGE_DOWN, DIO_KEY_RIGHT, DIO_KEY_LEFT, DIO_KEY_DOWN, DIO_KEY_UP,
    DIO_KEY_NUM_LOCK, DIO_KEY_KEYPAD_DIVIDE, DIO_KEY_KEYPAD_MULTIPLY, DIO_KEY_KEYPAD_MINUS,
    DIO_KEY_KEYPAD_PLUS, DIO_KEY_KEYPAD_ENTER, DIO_KEY_KEYPAD_1, DIO_KEY_KEYPAD_2, DIO_KEY_KEYPAD_3,
    DIO_KEY_KEYPAD_4, DIO_KEY_KEYPAD_5, DIO_KEY_KEYPAD_6, DIO_KEY_KEYPAD_7, DIO_KEY_KEYPAD_8,
    DIO_KEY_KEYPAD_9, DIO_KEY_KEYPAD_0, DIO_KEY_KEYPAD_PERIOD,
    DIO_KEY_LEFT_CTRL = 224, DIO_KEY_LEFT_SHIFT, DIO_KEY_LEFT_ALT,
    DIO_KEY_RIGHT_CTRL = 228, DIO_KEY_RIGHT_SHIFT, DIO_KEY_RIGHT_ALT,

    DIO_MOUSE_LEFT = 256, DIO_MOUSE_MIDDLE, DIO_MOUSE_RIGHT, DIO_MOUSE_BACK, DIO_MOUSE_FORWARD,
    DIO_WHEEL_UP, DIO_WHEEL_DOWN,

    DIO_PAD_A = 272, DIO_PAD_B, DIO_PAD_X, DIO_PAD_Y, DIO_PAD_BACK, DIO_PAD_GUIDE, DIO_PAD_START,
    DIO_PAD_LEFT_STICK, DIO_PAD_RIGHT_STICK, DIO_PAD_LEFT_BUMPER, DIO_PAD_RIGHT_BUMPER,
    DIO_PAD_UP, DIO_PAD_DOWN, DIO_PAD_LEFT, DIO_PAD_RIGHT,
    DIO_PAD_LEFT_STICK_LEFT, DIO_PAD_LEFT_STICK_RIGHT, DIO_PAD_LEFT_STICK_UP,
    DIO_PAD_LEFT_STICK_DOWN, DIO_PAD_RIGHT_STICK_LEFT, DIO_PAD_RIGHT_STICK_RIGHT,
    DIO_PAD_RIGHT_STICK_UP, DIO_PAD_RIGHT_STICK_DOWN, DIO_PAD_LEFT_TRIGGER, DIO_PAD_RIGHT_TRIGGER,
    DIO_CONTROL_COUNT
} DioControl;
// clang-format on

#define DIO_MAX_BINDINGS 4
#define DIO_MAX_RESERVED 64 // areas in one update: see dio_input_reserve

// Every game has these actions, and may list them to change their controls or label:
//     forward back left right turn_left turn_right look_up look_down run jump use
//     view click drag zoom_in zoom_out pause accept cancel show_log show_things
typedef struct DioAction {
    const char *name;
    const char *label;                     // in the controls menu; NULL for the name
    DioControl controls[DIO_MAX_BINDINGS]; // with none, a standard action keeps its own
} DioAction;

// An unknown name ends the game with an error that says so.
DIO_API bool dio_action_held(DioApp *app, const char *action);
DIO_API bool dio_action_pressed(DioApp *app, const char *action);
DIO_API bool dio_action_released(DioApp *app, const char *action);
DIO_API float dio_action_amount(DioApp *app,
                                const char *action); // 0 to 1; the wheel gives its notches
DIO_API float dio_action_axis(DioApp *app, const char *negative, const char *positive);

// One control, whatever it is bound to.
DIO_API bool dio_control_held(const DioApp *app, DioControl control);
DIO_API bool dio_control_pressed(const DioApp *app, DioControl control);
DIO_API DioControl dio_input_any_pressed(const DioApp *app); // or DIO_NO_CONTROL

// What the player calls a control, in their keyboard's layout. It is for drawing only, and lasts
// until the next call.
DIO_API const char *dio_control_label(const DioApp *app, DioControl control);

// What to press for an action, as in "Tab: map". It is the label of the action's key, pad button or
// on-screen button, whichever kind the player last used. It too is for drawing only.
DIO_API const char *dio_action_prompt(DioApp *app, const char *action);

// `slot` is from 0 to DIO_MAX_BINDINGS - 1. Bindings are remembered between runs.
DIO_API DioControl dio_action_binding(DioApp *app, const char *action, int slot);
DIO_API void dio_action_bind(DioApp *app, const char *action, int slot, DioControl control);
DIO_API void dio_actions_reset(DioApp *app);

typedef struct DioPointer {
    int x, y;    // the pixel of the logical frame under it, which may be off the frame
    int dx, dy;  // how far it has moved in this step
    bool inside; // over the frame, and not captured for mouse look
} DioPointer;

DIO_API DioPointer dio_input_pointer(const DioApp *app);

// Degrees that a captured mouse has turned, to the left in x and up in y. In update it is this
// step's share; in draw it is what no step has had yet, so adding it to the camera hides all lag.
DIO_API DioVec2 dio_input_look(const DioApp *app);

// Whether the player is using a touch screen. It is for drawing only, such as for hints.
DIO_API bool dio_input_is_touch(const DioApp *app);

// What the game is being played on. A replay holds it, so an update may read it. Until a host says,
// as for a bot, `scale` is 0, `touch` is false and the rest are true.
typedef struct DioDevice {
    float scale;   // CSS pixels, or a desktop's points, that one logical pixel covers
    bool touch;    // fingers are the main way to point
    bool keyboard; // or a mouse
    bool gamepad;
    bool can_quit; // a web page cannot
    bool can_fullscreen;
} DioDevice;

DIO_API DioDevice dio_input_device(const DioApp *app);

// The least width and height, in logical pixels, of anything to tap. It is 0 without `touch`.
DIO_API int dio_input_target_size(const DioApp *app);

// The least multiple of DIO_PIXEL_FONT_SIZE at which text is easy to read: 1 on a desktop.
DIO_API int dio_input_text_scale(const DioApp *app);

// Keeps the touch buttons off a control or display of your own. Call it in every update that shows
// one. If `action` is not NULL, a finger there presses that action, which gets no other button.
DIO_API void dio_input_reserve(DioApp *app, DioRect area, const char *action);

// Says that a press now means something else, as when replies take the place of a line of speech.
// The player's clicks and presses of accept, cancel and pause are dropped for half a second, and
// for as long as they go on tapping. States and menus do this for themselves.
DIO_API void dio_input_new_screen(DioApp *app);

// Applies what was typed in this step, Backspace included, to UTF-8 text in `size` bytes.
// True if the text changed.
DIO_API bool dio_input_edit_text(const DioApp *app, char *text, size_t size);

// ---- Feeding input, which a window does for you. A bot or a test does it between steps.

#define DIO_CONTROL_FULL 255
#define DIO_LOOK_DEGREES 0.1f // for each count of the mouse, at a sensitivity of 1

typedef enum DioEventType {
    DIO_EVENT_CONTROL, // x is a DioControl and y from 0 to DIO_CONTROL_FULL; notches for the wheel
    DIO_EVENT_POINTER, // now at x, y of the logical frame
    DIO_EVENT_MOTION,  // a captured mouse moved x counts right and y down
    DIO_EVENT_TEXT,    // x is a Unicode code point, or 8 for Backspace
    DIO_EVENT_FOCUS,   // x is 0 when it is lost, which releases every control, and 1 when regained
    DIO_EVENT_DEVICE,  // see dio_input_send_device
    DIO_EVENT_TYPE_COUNT
} DioEventType;

typedef struct DioEvent {
    DioEventType type;
    int x, y;
} DioEvent;

// Events wait in order, and a control changes at most once in a step.
DIO_API void dio_input_send(DioApp *app, DioEvent event);

DIO_API void dio_input_send_action(DioApp *app, const char *action, bool held);
DIO_API void dio_input_send_tap(DioApp *app,
                                DioControl control); // down in one step, up in the next
DIO_API void dio_input_send_click(DioApp *app, int x, int y);
DIO_API void dio_input_send_look(DioApp *app, DioVec2 degrees); // to the nearest count

// A host calls this before the first step, and then as often as it likes: only changes are sent.
// It also says that a person is playing, whom the game guards from slips. A bot need not call it.
DIO_API void dio_input_send_device(DioApp *app, DioDevice device);

typedef enum DioTouchPhase {
    DIO_TOUCH_DOWN,
    DIO_TOUCH_MOVE,
    DIO_TOUCH_UP,
    DIO_TOUCH_CANCEL, // the system took the finger away, so it is no tap
} DioTouchPhase;

// A finger, by any id, at a pixel of the logical frame. It becomes the events above: the mouse's,
// or a pad's two sticks while the mouse is captured, or those of one of the state's buttons.
DIO_API void dio_input_send_touch(DioApp *app, int64_t finger, DioTouchPhase phase, int x, int y);

#endif
