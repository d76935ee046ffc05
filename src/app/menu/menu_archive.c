// A menu in a snapshot: all that is drawn of it, and that its next update tries the input against.
#include "app/menu/menu_archive.h"

#include "base/archive/archive.h"

enum { LARGEST_TEXT = 1024, FARTHEST_PIXEL = 1 << 16, MOST_ROWS = 1 << 16 };

const DioField dio_device_fields[] = {
    DIO_FIELD_IN(DioDevice, scale, 0, 1e7),
    DIO_FIELDS(DioDevice, touch, keyboard, gamepad, can_quit, can_fullscreen),
    {0}};

// Its sounds are texts of the game's, which stay as the state's load left them.
static const DioField style_fields[] = {
    DIO_FIELD_IN(DioMenuStyle, size, -LARGEST_TEXT, LARGEST_TEXT),
    DIO_FIELD_IN(DioMenuStyle, width, -FARTHEST_PIXEL, FARTHEST_PIXEL),
    DIO_FIELD_IN(DioMenuStyle, center, -LARGEST_TEXT, LARGEST_TEXT),
    DIO_FIELDS(DioMenuStyle, font, text, accent, panel, backdrop),
    DIO_UNSAVED(DioMenuStyle, move_sound, choose_sound),
    {0}};

static const DioField menu_fields[] = {DIO_STRUCT(Menu, style, style_fields),
                                       DIO_ARRAY(Menu, title),
                                       DIO_ARRAY_IN(Menu, needs, 0, 1 << 20),
                                       DIO_FIELD_IN(Menu, selected, 0, MOST_ROWS),
                                       DIO_FIELD_IN(Menu, first_shown, 0, MOST_ROWS),
                                       DIO_FIELDS(Menu, shown, was_shown, listening, dragging),
                                       DIO_FIELD_IN(Menu, frame, 0, DIO_MAX_IMAGE_SIZE),
                                       DIO_STRUCT(Menu, device, dio_device_fields),
                                       {0}};

static const DioField row_fields[] = {DIO_FIELD_IN(MenuRow, kind, 0, ROW_TEXT),
                                      DIO_ARRAY(MenuRow, label),
                                      DIO_ARRAY(MenuRow, value),
                                      DIO_FIELDS(MenuRow, share),
                                      {0}};

static const DioField question_fields[] = {DIO_ARRAY(MenuQuestion, label),
                                           DIO_ARRAY(MenuQuestion, text),
                                           DIO_FIELDS(MenuQuestion, item, open, agreed),
                                           {0}};

#define END_TEXT(text) ((text)[sizeof(text) - 1] = 0)

static void archive_row(DioArchive *archive, Menu *menu, MenuRow *row, const Actions *actions) {
    const char *action = row->kind == ROW_BINDING
                             ? dio_archive_text(archive, row->action ? row->action->name : "")
                             : NULL;
    if (!archive->reading)
        return;
    END_TEXT(row->label);
    END_TEXT(row->value);
    row->item = row->kind == ROW_TEXT ? -1 : menu->item_count++;
    row->action = action ? dio_actions_find(actions, action) : NULL;
    if (row->kind == ROW_BINDING && !row->action) // until its state's next update
        row->kind = ROW_BUTTON;
}

void dio_archive_menu(DioArchive *archive, Menu *menu, const Actions *actions) {
    if (archive->reading)
        menu->rows.count = menu->item_count = 0;
    dio_archive_record(archive, menu_fields, menu, NULL);
    archive_list(archive, row_fields, &menu->rows);
    for (int i = 0; i < menu->rows.count; i++)
        archive_row(archive, menu, &menu->rows.items[i], actions);
    if (!archive->reading)
        return;
    END_TEXT(menu->title);
    dio_archive_expect(archive, (!menu->selected || menu->selected < menu->item_count) &&
                                    menu->first_shown <= menu->rows.count);
}

void dio_archive_question(DioArchive *archive, MenuQuestion *question, const Actions *actions) {
    if (!dio_archive_index(archive, question->open, 1)) {
        question->open = false;
        return;
    }
    dio_archive_record(archive, question_fields, question, NULL);
    dio_archive_menu(archive, &question->menu, actions);
    END_TEXT(question->label);
    END_TEXT(question->text);
}
