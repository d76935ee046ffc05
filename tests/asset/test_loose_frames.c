// Sheets from folders and patterns of frames, and drawing them in 2D.
#include "asset/png_file.h"
#include "asset/sketch.h"
#include "asset/texture.h"

// What shows on 6 x 3 pixels, with the pivot at 3, 2.
static void assert_view(const DioSheet *sheet, int frame, float turn, float scale,
                        const char *rows) {
    DioImage *screen = dio_image_create(6, 3, NULL);
    DioBlit blit = dio_sheet_blit(sheet, frame, turn, 3, 2, scale);
    dio_draw_blit(screen, &blit);
    assert_sketch(screen, rows);
    dio_image_destroy(screen);
}

// One row of sketch.h's first four colours, with Doom's offsets.
static void save_with_offsets(const char *path, const char *row, int x, int y) {
    Buffer file = start_png((int)strlen(row), 1, 8, PALETTE, false), offsets = {0};
    put_big_endian(&offsets, (uint32_t)x, 4);
    put_big_endian(&offsets, (uint32_t)y, 4);
    put_chunk(&file, "grAb", offsets.items, 8);
    put_chunk(&file, "PLTE", "\xff\0\0\0\xff\0\0\0\xff", 9);
    char indices[8] = {0};
    for (int i = 0; row[i]; i++)
        indices[i + 1] = (char)sketch_index(row[i]);
    file = end_png(file, indices, strlen(row) + 1);
    save_buffer(&file, path);
    free(file.items);
    free(offsets.items);
}

TEST(frames_go_by_number_and_stand_on_their_bottom_middles) {
    enter_empty_folder("loose");
    save_sketch("fire/10.png", "bbbb");
    save_sketch("fire/2.PNG", "gg/gg");
    save_sketch("fire/1.png", "rr");
    save_sketch("fire/._1.png", "w");
    write_text("fire/notes.txt", "");
    DioSheet *sheet = load_sheet("fire/");
    assert_int_equal(dio_sheet_frame_count(sheet), 3);
    assert_frame(sheet, 0, "..../.rr.");
    assert_frame(sheet, 1, ".gg./.gg.");
    assert_frame(sheet, 2, "..../bbbb");
    assert_int_equal(dio_sheet_frame_at(sheet, "loop", 0.45), 1);
    assert_true(dio_sheet_pivot(sheet).x == 0.5f && dio_sheet_pivot(sheet).y == 1);
    dio_sheet_release(sheet);
}

TEST(names_give_animations_and_directions) {
    static const char *const layouts[][6] = {
        {"a", "a/die_1.png", "a/idle.png", "a/walk_front_1.png", "a/walk_front_right_1.png",
         "a/jump_back_1.png"},
        {"b", "b/die/0.png", "b/idle/0.png", "b/walk/Front/0.png", "b/walk/front-right/0.png",
         "b/jump_back/0.png"},
        {"C/Hero *", "c/hero die (1).png", "c/hero idle (1).png", "c/hero walk front (1).png",
         "c/hero walk front right (1).png", "c/hero jump_back (1).png"},
    };
    static const char *const pictures[] = {"rk", "gk", "bk", "wk", "mk"};
    enter_empty_folder("loose");
    save_sketch("c/villain die (1).png", "kkkk");
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        for (int k = 0; k < COUNT_OF(pictures); k++)
            save_sketch(layouts[i][k + 1], pictures[k]);
        DioSheet *sheet = load_sheet(layouts[i][0]);
        assert_int_equal(sheet->animations.count, 4);
        assert_frame(sheet, dio_sheet_frame_at(sheet, NULL, 0), "gk");
        assert_frame(sheet, dio_sheet_frame_at(sheet, "jump_back", 0), "mk");
        int walk = dio_sheet_frame_at(sheet, "walk", 0);
        assert_view(sheet, walk, 0, 1, "....../..bk../......");
        assert_view(sheet, walk, 45, 1, "....../..wk../......");
        assert_view(sheet, walk, -45, 1, "....../..kw../......");
        assert_view(sheet, dio_sheet_frame_at(sheet, "die", 0), -45, 1, "....../..rk../......");
        dio_sheet_release(sheet);
    }
}

