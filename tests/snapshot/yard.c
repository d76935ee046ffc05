#include "snapshot/yard.h"

#include <stdlib.h>
#include <string.h>

#define LENGTH(array) (int)(sizeof(array) / sizeof *(array))

static int roll(DioScene *scene, int sides) {
    return dio_random_int(dio_scene_random(scene), 0, sides - 1);
}

static float between(DioScene *scene, float low, float high) {
    return dio_random_float(dio_scene_random(scene), low, high);
}

// Art that looks alike is merged, and snapshots could then not be compared by their bytes.
static DioColor new_color(DioScene *scene) {
    return dio_random_bits(dio_scene_random(scene)) | DIO_BLACK;
}

static DioVec3 somewhere(DioScene *scene) {
    float x = between(scene, 1.3f, YARD_SIZE - 1.3f);
    return (DioVec3){x, between(scene, 1.3f, YARD_SIZE - 1.3f), 0};
}

static DioId any_of(DioScene *scene, DioKind kind) {
    const DioWorld *world = dio_scene_world(scene);
    return dio_object_at(world, kind, roll(scene, dio_object_count(world, kind) + 1));
}

static DioEntity *anyone(DioScene *scene) {
    DioEntity *entity = dio_entity_next(scene, "imp", NULL);
    for (int left = roll(scene, 6); left > 0 && dio_entity_next(scene, "imp", entity); left--)
        entity = dio_entity_next(scene, "imp", entity);
    return entity;
}

// ---- The world

static DioTexture *checks(DioColor color) {
    return dio_texture_create(
        &(DioImage){(DioColor[]){color, DIO_WHITE, DIO_BLACK, color}, 2, 2, 2}, NULL);
}

static DioSheet *flicker(DioColor color) {
    DioImage image = {(DioColor[]){color, DIO_WHITE, 0, DIO_BLACK}, 4, 1, 4};
    DioSheet *sheet = dio_sheet_create(&image, (DioSheetLayout){.frame_width = 1}, NULL);
    const DioAnimationStep steps[] = {{0, 0.1f}, {1, 0.15f}, {2, 0.1f}, {3, 0.2f}};
    dio_sheet_add_animation(sheet, "walk", steps, 4, true, NULL);
    dio_sheet_add_animation(sheet, "blink", steps + 1, 2, false, NULL);
    return sheet;
}

static DioId add_tile(DioWorld *world, DioTile tile) {
    DioId id = dio_tile_add(world, &tile, NULL);
    dio_texture_release(tile.texture);
    return id;
}

DioWorld *yard_world(bool with_baseline) {
    DioWorld *world = dio_world_create(YARD_SIZE, YARD_SIZE, NULL);
    dio_world_set_storeys(world, 2, 1, NULL);
    DioId wall = add_tile(world, dio_tile(checks(DIO_RGB(200, 60, 40))));
    DioId floor = add_tile(world, dio_tile(checks(DIO_RGB(40, 160, 60))));
    DioTile door = dio_tile(checks(DIO_RGB(40, 60, 220))), ramp = dio_tile(NULL);
    door.form = DIO_TILE_DOOR;
    door.door.wait = 0.5f;
    ramp.rise.x = 0.3f;
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, YARD_SIZE, YARD_SIZE}, floor);
    dio_cells_fill(world, DIO_LAYER_WALL, (DioRect){6, 0, 1, YARD_SIZE}, wall);
    dio_cell_set(world, DIO_LAYER_WALL, 6, 3, add_tile(world, door));
    door.texture = NULL;
    door.door.key = "brass";
    door.door.motion = DIO_DOOR_SWING;
    dio_cell_set(world, DIO_LAYER_WALL, 6, 8, add_tile(world, door));
    dio_cell_set(world, DIO_LAYER_FLOOR, 2, 9, add_tile(world, ramp));
    dio_storey_fill(world, 2, DIO_LAYER_FLOOR, (DioRect){9, 0, 3, 3}, floor);

    DioShape deck = dio_box(NULL, (DioVec3){8, 1, 0}, (DioVec3){1, 1, 0.1f});
    DioMover lift = dio_mover((DioVec3){0, 0, 0.9f});
    lift.start = DIO_START_ALWAYS;
    lift.wait = 0.4f;
    dio_mover_set(world, dio_shape_add(world, &deck, NULL), &lift, NULL);
    DioSheet *sheet = flicker(DIO_RGB(250, 200, 20));
    for (int i = 0; i < 4; i++) {
        DioId prop = dio_prop_add(world, (DioVec3){1.5f + 2.6f * (float)i, 5.5f, 0}, 20, NULL);
        DioShape crate = dio_box(NULL, (DioVec3){0}, (DioVec3){0.5f, 0.5f, 0.4f});
        DioSprite flame = dio_sheet_sprite(sheet, (DioVec3){0, 0, 0.4f});
        crate.sheet = sheet;
        flame.scale = 20;
        dio_object_set_name(world, prop, "crate");
        dio_object_attach(world, dio_shape_add(world, &crate, NULL), prop);
        dio_object_attach(world, dio_sprite_add(world, &flame, NULL), prop);
    }
    if (with_baseline) {
        dio_world_name_sheet(world, "flame", sheet, NULL);
        dio_world_set_baseline(world, NULL);
    }
    dio_sheet_release(sheet);
    return world;
}

