#include "sim/collision/solid.h"

static const Interval never = {INFINITY, -INFINITY}, always = {-INFINITY, INFINITY};

// Slower than this is still, which keeps times finite.
#define LEAST_SPEED 1e-9f

static Interval interval_shared(Interval a, Interval b) {
    return (Interval){max_f(a.enter, b.enter), min_f(a.leave, b.leave)};
}

static DioVec2 to_local(const Solid *solid, DioVec2 a) {
    return (DioVec2){vec2_dot(a, solid->axis), vec2_cross(solid->axis, a)};
}

DioBounds dio_solid_bounds(const Solid *solid) {
    DioVec2 axis = {fabsf(solid->axis.x), fabsf(solid->axis.y)};
    DioVec2 reach = {axis.x * solid->half.x + axis.y * solid->half.y + solid->radius,
                     axis.y * solid->half.x + axis.x * solid->half.y + solid->radius};
    return (DioBounds){vec3_at(vec2_sub(solid->centre, reach), solid->bottom),
                       vec3_at(vec2_add(solid->centre, reach), solid->top)};
}

Interval dio_interval_between(float start, float speed, float low, float high) {
    if (fabsf(speed) < LEAST_SPEED)
        return start >= low && start <= high ? always : never;
    float a = (low - start) / speed, b = (high - start) / speed;
    return (Interval){min_f(a, b), max_f(a, b)};
}

// Works from the closest approach, as the quadratic formula loses a small circle that is far off.
static Interval circle_interval(DioVec2 from, DioVec2 velocity, float radius) {
    float speed_squared = vec2_dot(velocity, velocity);
    if (speed_squared < LEAST_SPEED * LEAST_SPEED)
        return vec2_dot(from, from) <= radius * radius ? always : never;
    float aside = vec2_cross(from, velocity);
    float room = radius * radius * speed_squared - aside * aside;
    if (room < 0)
        return never;
    float closest = -vec2_dot(from, velocity), half = sqrtf(room);
    return (Interval){(closest - half) / speed_squared, (closest + half) / speed_squared};
}

// A line that crosses the grown rectangle's border beside a corner meets that corner's circle.
static Interval round_corner(DioVec2 half, DioVec2 from, DioVec2 velocity, float radius,
                             float time) {
    DioVec2 at = isinf(time) ? from : vec2_add(from, vec2_scale(velocity, time));
    if (fabsf(at.x) <= half.x || fabsf(at.y) <= half.y)
        return (Interval){time, time};
    DioVec2 corner = {copysignf(half.x, at.x), copysignf(half.y, at.y)};
    return circle_interval(vec2_sub(from, corner), velocity, radius);
}

Interval dio_solid_plan_interval(const Solid *solid, DioVec2 from, DioVec2 velocity, float radius) {
    DioVec2 half = solid->half;
    radius += solid->radius;
    from = vec2_sub(from, solid->centre);
    if (half.x == 0 && half.y == 0)
        return circle_interval(from, velocity, radius);
    from = to_local(solid, from);
    velocity = to_local(solid, velocity);
    Interval box = interval_shared(
        dio_interval_between(from.x, velocity.x, -half.x - radius, half.x + radius),
        dio_interval_between(from.y, velocity.y, -half.y - radius, half.y + radius));
    if (box.enter > box.leave)
        return never;
    return (Interval){round_corner(half, from, velocity, radius, box.enter).enter,
                      round_corner(half, from, velocity, radius, box.leave).leave};
}

float dio_solid_gap(const Solid *solid, DioVec2 point, DioVec2 tie, DioVec2 *out) {
    DioVec2 at = to_local(solid, vec2_sub(point, solid->centre));
    DioVec2 beyond = {fabsf(at.x) - solid->half.x, fabsf(at.y) - solid->half.y};
    DioVec2 way = {max_f(beyond.x, 0), max_f(beyond.y, 0)};
    float gap = vec2_length(way);
    if (gap > LEAST_SPEED) {
        way = (DioVec2){way.x / gap, way.y / gap};
    } else if (solid->half.x == 0 && solid->half.y == 0) {
        *out = tie;
        return -solid->radius;
    } else {
        gap = max_f(beyond.x, beyond.y);
        way = beyond.x > beyond.y ? (DioVec2){1, 0} : (DioVec2){0, 1};
    }
    *out = vec2_turn((DioVec2){copysignf(way.x, at.x), copysignf(way.y, at.y)}, solid->axis);
    return gap - solid->radius;
}

float dio_solid_depth(const Solid *solid, Cylinder body, DioVec2 tie, DioVec3 *out) {
    DioVec2 at = vec3_xy(body.foot), way;
    float aside = body.radius - dio_solid_gap(solid, at, tie, &way);
    float top = solid_top_at(solid, at, body.radius),
          bottom = solid_bottom_at(solid, at, body.radius);
    float up = top - body.foot.z, down = body.foot.z + body.height - bottom;
    float upright = min_f(up, down);
    if (aside <= upright)
        *out = vec3_at(way, 0);
    else if (up <= down)
        *out = top < solid->top ? slope_normal(solid->slope) : (DioVec3){0, 0, 1};
    else
        *out = bottom > solid->bottom ? vec3_scale(slope_normal(solid->slope), -1)
                                      : (DioVec3){0, 0, -1};
    return min_f(aside, upright);
}

