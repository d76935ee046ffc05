// Finding the lights that reach a piece, and where on each column their shadows begin and end.
#include "render/kernel/lights.h"

#include "render/kernel/cone.h"
#include "render/kernel/shadows.h"
#include "render/kernel/slope.h"

// A piece, as each light needs it.
typedef struct Receiver {
    Lanes square, inverse_square; // of the length of the track's step
    const Track *track;
    const View *view;
    const Drawable *drawable;
    DioVec3 normal; // out of the side that is seen
    DioVec3 lift;   // a hair along it, so that the face does not shadow itself
    Extent extent;  // relative to the camera
    bool any_side;
} Receiver;

static DioVec3 lane_of(const Lanes vector[3], int lane) {
    return (DioVec3){vector[0].lane[lane], vector[1].lane[lane], vector[2].lane[lane]};
}

static void describe_receiver(const Strip *strip, const Piece *piece, const Track *track,
                              Receiver *receiver) {
    int left = __builtin_ctz(piece->columns), right = 31 - __builtin_clz(piece->columns);
    float low = lanes_least(&track->low), high = lanes_most(&track->high);
    // A parallelogram round the trapezium between the outer columns and those two places.
    DioVec3 corners[2][2];
    for (int i = 0; i < 4; i++)
        corners[i / 2][i % 2] =
            vec3_add(lane_of(track->start, i % 2 ? right : left),
                     vec3_scale(lane_of(track->step, i % 2 ? right : left), i / 2 ? high : low));
    DioVec3 near = vec3_lerp(corners[0][0], corners[0][1], 0.5f),
            far = vec3_lerp(corners[1][0], corners[1][1], 0.5f);
    DioVec3 along = vec3_scale(vec3_sub(far, near), 0.5f), across = vec3_sub(corners[1][1], far);
    if (!track->level && !track->sloped) {
        // On an upright face the top and bottom edges slant differently.
        float twist = fabsf(across.z - (corners[0][1].z - near.z)) / 2;
        across.z = (across.z + corners[0][1].z - near.z) / 2;
        along.z += twist;
    }
    receiver->track = track;
    receiver->view = &strip->view;
    receiver->drawable = &piece->drawable;
    receiver->extent = (Extent){vec3_lerp(near, far, 0.5f), {along, across}};
    receiver->normal =
        vec3_scale(face_normal(&piece->drawable.face), piece->drawable.reversed ? -1 : 1);
    receiver->any_side = piece->drawable.face.surface == DIO_SURFACE_SPRITE;
    FOR_EACH_PART (p) {
        WideF x = track->step[0].part[p], y = track->step[1].part[p], z = track->step[2].part[p];
        receiver->square.part[p] = x * x + y * y + z * z;
        receiver->inverse_square.part[p] = 1 / receiver->square.part[p];
    }
    float depth = vec3_length(receiver->extent.center) + vec3_length(along) + vec3_length(across);
    receiver->lift =
        vec3_scale(receiver->normal, 1e-4f + 8 * rounding_at(vec3_xy(strip->view.position)) +
                                         1e-6f * min_f(depth, 1000));
}

// What a light is worked out from.
typedef struct LitRange {
    Lanes offset[3]; // from the light to the track's start
    Lanes low, high; // what is still lit and within the radius, in each column
} LitRange;

static void start_light(const Receiver *receiver, const Lamp *lamp, DioVec3 from_light,
                        PieceLight *light, LitRange *range) {
    const Track *track = receiver->track;
    float inverse = 1 / lamp->radius, inverse_square = inverse * inverse;
    light->color = lamp->color;
    light->bend = vec3_scale(lamp->color, inverse_square); // until the peak is known
    light->spot = lamp->spot;
    light->holed = false;
    FOR_EACH_PART (p) {
        WideF x = range->offset[0].part[p] = track->start[0].part[p] + from_light.x;
        WideF y = range->offset[1].part[p] = track->start[1].part[p] + from_light.y;
        WideF z = range->offset[2].part[p] = track->start[2].part[p] + from_light.z;
        WideF dx = track->step[0].part[p], dy = track->step[1].part[p], dz = track->step[2].part[p];
        WideF middle = -(x * dx + y * dy + z * dz) * receiver->inverse_square.part[p];
        x += middle * dx;
        y += middle * dy;
        z += middle * dz;
        WideF miss = x * x + y * y + z * z, least = miss * inverse_square;
        WideF half = wide_sqrt(wide_max(lamp->radius * lamp->radius - miss, wide_f(0)) *
                               receiver->inverse_square.part[p]);
        light->peak.part[p] = 1 - least;
        light->curve.part[p] = receiver->square.part[p] * inverse_square;
        light->middle.part[p] = middle;
        light->lit.from.part[p] = wide_f(-INFINITY);
        light->lit.to.part[p] = wide_f(INFINITY);
        range->low.part[p] = wide_max(middle - half, track->low.part[p]);
        range->high.part[p] =
            wide_select(wide_less(least, wide_f(1)), wide_min(middle + half, track->high.part[p]),
                        wide_f(-INFINITY));
        if (lamp->spot) {
            light->lamp = lamp;
            light->least.part[p] = least;
            light->aim_start.part[p] = lanes_dot(range->offset, p, lamp->direction) * inverse;
            light->aim_step.part[p] = lanes_dot(track->step, p, lamp->direction) * inverse;
        }
    }
}

