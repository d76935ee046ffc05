// Shapes that move: what they carry, what they push, and what stops them.
#include "sim/stage.h"

typedef struct Crushes {
    int count;
    DioHit last;
} Crushes;

static void count_crush(DioEntity *self, const DioHit *hit) {
    Crushes *crushes = self->data;
    if (hit->crushed)
        *crushes = (Crushes){crushes->count + 1, *hit};
}

static DioEntity *add_victim(Stage stage, float x, float y) {
    DioEntityType type = {.name = "victim", .data_size = sizeof(Crushes), .hit = count_crush};
    dio_scene_register(stage.scene, &type, NULL);
    return add_body(stage, "victim", x, y, 0.25f);
}

static DioId add_box(Stage stage, float x, float y, float z, DioVec3 size) {
    return add_shape(stage, dio_box(NULL, (DioVec3){x, y, z}, size));
}

static void move(Stage stage, DioId object, float x, float y, float z, float angle) {
    dio_object_place(stage.world, object, (DioVec3){x, y, z}, angle);
    run(stage, 1);
}

TEST(a_rider_stays_on_the_ground_whichever_way_its_deck_goes) {
    static const DioVec3 ways[] = {{0.01f, 0, 0}, {0, 0, -0.02f}, {0, 0, -3},
                                   {0, 0, 3},     {2, -1, -1},    {1e-4f, 0, 1e-4f}};
    for (int round = 0; round < 12; round++) {
        Stage stage = stage_of(NULL, 0);
        DioVec3 way = ways[round / 2];
        DioId deck = add_shape(stage, dio_floor(NULL, (DioVec3){0}, (DioVec2){1, 1}));
        DioEntity *rider = add_body(stage, NULL, 0.3f, 0.6f, 0.2f), *ferry = NULL;
        if (round % 2) {
            ferry = dio_entity_spawn(stage.scene, NULL, (DioVec3){0}, NULL);
            dio_entity_carry(ferry, deck);
        }
        run(stage, 1);
        for (int step = 1; step <= 50; step++) {
            DioVec3 at = {way.x * (float)step, way.y * (float)step, way.z * (float)step};
            if (ferry)
                ferry->velocity = (DioVec3){way.x / STEP, way.y / STEP, way.z / STEP};
            else
                dio_object_place(stage.world, deck, at, 0);
            run(stage, 1);
            assert_true(rider->on_ground);
            assert_true(distance_between(rider->position,
                                         (DioVec3){at.x + 0.3f, at.y + 0.6f, at.z}) < 2e-3f);
        }
        stage_destroy(stage);
    }
}

TEST(a_turntable_turns_its_riders_and_what_stands_on_them_goes_up_too) {
    Stage stage = stage_of(NULL, 0);
    DioId table = dio_prop_add(stage.world, (DioVec3){0}, 0, NULL);
    dio_object_attach(stage.world, add_box(stage, -2, -2, -1, (DioVec3){4, 4, 1}), table);
    DioEntity *rider = add_body(stage, NULL, 1.5f, 0, 0.25f),
              *porter = add_body(stage, NULL, 0, 0, 0.25f);
    DioEntity *parcel = add_body(stage, NULL, 0, 0, 0.2f);
    dio_entity_place(parcel, (DioVec3){0, 0, 0.5f});
    for (int step = 0; step <= 45; step++)
        move(stage, table, 0, 0, 0.02f * (float)step, 2 * (float)step);
    assert_true(distance_between(rider->position, (DioVec3){0, -1.5f, 0.9f}) < 1e-3f); // north
    assert_near(rider->angle, 90, 1e-3f);
    assert_true(distance_between(parcel->position, porter->position) < 0.502f &&
                parcel->position.z > 1.398f);
    stage_destroy(stage);
}

TEST(a_body_on_two_decks_is_carried_once_and_one_on_the_quay_stays) {
    Stage stage = STAGE("......", "      ");
    DioId first = add_box(stage, 0, 1, -1, (DioVec3){1, 1, 1}),
          second = add_box(stage, 1, 1, -1, (DioVec3){1, 1, 1});
    DioEntity *rider = add_body(stage, NULL, 0.99f, 1.6f, 0.25f),
              *watcher = add_body(stage, NULL, 0.5f, 0.9f, 0.25f);
    for (int step = 0; step <= 50; step++) {
        dio_object_place(stage.world, first, (DioVec3){0.04f * (float)step, 1, -1}, 0);
        move(stage, second, 1 + 0.04f * (float)step, 1, -1, 0);
    }
    assert_near(rider->position.x, 2.99f, 1e-3f);
    assert_true(watcher->position.x == 0.5f);
    stage_destroy(stage);
}

TEST(a_crate_stops_at_a_body_against_a_wall_and_goes_on_when_that_has_gone) {
    for (int round = 0; round < 2; round++) {
        Stage stage = round ? STAGE(".....#.", ".....#.") : STAGE(".....|.", ".....|.");
        float wall = round ? 5 : 5.5f;
        DioEntity *body = add_victim(stage, 3.5f, 1);
        DioId crate = add_box(stage, 1, 0, 0, (DioVec3){1, 2, 1});
        for (int step = 0; step <= 400; step++)
            move(stage, crate, 1 + 0.01f * (float)step, 0, 0, 0);
        assert_near(body->position.x, wall - 0.25f, 0.011f);
        assert_near(dio_object_position(stage.world, crate).x, wall - 1.5f, 0.011f);
        const Crushes *crushes = body->data;
        assert_in_range(crushes->count, round ? 149 : 99, round ? 151 : 101);
        assert_true(crushes->last.object == crate && crushes->last.normal.x == 1);
        dio_entity_remove(body);
        run(stage, 1);
        assert_near(dio_object_position(stage.world, crate).x, 5, 1e-5f);
        stage_destroy(stage);
    }
}