TEST(packs_are_read_as_their_artists_name_them) {
    // An animation, its two frames, and the frame that an object starts with
    static const char *const packs[][4] = {
        {"Walk", "Walk/0_Golem_Walking_9.png", "Walk/0_Golem_Walking_10.png",
         "Idle/0_Golem_Idle_1.png"},
        {"walk", "walk/tile009.png", "walk/tile010.png", "idle/hero.png"},
        {"hit/stab", "hit/stab_1.png", "hit/stab_2.png", "hit/slash_1.png"},
        {"attack 2", "attack 2/1.png", "attack 2/2.png", "attack 1/hero.png"},
        {"robot_attack", "robot_attack0.png", "robot_attack1.png", "robot_idle.png"},
        {"climb", "climb_a.png", "climb_b.png", "idle.png"},
        {"run", "9_run.png", "10_run.png", "1_idle.png"},
        {"run_left", "run_9_left.png", "run_10_left.png", "idle_1_left.png"},
        {"frame", "frame_9_delay-0.2s.png", "frame_10_delay-0.05s.png", "idle.png"},
    };
    for (int i = 0; i < COUNT_OF(packs); i++) {
        enter_empty_folder("loose");
        for (int k = 0; k < 3; k++)
            save_sketch(packs[i][k + 1], (char[]){"rgb"[k], 0});
        DioSheet *sheet = load_sheet(".");
        assert_int_equal(sheet->animations.count, 2);
        assert_float_equal(dio_sheet_seconds(sheet, packs[i][0]), 0.2f, 1e-6f);
        assert_frame(sheet, dio_sheet_frame_at(sheet, packs[i][0], 0.05), "r");
        assert_frame(sheet, dio_sheet_frame_at(sheet, packs[i][0], 0.15), "g");
        assert_frame(sheet, dio_sheet_frame_at(sheet, NULL, 0), "b");
        dio_sheet_release(sheet);
    }
    assert_no_sheet("*/*.png", "only a path's last part");
}

TEST(a_doom_set_has_its_rotations_mirrors_and_offsets) {
    enter_empty_folder("loose");
    save_with_offsets("IMPSA1C1.png", "rg", 2, 1);
    save_with_offsets("impsa3a7.png", "rgb", 1, 2);
    save_with_offsets("impsa2a8.png", "b", -1, 1);
    save_with_offsets("impsb0.png", "gb", 0, 0);
    save_with_offsets("otheb0.png", "r", 0, 0);
    DioSheet *sheet = load_sheet("imps*");
    assert_int_equal(dio_sheet_frame_count(sheet), 3);
    assert_view(sheet, 0, 0, 1, "....../.rg.../......");
    assert_view(sheet, 2, 0, 1, "....../...gr./......");
    assert_view(sheet, 0, 270, 1, "..rgb./....../......"); // rotation 3 faces the screen's left
    assert_view(sheet, 0, 90, 1, ".bgr../....../......");
    assert_view(sheet, 0, 315, 1, "....../....b./......");
    assert_view(sheet, 0, 0, -1, "....../...gr./......");
    for (int turn = 0; turn < 360; turn += 45) {
        bool mirrored;
        assert_ptr_equal(dio_sheet_view(sheet, 1, (float)turn, &mirrored),
                         dio_sheet_frame(sheet, 1));
        assert_view(sheet, 1, (float)turn, 1, "....../....../...gb.");
    }
    assert_float_equal(dio_sheet_sprite(sheet, (DioVec3){0}).pivot.y, 2.0f / 3, 1e-6f);
    dio_sheet_release(sheet);

    write_text("tile.txt", "");
    write_text("obj.txt", "1,imps*,once.die=B-C@1\n");
    write_text("shapes.txt", "sprite,0,0,1,name=imp\n");
    DioLevel *level = dio_level_load(".", NULL);
    DioWorld *world = dio_level_world(level);
    dio_world_advance(world, 1.5f);
    DioSprite imp;
    assert_true(dio_sprite_get(world, dio_object_find(world, "imp"), &imp));
    assert_int_equal(imp.frame, 2);
    assert_float_equal(imp.pivot.y, 2.0f / 3, 1e-6f);
    dio_level_destroy(level);
    assert_no_sheet(".", "several Doom sprites");
}

TEST(numbered_frames_are_not_taken_for_a_doom_set) {
    enter_empty_folder("loose");
    save_sketch("ninja1.png", "r");
    save_sketch("ninja2.png", "g");
    DioSheet *sheet = load_sheet("ninja?.png");
    assert_frame(sheet, dio_sheet_frame_at(sheet, "ninja", 0.15), "g");
    dio_sheet_release(sheet);
}

TEST(a_table_gives_pivots_and_its_last_row_wins) {
    enter_empty_folder("loose");
    save_sketch("a/hit1.png", "rg");
    save_sketch("a/hit2.png", "rg");
    save_with_offsets("a/hit3.png", "rg", 1, 1);
    write_text("a/pivots.txt", "file,x,y\nhit*,0,1\nHit2.png,2,0\n");
    DioSheet *sheet = load_sheet("a");
    assert_view(sheet, 0, 0, 1, "....../...rg./......");
    assert_view(sheet, 1, 0, 1, "....../....../.rg...");
    assert_view(sheet, 2, 0, 1, "....../...rg./......");
    dio_sheet_release(sheet);
    write_text("a/pivots.txt", "\nhit1,left,0\n");
    assert_no_sheet("a", "a/pivots.txt:2: x must be");
}

