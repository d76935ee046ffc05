#include "base/handle.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

#define RADIANS (3.14159265358979323846 / 180)

TEST(trigonometry_agrees_with_libm) {
    DioRandom random = {1};
    for (int i = 0; i < 10000; i++) {
        float angle = dio_random_float(&random, -2000, 2000);
        assert_true(fabs(dio_sin(angle) - sin(angle * RADIANS)) < 1e-7);
        assert_true(fabs(dio_cos(angle) - cos(angle * RADIANS)) < 1e-7);
        assert_true(fabsf(dio_angle_between(angle, dio_angle_of(dio_forward(angle)))) < 1e-4f);
    }
}

TEST(right_angles_are_exact) {
    static const DioVec2 compass[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
    for (int quarter = -8; quarter < 8; quarter++) {
        DioVec2 forward = dio_forward(90 * (float)quarter);
        assert_true(forward.x == compass[quarter & 3].x && forward.y == compass[quarter & 3].y);
    }
}

TEST(ground_measures_leave_height_out) {
    DioVec3 from = {1, 2, 7}, north = dio_ahead(from, 90, 3);
    assert_true(north.x == 1 && north.y == -1 && north.z == 7);
    assert_true(dio_distance(from, (DioVec3){4, 6, 0}) == 5);
    assert_true(fabsf(dio_angle_to(from, (DioVec3){0, 3, 0}) + 135) < 1e-4f);
}

TEST(random_ints_cover_their_range_evenly) {
    DioRandom random = {0};
    int counts[6] = {0};
    for (int i = 0; i < 60000; i++)
        counts[dio_random_int(&random, -2, 3) + 2]++;
    for (int i = 0; i < 6; i++)
        assert_in_range(counts[i], 9600, 10400);
}

TEST(a_freed_handle_never_comes_back) {
    HandleTable table = {.kind = HANDLE_VOICE};
    uint32_t first = dio_handle_create(&table, 7);
    assert_int_equal(handle_value(&table, first), 7);
    dio_handle_free(&table, first);
    for (int i = 0; i < 5000; i++) {
        uint32_t handle = dio_handle_create(&table, i);
        assert_int_equal(handle_value(&table, handle), i);
        assert_true(handle_value(&table, first) < 0);
        dio_handle_free(&table, handle);
        assert_true(handle_value(&table, handle) < 0);
    }
    assert_true(handle_value(&table, 0) < 0);
    assert_in_range(table.slots.count, 1, 6);
    free(table.slots.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(ground_measures_leave_height_out),
        cmocka_unit_test(random_ints_cover_their_range_evenly),
        cmocka_unit_test(a_freed_handle_never_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