// ---- Entities

typedef struct Trail {
    DioVec3 *points;
    int count;
} Trail;

typedef struct Imp {
    int bumps;
    float temper;
    DioEntity *idol; // that it walks to
    DioEntityId idol_id;
    Trail trail;
} Imp;

static void archive_trail(DioArchive *archive, void *value) {
    static const DioField point_fields[] = {DIO_WHOLE(DioVec3), {0}};
    Trail *trail = value;
    trail->count = dio_archive_count(archive, trail->count);
    if (dio_archive_reading(archive)) {
        free(trail->points);
        trail->points = trail->count ? calloc((size_t)trail->count, sizeof(DioVec3)) : NULL;
    }
    for (int i = 0; trail->points && i < trail->count; i++)
        dio_archive_struct(archive, point_fields, &trail->points[i], sizeof(DioVec3));
}

static const DioField imp_fields[] = {DIO_FIELD_IN(Imp, bumps, 0, 1e9),
                                      DIO_FIELDS(Imp, temper, idol, idol_id),
                                      DIO_CUSTOM(Imp, trail, archive_trail),
                                      {0}};

static void wander(DioEntity *self) {
    Imp *imp = self->data;
    bool follows = imp->idol && dio_entity_get(self->scene, imp->idol_id) == imp->idol;
    DioVec3 goal = follows ? imp->idol->position : somewhere(self->scene);
    if (imp->trail.count > 1 && imp->bumps % 2)
        goal = imp->trail.points[imp->trail.count - 2];
    dio_entity_walk_to(self, goal, 2 + imp->temper);
}

static void imp_spawn(DioEntity *self, const DioSpawn *spawn) {
    (void)spawn;
    DioSprite look;
    self->body = dio_body(0.2f, 0.5f);
    ((Imp *)self->data)->temper = between(self->scene, 0, 2);
    if (dio_sprite_get(dio_scene_world(self->scene), any_of(self->scene, DIO_KIND_SPRITE), &look))
        dio_entity_show(self, &look, NULL);
    dio_entity_every(self, between(self->scene, 0.5f, 2), wander);
    dio_entity_after(self, between(self->scene, 2, 9), dio_entity_remove);
}

static void imp_update(DioEntity *self, float seconds) {
    (void)seconds;
    Imp *imp = self->data;
    if (!dio_entity_get(self->scene, imp->idol_id))
        imp->idol = NULL;
}

static void imp_hit(DioEntity *self, const DioHit *hit) {
    Imp *imp = self->data;
    imp->bumps++;
    if (dio_entity_is(hit->entity, "imp")) {
        imp->idol = hit->entity;
        imp->idol_id = hit->entity->id;
    }
}

