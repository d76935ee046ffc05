// Files as real tools write them, and as they are joined, tagged, cut and misnamed.
#include "audio/encode.h"
#include "audio/files.h"
#include "audio/reader.h"
#include "audio/sound.h"
#include "base/file.h"

#include <string.h>

#define FILES SOURCE_DIR "/tests/audio/files"
#define SCRATCH BINARY_DIR "/tests/audio_formats"

static void put_file(Buffer *buffer, const char *name) {
    char path[1000];
    snprintf(path, sizeof path, FILES "/%s", name);
    Bytes file;
    assert_true(dio_file_read(path, 1 << 20, &file, NULL));
    put_bytes(buffer, file.data, file.size);
    free(file.data);
}

// Empties the buffer.
static DioSound *decode(Buffer *file) {
    DioError error = {0};
    DioSound *sound = dio_sound_decode(file->items, (size_t)file->count, &error);
    assert_string_equal(error.message, "");
    free(file->items);
    *file = (Buffer){0};
    return sound;
}

static DioSound *decode_file(const char *name) {
    Buffer file = {0};
    put_file(&file, name);
    return decode(&file);
}

// That frames from `at` on are a chirp from its frame `first`, to within lossy coding.
static void assert_chirp(const DioSound *sound, int at, int first, int frames, int channels) {
    assert_true(at + frames <= sound->frames);
    double squares = 0;
    for (int side = 0; side < sound->planes.channels; side++)
        for (int i = 0; i < frames; i++)
            squares += pow(plane(&sound->planes, side)[at + i] -
                               chirp(side % channels, first + i, sound->rate),
                           2);
    assert_true(sqrt(squares / frames / sound->planes.channels) < 0.016);
}

TEST(every_recording_plays_whole_and_loops_where_it_says) {
    for (int streamed = 0; streamed < 2; streamed++)
        for (int i = 0; i < COUNT_OF(recordings); i++)
            assert_true(recording_plays_right(FILES, &recordings[i], streamed));
}

TEST(every_module_plays_its_notes_and_loops_at_its_jump) {
    for (int streamed = 0; streamed < 2; streamed++)
        for (int i = 0; i < COUNT_OF(modules); i++)
            assert_true(module_plays_right(FILES, modules[i], streamed));
}

