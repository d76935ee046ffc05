// What a level folder's rows and keys put in the world.
#include "support/folder.h"

#include <stdio.h>
#include <string.h>

#define assert_near(a, b) assert_float_equal(a, b, 1e-5f)

static const DioColor red = 0xffff0000, green = 0xff00ff00;

static DioLevel *level;
static DioWorld *world;

static void start(void) {
    enter_empty_folder("folder");
    write_image("red.png", 32, 16, red);
    write_image("green.png", 32, 16, green);
    write_text("tile.txt", "1,#,red.png\n2,g,green.png\n");
    write_text("map.wall.txt", "#..\n...\n");
}

static void load(void) {
    DioError error = {0};
    dio_level_destroy(level);
    level = dio_level_load(".", &error);
    assert_string_equal(error.message, "");
    world = dio_level_world(level);
}

static DioColor color_of(const DioTexture *texture) {
    assert_non_null(texture);
    return dio_texture_image(texture)->pixels[0];
}

static void assert_at(DioVec3 point, float x, float y, float z) {
    assert_near(point.x, x);
    assert_near(point.y, y);
    assert_near(point.z, z);
}

static DioTile tile_of(const char *code) {
    DioTile tile;
    assert_true(dio_tile_get(world, dio_level_tile(level, code), &tile));
    return tile;
}

static DioShape shape_at(int index) {
    DioShape shape;
    assert_true(dio_shape_get(world, dio_object_at(world, DIO_KIND_SHAPE, index), &shape));
    return shape;
}

static DioLight light_at(int index) {
    DioLight light;
    assert_true(dio_light_get(world, dio_object_at(world, DIO_KIND_LIGHT, index), &light));
    return light;
}

static DioSprite sprite_of(const DioSpawn *spawn) {
    DioSprite sprite;
    assert_true(dio_sprite_get(world, spawn->sprite, &sprite));
    return sprite;
}

TEST(the_least_level_has_grass_full_light_and_a_start) {
    start();
    load();
    assert_int_equal(dio_world_columns(world), 3);
    assert_int_equal(dio_world_rows(world), 2);
    assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, 0, 0), dio_level_tile(level, "#"));
    assert_int_equal(dio_cell_get(world, DIO_LAYER_CEILING, 1, 0), 0);
    DioTile floor;
    assert_true(dio_tile_get(world, dio_cell_get(world, DIO_LAYER_FLOOR, 0, 0), &floor));
    DioColor grass = color_of(floor.texture);
    assert_true((grass >> 8 & 255) > (grass >> 16 & 255));
    assert_int_equal(dio_world_settings(world).ambient, DIO_WHITE);
    assert_int_equal(dio_level_view(level), DIO_VIEW_FIRST);
    assert_at(dio_level_camera(level, DIO_VIEW_FIRST, 64, 48).position, 1.5f, 0.5f, 0.5f);
}

TEST(every_cell_of_a_tall_map_lands_in_place) {
    enum { WIDTH = 5, HEIGHT = 150 };
    static const char *const codes[] = {".", "#", "é", "壁", "🌲"};
    start();
    write_text("tile.txt", "1,#,red.png\n2,é,red.png\n3,壁,red.png\n255,🌲,red.png\n");
    char map[HEIGHT * (4 * WIDTH + 1) + 1], *end = map;
    DioRandom random = {3}, again = random;
    for (int i = 1; i <= WIDTH * HEIGHT; i++)
        end += sprintf(end, "%s%s", codes[dio_random_int(&random, 0, 4)], i % WIDTH ? "" : "\n");
    write_text("map.wall.txt", map);
    write_text("map.floor.txt", map);
    write_text("map.ceil.txt", map);
    write_text("level.txt", "floor,é");
    load();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        DioId tile = dio_level_tile(level, codes[dio_random_int(&again, 0, 4)]);
        assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, i % WIDTH, i / WIDTH), tile);
        assert_int_equal(dio_cell_get(world, DIO_LAYER_CEILING, i % WIDTH, i / WIDTH), tile);
        assert_int_equal(dio_cell_get(world, DIO_LAYER_FLOOR, i % WIDTH, i / WIDTH),
                         tile ? tile : dio_level_tile(level, "é"));
    }
}

