#include "base/maths.h"
#include "world/world.h"

DioId dio_stairs_add(DioWorld *world, const DioShape *box, int steps, DioError *error) {
    const float highest_step = 0.125f;
    if (!world_given(world, error))
        return 0;
    if (box->form != DIO_SHAPE_BOX || box->rise != 0)
        return dio_fail(error, DIO_ERROR_DATA, "stairs are made from a box with no rise");
    const char *fault = dio_object_error(&(Object){.kind = DIO_KIND_SHAPE, .shape = *box});
    if (fault)
        return dio_fail(error, DIO_ERROR_DATA, "%s", fault);
    if (steps == 0)
        steps = max_i(-floor_i(1e-3f - box->size.z / highest_step), 1);
    if (steps < 1 || steps > DIO_MAX_STEPS)
        return dio_fail(error, DIO_ERROR_LIMIT, "stairs have from 1 to %d steps, not %d",
                        DIO_MAX_STEPS, steps);

    DioId flight = dio_prop_add(world, box->position, box->angle, error);
    if (flight)
        world_object(world, flight)->stairs = true;
    for (int i = 0; flight && i < steps; i++) {
        float near = box->size.x * (float)i / (float)steps, share = (float)(i + 1) / (float)steps;
        DioShape step = *box;
        step.position = (DioVec3){near, 0, 0};
        step.angle = 0;
        step.size = (DioVec3){box->size.x * share - near, box->size.y, box->size.z * share};
        if (!dio_object_attach(world, dio_shape_add(world, &step, error), flight)) {
            dio_object_remove(world, flight);
            return 0;
        }
    }
    return flight;
}
