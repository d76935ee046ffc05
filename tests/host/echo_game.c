// A game that prints what happens to it, so that a script can wait for each thing in turn.
#include <diorama/diorama.h>

#include <stdio.h>
#include <string.h>

typedef struct Echo {
    char text[32], device[64];
    float turned;
    bool looking;
} Echo;

static bool start(DioApp *app, void *data, DioError *error) {
    (void)data, (void)error;
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    if (dio_app_option(app, "where"))
        puts(dio_app_path(app, "file", NULL));
    return true;
}

static void echo_device(Echo *echo, DioDevice device) {
    char line[sizeof echo->device];
    (void)snprintf(line, sizeof line, "device %.1f%s%s%s%s", device.scale,
                   device.touch ? " touch" : "", device.keyboard ? " keyboard" : "",
                   device.gamepad ? " gamepad" : "", device.can_quit ? " quit" : "");
    if (strcmp(line, echo->device) != 0)
        puts(memcpy(echo->device, line, sizeof line));
}

static void update(DioApp *app, void *data) {
    (void)data;
    Echo *echo = dio_app_data(app);
    if (dio_app_option(app, "device"))
        echo_device(echo, dio_input_device(app));
    DioPointer pointer = dio_input_pointer(app);
    if (dio_action_pressed(app, "forward"))
        printf("forward on %s\n", dio_control_label(app, DIO_KEY_W));
    if (dio_action_released(app, "forward"))
        puts("stop");
    if (dio_action_pressed(app, "save"))
        printf("save by %s\n", dio_control_label(app, dio_input_any_pressed(app)));
    if (dio_action_pressed(app, "click"))
        printf("click %d %d %s\n", pointer.x, pointer.y, pointer.inside ? "in" : "out");
    if (!echo->looking && dio_input_edit_text(app, echo->text, sizeof echo->text))
        printf("text %s\n", echo->text);
    if (dio_action_pressed(app, "view")) {
        dio_app_capture_mouse(app, echo->looking = !echo->looking);
        printf("looking %d\n", echo->looking);
    }
    echo->turned += dio_input_look(app).x;
    if (dio_input_look(app).x < 0)
        puts("turned right");
    if (dio_action_pressed(app, "leave"))
        dio_app_quit(app);
}

static void draw(DioApp *app, void *data) {
    (void)data;
    dio_draw_clear(dio_app_canvas(app), DIO_RGB(40, 80, 120));
    for (int x = 0; dio_app_option(app, "stripes") && x < dio_app_area(app).width; x++)
        dio_draw_rect(dio_app_canvas(app), (DioRect){x, 0, 1, 50}, x % 2 ? DIO_BLACK : DIO_WHITE);
}

static void report(DioApp *app, void *data, DioStore *figures) {
    const Echo *echo = data;
    dio_store_set_text(figures, "text", echo->text);
    dio_store_set_number(figures, "turned", echo->turned);
    dio_store_set_number(figures, "level", dio_app_option_int(app, "level", 0));
    dio_store_set_number(figures, "fullscreen", dio_app_settings(app).fullscreen);
}

int main(int argc, char **argv) {
    DioState states[] = {{.name = "echo", .update = update, .draw = draw}, {0}};
    DioOption options[] = {{"level", "N", "a number", 1, 3},
                           {.name = "where"},
                           {.name = "device"},
                           {.name = "stripes"},
                           {0}};
    DioAction actions[] = {{"save", .controls = {DIO_KEY_F5, DIO_KEY_KEYPAD_5}},
                           {"leave", .controls = {DIO_KEY_END}},
                           {0}};
    DioGame game = {.name = "echo",
                    .width = 160,
                    .height = 100,
                    .window_scale = 2,
                    .source_folder = "source",
                    .states = states,
                    .actions = actions,
                    .options = options,
                    .size = sizeof(Echo),
                    .start = start,
                    .report = report};
    return dio_run(&game, argc, argv);
}
