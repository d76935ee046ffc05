// An adventure in a snapshot. Its state is places in its story, so that is restored exactly only
// while the story has the same parts. After any other change it goes by names, as a save does.
#include "app/extend.h"
#include "base/archive/archive.h"
#include "kit/adventure/adventure.h"

#include <stdlib.h>

enum { FAR = 1 << 20 }; // pixels or seconds

#define INDEX_FIELD(Type, member) DIO_FIELD_IN(Type, member, NONE, INT32_MAX)

static const DioField facts_fields[] = {DIO_ARRAY(Facts, words), {0}};
static const DioField whereabouts_fields[] = {
    INDEX_FIELD(Whereabouts, room), INDEX_FIELD(Whereabouts, place), {0}};
static const DioField progress_fields[] = {DIO_STRUCT(Progress, facts, facts_fields),
                                           DIO_FIELDS(Progress, room, menu, ended),
                                           DIO_ARRAY_IN(Progress, counts, -(1 << 30), 1 << 30),
                                           DIO_STRUCTS(Progress, walkers, whereabouts_fields),
                                           {0}};
static const DioField place_fields[] = {DIO_FIELDS(HeroPlace, position, angle), {0}};
static const DioField moment_fields[] = {DIO_STRUCT(Moment, progress, progress_fields),
                                         DIO_STRUCT(Moment, hero, place_fields),
                                         INDEX_FIELD(Moment, rule),
                                         {0}};

static const DioField style_fields[] = {DIO_FIELDS(DioAdventureStyle, text, accent, panel, edge,
                                                   walk_speed, eye_height, text_speed,
                                                   hint_seconds),
                                        {0}};
static const DioField cameras_fields[] = {DIO_FIELDS(Cameras, room, eyes, in_eyes),
                                          DIO_FIELD_IN(Cameras, glide, 0, 1),
                                          DIO_FIELD_IN(Cameras, last_glide, 0, 1),
                                          DIO_FIELD_IN(Cameras, warp, 0, 1),
                                          DIO_FIELD_IN(Cameras, last_warp, 0, 1),
                                          DIO_FIELDS(Cameras, turn),
                                          {0}};
static const DioField sequence_fields[] = {INDEX_FIELD(Sequence, step),
                                           DIO_FIELD_IN(Sequence, seconds, 0, FAR),
                                           DIO_FIELD_IN(Sequence, letters, 0, FAR),
                                           DIO_FIELDS(Sequence, spoken),
                                           {0}};
static const DioField errand_fields[] = {
    INDEX_FIELD(Errand, rule), DIO_FIELDS(Errand, thing, faces), {0}};
static const DioField bubble_fields[] = {DIO_FIELDS(Bubble, step, text_scale, words),
                                         DIO_FIELD_IN(Bubble, box, -FAR, FAR),
                                         DIO_FIELD_IN(Bubble, wrap_width, -FAR, FAR),
                                         DIO_FIELDS(Bubble, named, intrusion),
                                         {0}};
static const DioField caption_fields[] = {
    DIO_FIELDS(Caption, undone, seconds), INDEX_FIELD(Caption, rule), {0}};
static const DioField cursor_fields[] = {
    DIO_FIELD_IN(PadCursor, at, -FAR, FAR), DIO_FIELDS(PadCursor, shown), {0}};
static const DioField target_fields[] = {DIO_FIELD_IN(ClickTarget, kind, 0, TARGET_MORE),
                                         DIO_FIELD_IN(ClickTarget, area, -FAR, FAR),
                                         DIO_FIELDS(ClickTarget, index, object, point),
                                         {0}};
static const DioField log_fields[] = {DIO_FIELDS(SpeechLog, open),
                                      DIO_FIELD_IN(SpeechLog, recent, 0, MAX_LOG_ENTRIES),
                                      DIO_FIELD_IN(SpeechLog, scroll, 0, 16 * FAR),
                                      DIO_FIELD_IN(SpeechLog, dragged, NONE, 1 << 30),
                                      {0}};
static const DioField entry_fields[] = {
    INDEX_FIELD(LogEntry, step), INDEX_FIELD(LogEntry, option), DIO_ARRAY(LogEntry, counts), {0}};

