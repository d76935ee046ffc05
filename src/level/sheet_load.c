// A sheet on its own. Its files are found, checked and limited as a level's are.
#include "asset/texture.h"
#include "level/pictures.h"

DioSheet *dio_sheet_load(const char *path, DioError *error) {
    Loader loader = {.error = error};
    Picture *picture = dio_find_picture(&loader, dio_find_path(&loader, "", path), NULL);
    DioSheet *sheet = dio_picture_sheet(&loader, picture);
    if (sheet && loader.kept.files.count > 1) {
        sheet->image_path = dio_copy_text(loader.kept.files.items[1]);
        dio_allocated(&loader, sheet->image_path);
    }
    sheet = loader.problems ? NULL : dio_sheet_retain(sheet);
    dio_loader_close(&loader);
    dio_kept_free(&loader.kept);
    return sheet;
}
