// A story's state as a string of bits, and each way through each rule as a move on such strings.
// Each room has bits of its own, which say whether the hero is there and with what menu open. So a
// move touches only bits that lie close together, however large the story is.
//
// It takes it that the player can bring about any sense at any time.
#include "base/maths.h"
#include "kit/check/story_search.h"

#include <stdlib.h>

// The bits that hold a number from 0 to `most`.
typedef struct BitField {
    int first, bits, most;
    int unit; // of a counter: what 1 in its field stands for, as a score may go up in tens
    bool placed;
} BitField;

// A way through a rule, as far as `step`.
typedef struct RulePath {
    int step;
    Bdd guard, change;
    int room, mode; // that it has led to
} RulePath;

// A room, and what its field holds.
typedef struct Situation {
    int room, mode;
} Situation;

enum { MODE_AWAY, MODE_FREE, MODE_ENDED, FIRST_MENU };

typedef struct Modeller {
    const Story *story;
    const Facts *absent;
    StoryModel *model;
    BddTable *table;
    BitField walkers[DIO_MAX_STORY_WALKERS];
    BitField own[DIO_MAX_STORY_FACTS]; // of each room, flag, sense, item and counter
    int rooms[DIO_MAX_STORY_FACTS];    // each room's number in a walker's field
    int *menus;                        // each option's mode
    Facts room_facts;
    Bdd senses;                  // fixes their bits
    ARRAY(Situation) situations; // that some move leads to
    Situation here;              // the one whose moves are being made
    Bdd place;                   // its states, without those in which a "when" is due instead
    ARRAY(RulePath) paths;
} Modeller;

static const Rule *rule_at(const Modeller *m, int rule) {
    return &m->story->rules.items[rule];
}

// ---- Fields

static BitField *field_of(Modeller *m, int index) {
    const Fact *fact = &m->story->facts[index];
    return fact->kind == FACT_PRESENCE     ? &m->walkers[fact->subject]
           : fact->kind == FACT_COMPARISON ? &m->own[m->story->counters[fact->subject]]
                                           : &m->own[index];
}

// NULL if it changes none.
static BitField *changed_by(Modeller *m, const Step *step) {
    return step->kind == STEP_SEND                              ? &m->walkers[step->walker]
           : step->kind >= STEP_SET && step->kind <= STEP_COUNT ? field_of(m, step->target)
                                                                : NULL;
}

static int common_factor(int a, int b) {
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static int in_units(const BitField *field, int value) {
    return (value + field->unit - 1) / field->unit;
}

// Values above all that a counter is compared with are alike, unless it also goes down. Then it is
// followed as far as all its steps could take it once each, and no further.
static void size_counter(Modeller *m, int counter) {
    const Story *story = m->story;
    int64_t highest = 0, moved = 0;
    for (int i = 0; i < story->fact_count; i++) {
        const Fact *fact = &story->facts[i];
        bool read = fact->kind == FACT_COMPARISON;
        for (int rule = 0; i == counter && rule < story->rules.count; rule++)
            read |= condition_has(&rule_at(m, rule)->condition, i);
        for (int look = 0; i == counter && look < story->looks.count; look++)
            read |= condition_has(&story->looks.items[look].condition, i);
        if (read && field_of(m, i) == &m->own[counter])
            highest = max_i((int)highest,
                            i == counter || fact->high == MAX_COUNT ? fact->low : fact->high + 1);
    }
    bool falls = false;
    int unit = 0, limit = story->facts[counter].high;
    for (int i = 0; i < story->steps.count; i++)
        if (changed_by(m, &story->steps.items[i]) == &m->own[counter]) {
            moved += abs(story->steps.items[i].amount);
            unit = common_factor(unit, abs(story->steps.items[i].amount));
            falls |= story->steps.items[i].amount < 0;
        }
    highest += highest && falls ? moved : 0;
    BitField *field = &m->own[counter];
    field->unit = unit && highest + unit <= limit ? unit : 1;
    field->most = in_units(field, highest < limit ? (int)highest : limit);
}

static void size_fields(Modeller *m) {
    const Story *story = m->story;
    int rooms = 0, modes = FIRST_MENU;
    for (int i = 0; i < story->fact_count; i++) {
        m->own[i].most = m->own[i].unit = 1;
        if (story->facts[i].kind == FACT_COUNTER)
            size_counter(m, i);
        facts_set(&m->room_facts, i, story->facts[i].kind == FACT_ROOM);
        if (story->facts[i].kind == FACT_ROOM)
            m->rooms[i] = rooms++;
    }
    for (int i = 0; i < story->rules.count; i++)
        if (rule_at(m, i)->kind == RULE_OPTION && !m->menus[i]) {
            for (int option = i; option != NONE; option = rule_at(m, option)->next)
                m->menus[option] = modes;
            modes++;
        }
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_ROOM)
            m->own[i].most = modes - 1;
    for (int i = 0; i < story->walker_count; i++)
        m->walkers[i].most = rooms - 1;
}

