#include "cli.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { HINT_SECONDS = 8, MAP_CELLS_HIGH = 36, MOST_WORDS = 24 };

typedef struct Request {
    const char *level;
    ViewOptions view;
} Request;

typedef struct Play {
    DioPlayer player;
    DioVec3 start;
    DioView hinted_view;
    float hint_seconds; // left
    bool shows_map;
} Play;

static const DioField play_fields[] = {
    DIO_FIELDS(Play, player, start, hinted_view, hint_seconds, shows_map), {0}};
static const DioField request_fields[] = {DIO_UNSAVED(Request, level, view), {0}};

// Puts the player, or the room camera, where the options say.
static void apply_options(DioPlayer *player, const ViewOptions *options, const DioLevel *level) {
    DioCamera camera = view_camera(options, level);
    DioEntity *entity = dio_player_entity(player);
    bool placed = !isnan(options->position.x);
    if (camera.view == DIO_VIEW_FIRST) {
        DioVec3 feet = camera.position;
        feet.z = fmaxf(feet.z - player->walker.eye_height,
                       dio_world_ground(dio_level_world(level), camera.position));
        if (placed && dio_entity_place(entity, feet)) {
            entity->body.radius = 0; // so that it gets a body to suit the new place
            player->walker = dio_walker(entity);
            player->walker.eye_height = camera.position.z - feet.z;
        }
        entity->angle = camera.angle;
        player->walker.pitch = camera.pitch;
    } else if (placed || !isnan(options->angle) || !isnan(options->zoom)) {
        player->rig = dio_rig(camera);
        player->keeps_angle = true;
    }
    if (!isnan(options->zoom))
        player->rig.camera.zoom = player->rig.zoom = options->zoom;
    player->rig.camera.squash = camera.squash;
    player->walker.fov = camera.fov;
    dio_player_cut(player, camera.view);
}

static bool load(DioApp *app, void *data, DioError *error) {
    Play *play = data;
    const Request *request = dio_app_data(app);
    if (!dio_player_load(app, &play->player, request->level, error))
        return false;
    apply_options(&play->player, &request->view, dio_app_level(app, request->level, error));
    play->start = dio_player_entity(&play->player)->position;
    play->hinted_view = play->player.view;
    play->hint_seconds = HINT_SECONDS;
    dio_app_mark_saved(app, true); // a walk has no progress to lose
    return true;
}

static void tell_of_keys(DioApp *app, const DioEntity *entity, uint32_t keys_before) {
    if (entity->body.keys != keys_before)
        dio_app_notify(app, "You found a key.");
    int count;
    const DioMoveEvent *events = dio_scene_move_events(entity->scene, &count);
    for (int i = 0; i < count; i++)
        if (events[i].kind == DIO_MOVE_LOCKED) {
            char text[128] = "It does not open.";
            if (events[i].key && !dio_entity_has_key(entity, events[i].key))
                snprintf(text, sizeof text, "You need the key '%s'.", events[i].key);
            dio_app_notify(app, text);
        }
}

static DioVec3 eye_of(const DioPlayer *player) {
    DioVec3 eye = dio_entity_drawn_position(dio_player_entity(player));
    eye.z += player->walker.eye_height;
    return eye;
}

static void update(DioApp *app, void *data) {
    Play *play = data;
    const DioEntity *entity = dio_player_entity(&play->player);
    uint32_t keys = entity->body.keys;
    dio_player_update(app, &play->player);
    tell_of_keys(app, entity, keys);
    dio_map_explore(dio_scene_world(entity->scene), eye_of(&play->player), entity->angle,
                    2 * play->player.walker.fov);
    play->shows_map ^= dio_control_pressed(app, DIO_KEY_M);
    play->hint_seconds -= DIO_STEP;
    if (play->hinted_view != play->player.view)
        play->hint_seconds = HINT_SECONDS;
    play->hinted_view = play->player.view;
    if (dio_action_pressed(app, "cancel"))
        dio_app_open(app, "pause");
}

// The name of what the pointer is over, or "". Tiles have none, as one covers many cells.
static const char *hover_name(const DioPlayer *player) {
    const DioWorld *world = dio_scene_world(player->walker.scene);
    bool shows = player->glide == 0 && !player->rig.turning &&
                 dio_object_kind(world, player->hover.id) != DIO_KIND_TILE;
    return shows ? dio_object_name(world, player->hover.id) : "";
}

static void append_key(DioApp *app, char *text, size_t size, const char *action, const char *then) {
    strncat(text, dio_control_label(app, dio_action_binding(app, action, 0)),
            size - strlen(text) - 1);
    strncat(text, then, size - strlen(text) - 1);
}

static void draw_hint(DioApp *app, const Play *play, DioTextStyle style) {
    char text[256] = "";
    if (play->player.view == DIO_VIEW_FIRST) {
        append_key(app, text, sizeof text, "forward", " ");
        append_key(app, text, sizeof text, "left", " ");
        append_key(app, text, sizeof text, "back", " ");
        append_key(app, text, sizeof text, "right", " walk  ·  Mouse look  ·  ");
        append_key(app, text, sizeof text, "use", " use  ·  M map  ·  ");
        append_key(app, text, sizeof text, "view", " room view  ·  Esc menu");
    } else {
        append_key(app, text, sizeof text, "click",
                   " walk  ·  Drag turn  ·  Right drag pan  ·  M map  ·  ");
        append_key(app, text, sizeof text, "view", " first person  ·  Esc menu");
    }
    const DioImage *canvas = dio_app_canvas(app);
    float opacity = fminf(play->hint_seconds, 1);
    style.color = DIO_RGBA(255, 255, 255, 230 * opacity);
    style.outline = DIO_RGBA(0, 0, 0, 160 * opacity);
    style.wrap_width = canvas->width - style.size;
    dio_draw_text(canvas, &style, canvas->width / 2, canvas->height - style.size / 2, text);
}

