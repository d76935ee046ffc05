// Loop tags, and how a voice goes round its loop and leaves it.
#include "audio/encode.h"
#include "audio/files.h"
#include "audio/formats/tags.h"
#include "audio/mixer.h"
#include "audio/reader.h"
#include "audio/sound.h"

#include <string.h>

#define SCRATCH BINARY_DIR "/tests/audio_loops"

enum { RATE = 8000 };

static void assert_loop(DioSound *sound, int start, int end) {
    assert_int_equal(sound->loop_start, start);
    assert_int_equal(sound->loop_end, end);
    dio_sound_release(sound);
}

TEST(loop_tags_are_read_in_each_spelling) {
    const struct {
        const char *first, *second;
        int start, end;
    } cases[] = {
        {"LOOPSTART=100", "LOOPLENGTH=200", 100, 300},
        {"LOOPEND=300", "LOOPSTART=100", 100, 300},
        {"loop_start= 100 ", "Loop-End=300", 100, 300},
        {"LOOP START=100", NULL, 100, 1000},
        {"LOOP_LENGTH=200", NULL, 0, 200},
        {"LOOP_START=0.0125", "LOOP_END=0:00:00.1", 100, 800},
        {"COMMENT=LOOPSTART=100", "COMMENT=LOOPLENGTH=200", 100, 300},
        {"LOOPSTART=100", "LOOPLENGTH=0", 100, 1000},
        {"LOOPSTART=100", "LOOPEND=5000", 100, 1000},
        // These mean nothing, and the whole file loops.
        {"LOOPSTART=1000", NULL, 0, 1000},
        {"LOOPSTART=300", "LOOPEND=100", 0, 1000},
        {"LOOPSTART=-100", "LOOPEND=soon", 0, 1000},
        {"LOOPSTART=1e300", "TITLE=LOOPSTART=100", 0, 1000},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer ogg = {0};
        put_ogg(&ogg,
                (OggRecipe){1, RATE, 1000, chirp, .comments = {cases[i].first, cases[i].second}});
        assert_loop(dio_sound_decode(ogg.items, (size_t)ogg.count, NULL), cases[i].start,
                    cases[i].end);
        free(ogg.items);
    }
    LoopTags loop = {0};
    dio_loop_read_comment("LOOPEND=1:01:01.5", 17, 100, &loop);
    assert_int_equal(loop.end, 366150);
}

TEST(id3_loop_tags_may_be_in_utf_16) {
    const char tag[] = "ID3\3\0\0\0\0\0\x27TXXX\0\0\0\x1d\0\0\1"
                       "\xff\xfeL\0O\0O\0P\0E\0N\0D\0\0\0\xfe\xff\0"
                       "4\0"
                       "2\0\0\0\0";
    LoopTags loop = {0};
    dio_id3_read_loop((const uint8_t *)tag, sizeof tag - 1, RATE, &loop);
    assert_int_equal(loop.end, 42);
}

// Its samples are their own numbers, over 32768. A sampler chunk gives the loop's last frame.
static DioSound *counting_wav(int frames, int loop_start, int loop_end) {
    Buffer wav = {0};
    put_bytes(&wav, "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0data",
              40);
    put_little_endian(&wav, 2 * (uint64_t)frames, 4);
    for (int i = 0; i < frames; i++)
        put_little_endian(&wav, (uint64_t)i, 2);
    put_bytes(&wav, "smpl\x3c\0\0\0", 8);
    const int sampler[15] = {[7] = 1, [11] = loop_start, [12] = loop_end - 1};
    for (int i = 0; i < COUNT_OF(sampler); i++)
        put_little_endian(&wav, (uint64_t)sampler[i], 4);
    DioSound *sound = dio_sound_decode(wav.items, (size_t)wav.count, NULL);
    free(wav.items);
    return sound;
}

// Plays `sound`, looping for so many blocks, and holds it to the frames of `whole`.
static void assert_plays(DioSound *sound, const DioSound *whole, int start, int end, int blocks) {
    DioMixer *mixer = dio_mixer_create(RATE, NULL);
    assert_true(dio_mixer_add(mixer, "it", sound, NULL));
    DioPlayOptions options = dio_play_options();
    options.loop = blocks > 0;
    DioVoice voice = dio_mixer_play(mixer, "it", &options, NULL);
    // The repeat that has begun when looping stops is the last.
    int played = blocks * BLOCK, repeats = played < end ? 0 : (played - start) / (end - start);
    float heard[BLOCK][2];
    dio_mixer_mix(mixer, heard[0], MIXER_LATENCY);
    for (int block = 1, frame = 0; frame < whole->frames + BLOCK; block++) {
        dio_voice_set_loop(mixer, voice, block < blocks);
        dio_mixer_update(mixer);
        dio_mixer_mix(mixer, heard[0], BLOCK);
        for (int i = 0; i < BLOCK; i++) {
            assert_true(heard[i][0] == (frame < whole->frames ? whole->planes.samples[frame] : 0));
            if (++frame == end && repeats-- > 0)
                frame = start;
        }
    }
    assert_false(dio_voice_playing(mixer, voice));
    dio_mixer_destroy(mixer);
}

