// Reading a level, a sheet or a story from its files: the problems met, the memory taken, and which
// files those were.
//
// A reader reports a problem and carries on with a harmless value, so that one run finds them all.
// What has any problem is thrown away at the end.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "level/picture_cache.h"

#include <diorama/level.h>

// Where problems are reported: a line of a file, or the whole file with line 0.
typedef struct FilePlace {
    const char *file;
    int line;
} FilePlace;

typedef ARRAY(const char *) TextList;

// What outlives the loader, and belongs to the thing that was loaded.
typedef struct Kept {
    TextList files;           // that were read
    TextList wanted;          // that would be read if they were there, as dio_file_stamp takes them
    TextList warnings;        // as "file:line: warning: cause"
    ARRAY(DioSheet *) sheets; // to release
    ARRAY(void *) memory;     // to free
} Kept;

void dio_kept_free(Kept *kept);

// A problem that counts only if what has it is used.
typedef struct HeldProblem {
    FilePlace place;
    DioError error; // DIO_OK if there is none
} HeldProblem;

// A new one is zero, but for where its problems go and its budget.
typedef struct Loader {
    FilePlace place;
    DioProblemFn *report; // set in a check; a load keeps its first problem in `error` and stops
    void *user;
    DioError *error;
    int problems, problems_in_file;
    int faults; // all that was reported, even if it was then muted, excused or held

    // Set in the check of a game's folder. Gives NULL if the game's package will hold a file, or
    // else why not: "is outside data/".
    const char *(*why_left_out)(const char *path, void *user);

    // These soften what is reported, unless it is a lack of memory or past a limit.
    bool muted;         // drops it: what is being read is already known to be damaged
    HeldProblem *held;  // takes the first, and drops the rest
    const char *excuse; // makes it a warning that ends with these words
    const char *key;    // that was taken last, for an excuse to name, or NULL

    uint64_t budget, bytes_spent; // a budget of 0 stands for MAX_LEVEL_MEGABYTES
    bool overspent;               // and that has been reported

    Kept kept;
    Names warned; // the texts of `kept.warnings`
    PathCache paths;
    int missing_files; // that have been explained
    PictureCache pictures;
    ARRAY(struct cJSON *) trees; // to free (json.c)
} Loader;

// Frees all but `kept`, which the caller takes or frees.
void dio_loader_close(Loader *loader);

// Reports "file:line: cause" at the loader's place.
DIO_PRINTF(2, 3) void dio_report(Loader *loader, const char *format, ...);
void dio_report_error(Loader *loader, const DioError *error);

// The same, as an expression that is false: return dio_problem(loader, ...);
#define dio_problem(...) (dio_report(__VA_ARGS__), false)

// Notes "file:line: warning: cause" for what loads but is probably a slip. A repeat is left out.
DIO_PRINTF(2, 3) void dio_warn(Loader *loader, const char *format, ...);

// Sets `loader->excuse`, which may be NULL, and returns the one to put back.
const char *dio_excuse(Loader *loader, const char *excuse);

// Reports a held problem, if there is one, and forgets it.
void dio_report_held(Loader *loader, HeldProblem *held);

// Reports input that is past a stated limit. Always false.
DIO_PRINTF(2, 3) bool dio_past_limit(Loader *loader, const char *format, ...);

// A few bytes of a file can ask for gigabytes, so a level's memory has a limit. These are false
// once it is passed, and report that once. Only the second counts the bytes as taken.
enum { MAX_LEVEL_MEGABYTES = 2048 };
uint64_t dio_budget(const Loader *loader);
bool dio_can_spend(Loader *loader, uint64_t bytes);
bool dio_spend(Loader *loader, uint64_t bytes);

// Passes on whether an allocation worked, and reports it if not.
bool dio_allocated(Loader *loader, bool allocated);

// Turns to a file. `path` must live as long as what is kept.
void dio_loader_enter(Loader *loader, const char *path);

// Whether there is no point in reading more of this file.
bool dio_loader_stopped(const Loader *loader);

// Keeps memory from malloc. NULL counts as a failed allocation.
void *dio_keep(Loader *loader, void *memory);

// These return kept memory, or NULL after reporting that memory ran out.
void *dio_keep_new(Loader *loader, size_t size);
void *dio_keep_copy(Loader *loader, const void *bytes, size_t size);
DIO_PRINTF(2, 3) char *dio_keep_text(Loader *loader, const char *format, ...);
char *dio_keep_lower_case(Loader *loader, const char *text);

// Sets a name to a copy of `size` bytes, and returns the copy.
void *dio_keep_named(Loader *loader, Names *names, const char *name, const void *bytes,
                     size_t size);

// The path of `name` in `folder`, by the rules of dio_path_resolve. The file may be missing.
const char *dio_find_path(Loader *loader, const char *folder, const char *name);

// All of a path but its file name, which may be "".
const char *dio_folder_of(Loader *loader, const char *path);

// These add a kept path to those that were read, and to those that would be if they appeared.
void dio_note_file(Loader *loader, const char *path);
void dio_note_wanted(Loader *loader, const char *path);

// Reports a file that exists, but that the game's package will lack. dio_note_file does this too.
void dio_check_packaged(Loader *loader, const char *path);

// If `error` is that of a missing file, adds what was probably meant (missing.c).
void dio_explain_missing(Loader *loader, const char *path, DioError *error);

// Whether two names hold the same digits. One with another number is no other spelling.
bool dio_same_digits(const char *a, const char *b);

// Notes a file and reads it. A failure is reported at the loader's place.
bool dio_read_file(Loader *loader, const char *path, size_t limit, Bytes *file);
