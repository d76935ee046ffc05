// Reading a PO file: comments, keywords and strings, in any lines.
#include "asset/catalog/po.h"
#include "asset/catalog/text_builder.h"
#include "base/file.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

typedef struct PoReader {
    PoFile *file;
    const char *path;
    DioError *error;
    const char *at, *end;
    int line;
    bool obsolete; // this line began with #~

    PoEntry entry; // that is being read
    TextBuilder comments[PO_COMMENT_COUNT];
    char **field; // that strings are now part of, or NULL
    bool field_has_string;
    int field_line;
    TextBuilder strings;
} PoReader;

static bool refuse_at(const PoReader *reader, int line, const char *cause) {
    return dio_fail(reader->error, DIO_ERROR_DATA, "%s:%d: %s", reader->path, line, cause);
}

static bool refuse(const PoReader *reader, const char *cause) {
    return refuse_at(reader, reader->line, cause);
}

// 0 at the end.
static char peek(const PoReader *reader) {
    return reader->at < reader->end ? *reader->at : (char)0;
}

static bool accept(PoReader *reader, const char *text) {
    bool found = has_signature(reader->at, (size_t)(reader->end - reader->at), text);
    reader->at += found ? strlen(text) : 0;
    return found;
}

static bool at_line_end(const PoReader *reader) {
    return !peek(reader) || peek(reader) == '\n' || peek(reader) == '\r';
}

static void skip_blanks(PoReader *reader) {
    while (accept(reader, " ") || accept(reader, "\t"))
        continue;
}

// The line of the first byte that is no UTF-8 text, or 0.
static int first_bad_line(const char *text, size_t size) {
    int line = 1;
    int32_t character;
    for (size_t at = 0; at < size; line += character == '\n') {
        utf8proc_ssize_t length =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &character);
        if (length < 0 || character == 0)
            return line;
        at += (size_t)length;
    }
    return 0;
}

bool dio_po_can_hold(const char *text) {
    return !text || (!strchr(text, '\4') && !first_bad_line(text, strlen(text)));
}

static bool end_field(PoReader *reader) {
    char **field = reader->field;
    reader->field = NULL;
    if (!field)
        return true;
    size_t size = (size_t)reader->strings.bytes.count;
    if (!(*field = dio_build_finish(&reader->strings)))
        return dio_out_of_memory(reader->error);
    if (!reader->field_has_string)
        return refuse_at(reader, reader->field_line,
                         "a text in \"straight quotes\" must follow the keyword");
    if (strlen(*field) < size || !dio_po_can_hold(*field))
        return refuse_at(reader, reader->field_line, "this holds a code that is no UTF-8 text");
    return true;
}

// Ends the entry, if it has come as far as its translation.
static bool end_entry(PoReader *reader) {
    PoEntry *entry = &reader->entry;
    if (!end_field(reader))
        return false;
    if (!entry->form_count)
        return true;
    for (int i = 0; i < PO_COMMENT_COUNT; i++) {
        TextBuilder *comment = &reader->comments[i];
        if ((comment->bytes.count || comment->out_of_memory) &&
            !(entry->comments[i] = dio_build_finish(comment)))
            return dio_out_of_memory(reader->error);
    }
    if (!array_push(&reader->file->entries, *entry))
        return dio_out_of_memory(reader->error);
    *entry = (PoEntry){0};
    return true;
}

static bool is_between_entries(const PoReader *reader) {
    const PoEntry *entry = &reader->entry;
    return !(entry->id || entry->context) ||
           refuse_at(reader, entry->line,
                     entry->id ? "this msgid has no msgstr" : "this msgctxt has no msgid");
}

// After its #.
static bool read_comment(PoReader *reader) {
    if (!end_entry(reader))
        return false;
    PoComment kind = accept(reader, ".")   ? PO_HINTS
                     : accept(reader, ":") ? PO_PLACES
                     : accept(reader, ",") ? PO_FLAGS
                     : accept(reader, "|") ? PO_PREVIOUS
                                           : PO_NOTES;
    accept(reader, " ");
    const char *start = reader->at;
    while (!at_line_end(reader))
        reader->at++;
    dio_build_bytes(&reader->comments[kind], start, (size_t)(reader->at - start));
    dio_build_text(&reader->comments[kind], "\n");
    return true;
}

// At most `most` digits. -1 if there is none.
static int read_code(PoReader *reader, int base, int most) {
    static const char digits[] = "0123456789abcdef";
    int value = -1;
    for (const char *digit; most-- > 0; reader->at++) {
        if (!(digit = memchr(digits, tolower((uint8_t)peek(reader)), (size_t)base)))
            break;
        value = (value < 0 ? 0 : value * base) + (int)(digit - digits);
    }
    return value;
}

// After a backslash. -1 if it starts no escape.
static int read_escape(PoReader *reader) {
    static const char letters[] = "ntrabfv\\\"'?", meanings[] = "\n\t\r\a\b\f\v\\\"'?";
    const char *letter = memchr(letters, peek(reader), sizeof letters - 1);
    if (!letter)
        return accept(reader, "x") ? read_code(reader, 16, 2) : read_code(reader, 8, 3);
    reader->at++;
    return meanings[letter - letters];
}

