// Ids of different kinds, and finding entities by name and type.
#include "sim/stage.h"

TEST(an_id_of_one_kind_does_nothing_as_another) {
    Stage stage = stage_of(NULL, 0);
    // Reuse takes each kind through all its generations, and on to further slots.
    for (int round = 0; round < 2100; round++) {
        DioId shape = add_shape(stage, dio_box(NULL, (DioVec3){0}, (DioVec3){1, 1, 1}));
        DioEntity *entity = dio_entity_spawn(stage.scene, NULL, (DioVec3){0}, NULL);
        DioTimerId timer = dio_entity_after(entity, 9, dio_entity_remove);
        if (round == 0)
            assert_int_equal(shape, 1); // small enough for an id picture

        dio_object_remove(stage.world, entity->id);
        dio_object_remove(stage.world, timer);
        dio_timer_cancel(stage.scene, shape);
        dio_timer_cancel(stage.scene, entity->id);
        assert_null(dio_entity_get(stage.scene, shape));
        assert_null(dio_entity_get(stage.scene, timer));
        assert_false(dio_entity_carry(entity, entity->id));
        assert_false(dio_object_attach(stage.world, shape, timer));
        assert_int_equal(dio_object_kind(stage.world, shape), DIO_KIND_SHAPE);
        assert_near(dio_timer_left(stage.scene, timer), 9, 1e-3f);
        assert_ptr_equal(dio_entity_get(stage.scene, entity->id), entity);

        dio_object_remove(stage.world, shape);
        dio_entity_remove(entity);
        run(stage, 1);
    }
    stage_destroy(stage);
}

TEST(only_a_tile_or_0_changes_a_cell) {
    Stage stage = STAGE("#.");
    DioId wall = dio_cell_get(stage.world, DIO_LAYER_WALL, 0, 0);
    DioId others[] = {dio_prop_add(stage.world, (DioVec3){0}, 0, NULL),
                      add_body(stage, NULL, 1.5f, 0.5f, 0.1f)->id, 12345};
    for (int i = 0; i < 3; i++) {
        dio_cell_set(stage.world, DIO_LAYER_WALL, 0, 0, others[i]);
        assert_int_equal(dio_cell_get(stage.world, DIO_LAYER_WALL, 0, 0), wall);
    }
    dio_cell_set(stage.world, DIO_LAYER_WALL, 0, 0, 0);
    assert_int_equal(dio_cell_get(stage.world, DIO_LAYER_WALL, 0, 0), 0);
    stage_destroy(stage);
}

// Replays hold such hashes. This one is what version 0.1.0 gives.
TEST(the_hash_takes_no_account_of_an_ids_kind_or_an_unregistered_type) {
    Stage stage = stage_of(NULL, 0);
    for (int i = 0; i < 1500; i++)
        dio_entity_remove(dio_entity_spawn(stage.scene, NULL, (DioVec3){0}, NULL));
    dio_entity_spawn(stage.scene, "player", (DioVec3){1, 2, 3}, NULL);
    dio_scene_populate(stage.scene, &(DioSpawn){.type = "tree", .radius = 1}, 1, NULL);
    assert_int_equal(dio_scene_hash(stage.scene), 0x21200e840639c6a8u);
    stage_destroy(stage);
}

TEST(an_unnamed_entity_is_found_by_its_type) {
    Stage stage = stage_of(NULL, 0);
    dio_scene_register(stage.scene, &(DioEntityType){.name = "key"}, NULL);
    const DioSpawn spawns[] = {{"key", "gold", .position.x = 1},
                               {"key", "", .position.x = 2},
                               {"key", "", .position.x = 3},
                               {"tree", "", .position.x = 4, .radius = 1},
                               {"flower", "", .position.x = 5}};
    assert_true(dio_scene_populate(stage.scene, spawns, 5, NULL));
    assert_near(dio_entity_find(stage.scene, "gold")->position.x, 1, 0);
    assert_near(dio_entity_find(stage.scene, "key")->position.x, 2, 0);
    assert_near(dio_entity_find(stage.scene, "tree")->position.x, 4, 0);
    assert_null(dio_entity_find(stage.scene, "flower"));
    dio_entity_remove(dio_entity_find(stage.scene, "key"));
    assert_near(dio_entity_find(stage.scene, "key")->position.x, 3, 0);

    DioEntity *named = dio_entity_spawn_from(stage.scene, &(DioSpawn){.name = "key"}, NULL);
    assert_ptr_equal(dio_entity_find(stage.scene, "key"), named);
    // Scenery does not register its type.
    assert_null(dio_entity_spawn(stage.scene, "tree", (DioVec3){0}, NULL));
    stage_destroy(stage);
}

TEST(the_player_is_a_player_whether_or_not_the_type_is_registered) {
    Stage stage = stage_of(NULL, 0);
    DioEntity *plain = add_body(stage, NULL, 0, 0, 0.2f),
              *hero = add_body(stage, "player", 2, 0, 0.2f);
    assert_true(dio_entity_is(hero, "player") && dio_entity_is(hero, "Player"));
    assert_false(dio_entity_is(plain, "player") || dio_entity_is(hero, "key"));
    assert_ptr_equal(dio_entity_next(stage.scene, "player", NULL), hero);
    assert_null(dio_entity_next(stage.scene, "key", NULL));

    assert_true(
        dio_scene_register(stage.scene, &(DioEntityType){.name = "player", .data_size = 8}, NULL));
    DioEntity *second = add_body(stage, "player", 4, 0, 0.2f);
    assert_true(second->data && !hero->data && hero->type->data_size == 0);
    assert_int_equal(dio_entity_count(stage.scene, "player"), 2);
    assert_ptr_equal(dio_entity_next(stage.scene, "player", hero), second);
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_of_one_kind_does_nothing_as_another),
        cmocka_unit_test(only_a_tile_or_0_changes_a_cell),
        cmocka_unit_test(the_hash_takes_no_account_of_an_ids_kind_or_an_unregistered_type),
        cmocka_unit_test(an_unnamed_entity_is_found_by_its_type),
        cmocka_unit_test(the_player_is_a_player_whether_or_not_the_type_is_registered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
