// A story's state as a string of bits, and each way through each rule as a move on such strings.
// It takes it that the player can bring about any sense at any time.
#include "base/maths.h"
#include "kit/check/story_search.h"

#include <stdlib.h>

// The bits that hold a number from 0 to `most`.
typedef struct BitField {
    int first, bits, most;
    bool placed;
} BitField;

// A way through a rule, as far as `step`.
typedef struct RulePath {
    int step;
    Bdd guard, change;
} RulePath;

enum { MODE_FREE, MODE_ENDED, FIRST_MENU };

typedef struct Modeller {
    const Story *story;
    const Facts *absent;
    StoryModel *model;
    BddTable *table;
    BitField mode, room, walkers[DIO_MAX_STORY_WALKERS];
    BitField own[DIO_MAX_STORY_FACTS]; // of each flag, sense, item and counter
    int rooms[DIO_MAX_STORY_FACTS];    // each room's number in a field
    int *menus;                        // each option's mode
    Bdd senses;                        // fixes their bits
    ARRAY(RulePath) paths;
} Modeller;

static const Rule *rule_at(const Modeller *m, int rule) {
    return &m->story->rules.items[rule];
}

// ---- Fields

static BitField *field_of(Modeller *m, int index) {
    const Fact *fact = &m->story->facts[index];
    return fact->kind == FACT_ROOM         ? &m->room
           : fact->kind == FACT_PRESENCE   ? &m->walkers[fact->subject]
           : fact->kind == FACT_COMPARISON ? &m->own[m->story->counters[fact->subject]]
                                           : &m->own[index];
}

// NULL if it changes none.
static BitField *changed_by(Modeller *m, const Step *step) {
    return step->kind == STEP_SEND                              ? &m->walkers[step->walker]
           : step->kind >= STEP_SET && step->kind <= STEP_COUNT ? field_of(m, step->target)
                                                                : NULL;
}

// Values above all that a counter is compared with are alike, unless it also goes down. Then it is
// followed as far as all its steps could take it once each, and no further.
static int highest_count(Modeller *m, int counter) {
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
    for (int i = 0; i < story->steps.count; i++)
        if (changed_by(m, &story->steps.items[i]) == &m->own[counter]) {
            moved += abs(story->steps.items[i].amount);
            falls |= story->steps.items[i].amount < 0;
        }
    highest += highest && falls ? moved : 0;
    return highest < story->facts[counter].high ? (int)highest : story->facts[counter].high;
}

static void size_fields(Modeller *m) {
    const Story *story = m->story;
    int rooms = 0, modes = FIRST_MENU;
    for (int i = 0; i < story->fact_count; i++) {
        m->own[i].most = story->facts[i].kind == FACT_COUNTER ? highest_count(m, i) : 1;
        if (story->facts[i].kind == FACT_ROOM)
            m->rooms[i] = rooms++;
    }
    for (int i = 0; i < story->rules.count; i++)
        if (rule_at(m, i)->kind == RULE_OPTION && !m->menus[i]) {
            for (int option = i; option != NONE; option = rule_at(m, option)->next)
                m->menus[option] = modes;
            modes++;
        }
    m->mode.most = modes - 1;
    m->room.most = rooms - 1;
    for (int i = 0; i < story->walker_count; i++)
        m->walkers[i].most = rooms - 1;
}

static bool give_bits(Modeller *m, BitField *field) {
    if (!field || field->placed)
        return false;
    field->placed = true;
    field->first = m->model->bits;
    while (field->most >> field->bits)
        field->bits++;
    m->model->bits += field->bits;
    return true;
}

// Sets stay small when fields that change together lie together. It recurses once for each field.
static void place_field(Modeller *m, BitField *field) {
    const Story *story = m->story;
    if (!give_bits(m, field) || !dio_bdd_spend(m->table, story->steps.count / 16))
        return;
    for (int i = 0; i < story->rules.count; i++) {
        const Step *first = &story->steps.items[rule_at(m, i)->first_step], *step = first;
        while (step->kind != STEP_STOP && changed_by(m, step) != field)
            step++;
        for (const Step *other = first; step->kind != STEP_STOP && other->kind != STEP_STOP;
             other++)
            place_field(m, changed_by(m, other));
    }
}

