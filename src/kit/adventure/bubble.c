// Where a line of speech goes: near its speaker, and clear of whoever is talking, of what the line
// is about, and of the buttons. Every place on a grid gets a cost, and the least wins.
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { USUAL_WIDTH = 216, GRID = 6, MARGIN = 3, NEAR = 44, TAIL_ROOM = 7 }; // pixels
enum { MAX_OBSTACLES = 128 };

// The cost of hiding all of something. One unit is also the cost of lying 20 pixels further off.
static const float control_cost = 1000, subject_cost = 300, cast_cost = 30, thing_cost = 4;
static const float pixel_cost = 1 / 20.0f, shape_cost = 1; // the second for an unusual width

typedef struct SpeechObstacle {
    DioRect area;
    float cost;
} SpeechObstacle;

typedef struct SpeechObstacles {
    SpeechObstacle items[MAX_OBSTACLES];
    int count;
} SpeechObstacles;

static bool shows_hero(const DioAdventure *adventure) {
    return adventure->cameras.glide < 0.5f;
}

bool dio_bubble_head(const DioAdventure *adventure, const DioCamera *camera, const char *speaker,
                     DioVec2 *head) {
    const DioEntity *hero = adventure->room.hero;
    const Part *part = dio_room_find(adventure, speaker);
    DioId object = part ? part->id : 0;
    if (strcmp(speaker, hero->name) == 0 && shows_hero(adventure))
        object = hero->object;
    DioBounds box = dio_object_bounds(dio_adventure_world(adventure), object);
    DioVec3 at, top = vec3_at(vec3_xy(vec3_lerp(box.low, box.high, 0.5f)), box.high.z);
    DioRect frame = dio_app_area(adventure->app);
    if (!object || !dio_camera_project(camera, frame.width, frame.height, top, &at))
        return false;
    *head = vec3_xy(at);
    return at.x >= 0 && at.x < (float)frame.width && fabsf(at.y) < (float)frame.height;
}

// ---- What it should not hide

// As a word of its own, with or without a capital.
static bool mentions(const char *text, const char *word) {
    size_t length = strlen(word);
    for (const char *at = text; *at; at++)
        if ((at == text || !isalpha((unsigned char)at[-1])) && strncasecmp(at, word, length) == 0 &&
            !isalpha((unsigned char)at[length]))
            return true;
    return false;
}

// A line is about what was clicked on or walked to, and whatever it names.
static float cost_of_thing(const DioAdventure *adventure, const Step *line, int index) {
    const Story *story = adventure->story;
    const Thing *thing = &story->things.items[index];
    const Rule *rule = &story->rules.items[adventure->opening.rule];
    if (!*thing->label)
        return 0;
    if (index == adventure->errand.thing || (rule->kind <= RULE_WITH && index == rule->thing) ||
        strcmp(thing->name, line->name) == 0 || mentions(line->text, thing->label) ||
        mentions(line->text, thing->name))
        return subject_cost;
    return dio_story_speaker(story, thing->name) != NONE ? cast_cost : thing_cost;
}

// When the list is full, the cheapest gives way.
static void add(SpeechObstacles *obstacles, DioRect area, float cost) {
    if (area.width <= 0 || area.height <= 0 || cost == 0)
        return;
    int at = obstacles->count;
    if (at < MAX_OBSTACLES)
        obstacles->count++;
    else
        for (at = 0; at < MAX_OBSTACLES && obstacles->items[at].cost >= cost;)
            at++;
    if (at < MAX_OBSTACLES)
        obstacles->items[at] = (SpeechObstacle){area, cost};
}

static void find_obstacles(const DioAdventure *adventure, const DioCamera *camera, const Step *line,
                           SpeechObstacles *obstacles) {
    obstacles->count = 0;
    for (int i = 0; i < adventure->controls.count; i++)
        add(obstacles, adventure->controls.items[i].area, control_cost);
    DioTextStyle text = dio_layout_text(adventure);
    Words words;
    DioRect heading = dio_text_measure(
        &text,
        dio_words_now(adventure, adventure->story->facts[adventure->room.fact].label, &words));
    add(obstacles, (DioRect){0, 0, heading.width + 8, heading.height + 6}, subject_cost);
    if (shows_hero(adventure))
        add(obstacles, dio_object_area(adventure, camera, adventure->room.hero->object),
            subject_cost);
    for (int i = 0; i < adventure->room.parts.count; i++) {
        const Part *part = &adventure->room.parts.items[i];
        if (part->named && !dio_object_hidden(dio_adventure_world(adventure), part->id))
            add(obstacles, dio_object_area(adventure, camera, part->id),
                cost_of_thing(adventure, line, part->thing));
    }
}

