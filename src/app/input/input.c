// From events to what a step sees. Only events are recorded, so all else here must follow from
// them.
#include "app/input/input.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

// A stick must go past the first to count as held, and back past the second, so it cannot chatter.
enum { PRESS_AT = DIO_CONTROL_FULL / 2, RELEASE_AT = DIO_CONTROL_FULL / 3 };
enum { MAX_OFFSET = 1 << 20, MAX_NOTCHES = 100, BACKSPACE = 8 };

static bool is_wheel(int control) {
    return control == DIO_WHEEL_UP || control == DIO_WHEEL_DOWN;
}

static int bounded(int x) {
    return clamp_i(x, -MAX_OFFSET, MAX_OFFSET);
}

// ---- Sending

static void push(Input *input, DioEvent event) {
    input->out_of_memory |= !array_push(&input->waiting, event);
}

static void queue_control(Input *input, int control, int value) {
    if (!control_exists(control) || value == input->sent[control])
        return;
    if (!is_wheel(control))
        input->sent[control] = value;
    push(input, (DioEvent){DIO_EVENT_CONTROL, control, value});
}

static void queue_device(Input *input, DioEvent event) {
    if (memcmp(&event, &input->sent_device, sizeof event) != 0)
        push(input, event);
    input->sent_device = event;
}

void dio_input_queue(Input *input, DioEvent event) {
    if (event.type == DIO_EVENT_DEVICE) {
        queue_device(input, event);
        return;
    }
    // A pointer that crosses a window in the background must not wake the game.
    if (input->sent_unfocused && event.type != DIO_EVENT_FOCUS)
        return;
    int count = input->waiting.count;
    bool follows_like = count > 0 && input->waiting.items[count - 1].type == event.type;
    if (event.type == DIO_EVENT_CONTROL) {
        queue_control(input, event.x, event.y);
    } else if (event.type == DIO_EVENT_POINTER && follows_like) {
        input->waiting.items[count - 1] = event;
    } else if (event.type == DIO_EVENT_MOTION && follows_like) {
        DioEvent *last = &input->waiting.items[count - 1];
        last->x = bounded(last->x) + bounded(event.x);
        last->y = bounded(last->y) + bounded(event.y);
    } else if ((unsigned)event.type < DIO_EVENT_TYPE_COUNT) {
        input->sent_unfocused = event.type == DIO_EVENT_FOCUS && !event.x;
        if (input->sent_unfocused)
            for (int control = 0; control < DIO_CONTROL_COUNT; control++)
                queue_control(input, control, 0);
        push(input, event);
    }
}

void dio_input_queue_tap(Input *input, DioControl control) {
    int value = is_wheel((int)control) ? 1 : DIO_CONTROL_FULL;
    dio_input_queue(input, (DioEvent){DIO_EVENT_CONTROL, (int)control, value});
    dio_input_queue(input, (DioEvent){DIO_EVENT_CONTROL, (int)control, 0});
}

// ---- Stepping

static bool flips(const Control *control, int value) {
    return control->held_steps ? value < RELEASE_AT : value > PRESS_AT;
}

static bool has_flipped(const Control *control) {
    return control->pressed || control->released;
}

bool dio_input_flips(const Input *input, DioEvent event) {
    return event.type == DIO_EVENT_CONTROL && !is_wheel(event.x) &&
           flips(&input->controls[event.x], event.y);
}

// A step that took this event too would lose a press, or see a click in the wrong place.
static bool must_wait(const Input *input, DioEvent event) {
    if (event.type == DIO_EVENT_TEXT)
        return input->typed_count == COUNT_OF(input->typed);
    if (event.type == DIO_EVENT_POINTER)
        return has_flipped(&input->controls[DIO_MOUSE_LEFT]) ||
               has_flipped(&input->controls[DIO_MOUSE_RIGHT]);
    return dio_input_flips(input, event) && has_flipped(&input->controls[event.x]);
}

