// Tile and image layers show as Tiled's format reference says.
#include "tiled/maps.h"

#define CSV(attributes, cells) "<layer " attributes "><data encoding='csv'>" cells "</data></layer>"

static void expect_cell(const DioFrame *frame, int column, int row, int gid) {
    for (int i = 0; i < 4; i++)
        assert_shows(frame, 2 * column + i % 2, 2 * row + i / 2,
                     gid ? tile_pixel(gid, i % 2, i / 2) : DIO_BLACK, 0);
}

// Destroys the level.
static DioFrame *look(DioLevel *level) {
    DioFrame *frame = view_from_above(level);
    dio_level_destroy(level);
    return frame;
}

TEST(every_encoding_gives_the_same_cells) {
    // 1, 2, 0 and 7 flipped across, as Python's base64, zlib and gzip and the zstd program pack
    // them.
    static const char *const packed[][2] = {
        {"", "AQAAAAIAAAAAAAAABwAAgA=="},
        {"zlib", "eJxjZGBgYGKAAHYGhgYAANQAiw=="},
        {"gzip", "H4sIAAAAAAACA2NkYGBgYoAAdgaGBgDC/4feEAAAAA=="},
        {"zstd", "KLUv/QRYgQAAAQAAAAIAAAAAAAAABwAAgGaI0Kk="},
    };
    start("tiled_layers");
    for (int i = 0; i < 2 * COUNT_OF(packed) + 3; i++) {
        const char *const *pair = packed[i / 2 % COUNT_OF(packed)];
        const char *json = "{\"width\":2,\"height\":2,\"tilewidth\":2,\"tileheight\":2,"
                           "\"tilesets\":[{\"firstgid\":1,"
                           "\"tilewidth\":2,\"tileheight\":2,\"image\":\"tiles.png\"}],\"layers\":["
                           "{\"type\":\"tilelayer\",";
        int plain = i - 2 * COUNT_OF(packed);
        if (plain == 0)
            write_map(2, 2, TILESET "</tileset>" CSV("", "\n1,2,\r\n0,2147483655\n"));
        else if (plain == 1)
            write_text("map.tmj", text_of("%s\"data\" : [1, 2,\n0, 2147483655]}]}", json));
        else if (plain == 2)
            write_map(2, 2,
                      TILESET "</tileset><layer><data>\n <tile gid='1'/><tile "
                              "gid='2'/>\n<tile/><tile gid='2147483655'/></data></layer>");
        else if (i % 2)
            write_text(
                "map.tmj",
                text_of("%s\"encoding\":\"base64\",\"compression\":\"%s\",\"data\":\"%s\"}]}", json,
                        pair[0], pair[1]));
        else
            write_map(2, 2,
                      text_of(TILESET "</tileset><layer><data encoding='base64' "
                                      "compression='%s'>\n  %s\n</data></layer>",
                              pair[0], pair[1]));
        DioFrame *frame = look(load(i % 2 ? "map.tmj" : "map.tmx"));
        expect_cell(frame, 0, 0, 1);
        expect_cell(frame, 1, 0, 2);
        expect_cell(frame, 0, 1, 0);
        assert_shows(frame, 2, 2, tile_pixel(7, 1, 0), 0);
        dio_frame_destroy(frame);
    }
}

TEST(the_diagonal_flip_comes_first) {
    // The tile's corners, numbered in reading order, as each set of flips shows them.
    static const int corners[8][4] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {2, 3, 0, 1}, {1, 3, 0, 2},
                                      {1, 0, 3, 2}, {2, 0, 3, 1}, {3, 2, 1, 0}, {3, 1, 2, 0}};
    start("tiled_layers");
    for (unsigned flips = 0; flips < 8; flips++) {
        // Bit 28 is for hexagons, and must be cleared.
        DioFrame *frame = look(
            load_map(1, 1, text_of(TILESET "</tileset>" CSV("", "%u"), flips << 29 | 1 << 28 | 6)));
        for (int i = 0; i < 4; i++)
            assert_shows(frame, i % 2, i / 2,
                         tile_pixel(6, corners[flips][i] % 2, corners[flips][i] / 2), 0);
        dio_frame_destroy(frame);
    }
}

