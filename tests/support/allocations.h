// Counts the library's allocations, and makes one fail. The linker sends them here in each test
// that is named "memory": see CMakeLists.txt.
#pragma once

#include <stdatomic.h>
#include <stddef.h>

static atomic_int allocations;
static atomic_int failing = -1; // the number of the allocation that fails

#ifndef __APPLE__
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
#define WRAP(name, parameters, arguments)                                 \
    void *__real_##name parameters, *__wrap_##name parameters;            \
    void *__wrap_##name parameters {                                      \
        return allocations++ == failing ? NULL : __real_##name arguments; \
    }
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *memory, size_t size), (memory, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif
