// The story of an adventure.
#include "fuzz/fuzz.h"
#include "kit/adventure/story.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write("fuzz_story", "story.txt", data, size);
    DioError error = {0};
    Story *story = dio_story_load("story.txt", &error);
    require(story || error.code != DIO_OK, "a story that fails says why");
    dio_story_destroy(story);
    return 0;
}
