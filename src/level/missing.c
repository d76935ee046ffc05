// What was probably meant by the path of a file that is not there.
#include "base/spelling.h"
#include "base/text.h"
#include "level/loader.h"

#include <stdio.h>
#include <string.h>

enum { MAX_EXPLAINED = 32 }; // as each costs a listing of its folder

typedef struct NameSearch {
    const char *written;
    char likely[256]; // of several, the first in the alphabet
} NameSearch;

bool dio_same_digits(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strcspn(a, "0123456789");
        b += strcspn(b, "0123456789");
        if (!*a || *a != *b)
            return *a == *b;
    }
}

// The right name with another extension, or a slip away from it.
static void consider(const char *name, void *user) {
    NameSearch *search = user;
    size_t stem = strcspn(search->written, ".");
    bool near = (dio_starts_with_word(name, search->written, stem) && name[stem] == '.') ||
                (dio_is_near(search->written, name) && dio_same_digits(search->written, name));
    if (stem > 0 && near && (!*search->likely || strcmp(name, search->likely) < 0))
        (void)snprintf(search->likely, sizeof search->likely, "%s", name);
}

void dio_explain_missing(Loader *loader, const char *path, DioError *error) {
    if (dio_path_kind(path) != PATH_MISSING || loader->missing_files++ >= MAX_EXPLAINED)
        return;
    const char *folder = dio_folder_of(loader, path);
    NameSearch search = {.written = dio_file_name(path)};
    dio_folder_list(*folder ? folder : ".", consider, &search);
    DioError cause = *error;
    if (*search.likely)
        dio_set_error(error, cause.code, "%s (did you mean %s?)", cause.message, search.likely);
    else if (*folder && dio_path_kind(folder) == PATH_MISSING)
        dio_set_error(error, cause.code,
                      "%s (its folder is missing too: copy the file in among the game's, and name "
                      "it there)",
                      cause.message);
}
