// The real program, run as a user would.
#include "base/array.h"
#include "base/file.h"
#include "support/folder.h"

#include <cJSON.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

static Bytes out, err;
static cJSON *json;

// Runs `diorama` with arguments that have spaces between, and returns its exit status.
static int diorama(const char *line) {
    char words[512], *arguments[64] = {BINARY_DIR "/diorama"};
    snprintf(words, sizeof words, "%s", line);
    int count = 1;
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
        arguments[count++] = word;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "out", O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_addopen(&actions, 2, "err", O_WRONLY | O_CREAT | O_TRUNC, 0666);
    pid_t child;
    int status;
    assert_int_equal(posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    assert_true(waitpid(child, &status, 0) == child && WIFEXITED(status));

    free(out.data);
    free(err.data);
    cJSON_Delete(json);
    assert_true(dio_file_read("out", 1 << 20, &out, NULL));
    assert_true(dio_file_read("err", 1 << 20, &err, NULL));
    json = cJSON_ParseWithOpts((char *)out.data, NULL, true);
    return WEXITSTATUS(status);
}

static double number(const char *key) {
    assert_true(cJSON_IsNumber(cJSON_GetObjectItem(json, key)));
    return cJSON_GetObjectItem(json, key)->valuedouble;
}

static const char *text(const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(json, key));
}

static void assert_numbers(const char *key, int count, const float *expected) {
    const cJSON *array = cJSON_GetObjectItem(json, key);
    assert_int_equal(cJSON_GetArraySize(array), count);
    for (int i = 0; i < count; i++)
        assert_float_equal((float)cJSON_GetArrayItem(array, i)->valuedouble, expected[i], 1e-4f);
}

static DioColor pixel(const char *path, int x, int y) {
    DioImage *image = dio_image_load(path, NULL);
    assert_non_null(image);
    DioColor color = image->pixels[y * image->stride + x];
    dio_image_destroy(image);
    return color;
}

static uint64_t file_hash(const char *path) {
    Bytes file;
    assert_true(dio_file_read(path, 1 << 24, &file, NULL));
    uint64_t hash = dio_hash(0, file.data, file.size);
    free(file.data);
    return hash;
}

// A red wall along the east side of a green field.
static void start(void) {
    enter_empty_folder("cli");
    write_image("field/red.png", 1, 1, 0xffff0000);
    write_image("field/green.png", 1, 1, 0xff00ff00);
    write_text("field/tile.txt", "1,#,red.png,name=the \"wall\"\\\n2,g,green.png\n");
    write_text("field/map.wall.txt", "...#\n...#\n...#\n");
    write_text("field/level.txt", "floor,g\n");
    write_text("cameras", "x,y,z,angle\r\n0.5,0.5,0.5,-20\r\r1, 1.5, 0.5, 0");
}

// The focal length is 20 pixels, and the wall 2 units away.
#define EYE " --pos 1,1.5,0.5 --angle 0 --fov 90 --size 40x20"

TEST(render_writes_colour_depth_and_ids) {
    start();
    assert_int_equal(diorama("render field --out a.png --depth a.pfm --ids=ids.png" EYE), 0);
    assert_int_equal(pixel("a.png", 20, 4), DIO_BLACK);
    assert_int_equal(pixel("a.png", 20, 5), 0xffff0000);
    assert_int_equal(pixel("a.png", 20, 14), 0xffff0000);
    assert_int_equal(pixel("a.png", 20, 15), 0xff00ff00);

    const char header[] = "Pf\n40 20\n-1.0\n";
    float depth[20][40]; // from the bottom row up
    Bytes file;
    assert_true(dio_file_read("a.pfm", 1 << 20, &file, NULL));
    assert_int_equal(file.size, strlen(header) + sizeof depth);
    assert_memory_equal(file.data, header, strlen(header));
    memcpy(depth, file.data + strlen(header), sizeof depth);
    free(file.data);
    assert_float_equal(depth[0][20], 20 * 0.5f / 9.5f, 1e-4f);
    assert_float_equal(depth[10][20], 2, 1e-4f);
    assert_true(isinf(depth[19][20]) && depth[19][20] > 0);

    assert_int_equal(pixel("ids.png", 20, 0), DIO_BLACK);
    assert_int_equal(diorama("pick field --at 20,10" EYE), 0);
    assert_int_equal(pixel("ids.png", 20, 10), DIO_BLACK | (DioColor)number("id"));
}

