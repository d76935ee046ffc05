// Snapshots of worlds and scenes.
#include "snapshot/check.h"
#include "support/worlds.h"

static void run(DioScene *scene, int steps) {
    for (int i = 0; i < steps; i++) {
        assert_true(dio_scene_step(scene, DIO_STEP));
        yard_stir(scene);
    }
}

static DioSnapshot *take(const DioScene *scene) {
    DioSnapshot *snapshot = dio_scene_snapshot(scene, &error);
    assert_done(snapshot);
    return snapshot;
}

static void assert_same(DioScene *a, DioScene *b) {
    assert_int_equal(dio_scene_hash(a), dio_scene_hash(b));
    assert_int_equal(yard_picture(a), yard_picture(b));
    assert_int_equal(hash_of(take(a)), hash_of(take(b)));
}

TEST(a_restored_scene_goes_on_as_one_that_never_stopped) {
    for (int seed = 0; seed < rounds(24); seed++) {
        DioRandom random = {(uint64_t)seed};
        bool baseline = seed % 3;
        DioScene *steady = yard_scene(baseline, (uint64_t)seed);
        run(steady, dio_random_int(&random, 0, 400));
        DioSnapshot *snapshot = take(steady);

        // One has had another life, and one goes on and is then brought back.
        DioScene *other = yard_scene(baseline, 999), *back = yard_scene(baseline, 0);
        run(other, dio_random_int(&random, 0, 200));
        assert_done(dio_scene_restore(other, snapshot, &error));
        assert_done(dio_scene_restore(back, snapshot, &error));
        run(back, dio_random_int(&random, 1, 150));
        assert_done(dio_scene_restore(back, snapshot, &error));
        for (int part = 0; part < 3; part++) {
            assert_same(steady, other);
            assert_same(steady, back);
            run(steady, 1 + 60 * part), run(other, 1 + 60 * part), run(back, 1 + 60 * part);
        }
        assert_same(steady, other);
        assert_same(steady, back);
        dio_snapshot_destroy(snapshot);
        dio_scene_destroy(steady), dio_scene_destroy(other), dio_scene_destroy(back);
    }
}

TEST(a_forged_snapshot_is_refused_with_nothing_changed_or_else_runs) {
    DioScene *source = yard_scene(true, 5);
    run(source, 300);
    DioSnapshot *good = take(source);
    DioRandom random = {1};
    int refused = 0, taken = 0;
    for (int i = 0; i < rounds(600); i++) {
        DioSnapshot *bad = forged(good, &random);
        uint64_t before = hash_of(take(source));
        if (dio_scene_restore(source, bad, &error)) {
            taken++;
            run(source, 3);
            yard_picture(source);
            assert_done(dio_scene_restore(source, good, &error));
        } else {
            refused++;
            assert_int_equal(hash_of(take(source)), before);
        }
        dio_snapshot_destroy(bad);
    }
    assert_true(refused > 100 && taken > 100);
    dio_snapshot_destroy(good);
    dio_scene_destroy(source);
}

TEST(damage_anywhere_is_noticed) {
    DioWorld *world = yard_world(true);
    DioSnapshot *snapshot = dio_world_snapshot(world, &error);
    size_t size = size_of(snapshot);
    uint8_t *bytes = memcpy(malloc(size), dio_snapshot_bytes(snapshot, NULL), size);
    for (size_t i = 0; i < size; i++) {
        assert_null(dio_snapshot_create(bytes, i, &error));
        bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_null(dio_snapshot_create(bytes, size, &error));
        bytes[i] ^= (uint8_t)(1 << i % 8);
    }
    assert_contains(error.message, "damaged");
    bytes[17]++;
    assert_refused(dio_snapshot_create(bytes, size, &error), "newer version of Diorama");
    DioScene *scene = dio_scene_create(world, 0, NULL);
    assert_refused(dio_scene_restore(scene, snapshot, &error), "of a world, not of a scene");
    dio_scene_destroy(scene);
    free(bytes);
    dio_snapshot_destroy(snapshot);
    dio_world_destroy(world);
}

TEST(a_pointer_to_an_entity_outlasts_a_restore_and_ids_come_again_as_they_did) {
    DioScene *scene = yard_scene(true, 1);
    DioEntity *zone = dio_entity_find(scene, "zone");
    DioVec3 place = zone->position;
    DioSnapshot *snapshot = take(scene);
    DioEntityId next = dio_entity_spawn(scene, "zone", place, NULL)->id;
    dio_entity_place(zone, (DioVec3){1, 1, 0});
    assert_done(dio_scene_restore(scene, snapshot, &error));
    assert_ptr_equal(dio_entity_find(scene, "zone"), zone);
    assert_true(zone->position.x == place.x && !dio_entity_get(scene, next));
    assert_int_equal(dio_entity_spawn(scene, "zone", place, NULL)->id, next);
    dio_snapshot_destroy(snapshot);
    dio_scene_destroy(scene);
}

