// Whether the package of a game's data folder will hold a file, at the path by which it is named.
#include "kit/check/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool dio_is_excluded(const Check *check, const char *name) {
    bool excluded = *name == '.' || dio_has_extension(name, ".tiled-session");
    for (const char *const *pattern = check->options.exclude; pattern && *pattern; pattern++)
        excluded = excluded || dio_name_matches(*pattern, name);
    return excluded;
}

char *dio_real_path(const char *path) {
#ifdef _WIN32
    (void)path;
    return NULL;
#else
    return realpath(path, NULL);
#endif
}

// A package holds a link as a link, which leads nowhere if its target is left behind.
static bool leads_outside(const Check *check, const char *path) {
    char *real = check->real_data ? dio_real_path(path) : NULL;
    size_t length = real ? strlen(check->real_data) : 0;
    bool outside =
        real && length > 1 &&
        (strncmp(real, check->real_data, length) != 0 || (real[length] && real[length] != '/'));
    free(real);
    return outside;
}

const char *dio_why_left_out(const char *path, void *user) {
    const Check *check = user;
    size_t length = strlen(check->data);
    if (strncmp(path, check->data, length) != 0)
        return "is named by its whole path on this machine";
    // The package's folder has another name, so a path may not leave it even to come back.
    int depth = 0;
    for (const char *part = path + length; (length = strcspn(part += strspn(part, "/"), "/"));
         part += length) {
        FilePath name;
        (void)snprintf(name.text, sizeof name.text, "%.*s", (int)length, part);
        bool up = strcmp(name.text, "..") == 0, here = strcmp(name.text, ".") == 0;
        depth += up ? -1 : !here;
        if (depth < 0)
            return "is outside the data folder";
        if (!up && !here && dio_is_excluded(check, name.text))
            return "is hidden or excluded";
    }
    return leads_outside(check, path) ? "is a link to a file outside the data folder" : NULL;
}
