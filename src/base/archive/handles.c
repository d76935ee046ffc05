// A table of handles is saved as its free ones, in the order in which they will be used again, and
// a count of those that are retired. The live ones are saved with what they name.
#include "base/archive/archive.h"

static int next_free(const HandleTable *table, int slot) {
    return -1 - table->slots.items[slot - 1].value;
}

static void write_handles(DioArchive *archive, const HandleTable *table, int live) {
    int free_count = 0;
    for (int slot = table->first_free; slot; slot = next_free(table, slot))
        free_count++;
    // A byte for each retired one, so that a small snapshot cannot ask for a large table.
    int retired = dio_archive_count(archive, table->slots.count - live - free_count);
    for (int i = 0; i < retired; i++)
        archive_put_number(archive, 0);
    dio_archive_count(archive, free_count);
    for (int slot = table->first_free; slot; slot = next_free(table, slot))
        archive_put_number(archive, table->slots.items[slot - 1].handle);
}

// A slot that is not taken yet has a handle of 0, which no search finds.
static HandleSlot *take_slot(HandleTable *table, uint32_t handle) {
    int slot = handle_slot(table, handle);
    if (handle >> HANDLE_KIND_SHIFT != table->kind || slot < 1 || slot > table->slots.count ||
        table->slots.items[slot - 1].handle)
        return NULL;
    table->slots.items[slot - 1].handle = handle;
    return &table->slots.items[slot - 1];
}

static void read_handles(DioArchive *archive, HandleTable *table, int live) {
    int retired = dio_archive_count(archive, 0);
    dio_archive_take(archive, (size_t)retired);
    int free_count = dio_archive_count(archive, 0);
    int64_t count = (int64_t)live + retired + free_count;
    if (!dio_archive_expect(archive, count <= handle_limit(table->kind)) ||
        !dio_archive_allocated(archive, array_reserve(&table->slots, (int)count)))
        return;
    while (table->slots.count < count)
        table->slots.items[table->slots.count++] = (HandleSlot){0, -1};
    HandleSlot *last = NULL;
    for (int i = 0; i < free_count; i++) {
        HandleSlot *slot = take_slot(table, (uint32_t)archive_get_number(archive));
        if (!dio_archive_expect(archive, slot))
            return;
        if (last)
            last->value = -1 - handle_slot(table, slot->handle);
        else
            table->first_free = handle_slot(table, slot->handle);
        last = slot;
    }
}

void dio_archive_handles(DioArchive *archive, HandleTable *table, int live) {
    if (archive->reading)
        read_handles(archive, table, live);
    else
        write_handles(archive, table, live);
}

bool dio_handle_restore(HandleTable *table, uint32_t handle, int value) {
    HandleSlot *slot = take_slot(table, handle);
    if (slot)
        slot->value = value;
    return slot;
}
