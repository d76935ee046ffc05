// Entities and an action of your own: click to throw balls that bounce and glow.
#include <diorama/diorama.h>

static void spawn_ball(DioEntity *ball, const DioSpawn *spawn) {
    ball->body = dio_body(0.1f, 0.2f);
    ball->body.bounce = 0.8f;
    DioLight glow = dio_light((DioVec3){0, 0, 0.1f}, DIO_RGB(255, 150, 60), 3);
    DioId light = dio_light_add(dio_scene_world(ball->scene), &glow, NULL);
    DioSprite look = dio_sprite(ball->type->user, ball->position);
    look.self_lit = true;
    dio_object_attach(dio_scene_world(ball->scene), light, dio_entity_show(ball, &look, NULL));
    dio_entity_after(ball, 8, dio_entity_remove);
}

static void release(void *texture) {
    dio_texture_release(texture);
}

static bool load(DioApp *app, void *player, DioError *error) {
    DioColor pixels[12 * 12] = {0};
    DioImage picture = {pixels, 12, 12, 12};
    dio_draw_circle(&picture, (DioVec2){6, 6}, 6, DIO_RGB(255, 220, 140));
    DioTexture *texture = dio_app_own(app, dio_texture_create(&picture, error), release, error);
    DioEntityType types[] = {{.name = "ball", .user = texture, .spawn = spawn_ball}, {0}};
    DioScene *scene = texture ? dio_app_scene(app, "keep", types, error) : NULL;
    return scene && dio_player_start(app, player, scene, dio_app_level(app, "keep", error), error);
}

static void update(DioApp *app, void *player) {
    dio_player_update(app, player);
    if (!dio_action_pressed(app, "throw"))
        return;
    const DioEntity *me = dio_player_entity(player);
    DioVec2 way = dio_forward(me->angle);
    DioVec3 hand = {me->position.x + way.x / 3, me->position.y + way.y / 3, me->position.z + 0.3f};
    DioEntity *ball = dio_entity_spawn(me->scene, "ball", hand, NULL);
    if (ball)
        ball->velocity = (DioVec3){5 * way.x, 5 * way.y, 2.5f};
}

static void draw(DioApp *app, void *player) {
    dio_player_draw(app, player);
}

int main(int argc, char **argv) {
    DioField fields[] = {DIO_WHOLE(DioPlayer), {0}}; // for F5 and F9
    DioState states[] = {{"play", sizeof(DioPlayer), load, update, draw, .pause = "pause",
                          .fields = fields, .saves = true},
                         {0}};
    DioAction actions[] = {{"throw", "Throw", {DIO_MOUSE_LEFT, DIO_PAD_RIGHT_TRIGGER}}, {0}};
    DioGame game = {.name = "balls", .source_folder = LEVELS, .states = states, .actions = actions};
    return dio_run(&game, argc, argv);
}
