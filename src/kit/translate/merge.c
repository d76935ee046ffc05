// Bringing a PO file into line with a game's texts, as msgmerge does, but losing no translation.
#include "asset/catalog/text_builder.h"
#include "kit/translate/texts.h"

#include <assert.h>
#include <stdlib.h>

// ---- Which texts are alike

enum { SKETCH_WORDS = 16, LEAST_LIKENESS = 60 }; // in percent

// A bit for each run of three bytes in a text.
typedef struct TextSketch {
    uint64_t words[SKETCH_WORDS];
    int bit_count;
} TextSketch;

static TextSketch sketch_of(const char *text) {
    TextSketch sketch = {0};
    uint32_t run = 0;
    do {
        run = (run << 8 | ((uint8_t)*text | 0x20)) & 0xffffff; // in either case
        uint32_t bit = (run * 0x9e3779b1u >> 16) % (64 * SKETCH_WORDS);
        sketch.bit_count += !(sketch.words[bit / 64] >> bit % 64 & 1);
        sketch.words[bit / 64] |= (uint64_t)1 << bit % 64;
    } while (*text++);
    return sketch;
}

// Long texts share bits by chance, and those do not count.
static int likeness(const TextSketch *a, const TextSketch *b) {
    int shared = 0, chance = a->bit_count * b->bit_count / (64 * SKETCH_WORDS);
    for (int i = 0; i < SKETCH_WORDS; i++)
        shared += __builtin_popcountll(a->words[i] & b->words[i]);
    return 200 * (shared - chance) / (a->bit_count + b->bit_count - 2 * chance + 1);
}

// ---- Entries

// A translation whose text has gone.
typedef struct Orphan {
    const PoEntry *entry;
    TextSketch sketch;
} Orphan;

typedef struct Merge {
    int form_count;
    const PoCatalog *engine;
    ARRAY(Orphan) orphans;
    bool out_of_memory;
} Merge;

static void set(Merge *merge, char **field, const char *text) {
    char *copy = text ? dio_copy_text(text) : NULL;
    merge->out_of_memory |= text && !copy;
    free(*field);
    *field = copy;
}

static void set_built(Merge *merge, char **field, TextBuilder *builder) {
    char *text = dio_build_finish(builder);
    merge->out_of_memory |= !text;
    set(merge, field, text && *text ? text : NULL);
    free(text);
}

static void set_forms(Merge *merge, PoEntry *entry, const PoEntry *from) {
    for (int i = 0; i < MAX_PLURAL_FORMS; i++)
        set(merge, &entry->forms[i], i < from->form_count ? from->forms[i] : NULL);
    entry->form_count = from->form_count;
}

