#include "app/develop/carry.h"

#include "base/error.h"

#include <stdlib.h>

Carried *dio_carry_find(CarryList *list, const char *name) {
    int at;
    if (array_locate(list, name, &at))
        return &list->items[at];
    Carried carried = {.name = dio_copy_text(name), .store = dio_store_create(1, NULL)};
    if (carried.name && carried.store && array_reserve(list, list->count + 1)) {
        array_insert(list, at, carried);
        return &list->items[at];
    }
    free(carried.name);
    dio_store_destroy(carried.store);
    return NULL;
}

void dio_carry_over(CarryList *list) {
    for (int i = 0; i < list->count; i++)
        list->items[i].due = true;
}

void dio_carry_clear(CarryList *list) {
    for (int i = 0; i < list->count; i++) {
        DioStore *store = list->items[i].store;
        while (dio_store_count(store))
            dio_store_remove(store, dio_store_key(store, dio_store_count(store) - 1));
        list->items[i].due = false;
    }
}

void dio_carry_destroy(CarryList *list) {
    for (int i = 0; i < list->count; i++) {
        free(list->items[i].name);
        dio_store_destroy(list->items[i].store);
    }
    free(list->items);
}
