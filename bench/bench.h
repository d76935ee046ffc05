// Timing and reporting. To add rows, write a suite in a file of its own and list it in SUITES:
//
//     void bench_paths(const Bench *bench) {
//         if (!bench_wants(bench, "paths/maze"))
//             return;
//         Maze maze = make_maze(bench->seed);
//         Entrant ours = {.run = find_one_path, .context = &maze};
//         bench_race(bench, "paths/maze", &ours, 1, 100);
//     }
#pragma once

#include <diorama/diorama.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct Bench {
    uint64_t seed;
    int threads; // for Diorama and its peers alike
    DioSimd simd;
    double seconds; // spent on each race, beyond the least number of rounds
    bool peers;
    const char *shots; // a folder for pictures of what was timed, or NULL
    char **filters;
    int filter_count;
    bool csv;
    const char *against; // a commit whose build also runs the renderer's rows, or NULL
} Bench;

// Each runs with one thread. Only the renderer's runs again with more.
#define SUITES(X) \
    X(render)     \
    X(levels)     \
    X(media)      \
    X(sim)        \
    X(scripts)    \
    X(collector)  \
    X(snapshots)  \
    X(foundry)    \
    X(programs)   \
    X(web)        \
    /* one a line */

#define DECLARE_SUITE(name) void bench_##name(const Bench *bench);
SUITES(DECLARE_SUITE)

// Whether a row was asked for. Ask before setting it up.
bool bench_wants(const Bench *bench, const char *row);

typedef struct Entrant {
    const char *name;
    void (*run)(void *context, int step);
    void *context;
    double target; // how many times faster than this the first entrant should be; 0 for none
    bool threaded; // it works on several threads, so the race is timed by the wall clock
} Entrant;

// Gives the entrants turns at running `steps` steps, for several rounds, and reports the first
// against each other. An entrant's figure is the median over steps of the step's least time.
// A step should take over 10 microseconds.
void bench_race(const Bench *bench, const char *row, const Entrant *entrants, int count, int steps);

// One line of the table, for a figure that no race gives. Less is better.
typedef struct Result {
    const char *row, *unit;
    double ours;
    const char *against; // or NULL
    double theirs;
    double target; // the least wanted of theirs / ours; 0 for none
} Result;

void bench_report_heading(const Bench *bench);
void bench_report(const Bench *bench, Result result);
int bench_rows_reported(void); // by this process

// Milliseconds from some moment. Processor time leaves out what other programs take.
double bench_now(bool wall_clock);

// Sorts the values.
double bench_median(double *values, int count);

// Where the commit that is raced against has its files, and the module made of subject.c.
#define AGAINST_DIR BINARY_DIR "/against"

// These end the program when they fail.
void bench_require(bool ok, const DioError *error);
void *bench_allocate(size_t count, size_t size);