static void give_bits(Modeller *m, BitField *field) {
    if (field->placed)
        return;
    field->placed = true;
    field->first = m->model->bits;
    while (field->most >> field->bits)
        field->bits++;
    m->model->bits += field->bits;
}

static void place_fields(Modeller *m) {
    int order[DIO_MAX_STORY_FACTS];
    m->table->gave_up |= !dio_story_order(m->story, order);
    for (int i = 0; i < m->story->fact_count; i++)
        give_bits(m, field_of(m, order[i]));
    for (int i = 0; i < m->story->walker_count; i++)
        give_bits(m, &m->walkers[i]);
}

// ---- Sets of states

static Bdd both(Modeller *m, Bdd a, Bdd b) {
    return dio_bdd_and(m->table, a, b);
}

static Bdd equals(Modeller *m, const BitField *field, int value) {
    return dio_bdd_range(m->table, field->first, field->bits, value, value);
}

static Bdd walker_in(Modeller *m, int walker, int room) {
    return equals(m, &m->walkers[walker], m->rooms[room]);
}

static void model_facts(Modeller *m) {
    const Story *story = m->story;
    StoryModel *model = m->model;
    model->start = m->senses = BDD_ALL;
    for (int i = 0; i < story->walker_count; i++)
        model->start =
            both(m, model->start, walker_in(m, i, story->things.items[story->walkers[i]].room));
    for (int i = 0; i < story->fact_count; i++) {
        const Fact *fact = &story->facts[i];
        const BitField *field = field_of(m, i);
        bool counts = fact->kind >= FACT_COUNTER;
        model->holds[i] = fact->kind == FACT_PRESENCE
                              ? walker_in(m, fact->subject, fact->low)
                              : dio_bdd_range(m->table, field->first, field->bits,
                                              counts ? in_units(field, fact->low) : 1,
                                              counts ? (fact->high + field->unit) / field->unit - 1
                                                     : field->most);
        if (fact->kind == FACT_ROOM)
            model->ended = dio_bdd_or(m->table, model->ended, equals(m, field, MODE_ENDED));
        if (fact->kind == FACT_SENSE) {
            m->senses = both(m, m->senses, model->holds[i]);
            model->senses++;
        } else if (field == &m->own[i]) {
            model->start =
                both(m, model->start, equals(m, field, i == story->start ? MODE_FREE : 0));
        }
    }
}

// While the hero is in a room.
static Bdd satisfying(Modeller *m, const Condition *condition, int room) {
    Bdd set = BDD_ALL;
    dio_bdd_spend(m->table, 1);
    for (int word = 0; word < COUNT_OF(condition->on.words); word++)
        for (uint64_t left = condition->on.words[word] | condition->off.words[word]; left;
             left &= left - 1) {
            int fact = 64 * word + __builtin_ctzll(left);
            Bdd holds = !facts_has(&m->room_facts, fact) ? m->model->holds[fact]
                        : fact == room                   ? BDD_ALL
                                                         : BDD_NONE;
            if (facts_has(&condition->on, fact))
                set = both(m, set, holds);
            if (facts_has(&condition->off, fact))
                set = dio_bdd_without(m->table, set, holds);
        }
    return set;
}

// Adds a condition's states to those that earlier ones have taken, and gives the new ones.
static Bdd take(Modeller *m, Bdd *taken, const Condition *condition, int room) {
    Bdd fits = satisfying(m, condition, room), first = dio_bdd_without(m->table, fits, *taken);
    *taken = dio_bdd_or(m->table, *taken, fits);
    return first;
}

// ---- When a rule can be started

// In the room or carried, and shown.
static Bdd on_offer(Modeller *m, int index) {
    const Story *story = m->story;
    const Thing *thing = &story->things.items[index];
    int room = m->here.room;
    bool belongs = thing->room == NONE ? !m->absent || !facts_has(&m->absent[index], room)
                                       : thing->room == room;
    Bdd there = thing->item != NONE     ? m->model->holds[thing->item]
                : thing->walker != NONE ? walker_in(m, thing->walker, room)
                : belongs               ? BDD_ALL
                                        : BDD_NONE;
    if (there == BDD_NONE)
        return there;
    Bdd shown = BDD_NONE;
    bool always = true;
    for (int i = thing->first_look; i < thing->first_look + thing->look_count; i++)
        if (story->looks.items[i].kind == LOOK_SHOWN) {
            take(m, &shown, &story->looks.items[i].condition, room);
            always = false;
        }
    return always ? there : both(m, there, shown);
}