TEST(keys_and_calls_change_an_animations_timing) {
    enter_empty_folder("loose");
    save_sketch("a/die1.png", "r");
    save_sketch("a/die2.png", "g");
    save_sketch("a/walk1.png", "b");
    DioSheet *sheet = sheet_of_row("1,a,fps=4,once.die=die", NULL);
    assert_int_equal(sheet->animations.count, 2);
    assert_true(dio_sheet_seconds(sheet, "die") == 0.5f &&
                dio_sheet_seconds(sheet, "walk") == 0.25f);
    assert_int_equal(dio_sheet_frame_at(sheet, "die", 10), 1);
    assert_true(dio_sheet_set_timing(sheet, "die", 1, true));
    assert_int_equal(dio_sheet_frame_at(sheet, "die", 10.5), 0);
    assert_false(dio_sheet_set_timing(sheet, "fly", 1, true) ||
                 dio_sheet_set_timing(sheet, "die", -1, true));
    dio_sheet_release(sheet);
}

TEST(frames_of_a_grid_can_have_a_front_alone) {
    enter_empty_folder("loose");
    save_sketch("a.png", "rkgk/bk../wk..");
    DioSheet *sheet =
        sheet_of_row("1,a.png,frame_size=2x1,directions=4,mirrored=1,front_only=1", NULL);
    assert_view(sheet, 0, 270, 1, "....../..kb../......");
    assert_view(sheet, 1, 270, 1, "....../..gk../......");
    assert_view(sheet, 1, 180, 2, ".ggkk./.ggkk./......");
    dio_sheet_release(sheet);
    DioError error;
    assert_null(
        sheet_of_row("1,a.png,frame_size=2x1,directions=4,mirrored=1,front_only=1-2", &error));
    assert_contains(error.message, "obj.txt:1: front_only must list frames from 0 to 1");
}

TEST(a_set_that_cannot_be_used_says_why) {
    enter_empty_folder("loose");
    assert_no_sheet("gone/*.png", "gone/*.png: this pattern matches no PNG");
    write_text("a/1.webp", "RIFF1234WEBPVP8L");
    assert_no_sheet("a", "a/1.webp: this is a WebP image");
    save_sketch("b/go_front_1.png", "r");
    save_sketch("b/go_front_2.png", "r");
    save_sketch("b/go_left_1.png", "r");
    assert_no_sheet("b", "'go' has 1 frames that face left, but 2 that face front");
    save_sketch("c/impsa1.png", "r");
    save_sketch("c/impsb3.png", "r");
    assert_no_sheet("c", "c/impsb3.png needs a front view too");
    save_sketch("c/impsa0.png", "r");
    assert_no_sheet("c", "the same view of frame A");
    save_with_offsets("far.png", "r", 5000, 0);
    assert_no_sheet("far*", "past the limit of 8192");
}

TEST(live_reload_is_told_of_every_frame_and_of_new_ones) {
    enter_empty_folder("loose");
    save_sketch("a/go/1.png", "r");
    DioSheet *sheet = load_sheet("a");
    static const char *const expected[] = {"a/go/1.png", "a/*", "a/go/*"};
    assert_int_equal(sheet->files.count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(sheet->files.items[i], expected[i]);
    dio_sheet_release(sheet);
}

TEST(a_table_beside_a_picture_cuts_it_and_its_first_row_wins) {
    enter_empty_folder("loose");
    save_sketch("art/Imp_red.png", "rgb");
    save_sketch("art/plain.png", "rgb");
    save_sketch("art/wrong.png", "rgb");
    write_text("art/sheets.txt", "other.png,frame_size=9x9\n"
                                 "imp*,frame_size=1x1,once.go=2 0@0.5,pivot=0.5 0.25\n"
                                 "imp_red.png,frame_size=3x1\n"
                                 "wrong.png,frame_sise=1x1\n");
    DioSheet *sheet = load_sheet("art/Imp_red.png");
    assert_int_equal(dio_sheet_frame_count(sheet), 3);
    assert_frame(sheet, dio_sheet_frame_at(sheet, "go", 0), "b");
    assert_frame(sheet, dio_sheet_frame_at(sheet, "go", 9), "r");
    assert_true(dio_sheet_pivot(sheet).y == 0.25f);
    assert_string_equal(sheet->files.items[1], "art/sheets.txt");
    dio_sheet_release(sheet);

    sheet = load_sheet("art/plain.png");
    assert_frame(sheet, 0, "rgb");
    dio_sheet_release(sheet);

    DioError error;
    assert_null(dio_sheet_load("art/wrong.png", &error));
    assert_non_null(strstr(error.message, "sheets.txt:4: "));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_go_by_number_and_stand_on_their_bottom_middles),
        cmocka_unit_test(names_give_animations_and_directions),
        cmocka_unit_test(packs_are_read_as_their_artists_name_them),
        cmocka_unit_test(a_doom_set_has_its_rotations_mirrors_and_offsets),
        cmocka_unit_test(numbered_frames_are_not_taken_for_a_doom_set),
        cmocka_unit_test(a_table_gives_pivots_and_its_last_row_wins),
        cmocka_unit_test(keys_and_calls_change_an_animations_timing),
        cmocka_unit_test(frames_of_a_grid_can_have_a_front_alone),
        cmocka_unit_test(a_table_beside_a_picture_cuts_it_and_its_first_row_wins),
        cmocka_unit_test(a_set_that_cannot_be_used_says_why),
        cmocka_unit_test(live_reload_is_told_of_every_frame_and_of_new_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
