#include "api/fixture.h"

#include "sim/snapshot/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

static Fixture fixture;
static DioError error;
static const Call *pending[MOMENT_COUNT];

void ignore(void *argument) {
    (void)argument;
}

static void require(bool made) {
    if (made)
        return;
    (void)fprintf(stderr, "the fixture cannot be made: %s\n", error.message);
    exit(2);
}

static void make_pending(Moment moment) {
    const Call *call = pending[moment];
    pending[moment] = NULL;
    if (call)
        call->make(&fixture);
}

static bool load(DioApp *app, void *data, DioError *failure) {
    (void)data;
    fixture.adventure = dio_adventure_create(app, DATA "/story.txt", failure);
    return fixture.adventure && dio_player_load(app, &fixture.player, DATA "/cottage.tmx", failure);
}

static void update(DioApp *app, void *data) {
    (void)app, (void)data;
    make_pending(IN_UPDATE);
}

static void draw(DioApp *app, void *data) {
    (void)app, (void)data;
    make_pending(IN_DRAW);
}

static void create_assets(Fixture *f) {
    require((f->image = dio_image_create(16, 16, &error)));
    dio_draw_clear(f->image, DIO_WHITE);
    require((f->texture = dio_texture_create(f->image, &error)));
    require((f->sheet = dio_sheet_create(f->image, (DioSheetLayout){0}, &error)));
    f->animation_step = (DioAnimationStep){0, 1};
    require(dio_sheet_add_animation(f->sheet, NAME, &f->animation_step, 1, true, &error));
    require((f->font = dio_font_create_builtin(&error)));
    require((f->palette = dio_palette_from_image(f->image, &error)));
    require((f->frame = dio_frame_create(16, 16, DIO_FRAME_DEPTH | DIO_FRAME_IDS, &error)));
    require((f->renderer = dio_renderer_create(&f->game.renderer, &error)));
    require((f->store = dio_store_create(1, &error)) && dio_store_set_text(f->store, NAME, NAME));
    static DioArchive archive;
    static ArtContext art;
    static SceneContext scenes;
    require((f->batch = dio_batch_create(&f->game.renderer, &error)));
    f->env_options = dio_env_options(DIO_TASK_MAZE);
    require((f->envs = dio_envs_create(&f->env_options, &error)));
    f->pictures = (DioPictures){4, 4, .grey = (uint8_t *)f->scratch};
    dio_archive_begin_writing(f->archive = &archive, SNAPSHOT_SCENE);
    archive.art = &art;
    archive.scenes = &scenes;
    f->area = (DioRect){0, 0, 2, 2};
    f->blit = dio_blit(dio_texture_image(f->texture), f->area);
    f->text_style = dio_text_style(f->font, DIO_PIXEL_FONT_SIZE);
}

static void create_sound(Fixture *f) {
    require((f->sound = dio_sound_load(DATA "/sounds/get.ogg", &error)));
    require((f->mixer = dio_mixer_create(48000, &error)));
    require(dio_mixer_add(f->mixer, NAME, f->sound, &error));
    require((f->wav = dio_wav_open("fixture.wav", 1, 48000, &error)));
    f->play_options = dio_play_options();
    require((f->stale_voice_id = dio_mixer_play(f->mixer, NAME, NULL, &error)));
    dio_voice_stop(f->mixer, f->stale_voice_id, 0);
    for (int i = 0; i < 100; i++)
        dio_mixer_mix(f->mixer, (float[256]){0}, 128);
    dio_mixer_update(f->mixer);
    require((f->voice_id = dio_mixer_play(f->mixer, NAME, NULL, &error)));
}

