// Records the walkthrough: record_rooms FILE
#include "bot.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s FILE\n", argv[0]);
        return 2;
    }
    DioApp *app = bot_open(&(DioAppOptions){.record = argv[1]});
    bot_begin(app);
    bot_settle(app);
    for (int i = 0; i < walkthrough_length; i++)
        bot_move(app, walkthrough[i]);
    run_steps(app, 3 * DIO_STEP_RATE);
    DioError error;
    bool saved = dio_app_finish(app, &error);
    if (!saved)
        fprintf(stderr, "%s\n", error.message);
    dio_app_destroy(app);
    return !saved;
}
