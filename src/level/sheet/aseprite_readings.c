// Which frame of the sprite each sample of an export is. Each way that Aseprite can have numbered
// them is tried in turn, and taken only if everything agrees with it: a sample lies within the tag
// that it names, two samples of one frame are the same picture, and no tag lacks frames without a
// reason.
#include "base/maths.h"
#include "level/sheet/aseprite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NAMING_CURE \
    "set Item Filename (--filename-format) to '{title} ({layer}) #{tag} {tagframe}.{extension}'"

static int tag_length(const FrameTag *tag) {
    return tag->to - tag->from + 1;
}

static int last_tagged(const Timeline *timeline) {
    int last = -1;
    FOR_EACH_TAG (tag, timeline)
        last = max_i(last, tag->to);
    return last;
}

// Warns of an export that loads, but may not play what its sprite does.
static void doubt(const Timeline *timeline, const char *why) {
    json_visit(timeline->loader, timeline->meta);
    dio_warn(timeline->loader, "the tags may play the wrong frames: %s", why);
}

// ---- Checking one reading of the samples

typedef struct Reading {
    Timeline *timeline;
    int *latest,
        *earlier;    // for each frame its last sample, and for each sample the one before; or -1
    int first, last; // frames that have samples
    bool sparse;     // frames or layers are missing between those, as only Ignore Empty leaves them
} Reading;

static bool same_picture(const ExportSample *a, const ExportSample *b) {
    if (a->x != b->x || a->y != b->y || a->milliseconds != b->milliseconds ||
        a->pixels.width != b->pixels.width || a->pixels.height != b->pixels.height)
        return false;
    for (int y = 0; a->pixels.pixels != b->pixels.pixels && y < a->pixels.height; y++)
        if (memcmp(image_row(&a->pixels, y), image_row(&b->pixels, y),
                   (size_t)a->pixels.width * sizeof(DioColor)) != 0)
            return false;
    return true;
}

static bool is_within_tag(const Timeline *timeline, const ExportSample *sample) {
    const FrameTag *tag = sample->tag >= 0 ? &timeline->tags[sample->tag] : NULL;
    return !tag || (sample->frame >= tag->from && sample->frame <= tag->to);
}

static bool file_sample(Reading *reading, ExportSample *sample) {
    const Timeline *timeline = reading->timeline;
    if (sample->frame < 0 || sample->frame >= MAX_SHEET_FRAMES || !is_within_tag(timeline, sample))
        return false;
    for (int i = reading->latest[sample->frame]; i >= 0; i = reading->earlier[i])
        if ((sample->repeated = timeline->samples[i].layer == sample->layer))
            return same_picture(&timeline->samples[i], sample);
    sample->repeated = false;
    reading->earlier[sample - timeline->samples] = reading->latest[sample->frame];
    reading->latest[sample->frame] = (int)(sample - timeline->samples);
    reading->first = min_i(reading->first, sample->frame);
    reading->last = max_i(reading->last, sample->frame);
    return true;
}

// Whether the frames that the samples have been given agree with each other.
static bool agrees(Reading *reading) {
    const Timeline *timeline = reading->timeline;
    memset(reading->latest, 0xff, MAX_SHEET_FRAMES * sizeof(int));
    reading->first = MAX_SHEET_FRAMES;
    reading->last = -1;
    int distinct = 0, frames = 0;
    FOR_EACH_SAMPLE (sample, timeline) {
        if (!file_sample(reading, sample))
            return false;
        distinct += !sample->repeated;
    }
    // Split Tags leaves out the frames between tags, so only a hole within a tag counts.
    reading->sparse = false;
    const FrameTag *tag = timeline->tags;
    for (int frame = reading->first, tagged_to = -1; frame <= reading->last; frame++) {
        for (; tag < timeline->tags + timeline->tag_count && tag->from <= frame; tag++)
            tagged_to = max_i(tagged_to, tag->to);
        frames += reading->latest[frame] >= 0;
        reading->sparse |= reading->latest[frame] < 0 && frame <= tagged_to;
    }
    reading->sparse |= distinct < frames * timeline->layer_count;
    return true;
}

