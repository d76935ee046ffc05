// The broad phase: which bodies may meet in a step.
//
// Bodies that are piled on one spot would all pair with each other, at a cost of their number
// squared or worse. So when a step has very many pairs, each small square keeps one body as usual,
// and those that are inside that body are "piled". A piled body ignores other piled bodies, and all
// moving ones with its own layers and mask. It drifts in a direction of its own until it finds
// room.
#include "sim/collision/motion.h"

#include <assert.h>

// A step with no more pairs than this is not looked through for piles. Bodies that are packed as
// tightly as they fit have about four pairs each.
enum { PAIRS_A_BODY = 6, SPARE_PAIRS = 2048 };

// ---- Piles

// A body may join a pile of those that are up to 16 times as wide.
enum { LARGER_CLASSES = 8 };

// Rounds down to a power of two, or to one and a half times one.
static float size_class(float size) {
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    bits &= 0xffc00000u;
    memcpy(&size, &bits, sizeof size);
    return size;
}

// Bodies have the same key if they are alike, and in a square so small that they must overlap.
static uint64_t pile_key(const MovingBody *moving, float radius) {
    float side = 1.4f * size_class(radius), height = size_class(moving->body.height);
    DioVec3 foot = moving->body.foot;
    const uint32_t parts[] = {(uint32_t)floor_i(foot.x / side),   (uint32_t)floor_i(foot.y / side),
                              (uint32_t)floor_i(foot.z / height), (uint32_t)floor_i(side * 256),
                              moving->entity->body.layers,        moving->entity->body.mask};
    uint64_t key = 0;
    for (int i = 0; i < COUNT_OF(parts); i++)
        key = hash_mix(key + 1, parts[i]);
    return key;
}

// The slot that has a key, or the empty one where it would go.
static Pile *find_pile(const Motion *motion, uint64_t key) {
    int at = (int)(key % (uint64_t)motion->piles.count);
    while (motion->piles.items[at].first && motion->piles.items[at].key != key)
        at = (at + 1) % motion->piles.count;
    return &motion->piles.items[at];
}

static bool is_inside(const MovingBody *moving, const MovingBody *other) {
    Solid solid = solid_of_cylinder(other->body);
    DioVec3 out;
    return dio_solid_depth(&solid, moving->body, (DioVec2){1, 0}, &out) > 2 * SLOP;
}

// Whether an earlier body has the same key and overlaps this one.
static bool joins_pile(Motion *motion, int index) {
    const MovingBody *moving = &motion->bodies.items[index];
    uint64_t key = pile_key(moving, moving->body.radius);
    Pile *pile = find_pile(motion, key);
    if (pile->first)
        return is_inside(moving, pile->first);
    *pile = (Pile){key, moving};
    return false;
}

// Whether it overlaps the body that a square of some larger size keeps. Otherwise bodies of many
// sizes would make as many layers, which all pair with each other.
static bool joins_larger_pile(const Motion *motion, const MovingBody *moving, float largest) {
    float radius = size_class(moving->body.radius);
    for (int i = 0; i < LARGER_CLASSES && (radius = size_class(1.5f * radius)) <= largest; i++) {
        const Pile *pile = find_pile(motion, pile_key(moving, radius));
        if (pile->first && is_inside(moving, pile->first))
            return true;
    }
    return false;
}

static bool sort_into_groups(Motion *motion) {
    int slots = 2 * motion->bodies.count;
    if (!array_reserve(&motion->piles, slots))
        return false;
    motion->piles.count = slots;
    memset(motion->piles.items, 0, (size_t)slots * sizeof(Pile));
    float largest = 0;
    for (int i = 0; i < motion->bodies.count; i++) {
        const DioBody *body = &motion->bodies.items[i].entity->body;
        motion->bodies.items[i].group = body->trigger           ? GROUP_TRIGGER
                                        : body->fixed           ? GROUP_FIXED
                                        : joins_pile(motion, i) ? GROUP_PILED
                                                                : GROUP_FREE;
        if (motion->bodies.items[i].group == GROUP_FREE)
            largest = max_f(largest, motion->bodies.items[i].body.radius);
    }
    for (int i = 0; i < motion->bodies.count; i++) {
        MovingBody *moving = &motion->bodies.items[i];
        if (moving->group == GROUP_FREE && joins_larger_pile(motion, moving, largest))
            moving->group = GROUP_PILED;
    }
    return true;
}

// ---- Links

static bool link_to(Motion *motion, int from, int to, int trigger_pair) {
    MovingBody *moving = &motion->bodies.items[from];
    if (!array_push(&motion->links, (BodyLink){to, moving->first_link, trigger_pair}))
        return false;
    moving->first_link = motion->links.count - 1;
    return true;
}

