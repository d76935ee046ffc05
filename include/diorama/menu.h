// A menu that keys, mouse and gamepad all work. List its rows in every update, and it is drawn over
// the state:
//
//     dio_menu_begin(app, "Paused");
//     if (dio_menu_button(app, "Give up"))
//         dio_app_switch(app, "title");
//     dio_menu_slider(app, "Speed", &speed, 1, 5, 1);
//     if (dio_menu_end(app))
//         dio_app_close(app);
//
// Its texts are translated as they are shown, and it grows wider where a translation needs that.
#ifndef DIORAMA_MENU_H
#define DIORAMA_MENU_H

#include <diorama/app.h>

// `title` may be NULL. Rows that do not fit the frame scroll.
DIO_API void dio_menu_begin(DioApp *app, const char *title);

// Each is true in the step when it is chosen or changed.
DIO_API bool dio_menu_button(DioApp *app, const char *label);
DIO_API bool dio_menu_toggle(DioApp *app, const char *label, bool *value);

// It shows its value, as a percentage if the range is 0 to 1.
DIO_API bool dio_menu_slider(DioApp *app, const char *label, float *value, float low, float high,
                             float step);

// A button that first asks the question, in place of the menu, and is true once the player agrees.
// With a NULL question it is a plain button.
DIO_API bool dio_menu_confirm(DioApp *app, const char *label, const char *question);

// Text that cannot be chosen. It wraps by its count of characters, so no font moves the rows below.
// A line with a tab in it is two columns, such as "Jump\tSpace", and does not wrap.
DIO_API void dio_menu_text(DioApp *app, const char *text);

// One of `count` names, which left and right go round. It shows in place of a NULL label.
DIO_API bool dio_menu_choice(DioApp *app, const char *label, int *index, const char *const *names,
                             int count);

// A choice of the game's languages, as the ready-made settings have. True in the step when the
// player changes it. A game with only one language gets no row.
DIO_API bool dio_menu_language(DioApp *app);

// When chosen, binds the next key or button to the action. A control that another of the game's
// listed actions had is swapped with it, and a notice says so.
DIO_API bool dio_menu_binding(DioApp *app, const char *action);

// True if the player backs out, with Escape or the gamepad's B.
DIO_API bool dio_menu_end(DioApp *app);

// Where the menu's panel lies, after dio_menu_end. It grows to suit fingers and small screens.
DIO_API DioRect dio_menu_area(DioApp *app);

typedef struct DioMenuStyle {
    DioFont *font;  // the built-in one
    int size;       // of its text; the title is twice that
    int width;      // pixels of the logical frame
    DioVec2 center; // as a share of the frame: (0.5, 0.5)
    DioColor text, accent, panel;
    DioColor backdrop;                     // laid over the states beneath an overlay's menu
    const char *move_sound, *choose_sound; // paths, or NULL
} DioMenuStyle;

// The look of the game's menus, to change in start. A change that a state makes goes with it.
DIO_API DioMenuStyle *dio_menu_style(DioApp *app);

#endif