static bool same(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// Notes what a translation was made for, so that its translator can see what has changed.
static void set_previous(Merge *merge, PoEntry *entry, const PoEntry *old) {
    PoEntry keys = {.context = old->context, .id = old->id, .plural_id = old->plural_id};
    free(entry->comments[PO_PREVIOUS]);
    entry->comments[PO_PREVIOUS] = dio_po_encode(&(PoFile){{&keys, 1, 1}});
    merge->out_of_memory |= !entry->comments[PO_PREVIOUS];
}

// Whether it is a format is for the source to say. Any other flag is the translator's.
static void set_flags(Merge *merge, PoEntry *entry, bool fuzzy, bool is_format) {
    static const char between[] = ", \t\n";
    TextBuilder flags = {0};
    dio_build_text(&flags, fuzzy ? "fuzzy, " : "");
    dio_build_text(&flags, is_format ? "c-format, " : "");
    const char *at = entry->comments[PO_FLAGS];
    for (size_t length; at && *(at += strspn(at, between)); at += length) {
        length = strcspn(at, between);
        if (strncmp(at, "fuzzy", length) != 0 && strncmp(at, "c-format", length) != 0 &&
            !(is_format && strncmp(at, "no-c-format", length) == 0))
            dio_build_format(&flags, "%.*s, ", (int)length, at);
    }
    if (flags.bytes.count) {
        flags.bytes.count -= 2;
        dio_build_text(&flags, "\n");
    }
    set_built(merge, &entry->comments[PO_FLAGS], &flags);
}

// A text that is no longer a plural has room for one form, so the others go into its notes.
static void keep_first_form(Merge *merge, PoEntry *entry) {
    TextBuilder notes = {0};
    dio_build_text(&notes, entry->comments[PO_NOTES] ? entry->comments[PO_NOTES] : "");
    for (int i = 1; i < entry->form_count; i++) {
        if (*entry->forms[i])
            dio_build_format(&notes, "Plural form %d was: %s\n", i, entry->forms[i]);
        set(merge, &entry->forms[i], NULL);
    }
    entry->form_count = 1;
    set_built(merge, &entry->comments[PO_NOTES], &notes);
}

static const PoEntry *engine_entry(const Merge *merge, const PoEntry *wanted) {
    const PoEntry *entry = dio_catalog_entry(merge->engine, wanted->context, wanted->id);
    return entry && same(entry->plural_id, wanted->plural_id) &&
                   (!entry->plural_id || entry->form_count == merge->form_count)
               ? entry
               : NULL;
}

static const PoEntry *nearest_orphan(const Merge *merge, const PoEntry *wanted) {
    TextSketch sketch = sketch_of(wanted->id);
    const PoEntry *nearest = NULL;
    int most = LEAST_LIKENESS - 1;
    for (int i = 0; i < merge->orphans.count; i++) {
        const Orphan *orphan = &merge->orphans.items[i];
        int alike = likeness(&sketch, &orphan->sketch);
        if (alike > most && !orphan->entry->plural_id == !wanted->plural_id) {
            most = alike;
            nearest = orphan->entry;
        }
    }
    return nearest;
}

// `entry` is what the file had for this text, or zeroed.
static void update(Merge *merge, PoEntry *entry, const PoEntry *wanted) {
    bool fuzzy = dio_po_is_translated(entry) && dio_po_has_flag(entry, "fuzzy");
    const PoEntry *other;
    if (dio_po_is_translated(entry)) {
        if (!same(entry->plural_id, wanted->plural_id)) {
            set_previous(merge, entry, entry);
            fuzzy = true;
        }
        if (!wanted->plural_id)
            keep_first_form(merge, entry);
    } else if ((other = engine_entry(merge, wanted))) {
        set_forms(merge, entry, other);
    } else if (!entry->id && (other = nearest_orphan(merge, wanted))) {
        set_forms(merge, entry, other);
        set_previous(merge, entry, other);
        set(merge, &entry->comments[PO_NOTES], other->comments[PO_NOTES]);
        fuzzy = true;
    } else {
        set_forms(merge, entry, &(PoEntry){0});
    }
    while (entry->form_count < (wanted->plural_id ? merge->form_count : 1))
        set(merge, &entry->forms[entry->form_count++], "");
    set(merge, &entry->context, wanted->context);
    set(merge, &entry->id, wanted->id);
    set(merge, &entry->plural_id, wanted->plural_id);
    set(merge, &entry->comments[PO_HINTS], wanted->comments[PO_HINTS]);
    set(merge, &entry->comments[PO_PLACES], wanted->comments[PO_PLACES]);
    set_flags(merge, entry, fuzzy, dio_po_has_flag(wanted, "c-format"));
    if (!fuzzy)
        set(merge, &entry->comments[PO_PREVIOUS], NULL);
    entry->obsolete = false;
}

// ---- Files

static bool is_worth_keeping(const PoEntry *entry) {
    return dio_po_is_translated(entry) || entry->comments[PO_NOTES];
}

// gettext allows a text once, even as an obsolete one. A second translation goes into the notes.
static void absorb(Merge *merge, PoEntry *entry, PoEntry *twin) {
    if (!twin->obsolete) {
        PoEntry swapped = *entry;
        *entry = *twin;
        *twin = swapped;
    }
    TextBuilder notes = {0};
    for (int i = 0; i < 2; i++) {
        const char *own = (i ? twin : entry)->comments[PO_NOTES];
        dio_build_text(&notes, own ? own : "");
    }
    if (!dio_po_is_translated(entry) && same(entry->plural_id, twin->plural_id))
        set_forms(merge, entry, twin);
    for (int i = 0; i < twin->form_count; i++)
        if (*twin->forms[i] && !same(twin->forms[i], entry->forms[i]))
            dio_build_format(&notes, "It was once: %s\n", twin->forms[i]);
    set_built(merge, &entry->comments[PO_NOTES], &notes);
    dio_po_entry_free(twin);
}

static Names index_entries(Merge *merge, PoFile *file) {
    Names by_key = {0};
    for (int i = 0; i < file->entries.count; i++) {
        PoEntry *entry = &file->entries.items[i];
        char *key = dio_po_key(entry->context, entry->id);
        PoEntry *first = key ? dio_names_get(&by_key, key) : NULL;
        if (first)
            absorb(merge, first, entry);
        else if (key && dio_names_set(&by_key, key, entry))
            continue;
        merge->out_of_memory |= !first;
        free(key);
    }
    return by_key;
}

static void find_orphans(Merge *merge, const GameTexts *texts, const PoFile *file) {
    for (int i = 0; i < file->entries.count; i++) {
        const PoEntry *entry = &file->entries.items[i];
        if (entry->id && *entry->id && dio_po_is_translated(entry) && !dio_texts_find(texts, entry))
            merge->out_of_memory |=
                !array_push(&merge->orphans, (Orphan){entry, sketch_of(entry->id)});
    }
}

static PoEntry *move(PoFile *to, PoEntry *entry) {
    assert(to->entries.count < to->entries.capacity);
    PoEntry *moved = &to->entries.items[to->entries.count++];
    *moved = *entry;
    *entry = (PoEntry){0};
    return moved;
}

// In a file that gives places, an entry that has none was added by hand, for a text that no search
// can find. It stays in use.
static void move_the_rest(Merge *merge, PoFile *to, PoFile *from, bool has_places) {
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < from->entries.count; i++) {
            PoEntry *entry = &from->entries.items[i];
            bool by_hand = has_places && !entry->obsolete && !entry->comments[PO_PLACES];
            if (entry->id && pass == 0 && by_hand) {
                move(to, entry);
            } else if (entry->id && pass == 1 && is_worth_keeping(entry)) {
                entry->obsolete = true;
                set(merge, &entry->comments[PO_HINTS], NULL);
                set(merge, &entry->comments[PO_PLACES], NULL);
                move(to, entry);
            }
        }
}

