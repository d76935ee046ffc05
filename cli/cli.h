// What the commands of `diorama` share. To add a command, define a Command in a file of its own,
// declare it here and list it in main.c.
#pragma once

#include "base/options.h"

#include <diorama/diorama.h>

#include <cJSON.h>

enum { EXIT_BAD_DATA = 1, EXIT_BAD_USAGE = 2 };

typedef struct Command {
    const char *name;
    const char *usage;   // what follows the name: "LEVEL --out F.png"
    const char *summary; // one line
    int (*run)(const struct Command *command, char **arguments); // those after its name, to a NULL
} Command;

extern const Command play_command, render_command, pick_command, check_command, bench_command,
    new_command, run_command, export_command, translate_command;

// ---- Arguments (options.c)

const char *parse_count(const char *text, void *target);  // int, from 1 to a million
const char *parse_number(const char *text, void *target); // float

enum { MAX_PATTERNS = 256 };

typedef struct Patterns {
    const char *items[MAX_PATTERNS + 1];
    int count;
} Patterns;

const char *parse_pattern(const char *text, void *target); // adds one to Patterns

// Whether `text` is just `count` finite numbers, with one of `separators` between each two.
bool scan_numbers(const char *text, const char *separators, float *numbers, int count);
bool is_whole(float number, int low, int high);

// Reads the options of two lists, either of which may be NULL, and returns the one other argument.
// Exits after --help, or on bad usage.
const char *parse_arguments(const Command *command, char **arguments, const Option *own,
                            const Option *shared);

_Noreturn void exit_with_usage(const Command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// ---- The options of all that draw (view.c)

// A number that was not given is NAN, and a view -1.
typedef struct ViewOptions {
    int view;
    DioVec3 position;
    float angle, fov, pitch, zoom, squash, glide, warp;
    int width, height;
    bool size_given;
    DioRendererOptions renderer;
} ViewOptions;

// The same as parse_arguments, with the view options as the shared list.
const char *parse_view_arguments(const Command *command, char **arguments, const Option *own,
                                 ViewOptions *view);

// The level's own camera, changed as the options say.
DioCamera view_camera(const ViewOptions *options, const DioLevel *level);

// A level, ready to draw.
typedef struct Stage {
    DioLevel *level;
    DioWorld *world;
    DioRenderer *renderer;
    DioCamera camera;
} Stage;

// Close it whether or not it opened.
bool open_stage(Stage *stage, const char *path, const ViewOptions *options, DioError *error);
void close_stage(Stage *stage);

// ---- Output (output.c)

// The exit status for a command's outcome. It prints the error if there is one.
int finish(bool ok, const DioError *error);

bool fail(DioError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Saves those of a frame's buffers that have a path.
typedef struct FramePaths {
    const char *color, *depth, *ids;
} FramePaths;

bool save_frame(const DioFrame *frame, FramePaths paths, DioError *error);

// A float's shortest decimal, without the noise of its conversion to a double.
cJSON *json_number(float number);

// Prints it on one line, and frees it.
bool print_json(cJSON *json, DioError *error);
