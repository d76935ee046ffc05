// Run-length BMP, through SDL. Paint programs save paletted pictures so, and stb does not read it.
#include "asset/codec.h"
#include "base/error.h"

#include <SDL_endian.h>
#include <SDL_surface.h>
#include <limits.h>
#include <string.h>

// Where the header has these, as 32-bit words.
enum { HEADER_SIZE_AT = 14, WIDTH_AT = 18, HEIGHT_AT = 22, COMPRESSION_AT = 30 };
enum { LEAST_HEADER_SIZE = 40, RLE8 = 1, RLE4 = 2 };

static int word_at(const uint8_t *bytes, int offset) {
    uint32_t word;
    memcpy(&word, bytes + offset, sizeof word);
    return (int)SDL_SwapLE32(word);
}

bool dio_is_packed_bmp(const uint8_t *bytes, size_t size) {
    return size >= HEADER_SIZE_AT + LEAST_HEADER_SIZE && size <= INT_MAX &&
           memcmp(bytes, "BM", 2) == 0 && word_at(bytes, HEADER_SIZE_AT) >= LEAST_HEADER_SIZE &&
           (word_at(bytes, COMPRESSION_AT) == RLE8 || word_at(bytes, COMPRESSION_AT) == RLE4);
}

DioImage dio_packed_bmp_measure(const uint8_t *bytes, size_t size) {
    (void)size;
    return (DioImage){.width = word_at(bytes, WIDTH_AT), .height = word_at(bytes, HEIGHT_AT)};
}

DioImage *dio_packed_bmp_decode(const uint8_t *bytes, size_t size, DioError *error) {
    DioImage *image = dio_image_create(word_at(bytes, WIDTH_AT), word_at(bytes, HEIGHT_AT), error);
    if (!image)
        return NULL;
    SDL_Surface *from = SDL_LoadBMP_RW(SDL_RWFromConstMem(bytes, (int)size), 1);
    SDL_Surface *to = SDL_CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height,
                                                         32, image->stride * (int)sizeof(DioColor),
                                                         SDL_PIXELFORMAT_ARGB8888);
    if (!from || !to || SDL_BlitSurface(from, NULL, to, NULL) != 0) {
        dio_set_error(error, DIO_ERROR_DATA, "damaged run-length BMP");
        dio_image_destroy(image);
        image = NULL;
    }
    SDL_FreeSurface(from);
    SDL_FreeSurface(to);
    return image;
}
