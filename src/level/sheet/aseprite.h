// An export from Aseprite, as its JSON has it.
//
// Tags count frames along the sprite's timeline, but the JSON lists samples: what the export's
// options made of those frames. Options drop frames, repeat them, or give one sample for each
// layer, and the JSON does not say which were on. So the timeline is worked out from the samples'
// names.
#pragma once

#include "level/json.h"
#include "level/sheet/sheet.h"

enum { MAX_SAMPLES = 65536, MAX_TAGS = MAX_ANIMATIONS * MAX_DIRECTIONS, MAX_LAYERS = 256 };

typedef struct ExportSample {
    const char *name;
    DioImage pixels;
    int x, y;          // where those lay on the canvas before they were trimmed
    int width, height; // of the canvas
    int milliseconds;

    // What its name says (aseprite_names.c)
    int number; // or -1
    int tag;    // an index, or -1
    int layer;  // from 0, by first appearance

    // Its place (aseprite_readings.c)
    int frame;
    bool repeated; // an earlier sample is the same layer of the same frame
} ExportSample;

typedef struct FrameTag {
    const char *name;
    const cJSON *node;
    int from, to;
    bool backwards, ping_pong;
    int repeats;  // 0 for ever. Each way of a ping-pong counts as one
    bool omitted; // its frames were not exported
} FrameTag;

// The samples and tags of one sprite, of which a sheet may hold several.
typedef struct Timeline {
    Loader *loader;
    const cJSON *meta;
    const char *file_name; // of the JSON
    ExportSample *samples;
    FrameTag *tags;
    int sample_count, tag_count;
    bool usual_names; // all are as "title (layer) #tag 3.aseprite", where only the title is needed
    int layer_count;
    int frame_count;
    int skipped; // frames of the sprite before the first that was exported
} Timeline;

#define FOR_EACH_SAMPLE(sample, timeline)            \
    for (ExportSample *sample = (timeline)->samples; \
         sample < (timeline)->samples + (timeline)->sample_count; sample++)
#define FOR_EACH_TAG(tag, timeline) \
    for (FrameTag *tag = (timeline)->tags; tag < (timeline)->tags + (timeline)->tag_count; tag++)

// Whether Aseprite or a fork of it wrote the names. Those of other programs mean nothing here.
bool dio_has_aseprite_names(Timeline *timeline);

// The length of the title in a usual name.
size_t dio_title_length(const char *name);

// Fills in each sample's number, tag and layer.
bool dio_read_sample_names(Timeline *timeline);

// The last place where `name` has `words` with no letter on either side, or NULL.
const char *dio_find_words(const char *name, const char *words);

// Takes the samples as the frames, in order. False if there are too few for the tags.
bool dio_take_in_order(Timeline *timeline);

// Warns if the JSON shows that the sprite has more frames than were exported.
void dio_check_for_range(const Timeline *timeline);

// Gives each sample its frame, moves the tags to match and sets `frame_count`, or reports the
// options that make that impossible. The first takes one sprite, and the second a whole export.
bool dio_rebuild_sprite(Timeline *timeline);
bool dio_rebuild_timeline(Timeline *timeline);
