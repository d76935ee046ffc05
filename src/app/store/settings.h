// The player's settings and bindings, as a store.
#pragma once

#include "app/input/actions.h"

#include <diorama/app.h>

DioSettings dio_settings_default(const DioGame *game);
DioSettings dio_settings_clamp(DioSettings settings);

// Changes what the store, which may be NULL, has a value for.
void dio_settings_read(const DioStore *store, DioSettings *settings, Actions *actions);

// Only what differs from the defaults is kept, so that a later version can improve those.
void dio_settings_write(DioStore *store, DioSettings settings, DioSettings defaults,
                        const Actions *actions);
