// Storeys, slopes, doors and movers in Tiled maps, and the maps that only look as if they had them.
#include "base/file.h"
#include "support/warnings.h"
#include "tiled/maps.h"

#define LAYER(name, cells) "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"
#define GROUP(name, properties, layers) \
    "<group name='" name "'>" PROPERTIES(properties) layers "</group>"
#define TILE(id, keys) "<tile id='" #id "'>" PROPERTIES(keys) "</tile>"
#define OBJECT(attributes, keys) "<object " attributes ">" PROPERTIES(keys) "</object>"
#define MOVE(id) "<property name='move' type='object' value='" #id "'/>"

static DioId named(const DioLevel *level, const char *name) {
    return dio_object_find(dio_level_world(level), name);
}

static DioMover mover_named(const DioLevel *level, const char *name) {
    DioMover mover;
    assert_true(dio_mover_get(dio_level_world(level), named(level, name), &mover));
    return mover;
}

TEST(a_group_with_the_property_is_a_storey) {
    start("tiled_upwards");
    DioLevel *level = load_map(
        2, 1,
        PROPERTIES(KEY(storey_height, "2")) TILESET "</tileset>" LAYER("Ground", "1,1") GROUP(
            "Upstairs", KEY(storey, "2"),
            LAYER("Boards", "1,0") LAYER(
                "Walls", "0,2") "<objectgroup><object type='player' x='1' y='1'/>"
                                "<object type='light' name='lamp' x='1' y='1'/>"
                                "<object type='prop' name='desk' x='0' y='0'/>" OBJECT(
                                    "type='box' name='top' width='2' height='2'", KEY(prop, "desk"))
                                    OBJECT("type='wall' name='rail' width='2'",
                                           KEY(storey, "3") KEY(z, "0.5")) "</objectgroup>"));
    const DioWorld *world = dio_level_world(level);
    assert_warns(level, NULL);
    assert_int_equal(dio_world_storeys(world), 3);
    assert_int_equal(dio_storey_get(world, 2, DIO_LAYER_FLOOR, 0, 0),
                     dio_cell_get(world, DIO_LAYER_FLOOR, 0, 0));
    assert_int_equal(dio_storey_get(world, 2, DIO_LAYER_FLOOR, 1, 0), 0);
    assert_int_not_equal(dio_storey_get(world, 2, DIO_LAYER_WALL, 1, 0), 0);
    assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, 1, 0), 0);
    assert_at(dio_level_player(level)->position, 0.5f, 0.5f, 2);
    assert_at(dio_object_position(world, named(level, "lamp")), 0.5f, 0.5f, 2.5f);
    assert_at(dio_object_bounds(world, named(level, "top")).low, 0, 0, 2);
    assert_at(dio_object_position(world, named(level, "rail")), 0, 0, 4.5f);
    dio_level_destroy(level);
}

TEST(other_groups_are_only_for_tidiness) {
    static const char *const cases[][2] = {
        {GROUP("Floor 2", "", LAYER("Rugs", "1")), NULL},
        {GROUP("House", "", LAYER("Walls", "1")), NULL},
        {GROUP("Storey 2", KEY(storey, "1"), LAYER("Walls", "1")), NULL},
        {GROUP("2nd floor", "", LAYER("Walls", "1")), "give the group '2nd floor' the property"},
        {GROUP("Upstairs", "", LAYER("Rugs", "1")), "the layer 'Rugs' is on the ground"},
        {GROUP("Top", KEY(story, "2"), LAYER("Rugs", "1")), "did you mean 'storey'?"},
        {GROUP("Top", KEY(storey, "top"), LAYER("Rugs", "1")), "storey must be a number"}};
    start("tiled_upwards");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DioLevel *level = load_map(1, 1, text_of(TILESET "</tileset>%s", cases[i][0]));
        assert_warns(level, cases[i][1]);
        assert_int_equal(dio_world_storeys(dio_level_world(level)), 1);
        dio_level_destroy(level);
    }
}

TEST(a_games_own_keys_stairs_and_storeys_stay_its_own) {
    start("tiled_upwards");
    DioLevel *level =
        load_map(1, 1,
                 TILESET TILE(0, KEY(door, "true") KEY(key, "red")) "</tileset>" LAYER(
                     "Walls", "1") "<objectgroup>" OBJECT("type='stairs' width='2' height='2'",
                                                          KEY(storey, "2") KEY(move, "up 1")
                                                              KEY(keys, "3")) "</objectgroup>");
    DioTile door = tile_at(level, DIO_LAYER_WALL, 0, 0);
    assert_int_equal(door.form, DIO_TILE_DOOR);
    assert_null(door.door.key);
    assert_warns(level, "'key' is left to the game: for the engine to use it, set door to 'slide'");
    const DioSpawn *stairs = dio_level_spawns(level, NULL);
    assert_string_equal(stairs->type, "stairs");
    assert_at(stairs->position, 0.5f, 0.5f, 0);
    assert_int_equal(count_of(level, DIO_KIND_SHAPE), 0);
    dio_level_destroy(level);
}

