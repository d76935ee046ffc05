#include "cli.h"

static bool render(const Stage *stage, const ViewOptions *view, FramePaths paths, DioError *error) {
    int buffers = (paths.depth ? DIO_FRAME_DEPTH : 0) | (paths.ids ? DIO_FRAME_IDS : 0);
    DioFrame *frame = dio_frame_create(view->width, view->height, buffers, error);
    bool ok = frame && dio_render(stage->renderer, stage->world, &stage->camera, frame, error) &&
              save_frame(frame, paths, error);
    dio_frame_destroy(frame);
    return ok;
}

static int run(const Command *command, char **arguments) {
    FramePaths paths = {0};
    const Option options[] = {
        {"--out", "F.png", "the picture", dio_parse_text, &paths.color},
        {"--depth", "F.pfm", "each pixel's depth in world units", dio_parse_text, &paths.depth},
        {"--ids", "F.png", "each pixel's id, as r<<16 | g<<8 | b", dio_parse_text, &paths.ids},
        {0}};
    ViewOptions view;
    const char *level = parse_view_arguments(command, arguments, options, &view);
    if (!paths.color)
        exit_with_usage(command, "--out is missing");

    Stage stage;
    DioError error;
    bool ok = open_stage(&stage, level, &view, &error) && render(&stage, &view, paths, &error);
    close_stage(&stage);
    return finish(ok, &error);
}

const Command render_command = {"render", "LEVEL --out F.png", "Draw one frame into files", run};
