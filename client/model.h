// The connection and the game, as both modes see them. A mode calls the actions below, reads the
// view, and hears of each change. The model reconnects, resumes and saves the seat by itself.
//
// The listener is called only from the event loop, never from inside an action, and may call any
// action. The caller of model_new owns the model, and the model owns the view.
#pragma once

#include "options.h"
#include "phrase.h"
#include "review.h"
#include "wire.h"

struct event_base;

typedef struct Model Model;

typedef enum {
    MODEL_GAME,    // `game` may have changed
    MODEL_REFUSED, // `message` says why an action did nothing; `game` may have changed too
    MODEL_HINT,
    MODEL_REVIEW, // one more position is judged
    MODEL_LIST,
    MODEL_STATUS,
    MODEL_LINK,   // `link` changed; `message` says how, or is empty on first connecting
    MODEL_NOTICE, // `message` is worth showing: a daemon was started, a seat was not saved
    MODEL_FAILED, // the last event: print `message` and exit with `exit_status`
} ModelEvent;

typedef enum { LINK_CONNECTING, LINK_UP, LINK_LOST } LinkState;

typedef struct {
    LinkState link;
    bool busy;        // an action waits for its answer
    bool analysing;   // a hint or a review is under way
    Snapshot game;    // PHASE_NO_GAME until there is one
    int pending_cell; // of a move that has no answer yet, or NO_CELL
    Analysis hint;    // known only while it is about the board in `game`
    Review review;    // emptied when the board changes
    int listed_count;
    const Snapshot *listed; // without cells and moves
    WireStatus status;
    Phrase message;
    int exit_status;
} ModelView;

typedef void ModelListener(void *context, ModelEvent event);

// Connects once the loop runs; actions wait for that. NULL when out of memory.
Model *model_new(const Options *options, struct event_base *base, ModelListener *listener,
                 void *context);
void model_free(Model *model); // leaves the game first

const ModelView *model_view(const Model *model);

// Does what the command line says: plays, hosts, joins, watches, resumes, lists or asks for the
// status. A refusal of that is MODEL_FAILED.
void model_run_command(Model *model);

// Actions. While the view is busy they are ignored, so a double click plays once. A hint, a review
// or a list never makes it busy. The first three leave the game before.
// A `first_move` other than NO_CELL is the player's, who gets the side that is to move.
void model_start(Model *model, const Setup *setup, int first_move);
void model_join(Model *model, uint64_t game_id); // 0: the longest waiting
void model_watch(Model *model, uint64_t game_id);
void model_move(Model *model, int cell);
void model_undo(Model *model);
void model_resign(Model *model);
void model_rematch(Model *model);
void model_claim(Model *model);
void model_hint(Model *model);
void model_review(Model *model); // ignored unless a round with moves is over
void model_list(Model *model);

// Stops following the game, even while busy. A waiting game is withdrawn, and only a round that
// may go on keeps its seat. Returns how to resume, or nothing.
Phrase model_leave(Model *model);

// Until the absent player's round may be claimed. It counts down without an event.
int model_claim_seconds(const Model *model);

// For a host: the command that joins the game and, if only this user can, how to let others in.
// Lines are separated by '\n'.
Phrase model_invitation(const Model *model);

// Takes one message from the daemon. Only the link calls this, and fuzzing, which has no socket.
// Requests are numbered from 1, in the order of the actions.
void model_receive(Model *model, const WireResponse *response);
