#include "support/folder.h"

#include "base/file.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_SIZE = 4096 };

static void make_folders(const char *path) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
}

static void remove_entry(const char *name, void *folder) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    if (remove(path) != 0) {
        dio_folder_list(path, remove_entry, path);
        assert_int_equal(remove(path), 0);
    }
}

void enter_empty_folder(const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/scratch/%s/", BINARY_DIR, name);
    make_folders(path);
    dio_folder_list(path, remove_entry, path);
    assert_int_equal(chdir(path), 0);
}

void write_text(const char *path, const char *text) {
    make_folders(path);
    assert_true(dio_file_write(path, text, strlen(text), NULL));
}

void write_image(const char *path, int width, int height, DioColor color) {
    make_folders(path);
    DioImage *image = dio_image_create(width, height, NULL);
    assert_non_null(image);
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = color;
    assert_true(dio_image_save_png(image, path, NULL));
    dio_image_destroy(image);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("expected \"%s\" in \"%s\"", part, text);
}
