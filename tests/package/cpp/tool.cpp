// Draws a wall two units ahead, through the installed headers and library.
#include <diorama/diorama.h>

#include <cstring>

int main() {
    DioColor red = DIO_RGB(255, 0, 0);
    DioImage image = {&red, 1, 1, 1};
    DioWorld *world = dio_world_create(0, 0, nullptr);
    DioShape wall = dio_wall(dio_texture_create(&image, nullptr), {2, -5}, {2, 5});
    dio_shape_add(world, &wall, nullptr);

    DioCamera camera = dio_camera_first({0, 0, 0.5f}, 0);
    DioFrame *frame = dio_frame_create(1, 1, DIO_FRAME_DEPTH, nullptr);
    bool ok = dio_render(dio_renderer_create(nullptr, nullptr), world, &camera, frame, nullptr) &&
              frame->image.pixels[0] == red && frame->depth[0] > 1.99f && frame->depth[0] < 2.01f;
    return ok && std::strcmp(dio_version(), DIO_VERSION) == 0 ? 0 : 1;
}
