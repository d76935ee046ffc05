// What the renderer's tests share: drawing into a fresh frame, and comparing frames.
#pragma once

#include "support/worlds.h"

// A frame with depth and ids, drawn by a renderer of its own. `options` may be NULL for one thread.
DioFrame *draw_with(const DioRendererOptions *options, const DioWorld *world,
                    const DioCamera *camera, int width, int height);

// The frame of the running test. It lasts until the next call.
const DioFrame *draw(const DioWorld *world, DioCamera camera, int width, int height);

// Ends a test: frees the world and the last frame from `draw`.
void finish(DioWorld *world);

// What a pixel of the last frame from `draw` holds.
DioColor color_at(int x, int y);
float depth_at(int x, int y);
DioId id_at(int x, int y);
int count_color(DioColor color);
int count_id(DioId id);

// These use the world and camera of the last `draw`, too.
DioPick pick_at(int x, int y);
DioColor color_of(DioVec3 point);

// Whether colour, depth and ids are the same bits.
bool same_frames(const DioFrame *a, const DioFrame *b);

// Whether every vector level, with one thread and with several, draws this frame again.
bool all_renderers_agree(const DioWorld *world, const DioCamera *camera, const DioFrame *frame);
