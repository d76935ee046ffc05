// Finding the lights that reach a piece, and where on each column their shadows begin and end.
#include "render/kernel/glow.h"

#include "render/kernel/shadows.h"

// A piece, as each light needs it.
typedef struct Receiver {
    Lanes square, inverse_square; // of the length of the track's step
    const Track *track;
    DioVec3 normal; // out of the side that is seen
    DioVec3 lift;   // a hair along it, so that the face does not shadow itself
    Extent extent;  // relative to the camera
    float radius;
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
    if (!track->level) {
        // On an upright face the top and bottom edges slant differently.
        float twist = fabsf(across.z - (corners[0][1].z - near.z)) / 2;
        across.z = (across.z + corners[0][1].z - near.z) / 2;
        along.z += twist;
    }
    receiver->track = track;
    receiver->extent = (Extent){vec3_lerp(near, far, 0.5f), {along, across}};
    receiver->radius = vec3_length(along) + vec3_length(across);
    receiver->normal =
        vec3_scale(face_normal(&piece->drawable.face), piece->drawable.reversed ? -1 : 1);
    receiver->any_side = piece->drawable.face.surface == DIO_SURFACE_SPRITE;
    FOR_EACH_PART (p) {
        WideF x = track->step[0].part[p], y = track->step[1].part[p], z = track->step[2].part[p];
        receiver->square.part[p] = x * x + y * y + z * z;
        receiver->inverse_square.part[p] = 1 / receiver->square.part[p];
    }
    float depth = vec3_length(receiver->extent.center) + receiver->radius;
    receiver->lift =
        vec3_scale(receiver->normal, 1e-4f + 8 * rounding_at(vec3_xy(strip->view.position)) +
                                         1e-6f * min_f(depth, 1000));
}

// What a glow is worked out from.
typedef struct Beam {
    Lanes offset[3]; // from the light to the track's start
    Lanes low, high; // what is still lit and within the radius, in each column
} Beam;

// Returns whether any column is within the radius.
static bool start_glow(const Receiver *receiver, const Lamp *lamp, DioVec3 from_light,
                       PieceLight *glow, Beam *beam) {
    const Track *track = receiver->track;
    float inverse = 1 / lamp->radius, inverse_square = inverse * inverse;
    unsigned reached = 0;
    glow->lamp = lamp;
    FOR_EACH_PART (p) {
        WideF x = beam->offset[0].part[p] = track->start[0].part[p] + from_light.x;
        WideF y = beam->offset[1].part[p] = track->start[1].part[p] + from_light.y;
        WideF z = beam->offset[2].part[p] = track->start[2].part[p] + from_light.z;
        WideF dx = track->step[0].part[p], dy = track->step[1].part[p], dz = track->step[2].part[p];
        WideF middle = -(x * dx + y * dy + z * dz) * receiver->inverse_square.part[p];
        x += middle * dx;
        y += middle * dy;
        z += middle * dz;
        WideF miss = x * x + y * y + z * z, least = miss * inverse_square;
        WideF half = wide_sqrt(wide_max(lamp->radius * lamp->radius - miss, wide_f(0)) *
                               receiver->inverse_square.part[p]);
        glow->least.part[p] = least;
        glow->curve.part[p] = receiver->square.part[p] * inverse_square;
        glow->middle.part[p] = middle;
        glow->lit.from.part[p] = wide_f(-INFINITY);
        glow->lit.to.part[p] = wide_f(INFINITY);
        beam->low.part[p] = wide_max(middle - half, track->low.part[p]);
        beam->high.part[p] =
            wide_select(wide_less(least, wide_f(1)), wide_min(middle + half, track->high.part[p]),
                        wide_f(-INFINITY));
        reached |= wide_bits(wide_not(wide_less(beam->high.part[p], beam->low.part[p])));
        if (lamp->spot) {
            glow->aim_start.part[p] = lanes_dot(beam->offset, p, lamp->direction) * inverse;
            glow->aim_step.part[p] = lanes_dot(track->step, p, lamp->direction) * inverse;
        }
    }
    return reached;
}

WIDE_INLINE WideMask still_lit(const Beam *beam, int p) {
    return wide_not(wide_less(beam->high.part[p], beam->low.part[p]));
}

