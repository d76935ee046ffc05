// How to play: the goal, and the controls as this player has them.
#include "play.h"
#include "screens.h"

#include <stdio.h>
#include <string.h>

typedef struct HelpLine {
    char text[160];
} HelpLine;

static void append(HelpLine *line, const char *between, const char *word) {
    size_t length = strlen(line->text);
    snprintf(line->text + length, sizeof line->text - length, "%s%s",
             line->text[length - 1] == '\t' ? "" : between, word);
}

// Adds the keys, or else the gamepad's controls: all that one action has, or the first of each of
// several.
static void append_controls(DioApp *app, HelpLine *line, const char *const *actions, bool pad) {
    for (int i = 0; actions[i]; i++)
        for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++) {
            DioControl control = dio_action_binding(app, actions[i], slot);
            if (!control || (control >= DIO_PAD_A) != pad)
                continue;
            append(line, i == 0 ? ", " : actions[2] ? " " : " / ", dio_control_label(app, control));
            if (actions[1])
                break;
        }
}

static const struct {
    const char *deed;
    const char *actions[5];
    const char *always;   // with a keyboard and mouse, whatever is bound
    const char *by_touch; // or NULL if a finger cannot
} deeds[] = {
    {"Move", {"forward", "left", "back", "right"}, NULL, "Drag on the left"},
    {"Turn", {"turn_left", "turn_right"}, "Mouse", "Drag on the right"},
    {"Look up, down", {"look_up", "look_down"}, "Mouse", NULL},
    {"Throw", {"throw"}, NULL, "Tap on the right, or hold Throw"},
    {"Run", {"run"}, NULL, NULL},
    {"View from above", {"view"}, NULL, "The Change view button"},
    {"Pause", {"pause"}, "Esc", "The II button"},
};

static void leave_gap(DioApp *app) {
    if (dio_input_text_scale(app) == 1) // a phone has no room
        dio_menu_text(app, " ");
}

void help_update(DioApp *app, void *data) {
    (void)data;
    DioDevice device = dio_input_device(app);
    ((Game *)dio_app_data(app))->briefed = true;
    const Play *play = dio_app_state_data(app, "play");
    dio_menu_style(app)->width = 300;
    dio_menu_begin(app, "How to play");
    HelpLine line;
    snprintf(line.text, sizeof line.text,
             "Hit every bunny with a beach ball. Be quick: they breed, and at %d you are overrun.",
             OVERRUN);
    dio_menu_text(app, line.text);
    leave_gap(app);
    for (size_t i = 0; i < sizeof deeds / sizeof *deeds; i++) {
        snprintf(line.text, sizeof line.text, "%s\t", deeds[i].deed);
        if (device.touch && !device.gamepad) {
            if (!deeds[i].by_touch)
                continue;
            append(&line, "", deeds[i].by_touch);
        } else if (device.keyboard) {
            if (deeds[i].always)
                append(&line, "", deeds[i].always);
            append_controls(app, &line, deeds[i].actions, false);
        }
        if (device.gamepad)
            append_controls(app, &line, deeds[i].actions, true);
        dio_menu_text(app, line.text);
    }
    leave_gap(app);
    dio_menu_text(app, device.touch ? "From above, tap where you want to throw."
                                    : "From above, you throw at the pointer.");
    leave_gap(app);
    bool done = dio_menu_button(app, play && play->field.round->steps == 0 ? "Start" : "Back");
    if (dio_menu_end(app) || done)
        dio_app_close(app);
}
