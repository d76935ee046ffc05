#include "base/parallel.h"
#include "support/test.h"

#include <stdatomic.h>

enum { MOST_ITEMS = 300, MOST_THREADS = 7 };

typedef struct Tally {
    atomic_int done[MOST_ITEMS], working[MOST_THREADS], clashes;
} Tally;

static void tally_items(int first, int end, int thread, void *context) {
    Tally *tally = context;
    tally->clashes += tally->working[thread]++;
    for (int i = first; i < end; i++)
        tally->done[i]++;
    if (first % 5 == 0) // so that others come to help
        dio_yield();
    tally->working[thread]--;
}

TEST(each_item_is_done_once_and_a_number_is_one_thread) {
    for (int threads = 1; threads <= MOST_THREADS; threads++) {
        ThreadPool *pool = dio_pool_create(threads, NULL);
        for (int count = 0; count <= MOST_ITEMS; count += 1 + count / 8) {
            Tally tally = {0};
            dio_pool_run(pool, count, tally_items, &tally);
            for (int i = 0; i < MOST_ITEMS; i++)
                assert_int_equal(tally.done[i], i < count);
            assert_int_equal(tally.clashes, 0);
        }
        dio_pool_destroy(pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_is_done_once_and_a_number_is_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
