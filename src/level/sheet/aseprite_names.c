// What the names of an export's samples say. "Item Filename" can put a title, a layer, a tag and a
// number in any order.
#include "base/maths.h"
#include "level/sheet/aseprite.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_NAME = 256,                     // bytes that are looked at
    MAX_LISTED_LAYERS = 4 * MAX_LAYERS, // that are looked for, with room for groups
    MAX_SEARCHES = 1 << 22, // for a tag or layer in a name; past that, none is looked for
};

static bool is_letter(char character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool dio_has_aseprite_names(Timeline *timeline) {
    timeline->usual_names = true;
    for (int i = 0; i < timeline->sample_count; i++) {
        const char *name = timeline->samples[i].name;
        timeline->usual_names &=
            dio_has_extension(name, ".aseprite") || dio_has_extension(name, ".ase");
    }
    const char *app = cJSON_GetStringValue(json_member(timeline->meta, "app"));
    return timeline->usual_names || (app && (strstr(app, "seprite") || strstr(app, "ibresprite") ||
                                             strstr(app, "ibreSprite")));
}

// Where the digits that end at `end` start.
static size_t digits_start(const char *name, size_t end) {
    while (end > 0 && is_digit(name[end - 1]))
        end--;
    return end;
}

size_t dio_title_length(const char *name) {
    size_t end = (size_t)(strrchr(name, '.') - name), start = digits_start(name, end);
    if (start > 0 && start < end && name[start - 1] == ' ')
        end = start - 1;
    for (size_t i = 0; i < end; i++)
        if (name[i] == ' ' && (name[i + 1] == '(' || name[i + 1] == '#'))
            return i;
    return end;
}

const char *dio_find_words(const char *name, const char *words) {
    const char *last = NULL;
    size_t length = strlen(words);
    for (const char *at = name; length > 0 && (at = strstr(at, words)); at++)
        if ((at == name || !is_letter(at[-1])) && !is_letter(at[length]))
            last = at;
    return last;
}

// Blanks out the longest of `names` that is in `text`, and gives its index or -1. The first
// `shared` bytes are the same in every sample, so what ends within them is more likely the title.
static int take_name(char *text, size_t shared, const TextList *names) {
    int best = -1;
    size_t best_score = 0, start = 0;
    for (int i = 0; i < names->count; i++) {
        bool number = !names->items[i][strspn(names->items[i], "0123456789")]; // as a frame's is
        const char *at = number ? NULL : dio_find_words(text, names->items[i]);
        size_t length = at ? strlen(names->items[i]) : 0;
        size_t score = at && (size_t)(at - text) + length > shared ? MAX_NAME + length : length;
        if (score > best_score) {
            best = i;
            best_score = score;
            start = (size_t)(at - text);
        }
    }
    if (best >= 0)
        memset(text + start, ' ', strlen(names->items[best]));
    return best;
}

// Blanks out the last number after the first `shared` bytes, and gives it, or -1.
static int take_last_number(char *text, size_t shared) {
    size_t end = strlen(text);
    while (end > shared && !is_digit(text[end - 1]))
        end--;
    size_t start = digits_start(text, end);
    if (end <= shared || end - start > 8)
        return -1;
    int number = (int)strtol(text + start, NULL, 10);
    memset(text + start, ' ', end - start);
    return number;
}

typedef struct NameReader {
    Timeline *timeline;
    TextList tags, layers; // that the JSON lists
    Names seen_layers;     // name -> int
    size_t shared;         // bytes at the start of every name, which end with no digit
    bool timed;            // every name ends in its frame's duration
} NameReader;

static size_t shared_length(const Timeline *timeline) {
    const char *first = timeline->samples[0].name;
    if (timeline->usual_names)
        return dio_title_length(first);
    size_t length = strlen(first);
    for (int i = 1; i < timeline->sample_count; i++)
        for (size_t k = 0; k < length; k++)
            if (timeline->samples[i].name[k] != first[k])
                length = k;
    return digits_start(first, length);
}

// Copies a name without its extension.
static void copy_name(char text[MAX_NAME], const char *name) {
    size_t length = strlen(name), end = length;
    while (end > 0 && is_letter(name[end - 1]))
        end--;
    bool extended = end > 0 && name[end - 1] == '.' &&
                    (dio_has_extension(name, ".aseprite") || dio_has_extension(name, ".ase") ||
                     dio_has_extension(name, ".png") || dio_has_extension(name, ".gif"));
    length = (size_t)min_i((int)(extended ? end - 1 : length), MAX_NAME - 1);
    memcpy(text, name, length);
    text[length] = 0;
}

static bool set_layer(NameReader *reader, ExportSample *sample, const char *name) {
    Timeline *timeline = reader->timeline;
    const int *layer = dio_names_get(&reader->seen_layers, name);
    if (!layer) {
        if (timeline->layer_count == MAX_LAYERS)
            return dio_past_limit(timeline->loader, "Split Layers made more than %d layers",
                                  MAX_LAYERS);
        layer = dio_keep_named(timeline->loader, &reader->seen_layers, name, &timeline->layer_count,
                               sizeof(int));
        timeline->layer_count++;
    }
    sample->layer = layer ? *layer : 0;
    return layer;
}

static bool read_name(NameReader *reader, ExportSample *sample) {
    char text[MAX_NAME], bracketed[MAX_NAME] = "";
    copy_name(text, sample->name);
    size_t shared = reader->shared;
    if (reader->timeline->usual_names && shared < strlen(text)) {
        // The brackets hold a layer even where the JSON lists none.
        const char *tag = strstr(text + shared, ") #");
        char *open = text + shared + 1, *close = tag ? text + (tag - text) : strrchr(open, ')');
        if (*open == '(' && close) {
            memcpy(bracketed, open, (size_t)(close - open));
            memset(open, ' ', (size_t)(close - open));
        }
    }
    sample->tag = take_name(text, shared, &reader->tags);
    int listed = *bracketed ? -1 : take_name(text, shared, &reader->layers);
    if (reader->timed)
        take_last_number(text, 0);
    sample->number = take_last_number(text, shared);
    return set_layer(reader, sample, listed >= 0 ? reader->layers.items[listed] : bracketed);
}

static bool list_names(NameReader *reader) {
    const Timeline *timeline = reader->timeline;
    Loader *loader = timeline->loader;
    bool ok = true;
    for (int i = 0; i < timeline->tag_count; i++)
        ok = ok && array_push(&reader->tags, timeline->tags[i].name);
    const cJSON *layers = json_member(timeline->meta, "layers");
    const cJSON *layer = layers ? layers->child : NULL;
    for (int i = 0; layer && i < MAX_LISTED_LAYERS; i++, layer = layer->next) {
        const char *name = cJSON_GetStringValue(json_member(layer, "name"));
        if (name && json_member(layer, "opacity")) // which a group has not
            ok = ok && array_push(&reader->layers, name);
    }
    if ((int64_t)timeline->sample_count * (reader->tags.count + reader->layers.count) >
        MAX_SEARCHES)
        reader->tags.count = reader->layers.count = 0;
    return dio_allocated(loader, ok);
}

bool dio_read_sample_names(Timeline *timeline) {
    NameReader reader = {.timeline = timeline, .shared = shared_length(timeline), .timed = true};
    for (int i = 0; reader.timed && i < timeline->sample_count; i++) {
        char text[MAX_NAME];
        copy_name(text, timeline->samples[i].name);
        reader.timed = take_last_number(text, 0) == timeline->samples[i].milliseconds;
    }
    timeline->layer_count = 0;
    bool ok = list_names(&reader);
    for (int i = 0; ok && i < timeline->sample_count; i++)
        ok = read_name(&reader, &timeline->samples[i]);
    free(reader.tags.items);
    free(reader.layers.items);
    free(reader.seen_layers.slots);
    return ok;
}
