// Storeys, slopes, doors, movers, texture mapping and shared tables, as a level folder says them.
#include "base/array.h"
#include "level/folder/folder.h"
#include "support/warnings.h"

#include <stdio.h>
#include <string.h>

static void start(const char *tiles) {
    enter_empty_folder("upwards");
    write_image("a.png", 4, 4, DIO_WHITE);
    write_image("b.png", 2, 2, DIO_WHITE);
    write_text("creak.wav", "");
    char text[1024];
    (void)snprintf(text, sizeof text, "0,#,a.png\n%s", tiles);
    write_text("tile.txt", text);
    write_text("map.wall.txt", "....\n....\n");
}

static DioLevel *load(const char *path) {
    DioError error;
    DioLevel *level = dio_level_load(path, &error);
    if (!level)
        fail_msg("%s", error.message);
    return level;
}

static void expect_refusal(const char *path, const char *message) {
    DioError error;
    assert_null(dio_level_load(path, &error));
    assert_contains(error.message, message);
    assert_int_equal(dio_level_check(path, NULL, NULL), 1);
}

static void assert_at(DioVec3 point, float x, float y, float z) {
    assert_float_equal(point.x, x, 1e-5f);
    assert_float_equal(point.y, y, 1e-5f);
    assert_float_equal(point.z, z, 1e-5f);
}

static DioTile coded(const DioLevel *level, const char *code) {
    DioTile tile;
    assert_true(dio_tile_get(dio_level_world(level), dio_level_tile(level, code), &tile));
    return tile;
}

static DioId named(const DioLevel *level, const char *name) {
    DioId id = dio_object_find(dio_level_world(level), name);
    assert_int_not_equal(id, 0);
    return id;
}

static DioShape shape_named(const DioLevel *level, const char *name) {
    DioShape shape;
    assert_true(dio_shape_get(dio_level_world(level), named(level, name), &shape));
    return shape;
}

static DioVec3 position_of(const DioLevel *level, const char *name) {
    return dio_object_position(dio_level_world(level), named(level, name));
}

static void assert_ramp(const DioLevel *level, int column, int row, DioVec3 rise_and_floor) {
    const DioWorld *world = dio_level_world(level);
    DioTile tile;
    assert_true(dio_tile_get(world, dio_cell_get(world, DIO_LAYER_FLOOR, column, row), &tile));
    assert_at(rise_and_floor, tile.rise.x, tile.rise.y, tile.floor_z);
}

TEST(each_storey_has_its_own_maps) {
    start("1,s,a.png,floor_z=0.25");
    write_text("level.txt", "storey_height,1.5");
    write_text("obj.map.txt", "p,player\nt,tree,z=0.5");
    write_text("lights.txt", "l,255,255,255,1,0,name=lamp");
    write_text("map.wall.2.txt", "#...\n....");
    write_text("Map.Floor.2.TXT", ".s#.\n....");
    write_text("map.ceil.3.txt", "....\n...#");
    write_text("map.obj.2.txt", ".pt.\n....");
    write_text("map.lights.3.txt", "....\n..l.");
    write_text("shapes.txt", "wall,0,0,1,0,#,storey=4,z=0.5,name=rail\n"
                             "prop,1,1,desk,storey=2,z=1\nbox,0,0,1,1,#,prop=desk,name=top");
    DioLevel *level = load(".");
    const DioWorld *world = dio_level_world(level);
    DioId plain = dio_level_tile(level, "#");
    assert_warns(level, NULL);
    assert_int_equal(dio_world_storeys(world), 4);
    assert_float_equal(dio_world_storey_height(world), 1.5f, 0);
    assert_int_equal(dio_storey_get(world, 2, DIO_LAYER_WALL, 0, 0), plain);
    assert_int_equal(dio_storey_get(world, 1, DIO_LAYER_WALL, 0, 0), 0);
    assert_int_equal(dio_storey_get(world, 2, DIO_LAYER_FLOOR, 2, 0), plain);
    assert_int_equal(dio_storey_get(world, 2, DIO_LAYER_FLOOR, 3, 0), 0);
    assert_int_equal(dio_storey_get(world, 3, DIO_LAYER_FLOOR, 3, 0), 0);
    assert_int_equal(dio_storey_get(world, 3, DIO_LAYER_CEILING, 3, 1), plain);
    assert_at(dio_level_player(level)->position, 1.5f, 0.5f, 1.75f);
    assert_at(position_of(level, "tree"), 2.5f, 0.5f, 2);
    assert_at(position_of(level, "lamp"), 2.5f, 1.5f, 3.5f);
    assert_at(position_of(level, "rail"), 0, 0, 5);
    assert_at(dio_object_bounds(world, named(level, "top")).low, 1, 1, 2.5f);
    dio_level_destroy(level);
}