TEST(an_external_tileset_has_its_own_folder_margin_spacing_and_colour_key) {
    start("tiled_layers");
    write_ramp("art/images/spaced.png", 6, 6);
    write_text("art/set.tsx", "<tileset tilewidth='2' tileheight='2' margin='1' spacing='1'>"
                              "<image source='images\\Spaced.png' trans='6e6ec8'/></tileset>");
    write_text("art/more.tsj", "\xef\xbb\xbf{\"tiles\":[{\"id\":7,\"image\":\"../"
                               "tiles.png\",\"x\":2,\"y\":2,\"width\":2,\"height\":2}]}");
    DioLevel *level = load_map(
        2, 1,
        TILESET "</tileset><tileset firstgid='9' source='art/set.tsx'/>"
                "<tileset firstgid='13' source='art/more.tsj'/>" CSV("", "1,1") CSV("", "12,20"));
    int count;
    const char *const *files = dio_level_files(level, &count);
    assert_int_equal(count, 6);
    assert_string_equal(files[4], "art/images/spaced.png");
    DioFrame *frame = look(level);
    assert_shows(frame, 0, 0, pixel_at(4, 4), 0);
    assert_shows(frame, 1, 1, tile_pixel(1, 1, 1), 0); // pixel 5, 5 has the key's colour
    expect_cell(frame, 1, 0, 6);
    dio_frame_destroy(frame);
}

TEST(groups_pass_on_opacity_tint_offset_and_visibility) {
    start("tiled_layers");
    write_image("white.png", 2, 2, DIO_WHITE);
    DioFrame *frame = look(load_map(
        2, 1,
        TILESET "</tileset>" CSV("", "1,1") "<group visible='0'>" CSV("", "2,2") "</group>" CSV(
            "visible='0'", "3,3") "<group opacity='0.5' offsetx='3' "
                                  "tintcolor='#ff0000'><imagelayer opacity='0.5' offsetx='-1'>"
                                  "<image source='white.png'/></imagelayer></group>"));
    expect_cell(frame, 0, 0, 1);
    assert_shows(frame, 2, 0, DIO_RGB(71, 7, 150), 1); // a quarter of red over 10, 10, 200
    dio_frame_destroy(frame);
}

TEST(large_tiles_reach_up_and_right_and_overlap_in_render_order) {
    start("tiled_layers");
    for (int left = 0; left < 2; left++) {
        write_text(
            "map.tmx",
            text_of("<map width='3' height='2' tilewidth='2' tileheight='2' renderorder='%s-down'>"
                    "<tileset firstgid='1' tilewidth='4' tileheight='3'><image "
                    "source='tiles.png'/></tileset>" CSV("", "0,0,0,1,2,0") "</map>",
                    left ? "left" : "right"));
        DioFrame *frame = look(load("map.tmx"));
        assert_shows(frame, 0, 0, DIO_BLACK, 0);
        assert_shows(frame, 0, 1, pixel_at(0, 0), 0);
        assert_shows(frame, 2, 3, left ? pixel_at(2, 2) : pixel_at(4, 2), 0);
        assert_shows(frame, 5, 1, pixel_at(7, 0), 0);
        dio_frame_destroy(frame);
    }
}

TEST(an_image_layer_repeats_and_lies_under_later_layers) {
    start("tiled_layers");
    write_ramp("small.png", 3, 3);
    DioFrame *frame =
        look(load_map(3, 2,
                      TILESET "</tileset><imagelayer repeatx='1' offsetx='1'><image "
                              "source='small.png'/></imagelayer>" CSV("", "0,8,0,0,0,0")));
    assert_shows(frame, 0, 0, pixel_at(2, 0), 0);
    assert_shows(frame, 5, 2, pixel_at(1, 2), 0);
    assert_shows(frame, 5, 3, DIO_BLACK, 0);
    expect_cell(frame, 1, 0, 8);
    dio_frame_destroy(frame);
}

