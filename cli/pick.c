#include "cli.h"

typedef struct Pixel {
    int x, y;
} Pixel;

static const char *parse_pixel(const char *text, void *target) {
    float xy[2];
    if (!scan_numbers(text, ",", xy, 2) || !is_whole(xy[0], 0, DIO_MAX_IMAGE_SIZE) ||
        !is_whole(xy[1], 0, DIO_MAX_IMAGE_SIZE))
        return "a pixel of the frame, as 640,360";
    *(Pixel *)target = (Pixel){(int)xy[0], (int)xy[1]};
    return NULL;
}

static cJSON *json_vector(DioVec3 vector) {
    cJSON *array = cJSON_CreateArray();
    cJSON_AddItemToArray(array, json_number(vector.x));
    cJSON_AddItemToArray(array, json_number(vector.y));
    cJSON_AddItemToArray(array, json_number(vector.z));
    return array;
}

static cJSON *describe(const DioWorld *world, DioPick pick) {
    static const char *const kinds[] = {[DIO_SURFACE_NONE] = "none",
                                        [DIO_SURFACE_WALL] = "wall",
                                        [DIO_SURFACE_FLOOR] = "floor",
                                        [DIO_SURFACE_CEILING] = "ceiling",
                                        [DIO_SURFACE_SPRITE] = "sprite"};
    bool hit = pick.surface != DIO_SURFACE_NONE;
    const int cell[] = {pick.column, pick.row};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "id", pick.id);
    cJSON_AddStringToObject(json, "kind", kinds[pick.surface]);
    cJSON_AddStringToObject(json, "name", dio_object_name(world, pick.id));
    cJSON_AddItemToObject(json, "point", hit ? json_vector(pick.point) : cJSON_CreateNull());
    cJSON_AddItemToObject(json, "normal", hit ? json_vector(pick.normal) : cJSON_CreateNull());
    cJSON_AddItemToObject(json, "cell", hit ? cJSON_CreateIntArray(cell, 2) : cJSON_CreateNull());
    cJSON_AddItemToObject(json, "depth", hit ? json_number(pick.depth) : cJSON_CreateNull());
    cJSON_AddItemToObject(json, "storey",
                          hit ? cJSON_CreateNumber(pick.storey) : cJSON_CreateNull());
    return json;
}

static int run(const Command *command, char **arguments) {
    Pixel at = {-1, -1};
    const Option options[] = {{"--at", "PX,PY", "the pixel; 0,0 is the top left", parse_pixel, &at},
                              {0}};
    ViewOptions view;
    const char *level = parse_view_arguments(command, arguments, options, &view);
    if (at.x < 0)
        exit_with_usage(command, "--at is missing");
    if (at.x >= view.width || at.y >= view.height)
        exit_with_usage(command, "pixel %d,%d is outside the %dx%d frame", at.x, at.y, view.width,
                        view.height);

    Stage stage;
    DioError error;
    bool ok = open_stage(&stage, level, &view, &error);
    if (ok) {
        DioPick pick = dio_pick(stage.renderer, stage.world, &stage.camera, view.width, view.height,
                                at.x, at.y);
        ok = print_json(describe(stage.world, pick), &error);
    }
    close_stage(&stage);
    return finish(ok, &error);
}

const Command pick_command = {"pick", "LEVEL --at PX,PY", "Say what a pixel shows, as JSON", run};
