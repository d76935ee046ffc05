// A map means what Tiled's references to its formats say, in each version from 1.0 to 1.12.
#include "support/warnings.h"
#include "tiled/maps.h"

#include <math.h>

#define REFER(id) PROPERTIES("<property name='prop' type='object' value='" #id "'/>")

static const DioSpawn *spawn_at(const DioLevel *level, int index) {
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    assert_true(index < count);
    return &spawns[index];
}

// "key=value" for each, with spaces between.
static const char *properties_of(const DioLevel *level, int index) {
    const DioSpawn *spawn = spawn_at(level, index);
    const char *text = "";
    for (int i = 0; i < spawn->property_count; i++)
        text = text_of("%s%s%s=%s", text, i ? " " : "", spawn->properties[i].key,
                       spawn->properties[i].value);
    return text;
}

// map.tmj, with these members and one layer of these objects.
static DioLevel *load_json(const char *members, const char *objects) {
    char text[2048];
    snprintf(text, sizeof text,
             "{'width':1,'height':1,'tilewidth':2,'tileheight':2,%s'layers':[{'type':'objectgroup',"
             "'objects':[%s]}]}",
             members, objects);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_text("map.tmj", text);
    return load("map.tmj");
}

TEST(props_are_found_by_id_in_any_order_and_may_share_names) {
    start("tiled_meaning");
    DioLevel *level = load_map(
        4, 4,
        OBJECTS("<object id='1' name='cup' type='prop' x='2' y='2'>" REFER(
            3) "</object>"
               "<object id='2' name='table' type='prop'>" REFER(
                   0) "</object>"
                      "<object id='3' name='table' type='prop' x='6' y='4' rotation='90'/>"));
    assert_warns(level, NULL);
    const DioSpawn *table = spawn_at(level, 0), *cup = spawn_at(level, 1);
    assert_int_equal(table->id, 3);
    assert_int_equal(dio_object_parent(dio_level_world(level), cup->sprite), table->sprite);
    assert_at(cup->position, 1, 1, 0);
    assert_int_equal(dio_object_parent(dio_level_world(level), spawn_at(level, 2)->sprite), 0);
    dio_level_destroy(level);

    level = load_map(4, 4,
                     OBJECTS("<object id='1' type='prop'>" REFER(
                         2) "</object><object id='2' type='prop'>" REFER(1) "</object>"));
    assert_warns(level, "parts of each other");
    dio_level_destroy(level);
}

TEST(a_prop_or_a_light_that_is_a_tile_shows_it_where_a_sprite_would_stand) {
    start("tiled_meaning");
    DioLevel *level = load_map(4, 4,
                               OBJECTS("<object type='prop' name='barrel' gid='2' x='2' "
                                       "y='4'/><object type='light' gid='3' x='4' y='2'/>"));
    const DioWorld *world = dio_level_world(level);
    assert_int_equal(count_of(level, DIO_KIND_SPRITE), 2);
    assert_int_equal(count_of(level, DIO_KIND_LIGHT), 1);
    DioSprite barrel, lamp;
    DioId part = dio_object_at(world, DIO_KIND_SPRITE, 0);
    assert_true(dio_sprite_get(world, part, &barrel));
    assert_true(dio_sprite_get(world, dio_object_at(world, DIO_KIND_SPRITE, 1), &lamp));
    assert_int_equal(dio_object_parent(world, part), dio_object_find(world, "barrel"));
    assert_int_equal(texel(barrel.texture, 0, 0), tile_pixel(2, 0, 0));
    assert_at(spawn_at(level, 0)->position, 1.5f, 1.5f, 0);
    assert_at(barrel.position, 0, 0.5f, 0);
    assert_at(lamp.position, 2.5f, 1, 0);
    dio_level_destroy(level);
}

TEST(a_polygon_is_at_its_centre_and_gives_its_points_as_a_text_gives_its_words) {
    start("tiled_meaning");
    DioLevel *level = load_map(
        4, 4,
        OBJECTS("<object type='a' x='4' y='2'><polygon points='0,0 -2,4 4,2'/></object>"
                "<object type='b' x='2' y='2' rotation='90'><polyline points='0,0 4,0'/></object>"
                "<object type='sign' width='2' height='2'><text>Keep out</text></object>"));
    assert_at(spawn_at(level, 0)->position, 2.5f, 2, 0);
    assert_string_equal(properties_of(level, 0), "width=3 depth=2 points=2,1 1,3 4,2");
    assert_at(spawn_at(level, 1)->position, 1, 2, 0);
    assert_string_equal(dio_spawn_property(spawn_at(level, 1), "points"), "1,1 1,3");
    assert_string_equal(dio_spawn_property(spawn_at(level, 2), "text"), "Keep out");
    dio_level_destroy(level);
}

