#include "lua/export.h"

#include "base/error.h"
#include "base/fence.h"
#include "base/path.h"
#include "base/replace.h"
#include "lua/export/contents.h"
#include "lua/run.h"
#include "lua/script.h"

#include <stdlib.h>
#include <sys/stat.h>

const char *const dio_export_targets[] = {"web", "linux", "windows", NULL};

typedef struct TargetTraits {
    const char *program; // in the runtime's folder
    const char *command; // that builds the runtime
    int megabytes;       // at most; a browser's longest string holds a page's in base 64
} TargetTraits;

static const TargetTraits traits[] = {[EXPORT_WEB] = {"game.wasm", "make web", 300},
                                      [EXPORT_LINUX] = {"game", "make", 2000},
                                      [EXPORT_WINDOWS] = {"game.exe", "make windows", 2000}};

typedef struct ExportJob {
    ExportOptions options;
    char *runtime;
    char name[256], title[256]; // the folder's, and the game's
    ARRAY(const char *) exclude;
    Contents contents;
    int first_of_game; // in `contents`
} ExportJob;

static bool find_runtime(ExportJob *job, DioError *error) {
    const char *target = dio_export_targets[job->options.target];
    const TargetTraits *its = &traits[job->options.target];
    FilePath folder;
    if (dio_path_join("runtimes", target, &folder, error))
        job->runtime = dio_find_installed(folder.text, its->program);
    return job->runtime ||
           dio_fail(error, DIO_ERROR_FILE,
                    "there is no runtime for %s. `%s` in Diorama's sources%s builds it, and "
                    "`make install` then installs it",
                    target, its->command, job->options.target == EXPORT_LINUX ? ", on Linux," : "");
}

// ---- Names

static bool is_forbidden_on_windows(char letter) {
    return (unsigned char)letter < ' ' || strchr("<>:\"\\|?*", letter);
}

// The folder's name, as every system allows it, for a program that lies beside `data` and `lib`.
static void name_program(const char *name, char *program, size_t size) {
    static const char *const taken[] = {"",    "data", "lib", "licenses", "con",
                                        "prn", "aux",  "nul", EXPORT_MARK};
    (void)snprintf(program, size, "%s", name + strspn(name, ". -"));
    for (char *letter = program; *letter; letter++)
        if (is_forbidden_on_windows(*letter) || *letter == '/')
            *letter = '-';
    char *lower = dio_lower_case(program);
    for (int i = 0; lower && i < COUNT_OF(taken); i++)
        if (strcmp(lower, taken[i]) == 0 || strlen(name) > 200)
            (void)snprintf(program, size, "game");
    free(lower);
}

static bool suits_windows(const ExportJob *job, DioError *error) {
    for (int i = job->first_of_game; i < job->contents.files.count; i++) {
        const ExportFile *file = &job->contents.files.items[i];
        for (const char *letter = file->name; *letter; letter++)
            if (is_forbidden_on_windows(*letter))
                return dio_fail(error, DIO_ERROR_DATA,
                                "%s: Windows allows no '%c' in a name: rename it, or --exclude it",
                                file->source, *letter);
    }
    return true;
}

// ---- The steps

static bool add_runtime(ExportJob *job, const char *top, const char *program, DioError *error) {
    Contents *contents = &job->contents;
    int first = contents->files.count;
    if (!dio_contents_add_folder(contents, job->runtime, top, (const char *[]){"*.html", NULL},
                                 error))
        return false;
    for (int i = first; i < contents->files.count; i++) {
        ExportFile *file = &contents->files.items[i];
        if (strcmp(dio_file_name(file->name), traits[job->options.target].program) != 0)
            continue;
        FilePath name;
        (void)snprintf(name.text, sizeof name.text, "%s/%s%s", top, program,
                       job->options.target == EXPORT_WINDOWS ? ".exe" : "");
        free(file->name);
        file->name = dio_copy_text(name.text);
        file->is_program = true;
        if (!file->name)
            return dio_out_of_memory(error);
    }
    return true;
}

// A page starts with its program, and an archive with the mark. An archive's one folder is not
// named just as the game's, which it would be merged with when it is unpacked beside it.
static bool gather(ExportJob *job, DioError *error) {
    bool is_page = job->options.target == EXPORT_WEB;
    char program[256], top[300] = "/";
    name_program(job->name, program, sizeof program);
    if (!is_page)
        (void)snprintf(top, sizeof top, "%s-%s", program, dio_export_targets[job->options.target]);
    FilePath mark_name, data;
    ExportFile mark = {mark_name.text, job->name, strlen(job->name), .is_mark = true};
    job->contents.size_limit = (uint64_t)traits[job->options.target].megabytes << 20;
    bool ok = dio_path_join(top, EXPORT_MARK, &mark_name, error) &&
              dio_path_join(top, "data", &data, error) &&
              (!is_page || add_runtime(job, top, program, error)) &&
              dio_contents_add(&job->contents, mark, error) &&
              (is_page || add_runtime(job, top, program, error));
    job->first_of_game = job->contents.files.count;
    return ok &&
           dio_contents_add_folder(&job->contents, job->options.folder, data.text,
                                   job->exclude.items, error) &&
           (job->options.target != EXPORT_WINDOWS || suits_windows(job, error));
}

