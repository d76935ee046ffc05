// Wrong and hostile maps get "file:line: cause", before they cost much.
#include "base/file.h"
#include "tiled/maps.h"

#define DATA(attributes, text) \
    TILESET "</tileset>\n<layer name='a'><data " attributes ">" text "</data></layer>"

#define USE "<layer><data encoding='csv'>1,1,1,1</data></layer>"

TEST(a_mistake_is_told_once_with_its_line) {
    static const char *const cases[][2] = {
        {DATA("encoding='csv'", "1,2,3"),
         "map.tmx:3: the data of layer 'a' holds 3 cells, too few for 2 x 2"},
        {DATA("encoding='csv'", "1,2,3,4,5"), "3: the data of layer 'a' holds more than its 2 x 2"},
        {DATA("encoding='csv'", "1,2,x,4"), "3: the data of layer 'a' is not valid tile ids"},
        {DATA("encoding='csv'", "1,2,3,4294967296"), "is not valid tile ids"},
        {DATA("encoding='csv'", "1,9,9,1"),
         "3: cell 1, 0 of layer 'a' has tile id 9, but tileset 'set' has no tile 8"},
        {DATA("encoding='base64'", "A?"), "is not valid base64"},
        {DATA("encoding='base64' compression='gzip'", "AAAA"), "is not valid gzip"},
        {DATA("encoding='base64' compression='lzma'", "AAAA"), "3: unknown compression 'lzma'"},
        {DATA("encoding='base64' compression='zlib'", "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"),
         "holds more than its 2 x 2"},
        {DATA("encoding='base64' compression='zstd'",
              "KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAAwkNAI7E6Jo="),
         "holds more than its 2 x 2"},
        {"<tileset firstgid='1' source='gone.tsx'/><layer><data "
         "encoding='csv'>1,1,1,1</data></layer>",
         "map.tmx:2: gone.tsx: No such file"},
        {"<tileset firstgid='1' source='map.tmx'/>" USE,
         "expected a Tiled tileset, but this file holds a 'map'"},
        {"<tileset firstgid='1' source='loop.tsx'/>" USE,
         "loop.tsx:1: a tileset file may not include another"},
        {"<objectgroup><object template='loop.tx'/><object template='loop.tx'/></objectgroup>",
         "loop.tx:2: a template may not include another"},
        {"<objectgroup><object gid='5'/></objectgroup>",
         "2: this object has tile id 5, which is in no tileset"},
        {PROPERTIES("\n<property name='background' type='file' value='gone.png'/>"),
         "map.tmx:3: gone.png: No such file"},
        {"<tileset firstgid='1'>\n<tile id='0'><image source='gone.png'/></tile></tileset>\n" USE,
         "map.tmx:3: gone.png: No such file"},
        {TILESET "<tile id='0'><properties>\n<property name='texture' type='file' "
                 "value='gone.png'/></properties></tile></tileset>"
                 "<layer><data encoding='csv'>1,1,2147483649,1</data></layer>",
         "map.tmx:3: gone.png: No such file"},
        {"<layer>\n</map>", "3: this is not valid XML: mismatched tag"},
    };
    start("tiled_refusals");
    write_text("loop.tsx", "<tileset source='loop.tsx'/>");
    write_text("loop.tx", "<template>\n<object template='loop.tx'/></template>");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_map(2, 2, cases[i][0]);
        expect_refusal("map.tmx", cases[i][1]);
        if (dio_level_check("map.tmx", NULL, NULL) != 1)
            fail_msg("more than one report with \"%s\"", cases[i][1]);
    }
}

TEST(a_wrong_file_says_why) {
    static const char *const cases[][2] = {
        {"", "map.tmx:1: the file is empty"},
        {"<map orientation='isometric' tilewidth='2'/>",
         "this map is isometric, and only orthogonal maps load"},
        {"{\"orientation\":\"hexagonal\",\"tilewidth\":2}", "this map is hexagonal"},
        {"<map width='1' height='1' tilewidth='0' tileheight='1'/>",
         "tilewidth must be a whole number from 1"},
        {"<map width='4097' height='1' tilewidth='1' tileheight='1'/>",
         "past the limit of 4096 x 4096"},
        {"<map infinite='1' tilewidth='1' tileheight='1'><layer><data><chunk x='-9000' width='1' "
         "height='1'/>"
         "<chunk x='9000' width='1' height='1'/></data></layer></map>",
         "18001 x 1 cells is past the limit"},
        {"<?xml version='1.0'?>\n<!DOCTYPE map [<!ENTITY a 'aa'>]><map>&a;</map>", "2: XML entity"},
        {"{\n\"width\": 1,\n\"height\" 1}", "map.tmx:3: this is not valid JSON"},
        {"{\n\"name\": \"caf\xe9\"}", "map.tmx:2: this is not UTF-8"},
        {"{\"tilewidth\":1,\"orientation\":\"\\u001b[2J\"}", "this map is ?[2J"},
        {"{\"width\":1,\"height\":1,\"tilewidth\":1,\"tileheight\":1,\"x\":\"{\\\"{\",\"layers\":["
         "\n{\"type\":\"group\"},\n"
         "{\"type\":\"group\",\"opacity\":2}]}",
         "map.tmx:3: opacity must be from 0 to 1"},
    };
    start("tiled_refusals");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text("map.tmx", cases[i][0]);
        expect_refusal("map.tmx", cases[i][1]);
    }
}

