// Picking: turn a room by dragging, and see the name of what the pointer is over.
#include <diorama/diorama.h>

typedef struct Room {
    DioWorld *world;
    DioRig rig;
} Room;

static bool load(DioApp *app, void *data, DioError *error) {
    DioLevel *level = dio_app_level(app, LEVELS "/lab", error);
    DioRect area = dio_app_area(app);
    if (level)
        *(Room *)data =
            (Room){dio_level_world(level),
                   dio_rig(dio_level_camera(level, DIO_VIEW_ROOM, area.width, area.height))};
    return level;
}

static void update(DioApp *app, void *data) {
    Room *room = data;
    dio_world_advance(room->world, DIO_STEP);
    dio_rig_update(app, &room->rig, NULL);
    DioId id = dio_app_pick(app, room->world, &room->rig.camera).id;
    room->rig.camera.outlined = *dio_object_name(room->world, id) ? id : 0;
}

static void draw(DioApp *app, void *data) {
    Room *room = data;
    DioCamera camera = dio_rig_camera(app, &room->rig);
    dio_app_draw_world(app, room->world, &camera);
    DioTextStyle style = dio_text_style(dio_app_font(app, NULL, NULL), 20);
    dio_draw_text(dio_app_canvas(app), &style, 8, 8, dio_object_name(room->world, camera.outlined));
}

int main(int argc, char **argv) {
    DioField fields[] = {DIO_FIELDS(Room, world, rig), {0}};
    DioState states[] = {{"room", sizeof(Room), .load = load, .update = update, .draw = draw,
                          .pause = "pause", .fields = fields},
                         {0}};
    return dio_run(&(DioGame){.name = "room", .states = states}, argc, argv);
}
