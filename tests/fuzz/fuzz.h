// What the fuzz targets share. Each works in a scratch folder of its own.
#pragma once

#include <diorama/diorama.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts unless `truth`, which the fuzzer takes for a crash.
void require(bool truth, const char *claim);

// Writes one file. The first call enters the scratch folder, and puts a.png and b.png in it.
void fuzz_write(const char *folder, const char *name, const uint8_t *data, size_t size);

// Parts the input at its form feeds into the files `names`, which end with NULL. A file whose part
// is empty is removed.
void fuzz_write_parts(const char *folder, const char *const *names, const uint8_t *data,
                      size_t size);

// Loads and checks a level under a small limit on memory. The two must agree.
void fuzz_level(const char *path);