TEST(a_ramp_runs_over_unlike_tiles_and_turns_with_its_tile) {
    start("tiled_upwards");
    // 2684354561 is tile 1 turned clockwise, and 2147483649 is it mirrored.
    DioLevel *level = load_map(
        4, 1,
        PROPERTIES(KEY(storey_height, "3")) TILESET TILE(0, KEY(climbs, "east") KEY(char, "r"))
            TILE(1, KEY(climbs, "east")) "</tileset>" LAYER(
                "Ground",
                "1,2,2684354561,2147483649") "<objectgroup>" OBJECT("type='stairs' name='flight' "
                                                                    "width='2' height='4'",
                                                                    KEY(climbs, "south")
                                                                        KEY(steps,
                                                                            "5")) "</objectgroup>");
    static const DioVec3 expected[] = {{1.5f, 0, 0}, {1.5f, 0, 1.5f}, {0, 3, 0}, {-3, 0, 0}};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        DioTile tile = tile_at(level, DIO_LAYER_FLOOR, i, 0);
        assert_at(expected[i], tile.rise.x, tile.rise.y, tile.floor_z);
    }
    assert_int_equal(count_of(level, DIO_KIND_SHAPE), 5);
    assert_at(dio_object_bounds(dio_level_world(level), named(level, "flight")).high, 1, 2, 3);
    dio_level_destroy(level);
}

TEST(a_doors_sounds_count_from_the_file_that_names_them) {
    start("tiled_upwards");
    write_text("set/creak.wav", "");
    write_text(
        "set/doors.tsx",
        "<tileset name='doors' tilewidth='2' tileheight='2'><image source='../tiles.png'/>\n" TILE(
            0, KEY(door, "swing") KEY(key, "red")
                   KEY(open_sound, "creak.wav") "<property name='close_sound' type='file' "
                                                "value='creak.wav'/>") "</tileset>");
    DioLevel *level =
        load_map(1, 1, "<tileset firstgid='1' source='set/doors.tsx'/>" LAYER("Walls", "1"));
    DioDoor door = tile_at(level, DIO_LAYER_WALL, 0, 0).door;
    assert_int_equal(door.motion, DIO_DOOR_SWING);
    assert_string_equal(door.key, "red");
    assert_string_equal(door.open_sound, "set/creak.wav");
    assert_string_equal(door.close_sound, "set/creak.wav");
    dio_level_destroy(level);
    assert_int_equal(remove("set/creak.wav"), 0);
    expect_refusal("map.tmx", "set/doors.tsx:2: set/creak.wav: no such sound file");
}

TEST(a_way_may_be_drawn) {
    start("tiled_upwards");
    DioLevel *level = load_map(
        8, 8,
        "<objectgroup>" OBJECT(
            "type='box' name='ferry' width='2' height='2'",
            MOVE(1) KEY(speed, "3")) OBJECT("type='box' name='lift' width='2' height='2'", MOVE(3))
            OBJECT("type='prop' name='raft'", MOVE(2) KEY(key, "oar")) OBJECT(
                "type='wall' name='cage' x='2' y='2' width='2' height='2'", KEY(move, "up 1"))
                OBJECT(
                    "type='box' name='still' width='2' height='2'",
                    MOVE(
                        0)) "<object id='1' x='4' y='4'>" PROPERTIES(KEY(rise,
                                                                         "2")) "<polyline "
                                                                               "points='0,0 6,0 "
                                                                               "6,-2'/></object>"
                                                                               "<object "
                                                                               "id='2'><polygon "
                                                                               "points='0,0 2,0 "
                                                                               "2,2'/></object></"
                                                                               "objectgroup>" GROUP(
                                                                                   "Up",
                                                                                   KEY(storey, "2"),
                                                                                   "<objectgroup><"
                                                                                   "object id='3' "
                                                                                   "x='1' "
                                                                                   "y='3'/></"
                                                                                   "objectgroup>"));
    const DioWorld *world = dio_level_world(level);
    DioMover ferry = mover_named(level, "ferry"), raft = mover_named(level, "raft");
    assert_warns(level, NULL);
    assert_true(ferry.stop_count == 3 && ferry.stops[1].passes && ferry.speed == 3 && !ferry.loops);
    assert_at(ferry.stops[1].offset, 3, 0, 1.5f);
    assert_at(ferry.stops[2].offset, 3, -1, 2);
    assert_at(mover_named(level, "lift").stops[1].offset, 0, 1, 1);
    assert_true(raft.loops && raft.stop_count == 3 && raft.stops[2].passes);
    assert_string_equal(raft.key, "oar");
    assert_null(dio_spawn_property(dio_level_spawns(level, NULL), "key"));
    assert_false(dio_mover_get(world, named(level, "still"), &raft));
    assert_at(mover_named(level, "cage").stops[1].offset, 0, 0, 1);
    DioBounds cage = dio_object_bounds(world, named(level, "cage"));
    assert_at(cage.low, 1, 1, 0);
    assert_at(cage.high, 2, 2, 1);
    dio_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_with_the_property_is_a_storey),
        cmocka_unit_test(other_groups_are_only_for_tidiness),
        cmocka_unit_test(a_games_own_keys_stairs_and_storeys_stay_its_own),
        cmocka_unit_test(a_ramp_runs_over_unlike_tiles_and_turns_with_its_tile),
        cmocka_unit_test(a_doors_sounds_count_from_the_file_that_names_them),
        cmocka_unit_test(a_way_may_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
