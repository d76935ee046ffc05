// Whatever NULL or 0 the API hands out can be handed back: no call crashes or hangs on it.
// Each call that calls.py wrote runs in a process of its own, so that all that fail are named.
//
//     test_api_nulls [PREFIX]     only the functions whose names start so, with their own output
#include "api/fixture.h"
#include "support/folder.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_FOR_A_CALL = 30 };

static bool survives(Fixture *fixture, const Call *call, Moment moment, bool quiet) {
    (void)fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        if (quiet)
            close(STDERR_FILENO);
        alarm(SECONDS_FOR_A_CALL);
        fixture_call(fixture, call, moment);
        _exit(0);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

// A call with good arguments may destroy the app, which no game may do from inside it.
static Moment last_moment(const Call *call) {
    return call->needs_app && *call->bad ? IN_DRAW : BETWEEN_STEPS;
}

int main(int argc, char **argv) {
    static const char *const moments[] = {"", ", in update", ", in draw"};
    const char *prefix = argc > 1 ? argv[1] : "";
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    enter_empty_folder("api");
    Fixture *fixture = fixture_create();
    int made = 0, failed = 0;
    for (const Call *call = calls; call->function; call++) {
        if (strncmp(call->function, prefix, strlen(prefix)) != 0)
            continue;
        made++;
        for (Moment moment = BETWEEN_STEPS; moment <= last_moment(call); moment++)
            if (!survives(fixture, call, moment, !*prefix)) {
                printf("crashes: %s (%s%s)\n", call->function, *call->bad ? call->bad : "all good",
                       moments[moment]);
                failed++;
                break;
            }
    }
    printf("%d of %d calls crashed\n", failed, made);
    return failed || !made;
}
