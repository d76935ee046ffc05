// The sample levels can be walked round, by the keys that a person would press.
#include "base/array.h"
#include "base/maths.h"
#include "support/probe.h"
#include "support/warnings.h"

enum { PATIENCE = 20 * DIO_STEP_RATE }; // steps

static bool load_keep(DioApp *app, void *player, DioError *error) {
    return dio_player_load(app, player, SOURCE_DIR "/levels/keep", error);
}

static bool load_mill(DioApp *app, void *player, DioError *error) {
    return dio_player_load(app, player, SOURCE_DIR "/levels/mill/mill.tmx", error);
}

static void update(DioApp *app, void *player) {
    dio_player_update(app, player);
}

static const DioState keep[] = {{"play", sizeof(DioPlayer), .load = load_keep, .update = update},
                                {0}};
static const DioState mill[] = {{"play", sizeof(DioPlayer), .load = load_mill, .update = update},
                                {0}};

static DioApp *start(const DioState *states) {
    DioError error;
    DioApp *app = dio_app_create(&(DioGame){.name = "samples", .states = states}, NULL, &error);
    if (!app)
        fail_msg("%s", error.message);
    run_steps(app, DIO_STEP_RATE);
    return app;
}

static DioEntity *player_of(DioApp *app) {
    return dio_player_entity(dio_app_state_data(app, "play"));
}

// Heads straight for a place, and once over it waits to be at its height.
static bool reaches(DioApp *app, DioVec3 goal) {
    DioEntity *player = player_of(app);
    for (int i = 0; i < PATIENCE; i++) {
        DioVec2 way = vec3_xy(vec3_sub(goal, player->position));
        bool over = vec2_length(way) < 0.2f;
        dio_input_send_action(app, "forward", !over);
        if (over && fabsf(goal.z - player->position.z) < 0.01f)
            return true;
        player->angle = dio_angle_of(way);
        run_steps(app, 1);
    }
    return false;
}

static void walk(DioApp *app, const DioVec3 *places, int count) {
    for (int i = 0; i < count; i++)
        if (!reaches(app, places[i])) {
            DioVec3 at = player_of(app)->position;
            fail_msg("stuck at %g, %g, %g on the way to place %d", (double)at.x, (double)at.y,
                     (double)at.z, i);
        }
}

static void wait_for(DioApp *app, const char *mover, int stop) {
    const DioWorld *world = dio_scene_world(player_of(app)->scene);
    DioId id = dio_object_find(world, mover);
    for (int i = 0; i < PATIENCE && dio_mover_stop(world, id) == stop; i++)
        run_steps(app, 1);
    for (int i = 0; i < PATIENCE && dio_mover_stop(world, id) != stop; i++)
        run_steps(app, 1);
    assert_int_equal(dio_mover_stop(world, id), stop);
}

TEST(they_have_no_slips) {
    static const char *const paths[] = {SOURCE_DIR "/levels/keep", SOURCE_DIR "/levels/lab",
                                        SOURCE_DIR "/levels/mill/mill.tmx"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        DioLevel *level = dio_level_load(paths[i], NULL);
        assert_non_null(level);
        assert_warns(level, NULL);
        dio_level_destroy(level);
    }
}

