// JPEG, through libjpeg-turbo, which reports errors by longjmp.
#include "asset/codec.h"
#include "base/error.h"

#include <setjmp.h>
#include <stdio.h>

// libjpeg needs the headers above.
#include <jpeglib.h>

// And its messages need its configuration.
#include <jerror.h>

// Each scan of a progressive file costs a pass over the image. Encoders write about ten.
enum { MAX_SCANS = 100 };
enum { EXIF_MARKER = JPEG_APP0 + 1, EXIF_NAME_SIZE = 6 };

typedef struct JpegDecoder {
    struct jpeg_decompress_struct jpeg; // first, so that callbacks can find the rest
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Orientation orientation;
    DioImage *image;
    DioError *error;
} JpegDecoder;

static void give_up(JpegDecoder *decoder, const char *cause) {
    dio_set_error(decoder->error, DIO_ERROR_DATA, "damaged JPEG: %s", cause);
    longjmp(decoder->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    give_up((JpegDecoder *)jpeg, message);
}

// Most warnings mean that pixels are lost, and that libjpeg would make some up.
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                    code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    JpegDecoder *decoder = (JpegDecoder *)jpeg;
    if (decoder->jpeg.input_scan_number > MAX_SCANS)
        give_up(decoder, "too many scans");
}

// Adobe's programs, which write nearly all such files, store 255 for no ink.
static void inks_to_colors(DioColor *row, int width) {
    for (int x = 0; x < width; x++) {
        const uint8_t *ink = (const uint8_t *)&row[x];
        row[x] = DIO_RGB((ink[0] * ink[3] + 127) / 255, (ink[1] * ink[3] + 127) / 255,
                         (ink[2] * ink[3] + 127) / 255);
    }
}

// XMP data uses the same marker, and may come first.
static Orientation find_orientation(jpeg_saved_marker_ptr marker) {
    for (; marker; marker = marker->next)
        if (marker->data_length > EXIF_NAME_SIZE && memcmp(marker->data, "Exif", 5) == 0)
            return dio_exif_orientation(marker->data + EXIF_NAME_SIZE,
                                        marker->data_length - EXIF_NAME_SIZE);
    return (Orientation){0};
}

static bool read_header(JpegDecoder *decoder, const uint8_t *bytes, size_t size) {
    if (setjmp(decoder->escape))
        return false;
    j_decompress_ptr jpeg = &decoder->jpeg;
    jpeg->err = jpeg_std_error(&decoder->errors);
    decoder->errors.error_exit = on_error;
    decoder->errors.emit_message = on_message;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, bytes, (unsigned long)size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    decoder->orientation = find_orientation(jpeg->marker_list);
    return true;
}

static bool read_pixels(JpegDecoder *decoder) {
    if (setjmp(decoder->escape))
        return false;
    j_decompress_ptr jpeg = &decoder->jpeg;
    decoder->image =
        dio_image_create((int)jpeg->image_width, (int)jpeg->image_height, decoder->error);
    if (!decoder->image)
        return false;

    bool inks = jpeg->out_color_space == JCS_CMYK;
    if (!inks)
        jpeg->out_color_space = JCS_EXT_BGRA;
    jpeg_start_decompress(jpeg);
    for (int y = 0; y < decoder->image->height; y++) {
        DioColor *row = image_row(decoder->image, y);
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
        if (inks)
            inks_to_colors(row, decoder->image->width);
    }
    jpeg_finish_decompress(jpeg);
    return true;
}

DioImage dio_jpeg_measure(const uint8_t *bytes, size_t size) {
    JpegDecoder decoder = {0};
    DioImage header = {0};
    if (read_header(&decoder, bytes, size))
        header = dio_upright_size((int)decoder.jpeg.image_width, (int)decoder.jpeg.image_height,
                                  decoder.orientation);
    jpeg_destroy_decompress(&decoder.jpeg);
    return header;
}

DioImage *dio_jpeg_decode(const uint8_t *bytes, size_t size, DioError *error) {
    JpegDecoder decoder = {.progress.progress_monitor = on_progress, .error = error};
    bool ok = read_header(&decoder, bytes, size) && read_pixels(&decoder);
    jpeg_destroy_decompress(&decoder.jpeg);
    if (ok)
        return dio_turn_upright(decoder.image, decoder.orientation, error);
    dio_image_destroy(decoder.image);
    return NULL;
}