// Where one of a thing's rules for an item fits, of those before the rule `end`.
static Bdd answered(Modeller *m, int index, int item, int end) {
    const Thing *thing = &m->story->things.items[index];
    Bdd taken = BDD_NONE;
    end = min_i(end, thing->first_rule + thing->rule_count);
    for (int i = thing->first_rule; i < end && dio_bdd_spend(m->table, 1); i++)
        if (rule_at(m, i)->item == item)
            taken =
                dio_bdd_or(m->table, taken, satisfying(m, &rule_at(m, i)->condition, m->here.room));
    return taken;
}

// Where an item is carried that no rule pairs with the thing, which may be NONE.
static Bdd has_odd_item(Modeller *m, int thing) {
    const Story *story = m->story;
    int own = thing == NONE ? NONE : story->things.items[thing].item, all = story->rules.count;
    Bdd any = BDD_NONE;
    for (int item = story->fact_count - 1; item >= 0; item--) {
        if (story->facts[item].kind != FACT_ITEM || item == own)
            continue;
        Bdd odd = m->model->holds[item];
        if (thing != NONE)
            odd = dio_bdd_without(m->table, odd, answered(m, thing, item, all));
        if (own != NONE)
            odd = dio_bdd_without(m->table, odd, answered(m, story->facts[item].thing, own, all));
        any = dio_bdd_or(m->table, any, odd);
    }
    return any;
}

static Bdd click_guard(Modeller *m, int index) {
    const Rule *rule = rule_at(m, index);
    Bdd guard = on_offer(m, rule->thing);
    if (guard == BDD_NONE)
        return guard;
    guard = both(m, guard, satisfying(m, &rule->condition, m->here.room));
    guard = dio_bdd_without(m->table, guard, answered(m, rule->thing, rule->item, index));
    return rule->item == NONE ? guard
                              : both(m, guard,
                                     rule->item == ANY_ITEM ? has_odd_item(m, rule->thing)
                                                            : m->model->holds[rule->item]);
}

// ---- What a rule does

static RulePath assign(Modeller *m, RulePath path, const BitField *field, int value) {
    Bdd assigned = equals(m, field, value);
    path.change = dio_bdd_image(m->table, path.change, BDD_ALL, assigned);
    return path;
}

// The path for those states that it has by now brought into `set`.
static RulePath narrow(Modeller *m, RulePath path, Bdd set) {
    Bdd from = dio_bdd_preimage(m->table, set, BDD_ALL, path.change);
    path.guard = both(m, path.guard, dio_bdd_forget(m->table, from, m->senses));
    return path;
}

// A `step` of NONE ends the path.
static void go_on(Modeller *m, RulePath path, int step) {
    path.step = step;
    if (path.guard != BDD_NONE && !array_push(&m->paths, path))
        m->table->gave_up = true;
}

// This bounds the memory that the model's lists take.
static bool can_list_more(Modeller *m) {
    return dio_bdd_spend(m->table, 8);
}

static void add_chance(Modeller *m, int rule, Bdd facts) {
    if (facts != BDD_NONE && can_list_more(m) &&
        !array_push(&m->model->chances, (RuleChance){rule, m->place, facts}))
        m->table->gave_up = true;
}

static void add_situation(Modeller *m, Situation situation) {
    dio_bdd_spend(m->table, m->situations.count / 16);
    for (int i = 0; i < m->situations.count; i++)
        if (m->situations.items[i].room == situation.room &&
            m->situations.items[i].mode == situation.mode)
            return;
    m->table->gave_up |= !array_push(&m->situations, situation);
}

// A rule that plays alike in many rooms, as one that combines two items does, makes one move.
static void add_move(Modeller *m, int rule, RulePath path) {
    StoryModel *model = m->model;
    dio_bdd_spend(m->table, model->moves.count / 64);
    if (path.room != m->here.room || path.mode != m->here.mode)
        path = assign(m, assign(m, path, &m->own[m->here.room], MODE_AWAY), &m->own[path.room],
                      path.mode);
    if (path.mode != MODE_ENDED)
        add_situation(m, (Situation){path.room, path.mode});
    for (int i = 0; i < model->moves.count; i++)
        if (model->moves.items[i].label == rule && model->moves.items[i].change == path.change) {
            BddMove *move = &model->moves.items[i];
            move->guard = dio_bdd_or(m->table, move->guard, path.guard);
            return;
        }
    if (can_list_more(m) &&
        !array_push(&model->moves, (BddMove){path.guard, path.change, .label = rule}))
        m->table->gave_up = true;
}

