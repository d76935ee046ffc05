// What the top state offers to fingers, and how they reach it: see <diorama/input.h>.
#include "app/app.h"
#include "app/panel/panel.h"
#include "base/color.h"
#include "base/maths.h"

#include <string.h>

void dio_input_reserve(DioApp *app, DioRect area, const char *action) {
    if (!app || dio_app_drawing(app))
        return;
    ReservedAreas *reserved = &app->layers[app->current].reserved;
    const Action *found = action ? dio_app_action(app, action) : NULL;
    if (reserved->count == DIO_MAX_RESERVED) {
        app_fail(app, DIO_ERROR_LIMIT, "more than %d areas are reserved in one update",
                 DIO_MAX_RESERVED);
        return;
    }
    reserved->areas[reserved->count] = dio_rect_within(area, dio_app_area(app));
    reserved->actions[reserved->count++] = found;
}

void dio_app_offer_button(DioApp *app, const char *action) {
    if (!app)
        return;
    Interest *interest = &app->interest;
    for (int i = 0; i < interest->button_count; i++)
        if (strcmp(interest->buttons[i], action) == 0)
            return;
    if (interest->button_count < DIO_MAX_BUTTONS)
        interest->buttons[interest->button_count++] = action;
}

DioMenuStyle dio_app_panel_style(const DioApp *app) {
    DioMenuStyle plain = dio_menu_default_style(app->font, dio_app_area(app));
    DioMenuStyle style = app->layers[app->top].menu.style;
    if (color_alpha(style.panel) < 128) // too faint to read against
        style = plain;
    style.size = max_i(plain.size, DIO_PIXEL_FONT_SIZE * dio_input_text_scale(app));
    return style;
}

TouchLayout dio_app_touch_layout(DioApp *app) {
    const StateLayer *top = &app->layers[app->top];
    const Menu *menu = dio_app_menu(app);
    TouchLayout layout = {.frame = dio_app_area(app),
                          .style = dio_app_panel_style(app),
                          .texts = app->languages.shown_texts,
                          .target = dio_input_target_size(app),
                          .reserved = &top->reserved,
                          .looks = top->captures_mouse,
                          .walks = !menu && app->interest.controls[DIO_PAD_LEFT_STICK_UP]};
    if (menu) {
        MenuLayout rows = dio_menu_layout(menu);
        layout.menu = rows.panel;
        layout.menu_row = rows.row_height;
        layout.binding = menu->listening;
    }
    const char *const *buttons =
        top->state->buttons[0] || menu ? top->state->buttons : app->interest.buttons;
    for (int i = 0; i < DIO_MAX_BUTTONS; i++)
        if (buttons[i])
            layout.buttons[i].action = dio_app_action(app, buttons[i]);
    if (top->state->pause)
        layout.buttons[PAUSE_BUTTON].action = dio_app_action(app, "pause");
    dio_touch_arrange(&layout);
    return layout;
}

void dio_input_send_touch(DioApp *app, int64_t finger, DioTouchPhase phase, int x, int y) {
    if (!dio_app_listens(app))
        return;
    TouchLayout layout = dio_app_touch_layout(app);
    const Menu *menu = dio_app_menu(app);
    if (menu) {
        MenuLayout rows = dio_menu_layout(menu);
        layout.on_slider = dio_menu_slider_at(menu, &rows, x, y);
    }
    dio_touch_send(&app->touch, &layout, finger, phase, (DioVec2){(float)x, (float)y});
    app->stale = true;
}
