#include "kit/check/bdd.h"

#include "base/maths.h"

#include <limits.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 1 << 12, STEPS_A_NODE = 10 };

typedef struct BddNode {
    int bit;
    Bdd branch[2]; // for a bit of 0 and of 1
    Bdd next;      // in its bucket
} BddNode;

typedef enum Operation {
    AND,
    OR,
    WITHOUT,
    MEET,
    IMAGE,
    PREIMAGE,
    FORWARDS,
    BACKWARDS,
    OPERATIONS
} Operation;

typedef struct BddResult {
    Bdd a, b, c_and_operation, result;
} BddResult;

void dio_bdd_free(BddTable *table) {
    free(table->nodes);
    free(table->buckets);
    free(table->cache);
}

bool dio_bdd_spend(BddTable *table, int steps) {
    table->steps += steps;
    table->gave_up |= table->steps > (int64_t)STEPS_A_NODE * table->max_nodes;
    return !table->gave_up;
}

static uint32_t slot(const BddTable *table, int a, int b, int c) {
    uint64_t hash = (uint64_t)a * 0x9e3779b97f4a7c15u + (uint64_t)b * 0xc2b2ae3d27d4eb4fu +
                    (uint64_t)c * 0x165667b19e3779f9u;
    return (uint32_t)(hash >> 32) & (uint32_t)(table->capacity - 1);
}

static bool grow(BddTable *table) {
    int capacity = max_i(4 * table->capacity, FIRST_CAPACITY);
    while (capacity > FIRST_CAPACITY && capacity / 2 >= table->max_nodes)
        capacity /= 2;
    BddNode *nodes =
        capacity > table->capacity ? realloc(table->nodes, (size_t)capacity * sizeof *nodes) : NULL;
    if (!nodes)
        return false;
    table->nodes = nodes;
    free(table->buckets);
    free(table->cache);
    table->buckets = calloc((size_t)capacity, sizeof *table->buckets);
    table->cache = calloc((size_t)capacity, sizeof *table->cache);
    if (!table->buckets || !table->cache)
        return false;
    table->capacity = capacity;
    nodes[BDD_NONE] = nodes[BDD_ALL] = (BddNode){.bit = INT_MAX};
    table->count = max_i(table->count, BDD_ALL + 1);
    for (Bdd i = BDD_ALL + 1; i < table->count; i++) {
        Bdd *bucket =
            &table->buckets[slot(table, nodes[i].bit, nodes[i].branch[0], nodes[i].branch[1])];
        nodes[i].next = *bucket;
        *bucket = i;
    }
    return true;
}

static Bdd node(BddTable *table, int bit, Bdd zero, Bdd one) {
    if (zero == one)
        return zero;
    if (table->gave_up || (table->count == table->capacity && !grow(table))) {
        table->gave_up = true;
        return BDD_NONE;
    }
    Bdd *bucket = &table->buckets[slot(table, bit, zero, one)];
    for (Bdd i = *bucket; i; i = table->nodes[i].next)
        if (table->nodes[i].bit == bit && table->nodes[i].branch[0] == zero &&
            table->nodes[i].branch[1] == one)
            return i;
    table->nodes[table->count] = (BddNode){bit, {zero, one}, *bucket};
    return *bucket = table->count++;
}

// It recurses once for each bit.
Bdd dio_bdd_range(BddTable *table, int first, int bits, int low, int high) {
    int last = (1 << bits) - 1, half = (last + 1) / 2;
    if (high < 0 || low > last || low > high)
        return BDD_NONE;
    if (low <= 0 && high >= last)
        return BDD_ALL;
    Bdd zero = dio_bdd_range(table, first + 1, bits - 1, low, high);
    return node(table, first, zero,
                dio_bdd_range(table, first + 1, bits - 1, low - half, high - half));
}

// The result if it shows without going deeper, or else -1.
static Bdd evident(Operation operation, Bdd a, Bdd b, Bdd c) {
    if (operation == OR)
        return a == BDD_ALL || b == BDD_NONE || a == b ? a : a == BDD_NONE || b == BDD_ALL ? b : -1;
    if (operation == WITHOUT)
        return a == BDD_NONE || b == BDD_ALL || a == b ? BDD_NONE : b == BDD_NONE ? a : -1;
    if (a == BDD_NONE || b == BDD_NONE)
        return BDD_NONE;
    if (c != BDD_ALL || (a != BDD_ALL && b != BDD_ALL && a != b))
        return -1;
    return operation == MEET ? BDD_ALL : a == BDD_ALL ? b : a;
}

static Bdd branch(const BddTable *table, Bdd set, int bit, int value) {
    return table->nodes[set].bit == bit ? table->nodes[set].branch[value] : set;
}

static Bdd apply(BddTable *table, Operation operation, Bdd a, Bdd b, Bdd c);

static Bdd split(BddTable *table, Operation operation, Bdd a, Bdd b, Bdd c) {
    int bit = min_i(min_i(table->nodes[a].bit, table->nodes[b].bit), table->nodes[c].bit);
    bool changes = table->nodes[c].bit == bit;
    int becomes = changes && table->nodes[c].branch[1] != BDD_NONE;
    Bdd parts[2];
    for (int value = 0; value < 2; value++) {
        parts[value] =
            apply(table, operation,
                  branch(table, a, bit, changes && operation == PREIMAGE ? becomes : value),
                  branch(table, b, bit, value), branch(table, c, bit, becomes));
        if (operation == MEET && parts[value] == BDD_ALL)
            return BDD_ALL;
    }
    if (changes && operation == IMAGE) {
        parts[becomes] = dio_bdd_or(table, parts[0], parts[1]);
        parts[!becomes] = BDD_NONE;
    }
    return node(table, bit, parts[0], parts[1]);
}

