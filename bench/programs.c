// The programs as a user starts them, and a real window, on an X server of the bench's own.
#include "bench.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { TRIES = 9, PATIENCE_MS = 10000, SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080 };

static void require(bool ok, const char *what, const char *failure) {
    DioError error = {0};
    snprintf(error.message, sizeof error.message, "%s %s", what, failure);
    bench_require(ok, &error);
}

static pid_t start(char *const *command) {
    pid_t program;
    require(posix_spawnp(&program, command[0], NULL, NULL, command, environ) == 0, command[0],
            "did not start");
    return program;
}

static void run(char *const *command) {
    int status;
    require(waitpid(start(command), &status, 0) > 0 && status == 0, command[0], "failed");
}

static void report(const Bench *bench, const char *row, const char *unit, double ours,
                   double limit) {
    bench_report(bench, (Result){row, unit, ours, "the limit", limit, 1});
}

static void time_render(const Bench *bench, const char *row, char *level) {
    if (!bench_wants(bench, row))
        return;
    double least = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        double before = bench_now(true);
        run((char *[]){DIORAMA_PROGRAM, "render", level, "--size=1920x1080", "--threads=1",
                       "--out=picture.png", NULL});
        least = fmin(least, bench_now(true) - before);
    }
    report(bench, row, "ms", least, 100);
}

#ifdef __linux__
static void rest(double milliseconds) {
    usleep((useconds_t)(milliseconds * 1e3));
}

// Returns the most memory that it ever held, in MB.
static double stop(pid_t program) {
    struct rusage usage = {0};
    kill(program, SIGTERM);
    wait4(program, NULL, 0, &usage);
    return (double)usage.ru_maxrss / 1024;
}

// Xvfb keeps its screen in this file, with the pixels last.
static int screen_file;
static pid_t server;

static void stop_server(void) {
    stop(server);
}

static void start_server(void) {
    if (server)
        return;
    int ends[2];
    char number[16], display[16] = ":";
    require(pipe(ends) == 0, "a pipe", "could not be made");
    snprintf(number, sizeof number, "%d", ends[1]);
    server = start((char *[]){"Xvfb", "-displayfd", number, "-fbdir", ".", "-noreset", "-screen",
                              "0", "1920x1080x24", NULL});
    atexit(stop_server);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    require(answer && fscanf(answer, "%9s", display + 1) == 1, "Xvfb", "gave no display");
    fclose(answer);
    screen_file = open("Xvfb_screen0", O_RDONLY);
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
}

// Until the screen's centre is black, or is not.
static void await_screen(bool lit) {
    off_t from_end = (off_t)sizeof(DioColor) * (SCREEN_HEIGHT + 1) * SCREEN_WIDTH / 2;
    off_t centre = lseek(screen_file, 0, SEEK_END) - from_end;
    double end = bench_now(true) + PATIENCE_MS;
    for (DioColor pixel;; rest(0.5)) {
        require(pread(screen_file, &pixel, sizeof pixel, centre) > 0 && bench_now(true) < end,
                "the screen", "did not change");
        if (((pixel & ~DIO_BLACK) != 0) == lit)
            return;
    }
}

static pid_t show(char *const *command, double *milliseconds) {
    start_server();
    await_screen(false);
    double before = bench_now(true);
    pid_t program = start(command);
    await_screen(true);
    *milliseconds = bench_now(true) - before;
    return program;
}

static void time_start(const Bench *bench, const char *row, char *const *command) {
    if (!bench_wants(bench, row))
        return;
    double least = INFINITY, time;
    for (int i = 0; i < TRIES; i++) {
        stop(show(command, &time));
        least = fmin(least, time);
    }
    report(bench, row, "ms", least, 100);
}

