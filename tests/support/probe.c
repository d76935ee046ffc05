#include "support/probe.h"

#include "base/file.h"

#include <stdio.h>
#include <sys/stat.h>

static void update(DioApp *app, void *data) {
    (void)data;
    Probe *probe = dio_app_data(app);
    probe->updates++;
    probe->presses += dio_action_pressed(app, "jump");
    probe->releases += dio_action_released(app, "jump");
    if (probe->update)
        probe->update(app, probe);
}

static const DioState states[] = {{.name = "probe", .update = update}, {0}};
const DioGame probe_game = {.name = "probe", .states = states, .renderer = {.threads = 1}};

DioApp *probe_start(Probe *probe, const DioAppOptions *options) {
    DioGame game = probe_game;
    game.user = probe;
    DioError error;
    probe->app = dio_app_create(&game, options, &error);
    if (!probe->app)
        fail_msg("%s", error.message);
    return probe->app;
}

void run_steps(DioApp *app, int count) {
    for (int i = 0; i < count; i++)
        assert_true(dio_app_step(app));
}

void tap(DioApp *app, DioControl control) {
    dio_input_send_tap(app, control);
    run_steps(app, 2);
}

TestPath path_in(const TestPath *folder, const char *name) {
    TestPath path;
    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder->text, name);
    assert_in_range(length, 1, sizeof path.text - 1);
    return path;
}

static void remove_from(const char *name, void *folder) {
    (void)remove(path_in(folder, name).text);
}

TestPath fresh_folder(const char *name) {
    TestPath folder = path_in(&(TestPath){BINARY_DIR "/tests"}, name);
    (void)mkdir(folder.text, 0777);
    dio_folder_list(folder.text, remove_from, &folder);
    return folder;
}
