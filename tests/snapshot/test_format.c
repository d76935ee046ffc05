// Snapshots are stored data, so these must load in every later version. Never make them anew.
#include "snapshot/check.h"

// Put together by hand, from docs/saves.md.
TEST(the_format_is_as_the_manual_has_it) {
    // clang-format off
    static const char text[] =
        "Diorama snapshot\0" "\1" "\0" "\x26\0\0\0" // format 1, a world, and the body's size
        "\x25"                                      // the world's section
        "\0" "\x0f" "\4\2\2\2"                      // by schema 0: 2 x 1 cells, 1 storey, 1 high
        "\1\0\0\0\0" "\0\0"                         // one tile, and no retired or free ids
        "\0" "\1" "\1" "\2" "\1" "\0\0\0\x40"       // id 1, whose height is 2 by schema 2
        "\1" "\2" "\1" "\1\0\0" "\0" "\0"           // the first patch's second cell is that wall
        "\1" "\0\0\0\0\0\0"                         // no numbers, and six empty lists
        "\x2f" "\7columns\0\0\1" "\4rows\0\0\1" "\7storeys\0\0\1" "\15storey_height\0\0\1"
        "\0"
        "\12" "\6height\0\1\1"
        "CHECKSUM";
    // clang-format on
    char bytes[sizeof text - 1];
    memcpy(bytes, text, sizeof bytes);
    uint64_t checksum = dio_snapshot_checksum(bytes, sizeof bytes - sizeof checksum);
    memcpy(bytes + sizeof bytes - sizeof checksum, &checksum, sizeof checksum);
    DioSnapshot *snapshot = dio_snapshot_create(bytes, sizeof bytes, &error);
    DioWorld *world = dio_world_create(0, 0, NULL);
    assert_done(snapshot && dio_world_restore(world, snapshot, &error));
    DioTile tile;
    assert_true(dio_world_columns(world) == 2 && dio_cell_get(world, DIO_LAYER_WALL, 1, 0) == 1);
    assert_true(dio_tile_get(world, 1, &tile) && tile.height == 2);
    dio_world_destroy(world);
    dio_snapshot_destroy(snapshot);
}

// The figures are those of the run that saved it: ten seconds of the yard, and then its bag.
TEST(the_first_format_loads) {
    DioAppOptions options = {.load_state = SOURCE_DIR "/tests/snapshot/pinned/yard-1.snapshot"};
    DioApp *app = dio_app_create(&yard_game, &options, &error);
    assert_done(app);
    const DioScene *scene = *(DioScene **)dio_app_state_data(app, "yard");
    const DioWorld *world = dio_scene_world(scene);
    assert_string_equal(top_state(app), "bag");
    assert_string_equal(dio_app_option(app, "mood"), "4");
    assert_true(dio_app_seconds(app) == 605.0 / DIO_STEP_RATE && dio_action_held(app, "forward"));
    assert_int_equal(dio_entity_count(scene, "imp"), 5);
    assert_int_equal(dio_particle_count(scene), 5);
    assert_int_equal(dio_decal_count(world), 17);
    assert_int_equal(dio_object_count(world, DIO_KIND_SPRITE), 14);
    assert_int_equal(dio_scene_hash(scene), 0xdfe6332419f44386u);
    assert_true(dio_app_step(app));
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_format_is_as_the_manual_has_it),
        cmocka_unit_test(the_first_format_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
