// `diorama translate`: see <diorama/extract.h>.
#include "asset/catalog/text_builder.h"
#include "base/file.h"
#include "base/replace.h"
#include "kit/translate/texts.h"

#include <diorama/extract.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

typedef struct Extraction {
    DioExtractOptions options;
    GameTexts texts;
    FilePath out;
    LanguageList languages;
    PoFile files[MAX_LANGUAGES], template_file;
} Extraction;

static bool add_languages(Extraction *job, DioError *error) {
    const char *at = job->options.add;
    for (size_t length; at && *(at += strspn(at, ", ")); at += length) {
        char code[64];
        length = strcspn(at, ", ");
        (void)snprintf(code, sizeof code, "%.*s", (int)length, at);
        if (!dio_is_language_code(code))
            return dio_fail(error, DIO_ERROR_DATA, "'%s' is no language code, such as de or pt_BR",
                            code);
        dio_languages_add(&job->languages, code);
    }
    return true;
}

// ---- Headers

// Makes the first entry the header, if there is none.
static PoEntry *header_of(PoFile *file) {
    for (int i = 0; i < file->entries.count; i++)
        if (dio_po_is_header(&file->entries.items[i]))
            return &file->entries.items[i];
    PoEntry header = {.id = dio_copy_text(""), .forms = {dio_copy_text("")}, .form_count = 1};
    if (header.id && header.forms[0] && array_reserve(&file->entries, file->entries.count + 1)) {
        array_insert(&file->entries, 0, header);
        return file->entries.items;
    }
    dio_po_entry_free(&header);
    return NULL;
}

// Adds a field that is missing. With `replace`, it also changes one that is there.
static bool set_field(PoFile *file, const char *name, const char *value, bool replace) {
    PoEntry *header = header_of(file);
    const char *old = dio_po_field(file, name);
    if (!header || (old && !replace))
        return header;
    const char *fields = header->forms[0];
    TextBuilder builder = {0};
    if (old)
        dio_build_format(&builder, "%.*s%s%s", (int)(old - fields), fields, value,
                         old + strcspn(old, "\n"));
    else
        dio_build_format(&builder, "%s%s%s: %s\n", fields,
                         *fields && fields[strlen(fields) - 1] != '\n' ? "\n" : "", name, value);
    char *text = dio_build_finish(&builder);
    if (text) {
        free(header->forms[0]);
        header->forms[0] = text;
    }
    return text;
}

// The fields that `msgfmt --check` asks for. A template has no language, and no date, so that it
// changes only with the texts.
static bool complete_header(const Extraction *job, PoFile *file, const char *code) {
    char date[32] = "YEAR-MO-DA HO:MI+ZONE";
    FilePath name;
    if (code)
        (void)strftime(date, sizeof date, "%Y-%m-%d %H:%M+0000", gmtime(&(time_t){time(NULL)}));
    FilePath above;
    if (!dio_path_join(job->texts.folder, "..", &above, NULL) ||
        !dio_path_relative(above.text, job->texts.folder, &name) || !dio_po_can_hold(name.text))
        name = (FilePath){"game"};
    const char *plural = code ? dio_plural_forms_of(code) : "nplurals=INTEGER; plural=EXPRESSION;";
    const char *old_plural = dio_po_field(file, "Plural-Forms");
    bool unset = !old_plural || strstr(old_plural, "nplurals=INTEGER") == old_plural;
    if (!plural && unset)
        dio_texts_warn(&job->texts, dio_translation_path(job->out.text, code).text, 1,
                       "the plurals of '%s' are not known, so its Plural-Forms are English's",
                       code);
    return set_field(file, "Project-Id-Version", name.text, false) &&
           set_field(file, "PO-Revision-Date", date, false) &&
           set_field(file, "Last-Translator", "", false) &&
           set_field(file, "Language-Team", "", false) &&
           set_field(file, "Language", code ? code : "", false) &&
           set_field(file, "MIME-Version", "1.0", false) &&
           set_field(file, "Content-Type", "text/plain; charset=UTF-8", true) &&
           set_field(file, "Content-Transfer-Encoding", "8bit", false) &&
           set_field(file, "Plural-Forms", plural ? plural : dio_plural_forms_of("en"), unset);
}

// ---- Files

static bool merge_language(Extraction *job, int index, DioError *error) {
    const char *code = job->languages.codes[index].text;
    FilePath path = dio_translation_path(job->out.text, code);
    PoFile *file = &job->files[index];
    PoCatalog engine = {0};
    PluralRule rule;
    bool ok = (dio_path_kind(path.text) == PATH_MISSING || dio_po_load(file, path.text, error)) &&
              dio_catalog_plural_rule(file, code, path.text, &rule, error) &&
              (job->options.without_engine || dio_engine_catalog_load(&engine, code, error)) &&
              ((complete_header(job, file, code) &&
                dio_texts_merge(&job->texts, file, rule.form_count, &engine)) ||
               dio_out_of_memory(error));
    dio_catalog_free(&engine);
    return ok;
}

