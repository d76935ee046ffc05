// The frames of a whole export, which may hold several sprites or the cells of a grid.
#include "base/maths.h"
#include "level/sheet/aseprite.h"

#include <string.h>

// ---- Several sprites, which usual names tell apart by their titles

static int count_same_title(const ExportSample *samples, int most) {
    size_t length = dio_title_length(samples->name);
    int count = 1;
    while (count < most && dio_title_length(samples[count].name) == length &&
           memcmp(samples[count].name, samples->name, length) == 0)
        count++;
    return count;
}

// A sprite's tags are in order of their starts, and of two that start together the longer is first.
static int count_in_order(const FrameTag *tags, int most, const char *next_title) {
    int count = min_i(most, 1);
    for (; count < most; count++) {
        const FrameTag *tag = &tags[count], *before = tag - 1;
        bool titled =
            next_title && strncmp(tag->name, next_title, dio_title_length(next_title)) == 0;
        if (tag->from < before->from ||
            (tag->from == before->from && (tag->to >= before->to || titled)))
            break;
    }
    return count;
}

// The sprite whose samples and tags follow those of `before`.
static Timeline next_sprite(const Timeline *whole, const Timeline *before) {
    Timeline sprite = *whole;
    sprite.samples = before->samples + before->sample_count;
    sprite.tags = before->tags + before->tag_count;
    int samples = whole->sample_count - (int)(sprite.samples - whole->samples);
    sprite.sample_count = samples > 0 ? count_same_title(sprite.samples, samples) : 0;
    sprite.tag_count = count_in_order(
        sprite.tags, whole->tag_count - (int)(sprite.tags - whole->tags),
        sprite.sample_count < samples ? sprite.samples[sprite.sample_count].name : NULL);
    return sprite;
}

#define FOR_EACH_SPRITE(sprite, whole)                                                            \
    for (Timeline sprite =                                                                        \
             next_sprite(whole, &(Timeline){.samples = (whole)->samples, .tags = (whole)->tags}); \
         (sprite).sample_count > 0; (sprite) = next_sprite(whole, &(sprite)))

// Names of the artist's own form can look like many titles too, but then the tags do not share out.
static bool tags_share_out(const Timeline *whole) {
    int count = 0;
    FOR_EACH_SPRITE (sprite, whole) {
        if (whole->tag_count > 0 && sprite.tag_count == 0)
            return false;
        count += sprite.tag_count;
    }
    return count == whole->tag_count;
}

static bool rebuild_sprites(Timeline *whole) {
    FOR_EACH_SPRITE (sprite, whole) {
        if (!dio_rebuild_sprite(&sprite))
            return false;
        FOR_EACH_SAMPLE (sample, &sprite)
            sample->frame += whole->frame_count;
        FOR_EACH_TAG (tag, &sprite) {
            tag->from += whole->frame_count;
            tag->to += whole->frame_count;
        }
        whole->frame_count += sprite.frame_count;
        whole->layer_count = max_i(whole->layer_count, sprite.layer_count);
        if (whole->frame_count > MAX_SHEET_FRAMES)
            return dio_past_limit(whole->loader, "this has more frames than the limit of %d",
                                  MAX_SHEET_FRAMES);
    }
    return true;
}

// ---- The export

// Split Grid makes each cell of the canvas a sample, and gives it the cell's place as if it were
// trimmed.
static bool is_split_by_grid(const Timeline *timeline) {
    bool moved = false;
    FOR_EACH_SAMPLE (sample, timeline) {
        if (sample->pixels.width != sample->width || sample->pixels.height != sample->height)
            return false;
        moved |= sample->x >= sample->width || sample->y >= sample->height;
    }
    return moved;
}

bool dio_rebuild_timeline(Timeline *timeline) {
    Loader *loader = timeline->loader;
    timeline->layer_count = 1;
    if (is_split_by_grid(timeline)) {
        json_visit(loader, timeline->meta);
        if (timeline->tag_count > 0)
            return dio_problem(loader, "this export has both tags and Split Grid (--split-grid), "
                                       "whose cells the tags do not count: turn one off");
        FOR_EACH_SAMPLE (sample, timeline)
            sample->x = sample->y = 0;
    } else if (dio_has_aseprite_names(timeline)) {
        bool several =
            timeline->usual_names &&
            count_same_title(timeline->samples, timeline->sample_count) < timeline->sample_count;
        if (several && tags_share_out(timeline))
            return rebuild_sprites(timeline);
        timeline->usual_names &= !several;
        if (!dio_rebuild_sprite(timeline))
            return false;
        dio_check_for_range(timeline);
        return true;
    }
    if (dio_take_in_order(timeline))
        return true;
    FOR_EACH_TAG (tag, timeline) { // for the message
        int last = timeline->sample_count - 1;
        dio_json_needed(loader, tag->node, "to",
                        dio_json_needed(loader, tag->node, "from", 0, last), last);
    }
    return false;
}