// Links the pairs that matter to each other, and keeps in the list only those that collide.
static bool link_pairs(Motion *motion) {
    const MovingBody *bodies = motion->bodies.items;
    int count = motion->pairs.count;
    motion->pairs.count = 0;
    for (int i = 0; i < count; i++) {
        BoxPair pair = motion->pairs.items[i];
        assert(pair.a != pair.b);
        if (bodies[pair.b].entity->body.trigger)
            pair = (BoxPair){pair.b, pair.a};
        const DioBody *a = &bodies[pair.a].entity->body, *b = &bodies[pair.b].entity->body;
        if (b->trigger || !(a->mask & b->layers) ||
            (!a->trigger && (!(b->mask & a->layers) || (a->fixed && b->fixed))))
            continue;
        bool piled = bodies[pair.b].group == GROUP_PILED && !a->trigger;
        if (piled && !a->fixed && a->layers == b->layers && a->mask == b->mask)
            continue;
        int trigger_pair = a->trigger ? motion->trigger_pairs.count : -1;
        if (!a->trigger)
            motion->pairs.items[motion->pairs.count++] = pair;
        else if (!array_push(&motion->trigger_pairs, (TriggerPair){pair.a, pair.b, false}))
            return false;
        // A piled body looks out for the other, which would otherwise have a whole pile to check.
        if ((!piled && !link_to(motion, pair.a, pair.b, trigger_pair)) ||
            !link_to(motion, pair.b, pair.a, trigger_pair))
            return false;
    }
    return true;
}

// ---- Pairs

// Puts one group in motion->group_index, and its bodies' numbers in motion->members.
static bool index_group(Motion *motion, BodyGroup group) {
    motion->members.count = motion->group_index.boxes.count = 0;
    for (int i = 0; i < motion->bodies.count; i++)
        if (motion->bodies.items[i].group == group &&
            !(array_push(&motion->members, i) &&
              array_push(&motion->group_index.boxes, motion->index.boxes.items[i])))
            return false;
    return dio_spatial_hash_build(&motion->group_index);
}

// Adds the pairs between the group that is indexed and the groups after it.
static bool pair_with_later_groups(Motion *motion, BodyGroup group, Ints *found) {
    for (int i = 0; i < motion->bodies.count; i++) {
        if (motion->bodies.items[i].group <= group)
            continue;
        if (!dio_spatial_hash_find(&motion->group_index, motion->index.boxes.items[i], found))
            return false;
        for (int j = 0; j < found->count; j++)
            if (!array_push(&motion->pairs, (BoxPair){motion->members.items[found->items[j]], i}))
                return false;
    }
    return true;
}

// Of the four groups, only free bodies pair among themselves.
static bool pair_by_groups(Motion *motion, Ints *scratch) {
    if (!sort_into_groups(motion) || !index_group(motion, GROUP_FREE) ||
        !dio_spatial_hash_pairs(&motion->group_index, INT32_MAX, scratch, &motion->pairs))
        return false;
    for (int i = 0; i < motion->pairs.count; i++) {
        BoxPair *pair = &motion->pairs.items[i];
        *pair = (BoxPair){motion->members.items[pair->a], motion->members.items[pair->b]};
    }
    return pair_with_later_groups(motion, GROUP_FREE, scratch) &&
           index_group(motion, GROUP_FIXED) &&
           pair_with_later_groups(motion, GROUP_FIXED, scratch) &&
           index_group(motion, GROUP_TRIGGER) &&
           pair_with_later_groups(motion, GROUP_TRIGGER, scratch);
}

// For a handful of bodies, seeing that none meet is quicker than making an index.
static bool few_and_apart(const SpatialHash *index) {
    enum { FEW = 12 };
    bool apart = index->boxes.count <= FEW;
    for (int i = 1; apart && i < index->boxes.count; i++)
        for (int j = 0; j < i; j++)
            apart &= !boxes_meet(index->boxes.items[i], index->boxes.items[j]);
    return apart;
}

bool dio_bodies_pair(Motion *motion, Ints *scratch) {
    if (few_and_apart(&motion->index))
        return true;
    int most = PAIRS_A_BODY * motion->bodies.count + SPARE_PAIRS;
    return dio_spatial_hash_build(&motion->index) &&
           dio_spatial_hash_pairs(&motion->index, most, scratch, &motion->pairs) &&
           (motion->pairs.count <= most || pair_by_groups(motion, scratch)) && link_pairs(motion);
}
