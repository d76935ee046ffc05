// Rows on levels: the slowest frame in the project's own, and loading very large ones.
#include "bench.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 1000, PATH_SIZE = 4096 };

static DioLevel *load(const char *folder) {
    DioError error;
    DioLevel *level = dio_level_load(folder, &error);
    bench_require(level, &error);
    return level;
}

// ---- The worst frame

// Walks on in first person, turning away from walls. The room view turns on the spot.
static void wander(const DioWorld *world, DioCamera *camera, DioRandom *random) {
    DioVec2 way = dio_forward(camera->angle);
    DioVec3 at = camera->position, ahead = {at.x + way.x, at.y + way.y, at.z};
    if (camera->view == DIO_VIEW_ROOM) {
        camera->angle += 1;
    } else if (dio_world_sees(world, at, ahead) && dio_world_ground(world, ahead) > -INFINITY) {
        camera->position = (DioVec3){at.x + way.x / 16, at.y + way.y / 16, at.z};
        camera->angle += dio_random_float(random, -3, 3);
    } else {
        camera->angle += 7;
    }
}

static void sway_lights(DioWorld *world, int frame) {
    DioVec2 way = dio_forward(6 * (float)frame);
    for (int i = 0; i < dio_object_count(world, DIO_KIND_LIGHT); i++) {
        DioId id = dio_object_at(world, DIO_KIND_LIGHT, i);
        DioVec3 at = dio_object_position(world, id);
        dio_object_place(world, id, (DioVec3){at.x + way.x / 200, at.y + way.y / 200, at.z},
                         dio_object_angle(world, id));
    }
}

// Lowers `least` to the times of one tour. Frame 0, which warms the renderer up, is not timed.
static void tour(const Bench *bench, const char *folder, double least[FRAMES]) {
    DioError error;
    DioLevel *level = load(folder);
    DioWorld *world = dio_level_world(level);
    DioFrame *frame = dio_frame_create(WIDTH, HEIGHT, DIO_FRAME_DEPTH | DIO_FRAME_IDS, &error);
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){1, bench->simd}, &error);
    bench_require(frame && renderer, &error);
    DioCamera camera = dio_level_camera(level, dio_level_view(level), WIDTH, HEIGHT);
    DioRandom random = {bench->seed};
    for (int i = 0; i <= FRAMES; i++) {
        wander(world, &camera, &random);
        double start = bench_now(false);
        sway_lights(world, i);
        dio_world_advance(world, 1 / 60.0f);
        bench_require(dio_render(renderer, world, &camera, frame, &error), &error);
        if (i > 0)
            least[i - 1] = fmin(least[i - 1], bench_now(false) - start);
    }
    dio_renderer_destroy(renderer);
    dio_frame_destroy(frame);
    dio_level_destroy(level);
}

static void worst_frames(const Bench *bench) {
    glob_t found = {0};
    glob(SOURCE_DIR "/levels/*/tile.txt", 0, NULL, &found);
    glob(SOURCE_DIR "/games/*/levels/*/tile.txt", GLOB_APPEND, NULL, &found);
    glob(SOURCE_DIR "/games/*/data/levels/*/tile.txt", GLOB_APPEND, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *folder = found.gl_pathv[i], row[PATH_SIZE];
        *strrchr(folder, '/') = '\0';
        // After "levels/" or "games/" comes the level's name, or its game's.
        const char *owner = strchr(folder + sizeof SOURCE_DIR, '/') + 1,
                   *name = strrchr(folder, '/') + 1;
        snprintf(row, sizeof row, "worst-frame/%.*s%s",
                 owner == name ? 0 : (int)strcspn(owner, "/") + 1, owner, name);
        if (!bench_wants(bench, row))
            continue;
        double least[FRAMES];
        for (int k = 0; k < FRAMES; k++)
            least[k] = INFINITY;
        for (int round = 0; round < 2; round++)
            tour(bench, folder, least);
        double median = bench_median(least, FRAMES);
        bench_report(bench,
                     (Result){row, "ms", least[FRAMES - 1], "the median frame", median, 1 / 3.0});
    }
    globfree(&found);
}

// ---- Loading

typedef struct Folder {
    char path[PATH_SIZE / 2];
    char files[8][PATH_SIZE];
    int file_count;
} Folder;

static const char *new_file(Folder *folder, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder->path, name);
    return memcpy(folder->files[folder->file_count++], path, sizeof path);
}

static void write_file(Folder *folder, const char *name, const char *text) {
    FILE *file = fopen(new_file(folder, name), "wb");
    bench_require(file && fputs(text, file) >= 0 && fclose(file) == 0,
                  &(DioError){.message = "cannot write a temporary level"});
}

