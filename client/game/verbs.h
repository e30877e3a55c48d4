// The things that a player can do in a game, one row each. Both modes take their typed words, keys,
// buttons and help from this table, and the model takes the request to send.
//
// A row only decides what to offer. The daemon judges each request, and its refusal says why.
#pragma once

#include "game/clocks.h"
#include "wire.h"

// In the order of the help.
typedef enum {
    VERB_NONE,
    VERB_MOVE,
    VERB_HINT,
    VERB_UNDO,
    VERB_TAKEBACK,
    VERB_DRAW,
    VERB_DECLINE,
    VERB_CLAIM,
    VERB_RESIGN,
    VERB_REMATCH,
    VERB_REVIEW,
    VERB_SHOW,
    VERB_TRY,
    VERB_NEXT, // from here to VERB_PRACTICE, those of the analysis board and the puzzles
    VERB_PREVIOUS,
    VERB_RETURN,
    VERB_MISTAKE,
    VERB_SOLUTION,
    VERB_NUMBERS,
    VERB_ANALYZE,
    VERB_PRACTICE,
    VERB_LEVEL,
    VERB_CLOCK,
    VERB_BOARD,
    VERB_MOVES,
    VERB_SCORE,
    VERB_ROW,
    VERB_COLUMN,
    VERB_LINES,
    VERB_WHERE,
    VERB_HELP,
    VERB_QUIT,
    VERB_COUNT,
} Verb;

typedef enum {
    AVAILABLE_NEVER, // not to this person in this game
    AVAILABLE_LATER,
    AVAILABLE_NOW,
} Availability;

// What may follow a verb's typed word.
typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_MOVE_NUMBER,
    ARGUMENT_LEVEL,
    ARGUMENT_ROW,
    ARGUMENT_COLUMN,
    ARGUMENT_CELL,
    ARGUMENT_SIDE,
} Argument;

// The texts other than `words` are to be translated. Any column may be empty.
typedef struct {
    const char *words[4]; // in every language, so that a script works in any locale
    const char *usage;    // as line mode's help spells it
    const char *help;
    Argument argument;

    // Its button shows while the verb is available. It also stays throughout this phase of a round,
    // so that the buttons do not move under the pointer.
    Phase stays_in;
    // Every board shows `key`, so it names no column; only q does, and then takes Enter after it.
    // The alias is not shown, and works on a board where it names no column.
    int key;
    int alias;
    const char *label;                            // of its button
    const char *question;                         // to confirm first
    bool (*needs_question)(const Snapshot *game); // if not always

    const char *(*relabel)(const Snapshot *game); // another label, translated, or NULL
    bool (*stands_out)(const Snapshot *game);     // the player should not miss the button

    // A game of PHASE_NO_GAME stands for the coming one against the computer.
    Availability (*available)(const Snapshot *game, const Countdowns *now);

    // Why the client refuses it without asking the daemon, or NULL. That is only for cases in which
    // the daemon would answer a different question from the one that the player meant.
    const char *(*objection)(const Snapshot *game);

    Ttt__V1__Request__KindCase request;
    Offer offer;             // that it makes, or accepts if the opponent has made it
    const char *not_allowed; // explains the daemon's NOT_ALLOWED
} VerbInfo;

const VerbInfo *verb_info(Verb verb);

Availability verb_availability(Verb verb, const Snapshot *game, const Countdowns *now);
const char *verb_label(Verb verb, const Snapshot *game);     // translated
const char *verb_question(Verb verb, const Snapshot *game);  // translated, or NULL
const char *verb_objection(Verb verb, const Snapshot *game); // translated, or NULL
