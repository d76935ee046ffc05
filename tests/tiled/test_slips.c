// What Tiled opens loads, and what is probably a slip gets one warning.
#include "asset/image.h"
#include "support/warnings.h"
#include "tiled/maps.h"

#include <png.h>

#define CELL(attributes) "<layer " attributes "><data encoding='csv'>1</data></layer>"
#define TILE(keys) \
    TILESET "<tile id='0'>" PROPERTIES("\n" keys) "</tile></tileset>" CELL("name='Walls'")
#define OBJECT(attributes, keys) \
    OBJECTS("<object " attributes ">" PROPERTIES("\n" keys) "</object>")

static void expect_warnings(const char *const cases[][2], int count) {
    for (int i = 0; i < count; i++) {
        DioLevel *level = load_map(1, 1, cases[i][0]);
        assert_warns(level, cases[i][1]);
        assert_int_equal(dio_level_check("map.tmx", NULL, NULL), 0);
        dio_level_destroy(level);
    }
}

TEST(a_value_that_the_engine_cannot_use_is_a_warning_at_its_line) {
    static const char *const cases[][2] = {
        {TILE(KEY(height, "tall")),
         "map.tmx:3: warning: height must be a number, not 'tall'. It is left to the game: if you "
         "meant that, put 'game.' before the property's name, as in game.height"},
        {TILE(KEY(top, "red")), ":3: warning: unknown code 'red'"},
        {TILE(KEY(side, "0.5")), ":3: warning: side must name an image file"},
        {TILE(KEY(number, "seven")), ":3: warning: number must be"},
        {TILE(KEY(span, "wide")), ":3: warning: unknown span"},
        {OBJECT("type='wall' width='2' height='2'", KEY(sides, "3")), ":3: warning: sides must be"},
        {OBJECT("type='a'", KEY(mask, "true")), ":3: warning: mask must name an image file"},
        {OBJECT("type='a'", KEY(mask, "tiles.png")), ":3: warning: a mask needs a texture"},
        {OBJECT("gid='1'", KEY(animation, "idle")), ":3: warning: its picture has no animation"},
        {OBJECT("type='a'", KEY(texture, "tiles.png") KEY(loop.idle, "0") KEY(animation, "run")),
         "no animation 'run', only 'idle'"},
        {OBJECT("type='a'", KEY(prop, "sword")),
         ":3: warning: no visible object of the class 'prop'"},
        {OBJECT("type='wall'", ""), ":2: warning: the wall has zero length, so it is an entity"},
        {OBJECT("type='box'", ""), ":2: warning: a box needs a width and a height"},
        {OBJECTS("<object type='floor' width='2' height='2'><ellipse/></object>"),
         "the rectangle round its outline"},
        {PROPERTIES("\n" KEY(fog, "#ff102030")), ":3: warning: distance is missing"},
        {PROPERTIES("\n" KEY(background, "forest")), ":3: warning: background must name an image"},
        {PROPERTIES(KEY(game.view, "top") KEY(music, "a.ogg")), NULL},
    };
    start("tiled_slips");
    expect_warnings(cases, COUNT_OF(cases));
}

TEST(such_a_value_reaches_the_game_and_changes_nothing_else) {
    start("tiled_slips");
    DioLevel *level = load_map(
        2, 1,
        PROPERTIES(KEY(floor, "2") KEY(fov, "wide") KEY(game.view, "top")) TILESET
        "<tile id='0'>" PROPERTIES(KEY(door, "cellar") KEY(
            height, "2")) "</tile></tileset><layer name='walls'><data "
                          "encoding='csv'>1,0</data></layer><objectgroup><object name='a' "
                          "gid='2'>" PROPERTIES(KEY(texture, "wood") KEY(directions, "3")
                                                    KEY(scale, "big")) "</object></objectgroup>");
    assert_string_equal(dio_level_property(level, "floor"), "2");
    assert_string_equal(dio_level_property(level, "view"), "top");
    assert_null(dio_level_property(level, "other"));
    assert_float_equal(dio_level_camera(level, DIO_VIEW_FIRST, 8, 8).fov, 66, 0);
    assert_non_null(tile_at(level, DIO_LAYER_FLOOR, 1, 0).texture); // grass
    DioId wall = dio_cell_get(dio_level_world(level), DIO_LAYER_WALL, 0, 0);
    assert_string_equal(dio_level_tile_property(level, wall, "door"), "cellar");
    assert_int_equal(tile_at(level, DIO_LAYER_WALL, 0, 0).form, DIO_TILE_BLOCK);
    assert_float_equal(tile_at(level, DIO_LAYER_WALL, 0, 0).height, 2, 0);
    int count;
    assert_string_equal(dio_spawn_property(dio_level_spawns(level, &count), "texture"), "wood");
    assert_int_equal(texel(sprite_named(level, "a").texture, 0, 0), tile_pixel(2, 0, 0));
    assert_float_equal(sprite_named(level, "a").scale, 1, 0);
    dio_level_destroy(level);
}

