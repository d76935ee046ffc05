// JSON files as trees that know their lines, and checked values from them. XML is read into the
// same kind of tree, so a number or a switch may also be written as text.
#pragma once

#include "level/values.h"

#include <cJSON.h>

enum {
    MAX_DOCUMENT_BYTES = 256 << 20,
    MAX_NESTING = 64,
    BYTES_PER_VALUE = 256, // what a value in a tree counts against the level's memory
};

// A tree that lives until the level has loaded, or NULL. `text` is changed, and ends in a zero.
// A list of whole numbers named "data" becomes one text: a node for each would be 30 times larger.
const cJSON *dio_json_parse(Loader *loader, char *text, size_t size);

// Hands a tree, which may be NULL, to the loader.
const cJSON *dio_json_keep(Loader *loader, cJSON *tree);
void dio_forget_trees(Loader *loader);

// An object has no use for `valueint`, so that holds the line where it starts.
static inline void json_visit(Loader *loader, const cJSON *object) {
    if (cJSON_IsObject(object))
        loader->place.line = object->valueint;
}

static inline cJSON *json_member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

// The first item of a member that is a list, or NULL after reporting any other kind of member.
const cJSON *dio_json_list(Loader *loader, const cJSON *object, const char *name);

#define FOR_EACH_ITEM(item, loader, object, name)                 \
    for (const cJSON *item = dio_json_list(loader, object, name); \
         item && !dio_loader_stopped(loader); item = item->next)

// Text, a number or a switch as text, which may be in `digits`. NULL for anything else.
const char *dio_json_scalar(const cJSON *value, Digits *digits);

// These make `object` the loader's place, and give `fallback` for a member that is missing or
// wrong.
const char *dio_json_text(Loader *loader, const cJSON *object, const char *name,
                          const char *fallback);
float dio_json_number(Loader *loader, const cJSON *object, const char *name, Range range,
                      float fallback);
int dio_json_int(Loader *loader, const cJSON *object, const char *name, int low, int high,
                 int fallback);
bool dio_json_switch(Loader *loader, const cJSON *object, const char *name, bool fallback);

// A whole number that must be there. Gives `low` if it is missing or wrong.
int dio_json_needed(Loader *loader, const cJSON *object, const char *name, int low, int high);
