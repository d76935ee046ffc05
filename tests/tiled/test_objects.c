// A map's objects and properties say what a level folder's rows do.
#include "tiled/maps.h"

TEST(outlines_are_walls) {
    start("tiled_objects");
    DioLevel *level = load_map(
        9, 9,
        OBJECTS("<object class='Wall' x='2' y='4'>" PROPERTIES(
            KEY(texture, "tiles.png") KEY(height, "2")
                KEY(sides, "2")) "<polyline points='0,0 4,0 4,-1.5'/></object>"
                                 "<object type='wall' x='2' y='2' width='4' height='2'/>"
                                 "<object type='wall'><polygon points='0,0 4,0 4,4'/></object>"
                                 "<object type='wall' gid='2' x='2' y='6' width='4' height='3'/>"
                                 "<object x='1' y='1' width='4' height='4'/><object type='wall' "
                                 "visible='0' width='2'/>"));
    assert_int_equal(dio_world_columns(dio_level_world(level)), 0);
    assert_int_equal(count_of(level, DIO_KIND_SHAPE), 2 + 4 + 3 + 1);
    assert_int_equal(count_of(level, DIO_KIND_SPRITE), 0);
    assert_at(shape_at(level, 1).position, 3, 2, 0);
    assert_at(shape_at(level, 1).size, 0, -0.75f, 2);
    assert_true(shape_at(level, 1).two_sided);
    assert_int_equal(texel(shape_at(level, 1).texture, 7, 3), pixel_at(7, 3));
    assert_at(shape_at(level, 2).size, 2, 0, 1); // the north side runs east, so it faces in
    assert_at(shape_at(level, 8).size, -2, -2, 1);
    assert_at(shape_at(level, 9).position, 1, 3, 0);
    assert_at(shape_at(level, 9).size, 2, 0, 1.5f);
    dio_level_destroy(level);
}

TEST(floors_and_boxes_turn_clockwise_about_their_anchor) {
    start("tiled_objects");
    DioLevel *level = load_map(
        9, 9,
        OBJECTS("<object type='box' name='desk' x='4' y='2' width='6' height='2' "
                "rotation='90'>" PROPERTIES(KEY(height, "0.5") KEY(south, "tiles.png") KEY(
                    tint, "#80102030")) "</object>"
                                        "<object type='floor' gid='3' x='4' y='8' width='2' "
                                        "height='4' rotation='90'/>"
                                        "<object type='pixel_wall' x='2' y='2'>" PROPERTIES(
                                            KEY(texture, "tiles.png")
                                                KEY(z, "1")) "<point/></object>"));
    const DioWorld *world = dio_level_world(level);
    DioBounds desk = dio_object_bounds(world, dio_object_find(world, "desk"));
    assert_at(desk.low, 1, 1, 0);
    assert_at(desk.high, 2, 4, 0.5f);
    assert_non_null(shape_at(level, 0).faces[DIO_BOX_SOUTH]);
    assert_int_equal(shape_at(level, 0).tint, DIO_RGB(16, 32, 48));
    assert_at(shape_at(level, 1).position, 4, 4, 0);
    assert_int_equal(texel(shape_at(level, 1).texture, 0, 0), tile_pixel(3, 0, 0));
    assert_at(shape_at(level, 2).size, 4, 0, 2);
    dio_level_destroy(level);
}

TEST(lights_take_colours_either_way) {
    start("tiled_objects");
    DioLevel *level = load_map(
        9, 9,
        OBJECTS("<object type='light' x='2' y='2' width='12' height='12'>" PROPERTIES(
            KEY(color, "#ffff8000")) "<ellipse/></object>"
                                     "<object type='light' x='3' y='1' rotation='90'>" PROPERTIES(
                                         KEY(r, "1") KEY(g, "2") KEY(b, "3") KEY(global, "true")
                                             KEY(cone, "40") KEY(z, "2")) "</object>"));
    const DioWorld *world = dio_level_world(level);
    DioLight lamp, spot;
    assert_true(dio_light_get(world, dio_object_at(world, DIO_KIND_LIGHT, 0), &lamp));
    assert_true(dio_light_get(world, dio_object_at(world, DIO_KIND_LIGHT, 1), &spot));
    assert_at(lamp.position, 4, 4, 0.5f);
    assert_true(lamp.color == DIO_RGB(255, 128, 0) && lamp.radius == 3 && lamp.casts_shadow);
    assert_at(spot.position, 1.5f, 0.5f, 2);
    assert_true(spot.color == DIO_RGB(1, 2, 3) && spot.radius == 8 && !spot.casts_shadow &&
                spot.angle == -90 && spot.cone == 40);
    assert_int_equal(dio_world_settings(world).ambient, DIO_RGB(48, 48, 48));
    dio_level_destroy(level);
}

