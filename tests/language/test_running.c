// A running game's language: choosing it, its menus and fonts, and its replays.
#include "app/app.h"
#include "support/folder.h"
#include "support/player.h"

#include <stdio.h>

// The Russian of the menu's text is three rows longer, which moves the buttons under it.
static const char russian[] =
    "msgid \"Pick one.\"\nmsgstr \"Раз.\\nДва.\\nТри.\\nЧетыре.\"\n"
    "msgid \"%s has %d\"\nmsgstr \"%2$d у %1$s\"\n"
    "msgid \"%d gem\"\nmsgid_plural \"%d gems\"\n"
    "msgstr[0] \"%d камень\"\nmsgstr[1] \"%d камня\"\nmsgstr[2] \"%d камней\"\n"
    "msgid \"Quit\"\nmsgstr \"Очень-очень длинное слово о том, что пора уходить\"\n";

typedef struct Picks {
    int sum;
    char drawn_in[8], updated_in[8];
} Picks;

static void update(DioApp *app, void *data) {
    (void)data;
    Picks *picks = dio_app_data(app);
    (void)snprintf(picks->updated_in, sizeof picks->updated_in, "%s", dio_app_language(app));
    dio_menu_begin(app, NULL);
    dio_menu_text(app, "Pick one.");
    for (int i = 1; i <= 6; i++)
        if (dio_menu_button(app, "Row"))
            picks->sum = 10 * picks->sum + i;
    dio_menu_end(app);
}

static void draw(DioApp *app, void *data) {
    (void)data;
    Picks *picks = dio_app_data(app);
    (void)snprintf(picks->drawn_in, sizeof picks->drawn_in, "%s", dio_app_language(app));
}

static void report(DioApp *app, void *data, DioStore *figures) {
    dio_store_set_number(figures, "picks", ((Picks *)data)->sum);
    dio_store_set_number(figures, "volume", dio_app_settings(app).volume);
}

static const DioState states[] = {{"play", .update = update, .draw = draw, .pause = "pause"}, {0}};
static const DioGame game = {
    .name = "words", .states = states, .size = sizeof(Picks), .report = report};

static void make_data(void) {
    enter_empty_folder("language_running");
    write_text("saves/keep", "");
    write_text("languages/ru.po", russian);
    write_text("languages/de.po", "");
}

static DioApp *start(DioAppOptions options) {
    return start_on(&desktop, &game, &options);
}

static void finish(DioApp *app) {
    DioError error;
    if (!dio_app_finish(app, &error))
        fail_msg("%s", error.message);
    dio_app_destroy(app);
}

static void show(DioApp *app, const char *overlay) {
    dio_app_open(app, overlay);
    run_steps(app, A_WHILE);
}

static const char *first_row(const DioApp *app) {
    return dio_app_menu(app)->rows.items[0].label;
}

TEST(texts_are_translated_and_filled_in) {
    make_data();
    DioApp *app = start((DioAppOptions){.system_languages = "fi,ru-RU,de"});
    assert_string_equal(dio_translatef(app, "%s has %d", "Ida", 3), "3 у Ida");
    assert_string_equal(dio_translate_pluralf(app, "%d gem", "%d gems", -22, -22), "-22 камня");
    assert_string_equal(dio_translate_pluralf(app, "a cat", "%d cats", 1, 1), "a cat");
    assert_string_equal(dio_translate_plural(app, "a cat", "cats", 21), "cats");
    assert_string_equal(dio_format(app, "%2$.1f %1$d %3$d", (const char *[]){"3.0", "2", "x"}, 3),
                        "2.0 3 x");
    assert_string_equal(dio_control_label(app, DIO_KEY_SPACE), "Пробел");
    dio_app_notify(app, "%d gem");
    assert_string_equal(app->notice, "%d камень");
    assert_int_equal(dio_app_language_count(app), 3);
    assert_string_equal(dio_app_language_name(app, 0), "English");
    assert_string_equal(dio_app_language_name(app, 1), "Deutsch");
    finish(app);
}

TEST(the_players_choice_outlasts_the_systems) {
    make_data();
    DioAppOptions options = {.storage_folder = "saves", .system_languages = "de_AT"};
    DioApp *app = start(options);
    show(app, "settings");
    assert_string_equal(first_row(app), "Sprache");
    press_for(app, DIO_KEY_RIGHT, 2);
    assert_string_equal(first_row(app), "Язык");
    finish(app);
    app = start(options);
    assert_string_equal(dio_app_language(app), "ru");
    assert_false(dio_app_set_language(app, "fr"));
    assert_true(dio_app_set_language(app, NULL));
    assert_string_equal(dio_app_language(app), "de");
    finish(app);
    DioError error;
    assert_null(dio_app_create(&game, &(DioAppOptions){.language = "fr"}, &error));
    assert_contains(error.message, "the game has no language 'fr'");
}

TEST(a_game_with_no_translations_stays_in_its_own_language) {
    enter_empty_folder("language_running");
    DioApp *app = start((DioAppOptions){.system_languages = "de"});
    show(app, "settings");
    assert_string_equal(first_row(app), "Volume");
    finish(app);
    DioGame in_russian = game;
    in_russian.language = "ru";
    app = start_on(&desktop, &in_russian, &(DioAppOptions){.system_languages = "en"});
    show(app, "settings");
    assert_string_equal(first_row(app), "Громкость");
    finish(app);
}

