#pragma once

#include "app/menu/menu.h"

#include <diorama/fields.h>

extern const DioField dio_device_fields[];

// After reading, the menu's `texts` are still to be set.
void dio_archive_menu(DioArchive *archive, Menu *menu, const Actions *actions);
void dio_archive_question(DioArchive *archive, MenuQuestion *question, const Actions *actions);
