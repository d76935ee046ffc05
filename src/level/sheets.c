// Sprite sheets and their animations, from keys.
#include "asset/texture.h"
#include "level/pictures.h"

#include <diorama/maths.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 65536, MAX_ANIMATIONS = 1024 };

bool dio_reserve_steps(Loader *loader, Steps *steps, int count) {
    if (count > MAX_STEPS - steps->count)
        return dio_past_limit(loader, "an animation has more than %d steps", MAX_STEPS);
    return dio_spend(loader, (uint64_t)count * sizeof *steps->items) &&
           dio_allocated(loader, array_reserve(steps, steps->count + count));
}

void dio_add_animation(Loader *loader, DioSheet *sheet, const char *name, const Steps *steps,
                       bool loop) {
    DioError error;
    if (sheet->animations.count == MAX_ANIMATIONS)
        dio_past_limit(loader, "a sheet has more than %d animations", MAX_ANIMATIONS);
    else if (dio_spend(loader, sizeof(Animation) + strlen(name)) &&
             !dio_sheet_add_animation(sheet, name, steps->items, steps->count, loop, &error))
        dio_report_error(loader, &error);
}

DioSheet *dio_keep_sheet(Loader *loader, DioSheet *sheet, const DioError *error) {
    if (!sheet)
        dio_report_error(loader, error);
    else if (dio_allocated(loader, array_push(&loader->kept.sheets, sheet)))
        return sheet;
    dio_sheet_release(sheet);
    return NULL;
}

static const char *scan_frame(const char *text, int *frame) {
    size_t length = strspn(text, "0123456789");
    if (length < 1 || length > 5)
        return NULL;
    *frame = (int)strtol(text, NULL, 10);
    return text + length;
}

static bool add_steps(Loader *loader, Steps *steps, int first, int last, float seconds) {
    int count = abs(last - first) + 1;
    if (!dio_reserve_steps(loader, steps, count))
        return false;
    for (int i = 0; i < count; i++)
        steps->items[steps->count++] = (DioAnimationStep){first + (last < first ? -i : i), seconds};
    return true;
}

// Items of the form FIRST[-LAST][@SECONDS], with spaces between.
static bool parse_steps(Loader *loader, DioProperty animation, float fps, Steps *steps) {
    for (const char *text = animation.value; *text; text += strspn(text, " ")) {
        int first = 0;
        text = scan_frame(text, &first);
        int last = first;
        float seconds = 1 / fps;
        if (text && *text == '-')
            text = scan_frame(text + 1, &last);
        if (text && *text == '@')
            text = dio_scan_number(text + 1, &seconds);
        if (!text || (*text && *text != ' '))
            return dio_problem(loader,
                               "animation '%s' must list frames as in '0 1-3 4@0.5', not '%s'",
                               animation.key, animation.value);
        if (!add_steps(loader, steps, first, last, seconds))
            return false;
    }
    return true;
}

// What the sheet keys say.
typedef struct Recipe {
    DioSheetLayout layout;
    float fps;
    bool cut, timed;
    struct {
        DioProperty listed;
        bool loop;
    } animations[MAX_KEYS];
    int animation_count;
    uint64_t digest; // of all the above
} Recipe;

static void take_recipe(Keys *keys, Recipe *recipe) {
    DioVec2 size = {0};
    float directions = 1;
    bool mirrored = false;
    recipe->cut = dio_take_pair(keys, "frame_size", WHOLE(1, DIO_MAX_IMAGE_SIZE), &size);
    recipe->cut |= dio_take_number(keys, "directions", WHOLE(1, 8), &directions);
    dio_take_switch(keys, "mirrored", &mirrored);
    recipe->layout = (DioSheetLayout){(int)size.x, (int)size.y, (int)directions, mirrored};
    recipe->fps = 10;
    recipe->timed = dio_take_number(keys, "fps", ABOVE_ZERO, &recipe->fps);
    float numbers[] = {size.x, size.y, directions, mirrored, recipe->fps, recipe->timed};
    recipe->digest = dio_hash(0, numbers, sizeof numbers);

    recipe->animation_count = 0;
    for (int i = 0; i < keys->count; i++) {
        DioProperty listed;
        bool loop = dio_take_prefixed(keys, "loop.NAME", i, &listed);
        if (!loop && !dio_take_prefixed(keys, "once.NAME", i, &listed))
            continue;
        recipe->animations[recipe->animation_count].listed = listed;
        recipe->animations[recipe->animation_count++].loop = loop;
        recipe->digest = dio_hash(recipe->digest + loop, listed.key, strlen(listed.key) + 1);
        recipe->digest = dio_hash(recipe->digest, listed.value, strlen(listed.value) + 1);
    }
}

