#include "audio/encode.h"
#include "audio/listen.h"
#include "base/file.h"

#include <string.h>

#define SCRATCH BINARY_DIR "/tests/audio_files"

enum { PCM = 1, FLOAT = 3, EXTENSIBLE = 0xfffe };

typedef struct WavFormat {
    int encoding, bits, channels, rate;
    bool extensible;
} WavFormat;

// Each channel has its own pitch.
static double tone(int channel, int frame, int rate) {
    return 0.5 * wave(1000 + 500 * channel, frame, rate);
}

static void put_sample(Buffer *wav, WavFormat format, double sample) {
    if (format.encoding == FLOAT)
        put_bytes(wav, &(float){(float)sample}, sizeof(float));
    else
        put_little_endian(
            wav, (uint64_t)(llround(ldexp(sample, format.bits - 1)) + (format.bits == 8 ? 128 : 0)),
            format.bits / 8);
}

// A fifth of a second, after a chunk of odd length that readers must pass over.
static Buffer make_wav(WavFormat format) {
    int frames = format.rate / 5, frame_bytes = format.channels * format.bits / 8;
    int format_bytes = format.extensible ? 40 : 16;
    Buffer wav = {0};
    put_bytes(&wav, "RIFF", 4);
    put_little_endian(&wav, 32 + (uint64_t)format_bytes + (uint64_t)frames * (uint64_t)frame_bytes,
                      4);
    put_bytes(&wav, "WAVEnote\3\0\0\0abc\0fmt ", 20);
    const int fields[][2] = {{format_bytes, 4},
                             {format.extensible ? EXTENSIBLE : format.encoding, 2},
                             {format.channels, 2},
                             {format.rate, 4},
                             {format.rate * frame_bytes, 4},
                             {frame_bytes, 2},
                             {format.bits, 2},
                             {22, 2},
                             {format.bits, 2},
                             {0, 4},
                             {format.encoding, 2}};
    for (int i = 0; i < (format.extensible ? 11 : 7); i++)
        put_little_endian(&wav, (uint64_t)fields[i][0], fields[i][1]);
    if (format.extensible)
        put_bytes(&wav, "\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 14);
    put_bytes(&wav, "data", 4);
    put_little_endian(&wav, (uint64_t)frames * (uint64_t)frame_bytes, 4);
    for (int i = 0; i < frames * format.channels; i++)
        put_sample(&wav, format, tone(i % format.channels, i / format.channels, format.rate));
    return wav;
}

static void put_tones(Buffer *ogg, int channels, int rate, int frames) {
    put_ogg(ogg, (OggRecipe){channels, rate, frames, tone, .packets_per_page = 8});
}

// Frees the file.
static void assert_plays_tones(Buffer file, int channels, float tolerance) {
    DioError error = {0};
    DioSound *sound = dio_sound_decode(file.items, (size_t)file.count, &error);
    assert_string_equal(error.message, "");
    assert_float_equal(dio_sound_seconds(sound), 0.2f, 1e-4f);
    DioMixer *mixer = mixer_with("tones", sound);
    assert_true(dio_mixer_play(mixer, "tones", NULL, NULL));
    Frame heard[TENTH];
    listen_to(mixer, heard);
    float level = channels > 2 ? 0.5f / (float)channels : 0.5f;
    assert_float_equal(amplitude(heard, LEFT, 1000), level, tolerance);
    assert_float_equal(amplitude(heard, RIGHT, channels == 1 ? 1000 : 1500), level, tolerance);
    if (channels == 2)
        assert_float_equal(amplitude(heard, RIGHT, 1000), 0, tolerance);
    dio_mixer_destroy(mixer);
    free(file.items);
}

TEST(every_kind_of_wav_plays_at_its_pitch) {
    const WavFormat formats[] = {
        {PCM, 8, 1, 8000, false},      {PCM, 16, 2, 44100, false}, {PCM, 24, 2, 96000, false},
        {PCM, 32, 1, 11025, false},    {PCM, 24, 6, 48000, true},  {FLOAT, 32, 2, 22050, true},
        {FLOAT, 32, 1, 192000, false}, {PCM, 16, 1, 12345, true},  {PCM, 8, 2, 768000, false},
        {PCM, 64, 2, 8000, true},      {PCM, 16, 18, 48000, true}};
    for (int i = 0; i < COUNT_OF(formats); i++)
        assert_plays_tones(make_wav(formats[i]), formats[i].channels, 0.004f);
}

TEST(ogg_plays_at_its_pitch) {
    Buffer mono = {0}, stereo = {0};
    put_tones(&mono, 1, 22050, 4410);
    assert_plays_tones(mono, 1, 0.02f);
    put_tones(&stereo, 2, 44100, 8820);
    put_bytes(&stereo, "TAG at the end, as some editors add", 35);
    assert_plays_tones(stereo, 2, 0.02f);
}

static DioMixer *start_music(bool streamed, DioVoice *voice) {
    DioMixer *mixer = dio_mixer_create(RATE, NULL);
    assert_true(
        (streamed ? dio_mixer_load_music : dio_mixer_load)(mixer, "m", SCRATCH ".ogg", NULL));
    DioPlayOptions options = dio_play_options_music();
    *voice = dio_mixer_play(mixer, "m", &options, NULL);
    return mixer;
}

static void save_music(void) {
    Buffer ogg = {0};
    put_tones(&ogg, 2, 44100, 30001);
    save_buffer(&ogg, SCRATCH ".ogg");
    free(ogg.items);
}

TEST(streaming_gives_the_same_samples_through_loops_and_to_the_end) {
    save_music();
    DioVoice voices[2];
    DioMixer *mixers[2] = {start_music(false, voices), start_music(true, voices + 1)};
    for (int tenth = 0; tenth < 50; tenth++) {
        Frame heard[2][TENTH];
        for (int i = 0; i < 2; i++) {
            dio_voice_set_loop(mixers[i], voices[i], tenth < 35);
            dio_mixer_update(mixers[i]);
            dio_mixer_mix(mixers[i], heard[i][0], TENTH);
            // The sixth repeat ends at 4.08 seconds.
            assert_int_equal(dio_voice_playing(mixers[i], voices[i]), tenth < 40);
        }
        assert_memory_equal(heard[0], heard[1], sizeof *heard);
    }
    dio_mixer_destroy(mixers[0]);
    dio_mixer_destroy(mixers[1]);
}

TEST(music_outlasts_a_stall_and_then_waits) {
    save_music();
    DioVoice voice;
    DioMixer *mixer = start_music(true, &voice);
    Frame heard[TENTH];
    skip_frames(mixer, 22 * TENTH);
    listen_to(mixer, heard);
    assert_float_equal(amplitude(heard, LEFT, 1000), 0.5f, 0.02f);
    skip_frames(mixer, RATE);
    listen_to(mixer, heard);
    assert_float_equal(amplitude(heard, LEFT, 1000), 0, 0);
    dio_mixer_update(mixer);
    listen_to(mixer, heard);
    assert_float_equal(amplitude(heard, LEFT, 1000), 0.5f, 0.02f);
    dio_mixer_destroy(mixer);
}

static void assert_refused(const Buffer *file, int size) {
    DioError error = {0};
    assert_null(dio_sound_decode(file->items, (size_t)size, &error));
    assert_int_equal(error.code, DIO_ERROR_DATA);
}

TEST(cut_and_damaged_files_are_refused) {
    Buffer wav = make_wav((WavFormat){PCM, 16, 1, 4000, true}), ogg = {0};
    put_tones(&ogg, 1, 22050, 11025);
    for (int size = 0; size < wav.count; size++)
        assert_refused(&wav, size);
    for (int at = 0; at < ogg.count; at++) {
        assert_refused(&ogg, at);
        ogg.items[at] ^= 0x10;
        assert_refused(&ogg, ogg.count);
        ogg.items[at] ^= 0x10;
    }
    // WAV has no checksum, so a changed header may still make sense.
    DioRandom random = {1};
    for (int round = 0; round < 500; round++) {
        uint8_t *byte = &wav.items[dio_random_int(&random, 4, 80)], kept = *byte;
        *byte = (uint8_t)dio_random_bits(&random);
        DioError error = {0};
        DioSound *sound = dio_sound_decode(wav.items, (size_t)wav.count, &error);
        assert_true(sound ? dio_sound_seconds(sound) > 0 : error.code != DIO_OK);
        dio_sound_release(sound);
        *byte = kept;
    }
    ogg.count--;
    save_buffer(&ogg, SCRATCH "_cut.ogg");
    DioError error;
    assert_null(dio_sound_load_streamed(SCRATCH "_cut.ogg", &error));
    assert_non_null(strstr(error.message, "_cut.ogg: the Ogg file is cut short"));
    free(wav.items);
    free(ogg.items);
}

TEST(written_wav_has_the_standard_bytes) {
    DioWavWriter *wav = dio_wav_open(SCRATCH ".wav", 2, 44100, NULL);
    assert_true(dio_wav_write(wav, (float[]){0.5f, -1}, 1, NULL));
    assert_true(dio_wav_write(wav, (float[]){7, NAN}, 1, NULL));
    assert_true(dio_wav_close(wav, NULL));
    const char expected[] = "RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x44\xac\0\0\x10\xb1\2\0\4\0"
                            "\x10\0data\x08\0\0\0\0\x40\0\x80\xff\x7f\0\0";
    Bytes file;
    assert_true(dio_file_read(SCRATCH ".wav", 100, &file, NULL));
    assert_int_equal(file.size, sizeof expected - 1);
    assert_memory_equal(file.data, expected, file.size);
    free(file.data);
    DioError error;
    assert_null(dio_wav_open(SCRATCH "/no/folder.wav", 2, 44100, &error));
    assert_int_equal(error.code, DIO_ERROR_FILE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_wav_plays_at_its_pitch),
        cmocka_unit_test(ogg_plays_at_its_pitch),
        cmocka_unit_test(streaming_gives_the_same_samples_through_loops_and_to_the_end),
        cmocka_unit_test(music_outlasts_a_stall_and_then_waits),
        cmocka_unit_test(cut_and_damaged_files_are_refused),
        cmocka_unit_test(written_wav_has_the_standard_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
