// Wrong levels get "file:line: cause", once for each mistake.
#include "base/array.h"
#include "base/file.h"
#include "level/pictures.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct File {
    const char *name, *text;
} File;

static const File good_files[] = {
    {"tile.txt", "1,#,a.png,top=f\n2,f,a.png,a.png,thin=1\n"},
    {"obj.txt", "1,a.png,frame_size=2x4,loop.go=0-1@0.5,game.a=1\n"},
    {"obj.map.txt", "p,player\nt,tree,1,pivot=0.5 1\n"},
    {"lights.txt", "l,255,0,0,1,0,4\n"},
    {"map.wall.txt", "###\n#..\n###\n"},
    {"map.obj.txt", "...\n.pt\n...\n"},
    {"map.lights.txt", "...\n.l.\n...\n"},
    {"level.txt", "fog,1,2,3,9\nview,room\nfloor,f\n"},
    {"shapes.txt", "prop,1,1,a\nwall,0,0,1,1,#,prop=a,tint=#ffeedd\npixel_floor,1,1,f\n"
                   "light,1,1.5,l\nobject,1,1,t,name=\"a, b\"\n"},
};

static void start(void) {
    enter_empty_folder("problems");
    write_image("a.png", 4, 4, DIO_WHITE);
    write_image("small.png", 2, 2, DIO_WHITE);
    for (int i = 0; i < COUNT_OF(good_files); i++)
        write_text(good_files[i].name, good_files[i].text);
}

static char report[4096];

static void append(const char *message, void *unused) {
    (void)unused;
    size_t length = strlen(report);
    snprintf(report + length, sizeof report - length, "%s\n", message);
}

static int check(void) {
    report[0] = 0;
    return dio_level_check(".", append, NULL);
}

static void expect_only(const char *problem) {
    if (check() != 1)
        fail_msg("expected only \"%s\", but got \"%s\"", problem, report);
    assert_contains(report, problem);
    DioError error;
    assert_null(dio_level_load(".", &error));
    assert_contains(error.message, problem);
}

TEST(a_wrong_row_gets_one_report) {
    static const struct {
        const char *file, *row, *cause;
    } cases[] = {
        {"tile.txt", "3,#,a.png", "3: code '#' is defined twice"},
        {"tile.txt", "01,x,a.png", "3: number 1 is defined twice"},
        {"tile.txt", "3,xy,a.png", "3: a code is one character"},
        {"tile.txt", "3,.,a.png", "3: '.' cannot be a code"},
        {"tile.txt", "3,x", "3: texture is missing"},
        {"tile.txt", "3,x,gone.png", "3: ./gone.png: No such file"},
        {"tile.txt", "3,x,obj.txt", "3: ./obj.txt: not a PNG"},
        {"tile.txt", "3,x,a.png,small.png", "3: the mask is 2 x 2 pixels"},
        {"tile.txt", "3,x,a.png,thin", "3: 'thin' is read as a mask, and is no file: a key needs"},
        {"obj.txt", "2,a.png,self_lit,scale=2", "2: 'self_lit' is read as a mask, and is no file"},
        {"tile.txt", "3,x,a.png,height=1,5", "3: unexpected field '5' (a decimal comma?"},
        {"tile.txt", "3,x,a.png,\"height=1,5\"", "3: height '1,5' has a decimal comma"},
        {"tile.txt", "3,x,a.png,hieght=2", "3: unknown key 'hieght': this row takes height,"},
        {"tile.txt", "3,x,a.png,door=1,DOOR=0", "3: key 'door' is given twice"},
        {"tile.txt", "3,x,a.png,top=?", "3: unknown code '?'"},
        {"tile.txt", "3,x,a.png,fps=2", "3: an animation needs frame_size="},
        {"tile.txt", "3,x,caf\xe9.png", "3: byte 0xE9 is not UTF-8"},
        {"tile.txt", "3,x,\x1b[2J", "3: control character 0x1B"},
        {"obj.txt", "2,a.png,frame_size=3x4", "2: 4 x 4 pixels do not divide"},
        {"obj.txt", "2,a.png,loop.a=1", "2: animation 'a' has frame 1"},
        {"obj.txt", "2,a.png,loop.a=0-", "2: animation 'a' must list frames"},
        {"obj.map.txt", "x,rock,9", "3: unknown number '9': it is not in obj.txt"},
        {"obj.map.txt", "x,rock,1,animation=run", "3: its picture has no animation 'run'"},
        {"obj.map.txt", "x,rock,tint=red", "3: tint must be a colour"},
        {"lights.txt", "x,256,0,0,1,0", "2: r must be a whole number from 0 to 255"},
        {"lights.txt", "x,0,0,0,1,2", "2: global must be 0 or 1"},
        {"lights.txt", "x,0,0,0,1,0,2,5", "2: unexpected field '5' (a decimal comma?"},
        {"level.txt", "fgo,1", "4: unknown setting 'fgo'"},
        {"level.txt", "view,first", "4: view is already set on line 2"},
        {"level.txt", "texels,0", "4: pixels must be from 1"},
        {"shapes.txt", "wall,1,1,1,1,#", "6: the wall has zero length"},
        {"shapes.txt", "wall,nan,0,0,0,#", "6: x1 must be a number, not 'nan'"},
        {"shapes.txt", "wall,0,0,1e39,1,#", "6: x2 must be from"},
        {"shapes.txt", "box,0,0,0,1,#", "6: width must be above 0"},
        {"shapes.txt", "floor,0,0,1,1,#,height=2", "6: unknown key 'height'"},
        {"shapes.txt", "wall,0,0,1,5,2,#", "6: unexpected field '#'"},
        {"shapes.txt", "box,0,0,1,1,#,prop=b", "6: unknown prop 'b'"},
        {"shapes.txt", "light,0,0,x", "6: unknown code 'x': it is not in lights.txt"},
        {"shapes.txt", "ball,0,0", "6: unknown kind of row 'ball'"},
    };
    start();
    assert_int_equal(check(), 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        start();
        FILE *file = fopen(cases[i].file, "a");
        fputs(cases[i].row, file);
        fclose(file);
        char expected[256];
        snprintf(expected, sizeof expected, "./%s:%s", cases[i].file, cases[i].cause);
        expect_only(expected);
    }
}

