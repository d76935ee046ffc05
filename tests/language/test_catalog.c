// Reading PO files, plural rules, formats and the codes of languages.
#include "asset/catalog/format.h"
#include "asset/catalog/translation.h"
#include "support/folder.h"

#include <stdlib.h>

static PoCatalog catalog_of(const char *text) {
    PoCatalog catalog = {0};
    DioError error;
    if (!dio_po_parse(&catalog.file, text, strlen(text), "ru.po", &error) ||
        !dio_catalog_index(&catalog, "ru", "ru.po", &error))
        fail_msg("%s", error.message);
    return catalog;
}

static const char *find(const PoCatalog *catalog, const char *context, const char *text) {
    const char *found = dio_catalog_find(catalog, (Message){context, .text = text});
    return found ? found : "(none)";
}

static const char *find_plural(const PoCatalog *catalog, const char *many, uint64_t count) {
    const char *found = dio_catalog_find(catalog, (Message){NULL, "%d gem", many, count});
    return found ? found : "(none)";
}

TEST(files_are_read_as_tools_save_them) {
    PoCatalog catalog = catalog_of(
        "\xef\xbb\xbf# A note\r\n#, fuzzy\r\nmsgid \"\"\r\nmsgstr \"Language: ru\\n\"\r\n\r\n"
        "#: a.c:1\r\nmsgid \"\"\r\n\"Two \"\r\n  \"parts\\n\"\r\nmsgstr \"\\\"Две\\\"\\t\" "
        "\"\\101\\x42\\\\\\n\"\r\n"
        "msgctxt \"verb\"\nmsgid \"Open\"\nmsgstr \"Открыть\"\n"
        "msgctxt \"\"\nmsgid \"Open\"\nmsgstr \"Пусто\"\n"
        "msgid \"Open\" msgstr \"Открыто\" # on one line\r"
        "#, c-format, fuzzy\n#| msgid \"Old\"\nmsgid \"New\"\nmsgstr \"Старый\"\n"
        "msgid \"Empty\"\nmsgstr \"\"\n"
        "#~| msgid \"Was\"\n#~ msgid \"Gone\"\n#~ msgstr \"\"\n#~ \"Нет\"\n# the end");
    assert_string_equal(find(&catalog, NULL, "Two parts\n"), "\"Две\"\tAB\\\n");
    assert_string_equal(find(&catalog, "verb", "Open"), "Открыть");
    assert_string_equal(find(&catalog, "", "Open"), "Пусто");
    assert_string_equal(find(&catalog, NULL, "Open"), "Открыто");
    const char *absent[] = {"", "New", "Old", "Empty", "Gone", "Other"};
    for (int i = 0; i < COUNT_OF(absent); i++)
        assert_string_equal(find(&catalog, NULL, absent[i]), "(none)");
    assert_string_equal(find(&catalog, "noun", "Open"), "(none)");
    dio_catalog_free(&catalog);
}