// ---- What cannot be saved

static void ring(DioScene *scene, void *user) {
    assert_refused(dio_scene_snapshot(scene, &error), "from one of its callbacks");
    *(bool *)user = true;
}

static void nothing(DioEntity *entity) {
    (void)entity;
}

TEST(a_timer_needs_a_name_at_both_ends) {
    DioScene *scene = yard_scene(true, 1), *other = yard_scene(true, 1);
    bool rang = false;
    dio_timer_after(scene, 0.25f, ring, &rang);
    assert_refused(dio_scene_snapshot(scene, &error), "the timer that rings in 0.25 s has no name");
    dio_timer_name(scene, "bell", ring, &rang, NULL);
    DioSnapshot *snapshot = take(scene);
    assert_refused(dio_scene_restore(other, snapshot, &error), "no timer named 'bell'");
    dio_timer_name(other, "bell", ring, &rang, NULL);
    assert_done(dio_scene_restore(other, snapshot, &error));
    dio_scene_step(other, 0.25f);
    assert_true(rang);

    dio_entity_after(dio_entity_find(scene, "zone"), 1, nothing);
    assert_refused(dio_scene_snapshot(scene, &error), "a timer of the entity 'zone' has no name");
    dio_snapshot_destroy(snapshot);
    dio_scene_destroy(scene), dio_scene_destroy(other);
}

// ---- Data that changes from one version of a game to the next

typedef struct Old {
    int health;
    float speed;
    DioVec3 post;
    char name[8];
    short marks[3];
    double lost;
} Old;

typedef struct New {
    long long marks[4];
    bool gained;
    char name[12];
    float health;
    DioVec3 post;
    double speed;
} New;

static const DioField old_fields[] = {
    DIO_FIELDS(Old, health, speed, post, lost), DIO_ARRAY(Old, name), DIO_ARRAY(Old, marks), {0}};
static const DioField new_fields[] = {
    DIO_FIELDS(New, gained, health, post, speed), DIO_ARRAY(New, name), DIO_ARRAY(New, marks), {0}};

static DioScene *scene_of(const DioField *fields, size_t size) {
    DioWorld *world = dio_world_create(0, 0, NULL);
    DioScene *scene = dio_scene_create(world, 0, NULL);
    dio_world_destroy(world);
    dio_scene_register(
        scene, &(DioEntityType){.name = "guard", .data_size = size, .fields = fields}, NULL);
    return scene;
}

static DioSnapshot *old_guard(const DioField *fields) {
    DioScene *scene = scene_of(fields, sizeof(Old));
    *(Old *)dio_entity_spawn(scene, "guard", (DioVec3){0}, NULL)->data =
        (Old){-300, 1.5f, {1, 2, 3}, "Bo", {4, -5, 6}, 9};
    DioSnapshot *snapshot = dio_scene_snapshot(scene, &error);
    dio_scene_destroy(scene);
    return snapshot;
}

TEST(data_loads_after_its_struct_has_gained_lost_and_changed_members) {
    DioSnapshot *snapshot = old_guard(old_fields);
    DioScene *scene = scene_of(new_fields, sizeof(New));
    dio_scene_register(scene, &(DioEntityType){.name = "ghost"}, NULL);
    assert_done(dio_scene_restore(scene, snapshot, &error));
    const New *guard = dio_entity_find(scene, "guard")->data;
    assert_true(guard->health == -300 && guard->speed == 1.5 && guard->post.z == 3 &&
                !guard->gained);
    assert_memory_equal(guard->marks, ((long long[]){4, -5, 6, 0}), sizeof guard->marks);
    assert_string_equal(guard->name, "Bo");
    dio_scene_destroy(scene);
    dio_snapshot_destroy(snapshot);
}

static void assert_guard_refused(const DioField *fields, const char *cause) {
    DioSnapshot *snapshot = old_guard(old_fields);
    DioScene *scene = scene_of(fields, sizeof(Old));
    assert_refused(dio_scene_restore(scene, snapshot, &error), cause);
    assert_int_equal(dio_entity_count(scene, NULL), 0);
    dio_scene_destroy(scene);
    dio_snapshot_destroy(snapshot);
}