static const DioField gaze_fields[] = {DIO_FIELDS(Gaze, at, degrees), {0}};
static const DioField part_fields[] = {DIO_FIELDS(Part, id, thing, named, has_mark, mark),
                                       DIO_STRUCT(Part, gaze, gaze_fields),
                                       STRING_FIELD(Part, sound),
                                       DIO_CUSTOM(Part, voice, dio_archive_voice),
                                       {0}};
static const DioField walker_fields[] = {DIO_FIELDS(RoomWalker, entity, last_angle),
                                         DIO_STRUCT(RoomWalker, home, place_fields),
                                         DIO_STRUCT(RoomWalker, placed, whereabouts_fields),
                                         {0}};

// These hold whatever has become of the story.
static const DioField stage_fields[] = {
    DIO_FIELDS(Room, level, scene, hero), DIO_CUSTOM(Room, music, dio_archive_voice), {0}};

static const DioField room_fields[] = {DIO_FIELDS(Room, fact, speaker, listener),
                                       DIO_STRUCTS(Room, walkers, walker_fields),
                                       DIO_STRUCT(Room, hero_gaze, gaze_fields),
                                       DIO_FIELD_IN(Room, next_mark, 0, FAR),
                                       {0}};

static const DioField adventure_fields[] = {
    DIO_STRUCT(DioAdventure, style, style_fields),
    DIO_STRUCT(DioAdventure, progress, progress_fields),
    DIO_STRUCT(DioAdventure, opening, moment_fields),
    DIO_STRUCT(DioAdventure, reported, moment_fields),
    DIO_FIELD_IN(DioAdventure, moments, 0, DIO_MAX_UNDO + 1),
    DIO_FIELDS(DioAdventure, stuck_seconds, stride_seconds, refused),
    DIO_STRUCT(DioAdventure, room, room_fields),
    DIO_STRUCT(DioAdventure, cameras, cameras_fields),
    DIO_STRUCT(DioAdventure, sequence, sequence_fields),
    DIO_STRUCT(DioAdventure, errand, errand_fields),
    DIO_STRUCT(DioAdventure, bubble, bubble_fields),
    DIO_STRUCT(DioAdventure, caption, caption_fields),
    DIO_STRUCT(DioAdventure, log, log_fields),
    DIO_STRUCT(DioAdventure, cursor, cursor_fields),
    DIO_STRUCT(DioAdventure, hover, target_fields),
    DIO_FIELDS(DioAdventure, marks_seconds, early_press, newest, newest_age),
    DIO_FIELD_IN(DioAdventure, page, 0, FAR),
    DIO_FIELD_IN(DioAdventure, marked, NONE, FAR),
    INDEX_FIELD(DioAdventure, held),
    {0}};

// ---- Whether the story is the same

static uint64_t fold(uint64_t hash, const char *name, int a, int b) {
    hash = dio_hash(hash, (int[]){a, b}, 2 * sizeof(int));
    return name ? dio_hash(hash, name, strlen(name)) : hash;
}

// Its words may change freely.
static uint64_t shape_of(const Story *story) {
    uint64_t hash = 0;
    for (int i = 0; i < story->fact_count; i++)
        hash = fold(hash, story->facts[i].name, (int)story->facts[i].kind, 0);
    for (int i = 0; i < story->things.count; i++)
        hash = fold(hash, story->things.items[i].name, story->things.items[i].room,
                    story->things.items[i].walker);
    for (int i = 0; i < story->rules.count; i++)
        hash = fold(hash, NULL, (int)story->rules.items[i].kind, story->rules.items[i].first_step);
    for (int i = 0; i < story->steps.count; i++)
        hash =
            fold(hash, NULL, (int)story->steps.items[i].kind, (int)story->steps.items[i].variant);
    return hash;
}

// ---- Whether what was read is of that story

static bool is_fact(const Story *story, int index, FactKind kind) {
    return index >= 0 && index < story->fact_count && story->facts[index].kind == kind;
}

static bool is_thing(const Story *story, int index) {
    return index >= 0 && index < story->things.count;
}

static bool is_option(const Story *story, int index) {
    return index >= 0 && index < story->rules.count &&
           story->rules.items[index].kind == RULE_OPTION;
}

static bool is_line(const Story *story, int index) {
    return index >= 0 && index < story->steps.count && story->steps.items[index].kind == STEP_SAY;
}

