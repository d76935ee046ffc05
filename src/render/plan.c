#include "render/plan.h"

#include "asset/image.h"
#include "base/color.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// ---- Sorting and binning

// Orders the items by their far depth, which puts a floor after what stands on it. The order only
// saves work, so a float's top 24 bits are enough. Each entry is a key above an index.
static bool sort_items(Plan *plan) {
    int count = plan->items.count;
    if (!array_reserve(&plan->order, count) || !array_reserve(&plan->order_spare, count))
        return false;
    // Three passes by radix end in `order`. A few items are quicker to insert there one by one.
    bool few = count <= 32;
    uint64_t *from = plan->order_spare.items, *to = plan->order.items;
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &plan->items.items[i].far, sizeof bits);
        from[i] = (uint64_t)((bits >> 31 ? ~bits : bits | 1u << 31) >> 8) << 40 | (uint64_t)i;
        if (!few)
            continue;
        int at = i;
        for (; at > 0 && to[at - 1] > from[i]; at--)
            to[at] = to[at - 1];
        to[at] = from[i];
    }
    for (int shift = 40; shift < 64 && !few; shift += 8) {
        int starts[257] = {0};
        for (int i = 0; i < count; i++)
            starts[(from[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            starts[digit + 1] += starts[digit];
        for (int i = 0; i < count; i++)
            to[starts[from[i] >> shift & 255]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    return true;
}

// The columns of the `nth` of some things, and its index.
typedef ColumnSpan SpanFn(const Plan *plan, int nth, int *index);

static ColumnSpan item_span(const Plan *plan, int nth, int *index) {
    *index = (int)(uint32_t)plan->order.items[nth];
    return plan->items.items[*index].columns;
}

static ColumnSpan decal_span(const Plan *plan, int nth, int *index) {
    *index = nth;
    return plan->decals.items[nth].item.columns;
}

static inline bool fill_bins(const Plan *plan, SpanFn *span_of, int count, Bins *bins) {
    int strips = strip_count(&plan->view);
    if (!array_reserve(&bins->starts, strips + 2))
        return false;
    // Counts go in two places on, so that summing and then filling leaves each start where it
    // belongs.
    int *starts = memset(bins->starts.items, 0, (size_t)(strips + 2) * sizeof *starts);
    for (int filling = 0; filling < 2; filling++) {
        for (int i = 0, index; i < count; i++) {
            ColumnSpan span = span_of(plan, i, &index);
            for (int strip = span.first / STRIP; strip <= (span.end - 1) / STRIP; strip++)
                if (filling)
                    bins->entries.items[starts[strip + 1]++] = index;
                else
                    starts[strip + 2]++;
        }
        for (int strip = 0; !filling && strip < strips; strip++)
            if (__builtin_add_overflow(starts[strip + 2], starts[strip + 1], &starts[strip + 2]))
                return false;
        if (!array_reserve(&bins->entries, starts[strips + 1]))
            return false;
    }
    return true;
}

// ---- Lights

// Gives the cache a place for each of a world's lights, and forgets those of any other.
static bool fit_cache(ShadowCache *cache, const DioWorld *world) {
    if (cache->world_token != world->white) {
        dio_texture_release(cache->world_token);
        cache->world_token = dio_texture_retain(world->white);
        for (int i = 0; i < cache->lights.count; i++)
            atomic_store(&cache->lights.items[i].state, SHADOWS_STALE);
    }
    int count = world->objects[DIO_KIND_LIGHT].count;
    if (!array_reserve(&cache->lights, count))
        return false;
    while (cache->lights.count < count)
        memset(&cache->lights.items[cache->lights.count++], 0, sizeof(Shadows));
    return true;
}

void dio_shadow_cache_free(ShadowCache *cache) {
    for (int i = 0; i < cache->lights.count; i++) {
        free(cache->lights.items[i].volumes.memory);
        free(cache->lights.items[i].arcs.memory);
        free(cache->lights.items[i].casters.items);
    }
    free(cache->lights.items);
    dio_texture_release(cache->world_token);
}

static Shadows *shadows_of(Plan *plan, int light, const Lamp *lamp) {
    Shadows *shadows = &plan->shadows.lights.items[light];
    if (shadows->radius != lamp->radius || shadows->position.x != lamp->position.x ||
        shadows->position.y != lamp->position.y || shadows->position.z != lamp->position.z ||
        dio_changed_near(plan->world, shadows->change_count, lamp->position, lamp->radius)) {
        atomic_store_explicit(&shadows->state, SHADOWS_STALE, memory_order_relaxed);
        shadows->position = lamp->position;
        shadows->radius = lamp->radius;
    }
    shadows->change_count = plan->world->change_count;
    return shadows;
}

// Counts in the lamp that has just been planned.
static bool batch_lamp(Plan *plan, const Lamp *lamp, ColumnSpan columns) {
    if (plan->lamps.count++ % STRIP == 0 && !aligned_push(&plan->lamp_batches, (LampBatch){0}))
        return false;
    LampBatch *batch = &plan->lamp_batches.items[plan->lamp_batches.count - 1];
    DioVec3 at = vec3_sub(lamp->position, plan->view.position);
    int i = batch->count++;
    batch->x[i] = at.x;
    batch->y[i] = at.y;
    batch->z[i] = at.z;
    batch->radius[i] = lamp->radius;
    batch->first_column[i] = (float)columns.first;
    batch->end_column[i] = (float)columns.end;
    batch->shadowed |= (unsigned)lamp->casts_shadow << i;
    return true;
}

static bool plan_lamps(Plan *plan, const DioCamera *camera, ColumnSpan columns) {
    const DioWorld *world = plan->world;
    const View *view = &plan->view;
    int count = world->objects[DIO_KIND_LIGHT].count;
    if (!fit_cache(&plan->shadows, world) || !array_reserve(&plan->lamps, count))
        return false;

    DioVec2 stretch = {vec2_length(view->right), vec2_length(view->forward)};
    for (int i = 0; i < count; i++) {
        const Object *light = &world->objects[DIO_KIND_LIGHT].items[i];
        Item cover = {.columns = columns};
        if (!light->light.on_camera) {
            DioVec2 at = view_turn(view, vec3_xy(light->pose.position)),
                    reach = vec2_scale(stretch, light->light.radius);
            DioVec2 square[4] = {{at.x - reach.x, at.y - reach.y},
                                 {at.x + reach.x, at.y - reach.y},
                                 {at.x + reach.x, at.y + reach.y},
                                 {at.x - reach.x, at.y + reach.y}};
            if (at.y + reach.y < view->near || !dio_cover_columns(view, square, 4, &cover))
                continue;
        }
        PlannedLamp *planned = &plan->lamps.items[plan->lamps.count];
        if (!dio_lamp_of(world, light, &(Transform){camera->position, camera->angle},
                         &planned->lamp))
            continue;
        planned->shadows = planned->lamp.casts_shadow ? shadows_of(plan, i, &planned->lamp) : NULL;
        if (!batch_lamp(plan, &planned->lamp, cover.columns))
            return false;
    }
    return true;
}

// ---- The panorama and the cutaway

static bool plan_sky(Plan *plan, const DioCamera *camera) {
    const DioWorldSettings *settings = &plan->world->settings;
    Sky *sky = &plan->sky;
    sky->color =
        DIO_BLACK | (settings->fog_distance > 0 ? settings->fog_color : settings->background_color);
    sky->image = NULL;
    if (!settings->background || plan->picking)
        return true;

    int width = plan->view.width, height = plan->view.height;
    int columns = (width + STRIP - 1) / STRIP * STRIP;
    float focal = focal_length(camera, width),
          horizon = (float)height / 2 + focal * tangent(camera->pitch);
    if (!array_reserve(&sky->turns, columns) || !array_reserve(&sky->climbs, height) ||
        !array_reserve(&sky->columns, columns))
        return false;
    if (sky->focal != focal || sky->turns.count != width)
        for (int x = 0; x < columns; x++)
            sky->turns.items[x] =
                dio_angle_of((DioVec2){focal, (float)(width - 1) / 2 - (float)x}) / 360;
    if (sky->focal != focal || sky->horizon != horizon || sky->climbs.count != height)
        for (int y = 0; y < height; y++)
            sky->climbs.items[y] = dio_angle_of((DioVec2){focal, (float)y + 0.5f - horizon}) / 360;
    sky->turns.count = width;
    sky->climbs.count = height;
    sky->focal = focal;
    sky->horizon = horizon;

    float copies = (float)max_i(settings->background_repeat, 1);
    float texels_a_pixel =
        copies * (float)settings->background->levels[0].width / (6.2831853f * focal);
    sky->image =
        &settings->background->levels[mip_level(plan->world, settings->background, texels_a_pixel)];
    float heading = dio_angle_between(camera->angle, 0) / 360, texels = (float)sky->image->width;
    sky->texels_a_turn = copies * texels;
    for (int x = 0; x < columns; x++) {
        float place = (sky->turns.items[x] + heading) * copies;
        sky->columns.items[x] =
            (int32_t)min_f((place - (float)floor_i(place)) * texels, texels - 1);
    }
    return true;
}

static const Cutaway *plan_cutaway(Plan *plan, const DioCamera *camera) {
    const View *view = &plan->view;
    const Object *figure = world_object(plan->world, camera->follow);
    if (!figure || figure->kind == DIO_KIND_TILE || camera->view != DIO_VIEW_ROOM)
        return NULL;
    // The way to the eye, times k.
    DioVec3 foot = figure->pose.position;
    DioVec3 to_eye = vec3_add(vec3_scale(vec3_sub(view->position, foot), view->k),
                              vec3_at(vec2_scale(view->forward_step, -1), view->squash));
    float length = vec2_length(vec3_xy(to_eye));
    DioBounds bounds = dio_object_bounds(plan->world, figure->id);
    plan->own_cutaway = (Cutaway){.foot = foot,
                                  .to_eye = vec2_scale(vec3_xy(to_eye), 1 / length),
                                  .rise = to_eye.z / length,
                                  .radius = (bounds.high.x - bounds.low.x) / 2,
                                  .reach = length / view->k};
    return length > 0 ? &plan->own_cutaway : NULL;
}

// A storey fades in over the last of the figure's climb to it, and all do at the end of a glide.
static void plan_storeys(Plan *plan, const DioCamera *camera) {
    const DioWorld *world = plan->world;
    bool chosen = camera->view == DIO_VIEW_ROOM && camera->storey > 0;
    plan->cuts_storeys = world->storeys > 1 && (chosen || plan->cutaway);
    float climb = 0.25f * min_f(world->storey_height, 1);
    const float glide = 2; // units from the figure
    float reach = plan->cutaway ? plan->cutaway->reach : plan->view.w0 / plan->view.k;
    plan->shown_storeys = 0;
    for (int storey = 0; storey <= world->storeys; storey++) {
        float presence = 1;
        if (plan->cuts_storeys && storey > 0) {
            presence =
                chosen
                    ? (float)(storey < camera->storey)
                    : smoothstep((plan->cutaway->foot.z - storey_z(world, storey)) / climb + 1.1f);
            presence = max_f(presence, 1 - smoothstep(reach / glide));
        }
        plan->storey_presence[storey] = presence;
        if (storey < world->storeys && presence * 255 >= 0.5f)
            plan->shown_storeys |= 1u << storey;
    }
}

bool dio_plan_frame(Plan *plan, const DioWorld *world, const DioCamera *camera, int width,
                    int height, ColumnSpan columns, bool picking, DioError *error) {
    if (!dio_image_check_size(width, height, error) ||
        !dio_view_init(&plan->view, camera, width, height, error))
        return false;
    plan->world = world;
    plan->picking = picking;
    plan->tie = (Tie){2e-4f + 16 * rounding_at(vec3_xy(camera->position)), 5e-5f};
    plan->cutaway = plan_cutaway(plan, camera);
    plan_storeys(plan, camera);
    plan->explored_only = camera->explored_only && camera->view == DIO_VIEW_ROOM;
    plan->ambient = color_to_vec3(world->settings.ambient);
    plan->fog =
        world->settings.fog_distance > 0 ? 1 / max_f(world->settings.fog_distance, 1e-20f) : 0;
    plan->lamps.count = plan->lamp_batches.count = plan->decals.count = 0;

    bool planned =
        plan_sky(plan, camera) && dio_plan_items(plan, camera, columns) && sort_items(plan) &&
        fill_bins(plan, item_span, plan->items.count, &plan->item_bins) &&
        (picking || (plan_lamps(plan, camera, columns) && dio_plan_decals(plan, columns))) &&
        (!plan->decals.count || fill_bins(plan, decal_span, plan->decals.count, &plan->decal_bins));
    return planned || dio_out_of_memory(error);
}

void dio_plan_free(Plan *plan) {
    dio_shadow_cache_free(&plan->shadows);
    void *arrays[] = {plan->items.items,
                      plan->order.items,
                      plan->order_spare.items,
                      plan->item_bins.starts.items,
                      plan->item_bins.entries.items,
                      plan->decals.items,
                      plan->decal_bins.starts.items,
                      plan->decal_bins.entries.items,
                      plan->lamps.items,
                      plan->lamp_batches.memory,
                      plan->sky.turns.items,
                      plan->sky.climbs.items,
                      plan->sky.columns.items};
    for (int i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}
