// Kinds of file that people take for levels, and that are not read.
#pragma once

// What a file is, by its name, and how to get a level from it.
const char *dio_why_not_a_level(const char *path);

// The same for JSON from another editor, by what it holds, or NULL.
struct cJSON;
const char *dio_why_not_a_map(const struct cJSON *root);