// Keeps the tags that lie within these frames, and numbers the frames from 0. Always true.
static bool settle(Timeline *timeline, int first, int last) {
    FOR_EACH_TAG (tag, timeline) {
        tag->omitted = tag->from < first || tag->to > last;
        tag->from -= first;
        tag->to -= first;
    }
    FOR_EACH_SAMPLE (sample, timeline)
        sample->frame -= first;
    timeline->skipped = first;
    timeline->frame_count = last - first + 1;
    return true;
}

// Settles on these frames, which include all that have samples. Any beyond the samples were either
// empty or outside a range, and only other signs of Ignore Empty tell the two apart. A usual name
// counts from the start of a range, so frames that are missing before it are one such sign.
static bool settle_with_blanks(const Reading *reading, int first, int last) {
    bool late = first < reading->first;
    bool early = last > reading->last;
    bool ignored_empty = reading->sparse || (late && reading->timeline->usual_names);
    return (ignored_empty || (!late && !early)) && settle(reading->timeline, first, last);
}

// ---- The readings

// Each sample names its tag and counts from that tag's start: Split Tags, one tag, or {tagframe}.
static bool read_within_tags(Reading *reading, int base) {
    Timeline *timeline = reading->timeline;
    int first = MAX_SHEET_FRAMES, last = -1;
    int after_tag = 0;       // the frame after the tag that was last named
    bool unnumbered = false; // so nothing would say which frames of a tag were left out
    FOR_EACH_SAMPLE (sample, timeline) {
        const FrameTag *tag = sample->tag >= 0 ? &timeline->tags[sample->tag] : NULL;
        const ExportSample *before =
            sample > timeline->samples && sample[-1].layer == sample->layer ? sample - 1 : NULL;
        if (sample->number >= 0)
            sample->frame = (tag ? tag->from : 0) + sample->number - base;
        else if (before && !tag && before->tag >= 0)
            sample->frame = after_tag;
        else if (before && before->tag == sample->tag)
            sample->frame = before->frame + 1;
        else
            sample->frame = tag ? tag->from : 0;
        unnumbered |= sample->number < 0 && tag && tag_length(tag) > 1;
        after_tag = tag ? tag->to + 1 : after_tag;
        first = tag ? min_i(first, tag->from) : first;
        last = tag ? max_i(last, tag->to) : last;
    }
    return last >= 0 && agrees(reading) && !(unnumbered && reading->sparse) &&
           settle_with_blanks(reading, min_i(first, reading->first), max_i(last, reading->last));
}

static bool place_by_number(Reading *reading, int offset) {
    FOR_EACH_SAMPLE (sample, reading->timeline) {
        if (sample->number < 0)
            return false;
        sample->frame = sample->number + offset;
    }
    return agrees(reading);
}

// The numbers are the sprite's own, with gaps where Ignore Empty has been.
static bool read_along_timeline(Reading *reading, int base) {
    Timeline *timeline = reading->timeline;
    if (!place_by_number(reading, -base))
        return false;
    int first = reading->first, last = reading->last;
    bool beyond = false, one_tag = false;
    FOR_EACH_TAG (tag, timeline) {
        one_tag |= tag->from == reading->first && tag->to == reading->last && tag->from > 0;
        beyond |= tag->from > reading->last;
        first = tag->to >= reading->first ? min_i(first, tag->from) : first;
        last = max_i(last, tag->to);
    }
    // Older versions keep the sprite's numbers for one tag.
    if (one_tag && timeline->usual_names && (beyond || last == reading->last))
        return settle(timeline, reading->first, reading->last);
    if (beyond || !settle_with_blanks(reading, first, last))
        return false;
    if (last > reading->last && !timeline->usual_names && timeline->samples->tag < 0)
        doubt(timeline, "the last frames are taken to be empty, but one tag or a frame range can "
                        "look the same. To be sure, " NAMING_CURE);
    return true;
}

