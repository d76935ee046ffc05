// From events to what a step sees. Only events are recorded, so all else here must follow from
// them.
#include "app/app.h"
#include "base/maths.h"
#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

// A stick must go past the first to count as held, and back past the second, so it cannot chatter.
enum { PRESS_AT = DIO_CONTROL_FULL / 2, RELEASE_AT = DIO_CONTROL_FULL / 3 };
enum { MAX_OFFSET = 1 << 20, MAX_NOTCHES = 100, BACKSPACE = 8 };

static bool is_wheel(int control) {
    return control == DIO_WHEEL_UP || control == DIO_WHEEL_DOWN;
}

static int bounded(int x) {
    return clamp_i(x, -MAX_OFFSET, MAX_OFFSET);
}

// ---- Sending

static void push(DioApp *app, DioEvent event) {
    if (!array_push(&app->input.waiting, event))
        app_out_of_memory(app);
}

static void send_control(DioApp *app, int control, int value) {
    if (!control_exists(control) || value == app->input.sent[control])
        return;
    if (!is_wheel(control))
        app->input.sent[control] = value;
    push(app, (DioEvent){DIO_EVENT_CONTROL, control, value});
}

void dio_input_send(DioApp *app, DioEvent event) {
    Input *input = &app->input;
    // A pointer that crosses a window in the background must not wake the game.
    if (app->options.replay || (input->sent_unfocused && event.type != DIO_EVENT_FOCUS))
        return;
    int count = input->waiting.count;
    bool follows_like = count > 0 && input->waiting.items[count - 1].type == event.type;
    if (event.type == DIO_EVENT_CONTROL) {
        app->touch.shown &= event.y == 0; // a key or the mouse has taken over
        send_control(app, event.x, event.y);
    } else if (event.type == DIO_EVENT_POINTER && follows_like) {
        input->waiting.items[count - 1] = event;
    } else if (event.type == DIO_EVENT_MOTION && follows_like) {
        DioEvent *last = &input->waiting.items[count - 1];
        last->x = bounded(last->x) + bounded(event.x);
        last->y = bounded(last->y) + bounded(event.y);
    } else if ((unsigned)event.type < DIO_EVENT_TYPE_COUNT) {
        input->sent_unfocused = event.type == DIO_EVENT_FOCUS && !event.x;
        if (input->sent_unfocused)
            for (int control = 0; control < DIO_CONTROL_COUNT; control++)
                send_control(app, control, 0);
        push(app, event);
    }
}

void dio_input_send_action(DioApp *app, const char *action, bool held) {
    DioControl control = dio_action_binding(app, action, 0);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, held ? DIO_CONTROL_FULL : 0});
}

void dio_input_send_tap(DioApp *app, DioControl control) {
    int value = is_wheel((int)control) ? 1 : DIO_CONTROL_FULL;
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, value});
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, 0});
}

void dio_input_send_click(DioApp *app, int x, int y) {
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, x, y});
    dio_input_send_tap(app, DIO_MOUSE_LEFT);
}

static DioVec2 degrees_a_count(const DioApp *app) {
    float degrees = -DIO_LOOK_DEGREES * app->settings.sensitivity;
    return (DioVec2){degrees, app->settings.invert_look ? -degrees : degrees};
}

void dio_input_send_look(DioApp *app, DioVec2 degrees) {
    DioVec2 unit = degrees_a_count(app);
    int x = floor_i(degrees.x / unit.x + 0.5f), y = floor_i(degrees.y / unit.y + 0.5f);
    if (x || y)
        dio_input_send(app, (DioEvent){DIO_EVENT_MOTION, x, y});
}

// ---- Stepping

static bool flips(const Control *control, int value) {
    return control->held_steps ? value < RELEASE_AT : value > PRESS_AT;
}

static bool has_flipped(const Control *control) {
    return control->pressed || control->released;
}

// A step that took this event too would lose a press, or see a click in the wrong place.
static bool must_wait(const Input *input, DioEvent event) {
    if (event.type == DIO_EVENT_TEXT)
        return input->typed_count == COUNT_OF(input->typed);
    if (event.type == DIO_EVENT_POINTER)
        return has_flipped(&input->controls[DIO_MOUSE_LEFT]) ||
               has_flipped(&input->controls[DIO_MOUSE_RIGHT]);
    return event.type == DIO_EVENT_CONTROL && !is_wheel(event.x) &&
           has_flipped(&input->controls[event.x]) && flips(&input->controls[event.x], event.y);
}

