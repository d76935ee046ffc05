#include "base/path.h"

#include "base/error.h"
#include "base/fence.h"
#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

// A folder has endless spellings, such as "a/../a/", so the cache starts again when it has this
// many.
enum { MAX_LISTINGS = 256 };

typedef struct FolderEntry {
    char *name;
    char *twin; // another that differs only in case, or NULL
} FolderEntry;

const char *dio_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

bool dio_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && dio_is_word(dot, extension);
}

// Only the last star is ever tried again.
bool dio_name_matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || *pattern == *name) {
            for (name++; *pattern == '?' && continues_character(*name);)
                name++;
            pattern++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static utf8proc_int32_t to_lower(utf8proc_int32_t character, void *unused) {
    (void)unused;
    return utf8proc_tolower(character);
}

char *dio_lower_case(const char *text) {
    utf8proc_uint8_t *lower = NULL;
    utf8proc_ssize_t size =
        utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &lower,
                            UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE, to_lower, NULL);
    return size < 0 ? dio_copy_text(text) : (char *)lower;
}

// ---- Listings: name in lower case -> FolderEntry. Without memory, a name is only not found.

// The value under `name`, which is taken. A new one is `size` zero bytes. NULL when out of memory.
static void *find_or_add(Names *names, char *name, size_t size) {
    void *value = name ? dio_names_get(names, name) : NULL;
    if (name && !value) {
        value = calloc(1, size);
        if (value && dio_names_set(names, name, value))
            return value;
        free(value);
        value = NULL;
    }
    free(name);
    return value;
}

static void free_names(Names *names, void (*empty)(void *value)) {
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i].name) {
            empty(names->slots[i].value);
            free(names->slots[i].value);
            free((char *)names->slots[i].name);
        }
    free(names->slots);
    *names = (Names){0};
}

static void empty_entry(void *value) {
    FolderEntry *entry = value;
    free(entry->name);
    free(entry->twin);
}

static void empty_listing(void *listing) {
    free_names(listing, empty_entry);
}

void dio_path_cache_free(PathCache *cache) {
    free_names(&cache->listings, empty_listing);
}

static void add_entry(const char *name, void *listing) {
    FolderEntry *entry = find_or_add(listing, dio_lower_case(name), sizeof *entry);
    if (entry && !entry->twin)
        *(entry->name ? &entry->twin : &entry->name) = dio_copy_text(name);
}

static const FolderEntry *find_entry(PathCache *cache, const char *folder, const char *name) {
    Names *listing = dio_names_get(&cache->listings, folder);
    if (!listing) {
        if (cache->listings.count == MAX_LISTINGS)
            dio_path_cache_free(cache);
        listing = find_or_add(&cache->listings, dio_copy_text(folder), sizeof *listing);
        if (!listing)
            return NULL;
        dio_folder_list(*folder ? folder : ".", add_entry, listing);
    }
    char *key = dio_lower_case(name);
    const FolderEntry *entry = key ? dio_names_get(listing, key) : NULL;
    free(key);
    return entry && entry->name ? entry : NULL;
}

// ---- Finding

static bool append(FilePath *path, const char *text, size_t length) {
    size_t used = strlen(path->text);
    if (used + length >= sizeof path->text)
        return false;
    memcpy(path->text + used, text, length);
    path->text[used + length] = 0;
    return true;
}

// Changes `path` to how it is spelt on the disk, if all of it is there.
static bool respell(PathCache *cache, FilePath *path, DioError *error) {
    FilePath spelt = {""};
    bool certain = true;
    for (const char *part = path->text; *part;) {
        size_t length = strcspn(part, "/"), start = strlen(spelt.text);
        if (!append(&spelt, part, length))
            return certain;
        if (length > 0 && dio_path_kind(spelt.text) == PATH_MISSING) {
            FilePath name = {""};
            append(&name, part, length);
            spelt.text[start] = 0;
            const FolderEntry *entry = find_entry(cache, spelt.text, name.text);
            if (!entry || !append(&spelt, entry->name, strlen(entry->name)))
                return dio_fence_allows_name(spelt.text, error) && certain;
            if (entry->twin)
                certain = dio_fail(error, DIO_ERROR_DATA, "'%s' could be '%s' or '%s'", name.text,
                                   entry->name, entry->twin);
        }
        part += length;
        if (*part && !append(&spelt, part++, 1))
            return certain;
    }
    *path = spelt;
    return certain;
}

static bool is_absolute(const char *path) {
#ifdef _WIN32
    if (path[0] == '\\' || (path[0] && path[1] == ':'))
        return true;
#endif
    return path[0] == '/';
}

bool dio_path_join(const char *folder, const char *name, FilePath *path, DioError *error) {
    if (!folder || is_absolute(name))
        folder = "";
    size_t length = strlen(folder);
    const char *slash = length > 0 && folder[length - 1] != '/' ? "/" : "";
    return snprintf(path->text, sizeof path->text, "%s%s%s", folder, slash, name) < MAX_PATH_SIZE ||
           dio_fail(error, DIO_ERROR_FILE, "the path of '%.40s...' is longer than %d bytes", name,
                    MAX_PATH_SIZE - 1);
}

bool dio_path_resolve(PathCache *cache, const char *folder, const char *name, FilePath *found,
                      DioError *error) {
    if (!dio_path_join(folder, name, found, error) || !dio_fence_allows_name(found->text, error))
        return false;
    if (dio_path_kind(found->text) != PATH_MISSING)
        return true;
    for (char *mark = found->text + strlen(found->text) - strlen(name);
         (mark = strchr(mark, '\\'));)
        *mark = '/';
    PathCache own = {0};
    bool certain = respell(cache ? cache : &own, found, error);
    dio_path_cache_free(&own);
    return dio_fence_allows_name(found->text, error) && certain;
}

// ---- Relative paths

// Adds the parts of `path` to `whole`, each with a slash before it, and without "." and "..".
static bool add_parts(FilePath *whole, const char *path) {
    for (size_t length; (length = strcspn(path += strspn(path, "/\\"), "/\\")); path += length) {
        char *last = strrchr(whole->text, '/');
        if (length == 2 && strncmp(path, "..", 2) == 0)
            *(last ? last : whole->text) = 0;
        else if ((length != 1 || *path != '.') &&
                 !(append(whole, "/", 1) && append(whole, path, length)))
            return false;
    }
    return true;
}

// Ends with a slash.
static bool make_whole(const char *path, FilePath *whole) {
    FilePath current = {""};
    *whole = current;
    return (is_absolute(path) || getcwd(current.text, sizeof current.text)) &&
           add_parts(whole, current.text) && add_parts(whole, path) && append(whole, "/", 1);
}

bool dio_path_relative(const char *folder, const char *path, FilePath *relative) {
    FilePath from, to;
    if (!make_whole(folder, &from) || !make_whole(path, &to))
        return false;
    size_t shared = 0;
    for (size_t i = 0; from.text[i] && from.text[i] == to.text[i]; i++)
        shared = from.text[i] == '/' ? i + 1 : shared;
    relative->text[0] = 0;
    for (const char *slash = from.text + shared; (slash = strchr(slash, '/')); slash++)
        if (!append(relative, "../", 3))
            return false;
    if (!append(relative, to.text + shared, strlen(to.text + shared)))
        return false;
    if (!*relative->text)
        return append(relative, ".", 1);
    relative->text[strlen(relative->text) - 1] = 0;
    return true;
}
