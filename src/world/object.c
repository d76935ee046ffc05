// What all objects share: ids, names, and the tree of what is attached to what.
#include "base/error.h"
#include "base/maths.h"
#include "world/world.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

ObjectAssets dio_object_assets(const Object *object) {
    ObjectAssets assets = {0};
    if (object->kind == DIO_KIND_TILE) {
        const DioTile *tile = &object->tile;
        assets = (ObjectAssets){{tile->texture, tile->top, tile->side}, tile->sheet};
    } else if (object->kind == DIO_KIND_SHAPE) {
        assets = (ObjectAssets){{object->shape.texture}, object->shape.sheet};
        memcpy(assets.textures + 1, object->shape.faces, sizeof object->shape.faces);
    } else if (object->kind == DIO_KIND_SPRITE) {
        assets = (ObjectAssets){{object->sprite.texture}, object->sprite.sheet};
    }
    return assets;
}

void dio_object_hold_assets(const Object *object, bool hold) {
    ObjectAssets assets = dio_object_assets(object);
    for (int i = 0; i < OBJECT_TEXTURES; i++)
        if (assets.textures[i])
            hold ? (void)dio_texture_retain(assets.textures[i])
                 : dio_texture_release(assets.textures[i]);
    hold ? (void)dio_sheet_retain(assets.sheet) : dio_sheet_release(assets.sheet);
}

void dio_object_free(Object *object) {
    dio_object_hold_assets(object, false);
    free(object->name);
}

static bool is_usual(const DioMapping *mapping) {
    DioVec2 scale = mapping_scale(mapping), offset = mapping->offset, scroll = mapping->scroll;
    return scale.x == 1 && scale.y == 1 && offset.x == 0 && offset.y == 0 && scroll.x == 0 &&
           scroll.y == 0 && !mapping->keep_proportions;
}

void dio_object_refresh(DioWorld *world, Object *object) {
    const Object *parent = world_object(world, object->parent);
    assert(world_object(world, object->id) == object && (parent || !object->parent));
    object->owner = object->id;
    object->shown = !object->hidden && (!parent || parent->shown);
    object->pickable = !object->click_through && (!parent || parent->pickable);
    object->picture = NULL;
    if (object->kind == DIO_KIND_TILE || object->kind == DIO_KIND_SHAPE) {
        object->mapped = !is_usual(object_mapping(object));
        dio_refresh_picture(world, object);
    }
    if (object->kind == DIO_KIND_TILE)
        return;
    object->pose = object->local;
    if (parent) {
        object->pose.position =
            vec3_from_pose(parent->pose.position, parent->forward, object->local.position);
        object->pose.angle += parent->pose.angle;
        if (parent->kind == DIO_KIND_PROP || parent->owner != parent->id)
            object->owner = parent->owner;
    }
    object->forward = dio_forward(object->pose.angle);
    DioBounds before = object->bounds;
    object->bounds = dio_object_own_bounds(world, object);
    if (object->kind == DIO_KIND_SHAPE) {
        world->shape_revision++;
        if (object->square) // it is not new
            dio_note_change(world, before);
        dio_note_change(world, object->bounds);
        dio_nearby_update(world, object);
    }
    FOR_EACH_CHILD (child, world, object)
        dio_object_refresh(world, child);
}

DioId dio_object_add(DioWorld *world, Object object, DioError *error) {
    if (!world_given(world, error))
        return 0;
    const char *fault = dio_object_error(&object);
    if (fault)
        return dio_fail(error, DIO_ERROR_DATA, "%s", fault);
    int index = world->objects[object.kind].count;
    if (!array_reserve(&world->objects[object.kind], index + 1) ||
        (object.kind == DIO_KIND_SHAPE && !dio_nearby_reserve(world, index + 1)))
        return dio_out_of_memory(error);
    object.id = dio_handle_create(&world->ids, index * KIND_COUNT + (int)object.kind);
    if (!object.id)
        return dio_fail(error, DIO_ERROR_LIMIT, "no room for another object: the limit is %d",
                        handle_limit(HANDLE_OBJECT));
    object.age_rank = ++world->objects_added;
    object.animation = -1;
    dio_object_hold_assets(&object, true);
    world->objects[object.kind].items[world->objects[object.kind].count++] = object;
    dio_object_refresh(world, world_object(world, object.id));
    return object.id;
}

