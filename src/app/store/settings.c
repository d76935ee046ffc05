#include "app/store/settings.h"

#include "base/maths.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>

// Each is a float within a range, or without one a bool.
typedef struct SettingField {
    const char *key;
    size_t offset;
    float low, high;
} SettingField;

#define FIELD(name) .key = #name, .offset = offsetof(DioSettings, name)

static const SettingField fields[] = {
    {FIELD(volume), .high = 1},
    {FIELD(music), .high = 1},
    {FIELD(effects), .high = 1},
    {FIELD(sensitivity), .low = 0.1f, .high = 4},
    {FIELD(invert_look)},
    {FIELD(fullscreen)},
    {FIELD(native)},
    {FIELD(whole_scale)},
};

static float get(const DioSettings *settings, const SettingField *field) {
    const void *at = (const char *)settings + field->offset;
    return field->high > 0 ? *(const float *)at : (float)*(const bool *)at;
}

static void set(DioSettings *settings, const SettingField *field, float value) {
    void *at = (char *)settings + field->offset;
    if (field->high > 0)
        *(float *)at = clamp_f(value, field->low, field->high);
    else
        *(bool *)at = value != 0;
}

DioSettings dio_settings_default(const DioGame *game) {
    return (DioSettings){
        .volume = 1, .music = 1, .effects = 1, .sensitivity = 1, .native = game->native};
}

DioSettings dio_settings_clamp(DioSettings settings) {
    for (int i = 0; i < COUNT_OF(fields); i++)
        set(&settings, &fields[i], get(&settings, &fields[i]));
    return settings;
}

typedef struct BindingKey {
    char text[256];
} BindingKey;

static BindingKey binding_key(const Action *action, int slot) {
    BindingKey key;
    (void)snprintf(key.text, sizeof key.text, "bind.%s.%d", action->name, slot);
    return key;
}

// Someone who edits the file may put a number in quotes.
static float number(const DioStore *store, const char *key, float fallback) {
    double quoted;
    const char *end = dio_scan_double(dio_store_text(store, key, ""), &quoted);
    double value = dio_store_number(store, key, end && !*end ? quoted : fallback);
    return (float)fmax(fmin(value, 1e6), -1e6);
}

void dio_settings_read(const DioStore *store, DioSettings *settings, Actions *actions) {
    for (int i = 0; i < COUNT_OF(fields); i++)
        set(settings, &fields[i], number(store, fields[i].key, get(settings, &fields[i])));
    for (int i = 0; i < actions->count; i++) {
        Action *action = &actions->items[i];
        for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++) {
            int control = (int)number(store, binding_key(action, slot).text, -1);
            if (control == DIO_NO_CONTROL || control_exists(control))
                action->controls[slot] = (DioControl)control;
        }
    }
}

static void keep(DioStore *store, const char *key, float value, float usual) {
    double plain = round((double)value * 1e4) / 1e4; // 0.3, not 0.30000001192092896
    if (value != usual)
        dio_store_set_number(store, key, (float)plain == value ? plain : value);
    else
        dio_store_remove(store, key);
}

void dio_settings_write(DioStore *store, DioSettings settings, DioSettings defaults,
                        const Actions *actions) {
    for (int i = 0; i < COUNT_OF(fields); i++)
        keep(store, fields[i].key, get(&settings, &fields[i]), get(&defaults, &fields[i]));
    for (int i = 0; i < actions->count; i++) {
        const Action *action = &actions->items[i];
        for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++)
            keep(store, binding_key(action, slot).text, (float)action->controls[slot],
                 (float)action->defaults[slot]);
    }
}