bool dio_texts_merge(const GameTexts *texts, PoFile *file, int form_count,
                     const PoCatalog *engine) {
    Merge merge = {form_count, .engine = engine};
    int most = file->entries.count + texts->all.count + 1;
    PoFile merged = {{dio_allocate((size_t)most, sizeof(PoEntry), NULL), 0, most}};
    if (!merged.entries.items)
        return false;
    bool has_places = false;
    for (int i = 0; i < file->entries.count; i++)
        has_places |= file->entries.items[i].comments[PO_PLACES] != NULL;
    Names old = index_entries(&merge, file);
    find_orphans(&merge, texts, file);
    PoEntry *header = dio_names_get(&old, "");
    if (header)
        move(&merged, header);
    for (int i = 0; i < texts->all.count && !merge.out_of_memory; i++) {
        const PoEntry *wanted = &texts->all.items[i]->entry;
        char *key = dio_po_key(wanted->context, wanted->id);
        PoEntry *entry = key ? dio_names_get(&old, key) : NULL;
        merge.out_of_memory |= !key;
        free(key);
        update(&merge, move(&merged, entry ? entry : &(PoEntry){0}), wanted);
    }
    move_the_rest(&merge, &merged, file, has_places);
    dio_po_keys_free(&old);
    free(merge.orphans.items);
    dio_po_free(file);
    *file = merged;
    return !merge.out_of_memory;
}