static void take_control(Input *input, int which, int value) {
    Control *control = &input->controls[which];
    if (is_wheel(which)) {
        int notches = control->value / DIO_CONTROL_FULL + clamp_i(value, 0, MAX_NOTCHES);
        *control = (Control){min_i(notches, MAX_NOTCHES) * DIO_CONTROL_FULL, 1, true, false};
        return;
    }
    control->value = clamp_i(value, 0, DIO_CONTROL_FULL);
    if (flips(control, value)) {
        control->held_steps = !control->held_steps;
        control->pressed = control->held_steps;
        control->released = !control->held_steps;
    }
}

static void take(DioApp *app, DioEvent event) {
    Input *input = &app->input;
    DioPointer *pointer = &input->pointer;
    if (event.type == DIO_EVENT_CONTROL && control_exists(event.x)) {
        take_control(input, event.x, event.y);
    } else if (event.type == DIO_EVENT_POINTER) {
        pointer->dx += bounded(event.x) - pointer->x;
        pointer->dy += bounded(event.y) - pointer->y;
        pointer->x = bounded(event.x);
        pointer->y = bounded(event.y);
    } else if (event.type == DIO_EVENT_MOTION) {
        input->motion = vec2_add(input->motion, (DioVec2){(float)event.x, (float)event.y});
    } else if (event.type == DIO_EVENT_TEXT && !must_wait(input, event)) {
        input->typed[input->typed_count++] = event.x;
    } else if (event.type == DIO_EVENT_FOCUS) {
        input->unfocused = !event.x;
        input->focus_lost |= !event.x;
    }
    if (app->options.record)
        dio_replay_add(&app->recording, app->steps, event);
    app->stale = true;
}

void dio_input_settle(Input *input) {
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        input->controls[i].pressed = input->controls[i].released = false;
    input->controls[DIO_WHEEL_UP] = input->controls[DIO_WHEEL_DOWN] = (Control){0};
    input->pointer.dx = input->pointer.dy = input->typed_count = 0;
    input->motion = (DioVec2){0};
    input->focus_lost = false;
}

void dio_input_step(DioApp *app) {
    Input *input = &app->input;
    dio_input_settle(input);
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        input->controls[i].held_steps += input->controls[i].held_steps > 0;

    for (DioEvent event; dio_replay_next(&app->playback, app->steps, &event);)
        take(app, event);
    int taken = 0;
    while (taken < input->waiting.count && !must_wait(input, input->waiting.items[taken]))
        take(app, input->waiting.items[taken++]);
    input->waiting.count -= taken;
    if (taken)
        memmove(input->waiting.items, input->waiting.items + taken,
                (size_t)input->waiting.count * sizeof(DioEvent));
}

// ---- Reading

bool dio_control_held(const DioApp *app, DioControl control) {
    return control_exists((int)control) && app->input.controls[control].held_steps;
}

bool dio_control_pressed(const DioApp *app, DioControl control) {
    return control_exists((int)control) && app->input.controls[control].pressed;
}

DioControl dio_input_any_pressed(const DioApp *app) {
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        if (app->input.controls[i].pressed)
            return (DioControl)i;
    return DIO_NO_CONTROL;
}

bool dio_input_any_held(const Input *input) {
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        if (input->controls[i].held_steps)
            return true;
    return false;
}

DioPointer dio_input_pointer(const DioApp *app) {
    DioPointer pointer = app->input.pointer;
    pointer.inside = pointer.x >= 0 && pointer.x < app->game.width && pointer.y >= 0 &&
                     pointer.y < app->game.height && !app->layers[app->top].captures_mouse;
    return pointer;
}

static DioVec2 waiting_motion(const Input *input) {
    DioVec2 sum = {0};
    for (int i = 0; i < input->waiting.count; i++) {
        DioEvent event = input->waiting.items[i];
        if (event.type == DIO_EVENT_MOTION)
            sum = vec2_add(sum, (DioVec2){(float)event.x, (float)event.y});
    }
    return sum;
}

DioVec2 dio_input_look(const DioApp *app) {
    if (app->current != app->top)
        return (DioVec2){0};
    DioVec2 counts = app->screen.target ? waiting_motion(&app->input) : app->input.motion;
    DioVec2 unit = degrees_a_count(app);
    return (DioVec2){counts.x * unit.x, counts.y * unit.y};
}

bool dio_input_edit_text(const DioApp *app, char *text, size_t size) {
    size_t length = strlen(text);
    bool changed = false;
    for (int i = 0; i < app->input.typed_count; i++) {
        int code = app->input.typed[i];
        if (code == BACKSPACE && length) {
            while (--length && continues_character(text[length]))
                continue;
            changed = true;
        } else if (code >= ' ' && utf8proc_codepoint_valid(code)) {
            utf8proc_uint8_t bytes[4];
            size_t count = (size_t)utf8proc_encode_char(code, bytes);
            if (length + count >= size)
                continue;
            memcpy(text + length, bytes, count);
            length += count;
            changed = true;
        }
    }
    text[length] = 0;
    return changed;
}