static void place_fields(Modeller *m) {
    const Story *story = m->story;
    give_bits(m, &m->room);
    give_bits(m, &m->mode);
    for (int i = 0; i < story->rules.count; i++) {
        const Rule *rule = rule_at(m, i);
        if (!dio_story_changes(story, rule))
            continue;
        for (int fact = 0; fact < story->fact_count; fact++)
            if (condition_has(&rule->condition, fact))
                place_field(m, field_of(m, fact));
        for (const Step *step = &story->steps.items[rule->first_step]; step->kind; step++)
            place_field(m, changed_by(m, step));
    }
    for (int i = 0; i < story->fact_count; i++)
        give_bits(m, field_of(m, i));
    for (int i = 0; i < story->walker_count; i++)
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
    Bdd start =
        both(m, equals(m, &m->mode, MODE_FREE), equals(m, &m->room, m->rooms[story->start]));
    for (int i = 0; i < story->walker_count; i++)
        start = both(m, start, walker_in(m, i, story->things.items[story->walkers[i]].room));
    m->senses = BDD_ALL;
    for (int i = 0; i < story->fact_count; i++) {
        const Fact *fact = &story->facts[i];
        const BitField *field = field_of(m, i);
        m->model->holds[i] =
            fact->kind == FACT_ROOM       ? equals(m, field, m->rooms[i])
            : fact->kind == FACT_PRESENCE ? walker_in(m, fact->subject, fact->low)
            : fact->kind >= FACT_COUNTER
                ? dio_bdd_range(m->table, field->first, field->bits, fact->low, fact->high)
                : equals(m, field, 1);
        if (fact->kind == FACT_SENSE) {
            m->senses = both(m, m->senses, m->model->holds[i]);
            m->model->senses++;
        } else if (field == &m->own[i]) {
            start = both(m, start, equals(m, field, 0));
        }
    }
    m->model->start = start;
    m->model->ended = equals(m, &m->mode, MODE_ENDED);
}

static Bdd satisfying(Modeller *m, const Condition *condition) {
    Bdd set = BDD_ALL;
    dio_bdd_spend(m->table, 1);
    for (int i = 0; i < m->story->fact_count; i++) {
        if (!((condition->on.words[i / 64] | condition->off.words[i / 64]) >> i % 64)) {
            i |= 63; // the rest of the word is empty
            continue;
        }
        if (facts_has(&condition->on, i))
            set = both(m, set, m->model->holds[i]);
        if (facts_has(&condition->off, i))
            set = dio_bdd_without(m->table, set, m->model->holds[i]);
    }
    return set;
}

// Adds a condition's states to those that earlier ones have taken, and gives the new ones.
static Bdd take(Modeller *m, Bdd *taken, const Condition *condition) {
    Bdd fits = satisfying(m, condition), first = dio_bdd_without(m->table, fits, *taken);
    *taken = dio_bdd_or(m->table, *taken, fits);
    return first;
}

// ---- When a rule can be started