// Sets the `all` ends from the columns that are still lit, as it makes no odds what the others do.
static void set_common_ends(const Beam *beam, Stretch *stretch) {
    Lanes from, to;
    FOR_EACH_PART (p) {
        from.part[p] = wide_select(still_lit(beam, p), stretch->from.part[p], wide_f(-INFINITY));
        to.part[p] = wide_select(still_lit(beam, p), stretch->to.part[p], wide_f(INFINITY));
    }
    stretch->all_from = lanes_most(&from);
    stretch->all_to = lanes_least(&to);
}

// Casts one volume on the track. A shadow over an end of what is lit only shortens it; any other
// is left in `shade`, and then this returns true.
static bool cast(const Track *track, const VolumeBatch *batch, int lane, Beam *beam,
                 PieceLight *glow, PieceShadow *shade) {
    bool holed = batch->holed >> lane & 1;
    unsigned inner = 0;
    FOR_EACH_PART (p) {
        for (int row = 0; row < 3; row++) {
            DioVec3 axes = {batch->rows[row][0][lane], batch->rows[row][1][lane],
                            batch->rows[row][2][lane]};
            shade->start[row].part[p] = lanes_dot(beam->offset, p, axes);
            shade->step[row].part[p] = lanes_dot(track->step, p, axes);
        }
        WideF start[VOLUME_SIDES], step[VOLUME_SIDES], from = wide_f(-INFINITY),
                                                       to = wide_f(INFINITY);
        volume_sides(shade->start[REACH].part[p], shade->start[ACROSS].part[p],
                     shade->start[DOWN].part[p], 1, start);
        volume_sides(shade->step[REACH].part[p], shade->step[ACROSS].part[p],
                     shade->step[DOWN].part[p], 0, step);
        for (int side = 0; side < VOLUME_SIDES; side++) {
            // Going by the sign bit makes a step of 0 come out right too.
            WideMask leaves = wide_less_i((WideI)step[side], wide_i(0));
            WideF edge = -start[side] / step[side];
            from = wide_select(leaves, from, wide_max(edge, from));
            to = wide_select(leaves, wide_min(edge, to), to);
        }
        WideF low = beam->low.part[p], high = beam->high.part[p];
        WideMask falls = wide_not(wide_less(wide_min(to, high), wide_max(from, low)));
        if (!holed) {
            WideMask at_low = falls & wide_not(wide_less(low, from)),
                     at_high = falls & wide_not(wide_less(to, high));
            glow->lit.from.part[p] = wide_select(at_low, to, glow->lit.from.part[p]);
            glow->lit.to.part[p] = wide_select(at_high, from, glow->lit.to.part[p]);
            beam->low.part[p] =
                wide_select(at_low & at_high, wide_f(INFINITY), wide_select(at_low, to, low));
            beam->high.part[p] =
                wide_select(at_low & at_high, wide_f(-INFINITY), wide_select(at_high, from, high));
            falls ^= at_low | at_high;
        }
        shade->dark.from.part[p] = wide_select(falls, from, wide_f(INFINITY));
        shade->dark.to.part[p] = wide_select(falls, to, wide_f(-INFINITY));
        inner |= wide_bits(falls);
    }
    return inner;
}

// Casts the volumes that `touching` has a bit for. False if no light is left.
static bool cast_batch(Scratch *scratch, const Track *track, const Shadows *shadows, int index,
                       unsigned touching, Beam *beam, PieceLight *glow) {
    const VolumeBatch *batch = &shadows->batches.items[index];
    for (; touching; touching &= touching - 1) {
        int lane = __builtin_ctz(touching);
        if (!aligned_reserve(&scratch->shades, glow->end_shade + 1)) {
            scratch->out_of_memory = true;
            return false;
        }
        PieceShadow *shade = &scratch->shades.items[glow->end_shade];
        if (cast(track, batch, lane, beam, glow, shade)) {
            shade->stencil =
                batch->holed >> lane & 1 ? &shadows->stencils.items[index * STRIP + lane] : NULL;
            shade->dark.some_from = lanes_least(&shade->dark.from);
            shade->dark.some_to = lanes_most(&shade->dark.to);
            set_common_ends(beam, &shade->dark);
            glow->end_shade++;
        }
        unsigned lit = 0;
        FOR_EACH_PART (p)
            lit |= wide_bits(still_lit(beam, p));
        if (!lit)
            return false;
    }
    return true;
}

