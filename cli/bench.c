// Timing a level from a list of cameras.
#include "cli.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_FRAMES = 10000000, MAX_LINE = 1024 };

typedef struct Bench {
    const char *cameras_path;
    int repeat;
    bool move_lights, json;
    FramePaths paths;
    ViewOptions view;

    Stage stage;
    DioFrame *frame;
    DioCamera *cameras;
    int camera_count;
    double *times; // milliseconds, one for each frame
} Bench;

static bool add_camera(Bench *bench, const float row[4], DioError *error) {
    int count = bench->camera_count;
    if (count >= MAX_FRAMES / bench->repeat)
        return fail(error, "%s: past the limit of %d frames", bench->cameras_path, MAX_FRAMES);
    if ((count & (count - 1)) == 0) { // doubles at each power of two
        DioCamera *grown = realloc(bench->cameras, (size_t)(2 * count + 1) * sizeof *grown);
        if (!grown)
            return fail(error, "out of memory");
        bench->cameras = grown;
    }
    ViewOptions view = bench->view;
    view.position = (DioVec3){row[0], row[1], row[2]};
    view.angle = row[3];
    bench->cameras[bench->camera_count++] = view_camera(&view, bench->stage.level);
    return true;
}

// Without a byte-order mark, quotes, or spaces and empty fields at its ends.
static char *tidy_row(char *line) {
    char *row = line + (strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    for (char *quote = row; (quote = strchr(quote, '"'));)
        *quote = ' ';
    row += strspn(row, " \t");
    for (size_t length = strlen(row); length > 0 && strchr(" \t,;", row[length - 1]);)
        row[--length] = 0;
    return row;
}

// Reads a line that ends in LF, CRLF or CR. Gives its length: -1 at the end, and MAX_LINE if it is
// too long or holds a zero byte.
static int read_line(FILE *file, char line[MAX_LINE]) {
    int length = 0, c;
    while ((c = getc(file)) > 0 && c != '\n' && c != '\r' && length < MAX_LINE - 1)
        line[length++] = (char)c;
    line[length] = 0;
    if (c == '\r') {
        int next = getc(file);
        if (next != '\n')
            ungetc(next, file);
    }
    return c == EOF && length == 0 ? -1 : c == EOF || c == '\n' || c == '\r' ? length : MAX_LINE;
}

static bool read_rows(Bench *bench, FILE *file, DioError *error) {
    const char *path = bench->cameras_path;
    char line[MAX_LINE];
    for (int number = 1, length; (length = read_line(file, line)) >= 0; number++) {
        if (length == MAX_LINE)
            return fail(error, "%s:%d: the line is too long, or is not UTF-8 text", path, number);
        const char *row = tidy_row(line);
        bool header = bench->camera_count == 0 && (*row == 'x' || *row == 'X');
        if (!*row || header || strncmp(row, "//", 2) == 0)
            continue;
        float values[4];
        const char *separator = strchr(row, ';') ? ";" : strchr(row, ',') ? "," : "\t";
        if (!scan_numbers(row, separator, values, 4))
            return fail(error, "%s:%d: a row must be four numbers: x,y,z,angle", path, number);
        if (!add_camera(bench, values, error))
            return false;
    }
    return !ferror(file) || fail(error, "%s: %s", path, strerror(errno));
}

static bool read_cameras(Bench *bench, DioError *error) {
    FILE *file = fopen(bench->cameras_path, "rb");
    if (!file)
        return fail(error, "%s: %s", bench->cameras_path, strerror(errno));
    bool ok = read_rows(bench, file, error);
    fclose(file);
    return ok;
}

// Each light steps out from its place and then round it, along a hexagon whose sides and radius are
// a quarter of a cell.
static void move_lights(DioWorld *world, int frame) {
    DioVec2 way = dio_forward(frame == 0 ? 0 : (float)(frame % 6 + 1) * 60);
    for (int i = 0; i < dio_object_count(world, DIO_KIND_LIGHT); i++) {
        DioId id = dio_object_at(world, DIO_KIND_LIGHT, i);
        DioVec3 at = dio_object_position(world, id);
        dio_object_place(world, id, (DioVec3){at.x + way.x / 4, at.y + way.y / 4, at.z},
                         dio_object_angle(world, id));
    }
}

static double milliseconds_since(struct timespec start) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)(now.tv_sec - start.tv_sec) * 1e3 + (double)(now.tv_nsec - start.tv_nsec) / 1e6;
}

