// Which world a scene runs in, and destroying a scene from its own callbacks.
#include "sim/stage.h"

#define GARDEN SOURCE_DIR "/starters/first/data/garden.tmx"

static DioScene *scene_of(const DioLevel *level) {
    DioScene *scene = dio_scene_create(dio_level_world(level), 1, NULL);
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    assert_true(dio_scene_register(scene, &(DioEntityType){.name = "gem"}, NULL));
    assert_true(dio_scene_populate(scene, spawns, count, NULL));
    return scene;
}

// A hash of colour, depth and ids from above. One renderer draws all, so stale caches would show.
static DioRenderer *renderer;

static uint64_t picture_of(const DioWorld *world) {
    enum { SIDE = 160, BYTES = SIDE * SIDE * 4 };
    DioFrame *frame = dio_frame_create(SIDE, SIDE, DIO_FRAME_DEPTH | DIO_FRAME_IDS, NULL);
    DioCamera camera = dio_camera_room((DioVec3){8, 8, 0}, 60, 8);
    assert_true(dio_render(renderer, world, &camera, frame, NULL));
    uint64_t hash = dio_hash(dio_hash(0, frame->image.pixels, BYTES), frame->depth, BYTES);
    hash = dio_hash(hash, frame->ids, BYTES);
    dio_frame_destroy(frame);
    return hash;
}

// Changes objects, tiles, cells, a door and the settings.
static void vandalise(DioScene *scene) {
    DioWorld *world = dio_scene_world(scene);
    dio_entity_remove(dio_entity_find(scene, "gem"));
    DioTile door = dio_tile(NULL);
    door.form = DIO_TILE_DOOR;
    dio_cell_set(world, DIO_LAYER_WALL, 8, 8, dio_tile_add(world, &door, NULL));
    assert_true(dio_door_slide(world, 8, 8, 1, 1));
    DioShape box = dio_box(NULL, (DioVec3){6, 6, 0}, (DioVec3){1, 1, 1});
    dio_object_set_name(world, dio_shape_add(world, &box, NULL), "crate");
    DioWorldSettings settings = dio_world_settings(world);
    settings.ambient = DIO_RGB(9, 9, 99);
    dio_world_set_settings(world, &settings);
    assert_true(dio_scene_step(scene, 0.5f));
}

TEST(the_first_scene_runs_in_the_levels_world_and_leaves_it_as_it_was) {
    DioLevel *level = dio_level_load(GARDEN, NULL);
    DioWorld *world = dio_level_world(level);
    DioId marker = dio_prop_add(world, (DioVec3){0}, 0, NULL);
    uint64_t fresh = picture_of(world);
    for (int round = 0; round < 3; round++) {
        DioScene *scene = scene_of(level);
        assert_ptr_equal(dio_scene_world(scene), world);
        assert_int_equal(dio_object_kind(world, dio_entity_find(scene, "gem")->object),
                         DIO_KIND_SPRITE);
        vandalise(scene);
        assert_int_not_equal(picture_of(world), fresh);
        dio_scene_destroy(scene);
        assert_int_equal(picture_of(world), fresh);
        assert_int_equal(dio_object_find(world, "crate"), 0);
        assert_int_equal(dio_object_kind(world, marker), DIO_KIND_PROP);
    }
    dio_level_destroy(level);
}

TEST(scenes_from_one_level_are_independent_and_may_outlive_it) {
    DioLevel *level = dio_level_load(GARDEN, NULL);
    DioScene *first = scene_of(level);
    uint64_t fresh = picture_of(dio_scene_world(first)), start = dio_scene_hash(first);
    vandalise(first);
    DioScene *second = scene_of(level), *third = scene_of(level);
    dio_level_destroy(level);
    assert_int_equal(picture_of(dio_scene_world(second)), fresh);
    assert_int_equal(dio_scene_hash(second), start);

    vandalise(second);
    assert_int_equal(picture_of(dio_scene_world(second)), picture_of(dio_scene_world(first)));
    assert_int_equal(dio_scene_hash(second), dio_scene_hash(first));
    dio_scene_destroy(first);
    dio_scene_destroy(second);
    assert_int_equal(picture_of(dio_scene_world(third)), fresh);
    dio_scene_destroy(third);
}

