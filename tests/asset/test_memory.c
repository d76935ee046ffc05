// Each allocation of a sheet or a font fails in turn. The sanitizers see what then leaks.
#include "asset/sketch.h"
#include "base/array.h"
#include "support/allocations.h"

#define SEEDS SOURCE_DIR "/tests/fuzz/seeds/"

// Gives a sheet's number of frames or a font's size, or 0.
static int load_and_free(const char *path, DioError *error) {
    DioFont *font = strstr(path, ".fnt") ? dio_font_load(path, error) : NULL;
    DioSheet *sheet = strstr(path, ".fnt") ? NULL : dio_sheet_load(path, error);
    int size = dio_font_pixel_size(font) + dio_sheet_frame_count(sheet);
    dio_font_destroy(font);
    dio_sheet_release(sheet);
    return size;
}

TEST(a_load_that_runs_out_of_memory_says_so) {
    static const char *const paths[] = {SEEDS "image/frames.gif",
                                        SEEDS "image/frames.png",
                                        SEEDS "image/turned.png",
                                        "hero",
                                        "imps*",
                                        "a.json",
                                        "a.fnt"};
    enter_empty_folder("asset_memory");
    save_sketch("hero/go_front_1.png", "rg");
    save_sketch("hero/go_left_1.png", "b");
    write_text("hero/pivots.txt", "go*,0,1\n");
    save_sketch("impsa1b1.png", "rg");
    write_text("a.json",
               "{\"frames\":{\"h (a) #go.ase\":{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}},"
               "\"meta\":{\"image\":\"impsa1b1.png\",\"frameTags\":[{\"name\":\"go\",\"from\":1,"
               "\"to\":1}]}}");
    write_text("a.fnt", "common lineHeight=1\npage id=0 file=impsa1b1.png\nchar id=65 width=1 "
                        "height=1\nkerning first=65 second=65\n");
    for (int i = 0; i < COUNT_OF(paths); i++) {
        allocations = 0;
        int whole = load_and_free(paths[i], NULL);
        assert_true(whole > 0);
        for (int needed = allocations, k = 0; k < needed; k++) {
            DioError error = {0};
            allocations = 0;
            failing = k;
            int size = load_and_free(paths[i], &error);
            failing = -1;
            if (size ? size != whole : error.code != DIO_ERROR_MEMORY)
                fail_msg("%s, allocation %d: %s", paths[i], k, error.message);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_load_that_runs_out_of_memory_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
