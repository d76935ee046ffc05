#include "sim/collision/spatial_hash.h"

#include <stdlib.h>
#include <string.h>

// No box is entered across more cells than the least side, so none is twice in one bucket.
enum { LEAST_SIDE = 16, SIZE_CLASSES = 24 };

typedef struct CellRange {
    int left, top, right, bottom;
} CellRange;

// As floor_i, for all four sides at once.
static inline CellRange cells_of(const SpatialHash *index, Box box) {
    typedef float Sides __attribute__((vector_size(16)));
    typedef int Wholes __attribute__((vector_size(16)));
    Sides sides = (Sides){box.low.x, box.low.y, box.high.x, box.high.y} * index->scale;
    Wholes above = sides > -1e9f, below = sides < 1e9f;
    sides = (Sides)((Wholes)sides & above & below);
    Wholes cells = __builtin_convertvector(sides, Wholes);
    cells += sides < __builtin_convertvector(cells, Sides); // true is -1
    cells += (~above & -1000000000) + (above & ~below & 1000000000);
    return (CellRange){cells[0], cells[1], cells[2], cells[3]};
}

static int cells_across(CellRange cells) {
    return max_i(cells.right - cells.left, cells.bottom - cells.top) + 1;
}

static int bucket_at(const SpatialHash *index, int x, int y) {
    return (y & (index->side - 1)) * index->side + (x & (index->side - 1));
}

// Two boxes may share many cells. They count in the first, where this corner is.
static CellRange first_shared(const SpatialHash *index, Box a, Box b) {
    DioVec2 corner = {max_f(a.low.x, b.low.x), max_f(a.low.y, b.low.y)};
    return cells_of(index, (Box){corner, corner});
}

// Cells are two to four times as wide as most boxes, whatever the size of the largest few.
static void choose_cells(SpatialHash *index) {
    int counts[SIZE_CLASSES] = {0};
    Box extent = NO_BOX;
    for (int i = 0; i < index->boxes.count; i++) {
        Box box = index->boxes.items[i];
        int sixteenths = floor_i(16 * max_f(box.high.x - box.low.x, box.high.y - box.low.y));
        counts[min_i(31 - __builtin_clz((unsigned)sixteenths | 1), SIZE_CLASSES - 1)]++;
        extent = box_joined(extent, box);
    }
    index->extent = extent;
    index->scale = 4;
    for (int size = 0, seen = counts[0]; seen < index->boxes.count - index->boxes.count / 4;) {
        seen += counts[++size];
        index->scale /= 2;
    }
    for (index->side = LEAST_SIDE; index->side * index->side < index->boxes.count;)
        index->side *= 2;
}

// Counts each bucket's entries, or, with the counts summed, fills the buckets from their ends.
static bool enter_boxes(SpatialHash *index, bool fill) {
    for (int i = index->boxes.count; i-- > 0;) {
        Box box = index->boxes.items[i];
        CellRange cells = cells_of(index, box);
        if (cells_across(cells) > LEAST_SIDE) {
            if (!fill && !array_push(&index->large, i))
                return false;
            continue;
        }
        for (int y = cells.top; y <= cells.bottom; y++)
            for (int x = cells.left; x <= cells.right; x++) {
                int *start = &index->starts.items[bucket_at(index, x, y)];
                if (fill)
                    index->entries.items[--*start] = (SpatialHashEntry){box, i};
                else
                    ++*start;
            }
    }
    return true;
}

static bool fill_buckets(SpatialHash *index) {
    int buckets = index->side * index->side;
    if (!array_reserve(&index->starts, buckets + 1))
        return false;
    int *starts = index->starts.items;
    memset(starts, 0, (size_t)(buckets + 1) * sizeof *starts);
    if (!enter_boxes(index, false))
        return false;
    for (int i = 0; i < buckets; i++)
        starts[i + 1] += starts[i];
    return array_reserve(&index->entries, starts[buckets]) && enter_boxes(index, true);
}

bool dio_spatial_hash_build(SpatialHash *index) {
    index->large.count = 0;
    choose_cells(index);
    if (fill_buckets(index))
        return true;
    index->boxes.count = 0;
    return false;
}

bool dio_spatial_hash_find(const SpatialHash *index, Box box, Ints *found) {
    found->count = 0;
    if (!index->boxes.count || !boxes_meet(box, index->extent))
        return true;
    if (!array_reserve(found, index->boxes.count))
        return false;
    CellRange cells = cells_of(index, box);
    if (cells_across(cells) > index->side) {
        for (int i = 0; i < index->boxes.count; i++)
            if (boxes_meet(box, index->boxes.items[i]))
                found->items[found->count++] = i;
        return true;
    }
    for (int i = 0; i < index->large.count; i++)
        if (boxes_meet(box, index->boxes.items[index->large.items[i]]))
            found->items[found->count++] = index->large.items[i];
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right; x++) {
            const int *start = &index->starts.items[bucket_at(index, x, y)];
            for (int i = start[0]; i < start[1]; i++) {
                const SpatialHashEntry *entry = &index->entries.items[i];
                if (!boxes_meet(box, entry->box))
                    continue;
                CellRange first = first_shared(index, box, entry->box);
                if (first.left == x && first.top == y)
                    found->items[found->count++] = entry->item;
            }
        }
    return true;
}

static bool pair_bucket(const SpatialHash *index, int bucket, int most, Pairs *found) {
    const SpatialHashEntry *entries = index->entries.items;
    for (int i = index->starts.items[bucket], end = index->starts.items[bucket + 1];
         i < end && found->count <= most; i++)
        for (int j = i + 1; j < end; j++) {
            if (!boxes_meet(entries[i].box, entries[j].box))
                continue;
            CellRange first = first_shared(index, entries[i].box, entries[j].box);
            if (bucket_at(index, first.left, first.top) == bucket &&
                !array_push(found, (BoxPair){entries[i].item, entries[j].item}))
                return false;
        }
    return true;
}

bool dio_spatial_hash_pairs(const SpatialHash *index, int most, Ints *scratch, Pairs *found) {
    found->count = 0;
    for (int bucket = 0; index->boxes.count && bucket < index->side * index->side; bucket++)
        if (!pair_bucket(index, bucket, most, found))
            return false;
    for (int i = 0; index->boxes.count && i < index->large.count && found->count <= most; i++) {
        int large = index->large.items[i];
        if (!dio_spatial_hash_find(index, index->boxes.items[large], scratch))
            return false;
        for (int j = 0; j < scratch->count; j++) {
            int other = scratch->items[j];
            bool entered = cells_across(cells_of(index, index->boxes.items[other])) <= LEAST_SIDE;
            if ((entered || other > large) && !array_push(found, (BoxPair){large, other}))
                return false;
        }
    }
    return true;
}

void dio_spatial_hash_free(SpatialHash *index) {
    free(index->boxes.items);
    free(index->starts.items);
    free(index->entries.items);
    free(index->large.items);
}

static int compare_ints(const void *left, const void *right) {
    int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

void dio_ints_sort(Ints *ints) {
    // Nearly all lists are short, and for those qsort costs more than the search that made them.
    if (ints->count > 64) {
        qsort(ints->items, (size_t)ints->count, sizeof(int), compare_ints);
        return;
    }
    for (int i = 1; i < ints->count; i++) {
        int item = ints->items[i], at = i;
        for (; at > 0 && ints->items[at - 1] > item; at--)
            ints->items[at] = ints->items[at - 1];
        ints->items[at] = item;
    }
}