static double processor_ms(pid_t program) {
    clockid_t clock;
    struct timespec time = {0};
    require(clock_getcpuclockid(program, &clock) == 0 && clock_gettime(clock, &time) == 0,
            "a game's clock", "could not be read");
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

// Presses a key in a game, and gives what follows time to settle.
static void press(char *title, char *key) {
    run((char *[]){"xdotool", "search", "--name", title, "windowfocus", "--sync", "key", key,
                   NULL});
    rest(1000);
}

// Past the title and any briefing. A screen that has only just appeared takes no press.
static void begin_playing(char *title) {
    rest(1000);
    press(title, "Return");
    press(title, "Return");
}

// From the title into a round, and then in its pause menu. The window is 1280x720.
static void watch_game(const Bench *bench) {
    const char *menu = "window/paused, a second", *memory = "window/bunnies, memory";
    if (!bench_wants(bench, menu) && !bench_wants(bench, memory))
        return;
    double time;
    pid_t game = show((char *[]){BUNNIES_PROGRAM, NULL}, &time);
    begin_playing("^Bunnies$");
    press("^Bunnies$", "p");
    double before = processor_ms(game);
    rest(2000);
    report(bench, menu, "ms", (processor_ms(game) - before) / 2, 10);
    report(bench, memory, "MB", stop(game), 64);
}

// A whole frame, at the size that the game opens its window with: its steps, world, 2D and sound,
// and the copy to the window, on all its threads. A game draws once for each step.
static void time_play(const Bench *bench, const char *row, char *const *command, char *title) {
    if (!bench_wants(bench, row))
        return;
    double time;
    pid_t game = show(command, &time);
    begin_playing(title);
    double before = processor_ms(game), started = bench_now(true);
    rest(2000);
    double steps = (bench_now(true) - started) * DIO_STEP_RATE / 1e3;
    report(bench, row, "ms", (processor_ms(game) - before) / steps, 1e3 / DIO_STEP_RATE);
    stop(game);
}

enum { FRAMES = 60 };

typedef struct Handing {
    double drawn_at, between[FRAMES]; // processor time
    int frames;
} Handing;

static void draw_timed(DioApp *app, void *data) {
    (void)data;
    Handing *handing = dio_app_data(app);
    if (handing->frames < FRAMES)
        handing->between[handing->frames++] = bench_now(false) - handing->drawn_at;
    else
        dio_app_quit(app);
    dio_draw_clear(dio_app_frame(app), DIO_WHITE);
    handing->drawn_at = bench_now(false);
}

// All that the game's thread does from the end of one draw to the start of the next. The X server's
// own copy is not in it.
static void time_handing(const Bench *bench, const char *row, bool native) {
    if (!bench_wants(bench, row))
        return;
    start_server();
    Handing handing = {0};
    const DioGame game = {.name = "bench",
                          .window_scale = 3,
                          .native = native,
                          .user = &handing,
                          .states = (DioState[]){{"draw", .draw = draw_timed}, {0}}};
    require(dio_run(&game, 1, (char *[]){"bench", NULL}) == 0, "a window", "failed");
    bench_report(bench, (Result){row, "ms", .ours = bench_median(handing.between, FRAMES)});
}

// The keep, to walk in. A script can load only what is in its own folder.
static char *lua_game(void) {
    char *script = SOURCE_DIR "/bench/walk", *level = SOURCE_DIR "/levels/keep";
    run((char *[]){"cp", "-R", script, ".", NULL});
    run((char *[]){"cp", "-R", level, "walk", NULL});
    return "walk";
}

static void time_windows(const Bench *bench) {
    char *keep = SOURCE_DIR "/levels/keep";
    time_start(bench, "window/start bunnies", (char *[]){BUNNIES_PROGRAM, NULL});
    time_start(bench, "window/start rooms", (char *[]){ROOMS_PROGRAM, NULL});
    time_start(bench, "window/start play keep", (char *[]){DIORAMA_PROGRAM, "play", keep, NULL});
    time_start(bench, "window/start run keep",
               (char *[]){DIORAMA_PROGRAM, "run", lua_game(), NULL});
    watch_game(bench);
    time_play(bench, "window/play bunnies", (char *[]){BUNNIES_PROGRAM, NULL}, "^Bunnies$");
    time_play(bench, "window/play rooms", (char *[]){ROOMS_PROGRAM, NULL}, "^Rooms$");
    time_handing(bench, "window/hand over 1080p", true);
    time_handing(bench, "window/hand over 360p x3", false);
}
#endif

// The games keep their files in the scratch folder too.
void bench_programs(const Bench *bench) {
    require(chdir(SCRATCH_DIR) == 0, SCRATCH_DIR, "is missing");
    setenv("XDG_DATA_HOME", SCRATCH_DIR, 1);
    time_render(bench, "command/render keep", SOURCE_DIR "/levels/keep");
    time_render(bench, "command/render lab", SOURCE_DIR "/levels/lab");
#ifdef __linux__
    time_windows(bench);
#endif
}
