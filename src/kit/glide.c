#include "kit/glide.h"

#include "base/maths.h"

void dio_glide_step(float *glide, float *last, bool to_first, float seconds) {
    float change = DIO_STEP / max_f(seconds, DIO_STEP);
    *last = *glide;
    *glide = clamp_f(*glide + (to_first ? change : -change), 0, 1);
}

DioCamera dio_glide_camera(DioApp *app, const DioCamera *room, const DioCamera *first, float glide,
                           float last) {
    return dio_camera_glide(room, first, dio_app_area(app).width,
                            lerp(last, glide, dio_app_blend(app)));
}