// After its opening quote.
static bool read_string(PoReader *reader) {
    if (!reader->field)
        return refuse(reader, "this text has no msgid or msgstr before it");
    while (!accept(reader, "\"")) {
        const char *start = reader->at;
        while (!at_line_end(reader) && peek(reader) != '"' && peek(reader) != '\\')
            reader->at++;
        dio_build_bytes(&reader->strings, start, (size_t)(reader->at - start));
        if (at_line_end(reader))
            return refuse(reader, "this text has no closing quote");
        if (!accept(reader, "\\"))
            continue;
        int code = read_escape(reader);
        if (code < 0 || code > UINT8_MAX)
            return refuse(reader, "a backslash starts no escape here: write \\\\ to show one");
        dio_build_bytes(&reader->strings, &(char){(char)code}, 1);
    }
    reader->field_has_string = true;
    return true;
}

static bool begin_field(PoReader *reader, char **field) {
    reader->field = field;
    reader->field_has_string = false;
    reader->field_line = reader->line;
    return true;
}

// After "msgstr".
static bool read_form(PoReader *reader) {
    PoEntry *entry = &reader->entry;
    if (!entry->id)
        return refuse(reader, "this msgstr has no msgid");
    skip_blanks(reader);
    bool numbered = accept(reader, "[");
    if (numbered != (entry->plural_id != NULL))
        return refuse(reader, numbered ? "only a text with a msgid_plural has msgstr[N]"
                                       : "after msgid_plural come msgstr[0], msgstr[1] and so on");
    if (!numbered && entry->form_count)
        return refuse(reader, "this is a second msgstr for one msgid");
    if (numbered && (read_code(reader, 10, 2) != entry->form_count || !accept(reader, "]")))
        return refuse(reader, "plural forms must count up from msgstr[0]");
    if (entry->form_count == MAX_PLURAL_FORMS)
        return refuse(reader, "there are more than 8 plural forms");
    return begin_field(reader, &entry->forms[entry->form_count++]);
}

static bool read_keyword(PoReader *reader) {
    PoEntry *entry = &reader->entry;
    if (!end_field(reader))
        return false;
    if (accept(reader, "msgstr"))
        return read_form(reader);
    if (accept(reader, "msgid_plural"))
        return entry->id && !entry->plural_id && !entry->form_count
                   ? begin_field(reader, &entry->plural_id)
                   : refuse(reader, "a msgid_plural must come straight after its msgid");
    bool is_context = accept(reader, "msgctxt");
    if (!is_context && !accept(reader, "msgid"))
        return refuse(reader, has_signature(reader->at, (size_t)(reader->end - reader->at), "<<<<")
                                  ? "a merge conflict is left in the file"
                                  : "expected msgid, msgstr or a text in \"straight quotes\"; a "
                                    "quote inside a text is written \\\"");
    if (!end_entry(reader) || ((is_context || entry->id) && !is_between_entries(reader)))
        return false;
    entry->line = reader->line;
    entry->obsolete = reader->obsolete;
    return begin_field(reader, is_context ? &entry->context : &entry->id);
}

static bool read_part(PoReader *reader) {
    if (accept(reader, "\r\n") || accept(reader, "\n") || accept(reader, "\r")) {
        reader->line++;
        reader->obsolete = false;
        return true;
    }
    if (accept(reader, " ") || accept(reader, "\t"))
        return true;
    if (accept(reader, "#~")) {
        reader->obsolete = true;
        return peek(reader) != '|' || read_comment(reader);
    }
    if (accept(reader, "#"))
        return read_comment(reader);
    return accept(reader, "\"") ? read_string(reader) : read_keyword(reader);
}

// msgfmt refuses these too, as one of the two translations would be lost.
static bool has_no_twins(const PoReader *reader) {
    Names seen = {0};
    bool ok = true;
    for (int i = 0; ok && i < reader->file->entries.count; i++) {
        PoEntry *entry = &reader->file->entries.items[i];
        if (entry->obsolete)
            continue;
        char *key = dio_po_key(entry->context, entry->id);
        const PoEntry *first = key ? dio_names_get(&seen, key) : NULL;
        if (first)
            ok = dio_fail(reader->error, DIO_ERROR_DATA, "%s:%d: this msgid is on line %d already",
                          reader->path, entry->line, first->line);
        else
            ok = (key && dio_names_set(&seen, key, entry)) || dio_out_of_memory(reader->error);
        if (!ok)
            free(key);
    }
    dio_po_keys_free(&seen);
    return ok;
}

bool dio_po_parse(PoFile *file, const char *text, size_t size, const char *path, DioError *error) {
    PoReader reader = {file, path, error, text, text + size, .line = 1};
    int bad_line = first_bad_line(text, size);
    if (bad_line)
        return refuse_at(&reader, bad_line, "this is not UTF-8: save the file in that encoding");
    accept(&reader, "\xef\xbb\xbf");
    bool ok = true;
    while (ok && peek(&reader))
        ok = read_part(&reader);
    ok = ok && end_entry(&reader) && is_between_entries(&reader) && has_no_twins(&reader);
    dio_po_entry_free(&reader.entry);
    for (int i = 0; i < PO_COMMENT_COUNT; i++)
        free(reader.comments[i].bytes.items);
    free(reader.strings.bytes.items);
    return ok;
}

bool dio_po_load(PoFile *file, const char *path, DioError *error) {
    Bytes bytes;
    if (!dio_file_read(path, MAX_PO_BYTES, &bytes, error))
        return false;
    bool ok = dio_po_parse(file, (const char *)bytes.data, bytes.size, path, error);
    free(bytes.data);
    return ok;
}
