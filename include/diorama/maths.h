// Angles and random numbers that give the same bits on every machine, which libm's do not.
// Angles are degrees, counterclockwise from east as seen on the map: 90 is north.
#ifndef DIORAMA_MATHS_H
#define DIORAMA_MATHS_H

#include <diorama/base.h>

// Exact at multiples of 90 degrees.
DIO_API float dio_sin(float degrees);
DIO_API float dio_cos(float degrees);

// Unit vectors ahead and to the right of someone who faces `angle`.
DIO_API DioVec2 dio_forward(float angle);
DIO_API DioVec2 dio_right(float angle);

// The angle that faces along `direction`, from -180 to 180; 0 for a zero vector.
DIO_API float dio_angle_of(DioVec2 direction);

// The shortest turn from one angle to another, from -180 to 180.
DIO_API float dio_angle_between(float from, float to);

// These three work on the ground, as seen on the map. The first keeps `from`'s height.
DIO_API DioVec3 dio_ahead(DioVec3 from, float angle, float distance);
DIO_API float dio_distance(DioVec3 a, DioVec3 b);
DIO_API float dio_angle_to(DioVec3 from, DioVec3 to);

// A stream of random numbers. Any value is a good seed: DioRandom random = {42};
// A NULL stream gives 0, or `low`.
typedef struct DioRandom {
    uint64_t state;
} DioRandom;

DIO_API uint32_t dio_random_bits(DioRandom *random);
DIO_API int dio_random_int(DioRandom *random, int low, int high);         // both ends included
DIO_API float dio_random_float(DioRandom *random, float low, float high); // evenly spread

// Folds bytes into a running hash, which may start at any value. Not for security.
DIO_API uint64_t dio_hash(uint64_t hash, const void *bytes, size_t size);

#endif