static void apply_control(Input *input, int which, int value) {
    Control *control = &input->controls[which];
    if (is_wheel(which)) {
        int notches = control->value / DIO_CONTROL_FULL + clamp_i(value, 0, MAX_NOTCHES);
        *control = (Control){min_i(notches, MAX_NOTCHES) * DIO_CONTROL_FULL, 1, true, false};
        return;
    }
    control->value = clamp_i(value, 0, DIO_CONTROL_FULL);
    if (flips(control, value)) {
        control->held_steps = !control->held_steps;
        control->pressed = control->held_steps;
        control->released = !control->held_steps;
    }
}

void dio_input_apply(Input *input, DioEvent event) {
    DioPointer *pointer = &input->pointer;
    if (event.type == DIO_EVENT_CONTROL && control_exists(event.x)) {
        apply_control(input, event.x, event.y);
    } else if (event.type == DIO_EVENT_POINTER) {
        pointer->dx += bounded(event.x) - pointer->x;
        pointer->dy += bounded(event.y) - pointer->y;
        pointer->x = bounded(event.x);
        pointer->y = bounded(event.y);
    } else if (event.type == DIO_EVENT_MOTION) {
        input->motion = vec2_add(input->motion, (DioVec2){(float)event.x, (float)event.y});
    } else if (event.type == DIO_EVENT_TEXT && !must_wait(input, event)) {
        input->typed[input->typed_count++] = event.x;
    } else if (event.type == DIO_EVENT_FOCUS) {
        input->unfocused = !event.x;
        input->focus_lost |= !event.x;
    } else if (event.type == DIO_EVENT_DEVICE) {
        input->device = dio_device_from_event(event);
    }
}

void dio_input_settle(Input *input) {
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        input->controls[i].pressed = input->controls[i].released = false;
    input->controls[DIO_WHEEL_UP] = input->controls[DIO_WHEEL_DOWN] = (Control){0};
    input->pointer.dx = input->pointer.dy = input->typed_count = 0;
    input->motion = (DioVec2){0};
    input->focus_lost = false;
}

void dio_input_begin_step(Input *input) {
    dio_input_settle(input);
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        input->controls[i].held_steps += input->controls[i].held_steps > 0;
}

bool dio_input_next(Input *input, DioEvent *event) {
    DioEvent *events = input->waiting.items;
    if (input->taken < input->waiting.count && !must_wait(input, events[input->taken])) {
        *event = events[input->taken++];
        return true;
    }
    input->waiting.count -= input->taken;
    if (input->taken)
        memmove(events, events + input->taken, (size_t)input->waiting.count * sizeof *events);
    input->taken = 0;
    return false;
}

// ---- Reading

DioControl dio_input_first_pressed(const Input *input) {
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        if (input->controls[i].pressed)
            return (DioControl)i;
    return DIO_NO_CONTROL;
}

bool dio_input_any_held(const Input *input) {
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        if (input->controls[i].held_steps)
            return true;
    return false;
}

DioVec2 dio_input_waiting_motion(const Input *input) {
    DioVec2 sum = {0};
    for (int i = 0; i < input->waiting.count; i++) {
        DioEvent event = input->waiting.items[i];
        if (event.type == DIO_EVENT_MOTION)
            sum = vec2_add(sum, (DioVec2){(float)event.x, (float)event.y});
    }
    return sum;
}

bool dio_input_type_into(const Input *input, char *text, size_t size) {
    size_t length = strlen(text);
    bool changed = false;
    for (int i = 0; i < input->typed_count; i++) {
        int code = input->typed[i];
        if (code == BACKSPACE && length) {
            while (--length && continues_character(text[length]))
                continue;
            changed = true;
        } else if (code >= ' ' && utf8proc_codepoint_valid(code)) {
            utf8proc_uint8_t bytes[4];
            size_t count = (size_t)utf8proc_encode_char(code, bytes);
            if (length + count >= size)
                continue;
            memcpy(text + length, bytes, count);
            length += count;
            changed = true;
        }
    }
    text[length] = 0;
    return changed;
}