static bool progress_fits(const Story *story, const Progress *progress) {
    bool fits = is_fact(story, progress->room, FACT_ROOM) &&
                (progress->menu == NONE || is_option(story, progress->menu));
    for (int i = 0; i < story->walker_count; i++) {
        Whereabouts at = progress->walkers[i];
        fits = fits && (at.room == NONE || is_fact(story, at.room, FACT_ROOM)) &&
               at.place < story->things.count;
    }
    return fits;
}

static bool moment_fits(const Story *story, const Moment *moment) {
    return progress_fits(story, &moment->progress) && moment->rule < story->rules.count;
}

static bool hover_fits(const Story *story, ClickTarget hover) {
    return hover.kind == TARGET_THING    ? is_thing(story, hover.index)
           : hover.kind == TARGET_ITEM   ? is_fact(story, hover.index, FACT_ITEM)
           : hover.kind == TARGET_BUTTON ? hover.index >= 0 && hover.index < BUTTON_COUNT
           : hover.kind == TARGET_OPTION ? is_option(story, hover.index)
                                         : true;
}

static bool fits_story(const DioAdventure *adventure) {
    const Story *story = adventure->story;
    int step = adventure->sequence.step;
    bool fits = progress_fits(story, &adventure->progress) &&
                is_fact(story, adventure->room.fact, FACT_ROOM) && step < story->steps.count &&
                (step == NONE ||
                 (adventure->opening.rule != NONE && moment_fits(story, &adventure->opening))) &&
                adventure->errand.rule < story->rules.count &&
                adventure->caption.rule < story->rules.count &&
                (adventure->held == NONE || is_fact(story, adventure->held, FACT_ITEM)) &&
                hover_fits(story, adventure->hover) &&
                adventure->log.entries.count <= MAX_LOG_ENTRIES;
    for (int i = 0; i < adventure->moments; i++)
        fits = fits && moment_fits(story, &adventure->history[i]);
    for (int i = 0; i < adventure->log.entries.count; i++) {
        const LogEntry *entry = &adventure->log.entries.items[i];
        fits = fits && (entry->step == NONE ? is_option(story, entry->option)
                                            : is_line(story, entry->step));
    }
    for (int i = 0; i < adventure->room.parts.count; i++)
        fits = fits && is_thing(story, adventure->room.parts.items[i].thing);
    return fits;
}

// ---- Writing and reading

// Each is the number of a variant that follows its line. Few are not 0.
static void archive_turns(DioArchive *archive, const Story *story, int *turns) {
    int count = story->steps.count;
    for (int at = 0; at < count && archive_ok(archive); at++) {
        int zeros = 0;
        while (!archive->reading && at + zeros < count && !turns[at + zeros])
            zeros++;
        if ((at += dio_archive_index(archive, zeros, count - at)) == count)
            return;
        int variants = 0;
        while (at + variants + 1 < count && story->steps.items[at + variants + 1].variant)
            variants++;
        turns[at] = dio_archive_index(archive, turns[at], variants);
    }
}

// The story's own text for a part's sound, as those are compared by address.
static const char *own_sound(const Story *story, const Part *part) {
    const Thing *thing = &story->things.items[part->thing];
    for (int i = 0; part->sound && i < thing->look_count; i++) {
        const Look *look = &story->looks.items[thing->first_look + i];
        if (look->kind == LOOK_SOUNDS && strcmp(look->name, part->sound) == 0)
            return look->name;
    }
    return part->sound ? "" : NULL;
}

static void archive_exactly(DioArchive *archive, DioAdventure *adventure) {
    static const DioAdventure blank;
    dio_archive_record(archive, adventure_fields, adventure, &blank);
    for (int i = 0; i < adventure->moments; i++) {
        const Moment *like = i ? &adventure->history[i - 1] : &adventure->reported;
        if (archive->reading)
            adventure->history[i] = *like;
        dio_archive_record(archive, moment_fields, &adventure->history[i], like);
    }
    archive_turns(archive, adventure->story, adventure->turns);
    archive_list(archive, entry_fields, &adventure->log.entries);
    archive_list(archive, part_fields, &adventure->room.parts);
    dio_archive_store(archive, &adventure->unknown);
}

