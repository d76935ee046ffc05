// What all of Tiled's files have in common.
#include "level/text.h"
#include "level/tiled/map.h"

#include <stdlib.h>
#include <string.h>

const cJSON *dio_tiled_open(Loader *loader, const char *path, const char *type) {
    Bytes file;
    if (!dio_read_file(loader, path, MAX_DOCUMENT_BYTES, &file))
        return NULL;
    loader->place = (FilePlace){path, 1};
    char *text = (char *)file.data;
    char first = text[strspn(text, "\xef\xbb\xbf \t\r\n")];
    bool json = dio_has_extension(path, ".json") || first == '{' || first == '[';
    const cJSON *root = NULL;
    if (file.size == 0)
        dio_report(loader, "the file is empty");
    else
        root = json ? dio_json_parse(loader, text, file.size)
                    : dio_tiled_parse_xml(loader, text, file.size);
    free(file.data);
    const char *found = dio_json_text(loader, root, "type", type);
    if (dio_is_word(found, type))
        return root;
    dio_report(loader, "expected a Tiled %s, but this file holds a '%s'", type, found);
    return NULL;
}

const char *dio_tiled_path(Loader *loader, const char *name) {
    return dio_find_path(loader, dio_folder_of(loader, loader->place.file), name);
}

const char *dio_tiled_name(Loader *loader, const cJSON *node, const char *member) {
    return dio_trimmed(loader, dio_json_text(loader, node, member, ""));
}

const char *dio_tiled_class(Loader *loader, const cJSON *node, const char *fallback) {
    const char *name = dio_tiled_name(loader, node, "class");
    name = *name ? name : dio_tiled_name(loader, node, "type");
    name = *name ? dio_keep_lower_case(loader, name) : NULL;
    return name ? name : fallback;
}

DioColor dio_tiled_color(Loader *loader, const cJSON *node, const char *name, DioColor fallback) {
    const char *text = dio_json_text(loader, node, name, "");
    if (*text && !dio_scan_hex_color(text + (*text == '#'), &fallback))
        dio_report(loader, "%s must be a colour such as #ff8000, not '%s'", name, text);
    return fallback;
}