static void draw_map(DioApp *app, const DioPlayer *player) {
    const DioImage *canvas = dio_app_canvas(app);
    DioMapView view =
        dio_map_view(eye_of(player), dio_entity_drawn_angle(dio_player_entity(player)));
    view.zoom = (float)canvas->height / MAP_CELLS_HIGH;
    dio_draw_fade(canvas, DIO_BLACK, 0.6f);
    dio_draw_map(canvas, dio_scene_world(player->walker.scene), &view);
}

static void draw(DioApp *app, void *data) {
    const Play *play = data;
    const char *name = hover_name(&play->player);
    DioCamera camera = dio_player_camera(app, &play->player);
    camera.outlined = *name ? play->player.hover.id : 0;
    dio_app_draw_world(app, dio_scene_world(play->player.walker.scene), &camera);
    if (play->shows_map)
        draw_map(app, &play->player);

    DioTextStyle style = dio_text_style(dio_menu_style(app)->font, dio_menu_style(app)->size);
    style.align = DIO_ALIGN_CENTER;
    style.anchor = DIO_ANCHOR_BOTTOM;
    style.outline = DIO_BLACK;
    DioPointer pointer = dio_input_pointer(app);
    if (*name)
        dio_draw_text(dio_app_canvas(app), &style, pointer.x, pointer.y - style.size / 2, name);
    if (play->hint_seconds > 0)
        draw_hint(app, play, style);
}

static void report(DioApp *app, void *data, DioStore *figures) {
    (void)data;
    const Play *play = dio_app_state_data(app, "play");
    const DioEntity *entity = dio_player_entity(&play->player);
    DioVec2 way = {entity->position.x - play->start.x, entity->position.y - play->start.y};
    dio_store_set_number(figures, "x", entity->position.x);
    dio_store_set_number(figures, "y", entity->position.y);
    dio_store_set_number(figures, "z", entity->position.z);
    dio_store_set_number(figures, "angle", entity->angle);
    dio_store_set_number(figures, "walked", sqrtf(way.x * way.x + way.y * way.y));
    dio_store_set_text(figures, "view", play->player.view == DIO_VIEW_ROOM ? "room" : "first");
    dio_store_set_text(figures, "hover", hover_name(&play->player));
}

// Gives dio_run those of its own options that were there.
static int run_game(const DioGame *game, const Option *options) {
    char *words[MOST_WORDS] = {"diorama play"};
    int count = 1;
    for (; options->name; options++) {
        bool has_text = options->parse == dio_parse_text && *(char **)options->target;
        if (has_text || (options->parse == dio_parse_flag && *(bool *)options->target))
            words[count++] = (char *)options->name;
        if (has_text)
            words[count++] = *(char **)options->target;
    }
    return dio_run(game, count, words);
}

static int run(const Command *command, char **arguments) {
    int scale = 0;
    bool headless = false, json = false;
    const char *record = NULL, *replay = NULL, *seconds = NULL, *shot = NULL;
    const char *seed = NULL, *sound = NULL, *save_state = NULL, *load_state = NULL;
    const Option options[] = {
        {"--scale", "N", "crisp pixels, each N of the window's", parse_count, &scale},
        {"--seed", "N", "start the random numbers from N", dio_parse_text, &seed},
        {"--record", "FILE", "write a replay of the walk", dio_parse_text, &record},
        {"--replay", "FILE", "play one, given the same level and options", dio_parse_text, &replay},
        {"--save-state", "FILE", "write the walk's whole state at its end", dio_parse_text,
         &save_state},
        {"--load-state", "FILE", "start from one, given the same level", dio_parse_text,
         &load_state},
        {"--headless", NULL, "as fast as possible, with no window", dio_parse_flag, &headless},
        {"--seconds", "S", "stop after this long", dio_parse_text, &seconds},
        {"--shot", "F.png", "save the last frame", dio_parse_text, &shot},
        {"--sound", "F.wav", "save the sound", dio_parse_text, &sound},
        {"--json", NULL, "print where the walk ended", dio_parse_flag, &json},
        {0}};
    Request request;
    ViewOptions *view = &request.view;
    request.level = parse_view_arguments(command, arguments, options, view);

    // The size and zoom are the window's. Text stays readable in a logical frame of half that.
    int pixel = scale ? scale : view->size_given ? 1 : 2;
    if (pixel > view->width || pixel > view->height)
        exit_with_usage(command, "--scale must not be larger than the size");
    view->width /= pixel;
    view->height /= pixel;
    view->zoom /= (float)pixel;
    const DioState states[] = {
        {"play", sizeof(Play), load, update, draw, .pause = "pause", .fields = play_fields}, {0}};
    const DioGame game = {.name = "diorama-play",
                          .title = "Diorama",
                          .width = view->width,
                          .height = view->height,
                          .window_scale = pixel,
                          .native = !scale,
                          .states = states,
                          .user = &request,
                          .report = report,
                          .renderer = view->renderer,
                          .fields = request_fields};
    return run_game(&game, options);
}

const Command play_command = {"play", "LEVEL", "Walk about in a level, in either view", run};