// A file that would not change is left alone.
static bool write_file(const PoFile *file, const char *path, DioError *error) {
    char *text = dio_po_encode(file);
    if (!text)
        return dio_out_of_memory(error);
    Bytes old = {0};
    bool ok =
        (dio_file_read(path, MAX_PO_BYTES, &old, NULL) && strcmp((char *)old.data, text) == 0) ||
        dio_file_replace(path, text, strlen(text), error);
    free(old.data);
    free(text);
    return ok;
}

static void report(const Extraction *job, const PoFile *file, const char *path) {
    int done = 0, fuzzy = 0, missing = 0, obsolete = 0;
    for (int i = 1; i < file->entries.count; i++) {
        const PoEntry *entry = &file->entries.items[i];
        ++*(entry->obsolete                   ? &obsolete
            : !dio_po_is_translated(entry)    ? &missing
            : dio_po_has_flag(entry, "fuzzy") ? &fuzzy
                                              : &done);
    }
    DioError line;
    if (file == &job->template_file)
        dio_set_error(&line, DIO_OK, "%s: %d texts", path, missing);
    else
        dio_set_error(&line, DIO_OK, "%s: %d translated, %d fuzzy, %d untranslated, %d obsolete",
                      path, done, fuzzy, missing, obsolete);
    if (job->options.report)
        job->options.report(line.message, job->options.user);
}

static bool make_folder(const char *path, DioError *error) {
    if (dio_path_kind(path) == PATH_FOLDER)
        return true;
#ifdef _WIN32
    return mkdir(path) == 0 || dio_file_failed(path, error);
#else
    return mkdir(path, 0777) == 0 || dio_file_failed(path, error);
#endif
}

static bool write_files(const Extraction *job, DioError *error) {
    FilePath path;
    if (!make_folder(job->out.text, error) ||
        !dio_path_join(job->out.text, "messages.pot", &path, error))
        return false;
    for (int i = -1; i < job->languages.count; i++) {
        const PoFile *file = i < 0 ? &job->template_file : &job->files[i];
        if (i >= 0)
            path = dio_translation_path(job->out.text, job->languages.codes[i].text);
        if (!write_file(file, path.text, error))
            return false;
        report(job, file, path.text);
    }
    return true;
}

static bool find_out_folder(Extraction *job, DioError *error) {
    const char *folder = job->texts.folder;
    if (dio_path_kind(folder) != PATH_FOLDER)
        return dio_fail(error, DIO_ERROR_FILE, "%s: no such folder; give the game's own", folder);
    if (job->options.out)
        return dio_path_join(NULL, job->options.out, &job->out, error);
    FilePath data, script;
    dio_path_resolve(NULL, folder, "data", &data, NULL);
    dio_path_resolve(NULL, folder, "main.lua", &script, NULL);
    // A Lua game's folder is its data.
    bool has_data =
        dio_path_kind(data.text) == PATH_FOLDER && dio_path_kind(script.text) != PATH_FILE;
    return dio_path_resolve(NULL, has_data ? data.text : folder, LANGUAGES_FOLDER, &job->out,
                            error);
}

static bool extract(Extraction *job, DioError *error) {
    if (!find_out_folder(job, error))
        return false;
    dio_languages_list(&job->languages, job->out.text);
    if (!add_languages(job, error) || !dio_texts_from_folder(&job->texts, error) ||
        !(job->options.without_engine || dio_texts_from_engine(&job->texts, error)))
        return false;
    if (!complete_header(job, &job->template_file, NULL) ||
        !dio_texts_merge(&job->texts, &job->template_file, 2, &(PoCatalog){0}))
        return dio_out_of_memory(error);
    for (int i = 0; i < job->languages.count; i++)
        if (!merge_language(job, i, error))
            return false;
    return write_files(job, error);
}

bool dio_extract_texts(const char *folder, const DioExtractOptions *options, DioError *error) {
    Extraction job = {.options = options ? *options : (DioExtractOptions){0}};
    job.texts = (GameTexts){folder ? folder : "", job.options.warn, .user = job.options.user};
    bool ok = extract(&job, error);
    for (int i = 0; i < job.languages.count; i++)
        dio_po_free(&job.files[i]);
    dio_po_free(&job.template_file);
    dio_texts_free(&job.texts);
    return ok;
}