static void imp_arrive(DioEntity *self, bool reached) {
    Trail *trail = &((Imp *)self->data)->trail;
    DioVec3 *points = realloc(trail->points, (size_t)(trail->count + 1) * sizeof *points);
    if (points) {
        points[trail->count++] = self->position;
        trail->points = points;
    }
    dio_entity_play(self, reached ? "blink" : "walk");
}

static void hop(DioEntity *self) {
    self->velocity.z = 2;
}

static void imp_remove(DioEntity *self) {
    free(((Imp *)self->data)->trail.points);
}

static void zone_spawn(DioEntity *self, const DioSpawn *spawn) {
    (void)spawn;
    self->body = dio_trigger(1.5f, 1);
}

static void zone_enter(DioEntity *self, DioEntity *other) {
    dio_entity_give_key(other, "brass");
    self->angle += 7;
}

static void zone_leave(DioEntity *self, DioEntity *other) {
    self->angle += other->removed ? 100 : 1;
}

static void breed(DioScene *scene, void *user) {
    (void)user;
    dio_entity_spawn(scene, "imp", somewhere(scene), NULL);
}

void yard_equip(DioScene *scene) {
    static const DioEntityType types[] = {
        {.name = "imp",
         .data_size = sizeof(Imp),
         .spawn = imp_spawn,
         .update = imp_update,
         .hit = imp_hit,
         .arrive = imp_arrive,
         .animation_end = hop,
         .remove = imp_remove,
         .fields = imp_fields},
        {.name = "zone", .spawn = zone_spawn, .enter = zone_enter, .leave = zone_leave}};
    for (int i = 0; i < LENGTH(types); i++)
        dio_scene_register(scene, &types[i], NULL);
    dio_timer_name(scene, "breed", breed, NULL, NULL);
    dio_entity_timer_name(scene, "wander", wander, NULL);
}

static void settle(DioScene *scene) {
    yard_equip(scene);
    dio_timer_every(scene, 0.6f, breed, NULL);
    for (int i = 0; i < 7; i++)
        dio_entity_spawn(scene, i < 3 ? "zone" : "imp", somewhere(scene), NULL);
}

DioScene *yard_scene(bool with_baseline, uint64_t seed) {
    DioWorld *world = yard_world(with_baseline);
    DioScene *scene = dio_scene_create(world, seed, NULL);
    dio_world_destroy(world);
    settle(scene);
    return scene;
}

// ---- Changes

static void change_cell(DioScene *scene) {
    DioVec3 at = somewhere(scene);
    int storey = 1 + roll(scene, 2);
    DioLayer layer = roll(scene, 2) ? DIO_LAYER_WALL
                     : storey > 1   ? DIO_LAYER_FLOOR
                                    : DIO_LAYER_WALL;
    DioId tile = roll(scene, 2) ? any_of(scene, DIO_KIND_TILE) : 0;
    dio_storey_set(dio_scene_world(scene), storey, layer, (int)at.x, (int)at.y, tile);
}

static void change_tile(DioScene *scene) {
    DioWorld *world = dio_scene_world(scene);
    DioId id = any_of(scene, DIO_KIND_TILE);
    DioTile tile = dio_tile(checks(new_color(scene)));
    DioTexture *texture = tile.texture;
    dio_tile_get(world, id, &tile);
    tile.top = texture;
    tile.height = between(scene, 0.5f, 1);
    tile.mapping.scroll.x = (float)roll(scene, 2);
    if (!dio_tile_set(world, id, &tile))
        dio_tile_add(world, &tile, NULL);
    dio_texture_release(texture);
}

