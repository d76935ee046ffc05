// Binary decision diagrams: sets of bit strings that share their structure, so that a set of 2^100
// states may take a few hundred nodes. Equal sets have equal numbers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int32_t Bdd;
enum { BDD_NONE, BDD_ALL };

// Zeroed but for `max_nodes` is empty. Nodes are never freed one by one.
typedef struct BddTable {
    int max_nodes;
    bool gave_up; // for want of nodes, time or memory; every result since is meaningless
    struct BddNode *nodes;
    int count, capacity;
    Bdd *buckets;
    struct BddResult *cache;
    int64_t steps;
} BddTable;

void dio_bdd_free(BddTable *table);

// Takes steps from the table's allowance for work that is done outside it. False once it gives up.
bool dio_bdd_spend(BddTable *table, int steps);

// The strings whose bits from `first` on, the highest first, spell a number from `low` to `high`.
Bdd dio_bdd_range(BddTable *table, int first, int bits, int low, int high);

Bdd dio_bdd_and(BddTable *table, Bdd a, Bdd b);
Bdd dio_bdd_or(BddTable *table, Bdd a, Bdd b);
Bdd dio_bdd_without(BddTable *table, Bdd a, Bdd b);
bool dio_bdd_meet(BddTable *table, Bdd a, Bdd b); // whether they share a string

// A move applies to the strings in `guard`, and overwrites the bits that `change` fixes. These give
// where it leads from a set, and from where it leads into one.
Bdd dio_bdd_image(BddTable *table, Bdd set, Bdd guard, Bdd change);
Bdd dio_bdd_preimage(BddTable *table, Bdd set, Bdd guard, Bdd change);

typedef struct BddMove {
    Bdd guard, change;
    int label; // the caller's
    int top;   // the first bit that it reads or changes, which dio_bdd_reach sets
} BddMove;

// All that the moves lead to from a set, or lead from into it, without leaving `within`. It sorts
// them. A table takes one list of moves.
Bdd dio_bdd_reach(BddTable *table, Bdd set, Bdd within, BddMove *moves, int count, bool backwards);

// The set with any values in the bits that `bits` fixes.
Bdd dio_bdd_forget(BddTable *table, Bdd set, Bdd bits);

// How many strings of this length the set has.
double dio_bdd_count(BddTable *table, Bdd set, int bits);