// A map of dots with `count` of `code` at random. Lights go on odd rows, and all else on even ones.
static void write_map(Folder *folder, const char *name, int size, char code, int count,
                      DioRandom *random) {
    size_t line = (size_t)size + 1;
    char *text = bench_allocate(line * (size_t)size, 1);
    memset(text, '.', line * (size_t)size);
    for (size_t row = 1; row < line; row++)
        text[row * line - 1] = '\n';
    while (count > 0) {
        size_t row = 2 * (size_t)dio_random_int(random, 0, size / 2 - 1) + (code == 'L');
        char *cell = &text[row * line + (size_t)dio_random_int(random, 0, size - 1)];
        count -= *cell != code;
        *cell = code;
    }
    write_file(folder, name, text);
    free(text);
}

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

// A temporary folder with white.png in it.
static void make_folder(Folder *folder) {
    const char *temporary = getenv("TMPDIR");
    snprintf(folder->path, sizeof folder->path, "%s/diorama-XXXXXX",
             temporary ? temporary : "/tmp");
    DioError error = {.message = "cannot make a temporary folder"};
    bench_require(mkdtemp(folder->path) &&
                      dio_image_save_png(&(DioImage){&(DioColor){DIO_WHITE}, 1, 1, 1},
                                         new_file(folder, "white.png"), &error),
                  &error);
}

static void remove_folder(const Folder *folder) {
    for (int i = 0; i < folder->file_count; i++)
        remove(folder->files[i]);
    rmdir(folder->path);
}

static void large_level(const Bench *bench, const char *row, int size, int lights, double limit) {
    if (!bench_wants(bench, row))
        return;
    Folder folder = {0};
    make_folder(&folder);
    DioRandom random = {bench->seed};
    write_file(&folder, "tile.txt", "1,#,white.png\n");
    write_file(&folder, "lights.txt", "L,255,200,150,1,0\n");
    write_map(&folder, "map.wall.txt", size, '#', size * size / 5, &random);
    write_map(&folder, "map.floor.txt", size, '#', size * size / 5, &random);
    write_map(&folder, "map.ceil.txt", size, '#', size * size / 5, &random);
    if (lights)
        write_map(&folder, "map.lights.txt", size, 'L', lights, &random);

    double start = bench_now(false);
    DioLevel *level = load(folder.path);
    bench_report(bench, (Result){row, "ms", bench_now(false) - start, "the limit", limit, 1});
    if (size == DIO_MAX_MAP_SIZE)
        bench_report(bench, (Result){row, "MB", peak_megabytes(), "the limit", 512, 1});
    dio_level_destroy(level);
    remove_folder(&folder);
}

// 256 tiles of 16 pixels, all but the first 64 with holes.
static void write_tileset(Folder *folder, DioRandom *random) {
    DioError error;
    DioImage *image = dio_image_create(256, 256, &error);
    bench_require(image, &error);
    for (int i = 0; i < 256 * 256; i++)
        image->pixels[i] =
            i < 64 * 256 || dio_random_int(random, 0, 1) ? DIO_BLACK | dio_random_bits(random) : 0;
    bench_require(dio_image_save_png(image, new_file(folder, "tiles.png"), &error), &error);
    dio_image_destroy(image);
}

// Ground, two sparse layers on it, and walls, each at random from `kinds` tiles.
static void tiled_map(const Bench *bench, const char *row, int size, int kinds, double limit) {
    static const struct {
        const char *name;
        int first, percent;
    } layers[] = {{"ground", 1, 100}, {"paths", 65, 30}, {"litter", 129, 10}, {"walls", 1, 20}};
    if (!bench_wants(bench, row))
        return;
    Folder folder = {0};
    make_folder(&folder);
    DioRandom random = {bench->seed};
    write_tileset(&folder, &random);
    const char *path = new_file(&folder, "map.tmx");
    FILE *file = fopen(path, "wb");
    bench_require(file, &(DioError){.message = "cannot write a temporary level"});
    fprintf(file,
            "<map width='%d' height='%d' tilewidth='16' tileheight='16'><tileset firstgid='1' "
            "tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>",
            size, size);
    for (int i = 0; i < LENGTH(layers); i++) {
        fprintf(file, "<layer name='%s'><data encoding='csv'>", layers[i].name);
        for (int cell = 0; cell < size * size; cell++) {
            bool filled = dio_random_int(&random, 1, 100) <= layers[i].percent;
            fprintf(file, cell ? ",%d" : "%d",
                    filled ? layers[i].first + dio_random_int(&random, 0, kinds - 1) : 0);
        }
        fputs("</data></layer>", file);
    }
    fputs("</map>", file);
    fclose(file);
    double start = bench_now(false);
    DioLevel *level = load(path);
    bench_report(bench, (Result){row, "ms", bench_now(false) - start, "the limit", limit, 1});
    dio_level_destroy(level);
    remove_folder(&folder);
}

void bench_levels(const Bench *bench) {
    large_level(bench, "load/1000-lights-512x512", 512, 1000, 1000);
    large_level(bench, "load/4096x4096-cells", DIO_MAX_MAP_SIZE, 0, 2000);
    // A live reload has a quarter of a second.
    tiled_map(bench, "load/tiled-128x128", 128, 64, 250);
    tiled_map(bench, "load/tiled-2048x2048", 2048, 16, 2000);
    worst_frames(bench);
}