TEST(a_capsule_is_one_radius_from_its_axis_and_goes_clockwise) {
    start("tiled_meaning");
    for (int upright = 0; upright < 2; upright++) {
        DioLevel *level = load_map(
            4, 4,
            text_of(OBJECTS("<object type='wall' width='%d' height='%d'><capsule/></object>"),
                    upright ? 4 : 12, upright ? 12 : 4));
        assert_int_equal(count_of(level, DIO_KIND_SHAPE), 18);
        float area = 0;
        for (int i = 0; i < 18; i++) {
            DioVec3 at = shape_at(level, i).position, next = shape_at(level, (i + 1) % 18).position;
            float along = upright ? at.y : at.x, across = upright ? at.x : at.y;
            assert_float_equal(hypotf(along - fminf(fmaxf(along, 1), 5), across - 1), 1, 1e-4f);
            area += (at.x * next.y - next.x * at.y) / 2;
        }
        assert_float_equal(area, 8 + 8 * sinf(3.14159265f / 8), 1e-3f); // a rectangle and a 16-gon
        dio_level_destroy(level);
    }
}

TEST(floors_overlap_from_the_top_down_unless_the_layer_says_index) {
    start("tiled_meaning");
    for (int by_index = 0; by_index < 2; by_index++) {
        DioLevel *level = load_map(
            2, 3,
            text_of(TILESET "</tileset><layer/><objectgroup %s><object type='z' y='9' "
                            "x='9'/><object type='a' x='9'/>"
                            "<object type='floor' gid='1' y='6' width='4' height='4'/><object "
                            "type='floor' gid='3' y='4' width='4' height='4'/></objectgroup>",
                    by_index ? "draworder='index'" : ""));
        DioFrame *frame = view_from_above(level);
        assert_shows(frame, 0, 2, by_index ? tile_pixel(3, 0, 1) : tile_pixel(1, 0, 0), 0);
        assert_string_equal(spawn_at(level, 0)->type, "z"); // the game's order stays the file's
        dio_frame_destroy(frame);
        dio_level_destroy(level);
    }
}

TEST(an_instance_has_what_it_does_not_say_from_its_template) {
    start("tiled_meaning");
    write_text("a.tx", "<template><object name='a' type='wall' width='4' height='4' "
                       "opacity='0.5'><ellipse/></object></template>");
    DioLevel *level = load_json("", "{'template':'a.tx','width':0,'height':0},{'template':'a.tx','"
                                    "capsule':true,'width':8,'opacity':0.25}");
    assert_int_equal(count_of(level, DIO_KIND_SHAPE), 16 + 18);
    assert_float_equal(shape_at(level, 0).opacity, 0.5f, 0);
    assert_float_equal(shape_at(level, 16).opacity, 0.25f, 0);
    dio_level_destroy(level);
}

TEST(lists_are_alike_in_both_formats_and_are_replaced_whole) {
    static const char expected[] = "r=3 r.0=5 r.1=1 r.1.0=true r.2.x=a";
    start("tiled_meaning");
    write_text("a.tx", "<template><object type='a'><properties><property name='r' "
                       "type='list'><item value='1'/><item value='2'/><item value='3'/><item "
                       "value='4'/></property></properties></object></template>");
    DioLevel *level = load_map(
        1, 1,
        OBJECTS(
            "<object type='a'><properties><property name='r' type='list'>\n<item type='int' "
            "value='5'/>\n<item type='list'><item type='bool' value='true'/></item>"
            "<item type='class'>" PROPERTIES(KEY(
                x, "a")) "</item></property></properties></object>"
                         "<object template='a.tx'><properties><property name='r' "
                         "type='list'><item>two\nlines</item></property></properties></object>"));
    assert_string_equal(properties_of(level, 0), expected);
    assert_string_equal(properties_of(level, 1), "r=1 r.0=two\nlines");
    dio_level_destroy(level);
    level = load_json("", "{'type':'a','properties':[{'name':'r','type':'list','value':[{'type':'"
                          "int','value':5},{'type':'list','value':[{'type':'bool','value':true}]},{"
                          "'type':'class','value':{'x':'a'}}]}]}");
    assert_string_equal(properties_of(level, 0), expected);
    dio_level_destroy(level);
}

