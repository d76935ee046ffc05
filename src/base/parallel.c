#define _GNU_SOURCE // NOLINT: the C library's switch for sched_getaffinity

#include "base/parallel.h"

#include "base/error.h"
#include "base/maths.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// A thread looks for more work this many times before it sleeps: some 100 microseconds, which is
// what waking it would cost the next frame.
enum { LOOKS_BEFORE_SLEEP = 400 };

typedef struct Worker {
    pthread_t thread;      // the first worker is the caller, and has none
    _Atomic uint64_t left; // of its items: see range_of
    char gap[128];         // keeps threads off each other's cache lines
} Worker;

struct ThreadPool {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_uint round; // counts the loops, and the call to stop
    bool open, stopping;

    ParallelFn *work;
    void *context;
    atomic_int helping, next_thread;

    int thread_count;
    Worker workers[];
};

int dio_core_count(void) {
#if defined(__EMSCRIPTEN__)
    return 1;
#elif defined(_WIN32)
    return pthread_num_processors_np();
#elif defined(__linux__)
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    return max_i((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
#endif
}

void dio_yield(void) {
    sched_yield();
}

// Both ends in one word, so that its owner and a helper can each take from theirs.
static uint64_t range_of(int64_t first, int64_t end) {
    return (uint64_t)end << 32 | (uint64_t)first;
}

// Does a worker's items until none is left. Shares shrink, so that all threads finish together.
static void take_from(ThreadPool *pool, Worker *owner, int thread) {
    bool own = owner == &pool->workers[thread];
    uint64_t range = atomic_load(&owner->left);
    for (int first, end; (first = (int)(uint32_t)range) < (end = (int)(range >> 32));) {
        int share = max_i((end - first) / 3, 1), from = own ? first : end - share;
        uint64_t rest = own ? range_of(first + share, end) : range_of(first, from);
        if (atomic_compare_exchange_weak(&owner->left, &range, rest)) {
            pool->work(from, from + share, thread, pool->context);
            range = atomic_load(&owner->left);
        }
    }
}

// A thread starts with the same items in every loop, so their memory is in its own cache. Then it
// helps the others, from their far ends.
static void take_items(ThreadPool *pool, int thread) {
    for (int i = 0; i < pool->thread_count; i++)
        take_from(pool, &pool->workers[(thread + i) % pool->thread_count], thread);
}

static void *help(void *argument) {
    ThreadPool *pool = argument;
    int thread = atomic_fetch_add(&pool->next_thread, 1) + 1;
    for (unsigned seen = 0;;) {
        for (int look = 0; look < LOOKS_BEFORE_SLEEP && atomic_load(&pool->round) == seen; look++)
            dio_yield();
        pthread_mutex_lock(&pool->lock);
        while (atomic_load(&pool->round) == seen)
            pthread_cond_wait(&pool->wake, &pool->lock);
        seen = atomic_load(&pool->round);
        bool open = pool->open, stopping = pool->stopping;
        atomic_fetch_add(&pool->helping, open);
        pthread_mutex_unlock(&pool->lock);
        if (stopping)
            return NULL;
        if (open) {
            take_items(pool, thread);
            atomic_fetch_sub(&pool->helping, 1);
        }
    }
}

static void announce(ThreadPool *pool, bool *flag) {
    pthread_mutex_lock(&pool->lock);
    *flag = true;
    atomic_fetch_add(&pool->round, 1);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
}

ThreadPool *dio_pool_create(int threads, DioError *error) {
    ThreadPool *pool = dio_allocate(1, sizeof *pool + (size_t)threads * sizeof(Worker), error);
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    for (pool->thread_count = 1; pool->thread_count < threads; pool->thread_count++)
        if (pthread_create(&pool->workers[pool->thread_count].thread, NULL, help, pool) != 0) {
            dio_pool_destroy(pool);
            dio_set_error(error, DIO_ERROR_UNSUPPORTED, "cannot start %d threads", threads);
            return NULL;
        }
    return pool;
}

void dio_pool_destroy(ThreadPool *pool) {
    if (!pool)
        return;
    announce(pool, &pool->stopping);
    for (int i = 1; i < pool->thread_count; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void dio_pool_run(ThreadPool *pool, int count, ParallelFn *work, void *context) {
    if (pool->thread_count == 1) {
        work(0, count, 0, context);
        return;
    }
    pool->work = work;
    pool->context = context;
    for (int64_t i = 0, threads = pool->thread_count; i < threads; i++)
        atomic_store(&pool->workers[i].left,
                     range_of(i * count / threads, (i + 1) * count / threads));
    announce(pool, &pool->open);
    take_items(pool, 0);

    pthread_mutex_lock(&pool->lock);
    pool->open = false;
    pthread_mutex_unlock(&pool->lock);
    while (atomic_load(&pool->helping))
        dio_yield();
}
