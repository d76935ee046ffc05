// Times Diorama and its peers on the same scenes, in one run.
#include "base/options.h"
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool scan_number(const char *text, double low, double high, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && *number >= low && *number <= high;
}

static const char *parse_seed(const char *text, void *target) {
    double number;
    if (!scan_number(text, 0, 1e15, &number) || number != floor(number))
        return "a whole number, 0 or more";
    *(uint64_t *)target = (uint64_t)number;
    return NULL;
}

static const char *parse_threads(const char *text, void *target) {
    double number;
    if (!scan_number(text, 1, DIO_MAX_THREADS, &number) || number != floor(number))
        return "a number of threads, 1 or more";
    *(int *)target = (int)number;
    return NULL;
}

static const char *parse_seconds(const char *text, void *target) {
    return scan_number(text, 0, 3600, target) ? NULL : "from 0 to 3600 seconds";
}

static const char *parse_simd(const char *text, void *target) {
    for (DioSimd simd = DIO_SIMD_AUTO; simd <= DIO_SIMD_AVX512; simd++)
        if (strcmp(text, dio_simd_name(simd)) == 0) {
            *(DioSimd *)target = simd;
            return NULL;
        }
    return "auto, base, avx2 or avx512";
}

static Bench parse_options(int argc, char **argv) {
    Bench bench = {.seed = 1, .seconds = 0.5};
    bool no_peers = false;
    const Option options[] = {
        {"--seed", "N", "which scenes and cameras are generated (1)", parse_seed, &bench.seed},
        {"--threads", "N", "only this many (one, then one a core for the main rows)", parse_threads,
         &bench.threads},
        {"--simd", "NAME", "auto, base, avx2 or avx512", parse_simd, &bench.simd},
        {"--seconds", "S", "the least time to spend on a row (0.5)", parse_seconds, &bench.seconds},
        {"--against", "COMMIT", "build that commit, and race it in the renderer's rows",
         dio_parse_text, &bench.against},
        {"--no-peers", NULL, "leave out llvmpipe and the scalar raycaster", dio_parse_flag,
         &no_peers},
        {"--shots", "DIR", "save what each renderer drew in this folder", dio_parse_text,
         &bench.shots},
        {"--csv", NULL, "print comma-separated values", dio_parse_flag, &bench.csv},
        {0}};
    // The filters are gathered in the words' own array, which they never overtake.
    CommandLine line = {.own = options, .operands = argv + 1, .most_operands = argc};
    DioError error;
    if (!dio_options_parse(&line, argc - 1, argv + 1, &error)) {
        fprintf(stderr, "diorama-bench: %s (--help lists the options)\n", error.message);
        exit(2);
    }
    if (line.help) {
        puts("Usage: diorama-bench [OPTION...] [FILTER...]\n"
             "Runs the rows whose names contain any FILTER, or all. A ratio above 1 is in "
             "Diorama's favour.\n");
        dio_options_describe(options, stdout);
        exit(0);
    }
    bench.peers = !no_peers;
    bench.filters = line.operands;
    bench.filter_count = line.operand_count;
    return bench;
}

static void build_other_commit(const char *commit) {
    pid_t child = fork();
    if (child == 0) {
        execl(SOURCE_DIR "/bench/against.sh", "against.sh", commit, AGAINST_DIR, (char *)NULL);
        _exit(1);
    }
    int status;
    bench_require(child > 0 && waitpid(child, &status, 0) == child && status == 0,
                  &(DioError){.message = "the commit to race against could not be built"});
}

typedef struct Outcome {
    bool ran, failed; // some row did
} Outcome;

// llvmpipe reads its number of threads once, so each number gets a process of its own. That also
// keeps one suite's memory out of the next one's figures.
static void run_apart(void (*suite)(const Bench *), Bench bench, int threads, Outcome *outcome) {
    enum { NO_ROWS = 3 };
    bench.threads = threads;
    pid_t child = fork();
    if (child == 0) {
        suite(&bench);
        exit(bench_rows_reported() ? 0 : NO_ROWS);
    }
    int status = 0;
    bool ended = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    if (ended && WEXITSTATUS(status) == NO_ROWS)
        return;
    outcome->ran = true;
    outcome->failed |= !ended || WEXITSTATUS(status) != 0;
}

int main(int argc, char **argv) {
    Bench bench = parse_options(argc, argv);
    DioError error;
    DioRenderer *renderer =
        dio_renderer_create(&(DioRendererOptions){bench.threads, bench.simd}, &error);
    bench_require(renderer, &error);
    DioRendererOptions most = dio_renderer_options(renderer);
    dio_renderer_destroy(renderer);

    if (bench.against)
        build_other_commit(bench.against);
    fprintf(stderr, "Diorama %s, %s, seed %llu\n", dio_version(), dio_simd_name(most.simd),
            (unsigned long long)bench.seed);
    if (bench.against)
        fprintf(stderr, "Both builds draw the levels of %s.\n", bench.against);
    bench_report_heading(&bench);
    Outcome outcome = {0};
    if (bench.threads <= 1) {
#define RUN_SUITE(name) run_apart(bench_##name, bench, 1, &outcome);
        SUITES(RUN_SUITE)
    }
    if (most.threads > 1)
        run_apart(bench_render, bench, most.threads, &outcome);
    bench_require(outcome.ran,
                  &(DioError){.message = "no row matches: docs/performance.md lists them"});
    return outcome.failed;
}
