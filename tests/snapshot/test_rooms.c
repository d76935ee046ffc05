#include "snapshot/relay.h"

extern const DioGame rooms_game;

TEST(rooms_is_played_through_across_saved_states) {
    relay(&rooms_game, "snapshot_rooms", SOURCE_DIR "/games/rooms/walkthrough.replay", 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_is_played_through_across_saved_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
