#include "base/maths.h"

// From -180 to 180. Most angles are there already, and remainder() is slow.
static double wrap(double degrees) {
    return fabs(degrees) <= 180 ? degrees : remainder(degrees, 360);
}

#define PI 3.14159265358979323846

// Only +, -, x, / and sqrt are rounded alike everywhere, so the series are summed here, in double.
static float sine(double degrees) {
    if (!isfinite(degrees))
        return NAN;
    degrees = wrap(degrees);
    if (fabs(degrees) > 90)
        degrees = copysign(180, degrees) - degrees;
    double x = degrees * (PI / 180), square = x * x, sum = 1;
    static const double ratios[] = {1.0 / (14 * 15), 1.0 / (12 * 13), 1.0 / (10 * 11),
                                    1.0 / (8 * 9),   1.0 / (6 * 7),   1.0 / (4 * 5),
                                    1.0 / (2 * 3)};
    for (size_t i = 0; i < sizeof ratios / sizeof *ratios; i++)
        sum = 1 - square * ratios[i] * sum;
    return (float)(x * sum);
}

float dio_sin(float degrees) {
    return sine(degrees);
}

float dio_cos(float degrees) {
    return sine(90.0 - degrees);
}

DioVec2 dio_forward(float angle) {
    return angle == 0 ? (DioVec2){1, 0} : (DioVec2){dio_cos(angle), -dio_sin(angle)};
}

DioVec2 dio_right(float angle) {
    DioVec2 forward = dio_forward(angle);
    return (DioVec2){-forward.y, forward.x};
}

float dio_angle_of(DioVec2 direction) {
    double east = fabs((double)direction.x), north = fabs((double)direction.y);
    if (east == 0 && north == 0)
        return 0;
    // The tangent of a quarter of the angle is at most 0.42, where the series is quick.
    double t = north / (east + sqrt(east * east + north * north));
    t /= 1 + sqrt(1 + t * t);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = 1.0 / n - t * t * sum;
    double degrees = 4 * t * sum * (180 / PI);
    if (direction.x < 0)
        degrees = 180 - degrees;
    return (float)(direction.y > 0 ? -degrees : degrees);
}

float dio_angle_between(float from, float to) {
    return (float)wrap((double)to - from);
}

DioVec3 dio_ahead(DioVec3 from, float angle, float distance) {
    return vec3_at(vec2_add(vec3_xy(from), vec2_scale(dio_forward(angle), distance)), from.z);
}

float dio_distance(DioVec3 a, DioVec3 b) {
    return vec2_length(vec3_xy(vec3_sub(b, a)));
}

float dio_angle_to(DioVec3 from, DioVec3 to) {
    return dio_angle_of(vec3_xy(vec3_sub(to, from)));
}

// SplitMix64, by Steele, Lea and Flood.
uint32_t dio_random_bits(DioRandom *random) {
    if (!random)
        return 0;
    uint64_t x = random->state += 0x9e3779b97f4a7c15u;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)((x ^ x >> 31) >> 32);
}

int dio_random_int(DioRandom *random, int low, int high) {
    uint64_t choices = high < low ? 1 : (uint64_t)((int64_t)high - low + 1);
    return (int)(low + (int64_t)(dio_random_bits(random) * choices >> 32));
}

float dio_random_float(DioRandom *random, float low, float high) {
    return lerp(low, high, (float)(dio_random_bits(random) >> 8) * 0x1p-24f);
}

// FNV-1a, offset so that zeros change a hash of zero.
uint64_t dio_hash(uint64_t hash, const void *bytes, size_t size) {
    const uint64_t basis = 0xcbf29ce484222325u;
    hash ^= basis;
    for (size_t i = 0; bytes && i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return hash ^ basis;
}

// The length that [a, a + a_length) and [b, b + b_length) share, without overflow.
static int shared_length(int64_t a, int a_length, int64_t b, int b_length) {
    int64_t start = a > b ? a : b;
    int64_t end = a + a_length < b + b_length ? a + a_length : b + b_length;
    return end > start ? (int)(end - start) : 0;
}

DioRect dio_rect_overlap(DioRect a, DioRect b) {
    return (DioRect){max_i(a.x, b.x), max_i(a.y, b.y), shared_length(a.x, a.width, b.x, b.width),
                     shared_length(a.y, a.height, b.y, b.height)};
}
