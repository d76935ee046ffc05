// Drawing a world into memory, and asking what a pixel shows. Neither needs a window.
#ifndef DIORAMA_RENDER_H
#define DIORAMA_RENDER_H

#include <diorama/camera.h>

// Where a picture goes. Fill one in to draw into your own memory; rows that start on multiples of
// 64 bytes are fastest. `depth` and `ids` hold width x height values each, or are NULL.
typedef struct DioFrame {
    DioImage image;
    float *depth; // world units; +infinity where nothing is
    DioId *ids;   // 0 where nothing is
} DioFrame;

// Which buffers a frame has beside its colour. Combine them with |.
enum { DIO_FRAME_COLOR = 0, DIO_FRAME_DEPTH = 1, DIO_FRAME_IDS = 2 };

DIO_API DioFrame *dio_frame_create(int width, int height, int buffers, DioError *error);
DIO_API void dio_frame_destroy(DioFrame *frame);

// Every level draws the same bits. The base level is SSE2, NEON or wasm SIMD.
typedef enum DioSimd { DIO_SIMD_AUTO, DIO_SIMD_BASE, DIO_SIMD_AVX2, DIO_SIMD_AVX512 } DioSimd;

DIO_API bool dio_simd_supported(DioSimd simd);
DIO_API const char *dio_simd_name(DioSimd simd); // "auto", "base", "avx2" or "avx512"

#define DIO_MAX_THREADS 256

typedef struct DioRendererOptions {
    int threads;  // 0 for one a core
    DioSimd simd; // DIO_SIMD_AUTO for the widest that this processor has
} DioRendererOptions;

// Threads and scratch memory. It can draw any world, and serves one calling thread at a time.
typedef struct DioRenderer DioRenderer;

// `options` may be NULL.
DIO_API DioRenderer *dio_renderer_create(const DioRendererOptions *options, DioError *error);
DIO_API void dio_renderer_destroy(DioRenderer *renderer);

// The threads and vector level in use.
DIO_API DioRendererOptions dio_renderer_options(const DioRenderer *renderer);

// Draws every pixel of the frame. Fails for a camera that makes no sense, or when out of memory.
DIO_API bool dio_render(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                        const DioFrame *frame, DioError *error);

typedef struct DioPick {
    DioId id;   // as in the id buffer: a tile, shape or sprite, or the prop that it is part of
    DioId part; // the tile, shape or sprite itself
    DioSurface surface;
    DioVec3 point;
    DioVec3 normal; // out of the side that is seen
    float depth;
    int column, row; // the cell: for the face of a block, the block's
    int storey;      // from 1: the tile's, or the one that the point is in; 0 for nothing
} DioPick;

// What pixel (x, y) of a width x height frame shows, without drawing one. It agrees with the id
// buffer, except that it honours hot zones and click-through objects. Off the frame is nothing.
DIO_API DioPick dio_pick(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                         int width, int height, int x, int y);

#endif
