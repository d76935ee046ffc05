// Each room, before and after the story has changed it, from eight angles.
#include "base/maths.h"
#include "bot.h"
#include "kit/adventure/adventure.h"

#include <string.h>

enum { ANGLES = 8 };

static const char *const rooms[] = {"lab", "street", "arcade", "crypt", "garden", "exchange"};

// With no flag set, or with all.
static void visit(DioAdventure *adventure, const char *room, bool late) {
    const Story *story = adventure->story;
    DioStore *store = dio_store_create(SAVE_VERSION, NULL);
    dio_store_set_text(store, "room", room);
    dio_adventure_restore(adventure, store);
    dio_store_destroy(store);
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_FLAG)
            facts_set(&adventure->progress.facts, i, late);
    dio_room_dress(adventure, false);
    assert_string_equal(dio_adventure_room(adventure), room);
}

static bool seen_from(DioAdventure *adventure, const char *name, int eighths) {
    dio_cameras_frame_room(adventure);
    DioRig *rig = &adventure->cameras.room;
    rig->last.angle = rig->camera.angle += 360.0f / ANGLES * (float)eighths;
    int x, y;
    return dio_adventure_locate(adventure, name, &x, &y);
}

static void check_seen(DioAdventure *adventure, const char *name) {
    for (int angle = 0; !seen_from(adventure, name, angle); angle++)
        if (angle == ANGLES - 1)
            fail_msg("%s: no angle shows '%s'", dio_adventure_room(adventure), name);
}

static void check_reached(DioAdventure *adventure, const Part *part) {
    const Thing *thing = &adventure->story->things.items[part->thing];
    DioEntity *hero = adventure->room.hero;
    dio_entity_place(hero, dio_level_player(adventure->room.level)->position);
    dio_room_approach(adventure, part, true);
    dio_entity_skip_walk(hero);
    DioBounds box = dio_object_bounds(dio_adventure_world(adventure), part->id);
    DioVec2 at = vec3_xy(hero->position);
    DioVec2 nearest = vec3_xy(vec3_max(box.low, vec3_min(hero->position, box.high)));
    if (vec2_length(vec2_sub(at, nearest)) > 0.8f ||
        (thing->has_spot && vec2_length(vec2_sub(at, vec3_xy(thing->spot))) > 0.05f))
        fail_msg("%s: Ida gets only to %g, %g for '%s'", dio_adventure_room(adventure),
                 (double)at.x, (double)at.y, thing->name);
}

static void check_answers(const DioAdventure *adventure, int thing) {
    const Story *story = adventure->story;
    for (int item = NONE; item < story->fact_count; item++) {
        if (item != NONE && story->facts[item].kind != FACT_ITEM)
            continue;
        int rule = dio_story_response(story, &adventure->progress.facts, thing, item);
        assert_int_not_equal(rule, NONE);
        const Step *step = &story->steps.items[story->rules.items[rule].first_step];
        while (step->kind != STEP_SAY && step->kind != STEP_ASK && step->kind != STEP_GOTO)
            if (step++->kind == STEP_STOP)
                fail_msg("line %d says nothing", story->rules.items[rule].line);
    }
}

// Whatever the story does not know must be plain floor or wall.
static void check_nothing_is_mute(const DioAdventure *adventure) {
    const DioWorld *world = dio_adventure_world(adventure);
    for (DioKind kind = DIO_KIND_SHAPE; kind <= DIO_KIND_SPRITE; kind++)
        for (int i = 0; i < dio_object_count(world, kind); i++) {
            DioId id = dio_object_at(world, kind, i);
            const char *name = dio_object_name(world, id);
            if (!dio_room_part(&adventure->room, id) &&
                !(*name && strstr("floor wall edge ida", name)))
                fail_msg("%s: '%s' is not in the story", dio_adventure_room(adventure), name);
        }
}

TEST(everything_has_a_line_and_can_be_seen_and_reached) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    DioAdventure *adventure = bot_adventure(app);
    const Story *story = adventure->story;
    bool *met = test_calloc((size_t)story->things.count, sizeof *met);
    for (int i = 0; i < 2 * COUNT_OF(rooms); i++) {
        visit(adventure, rooms[i / 2], i % 2);
        check_nothing_is_mute(adventure);
        for (int thing = 0; thing < story->things.count; thing++) {
            const Thing *it = &story->things.items[thing];
            const Part *part = dio_room_find(adventure, it->name);
            if (it->item != NONE)
                check_answers(adventure, thing);
            if (!*it->label || !part || part->thing != thing)
                continue;
            check_seen(adventure, it->name);
            check_reached(adventure, part);
            check_answers(adventure, thing);
            met[thing] = true;
        }
    }
    for (int i = 0; i < story->things.count; i++)
        if (!met[i] && *story->things.items[i].label && story->things.items[i].item == NONE)
            fail_msg("'%s' never appears", story->things.items[i].name);
    test_free(met);
    dio_app_destroy(app);
}

TEST(two_things_show_only_when_the_room_is_turned) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    DioAdventure *adventure = bot_adventure(app);
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "switch" : "magnet";
        visit(adventure, i ? "arcade" : "lab", false);
        int angles = 0;
        for (int angle = 0; angle < ANGLES; angle++)
            angles += seen_from(adventure, name, angle);
        assert_false(seen_from(adventure, name, 0));
        assert_in_range(angles, 2, ANGLES / 2);
    }
    dio_app_destroy(app);
}

TEST(the_tree_is_in_the_way_once_it_has_grown) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    DioAdventure *adventure = bot_adventure(app);
    for (int i = 0; i < 2 * (COUNT_OF(rooms) - 1); i++) { // the Exchange has none
        bool grown = i % 2;
        visit(adventure, rooms[i / 2], grown);
        const DioWorld *world = dio_adventure_world(adventure);
        DioVec3 tree = dio_object_position(world, dio_object_find(world, "tree"));
        DioEntity *hero = adventure->room.hero;
        DioPath path;
        assert_true(dio_path_find(hero->scene, &hero->body, hero->position, tree, &path));
        assert_int_equal(path.reaches, !grown);
    }
    dio_app_destroy(app);
}

TEST(the_telephone_is_easy_to_hit) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    DioAdventure *adventure = bot_adventure(app);
    for (int i = 0; i < COUNT_OF(rooms); i++) {
        visit(adventure, rooms[i], false);
        DioCamera camera = dio_adventure_camera(adventure);
        DioVec3 at;
        assert_true(dio_camera_project(&camera, 640, 360, (DioVec3){2.5f, 2.35f, 0.5f}, &at));
        int hits = 0;
        for (int y = -40; y < 40; y += 4)
            for (int x = -40; x < 40; x += 4)
                hits += dio_pick(dio_app_renderer(app), dio_adventure_world(adventure), &camera,
                                 640, 360, (int)at.x + x, (int)at.y + y)
                            .id == dio_room_find(adventure, "phone")->id;
        if (hits * 4 * 4 < 36 * 36) // its picture is about 16 pixels square
            fail_msg("%s: only %d pixels", rooms[i], hits * 4 * 4);
    }
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_has_a_line_and_can_be_seen_and_reached),
        cmocka_unit_test(two_things_show_only_when_the_room_is_turned),
        cmocka_unit_test(the_tree_is_in_the_way_once_it_has_grown),
        cmocka_unit_test(the_telephone_is_easy_to_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
