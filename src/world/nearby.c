// Finding the shapes near a place. Each is filed in one square of a grid whose squares are at least
// as large as it is, the square of its north-west corner, and the squares are hashed into buckets.
#include "base/maths.h"
#include "world/world.h"

enum { LEAST_LEVEL = 1 }; // squares of 2 units

static uint64_t square_key(int level, int x, int y) {
    return (uint64_t)level << 56 | (uint64_t)(x & 0xfffffff) << 28 | (uint64_t)(y & 0xfffffff);
}

static DioId *bucket_of(const DioWorld *world, uint64_t square) {
    return &world->buckets
                .items[(square * 0x9e3779b97f4a7c15u >> 32) % (uint64_t)world->buckets.count];
}

static void link_shape(DioWorld *world, Object *shape) {
    DioId *bucket = bucket_of(world, shape->square);
    shape->next_in_bucket = *bucket;
    *bucket = shape->id;
}

bool dio_nearby_reserve(DioWorld *world, int count) {
    if (count <= world->buckets.count)
        return true;
    if (!array_reserve(&world->buckets, 2 * count))
        return false;
    world->buckets.count = 2 * count;
    for (int i = 0; i < world->buckets.count; i++)
        world->buckets.items[i] = 0;
    FOR_EACH_OBJECT (shape, world, DIO_KIND_SHAPE)
        link_shape(world, shape);
    return true;
}

void dio_nearby_remove(DioWorld *world, Object *shape) {
    DioId *link = bucket_of(world, shape->square);
    while (*link != shape->id)
        link = &world_object(world, *link)->next_in_bucket;
    *link = shape->next_in_bucket;
    shape->square = 0;
}

void dio_nearby_update(DioWorld *world, Object *shape) {
    DioVec3 low = shape->bounds.low, size = vec3_sub(shape->bounds.high, low);
    int level = LEAST_LEVEL;
    while (level < 30 && (float)(1 << level) < max_f(size.x, size.y))
        level++;
    uint64_t square = square_key(level, floor_i(low.x) >> level, floor_i(low.y) >> level);
    if (square == shape->square)
        return;
    if (shape->square)
        dio_nearby_remove(world, shape);
    shape->square = square;
    world->shape_levels |= 1u << level;
    link_shape(world, shape);
}

// The squares of a level whose shapes may reach into the box.
static DioRect squares_under(DioBounds box, int level) {
    int x = (floor_i(box.low.x) >> level) - 1, y = (floor_i(box.low.y) >> level) - 1;
    return (DioRect){x, y, (floor_i(box.high.x) >> level) - x + 1,
                     (floor_i(box.high.y) >> level) - y + 1};
}

static bool offer(const Object *shape, DioBounds box, ShapeFn *found, void *context) {
    DioVec3 gap =
        vec3_sub(vec3_max(shape->bounds.low, box.low), vec3_min(shape->bounds.high, box.high));
    return shape->shown && gap.x <= 0 && gap.y <= 0 && gap.z <= 0 && found(shape, context);
}

bool dio_shapes_in(const DioWorld *world, DioBounds box, ShapeFn *found, void *context) {
    int64_t squares = 0;
    for (uint32_t levels = world->shape_levels; levels; levels &= levels - 1) {
        DioRect area = squares_under(box, __builtin_ctz(levels));
        squares += (int64_t)area.width * area.height;
    }
    if (squares >= world->objects[DIO_KIND_SHAPE].count) {
        FOR_EACH_OBJECT (shape, world, DIO_KIND_SHAPE)
            if (offer(shape, box, found, context))
                return true;
        return false;
    }
    for (uint32_t levels = world->shape_levels; levels; levels &= levels - 1) {
        int level = __builtin_ctz(levels);
        DioRect area = squares_under(box, level);
        for (int i = 0; i < area.width * area.height; i++) {
            uint64_t square = square_key(level, area.x + i % area.width, area.y + i / area.width);
            for (const Object *shape = world_object(world, *bucket_of(world, square)); shape;
                 shape = world_object(world, shape->next_in_bucket))
                if (shape->square == square && offer(shape, box, found, context))
                    return true;
        }
    }
    return false;
}
