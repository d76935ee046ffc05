// What the host and the page's scripts ask of each other. Places are in the screen's own pixels.
#pragma once

#include "host/devices.h"
#include "host/host.h"

// ---- The page's side, in bindings.js

// The page passes `host` to the functions below.
void dio_page_open(Host *host, const char *title);
void dio_page_play(int sound_rate); // frames, input and sound start
void dio_page_close(void);
void dio_page_end(Ending ending, const char *problem);

// Makes a folder whose files last, if the browser allows it.
bool dio_page_open_storage(const char *folder, const char *game);

// The browser's languages, best first, with commas between.
void dio_page_languages(char *codes, int size);

// The language that the game is in, and each of the page's own texts in that.
void dio_page_set_language(const char *code);
void dio_page_translate(const char *original, const char *translation);

void dio_page_name_state(const char *state);
void dio_page_obey(bool capture_mouse, bool fullscreen, bool silence);

// Returns how many of the screen's pixels a CSS pixel is wide.
double dio_page_device(bool *touch, bool *keyboard, bool *can_fullscreen);

// The room for a picture that is `aspect` times as wide as high, which the page may show turned.
void dio_page_size(double aspect, int *width, int *height);

// The pixels are bytes of red, green, blue and alpha, in rows with no gaps. `times` and `smooth`
// are an Enlargement's.
void dio_page_show(const void *pixels, int width, int height, int times);
void dio_page_place(int x, int y, int width, int height, bool smooth);

// Empty if the browser does not tell.
void dio_page_key_label(int place, char *label, int size);

// ---- The host's side, in host.c

void dio_web_frame(Host *host, double seconds); // since the last
void dio_web_key(Host *host, int place, KeyChange change, bool with_alt);
bool dio_web_uses_key(Host *host, int place);
void dio_web_text(Host *host, int code_point);
void dio_web_point(Host *host, double x, double y);
void dio_web_motion(Host *host, int x, int y);
void dio_web_mouse_button(Host *host, int button, bool down); // numbered as in a MouseEvent
void dio_web_wheel(Host *host, int notches);
void dio_web_touch(Host *host, int finger, DioTouchPhase phase, double x, double y);
void dio_web_pad_plugged(Host *host, int pad, bool plugged);
void dio_web_pad_button(Host *host, int pad, int button, double amount); // of the "standard" layout
void dio_web_pad_axis(Host *host, int pad, int axis, double position);
void dio_web_focus(Host *host, bool focused);
void dio_web_left_fullscreen(Host *host);
void dio_web_quit(Host *host);

// Mixes the next frames of stereo sound, at most SOUND_FRAMES. They last until the next call.
enum { SOUND_FRAMES = 1024 };
const float *dio_web_mix(Host *host, int frames);