TEST(other_formats_are_named_with_the_way_to_convert) {
    static const char *const cases[][3] = {
        {"world.ldtk", "{}", "LDtk, which is not read: turn on 'Save Tiled TMX files'"},
        {"world.json", "{\"__header__\":{}}", "LDtk, which is not read"},
        {"level.json", "{\"ogmoVersion\":\"3.4.0\"}", "Ogmo Editor"},
        {"all.world", "{}", "load each of its maps"},
        {"set.TSX", "<tileset/>", "a Tiled tileset: load a map that uses it"},
        {"tile.txt", "", "give the folder that holds it"},
    };
    start("tiled_refusals");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text(cases[i][0], cases[i][1]);
        expect_refusal(cases[i][0], cases[i][2]);
    }
}

static void write_repeated(const char *head, const char *part, int count, const char *tail) {
    FILE *file = fopen("map.tmx", "w");
    fputs(head, file);
    for (int i = 0; i < count; i++)
        fputs(part, file);
    fputs(tail, file);
    fclose(file);
}

static void expect_limit(const char *message) {
    assert_int_equal(expect_refusal("map.tmx", message), DIO_ERROR_LIMIT);
}

TEST(small_files_cannot_ask_for_much) {
    start("tiled_refusals");
    write_repeated("<map>", "<group>", 10000, "");
    expect_limit("nested past the limit of 64");
    write_repeated("{\"a\":", "[", 10000, "");
    expect_limit("nested past the limit of 64");
    write_repeated("<map width='4096' height='4096' tilewidth='1' tileheight='1'>", "<layer/>", 33,
                   "</map>");
    expect_limit("more cells and pixels to draw than the limit");
    write_repeated("<map width='64' height='64' tilewidth='8192' tileheight='8192'>",
                   "<imagelayer repeatx='1' repeaty='1'><image source='tiles.png'/></imagelayer>",
                   1, "</map>");
    expect_limit("more cells and pixels to draw than the limit");
}

TEST(a_map_cut_anywhere_is_refused) {
    static const char *const maps[] = {
        "<!DOCTYPE map SYSTEM 'map.dtd'><map width='1' height='1' tilewidth='2' "
        "tileheight='2'>" DATA("encoding='csv'", "1") "</map>",
        "{\"width\":1,\"height\":1,\"tilewidth\":2,\"tileheight\":2,\"layers\":[{\"name\":"
        "\"\\\"\xc3\xa9\",\"type\":\"tilelayer\",\"data\":[0]}]}"};
    start("tiled_refusals");
    for (int i = 0; i < COUNT_OF(maps); i++) {
        for (int length = 0; maps[i][length]; length++) {
            write_text("map.tmx", text_of("%.*s", length, maps[i]));
            expect_refusal("map.tmx", "map.tmx:");
        }
        write_text("map.tmx", maps[i]);
        dio_level_destroy(load("map.tmx"));
    }
}

TEST(too_many_large_images_are_refused_by_their_headers) {
    // Each claims 8192 x 8192 pixels and has none, so to decode one would be another error.
    static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x20\0\0\0\x20\0";
    static const char gif[] = "GIF89a\0\x20\0\x20\0\0\0";
    static const char jpeg[] = "\xff\xd8\xff\xc0\0\x0b\x08\x20\0\x20\0\x01\x01\x11\0"
                               "\xff\xda\0\x08\x01\x01\0\0\x3f\0";
    const char *headers[] = {png, gif, jpeg};
    const size_t sizes[] = {sizeof png, sizeof gif, sizeof jpeg};
    start("tiled_refusals");
    const char *tiles = "";
    for (int i = 0; i < 8; i++) {
        char name[] = {(char)('0' + i), 0};
        assert_true(dio_file_write(name, headers[i % 3], sizes[i % 3], NULL));
        tiles = text_of("%s<tile id='%d'><image source='%d'/></tile>\n", tiles, i, i);
    }
    write_map(8, 1,
              text_of("<tileset firstgid='1'>%s</tileset><layer><data "
                      "encoding='csv'>1,2,3,4,5,6,7,8</data></layer>",
                      tiles));
    assert_int_equal(expect_refusal("map.tmx", "map.tmx:9: this needs more memory"),
                     DIO_ERROR_LIMIT);

    // These become textures too, which a repeated name shares.
    write_text("map.wall.txt", "a\n");
    write_text("tile.txt", "0,a,0\n1,b,0\n2,c,1\n3,d,2\n4,e,3\n");
    expect_refusal(".", "tile.txt:5: this needs more memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_told_once_with_its_line),
        cmocka_unit_test(a_wrong_file_says_why),
        cmocka_unit_test(other_formats_are_named_with_the_way_to_convert),
        cmocka_unit_test(small_files_cannot_ask_for_much),
        cmocka_unit_test(a_map_cut_anywhere_is_refused),
        cmocka_unit_test(too_many_large_images_are_refused_by_their_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
