// Stories of several rooms: entrances, walkers, and what becomes of a game when a room or a part of
// the story is missing.
#include "app/story.h"

// ---- Broken rooms and missing parts

#define LEAVE HALL BOX "set left\nhero: Off we go.\nwarp yard\n"

TEST(a_rule_that_leads_to_a_broken_room_is_refused_and_never_saved) {
    static const char *const stories[][2] = {
        {LEAVE YARD "thing gaet", "story.txt:10: yard has no object named 'gaet'"},
        {LEAVE YARD "music gone.ogg", "story.txt:9: gone.ogg"},
        {LEAVE "room yard yrad The yard", "story.txt:9: yrad"}};
    for (int i = 0; i < COUNT_OF(stories); i++) {
        open_story(stories[i][0]);
        assert_string_equal(heard, "");
        play("box");
        assert_contains(heard, stories[i][1]);
        assert_false(dio_adventure_holds(adventure, "left"));
        assert_null(autosave);
        open_with(stories[i][0], (DioAppOptions){.develop = true});
        assert_contains(heard, i ? ": no such" : stories[i][1]);
    }
    open_story(HALL BOX "set seen\nwhen !left\nset left\nwarp yard\n" YARD "thing gaet");
    play("box");
    assert_true(dio_adventure_holds(adventure, "seen"));
}

TEST(a_room_that_breaks_on_the_way_there_turns_the_hero_back) {
    open_story(LEAVE YARD);
    click("box");
    write_text("yard/shapes.txt", "nonsense");
    wait_while(DIO_ADVENTURE_SEQUENCE);
    assert_contains(heard, "shapes.txt:1");
    assert_string_equal(dio_adventure_room(adventure), "hall");
    assert_string_equal(dio_store_text(autosave, "room", ""), "hall");
    assert_false(dio_adventure_holds(adventure, "left"));
}

TEST(a_save_on_the_way_to_a_room_that_has_broken_goes_on_from_before) {
    open_story(LEAVE YARD);
    click("box");
    resume(LEAVE YARD "thing gaet");
    assert_int_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_FREE);
    assert_false(dio_adventure_holds(adventure, "left"));
}

#define COUNTED "counter n\n" HALL BOX "set left\nadd n 2\nwarp yard\n" YARD

TEST(saves_keep_the_room_flags_and_counts_of_a_part_that_is_broken_or_cut_out) {
    static const char *const stories[] = {HALL BOX "set seen\nhero: Hm.\n",
                                          HALL BOX "set seen\nhero: Hm.\n" YARD "thing gaet"};
    for (int i = 0; i < 2 * COUNT_OF(stories); i++) {
        open_story(COUNTED);
        play("box");
        resume(stories[i / 2]);
        assert_string_equal(dio_adventure_room(adventure), "hall");
        (i % 2 ? play : click)("box");
        assert_true(dio_store_number(autosave, "flag.seen", 0) == 1);
        resume(COUNTED);
        assert_string_equal(dio_adventure_room(adventure), "yard");
        assert_true(dio_adventure_holds(adventure, "left"));
        assert_int_equal(dio_adventure_count(adventure, "n"), 2);
    }
}

// ---- Entrances and walkers

#define DOORS                                                                  \
    HALL "thing door door\nuse\nwarp yard gate\n" BOX "warp yard ledge\n" YARD \
         "spot ledge 7 1 90\nthing gate gate\nuse\nwarp hall door\n"

TEST(the_hero_comes_in_by_the_entrance_and_faces_into_the_room) {
    open_story(DOORS);
    play("door");
    assert_at(dio_adventure_hero(adventure)->position, 0.4f, 1.5f);
    assert_true(dio_forward(dio_adventure_hero(adventure)->angle).x > 0.99f);
    play("gate");
    assert_at(dio_adventure_hero(adventure)->position, 3.4f, 0.4f);
    assert_true(dio_forward(dio_adventure_hero(adventure)->angle).y > 0.99f);
    play("box");
    resume(DOORS); // to where no path leads from the level's player
    assert_at(dio_adventure_hero(adventure)->position, 7, 1);
    assert_true(dio_adventure_hero(adventure)->angle == 90);
}

