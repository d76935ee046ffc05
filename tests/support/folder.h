// A scratch folder for tests that need files, such as levels.
#pragma once

#include "support/test.h"

// Makes BINARY_DIR/scratch/NAME the current folder, and empties it.
void enter_empty_folder(const char *name);

// These make the folders on the way, too.
void write_text(const char *path, const char *text);
void write_image(const char *path, int width, int height, DioColor color);

// Fails unless `part` is in `text`.
void assert_contains(const char *text, const char *part);
