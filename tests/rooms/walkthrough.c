// The solution.
#include "bot.h"

const char *const walkthrough[] = {
    "magnet",
    "bookcase",
    "flask",
    "empty_flask|fish",
    "phone",
    // 1931
    "alf",
    "Could you spare",
    "Goodbye",
    "bundle",
    "string|horseshoe",
    "tackle|drain",
    "penny|trunk",
    // 1986
    "dex",
    "Are you going to finish",
    "Good luck",
    "thesis|wedge",
    "switch",
    "mark|eyes|eyes",
    "phone",
    "Ring 1931",
    "paper|alf",
    "phone|Ring 1349",
    // 1349
    "umbrella|angel",
    "angel",
    "angel",
    "angel",
    "odo|I need the number|Rest in peace",
    "core|soil",
    "broth|soil",
    "phone|Ring 2999",
    // 2999
    "trowel",
    "phone|Ring 0",
    // The Exchange
    "crank",
    "plug|switchboard",
    "complaints",
    "You were right|I shall look into it",
    "phone|Ring tonight",
    "bill|gerald",
    "phone|Ring 2999",
    "gerald",
    "phone|Ring 0",
    "complaints",
    "You were right",
    "door",
};

const int walkthrough_length = sizeof walkthrough / sizeof *walkthrough;
