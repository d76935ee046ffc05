// Whole files, while another program is at work on them.
#include "base/file.h"
#include "support/folder.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const TEXTS[] = {"short", "a good deal longer"};

// As saving does, but with no waiting for the disk. Ends by itself if nobody stops it.
static void replace_again_and_again(void) {
    alarm(20);
    for (int turn = 0; link(turn ? "long" : "short", "draft") == 0; turn = !turn)
        (void)rename("draft", "file");
    _exit(1);
}

TEST(a_file_that_is_being_replaced_reads_as_the_old_one_or_the_new) {
    enum { READS = 20000 };
    enter_empty_folder("file");
    write_text("short", TEXTS[0]);
    write_text("long", TEXTS[1]);
    write_text("file", TEXTS[0]);
    pid_t other = fork();
    assert_true(other >= 0);
    if (other == 0)
        replace_again_and_again();
    int wrong = 0;
    for (int i = 0; i < READS; i++) {
        Bytes bytes;
        wrong += !dio_file_read("file", 100, &bytes, NULL) ||
                 (strcmp((char *)bytes.data, TEXTS[0]) != 0 &&
                  strcmp((char *)bytes.data, TEXTS[1]) != 0);
        free(bytes.data);
    }
    int status = 0;
    assert_true(kill(other, SIGKILL) == 0 && waitpid(other, &status, 0) == other);
    assert_true(WIFSIGNALED(status)); // it was still at work
    assert_int_equal(wrong, 0);
}

TEST(a_pipe_is_refused_without_waiting_for_a_writer) {
    enter_empty_folder("file");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    Bytes bytes;
    DioError error;
    assert_false(dio_file_read("pipe", 100, &bytes, &error));
    assert_string_equal(error.message, "pipe: not a file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_being_replaced_reads_as_the_old_one_or_the_new),
        cmocka_unit_test(a_pipe_is_refused_without_waiting_for_a_writer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