static void add_listed(Loader *loader, DioSheet *sheet, DioProperty animation, float fps,
                       bool loop) {
    Steps steps = {0};
    if (parse_steps(loader, animation, fps, &steps))
        dio_add_animation(loader, sheet, animation.key, &steps, loop);
    free(steps.items);
}

static DioSheet *cut_sheet(Loader *loader, const DioImage *image, DioSheetLayout layout) {
    DioError error;
    if (!dio_can_spend(loader, dio_texture_bytes(image->width, image->height)))
        return NULL;
    DioSheet *sheet = dio_keep_sheet(loader, dio_sheet_create(image, layout, &error), &error);
    const DioImage *frame = sheet ? dio_texture_image(sheet->frames[0]) : NULL;
    if (frame)
        dio_spend(loader, (uint64_t)(sheet->frame_count * sheet->band_count) *
                              dio_texture_bytes(frame->width, frame->height));
    return sheet;
}

DioSheet *dio_share_frames(Loader *loader, const DioSheet *original, int directions, int bands) {
    DioError error;
    int count = original->frame_count * bands;
    if (!dio_spend(loader, (uint64_t)count * sizeof(DioTexture *)))
        return NULL;
    DioSheet *sheet = dio_keep_sheet(loader, dio_sheet_allocate(count, &error), &error);
    if (!sheet)
        return NULL;
    sheet->directions = directions;
    sheet->band_count = bands;
    sheet->frame_count = original->frame_count;
    for (int i = 0; i < count; i++)
        sheet->frames[i] = dio_texture_retain(
            original->frames[i % (original->frame_count * original->band_count)]);
    return sheet;
}

// A sheet that shares the frames of `original`, and starts with the same animations.
static DioSheet *copy_sheet(Loader *loader, const DioSheet *original) {
    DioSheet *sheet =
        dio_share_frames(loader, original, original->directions, original->band_count);
    for (int i = 0; sheet && i < original->animations.count; i++) {
        const Animation *animation = &original->animations.items[i];
        if (dio_spend(loader, (uint64_t)animation->step_count * sizeof *animation->steps))
            dio_add_animation(loader, sheet, animation->name,
                              &(Steps){animation->steps, animation->step_count, 0},
                              animation->loop);
    }
    return sheet;
}

static DioSheet *make_sheet(Loader *loader, const Picture *picture, const Recipe *recipe) {
    DioSheet *sheet = picture->sheet && !recipe->cut
                          ? copy_sheet(loader, picture->sheet)
                          : cut_sheet(loader, picture->image, recipe->layout);
    for (int i = 0; sheet && i < recipe->animation_count; i++)
        add_listed(loader, sheet, recipe->animations[i].listed, recipe->fps,
                   recipe->animations[i].loop);
    if (sheet && recipe->timed && sheet->animations.count == 0) {
        char all[16];
        snprintf(all, sizeof all, "0-%d", sheet->frame_count - 1);
        add_listed(loader, sheet, (DioProperty){"loop", all}, recipe->fps, true);
    }
    return sheet;
}

// Any number of objects may ask for the same sheet, which is made once.
static DioSheet *find_sheet(Loader *loader, const Picture *picture, const Recipe *recipe) {
    char name[48];
    snprintf(name, sizeof name, "%p %llx", (const void *)picture,
             (unsigned long long)recipe->digest);
    DioSheet *const *known = dio_names_get(&loader->pictures.cut_sheets, name);
    DioSheet *sheet = known ? *known : make_sheet(loader, picture, recipe);
    if (!known && sheet)
        dio_keep_named(loader, &loader->pictures.cut_sheets, name, &sheet, sizeof(DioSheet *));
    return sheet;
}

DioSheet *dio_take_sheet(Keys *keys, Picture *picture, bool always, const char **animation) {
    Loader *loader = keys->loader;
    Recipe recipe;
    take_recipe(keys, &recipe);
    bool framed = picture && picture->sheet && picture->sheet->frame_count > 1;
    bool animated = recipe.timed || recipe.animation_count > 0;
    if (framed && recipe.cut)
        dio_report(loader,
                   "this picture has its own frames, so it takes no frame_size or directions");
    if (picture && animated && !recipe.cut && !framed && !always)
        dio_report(loader, "an animation needs frame_size=");

    DioSheet *sheet = NULL;
    if (picture && (recipe.cut || animated))
        sheet = find_sheet(loader, picture, &recipe);
    else if (always || framed)
        sheet = dio_picture_sheet(loader, picture);
    *animation = sheet && sheet->animations.count > 0 ? sheet->animations.items[0].name : NULL;
    return sheet;
}
