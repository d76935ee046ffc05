// The formula is worked out as it is read. Its length bounds the time and the depth.
#include "asset/catalog/plural.h"

#include "asset/catalog/po.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_NESTING = 32 };

typedef struct Formula {
    const char *at;
    uint64_t n;
    int nesting;
    bool broken;
} Formula;

// Each comes before those that it starts with.
static const struct {
    char sign[3];
    int precedence;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                 {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

static bool accept(Formula *formula, const char *sign) {
    formula->at += strspn(formula->at, " \t");
    bool found = !formula->broken && strncmp(formula->at, sign, strlen(sign)) == 0;
    formula->at += found ? strlen(sign) : 0;
    return found;
}

// Both sides of a condition are worked out, so dividing by 0 cannot be an error.
static uint64_t apply(const char *sign, uint64_t a, uint64_t b) {
    switch (*sign) {
    case '|':
        return a || b;
    case '&':
        return a && b;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '<':
        return sign[1] ? a <= b : a < b;
    case '>':
        return sign[1] ? a >= b : a > b;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return b ? a / b : 0;
    default:
        return b ? a % b : 0;
    }
}

static uint64_t read_choice(Formula *formula);

static uint64_t read_operand(Formula *formula) {
    int negations = 0;
    while (accept(formula, "!"))
        negations++;
    uint64_t value = 0;
    if (accept(formula, "(")) {
        value = read_choice(formula);
        formula->broken |= !accept(formula, ")");
    } else if (accept(formula, "n")) {
        value = formula->n;
    } else {
        formula->broken |= *formula->at < '0' || *formula->at > '9';
        for (; *formula->at >= '0' && *formula->at <= '9'; formula->at++)
            value = 10 * value + (uint64_t)(*formula->at - '0');
    }
    return !negations ? value : negations % 2 ? !value : value != 0;
}

// Operands, joined by operators that bind more tightly than `precedence`.
static uint64_t read_terms(Formula *formula, int precedence) {
    uint64_t value = read_operand(formula);
    for (int i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].precedence > precedence && accept(formula, operators[i].sign)) {
            value = apply(operators[i].sign, value, read_terms(formula, operators[i].precedence));
            i = -1;
        }
    return value;
}

static uint64_t read_choice(Formula *formula) {
    formula->broken |= ++formula->nesting > MAX_NESTING;
    uint64_t value = read_terms(formula, 0);
    if (accept(formula, "?")) {
        uint64_t yes = read_choice(formula);
        formula->broken |= !accept(formula, ":");
        uint64_t no = read_choice(formula);
        value = value ? yes : no;
    }
    formula->nesting--;
    return value;
}

uint64_t dio_plural_form(const PluralRule *rule, uint64_t count) {
    return read_choice(&(Formula){rule->formula, .n = count});
}

bool dio_plural_rule_read(PluralRule *rule, const char *text) {
    Formula header = {.at = text};
    if (!accept(&header, "nplurals") || !accept(&header, "="))
        return false;
    uint64_t count = read_operand(&header);
    if (count < 1 || count > MAX_PLURAL_FORMS || !accept(&header, ";") ||
        !accept(&header, "plural") || !accept(&header, "="))
        return false;
    size_t length = strcspn(header.at, ";\n");
    if (length >= sizeof rule->formula)
        return false;
    rule->form_count = (int)count;
    (void)snprintf(rule->formula, sizeof rule->formula, "%.*s", (int)length, header.at);
    Formula formula = {.at = rule->formula};
    read_choice(&formula);
    return accept(&formula, "") && !*formula.at;
}

#define FEW "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20)"

// Each code has a space on both sides.
static const struct {
    const char *languages, *forms;
} usual_rules[] = {
    {" id ja km ko lo ms my th vi zh ", "nplurals=1; plural=0;"},
    {" af bg ca da de el en eo es et eu fi fo gl he hu it ka kk nb nl nn no pt sq sv sw tr ",
     "nplurals=2; plural=(n != 1);"},
    {" bn br fa fr hi hy oc pt_BR ", "nplurals=2; plural=(n > 1);"},
    {" is mk ", "nplurals=2; plural=(n%10!=1 || n%100==11);"},
    {" be bs hr ru sr uk ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : " FEW " ? 1 : 2);"},
    {" pl ", "nplurals=3; plural=(n==1 ? 0 : " FEW " ? 1 : 2);"},
    {" cs sk ", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"},
    {" ro ", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"},
    {" lt ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) "
             "? 1 : 2);"},
    {" lv ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);"},
    {" ga ", "nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);"},
    {" sl ", "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"},
    {" ar ", "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : "
             "n%100>=11 ? 4 : 5);"},
};

static const char *usual_rule(const char *language, size_t length) {
    char word[32];
    (void)snprintf(word, sizeof word, " %.*s ", (int)length, language);
    for (int i = 0; i < COUNT_OF(usual_rules); i++)
        if (strstr(usual_rules[i].languages, word))
            return usual_rules[i].forms;
    return NULL;
}

const char *dio_plural_forms_of(const char *language) {
    const char *forms = usual_rule(language, strlen(language));
    return forms ? forms : usual_rule(language, strcspn(language, "_-@"));
}
