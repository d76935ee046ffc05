#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LEAST_ROUNDS = 2 };

void bench_require(bool ok, const DioError *error) {
    if (ok)
        return;
    fprintf(stderr, "diorama-bench: %s\n", error->message);
    exit(1);
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    bench_require(memory, &(DioError){.message = "out of memory"});
    return memory;
}

bool bench_wants(const Bench *bench, const char *row) {
    for (int i = 0; i < bench->filter_count; i++)
        if (strstr(row, bench->filters[i]))
            return true;
    return bench->filter_count == 0;
}

double bench_now(bool wall_clock) {
    struct timespec now;
    clock_gettime(wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double bench_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void take_turn(const Entrant *entrant, double *least, int steps, bool wall_clock) {
    for (int step = 0; step < steps; step++) {
        double start = bench_now(wall_clock);
        entrant->run(entrant->context, step);
        double time = bench_now(wall_clock) - start;
        least[step] = least[step] > 0 ? fmin(least[step], time) : time;
    }
}

void bench_race(const Bench *bench, const char *row, const Entrant *entrants, int count,
                int steps) {
    bool wall_clock = false;
    for (int i = 0; i < count; i++)
        wall_clock |= entrants[i].threaded;

    double *least = bench_allocate((size_t)count * (size_t)steps, sizeof *least);
    double end = bench_now(true) + bench->seconds * 1e3;
    for (int round = 0; round < LEAST_ROUNDS || bench_now(true) < end; round++)
        for (int i = 0; i < count; i++)
            take_turn(&entrants[i], least + (ptrdiff_t)i * steps, steps, wall_clock);

    Result result = {.row = row, .unit = "ms", .ours = bench_median(least, steps)};
    if (count == 1)
        bench_report(bench, result);
    for (int i = 1; i < count; i++) {
        result.against = entrants[i].name;
        result.theirs = bench_median(least + (ptrdiff_t)i * steps, steps);
        result.target = entrants[i].target;
        bench_report(bench, result);
    }
    free(least);
}

void bench_report_heading(const Bench *bench) {
    if (bench->csv)
        puts("row,threads,unit,diorama,against,theirs,ratio,target");
    else
        printf("%-30s %7s %12s  %-18s %12s %8s  %s\n", "row", "threads", "Diorama", "against",
               "theirs", "ratio", "target");
    fflush(stdout);
}

static int rows_reported;

int bench_rows_reported(void) {
    return rows_reported;
}

void bench_report(const Bench *bench, Result result) {
    rows_reported++;
    double ratio = result.theirs / result.ours;
    if (bench->csv) {
        printf("\"%s\",%d,%s,%.5g", result.row, bench->threads, result.unit, result.ours);
        if (result.against)
            printf(",%s,%.5g,%.3f,", result.against, result.theirs, ratio);
        else
            printf(",,,,");
        if (result.target > 0)
            printf("%.3g", result.target);
    } else {
        printf("%-30s %7d %9.3f %s", result.row, bench->threads, result.ours, result.unit);
        if (result.against)
            printf("  %-18s %9.3f %s %7.2fx", result.against, result.theirs, result.unit, ratio);
        if (result.target > 0)
            printf("  %.3gx %s", result.target, ratio >= result.target ? "met" : "MISSED");
    }
    putchar('\n');
    fflush(stdout);
}
