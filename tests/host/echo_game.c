// A game that prints what happens to it, so that a script can wait for each thing in turn.
#include <diorama/diorama.h>

#include <stdio.h>

typedef struct Echo {
    char text[32];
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

static void update(DioApp *app, void *data) {
    (void)data;
    Echo *echo = dio_app_data(app);
    DioPointer pointer = dio_input_pointer(app);
    if (dio_action_pressed(app, "forward"))
        printf("forward on %s\n", dio_control_label(app, DIO_KEY_W));
    if (dio_action_released(app, "forward"))
        puts("stop");
    if (dio_action_pressed(app, "click"))
        printf("click %d %d %s\n", pointer.x, pointer.y, pointer.inside ? "in" : "out");
    if (dio_input_edit_text(app, echo->text, sizeof echo->text))
        printf("text %s\n", echo->text);
    if (dio_action_pressed(app, "view")) {
        dio_app_capture_mouse(app, echo->looking = !echo->looking);
        printf("looking %d\n", echo->looking);
    }
    echo->turned += dio_input_look(app).x;
    if (dio_input_look(app).x < 0)
        puts("turned right");
    if (dio_action_pressed(app, "cancel"))
        dio_app_quit(app);
}

static void draw(DioApp *app, void *data) {
    (void)data;
    dio_draw_clear(dio_app_canvas(app), DIO_RGB(40, 80, 120));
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
    DioOption options[] = {{"level", "N", "a number", 1, 3}, {.name = "where"}, {0}};
    DioGame game = {.name = "echo",
                    .width = 160,
                    .height = 100,
                    .window_scale = 2,
                    .source_folder = "source",
                    .states = states,
                    .options = options,
                    .size = sizeof(Echo),
                    .start = start,
                    .report = report};
    return dio_run(&game, argc, argv);
}
