// What players call the controls.
#include "app/input/input.h"

#include <diorama/language.h>

// clang-format off
static const char *const labels[DIO_CONTROL_COUNT] = {
    [DIO_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
    "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "0", "Enter", "Esc", "Backspace", "Tab", DIO_TEXT_IN("key", "Space"), "-", "=", "[", "]", "\\",
    "#",
    [DIO_KEY_SEMICOLON] = ";", "'", "`", ",", ".", "/", "Caps Lock",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Print Screen", "Scroll Lock", "Pause",
    [DIO_KEY_INSERT] = "Insert", "Home", "Page Up", "Delete", "End", "Page Down",
    DIO_TEXT_IN("key", "Right"), DIO_TEXT_IN("key", "Left"), DIO_TEXT_IN("key", "Down"),
    DIO_TEXT_IN("key", "Up"), "Num Lock", "Keypad /", "Keypad *", "Keypad -", "Keypad +",
    [DIO_KEY_KEYPAD_ENTER] = DIO_TEXT_IN("key", "Keypad Enter"), "Keypad 1", "Keypad 2", "Keypad 3",
    "Keypad 4",
    "Keypad 5", "Keypad 6", "Keypad 7", "Keypad 8", "Keypad 9", "Keypad 0", "Keypad .",
    "<", "Menu", "Power", "Keypad =",
    "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
    "Execute", "Help", "Props", "Select", "Stop", "Again", "Undo", "Cut", "Copy", "Paste", "Find",
    "Mute", "Volume up", "Volume down",
    [133] = "Keypad ,", // USB's numbers
    [135] = "Ro", "Kana", "Yen", "Henkan", "Muhenkan",
    [144] = "Hangul", "Hanja", "Katakana", "Hiragana",
    [DIO_KEY_LEFT_CTRL] = "Ctrl", "Shift", "Alt", "Super",
    [DIO_KEY_RIGHT_CTRL] = DIO_TEXT_IN("key", "Right Ctrl"), DIO_TEXT_IN("key", "Right Shift"),
    DIO_TEXT_IN("key", "Right Alt"), "Right Super",
    [DIO_MOUSE_LEFT] = DIO_TEXT_IN("key", "Left click"), DIO_TEXT_IN("key", "Middle click"),
    DIO_TEXT_IN("key", "Right click"), DIO_TEXT_IN("key", "Mouse 4"), DIO_TEXT_IN("key", "Mouse 5"),
    DIO_TEXT_IN("key", "Wheel up"), DIO_TEXT_IN("key", "Wheel down"),
    [DIO_PAD_A] = "(A)", "(B)", "(X)", "(Y)", "(Back)", "(Guide)", "(Start)", "(L3)", "(R3)",
    "(LB)", "(RB)", "(↑)", "(↓)", "(←)", "(→)", "(L←)", "(L→)", "(L↑)", "(L↓)",
    "(R←)", "(R→)", "(R↑)", "(R↓)", "(LT)", "(RT)",
};

// For the keys that few keyboards have.
#define TEN(tens) "Key " tens "0", "Key " tens "1", "Key " tens "2", "Key " tens "3", \
    "Key " tens "4", "Key " tens "5", "Key " tens "6", "Key " tens "7", "Key " tens "8", \
    "Key " tens "9"
static const char numbered[][8] = {
    TEN(""), TEN("1"), TEN("2"), TEN("3"), TEN("4"), TEN("5"), TEN("6"), TEN("7"), TEN("8"),
    TEN("9"), TEN("10"), TEN("11"), TEN("12"), TEN("13"), TEN("14"), TEN("15"), TEN("16"),
    TEN("17"), TEN("18"), TEN("19"), TEN("20"), TEN("21"), TEN("22"), TEN("23"), TEN("24"),
    TEN("25"), TEN("26"), TEN("27"),
};
// clang-format on
_Static_assert(COUNT_OF(numbered) >= DIO_PAD_A, "every control of a pad has a label");

const char *dio_input_label(const Input *input, const Translation *texts, DioControl control) {
    if (!control_exists((int)control))
        return "";
    const char *label = labels[control];
    // The keys that type a character are those that layouts move.
    bool varies = control < DIO_MOUSE_LEFT && (!label || !label[1]);
    const char *local = varies && input->key_label ? input->key_label(control, input->host) : "";
    if (local && *local)
        return local;
    return label ? dio_translation_find(texts, (Message){"key", .text = label}) : numbered[control];
}