// The tags follow each other whole, as Split Tags lays them out, but the names do not say so.
static bool read_tag_after_tag(Reading *reading, int base) {
    Timeline *timeline = reading->timeline;
    ExportSample *first = timeline->samples, *sample = first, *end = first + timeline->sample_count;
    bool alike = first->tag < 0 && first->number >= 0; // every tag has as many frames, as long
    FOR_EACH_TAG (tag, timeline)
        for (int layer = 0; layer < timeline->layer_count; layer++)
            for (int i = 0; i < tag_length(tag); i++, sample++) {
                if (sample == end || sample->layer != layer ||
                    (sample->tag < 0) != (first->tag < 0) ||
                    (sample->number >= 0 && sample->number != base + i))
                    return false;
                sample->frame = tag->from + i;
                alike &= tag_length(tag) == tag_length(timeline->tags) &&
                         sample->milliseconds == first[i].milliseconds;
            }
    if (sample != end || !agrees(reading))
        return false;
    if (alike)
        doubt(timeline,
              "this is read as Split Tags, but a frame range, Ignore Empty or one tag with "
              "Split Layers can look the same. To be sure, " NAMING_CURE);
    return settle(timeline, reading->first, reading->last);
}

// One tag was exported under plain numbers. That looks like any range of as many frames, so the
// file must be named after the tag.
static bool read_named_by_file(Reading *reading, int base) {
    Timeline *timeline = reading->timeline;
    const char *file_name = dio_keep_lower_case(timeline->loader, timeline->file_name);
    const FrameTag *named = NULL;
    FOR_EACH_TAG (tag, timeline) {
        const char *name = dio_keep_lower_case(timeline->loader, tag->name);
        if (file_name && name && dio_find_words(file_name, name) &&
            (!named || strlen(tag->name) > strlen(named->name)))
            named = tag;
    }
    if (named && timeline->sample_count == timeline->layer_count) // which have no numbers
        FOR_EACH_SAMPLE (sample, timeline)
            sample->number = max_i(sample->number, base);
    return named && place_by_number(reading, named->from - base) && reading->first >= named->from &&
           reading->last <= named->to && settle_with_blanks(reading, named->from, named->to);
}

// The samples of each layer are simply the frames.
static bool place_in_order(Timeline *timeline) {
    int counts[MAX_LAYERS] = {0};
    FOR_EACH_SAMPLE (sample, timeline) {
        sample->frame = counts[sample->layer]++;
        sample->repeated = false;
    }
    for (int layer = 1; layer < timeline->layer_count; layer++)
        if (counts[layer] != counts[0])
            return false;
    return counts[0] > last_tagged(timeline);
}

static bool settle_in_order(Timeline *timeline) {
    return settle(timeline, 0, timeline->sample_count / timeline->layer_count - 1);
}

bool dio_take_in_order(Timeline *timeline) {
    return place_in_order(timeline) && settle_in_order(timeline);
}

// Names that fit no reading may still be no reason to doubt the order. It stands if they count
// along it, or if they do not contradict it and either have no numbers or end with the tags.
static bool read_in_order(Timeline *timeline) {
    if (!place_in_order(timeline))
        return false;
    const ExportSample *first = timeline->samples;
    bool numbered = true, counted = true, repeats = false, strays = false, one_tag = true;
    FOR_EACH_SAMPLE (sample, timeline) {
        numbered &= sample->number >= 0;
        counted &= sample->number == first->number + sample->frame;
        repeats |= sample > first && strcmp(sample->name, first->name) == 0;
        strays |= !is_within_tag(timeline, sample);
        one_tag &= sample->tag == first->tag; // which may be no more than a word of the title
    }
    bool contradicted = (numbered && repeats) || (strays && !one_tag);
    bool ends_with_tags =
        timeline->sample_count == (last_tagged(timeline) + 1) * timeline->layer_count;
    strays |= ends_with_tags && !one_tag && first[timeline->sample_count - 1].tag < 0;
    if (timeline->tag_count == 0)
        return settle_in_order(timeline);
    if (!counted && (contradicted || (numbered && !ends_with_tags)))
        return false;
    if (counted && contradicted)
        doubt(timeline, "a frame is named after a tag that it is not in, as with a frame range "
                        "(Selected frames, --frame-range). Export all frames");
    if (!counted && (strays || !ends_with_tags))
        doubt(timeline, "the frames' names have no numbers, so Ignore Empty, Split Layers or Split "
                        "Tags would not show. To be sure, " NAMING_CURE);
    return settle_in_order(timeline);
}

