#pragma once

#include "base/parallel.h"
#include "render/strip.h"

#include <diorama/render.h>

struct DioRenderer {
    DioRendererOptions options;
    const Kernel *kernel;
    ThreadPool *pool;
    Plan plan;
    ARRAY(uint32_t) last_strip; // a strip that overhangs the frame is drawn here, and copied
    ARRAY(uint32_t) written;    // see StripJob
    ARRAY(DioId) outline_ids;   // for a frame that has an outline and no ids of its own
    struct {
        Scratch scratch;
        char gap[128]; // keeps threads off each other's cache lines
    } threads[];
};

// What DioRendererOptions.threads comes to, or 0 if it is out of range. `owner` is for the message.
int dio_count_threads(int wanted, const char *owner, DioError *error);

// Draws the first of some pictures.
bool dio_render_picture(DioRenderer *renderer, const DioShot *shot, const DioPictures *picture,
                        DioError *error);

// Draws a line round the pixels of `camera->outlined`.
void dio_draw_outline(const Plan *plan, const DioCamera *camera, const DioFrame *frame);