TEST(slips_upstairs_are_told) {
    static const char *const cases[][3] = {
        {"map.wall2.txt", "", "did you mean to name it map.wall.2.txt?"},
        {"map.2.floor.txt", "", "did you mean to name it map.floor.2.txt?"},
        {"map.ceil.txt.3", "", "did you mean to name it map.ceil.3.txt?"},
        {"map.obj.02.txt", "", "did you mean to name it map.obj.2.txt?"},
        {"map.wall.1.txt", "", "this file is not read, and map.wall.txt is"},
        {"map.wall.33.txt", "", "at most 32 storeys"},
        {"notes2.txt", "", NULL},
        {"shapes.txt", "object,0.5,0.5,player,storey=2", "starts at 0.5, 0.5, which is inside a"},
        {"shapes.txt", "light,0.5,0.5,9,9,9,1,0,z=1.5", "light at 0.5, 0.5 is inside a block"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        start("");
        if (*cases[i][1])
            write_text("map.wall.2.txt", "#...\n....");
        write_text(cases[i][0], cases[i][1]);
        DioLevel *level = load(".");
        assert_warns(level, cases[i][2]);
        dio_level_destroy(level);
    }
    write_text("map.floor.2.txt", "....");
    write_text("shapes.txt", "");
    expect_refusal(".", "map.floor.2.txt:1: this map is 4 x 1 cells");
    start("1,>,a.png,climbs=east");
    write_text("map.floor.2.txt", "");
    expect_refusal(".", "map.floor.2.txt:1: the map is empty");
}

TEST(a_run_of_ramp_cells_climbs_as_one) {
    start(
        "1,>,a.png,climbs=east,name=ramp,game.sound=wood\n2,<,a.png,climbs=west,rise=1,floor_z=2\n"
        "3,^,a.png,climbs=north\n4,/,a.png,climbs=southeast,rise=1");
    write_text("level.txt", "storey_height,3");
    write_text("map.wall.txt", "......\n......\n......\n");
    write_text("map.floor.txt", ">>><<^\n>.//.^\n..//..\n");
    write_text("obj.map.txt", "p,player");
    write_text("map.obj.txt", ".p....\n......\n......\n");
    DioLevel *level = load(".");
    for (int column = 0; column < 3; column++)
        assert_ramp(level, column, 0, (DioVec3){1, 0, (float)column});
    assert_ramp(level, 3, 0, (DioVec3){-0.5f, 0, 2.5f});
    assert_ramp(level, 4, 0, (DioVec3){-0.5f, 0, 2});
    assert_ramp(level, 5, 0, (DioVec3){0, -1.5f, 1.5f});
    assert_ramp(level, 5, 1, (DioVec3){0, -1.5f, 0});
    assert_ramp(level, 0, 1, (DioVec3){3, 0, 0});
    assert_ramp(level, 2, 1, (DioVec3){0.25f, 0.25f, 0});
    assert_ramp(level, 2, 2, (DioVec3){0.25f, 0.25f, 0.25f});
    assert_ramp(level, 3, 2, (DioVec3){0.25f, 0.25f, 0.5f});
    assert_at(dio_level_player(level)->position, 1.5f, 0.5f, 1.5f);
    DioId piece = dio_cell_get(dio_level_world(level), DIO_LAYER_FLOOR, 1, 0);
    assert_string_equal(dio_object_name(dio_level_world(level), piece), "ramp");
    assert_string_equal(dio_level_tile_property(level, piece, "sound"), "wood");
    dio_level_destroy(level);
}

TEST(slopes_and_stairs_climb_any_way_within_their_outline) {
    static const char *const ways[] = {"east", "north", "west", "south"};
    static const DioVec2 top_steps[] = {{4, 2}, {1, 2}, {1, 2}, {1, 3.5f}};
    start("1,b,b.png");
    for (int i = 0; i < COUNT_OF(ways); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "box,1,2,4,2,#,height=0,rise=2,climbs=%s,north=b,name=wedge\n"
                       "floor,0,0,1,1,#,rise=-0.5,name=dip\n"
                       "stairs,1,2,4,2,#,height=2,steps=4,climbs=%s,name=flight",
                       ways[i], ways[i]);
        write_text("shapes.txt", text);
        DioLevel *level = load(".");
        const DioWorld *world = dio_level_world(level);
        DioShape wedge = shape_named(level, "wedge");
        assert_float_equal(wedge.angle, 90 * (float)i, 0);
        assert_ptr_equal(wedge.faces[i], coded(level, "b").texture);
        assert_float_equal(shape_named(level, "dip").rise, -0.5f, 0);
        for (int k = 0; k < 2; k++) {
            DioBounds box = dio_object_bounds(world, named(level, k ? "flight" : "wedge"));
            assert_at(box.low, 1, 2, 0);
            assert_at(box.high, 5, 4, 2);
        }
        assert_int_equal(dio_object_count(world, DIO_KIND_SHAPE), 6);
        DioBounds top = dio_object_bounds(world, dio_object_at(world, DIO_KIND_SHAPE, 5));
        assert_at(top.low, top_steps[i].x, top_steps[i].y, 0);
        dio_level_destroy(level);
    }
}

