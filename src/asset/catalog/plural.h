// Which form a language has for a count, by a PO file's Plural-Forms.
#pragma once

#include <diorama/base.h>

typedef struct PluralRule {
    int form_count;
    char formula[512]; // C, in n
} PluralRule;

// From "nplurals=2; plural=n != 1;", to the end of that line. False if it is not sound.
bool dio_plural_rule_read(PluralRule *rule, const char *text);

// The usual Plural-Forms of a language such as "pt_BR", or NULL if it is not known.
const char *dio_plural_forms_of(const char *language);

// Which may be past the rule's forms, if the rule is wrong.
uint64_t dio_plural_form(const PluralRule *rule, uint64_t count);
