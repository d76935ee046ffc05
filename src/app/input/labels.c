// What players call the controls.
#include "app/input/input.h"

// clang-format off
static const char *const labels[DIO_CONTROL_COUNT] = {
    [DIO_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
    "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "0", "Enter", "Esc", "Backspace", "Tab", "Space", "-", "=", "[", "]", "\\",
    [DIO_KEY_SEMICOLON] = ";", "'", "`", ",", ".", "/", "Caps Lock",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [DIO_KEY_INSERT] = "Insert", "Home", "Page Up", "Delete", "End", "Page Down",
    "Right", "Left", "Down", "Up",
    [DIO_KEY_KEYPAD_ENTER] = "Keypad Enter",
    [DIO_KEY_LEFT_CTRL] = "Ctrl", "Shift", "Alt",
    [DIO_KEY_RIGHT_CTRL] = "Right Ctrl", "Right Shift", "Right Alt",
    [DIO_MOUSE_LEFT] = "Left click", "Middle click", "Right click", "Mouse 4", "Mouse 5",
    "Wheel up", "Wheel down",
    [DIO_PAD_A] = "(A)", "(B)", "(X)", "(Y)", "(Back)", "(Guide)", "(Start)", "(L3)", "(R3)",
    "(LB)", "(RB)", "(↑)", "(↓)", "(←)", "(→)", "(L←)", "(L→)", "(L↑)", "(L↓)",
    "(R←)", "(R→)", "(R↑)", "(R↓)", "(LT)", "(RT)",
};
// clang-format on

const char *dio_input_label(const Input *input, DioControl control) {
    if (!control_exists((int)control))
        return "";
    const char *label = labels[control];
    // The keys that type a character are those that layouts move.
    bool varies = control < DIO_MOUSE_LEFT && (!label || !label[1]);
    const char *local = varies && input->key_label ? input->key_label(control, input->host) : "";
    if (local && *local)
        return local;
    return label ? label : "?";
}