TEST(an_object_may_have_thousands_of_properties) {
    start("tiled_meaning");
    FILE *file = fopen("map.tmx", "w");
    fputs("<map width='1' height='1' tilewidth='2' tileheight='2'><objectgroup>" PROPERTIES(
              KEY(p7, "old") KEY(more, "1")) "<object type='a'><properties>",
          file);
    for (int i = 0; i < 5000; i++)
        fprintf(file, "<property name='p%d' value='%d'/>", i, i);
    fputs(KEY(radius, "2") "</properties></object></objectgroup></map>", file);
    fclose(file);
    DioLevel *level = load("map.tmx");
    const DioSpawn *spawn = spawn_at(level, 0);
    assert_int_equal(spawn->property_count, 5002);
    assert_string_equal(dio_spawn_property(spawn, "p7"), "7");
    assert_string_equal(dio_spawn_property(spawn, "p4999"), "4999");
    assert_float_equal(spawn->radius, 2, 0);
    dio_level_destroy(level);
}

TEST(a_file_leads_from_the_map_wherever_it_was_written) {
    start("tiled_meaning");
    write_text("g.tiled-project", "{\"propertyTypes\":[{\"name\":\"link\",\"members\":[{\"name\":"
                                  "\"to\",\"type\":\"file\",\"value\":\"maps/b.tmx\"}]}]}");
    write_text("kit/a.tj",
               "{\"object\":{\"type\":\"link\",\"properties\":[{\"name\":\"texture\",\"type\":"
               "\"file\",\"value\":\"../tiles.png\"},{\"name\":\"note\",\"value\":\"c.tmx\"},"
               "{\"name\":\"next\",\"type\":\"class\",\"propertytype\":\"link\",\"value\":{\"to\":"
               "\"c.tmx\"}}]}}");
    write_text("maps/a.tmx",
               "<map width='1' height='1' tilewidth='2' tileheight='2'><objectgroup><object "
               "template='../kit/a.tj'/></objectgroup></map>");
    DioLevel *level = load("maps/a.tmx");
    assert_string_equal(properties_of(level, 0),
                        "to=b.tmx texture=../tiles.png note=c.tmx next.to=../kit/c.tmx");
    assert_int_equal(texel(sprite_named(level, "link").texture, 7, 3), pixel_at(7, 3));
    dio_level_destroy(level);
}

TEST(classes_come_from_object_types_too_and_keep_to_their_uses) {
    static const char *const files[] = {
        "<objecttypes><objecttype name='npc'><property name='speed' type='int' "
        "default='3'/><property name='calm' type='bool'/></objecttype></objecttypes>",
        "[{\"name\":\"npc\",\"properties\":[{\"name\":\"speed\",\"type\":\"int\",\"value\":3},{"
        "\"name\":\"calm\",\"type\":\"bool\",\"value\":false}]}]"};
    start("tiled_meaning");
    write_text(
        "g.tiled-project",
        "{\"objectTypesFile\":\"types\",\"propertyTypes\":["
        "{\"name\":\"door\",\"useAs\":[\"object\"],\"members\":[{\"name\":\"a\",\"value\":1}]},"
        "{\"name\":\"door\",\"useAs\":[\"layer\"],\"members\":[{\"name\":\"b\",\"value\":2}]}]}");
    for (int i = 0; i < COUNT_OF(files); i++) {
        write_text("types", files[i]);
        DioLevel *level = load_map(1, 1, OBJECTS("<object type='npc'/><object type='door'/>"));
        assert_string_equal(properties_of(level, 0), "speed=3 calm=false");
        assert_string_equal(properties_of(level, 1), "a=1");
        dio_level_destroy(level);
    }
}

TEST(json_from_before_1_2_has_its_tiles_properties_apart) {
    start("tiled_meaning");
    write_text("art/set.json",
               "{\"image\":\"../tiles.png\",\"tilewidth\":2,\"tileheight\":2,"
               "\"tiles\":{\"1\":{\"type\":\"gem\",\"objectgroup\":{\"properties\":{\"old\":1}}}},"
               "\"tileproperties\":{\"1\":{\"sound\":\"a.ogg\",\"worth\":5}},\"tilepropertytypes\":"
               "{\"1\":{\"sound\":\"file\",\"worth\":\"int\"}}}");
    DioLevel *level =
        load_json("'tilesets':[{'firstgid':1,'source':'art/set.json'}],", "{'gid':2}");
    assert_string_equal(spawn_at(level, 0)->type, "gem");
    assert_string_equal(properties_of(level, 0), "old=1 sound=art/a.ogg worth=5");
    dio_level_destroy(level);
}