WIDE_INLINE WideMask still_lit(const LitRange *range, int p) {
    return wide_not(wide_less(range->high.part[p], range->low.part[p]));
}

// Sets the `all` ends from the columns that are still lit, as it makes no odds what the others do.
WIDE_INLINE void set_common_ends(const LitRange *range, Stretch *stretch) {
    Lanes from, to;
    FOR_EACH_PART (p) {
        from.part[p] = wide_select(still_lit(range, p), stretch->from.part[p], wide_f(-INFINITY));
        to.part[p] = wide_select(still_lit(range, p), stretch->to.part[p], wide_f(INFINITY));
    }
    stretch->all_from = lanes_most(&from);
    stretch->all_to = lanes_least(&to);
}

// Leaves out what is beyond a spotlight's cone, and finds its core. A cone of 180 degrees or more
// leaves nothing out, as a column may cross it twice.
static void aim_cone(PieceLight *light, LitRange *range) {
    const float spare = 0.002f; // for rounding
    float outer = light->lamp->cone_cosine - spare,
          inner = max_f(light->lamp->cone_cosine + 1 / light->lamp->cone_sharpness, 0) + spare;
    Stretch core;
    FOR_EACH_PART (p) {
        WideF from, to;
        if (outer > 0) {
            WideMask doubtful = cone_ends(light, p, outer, &from, &to);
            light->lit.from.part[p] = from = wide_select(doubtful, wide_f(-INFINITY), from);
            light->lit.to.part[p] = to = wide_select(doubtful, wide_f(INFINITY), to);
            range->low.part[p] = wide_max(from, range->low.part[p]);
            range->high.part[p] = wide_min(to, range->high.part[p]);
        }
        WideMask doubtful = cone_ends(light, p, inner, &from, &to);
        core.from.part[p] = wide_select(doubtful, wide_f(INFINITY), from);
        core.to.part[p] = to;
    }
    set_common_ends(range, &core);
    light->core_from = core.all_from;
    light->core_to = core.all_to;
}

// Narrows `from` and `to` to where s x step is at least `least`. Going by the sign bit makes a
// step of 0 come out right too.
WIDE_INLINE void clip_to_side(WideF least, WideF step, WideF *from, WideF *to) {
    WideMask leaves = wide_less_i((WideI)step, wide_i(0));
    WideF edge = least / step;
    *from = wide_max(wide_select(leaves, wide_f(-INFINITY), edge), *from);
    *to = wide_min(wide_select(leaves, edge, wide_f(INFINITY)), *to);
}

// A volume that may shadow some of a piece, and a bit for each of its sides that may cross the
// piece.
typedef struct Crossing {
    const Volume *volume;
    unsigned sides;
} Crossing;

static void aim_stencil(const Receiver *receiver, const Volume *volume, const LitRange *range,
                        Sampler *sampler) {
    const Track *track = receiver->track;
    DioVec3 reach = side_normal(volume, FACE_SIDE);
    const DioVec3 rows[] = {reach, side_normal(volume, LEFT_SIDE),
                            vec3_sub(reach, side_normal(volume, BOTTOM_SIDE))};
    Lanes start[3], step[3];
    for (int row = 0; row < 3; row++) {
        FOR_EACH_PART (p) {
            start[row].part[p] = lanes_dot(range->offset, p, rows[row]);
            step[row].part[p] = lanes_dot(track->step, p, rows[row]);
        }
        if (track->sloped)
            lanes_over_w(receiver->view, receiver->drawable, track, &start[row], &step[row]);
    }
    dio_aim_stencil(&volume->stencil, start, step, sampler);
}

