// What is drawn over a round: the hands, the status bar, the radar and the messages.
#include "look.h"
#include "play.h"

#include <stdio.h>

enum { STRAGGLERS = 4 }; // the last few bunnies, which get an arrow each
static const float briefing_seconds = 5;

static const DioRect clock_panel = {6, 6, 104, 26}, meter_panel = {WIDTH / 2 - 110, 6, 220, 26},
                     catch_panel = {WIDTH - 132, 6, 126, 26},
                     radar_area = {WIDTH - 78, HEIGHT - 78, 72, 72};

void hud_reserve(DioApp *app) {
    const DioRect streak_area = {WIDTH - 132, 32, 126, 36};
    const DioRect areas[] = {clock_panel, meter_panel, catch_panel, streak_area, radar_area};
    for (size_t i = 0; i < sizeof areas / sizeof *areas; i++)
        dio_input_reserve(app, areas[i], NULL);
}

// From 1, at that moment, down to 0 over `seconds`.
static float flash(const Field *field, float moment, float seconds) {
    return fmaxf(1 - (field_seconds(field) - moment) / seconds, 0);
}

// The hands push the ball away, and as they come back another rises between them.
static void draw_hands(DioApp *app, const Play *play) {
    const DioTexture *hands = dio_app_texture(app, "art/hand.png", NULL);
    if (!hands)
        return;
    float part = (play->since_throw + DIO_STEP * dio_app_blend(app)) / THROW_SECONDS;
    bool empty = part < 0.6f;
    float drop = 900 * (1 - play->player.glide) + 5 * fabsf(dio_cos(play->stride));
    int x = WIDTH / 2 + (int)(7 * dio_sin(play->stride)), y = HEIGHT + (int)drop;
    draw_picture(app, "art/held_ball.png", x,
                 y + 80 - (int)(76 * dio_ease(DIO_EASE_BACK, (part - 0.3f) / 0.8f)), 2);
    y -= (int)(44 * (1 - dio_ease(DIO_EASE_IN_OUT, part / 0.8f)));

    const DioImage *image = dio_texture_image(hands);
    int width = image->width / 2;
    for (int side = -1; side <= 1; side += 2) {
        DioBlit blit =
            dio_blit(image, (DioRect){x + side * 88 - width, y - 70, 2 * width, 2 * image->height});
        blit.from = (DioRect){empty ? width : 0, 0, width, image->height};
        blit.flip_x = side < 0;
        dio_draw_blit(dio_app_canvas(app), &blit);
    }
}

static void draw_sight(DioApp *app, const Field *field) {
    const DioImage *canvas = dio_app_canvas(app);
    float hit = flash(field, field->last_hit, 0.3f);
    int reach = 4 + (int)(7 * hit);
    for (int angle = 0; angle < 360; angle += 90) {
        DioVec2 way = dio_forward((float)angle);
        DioRect dot = {WIDTH / 2 - 1 + reach * (int)way.x, HEIGHT / 2 - 1 + reach * (int)way.y, 2,
                       2};
        dio_draw_rect(canvas, (DioRect){dot.x - 1, dot.y - 1, 4, 4},
                      DIO_RGBA(0x2b, 0x1b, 0x3d, 140));
        dio_draw_rect(canvas, dot, hit > 0 ? GOLD : CREAM);
    }
}

static void draw_status_bar(DioApp *app, const Play *play) {
    const DioImage *canvas = dio_app_canvas(app);
    const Field *field = &play->field;
    const Round *round = field->round;
    float hit = flash(field, field->last_hit, 0.3f), birth = flash(field, field->last_birth, 0.7f);
    int y = 19;

    draw_panel(app, clock_panel);
    draw_picture(app, "art/clock.png", 20, y, 1);
    DioTextStyle figure = lettering(app, 20, CREAM);
    figure.outline = 0;
    figure.align = DIO_ALIGN_LEFT;
    dio_draw_text(canvas, &figure, 33, y, time_text(round_seconds(round)).text);

    draw_panel(app, catch_panel);
    figure.color = LILAC;
    dio_draw_text(canvas, &figure, catch_panel.x + 8, y, "Caught");
    figure.align = DIO_ALIGN_RIGHT;
    figure.color = hit > 0 ? GOLD : CREAM;
    dio_draw_textf(canvas, &figure, WIDTH - 14, y, "%d", round->hits);

    DioRect meter = {meter_panel.x + 70, y - 4, OVERRUN, 8};
    bool blink = play->warned && round->steps / 15 % 2;
    draw_panel(app, meter_panel);
    draw_picture(app, "art/face.png", meter.x - 55, y, 1 + 0.6f * birth);
    figure.color = birth > 0 || blink ? PINK : CREAM;
    dio_draw_textf(canvas, &figure, meter.x - 7, y, "%d", round->bunnies);
    dio_draw_rect(canvas, meter, PLUM);
    meter.width = round->bunnies;
    dio_draw_rect(canvas, meter,
                  blink                           ? CREAM
                  : play->warned                  ? PINK
                  : round->bunnies >= OVERRUN / 2 ? GOLD
                                                  : LIME);
    DioTextStyle small = lettering(app, small_text(app), LILAC);
    dio_draw_textf(canvas, &small, meter.x + OVERRUN + 25, y, "%d", OVERRUN);
    if (birth > 0) {
        DioTextStyle news = lettering(app, 20, PINK);
        draw_heading(app, news, meter.x - 20, 58 - (int)(16 * birth), "+1");
    }
}

