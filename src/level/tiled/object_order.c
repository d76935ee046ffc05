// Which of a map's objects are placed, and in what order: props before their parts, floors as Tiled
// draws them, and all else as the file lists it.
#include "base/spelling.h"
#include "level/text.h"
#include "level/tiled/map.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PROP_DEPTH = 256 }; // more than a world allows, which then refuses them

typedef enum PlacingState { WAITING, PLACING, PLACED } PlacingState;

typedef struct ListedObject {
    LayerObject placed;
    PlacingState state;
    bool shares_name; // with a later prop
} ListedObject;

typedef struct ObjectList {
    TiledMap *map;
    ARRAY(ListedObject) all;
    Names props_by_name, props_by_id; // -> ListedObject
} ObjectList;

static ObjectRole role_of(const char *class_name) {
    ObjectRole role = class_name ? ROLE_WALL : ROLE_ENTITY;
    while (role < ROLE_ENTITY && strcmp(class_name, dio_tiled_role_classes[role]) != 0)
        role++;
    return role;
}

// ---- Listing, with warnings of what makes less than it seems to

static void warn_if_left_out(TiledMap *map, const MapLayer *layer, const cJSON *node) {
    Loader *loader = map->loader;
    const char *class_name = dio_tiled_class(loader, node, "");
    if (strcmp(class_name, "player") != 0 && (layer->visible || role_of(class_name) == ROLE_ENTITY))
        return;
    if (layer->visible) {
        dio_warn(loader, "this player is hidden, so it is left out");
        return;
    }
    json_visit(loader, layer->node);
    dio_warn(loader, "the layer '%s' is hidden, so its objects are left out", layer->name);
}

static void warn_of_near_class(TiledMap *map, const LayerObject *placed) {
    Loader *loader = map->loader;
    const MapObject *object = &placed->object;
    for (int role = 0; object->class_name && placed->role == ROLE_ENTITY && role < ROLE_ENTITY;
         role++)
        if (dio_is_near(object->class_name, dio_tiled_role_classes[role]))
            dio_warn(loader, "the class '%s' makes an entity: did you mean '%s'?",
                     object->class_name, dio_tiled_role_classes[role]);
    if (!object->class_name && object->name)
        dio_suspect_player(map->builder, object->name);
    if (!object->class_name && !object->art && placed->layer->hinted_role == DIO_LAYER_WALL) {
        json_visit(loader, placed->layer->node);
        dio_warn(loader,
                 "objects without a class in the layer '%s' make nothing: for walls, give each the "
                 "class 'wall'",
                 placed->layer->name);
    }
}

static ObjectRole role_of_stairs(Loader *loader, const LayerObject *placed) {
    Properties properties = placed->object.properties;
    if (dio_tiled_find_property(properties, "climbs"))
        return ROLE_STAIRS;
    loader->place.line = placed->line;
    if (dio_tiled_find_property(properties, "steps") ||
        dio_tiled_find_property(properties, "height") ||
        dio_tiled_find_property(properties, "char"))
        dio_warn(loader, "these stairs are an entity: for a flight of steps, say which way it goes "
                         "up, as with climbs = east");
    return ROLE_ENTITY;
}

static void list_layer(ObjectList *list, const MapLayer *layer) {
    TiledMap *map = list->map;
    Loader *loader = map->loader;
    FOR_EACH_ITEM (node, loader, layer->node, "objects") {
        LayerObject placed = {.layer = layer};
        MapObject *object = &placed.object;
        int faults = loader->faults;
        if (!layer->visible || !dio_tiled_read_object(map, node, object)) {
            if (loader->faults == faults)
                warn_if_left_out(map, layer, node);
            continue;
        }
        json_visit(loader, node);
        placed.line = loader->place.line;
        placed.role = role_of(object->class_name);
        warn_of_near_class(map, &placed);
        if (!object->class_name && !object->art)
            placed.role = ROLE_TARGET;
        if (layer->mode != BLEND_NORMAL && object->art) {
            json_visit(loader, layer->node);
            dio_warn(
                loader,
                "the blend mode of the layer '%s' is left out: only tile and image layers have one",
                layer->name);
        }
        object->properties = dio_tiled_merge(map, layer->properties, object->properties);
        if (object->class_name && strcmp(object->class_name, "stairs") == 0)
            placed.role = role_of_stairs(loader, &placed);
        if (dio_spend(loader, 2 * sizeof(ListedObject)))
            dio_allocated(loader, array_push(&list->all, (ListedObject){.placed = placed}));
    }
}