// When the cylinder's heights overlap the solid's by `depth` or more.
static Interval height_interval(const Solid *solid, Cylinder body, float speed, float depth) {
    return dio_interval_between(0, speed, solid->bottom - body.foot.z - body.height + depth,
                                solid->top - body.foot.z - depth);
}

bool dio_solid_meets(const Solid *solid, Cylinder body, DioVec3 velocity, float seconds) {
    Interval plan =
        dio_solid_plan_interval(solid, vec3_xy(body.foot), vec3_xy(velocity), body.radius);
    Interval interval = interval_shared(
        interval_shared(plan, height_interval(solid, body, velocity.z, 0)), (Interval){0, seconds});
    return interval.enter <= interval.leave;
}

// When the cylinder is `depth` or more past the plane of a slope: below it, and for a sheet, above.
static Interval slope_interval(const Solid *solid, Cylinder body, DioVec3 velocity, float depth) {
    float rim = body.radius * vec2_length(solid->slope);
    return dio_interval_between(body.foot.z - solid_plane_at(solid, vec3_xy(body.foot)),
                                velocity.z - vec2_dot(solid->slope, vec3_xy(velocity)),
                                solid_is_sheet(solid) ? depth - rim - body.height : -INFINITY,
                                rim - depth);
}

// A cylinder hits only if it would sink in past the slop, and then it hits where it first touches.
bool dio_solid_sweep(const Solid *solid, Cylinder body, DioVec3 velocity, Impact *first) {
    float slop = min_f(SLOP, min_f(body.radius / 2, body.height / 4));
    DioVec2 from = vec3_xy(body.foot), level = vec3_xy(velocity);
    Interval heights = height_interval(solid, body, velocity.z, slop);
    if (heights.leave <= 0)
        return false;
    bool slopes = solid_slopes(solid);
    Interval plan = dio_solid_plan_interval(solid, from, level, body.radius - slop);
    Interval slope = slopes ? slope_interval(solid, body, velocity, slop) : always;
    Interval sunk = interval_shared(interval_shared(plan, heights), slope);
    if (sunk.enter > sunk.leave || sunk.leave <= 0)
        return false;

    Impact impact = {0};
    float speed = vec2_length(level);
    DioVec2 ahead = speed > LEAST_SPEED ? vec2_scale(level, 1 / speed) : (DioVec2){1, 0};
    if (sunk.enter < 0) {
        dio_solid_depth(solid, body, ahead, &impact.normal);
    } else {
        float beside = dio_solid_plan_interval(solid, from, level, body.radius).enter;
        float above = height_interval(solid, body, velocity.z, 0).enter;
        float onto = slopes ? slope_interval(solid, body, velocity, 0).enter : -INFINITY;
        impact.time = clamp_f(max_f(onto, max_f(beside, above)), 0, sunk.enter);
        DioVec2 way;
        dio_solid_gap(solid, vec2_add(from, vec2_scale(level, impact.time)), vec2_scale(ahead, -1),
                      &way);
        impact.normal = heights.enter > plan.enter ? (DioVec3){0, 0, -copysignf(1, velocity.z)}
                                                   : vec3_at(way, 0);
        // At its foot, a slope comes before the side that it has no height of.
        if (slope.enter > max_f(heights.enter, min_f(plan.enter, impact.time))) {
            DioVec3 up = slope_normal(solid->slope);
            impact.normal = vec3_scale(up, -copysignf(1, vec3_dot(velocity, up)));
        }
    }
    // Rounding alone must not make a sliding body hit the same face again.
    float least = impact.normal.z == 0 || normal_is_tilted(impact.normal) ? 1e-6f * speed : 0;
    if (impact.time >= first->time || vec3_dot(velocity, impact.normal) >= -least)
        return false;
    *first = impact;
    return true;
}

DioVec3 dio_contact_point(const Solid *solid, Cylinder body, DioVec3 normal) {
    DioVec2 at = vec3_xy(body.foot), way;
    if (normal_is_tilted(normal))
        at = vec2_sub(at, vec2_scale(vec3_xy(normal), body.radius / vec2_length(vec3_xy(normal))));
    float gap = max_f(dio_solid_gap(solid, at, (DioVec2){1, 0}, &way), 0);
    at = vec2_sub(at, vec2_scale(way, gap));
    float top = solid_top_at(solid, at, 0), bottom = solid_bottom_at(solid, at, 0);
    float middle = clamp_f(body.foot.z + body.height / 2, bottom, top);
    return vec3_at(at, normal.z > 0 ? top : normal.z < 0 ? bottom : middle);
}
