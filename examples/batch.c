// Many worlds on several threads, with no display: colour, depth and ids, as for a data set.
// A thread has its own renderer and frame, and all of them share one texture.
#include <diorama/diorama.h>

#include <math.h>
#include <pthread.h>
#include <stdio.h>

enum { WORLDS = 64, THREADS = 4, WIDTH = 160, HEIGHT = 120, CELLS = 12 };

typedef struct Sample {
    uint64_t color_hash;
    float nearest;
    int box_pixels;
} Sample;

typedef struct Worker {
    DioTexture *texture;
    Sample *samples;
    int first; // it takes every THREADS-th world from here
    DioError error;
} Worker;

// Returns the id of the box that stands among the blocks, or 0.
static DioId furnish(DioWorld *world, DioTexture *texture, DioRandom random, DioError *error) {
    DioTile tile = dio_tile(texture);
    DioId id = dio_tile_add(world, &tile, error);
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, CELLS, CELLS}, id);
    for (int row = 0; row < CELLS; row++)
        dio_cell_set(world, DIO_LAYER_WALL, dio_random_int(&random, 3, CELLS - 1), row, id);
    DioVec3 corner = {dio_random_float(&random, 2, 6), 6, 0};
    DioShape box = dio_box(texture, corner, (DioVec3){0.5f, 0.5f, 0.5f});
    return id ? dio_shape_add(world, &box, error) : 0;
}

static Sample measure(const DioFrame *frame, DioId box) {
    Sample sample = {.nearest = INFINITY};
    for (int y = 0; y < HEIGHT; y++) {
        const DioColor *row = frame->image.pixels + (ptrdiff_t)y * frame->image.stride;
        sample.color_hash = dio_hash(sample.color_hash, row, WIDTH * sizeof *row);
    }
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        sample.nearest = fminf(sample.nearest, frame->depth[i]);
        sample.box_pixels += frame->ids[i] == box;
    }
    return sample;
}

static void *work(void *data) {
    Worker *worker = data;
    DioError *error = &worker->error;
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, error);
    DioFrame *frame = dio_frame_create(WIDTH, HEIGHT, DIO_FRAME_DEPTH | DIO_FRAME_IDS, error);
    DioCamera camera = dio_camera_first((DioVec3){0.5f, 6, 0.5f}, 0);
    for (int i = worker->first; i < WORLDS && !error->code; i += THREADS) {
        DioWorld *world = dio_world_create(CELLS, CELLS, error);
        DioId box = world ? furnish(world, worker->texture, (DioRandom){(uint64_t)i}, error) : 0;
        if (box && dio_render(renderer, world, &camera, frame, error))
            worker->samples[i] = measure(frame, box);
        dio_world_destroy(world);
    }
    dio_frame_destroy(frame);
    dio_renderer_destroy(renderer);
    return NULL;
}

int main(void) {
    DioError error = {0};
    DioTexture *texture = dio_texture_load(LEVELS "/keep/art/stone.png", &error);
    Sample samples[WORLDS] = {0};
    Worker workers[THREADS];
    pthread_t threads[THREADS];
    int started = 0;
    for (; texture && started < THREADS; started++) {
        workers[started] = (Worker){.first = started, .texture = texture, .samples = samples};
        if (pthread_create(&threads[started], NULL, work, &workers[started]) != 0) {
            error = (DioError){DIO_ERROR_UNSUPPORTED, "cannot start a thread"};
            break;
        }
    }
    for (int i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
        error = workers[i].error.code ? workers[i].error : error;
    }
    dio_texture_release(texture);
    if (error.code)
        fprintf(stderr, "%s\n", error.message);
    for (int i = 0; i < WORLDS && !error.code; i++)
        printf("world %2d: colours %016llx, nearest %.2f, box %d pixels\n", i,
               (unsigned long long)samples[i].color_hash, (double)samples[i].nearest,
               samples[i].box_pixels);
    return error.code != DIO_OK;
}