// ---- References

// Notes the ids that properties refer to, and warns of those that are not among `listed`.
static void note_references(Loader *loader, Properties properties, const IntMap *listed,
                            IntMap *referred) {
    for (int i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        int id;
        if (property->kind != PROPERTY_OBJECT || dio_is_word(property->name, "prop") ||
            !dio_scan_whole(property->value, 1, INT_MAX, &id))
            continue;
        loader->place = property->place;
        if (!int_map_get(listed, (uint64_t)id))
            dio_warn(loader, "the property '%s' refers to object %d, which is hidden or deleted",
                     property->name, id);
        else if (!int_map_get(referred, (uint64_t)id))
            dio_int_map_add(loader, referred, (uint64_t)id, 1);
    }
}

static void drop_unused_targets(ObjectList *list) {
    Loader *loader = list->map->loader;
    ListedObject *all = list->all.items;
    IntMap listed = {0}, referred = {0};
    for (int i = 0; i < list->all.count; i++)
        if (!int_map_get(&listed, (uint64_t)all[i].placed.object.id))
            dio_int_map_add(loader, &listed, (uint64_t)all[i].placed.object.id, 1);
    note_references(loader, list->map->properties, &listed, &referred);
    for (int i = 0; i < list->all.count; i++) {
        Properties properties = all[i].placed.object.properties;
        if (dio_tiled_work(list->map, (uint64_t)properties.count))
            note_references(loader, properties, &listed, &referred);
    }
    int kept = 0;
    for (int i = 0; i < list->all.count; i++)
        if (all[i].placed.role != ROLE_TARGET ||
            int_map_get(&referred, (uint64_t)all[i].placed.object.id))
            all[kept++] = all[i];
    list->all.count = kept;
    free(listed.slots);
    free(referred.slots);
}

// Gives each shape or prop the object that its property `move` refers to.
static void find_ways(ObjectList *list) {
    ListedObject *all = list->all.items;
    IntMap by_id = {0}; // -> index, counting from 1; made when first needed
    for (int i = 0; i < list->all.count; i++) {
        LayerObject *placed = &all[i].placed;
        const Property *move = dio_tiled_find_property(placed->object.properties, "move");
        int id;
        if (!move || move->kind != PROPERTY_OBJECT || placed->role == ROLE_ENTITY ||
            placed->role == ROLE_LIGHT || !dio_scan_whole(move->value, 1, INT_MAX, &id))
            continue;
        for (int k = by_id.count ? list->all.count : 0; k < list->all.count; k++)
            if (!int_map_get(&by_id, (uint64_t)all[k].placed.object.id))
                dio_int_map_add(list->map->loader, &by_id, (uint64_t)all[k].placed.object.id,
                                (uint32_t)k + 1);
        uint32_t found = int_map_get(&by_id, (uint64_t)id);
        placed->way = found ? &all[found - 1].placed : NULL;
    }
    free(by_id.slots);
}

// ---- Props

static void index_prop(ObjectList *list, ListedObject *prop) {
    Loader *loader = list->map->loader;
    const MapObject *object = &prop->placed.object;
    const Property *named = dio_tiled_find_property(object->properties, "name");
    const char *name = object->name ? object->name : named ? dio_trimmed(loader, named->value) : "";
    const char *id = dio_keep_text(loader, "%d", object->id);
    prop->placed.code = dio_keep_text(loader, "%d", (int)(prop - list->all.items));
    ListedObject *first = dio_names_get(&list->props_by_name, name);
    if (first)
        first->shares_name = true;
    else if (*name)
        dio_allocated(loader, dio_names_set(&list->props_by_name, name, prop));
    if (id && object->id && !dio_names_get(&list->props_by_id, id))
        dio_allocated(loader, dio_names_set(&list->props_by_id, id, prop));
}

