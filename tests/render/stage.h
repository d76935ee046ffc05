// What the renderer's tests share: drawing into a fresh frame, and comparing frames.
#pragma once

#include "support/test.h"

// A frame with depth and ids, drawn by a renderer of its own. `options` may be NULL for one thread.
DioFrame *draw_with(const DioRendererOptions *options, const DioWorld *world,
                    const DioCamera *camera, int width, int height);

// Whether colour, depth and ids are the same bits.
bool same_frames(const DioFrame *a, const DioFrame *b);

// Whether every vector level, with one thread and with several, draws this frame again.
bool all_renderers_agree(const DioWorld *world, const DioCamera *camera, const DioFrame *frame);