TEST(a_wrong_file_gets_one_report) {
    static const struct {
        File file;
        const char *problem;
    } cases[] = {
        {{"map.wall.txt", " \n\n"}, "map.wall.txt:1: the map is empty"},
        {{"map.wall.txt", "##\n#..\n###\n"}, "map.wall.txt:1: this row is too short"},
        {{"map.wall.txt", "###\n\n#..#\n###\n"}, "map.wall.txt:3: this row is too long"},
        {{"map.wall.txt", "###\n#FF\n###\n"}, "map.wall.txt:2: unknown code 'F' in column 2"},
        {{"map.wall.txt", "###\r\n# .\r\n###\r\n"}, "map.wall.txt:2: column 2 is a space"},
        {{"map.wall.txt", "###\r#.\xe9\r###\r"}, "map.wall.txt:2: byte 0xE9 is not UTF-8"},
        {{"map.floor.txt", "....\n....\n....\n"}, "map.floor.txt:1: this map is 4 x 3 cells"},
        {{"map.ceil.txt", "...\n...\n...\n...\n"}, "map.ceil.txt:4: this map is 3 x 4 cells"},
        {{"lights.txt", "char,b,g,r\nl,0,0,0,1,0\n"}, "lights.txt:1: the columns must be in the"},
        {{"lights.txt", "l;0;0;0;1;0;2,5\n"}, "lights.txt:1: radius '2,5' has a decimal comma"},
        {{"tile.txt", "1,#,gone.png\n2,f,a.png\n"}, "tile.txt:1: ./gone.png"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        start();
        write_text(cases[i].file.name, cases[i].file.text);
        expect_only(cases[i].problem);
    }
    start();
    assert_true(dio_file_write("tile.txt",
                               "\xff\xfe"
                               "1\0,\0",
                               6, NULL));
    expect_only("tile.txt:1: this looks like UTF-16");
    remove("tile.txt");
    expect_only("a level needs a tile.txt");
}

TEST(a_pipe_is_not_waited_on) {
    start();
    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    write_text("level.txt", "background,pipe.png");
    expect_only("level.txt:1: ./pipe.png: not a file");
}

TEST(a_check_finds_problems_in_every_file) {
    start();
    write_text("level.txt", "ambient,1,x,300\n");
    write_text("map.wall.txt", "#?#\n#..\n#!?\n");
    write_text("map.obj.txt", "...\n.x.\n...\n");
    assert_int_equal(check(), 6);
    assert_contains(report, "map.wall.txt:3: unknown code '?' in column 3");
}

TEST(a_light_in_a_block_fails_only_the_check) {
    start();
    write_text("map.lights.txt", "...\nl..\n...\n");
    write_text("shapes.txt", "light,0.5,0.5,l,z=1.5\nlight,2,1,l\nlight,2,0.5,l\n");
    assert_int_equal(check(), 2);
    assert_contains(report, "map.lights.txt:2: the light at 0.5, 1.5 is inside a block");
    assert_contains(report, "shapes.txt:3: ");
    DioLevel *level = dio_level_load(".", NULL);
    assert_non_null(level);
    dio_level_destroy(level);
}

TEST(so_does_one_under_a_raised_floor) {
    start();
    write_text("tile.txt", "1,#,a.png,floor_z=0.75\n2,f,a.png\n");
    write_text("map.floor.txt", "...\n.#.\n...\n");
    write_text("shapes.txt", "light,1.5,1.5,l,z=0.25\nlight,1.5,1.5,l,z=1\n");
    assert_int_equal(check(), 1);
    assert_contains(report, "shapes.txt:1: the light at 1.5, 1.5 is under a raised floor");
}

static void write_repeated(const char *path, const char *text, int times) {
    FILE *file = fopen(path, "w");
    while (times-- > 0)
        fputs(text, file);
    fclose(file);
}

TEST(limits_hold) {
    start();
    write_repeated("shapes.txt", "nonsense\n", 5000);
    assert_int_equal(check(), 1001);
    start();
    write_repeated("map.wall.txt", "#", DIO_MAX_MAP_SIZE + 1);
    expect_only("map.wall.txt:1: the map is past the limit of 4096 x 4096");
    write_repeated("map.wall.txt", "#\n", DIO_MAX_MAP_SIZE + 1);
    expect_only("map.wall.txt:4097: the map is past the limit");
    remove("map.obj.txt");
    remove("map.lights.txt");
    write_repeated("map.wall.txt", ".\n", DIO_MAX_MAP_SIZE);
    assert_int_equal(check(), 0);
}

TEST(loading_and_checking_agree_on_mangled_files) {
    static const char noise[] = ",,;\t\"\"=\n\r ./\\-019e@#xf\xc3\xa9\xcc\x81\xf0";
    start();
    DioRandom random = {4};
    for (int round = 0; round < 1000; round++) {
        File file = good_files[dio_random_int(&random, 0, COUNT_OF(good_files) - 1)];
        char text[256];
        int length = snprintf(text, sizeof text, "%s", file.text);
        for (int changes = dio_random_int(&random, 1, 4); changes > 0; changes--)
            text[dio_random_int(&random, 0, length - 1)] =
                noise[dio_random_int(&random, 0, sizeof noise - 1)];
        write_text(file.name, text);
        DioError error;
        DioLevel *level = dio_level_load(".", &error);
        int problems = check();
        if (!level)
            assert_contains(report, error.message);
        else if (problems)
            assert_contains(report, "inside a block");
        dio_level_destroy(level);
        write_text(file.name, file.text);
    }
}

TEST(a_million_things_load_and_one_more_does_not) {
    enter_empty_folder("problems");
    char row[1002] = {[1000] = '\n'};
    memset(row, 'l', 1000);
    write_repeated("map.lights.txt", row, 1000);
    memset(row, '.', 1000);
    write_repeated("map.wall.txt", row, 1000);
    write_text("tile.txt", "");
    write_text("lights.txt", "l,1,1,1,1,1\n");
    DioLevel *level = dio_level_load(".", NULL);
    assert_non_null(level);
    assert_int_equal(dio_object_count(dio_level_world(level), DIO_KIND_LIGHT), 1000000);
    dio_level_destroy(level);
    write_text("shapes.txt", "light,1,1,l\n");
    DioError error;
    assert_null(dio_level_load(".", &error));
    assert_contains(error.message, "past the limit of 1000000 shapes, objects and lights");
}

TEST(pictures_count_towards_the_limit_of_memory) {
    start();
    write_image("large.png", 512, 512, DIO_WHITE); // 1 MB
    DioError error = {0};
    // As if all but that much had been loaded already.
    Loader loader = {.error = &error, .bytes_spent = (uint64_t)2047 << 20};
    assert_non_null(dio_find_image(&loader, "a.png"));
    assert_null(dio_find_image(&loader, "large.png"));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    assert_contains(error.message, "limit of 2048 MB");
    dio_loader_close(&loader);
    dio_kept_free(&loader.kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_row_gets_one_report),
        cmocka_unit_test(a_wrong_file_gets_one_report),
        cmocka_unit_test(a_pipe_is_not_waited_on),
        cmocka_unit_test(a_check_finds_problems_in_every_file),
        cmocka_unit_test(a_light_in_a_block_fails_only_the_check),
        cmocka_unit_test(so_does_one_under_a_raised_floor),
        cmocka_unit_test(limits_hold),
        cmocka_unit_test(loading_and_checking_agree_on_mangled_files),
        cmocka_unit_test(a_million_things_load_and_one_more_does_not),
        cmocka_unit_test(pictures_count_towards_the_limit_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