// Adds to a list that ends with a NULL.
static bool exclude(ExportJob *job, const char *pattern, DioError *error) {
    if (!array_reserve(&job->exclude, job->exclude.count + 2))
        return dio_out_of_memory(error);
    job->exclude.items[job->exclude.count++] = pattern;
    job->exclude.items[job->exclude.count] = NULL;
    return true;
}

static bool choose_exclusions(ExportJob *job, DioError *error) {
    bool ok = exclude(job, "*.pot", error) && exclude(job, "*.tiled-session", error) &&
              exclude(job, "*~", error);
    for (const char *const *pattern = job->options.exclude; ok && pattern && *pattern; pattern++)
        ok = exclude(job, *pattern, error);
    return ok;
}

static bool find_game(ExportJob *job, DioError *error) {
    const char *folder = job->options.folder, *out = job->options.out;
    FilePath main, parent, name;
    if (!dio_path_join(folder, "main.lua", &main, error))
        return false;
    if (dio_path_kind(main.text) != PATH_FILE)
        return dio_fail(error, DIO_ERROR_FILE, "%s: %s", folder,
                        dio_path_kind(folder) == PATH_MISSING
                            ? "there is no such folder"
                            : "this is not a folder with a main.lua. A game in C is shipped by its "
                              "CMake targets `package` and `web`");
    struct stat status;
    bool exists = stat(out, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return dio_fail(error, DIO_ERROR_FILE, "%s: --out must name a plain file", out);
    if (exists && dio_path_is_inside(folder, out) && !dio_is_export(out))
        return dio_fail(error, DIO_ERROR_FILE,
                        "%s: this is one of the game's own files, so it is not written over", out);
    bool named =
        dio_path_join(folder, "..", &parent, NULL) && dio_path_relative(parent.text, folder, &name);
    (void)snprintf(job->name, sizeof job->name, "%.255s", named ? name.text : "game");
    return true;
}

static bool has_main(const ExportJob *job) {
    for (int i = job->first_of_game; i < job->contents.files.count; i++)
        if (strcmp(strchr(job->contents.files.items[i].name + 1, '/'),
                   job->options.target == EXPORT_WEB ? "/main.lua" : "/data/main.lua") == 0)
            return true;
    return false;
}

static bool check(ExportJob *job, DioError *error) {
    const ExportOptions *options = &job->options;
    if (!has_main(job))
        return dio_fail(error, DIO_ERROR_DATA,
                        "%s: its main.lua is excluded, or a link that leads out of the folder",
                        options->folder);
    for (int i = 0; i < job->contents.unpacked.count; i++)
        if (!exclude(job, job->contents.unpacked.items[i], error))
            return false;
    DioCheckOptions how = {options->tell,
                           options->tell,
                           options->user,
                           .is_data = true,
                           .exclude = job->exclude.items,
                           .script = dio_lua_check};
    if (dio_check(options->folder, &how) > 0)
        return dio_fail(error, DIO_ERROR_DATA,
                        "Nothing was exported. Mend these problems, or --exclude files that the "
                        "game never loads");
    // Running the tops of its files shows that it can start, and gives its title.
    Script *script = dio_script_create(options->folder, job->name, error);
    if (script)
        (void)snprintf(job->title, sizeof job->title, "%s", script->game.title);
    bool ok = script;
    dio_script_destroy(script);
    return ok;
}

static bool write_format(const ExportJob *job, FILE *out, DioError *error) {
    if (job->options.target == EXPORT_LINUX)
        return dio_write_tarball(&job->contents, out, error);
    if (job->options.target == EXPORT_WINDOWS)
        return dio_write_zip(&job->contents, out, error);
    FilePath path;
    Bytes page = {0};
    bool ok = dio_path_join(job->runtime, "page.html", &path, error) &&
              dio_file_read(path.text, 64 << 20, &page, error) &&
              dio_write_page(&job->contents, (char *)page.data, job->title, out, error);
    free(page.data);
    return ok;
}

static bool write_out(const ExportJob *job, DioError *error) {
    const char *path = job->options.out, *name = dio_file_name(path);
    FilePath draft; // hidden, so that no later export takes in one that was cut off
    (void)snprintf(draft.text, sizeof draft.text, "%.*s.%s.part", (int)(name - path), path, name);
    (void)remove(draft.text);
    FILE *out = fopen(draft.text, "wbx");
    if (!out)
        return dio_file_failed(path, error);
    bool ok = write_format(job, out, error), written = !ferror(out);
    written = fclose(out) == 0 && written;
    ok = ok && (written ? dio_rename_over(draft.text, path, error) : dio_file_failed(path, error));
    if (!ok)
        (void)remove(draft.text);
    return ok;
}

bool dio_lua_export(const ExportOptions *options, DioError *error) {
    ExportJob job = {.options = *options};
    bool ok = find_game(&job, error) && find_runtime(&job, error) &&
              choose_exclusions(&job, error) && gather(&job, error) && check(&job, error) &&
              write_out(&job, error);
    dio_contents_free(&job.contents);
    free(job.exclude.items);
    free(job.runtime);
    return ok;
}