TEST(near_misses_name_what_was_meant) {
    static const char *const cases[][2] = {
        {TILESET "</tileset>\n" CELL("name='Walls 2'"),
         ":3: warning: the layer 'Walls 2' lies on the floor: give it the class 'wall'"},
        {TILESET "</tileset>" CELL("name='upperCieling'"), "give it the class 'ceiling'"},
        {TILESET "</tileset><group name='Walls'>" CELL("name='low'") "</group>",
         "the layer 'low' lies on the floor"},
        {TILESET "</tileset>" CELL("name='Wall shadows' class='floor'") CELL("name='Wallpaper'")
             CELL("name='walk'"),
         NULL},
        {TILESET "</tileset><group visible='0'>" CELL("name='Walls'") "</group>",
         "is hidden, so its walls are left out"},
        {"<objectgroup name='o' visible='0'><object type='light'/><object "
         "type='player'/></objectgroup>",
         "the layer 'o' is hidden"},
        {"<objectgroup name='Walls'><object width='2' height='2'/></objectgroup>",
         "give each the class 'wall'"},
        {OBJECT("type='Walls'", ""), "the class 'walls' makes an entity: did you mean 'wall'?"},
        {OBJECT("type='ligth'", ""), "did you mean 'light'?"},
        {OBJECT("type='PlayerStart'", ""),
         ":2: warning: the level has no player: to make 'playerstart' the start"},
        {OBJECT("name='Player'", ""), "the level has no player"},
        {OBJECTS("<object type='player2'/><object type='player'/><object type='flood'/><object "
                 "type='well'/>"),
         NULL},
        {OBJECT("type='light'", KEY(colour, "#ff0000")),
         ":3: warning: the property 'colour' is left to the game: did you mean 'color'?"},
        {TILE(KEY(heigth, "2")), "did you mean 'height'?"},
        {TILE(KEY(SelfLit, "true")), "did you mean 'self_lit'?"},
        {PROPERTIES(KEY(ambiant, "#102030")), "did you mean 'ambient'?"},
        {TILE(KEY(weight, "2") KEY(spawn, "1") KEY(size, "1") KEY(direction, "up")
                  KEY(game.heigth, "2")),
         NULL},
    };
    start("tiled_slips");
    expect_warnings(cases, COUNT_OF(cases));
}

TEST(stray_spaces_and_comments_change_nothing) {
    start("tiled_slips");
    DioLevel *level =
        load_map(1, 1,
                 TILESET "</tileset>" CELL(
                     "name=' Walls '") "<objectgroup><object name='edge ' type='wall\xc2\xa0' "
                                       "width='2'><properties><property name=' height ' value=' 3 "
                                       "// tall'/></properties></object></objectgroup>");
    assert_warns(level, NULL);
    assert_non_null(tile_at(level, DIO_LAYER_WALL, 0, 0).texture);
    assert_float_equal(shape_at(level, 0).size.z, 3, 0);
    assert_true(dio_object_find(dio_level_world(level), "edge"));
    dio_level_destroy(level);
}

