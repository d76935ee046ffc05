#include "support/worlds.h"

#include <string.h>

enum { COPIES = 16, SIDE = 16 };

static DioEnvResult step(DioEnvs *envs, DioBatch *batch, DioEnvAction action) {
    DioEnvResult result;
    assert_true(dio_envs_step(envs, batch, &(int64_t){action}, &result, NULL, NULL));
    return result;
}

// Tries the four ways from a snapshot, and takes the one that leaves the least distance.
static DioEnvResult step_nearer(DioEnvs *envs, DioBatch *batch) {
    static const DioEnvAction ways[] = {DIO_ENV_FORWARD, DIO_ENV_BACK, DIO_ENV_LEFT, DIO_ENV_RIGHT};
    DioSnapshot *before = dio_envs_snapshot(envs, 0, NULL);
    DioEnvAction best = ways[0];
    float least = INFINITY;
    for (int i = 0; i < 4; i++) {
        float distance = step(envs, batch, ways[i]).distance;
        best = distance < least ? ways[i] : best;
        least = fminf(least, distance);
        assert_true(dio_envs_restore(envs, 0, before, NULL));
    }
    dio_snapshot_destroy(before);
    return step(envs, batch, best);
}

TEST(following_the_distance_solves_every_maze_in_about_that_far) {
    DioEnvOptions options = dio_env_options(DIO_TASK_MAZE);
    options.maze_size = 9;
    DioEnvs *envs = dio_envs_create(&options, NULL);
    DioBatch *batch = dio_batch_create(&(DioRendererOptions){.threads = 1}, NULL);
    for (int episode = 0; episode < 10; episode++) {
        DioEnvResult result;
        assert_true(dio_envs_reset(envs, batch, NULL, &result, NULL, NULL));
        float way = result.distance;
        int steps = 0;
        assert_true(way >= 2 && fmodf(way, 2) == 0); // rooms are two cells apart
        while (fmodf(result.angle, 90) != 0)
            result = step(envs, batch, DIO_ENV_TURN_LEFT);
        for (; !result.terminated; steps++) {
            assert_true(result.reward == 0 && (float)steps < 4 * way);
            result = step_nearer(envs, batch);
        }
        assert_true(result.reward == 1 && (float)steps > 2 * way - 2);
    }
    dio_batch_destroy(batch);
    dio_envs_destroy(envs);
}

TEST(wanderers_collect_on_both_storeys_and_threads_change_nothing) {
    static uint8_t rgb[COPIES * SIDE * SIDE * 3], classes[COPIES * SIDE * SIDE];
    uint64_t hashes[2] = {0};
    int gems = 0, mines = 0, climbs = 0, gem_pixels = 0;
    for (int threads = 1; threads <= 2; threads++) {
        DioEnvOptions options = dio_env_options(DIO_TASK_COLLECT);
        options.count = COPIES;
        options.frame_skip = 3;
        DioEnvs *envs = dio_envs_create(&options, NULL);
        DioBatch *batch = dio_batch_create(&(DioRendererOptions){.threads = threads}, NULL);
        DioRandom random = {3};
        for (int n = 0; n < 300; n++) {
            int64_t actions[COPIES];
            DioEnvResult results[COPIES];
            for (int i = 0; i < COPIES; i++)
                actions[i] =
                    dio_random_int(&random, 0, 2) ? DIO_ENV_FORWARD : dio_random_int(&random, 1, 5);
            DioPictures pictures = {SIDE, SIDE, .rgb = rgb, .classes = classes};
            assert_true(
                dio_envs_step(envs, batch, actions, results, n % 10 ? NULL : &pictures, NULL));
            hashes[threads - 1] = dio_hash(hashes[threads - 1], rgb, n % 10 ? 0 : sizeof rgb);
            gem_pixels += memchr(classes, DIO_CLASS_GEM, sizeof classes) != NULL;
            for (const DioEnvResult *result = results; result < results + COPIES; result++) {
                assert_true(result->position.z > -0.01f && result->position.z < 1.1f);
                gems += result->reward > 0;
                mines += result->reward < 0;
                climbs += result->position.x > 10 && result->position.y > 7 &&
                          result->position.z > 0.2f && result->position.z < 0.8f;
            }
        }
        dio_batch_destroy(batch);
        dio_envs_destroy(envs);
    }
    assert_true(hashes[0] == hashes[1] && gems > 20 && mines > 20 && climbs > 0 && gem_pixels > 0);
}

// Hashes all that two copies report in 200 steps, and apart from that all that they see.
static void play(DioTask task, DioSimd simd, uint64_t *course, uint64_t *sight) {
    enum { WIDTH = 37, HEIGHT = 23, PIXELS = 2 * WIDTH * HEIGHT }; // no multiple of a vector
    static struct {
        float depth[PIXELS];
        int32_t instances[PIXELS];
        uint8_t rgb[3 * PIXELS], grey[PIXELS], classes[PIXELS];
    } seen;
    DioEnvOptions options = dio_env_options(task);
    options.count = 2;
    options.max_steps = 60;
    DioEnvs *envs = dio_envs_create(&options, NULL);
    DioBatch *batch = dio_batch_create(&(DioRendererOptions){.threads = 1, .simd = simd}, NULL);
    DioRandom random = {5};
    for (int n = 0; batch && n < 200; n++) {
        int64_t actions[] = {dio_random_int(&random, 0, 5), n % 4 == 0};
        DioEnvResult results[2];
        DioPictures pictures = {WIDTH,
                                HEIGHT,
                                n % 2,
                                .rgb = seen.rgb,
                                .grey = seen.grey,
                                .depth = seen.depth,
                                .classes = seen.classes,
                                .instances = seen.instances,
                                .max_depth = 6};
        assert_true(dio_envs_step(envs, batch, actions, results, &pictures, NULL));
        for (int i = 0; i < 2; i++)
            *course = dio_hash(*course, &results[i], offsetof(DioEnvResult, truncated) + 1);
        *sight = dio_hash(*sight, &seen, sizeof seen);
    }
    dio_batch_destroy(batch);
    dio_envs_destroy(envs);
}

// The hashes are a record: results with "-v0" are compared across machines and years, so a change
// to an episode's course needs a new version of the task.
TEST(a_seed_fixes_the_course_everywhere_and_every_vector_level_sees_the_same) {
    static const uint64_t courses[] = {
        [DIO_TASK_MAZE] = 0xdc1e5f657de93454u, [DIO_TASK_COLLECT] = 0xf4d0339a98c896ccu};
    for (DioTask task = DIO_TASK_MAZE; task <= DIO_TASK_COLLECT; task++) {
        uint64_t course = 0, plain = 0;
        play(task, DIO_SIMD_BASE, &course, &plain);
        assert_true(course == courses[task]);
        for (DioSimd simd = DIO_SIMD_AVX2; simd <= DIO_SIMD_AVX512; simd++) {
            uint64_t again = 0, sight = 0;
            play(task, simd, &again, &sight);
            assert_true(!dio_simd_supported(simd) || (again == course && sight == plain));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(following_the_distance_solves_every_maze_in_about_that_far),
        cmocka_unit_test(wanderers_collect_on_both_storeys_and_threads_change_nothing),
        cmocka_unit_test(a_seed_fixes_the_course_everywhere_and_every_vector_level_sees_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
