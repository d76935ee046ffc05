// The sprites and props that entities carry.
#include "sim/stage.h"

static void count_end(DioEntity *self) {
    ++*(int *)self->data;
}

// Frames 1 and 2 are its walk, 3 and 4 a wave, and 5 is idle.
static DioEntity *add_actor(Stage stage, bool idles) {
    DioImage *image = dio_image_create(6, 1, NULL);
    DioSheet *sheet = dio_sheet_create(image, (DioSheetLayout){.frame_width = 1}, NULL);
    dio_sheet_add_animation(sheet, "walk", (DioAnimationStep[]){{1, 0.25f}, {2, 0.25f}}, 2, true,
                            NULL);
    dio_sheet_add_animation(sheet, "wave", (DioAnimationStep[]){{3, 0.25f}, {4, 0.25f}}, 2, false,
                            NULL);
    if (idles)
        dio_sheet_add_animation(sheet, "idle", &(DioAnimationStep){5, 1}, 1, true, NULL);
    DioEntityType type = {.name = "actor", .data_size = sizeof(int), .animation_end = count_end};
    dio_scene_register(stage.scene, &type, NULL);
    DioEntity *actor = add_body(stage, "actor", 0.5f, 0.5f, 0.25f);
    DioSprite look = dio_sheet_sprite(sheet, (DioVec3){0});
    assert_true(dio_entity_show(actor, &look, NULL));
    dio_sheet_release(sheet);
    dio_image_destroy(image);
    return actor;
}

static DioSprite look_of(const DioEntity *entity) {
    DioSprite look;
    assert_true(dio_sprite_get(dio_scene_world(entity->scene), entity->object, &look));
    return look;
}

TEST(a_walker_plays_its_walk_and_then_stands) {
    for (int idles = 0; idles < 2; idles++) {
        Stage stage = STAGE(".", ".");
        DioEntity *actor = add_actor(stage, idles);
        dio_entity_walk_to(actor, (DioVec3){0.5f, 1.4f, 0}, 1);
        run(stage, 10);
        assert_int_equal(look_of(actor).frame, 1);
        dio_entity_walk_to(actor, (DioVec3){0.5f, 1.4f, 0}, 1); // which must not restart the cycle
        run(stage, 10);
        assert_int_equal(look_of(actor).frame, 2);
        assert_near(look_of(actor).angle, -90, 0.1f);
        run(stage, 40);
        for (int step = 0; step < 40; step++) {
            assert_int_equal(look_of(actor).frame, idles ? 5 : 1);
            run(stage, 1);
        }
        assert_int_equal(*(int *)actor->data, 0);
        stage_destroy(stage);
    }
}

TEST(an_animation_that_does_not_loop_ends_once) {
    Stage stage = STAGE(".");
    DioEntity *actor = add_actor(stage, true);
    assert_false(dio_entity_play(actor, "dance"));
    assert_true(dio_entity_play(actor, "wave"));
    run(stage, 29);
    assert_int_equal(*(int *)actor->data, 0);
    run(stage, 60);
    assert_int_equal(*(int *)actor->data, 1);
    assert_int_equal(look_of(actor).frame, 4);
    stage_destroy(stage);
}

TEST(a_prop_goes_with_its_entity_and_is_solid_unless_a_moving_body_carries_it) {
    Stage stage = STAGE("......", "......");
    DioId prop = dio_prop_add(stage.world, (DioVec3){0}, 0, NULL);
    DioId crate = add_shape(stage, dio_box(NULL, (DioVec3){-0.5f, -1, 0}, (DioVec3){1, 2, 1}));
    dio_object_attach(stage.world, crate, prop);
    DioEntity *cart = dio_entity_spawn(stage.scene, NULL, (DioVec3){2, 1, 0}, NULL);
    assert_true(dio_entity_carry(cart, prop));
    assert_false(dio_entity_carry(dio_entity_spawn(stage.scene, NULL, (DioVec3){0}, NULL), prop));

    DioVec3 west = {0.5f, 0.25f, 0}, east = {5.5f, 0.25f, 0};
    DioBody size = dio_body(0.2f, 0.5f);
    DioHit hit;
    DioPath path;
    assert_true(dio_scene_sweep(stage.scene, west, east, 0.2f, 0.5f, NULL, &hit));
    assert_true(hit.entity == cart && hit.object == crate);
    assert_true(dio_path_find(stage.scene, &size, (DioVec3){0.5f, 1, 0}, east, &path) &&
                !path.reaches);

    cart->body = dio_body(0.25f, 0.5f);
    assert_false(dio_scene_sweep(stage.scene, west, east, 0.2f, 0.5f, NULL, &hit));
    cart->velocity.x = 1;
    run(stage, 60);
    assert_near(dio_object_bounds(stage.world, crate).low.x, 2.5f, 1e-3f);
    dio_entity_remove(cart);
    assert_int_equal(dio_object_kind(stage.world, crate), DIO_KIND_NONE);
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_plays_its_walk_and_then_stands),
        cmocka_unit_test(an_animation_that_does_not_loop_ends_once),
        cmocka_unit_test(a_prop_goes_with_its_entity_and_is_solid_unless_a_moving_body_carries_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