// ---- One sprite

// From 1.2.16 to 1.2.34, Aseprite itself moved the tags to make up for Ignore Empty.
static bool has_moved_tags(const Timeline *timeline) {
    const char *version = cJSON_GetStringValue(json_member(timeline->meta, "version"));
    if (!version || !has_signature(version, strlen(version), "1.2."))
        return false;
    long patch = strtol(version + strlen("1.2."), NULL, 10);
    bool rising = true;
    for (int i = 1; i < timeline->sample_count; i++)
        rising &= timeline->samples[i].number > timeline->samples[i - 1].number;
    return patch >= 16 && patch <= 34 && rising;
}

// Whether the numbers start from 1, as with {frame1}, and not from an empty first frame.
static bool counts_from_one(const Timeline *timeline) {
    int least = INT32_MAX, most = 0;
    FOR_EACH_SAMPLE (sample, timeline) {
        least = sample->number >= 0 ? min_i(least, sample->number) : least;
        most = max_i(most, sample->number);
    }
    bool exact = most == last_tagged(timeline) + 1 &&
                 most * (int64_t)timeline->layer_count == timeline->sample_count;
    return least == 1 && (!timeline->usual_names || exact);
}

// With no frame 0, the names may count from 1, or Ignore Empty may have left it out. Always true.
static bool check_base(const Reading *reading, int base) {
    bool unsure = reading->timeline->usual_names ? base == 1 : reading->sparse;
    FOR_EACH_SAMPLE (sample, reading->timeline)
        unsure &= sample->number > 0;
    if (unsure)
        doubt(reading->timeline, "no frame is numbered 0, so either they count from 1 or Ignore "
                                 "Empty left it out. To be sure, " NAMING_CURE);
    return true;
}

static bool try_readings(Reading *reading) {
    static bool (*const readings[])(Reading *, int) = {read_within_tags, read_along_timeline,
                                                       read_tag_after_tag, read_named_by_file};
    Timeline *timeline = reading->timeline;
    if (has_moved_tags(timeline) && dio_take_in_order(timeline))
        return true;
    // Without tags or layers, a gap in names of the artist's own form may mean anything.
    if (timeline->tag_count == 0 && timeline->layer_count == 1 && !timeline->usual_names)
        return read_in_order(timeline);
    for (int base = counts_from_one(timeline); base >= 0; base--)
        for (int i = 0; i < COUNT_OF(readings); i++)
            if (readings[i](reading, base))
                return check_base(reading, base);
    return read_in_order(timeline);
}

// The tags of several sprites each count from their own sprite's start. If the samples name them,
// they can be laid end to end instead, and the samples of no tag after them.
static bool read_tags_end_to_end(Reading *reading) {
    Timeline *timeline = reading->timeline;
    bool restarts = false;
    FOR_EACH_TAG (tag, timeline)
        restarts |= tag > timeline->tags && tag->from <= tag[-1].from;
    int next = 0, base = counts_from_one(timeline);
    FOR_EACH_TAG (tag, timeline) {
        if (!restarts || next >= MAX_SHEET_FRAMES)
            return false;
        tag->to += next - tag->from;
        tag->from = next;
        next = tag->to + 1;
    }
    FOR_EACH_SAMPLE (sample, timeline)
        if (sample->tag < 0)
            sample->number = base + next++;
    return restarts && read_within_tags(reading, base);
}

