// A level while it loads, whatever its format: its memory, its problems and its files.
//
// A reader reports a problem and carries on with a harmless value, so that one run finds them all.
// A level with any problem is thrown away at the end.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/names.h"

#include <diorama/level.h>
#include <diorama/object.h>

// How the level asks to be seen. NAN leaves a value to the camera.
typedef struct Viewpoint {
    DioView view;
    bool view_given;
    float fov, room_angle, room_zoom, room_squash;
    DioVec3 room_center;
} Viewpoint;

struct DioLevel {
    DioWorld *world;
    ARRAY(DioSpawn) spawns;
    DioSpawn player;
    Viewpoint viewpoint;
    Names tiles;    // code -> DioId
    Names pictures; // number, in decimal -> DioSheet
    ARRAY(const char *) files;
    ARRAY(DioSheet *) sheets; // to release
    ARRAY(void *) memory;     // to free: all that the fields above point to
};

// Where problems are reported: a line of a file, or the whole file with line 0.
typedef struct Place {
    const char *file;
    int line;
} Place;

typedef struct Loader {
    DioLevel *level;
    Place place;

    DioProblemFn *report; // set in a check; a load keeps its first problem in `error` and stops
    void *user;
    DioError *error;
    int problems, problems_in_file;
    bool muted; // what is being read is already known to be damaged

    Names listings;   // folder -> Names of its files (paths.c)
    Names images;     // path, or path and mask -> Picture (pictures.c)
    Names cut_sheets; // a digest of a picture and its sheet keys -> DioSheet (sheets.c)
    ARRAY(struct Picture *) pictures; // to free
    ARRAY(struct cJSON *) trees;      // to free (json.c)
    uint64_t budget, bytes_spent;     // a budget of 0 stands for MAX_LEVEL_MEGABYTES
    bool overspent;                   // and that has been reported

    const char *unsurveyed; // the level's path, until its images have been added up (survey.c)
    bool surveying;         // they are being added up, and none is decoded

    bool tiles_lost;            // their file could not be read, so no code is called unknown
    bool ambient_given;         // by the level, which otherwise leaves it to its lights
    bool full;                  // of shapes, objects and lights, and that has been reported
    struct ObjectPlan *player;  // the last so far (objects.c)
    Names props;                // name -> Prop (objects.c)
    Names classes;              // name in lower case -> Class (tiled/project.c)
    int class_depth;            // of those being read, one within another
    DioTexture *marker, *grass; // made when first needed
} Loader;

// Loads with a loader that is zero but for where problems go and its budget. NULL if there were
// any.
DioLevel *dio_load_level(Loader *loader, const char *path);

// Reports "file:line: cause" at the loader's place.
DIO_PRINTF(2, 3) void dio_report(Loader *loader, const char *format, ...);
void dio_report_error(Loader *loader, const DioError *error);

// The same, as an expression that is false: return dio_problem(loader, ...);
#define dio_problem(...) (dio_report(__VA_ARGS__), false)

// The same for input that is past a stated limit. Always false.
DIO_PRINTF(2, 3) bool dio_past_limit(Loader *loader, const char *format, ...);

// A few bytes of a file can ask for gigabytes, so a level's memory has a limit. These are false
// once it is passed, and report that once. Only the second counts the bytes as taken.
enum { MAX_LEVEL_MEGABYTES = 2048 };
uint64_t dio_budget(const Loader *loader);
bool dio_can_spend(Loader *loader, uint64_t bytes);
bool dio_spend(Loader *loader, uint64_t bytes);

// Passes on whether an allocation worked, and reports it if not.
bool dio_allocated(Loader *loader, bool allocated);

// Turns to a file. `path` must live as long as the level.
void dio_loader_enter(Loader *loader, const char *path);

// Whether there is no point in reading more of this file.
bool dio_loader_stopped(const Loader *loader);

// Hands memory from malloc to the level. NULL counts as a failed allocation.
void *dio_keep(Loader *loader, void *memory);

// These return what lives as long as the level, or NULL after reporting that memory ran out.
void *dio_keep_copy(Loader *loader, const void *bytes, size_t size);
DIO_PRINTF(2, 3) char *dio_keep_text(Loader *loader, const char *format, ...);
char *dio_keep_lower_case(Loader *loader, const char *text);

// Sets a name to a copy of `size` bytes, and returns the copy.
void *dio_keep_named(Loader *loader, Names *names, const char *name, const void *bytes,
                     size_t size);

// The path of `name` in `folder`, which may be "". Backslashes are taken for slashes, and a part
// that does not exist for one that differs only in letter case. The file may still be missing.
const char *dio_find_path(Loader *loader, const char *folder, const char *name);
void dio_forget_listings(Loader *loader);

// The two parts of a path. The folder may be "".
const char *dio_folder_of(Loader *loader, const char *path);
const char *dio_file_name(const char *path);

// `extension` is in lower case, as ".tmx", and matches any case.
bool dio_has_extension(const char *path, const char *extension);

// Adds a path to those that the level was read from.
void dio_note_file(Loader *loader, const char *path);

// Notes a file and reads it. A failure is reported at the loader's place.
bool dio_read_file(Loader *loader, const char *path, size_t limit, Bytes *file);
