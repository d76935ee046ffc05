#include "app/menu/menu.h"
#include "asset/catalog/format.h"

#include <stdio.h>
#include <stdlib.h>

// To free(), or NULL.
static char *title_in(const Translation *texts, const char *label) {
    // TRANSLATORS: Makes a button's label, such as Quit, the title of a question.
    const char *format = translated(texts, DIO_TEXT("%s?"));
    return dio_format_fill(format, &(FormatValues){{{.text = translated(texts, label)}}, 1});
}

// No comes first, so that a second press of the same key does no harm.
void dio_question_update(MenuQuestion *question, const MenuInput *given) {
    Menu *menu = &question->menu;
    char *run = title_in(given->texts[SIDE_RUN], question->label);
    char *viewer = title_in(given->texts[SIDE_VIEWER], question->label);
    dio_menu_read(menu, (MenuWords){{run ? run : "", viewer ? viewer : ""}}, given);
    free(run);
    free(viewer);
    dio_menu_add_text(menu, question->text);
    dio_menu_add_text(menu, "");
    bool refused = dio_menu_add_button(menu, DIO_TEXT("No"));
    question->agreed = dio_menu_add_button(menu, DIO_TEXT("Yes"));
    question->open = !dio_menu_finish(menu) && !refused && !question->agreed;
}

void dio_question_open(MenuQuestion *question, const Menu *owner, const char *label,
                       const char *text) {
    (void)snprintf(question->label, sizeof question->label, "%s", label ? label : "");
    (void)snprintf(question->text, sizeof question->text, "%s", text);
    question->item = owner->item_count - 1;
    question->open = true;
    Menu *menu = &question->menu;
    menu->style = owner->style;
    menu->selected = menu->first_shown = 0;
}