// For an export that fits no reading: the options that its names point to, and their cure.
static const char *likely_cause(const Timeline *timeline) {
    const ExportSample *first = timeline->samples;
    bool numbered = false, restarts = false;
    FOR_EACH_SAMPLE (sample, timeline) {
        numbered |= sample->number >= 0;
        restarts |= sample > first &&
                    (strcmp(sample->name, first->name) == 0 ||
                     (sample->layer == sample[-1].layer && sample->tag == sample[-1].tag &&
                      sample->number <= sample[-1].number));
    }
    if (restarts && !numbered)
        return "Their names have no numbers, which Ignore Empty, Split Layers, Split Tags, one tag "
               "(--tag) and a frame range (--frame-range) need: " NAMING_CURE;
    if (restarts)
        return "Their numbers start again, as with Split Layers, Split Tags or several "
               "sprites: " NAMING_CURE;
    return "Some are missing. For one tag (--tag) or Split Tags, " NAMING_CURE
           ". With Ignore Empty, do "
           "the same, and end on a frame that is not empty. A frame range (Selected frames, "
           "--frame-range) cannot be matched with tags";
}

static bool is_same_tag(const FrameTag *a, const FrameTag *b) {
    return a->from == b->from && a->to == b->to && strcmp(a->name, b->name) == 0;
}

// LibreSprite and old versions list all the tags again for each layer or tag that is split off.
static void drop_repeated_tags(Timeline *timeline) {
    FrameTag *tags = timeline->tags;
    int count = min_i(1, timeline->tag_count);
    while (count < timeline->tag_count && !is_same_tag(&tags[count], tags))
        count++;
    for (int i = count; i < timeline->tag_count; i++)
        if (timeline->tag_count % count != 0 || !is_same_tag(&tags[i], &tags[i - count]))
            return;
    while (timeline->tag_count > count)
        tags[--timeline->tag_count].omitted = true;
}

bool dio_rebuild_sprite(Timeline *timeline) {
    Loader *loader = timeline->loader;
    int *lists = malloc((size_t)(MAX_SHEET_FRAMES + timeline->sample_count) * sizeof *lists);
    dio_allocated(loader, lists);
    drop_repeated_tags(timeline);
    bool ok = lists && dio_read_sample_names(timeline);
    if (ok) {
        Reading reading = {
            .timeline = timeline, .latest = lists, .earlier = lists + MAX_SHEET_FRAMES};
        int tagged = last_tagged(timeline) + 1;
        const char *cause = likely_cause(timeline); // before any reading renumbers the samples
        ok = try_readings(&reading) || read_tags_end_to_end(&reading);
        json_visit(loader, timeline->meta);
        if (!ok)
            dio_report(
                loader,
                "the tags count %d frames, and this export's %d cannot be matched with them. %s",
                tagged, timeline->sample_count, cause);
    }
    free(lists);
    return ok;
}

// The last frame that an item's list names, among a member's items: the keys of slices, or the cels
// of layers.
static double last_listed(const Timeline *timeline, const char *items, const char *list) {
    double last = -1;
    const cJSON *item, *entry, *all = json_member(timeline->meta, items);
    cJSON_ArrayForEach (item, all) {
        const cJSON *entries = json_member(item, list);
        cJSON_ArrayForEach (entry, entries)
            last = fmax(last, cJSON_GetNumberValue(json_member(entry, "frame")));
    }
    return last;
}

// A range that leaves enough frames for the tags shows only if something names a later frame.
void dio_check_for_range(const Timeline *timeline) {
    bool plain = timeline->tag_count > 0;
    FOR_EACH_SAMPLE (sample, timeline)
        plain &= sample->tag < 0 && sample->number == timeline->samples->number + sample->frame;
    double last =
        fmax(last_listed(timeline, "slices", "keys"), last_listed(timeline, "layers", "cels"));
    if (plain && timeline->skipped == 0 && last >= timeline->frame_count &&
        last_tagged(timeline) < timeline->frame_count)
        doubt(timeline, "a slice or cel is on a frame past the last, as with a frame range "
                        "(Selected frames, --frame-range). Export all frames");
}
