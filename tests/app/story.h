// An adventure of two rooms, a hall and a yard, that tests write stories for and play.
#pragma once

#include "base/maths.h"
#include "kit/adventure/adventure.h"
#include "support/devices.h"
#include "support/folder.h"
#include "support/probe.h"

#include <stdio.h>
#include <string.h>

enum { SECOND = DIO_STEP_RATE };

#define CAST "speaker hero #ffffff 1 Hero\nspeaker cat #ff8000 2 Cat\n"
#define HALL CAST "room hall hall The hall\n"
#define YARD "room yard yard The yard\n"
#define BOX "thing box box\nlook\n"

static DioApp *app;
static DioAdventure *adventure;
static DioStore *autosave;
static char heard[2048];

static inline bool load(DioApp *loading, void *data, DioError *error) {
    (void)data;
    return (adventure = dio_adventure_create(loading, "story.txt", error));
}

static inline void update(DioApp *updating, void *data) {
    (void)updating, (void)data;
    dio_adventure_update(adventure);
    if (!dio_adventure_changed(adventure))
        return;
    dio_store_destroy(autosave);
    autosave = dio_store_create(1, NULL);
    dio_adventure_save(adventure, autosave);
}

static inline void draw(DioApp *drawing, void *data) {
    (void)drawing, (void)data;
    dio_adventure_draw(adventure);
}

static inline void hear(const char *message, void *host) {
    (void)host;
    (void)snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s\n", message);
}

static inline void open_with(const char *story, DioAppOptions options) {
    static const DioState states[] = {{"play", .load = load, .update = update, .draw = draw}, {0}};
    static const DioGame game = {.name = "tale", .states = states, .renderer = {.threads = 1}};
    dio_app_destroy(app);
    write_text("story.txt", story);
    heard[0] = 0;
    options.notice = hear;
    DioError error;
    if (!(app = dio_app_create(&game, &options, &error)))
        fail_msg("%s", error.message);
    run_steps(app, 1);
}

static inline void open_story(const char *story) {
    open_with(story, (DioAppOptions){0});
}

// The yard's two floors have a gap between them. The cat's sheet has another shade from each side.
static inline int set_up(void **state) {
    enter_empty_folder(*state);
    write_image("icon.png", 8, 8, DIO_WHITE);
    DioImage *cat = dio_image_create(32, 128, NULL);
    for (int i = 0; i < 32 * 128; i++)
        cat->pixels[i] = DIO_BLACK | (DioColor)(i / (32 * 32) * 60 + 40) << 16;
    dio_image_save_png(cat, "cat.png", NULL);
    dio_image_destroy(cat);
    write_text("hall/tile.txt", "1,#,../icon.png");
    write_text("hall/obj.txt", "1,../cat.png,frame_size=32x32,directions=4");
    write_text("hall/shapes.txt", "floor,0,0,4,4,#\nbox,0,0,0.5,0.5,#,name=box\n"
                                  "box,3,0,0.8,0.1,#,name=door\nobject,2,2,player,1,name=hero\n"
                                  "sprite,3,3,1,radius=0.15,angle=315,name=cat");
    write_text("yard/tile.txt", "1,#,../icon.png");
    write_text("yard/shapes.txt", "floor,0,0,4,4,#\nfloor,6,0,2,2,#\nbox,0,1,0.1,1,#,name=gate\n"
                                  "object,2,2,player,name=hero");
    return 0;
}

static inline int tear_down(void **state) {
    (void)state;
    dio_app_destroy(app);
    dio_store_destroy(autosave);
    app = NULL;
    autosave = NULL;
    return 0;
}

static inline bool can_click(const char *name) {
    int x, y;
    return dio_adventure_locate(adventure, name, &x, &y);
}

static inline void wait_while(DioAdventureMode mode) {
    for (int i = 0; dio_adventure_mode(adventure) == mode; i++) {
        assert_true(i < 20 * SECOND);
        run_steps(app, 1);
    }
}

// It returns as the rule starts.
static inline void click(const char *name) {
    int x, y;
    assert_true(dio_adventure_locate(adventure, name, &x, &y));
    dio_input_send_click(app, x, y);
    run_steps(app, 3);
    wait_while(DIO_ADVENTURE_WALKING);
}

static inline void play(const char *name) {
    click(name);
    wait_while(DIO_ADVENTURE_SEQUENCE);
    run_steps(app, 2);
}

static inline void resume(const char *story) {
    open_story(story);
    dio_adventure_restore(adventure, autosave);
    run_steps(app, 1);
}

static inline DioVec3 place_of(const char *name) {
    const DioWorld *world = dio_adventure_world(adventure);
    return dio_object_position(world, dio_object_find(world, name));
}

#define assert_at(position, x, y) assert_true(dio_distance(position, (DioVec3){x, y, 0}) < 0.03f)

static inline uint64_t picture(void) {
    DioImage *image = dio_image_create(640, 360, NULL);
    assert_true(dio_app_draw(app, image));
    uint64_t hash = dio_hash(0, image->pixels, sizeof *image->pixels * 640 * 360);
    dio_image_destroy(image);
    return hash;
}

// Each has a folder of its own name.
#define STORY_TEST(name) cmocka_unit_test_prestate_setup_teardown(name, set_up, tear_down, #name)