TEST(mistakes_are_named_by_line_and_cause) {
    const char *cases[][2] = {
        {"msgid \"a\"\nmsgstr \"b\n", "ru.po:2: this text has no closing quote"},
        {"msgid \"a\"\nmsgstr \"say \"hi\" now\"\n", "ru.po:2: expected msgid"},
        {"msgid \"a\"\nmsgstr “b”\n", "ru.po:2: a text in \"straight quotes\" must"},
        {"msgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"", "ru.po:1: this msgid has no msgstr"},
        {"\nmsgstr \"b\"", "ru.po:2: this msgstr has no msgid"},
        {"msgid \"a\"\nmsgstr \"C:\\games\"", "ru.po:2: a backslash starts no escape"},
        {"msgid \"a\"\nmsgstr \"\xcf\xf0\"", "ru.po:2: this is not UTF-8"},
        {"msgid \"a\"\nmsgstr \"\\0\"", "ru.po:2: this holds a code"},
        {"msgid \"a\"\nmsgstr \"b\"\nmsgid \"a\"\nmsgstr \"c\"",
         "ru.po:3: this msgid is on line 1"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr \"c\"", "ru.po:3: after msgid_plural"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"c\"", "ru.po:3: plural forms must count"},
        {"<<<<<<< HEAD\n", "ru.po:1: a merge conflict"},
        {"\nmsgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=(n;\"", "ru.po:2: the header's"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        PoCatalog catalog = {0};
        DioError error;
        assert_false(
            dio_po_parse(&catalog.file, cases[i][0], strlen(cases[i][0]), "ru.po", &error) &&
            dio_catalog_index(&catalog, "ru", "ru.po", &error));
        assert_contains(error.message, cases[i][1]);
        dio_catalog_free(&catalog);
    }
}

// The forms for 0, 1, 2, 5, 11, 12, 21, 22, 101 and 111, by each language's grammar.
TEST(plural_rules_choose_as_the_grammars_do) {
    static const uint64_t counts[] = {0, 1, 2, 5, 11, 12, 21, 22, 101, 111};
    const char *cases[][2] = {
        {"en", "1011111111"},    {"fr_CA", "0011111111"}, {"pt", "1011111111"},
        {"pt_BR", "0011111111"}, {"ja", "0000000000"},    {"ru", "2012220102"},
        {"pl", "2012222122"},    {"cs", "2012222222"},    {"ar", "0123444454"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        PluralRule rule;
        assert_true(dio_plural_rule_read(&rule, dio_plural_forms_of(cases[i][0])));
        for (int j = 0; j < COUNT_OF(counts); j++)
            assert_int_equal(dio_plural_form(&rule, counts[j]), cases[i][1][j] - '0');
    }
    PluralRule rule;
    assert_true(
        dio_plural_rule_read(&rule, "nplurals = 8 ; plural = 9 - n - 2 * !!n + n / 0\nNext: 1"));
    assert_int_equal(dio_plural_form(&rule, 3), 4);
    assert_false(dio_plural_rule_read(&rule, "nplurals=2; plural=n ? 1;"));
    assert_false(dio_plural_rule_read(&rule, "nplurals=0; plural=0;"));
}

TEST(a_translation_that_asks_for_other_values_is_not_used) {
    PoCatalog catalog =
        catalog_of("msgid \"%s has %d\"\nmsgstr \"%2$d у %1$s\"\n"
                   "msgid \"%s took %d\"\nmsgstr \"%d у %s\"\n"
                   "msgid \"%d left\"\nmsgstr \"%d %n\"\n"
                   "msgid \"%d right\"\nmsgstr \"%d %d\"\n"
                   "msgid \"%d up\"\nmsgstr \"%lld\"\n"
                   "msgid \"Hello\"\nmsgstr \"Привет, %s\"\n"
                   "msgid \"50% off\"\nmsgstr \"Скидка 50%\"\n"
                   "msgid \"%d gem\"\nmsgid_plural \"%d gems\"\n"
                   "msgstr[0] \"камень\"\nmsgstr[1] \"%d камня\"\nmsgstr[2] \"%s камней\"\n");
    assert_string_equal(find(&catalog, NULL, "%s has %d"), "%2$d у %1$s");
    assert_string_equal(find(&catalog, NULL, "50% off"), "Скидка 50%");
    const char *unsafe[] = {"%s took %d", "%d left", "%d right", "%d up", "Hello"};
    for (int i = 0; i < COUNT_OF(unsafe); i++)
        assert_string_equal(find(&catalog, NULL, unsafe[i]), "(none)");
    assert_string_equal(find_plural(&catalog, "%d gems", 21), "камень");
    assert_string_equal(find_plural(&catalog, "%d gems", 3), "%d камня");
    assert_string_equal(find_plural(&catalog, "%d gems", 5), "(none)");
    assert_string_equal(find_plural(&catalog, "%s gems", 3), "(none)"); // the code has moved on
    dio_catalog_free(&catalog);
}

static void assert_fills(const char *expected, const char *translation, const char *original, ...) {
    va_list arguments;
    va_start(arguments, original);
    FormatValues values = dio_format_take_values(original, arguments);
    va_end(arguments);
    char *text = dio_format_fill(translation, &values);
    assert_string_equal(text, expected);
    free(text);
}

TEST(formats_are_filled_in_as_printf_would) {
    const char *all = "%+05d|%-4s|%.2f|%x|%c|%lld|%zu|100%%";
    assert_fills("+0042|ab  |3.14|ffffffff|Z|-9007199254740993|7|100%", all, all, 42, "ab", 3.14159,
                 -1, 'Z', -9007199254740993LL, (size_t)7);
    assert_fills("1.5 Ida 3 Ida", "%3$.1f %1$s %2$d %1$s", "%s %d %f", "Ida", 3, 1.5);
    assert_fills("[  Пр]", "[%4.2s]", "%s", "Привет");
    assert_fills("3 %s %n %99999d %", "%s %s %n %99999d %", "%d", 3);
}

TEST(the_nearest_language_is_chosen) {
    LanguageList list = {0};
    const char *codes[] = {"en",    "de",    "de_CH", "nb",     "pt_BR",
                           "zh_CN", "zh_TW", "DE",    "german", "../x"};
    for (int i = 0; i < COUNT_OF(codes); i++)
        dio_languages_add(&list, codes[i]);
    assert_int_equal(list.count, 7);
    const char *cases[][2] = {{"de_AT.UTF-8", "de"}, {"de-ch", "de_CH"},      {"pt-PT,en", "pt_BR"},
                              {"fi,sv,en-GB", "en"}, {":de_DE@euro", "de"},   {"no", "nb"},
                              {"zh", "zh_CN"},       {"zh-Hant-CN", "zh_TW"}, {"zh_HK", "zh_TW"},
                              {"C:fr:de", "de"},     {"zh-Hans-TW", "zh_CN"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(dio_languages_choose(&list, cases[i][0]),
                         dio_languages_find(&list, cases[i][1]));
    assert_int_equal(dio_languages_choose(&list, "POSIX,den,"), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_read_as_tools_save_them),
        cmocka_unit_test(mistakes_are_named_by_line_and_cause),
        cmocka_unit_test(plural_rules_choose_as_the_grammars_do),
        cmocka_unit_test(a_translation_that_asks_for_other_values_is_not_used),
        cmocka_unit_test(formats_are_filled_in_as_printf_would),
        cmocka_unit_test(the_nearest_language_is_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
