// A sheet on its own. Its files are found, checked and limited as a level's are.
#include "level/folder/table.h"
#include "level/sheet/sheet.h"

#include <stdlib.h>

static void keep_paths(Loader *loader, DioSheet *sheet, const TextList *paths) {
    for (int i = 0; i < paths->count; i++) {
        char *copy = dio_copy_text(paths->items[i]);
        if (!dio_allocated(loader, copy && array_push(&sheet->files, copy)))
            free(copy);
    }
}

// The picture as a row of a sheets.txt describes it, or NULL if the row is for other files.
static DioSheet *read_row(Table *table, const char *name, Picture *picture) {
    Loader *loader = table->loader;
    const char *pattern =
        dio_table_expect(table, "file") ? dio_keep_lower_case(loader, table->fields[0]) : NULL;
    if (!pattern || !dio_name_matches(pattern, name)) {
        dio_keys_clear(&table->keys, loader);
        return NULL;
    }
    const char *animation;
    DioSheet *sheet = dio_take_sheet(&table->keys, picture, true, &animation);
    DioVec2 pivot = dio_sheet_pivot(sheet);
    if (dio_take_pair(&table->keys, "pivot", ANY_NUMBER, &pivot) && sheet)
        sheet->pivot = pivot;
    return sheet;
}

// By the first row for it in the sheets.txt beside it, or else as it comes.
static DioSheet *describe(Loader *loader, const char *path, Picture *picture) {
    const char *list = dio_find_path(loader, dio_folder_of(loader, path), "sheets.txt");
    const char *name = dio_keep_lower_case(loader, dio_file_name(path));
    DioSheet *sheet = NULL;
    if (picture && name && dio_path_kind(list) == PATH_FILE) {
        Table table;
        if (dio_table_open(loader, list, "file", &table))
            while (dio_table_next(&table) && !sheet)
                sheet = read_row(&table, name, picture);
        dio_table_close(&table);
    }
    return sheet ? sheet : dio_picture_sheet(loader, picture);
}

DioSheet *dio_sheet_load(const char *path, DioError *error) {
    if (!path || !*path) {
        dio_set_error(error, DIO_ERROR_FILE, "a sheet needs a path");
        return NULL;
    }
    Loader loader = {.error = error};
    path = dio_find_path(&loader, "", path);
    DioSheet *sheet = describe(&loader, path, dio_find_picture(&loader, path, NULL));
    if (sheet) {
        keep_paths(&loader, sheet, &loader.kept.files);
        keep_paths(&loader, sheet, &loader.kept.wanted);
    }
    sheet = loader.problems ? NULL : dio_sheet_retain(sheet);
    dio_loader_close(&loader);
    dio_kept_free(&loader.kept);
    return sheet;
}
