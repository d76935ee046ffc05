#include "audio/resample.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/wide.h"

enum {
    PHASE_BITS = 6, // weights between two phases are interpolated
    PHASES = 1 << PHASE_BITS,
    BETWEEN_BITS = 32 - PHASE_BITS,
    ZERO_CROSSINGS = 8, // on each side of the sinc's peak
};

// How far each filter's cutoff lies below the source's Nyquist frequency.
static const float stretches[FILTER_COUNT] = {1, 1.25f, 1.5f, 2, 3, 4, 6, 8};

// A filter serves steps this far past its stretch, as what then aliases is too high to hear.
#define STRETCH_SLACK 1.1f

// Kaiser's window with this shape holds unwanted frequencies some 70 dB down.
#define KAISER_BETA 7.0f

// The modified Bessel function I0, given the square of its argument.
static float bessel(float square) {
    float sum = 1;
    for (int k = 14; k > 0; k--)
        sum = 1 + sum * square * (0.25f / (float)(k * k));
    return sum;
}

// Up to a constant factor. `x` counts zero crossings.
static float windowed_sinc(float x) {
    float inside = 1 - x * x / (ZERO_CROSSINGS * ZERO_CROSSINGS);
    if (inside <= 0)
        return 0;
    float sinc = x == 0 ? 1 : dio_sin(180 * x) / (3.14159265f * x);
    return sinc * bessel(KAISER_BETA * KAISER_BETA * inside);
}

static int taps_for(float stretch) {
    return ((int)(2 * ZERO_CROSSINGS * stretch) + LANES - 1) / LANES * LANES;
}

// The first tap is this many frames before the position.
static int lead_of(const Filter *filter) {
    return filter->taps / 2 - 1;
}

static void design(const Filter *filter, float stretch) {
    float *row = filter->weights;
    for (int phase = 0; phase <= PHASES; phase++, row += filter->taps) {
        float sum = 0;
        for (int tap = 0; tap < filter->taps; tap++) {
            float distance = (float)(tap - lead_of(filter)) - (float)phase / PHASES;
            sum += row[tap] = windowed_sinc(distance / stretch);
        }
        for (int tap = 0; tap < filter->taps; tap++)
            row[tap] /= sum;
    }
}

Resampler *dio_resampler_create(DioError *error) {
    size_t weight_count = 0;
    for (int i = 0; i < FILTER_COUNT; i++)
        weight_count += (size_t)taps_for(stretches[i]) * (PHASES + 1);
    Resampler *resampler = dio_allocate(1, sizeof *resampler + weight_count * sizeof(float), error);
    if (!resampler)
        return NULL;
    float *weights = (float *)(resampler + 1);
    for (int i = 0; i < FILTER_COUNT; i++) {
        Filter *filter = &resampler->filters[i];
        *filter = (Filter){taps_for(stretches[i]), weights};
        design(filter, stretches[i]);
        weights += (ptrdiff_t)filter->taps * (PHASES + 1);
    }
    return resampler;
}

WIDE_INLINE void convolve(const float *weights, int taps, const float *source, uint64_t position,
                          uint64_t step, float *out, int count) {
    for (int i = 0; i < count; i++, position += step) {
        uint32_t fraction = (uint32_t)position;
        const float *samples = source + (position >> 32);
        const float *row = weights + (ptrdiff_t)(fraction >> BETWEEN_BITS) * taps;
        WideF before = {0}, after = {0};
        for (int tap = 0; tap < taps; tap += LANES) {
            WideF x = (WideF)wide_load(samples + tap);
            before += x * (WideF)wide_load(row + tap);
            after += x * (WideF)wide_load(row + taps + tap);
        }
        float between = (float)(int)(fraction % (1 << BETWEEN_BITS)) / (1 << BETWEEN_BITS);
        WideF parts = before + (after - before) * between;
        float sum = parts[0];
        for (int lane = 1; lane < LANES; lane++)
            sum += parts[lane];
        out[i] = sum;
    }
}

void dio_resample(const Resampler *resampler, const float *source, uint32_t fraction, uint64_t step,
                  float *out, int count) {
    if (step == WHOLE_STEP && fraction == 0) {
        memcpy(out, source, (size_t)count * sizeof *out);
        return;
    }
    int choice = 0;
    while (choice < FILTER_COUNT - 1 &&
           (float)step > stretches[choice] * STRETCH_SLACK * (float)WHOLE_STEP)
        choice++;
    const Filter *filter = &resampler->filters[choice];
    source -= lead_of(filter);
    // The usual case gets a copy of the loop that the compiler can unroll.
    if (filter->taps == 2 * ZERO_CROSSINGS)
        convolve(filter->weights, 2 * ZERO_CROSSINGS, source, fraction, step, out, count);
    else
        convolve(filter->weights, filter->taps, source, fraction, step, out, count);
}
