// A hash table from text to pointers. Zeroed is empty. It owns neither its keys nor its values.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct NameSlot {
    const char *name; // NULL in an empty slot
    void *value;
} NameSlot;

typedef struct Names {
    NameSlot *slots; // to free()
    size_t count, capacity;
} Names;

// NULL if the name is not there.
void *dio_names_get(const Names *names, const char *name);

// Adds or replaces. False when out of memory.
bool dio_names_set(Names *names, const char *name, void *value);