TEST(a_value_that_no_longer_fits_is_refused_by_name) {
    typedef struct Small {
        unsigned char health;
        int speed;
        char post[12];
    } Small;
    assert_guard_refused((DioField[]){DIO_FIELDS(Small, health), {0}},
                         "the entity type 'guard': health: -300 does not fit");
    assert_guard_refused((DioField[]){DIO_FIELDS(Small, speed), {0}}, "speed: 1.5 does not fit");
    assert_guard_refused((DioField[]){DIO_ARRAY(Small, post), {0}}, "'post' was of another type");
    assert_guard_refused((DioField[]){DIO_FIELD_IN(Old, health, 0, 9), {0}},
                         "health: -300 is not from 0 to 9");

    DioSnapshot *snapshot = old_guard(old_fields);
    DioScene *scene = yard_scene(false, 0);
    assert_refused(dio_scene_restore(scene, snapshot, &error), "no entity type \"guard\"");
    assert_int_equal(dio_world_columns(dio_scene_world(scene)), YARD_SIZE);
    dio_scene_destroy(scene);
    dio_snapshot_destroy(snapshot);
}

TEST(a_member_that_is_not_listed_is_an_error) {
    assert_refused(old_guard(NULL), "the entity type 'guard': it has data, but no `fields`");
    assert_refused(old_guard(old_fields + 1), "its first member is not in the list");
    assert_refused(old_guard((DioField[]){DIO_FIELDS(Old, health, post), {0}}),
                   "the member after 'health'");
    assert_refused(old_guard((DioField[]){DIO_UNSAVED(Old, health, speed, post, name, marks), {0}}),
                   "the member after 'marks'");
}

// ---- Levels

static DioLevel *level_with(const char *walls, const char *objects, const char *kinds) {
    write_text("level/map.wall.txt", walls);
    write_text("level/map.obj.txt", objects);
    write_text("level/obj.txt", kinds);
    DioLevel *level = dio_level_load("level", &error);
    assert_done(level);
    return level;
}

#define EMPTY "........\n"
#define OBJECTS(row) EMPTY row "\n" EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY
#define WALLS "########\n#......#\n#......#\n#......#\n#......#\n#......#\n#......#\n########\n"

TEST(a_snapshot_outlasts_small_changes_to_its_level_but_not_large_ones) {
    enter_empty_folder("snapshot_levels");
    write_image("level/wall.png", 2, 2, RED);
    write_image("level/a.png", 2, 2, RED);
    write_image("level/b.png", 2, 2, GREEN);
    write_text("level/tile.txt", "1,#,wall.png\n");
    write_text("level/obj.map.txt", "a,thing,1\n");
    DioLevel *level = level_with(WALLS, OBJECTS(".a......"), "1,a.png\n2,b.png\n");
    DioWorld *world = dio_level_world(level);
    DioSprite sprite = dio_sheet_sprite(dio_level_sheet(level, 2), (DioVec3){3, 3, 0});
    DioId added = dio_sprite_add(world, &sprite, NULL);
    dio_cell_set(world, DIO_LAYER_WALL, 0, 3, 0);
    DioSnapshot *snapshot = dio_world_snapshot(world, &error);
    dio_level_destroy(level);

    // A wall is built, a sprite is moved, a picture is painted anew, and another comes before it.
    write_image("level/b.png", 4, 4, BLUE);
    char walls[] = WALLS;
    walls[9 * 2 + 5] = '#';
    level = level_with(walls, OBJECTS("..a....."), "1,a.png\n7,wall.png\n2,b.png\n");
    world = dio_level_world(level);
    assert_done(dio_world_restore(world, snapshot, &error));
    assert_true(dio_cell_get(world, DIO_LAYER_WALL, 5, 2) &&
                !dio_cell_get(world, DIO_LAYER_WALL, 0, 3));
    assert_true(dio_object_position(world, dio_object_at(world, DIO_KIND_SPRITE, 0)).x == 2.5f);
    assert_true(dio_sprite_get(world, added, &sprite) && sprite.sheet == dio_level_sheet(level, 2));
    dio_level_destroy(level);

    const char *const changes[][4] = {
        {WALLS "########\n", OBJECTS(".a......") EMPTY, "1,a.png\n2,b.png\n",
         "changed in size, from 8 x 8 x 1 cells to 8 x 9 x 1"},
        {WALLS, OBJECTS(".aa....."), "1,a.png\n2,b.png\n", "tiles and objects, and now has"},
        {OBJECTS("###....."), OBJECTS(".a......"), "1,a.png\n2,b.png\n",
         "more than a quarter of the level's map"},
        {WALLS, OBJECTS(".a......"), "1,a.png\n", "no art named 'picture 2'"}};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        level = level_with(changes[i][0], changes[i][1], changes[i][2]);
        uint64_t before = hash_of(dio_world_snapshot(dio_level_world(level), &error));
        assert_refused(dio_world_restore(dio_level_world(level), snapshot, &error), changes[i][3]);
        assert_int_equal(hash_of(dio_world_snapshot(dio_level_world(level), &error)), before);
        dio_level_destroy(level);
    }
    dio_snapshot_destroy(snapshot);
}