#define STROLL                                                                             \
    HALL "spot rug 1 3 0\nthing cat cat\nlook if cat@hall !sat\nwalk cat rug\nset sat\n"   \
         "look if cat@hall\nwalk cat door\nsend cat yard gate\nlook\nset met\nthing door " \
         "door\nuse\nwarp yard\n" YARD "thing gate\n"

TEST(a_thing_walks_in_a_scene_and_into_another_room) {
    open_story(STROLL);
    click("cat");
    run_steps(app, SECOND / 2);
    assert_true(place_of("cat").x > 1.5f && place_of("cat").x < 2.5f);
    assert_false(dio_adventure_holds(adventure, "sat"));
    wait_while(DIO_ADVENTURE_SEQUENCE);
    assert_at(place_of("cat"), 1, 3);
    resume(STROLL);
    assert_at(place_of("cat"), 1, 3);
    click("cat");
    play("skip");
    assert_false(can_click("cat"));
    assert_true(dio_adventure_undo(adventure));
    assert_at(place_of("cat"), 1, 3);
    play("cat");
    play("door");
    resume(STROLL);
    assert_at(place_of("cat"), 0.4f, 1.5f); // the yard's level has no cat of its own
    play("cat");
    assert_true(dio_adventure_holds(adventure, "met"));
}

TEST(a_walker_stops_beside_a_hero_who_is_in_its_place) {
    open_story(HALL "spot rug 2 2 0\nthing cat cat\nlook\nwalk cat rug\n");
    click("cat");
    run_steps(app, 2 * SECOND);
    assert_int_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_FREE);
    assert_at(dio_adventure_hero(adventure)->position, 2, 2);
    float gap = dio_distance(place_of("cat"), (DioVec3){2, 2, 0});
    assert_true(gap > 0.29f && gap < 0.8f);
}

TEST(a_speaker_turns_to_the_hero_in_the_picture_alone_unless_it_is_turned) {
    uint64_t pictures[2], hashes[2];
    for (int fixed = 0; fixed < 2; fixed++) {
        open_story(fixed ? HALL "thing cat cat\nturned 315\nlook\ncat: Hello there.\n"
                         : HALL "thing cat cat\nlook\ncat: Hello there.\n");
        click("cat");
        run_steps(app, SECOND);
        const Part *cat = dio_room_find(adventure, "cat");
        float faces = fixed ? 315 : dio_angle_to(place_of("cat"), (DioVec3){2, 2, 0});
        assert_true(fabsf(dio_angle_between(315 + cat->gaze.degrees, faces)) < 1);
        pictures[fixed] = picture();
        hashes[fixed] = dio_scene_hash(adventure->room.scene);
        run_steps(app, 3 * SECOND);
        assert_true(cat->gaze.degrees == 0);
    }
    assert_int_not_equal(pictures[0], pictures[1]);
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY_TEST(a_rule_that_leads_to_a_broken_room_is_refused_and_never_saved),
        STORY_TEST(a_room_that_breaks_on_the_way_there_turns_the_hero_back),
        STORY_TEST(a_save_on_the_way_to_a_room_that_has_broken_goes_on_from_before),
        STORY_TEST(saves_keep_the_room_flags_and_counts_of_a_part_that_is_broken_or_cut_out),
        STORY_TEST(the_hero_comes_in_by_the_entrance_and_faces_into_the_room),
        STORY_TEST(a_thing_walks_in_a_scene_and_into_another_room),
        STORY_TEST(a_walker_stops_beside_a_hero_who_is_in_its_place),
        STORY_TEST(a_speaker_turns_to_the_hero_in_the_picture_alone_unless_it_is_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
