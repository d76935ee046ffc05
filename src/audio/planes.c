#include "audio/planes.h"

#include "base/maths.h"

#include <assert.h>
#include <string.h>

// Float files may pass full scale, but not so far that sums overflow.
#define MAX_SAMPLE 16.0f

static float clean(float sample) {
    return clamp_f(isnan(sample) ? 0 : sample, -MAX_SAMPLE, MAX_SAMPLE);
}

void dio_planes_write(const Planes *planes, int at, const float *samples, int frames,
                      int channels) {
    assert(at >= 0 && frames >= 0 && frames <= planes->length - at);
    float *restrict first = plane(planes, 0) + at;
    if (channels == 2 && planes->channels == 2) {
        float *restrict second = plane(planes, 1) + at;
        for (ptrdiff_t i = 0; i < frames; i++) {
            first[i] = clean(samples[2 * i]);
            second[i] = clean(samples[2 * i + 1]);
        }
        return;
    }
    memset(first, 0, (size_t)frames * sizeof *first);
    float share = 1 / (float)channels;
    for (int channel = 0; channel < channels; channel++)
        for (ptrdiff_t i = 0; i < frames; i++)
            first[i] += share * clean(samples[i * channels + channel]);
    if (planes->channels == 2)
        memcpy(plane(planes, 1) + at, first, (size_t)frames * sizeof *first);
}

void dio_planes_clear(const Planes *planes, int at, int frames) {
    assert(at >= 0 && frames >= 0 && frames <= planes->length - at);
    for (int channel = 0; channel < planes->channels; channel++)
        memset(plane(planes, channel) + at, 0, (size_t)frames * sizeof(float));
}