bool dio_object_describe(DioWorld *world, DioId id, DioKind kind, const void *description,
                         size_t size) {
    Object *object = world_object_of(world, id, kind);
    if (!object)
        return false;
    Object changed = *object;
    memcpy((char *)&changed + offsetof(Object, local), description, size);
    if (dio_object_error(&changed))
        return false;
    dio_object_hold_assets(&changed, true);
    dio_object_hold_assets(object, false);
    *object = changed;
    dio_object_refresh(world, object);
    return true;
}

DioKind dio_object_kind(const DioWorld *world, DioId id) {
    const Object *object = world_object(world, id);
    return object ? object->kind : DIO_KIND_NONE;
}

int dio_object_count(const DioWorld *world, DioKind kind) {
    return world && (unsigned)kind < KIND_COUNT ? world->objects[kind].count : 0;
}

DioId dio_object_at(const DioWorld *world, DioKind kind, int index) {
    return index >= 0 && index < dio_object_count(world, kind)
               ? world->objects[kind].items[index].id
               : 0;
}

// Any object but a tile, which has no place of its own.
static Object *placed_object(const DioWorld *world, DioId id) {
    Object *object = world_object(world, id);
    return object && object->kind != DIO_KIND_TILE ? object : NULL;
}

static void detach(DioWorld *world, Object *object) {
    Object *parent = world_object(world, object->parent);
    Object *previous = world_object(world, object->previous_sibling);
    Object *next = world_object(world, object->next_sibling);
    assert(previous ? previous->next_sibling == object->id
                    : !parent || parent->first_child == object->id);
    if (previous)
        previous->next_sibling = object->next_sibling;
    else if (parent)
        parent->first_child = object->next_sibling;
    if (next)
        next->previous_sibling = object->previous_sibling;
    object->parent = object->previous_sibling = object->next_sibling = 0;
}

void dio_object_remove(DioWorld *world, DioId id) {
    Object *object = placed_object(world, id);
    while (object && object->first_child) {
        dio_object_remove(world, object->first_child);
        object = world_object(world, id);
    }
    if (!object)
        return;
    if (object->kind == DIO_KIND_SHAPE) {
        world->shape_revision++;
        dio_note_change(world, object->bounds);
        dio_nearby_remove(world, object);
    }
    dio_mover_clear(world, id);
    detach(world, object);
    dio_object_free(object);
    int value = handle_value(&world->ids, id);
    array_swap_remove(&world->objects[value % KIND_COUNT], value / KIND_COUNT);
    dio_handle_set(&world->ids, object->id, value);
    dio_handle_free(&world->ids, id);
}

DioVec3 dio_object_position(const DioWorld *world, DioId id) {
    const Object *object = placed_object(world, id);
    return object ? object->local.position : (DioVec3){0};
}

float dio_object_angle(const DioWorld *world, DioId id) {
    const Object *object = placed_object(world, id);
    return object ? object->local.angle : 0;
}

bool dio_object_place(DioWorld *world, DioId id, DioVec3 position, float angle) {
    Object *object = placed_object(world, id);
    if (!object)
        return false;
    Transform old = object->local;
    object->local = (Transform){position, angle};
    if (dio_object_error(object)) {
        object->local = old;
        return false;
    }
    dio_object_refresh(world, object);
    return true;
}

static int levels_below(const DioWorld *world, const Object *object) {
    int levels = 0;
    FOR_EACH_CHILD (child, world, object)
        levels = max_i(levels, 1 + levels_below(world, child));
    return levels;
}