TEST(an_image_may_be_embedded_and_tilesets_may_come_in_any_order) {
    start("tiled_meaning");
    DioLevel *level = load_map(2, 1,
                               "<tileset firstgid='9' tilewidth='1' tileheight='1'><image "
                               "format='png'><data encoding='base64'>\n"
                               "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgZGIGAAA"
                               "OAAfXb+R4AAAAAElFTkSuQmCC\n</data></image></tileset>" TILESET
                               "</tileset><layer><data encoding='csv'>9,2</data></layer>");
    assert_int_equal(texel(tile_at(level, DIO_LAYER_FLOOR, 0, 0).texture, 0, 1), DIO_RGB(1, 2, 3));
    assert_int_equal(texel(tile_at(level, DIO_LAYER_FLOOR, 1, 0).texture, 0, 0),
                     tile_pixel(2, 0, 0));
    dio_level_destroy(level);
}

// The channels are 0.2, 0.8 and 0.6 over 0.4, 0.2 and 0.8, in the W3C's formulas.
TEST(layers_blend_by_their_modes) {
    static const struct {
        const char *mode;
        int red, green, blue;
    } cases[] = {
        {"normal", 51, 204, 153},     {"add", 153, 255, 255},         {"multiply", 20, 41, 122},
        {"screen", 133, 214, 235},    {"overlay", 41, 82, 214},       {"darken", 51, 51, 153},
        {"lighten", 102, 204, 204},   {"color-dodge", 128, 255, 255}, {"color-burn", 0, 0, 170},
        {"hard-light", 41, 173, 214}, {"soft-light", 65, 89, 209},    {"difference", 51, 153, 51},
        {"exclusion", 112, 173, 112},
    };
    start("tiled_meaning");
    write_image("low.png", 2, 2, DIO_RGB(102, 51, 204));
    write_image("high.png", 2, 2, DIO_RGB(51, 204, 153));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DioLevel *level =
            load_map(1, 1,
                     text_of("<imagelayer><image source='low.png'/></imagelayer><imagelayer "
                             "mode='%s'><image source='high.png'/></imagelayer>",
                             cases[i].mode));
        DioFrame *frame = view_from_above(level);
        assert_shows(frame, 0, 0, DIO_RGB(cases[i].red, cases[i].green, cases[i].blue), 1);
        dio_frame_destroy(frame);
        dio_level_destroy(level);
    }
}

TEST(play_starts_on_a_floor) {
    start("tiled_meaning");
    DioLevel *level =
        load_map(2, 2, TILESET "</tileset><layer><data encoding='csv'>0,0,0,1</data></layer>");
    assert_at(dio_level_player(level)->position, 1.5f, 1.5f, 0);
    dio_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_are_found_by_id_in_any_order_and_may_share_names),
        cmocka_unit_test(a_prop_or_a_light_that_is_a_tile_shows_it_where_a_sprite_would_stand),
        cmocka_unit_test(a_polygon_is_at_its_centre_and_gives_its_points_as_a_text_gives_its_words),
        cmocka_unit_test(a_capsule_is_one_radius_from_its_axis_and_goes_clockwise),
        cmocka_unit_test(floors_overlap_from_the_top_down_unless_the_layer_says_index),
        cmocka_unit_test(an_instance_has_what_it_does_not_say_from_its_template),
        cmocka_unit_test(lists_are_alike_in_both_formats_and_are_replaced_whole),
        cmocka_unit_test(an_object_may_have_thousands_of_properties),
        cmocka_unit_test(a_file_leads_from_the_map_wherever_it_was_written),
        cmocka_unit_test(classes_come_from_object_types_too_and_keep_to_their_uses),
        cmocka_unit_test(json_from_before_1_2_has_its_tiles_properties_apart),
        cmocka_unit_test(an_image_may_be_embedded_and_tilesets_may_come_in_any_order),
        cmocka_unit_test(layers_blend_by_their_modes),
        cmocka_unit_test(play_starts_on_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