TEST(the_keeps_treasury_opens_to_the_key_from_its_dungeon) {
    static const DioVec3 up_the_ramp[] = {
        {14.5f, 24.5f, 0},    {3.5f, 24.5f, 0},     {3.5f, 15, 1.5f},     {3.5f, 11.5f, 1.5f},
        {10.5f, 11.5f, 1.5f}, {18.5f, 11.5f, 1.5f}, {18.5f, 10.5f, 1.5f}, {20.5f, 10.5f, 1.5f}};
    static const DioVec3 for_the_key[] = {
        {18.5f, 10.5f, 1.5f}, {18.5f, 11.5f, 1.5f}, {10.5f, 11.5f, 1.5f}, {10.5f, 6.5f, 0},
        {11.4f, 7.3f, 0},     {11.3f, 9.7f, 0},     {11.2f, 10.5f, 0},    {4.5f, 10.5f, 0},
        {4.5f, 7.5f, 0},      {5.5f, 7.25f, 0},     {6.5f, 7.05f, 0},     {7.5f, 7.5f, 0},
        {7.5f, 5.5f, 0},      {3.5f, 5.5f, 0}};
    static const DioVec3 back_by_the_stairs[] = {
        {7.5f, 5.5f, 0},      {7.5f, 7.5f, 0},      {6.5f, 7.05f, 0},     {4.5f, 7.5f, 0},
        {4.5f, 10.5f, 0},     {11.2f, 10.5f, 0},    {11.4f, 6.5f, 0},     {10.5f, 6.5f, 0},
        {10.5f, 11.5f, 1.5f}, {18.5f, 11.5f, 1.5f}, {18.5f, 10.5f, 1.5f}, {23.5f, 10.5f, 1.5f},
        {23.5f, 13.5f, 1.5f}, {26.5f, 13.5f, 1.5f}};
    DioApp *app = start(keep);
    walk(app, up_the_ramp, COUNT_OF(up_the_ramp));
    assert_false(reaches(app, (DioVec3){22.5f, 10.5f, 1.5f}));
    walk(app, for_the_key, COUNT_OF(for_the_key));
    walk(app, back_by_the_stairs, COUNT_OF(back_by_the_stairs));
    dio_app_destroy(app);
}

TEST(the_keeps_lift_and_ferry_lead_to_its_south_wall) {
    static const DioVec3 by_lift[] = {
        {14.5f, 16, 0}, {24, 16.5f, 0}, {25.5f, 16.5f, 1.5f}, {26.5f, 16.5f, 1.5f}};
    static const DioVec3 along_the_wall[] = {
        {26.5f, 25.5f, 1.5f}, {25.5f, 25.5f, 1.5f}, {25.5f, 27.5f, 1.5f}, {4, 27.5f, 1.5f}};
    DioApp *app = start(keep);
    walk(app, by_lift, COUNT_OF(by_lift));
    wait_for(app, "ferry", 1);
    assert_true(reaches(app, (DioVec3){26.5f, 17.5f, 1.5f}));
    wait_for(app, "ferry", 2);
    walk(app, along_the_wall, COUNT_OF(along_the_wall));
    dio_app_destroy(app);
}

TEST(paths_lead_to_the_keeps_key_its_treasury_and_its_south_wall) {
    static const DioVec3 goals[] = {{5.5f, 5.5f, 1.5f},
                                    {3.5f, 5.5f, 0},
                                    {23.5f, 9, 1.5f},
                                    {8, 27.5f, 1.5f},
                                    {14.5f, 5.5f, 0.125f}};
    DioApp *app = start(keep);
    DioEntity *player = player_of(app);
    dio_player_cut(dio_app_state_data(app, "play"), DIO_VIEW_ROOM);
    for (int i = 0; i < COUNT_OF(goals); i++) {
        assert_true(dio_entity_walk_to(player, goals[i], 3));
        for (int step = 0; step < 3 * PATIENCE && dio_entity_walking(player); step++)
            run_steps(app, 1);
        DioVec3 at = player->position;
        if (vec3_length(vec3_sub(at, goals[i])) > 0.1f)
            fail_msg("stopped at %g, %g, %g on the way to goal %d", (double)at.x, (double)at.y,
                     (double)at.z, i);
    }
    dio_app_destroy(app);
}

TEST(the_mill_has_a_way_round_both_storeys) {
    static const DioVec3 places[] = {{12.5f, 9.5f, 0}, {12.5f, 3.5f, 1},    {5.5f, 3.5f, 1},
                                     {5.5f, 2.5f, 1},  {2.3f, 2.5f, 0.25f}, {2.5f, 3.5f, 0},
                                     {3.5f, 4, 0},     {3.5f, 7, 0}};
    DioApp *app = start(mill);
    walk(app, places, COUNT_OF(places));
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_have_no_slips),
        cmocka_unit_test(the_keeps_treasury_opens_to_the_key_from_its_dungeon),
        cmocka_unit_test(the_keeps_lift_and_ferry_lead_to_its_south_wall),
        cmocka_unit_test(paths_lead_to_the_keeps_key_its_treasury_and_its_south_wall),
        cmocka_unit_test(the_mill_has_a_way_round_both_storeys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