// Of the obstacles that cost at least `least`. To touch one at all costs a tenth of hiding it.
static float cost_of_hiding(const SpeechObstacles *obstacles, DioRect box, float least) {
    float cost = 0;
    for (int i = 0; i < obstacles->count; i++) {
        SpeechObstacle it = obstacles->items[i];
        DioRect hidden = it.cost < least ? (DioRect){0} : dio_rect_overlap(box, it.area);
        if (hidden.width > 0 && hidden.height > 0)
            cost += it.cost * (0.1f + 0.9f * (float)(hidden.width * hidden.height) /
                                          (float)(it.area.width * it.area.height));
    }
    return cost;
}

// ---- Placing it

static float gap_to(DioRect box, DioVec2 point) {
    DioVec2 nearest = {clamp_f(point.x, (float)box.x, (float)(box.x + box.width)),
                       clamp_f(point.y, (float)box.y, (float)(box.y + box.height))};
    return vec2_length(vec2_sub(point, nearest));
}

// With the line over it that holds the speaker's name.
static DioRect footprint(const Bubble *bubble, int line_height) {
    int tag = bubble->named ? line_height : 0;
    DioRect box = bubble->box;
    return (DioRect){box.x, box.y - tag, box.width, box.height + tag};
}

// With the language, whose font may differ.
static uint64_t hash_of_words(const DioAdventure *adventure, const Step *line) {
    Words words;
    const char *said = dio_words_now(adventure, line->text, &words),
               *language = dio_app_language(adventure->app);
    return dio_hash(dio_hash(0, language, strlen(language)), said, strlen(said));
}

// It would like to stand over the speaker's head, or without one on the bottom of the frame.
static Bubble place(const DioAdventure *adventure, const DioCamera *camera, const Step *line,
                    const SpeechObstacles *obstacles) {
    DioRect frame = dio_app_area(adventure->app);
    DioVec2 head;
    bool seen = dio_bubble_head(adventure, camera, line->name, &head);
    DioVec2 ideal = seen ? (DioVec2){head.x, head.y - TAIL_ROOM}
                         : (DioVec2){(float)frame.width / 2, (float)frame.height};
    DioTextStyle text = dio_layout_text(adventure);
    int scale = adventure->layout.text_scale, line_height = dio_text_line_height(&text);
    Words words;
    const char *said = dio_words_now(adventure, line->text, &words);
    Bubble best = {0},
           bubble = {adventure->sequence.step, scale, .words = hash_of_words(adventure, line)};
    float least = INFINITY;
    // The usual shape, a flatter one and a taller one.
    static const int quarters[] = {4, 6, 3};
    for (int shape = 0; shape < COUNT_OF(quarters); shape++) {
        text.wrap_width = bubble.wrap_width =
            min_i(USUAL_WIDTH * scale * quarters[shape] / 4,
                  adventure->layout.middle.width - 2 * BUBBLE_PAD_X - GRID);
        DioRect *box = &bubble.box;
        *box = rect_padded(dio_text_measure(&text, said), BUBBLE_PAD_X, BUBBLE_PAD_Y);
        int last_x = max_i(frame.width - MARGIN - box->width, MARGIN);
        int last_y = max_i(frame.height - MARGIN - box->height, MARGIN);
        for (box->y = last_y; box->y >= MARGIN; box->y -= GRID)
            for (box->x = MARGIN; box->x <= last_x; box->x += GRID) {
                DioVec2 foot = {(float)box->x + (float)box->width / 2,
                                (float)(box->y + box->height)};
                float gap = gap_to(*box, ideal), off_center = vec2_length(vec2_sub(foot, ideal));
                float cost = pixel_cost * (gap + off_center / 4) + (shape ? shape_cost : 0);
                bubble.named = !seen || gap > NEAR;
                DioRect all = footprint(&bubble, line_height);
                cost += all.y < 0 ? control_cost : 0;
                if (cost < least && (cost += cost_of_hiding(obstacles, all, 0)) < least) {
                    least = cost;
                    best = bubble;
                }
            }
    }
    return best;
}

void dio_bubble_update(DioAdventure *adventure) {
    const Step *line = dio_sequence_line(adventure);
    Bubble *bubble = &adventure->bubble;
    if (!line) {
        bubble->step = NONE;
        return;
    }
    DioCamera camera = dio_adventure_camera(adventure);
    SpeechObstacles obstacles;
    find_obstacles(adventure, &camera, line, &obstacles);
    // It stays put while it can, as words that move are hard to read.
    if (bubble->step == adventure->sequence.step &&
        bubble->text_scale == adventure->layout.text_scale &&
        cost_of_hiding(&obstacles, bubble->box, subject_cost) < bubble->intrusion + cast_cost)
        return;
    *bubble = place(adventure, &camera, line, &obstacles);
    bubble->intrusion = cost_of_hiding(&obstacles, bubble->box, subject_cost);
}

void dio_bubble_reword(DioAdventure *adventure) {
    const Step *line = dio_sequence_line(adventure);
    if (line && adventure->bubble.words != hash_of_words(adventure, line)) {
        adventure->bubble.step = NONE;
        dio_bubble_update(adventure);
    }
}
