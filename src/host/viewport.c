#include "host/viewport.h"

#include "base/maths.h"

#include <diorama/image.h>

DioRect dio_viewport(DioRect frame, int width, int height, bool whole) {
    double scale = fmin((double)clamp_i(width, 0, DIO_MAX_IMAGE_SIZE) / frame.width,
                        (double)clamp_i(height, 0, DIO_MAX_IMAGE_SIZE) / frame.height);
    if (whole && scale >= 1)
        scale = floor(scale);
    int across = (int)lround(scale * frame.width), down = (int)lround(scale * frame.height);
    return (DioRect){(width - across) / 2, (height - down) / 2, across, down};
}

float dio_viewport_scale(DioRect frame, DioRect viewport, double density) {
    return viewport.width > 0 ? (float)(viewport.width / density / frame.width) : 1;
}

DioEvent dio_viewport_pointer(DioRect frame, DioRect viewport, double x, double y) {
    if (viewport.width <= 0 || viewport.height <= 0)
        return (DioEvent){DIO_EVENT_POINTER, -1, -1};
    return (DioEvent){DIO_EVENT_POINTER,
                      (int)floor((x - viewport.x) * frame.width / viewport.width),
                      (int)floor((y - viewport.y) * frame.height / viewport.height)};
}

Enlargement dio_viewport_enlargement(DioRect image, DioRect viewport) {
    bool whole = viewport.width % image.width == 0 && viewport.height % image.height == 0;
    return (Enlargement){whole ? 1 : (viewport.width + image.width - 1) / image.width, !whole};
}
