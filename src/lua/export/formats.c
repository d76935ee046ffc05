// The three kinds of export. Each deflates one file at a time, straight into the output.
#include "base/error.h"
#include "base/path.h"
#include "lua/export/contents.h"

#define ZLIB_CONST
#include <cJSON.h>
#include <stdlib.h>
#include <time.h>
#include <zlib.h>

enum { GZIP = MAX_WBITS + 16, RAW = -MAX_WBITS };

typedef struct Deflater {
    z_stream stream;
    FILE *out;
    bool in_base64;
    uint32_t bits; // that are not yet a whole digit of base 64
    int bit_count;
    uint8_t buffer[1 << 15];
} Deflater;

static void put_base64(Deflater *deflater, uint32_t bits, int count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    deflater->bits = (deflater->bits & 63) << count | bits;
    for (deflater->bit_count += count; deflater->bit_count >= 6;)
        (void)putc(digits[deflater->bits >> (deflater->bit_count -= 6) & 63], deflater->out);
}

static void drain(Deflater *deflater) {
    size_t size = sizeof deflater->buffer - deflater->stream.avail_out;
    if (!deflater->in_base64)
        (void)fwrite(deflater->buffer, 1, size, deflater->out);
    for (size_t i = 0; deflater->in_base64 && i < size; i++)
        put_base64(deflater, deflater->buffer[i], 8);
    deflater->stream.next_out = deflater->buffer;
    deflater->stream.avail_out = sizeof deflater->buffer;
}

static bool open_deflater(Deflater *deflater, int wrapping, FILE *out, DioError *error) {
    *deflater = (Deflater){.out = out};
    deflater->stream.next_out = deflater->buffer;
    deflater->stream.avail_out = sizeof deflater->buffer;
    return deflateInit2(&deflater->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, wrapping, 8,
                        Z_DEFAULT_STRATEGY) == Z_OK ||
           dio_out_of_memory(error);
}

static void feed(Deflater *deflater, const void *data, size_t size, int flush) {
    deflater->stream.next_in = data;
    deflater->stream.avail_in = (uInt)size;
    for (bool full = true; full;) {
        (void)deflate(&deflater->stream, flush);
        full = deflater->stream.avail_out == 0;
        drain(deflater);
    }
}

static void close_deflater(Deflater *deflater) {
    feed(deflater, NULL, 0, Z_FINISH);
    (void)deflateEnd(&deflater->stream);
    int padding = deflater->bit_count ? (6 - deflater->bit_count) / 2 : 0;
    put_base64(deflater, 0, 2 * padding);
    (void)fwrite("==", 1, (size_t)padding, deflater->out);
}

// Most of a game is compressed already, and trying again would take most of the time.
static int compression_level(const ExportFile *file) {
    static const char *const packed[] = {".png", ".jpg", ".jpeg", ".gif", ".ogg", ".mp3", ".flac"};
    for (int i = 0; i < COUNT_OF(packed); i++)
        if (dio_has_extension(file->name, packed[i]))
            return Z_NO_COMPRESSION;
    return file->size > 8 << 20 ? Z_BEST_SPEED : 5;
}

// `crc` may be NULL.
static bool feed_file(Deflater *deflater, const ExportFile *file, uLong *crc, DioError *error) {
    Bytes read = {0};
    if (!file->is_mark && !dio_file_read(file->source, SIZE_MAX / 2, &read, error))
        return false;
    const uint8_t *data = file->is_mark ? (uint8_t *)file->source : read.data;
    bool ok = file->is_mark || read.size == file->size ||
              dio_fail(error, DIO_ERROR_FILE, "%s: it changed during the export", file->source);
    if (ok) {
        feed(deflater, NULL, 0, Z_BLOCK); // so that the level can change
        (void)deflateParams(&deflater->stream, compression_level(file), Z_DEFAULT_STRATEGY);
        feed(deflater, data, (size_t)file->size, Z_NO_FLUSH);
    }
    if (ok && crc)
        *crc = crc32(0, data, (uInt)file->size);
    free(read.data);
    return ok;
}