TEST(a_thin_wall_never_passes_a_body_unless_it_jumps) {
    Stage stage = STAGE("....................");
    DioEntity *body = add_body(stage, NULL, 2, 0.5f, 0.05f);
    DioId wall = add_shape(stage, dio_wall(NULL, (DioVec2){0, 0}, (DioVec2){0, 1}));
    for (int step = 0; step <= 3; step++)
        move(stage, wall, 3.5f * (float)step, 0, 0, 0);
    assert_near(body->position.x, 10.55f, 1e-3f);
    move(stage, wall, 15, 0, 0, 0);
    assert_near(body->position.x, 10.55f, 1e-3f);
    assert_true(dio_object_position(stage.world, wall).x == 15);
    stage_destroy(stage);
}

TEST(a_row_of_bodies_is_pushed_as_one_and_a_tree_stops_it) {
    Stage stage = STAGE(".........");
    DioEntity *row[3];
    for (int i = 0; i < 3; i++)
        row[i] = add_body(stage, NULL, 2 + (float)i, 0.5f, 0.45f);
    add_body(stage, NULL, 7, 0.5f, 0.45f)->body.fixed = true;
    DioId ram = add_box(stage, 0, 0, 0, (DioVec3){1, 1, 1});
    for (int step = 0; step <= 140; step++)
        move(stage, ram, 0.05f * (float)step, 0, 0, 0);
    for (int i = 0; i < 3; i++)
        assert_near(row[i]->position.x, 4.3f + 0.9f * (float)i, 0.2f);
    assert_near(dio_object_position(stage.world, ram).x, 2.85f, 0.2f);
    stage_destroy(stage);
}

TEST(a_lift_stops_under_a_ceiling_and_over_a_head_and_its_carrier_is_told) {
    for (int up = 0; up < 2; up++) {
        Stage stage = STAGE("...");
        add_shape(stage, dio_floor(NULL, (DioVec3){0, 0, 2}, (DioVec2){3, 1}));
        DioEntity *body = add_victim(stage, 1.5f, 0.5f);
        DioEntity *lift =
            dio_entity_spawn(stage.scene, "victim", (DioVec3){1, 0, up ? 0 : 1.5f}, NULL);
        dio_entity_carry(lift, add_shape(stage, dio_floor(NULL, (DioVec3){0}, (DioVec2){1, 1})));
        lift->velocity.z = up ? 1 : -1;
        run(stage, 180);
        assert_near(lift->position.z, up ? 1.5f : 0.5f, STEP + 1e-3f);
        assert_true(body->position.x == 1.5f && body->on_ground);
        assert_near(body->position.z, up ? lift->position.z : 0, 1e-3f);
        assert_ptr_equal(((Crushes *)lift->data)->last.entity, body);
        assert_ptr_equal(((Crushes *)body->data)->last.entity, lift);
        stage_destroy(stage);
    }
}

TEST(a_crate_that_grows_or_jumps_puts_no_body_through_a_wall) {
    for (int round = 0; round < 4; round++) {
        Stage stage = round % 2 ? STAGE("...|..", "...|..") : STAGE("...#..", "...#..");
        DioEntity *body = add_body(stage, NULL, 2.7f, 1, 0.25f);
        DioShape crate = dio_box(NULL, (DioVec3){-9, 0, 0}, (DioVec3){10, 2, 1});
        DioId id = add_shape(stage, crate);
        float wall = round % 2 ? 3.5f : 3;
        for (int step = 0; step < 60; step++) {
            run(stage, 1);
            assert_true(body->position.x < wall);
            if (round < 2)
                crate.size.x = fminf(crate.size.x + 0.1f, wall + 9);
            else
                crate.position.x = step % 2 ? -19 : wall - 10;
            dio_shape_set(stage.world, id, &crate);
        }
        stage_destroy(stage);
    }
}

TEST(a_deck_is_drawn_under_its_rider_between_steps) {
    Stage stage = stage_of(NULL, 0);
    DioId deck = add_box(stage, 0, 0, -1, (DioVec3){1, 1, 1});
    DioEntity *rider = add_body(stage, NULL, 0.5f, 0.5f, 0.2f);
    run(stage, 1);
    move(stage, deck, 0.4f, 0, -1, 0);
    dio_scene_begin_draw(stage.scene, 0.25f);
    assert_near(dio_object_position(stage.world, deck).x, 0.1f, 1e-6f);
    assert_near(dio_entity_drawn_position(rider).x, 0.6f, 1e-6f);
    dio_scene_end_draw(stage.scene);
    run(stage, 1);
    assert_true(dio_object_position(stage.world, deck).x == 0.4f);
    assert_near(rider->position.x, 0.9f, 1e-6f);
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_stays_on_the_ground_whichever_way_its_deck_goes),
        cmocka_unit_test(a_turntable_turns_its_riders_and_what_stands_on_them_goes_up_too),
        cmocka_unit_test(a_body_on_two_decks_is_carried_once_and_one_on_the_quay_stays),
        cmocka_unit_test(a_crate_stops_at_a_body_against_a_wall_and_goes_on_when_that_has_gone),
        cmocka_unit_test(a_thin_wall_never_passes_a_body_unless_it_jumps),
        cmocka_unit_test(a_row_of_bodies_is_pushed_as_one_and_a_tree_stops_it),
        cmocka_unit_test(a_lift_stops_under_a_ceiling_and_over_a_head_and_its_carrier_is_told),
        cmocka_unit_test(a_crate_that_grows_or_jumps_puts_no_body_through_a_wall),
        cmocka_unit_test(a_deck_is_drawn_under_its_rider_between_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
