// The translations that ship are whole. After a change to a text, bring them up to date with
//     diorama translate src --out languages --no-engine
//     diorama translate games/rooms
#include "asset/catalog/engine_catalogs.h"
#include "asset/font.h"
#include "kit/translate/texts.h"
#include "support/test.h"

#include <stdlib.h>
#include <utf8proc.h>

static GameTexts texts_in(const char *folder) {
    GameTexts texts = {.folder = folder};
    assert_true(dio_texts_from_folder(&texts, NULL));
    assert_true(texts.all.count > 80);
    return texts;
}

static void assert_drawable(const DioFont *font, const char *text) {
    int32_t character;
    for (const uint8_t *at = (const uint8_t *)text; font && at && *at;) {
        at += utf8proc_iterate(at, -1, &character);
        if (!dio_font_has_character(font, character))
            fail_msg("the built-in font lacks U+%04X of \"%s\"", (unsigned)character, text);
    }
}

static void assert_whole(const GameTexts *texts, const PoCatalog *catalog, const char *code) {
    DioFont *font = strstr("ja ko zh_CN zh_TW", code) ? NULL : dio_font_create_builtin(NULL);
    for (int i = 0; i < texts->all.count; i++) {
        const PoEntry *entry = &texts->all.items[i]->entry;
        for (uint64_t count = 0; count < (entry->plural_id ? 25 : 1); count++) {
            const char *text = dio_catalog_find(
                catalog, (Message){entry->context, entry->id, entry->plural_id, count});
            if (!text)
                fail_msg("%s.po has no translation of \"%s\"", code, entry->id);
            assert_drawable(font, text);
        }
    }
    dio_font_destroy(font);
}

TEST(each_of_the_engines_texts_is_in_each_of_its_languages) {
    GameTexts texts = texts_in(SOURCE_DIR "/src"), listed = {.folder = "", .has_story = true};
    assert_true(dio_texts_from_engine(&listed, NULL));
    for (int i = 0; i < texts.all.count; i++)
        if (!dio_texts_find(&listed, &texts.all.items[i]->entry))
            fail_msg("messages.pot lacks \"%s\"", texts.all.items[i]->entry.id);
    int count = 0;
    for (const EngineCatalog *each = dio_engine_catalogs; each->code; each++, count++) {
        PoCatalog catalog = {0};
        assert_true(dio_engine_catalog_load(&catalog, each->code, NULL));
        assert_whole(&texts, &catalog, each->code);
        dio_catalog_free(&catalog);
    }
    assert_true(count >= 10);
    dio_texts_free(&listed);
    dio_texts_free(&texts);
}

TEST(all_of_rooms_is_in_russian) {
    GameTexts texts = texts_in(SOURCE_DIR "/games/rooms");
    Translation russian = {0};
    assert_true(
        dio_translation_load(&russian, SOURCE_DIR "/games/rooms/data/languages", "ru", NULL));
    assert_whole(&texts, &russian.game, "ru");
    dio_translation_free(&russian);
    dio_texts_free(&texts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_the_engines_texts_is_in_each_of_its_languages),
        cmocka_unit_test(all_of_rooms_is_in_russian),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