TEST(a_vast_image_needs_no_tiles_and_keeps_its_place_in_the_order) {
    static const char image[] = "<imagelayer><image source='vast.png'/></imagelayer>";
    static const char tile[] = CSV("x='1' width='1' height='1'", "8");
    start("tiled_layers");
    write_image("vast.png", 600, 600, DIO_RGB(1, 2, 3));
    for (int on_top = 0; on_top < 2; on_top++) {
        DioFrame *frame = look(load_map(
            300, 300,
            text_of(TILESET "</tileset>%s%s", on_top ? tile : image, on_top ? image : tile)));
        assert_shows(frame, 0, 0, DIO_RGB(1, 2, 3), 0);
        assert_shows(frame, 599, 599, DIO_RGB(1, 2, 3), 0);
        assert_shows(frame, 2, 0, on_top ? DIO_RGB(1, 2, 3) : tile_pixel(8, 0, 0), 0);
        dio_frame_destroy(frame);
    }
}

TEST(an_infinite_map_starts_at_its_first_chunk) {
    start("tiled_layers");
    write_text("map.tmx",
               "<map infinite='1' width='30' height='20' tilewidth='2' tileheight='2'>" TILESET
               "</tileset>"
               "<layer><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>1,2</chunk>\n"
               "<chunk x='0' y='0' width='2' height='1'>3,4</chunk></data></layer>"
               "<objectgroup><object type='player' x='-1' y='1'/></objectgroup></map>");
    DioLevel *level = load("map.tmx");
    assert_int_equal(dio_world_columns(dio_level_world(level)), 4);
    assert_true(dio_level_player(level)->position.x == 1.5f &&
                dio_level_player(level)->position.y == 1.5f);
    DioFrame *frame = look(level);
    expect_cell(frame, 1, 0, 2);
    expect_cell(frame, 1, 1, 0);
    expect_cell(frame, 3, 1, 4);
    dio_frame_destroy(frame);
}

TEST(names_and_classes_make_walls_and_ceilings_with_keys) {
    start("tiled_layers");
    write_image("roof.png", 1, 1, DIO_RGB(1, 2, 3));
    DioLevel *level = load_map(
        2, 1,
        TILESET "<tile id='0'>" PROPERTIES(KEY(char, "#") KEY(top, "roof.png") KEY(height, "3") KEY(
            east, "next.tmx")) "</tile>"
                               "<tile id='1'>" PROPERTIES(KEY(door, "true") KEY(side, "#") KEY(
                                   number, "5")) "</tile></tileset>"
                                                 "<layer name='WALLS'>" PROPERTIES(
                                                     KEY(height, "2")) "<data "
                                                                       "encoding='csv'>1,2</data></"
                                                                       "layer>" CSV("name='roof' "
                                                                                    "class='"
                                                                                    "Ceiling'",
                                                                                    "1,0"));
    DioTile block = tile_at(level, DIO_LAYER_WALL, 0, 0),
            door = tile_at(level, DIO_LAYER_WALL, 1, 0);
    assert_true(block.height == 3 && door.height == 2 && door.form == DIO_TILE_DOOR);
    assert_int_equal(texel(block.top, 0, 0), DIO_RGB(1, 2, 3));
    assert_int_equal(texel(door.side, 1, 0), tile_pixel(1, 1, 0));
    assert_int_equal(dio_cell_get(dio_level_world(level), DIO_LAYER_CEILING, 0, 0),
                     dio_level_tile(level, "#"));
    assert_int_equal(texel(dio_sheet_frame(dio_level_sheet(level, 5), 0), 0, 0),
                     tile_pixel(2, 0, 0));
    assert_non_null(tile_at(level, DIO_LAYER_FLOOR, 1, 0).texture); // grass
    dio_level_destroy(level);
}

TEST(stacked_animations_each_keep_their_time) {
    start("tiled_layers");
    DioLevel *level =
        load_map(1, 1,
                 TILESET "<tile id='0'><animation><frame tileid='2' duration='100'/><frame "
                         "tileid='3' duration='200'/></animation></tile>"
                         "<tile id='1'><animation><frame tileid='4' duration='100'/><frame "
                         "tileid='5' duration='100'/></animation></tile>"
                         "</tileset>" CSV("", "1") CSV("offsetx='1'", "2"));
    dio_world_advance(dio_level_world(level), 0.05f);
    for (int tenth = 0; tenth < 8; tenth++) {
        DioFrame *frame = view_from_above(level);
        assert_shows(frame, 0, 0, tile_pixel(tenth % 3 ? 4 : 3, 0, 0), 0);
        assert_shows(frame, 1, 0, tile_pixel(tenth % 2 ? 6 : 5, 0, 0), 0);
        dio_frame_destroy(frame);
        dio_world_advance(dio_level_world(level), 0.1f);
    }
    dio_level_destroy(level);
}

