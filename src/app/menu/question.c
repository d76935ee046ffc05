#include "app/menu/menu.h"

#include <stdio.h>

// No comes first, so that a second press of the same key does no harm.
void dio_question_update(MenuQuestion *question, const MenuInput *given) {
    Menu *menu = &question->menu;
    dio_menu_read(menu, question->title, given);
    dio_menu_add_text(menu, question->text);
    dio_menu_add_text(menu, "");
    bool refused = dio_menu_add_button(menu, "No");
    question->agreed = dio_menu_add_button(menu, "Yes");
    question->open = !dio_menu_finish(menu) && !refused && !question->agreed;
}

void dio_question_open(MenuQuestion *question, const Menu *owner, const char *label,
                       const char *text) {
    (void)snprintf(question->title, sizeof question->title, "%s?", label ? label : "");
    (void)snprintf(question->text, sizeof question->text, "%s", text);
    question->item = owner->item_count - 1;
    question->open = true;
    Menu *menu = &question->menu;
    menu->style = owner->style;
    menu->selected = menu->first_shown = 0;
}
