// The files of languages/, which hold the engine's own texts. embed.cmake builds them in.
#pragma once

typedef struct EngineCatalog {
    const char *code; // NULL ends the list
    const char *text; // of a PO file
} EngineCatalog;

extern const EngineCatalog dio_engine_catalogs[];
extern const char *const dio_engine_template;