// Layer n has random tiles that show only their pixel n, so the picture tells every cell's stack.
static void check_random_stacks(int side, int kinds, bool needs_shapes) {
    DioImage *image = dio_image_create(2 * kinds, 2 * 4, NULL);
    for (int i = 0; i < 4 * kinds; i++)
        image->pixels[(i / kinds * 2 + i / kinds / 2) * image->stride + i % kinds * 2 +
                      i / kinds % 2] = DIO_RGB(i, 255 - i, 9);
    assert_true(dio_image_save_png(image, "tiles.png", NULL));
    dio_image_destroy(image);
    FILE *file = fopen("map.tmx", "w");
    fprintf(file, "<map width='%d' height='%d' tilewidth='2' tileheight='2'>" TILESET "</tileset>",
            side, side);
    DioRandom random = {7}, again = random;
    for (int layer = 0; layer < 4; layer++) {
        fputs("<layer><data encoding='csv'>", file);
        for (int i = 0; i < side * side; i++)
            fprintf(file, "%s%d", i ? "," : "", layer * kinds + dio_random_int(&random, 1, kinds));
        fputs("</data></layer>", file);
    }
    fputs("</map>", file);
    fclose(file);
    DioLevel *level = load("map.tmx");
    assert_int_equal(dio_object_count(dio_level_world(level), DIO_KIND_SHAPE) > 0, needs_shapes);
    DioFrame *frame = look(level);
    for (int layer = 0; layer < 4; layer++)
        for (int i = 0; i < side * side; i++) {
            int id = layer * kinds + dio_random_int(&again, 1, kinds) - 1;
            assert_shows(frame, i % side * 2 + layer % 2, i / side * 2 + layer / 2,
                         DIO_RGB(id, 255 - id, 9), 0);
        }
    dio_frame_destroy(frame);
}

TEST(any_number_of_different_stacks_shows_right) {
    start("tiled_layers");
    check_random_stacks(100, 4, false);
    check_random_stacks(132, 60, true);
}

TEST(a_vast_image_may_lie_between_layers) {
    start("tiled_layers");
    write_image("vast.png", 600, 600, DIO_RGB(1, 2, 3));
    static const char tiles[] = TILESET "<tile id='2'>" PROPERTIES(KEY(solid, "0")) "</tile>";
    static const char below[] = CSV("width='4' height='1'", "1,1,1,1");
    static const char image[] = "<imagelayer offsetx='4'><image source='vast.png'/></imagelayer>";
    static const char above[] = CSV("width='5' height='1'", "0,8,0,7,3");
    DioLevel *level = load_map(302, 300, text_of("%s</tileset>%s%s%s", tiles, below, image, above));
    assert_false(tile_at(level, DIO_LAYER_FLOOR, 4, 0).solid);
    DioFrame *frame = look(level);
    expect_cell(frame, 0, 0, 1);
    expect_cell(frame, 1, 0, 8);
    assert_shows(frame, 4, 0, DIO_RGB(1, 2, 3), 0);
    expect_cell(frame, 3, 0, 7);
    expect_cell(frame, 4, 0, 3);
    assert_shows(frame, 603, 599, DIO_RGB(1, 2, 3), 0);
    dio_frame_destroy(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(the_diagonal_flip_comes_first),
        cmocka_unit_test(an_external_tileset_has_its_own_folder_margin_spacing_and_colour_key),
        cmocka_unit_test(groups_pass_on_opacity_tint_offset_and_visibility),
        cmocka_unit_test(large_tiles_reach_up_and_right_and_overlap_in_render_order),
        cmocka_unit_test(an_image_layer_repeats_and_lies_under_later_layers),
        cmocka_unit_test(a_vast_image_needs_no_tiles_and_keeps_its_place_in_the_order),
        cmocka_unit_test(an_infinite_map_starts_at_its_first_chunk),
        cmocka_unit_test(names_and_classes_make_walls_and_ceilings_with_keys),
        cmocka_unit_test(stacked_animations_each_keep_their_time),
        cmocka_unit_test(any_number_of_different_stacks_shows_right),
        cmocka_unit_test(a_vast_image_may_lie_between_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
