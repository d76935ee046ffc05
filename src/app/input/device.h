// What a host says of its device, as an event, and the sizes that follow from it.
#pragma once

#include <diorama/input.h>

DioDevice dio_device_default(void);
DioEvent dio_device_to_event(DioDevice device);
DioDevice dio_device_from_event(DioEvent event);

// In logical pixels, and in multiples of the pixel font.
int dio_device_target_size(DioDevice device);
int dio_device_text_scale(DioDevice device);

// Only a host gives a scale. Without one the input is a bot's, which makes no slips.
static inline bool device_has_player(DioDevice device) {
    return device.scale > 0;
}