// All that is not the snapshot's to change.
static void start_blank(DioAdventure *read, const DioAdventure *adventure, const Room *stage) {
    *read = (DioAdventure){.app = adventure->app,
                           .story = adventure->story,
                           .loadable = adventure->loadable,
                           .room = *stage};
    memcpy(read->item_icons, adventure->item_icons, sizeof read->item_icons);
    memcpy(read->button_icons, adventure->button_icons, sizeof read->button_icons);
}

static void free_lists(DioAdventure *adventure) {
    free(adventure->turns);
    free(adventure->log.entries.items);
    free(adventure->room.parts.items);
    free(adventure->controls.items);
    dio_store_destroy(adventure->unknown);
}

// The app has dropped the room that it was in, unless the adventure has only just been made.
static void leave_for(DioAdventure *adventure, const Room *stage) {
    dio_sequence_stop(adventure);
    if (adventure->room.music != stage->music)
        dio_voice_stop(dio_app_mixer(adventure->app), adventure->room.music, 0);
}

static void read_exactly(DioArchive *archive, DioAdventure *adventure, const Room *stage) {
    DioAdventure *read = malloc(sizeof *read);
    if (!dio_archive_allocated(archive, read)) {
        free(read);
        return;
    }
    start_blank(read, adventure, stage);
    if ((read->turns =
             dio_allocate((size_t)read->story->steps.count + 1, sizeof(int), &archive->error)))
        archive_exactly(archive, read);
    if (archive_ok(archive) && dio_archive_expect(archive, fits_story(read))) {
        for (int i = 0; i < read->room.parts.count; i++)
            read->room.parts.items[i].sound = own_sound(read->story, &read->room.parts.items[i]);
        leave_for(adventure, stage);
        free_lists(adventure);
        *adventure = *read;
        dio_controls_lay_out(adventure);
    } else {
        free_lists(read);
    }
    free(read);
}

static void read_by_names(DioAdventure *adventure, const Room *stage, const DioStore *names) {
    leave_for(adventure, stage);
    int fact = adventure->room.fact;
    free(adventure->room.parts.items);
    adventure->room = *stage;
    adventure->room.fact = fact;
    dio_adventure_restore(adventure, names);
}

// For one that no load has made. Its first room is not among the snapshot's.
static DioAdventure *create_bare(DioArchive *archive, DioApp *app, const char *story) {
    DioAdventure *adventure = dio_adventure_create(app, story, &archive->error);
    if (!adventure)
        return NULL;
    dio_room_leave(adventure);
    adventure->room = (Room){.fact = adventure->room.fact};
    return adventure;
}

void dio_archive_adventure(DioArchive *archive, void *value) {
    DioApp *app = dio_archive_game(archive, value);
    DioAdventure **pointer = value;
    // One that the snapshot knows nothing of has lost its room.
    if (app && archive->absent == DIO_FIELD_LINK && *pointer && (*pointer)->room.hero->removed)
        archive_fail(archive, "the snapshot is from before there was this adventure");
    if (!app || archive->absent)
        return;
    if (!dio_archive_index(archive, *pointer != NULL, 1)) {
        if (archive_ok(archive))
            *pointer = NULL;
        return;
    }
    DioAdventure *adventure = dio_archive_owned(archive, *pointer, dio_adventure_free);
    const char *story = dio_archive_path(archive, adventure ? adventure->story->path : NULL);
    if (!archive_ok(archive) || (!adventure && !(adventure = create_bare(archive, app, story))))
        return;
    *pointer = adventure;

    Room stage = archive->reading ? (Room){0} : adventure->room;
    dio_archive_record(archive, stage_fields, &stage, NULL);
    dio_archive_expect(archive, stage.level && stage.hero && stage.hero->scene == stage.scene &&
                                    !stage.hero->removed);
    DioStore *names = archive->reading ? NULL : dio_store_create(1, &archive->error);
    if (names)
        dio_adventure_save(adventure, names);
    dio_archive_store(archive, &names);
    int64_t shape = (int64_t)shape_of(adventure->story), saved_shape = shape;
    dio_archive_int(archive, &saved_shape);
    ArchiveSection section = dio_archive_open(archive);
    if (!archive->reading)
        archive_exactly(archive, adventure);
    else if (archive_ok(archive) && shape == saved_shape)
        read_exactly(archive, adventure, &stage);
    else if (archive_ok(archive))
        read_by_names(adventure, &stage, names);
    dio_archive_close(archive, section);
    dio_store_destroy(names);
}
