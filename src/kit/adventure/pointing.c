// What a click on a pixel would reach, and the other way round.
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <string.h>

static bool contains(DioRect area, int x, int y) {
    return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

DioRect dio_object_area(const DioAdventure *adventure, const DioCamera *camera, DioId object) {
    DioRect frame = dio_app_area(adventure->app);
    DioBounds box = dio_object_bounds(dio_adventure_world(adventure), object);
    DioVec3 size = {(float)frame.width, (float)frame.height, 0}, low = size, high = {0};
    int behind = 0;
    for (int i = 0; i < 8; i++) {
        DioVec3 at, corner = {(i & 1 ? box.high : box.low).x, (i & 2 ? box.high : box.low).y,
                              (i & 4 ? box.high : box.low).z};
        if (!dio_camera_project(camera, frame.width, frame.height, corner, &at)) {
            behind++;
            continue;
        }
        low = vec3_max(vec3_min(low, at), (DioVec3){0});
        high = vec3_min(vec3_max(high, at), size);
    }
    if (behind)
        return behind == 8 ? (DioRect){0} : frame;
    return (DioRect){(int)low.x, (int)low.y, (int)(high.x - low.x), (int)(high.y - low.y)};
}

// ---- The room

static DioPick pick_at(const DioAdventure *adventure, const DioCamera *camera, int x, int y) {
    DioRect frame = dio_app_area(adventure->app);
    return dio_pick(dio_app_renderer(adventure->app), dio_adventure_world(adventure), camera,
                    frame.width, frame.height, x, y);
}

static const Part *clickable(const DioAdventure *adventure, DioPick pick) {
    const Part *part = dio_room_part(&adventure->room, pick.id);
    return part && *adventure->story->things.items[part->thing].label ? part : NULL;
}

// A finger covers a disc of pixels, and means the part in it with the least sum of its distance
// from the middle and half its size. So a small thing wins over a large one that it stands on, and
// is hit from further off.
static const Part *under_finger(const DioAdventure *adventure, const DioCamera *camera, int x,
                                int y) {
    enum { RINGS = 4 };
    float finger = (float)adventure->layout.finger, spacing = finger / (2 * RINGS);
    float least = 0.8f * finger, largest = 1.25f * finger;
    const Part *best = NULL;
    for (int row = -RINGS; row <= RINGS; row++)
        for (int column = -RINGS; column <= RINGS; column++) {
            DioVec2 offset = {spacing * (float)column, spacing * (float)row};
            if (row * row + column * column > RINGS * RINGS)
                continue;
            const Part *part = clickable(
                adventure, pick_at(adventure, camera, x + (int)offset.x, y + (int)offset.y));
            if (!part)
                continue;
            DioRect area = dio_object_area(adventure, camera, part->id);
            float size = min_f(sqrtf((float)(area.width * area.height)), largest);
            if (vec2_length(offset) + size / 2 < least) {
                least = vec2_length(offset) + size / 2;
                best = part;
            }
        }
    return best;
}

ClickTarget dio_control_at(const DioAdventure *adventure, int x, int y) {
    for (int i = 0; i < adventure->controls.count; i++)
        if (contains(adventure->controls.items[i].area, x, y))
            return adventure->controls.items[i];
    return (ClickTarget){0};
}

ClickTarget dio_target_at(const DioAdventure *adventure, int x, int y) {
    bool free = dio_adventure_mode(adventure) <= DIO_ADVENTURE_WALKING && !adventure->log.open;
    ClickTarget control = dio_control_at(adventure, x, y);
    if (control.kind != TARGET_NONE || !free)
        return free || control.kind != TARGET_ITEM ? control : (ClickTarget){0};
    DioCamera camera = dio_adventure_camera(adventure);
    DioPick pick = pick_at(adventure, &camera, x, y);
    const Part *part = adventure->layout.finger ? under_finger(adventure, &camera, x, y)
                                                : clickable(adventure, pick);
    if (part)
        return (ClickTarget){TARGET_THING, part->thing, .object = part->id};
    return (ClickTarget){pick.id ? TARGET_GROUND : TARGET_NONE, .point = pick.point};
}

// ---- By name

static bool is_named(const Story *story, ClickTarget target, const char *name) {
    switch (target.kind) {
    case TARGET_THING:
        return strcmp(story->things.items[target.index].name, name) == 0;
    case TARGET_ITEM:
        return strcmp(story->facts[target.index].name, name) == 0;
    case TARGET_BUTTON:
        return strcmp(dio_button_names[target.index], name) == 0;
    case TARGET_OPTION:
    case TARGET_MORE:
        return strncmp(dio_row_text(story, &target), name, strlen(name)) == 0;
    default:
        return false;
    }
}

// The pixels to try in an area: the middle first, and then ever finer grids. False after the last.
static bool nth_pixel(DioRect area, int index, int *x, int *y) {
    int cells = 1;
    for (; index >= cells * cells; cells *= 2)
        index -= cells * cells;
    *x = area.x + area.width * (index % cells * 2 + 1) / (2 * cells);
    *y = area.y + area.height * (index / cells * 2 + 1) / (2 * cells);
    return cells <= 16;
}

static bool search(const DioAdventure *adventure, DioRect area, const char *name, int *x, int *y) {
    for (int i = 0; nth_pixel(area, i, x, y); i++)
        if (is_named(adventure->story, dio_target_at(adventure, *x, *y), name))
            return true;
    return false;
}

bool dio_part_point(const DioAdventure *adventure, const Part *part, DioVec3 *point) {
    DioCamera camera = dio_adventure_camera(adventure);
    DioRect area = dio_object_area(adventure, &camera, part->id);
    for (int i = 0, x, y; area.width > 0 && nth_pixel(area, i, &x, &y); i++) {
        DioPick pick = pick_at(adventure, &camera, x, y);
        if (pick.id == part->id) {
            *point = pick.point;
            return true;
        }
    }
    return false;
}

bool dio_part_pixel(const DioAdventure *adventure, const Part *part, int *x, int *y) {
    DioCamera camera = dio_adventure_camera(adventure);
    return search(adventure, dio_object_area(adventure, &camera, part->id),
                  adventure->story->things.items[part->thing].name, x, y);
}

bool dio_adventure_locate(DioAdventure *adventure, const char *name, int *x, int *y) {
    if (!adventure || !name)
        return false;
    for (int i = 0; i < adventure->controls.count; i++)
        if (is_named(adventure->story, adventure->controls.items[i], name))
            return search(adventure, adventure->controls.items[i].area, name, x, y);
    for (int i = 0; i < adventure->room.parts.count; i++) {
        const Part *part = &adventure->room.parts.items[i];
        if (part->named && strcmp(adventure->story->things.items[part->thing].name, name) == 0 &&
            dio_part_pixel(adventure, part, x, y))
            return true;
    }
    return false;
}
