// What commands write: errors, frames and JSON.
#include "cli.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int finish(bool ok, const DioError *error) {
    if (!ok)
        fprintf(stderr, "%s\n", error->message);
    return ok ? 0 : EXIT_BAD_DATA;
}

bool fail(DioError *error, const char *format, ...) {
    error->code = DIO_ERROR_DATA;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

// Greyscale PFM. Its rows run from the bottom up, and a negative scale means little-endian.
static bool save_depth(const DioFrame *frame, const char *path, DioError *error) {
    FILE *file = fopen(path, "wb");
    size_t width = (size_t)frame->image.width;
    bool ok = file && fprintf(file, "Pf\n%zu %d\n-1.0\n", width, frame->image.height) > 0;
    for (size_t y = (size_t)frame->image.height; ok && y-- > 0;)
        ok = fwrite(frame->depth + y * width, sizeof(float), width, file) == width;
    if (file && fclose(file) != 0)
        ok = false;
    return ok || fail(error, "%s: %s", path, strerror(errno));
}

static bool save_ids(const DioFrame *frame, const char *path, DioError *error) {
    DioImage *image = dio_image_create(frame->image.width, frame->image.height, error);
    if (!image)
        return false;
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] = DIO_BLACK | frame->ids[i];
    bool ok = dio_image_save_png(image, path, error);
    dio_image_destroy(image);
    return ok;
}

bool save_frame(const DioFrame *frame, FramePaths paths, DioError *error) {
    return (!paths.color || dio_image_save_png(&frame->image, paths.color, error)) &&
           (!paths.depth || save_depth(frame, paths.depth, error)) &&
           (!paths.ids || save_ids(frame, paths.ids, error));
}

cJSON *json_number(float number) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)number);
        if (strtof(text, NULL) == number)
            break;
    }
    return cJSON_CreateNumber(strtod(text, NULL) + 0.0); // which turns -0 into 0
}

bool print_json(cJSON *json, DioError *error) {
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    if (!text)
        return fail(error, "out of memory");
    puts(text);
    cJSON_free(text);
    return true;
}
