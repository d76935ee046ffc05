// The tables of a level folder: rows of fields, as people and spreadsheets write them.
#pragma once

#include "level/text.h"
#include "level/values.h"

typedef struct Table {
    Loader *loader;
    Text text;
    char separator;       // 0 until a row shows it
    const char *columns;  // what a header row may say
    bool started;         // past where a header row can be
    Names codes, numbers; // that its rows have defined

    // The current row. Its text lives as long as the level.
    char *fields[MAX_KEYS];
    int count;
    const char *unquoted[MAX_KEYS]; // its fields and values that hold a space, a slash or an =
    int unquoted_count;
    const char *form; // from dio_table_expect
    Keys keys;
} Table;

// `columns` are the names of the first fields, as "number,char,texture".
bool dio_table_open(Loader *loader, const char *path, const char *columns, Table *table);
void dio_table_close(Table *table);

// Reports the keys of the last row that were not taken, warns of fields that look like two, and
// moves on to the next row.
bool dio_table_next(Table *table);

// Which of `forms` starts with the row's first field, or -1 after reporting an unknown `what`.
int dio_table_choose(Table *table, const char *what, const char *const *forms, int count);

// Parts the row into the fields of a form such as "number,char,texture[,mask]" and its keys. False
// if a field is missing or there are too many.
bool dio_table_expect(Table *table, const char *form);

// The field at `index`, or NULL if it is optional and was left out.
const char *dio_table_text(const Table *table, int index);

// These give `fallback`, or the like, for a field that is left out or wrong.
float dio_table_number(Table *table, int index, Range range, float fallback);
bool dio_table_switch(Table *table, int index);
DioVec2 dio_table_point(Table *table, int first_index);
DioColor dio_table_color(Table *table, int first_index);

// A field that defines a code which is new to this table, or NULL.
const char *dio_table_code(Table *table, int index);

bool dio_is_one_character(const char *text);