static size_t size_after_changes(int side, int changes) {
    DioWorld *world = dio_world_create(side, side, NULL);
    DioId tile = put_tile(world, dio_tile(numbered_texture(64, 64)));
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, side, side}, tile);
    for (int i = 0; i < side; i++)
        put_square(world, RED, (DioVec3){(float)i, 1, 0}, 1);
    assert_done(dio_world_set_baseline(world, &error));
    for (int i = 0; i < changes; i++)
        dio_cell_set(world, DIO_LAYER_WALL, i, i, tile);
    DioSnapshot *snapshot = dio_world_snapshot(world, &error);
    size_t size = size_of(snapshot);
    dio_snapshot_destroy(snapshot);
    dio_world_destroy(world);
    return size;
}

TEST(size_follows_what_has_changed_and_not_the_map) {
    assert_in_range(size_after_changes(512, 10), 0, size_after_changes(16, 10) + 32);
    assert_in_range(size_after_changes(512, 10), 0, 1024);
    assert_in_range(size_after_changes(512, 110) - size_after_changes(512, 10), 100, 400);
}

TEST(art_that_looks_alike_is_copied_once_and_restored_to_what_the_world_has) {
    DioWorld *world = dio_world_create(0, 0, NULL);
    DioId first = put_sprite(world, dio_sprite(numbered_texture(32, 32), (DioVec3){0}));
    for (int i = 0; i < 9; i++)
        put_sprite(world, dio_sprite(numbered_texture(32, 32), (DioVec3){0}));
    DioSprite before, after;
    dio_sprite_get(world, first, &before);
    DioSnapshot *snapshot = dio_world_snapshot(world, &error);
    assert_in_range(size_of(snapshot), 4096, 4096 + 1024);
    assert_done(dio_world_restore(world, snapshot, &error));
    assert_true(dio_sprite_get(world, first, &after) && after.texture == before.texture);
    dio_snapshot_destroy(snapshot);
    dio_world_destroy(world);
}

TEST(a_world_with_no_baseline_comes_back_whole_from_a_file) {
    enter_empty_folder("snapshot_file");
    DioScene *scene = yard_scene(false, 3);
    run(scene, 200);
    DioSnapshot *snapshot = take(scene);
    assert_done(dio_snapshot_save(snapshot, "yard.snapshot", &error));
    dio_snapshot_destroy(snapshot);
    assert_done(snapshot = dio_snapshot_load("yard.snapshot", &error));
    DioScene *empty = scene_of(NULL, 0);
    yard_equip(empty);
    assert_done(dio_scene_restore(empty, snapshot, &error));
    assert_same(scene, empty);
    write_text("other", "Something else");
    assert_refused(dio_snapshot_load("other", &error), "other: not a snapshot");
    dio_snapshot_destroy(snapshot);
    dio_scene_destroy(scene), dio_scene_destroy(empty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_scene_goes_on_as_one_that_never_stopped),
        cmocka_unit_test(a_forged_snapshot_is_refused_with_nothing_changed_or_else_runs),
        cmocka_unit_test(damage_anywhere_is_noticed),
        cmocka_unit_test(a_pointer_to_an_entity_outlasts_a_restore_and_ids_come_again_as_they_did),
        cmocka_unit_test(a_timer_needs_a_name_at_both_ends),
        cmocka_unit_test(data_loads_after_its_struct_has_gained_lost_and_changed_members),
        cmocka_unit_test(a_value_that_no_longer_fits_is_refused_by_name),
        cmocka_unit_test(a_member_that_is_not_listed_is_an_error),
        cmocka_unit_test(a_snapshot_outlasts_small_changes_to_its_level_but_not_large_ones),
        cmocka_unit_test(size_follows_what_has_changed_and_not_the_map),
        cmocka_unit_test(art_that_looks_alike_is_copied_once_and_restored_to_what_the_world_has),
        cmocka_unit_test(a_world_with_no_baseline_comes_back_whole_from_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
