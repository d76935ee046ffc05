// A sheet on its own. Its files are found, checked and limited as a level's are.
#include "level/sheet/sheet.h"

#include <stdlib.h>

static void keep_paths(Loader *loader, DioSheet *sheet, const TextList *paths) {
    for (int i = 0; i < paths->count; i++) {
        char *copy = dio_copy_text(paths->items[i]);
        if (!dio_allocated(loader, copy && array_push(&sheet->files, copy)))
            free(copy);
    }
}

DioSheet *dio_sheet_load(const char *path, DioError *error) {
    if (!path || !*path) {
        dio_set_error(error, DIO_ERROR_FILE, "a sheet needs a path");
        return NULL;
    }
    Loader loader = {.error = error};
    Picture *picture = dio_find_picture(&loader, dio_find_path(&loader, "", path), NULL);
    DioSheet *sheet = dio_picture_sheet(&loader, picture);
    if (sheet) {
        keep_paths(&loader, sheet, &loader.kept.files);
        keep_paths(&loader, sheet, &loader.kept.wanted);
    }
    sheet = loader.problems ? NULL : dio_sheet_retain(sheet);
    dio_loader_close(&loader);
    dio_kept_free(&loader.kept);
    return sheet;
}
