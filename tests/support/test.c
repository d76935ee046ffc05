#include "support/test.h"

DioTexture *texture_of(int width, int height, const DioColor *colors) {
    DioImage image = {(DioColor *)colors, width, height, width};
    DioTexture *texture = dio_texture_create(&image, NULL);
    assert_non_null(texture);
    return texture;
}

DioTexture *plain_texture(DioColor color) {
    return texture_of(1, 1, &color);
}
