// Prints, as JSON, hashes of the sample levels in frames too large for the caches, which each
// platform writes in its own way.
#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>

static void require(bool ok, const DioError *error) {
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static unsigned hash_frames(const char *path, int width, int height, int buffers) {
    DioError error;
    DioLevel *level = dio_level_load(path, &error);
    DioRenderer *renderer = dio_renderer_create(NULL, &error);
    DioFrame *frame = dio_frame_create(width, height, buffers, &error);
    require(level && renderer && frame, &error);
    DioCamera camera = dio_level_camera(level, dio_level_view(level), width, height);
    const void *values[] = {frame->image.pixels, frame->depth, frame->ids};
    uint64_t hash = 0;
    for (int turn = 0; turn < 3; turn++) {
        require(dio_render(renderer, dio_level_world(level), &camera, frame, &error), &error);
        for (int i = 0; i < 3; i++)
            if (values[i])
                hash = dio_hash(hash, values[i], (size_t)width * (size_t)height * sizeof(DioColor));
        camera.angle += 110;
    }
    dio_frame_destroy(frame);
    dio_renderer_destroy(renderer);
    dio_level_destroy(level);
    return (unsigned)hash;
}

int main(void) {
    for (int i = 0; i < 2; i++) {
        const char *path = i ? LEVELS "/lab" : LEVELS "/keep";
        printf("%c\"%s\": [%u, %u, %u]", i ? ',' : '{', i ? "lab" : "keep",
               hash_frames(path, 1920, 1080, DIO_FRAME_DEPTH | DIO_FRAME_IDS),
               hash_frames(path, 1408, 777, DIO_FRAME_IDS),
               hash_frames(path, 1401, 777, DIO_FRAME_COLOR));
    }
    puts("}");
    return 0;
}
