// A batch for work that makes its shots as it goes.
#pragma once

#include <diorama/batch.h>

// Does the work of item `index`, on any thread. It leaves the shot's world NULL to draw nothing.
typedef bool ShotFn(int index, DioShot *shot, void *context, DioError *error);

// With `many_worlds`, shadows are kept for each item. `pictures` may be NULL. If items fail, the
// rest are still done, and `error` is the first one's.
bool dio_batch_run(DioBatch *batch, int count, bool many_worlds, ShotFn *make, void *context,
                   const DioPictures *pictures, DioError *error);