TEST(tiles_take_masks_and_keys_and_share_images) {
    start();
    write_image("black.png", 32, 16, DIO_BLACK);
    write_text("tile.txt",
               "1,#,red.png,height=2.5,top=g,side=#,solid=0,self_lit=1,paths_avoid=1,name=tower\n"
               "2,g,green.png,floor_z=0.25,ceiling_z=3\n"
               "3,D,red.png,door=1,span=ns\n"
               "4,f,red.png,black.png,thin=1\n"
               "5,~,red.png,frame_size=8x16,fps=4\n");
    load();
    DioTile tower = tile_of("#");
    assert_near(tower.height, 2.5f);
    assert_int_equal(color_of(tower.top), green);
    assert_int_equal(color_of(tower.side), red);
    assert_true(tower.self_lit && !tower.solid && tower.paths_avoid);
    assert_int_equal(dio_object_find(world, "tower"), dio_level_tile(level, "#"));
    assert_true(tile_of("g").floor_z == 0.25f && tile_of("g").ceiling_z == 3);
    assert_true(tile_of("D").form == DIO_TILE_DOOR && tile_of("D").span == DIO_SPAN_NORTH_SOUTH);
    assert_ptr_equal(tile_of("D").texture, tower.texture);
    assert_int_equal(tile_of("f").form, DIO_TILE_THIN);
    assert_int_equal(color_of(tile_of("f").texture) >> 24, 0);
    assert_int_equal(dio_sheet_frame_count(tile_of("~").sheet), 4);
    int files;
    dio_level_files(level, &files);
    assert_int_equal(files, 5); // the table, the map and three images
}

TEST(objects_show_a_picture_or_a_marker_and_the_last_player_counts) {
    start();
    write_text("tile.txt", "1,#,red.png\n2,g,green.png,floor_z=0.25\n");
    write_text("map.floor.txt", "..g\n...\n");
    write_text("obj.txt", "7,green.png,scale=2,shadow=0.5,game.hp=1,game.side=wild\n");
    write_text("obj.map.txt", "p,player,angle=90\nb,Bunny\n"
                              "t,tree,7,scale=3,tint=#102030,pivot=0 0.5,radius=0.3,game.hp=9\n");
    write_text("map.obj.txt", ".pt\nbp.\n");
    load();
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    assert_int_equal(count, 3);
    DioSprite tree = sprite_of(&spawns[0]);
    assert_at(tree.position, 2.5f, 0.5f, 0.25f);
    assert_int_equal(color_of(tree.texture), green);
    assert_true(tree.scale == 3 && tree.shadow == 0.5f && tree.pivot.y == 0.5f);
    assert_int_equal(tree.tint, 0xff102030);
    assert_near(spawns[0].radius, 0.3f);
    assert_int_equal(spawns[0].property_count, 2);
    assert_string_equal(dio_spawn_property(&spawns[0], "hp"), "9");
    assert_string_equal(dio_spawn_property(&spawns[0], "side"), "wild");
    assert_true(dio_spawn_number(&spawns[0], "hp", -1) == 9);
    assert_true(dio_spawn_number(&spawns[0], "side", -1) == -1);
    assert_true(dio_spawn_number(&spawns[0], "speed", -1) == -1);
    assert_string_equal(dio_object_name(world, spawns[0].sprite), "tree");
    assert_string_equal(spawns[1].type, "bunny");
    assert_non_null(sprite_of(&spawns[1]).texture);
    const DioSpawn *player = dio_level_player(level);
    assert_at(player->position, 1.5f, 1.5f, 0);
    assert_true(player->angle == 90 && player->sprite == 0);
}

TEST(animations_follow_their_listed_frames_and_times) {
    start();
    write_text("obj.txt", "1,red.png,frame_size=8x16,fps=4,loop.idle=3@1 2-1,once.fall=0-1\n");
    write_text("shapes.txt", "sprite,1,1,1\nsprite,1,1,1,animation=fall\nsprite,1,1,1,frame=2\n");
    load();
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    assert_ptr_equal(sprite_of(&spawns[0]).sheet, dio_level_sheet(level, 1));
    const int idle[] = {3, 3, 3, 3, 2, 1, 3};
    for (int i = 0; i < 7; i++) {
        assert_int_equal(sprite_of(&spawns[0]).frame, idle[i]);
        assert_int_equal(sprite_of(&spawns[1]).frame, i > 0);
        assert_int_equal(sprite_of(&spawns[2]).frame, 2);
        dio_world_advance(world, 0.25f);
    }
}