static void add_object(DioScene *scene) {
    DioWorld *world = dio_scene_world(scene);
    DioVec3 at = somewhere(scene);
    DioShape box = dio_box(NULL, at, (DioVec3){0.4f, 0.6f, 0.2f});
    DioLight light = dio_light((DioVec3){at.x, at.y, 0.7f}, DIO_RGB(255, 200, 90), 3);
    DioSprite sprite = dio_sheet_sprite(flicker(new_color(scene)), at);
    sprite.scale = 24;
    light.flicker = 0.5f;
    int kind = roll(scene, 4);
    DioId id = kind == 0   ? dio_shape_add(world, &box, NULL)
               : kind == 1 ? dio_light_add(world, &light, NULL)
               : kind == 2 ? dio_sprite_add(world, &sprite, NULL)
                           : dio_prop_add(world, at, 0, NULL);
    dio_sprite_play(world, id, "walk");
    dio_object_set_name(world, roll(scene, 2) ? id : 0, "new");
    dio_sheet_release(sprite.sheet);
}

static void change_object(DioScene *scene) {
    DioWorld *world = dio_scene_world(scene);
    DioId id = any_of(scene, (DioKind)(DIO_KIND_SHAPE + roll(scene, 4)));
    DioVec3 at = dio_object_position(world, id);
    DioMover ferry = dio_mover((DioVec3){1, 0, 0});
    ferry.start = DIO_START_ALWAYS;
    ferry.loops = roll(scene, 2);
    switch (roll(scene, 8)) {
    case 0:
        dio_object_remove(world, id);
        break;
    case 1:
        dio_object_set_hidden(world, id, !dio_object_hidden(world, id));
        break;
    case 2:
        dio_object_attach(world, id, any_of(scene, DIO_KIND_PROP));
        break;
    case 3:
        dio_mover_set(world, id, &ferry, NULL);
        break;
    case 4:
        dio_sprite_play(world, id, "blink");
        break;
    default:
        dio_object_place(world, id, dio_ahead(at, between(scene, 0, 360), 0.4f),
                         dio_object_angle(world, id) + 10);
    }
}

static void work_door(DioScene *scene) {
    DioCell cell = {6, roll(scene, 2) ? 3 : 8, 1};
    int deed = roll(scene, 4);
    if (deed == 0)
        dio_door_set_locked(scene, cell.column, cell.row, roll(scene, 2));
    else if (deed == 1)
        dio_door_move(dio_scene_world(scene), cell, between(scene, 0, 1), 1);
    else
        dio_door_open(scene, cell, anyone(scene));
}

static void shoot(DioScene *scene) {
    DioVec3 from = somewhere(scene), to = somewhere(scene);
    from.z = 0.6f;
    to.z = -0.1f;
    DioHit hit;
    if (!dio_scene_ray(scene, from, to, NULL, &hit))
        return;
    DioTexture *mark = checks(new_color(scene));
    DioBurst burst = dio_burst(roll(scene, 2) ? mark : NULL, hit.point, 5);
    burst.collides = true;
    dio_decal_add(dio_scene_world(scene), mark, hit.point, hit.normal, 0.5f);
    dio_particles_emit(scene, &burst);
    dio_texture_release(mark);
}

static void meddle(DioScene *scene) {
    DioEntity *entity = anyone(scene);
    if (roll(scene, 2))
        dio_entity_remove(entity); // between steps, so it is still listed when a snapshot is taken
    else
        dio_entity_place(entity, (DioVec3){8.5f, 1.5f, 1.1f}); // onto the lift
}

static void change_world(DioScene *scene) {
    DioWorld *world = dio_scene_world(scene);
    DioWorldSettings settings = dio_world_settings(world);
    settings.fog_distance = between(scene, 8, 30);
    settings.texels = roll(scene, 2) ? 64 : 48;
    dio_world_set_settings(world, &settings);
    if (!roll(scene, 6))
        dio_world_set_storeys(world, 1 + roll(scene, 3), 1, NULL);
}

void yard_stir(DioScene *scene) {
    static void (*const changes[])(DioScene *) = {
        change_cell,   change_cell, change_tile, add_object, change_object,
        change_object, work_door,   shoot,       meddle,     change_world};
    int choice = roll(scene, 3 * LENGTH(changes));
    if (choice < LENGTH(changes))
        changes[choice](scene);
}

static uint64_t image_hash(uint64_t hash, const DioImage *image) {
    return dio_hash(hash, image->pixels,
                    (size_t)image->height * (size_t)image->stride * sizeof(DioColor));
}