// ---- A gzipped tar, with GNU's entries for long names

enum { TAR_BLOCK = 512, TAR_NAME = 100 };

static void feed_tar_header(Deflater *deflater, const char *name, char type, unsigned mode,
                            uint64_t size) {
    char header[TAR_BLOCK] = {0};
    (void)snprintf(header, TAR_NAME, "%.*s", TAR_NAME - 1, name);
    // The mode, owner, group, size and time, and spaces in place of the checksum
    (void)snprintf(header + TAR_NAME, 100, "%07o %07o %07o %011lo %011lo %8s%c", mode, 0u, 0u,
                   (unsigned long)size, (unsigned long)time(NULL), "", type);
    memcpy(header + 257, "ustar  ", 8);
    unsigned sum = 0;
    for (int i = 0; i < TAR_BLOCK; i++)
        sum += (uint8_t)header[i];
    (void)snprintf(header + 148, 8, "%06o", sum & 0777777);
    feed(deflater, header, sizeof header, Z_NO_FLUSH);
}

static const char zeros[2 * TAR_BLOCK];

static void feed_tar_padding(Deflater *deflater, uint64_t size) {
    feed(deflater, zeros, (TAR_BLOCK - size % TAR_BLOCK) % TAR_BLOCK, Z_NO_FLUSH);
}

bool dio_write_tarball(const Contents *contents, FILE *out, DioError *error) {
    Deflater deflater;
    if (!open_deflater(&deflater, GZIP, out, error))
        return false;
    gz_header header = {.comment = (Bytef *)EXPORT_WORD, .os = 3};
    (void)deflateSetHeader(&deflater.stream, &header);
    bool ok = true;
    for (int i = 0; ok && i < contents->files.count; i++) {
        const ExportFile *file = &contents->files.items[i];
        size_t name_size = strlen(file->name) + 1;
        if (name_size > TAR_NAME) {
            feed_tar_header(&deflater, "././@LongLink", 'L', 0644, name_size);
            feed(&deflater, file->name, name_size, Z_NO_FLUSH);
            feed_tar_padding(&deflater, name_size);
        }
        feed_tar_header(&deflater, file->name, '0', file->is_program ? 0755 : 0644, file->size);
        ok = feed_file(&deflater, file, NULL, error);
        feed_tar_padding(&deflater, file->size);
    }
    feed(&deflater, zeros, sizeof zeros, Z_NO_FLUSH);
    close_deflater(&deflater);
    return ok;
}

// ---- A zip

typedef struct ZipEntry {
    uLong crc, packed_size;
    long offset;
} ZipEntry;

static void put_number(FILE *out, int bytes, uint64_t number) {
    for (int i = 0; i < bytes; i++)
        (void)putc((int)(number >> 8 * i & 0xff), out);
}

// What a file's own header and its entry in the directory share.
static void put_zip_fields(FILE *out, const ExportFile *file, const ZipEntry *entry,
                           const struct tm *now) {
    enum { VERSION = 20, NAMES_ARE_UTF8 = 1 << 11 };
    put_number(out, 2, VERSION);
    put_number(out, 2, NAMES_ARE_UTF8);
    put_number(out, 2, Z_DEFLATED);
    put_number(out, 2, (uint16_t)(now->tm_hour << 11 | now->tm_min << 5 | now->tm_sec / 2));
    put_number(out, 2,
               (uint16_t)((now->tm_year - 80) * 512 + (now->tm_mon + 1) * 32 + now->tm_mday));
    put_number(out, 4, entry->crc);
    put_number(out, 4, entry->packed_size);
    put_number(out, 4, file->size);
    put_number(out, 2, strlen(file->name));
    put_number(out, 2, 0); // no extra field
}

