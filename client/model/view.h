// What a mode sees of the model, and the events that tell it to look again.
#pragma once

#include "game/clocks.h"
#include "model/analyses.h"
#include "model/game_list.h"
#include "model/unfinished.h"
#include "text/phrase.h"
#include "wire.h"

typedef enum { LINK_CONNECTING, LINK_UP, LINK_LOST } LinkState;

typedef struct {
    LinkState link;
    Snapshot game;         // PHASE_NO_GAME until there is one
    int pending_cell;      // of a move that has no answer yet, or NO_CELL
    Analyses analyses;     // always about the board in `game`
    Countdowns countdowns; // of `game`, always up to date
    GameList list;
    Unfinished unfinished;
    const WireStatus *status; // only while MODEL_STATUS is told, and its text is not yet harmless
    Phrase message;           // of the event that is being told
    int exit_status;
} ModelView;

typedef enum {
    MODEL_GAME,    // `game` may have changed
    MODEL_REFUSED, // `message` says why an action did nothing; `game` may have changed too
    MODEL_TICK,    // `countdowns` have run on
    MODEL_HINT,
    MODEL_REVIEW, // one more position is judged
    MODEL_LIST,
    MODEL_UNFINISHED,
    MODEL_STATUS,
    MODEL_REMOVED, // the operator's request was granted
    MODEL_LINK,    // `link` changed; `message` says how, or is empty on first connecting
    MODEL_NOTICE,  // `message` is worth showing: a daemon was started, a seat was not saved
    MODEL_FAILED,  // the last event: print `message` and exit with `exit_status`
} ModelEvent;

typedef void ModelListener(void *context, ModelEvent event);