TEST(doors_take_their_rules) {
    start("1,a,a.png,door=1,key=Red\n"
          "2,b,a.png,door=swing,hinge=both,swings=north,start=use,seconds=2,wait=3,"
          "open_sound=Creak.wav,close_sound=thud\n"
          "3,c,a.png,door=Slide,slides=south\n4,d,a.png,door=rise,start=call\n5,e,a.png,door=0");
    DioLevel *level = load("./");
    DioDoor door = coded(level, "b").door;
    assert_string_equal(coded(level, "a").door.key, "Red");
    assert_int_equal(coded(level, "a").door.motion, DIO_DOOR_SLIDE);
    assert_true(door.motion == DIO_DOOR_SWING && door.side == DIO_DOOR_BOTH && door.reversed);
    assert_true(door.start == DIO_START_USE && door.seconds == 2 && door.wait == 3);
    assert_int_equal(dio_path_kind(door.open_sound), PATH_FILE);
    assert_string_equal(door.close_sound, "thud");
    assert_null(door.locked_sound);
    assert_int_equal(coded(level, "c").door.side, DIO_DOOR_EAST_OR_SOUTH);
    assert_int_equal(coded(level, "d").door.motion, DIO_DOOR_RISE);
    assert_int_equal(coded(level, "d").door.start, DIO_START_CALL);
    assert_int_equal(coded(level, "e").form, DIO_TILE_BLOCK);
    assert_warns(level, NULL); // the game may give the red key
    dio_level_destroy(level);
}

TEST(a_key_is_missed_only_beside_a_spare_one_like_it) {
    static const char *const cases[][2] = {
        {"object,1,1,gem,key=sliver", "tile.txt:2: warning: nothing in the level carries the key "
                                      "'silver': did you mean 'sliver', from shapes.txt:1?"},
        {"object,1,1,gem,key=SILVER", NULL},
        {"object,1,1,gem,key=gold", NULL},
        {"object,1,1,gem,key=silver2", NULL},
        {"object,1,1,gem,key=sliver\nbox,0,0,1,1,#,move=up 1,key=sliver", NULL}};
    start("1,D,a.png,door=slide,key=silver");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text("shapes.txt", cases[i][0]);
        DioLevel *level = load(".");
        assert_warns(level, cases[i][1]);
        assert_non_null(dio_spawn_property(dio_level_spawns(level, NULL), "key"));
        dio_level_destroy(level);
    }
}