static bool put_zip_file(FILE *out, const ExportFile *file, ZipEntry *entry, const struct tm *now,
                         DioError *error) {
    (void)fputs("PK\3\4", out);
    entry->offset = ftell(out) - 4;
    put_zip_fields(out, file, entry, now);
    (void)fputs(file->name, out);
    Deflater deflater;
    if (!open_deflater(&deflater, RAW, out, error))
        return false;
    bool ok = feed_file(&deflater, file, &entry->crc, error);
    close_deflater(&deflater);
    entry->packed_size = deflater.stream.total_out;
    (void)fseek(out, entry->offset + 4, SEEK_SET); // the header again, now that all is known
    put_zip_fields(out, file, entry, now);
    (void)fseek(out, 0, SEEK_END);
    return ok;
}

bool dio_write_zip(const Contents *contents, FILE *out, DioError *error) {
    enum { MADE_ON_UNIX = 3 << 8 | 20, REGULAR_FILE = 0100000 };
    int count = contents->files.count;
    time_t seconds = time(NULL);
    struct tm now = *localtime(&seconds);
    ZipEntry *entries = dio_allocate((size_t)count, sizeof *entries, error);
    bool ok = entries;
    for (int i = 0; ok && i < count; i++)
        ok = put_zip_file(out, &contents->files.items[i], &entries[i], &now, error);
    long start = ftell(out);
    for (int i = 0; ok && i < count; i++) {
        const ExportFile *file = &contents->files.items[i];
        (void)fputs("PK\1\2", out);
        put_number(out, 2, MADE_ON_UNIX);
        put_zip_fields(out, file, &entries[i], &now);
        put_number(out, 8, 0); // no comment, the first disk, and no attributes but the mode
        put_number(out, 2, REGULAR_FILE | (file->is_program ? 0755 : 0644));
        put_number(out, 4, (uint64_t)entries[i].offset);
        (void)fputs(file->name, out);
    }
    long end = ftell(out);
    (void)fputs("PK\5\6", out);
    put_number(out, 4, 0);               // the first disk
    put_number(out, 2, (uint64_t)count); // on it,
    put_number(out, 2, (uint64_t)count); // and in all
    put_number(out, 4, (uint64_t)(end - start));
    put_number(out, 4, (uint64_t)start);
    put_number(out, 2, 0); // no comment
    free(entries);
    return ok;
}

// ---- A page, whose archive host/web/archive.js reads

// Each file's name and size, as JSON. To free().
static char *make_index(const Contents *contents) {
    cJSON *index = cJSON_CreateArray();
    bool ok = true;
    for (int i = 0; ok && i < contents->files.count; i++) {
        const ExportFile *file = &contents->files.items[i];
        cJSON *pair = cJSON_CreateStringArray((const char *[]){file->name}, 1);
        ok = cJSON_AddItemToArray(index, pair) &&
             cJSON_AddItemToArray(pair, cJSON_CreateNumber((double)file->size));
    }
    char *text = ok ? cJSON_PrintUnformatted(index) : NULL;
    cJSON_Delete(index);
    return text;
}

bool dio_write_page(const Contents *contents, const char *page, const char *title, FILE *out,
                    DioError *error) {
    static const char name_mark[] = "@NAME@", archive_mark[] = "@ARCHIVE@";
    const char *name = strstr(page, name_mark), *archive = name ? strstr(name, archive_mark) : NULL;
    if (!archive)
        return dio_fail(error, DIO_ERROR_DATA, "the web runtime is damaged: `make web` makes it");
    (void)fwrite(page, 1, (size_t)(name - page), out);
    for (; *title; title++)
        (void)fprintf(out, strchr("<>&", *title) ? "&#%d;" : "%c", *title);
    name += strlen(name_mark);
    (void)fwrite(name, 1, (size_t)(archive - name), out);

    Deflater deflater;
    char *index = make_index(contents);
    bool ok = index ? open_deflater(&deflater, GZIP, out, error) : dio_out_of_memory(error);
    if (ok) {
        deflater.in_base64 = true;
        feed(&deflater, index, strlen(index), Z_NO_FLUSH);
        feed(&deflater, "\n", 1, Z_NO_FLUSH);
        for (int i = 0; ok && i < contents->files.count; i++)
            ok = feed_file(&deflater, &contents->files.items[i], NULL, error);
        close_deflater(&deflater);
    }
    free(index);
    (void)fputs(archive + strlen(archive_mark), out);
    return ok;
}