TEST(lights_dim_the_ambient_and_take_keys) {
    start();
    write_text("lights.txt", "a,10,20,30,1,0\nw,10,20,30,0,1,3,z=0.9,cone=40,angle=90\n");
    write_text("map.lights.txt", ".a.\n..w\n");
    write_text("shapes.txt", "light,1.25,2,w,flicker=0.5\nlight,2,1,1,2,3,1,0,4\n"
                             "light,2,1,a,on_camera=1\n");
    load();
    assert_int_equal(dio_world_settings(world).ambient, DIO_RGB(48, 48, 48));
    assert_at(light_at(0).position, 1.5f, 0.5f, 0.5f);
    assert_true(light_at(0).radius == 8 && light_at(0).casts_shadow);
    assert_int_equal(light_at(0).color, DIO_RGB(10, 20, 30));
    assert_true(light_at(1).color == DIO_WHITE && !light_at(1).casts_shadow);
    assert_at(light_at(2).position, 1.25f, 2, 0.9f);
    assert_true(light_at(2).cone == 40 && light_at(2).angle == 90 && light_at(2).flicker == 0.5f);
    assert_true(light_at(3).color == DIO_RGB(1, 2, 3) && light_at(3).radius == 4);
    assert_at(light_at(4).position, 0, 0, 0);
}

TEST(shapes_need_no_grid) {
    start();
    remove("map.wall.txt");
    write_text("level.txt", "texels,16\n");
    write_text("shapes.txt", "wall,1,2,4,-2,#,z=0.5,height=2,sides=2,name=pane,opacity=.5\n"
                             "floor,0,0,3,2e0,g,angle=30,repeat=1\n"
                             "box,1,1,2,3,#,height=0.4,top=g,west=g\n"
                             "pixel_wall,1,1,90,#\npixel_floor,1,1,g,angle=10\n");
    load();
    assert_int_equal(dio_world_columns(world), 0);
    assert_int_equal(dio_level_view(level), DIO_VIEW_ROOM);
    assert_at(shape_at(0).position, 1, 2, 0.5f);
    assert_at(shape_at(0).size, 3, -4, 2);
    assert_true(shape_at(0).two_sided && shape_at(0).opacity == 0.5f);
    assert_int_equal(dio_object_find(world, "pane"), dio_object_at(world, DIO_KIND_SHAPE, 0));
    assert_true(shape_at(1).form == DIO_SHAPE_FLOOR && shape_at(1).repeat &&
                shape_at(1).angle == 30);
    assert_at(shape_at(2).size, 2, 3, 0.4f);
    assert_int_equal(color_of(shape_at(2).faces[DIO_BOX_TOP]), green);
    assert_int_equal(color_of(shape_at(2).faces[DIO_BOX_WEST]), green);
    assert_null(shape_at(2).faces[DIO_BOX_EAST]);
    assert_at(shape_at(3).size, 2, 0, 1);
    assert_near(shape_at(3).angle, 90);
    assert_at(shape_at(4).size, 2, 1, 0);
}

TEST(parts_count_from_their_prop) {
    start();
    write_text("shapes.txt", "prop,10,20,desk,angle=90,z=1\nbox,0,0,1,1,#,prop=desk\n"
                             "object,2,0,lamp,prop=desk,angle=5,name=Lamp\n");
    load();
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    assert_int_equal(count, 2);
    assert_string_equal(spawns[0].type, "prop");
    assert_int_equal(dio_object_parent(world, dio_object_at(world, DIO_KIND_SHAPE, 0)),
                     dio_object_find(world, "desk"));
    assert_at(spawns[1].position, 10, 18, 1);
    assert_near(spawns[1].angle, 95);
    assert_string_equal(spawns[1].name, "Lamp");
}

TEST(settings_reach_the_world_and_the_camera) {
    start();
    write_text("level.txt",
               "background,green.png\nbackground_color,1,2,3\nambient,4,5,6\n"
               "fog,7,8,9,12.5\nfloor,none\nwall_shading,0.25\nmipmaps,0\nview,room\n"
               "fov,80\nroom_angle,10\nroom_center,1,2,3\nroom_zoom,32\nroom_squash,1\n");
    load();
    DioWorldSettings settings = dio_world_settings(world);
    assert_int_equal(color_of(settings.background), green);
    assert_int_equal(settings.background_color, DIO_RGB(1, 2, 3));
    assert_int_equal(settings.ambient, DIO_RGB(4, 5, 6));
    assert_true(settings.fog_color == DIO_RGB(7, 8, 9) && settings.fog_distance == 12.5f);
    assert_true(settings.wall_shading == 0.25f && !settings.mipmaps);
    assert_int_equal(dio_cell_get(world, DIO_LAYER_FLOOR, 1, 1), 0);
    DioCamera camera = dio_level_camera(level, dio_level_view(level), 64, 48);
    assert_int_equal(camera.view, DIO_VIEW_ROOM);
    assert_at(camera.position, 1, 2, 3);
    assert_true(camera.fov == 80 && camera.angle == 10 && camera.zoom == 32 && camera.squash == 1);
}

