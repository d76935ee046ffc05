// The cells that differ from the baseline's, or where there is none, from empty ones. Each patch
// that has some is its distance from the one before, a bit for each cell, and then those cells.
#include "world/snapshot/snapshot.h"

#include <stdlib.h>

static const CellPatch empty_patch;

static bool same_cells(Cell a, Cell b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static int patch_total(const DioWorld *world) {
    return world->storeys * patches_a_storey(world);
}

// The patch as the baseline had it. It must have been recorded.
static const CellPatch *original_patch(const DioWorld *world, int number) {
    if (!world_baseline(world))
        return &empty_patch;
    int each = patches_a_storey(world);
    return &world->record->patches.items[world->record->patch_at[number / each][number % each] - 1];
}

// The bits of the cells that are not as in `patch`.
static uint64_t find_differences(const DioWorld *world, int number, const CellPatch *patch) {
    DioRect area = dio_patch_area(world, number);
    uint64_t bits = 0;
    for (int y = 0; y < area.height; y++) {
        const Cell *row =
            &world->cells[cell_index(world, number / patches_a_storey(world), area.x, area.y + y)];
        for (int x = 0; x < area.width; x++)
            bits |= (uint64_t)!same_cells(row[x], patch->cells[y * PATCH_SIDE + x])
                    << (y * PATCH_SIDE + x);
    }
    return bits;
}

static Cell *patch_cell(const DioWorld *world, int number, DioRect area, int bit) {
    return &world->cells[cell_index(world, number / patches_a_storey(world),
                                    area.x + bit % PATCH_SIDE, area.y + bit / PATCH_SIDE)];
}

// A cell that is like the last takes one byte. `last` becomes the cell.
static void archive_cell(DioArchive *archive, Cell *last, Cell cell, int tile_count) {
    if (!dio_archive_index(archive, !same_cells(*last, cell), 1))
        return;
    for (int layer = 0; layer < COUNT_OF(cell.tiles); layer++)
        last->tiles[layer] = (uint16_t)dio_archive_index(archive, cell.tiles[layer], tile_count);
    last->open = (uint16_t)dio_archive_index(archive, cell.open, UINT16_MAX);
}

static int compare_numbers(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// The numbers of the patches that may differ, in order, to free(). Without a baseline that is all
// of them, and gives NULL.
static int *list_patches(DioArchive *archive, const DioWorld *world, int *count) {
    const WorldRecord *record = world->record;
    *count = world_baseline(world) ? record->patches.count : patch_total(world);
    if (!world_baseline(world))
        return NULL;
    int *numbers = malloc((size_t)*count * sizeof(int) + 1);
    if (!dio_archive_allocated(archive, numbers && !record->out_of_memory) || !numbers) {
        *count = 0;
        return numbers;
    }
    for (int i = 0; i < *count; i++)
        numbers[i] = record->patches.items[i].number;
    qsort(numbers, (size_t)*count, sizeof(int), compare_numbers);
    return numbers;
}

void dio_cells_write(DioArchive *archive, const DioWorld *world) {
    int count, previous = -1, *numbers = list_patches(archive, world, &count);
    Cell last = {0};
    for (int i = 0; i < count; i++) {
        int number = numbers ? numbers[i] : i;
        uint64_t bits = number < patch_total(world)
                            ? find_differences(world, number, original_patch(world, number))
                            : 0;
        if (!bits)
            continue;
        archive_put_number(archive, (uint64_t)(number - previous));
        archive_put_number(archive, bits);
        previous = number;
        for (DioRect area = dio_patch_area(world, number); bits; bits &= bits - 1)
            archive_cell(archive, &last, *patch_cell(world, number, area, __builtin_ctzll(bits)),
                         MAX_TILES);
    }
    archive_put_number(archive, 0);
    free(numbers);
}

void dio_cells_read(DioArchive *archive, WorldStage *stage) {
    DioWorld *world = stage->target;
    Cell last = {0};
    int number = -1;
    for (int gap; (gap = dio_archive_index(archive, 0, patch_total(world) - 1 - number));) {
        number += gap;
        StagedPatch staged = {.patch.number = number, .changed = archive_get_number(archive)};
        for (uint64_t bits = staged.changed; bits; bits &= bits - 1) {
            archive_cell(archive, &last, last, stage->next->objects[DIO_KIND_TILE].count);
            staged.patch.cells[__builtin_ctzll(bits)] = last;
        }
        dio_record_cells(world, number / patches_a_storey(world), dio_patch_area(world, number));
        dio_archive_allocated(archive, array_push(&stage->patches, staged));
    }
    dio_archive_allocated(archive, !world_baseline(world) || !world->record->out_of_memory);
}

static void commit_patch(const WorldStage *stage, int number) {
    DioWorld *world = stage->target;
    CellPatch patch = *original_patch(world, number);
    const StagedPatch *staged =
        stage->patches.count ? bsearch(&number, stage->patches.items, (size_t)stage->patches.count,
                                       sizeof *staged, compare_numbers)
                             : NULL;
    for (uint64_t bits = staged ? staged->changed : 0; bits; bits &= bits - 1)
        patch.cells[__builtin_ctzll(bits)] = staged->patch.cells[__builtin_ctzll(bits)];
    uint64_t bits = find_differences(world, number, &patch), columns = 0;
    if (!bits)
        return;
    DioRect area = dio_patch_area(world, number);
    int top = __builtin_ctzll(bits) / PATCH_SIDE,
        bottom = (63 - __builtin_clzll(bits)) / PATCH_SIDE;
    for (; bits; bits &= bits - 1) {
        int bit = __builtin_ctzll(bits);
        *patch_cell(world, number, area, bit) = patch.cells[bit];
        columns |= 1u << bit % PATCH_SIDE;
    }
    int left = __builtin_ctzll(columns), right = 63 - __builtin_clzll(columns);
    dio_cells_changed(world, number / patches_a_storey(world),
                      (DioRect){area.x + left, area.y + top, right - left + 1, bottom - top + 1});
}

void dio_cells_commit(const WorldStage *stage) {
    const DioWorld *world = stage->target;
    bool has_baseline = world_baseline(world);
    for (int i = 0; i < (has_baseline ? world->record->patches.count : patch_total(world)); i++) {
        int number = has_baseline ? world->record->patches.items[i].number : i;
        if (number < patch_total(world))
            commit_patch(stage, number);
    }
}
