// A story's texts as the player sees them: translated, and with the counters' values in them.
#include "base/text.h"
#include "kit/adventure/adventure.h"

#include <stdio.h>

const char *dio_words(const DioAdventure *adventure, const char *text, const int *counts,
                      Words *words) {
    TextForms *forms = &words->forms;
    dio_story_forms(adventure->story, text, forms);
    text = forms->counter == NONE ? dio_translate(adventure->app, text)
                                  : dio_translate_plural(adventure->app, forms->one, forms->many,
                                                         counts[forms->counter]);
    size_t length = 0;
    bool filled = false;
    for (const char *at = text; *at && adventure->story->counter_count; at++) {
        if (length + sizeof(Digits) >= sizeof words->text)
            return text;
        int counter = dio_story_counter_at(adventure->story, at);
        if (counter == NONE) {
            words->text[length++] = *at;
            continue;
        }
        length += (size_t)snprintf(words->text + length, sizeof(Digits), "%d", counts[counter]);
        at = strchr(at, '}');
        filled = true;
    }
    words->text[length] = 0;
    return filled ? words->text : text;
}

const char *dio_words_now(const DioAdventure *adventure, const char *text, Words *words) {
    return dio_words(adventure, text, adventure->progress.counts, words);
}

static const Step *first_step(const Story *story, const Rule *rule, StepKind kind) {
    for (const Step *step = &story->steps.items[rule->first_step]; step->kind != STEP_STOP; step++)
        if (step->kind == kind)
            return step;
    return NULL;
}

// What the player did to start the rule, or else what was said in it.
const char *dio_caption_words(const DioAdventure *adventure) {
    DioApp *app = adventure->app;
    const Story *story = adventure->story;
    if (!adventure->caption.undone)
        return dio_translate(app, "Nothing to undo");
    if (adventure->caption.rule == NONE)
        return dio_translate(app, "Undone");
    const Rule *rule = &story->rules.items[adventure->caption.rule];
    Words words[2];
    const char *thing =
        rule->kind <= RULE_WITH
            ? dio_words_now(adventure, story->things.items[rule->thing].label, &words[0])
            : NULL;
    const Step *get = first_step(story, rule, STEP_GET), *say = first_step(story, rule, STEP_SAY);
    if (rule->kind == RULE_WITH && rule->item != ANY_ITEM)
        return dio_translatef(app, "Undone: use %s on %s",
                              dio_words_now(adventure, story->facts[rule->item].label, &words[1]),
                              thing);
    if (thing && get)
        return dio_translatef(app, "Undone: take %s",
                              dio_words_now(adventure, story->facts[get->target].label, &words[1]));
    if (thing)
        return rule->kind == RULE_LOOK ? dio_translatef(app, "Undone: look at %s", thing)
                                       : dio_translatef(app, "Undone: use %s", thing);
    if (rule->kind != RULE_OPTION && !say)
        return dio_translate(app, "Undone");
    return dio_translatef(
        app, "Undone: “%s”",
        dio_words_now(adventure, rule->kind == RULE_OPTION ? rule->text : say->text, &words[1]));
}