// Casts one volume on the track. A shadow over an end of what is lit only shortens it; any other
// joins the light's shadows. False when out of memory.
WIDE_INLINE bool cast(const Strip *strip, const Receiver *receiver, Crossing crossing,
                      LitRange *range, PieceLight *light) {
    WideF froms[PARTS], tos[PARTS];
    FOR_EACH_PART (p) {
        froms[p] = wide_f(-INFINITY);
        tos[p] = wide_f(INFINITY);
    }
    for (unsigned sides = crossing.sides; sides; sides &= sides - 1) {
        int side = __builtin_ctz(sides);
        DioVec3 normal = side_normal(crossing.volume, side);
        FOR_EACH_PART (p)
            clip_to_side(crossing.volume->least[side] - lanes_dot(range->offset, p, normal),
                         lanes_dot(receiver->track->step, p, normal), &froms[p], &tos[p]);
    }
    bool holed = crossing.volume->stencil.image;
    WideMask inner[PARTS], any_inner = {0};
    FOR_EACH_PART (p) {
        WideF from = froms[p], to = tos[p], low = range->low.part[p], high = range->high.part[p];
        inner[p] = wide_not(wide_less(wide_min(to, high), wide_max(from, low)));
        if (!holed) {
            WideMask at_low = inner[p] & wide_not(wide_less(low, from)),
                     at_high = inner[p] & wide_not(wide_less(to, high));
            light->lit.from.part[p] = wide_select(at_low, to, light->lit.from.part[p]);
            light->lit.to.part[p] = wide_select(at_high, from, light->lit.to.part[p]);
            range->low.part[p] = wide_max(light->lit.from.part[p], low);
            range->high.part[p] = wide_min(light->lit.to.part[p], high);
            inner[p] &= wide_not(at_low | at_high);
        }
        any_inner |= inner[p];
    }
    if (!wide_any(any_inner))
        return true;
    if (!aligned_reserve(&strip->lists->shadows, light->end_shadow + 1)) {
        strip->scratch->out_of_memory = true;
        return false;
    }
    PieceShadow *shadow = &strip->lists->shadows.items[light->end_shadow++];
    FOR_EACH_PART (p) {
        shadow->dark.from.part[p] = wide_select(inner[p], froms[p], wide_f(INFINITY));
        shadow->dark.to.part[p] = wide_select(inner[p], tos[p], wide_f(-INFINITY));
    }
    shadow->dark.some_from = lanes_least(&shadow->dark.from);
    shadow->dark.some_to = lanes_most(&shadow->dark.to);
    set_common_ends(range, &shadow->dark);
    shadow->holed = holed;
    light->holed |= holed;
    if (holed)
        aim_stencil(receiver, crossing.volume, range, &shadow->stencil);
    return true;
}

WIDE_INLINE bool any_lit(const LitRange *range) {
    WideMask lit = {0};
    FOR_EACH_PART (p)
        lit |= still_lit(range, p);
    return wide_any(lit);
}

// Lists those of a batch of volumes that may shadow some of an extent, and returns how many. If one
// shadows all of it, this returns -1.
WIDE_INLINE int find_crossings(const Shadows *shadows, int batch, const Extent *extent, Arc arc,
                               Crossing crossings[ARCS]) {
    int count = 0;
    for (uint32_t left = volumes_in(shadows, batch, arc); left; left &= left - 1) {
        const Volume *volume = &shadows->volumes.items[batch * ARCS + __builtin_ctz(left)];
        Within within = sides_round(volume, extent, 2, 1);
        if (hides_all(volume, within))
            return -1;
        crossings[count] = (Crossing){volume, ALL_SIDES ^ within.all};
        count += within.some == ALL_SIDES;
    }
    return count;
}

// Among storeys, a light's first two volumes are mostly the floors under and over it.
WIDE_INLINE bool is_floored_off(const Shadows *shadows, const Extent *extent) {
    for (int i = 0; i < min_i(shadows->volumes.count, 2); i++) {
        const Volume *volume = &shadows->volumes.items[i];
        if (hides_all(volume, sides_round(volume, extent, 2, 1)))
            return true;
    }
    return false;
}

// False if the lamp gives the piece no light.
static bool find_light(const Strip *strip, const Receiver *receiver, const PlannedLamp *planned,
                       Arc arc, PieceLight *light) {
    const Lamp *lamp = &planned->lamp;
    Shadows *shadows = planned->shadows;
    DioVec3 from_light = vec3_add(vec3_sub(strip->view.position, lamp->position), receiver->lift);
    Extent extent = {vec3_add(receiver->extent.center, from_light),
                     {receiver->extent.edges[0], receiver->extent.edges[1]}};
    if (shadows && !shadows_ready(shadows) && !dio_build_shadows(strip->plan->world, shadows)) {
        strip->scratch->out_of_memory = true;
        return false;
    }
    // Most lights that give nothing are behind one of the faces nearest to them.
    int batches = shadows ? shadows->arcs.count : 0;
    if (shadows && strip->plan->world->storeys > 1 && is_floored_off(shadows, &extent))
        return false;
    LitRange range;
    for (int i = 0; i < max_i(batches, 1); i++) {
        Crossing crossings[ARCS];
        int count = batches ? find_crossings(shadows, i, &extent, arc, crossings) : 0;
        if (count < 0)
            return false;
        if (i == 0)
            start_light(receiver, lamp, from_light, light, &range);
        if (i == 0 && lamp->spot)
            aim_cone(light, &range);
        for (int k = 0; k < count; k++)
            if (!cast(strip, receiver, crossings[k], &range, light))
                return false;
        if (!any_lit(&range))
            return false;
    }

    // A column with no light is put out of the lamp's range, so an upright shadow edge costs
    // nothing.
    set_common_ends(&range, &light->lit);
    FOR_EACH_PART (p) {
        WideMask lit = still_lit(&range, p);
        light->peak.part[p] = (WideF)wide_keep(lit, (WideU)light->peak.part[p]);
        range.low.part[p] = wide_select(lit, range.low.part[p], wide_f(INFINITY));
        range.high.part[p] = wide_select(lit, range.high.part[p], wide_f(-INFINITY));
    }
    light->lit.some_from = lanes_least(&range.low);
    light->lit.some_to = lanes_most(&range.high);
    return true;
}

