// What a check needs of the story reader.
#pragma once

#include "kit/adventure/story.h"

enum { MAX_STORY_BYTES = 1 << 22 };

typedef enum StoryFileKind { STORY_LEVEL, STORY_IMAGE, STORY_SOUND, STORY_MUSIC } StoryFileKind;

typedef void StoryFileFn(const char *name, int line, StoryFileKind kind, void *user);

// The same as dio_story_load, but each file is also passed to `visit`, as it is written.
Story *dio_story_read(const char *path, StoryFileFn *visit, void *user, DioError *error);

// Whether a word starts a line that stands on its own, such as "room".
bool dio_starts_story_part(const char *word, size_t length);
