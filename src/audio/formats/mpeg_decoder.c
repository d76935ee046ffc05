// mpg123 is what systems package, but its licence, the LGPL, suits only a shared library. Builds
// that link statically use dr_mp3, which is in the public domain.
#include "audio/formats/mpeg.h"
#include "base/error.h"

#include <stdlib.h>

#ifdef DIO_DR_MP3

#define DR_MP3_FLOAT_OUTPUT
#include <dr_mp3.h>

struct MpegDecoder {
    drmp3dec state;
};

MpegDecoder *dio_mpeg_create(DioError *error) {
    return dio_allocate(1, sizeof(MpegDecoder), error);
}

void dio_mpeg_destroy(MpegDecoder *decoder) {
    free(decoder);
}

void dio_mpeg_reset(MpegDecoder *decoder) {
    drmp3dec_init(&decoder->state);
}

bool dio_mpeg_decode(MpegDecoder *decoder, const MpegPacket *packet, float *samples) {
    drmp3dec_frame_info info;
    return drmp3dec_decode_frame(&decoder->state, packet->bytes, packet->size, samples, &info) ==
           packet->frames;
}

#else

#include <mpg123.h>

static mpg123_handle *handle_of(MpegDecoder *decoder) {
    return (mpg123_handle *)decoder;
}

MpegDecoder *dio_mpeg_create(DioError *error) {
    // With these, each packet that goes in comes straight out, whole.
    long flags = MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_NO_READAHEAD | MPG123_IGNORE_INFOFRAME;
    mpg123_handle *handle = mpg123_new(NULL, NULL);
    if (handle && mpg123_param(handle, MPG123_FLAGS, flags, 0) == MPG123_OK &&
        mpg123_open_feed(handle) == MPG123_OK)
        return (MpegDecoder *)handle;
    mpg123_delete(handle);
    dio_out_of_memory(error);
    return NULL;
}

void dio_mpeg_destroy(MpegDecoder *decoder) {
    mpg123_delete(handle_of(decoder));
}

void dio_mpeg_reset(MpegDecoder *decoder) {
    (void)mpg123_open_feed(handle_of(decoder)); // a failure shows in the next packet
}

bool dio_mpeg_decode(MpegDecoder *decoder, const MpegPacket *packet, float *samples) {
    mpg123_handle *handle = handle_of(decoder);
    unsigned char *decoded;
    size_t size = 0;
    int status = mpg123_feed(handle, packet->bytes, (size_t)packet->size);
    if (status == MPG123_OK)
        status = mpg123_decode_frame(handle, NULL, &decoded, &size);
    if (status == MPG123_NEW_FORMAT)
        status = mpg123_decode_frame(handle, NULL, &decoded, &size);
    if (status != MPG123_OK ||
        size != (size_t)packet->frames * (size_t)packet->channels * sizeof *samples) {
        dio_mpeg_reset(decoder); // or what it has kept back would come out late
        return false;
    }
    memcpy(samples, decoded, size);
    return true;
}

#endif
