// Finding a game's texts, merging them into its PO files, and checking those.
#include "asset/catalog/po.h"
#include "base/file.h"
#include "kit/translate/translate.h"
#include "support/folder.h"

#include <diorama/extract.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct Heard {
    char text[1 << 17];
} Heard;

static void hear(const char *message, void *user) {
    char *text = ((Heard *)user)->text;
    (void)snprintf(text + strlen(text), sizeof(Heard) - strlen(text), "%s\n", message);
}

static Heard contents(const char *path) {
    Heard heard = {""};
    Bytes bytes;
    assert_true(dio_file_read(path, sizeof heard - 2, &bytes, NULL));
    hear((char *)bytes.data, &heard);
    free(bytes.data);
    return heard;
}

// Gives the warnings.
static Heard extract(const char *add, bool with_engine) {
    Heard heard = {""};
    DioError error;
    DioExtractOptions options = {add, .without_engine = !with_engine, .warn = hear, .user = &heard};
    if (!dio_extract_texts(".", &options, &error))
        fail_msg("%s", error.message);
    return heard;
}

// The template's texts, as "context:text/plural".
static Heard listed(void) {
    Heard heard = {""};
    PoFile file = {0};
    assert_true(dio_po_load(&file, "languages/messages.pot", NULL));
    for (const PoEntry *entry = file.entries.items + 1;
         entry < file.entries.items + file.entries.count; entry++) {
        char line[256];
        (void)snprintf(line, sizeof line, "%s%s%s%s%s", entry->context ? entry->context : "",
                       entry->context ? ":" : "", entry->id, entry->plural_id ? "/" : "",
                       entry->plural_id ? entry->plural_id : "");
        hear(line, &heard);
    }
    dio_po_free(&file);
    return heard;
}

TEST(texts_are_found_in_c) {
    enter_empty_folder("extract_c");
    write_text("build/CMakeCache.txt", "");
    write_text("build/copy.c", "dio_translate(app, \"Built\");");
    write_text("src/main.c",
               "// dio_translate(app, \"Comment\")\n"
               "char quote = '\"'; /* dio_translate(app, \"Block\") */\n"
               "// TRANSLATORS: On a door,\n// in brass.\n"
               "dio_translate(of(a, \"b\"), \"Two \"\n \"parts\\t\\u00e9\\303\\251\\\"\");\n"
               "dio_translate_in(app, \"verb\", \"Open\");\n"
               "dio_translate_pluralf(app, \"%d gem\", \"%d gems\", n, n);\n"
               "dio_menu_confirm(app, is(\"x\") ? \"Quit\" : names[\"y\"], dio_translate(app, "
               "\"Sure?\"));\n"
               "dio_draw_text(canvas, &style, 0, 0, \"Raw\"); dio_menu_text(app, \"\");\n"
               "const char *t[] = {DIO_TEXT(u8\"Table\"), _(R\"x(a\\b)x\")};\n"
               "DioAction actions[] = {{\"hop\", \"Hop\", {1, 2}}, {.name = \"a\", .label = "
               "\"Aim\"}, {0}};\n"
               "dio_translate(app, \"Version \" VERSION);\n");
    Heard warnings = extract(NULL, false);
    assert_string_equal(
        listed().text,
        "Two parts\téé\"\nverb:Open\n%d gem/%d gems\nQuit\nSure?\nTable\na\\b\nHop\nAim\n");
    Heard template = contents("languages/messages.pot");
    assert_contains(template.text, "#. On a door,\n#. in brass.\n#: src/main.c:5\nmsgid \"Two");
    assert_contains(template.text, "\n\n#: src/main.c:8\n#, c-format\nmsgid \"%d gem\"");
    assert_contains(warnings.text, "src/main.c:13: warning: a text that is joined from pieces");
}

