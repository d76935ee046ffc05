// Where a spotlight's cone crosses the columns of a piece.
#pragma once

#include "render/kernel/lights.h"

// The cosine of the angle from the light's direction.
WIDE_INLINE WideF cone_cosine(const PieceLight *light, int p, WideF s) {
    WideF along = s - light->middle.part[p];
    return (light->aim_start.part[p] + s * light->aim_step.part[p]) /
           wide_sqrt(light->least.part[p] + light->curve.part[p] * along * along);
}

WIDE_INLINE WideF cone_strength(const PieceLight *light, int p, WideF s) {
    WideF t = wide_clamp(
        (cone_cosine(light, p, s) - light->lamp->cone_cosine) * light->lamp->cone_sharpness, 0, 1);
    return t * t * (3 - 2 * t);
}

// Sets `from` and `to` round where that cosine is at least `least`, which is above 0. Returns the
// columns in which they cannot be trusted, as those pass too near the light.
//
// Seen from the light, a column is an angle x from its nearest point, and the cosine is
// a cos x + b sin x. So the two ends are where a line cuts a circle.
WIDE_INLINE WideMask cone_ends(const PieceLight *light, int p, float least, WideF *from,
                               WideF *to) {
    WideF middle = light->middle.part[p], miss = wide_sqrt(light->least.part[p]),
          pace = 1 / wide_sqrt(light->curve.part[p]);
    WideF a = (light->aim_start.part[p] + middle * light->aim_step.part[p]) / miss,
          b = light->aim_step.part[p] * pace;
    WideF spare = a * a + b * b - least * least, half = wide_sqrt(wide_max(spare, wide_f(0)));
    WideF first = a * least + b * half, last = a * least - b * half; // their cos x, scaled
    WideMask starts = wide_less(wide_f(0), first), ends = wide_less(wide_f(0), last),
             some = wide_less(wide_f(0), spare) & (starts | ends);
    *from = wide_select(starts, middle + miss * pace * (b * least - a * half) / first,
                        wide_f(-INFINITY));
    *to = wide_select(ends, middle + miss * pace * (b * least + a * half) / last, wide_f(INFINITY));
    *from = wide_select(some, *from, wide_f(INFINITY));
    *to = wide_select(some, *to, wide_f(-INFINITY));
    return wide_less(miss, wide_f(0.01f));
}