uint64_t yard_picture(DioScene *scene) {
    enum { WIDTH = 96, HEIGHT = 64 };
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    DioFrame *frame = dio_frame_create(WIDTH, HEIGHT, 0, NULL);
    const DioCamera cameras[] = {dio_camera_room((DioVec3){6, 6, 0}, 60, 8),
                                 dio_camera_first((DioVec3){0.5f, 0.5f, 0.8f}, -45)};
    uint64_t hash = 0;
    dio_scene_begin_draw(scene, 0.5f);
    for (int i = 0; i < LENGTH(cameras); i++) {
        dio_render(renderer, dio_scene_world(scene), &cameras[i], frame, NULL);
        hash = image_hash(hash, &frame->image);
    }
    dio_scene_end_draw(scene);
    dio_frame_destroy(frame);
    dio_renderer_destroy(renderer);
    return hash;
}

// ---- The game

typedef struct Yard {
    DioScene *scene, *cottage; // the second comes and goes
    DioWalker walker;
    const DioTexture *icon;
    DioVoice hum;
    int visit;
} Yard;

static const DioField yard_fields[] = {DIO_FIELDS(Yard, scene, cottage, walker, icon),
                                       DIO_CUSTOM(Yard, hum, dio_archive_voice),
                                       DIO_UNSAVED(Yard, visit),
                                       {0}};

static bool begin_yard(DioApp *app, Yard *yard, bool with_baseline, DioError *error) {
    DioWorld *world = yard_world(with_baseline);
    yard->scene = dio_app_scene_in(app, world, error);
    dio_world_destroy(world);
    settle(yard->scene);
    yard->walker = dio_walker(dio_entity_spawn(yard->scene, "player", (DioVec3){3, 3, 0}, error));
    return yard->scene;
}

static bool yard_load(DioApp *app, void *data, DioError *error) {
    Yard *yard = data;
    yard->visit = ++((YardGame *)dio_app_data(app))->visits;
    return begin_yard(app, yard, true, error);
}

static void yard_update(DioApp *app, void *data) {
    Yard *yard = data;
    yard_stir(yard->scene);
    dio_walker_update(app, &yard->walker);
    dio_app_capture_mouse(app, true);
    if (dio_control_pressed(app, DIO_KEY_T))
        dio_app_switch(app, "story");
    if (dio_control_pressed(app, DIO_KEY_I))
        dio_app_open(app, "bag");
    if (!dio_control_pressed(app, DIO_KEY_C))
        return;
    DioPlayOptions loop = dio_play_options();
    loop.loop = true;
    dio_app_free(app, yard->cottage);
    dio_voice_stop(dio_app_mixer(app), yard->hum, 0.5f);
    yard->cottage = yard->cottage ? NULL : dio_app_scene(app, "cottage.tmx", NULL, NULL);
    yard->hum = yard->cottage ? dio_app_play(app, "sounds/get.ogg", &loop) : 0;
    yard->icon = dio_app_texture(app, "art/fern.png", NULL);
    if (((YardGame *)dio_app_data(app))->motto[0] == '!' && !yard->cottage) {
        dio_app_free(app, yard->scene);
        begin_yard(app, yard, false, NULL);
    }
}

static void yard_draw(DioApp *app, void *data) {
    const Yard *yard = data;
    DioCamera camera = dio_walker_camera(app, &yard->walker);
    dio_app_draw_world(app, dio_scene_world(yard->scene), &camera);
    DioTextStyle style = dio_text_style(dio_app_font(app, NULL, NULL), 10);
    dio_draw_textf(dio_app_canvas(app), &style, 2, 2, "%d %.15s %.2f %d", yard->visit,
                   ((YardGame *)dio_app_data(app))->motto, dio_app_seconds(app),
                   dio_voice_playing(dio_app_mixer(app), yard->hum));
    dio_draw_image(dio_app_canvas(app), dio_texture_image(yard->icon), 2, 20);
}

