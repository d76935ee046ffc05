#include "world/cutaway.h"

#include "base/maths.h"

// What is left of a wall that is cut away, above the figure's feet.
#define STUMP 0.125f

// A wall sinks smoothly as the line of sight nears it, so nothing pops as the camera turns.
static float cut_amount(const Cutaway *cut, int column, int row, float height) {
    const float half_diagonal = 0.71f, ramp = 0.4f;
    DioVec2 offset =
        vec2_sub((DioVec2){(float)column + 0.5f, (float)row + 0.5f}, vec3_xy(cut->foot));
    float along = vec2_dot(offset, cut->to_eye), aside = fabsf(vec2_cross(offset, cut->to_eye));
    float sight_z = cut->foot.z + max_f(along - half_diagonal, 0) * cut->rise;
    if (height <= cut->foot.z + STUMP)
        return 0;
    float clear = max_f(aside - half_diagonal - cut->radius, ramp - along);
    clear = max_f(clear, max_f(sight_z - height, along - half_diagonal - cut->reach));
    // The last stretch of a glide lets every wall grow back.
    return smoothstep(1 - clear / ramp) * smoothstep(cut->reach * 2);
}

float dio_cut_wall(const Cutaway *cutaway, int column, int row, float base, float top) {
    return lerp(top, max_f(cutaway->foot.z + STUMP, base), cut_amount(cutaway, column, row, top));
}

float dio_cut_from_under(const DioWorld *world, const Cutaway *cutaway, DioBounds box) {
    if (!cutaway || box.low.z <= cutaway->foot.z + STUMP)
        return 0;
    const float hung = 0.1f; // how far off a wall something may be and still belong to it
    DioVec3 middle = vec3_lerp(box.low, box.high, 0.5f);
    int storey = dio_world_storey_at(world, cutaway->foot.z) - 1;
    float amount = 0;
    for (int row = floor_i(middle.y - hung); row <= floor_i(middle.y + hung); row++)
        for (int column = floor_i(middle.x - hung); column <= floor_i(middle.x + hung); column++) {
            const Object *wall =
                cell_tile(world, storey_cell(world, storey, column, row), DIO_LAYER_WALL);
            if (wall)
                amount = max_f(amount, cut_amount(cutaway, column, row,
                                                  max_f(storey_z(world, storey) + wall->tile.height,
                                                        box.high.z)));
        }
    return amount;
}