TEST(texts_are_found_in_lua) {
    enter_empty_folder("extract_lua");
    write_text("main.lua",
               "--[==[ dio.translate('Comment') ]==]\n"
               "local half = 7 // 2; dio.translate 'It\\'s \\u{e9}\\65\\z\n  !'\n"
               "app:translate_in('verb', \"Open\"); dio.translate(app, [[\nLong]])\n"
               "dio.menu.button(mode == 'easy' and 'Easy' or 'Hard' .. ' one')\n"
               "dio.menu_choice('Speed', speed, {'Slow', 'Fast'}); store:text('key')\n"
               "dio.translate_pluralf('%d gem', '%d gems', n, n); dio.translate('Score ' .. n)\n"
               "game.actions = {{name = 'hop', label = 'Hop'}}\n"
               "print(string.format(_('Hop')),\n _('Hop'):format())\n");
    Heard warnings = extract(NULL, false);
    assert_string_equal(
        listed().text,
        "It's éA!\nverb:Open\nLong\nEasy\nHard one\nSpeed\nSlow\nFast\n%d gem/%d gems\nHop\n");
    assert_contains(warnings.text, "main.lua:8: warning: a text that is joined");
    assert_contains(warnings.text, "main.lua:10: warning: string.format cannot");
    assert_contains(warnings.text, "main.lua:11: warning: string.format cannot");
}

TEST(a_story_gives_its_speakers_and_the_engine_its_menus) {
    enter_empty_folder("extract_story");
    assert_true(dio_extract_texts(SOURCE_DIR "/games/rooms",
                                  &(DioExtractOptions){"de,cs", .out = "out"}, NULL));
    Heard template = contents("out/messages.pot");
    assert_contains(template.text, "#. Said by Ida.\n#: data/story.txt:");
    assert_contains(contents("out/de.po").text, "msgid \"Settings\"\nmsgstr \"Einstellungen\"\n");
    assert_contains(contents("out/cs.po").text, "msgid \"Settings\"\nmsgstr \"\"\n");
    assert_contains(contents("out/cs.po").text, "nplurals=3");
}

TEST(a_storys_text_with_a_counter_is_a_plural) {
    enter_empty_folder("extract_plural");
    write_text("story.txt", "counter n\nspeaker a #ffffff 1 A\nroom r r R\nhint\n"
                            "a: A coin. | {n} coins.\na: Score: {n}\na: This | that\n");
    assert_true(dio_extract_texts(".", &(DioExtractOptions){"pl", .out = "out"}, NULL));
    Heard polish = contents("out/pl.po");
    assert_contains(polish.text, "msgid \"A coin.\"\nmsgid_plural \"{n} coins.\"\n"
                                 "msgstr[0] \"\"\nmsgstr[1] \"\"\nmsgstr[2] \"\"\n");
    assert_contains(polish.text, "msgid \"Score: {n}\"\nmsgid_plural \"Score: {n}\"\n");
    assert_contains(polish.text, "msgid \"This | that\"\nmsgstr \"\"\n");
}