TEST(what_is_never_used_does_not_stop_the_map) {
#define USED TILESET "</tileset>" CELL("") "\n"
    static const char *const cases[][2] = {
        {USED "<tileset firstgid='9' source='gone.tsx'/>",
         "map.tmx:3: warning: gone.tsx: No such file"},
        {USED "<tileset firstgid='9' source='broken'/>",
         "broken:1: warning: this is not valid XML"},
        {USED
         "<tileset firstgid='9' tilewidth='2' tileheight='2'><image source='gone.png'/></tileset>",
         ":3: warning: gone.png is missing"},
        {USED
         "<tileset firstgid='9' tilewidth='2' tileheight='2'><image source='broken'/></tileset>",
         NULL},
        {"<tileset firstgid='1'><tile id='0'><image source='tiles.png'/></tile>\n<tile "
         "id='1'><image source='gone.png'/></tile></tileset>" CELL(""),
         ":3: warning: gone.png is missing"},
        {TILESET "<tile id='1'><animation><frame tileid='99' "
                 "duration='1'/></animation></tile></tileset>" CELL(""),
         NULL},
        {TILESET "<tile id='0'><animation>\n<frame tileid='99' "
                 "duration='1'/></animation></tile></tileset>" CELL(""),
         ":3: warning: this frame is left out"},
        {USED "<objectgroup><object visible='0' template='gone.tx'/><object visible='0' "
              "gid='99'/></objectgroup>",
         NULL},
        {USED "<layer/><layer><data encoding='csv'>\n</data></layer><imagelayer><image "
              "source=''/></imagelayer>",
         NULL},
        {"<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='tiles.png' "
         "width='6'/></tileset>" CELL(""),
         "is now 4 tiles wide, not 3"},
    };
    start("tiled_slips");
    write_text("broken", "<tileset");
    expect_warnings(cases, COUNT_OF(cases));
    write_text("a.tiled-project", "{");
    expect_warnings(
        (const char *const[][2]){{USED, "a.tiled-project:1: warning: this is not valid JSON"}}, 1);
}

TEST(what_would_make_a_wall_but_lies_on_the_floor_is_told) {
    static const char *const cases[][2] = {
        {TILESET
         "\n<tile id='0'>" PROPERTIES(KEY(door, "1")) "</tile></tileset>" CELL("name='Doors'"),
         ":3: warning: tile 0 is a door, but lies flat on a floor layer"},
        {TILE(KEY(door, "1")), NULL},
        {TILESET "<tile id='0' type='wall'/></tileset>" CELL(""),
         "tile 0 is a wall, but lies flat"},
        {TILESET "<tile id='0' type='wall'/></tileset>" CELL("") CELL("name='Walls'"), NULL},
        {TILESET "</tileset><layer name='Huts'>" PROPERTIES(KEY(height, "2")) "</layer>",
         "the layer 'Huts' lies on the floor: give it the class 'wall'"},
    };
    start("tiled_slips");
    expect_warnings(cases, COUNT_OF(cases));
}

TEST(a_player_who_cannot_move_is_told) {
    static const char *const cases[][2] = {
        {TILE("") OBJECT("type='player' x='1' y='1'", ""),
         ":3: warning: the player starts at 0.5, 0.5, which is inside a block"},
        {TILE("") OBJECT("type='player' x='5' y='1'", ""), "at 2.5, 0.5, which is off the map"},
        {TILE("") OBJECT("type='player' x='1' y='1'", KEY(z, "1")), NULL},
        {TILE(KEY(solid, "0")) "<objectgroup><object type='player' x='1' y='1'/></objectgroup>",
         NULL},
        {OBJECT("type='player' x='5' y='1'", ""), NULL}, // there is no grid, and so no edge
    };
    start("tiled_slips");
    expect_warnings(cases, COUNT_OF(cases));
}

#define REFER(name, id) PROPERTIES("\n<property name='" #name "' type='object' value='" #id "'/>")