TEST(wav_codings_give_the_same_samples_as_other_decoders) {
    const char *const names[][2] = {{"a-law.wav", "a-law.decoded.wav"},
                                    {"mu-law.wav", "mu-law.decoded.wav"},
                                    {"ima-adpcm.wav", "ima-adpcm.decoded.wav"},
                                    {"ms-adpcm.wav", "ms-adpcm.decoded.wav"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        DioSound *ours = decode_file(names[i][0]), *theirs = decode_file(names[i][1]);
        for (int side = 0; side < 2; side++)
            assert_memory_equal(plane(&ours->planes, side), plane(&theirs->planes, side),
                                1201 * sizeof(float));
        dio_sound_release(ours);
        dio_sound_release(theirs);
    }
}

// Frees the file.
static void assert_seeks_exactly(Buffer file) {
    SoundFile scanned = {0};
    Buffer copy = {0};
    put_bytes(&copy, file.items, (size_t)file.count);
    assert_true(dio_sound_scan(&scanned, dio_file_codecs, file.items, (size_t)file.count, NULL));
    DioSound *whole = decode(&copy);
    SoundReader reader = {.file = &scanned};
    DioRandom random = {1};
    for (int round = 0; round < 30; round++) {
        float samples[2 * 700];
        Planes read = {samples, whole->planes.channels, 700};
        int last = (int)whole->frames - 1;
        int at = round == 0 ? last : round == 1 ? 0 : dio_random_int(&random, 0, last);
        int frames = last - at < read.length ? last - at + 1 : read.length;
        dio_reader_seek(&reader, at);
        assert_true(dio_reader_read(&reader, &read, 0, frames, NULL));
        for (int side = 0; side < read.channels; side++)
            for (int i = 0; i < frames; i++)
                assert_true(fabsf(plane(&read, side)[i] - plane(&whole->planes, side)[at + i]) <
                            1e-6f);
    }
    dio_reader_close(&reader);
    dio_sound_release(whole);
    free(scanned.parts.items);
    free(file.items);
}

TEST(a_seek_lands_on_its_frame) {
    for (int i = 0; i < COUNT_OF(recordings); i++) {
        Buffer file = {0};
        put_file(&file, recordings[i].name);
        assert_seeks_exactly(file);
    }
    Buffer mp3 = {0}, ogg = {0};
    for (int i = 0; i < 6; i++) // long enough that a seek starts part way
        put_file(&mp3, i < 4 ? "bare.mp3" : "cover.mp3");
    assert_seeks_exactly(mp3);
    put_ogg(&ogg, (OggRecipe){2, 44100, 40000, chirp, 8, .first_position = -300});
    put_ogg(&ogg, (OggRecipe){1, 44100, 20000, chirp, .first_position = 1 << 30});
    assert_seeks_exactly(ogg);
}

TEST(joined_oggs_play_whole_however_short) {
    const int lengths[] = {2000, 1, 9000, 130, 2000};
    for (int packets_per_page = 0; packets_per_page < 3; packets_per_page++) {
        Buffer ogg = {0};
        for (int i = 0; i < COUNT_OF(lengths); i++) {
            put_ogg(&ogg,
                    (OggRecipe){2, 22050, lengths[i], chirp, .packets_per_page = packets_per_page});
            put_bytes(&ogg, "TAG of an editor", i == 2 ? 16 : 0);
        }
        DioSound *sound = decode(&ogg);
        assert_int_equal(sound->frames, 13131);
        assert_chirp(sound, 0, 0, 2000, 2);
        assert_chirp(sound, 2001, 0, 9000, 2);
        assert_chirp(sound, 11131, 0, 2000, 2);
        dio_sound_release(sound);
    }
}

TEST(joined_files_come_to_their_highest_rate_and_to_stereo) {
    Buffer file = {0};
    put_ogg(&file, (OggRecipe){1, 11025, 3000, .signal = chirp});
    put_ogg(&file, (OggRecipe){2, 44100, 5000, .signal = chirp});
    save_buffer(&file, SCRATCH ".ogg");
    DioSound *sounds[] = {decode(&file), dio_sound_load_streamed(SCRATCH ".ogg", NULL)};
    for (int i = 0; i < COUNT_OF(sounds); i++) {
        assert_int_equal(sounds[i]->rate, 44100);
        assert_int_equal(sounds[i]->frames, 17000);
        assert_chirp(sounds[i], 0, 0, 12000, 1);
        assert_chirp(sounds[i], 12000, 0, 5000, 2);
        dio_sound_release(sounds[i]);
    }
    put_file(&file, "cover.mp3");
    put_file(&file, "loop.mp3");
    DioSound *mp3 = decode(&file);
    assert_int_equal(mp3->frames, 2 * 11026);
    assert_chirp(mp3, 11026, 0, 11026, 2);
    dio_sound_release(mp3);
}

TEST(an_ogg_that_was_cut_from_a_longer_one_starts_where_it_says) {
    Buffer ogg = {0};
    put_ogg(&ogg, (OggRecipe){1, 22050, 9000, chirp, 8, .first_position = 123456});
    put_ogg(&ogg, (OggRecipe){1, 22050, 9000, chirp, 8, .first_position = -777});
    DioSound *sound = decode(&ogg);
    assert_int_equal(sound->frames, 18000 - 777);
    assert_chirp(sound, 0, 0, 9000, 1);
    assert_chirp(sound, 9000, 777, 9000 - 777, 1);
    dio_sound_release(sound);
}

TEST(an_ogg_need_not_flag_its_last_page) {
    for (int packets_per_page = 0; packets_per_page < 2; packets_per_page++) {
        Buffer ogg = {0};
        put_ogg(&ogg, (OggRecipe){1, 22050, 3000, chirp, packets_per_page, .unflagged = true});
        DioSound *sound = decode(&ogg);
        assert_int_equal(sound->frames, 3000);
        assert_chirp(sound, 0, 0, 3000, 1);
        dio_sound_release(sound);
    }
}

TEST(an_id3_tag_may_come_before_anything_and_hold_anything) {
    const char *const names[] = {"cover.mp3", "loop.flac", "loop.ogg"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Buffer file = {0};
        put_bytes(&file, "ID3\3\0\0\0\0\x40\0", 10); // of 8192 bytes
        put_file(&file, "bare.mp3");
        while (file.count < 10 + 8192)
            put_little_endian(&file, 0, 1);
        put_file(&file, names[i]);
        put_bytes(&file, "TAG", 3);
        for (int rest = 0; rest < 125; rest++)
            put_little_endian(&file, 0xff, 1);
        DioSound *sound = decode(&file);
        assert_int_equal(sound->frames, 11026);
        assert_chirp(sound, 0, 0, 11026, 2);
        dio_sound_release(sound);
    }
}

TEST(a_recorded_mp3_stream_may_start_and_end_anywhere) {
    Buffer file = {0};
    put_file(&file, "bare.mp3"); // 11 packets, of 626 or 627 bytes
    DioSound *sound = dio_sound_decode(file.items + 100, (size_t)file.count - 200, NULL);
    assert_int_equal(sound->frames, 9 * 1152);
    assert_chirp(sound, 3 * 1152, 4 * 1152 - 1105, 6 * 1152, 2);
    dio_sound_release(sound);
    free(file.items);
}

TEST(wav_chunks_may_be_unpadded_unsized_or_out_of_order) {
#define FORMAT "fmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0"
#define SAMPLES "\xc0\x40\xa0"
#define WAV(chunks) \
    { "RIFF\0\0\0\0WAVE" chunks, sizeof("RIFF\0\0\0\0WAVE" chunks) - 1 }
    const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        WAV("note\3\0\0\0abc" FORMAT "data\3\0\0\0" SAMPLES),
        WAV("data\3\0\0\0" SAMPLES "\0" FORMAT),
        WAV(FORMAT "data\0\0\0\0" SAMPLES),
        WAV(FORMAT "data\0\0\0\x80" SAMPLES),
        WAV(FORMAT "data\3\0\0\0" SAMPLES "\0LIST\xff\0\0\0INFO"),
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        DioSound *sound = dio_sound_decode(files[i].bytes, files[i].size, NULL);
        assert_int_equal(sound->frames, 3);
        assert_memory_equal(sound->planes.samples, ((float[]){0.5f, -0.5f, 0.25f}),
                            3 * sizeof(float));
        dio_sound_release(sound);
    }
}