TEST(a_wav_goes_round_its_sampler_loop_and_then_plays_its_tail) {
    const int loops[][2] = {{300, 700}, {1, 2}, {999, 1000}, {256, 512}};
    for (int i = 0; i < COUNT_OF(loops); i++) {
        DioSound *sound = counting_wav(1000, loops[i][0], loops[i][1]);
        assert_true(sound->planes.samples[512] == 512 / 32768.0f);
        for (int blocks = 0; blocks < 12; blocks++)
            assert_plays(sound, sound, loops[i][0], loops[i][1], blocks);
        dio_sound_release(sound);
    }
}

static double warble(int channel, int frame, int rate) {
    return chirp(channel, frame % 9973, rate);
}

// A stream holds 2^17 frames, so it copies a shorter loop and seeks for a longer one.
TEST(streamed_music_loops_and_leaves_its_loop_on_the_very_frame) {
    const struct {
        const char *start_tag, *end_tag;
        int start, end;
    } cases[] = {{"LOOPSTART=5001", "LOOPEND=140003", 5001, 140003},
                 {"LOOPSTART=1000", "LOOPEND=1007", 1000, 1007},
                 {"LOOPSTART=20000", "LOOPEND=150000", 20000, 150000},
                 {"LOOPSTART=0", "LOOPEND=150000", 0, 150000}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer ogg = {0};
        put_ogg(&ogg, (OggRecipe){1, RATE, 150000, warble, 50,
                                  .comments = {cases[i].start_tag, cases[i].end_tag}});
        save_buffer(&ogg, SCRATCH ".ogg");
        free(ogg.items);
        DioSound *whole = dio_sound_load(SCRATCH ".ogg", NULL);
        DioSound *music = dio_sound_load_streamed(SCRATCH ".ogg", NULL);
        assert_true(sound_is_streamed(music));
        const int blocks[] = {0, 546, 1500}; // the second stops just before the first loop's end
        for (int b = 0; b < COUNT_OF(blocks); b++)
            assert_plays(music, whole, cases[i].start, cases[i].end, blocks[b]);
        dio_sound_release(whole);
        dio_sound_release(music);
    }
}

// Its notes ring on over the loop's end, so a module is played on, and not started again.
TEST(a_module_keeps_time_round_its_loop) {
    DioSound *sound = dio_sound_load_streamed(SOURCE_DIR "/tests/audio/files/tune.it", NULL);
    SoundReader reader = {.file = &sound->file};
    enum { PATTERN = 23040 };
    static float first[2 * PATTERN], again[2 * PATTERN];
    for (int pattern = 0; pattern < 4; pattern++) {
        if (pattern >= 2)
            dio_reader_seek(&reader, PATTERN);
        Planes planes = {pattern == 3 ? again : first, 2, PATTERN};
        assert_true(dio_reader_read(&reader, &planes, 0, PATTERN, NULL));
    }
    assert_memory_equal(first + 100, again + 100, (PATTERN - 100) * sizeof *first);
    assert_true(fabsf(again[1010]) + fabsf(again[1030]) > 0.02f);
    dio_reader_close(&reader);
    assert_loop(sound, PATTERN, 2 * PATTERN);
}

TEST(music_that_was_loaded_earlier_starts_without_decoding) {
    enum { FRAMES = 2 * RING_FRAMES };
    float *heard[3];
    for (int i = 0; i < COUNT_OF(heard); i++) {
        DioMixer *mixer = dio_mixer_create(44100, NULL);
        assert_true(
            dio_mixer_load_music(mixer, "m", SOURCE_DIR "/tests/audio/files/loop.ogg", NULL));
        for (int update = 0; update < 20 * i; update++) // none, too few, and enough
            dio_mixer_update(mixer);
        const Stream *spare = dio_mixer_find(mixer, "m")->spare;
        assert_int_equal(spare && spare->decoded == RING_FRAMES, i == 2);
        DioPlayOptions options = dio_play_options_music();
        assert_true(dio_mixer_play(mixer, "m", &options, NULL));
        assert_true(!spare || mixer->voices[0].stream == spare);
        heard[i] = calloc(2 * (size_t)FRAMES, sizeof(float));
        for (ptrdiff_t at = 0; at < FRAMES; at += FRAMES / 4) {
            dio_mixer_mix(mixer, heard[i] + 2 * at, FRAMES / 4);
            dio_mixer_update(mixer);
        }
        assert_memory_equal(heard[i], heard[0], 2 * sizeof(float) * FRAMES);
        dio_mixer_destroy(mixer);
    }
    for (int i = 0; i < COUNT_OF(heard); i++)
        free(heard[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loop_tags_are_read_in_each_spelling),
        cmocka_unit_test(id3_loop_tags_may_be_in_utf_16),
        cmocka_unit_test(a_wav_goes_round_its_sampler_loop_and_then_plays_its_tail),
        cmocka_unit_test(streamed_music_loops_and_leaves_its_loop_on_the_very_frame),
        cmocka_unit_test(music_that_was_loaded_earlier_starts_without_decoding),
        cmocka_unit_test(a_module_keeps_time_round_its_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
