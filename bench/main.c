// Times Diorama and its peers on the same scenes, in one run.
#include "bench.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char usage[] =
    "Usage: diorama-bench [OPTION...] [FILTER...]\n"
    "Runs the rows whose names contain any FILTER, or all. A ratio above 1 is in Diorama's "
    "favour.\n"
    "\n"
    "  --seed N     which scenes and cameras are generated (1)\n"
    "  --threads N  only this many threads (one, then one a core for the rows with targets)\n"
    "  --simd NAME  auto, base, avx2 or avx512\n"
    "  --seconds S  the least time to spend on a row (0.5)\n"
    "  --no-peers   leave out llvmpipe and the scalar raycaster\n"
    "  --shots DIR  save what each renderer drew in this folder\n"
    "  --csv        print comma-separated values\n";

static void require_usage(bool ok) {
    if (ok)
        return;
    fputs(usage, stderr);
    exit(2);
}

static double parse_number(const char *text, double low, double high) {
    char *end;
    double number = strtod(text, &end);
    require_usage(end != text && !*end && number >= low && number <= high);
    return number;
}

static DioSimd parse_simd(const char *text) {
    DioSimd simd = DIO_SIMD_AVX512;
    while (strcmp(text, dio_simd_name(simd)) != 0)
        require_usage(simd-- != DIO_SIMD_AUTO);
    return simd;
}

static Bench parse_options(int argc, char **argv) {
    static const struct option options[] = {
        {"seed", required_argument, NULL, 'r'},
        {"threads", required_argument, NULL, 't'},
        {"simd", required_argument, NULL, 'v'},
        {"seconds", required_argument, NULL, 's'},
        {"no-peers", no_argument, NULL, 'n'},
        {"shots", required_argument, NULL, 'o'},
        {"csv", no_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    Bench bench = {.seed = 1, .seconds = 0.5, .peers = true};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'r':
            bench.seed = (uint64_t)parse_number(optarg, 0, 1e15);
            break;
        case 't':
            bench.threads = (int)parse_number(optarg, 1, DIO_MAX_THREADS);
            break;
        case 'v':
            bench.simd = parse_simd(optarg);
            break;
        case 's':
            bench.seconds = parse_number(optarg, 0, 3600);
            break;
        case 'n':
            bench.peers = false;
            break;
        case 'o':
            bench.shots = optarg;
            break;
        case 'c':
            bench.csv = true;
            break;
        case 'h':
            fputs(usage, stdout);
            exit(0);
        default:
            require_usage(false);
        }
    }
    bench.filters = argv + optind;
    bench.filter_count = argc - optind;
    return bench;
}

// llvmpipe reads its number of threads once, so each number gets a process of its own. That also
// keeps one suite's memory out of the next one's figures.
static bool run_apart(void (*suite)(const Bench *), Bench bench, int threads) {
    bench.threads = threads;
    pid_t child = fork();
    if (child == 0) {
        suite(&bench);
        exit(0);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv) {
    Bench bench = parse_options(argc, argv);
    DioError error;
    DioRenderer *renderer =
        dio_renderer_create(&(DioRendererOptions){bench.threads, bench.simd}, &error);
    bench_require(renderer, &error);
    DioRendererOptions most = dio_renderer_options(renderer);
    dio_renderer_destroy(renderer);

    fprintf(stderr, "Diorama %s, %s, seed %llu\n", dio_version(), dio_simd_name(most.simd),
            (unsigned long long)bench.seed);
    bench_report_heading(&bench);
    bool ok = true;
    if (bench.threads <= 1) {
#define RUN_SUITE(name) ok &= run_apart(bench_##name, bench, 1);
        SUITES(RUN_SUITE)
    }
    if (most.threads > 1)
        ok &= run_apart(bench_render, bench, most.threads);
    return ok ? 0 : 1;
}