TEST(tables_load_however_they_were_saved) {
    static const char *const spellings[] = {
        "1,é,Art/Grün.png,height=2,name=a b\n",
        "\ufeff1,é,Art/Grün.png,height=2,name=a b\r\n",
        "// tiles; one, so far\r\r,,,\r1,é,Art/Grün.png,,height=2,name=a b,,",
        " 1 ,\té , Art\\Grün.png , height = 2.0 , name = a b \xc2\xa0\n",
        "Tile no.,Char,Texture,Mask\n1,é,ART\\GRÜN.PNG,HEIGHT=2,Name=a b\n",
        "\"1\",\"é\",\"Art/Grün.png\",\"\",\"height=2\",name=\"a b\"\n",
        "\"// a, b\";;\n\"number\";\"char\"\n1;é;./Art/Grün.png;height=2;name=a b\n;;\n",
        "sep=;\nNo.;Character;File\n1;é;Art/Grün.png;height=2;name=a b\n",
        "1\té\tArt/Grün.png\t\theight=2\tname=a b\t\n",
        "1,e\xcc\x81,art/Gru\xcc\x88n.png,height=2,name=a b\n",
    };
    enter_empty_folder("folder");
    write_image("Art/Grün.png", 1, 1, green);
    write_text("Map.Wall.TXT", "\xef\xbb\xbf\r\n.é  \r\n\r\n..");
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        write_text("TILE.txt", spellings[i]);
        load();
        assert_int_equal(dio_world_rows(world), 2);
        assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, 1, 0), dio_object_find(world, "a b"));
        assert_int_equal(color_of(tile_of("é").texture), green);
        assert_near(tile_of("é").height, 2);
    }
}

TEST(every_printable_character_can_be_a_code) {
    start();
    for (int ascii = '!'; ascii <= '~'; ascii++) {
        char code = (char)ascii;
        if (code == '.' || code == ',')
            continue;
        char text[128];
        snprintf(text, sizeof text, "1,%c,red.png,top=%c,name=\"x\"\n", code, code);
        write_text("tile.txt", text);
        snprintf(text, sizeof text, "%c,thing\n", code);
        write_text("obj.map.txt", text);
        snprintf(text, sizeof text, "box,0,0,1,1,%c,top=%c\nobject,1,1,%c\n", code, code, code);
        write_text("shapes.txt", text);
        write_text("map.wall.txt", (char[]){code, code, 0});
        write_text("map.obj.txt", (char[]){code, code, 0});
        load();
        assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, 1, 0), dio_object_find(world, "x"));
        assert_int_equal(dio_object_count(world, DIO_KIND_SPRITE), 3);
    }
}

TEST(an_animated_tile_plays_on_a_shape) {
    start();
    assert_true(
        dio_image_save_png(&(DioImage){(DioColor[]){red, green}, 2, 1, 2}, "two.png", NULL));
    write_text("tile.txt", "1,#,red.png\n2,s,two.png,frame_size=1x1,fps=2\n");
    write_text("shapes.txt", "wall,2,1,2,2,s\n");
    load();
    DioRenderer *renderer = dio_renderer_create(NULL, NULL);
    DioFrame *frame = dio_frame_create(1, 1, DIO_FRAME_COLOR, NULL);
    DioCamera camera = dio_camera_first((DioVec3){1, 1.5f, 0.5f}, 0);
    for (int i = 0; i < 3; i++) {
        assert_true(dio_render(renderer, world, &camera, frame, NULL));
        assert_int_equal(frame->image.pixels[0], i % 2 ? green : red);
        dio_world_advance(world, 0.5f);
    }
    dio_frame_destroy(frame);
    dio_renderer_destroy(renderer);
}

TEST(a_header_of_shapes_may_be_that_of_a_wall) {
    start();
    write_text("shapes.txt", "wall,x1,y1,x2,y2,char\nwall,2,1,2,2,g\n");
    load();
    assert_int_equal(dio_object_count(world, DIO_KIND_SHAPE), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_level_has_grass_full_light_and_a_start),
        cmocka_unit_test(every_cell_of_a_tall_map_lands_in_place),
        cmocka_unit_test(tiles_take_masks_and_keys_and_share_images),
        cmocka_unit_test(objects_show_a_picture_or_a_marker_and_the_last_player_counts),
        cmocka_unit_test(animations_follow_their_listed_frames_and_times),
        cmocka_unit_test(lights_dim_the_ambient_and_take_keys),
        cmocka_unit_test(shapes_need_no_grid),
        cmocka_unit_test(parts_count_from_their_prop),
        cmocka_unit_test(settings_reach_the_world_and_the_camera),
        cmocka_unit_test(tables_load_however_they_were_saved),
        cmocka_unit_test(every_printable_character_can_be_a_code),
        cmocka_unit_test(an_animated_tile_plays_on_a_shape),
        cmocka_unit_test(a_header_of_shapes_may_be_that_of_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
