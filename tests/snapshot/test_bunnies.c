#include "snapshot/relay.h"

extern const DioGame bunnies_game;

TEST(bunnies_is_won_across_saved_states) {
    relay(&bunnies_game, "snapshot_bunnies", SOURCE_DIR "/tests/bunnies/replays/1.replay", 600);
    relay(&bunnies_game, "snapshot_bunnies", SOURCE_DIR "/tests/bunnies/replays/2.replay", 800);
    relay(&bunnies_game, "snapshot_bunnies", SOURCE_DIR "/tests/bunnies/replays/3.replay", 800);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bunnies_is_won_across_saved_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