static void create_world(Fixture *f) {
    require((f->level = dio_level_load(DATA "/cottage.tmx", &error)));
    require((f->world = dio_world_create(4, 4, &error)));
    f->world_settings = dio_world_settings(f->world);
    f->point = (DioVec3){2.5f, 2.5f, 0};
    f->tile = dio_tile(f->texture);
    f->tile.form = DIO_TILE_DOOR;
    f->shape = dio_box(f->texture, (DioVec3){3, 0, 0}, (DioVec3){1, 1, 1});
    f->sprite = dio_sheet_sprite(f->sheet, f->point);
    f->light = dio_light(f->point, DIO_WHITE, 3);
    require((f->tile_id = dio_tile_add(f->world, &f->tile, &error)));
    require((f->shape_id = dio_shape_add(f->world, &f->shape, &error)));
    require((f->light_id = dio_light_add(f->world, &f->light, &error)));
    require((f->sprite_id = dio_sprite_add(f->world, &f->sprite, &error)));
    require((f->stale_sprite_id = dio_sprite_add(f->world, &f->sprite, &error)));
    dio_object_remove(f->world, f->stale_sprite_id);
    require(dio_object_set_name(f->world, f->sprite_id, NAME));
    dio_cells_fill(f->world, DIO_LAYER_FLOOR, (DioRect){0, 0, 4, 4}, f->tile_id);
    dio_cell_set(f->world, DIO_LAYER_WALL, 1, 1, f->tile_id);
    f->camera = dio_camera_first((DioVec3){0.5f, 2.5f, 0.5f}, 0);
    f->camera.follow = f->camera.outlined = f->sprite_id;
}

static void create_scene(Fixture *f) {
    static const DioProperty property = {NAME, "1"};
    require((f->scene = dio_scene_create(f->world, 1, &error)));
    f->mover = dio_mover((DioVec3){0, 0, 1});
    f->shot = (DioShot){.world = f->world, .camera = dio_camera_first((DioVec3){1, 1, 0.5f}, 0)};
    require((f->snapshot = dio_scene_snapshot(f->scene, &error)));
    require(dio_scene_register(f->scene, &(DioEntityType){.name = NAME}, &error));
    f->type = (DioEntityType){.name = "other"};
    f->spawn = (DioSpawn){NAME, NAME, f->point, 0, 0, f->sprite_id, &property, 1, 0};
    require((f->entity = dio_entity_spawn_from(f->scene, &f->spawn, &error)));
    require((f->removed_entity = dio_entity_spawn(f->scene, NAME, f->point, &error)));
    f->entity_id = f->entity->id;
    f->stale_entity_id = f->removed_entity->id;
    f->entity->body = f->body = dio_body(0.2f, 0.5f);
    f->filter = dio_filter(f->entity);
    f->burst = dio_burst(f->texture, f->point, 2);
    require((f->timer_id = dio_entity_after(f->entity, 10, dio_entity_remove)));
    require((f->stale_timer_id = dio_entity_after(f->entity, 10, dio_entity_remove)));
    dio_timer_cancel(f->scene, f->stale_timer_id);
    dio_entity_remove(f->removed_entity);
}

Fixture *fixture_create(void) {
    static const DioState states[] = {{NAME, 0, load, .update = update, .draw = draw}, {0}};
    static const DioOption options[] = {{.name = NAME, .value = "N", .help = ""}, {0}};
    Fixture *f = &fixture;
    // One thread, as no other would live through a fork.
    f->game = (DioGame){.name = NAME,
                        .width = 64,
                        .height = 64,
                        .states = states,
                        .options = options,
                        .renderer.threads = 1};
    create_assets(f);
    create_sound(f);
    create_world(f);
    create_scene(f);
    require((f->app = dio_app_create(
                 &f->game, &(DioAppOptions){.values = {"1"}, .data_folder = DATA}, &error)));
    require(dio_app_step(f->app));
    f->settings = dio_app_settings(f->app);
    f->walker = f->player.walker;
    f->rig = f->player.rig;
    return f;
}

static void run_app(const Fixture *f) {
    dio_app_step(f->app);
    dio_app_draw(f->app, f->image);
}

void fixture_call(Fixture *f, const Call *call, Moment moment) {
    pending[moment] = call;
    make_pending(BETWEEN_STEPS);
    if (moment != BETWEEN_STEPS)
        run_app(f);
    require(!pending[moment]);
    if (!*call->bad)
        return;
    if (call->needs_app) {
        run_app(f);
        dio_app_hash(f->app);
        dio_app_finish(f->app, NULL);
        dio_app_destroy(f->app);
    }
    dio_scene_step(f->scene, 2);
    dio_render(f->renderer, f->world, &f->camera, f->frame, NULL);
    dio_mixer_update(f->mixer);
    dio_mixer_mix(f->mixer, (float[256]){0}, 128);
    dio_scene_destroy(f->scene);
    dio_world_destroy(f->world);
    dio_mixer_destroy(f->mixer);
    dio_store_destroy(f->store);
}
