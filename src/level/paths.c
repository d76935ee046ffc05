// Finding files by names that were written on a system where letter case does not matter.
#include "base/file.h"
#include "level/values.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PATH_SIZE = 4096 };

typedef struct Entry {
    const char *name;
    const char *twin; // another that differs only in case, or NULL
} Entry;

typedef struct Listing {
    Names entries; // name in lower case -> Entry
    Loader *loader;
} Listing;

static void add_entry(const char *name, void *user) {
    Listing *listing = user;
    const char *key = dio_keep_lower_case(listing->loader, name);
    Entry entry = {dio_keep_text(listing->loader, "%s", name), NULL};
    if (!key || !entry.name)
        return;
    Entry *other = dio_names_get(&listing->entries, key);
    if (other)
        other->twin = entry.name;
    else
        dio_keep_named(listing->loader, &listing->entries, key, &entry, sizeof entry);
}

// Each folder is read once, however many of its files are asked for.
static const Entry *find_entry(Loader *loader, const char *folder, const char *name) {
    Listing *listing = dio_names_get(&loader->listings, folder);
    if (!listing) {
        listing = dio_keep_named(loader, &loader->listings, folder, &(Listing){.loader = loader},
                                 sizeof *listing);
        if (!listing)
            return NULL;
        dio_folder_list(*folder ? folder : ".", add_entry, listing);
    }
    const char *key = dio_keep_lower_case(loader, name);
    return key ? dio_names_get(&listing->entries, key) : NULL;
}

void dio_forget_listings(Loader *loader) {
    for (size_t i = 0; i < loader->listings.capacity; i++) {
        Listing *listing = loader->listings.slots[i].value;
        if (listing)
            free(listing->entries.slots);
    }
    free(loader->listings.slots);
}

// Appends `part` to `path`, which is "" or ends in a slash, as it is spelt on the disk.
static bool descend(Loader *loader, char path[MAX_PATH_SIZE], const char *part) {
    size_t length = strlen(path);
    if (length + strlen(part) + 2 > MAX_PATH_SIZE)
        return false;
    memcpy(path + length, part, strlen(part) + 1);
    if (!*part || dio_path_kind(path) != PATH_MISSING)
        return true;
    path[length] = 0;
    const Entry *entry = find_entry(loader, path, part);
    if (!entry || length + strlen(entry->name) + 2 > MAX_PATH_SIZE)
        return false;
    if (entry->twin)
        dio_report(loader, "'%s' could be '%s' or '%s'", part, entry->name, entry->twin);
    memcpy(path + length, entry->name, strlen(entry->name) + 1);
    return true;
}

const char *dio_find_path(Loader *loader, const char *folder, const char *name) {
    size_t length = strlen(folder);
    bool joined = length > 0 && *name != '/';
    char *written = dio_keep_text(loader, "%s%s%s", joined ? folder : "",
                                  joined && folder[length - 1] != '/' ? "/" : "", name);
    if (!written)
        return "";
    if (dio_path_kind(written) != PATH_MISSING)
        return written;
    for (char *slash = written + (joined ? length : 0); (slash = strchr(slash, '\\'));)
        *slash = '/';

    char path[MAX_PATH_SIZE] = "";
    for (char *part = written, *slash; part; part = slash ? slash + 1 : NULL) {
        slash = strchr(part, '/');
        if (slash)
            *slash = 0;
        bool found = descend(loader, path, part);
        if (slash) {
            *slash = '/';
            memcpy(path + strlen(path), "/", found ? 2 : 0);
        }
        if (!found)
            return written;
    }
    const char *kept = dio_keep_text(loader, "%s", path);
    return kept ? kept : written;
}

const char *dio_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

const char *dio_folder_of(Loader *loader, const char *path) {
    const char *folder = dio_keep_text(loader, "%.*s", (int)(dio_file_name(path) - path), path);
    return folder ? folder : "";
}

bool dio_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && dio_is_word(dot, extension);
}
