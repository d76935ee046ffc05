// Sheets and animations within a loader's limits.
#include "level/sheet/sheet.h"

#include <string.h>

const char *const dio_direction_names[MAX_DIRECTIONS] = {
    "front", "front_right", "right", "back_right", "back", "back_left", "left", "front_left"};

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

void dio_report_no_animation(Loader *loader, const DioSheet *sheet, const char *name) {
    enum { MOST_LISTED = 12 };
    const char *list = "";
    for (int i = 0; list && i < sheet->animations.count && i < MOST_LISTED; i++)
        list = dio_keep_text(loader, "%s%s'%.60s'", list, i ? ", " : ", only ",
                             sheet->animations.items[i].name);
    dio_report(loader, "its picture has no animation '%s'%s%s", name, list ? list : "",
               sheet->animations.count > MOST_LISTED ? " and more" : "");
}

DioSheet *dio_keep_sheet(Loader *loader, DioSheet *sheet, const DioError *error) {
    if (!sheet)
        dio_report_error(loader, error);
    else if (dio_allocated(loader, array_push(&loader->kept.sheets, sheet)))
        return sheet;
    dio_sheet_release(sheet);
    return NULL;
}

DioSheet *dio_new_sheet(Loader *loader, int frame_count, int directions) {
    DioError error;
    if (!dio_spend(loader,
                   (uint64_t)frame_count * (uint64_t)directions * (sizeof(DioTexture *) + 1)))
        return NULL;
    return dio_keep_sheet(loader, dio_sheet_allocate(frame_count, directions, &error), &error);
}