TEST(a_move_is_read_leg_by_leg) {
    start("");
    write_text("shapes.txt",
               "box,0,0,1,1,#,name=lift,move=Up 1 stop up 0.5 east 2 then north 1 turn -90,"
               "start=touch,speed=2,turn_speed=45,wait=0,returns=0,once=1,stop_sound=creak.wav\n"
               "prop,1,1,ferry,move=\"west 1, then down 2 then home\",start=always,key=coin");
    DioLevel *level = load(".");
    DioMover lift, ferry;
    assert_true(dio_mover_get(dio_level_world(level), named(level, "lift"), &lift));
    assert_int_equal(lift.stop_count, 4);
    assert_at(lift.stops[1].offset, 0, 0, 1);
    assert_at(lift.stops[2].offset, 2, 0, 1.5f);
    assert_at(lift.stops[3].offset, 2, -1, 1.5f);
    assert_true(!lift.stops[1].passes && lift.stops[2].passes && lift.stops[3].turn == -90);
    assert_true(lift.start == DIO_START_TOUCH && lift.speed == 2 && lift.turn_speed == 45);
    assert_true(lift.wait == 0 && !lift.returns && lift.once && !lift.loops);
    assert_int_equal(dio_path_kind(lift.stop_sound), PATH_FILE);
    assert_true(dio_mover_get(dio_level_world(level), named(level, "ferry"), &ferry));
    assert_at(ferry.stops[2].offset, -1, 0, -2);
    assert_true(ferry.stop_count == 3 && ferry.loops && ferry.stops[2].passes);
    assert_string_equal(ferry.key, "coin");
    assert_null(dio_spawn_property(dio_level_spawns(level, NULL), "key"));
    dio_level_destroy(level);
}

TEST(shapes_take_their_tiles_mapping_and_the_sky_repeats) {
    start("1,w,a.png,texture_scale=2,texture_scroll=0.5 0,keep_proportions=1");
    write_text("level.txt", "background,a.png\nbackground_repeat,4");
    write_text("shapes.txt", "floor,0,0,1,1,w,name=pool,texture_scale=1 3,texture_offset=0 -0.25");
    DioLevel *level = load(".");
    DioMapping tile = coded(level, "w").mapping, shape = shape_named(level, "pool").mapping;
    assert_true(tile.scale.x == 2 && tile.scale.y == 2 && tile.scroll.x == 0.5f);
    assert_true(shape.scale.x == 1 && shape.scale.y == 3 && shape.offset.y == -0.25f);
    assert_true(shape.scroll.x == 0.5f && shape.keep_proportions);
    assert_int_equal(dio_world_settings(dio_level_world(level)).background_repeat, 4);
    dio_level_destroy(level);
}

TEST(each_mistake_gets_its_line_and_fix) {
    static const char *const tiles[][2] = {
        {"door=swign", "(did you mean 'swing'?)"},
        {"key=red", "the key 'key' needs door=slide, rise or swing on its row"},
        {"door=1,hinge=west", "'hinge' needs door=swing"},
        {"door=rise,slides=west", "'slides' needs door=slide"},
        {"door=swing,span=ew,hinge=north", "with span=ew, hinge must be west or east"},
        {"door=swing,span=ew,swings=west", "with span=ew, swings must be north or south"},
        {"door=1,start=always", "expected one of touch, use, call"},
        {"door=1,open_sound=creak.ogg", "no such sound file (did you mean creak.wav?)"},
        {"climbs=up", "expected one of east, north"},
        {"rise=-1", "rise must be above 0"},
        {"texture_scale=0", "texture_scale must be above 0"},
        {"texture_scroll=1", "texture_scroll must be two numbers"}};
    static const char *const shapes[][2] = {
        {"box,0,0,1,1,#,move=0 0 1", "move starts with a direction"},
        {"box,0,0,1,1,#,move=nroth 1", "(did you mean 'north'?)"},
        {"box,0,0,1,1,#,move=up", "'up' needs a number after it"},
        {"box,0,0,1,1,#,move=\"up 1,5\"", "has a decimal comma"},
        {"box,0,0,1,1,#,move=up 0", "the move goes nowhere"},
        {"box,0,0,1,1,#,move=up 1 then", "add a leg, or 'home'"},
        {"box,0,0,1,1,#,move=stop up 1", "'stop' goes between two legs"},
        {"box,0,0,1,1,#,move=up 1 home up 1", "'home' ends a move"},
        {"box,0,0,1,1,#,speed=2", "'speed' needs move="},
        {"box,0,0,1,1,#,climbs=north", "'climbs' needs rise="},
        {"box,0,0,1,1,#,rise=-2", "make height 2 or more"},
        {"box,0,0,1,1,#,storey=0", "storey must be a whole number from 1 to 32"},
        {"box,0,0,1,1,#,storey=2,prop=p", "put storey= on the prop's row"},
        {"stairs,0,0,1,1,#,steps=300", "steps must be a whole number from 1 to 256"},
        {"object,0,0,tree,move=up 1", "is for shapes and props"},
        {"prop,0,0,q,move=up 1,radius=1", "takes no radius"}};
    char text[256];
    for (int i = 0; i < COUNT_OF(tiles); i++) {
        (void)snprintf(text, sizeof text, "1,D,a.png,%s", tiles[i][0]);
        start(text);
        expect_refusal(".", "tile.txt:2: ");
        expect_refusal(".", tiles[i][1]);
    }
    start("");
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        (void)snprintf(text, sizeof text, "prop,0,0,p\n%s", shapes[i][0]);
        write_text("shapes.txt", text);
        expect_refusal(".", "shapes.txt:2: ");
        expect_refusal(".", shapes[i][1]);
    }
}

