// The game's states and menus.
#include "rooms.h"

#define OPTIONS_NAME "options"

static void save_options(DioApp *app, const Rooms *rooms) {
    DioStore *options = dio_store_create(1, NULL);
    if (options && dio_store_set_number(options, "patient", rooms->patient))
        dio_store_save(app, OPTIONS_NAME, options, NULL);
    dio_store_destroy(options);
}

static void settings_update(DioApp *app, void *data) {
    (void)data;
    Rooms *rooms = dio_app_data(app);
    DioSettings settings = dio_app_settings(app);
    DioDevice device = dio_input_device(app);
    dio_menu_begin(app, "Settings");
    if (has_player(app))
        dio_menu_language(app);
    bool changed = dio_menu_slider(app, "Music", &settings.music, 0, 1, 0.05f);
    changed |= dio_menu_slider(app, "Effects", &settings.effects, 0, 1, 0.05f);
    if (device.can_fullscreen)
        changed |= dio_menu_toggle(app, "Fullscreen", &settings.fullscreen);
    if (has_player(app))
        changed |= dio_menu_toggle(app, "Whole-number scaling", &settings.whole_scale);
    if (dio_menu_toggle(app, device.touch ? "Lines wait for a tap" : "Lines wait for a click",
                        &rooms->patient))
        save_options(app, rooms);
    if (has_player(app) && dio_menu_button(app, "Reset")) {
        settings.volume = settings.music = settings.effects = 1;
        settings.whole_scale = rooms->patient = false;
        save_options(app, rooms);
        changed = true;
    }
    if (changed)
        dio_app_set_settings(app, &settings);
    if ((device.keyboard || device.gamepad) && dio_menu_button(app, "Controls"))
        dio_app_open(app, "controls");
    bool back = dio_menu_button(app, "Back");
    if (dio_menu_end(app) || back)
        dio_app_close(app);
}

static bool start(DioApp *app, void *data, DioError *error) {
    (void)error;
    Rooms *rooms = data;
    DioStore *options = dio_store_load(app, OPTIONS_NAME, 1, NULL);
    rooms->patient = dio_store_number(options, "patient", 0) != 0;
    dio_store_destroy(options);
    DioMenuStyle *style = dio_menu_style(app);
    style->text = PAPER;
    style->accent = GOLD;
    style->panel = INK;
    style->width = 240;
    style->choose_sound = "sounds/click.ogg";
    return true;
}

static void stop(DioApp *app, void *data) {
    (void)app;
    dio_store_destroy(((Rooms *)data)->save);
}

static void report(DioApp *app, void *data, DioStore *figures) {
    (void)data;
    const Play *play = dio_app_state_data(app, "play");
    if (play)
        dio_adventure_save(play->adventure, figures);
}

// What a snapshot holds. The player's own save is the story's, which is by names.
static const DioField rooms_fields[] = {DIO_FIELDS(Rooms, save, patient), {0}};
static const DioField backdrop_fields[] = {
    DIO_FIELDS(Backdrop, level), DIO_FIELD_IN(Backdrop, steps, 0, 1 << 30), {0}};
static const DioField title_fields[] = {
    DIO_STRUCT(Title, backdrop, backdrop_fields), DIO_FIELDS(Title, logo, menu_top), {0}};
static const DioField play_fields[] = {DIO_FIELDS(Play, adventure), {0}};

static const DioState states[] = {
    {"title", sizeof(Title), .load = title_load, .update = title_update, .draw = title_draw,
     .fields = title_fields},
    {"play", sizeof(Play), .load = play_load, .update = play_update, .draw = play_draw,
     .pause = "pause", .fields = play_fields},
    {"ending", sizeof(Backdrop), .load = ending_load, .update = ending_update, .draw = ending_draw,
     .fields = backdrop_fields},
    {"erase", .update = erase_update, .still = true},
    {"settings", .update = settings_update, .still = true},
    {0},
};

static const DioAction actions[] = {
    {"turn_left", "Turn left", {DIO_KEY_LEFT, DIO_KEY_A, DIO_KEY_Q, DIO_PAD_RIGHT_STICK_LEFT}},
    {"turn_right", "Turn right", {DIO_KEY_RIGHT, DIO_KEY_D, DIO_KEY_E, DIO_PAD_RIGHT_STICK_RIGHT}},
    {.name = "view", .label = "Own eyes"},
    {.name = "zoom_in"},
    {.name = "zoom_out"},
    {.name = "accept", .label = "Next line"},
    {.name = "show_log"},
    {.name = "show_things"},
    {"pause", "Menu", {DIO_KEY_ESCAPE, DIO_KEY_P, DIO_PAD_START}},
    {0},
};

const DioGame rooms_game = {.name = "rooms",
                            .title = "Rooms",
                            .version = 1,
                            .source_folder = ROOMS_FOLDER,
                            .states = states,
                            .actions = actions,
                            .size = sizeof(Rooms),
                            .start = start,
                            .stop = stop,
                            .report = report,
                            .fields = rooms_fields};
