// Playing the story, and saving it whenever it moves on.
#include "rooms.h"

bool play_load(DioApp *app, void *data, DioError *error) {
    Play *play = data;
    const Rooms *rooms = dio_app_data(app);
    play->adventure = dio_adventure_create(app, "story.txt", error);
    if (play->adventure && rooms->save)
        dio_adventure_restore(play->adventure, rooms->save);
    dio_app_mark_saved(app, true);
    return play->adventure;
}

static void autosave(DioApp *app, Play *play) {
    DioStore *store = dio_store_create(SAVE_VERSION, NULL);
    dio_adventure_save(play->adventure, store);
    dio_app_mark_saved(app, dio_store_save(app, SAVE_NAME, store, NULL));
    dio_store_destroy(store);
}

void play_update(DioApp *app, void *data) {
    Play *play = data;
    const Rooms *rooms = dio_app_data(app);
    dio_adventure_style(play->adventure)->text_speed = rooms->patient ? 0 : 1;
    sense_puzzles(play->adventure);
    dio_adventure_update(play->adventure);
    // The end itself is not saved, so Continue plays the finale again.
    if (dio_adventure_mode(play->adventure) == DIO_ADVENTURE_ENDED)
        dio_app_switch(app, "ending");
    else if (dio_adventure_changed(play->adventure))
        autosave(app, play);
}

void play_draw(DioApp *app, void *data) {
    dio_adventure_draw(((Play *)data)->adventure);
    fade_in(app, 0.6f);
}
