// The sounds that people bring, and that are not read.
#include "audio/formats/mpeg.h"
#include "base/foreign.h"

#define TO_OGG(extension) \
    "convert it to Ogg Vorbis, as with 'ffmpeg -i sound." extension " -vn sound.ogg'"
#define TO_FLAC(extension) "convert it to FLAC, as with 'ffmpeg -i sound." extension " sound.flac'"
#define FROM_TRACKER "open it in OpenMPT, and save it as IT or XM"
#define RECORD "export it as WAV or Ogg Vorbis from the program that made it"

static const ForeignFormat foreign_sounds[] = {
    {"MThd", NULL, "a MIDI file",
     "it holds notes and no sound, so render it, as with 'fluidsynth -F song.flac font.sf2 "
     "song.mid'"},
    {"RIFF????RMID", NULL, "a MIDI file (RMI)", "render it to WAV or FLAC, as with FluidSynth"},
    {"MUS\x1a", NULL, "Doom music (MUS)", "convert it to MIDI, and render that with FluidSynth"},
    {"OggS????????????????????????OpusHead", NULL, "an Opus file", TO_OGG("opus")},
    {"OggS?????????????????????????FLAC", NULL, "FLAC in an Ogg file", TO_FLAC("oga")},
    {"OggS????????????????????????Speex", NULL, "a Speex file", TO_OGG("spx")},
    {"????ftyp", NULL, "an M4A or MP4 file (AAC or ALAC)", TO_OGG("m4a")},
    {"\xff\xf1", NULL, "an AAC file", TO_OGG("aac")},
    {"\xff\xf9", NULL, "an AAC file", TO_OGG("aac")},
    {"\x30\x26\xb2\x75", NULL, "a WMA file", TO_OGG("wma")},
    {"\x1a\x45\xdf\xa3", NULL, "a WebM or Matroska file", TO_OGG("webm")},
    {"RIFF????AVI ", NULL, "an AVI video", TO_OGG("avi")},
    {"\x0b\x77", NULL, "a Dolby Digital file (AC-3)", TO_OGG("ac3")},
    {"#!AMR", NULL, "an AMR recording", TO_OGG("amr")},
    {"FORM????AIF", NULL, "an AIFF file", TO_FLAC("aiff")},
    {"FORM????8SVX", NULL, "an IFF sound (8SVX)", TO_FLAC("8svx")},
    {"caff", NULL, "a Core Audio file (CAF)", TO_FLAC("caf")},
    {".snd", NULL, "a Sun audio file (AU)", TO_FLAC("au")},
    {"riff\x2e\x91\xcf\x11", NULL, "a Wave64 file", TO_FLAC("w64")},
    {"Creative Voice", NULL, "a Creative Voice file (VOC)", TO_FLAC("voc")},
    {"wvpk", NULL, "a WavPack file", TO_FLAC("wv")},
    {"MAC \x96\x0f", NULL, "a Monkey's Audio file (APE)", TO_FLAC("ape")},
    {"qoaf", NULL, "a QOA file", "convert it to WAV, as with 'qoaconv sound.qoa sound.wav'"},
    {"MMD0", NULL, "an OctaMED module", FROM_TRACKER},
    {"MMD1", NULL, "an OctaMED module", FROM_TRACKER},
    {"MMD3", NULL, "an OctaMED module", FROM_TRACKER},
    {"MTM\x10", NULL, "a MultiTracker module (MTM)", FROM_TRACKER},
    {"MO3\x05", NULL, "a packed module (MO3)", FROM_TRACKER},
    {"\xc1\x83\x2a\x9e", NULL, "an Unreal music package (UMX)", FROM_TRACKER},
    {"NESM\x1a", NULL, "NES music (NSF)", RECORD},
    {"SNES-SPC700", NULL, "SNES music (SPC)", RECORD},
    {"Vgm ", NULL, "chip music (VGM)", RECORD},
    {"SQLite format 3", NULL, "an Audacity project (AUP3)", "use File > Export, as WAV or Ogg"},
    {"PK\x03\x04", NULL, "a ZIP archive", "unpack it, and name the sound inside"},
    {0},
};

bool dio_is_foreign_sound(const uint8_t *bytes, size_t size) {
    return dio_find_format(foreign_sounds, bytes, size);
}

// The oldest MODs have 15 instruments and no signature, and rare kinds have 31 and one of their
// own. Both have a title, the instruments, and then the song's length and its patterns' numbers.
static bool is_laid_out_as_mod(const uint8_t *bytes, size_t size, size_t instruments) {
    enum { TITLE = 20, INSTRUMENT = 30, VOLUME_AT = 25, POSITIONS = 128, PATTERN = 1024 };
    size_t song = TITLE + instruments * INSTRUMENT;
    bool fits =
        size >= song + 2 + POSITIONS + PATTERN && bytes[song] >= 1 && bytes[song] <= POSITIONS;
    for (size_t i = 0; fits && i < instruments; i++) {
        const uint8_t *volume = bytes + TITLE + i * INSTRUMENT + VOLUME_AT;
        fits = *volume <= 64 && volume[-1] < 16; // the tuning is before it
    }
    for (size_t i = 0; fits && i < bytes[song]; i++)
        fits = bytes[song + 2 + i] < POSITIONS;
    return fits;
}

bool dio_refuse_sound(const uint8_t *bytes, size_t size, DioError *error) {
    const char *unknown =
        dio_is_free_format_mpeg(bytes, size)
            ? "this is a free-format MP3, which is not read: encode it at a standard bit rate, "
              "as with 'lame --mp3input -b 320 in.mp3 out.mp3'"
        : is_laid_out_as_mod(bytes, size, 31)
            ? "this looks like a rare kind of MOD, which is not read: " FROM_TRACKER
        : is_laid_out_as_mod(bytes, size, 15)
            ? "this looks like a Soundtracker MOD of 15 instruments, which is not "
              "read: " FROM_TRACKER
            : "not a WAV, Ogg Vorbis, FLAC, MP3, MOD, XM, S3M or IT file";
    return dio_refuse_format(foreign_sounds, bytes, size, unknown, error);
}
