// The keys that cut a picture into frames and give it animations.
#include "level/sheet/sheet.h"

#include <diorama/maths.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A frame's number, or its letter as in a Doom set.
static const char *scan_frame(const char *text, int *frame) {
    if (*text >= 'A' && *text <= ']') {
        *frame = *text - 'A';
        return text + 1;
    }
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

static const char *scan_range(const char *text, int *first, int *last) {
    text = scan_frame(text, first);
    *last = *first;
    return text && *text == '-' ? scan_frame(text + 1, last) : text;
}

// The animation of `own` that an item names, or NULL. A name may hold spaces, so the longest is
// taken.
static const Animation *find_named(const DioSheet *own, const char *item) {
    const Animation *found = NULL;
    for (int i = 0; own && (*item < '0' || *item > '9') && i < own->animations.count; i++) {
        const Animation *animation = &own->animations.items[i];
        size_t length = strlen(animation->name);
        if (length > (found ? strlen(found->name) : 0) &&
            strncmp(item, animation->name, length) == 0 && strchr(" @", item[length]))
            found = animation;
    }
    return found;
}

// With `seconds` of NAN the steps keep their times.
static bool copy_steps(Loader *loader, Steps *steps, const Animation *animation, float seconds) {
    if (!dio_reserve_steps(loader, steps, animation->step_count))
        return false;
    for (const DioAnimationStep *step = animation->steps;
         step < animation->steps + animation->step_count; step++)
        steps->items[steps->count++] =
            (DioAnimationStep){step->frame, isnan(seconds) ? step->seconds : seconds};
    return true;
}

// What the sheet keys say.
typedef struct Recipe {
    DioSheetLayout layout;
    float fps;
    bool cut, timed;
    const char *front_only;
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

    recipe->front_only = "";
    dio_take_text(keys, "front_only", &recipe->front_only);
    recipe->digest = dio_hash(recipe->digest, recipe->front_only, strlen(recipe->front_only) + 1);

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

// What a picture is being made into.
typedef struct SheetMaker {
    Loader *loader;
    const Recipe *recipe;
    const DioSheet *own; // the picture's frames and animations, or NULL if it is being cut
    float own_seconds;   // for each step of those animations, or NAN to keep their times
    DioSheet *sheet;
} SheetMaker;

// Items of the form FIRST[-LAST][@SECONDS] or NAME[@SECONDS], with spaces between.
static bool parse_steps(const SheetMaker *maker, DioProperty animation, Steps *steps) {
    Loader *loader = maker->loader;
    for (const char *text = animation.value; *text; text += strspn(text, " ")) {
        int first = 0, last = 0;
        const Animation *named = find_named(maker->own, text);
        text = named ? text + strlen(named->name) : scan_range(text, &first, &last);
        float seconds = named ? maker->own_seconds : 1 / maker->recipe->fps;
        if (text && *text == '@')
            text = dio_scan_number(text + 1, &seconds);
        if (!text || (*text && *text != ' '))
            return dio_problem(loader,
                               "animation '%s' must list frames as in '0 1-3 4@0.5'%s, not '%s'",
                               animation.key, maker->own ? ", or the picture's own animations" : "",
                               animation.value);
        if (named ? !copy_steps(loader, steps, named, seconds)
                  : !add_steps(loader, steps, first, last, seconds))
            return false;
    }
    return true;
}

static void add_listed(const SheetMaker *maker, DioProperty animation, bool loop) {
    Steps steps = {0};
    if (parse_steps(maker, animation, &steps))
        dio_add_animation(maker->loader, maker->sheet, animation.key, &steps, loop);
    free(steps.items);
}

static void add_own(const SheetMaker *maker, const Animation *animation) {
    Steps steps = {0};
    if (copy_steps(maker->loader, &steps, animation, maker->own_seconds))
        dio_add_animation(maker->loader, maker->sheet, animation->name, &steps, animation->loop);
    free(steps.items);
}

// A listed animation takes the place of one of the picture's own that has its name.
static void add_animations(const SheetMaker *maker, bool own_first) {
    const Recipe *recipe = maker->recipe;
    bool added[MAX_KEYS] = {0};
    for (int i = 0; own_first && i < maker->own->animations.count; i++) {
        const Animation *own = &maker->own->animations.items[i];
        int k = 0;
        while (k < recipe->animation_count &&
               strcmp(recipe->animations[k].listed.key, own->name) != 0)
            k++;
        if (k == recipe->animation_count) {
            add_own(maker, own);
            continue;
        }
        add_listed(maker, recipe->animations[k].listed, recipe->animations[k].loop);
        added[k] = true;
    }
    for (int i = 0; i < recipe->animation_count; i++)
        if (!added[i])
            add_listed(maker, recipe->animations[i].listed, recipe->animations[i].loop);
    if (recipe->timed && maker->sheet->animations.count == 0) {
        char all[16];
        snprintf(all, sizeof all, "0-%d", maker->sheet->frame_count - 1);
        add_listed(maker, (DioProperty){"loop", all}, true);
    }
}

static void set_front_only(const SheetMaker *maker) {
    int count = maker->sheet->frame_count;
    for (const char *text = maker->recipe->front_only; *text; text += strspn(text, " ")) {
        int first = 0, last = 0;
        text = scan_range(text, &first, &last);
        if (!text || (*text && *text != ' ') || first > last || last >= count) {
            dio_report(maker->loader,
                       "front_only must list frames from 0 to %d, as in '4 6-9', not '%s'",
                       count - 1, maker->recipe->front_only);
            return;
        }
        // An item can name every frame, and so counts as that much work.
        if (dio_spend(maker->loader, (uint64_t)(last - first + 1) * MAX_DIRECTIONS))
            dio_sheet_set_front_only(maker->sheet, first, last);
    }
}

static DioSheet *cut_sheet(Loader *loader, const DioImage *image, DioSheetLayout layout) {
    DioError error;
    if (!dio_can_spend(loader, dio_texture_bytes(image->width, image->height)))
        return NULL;
    DioSheet *sheet = dio_keep_sheet(loader, dio_sheet_create(image, layout, &error), &error);
    const DioImage *frame = sheet ? dio_texture_image(sheet->frames[0]) : NULL;
    if (frame)
        dio_spend(loader,
                  (uint64_t)(image->width / frame->width * (image->height / frame->height)) *
                      dio_texture_bytes(frame->width, frame->height));
    return sheet;
}

// A sheet without animations that shares the views of `original`.
static DioSheet *share_views(Loader *loader, const DioSheet *original) {
    DioSheet *sheet = dio_new_sheet(loader, original->frame_count, original->directions);
    if (!sheet)
        return NULL;
    sheet->pivot = original->pivot;
    for (int i = 0; i < original->frame_count * original->directions; i++)
        dio_sheet_set_view(sheet, i % sheet->frame_count, i / sheet->frame_count,
                           original->frames[i], original->mirrored[i]);
    return sheet;
}

static DioSheet *make_sheet(Loader *loader, const Picture *picture, const Recipe *recipe) {
    // An artist's times in Aseprite stand, and fps= is for the animations that are listed beside
    // them.
    bool retimed =
        recipe->timed && picture->origin != PICTURE_EXPORTED && picture->origin != PICTURE_STILL;
    SheetMaker maker = {loader, recipe, recipe->cut ? NULL : picture->sheet,
                        retimed ? 1 / recipe->fps : NAN, NULL};
    maker.sheet = maker.own ? share_views(loader, maker.own)
                            : cut_sheet(loader, picture->image, recipe->layout);
    if (!maker.sheet)
        return NULL;
    // The "loop" of a GIF is only what plays where no animation is listed.
    add_animations(
        &maker, maker.own && (picture->origin != PICTURE_ANIMATED || recipe->animation_count == 0));
    set_front_only(&maker);
    return maker.sheet;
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
    bool framed =
        picture && picture->sheet && picture->sheet->frame_count * picture->sheet->directions > 1;
    bool animated = recipe.timed || recipe.animation_count > 0;
    if (framed && recipe.cut && picture->origin == PICTURE_ANIMATED)
        dio_warn(loader, "this picture is animated, but only its first frame is cut by frame_size "
                         "or directions");
    else if (framed && recipe.cut)
        dio_report(loader,
                   "this picture has its own frames, so it takes no frame_size or directions");
    if (picture && animated && !recipe.cut && !framed && !always)
        dio_report(loader, "an animation needs frame_size=");

    DioSheet *sheet = NULL;
    if (picture && (recipe.cut || animated || *recipe.front_only))
        sheet = find_sheet(loader, picture, &recipe);
    else if (always || framed)
        sheet = dio_picture_sheet(loader, picture);
    *animation = sheet && sheet->animations.count > 0 ? sheet->animations.items[0].name : NULL;
    return sheet;
}