bool dio_object_attach(DioWorld *world, DioId id, DioId parent) {
    Object *object = placed_object(world, id), *holder = placed_object(world, parent);
    if (!object || (parent && !holder))
        return false;
    int depth = levels_below(world, object);
    for (const Object *above = holder; above; above = world_object(world, above->parent))
        if (above == object || ++depth > MAX_ATTACHMENT_DEPTH)
            return false;
    detach(world, object);
    if (holder) {
        Object *sibling = world_object(world, holder->first_child);
        if (sibling)
            sibling->previous_sibling = id;
        object->parent = parent;
        object->next_sibling = holder->first_child;
        holder->first_child = id;
    }
    dio_object_refresh(world, object);
    return true;
}

DioId dio_object_parent(const DioWorld *world, DioId id) {
    const Object *object = world_object(world, id);
    return object ? object->parent : 0;
}

bool dio_object_set_name(DioWorld *world, DioId id, const char *name) {
    Object *object = world_object(world, id);
    char *copy = object ? dio_copy_text(name ? name : "") : NULL;
    if (copy) {
        free(object->name);
        object->name = copy;
    }
    return copy;
}

const char *dio_object_name(const DioWorld *world, DioId id) {
    const Object *object = world_object(world, id);
    return object && object->name ? object->name : "";
}

DioId dio_object_find(const DioWorld *world, const char *name) {
    if (!world || !name)
        return 0;
    const Object *oldest = NULL;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        FOR_EACH_OBJECT (object, world, kind)
            if (object->name && strcmp(object->name, name) == 0 &&
                (!oldest || object->age_rank < oldest->age_rank))
                oldest = object;
    return oldest ? oldest->id : 0;
}

void dio_object_set_hidden(DioWorld *world, DioId id, bool hidden) {
    Object *object = placed_object(world, id);
    if (object && object->hidden != hidden) {
        object->hidden = hidden;
        dio_object_refresh(world, object);
    }
}

bool dio_object_hidden(const DioWorld *world, DioId id) {
    const Object *object = world_object(world, id);
    return object && object->hidden;
}

void dio_object_set_click_through(DioWorld *world, DioId id, bool click_through) {
    Object *object = world_object(world, id);
    if (object) {
        object->click_through = click_through;
        dio_object_refresh(world, object);
    }
}

void dio_object_set_hot_zone(DioWorld *world, DioId id, float margin) {
    Object *object = placed_object(world, id);
    if (object)
        object->hot_zone = clamp_f(margin, 0, MAX_COORDINATE);
}

static const DioBounds no_bounds = {{INFINITY, INFINITY, INFINITY},
                                    {-INFINITY, -INFINITY, -INFINITY}};

static DioBounds join(DioBounds a, DioBounds b) {
    return (DioBounds){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

static DioBounds drawn_bounds(const DioWorld *world, const Object *object) {
    bool drawn = object->kind == DIO_KIND_SHAPE || object->kind == DIO_KIND_SPRITE;
    DioBounds bounds = drawn ? object->bounds : no_bounds;
    FOR_EACH_CHILD (child, world, object)
        if (!child->hidden)
            bounds = join(bounds, drawn_bounds(world, child));
    return bounds;
}

DioBounds dio_object_bounds(const DioWorld *world, DioId id) {
    const Object *object = placed_object(world, id);
    if (!object)
        return (DioBounds){0};
    DioBounds bounds = drawn_bounds(world, object);
    return bounds.low.x <= bounds.high.x ? bounds : object->bounds;
}

DioBounds dio_world_bounds(const DioWorld *world) {
    if (!world)
        return (DioBounds){0};
    DioBounds bounds = no_bounds;
    for (int storey = 0; world->columns && storey < world->storeys; storey++) {
        float top =
            storey_z(world, storey) + tree_node(world, storey, world->tree_height, 0, 0).top;
        bounds =
            join(bounds, (DioBounds){{0, 0, 0}, {(float)world->columns, (float)world->rows, top}});
    }
    for (int kind = DIO_KIND_SHAPE; kind <= DIO_KIND_SPRITE; kind++)
        FOR_EACH_OBJECT (object, world, kind)
            if (object->shown)
                bounds = join(bounds, object->bounds);
    return bounds.low.x <= bounds.high.x ? bounds : (DioBounds){0};
}
