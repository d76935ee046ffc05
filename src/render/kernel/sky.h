// Drawing a large frame where there are no cache hints. A store that misses the caches then holds
// up all the drawing behind it. So a group of strips fetches a band's lines together before it
// draws there, and fills in its own sky while they are at hand.
#pragma once

#include "render/kernel/kernel.h"

#define dio_claim_band WIDE_NAME(dio_claim_band)
#define dio_finish_band WIDE_NAME(dio_finish_band)

// A smaller frame stays in the caches, and a strip that overhangs the frame is drawn elsewhere. A
// pick has one strip.
static inline bool claims_bands(const StripJob *jobs, int count) {
    const View *view = &jobs->plan->view;
    bool large = view->width * view->height >= 1 << 20;
    return large && count == GROUP && (jobs->strip + GROUP) * STRIP <= view->width &&
           !jobs->picture && !WIDE_CACHE_HINTS;
}

void dio_claim_band(const StripJob jobs[GROUP], int band);
void dio_finish_band(const StripJob jobs[GROUP], int band, Scratch *scratch);