TEST(a_world_of_your_own_keeps_its_changes_and_a_copy_goes_its_own_way) {
    Stage stage = STAGE(".D.");
    DioId box = add_shape(stage, dio_box(NULL, (DioVec3){0}, (DioVec3){1, 1, 1}));
    dio_object_set_name(stage.world, box, "crate");
    dio_door_slide(stage.world, 1, 0, 1, 1);
    dio_scene_step(stage.scene, 0.25f);
    dio_scene_destroy(stage.scene);
    assert_near(dio_door_get(stage.world, 1, 0), 0.25f, 1e-4f);

    DioWorld *copy = dio_world_copy(stage.world, NULL);
    uint64_t before = picture_of(stage.world);
    dio_object_remove(stage.world, box);
    dio_world_advance(stage.world, 1);
    dio_world_destroy(stage.world);
    assert_int_equal(picture_of(copy), before);
    assert_int_equal(dio_object_find(copy, "crate"), box);
    assert_near(dio_world_ground(copy, (DioVec3){0.5f, 0.5f, 2}), 1, 0);
    dio_world_advance(copy, 0.25f);
    assert_near(dio_door_get(copy, 1, 0), 0.5f, 1e-4f);
    dio_world_destroy(copy);
}

// ---- Destroying from a callback

// Each callback of a busy scene is counted, and the one numbered `fatal` destroys it.
static struct {
    DioLevel *level;
    int calls, fatal, spawned, removed;
    unsigned kinds;
    bool gone;
} trial;

enum {
    SPAWN,
    UPDATE,
    HIT,
    ENTER,
    LEAVE,
    ARRIVE,
    ANIMATION,
    REMOVE,
    TIMER,
    OWN_TIMER,
    VISIT,
    KINDS
};

static void called(DioScene *scene, int kind) {
    assert_false(trial.gone);
    trial.kinds |= 1u << kind;
    if (trial.calls++ != trial.fatal)
        return;
    dio_scene_destroy(scene);
    dio_level_destroy(trial.level);
    trial.gone = true;
    // Until the callback returns, the scene is there but empty.
    assert_int_equal(trial.removed, trial.spawned);
    assert_int_equal(dio_entity_count(scene, NULL), 0);
    assert_null(dio_entity_spawn(scene, NULL, (DioVec3){0}, NULL));
    assert_true(dio_world_columns(dio_scene_world(scene)) > 0);
    dio_scene_destroy(scene);
}

static void on_spawn(DioEntity *self, const DioSpawn *spawn) {
    (void)spawn;
    trial.spawned++;
    self->body = dio_body(0.2f, 0.5f);
    self->body.gravity = 0;
    self->body.mask &= ~DIO_COLLIDE_WORLD;
    called(self->scene, SPAWN);
}

static void on_update(DioEntity *self, float seconds) {
    (void)seconds;
    called(self->scene, UPDATE);
}

static void on_hit(DioEntity *self, const DioHit *hit) {
    (void)hit;
    called(self->scene, HIT);
}

static void on_enter(DioEntity *self, DioEntity *other) {
    (void)other;
    called(self->scene, ENTER);
}

static void on_leave(DioEntity *self, DioEntity *other) {
    (void)other;
    called(self->scene, LEAVE);
}

static void on_arrive(DioEntity *self, bool reached) {
    (void)reached;
    called(self->scene, ARRIVE);
}

static void on_animation_end(DioEntity *self) {
    called(self->scene, ANIMATION);
}

static void on_remove(DioEntity *self) {
    trial.removed++;
    called(self->scene, REMOVE);
}

static void on_timer(DioScene *scene, void *user) {
    (void)user;
    called(scene, TIMER);
}

static void on_own_timer(DioEntity *self) {
    called(self->scene, OWN_TIMER);
}

static void on_collider(const DioCollider *collider, void *scene) {
    if (collider->entity)
        called(scene, VISIT);
}

