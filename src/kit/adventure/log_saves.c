// The log in a saved game. It is one text, in which each entry is a hash of its speaker and its
// original words, the values of the counters that those show, and a semicolon.
#include "app/extend.h"
#include "asset/catalog/text_builder.h"
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LOG_KEY "speech_log"

static const char *text_of(const Story *story, const LogEntry *entry) {
    return entry->step == NONE ? story->rules.items[entry->option].text
                               : story->steps.items[entry->step].text;
}

static uint64_t mark_of(const Story *story, int step, int option) {
    const char *speaker = step == NONE ? "" : story->steps.items[step].name;
    const char *text =
        step == NONE ? story->rules.items[option].text : story->steps.items[step].text;
    return dio_hash(dio_hash(0, speaker, strlen(speaker) + 1), text, strlen(text));
}

// The next counter that a text shows, which it steps past; or NONE.
static int next_counter(const Story *story, const char **text) {
    int counter = NONE;
    while (counter == NONE && **text)
        counter = dio_story_counter_at(story, (*text)++);
    return counter;
}

// A sequence that is cut off plays again, so what it has said is left out.
void dio_log_save(const DioAdventure *adventure, DioStore *store) {
    const Story *story = adventure->story;
    const SpeechLog *log = &adventure->log;
    int count = log->entries.count - (adventure->sequence.step == NONE ? 0 : log->recent);
    if (count <= 0) {
        dio_store_remove(store, LOG_KEY);
        return;
    }
    TextBuilder builder = {0};
    for (int i = 0; i < count; i++) {
        const LogEntry *entry = &log->entries.items[i];
        dio_build_format(&builder, "%" PRIx64, mark_of(story, entry->step, entry->option));
        const char *text = text_of(story, entry);
        for (int counter; (counter = next_counter(story, &text)) != NONE;)
            dio_build_format(&builder, " %d", entry->counts[counter]);
        dio_build_format(&builder, ";");
    }
    char *saved = dio_build_finish(&builder);
    if (saved)
        dio_store_set_text(store, LOG_KEY, saved);
    free(saved);
}

typedef struct SavedLogEntry {
    uint64_t mark;
    char *counts;
    int step, option; // both NONE until the story is found to have it
} SavedLogEntry;

static void match(const Story *story, int step, int option, SavedLogEntry *saved, int count) {
    uint64_t mark = mark_of(story, step, option);
    for (int i = 0; i < count; i++)
        if (saved[i].mark == mark)
            saved[i] = (SavedLogEntry){mark, saved[i].counts, step, option};
}

// What the story no longer says is dropped.
void dio_log_restore(DioAdventure *adventure, const DioStore *store) {
    const Story *story = adventure->story;
    SpeechLog *log = &adventure->log;
    log->entries.count = log->recent = 0;
    log->open = false;
    SavedLogEntry saved[MAX_LOG_ENTRIES];
    int count = 0;
    for (const char *at = dio_store_text(store, LOG_KEY, ""), *end;
         count < MAX_LOG_ENTRIES && (end = strchr(at, ';')); at = end + 1) {
        char *counts;
        uint64_t mark = strtoull(at, &counts, 16);
        saved[count++] = (SavedLogEntry){mark, counts, NONE, NONE};
    }
    for (int i = 0; i < story->steps.count; i++)
        if (story->steps.items[i].kind == STEP_SAY)
            match(story, i, NONE, saved, count);
    for (int i = 0; i < story->rules.count; i++)
        if (story->rules.items[i].kind == RULE_OPTION)
            match(story, NONE, i, saved, count);
    for (int i = 0; i < count; i++) {
        LogEntry entry = {.step = saved[i].step, .option = saved[i].option};
        if (entry.step == NONE && entry.option == NONE)
            continue;
        const char *text = text_of(story, &entry);
        for (int counter; (counter = next_counter(story, &text)) != NONE;) {
            long value = strtol(saved[i].counts, &saved[i].counts, 10);
            int most = story->facts[story->counters[counter]].high;
            entry.counts[counter] = value > most ? most : value > 0 ? (int)value : 0;
        }
        if (!array_push(&log->entries, entry))
            dio_app_out_of_memory(adventure->app);
    }
}