TEST(tile_objects_are_sprites_of_their_drawn_size) {
    start("tiled_objects");
    DioLevel *level =
        load_map(9, 9,
                 OBJECTS("<object name='a' gid='2147483650' x='2' y='6' width='4' height='4'/>"
                         "<object name='b' gid='1073741826' width='6' height='2'/>"));
    DioSprite a = sprite_named(level, "a"), b = sprite_named(level, "b");
    assert_at(a.position, 2, 3, 0);
    assert_true(a.flipped && a.scale == 2 &&
                dio_world_settings(dio_level_world(level)).texels == 2);
    assert_int_equal(texel(a.texture, 0, 0), tile_pixel(2, 0, 0));
    assert_true(!b.flipped && b.scale == 1);
    assert_int_equal(texel(b.texture, 5, 0), tile_pixel(2, 1, 1));
    dio_level_destroy(level);
}

TEST(entities_inherit_from_layer_tile_and_template) {
    start("tiled_objects");
    write_text("kit/set.tsx",
               "<tileset tilewidth='2' tileheight='2' objectalignment='center'><image "
               "source='../tiles.png'/><tile id='4' class='Bunny'>" PROPERTIES(KEY(b, "tile") KEY(
                   c, "tile") KEY(name, "any bunny") KEY(radius, "0.25")) "</tile></tileset>");
    write_text("kit/bunny.tj", "{\"type\":\"template\",\"tileset\":{\"firstgid\":3,\"source\":"
                               "\"set.tsx\"},\"object\":{\"gid\":7,\"name\":\"Clover\","
                               "\"properties\":[{\"name\":\"c\",\"value\":1.5},{\"name\":\"d\","
                               "\"value\":true},{\"name\":\"e\",\"value\":{\"f\":\"g\"}}]}}");
    DioLevel *level = load_map(
        9, 9,
        "<objectgroup>" PROPERTIES(KEY(a, "layer") KEY(
            b, "layer")) "<object template='kit/bunny.tj' x='4' "
                         "y='4'>" PROPERTIES(KEY(d, "own") KEY(
                             game.scale,
                             "big") "<property "
                                    "name='say'>"
                                    "two\nlines</"
                                    "property>") "</"
                                                 "object>"
                                                 "<object"
                                                 " class="
                                                 "'exit' "
                                                 "x='2' "
                                                 "y='2' "
                                                 "width='"
                                                 "4' "
                                                 "height="
                                                 "'1'"
                                                 ">" PROPERTIES(
                                                     KEY(north, "cav"
                                                                "e."
                                                                "tm"
                                                                "x")) "</object></objectgroup>");
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    assert_int_equal(count, 2);
    assert_string_equal(spawns[0].type, "bunny");
    assert_at(spawns[0].position, 2, 2.5f, 0);
    assert_true(spawns[0].radius == 0.25f);
    assert_int_equal(texel(sprite_named(level, "Clover").texture, 0, 0), tile_pixel(5, 0, 0));
    static const char *const wanted[][2] = {{"a", "layer"},       {"b", "tile"}, {"c", "1.5"},
                                            {"d", "own"},         {"e.f", "g"},  {"scale", "big"},
                                            {"say", "two\nlines"}};
    for (int i = 0; i < COUNT_OF(wanted); i++)
        assert_string_equal(dio_spawn_property(&spawns[0], wanted[i][0]), wanted[i][1]);
    assert_at(spawns[1].position, 2, 1.25f, 0);
    assert_string_equal(dio_spawn_property(&spawns[1], "north"), "cave.tmx");
    assert_string_equal(dio_spawn_property(&spawns[1], "depth"), "0.5");
    dio_level_destroy(level);
}

TEST(an_animated_tile_plays_as_a_shape_and_as_a_sprite) {
    start("tiled_objects");
    DioLevel *level = load_map(
        9, 9,
        TILESET
        "<tile id='0'><animation><frame tileid='2' duration='100'/><frame tileid='3' "
        "duration='100'/></animation></tile></tileset>"
        "<objectgroup><object type='floor' gid='1'/><object name='fire' gid='1'/></objectgroup>");
    dio_world_advance(dio_level_world(level), 0.15f);
    DioSprite fire = sprite_named(level, "fire");
    assert_int_equal(texel(dio_sheet_frame(fire.sheet, fire.frame), 0, 0), tile_pixel(4, 0, 0));
    assert_ptr_equal(shape_at(level, 0).sheet, fire.sheet);
    dio_level_destroy(level);
}