// With `split` it recurses once for each bit. `c` is a move's change, or else BDD_ALL.
static Bdd apply(BddTable *table, Operation operation, Bdd a, Bdd b, Bdd c) {
    Bdd result = evident(operation, a, b, c);
    if (result >= 0 || !dio_bdd_spend(table, 1))
        return max_i(result, BDD_NONE);
    if (c == BDD_ALL && operation >= IMAGE)
        operation = AND;
    int key = c * OPERATIONS + (int)operation;
    BddResult known = table->cache[slot(table, a, b, key)];
    if (known.a == a && known.b == b && known.c_and_operation == key)
        return known.result;
    result = split(table, operation, a, b, c);
    if (!table->gave_up)
        table->cache[slot(table, a, b, key)] = (BddResult){a, b, key, result};
    return result;
}

Bdd dio_bdd_and(BddTable *table, Bdd a, Bdd b) {
    return apply(table, AND, a, b, BDD_ALL);
}

Bdd dio_bdd_or(BddTable *table, Bdd a, Bdd b) {
    return apply(table, OR, a, b, BDD_ALL);
}

Bdd dio_bdd_without(BddTable *table, Bdd a, Bdd b) {
    return apply(table, WITHOUT, a, b, BDD_ALL);
}

bool dio_bdd_meet(BddTable *table, Bdd a, Bdd b) {
    return apply(table, MEET, a, b, BDD_ALL) == BDD_ALL;
}

Bdd dio_bdd_image(BddTable *table, Bdd set, Bdd guard, Bdd change) {
    return apply(table, IMAGE, set, guard, change);
}

Bdd dio_bdd_preimage(BddTable *table, Bdd set, Bdd guard, Bdd change) {
    return apply(table, PREIMAGE, set, guard, change);
}

Bdd dio_bdd_forget(BddTable *table, Bdd set, Bdd bits) {
    return dio_bdd_preimage(table, dio_bdd_image(table, set, BDD_ALL, bits), BDD_ALL, bits);
}

typedef struct Saturation {
    BddTable *table;
    const BddMove *moves;
    int count;
    Operation way;
} Saturation;

// Applies the moves from `first` on until nothing is new. Those of the lowest bits are exhausted
// before any above them is tried, which keeps the sets on the way nearly as small as the last.
// It recurses up to twice for each bit.
static Bdd saturate(const Saturation *job, Bdd set, Bdd within, int first) {
    BddTable *table = job->table;
    if (set == BDD_NONE || set == within || first == job->count || !dio_bdd_spend(table, 1))
        return set;
    int key = first * OPERATIONS + (int)job->way, top = job->moves[first].top;
    BddResult known = table->cache[slot(table, set, within, key)];
    if (known.a == set && known.b == within && known.c_and_operation == key)
        return known.result;
    int bit = min_i(table->nodes[set].bit, table->nodes[within].bit), end = first;
    Bdd all = set;
    if (bit < top) {
        Bdd zero = saturate(job, branch(table, set, bit, 0), branch(table, within, bit, 0), first);
        Bdd one = saturate(job, branch(table, set, bit, 1), branch(table, within, bit, 1), first);
        all = node(table, bit, zero, one);
    }
    while (bit >= top && end < job->count && job->moves[end].top == top)
        end++;
    for (Bdd before = BDD_NONE; bit >= top && all != before && !table->gave_up;) {
        before = all = saturate(job, all, within, end);
        for (const BddMove *move = &job->moves[first]; move < &job->moves[end]; move++) {
            Bdd more = apply(table, job->way == FORWARDS ? IMAGE : PREIMAGE, all, move->guard,
                             move->change);
            all = dio_bdd_or(table, all, dio_bdd_and(table, more, within));
        }
    }
    if (!table->gave_up)
        table->cache[slot(table, set, within, key)] = (BddResult){set, within, key, all};
    return all;
}

static int by_top(const void *a, const void *b) {
    const BddMove *one = a, *other = b;
    return one->top != other->top       ? one->top - other->top
           : one->label != other->label ? one->label - other->label
           : one->guard != other->guard ? one->guard - other->guard
                                        : one->change - other->change;
}

Bdd dio_bdd_reach(BddTable *table, Bdd set, Bdd within, BddMove *moves, int count, bool backwards) {
    if (count == 0 || table->gave_up)
        return set;
    for (int i = 0; i < count; i++)
        moves[i].top = min_i(table->nodes[moves[i].guard].bit, table->nodes[moves[i].change].bit);
    qsort(moves, (size_t)count, sizeof *moves, by_top);
    return saturate(&(Saturation){table, moves, count, backwards ? BACKWARDS : FORWARDS}, set,
                    within, 0);
}

// A node's branches are older than it is, so one pass finds the share of all strings that each has.
double dio_bdd_count(BddTable *table, Bdd set, int bits) {
    double *shares = calloc((size_t)set + 2, sizeof *shares);
    table->gave_up |= !shares;
    if (!shares)
        return 0;
    shares[BDD_ALL] = 1;
    for (Bdd i = BDD_ALL + 1; i <= set; i++)
        shares[i] = (shares[table->nodes[i].branch[0]] + shares[table->nodes[i].branch[1]]) / 2;
    double count = ldexp(shares[set], bits);
    free(shares);
    return count;
}