static void follow_jump(Modeller *m, RulePath path, const Step *step) {
    Bdd taken = BDD_NONE;
    for (int rule = step->target; rule != NONE && !m->table->gave_up;
         rule = rule_at(m, rule)->next) {
        Bdd first = take(m, &taken, &rule_at(m, rule)->condition, path.room);
        if (step->kind == STEP_GOTO) {
            RulePath into = narrow(m, path, first);
            add_chance(m, rule, into.guard);
            go_on(m, into, rule_at(m, rule)->first_step);
        }
    }
    go_on(m, narrow(m, path, dio_bdd_without(m->table, BDD_ALL, taken)), NONE);
    path.mode = m->menus[step->target];
    if (step->kind == STEP_ASK)
        go_on(m, narrow(m, path, taken), NONE);
}

static void follow_step(Modeller *m, RulePath path) {
    const Step *step = &m->story->steps.items[path.step];
    const BitField *field = changed_by(m, step);
    if (step->kind == STEP_GOTO || step->kind == STEP_ASK) {
        follow_jump(m, path, step);
    } else if (step->kind == STEP_END || step->kind == STEP_STOP) {
        path.mode = step->kind == STEP_END ? MODE_ENDED : MODE_FREE;
        go_on(m, path, NONE);
    } else if (!field || step->kind == STEP_WARP) {
        path.room = field ? step->target : path.room;
        go_on(m, path, path.step + 1);
    } else if (step->kind == STEP_ADD) {
        for (int value = field->most; value >= 0 && dio_bdd_spend(m->table, 1); value--)
            go_on(m,
                  assign(m, narrow(m, path, equals(m, field, value)), field,
                         clamp_i(value + step->amount / field->unit, 0, field->most)),
                  path.step + 1);
    } else {
        int value = step->kind == STEP_SEND    ? m->rooms[step->target]
                    : step->kind == STEP_COUNT ? min_i(step->amount / field->unit, field->most)
                                               : step->kind == STEP_SET || step->kind == STEP_GET;
        go_on(m, assign(m, path, field, value), path.step + 1);
    }
}

// `facts` is where the player can start it, of the present place.
static void model_rule(Modeller *m, int index, Bdd facts) {
    const Rule *rule = rule_at(m, index);
    add_chance(m, index, facts);
    if (facts == BDD_NONE || (rule->kind != RULE_OPTION && !dio_story_changes(m->story, rule)))
        return; // an option at least closes its menu
    Bdd guard = dio_bdd_forget(m->table, both(m, m->place, facts), m->senses);
    go_on(m, (RulePath){0, guard, BDD_ALL, m->here.room, MODE_FREE}, rule->first_step);
    while (m->paths.count > 0 && dio_bdd_spend(m->table, 1)) {
        RulePath path = m->paths.items[--m->paths.count];
        if (path.step == NONE)
            add_move(m, index, path);
        else
            follow_step(m, path);
    }
}

static void model_situation(Modeller *m) {
    int count = m->story->rules.count, room = m->here.room;
    bool is_free = m->here.mode == MODE_FREE;
    Bdd taken[RULE_SCENE] = {BDD_NONE};
    m->place = equals(m, &m->own[room], m->here.mode);
    for (int i = 0; i < count; i++)
        if (m->menus[i] == m->here.mode)
            model_rule(m, i, satisfying(m, &rule_at(m, i)->condition, room));
        else if (is_free && rule_at(m, i)->kind == RULE_WHEN)
            model_rule(m, i, take(m, &taken[RULE_WHEN], &rule_at(m, i)->condition, room));
    m->place = dio_bdd_without(m->table, m->place, taken[RULE_WHEN]);
    for (int i = 0; is_free && i < count && !m->table->gave_up; i++) {
        const Rule *rule = rule_at(m, i);
        if (rule->kind <= RULE_WITH)
            model_rule(m, i, click_guard(m, i));
        else if (rule->kind == RULE_HINT)
            model_rule(m, i, take(m, &taken[RULE_HINT], &rule->condition, room));
        else if (rule->kind == RULE_OTHERWISE)
            model_rule(m, i,
                       both(m, take(m, &taken[RULE_OTHERWISE], &rule->condition, room),
                            has_odd_item(m, NONE)));
    }
}

void dio_story_model(const Story *story, const Facts *absent, StoryModel *model) {
    Modeller *m = calloc(1, sizeof *m);
    int *menus = calloc((size_t)story->rules.count + 1, sizeof *menus);
    model->table.gave_up = !m || !menus;
    if (m && menus) {
        *m = (Modeller){story, absent, model, &model->table, .menus = menus};
        size_fields(m);
        place_fields(m);
        model_facts(m);
        add_situation(m, (Situation){story->start, MODE_FREE});
        for (int i = 0; i < m->situations.count && dio_bdd_spend(m->table, story->rules.count / 16);
             i++) {
            m->here = m->situations.items[i];
            model_situation(m);
        }
        free(m->situations.items);
        free(m->paths.items);
    }
    free(menus);
    free(m);
}

void dio_story_model_free(StoryModel *model) {
    dio_bdd_free(&model->table);
    free(model->moves.items);
    free(model->chances.items);
}