// Whether a box may come between the light and a flat extent, as seen from above.
static bool may_intervene(DioBounds box, const Extent *extent) {
    DioVec2 way = vec3_xy(extent->center);
    DioVec2 middle = vec3_xy(vec3_lerp(box.low, box.high, 0.5f)),
            half = vec2_sub(vec3_xy(box.high), middle);
    DioVec2 a = vec3_xy(extent->edges[0]), b = vec3_xy(extent->edges[1]);
    float aside = fabsf(way.y) * half.x + fabsf(way.x) * half.y + fabsf(vec2_cross(way, a)) +
                  fabsf(vec2_cross(way, b));
    float ahead = fabsf(way.x) * half.x + fabsf(way.y) * half.y + fabsf(vec2_dot(way, a)) +
                  fabsf(vec2_dot(way, b));
    return fabsf(vec2_cross(way, middle)) <= aside &&
           fabsf(vec2_dot(way, middle) - vec2_dot(way, way) / 2) <= ahead + vec2_dot(way, way) / 2;
}

// False if the lamp gives the piece no light.
static bool find_glow(const Strip *strip, const Receiver *receiver, const PlannedLamp *planned,
                      PieceLight *glow) {
    const Lamp *lamp = &planned->lamp;
    Shadows *shadows = planned->shadows;
    DioVec3 from_light = vec3_add(vec3_sub(strip->view.position, lamp->position), receiver->lift);
    Extent extent = receiver->extent;
    extent.center = vec3_add(extent.center, from_light);
    float reach = lamp->radius + receiver->radius;
    Beam beam;
    if (vec3_dot(extent.center, extent.center) >= reach * reach ||
        (shadows && !receiver->any_side && vec3_dot(extent.center, receiver->normal) >= 0) ||
        !start_glow(receiver, lamp, from_light, glow, &beam))
        return false;

    if (shadows && !dio_build_shadows(strip->plan->world, shadows)) {
        strip->scratch->out_of_memory = true;
        return false;
    }
    for (int i = 0; shadows && i < shadows->batches.count; i++) {
        if (i > 0 && !may_intervene(shadows->batches.items[i].box, &extent))
            continue;
        Overlap overlap = overlap_batch(&shadows->batches.items[i], &extent, 2, 1);
        if (overlap.containing ||
            !cast_batch(strip->scratch, receiver->track, shadows, i, overlap.touching, &beam, glow))
            return false;
    }

    // A column with no light is put out of the lamp's range, so an upright shadow edge costs
    // nothing.
    set_common_ends(&beam, &glow->lit);
    FOR_EACH_PART (p) {
        WideMask lit = still_lit(&beam, p);
        glow->least.part[p] = wide_select(lit, glow->least.part[p], wide_f(1));
        beam.low.part[p] = wide_select(lit, beam.low.part[p], wide_f(INFINITY));
        beam.high.part[p] = wide_select(lit, beam.high.part[p], wide_f(-INFINITY));
    }
    glow->lit.some_from = lanes_least(&beam.low);
    glow->lit.some_to = lanes_most(&beam.high);
    return true;
}

float dio_gather_glows(Strip *strip, const Piece *piece, const Track *track) {
    const Bins *bins = &strip->plan->lamp_bins;
    Scratch *scratch = strip->scratch;
    int first = bins->starts.items[strip->column / STRIP],
        end = bins->starts.items[strip->column / STRIP + 1];
    if (first == end)
        return INFINITY;
    if (!aligned_reserve(&scratch->glows, end - first)) {
        scratch->out_of_memory = true;
        return INFINITY;
    }
    Receiver receiver;
    describe_receiver(strip, piece, track, &receiver);
    scratch->glows.count = 0;
    int shades = 0;
    float bend = 0; // the sum of brightness / radius^2
    for (int entry = first; entry < end; entry++) {
        PieceLight *glow = &scratch->glows.items[scratch->glows.count];
        glow->first_shade = glow->end_shade = shades;
        if (!find_glow(strip, &receiver, &strip->plan->lamps.items[bins->entries.items[entry]],
                       glow))
            continue;
        scratch->glows.count++;
        shades = glow->end_shade;
        const Lamp *lamp = glow->lamp;
        bend += max_f(max_f(lamp->color.x, lamp->color.y), lamp->color.z) /
                (lamp->radius * lamp->radius);
    }
    // A straight line h units long strays from the falloff by at most bend x h^2. This keeps that
    // under 1/160, and it is usually a third as much. With no glows it is infinite.
    DioVec3 left = lane_of(track->step, __builtin_ctz(piece->columns)),
            right = lane_of(track->step, 31 - __builtin_clz(piece->columns));
    return 1 / sqrtf(160 * bend * max_f(vec3_dot(left, left), vec3_dot(right, right)));
}
