// Version, errors, and the plain value types that every other header uses.
#ifndef DIORAMA_BASE_H
#define DIORAMA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DIO_LINKAGE extern "C"
#else
#define DIO_LINKAGE extern
#endif

#if defined(_WIN32) && defined(DIO_BUILDING_SHARED)
#define DIO_API DIO_LINKAGE __declspec(dllexport)
#elif defined(_WIN32)
#define DIO_API DIO_LINKAGE
#else
#define DIO_API DIO_LINKAGE __attribute__((visibility("default")))
#endif

#define DIO_VERSION "0.1.0"

// The version of the library that is linked, as DIO_VERSION is that of the headers.
DIO_API const char *dio_version(void);

typedef enum DioErrorCode {
    DIO_OK,
    DIO_ERROR_FILE,        // a file is missing, or cannot be read or written
    DIO_ERROR_DATA,        // the contents are wrong
    DIO_ERROR_LIMIT,       // something is past a stated limit
    DIO_ERROR_MEMORY,      // out of memory
    DIO_ERROR_UNSUPPORTED, // this machine or build cannot do it
    DIO_ERROR_CONFLICT,    // another copy of the game has saved something else there
} DioErrorCode;

// A call that can fail returns NULL, 0 or false, and fills in its last argument unless that is
// NULL.
typedef struct DioError {
    DioErrorCode code;
    char message[1024]; // UTF-8, ready to show: "file:line: cause"
} DioError;

// x runs east, y south and z up. One unit is one map cell, and the height of a plain wall.
typedef struct DioVec2 {
    float x, y;
} DioVec2;

typedef struct DioVec3 {
    float x, y, z;
} DioVec3;

// Whole pixels or cells.
typedef struct DioRect {
    int x, y, width, height;
} DioRect;

// 0xAARRGGBB. Alpha is straight, not premultiplied.
typedef uint32_t DioColor;

#define DIO_RGBA(r, g, b, a) \
    ((DioColor)(a) << 24 | (DioColor)(r) << 16 | (DioColor)(g) << 8 | (DioColor)(b))
#define DIO_RGB(r, g, b) DIO_RGBA(r, g, b, 255)
#define DIO_WHITE DIO_RGB(255, 255, 255)
#define DIO_BLACK DIO_RGB(0, 0, 0)

#endif
