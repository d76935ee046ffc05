// A shipped game is stopped in the middle of its replay, and goes on in another app.
#pragma once

#include "snapshot/check.h"

// The replay is played by one app after another, each from where the last one was saved.
static inline void relay(const DioGame *game, const char *folder, const char *replay,
                         int longest_leg) {
    enter_empty_folder(folder);
    DioRandom random = {1};
    DioAppOptions options = {.replay = replay};
    DioApp *app = dio_app_create(game, &options, &error);
    options.load_state = "state";
    int legs = 0;
    for (bool running = true; running; legs++) {
        assert_done(app);
        for (int left = dio_random_int(&random, 1, longest_leg) / rounds(1) + 1;
             running && left > 0; left--)
            running = dio_app_step(app);
        DioSnapshot *snapshot = dio_app_snapshot(app, &error);
        assert_done(snapshot && dio_snapshot_save(snapshot, "state", &error));
        assert_in_range(size_of(snapshot), 1000, 64000);
        if (!legs) { // with no replay, too
            DioApp *alone = dio_app_create(game, &(DioAppOptions){.load_state = "state"}, &error);
            assert_done(alone);
            assert_int_equal(app_picture(alone), app_picture(app));
            dio_app_destroy(alone);
        }
        DioApp *next = dio_app_create(game, &options, &error);
        assert_done(next);
        assert_int_equal(app_picture(next), app_picture(app));
        assert_int_equal(hash_of(dio_app_snapshot(next, &error)), hash_of(snapshot));
        dio_app_destroy(app);
        app = next;
    }
    assert_true(legs > 2);
    assert_done(dio_app_finish(app, &error)); // which compares the end with the recording's
    dio_app_destroy(app);
}