static void assert_refused(const void *bytes, size_t size, const char *words) {
    assert_true(dio_file_write(SCRATCH ".wav", bytes, size, NULL));
    for (int streamed = 0; streamed < 2; streamed++) {
        DioError error = {0};
        assert_null((streamed ? dio_sound_load_streamed : dio_sound_load)(SCRATCH ".wav", &error));
        if (!strstr(error.message, "formats.wav: ") || !strstr(error.message, words))
            fail_msg("\"%s\" lacks the file's name or \"%s\"", error.message, words);
    }
}

// Drops so many bytes from its end.
static void assert_file_refused(const char *name, int dropped, const char *words) {
    Buffer file = {0};
    put_file(&file, name);
    assert_refused(file.items, (size_t)(file.count - dropped), words);
    free(file.items);
}

TEST(a_file_that_is_cut_short_is_refused_even_as_music) {
    const char *const names[] = {"cover.mp3", "loop.flac", "loop.ogg", "rf64.wav", "tune.mod"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_file_refused(names[i], 2000, "cut short");
    assert_refused("ID3\3\0\0\0\0\x40\0cover", 15, "cut short");
}

TEST(a_damaged_flac_is_refused) {
    Buffer file = {0};
    put_file(&file, "loop.flac");
    file.items[file.count / 2] ^= 0x10;
    DioError error;
    assert_null(dio_sound_decode(file.items, (size_t)file.count, &error));
    assert_string_equal(error.message, "the FLAC data is damaged");
    free(file.items);
}

TEST(a_format_that_is_not_read_is_named_with_its_cure) {
    assert_file_refused("opus.ogg", 0, "an Opus file, which is not read: convert it to Ogg Vorbis");
    assert_file_refused("gsm.wav", 0, "holds GSM 6.10 (format 0x31), which is not read: export");
    assert_refused("\xff\xfb\x00\x64", 4, "a free-format MP3, which is not read: encode it");
    uint8_t mod[3000] = {[45] = 64, [470] = 1}; // the first instrument's volume, and one position
    assert_refused(mod, sizeof mod, "MOD of 15 instruments, which is not read: open it in OpenMPT");
    mod[950] = 1;
    memcpy(mod + 1080, (uint8_t[]){'F', 'L', 'T', '8'}, 4);
    assert_refused(mod, sizeof mod, "a rare kind of MOD");
    assert_refused("MThd\0\0\0\6", 8, "a MIDI file");
    assert_refused("\0\0\0\x1c"
                   "ftypM4A ",
                   12, "M4A");
    assert_refused("ID3\3\0\0\0\0\0\0\xff\xf1\x50\x80", 14, "an AAC file");
    assert_refused("\x30\x26\xb2\x75\x8e\x66", 6, "a WMA file");
    assert_refused("FORM\0\0\0\4AIFF", 12, "an AIFF file");
    assert_refused("hello", 5, "not a WAV, Ogg Vorbis, FLAC, MP3, MOD, XM, S3M or IT file");
    assert_refused("", 0, "empty");
}

TEST(a_page_that_lacks_a_codec_says_so) {
    Buffer file = {0};
    put_file(&file, "bare.mp3");
    const Codec *const codecs[FORMAT_COUNT] = {[FORMAT_WAV] = &dio_wav_codec};
    DioError error;
    assert_false(dio_sound_scan(&(SoundFile){0}, codecs, file.items, (size_t)file.count, &error));
    assert_non_null(strstr(error.message, "data folder"));
    free(file.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recording_plays_whole_and_loops_where_it_says),
        cmocka_unit_test(every_module_plays_its_notes_and_loops_at_its_jump),
        cmocka_unit_test(wav_codings_give_the_same_samples_as_other_decoders),
        cmocka_unit_test(a_seek_lands_on_its_frame),
        cmocka_unit_test(joined_oggs_play_whole_however_short),
        cmocka_unit_test(joined_files_come_to_their_highest_rate_and_to_stereo),
        cmocka_unit_test(an_ogg_that_was_cut_from_a_longer_one_starts_where_it_says),
        cmocka_unit_test(an_ogg_need_not_flag_its_last_page),
        cmocka_unit_test(an_id3_tag_may_come_before_anything_and_hold_anything),
        cmocka_unit_test(a_recorded_mp3_stream_may_start_and_end_anywhere),
        cmocka_unit_test(wav_chunks_may_be_unpadded_unsized_or_out_of_order),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused_even_as_music),
        cmocka_unit_test(a_damaged_flac_is_refused),
        cmocka_unit_test(a_format_that_is_not_read_is_named_with_its_cure),
        cmocka_unit_test(a_page_that_lacks_a_codec_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
