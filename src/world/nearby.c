// Finding the shapes near a place. Each is filed in one square of a grid whose squares are at least
// as large as it is, the square of its north-west corner, and the squares are hashed into buckets.
#include "base/maths.h"
#include "world/world.h"

enum { LEAST_LEVEL = 1 }; // squares of 2 units

// Most squares are empty, and should not have to look through another's shapes.
enum { BUCKETS_A_SHAPE = 8 };

static uint64_t square_key(int level, int x, int y) {
    return (uint64_t)level << 56 | (uint64_t)(x & 0xfffffff) << 28 | (uint64_t)(y & 0xfffffff);
}

static DioId *bucket_of(const DioWorld *world, uint64_t square) {
    uint64_t hash = square * 0x9e3779b97f4a7c15u >> 32;
    return &world->buckets.items[hash * (uint64_t)world->buckets.count >> 32];
}

static void link_shape(DioWorld *world, Object *shape) {
    DioId *bucket = bucket_of(world, shape->square);
    shape->next_in_bucket = *bucket;
    *bucket = shape->id;
}

bool dio_nearby_reserve(DioWorld *world, int count) {
    if (BUCKETS_A_SHAPE * count <= world->buckets.count)
        return true;
    if (!array_reserve(&world->buckets, 2 * BUCKETS_A_SHAPE * count))
        return false;
    world->buckets.count = 2 * BUCKETS_A_SHAPE * count;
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
    float width = max_f(size.x, size.y);
    while (level < SHAPE_LEVELS - 1 && (float)(1 << level) < width)
        level++;
    world->widest_shapes[level] = max_f(world->widest_shapes[level], width);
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
static DioRect squares_under(const DioWorld *world, DioBounds box, int level) {
    float reach = 1.001f * world->widest_shapes[level]; // a little more, for rounding
    int x = floor_i(box.low.x - reach) >> level, y = floor_i(box.low.y - reach) >> level;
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
        DioRect area = squares_under(world, box, __builtin_ctz(levels));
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
        DioRect area = squares_under(world, box, level);
        for (int y = area.y; y < area.y + area.height; y++)
            for (int x = area.x; x < area.x + area.width; x++) {
                uint64_t square = square_key(level, x, y);
                for (const Object *shape = world_object(world, *bucket_of(world, square)); shape;
                     shape = world_object(world, shape->next_in_bucket))
                    if (shape->square == square && offer(shape, box, found, context))
                        return true;
            }
    }
    return false;
}