static bool draw(const Bench *bench, int frame, DioError *error) {
    return dio_render(bench->stage.renderer, bench->stage.world,
                      &bench->cameras[frame % bench->camera_count], bench->frame, error);
}

static bool time_frames(Bench *bench, int frames, DioError *error) {
    // The first touch of the frame's memory is the system's work, so it is not timed.
    if (!draw(bench, frames - 1, error))
        return false;
    for (int frame = 0; frame < frames; frame++) {
        struct timespec start;
        clock_gettime(CLOCK_MONOTONIC, &start);
        if (bench->move_lights)
            move_lights(bench->stage.world, frame);
        if (!draw(bench, frame, error))
            return false;
        bench->times[frame] = milliseconds_since(start);
    }
    return true;
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static bool report(const Bench *bench, int frames, DioError *error) {
    qsort(bench->times, (size_t)frames, sizeof *bench->times, compare_times);
    double median = (bench->times[(frames - 1) / 2] + bench->times[frames / 2]) / 2;
    double p99 = bench->times[frames - 1 - frames / 100];
    DioRendererOptions used = dio_renderer_options(bench->stage.renderer);
    if (!bench->json) {
        printf("%d frames of %dx%d: median %.3f ms, p99 %.3f ms (%d thread%s, %s)\n", frames,
               bench->view.width, bench->view.height, median, p99, used.threads,
               used.threads == 1 ? "" : "s", dio_simd_name(used.simd));
        return true;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "frames", frames);
    cJSON_AddItemToObject(json, "median_ms", json_number((float)median));
    cJSON_AddItemToObject(json, "p99_ms", json_number((float)p99));
    cJSON_AddNumberToObject(json, "threads", used.threads);
    cJSON_AddStringToObject(json, "simd", dio_simd_name(used.simd));
    return print_json(json, error);
}

static bool measure(Bench *bench, DioError *error) {
    int frames = bench->camera_count * bench->repeat;
    if (frames == 0)
        return fail(error, "%s:1: there are no cameras", bench->cameras_path);
    bench->times = calloc((size_t)frames, sizeof *bench->times);
    if (!bench->times)
        return fail(error, "out of memory");
    bench->frame = dio_frame_create(bench->view.width, bench->view.height,
                                    DIO_FRAME_DEPTH | DIO_FRAME_IDS, error);
    return bench->frame && time_frames(bench, frames, error) &&
           save_frame(bench->frame, bench->paths, error) && report(bench, frames, error);
}

static int run(const Command *command, char **arguments) {
    Bench bench = {.repeat = 1};
    const Option options[] = {
        {"--cameras", "FILE", "rows of x,y,z,angle", dio_parse_text, &bench.cameras_path},
        {"--repeat", "N", "times through the list (default: 1)", parse_count, &bench.repeat},
        {"--move-lights", NULL, "move every light in every frame", dio_parse_flag,
         &bench.move_lights},
        {"--json", NULL, "print the result as JSON", dio_parse_flag, &bench.json},
        {"--out", "F.png", "save the last frame", dio_parse_text, &bench.paths.color},
        {"--depth", "F.pfm", "save its depth", dio_parse_text, &bench.paths.depth},
        {"--ids", "F.png", "save its ids", dio_parse_text, &bench.paths.ids},
        {0}};
    const char *level = parse_view_arguments(command, arguments, options, &bench.view);
    if (!bench.cameras_path)
        exit_with_usage(command, "--cameras is missing");

    DioError error;
    bool ok = open_stage(&bench.stage, level, &bench.view, &error) &&
              read_cameras(&bench, &error) && measure(&bench, &error);
    free(bench.times);
    free(bench.cameras);
    dio_frame_destroy(bench.frame);
    close_stage(&bench.stage);
    return finish(ok, &error);
}

const Command bench_command = {"bench", "LEVEL --cameras FILE", "Time the drawing of a level", run};