TEST(a_shape_without_a_class_reaches_the_game_if_a_property_refers_to_it) {
    start("tiled_slips");
    DioLevel *level =
        load_map(4, 4,
                 REFER(exit, 4) OBJECTS(
                     "<object id='1' name='beat' x='2' y='2'><polyline points='0,0 4,0'/></object>"
                     "<object id='2' type='guard'>" REFER(
                         route, 1) "</object>"
                                   "<object id='3' width='2' height='2'/><object id='4' x='6' "
                                   "y='4'><point/></object>"));
    assert_warns(level, NULL);
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    assert_int_equal(count, 3);
    assert_string_equal(dio_spawn_property(&spawns[1], "route"), "1");
    assert_int_equal(spawns[0].id, 1);
    assert_string_equal(spawns[0].type, "");
    assert_string_equal(spawns[0].name, "beat");
    assert_int_equal(spawns[0].sprite, 0);
    assert_string_equal(dio_spawn_property(&spawns[0], "points"), "1,1 3,1");
    assert_int_equal(spawns[2].id, 4);
    assert_float_equal(spawns[2].position.x, 3, 0);
    assert_float_equal(spawns[2].position.y, 2, 0);
    dio_level_destroy(level);

    static const char *const cases[][2] = {
        {OBJECTS("<object type='a'>" REFER(route, 7) "</object><object id='7' visible='0'/>"),
         ":3: warning: the property 'route' refers to object 7, which is hidden or deleted"},
        {OBJECTS("<object type='a'>" REFER(route, 0) "</object>"), NULL},
    };
    expect_warnings(cases, COUNT_OF(cases));
}

TEST(a_refusal_names_the_likely_file_or_word) {
    static const char *const cases[][2] = {
        {"<imagelayer><image source='tiels.png'/></imagelayer>", "(did you mean tiles.png?)"},
        {"<imagelayer><image source='tiles.jpg'/></imagelayer>", "(did you mean tiles.png?)"},
        {"<imagelayer><image source='C:/Users/me/a.png'/></imagelayer>",
         "(its folder is missing too"},
        {OBJECTS("<object template='guadr.tx'/>"), "(did you mean guard.tx?)"},
        {"<layer mode='mutliply'/>", "(did you mean 'multiply'?)"},
    };
    start("tiled_slips");
    write_text("guard.tx", "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_map(1, 1, cases[i][0]);
        expect_refusal("map.tmx", cases[i][1]);
    }
    DioError error;
    write_map(1, 1, "<imagelayer><image source='tiles2.png'/></imagelayer>");
    assert_null(dio_level_load("map.tmx", &error));
    assert_null(strstr(error.message, "did you mean"));
}

// The public calls make no image as long as this.
static void write_strip(const char *path, int width, int height) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)width,
                        .height = (png_uint_32)height,
                        .format = PNG_FORMAT_BGRA};
    DioImage *strip = dio_strip_create(width, height, NULL);
    for (int i = 0; i < width * height; i++)
        strip->pixels[i] = DIO_BLACK | (DioColor)i;
    assert_true(png_image_write_to_file(&header, path, 0, strip->pixels, 0, NULL));
    dio_image_destroy(strip);
}

#define STRIP                                                    \
    "<tileset firstgid='1' tilewidth='2' tileheight='2'><image " \
    "source='long.png'/></tileset><layer><data encoding='csv'>40000</data></layer>"

TEST(a_tileset_may_be_longer_than_any_texture) {
    start("tiled_slips");
    for (int width = 4; width <= 40000; width *= 10000) {
        write_strip("long.png", width, 160000 / width);
        DioLevel *level = load_map(1, 1, STRIP);
        assert_int_equal(texel(tile_at(level, DIO_LAYER_FLOOR, 0, 0).texture, 1, 1),
                         DIO_BLACK | 159999);
        dio_level_destroy(level);
    }
    const char *refusal = "long.png: 40000 x 4 pixels is past the limit of 8192 a side";
    write_map(1, 1, "<imagelayer><image source='long.png'/></imagelayer>");
    expect_refusal("map.tmx", refusal);
    write_map(1, 1, STRIP "<imagelayer><image source='long.png'/></imagelayer>");
    expect_refusal("map.tmx", refusal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_that_the_engine_cannot_use_is_a_warning_at_its_line),
        cmocka_unit_test(such_a_value_reaches_the_game_and_changes_nothing_else),
        cmocka_unit_test(near_misses_name_what_was_meant),
        cmocka_unit_test(stray_spaces_and_comments_change_nothing),
        cmocka_unit_test(what_is_never_used_does_not_stop_the_map),
        cmocka_unit_test(what_would_make_a_wall_but_lies_on_the_floor_is_told),
        cmocka_unit_test(a_player_who_cannot_move_is_told),
        cmocka_unit_test(a_shape_without_a_class_reaches_the_game_if_a_property_refers_to_it),
        cmocka_unit_test(a_refusal_names_the_likely_file_or_word),
        cmocka_unit_test(a_tileset_may_be_longer_than_any_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
