// The one parallel loop. Which thread takes which items must never change a result.
#pragma once

#include <diorama/base.h>

typedef struct ThreadPool ThreadPool;

// Does items `first` up to `end`. `thread` counts from 0, which is the caller's.
typedef void ParallelFn(int first, int end, int thread, void *context);

// The cores that this process may use.
int dio_core_count(void);

// `threads` includes the caller's.
ThreadPool *dio_pool_create(int threads, DioError *error);
void dio_pool_destroy(ThreadPool *pool);

// Returns when all `count` items are done. The caller starts at once, and others join as they wake.
void dio_pool_run(ThreadPool *pool, int count, ParallelFn *work, void *context);

// Lets another thread run, for waits of a few microseconds.
void dio_yield(void);