TEST(a_menu_grows_to_hold_a_translation) {
    make_data();
    DioApp *app = start((DioAppOptions){.language = "ru"});
    show(app, "pause");
    DioTextStyle style = dio_text_style(dio_app_font(app, NULL, NULL), dio_menu_style(app)->size);
    int needed = dio_text_measure(&style, dio_translate(app, "Quit")).width;
    assert_true(needed > dio_menu_style(app)->width);
    assert_true(needed < dio_menu_area(app).width);
    finish(app);
}

// Clicks in one place before and after a turn of the settings' first row, and gives the rows hit.
static int record(const char *path, const char *system) {
    DioApp *app = start((DioAppOptions){.record = path, .system_languages = system});
    click_at(app, 320, 180, A_WHILE);
    press_for(app, DIO_KEY_P, A_WHILE);
    for (DioRect area = dio_menu_area(app); strcmp(top_state(app), "settings") != 0; area.y += 9) {
        if (!dio_app_overlay(app))
            press_for(app, DIO_KEY_P, A_WHILE);
        click_at(app, 320, area.y, A_WHILE);
    }
    press_for(app, DIO_KEY_LEFT, A_WHILE);
    press_for(app, DIO_KEY_ESCAPE, A_WHILE);
    press_for(app, DIO_KEY_ESCAPE, A_WHILE);
    click_at(app, 320, 180, A_WHILE);
    int sum = ((Picks *)dio_app_data(app))->sum;
    finish(app);
    return sum;
}

// Finishing fails unless it ends as it was recorded.
static Picks watch(const char *path, const char *language) {
    DioApp *app = dio_app_create(
        &game, &(DioAppOptions){.replay = path, .language = language, .system_languages = "de"},
        NULL);
    while (dio_app_step(app))
        continue;
    DioImage *image = dio_image_create(640, 360, NULL);
    assert_true(dio_app_draw(app, image));
    dio_image_destroy(image);
    Picks picks = *(Picks *)dio_app_data(app);
    finish(app);
    return picks;
}

TEST(a_replay_ends_the_same_in_any_language) {
    enter_empty_folder("language_running");
    int before = record("before.replay", "ru"); // when that row was the volume
    write_text("languages/ru.po", russian);
    int english = record("en.replay", "en"), in_russian = record("ru.replay", "ru");
    assert_int_not_equal(english / 10, in_russian / 10);
    assert_int_equal(english % 10, in_russian / 10);
    write_text("languages/uk.po", ""); // which would come up in place of Russian
    const char *languages[] = {NULL, "en", "ru", "uk"};
    for (int i = 0; i < COUNT_OF(languages); i++) {
        assert_int_equal(watch("before.replay", languages[i]).sum, before);
        assert_int_equal(watch("ru.replay", languages[i]).sum, in_russian);
        Picks picks = watch("en.replay", languages[i]);
        assert_int_equal(picks.sum, english);
        assert_string_equal(picks.updated_in, "ru");
        assert_string_equal(picks.drawn_in, languages[i] ? languages[i] : "ru");
    }
}

// A font of one glyph, for the letter 日.
static void write_font(const char *path, int advance) {
    char text[512];
    (void)snprintf(
        text, sizeof text,
        "info size=10\ncommon lineHeight=12 base=10 pages=1\npage id=0 file=\"page.png\"\n"
        "char id=26085 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=%d page=0\n",
        advance);
    write_text(path, text);
    write_image("page.png", 4, 4, DIO_WHITE);
}

static int width_in(DioFont *font, const char *text) {
    DioTextStyle style = dio_text_style(font, 10);
    return dio_text_measure(&style, text).width;
}

TEST(named_fonts_fall_back_and_follow_the_language) {
    make_data();
    write_font("a b.fnt", 20);
    write_font("de.fnt", 30);
    write_font("menu.fnt", 40);
    write_text("fonts.ini", "\xef\xbb\xbf# Fonts\r\ndefault = builtin, A B.fnt\r\ndefault.de = "
                            "builtin, \"de.fnt\" ; German\r\nmenu=menu.fnt");
    DioApp *app = start((DioAppOptions){0});
    DioFont *font = dio_app_font(app, NULL, NULL), *menu = dio_menu_style(app)->font;
    assert_ptr_equal(dio_app_named_font(app, "speech"), font);
    assert_int_equal(width_in(font, "H日H"), 6 + 20 + 5);
    assert_int_equal(width_in(menu, "日H日"), 40 + 6 + 40);
    dio_app_set_language(app, "de");
    assert_int_equal(width_in(font, "H日H"), 6 + 30 + 5);
    finish(app);
}

TEST(changed_and_broken_files_are_taken_in_development) {
    make_data();
    DioApp *app = start((DioAppOptions){.language = "ru", .develop = true});
    const char *old = dio_translate(app, "%s has %d");
    write_text("languages/ru.po", "msgid \"Row\"\nmsgstr \"Ряд\"\n");
    dio_app_advance(app, 1);
    assert_string_equal(dio_translate(app, "Row"), "Ряд");
    assert_string_equal(old, "%2$d у %1$s");
    write_text("languages/ru.po", "msgid \"Row\"\nmsgstr \"Ряд");
    dio_app_advance(app, 1);
    assert_contains(app->notice, "ru.po:2: this text has no closing quote");
    assert_string_equal(dio_translate(app, "Row"), "Row");
    finish(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_are_translated_and_filled_in),
        cmocka_unit_test(the_players_choice_outlasts_the_systems),
        cmocka_unit_test(a_game_with_no_translations_stays_in_its_own_language),
        cmocka_unit_test(a_menu_grows_to_hold_a_translation),
        cmocka_unit_test(a_replay_ends_the_same_in_any_language),
        cmocka_unit_test(named_fonts_fall_back_and_follow_the_language),
        cmocka_unit_test(changed_and_broken_files_are_taken_in_development),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
