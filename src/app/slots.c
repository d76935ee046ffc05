// What a game asks of its slots. saving.c does it, at the end of the step.
#include "app/app.h"

#include <stdio.h>

static void ask(DioApp *app, char *request, const char *slot) {
    if (slot && dio_is_plain_name(dio_slot_store_name(slot).text) && *slot)
        (void)snprintf(request, sizeof app->saving.save, "%s", slot);
    else
        app_fail(app, DIO_ERROR_DATA, "'%s' is not a slot's name of letters, digits, - and _",
                 slot ? slot : "");
}

void dio_app_save(DioApp *app, const char *slot) {
    if (app)
        ask(app, app->saving.save, slot);
}

void dio_app_load(DioApp *app, const char *slot) {
    if (app)
        ask(app, app->saving.load, slot);
}

static bool is_used(DioApp *app, const char *slot) {
    DioStore *store = dio_store_load(app, dio_slot_store_name(slot).text, SLOT_VERSION, NULL);
    bool used = dio_slot_is_used(store);
    dio_store_destroy(store);
    return used;
}

bool dio_app_has_save(DioApp *app, const char *slot) {
    bool used = slot && is_used(app, slot);
    for (int i = 0; !slot && !used && i < READY_SLOTS; i++)
        used = is_used(app, dio_ready_slots[i]);
    return used;
}