// In the room or carried, and shown.
static Bdd on_offer(Modeller *m, int index) {
    const Story *story = m->story;
    const Thing *thing = &story->things.items[index];
    Bdd there = thing->item != NONE ? m->model->holds[thing->item] : BDD_NONE;
    for (int room = 0; thing->item == NONE && room < story->fact_count; room++) {
        if (story->facts[room].kind != FACT_ROOM)
            continue;
        bool belongs = thing->room == NONE ? !m->absent || !facts_has(&m->absent[index], room)
                                           : thing->room == room;
        Bdd with = thing->walker != NONE ? walker_in(m, thing->walker, room)
                   : belongs             ? BDD_ALL
                                         : BDD_NONE;
        there = dio_bdd_or(m->table, there, both(m, m->model->holds[room], with));
    }
    Bdd shown = BDD_NONE;
    bool always = true;
    for (int i = thing->first_look; i < thing->first_look + thing->look_count; i++)
        if (story->looks.items[i].kind == LOOK_SHOWN) {
            take(m, &shown, &story->looks.items[i].condition);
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
            taken = dio_bdd_or(m->table, taken, satisfying(m, &rule_at(m, i)->condition));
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
    Bdd guard = dio_bdd_without(m->table, satisfying(m, &rule->condition),
                                answered(m, rule->thing, rule->item, index));
    if (rule->item != NONE)
        guard = both(m, guard,
                     rule->item == ANY_ITEM ? has_odd_item(m, rule->thing)
                                            : m->model->holds[rule->item]);
    return both(m, guard, on_offer(m, rule->thing));
}

static void model_guards(Modeller *m) {
    const Story *story = m->story;
    Bdd *guards = m->model->guards, unhindered = equals(m, &m->mode, MODE_FREE);
    Bdd taken[RULE_SCENE] = {BDD_NONE};
    for (int i = 0; i < story->rules.count; i++)
        if (rule_at(m, i)->kind == RULE_WHEN)
            guards[i] = both(m, unhindered, take(m, &taken[RULE_WHEN], &rule_at(m, i)->condition));
    Bdd idle = dio_bdd_without(m->table, unhindered, taken[RULE_WHEN]);
    for (int i = 0; i < story->rules.count && !m->table->gave_up; i++) {
        const Rule *rule = rule_at(m, i);
        if (rule->kind <= RULE_WITH)
            guards[i] = both(m, idle, click_guard(m, i));
        else if (rule->kind == RULE_OPTION)
            guards[i] = both(m, equals(m, &m->mode, m->menus[i]), satisfying(m, &rule->condition));
        else if (rule->kind == RULE_HINT || rule->kind == RULE_OTHERWISE)
            guards[i] = both(m, idle, take(m, &taken[rule->kind], &rule->condition));
        if (rule->kind == RULE_OTHERWISE)
            guards[i] = both(m, guards[i], has_odd_item(m, NONE));
    }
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

static void add_move(Modeller *m, StoryMoves *moves, int rule, RulePath path) {
    enum { COST = 16 }; // steps, which bounds the memory that moves take
    if (dio_bdd_spend(m->table, COST) &&
        !array_push(moves, (StoryMove){rule, path.guard, path.change}))
        m->table->gave_up = true;
}

static void follow_jump(Modeller *m, RulePath path, const Step *step) {
    Bdd taken = BDD_NONE;
    for (int rule = step->target; rule != NONE && !m->table->gave_up;
         rule = rule_at(m, rule)->next) {
        Bdd first = take(m, &taken, &rule_at(m, rule)->condition);
        if (step->kind == STEP_GOTO) {
            RulePath into = narrow(m, path, first);
            add_move(m, &m->model->scenes, rule, into);
            go_on(m, into, rule_at(m, rule)->first_step);
        }
    }
    if (step->kind == STEP_ASK)
        go_on(m, assign(m, narrow(m, path, taken), &m->mode, m->menus[step->target]), NONE);
    go_on(m, narrow(m, path, dio_bdd_without(m->table, BDD_ALL, taken)), NONE);
}

static void follow_step(Modeller *m, RulePath path) {
    const Step *step = &m->story->steps.items[path.step];
    const BitField *field = changed_by(m, step);
    if (step->kind == STEP_GOTO || step->kind == STEP_ASK) {
        follow_jump(m, path, step);
    } else if (step->kind == STEP_END || step->kind == STEP_STOP) {
        go_on(m, step->kind == STEP_END ? assign(m, path, &m->mode, MODE_ENDED) : path, NONE);
    } else if (!field) {
        go_on(m, path, path.step + 1);
    } else if (step->kind == STEP_ADD) {
        for (int value = field->most; value >= 0 && dio_bdd_spend(m->table, 1); value--)
            go_on(m,
                  assign(m, narrow(m, path, equals(m, field, value)), field,
                         clamp_i(value + step->amount, 0, field->most)),
                  path.step + 1);
    } else {
        int value = step->kind == STEP_WARP || step->kind == STEP_SEND ? m->rooms[step->target]
                    : step->kind == STEP_COUNT ? min_i(step->amount, field->most)
                                               : step->kind == STEP_SET || step->kind == STEP_GET;
        go_on(m, assign(m, path, field, value), path.step + 1);
    }
}

static void model_moves(Modeller *m, int index) {
    const Rule *rule = rule_at(m, index);
    if (rule->kind != RULE_OPTION &&
        !dio_story_changes(m->story, rule)) // an option closes its menu
        return;
    Bdd guard = dio_bdd_forget(m->table, m->model->guards[index], m->senses);
    go_on(m, (RulePath){0, guard, equals(m, &m->mode, MODE_FREE)}, rule->first_step);
    while (m->paths.count > 0 && dio_bdd_spend(m->table, 1)) {
        RulePath path = m->paths.items[--m->paths.count];
        if (path.step == NONE)
            add_move(m, &m->model->moves, index, path);
        else
            follow_step(m, path);
    }
}

void dio_story_model(const Story *story, const Facts *absent, StoryModel *model) {
    Modeller *m = calloc(1, sizeof *m);
    int *menus = calloc((size_t)story->rules.count + 1, sizeof *menus);
    model->guards = calloc((size_t)story->rules.count + 1, sizeof *model->guards);
    model->table.gave_up = !m || !menus || !model->guards;
    if (m && menus && model->guards) {
        *m = (Modeller){story, absent, model, &model->table, .menus = menus};
        size_fields(m);
        place_fields(m);
        model_facts(m);
        model_guards(m);
        for (int i = 0; i < story->rules.count; i++)
            model_moves(m, i);
        free(m->paths.items);
    }
    free(menus);
    free(m);
}

void dio_story_model_free(StoryModel *model) {
    dio_bdd_free(&model->table);
    free(model->moves.items);
    free(model->scenes.items);
    free(model->guards);
}
