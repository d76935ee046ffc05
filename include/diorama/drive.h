// Running a game from your own code, with no window: a bot, a test, or a host of your own.
//
//     DioApp *app = dio_app_create(&game, &(DioAppOptions){.record = "win.replay"}, &error);
//     dio_input_send_action(app, "forward", true);
//     while (strcmp(dio_app_state(app), "win") != 0 && dio_app_step(app))
//         steer(app);
//     bool saved = dio_app_finish(app, &error);
//     dio_app_destroy(app);
#ifndef DIORAMA_DRIVE_H
#define DIORAMA_DRIVE_H

#include <diorama/app.h>
#include <diorama/snapshot.h>

#define DIO_APP_SOUND_RATE 48000

// Zero is the default of each. The texts, like the game, must last as long as the app.
typedef struct DioAppOptions {
    uint64_t seed;
    const char *values[DIO_MAX_OPTIONS]; // of the game's own options, in their order
    const char *record;                  // a replay to write
    const char *replay;                  // one to play, with its own seed, values, input and stores
    const char *shot;                    // a PNG of the last frame
    const char *sound;                   // a WAV of all that was heard
    double seconds;                      // of game time after which it ends; 0 for no limit
    const char *data_folder;             // the game's source folder, or else the working one
    const char *storage_folder;          // NULL keeps stores in memory
    bool develop; // dio_app_advance reloads files that change, and F3 shows the debug pages

    // For a host
    bool host_mixes; // it calls dio_mixer_mix, at DIO_APP_SOUND_RATE
    const char *(*key_label)(DioControl key, void *host);
    void (*notice)(const char *message, void *host); // hears of each dio_app_notify
    double (*clock)(void);                           // seconds from any start, for the debug pages
    void *host;

    const char *language;         // to start in, whatever the settings say; or to watch a replay in
    const char *system_languages; // the player's, best first, as "pt-BR,en"

    const char *load_state; // a snapshot to start from, with its seed and values
    const char *save_state; // one to write at the end
    // For a host that may be shut without warning, as a page is. A state that `saves` is kept in
    // this file whenever focus is lost, and the next start carries on from it, paused.
    const char *resume;
} DioAppOptions;

// Starts the game and loads its first state. `options` may be NULL.
DIO_API DioApp *dio_app_create(const DioGame *game, const DioAppOptions *options, DioError *error);
DIO_API void dio_app_destroy(DioApp *app);

// Takes one step. False once the game has quit or failed, or its time or replay has run out.
DIO_API bool dio_app_step(DioApp *app);

// Takes the steps that are due after this much real time, of which a quarter of a second at most
// counts, and none while focus is lost. Returns as dio_app_step does.
DIO_API bool dio_app_advance(DioApp *app, double seconds);

// Draws into any image of the logical frame's shape. False if the game has failed.
DIO_API bool dio_app_draw(DioApp *app, const DioImage *target);

// Writes the replay, the shot, the sound and the settings. False if that or the game has failed,
// or if a replay has ended otherwise than it was recorded.
DIO_API bool dio_app_finish(DioApp *app, DioError *error);

// Of the states, the random stream, the scenes and the game's figures.
DIO_API uint64_t dio_app_hash(DioApp *app);

// The whole game, between two steps: its open states with their scenes and data, the random stream,
// the clock, and the controls that are held. It fails with the name of what cannot be saved.
DIO_API DioSnapshot *dio_app_snapshot(DioApp *app, DioError *error);

// Goes back, or on, to such a snapshot. States that have stayed open since are restored in place,
// and the others are loaded first. It is refused while a replay is recorded or played.
DIO_API bool dio_app_restore(DioApp *app, const DioSnapshot *snapshot, DioError *error);

// What the game reports now. It lasts until the next call of this, or of dio_app_hash.
DIO_API const DioStore *dio_app_figures(DioApp *app);

// What a host should do now.
typedef struct DioAppWishes {
    bool capture_mouse;
    bool silence; // the game is paused, so its sound should be
    bool draw;    // false if the picture would be the same as the last
    bool idle;    // nothing will show until there is input, so wait for some
    bool text;    // the game is reading typed text
} DioAppWishes;

DIO_API DioAppWishes dio_app_wishes(const DioApp *app);

// Whether a host should keep a key from its browser or desktop: an action has it, the last update
// asked about it, or a menu is waiting for a key to bind.
DIO_API bool dio_app_uses_control(const DioApp *app, DioControl control);

#endif
