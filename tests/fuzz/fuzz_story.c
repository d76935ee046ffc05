// The story of an adventure.
#include "fuzz/fuzz.h"
#include "kit/check/story_search.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write("fuzz_story", "story.txt", data, size);
    DioError error = {0};
    Story *story = dio_story_load("story.txt", &error);
    require(story || error.code != DIO_OK, "a story that fails says why");
    if (story)
        free(dio_story_search(story, NULL, 1 << 14).rules);
    dio_story_destroy(story);
    return 0;
}