// The prop that an object's property `prop` names, or refers to by its id. 0 refers to nothing.
static ListedObject *find_parent(ObjectList *list, const MapObject *object) {
    Loader *loader = list->map->loader;
    const Property *property = dio_tiled_find_property(object->properties, "prop");
    if (!property || property->kind == PROPERTY_LIST)
        return NULL;
    const char *text = dio_trimmed(loader, property->value);
    ListedObject *named =
        property->kind == PROPERTY_OBJECT ? NULL : dio_names_get(&list->props_by_name, text);
    ListedObject *parent = named ? named : dio_names_get(&list->props_by_id, text);
    loader->place = property->place;
    if (named && named->shares_name)
        dio_warn(loader,
                 "several props are named '%s', and this joins the first: choose one with a "
                 "property of the type object",
                 text);
    if (!parent && *text && strcmp(text, "0") != 0)
        dio_warn(
            loader,
            "no visible object of the class 'prop' has the name or id '%s', so this joins none. "
            "Name the property 'game.prop' if it is the game's own",
            text);
    return parent;
}

// It recurses, to place a prop before its parts.
static void place(ObjectList *list, ListedObject *listed, int depth) {
    Loader *loader = list->map->loader;
    if (listed->state != WAITING || dio_loader_stopped(loader))
        return;
    listed->state = PLACING;
    ListedObject *parent =
        listed->placed.role == ROLE_TARGET ? NULL : find_parent(list, &listed->placed.object);
    if (parent && parent->state == PLACING)
        dio_warn(loader, "these props are parts of each other, so this one joins none");
    else if (parent && depth == MAX_PROP_DEPTH)
        dio_past_limit(loader, "props are nested too deeply");
    else if (parent)
        place(list, parent, depth + 1);
    if (parent && parent->state == PLACED)
        listed->placed.parent_code = parent->placed.code;
    if (!dio_loader_stopped(loader))
        dio_tiled_place_object(list->map, &listed->placed);
    listed->state = PLACED;
}

// ---- Draw order

// Whether Tiled's draw order says which of two such objects shows where they lie in one plane.
static bool lies_flat(const LayerObject *placed) {
    return placed->role == ROLE_FLOOR || placed->role == ROLE_PIXEL_FLOOR ||
           (placed->role == ROLE_BOX && placed->object.art);
}

typedef struct DrawKey {
    float y;
    int index;
} DrawKey;

static int top_down(const void *a, const void *b) {
    const DrawKey *one = a, *other = b;
    return one->y != other->y ? (one->y > other->y) - (one->y < other->y)
                              : one->index - other->index;
}

// Places the objects from `first` to before `end`, which are one layer's. Of two shapes in a plane
// the later shows, so a floor waits for those that Tiled draws before it. None is moved earlier,
// which keeps a cloth above the table that it follows.
static void place_layer(ObjectList *list, int first, int end) {
    Loader *loader = list->map->loader;
    const cJSON *layer = list->all.items[first].placed.layer->node;
    loader->place = list->map->place;
    bool sorted = !dio_is_word(dio_json_text(loader, layer, "draworder", ""), "index");
    ARRAY(DrawKey) flat = {0};
    for (int i = first; sorted && i < end; i++)
        if (lies_flat(&list->all.items[i].placed))
            dio_allocated(
                loader,
                array_push(&flat, (DrawKey){list->all.items[i].placed.object.position.y, i}));
    if (flat.count > 1)
        qsort(flat.items, (size_t)flat.count, sizeof *flat.items, top_down);
    for (int i = first, next = 0; i < end; i++) {
        if (!sorted || !lies_flat(&list->all.items[i].placed))
            place(list, &list->all.items[i], 0);
        for (; next < flat.count && flat.items[next].index <= i; next++)
            place(list, &list->all.items[flat.items[next].index], 0);
    }
    free(flat.items);
}

void dio_tiled_place_objects(TiledMap *map) {
    ObjectList list = {.map = map};
    map->loader->place = map->place;
    for (int i = 0; i < map->layers.count; i++)
        list_layer(&list, &map->layers.items[i]);
    drop_unused_targets(&list);
    find_ways(&list);
    ListedObject *all = list.all.items;
    for (int i = 0; i < list.all.count; i++)
        if (all[i].placed.role == ROLE_PROP)
            index_prop(&list, &all[i]);
    for (int i = 0; i < list.all.count; i++)
        if (all[i].placed.role == ROLE_PROP)
            place(&list, &all[i], 0);
    for (int first = 0, end = 0; first < list.all.count; first = end) {
        while (end < list.all.count && all[end].placed.layer == all[first].placed.layer)
            end++;
        place_layer(&list, first, end);
    }
    free(all);
    free(list.props_by_name.slots);
    free(list.props_by_id.slots);
}