TEST(merging_loses_no_work) {
    enter_empty_folder("extract_merge");
    write_text("main.c", "_(\"Stays\"); _(\"The door is firmly locked.\"); _(\"Back again\"); "
                         "_(\"%d key\"); _(\"Fresh\");");
    write_text("languages/ru.po",
               "# By Ann\nmsgid \"\"\nmsgstr \"X-Generator: Poedit\\nContent-Type: text/plain; "
               "charset=CHARSET\\n\"\n"
               "# Check this\n#: old.c:1\n#, fuzzy, max-length:9\nmsgid \"Stays\"\nmsgstr \"Тут\"\n"
               "#: old.c:2\nmsgid \"The door is locked.\"\nmsgstr \"Заперто.\"\n"
               "#: old.c:3\nmsgid \"Never done\"\nmsgstr \"\"\n"
               "#: old.c:4\nmsgid \"%d key\"\nmsgid_plural \"%d keys\"\nmsgstr[0] \"%d "
               "ключ\"\nmsgstr[1] \"%d ключа\"\n"
               "msgid \"By hand\"\nmsgstr \"Вручную\"\n"
               "#~ msgid \"Back again\"\n#~ msgstr \"Снова\"\n"
               "#~ msgid \"Stays\"\n#~ msgstr \"Здесь\"\n");
    extract(NULL, false);
    Heard merged = contents("languages/ru.po");
    assert_contains(merged.text, "# By Ann\nmsgid \"\"\nmsgstr \"\"\n\"X-Generator: "
                                 "Poedit\\n\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"");
    assert_string_equal(
        strstr(merged.text, "\n\n"),
        "\n\n# Check this\n# It was once: Здесь\n#: main.c:1\n#, fuzzy, max-length:9\nmsgid "
        "\"Stays\"\nmsgstr \"Тут\"\n"
        "\n#: main.c:1\n#, fuzzy\n#| msgid \"The door is locked.\"\nmsgid \"The door is firmly "
        "locked.\"\nmsgstr \"Заперто.\"\n"
        "\n#: main.c:1\nmsgid \"Back again\"\nmsgstr \"Снова\"\n"
        "\n# Plural form 1 was: %d ключа\n#: main.c:1\n#, fuzzy, c-format\n#| msgid \"%d key\"\n#| "
        "msgid_plural \"%d keys\"\nmsgid \"%d key\"\nmsgstr \"%d ключ\"\n"
        "\n#: main.c:1\nmsgid \"Fresh\"\nmsgstr \"\"\n"
        "\nmsgid \"By hand\"\nmsgstr \"Вручную\"\n"
        "\n#~ msgid \"The door is locked.\"\n#~ msgstr \"Заперто.\"\n\n");
    extract(NULL, false);
    assert_string_equal(contents("languages/ru.po").text, merged.text);

    write_text("main.c", "");
    write_text("languages/sv.po", "msgid \"cut");
    DioError error;
    assert_false(dio_extract_texts(".", NULL, &error));
    assert_contains(error.message, "sv.po:1: ");
    assert_string_equal(contents("languages/ru.po").text, merged.text);
}

static Heard check(int problems) {
    Heard heard = {""};
    assert_int_equal(
        dio_check_languages(".", ".", NULL, &(DioCheckOptions){hear, hear, .user = &heard}),
        problems);
    return heard;
}

TEST(check_finds_missing_letters_and_unsafe_formats) {
    enter_empty_folder("extract_check");
    write_text("main.c", "dio_menu_button(app, \"Go\");");
    write_text("languages/el.po", "msgid \"Go\"\nmsgstr \"Πάμε\"\n");
    assert_string_equal(check(0).text, "");

    write_text("languages/ja.po", "\nmsgid \"Go\"\nmsgstr \"Go 行\"\n");
    write_text("languages/ru.po",
               "msgid \"%d\"\nmsgstr \"%s\"\nmsgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\n");
    write_text("languages/german.po", "");
    write_text("fonts.ini", "default = builtin\nmenu.ko = gone.ttf\n");
    Heard heard = check(2);
    assert_contains(heard.text, "ja.po:2: warning: no font has the letter '行' (U+884C)");
    assert_contains(heard.text, "more texts have letters that their fonts lack"); // the engine's
    assert_contains(heard.text, "ru.po:1: the translation is not used");
    assert_contains(heard.text, "ru.po:3: warning: the header's Plural-Forms asks for 3 forms");
    assert_contains(heard.text, "german.po:1: warning: it is not used");
    assert_contains(heard.text, "fonts.ini:2: ");
}

TEST(check_finds_a_country_code_and_counters_that_are_lost_or_made_up) {
    enter_empty_folder("extract_counters");
    write_text("story.txt", "counter n\nspeaker a #ffffff 1 A\nroom r r R\nhint\n"
                            "a: One. | {n} coins.\na: Hi.\na: {n} left.\n");
    write_text(
        "languages/gr.po",
        "msgid \"One.\"\nmsgid_plural \"{n} coins.\"\nmsgstr[0] \"a\"\nmsgstr[1] \"{n}\"\n"
        "msgid \"Hi.\"\nmsgstr \"{name}\"\n"
        "msgid \"{n} left.\"\nmsgid_plural \"{n} left.\"\nmsgstr[0] \"{n}\"\nmsgstr[1] \"b\"\n");
    Heard heard = check(0);
    assert_contains(heard.text,
                    "gr.po:1: warning: 'gr' is a country: its language's file is el.po");
    assert_null(strstr(heard.text, "gr.po:1: warning: the translation"));
    assert_contains(heard.text, "gr.po:5: warning: the translation has {name}");
    assert_contains(heard.text, "gr.po:7: warning: the translation lacks {n}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_are_found_in_c),
        cmocka_unit_test(texts_are_found_in_lua),
        cmocka_unit_test(a_story_gives_its_speakers_and_the_engine_its_menus),
        cmocka_unit_test(a_storys_text_with_a_counter_is_a_plural),
        cmocka_unit_test(check_finds_a_country_code_and_counters_that_are_lost_or_made_up),
        cmocka_unit_test(merging_loses_no_work),
        cmocka_unit_test(check_finds_missing_letters_and_unsafe_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