static void bag_update(DioApp *app, void *data) {
    YardGame *game = dio_app_data(app);
    dio_menu_begin(app, "Bag");
    dio_menu_slider(app, "Weight", data, 0, 1, 0.1f);
    if (dio_menu_confirm(app, "Shout", "Sure?"))
        memcpy(game->motto, "!ho", 4);
    if (dio_menu_end(app) || dio_control_pressed(app, DIO_KEY_I))
        dio_app_close(app);
}

static bool story_load(DioApp *app, void *data, DioError *error) {
    return (*(DioAdventure **)data = dio_adventure_create(app, "story.txt", error));
}

static void story_update(DioApp *app, void *data) {
    dio_adventure_update(*(DioAdventure **)data);
    if (dio_control_pressed(app, DIO_KEY_Y))
        dio_app_switch(app, "yard");
}

static void story_draw(DioApp *app, void *data) {
    (void)app;
    dio_adventure_draw(*(DioAdventure **)data);
}

static void report(DioApp *app, void *data, DioStore *figures) {
    DioAdventure **adventure = dio_app_state_data(app, "story");
    dio_store_set_number(figures, "visits", ((YardGame *)data)->visits);
    if (adventure)
        dio_adventure_save(*adventure, figures);
}

static const DioField bag_fields[] = {DIO_WHOLE(float), {0}};
static const DioField story_fields[] = {DIO_WHOLE(DioAdventure *), {0}};
static const DioField game_fields[] = {
    DIO_FIELD_IN(YardGame, visits, 0, 1e9), DIO_ARRAY(YardGame, motto), {0}};

static const DioState states[] = {
    {"yard", sizeof(Yard), yard_load, yard_update, yard_draw, .pause = "pause",
     .fields = yard_fields, .saves = true},
    {"bag", sizeof(float), .update = bag_update, .fields = bag_fields},
    {"story", sizeof(DioAdventure *), story_load, story_update, story_draw, .pause = "pause",
     .fields = story_fields, .saves = true},
    {0}};

static const DioOption options[] = {{"mood", "N", "nothing at all", 1, 9}, {0}};

const DioGame yard_game = {.name = "yard",
                           .version = 2,
                           .width = 320,
                           .height = 180,
                           .source_folder = SOURCE_DIR "/starters/room/data",
                           .states = states,
                           .options = options,
                           .size = sizeof(YardGame),
                           .report = report,
                           .renderer.threads = 1,
                           .fields = game_fields};

void yard_send_input(DioApp *app, DioRandom *random) {
    static const DioControl held[] = {DIO_KEY_W,    DIO_KEY_A,     DIO_KEY_D,
                                      DIO_KEY_LEFT, DIO_KEY_SPACE, DIO_KEY_DOWN};
    static const DioControl tapped[] = {DIO_KEY_T,   DIO_KEY_Y,     DIO_KEY_I,     DIO_KEY_I,
                                        DIO_KEY_C,   DIO_KEY_C,     DIO_KEY_E,     DIO_KEY_L,
                                        DIO_KEY_TAB, DIO_KEY_ENTER, DIO_KEY_ENTER, DIO_KEY_ESCAPE};
    int deed = dio_random_int(random, 0, 24), x = dio_random_int(random, 0, 319),
        y = dio_random_int(random, 0, 179);
    if (deed < 2)
        dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)held[x % LENGTH(held)],
                                       deed * DIO_CONTROL_FULL});
    else if (deed == 2)
        dio_input_send_tap(app, tapped[x % LENGTH(tapped)]);
    else if (deed == 3)
        dio_input_send_click(app, x, y);
    else if (deed == 4)
        dio_input_send_look(app, (DioVec2){(float)x / 16 - 10, (float)y / 45 - 2});
}

uint64_t app_picture(DioApp *app) {
    DioRect area = dio_app_area(app);
    DioImage *image = dio_image_create(area.width, area.height, NULL);
    dio_app_draw(app, image);
    uint64_t hash = image_hash(0, image);
    dio_image_destroy(image);
    return hash;
}
