// An image file, as a still and with all its frames: the parts of GIF, APNG, run-length BMP and
// Exif that the engine reads itself.
#include "asset/animated.h"
#include "fuzz/fuzz.h"

enum { MOST_PIXELS = 128 * 128 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write("fuzz_image", "picture", data, size);
    DioImage header = dio_image_measure("picture");
    if (header.width * header.height > MOST_PIXELS)
        return 0;
    DioError error = {0};
    ImageExtras extras = {0};
    DioImage *still = dio_image_load_with_extras("picture", &extras, &error);
    require(still || error.code != DIO_OK, "an image that fails says why");
    require(!still || (still->width == header.width && still->height == header.height),
            "an image is of the size that it was measured at");
    dio_image_destroy(still);
    if (header.width == 0)
        return 0;

    AnimatedImage animated;
    bool ok = dio_animated_open(data, size, &animated, NULL);
    for (int i = 0; ok && i < animated.patches.count; i++)
        ok = dio_animated_next(&animated, NULL);
    dio_animated_close(&animated);
    return 0;
}