static void set_in_motion(DioScene *scene, DioEntity **all) {
    DioSheet *sheet =
        dio_sheet_create(&(DioImage){&(DioColor){DIO_WHITE}, 1, 1, 1}, (DioSheetLayout){0}, NULL);
    dio_sheet_add_animation(sheet, "pop", &(DioAnimationStep){0, 0.1f}, 1, false, NULL);
    DioSprite look = dio_sheet_sprite(sheet, (DioVec3){0});
    dio_entity_show(all[0], &look, NULL);
    dio_entity_play(all[0], "pop");
    dio_sheet_release(sheet);
    DioBurst burst = dio_burst(NULL, all[0]->position, 3);
    dio_particles_emit(scene, &burst);
    all[0]->velocity.x = 8;
    all[1]->body = dio_trigger(0.3f, 1);
    all[4]->body = dio_trigger(3, 1);
    dio_entity_walk_to(all[3], (DioVec3){4, 1.1f, 9}, 2);
    dio_entity_walk_to(all[5], (DioVec3){6, 9, 9}, 1);
    dio_timer_every(scene, 0.1f, on_timer, NULL);
    dio_entity_every(all[2], 0.1f, on_own_timer);
    dio_entity_after(all[3], 0.6f, dio_entity_remove);
}

static void play(DioScene *scene) {
    enum { COUNT = 6 };
    DioEntityType type = {"thing",  8,        NULL,      on_spawn,         on_update, on_hit,
                          on_enter, on_leave, on_arrive, on_animation_end, on_remove, NULL};
    DioSpawn spawns[COUNT];
    for (int i = 0; i < COUNT; i++)
        spawns[i] = (DioSpawn){.type = "thing", .position = {(float)i + 1, 1, 9}};
    dio_scene_register(scene, &type, NULL);
    bool populated = dio_scene_populate(scene, spawns, COUNT, NULL);
    assert_true(populated != trial.gone);
    if (!populated)
        return;
    DioEntity *all[COUNT];
    for (int i = 0; i < COUNT; i++)
        all[i] = dio_entity_next(scene, NULL, i ? all[i - 1] : NULL);
    set_in_motion(scene, all);
    for (int step = 0; step < 4 && !trial.gone; step++)
        dio_scene_step(scene, 0.2f);
    if (!trial.gone)
        dio_entity_skip_walk(all[5]);
    if (!trial.gone)
        dio_scene_colliders(scene, (DioBounds){{0, 0, 9}, {9, 9, 10}}, on_collider, scene);
    if (!trial.gone)
        dio_entity_remove(all[0]);
}

TEST(any_callback_may_destroy_its_scene_and_level) {
    for (int fatal = 0;; fatal++) {
        memset(&trial, 0, sizeof trial);
        trial.fatal = fatal;
        trial.level = dio_level_load(SOURCE_DIR "/levels/lab", NULL);
        DioScene *scene = dio_scene_create(dio_level_world(trial.level), 1, NULL);
        play(scene);
        if (trial.gone)
            continue;
        trial.fatal = -1;
        dio_scene_destroy(scene);
        dio_level_destroy(trial.level);
        break;
    }
    assert_int_equal(trial.kinds, (1u << KINDS) - 1);
}

static DioScene *restarted;

static void restart(DioScene *scene, void *level) {
    dio_scene_destroy(scene);
    restarted = scene_of(level);
}

TEST(a_callback_may_start_its_level_again) {
    DioLevel *level = dio_level_load(GARDEN, NULL);
    DioScene *scene = scene_of(level);
    uint64_t fresh = picture_of(dio_level_world(level));
    vandalise(scene);
    dio_timer_after(scene, 0, restart, level);
    assert_true(dio_scene_step(scene, STEP));
    assert_ptr_equal(dio_scene_world(restarted), dio_level_world(level));
    assert_int_equal(picture_of(dio_level_world(level)), fresh);
    dio_scene_destroy(restarted);
    dio_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_scene_runs_in_the_levels_world_and_leaves_it_as_it_was),
        cmocka_unit_test(scenes_from_one_level_are_independent_and_may_outlive_it),
        cmocka_unit_test(a_world_of_your_own_keeps_its_changes_and_a_copy_goes_its_own_way),
        cmocka_unit_test(any_callback_may_destroy_its_scene_and_level),
        cmocka_unit_test(a_callback_may_start_its_level_again),
    };
    renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dio_renderer_destroy(renderer);
    return failures;
}