static void count_shared(const char *path, void *count) {
    *(int *)count += strstr(path, "common/") != NULL;
}

TEST(levels_share_tables_and_may_take_a_code_over) {
    enter_empty_folder("upwards");
    write_image("common/a.png", 4, 4, DIO_WHITE);
    write_text("common/creak.wav", "");
    write_text("common/tile.txt",
               "1,#,a.png,top=t\n2,t,a.png\n3,D,a.png,door=1,open_sound=creak.wav");
    write_text("common/obj.txt", "1,a.png");
    write_text("common/obj.map.txt", "t,tree,1");
    write_image("one/a.png", 2, 2, DIO_WHITE);
    write_text("one/level.txt", "floor,#\ntables,../common");
    write_text("one/map.wall.txt", "#D.");
    write_text("one/map.obj.txt", "..t");
    dio_level_destroy(load("one"));
    write_text("one/tile.txt", "1,t,a.png");
    DioLevel *level = load("one");
    DioTile wall = coded(level, "#");
    assert_int_equal(dio_texture_image(wall.texture)->width, 4);
    assert_int_equal(dio_texture_image(wall.top)->width, 2);
    assert_int_equal(dio_path_kind(coded(level, "D").door.open_sound), PATH_FILE);
    assert_at(position_of(level, "tree"), 2.5f, 0.5f, 0);
    int watched = 0;
    dio_level_inputs(level, count_shared, &watched);
    assert_int_equal(watched, 6); // its five files, and any table that may appear
    dio_level_destroy(level);
    assert_true(dio_is_level_folder("one") && !dio_is_level_folder("common"));

    write_text("common/obj.txt", "1,a.png\n1,a.png");
    expect_refusal("one", "common/obj.txt:2: number 1 is defined twice");
    write_text("one/level.txt", "\ntables,../comon");
    expect_refusal("one", "level.txt:2: one/../comon: no such folder (did you mean common?)");
    write_text("one/level.txt", "tables,../common/tile.txt");
    expect_refusal("one", "name the folder that holds this table");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_storey_has_its_own_maps),
        cmocka_unit_test(slips_upstairs_are_told),
        cmocka_unit_test(a_run_of_ramp_cells_climbs_as_one),
        cmocka_unit_test(slopes_and_stairs_climb_any_way_within_their_outline),
        cmocka_unit_test(doors_take_their_rules),
        cmocka_unit_test(a_key_is_missed_only_beside_a_spare_one_like_it),
        cmocka_unit_test(a_move_is_read_leg_by_leg),
        cmocka_unit_test(shapes_take_their_tiles_mapping_and_the_sky_repeats),
        cmocka_unit_test(each_mistake_gets_its_line_and_fix),
        cmocka_unit_test(levels_share_tables_and_may_take_a_code_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