TEST(pick_follows_the_formulas_of_both_views) {
    start();
    assert_int_equal(diorama("pick field --at 20,10" EYE), 0);
    assert_string_equal(text("kind"), "wall");
    assert_string_equal(text("name"), "the \"wall\"\\");
    assert_numbers("point", 3, (float[]){3, 1.55f, 0.45f});
    assert_numbers("normal", 3, (float[]){-1, 0, 0});
    assert_numbers("cell", 2, (float[]){3, 1});
    assert_true(number("storey") == 1);

    assert_int_equal(diorama("pick FIELD --at 20,10 --size 40x20 --view room --angle 90 "
                             "--pos 1.03,1.51,0 --zoom 10 --squash 1"),
                     0);
    assert_string_equal(text("kind"), "floor");
    assert_numbers("point", 3, (float[]){1.08f, 1.56f, 0});

    assert_int_equal(diorama("pick field --at 20,10 --pitch 45" EYE), 0);
    assert_string_equal(text("kind"), "none");
    assert_true(number("id") == 0 && cJSON_IsNull(cJSON_GetObjectItem(json, "point")));
}

TEST(a_glide_runs_between_the_views_and_a_warp_changes_the_picture) {
    start();
    assert_int_equal(diorama("render field --size 64x48 --out first.png"), 0);
    assert_int_equal(diorama("render field --size 64x48 --out room.png --view room"), 0);
    assert_int_equal(diorama("render field --size 64x48 --out 0.png --glide 0"), 0);
    assert_int_equal(diorama("render field --size 64x48 --out 1.png --glide 1"), 0);
    assert_int_equal(diorama("render field --size 64x48 --out w.png --view room --warp 0.3"), 0);
    assert_int_equal(file_hash("0.png"), file_hash("room.png"));
    assert_int_equal(file_hash("1.png"), file_hash("first.png"));
    assert_int_not_equal(file_hash("0.png"), file_hash("1.png"));
    assert_int_not_equal(file_hash("w.png"), file_hash("room.png"));
}

TEST(bench_draws_what_render_does) {
    start();
    write_text("field/shapes.txt", "light,2,1.5,255,255,255,1,0,3\n");
    assert_int_equal(diorama("render field --out a.png --depth a.pfm" EYE), 0);
    assert_int_equal(diorama("bench field --cameras cameras --repeat 3 --json --threads 2 "
                             "--simd base --out b.png --depth b.pfm --fov 90 --size 40x20"),
                     0);
    assert_true(number("frames") == 6 && number("threads") == 2);
    assert_true(number("median_ms") <= number("p99_ms"));
    assert_string_equal(text("simd"), "base");
    assert_int_equal(file_hash("b.png"), file_hash("a.png"));
    assert_int_equal(file_hash("b.pfm"), file_hash("a.pfm"));
    assert_int_equal(diorama("bench field --cameras cameras --move-lights --out c.png" EYE), 0);
    assert_int_not_equal(file_hash("c.png"), file_hash("a.png"));
}

TEST(bad_data_exits_with_1_and_no_picture) {
    start();
    assert_int_equal(diorama("check field"), 0);
    assert_int_equal(err.size, 0);
    assert_int_equal(diorama("render field --out no/a.png --size 8x8"), 1);
    assert_int_equal(diorama("render nowhere --out a.png"), 1);
    write_text("cameras", "1,1,1,0\n1,1,1\n");
    assert_int_equal(diorama("bench field --cameras cameras"), 1);
    assert_contains((char *)err.data, "cameras:2: ");

    write_text("field/map.wall.txt", "x..\n..y\n");
    assert_int_equal(diorama("render field --out a.png"), 1);
    assert_int_equal(dio_path_kind("a.png"), PATH_MISSING);
    assert_int_equal(diorama("check field"), 1);
    assert_contains((char *)err.data, "field/map.wall.txt:1: unknown code 'x'");
    assert_contains((char *)err.data, "field/map.wall.txt:2: unknown code 'y'");
}

