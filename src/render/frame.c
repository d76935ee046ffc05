// Frames in memory that suits the renderer.
#define _DEFAULT_SOURCE // NOLINT: the C library's switch for madvise

#include "asset/image.h"
#include "base/array.h"
#include "base/error.h"

#include <diorama/render.h>

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum { HUGE_PAGE = 2 << 20 };

static char *align_up(char *pointer, size_t boundary) {
    return pointer + (boundary - (uintptr_t)pointer % boundary) % boundary;
}

DioFrame *dio_frame_create(int width, int height, int buffers, DioError *error) {
    if (!dio_image_check_size(width, height, error))
        return NULL;
    bool depth = buffers & DIO_FRAME_DEPTH, ids = buffers & DIO_FRAME_IDS;
    // A strip's rows all fall in a few cache sets. The gap moves each buffer's to different ones.
    size_t gap = 2 * (size_t)CACHE_LINE;
    size_t each = ((size_t)width * (size_t)height * sizeof(DioColor) + 4095) / 4096 * 4096 + gap;
    size_t size = each * (1u + depth + ids);
    size_t boundary = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    DioFrame *frame = dio_allocate(1, sizeof *frame + size + 2 * boundary, error);
    if (!frame)
        return NULL;
    char *memory = align_up((char *)(frame + 1), boundary);
#ifdef MADV_HUGEPAGE
    // Strips run down the frame, and with small pages each row would cost an address translation.
    if (boundary == HUGE_PAGE)
        (void)madvise(memory, (size_t)(align_up(memory + size, boundary) - memory), MADV_HUGEPAGE);
#endif
    frame->image = (DioImage){(DioColor *)memory, width, height, width};
    frame->depth = depth ? (float *)(memory + each) : NULL;
    frame->ids = ids ? (DioId *)(memory + size - each) : NULL;
    return frame;
}

void dio_frame_destroy(DioFrame *frame) {
    free(frame);
}
