// Small images as text: a letter for each pixel, and '/' between rows.
#pragma once

#include "asset/image.h"
#include "support/folder.h"

#include <string.h>

// The first four are also the palette of the tests' GIF and PNG files.
static const char sketch_letters[] = "rgb.wkm";
static const DioColor sketch_colors[] = {0xffff0000, 0xff00ff00, 0xff0000ff, 0,
                                         DIO_WHITE,  DIO_BLACK,  0xffff00ff};

static inline int sketch_index(char letter) {
    return (int)strcspn(sketch_letters, (char[]){letter, 0});
}

static inline DioImage *sketch(const char *rows) {
    int width = (int)strcspn(rows, "/");
    DioImage *image = dio_image_create(width, ((int)strlen(rows) + 1) / (width + 1), NULL);
    for (int i = 0; i < width * image->height; i++)
        image->pixels[i] = sketch_colors[sketch_index(rows[i + i / width])];
    return image;
}

static inline void save_sketch(const char *path, const char *rows) {
    write_text(path, ""); // for its folders
    DioImage *image = sketch(rows);
    assert_true(dio_image_save_png(image, path, NULL));
    dio_image_destroy(image);
}

// Any other colour shows as '?'.
static inline void assert_sketch(const DioImage *image, const char *rows) {
    char seen[1024], *at = seen;
    assert_true((image->width + 1) * image->height < (int)sizeof seen);
    for (int y = 0; y < image->height; y++, *at++ = '/')
        for (int x = 0; x < image->width; x++, at++) {
            DioColor color = image_row(image, y)[x];
            *at = '?';
            for (int i = 0; sketch_letters[i]; i++)
                if (sketch_colors[i] == (color_alpha(color) ? color : 0))
                    *at = sketch_letters[i];
        }
    at[-1] = 0;
    assert_string_equal(seen, rows);
}

static inline void assert_frame(const DioSheet *sheet, int frame, const char *rows) {
    assert_sketch(dio_texture_image(dio_sheet_frame(sheet, frame)), rows);
}

static inline DioSheet *load_sheet(const char *path) {
    DioError error;
    DioSheet *sheet = dio_sheet_load(path, &error);
    if (!sheet)
        fail_msg("%s", error.message);
    return sheet;
}

static inline void assert_no_sheet(const char *path, const char *cause) {
    DioError error;
    assert_null(dio_sheet_load(path, &error));
    assert_contains(error.message, cause);
}

// The sheet of a level whose obj.txt has one row, which outlasts the level. NULL if that is
// refused.
static inline DioSheet *sheet_of_row(const char *row, DioError *error) {
    write_text("tile.txt", "");
    write_text("shapes.txt", "");
    write_text("obj.txt", row);
    DioLevel *level = dio_level_load(".", error);
    DioSheet *sheet = level ? dio_sheet_retain(dio_level_sheet(level, 1)) : NULL;
    dio_level_destroy(level);
    return sheet;
}
