// The things that a player can do, one row each. Both modes take their typed words, keys, buttons
// and help from these rows, and run their handlers. A word or a key may have a row for each
// context.
//
// A row only decides what to offer. The daemon judges each request, and its refusal says why.
#pragma once

#include "game/typing.h"
#include "verbs/client.h"

typedef enum {
    AVAILABLE_NEVER, // not to this player here
    AVAILABLE_LATER,
    AVAILABLE_NOW,
} Availability;

// The texts other than `words` are marked for translation, and the functions return translated
// ones. A row starts with the first two or three columns, and names the others that it needs.
struct Verb {
    unsigned contexts;
    void (*run)(Client *client);
    Availability (*available)(const Client *client); // if not always
    const char *refusal; // said in place of running it, where it is AVAILABLE_NEVER
    const char *help;
    const char *(*question)(const Client *client);           // to confirm first, or NULL
    const char *(*caps_lock_question)(const Client *client); // where the key is a column's letter

    const char *words; // separated by spaces; in every language, so that a script works in any
    Argument argument;
    unsigned typed_contexts;                     // further ones, in which only its words work
    bool (*answers_offer)(const Client *client); // so a script may say it out of turn
    bool (*needs_review)(const Client *client);  // so line mode has the round reviewed first

    const char *label; // of its button, which keeps its place unless AVAILABLE_NEVER
    const char *(*relabel)(const Client *client); // another label, or NULL
    int key;          // a capital of the English label, with the same meaning everywhere
    bool is_prompt;   // its button shows only while it is available, in a place of its own
    bool is_advanced; // so a child's review, on 3x3, does without the button
    bool repeats;     // a double click counts twice
};

// Each ends with a zeroed row, and is in the order of the buttons and the help.
extern const Verb GAME_VERBS[];
extern const Verb REVIEW_VERBS[];
extern const Verb PUZZLE_VERBS[];
extern const Verb QUESTION_VERBS[];

// Counts through those tables and the mode's own. NULL past the end.
const Verb *verb_at(const Client *client, int index);

// The verb that the line names, by preference one of the present context; or NULL.
const Verb *verb_read(const Client *client, const char *line, int *argument);

// The verb of the present context that a yes or a no stands for, or NULL. A yes has the focus.
const Verb *verb_for_answer(const Client *client, TypedKind answer);

Availability verb_availability(const Client *client, const Verb *verb);

// For a mode that prompts for a verb, or has a gesture of its own for it.
bool verb_is_available(const Client *client, const char *word); // here and now
void verb_run_word(Client *client, const char *word);

// NULL unless it is available, and is to be confirmed first.
const char *verb_question(const Client *client, const Verb *verb);

// Or says why not. The caller then updates the study.
void verb_run(Client *client, const Verb *verb, int argument);

// Opens the followed game's round in the study, unless one is open; or says why there is no review.
bool verbs_open_round(Client *client);

// For the rows' functions.
static inline Availability availability(bool ever, bool now)
{
    if (!ever)
        return AVAILABLE_NEVER;
    return now ? AVAILABLE_NOW : AVAILABLE_LATER;
}