// Where the receiver is round each lamp of a batch.
typedef struct ReceiverArcs {
    VECTOR_ALIGNED int32_t start[STRIP], length[STRIP];
    float farthest[STRIP];
} ReceiverArcs;

// A bit for each lamp of a batch that is near enough to the receiver, and is not behind it. Those
// get their arcs.
static unsigned lamps_in_range(const Strip *strip, const Receiver *receiver, const LampBatch *batch,
                               ReceiverArcs *arcs) {
    DioVec3 center = vec3_add(receiver->extent.center, receiver->lift),
            along = receiver->extent.edges[0], normal = receiver->normal;
    float inverse = 1 / max_f(vec3_dot(along, along), 1e-20f),
          width = vec3_length(receiver->extent.edges[1]), column = (float)strip->column;
    unsigned found = 0;
    for (int i = 0; i < batch->count; i += LANES) {
        WideF x = (WideF)wide_load(batch->x + i) - center.x,
              y = (WideF)wide_load(batch->y + i) - center.y,
              z = (WideF)wide_load(batch->z + i) - center.z,
              reach = (WideF)wide_load(batch->radius + i) + width;
        unsigned behind =
            wide_bits(wide_less(x * normal.x + y * normal.y + z * normal.z, wide_f(0)));
        WideF nearest = wide_clamp((x * along.x + y * along.y + z * along.z) * inverse, -1, 1);
        WideF gap_x = x - nearest * along.x, gap_y = y - nearest * along.y,
              gap_z = z - nearest * along.z;
        WideMask near =
            wide_less(gap_x * gap_x + gap_y * gap_y + gap_z * gap_z, reach * reach) &
            wide_less((WideF)wide_load(batch->first_column + i), wide_f(column + STRIP)) &
            wide_less(wide_f(column), (WideF)wide_load(batch->end_column + i));
        found |=
            (wide_bits(near) << i) & ~(receiver->any_side ? 0 : (behind << i) & batch->shadowed);
        if (!(found >> i))
            continue;
        Arcs some = arcs_of(-x, -y, vec3_xy(along), vec3_xy(receiver->extent.edges[1]));
        wide_store(arcs->start + i, (WideU)some.start);
        wide_store(arcs->length + i, (WideU)some.length);
        wide_store(arcs->farthest + i, (WideU)some.farthest);
    }
    return found;
}

IndexRange dio_find_lights(const Strip *strip, const Piece *piece, const Track *track) {
    const Plan *plan = strip->plan;
    Scratch *scratch = strip->scratch;
    int first = strip->lists->lights.count;
    Receiver receiver;
    describe_receiver(strip, piece, track, &receiver);
    float longest_step = max_f(receiver.square.lane[__builtin_ctz(piece->columns)],
                               receiver.square.lane[31 - __builtin_clz(piece->columns)]);
    ReceiverArcs arcs;
    for (int i = 0; i < plan->lamp_batches.count; i++)
        for (unsigned near = lamps_in_range(strip, &receiver, &plan->lamp_batches.items[i], &arcs);
             near; near &= near - 1) {
            if (!aligned_reserve(&strip->lists->lights, strip->lists->lights.count + 1)) {
                scratch->out_of_memory = true;
                return (IndexRange){0, 0};
            }
            PieceLight *light = &strip->lists->lights.items[strip->lists->lights.count];
            light->first_shadow = light->end_shadow = strip->lists->shadows.count;
            int lane = __builtin_ctz(near);
            Arc arc = {arcs.start[lane], arcs.length[lane], arcs.farthest[lane]};
            if (!find_light(strip, &receiver, &plan->lamps.items[i * STRIP + lane], arc, light))
                continue;
            strip->lists->lights.count++;
            strip->lists->shadows.count = light->end_shadow;
            light->bend = vec3_scale(light->bend, lanes_most(&light->peak) * longest_step);
        }
    return (IndexRange){first, strip->lists->lights.count};
}