// Ahead is up. Bunnies out of its range keep to its rim, and the newly born are pink.
static void draw_radar(DioApp *app, const Field *field, float angle) {
    const float radius = (float)radar_area.width / 2 - 2, pixels_a_unit = 2.4f;
    const DioVec2 center = {(float)radar_area.x + 2 + radius, (float)radar_area.y + 2 + radius};
    const DioImage *canvas = dio_app_canvas(app);
    dio_draw_circle(canvas, center, radius + 2, PANEL);
    dio_draw_circle(canvas, center, radius / 2, PLUM);
    DioVec3 here = field->gardener->position;
    for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));) {
        const Bunny *bunny = e->data;
        DioVec2 way = dio_forward(dio_angle_to(here, e->position) - angle + 90);
        float reach = fminf(dio_distance(here, e->position) * pixels_a_unit, radius - 2);
        bool young = bunny->newborn && bunny->age < 3;
        dio_draw_circle(canvas, (DioVec2){center.x + way.x * reach, center.y + way.y * reach},
                        young ? 4.6f - bunny->age : 1.6f, young ? PINK : CREAM);
    }
    for (int row = 0; row < 6; row++)
        dio_draw_rect(
            canvas,
            (DioRect){(int)center.x - 1 - row / 2, (int)center.y - 3 + row, 2 + row / 2 * 2, 1},
            GOLD);
}

// An arrow over a bunny, through walls too, or at the side that the player should turn to.
static void point_out(DioApp *app, const Field *field, const DioCamera *camera, DioVec3 bunny) {
    int bob = (int)(3 * dio_sin(500 * field_seconds(field)));
    DioVec3 at;
    bunny.z += 0.75f;
    if (dio_camera_project(camera, WIDTH, HEIGHT, bunny, &at) && at.x > 0 && at.x < WIDTH) {
        draw_picture(app, "art/arrow.png", (int)at.x,
                     (int)fmaxf(fminf(at.y, HEIGHT), 56) - 10 + bob, 1);
        return;
    }
    bool left = dio_angle_between(camera->angle, dio_angle_to(camera->position, bunny)) > 0;
    int side = left ? -1 : 1, x = WIDTH / 2 + side * (WIDTH / 2 - 14 + bob);
    DioTextStyle arrow = lettering(app, 20, GOLD);
    dio_draw_text(dio_app_canvas(app), &arrow, x, HEIGHT / 2 + 2, left ? "←" : "→");
    draw_picture(app, "art/face.png", x - side * 18, HEIGHT / 2, 1);
}

static void draw_briefing(DioApp *app, const Field *field) {
    const DioImage *canvas = dio_app_canvas(app);
    int y =
        62 - (int)(130 * dio_ease(DIO_EASE_IN, (field_seconds(field) - briefing_seconds) * 3 + 1));
    DioTextStyle name = lettering(app, 30, GOLD), goal = lettering(app, small_text(app), CREAM);
    draw_heading(app, name, WIDTH / 2, y, field->level->name);
    dio_draw_textf(canvas, &goal, WIDTH / 2, y + 21 + goal.size / 2,
                   "Catch every bunny before there are %d!", OVERRUN);
}

static void draw_messages(DioApp *app, const Play *play) {
    const Field *field = &play->field;
    float streak = flash(field, field->last_hit, 0.9f);
    if (field->round->bunnies == 0) {
        DioTextStyle style = lettering(app, 40, GOLD);
        draw_heading(app, style, WIDTH / 2,
                     (int)(84 * dio_ease(DIO_EASE_BACK, 3 * play->since_clear)), "All clear!");
    } else if (field_seconds(field) < briefing_seconds) {
        draw_briefing(app, field);
    } else if (play->warned) {
        DioTextStyle style = lettering(app, 20, PINK);
        draw_heading(app, style, WIDTH / 2, 76, "Too many bunnies!");
    }
    if (field->streak > 1 && streak > 0) {
        DioTextStyle style = lettering(app, 20, GOLD);
        style.align = DIO_ALIGN_RIGHT;
        char text[32];
        snprintf(text, sizeof text, "%d in a row!", field->streak);
        draw_heading(app, style, WIDTH - 8, 48 + (int)(12 * dio_ease(DIO_EASE_IN, 4 * streak - 3)),
                     text);
    }
}

void hud_draw(DioApp *app, const Play *play) {
    const Field *field = &play->field;
    DioCamera camera = dio_player_camera(app, &play->player);
    if (field->round->bunnies <= STRAGGLERS)
        for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));)
            point_out(app, field, &camera, dio_entity_drawn_position(e));
    draw_hands(app, play);
    if (dio_app_overlay(app))
        return;
    if (play->player.glide == 1)
        draw_sight(app, field);
    draw_messages(app, play);
    draw_status_bar(app, play);
    draw_radar(app, field, camera.angle);
}
