// Judges a frame against the brute-force reference. Every judged pixel must be right, where right
// means that its colour, depth and id together are what the reference gives for
//
//   - a sample within 1/32 of a pixel of its centre,
//   - with each texel from the mip level that is due or a finer one,
//   - with surfaces that are within 1/1024 of a unit of each other tied or not,
//   - with the edges of shadows moved by up to 1/64 of a unit,
//   - and with light off by up to 3 levels, and a level of rounding for each tint, fog and blend.
//
// So a plain unlit texel must be exact.
#pragma once

#include "render/reference/sketch.h"

// Judges every `stride`th pixel, and some picks. Prints the first faults, and returns how many
// there were.
int judge_frame(const Sketch *sketch, const DioCamera *camera, const DioFrame *frame, int stride);