TEST(check_prints_warnings_in_place_of_ok_and_exits_with_0) {
    write_text(
        "slip/data/a.tmx",
        "<map width='1' height='1' tilewidth='2' tileheight='2'>\n<layer name='Walls 2'/></map>");
    assert_int_equal(diorama("check slip"), 0);
    assert_int_equal(out.size, 0);
    assert_contains((char *)err.data, "slip/data/a.tmx:2: warning: ");
    assert_int_equal(diorama("check slip --exclude *.tmx"), 0);
    assert_string_equal((char *)out.data, "slip: ok\n");
}

TEST(bad_usage_exits_with_2) {
    static const char *const lines[] = {"",
                                        "paint field",
                                        "check",
                                        "check field field",
                                        "render field",
                                        "render field --out",
                                        "render field --out --ids",
                                        "render field --out a --colour",
                                        "render field --out a --size 0x1",
                                        "render field --out a --size 8193x1",
                                        "render field --out a --pos 1,2",
                                        "render field --out a --angle nan",
                                        "render field --out a --fov 180",
                                        "render field --out a --view top",
                                        "render field --out a --threads 0",
                                        "render field --out a --simd mmx",
                                        "play field --glide 0.5",
                                        "play field --warp 0.5",
                                        "pick field",
                                        "pick field --at 8,0 --size 8x8",
                                        "bench field",
                                        "bench field --cameras cameras --json=1"};
    start();
    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_int_equal(diorama(lines[i]), 2);
        assert_true(out.size == 0 && err.size > 0);
    }
}

TEST(help_and_version_go_to_standard_output) {
    start();
    assert_int_equal(diorama("--version"), 0);
    assert_string_equal((char *)out.data, "diorama " DIO_VERSION "\n");
    assert_int_equal(diorama("--help"), 0);
    assert_contains((char *)out.data, "render");
    assert_int_equal(diorama("bench --help"), 0);
    assert_contains((char *)out.data, "--move-lights");
}

TEST(play_takes_the_options_of_every_game) {
    start();
    assert_int_equal(diorama("play field --seed 3 --record a.replay --headless --seconds 0.5 "
                             "--shot a.png --sound a.wav --json" EYE),
                     0);
    assert_true(number("seconds") == 0.5 && number("y") == 1.5);
    assert_int_equal(dio_path_kind("a.wav"), PATH_FILE);
    assert_int_equal(pixel("a.png", 20, 5), 0xffff0000);
}

TEST(play_does_not_fall_out_of_a_level_with_no_floor) {
    start();
    write_text("bare/tile.txt", "1,#,../field/red.png\n");
    write_text("bare/shapes.txt", "box,0,0,1,1,#,height=0.4\n");
    assert_int_equal(diorama("play bare --headless --seconds 2 --json"), 0);
    assert_true(number("z") > -0.05);
}

TEST(what_stands_on_a_map_does_not_shift_it_at_a_set_zoom) {
    start();
    write_text("field/map.wall.txt", "..#\n...\n");
    assert_int_equal(diorama("pick field --at 5,15 --size 30x20 --view room --angle 90 "
                             "--squash 1 --zoom 10"),
                     0);
    assert_numbers("point", 3, (float[]){0.55f, 1.55f, 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(render_writes_colour_depth_and_ids),
        cmocka_unit_test(pick_follows_the_formulas_of_both_views),
        cmocka_unit_test(a_glide_runs_between_the_views_and_a_warp_changes_the_picture),
        cmocka_unit_test(bench_draws_what_render_does),
        cmocka_unit_test(bad_data_exits_with_1_and_no_picture),
        cmocka_unit_test(check_prints_warnings_in_place_of_ok_and_exits_with_0),
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(play_takes_the_options_of_every_game),
        cmocka_unit_test(play_does_not_fall_out_of_a_level_with_no_floor),
        cmocka_unit_test(what_stands_on_a_map_does_not_shift_it_at_a_set_zoom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
