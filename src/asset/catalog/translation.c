#include "asset/catalog/translation.h"

#include "asset/catalog/engine_catalogs.h"
#include "base/file.h"

#include <stdio.h>

FilePath dio_translation_path(const char *folder, const char *code) {
    char name[sizeof(LanguageCode) + sizeof ".po"];
    (void)snprintf(name, sizeof name, "%s.po", code);
    FilePath path;
    dio_path_resolve(NULL, folder, name, &path, NULL);
    return path;
}

bool dio_engine_catalog_load(PoCatalog *catalog, const char *code, DioError *error) {
    LanguageList list = {0};
    for (const EngineCatalog *each = dio_engine_catalogs; each->code; each++)
        dio_languages_add(&list, each->code);
    int index = dio_languages_choose(&list, code);
    if (index < 0)
        return true;
    const EngineCatalog *found = &dio_engine_catalogs[index];
    return dio_po_parse(&catalog->file, found->text, strlen(found->text), found->code, error) &&
           dio_catalog_index(catalog, found->code, found->code, error);
}

bool dio_translation_load(Translation *translation, const char *folder, const char *code,
                          DioError *error) {
    FilePath path = dio_translation_path(folder, code);
    PoCatalog *game = &translation->game;
    return dio_engine_catalog_load(&translation->engine, code, error) &&
           (dio_path_kind(path.text) == PATH_MISSING ||
            (dio_po_load(&game->file, path.text, error) &&
             dio_catalog_index(game, code, path.text, error)));
}

void dio_translation_free(Translation *translation) {
    dio_catalog_free(&translation->game);
    dio_catalog_free(&translation->engine);
}

const char *dio_translation_find(const Translation *translation, Message message) {
    const char *text = translation ? dio_catalog_find(&translation->game, message) : NULL;
    if (translation && !text)
        text = dio_catalog_find(&translation->engine, message);
    return text ? text : message.plural && message.count != 1 ? message.plural : message.text;
}