TEST(a_props_parts_stay_where_they_are_drawn) {
    start("tiled_objects");
    DioLevel *level = load_map(
        9, 9,
        OBJECTS("<object type='floor' name='part' x='6' y='4' width='4' height='2'>" PROPERTIES(
            KEY(prop, "9")) "</object>"
                            "<object type='prop' id='9' name='desk' x='4' y='4' rotation='30'/>"));
    const DioWorld *world = dio_level_world(level);
    DioId part = dio_object_find(world, "part");
    assert_int_equal(dio_object_parent(world, part), dio_object_find(world, "desk"));
    assert_at(dio_object_bounds(world, part).low, 3, 2, 0);
    assert_at(dio_object_bounds(world, part).high, 5, 3, 0);
    dio_level_destroy(level);
}

TEST(the_maps_properties_are_its_settings) {
    start("tiled_objects");
    DioLevel *level = load_map(
        1, 1,
        PROPERTIES(KEY(Ambient, "#ff010203") KEY(fog, "4, 5, 6") KEY(fog_distance, "7.5")
                       KEY(view, "room") KEY(background, "tiles.png") KEY(floor, "tiles.png")
                           KEY(room_center, "1 2 3") KEY(mipmaps, "false") KEY(
                               north, "next.tmx")) "<layer><data encoding='csv'>0</data></layer>");
    DioWorldSettings settings = dio_world_settings(dio_level_world(level));
    assert_true(settings.ambient == DIO_RGB(1, 2, 3) && settings.fog_color == DIO_RGB(4, 5, 6));
    assert_true(settings.fog_distance == 7.5f && settings.background && !settings.mipmaps);
    assert_int_equal(dio_level_view(level), DIO_VIEW_ROOM);
    assert_at(dio_level_camera(level, DIO_VIEW_ROOM, 64, 64).position, 1, 2, 3);
    assert_int_equal(texel(tile_at(level, DIO_LAYER_FLOOR, 0, 0).texture, 7, 0), pixel_at(7, 0));
    dio_level_destroy(level);
}

TEST(a_project_gives_its_classes_defaults) {
    start("tiled_objects");
    write_text("game.tiled-project",
               "{\"propertyTypes\":[{\"name\":\"Slime\",\"members\":["
               "{\"name\":\"speed\",\"value\":2},{\"name\":\"life\",\"value\":3},"
               "{\"name\":\"texture\",\"type\":\"file\",\"value\":\"tiles.png\"},"
               "{\"name\":\"loot\",\"propertyType\":\"Loot\",\"value\":{\"gold\":7}}]},"
               "{\"name\":\"Loot\",\"members\":[{\"name\":\"gold\",\"value\":1},"
               "{\"name\":\"keys\",\"value\":4}]},"
               "{\"name\":\"Tall\",\"members\":[{\"name\":\"height\",\"value\":5},"
               "{\"name\":\"speed\",\"value\":9}]},\n"
               "{\"name\":\"Knot\",\"members\":[{\"name\":\"k\",\"propertyType\":\"Knot\"}]}]}");
    write_text(
        "maps/a/map.tmx",
        "<map width='1' height='1' tilewidth='2' tileheight='2'><tileset firstgid='1' "
        "tilewidth='2' tileheight='2'><image source='../../tiles.png'/>"
        "<tile id='0' type='Tall'/></tileset>"
        "<layer name='walls'><data encoding='csv'>1</data></layer><objectgroup>"
        "<object type='slime' gid='1'>" PROPERTIES(KEY(life, "8")) "</object></objectgroup></map>");
    DioLevel *level = load("maps/a/map.tmx");
    int count;
    const DioSpawn *slime = dio_level_spawns(level, &count);
    assert_string_equal(dio_spawn_property(slime, "speed"), "2");
    assert_string_equal(dio_spawn_property(slime, "life"), "8");
    assert_string_equal(dio_spawn_property(slime, "loot.gold"), "7");
    assert_string_equal(dio_spawn_property(slime, "loot.keys"), "4");
    assert_true(tile_at(level, DIO_LAYER_WALL, 0, 0).height == 5);
    dio_level_destroy(level);

    write_map(1, 1, "<objectgroup><object type='knot'/></objectgroup>");
    expect_refusal("map.tmx", "game.tiled-project:2: classes hold each other");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_are_walls),
        cmocka_unit_test(floors_and_boxes_turn_clockwise_about_their_anchor),
        cmocka_unit_test(lights_take_colours_either_way),
        cmocka_unit_test(tile_objects_are_sprites_of_their_drawn_size),
        cmocka_unit_test(entities_inherit_from_layer_tile_and_template),
        cmocka_unit_test(an_animated_tile_plays_as_a_shape_and_as_a_sprite),
        cmocka_unit_test(a_props_parts_stay_where_they_are_drawn),
        cmocka_unit_test(the_maps_properties_are_its_settings),
        cmocka_unit_test(a_project_gives_its_classes_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
