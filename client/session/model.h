// The connection and the game, as both modes see them. A mode calls the actions below, reads the
// view, and gets an event for each change. The model reconnects, resumes, and saves the seat and
// the finished rounds by itself.
//
// The listener is called only from the event loop, never from inside an action, and may call any
// action. The caller of model_new owns the model, and the model owns the view.
#pragma once

#include "game/clocks.h"
#include "net/link.h"
#include "net/response.h"
#include "options.h"
#include "session/seat_poll.h"

struct event_base;

typedef struct Model Model;

typedef enum { LINK_CONNECTING, LINK_UP, LINK_LOST } LinkState;

// All that a mode may show.
typedef struct {
    LinkState link;
    Snapshot game;         // PHASE_NO_GAME until there is one
    int pending_cell;      // of a move that has no reply yet, or NO_CELL
    Countdowns countdowns; // of `game`, always up to date
    Phrase invitation;     // while `game` waits: how others join. Lines are separated by '\n'.
    GameList list;
    Unfinished unfinished;
    Phrase message; // of the current event
    int exit_status;
} ModelView;

typedef enum {
    MODEL_GAME,    // `game` may have changed
    MODEL_REFUSED, // `message` says why an action did nothing; `game` may have changed too
    MODEL_TICK,    // a figure in `countdowns` has changed, so a mode needs no timer for them
    MODEL_LIST,
    MODEL_UNFINISHED,
    MODEL_LINK,   // `link` changed; `message` says how, or is empty on first connecting
    MODEL_NOTICE, // `message` is worth showing: a seat or a round was not saved
    MODEL_FAILED, // the last event: print `message` and exit with `exit_status`
} ModelEvent;

typedef void ModelListener(void *context, ModelEvent event);

// Connects once the loop runs; actions wait for that. NULL when out of memory. `on_new_position` is
// called just before the game gets one, even from inside an action, and must call no action.
Model *model_new(const Options *options, struct event_base *base, ModelListener *listener,
                 void (*on_new_position)(void *context), void *context);
void model_free(Model *model); // leaves the game first

const ModelView *model_view(const Model *model);
Link *model_link(Model *model); // for calls that change no game

// Whether an action waits for its reply. A refreshed list does not count.
bool model_is_busy(const Model *model);

// After three wins or losses in a row, the level to try next; otherwise LEVEL_UNKNOWN.
Level model_suggested_level(const Model *model);

// The actions. While the model is busy they are ignored, so a double click plays once.

// Does what the command line says. A refusal of that is MODEL_FAILED.
void model_run_command(Model *model);

// These first leave the current game. A `first_move` other than NO_CELL is the player's, who gets
// the side that is to move.
void model_start(Model *model, const Setup *setup, int first_move);
void model_resume(Model *model, const UnfinishedGame *game); // one of the view's

// By its code, or else its id. With neither, the game that has waited longest is joined.
void model_join(Model *model, uint64_t game_id, Code code);
void model_watch(Model *model, uint64_t game_id, Code code);

// In the followed game. What is not allowed is answered with MODEL_REFUSED.
void model_move(Model *model, int cell);
void model_undo(Model *model);
void model_resign(Model *model);
void model_claim(Model *model);
void model_rematch(Model *model);
void model_offer(Model *model, Offer offer); // or accepts it, if the opponent has made it
void model_decline(Model *model);

// Asks for `limit` games, at most a page, from the one at `offset`. It works even while the model
// is busy, and does not make it so.
void model_list_window(Model *model, int offset, int limit);

// Likewise. MODEL_UNFINISHED follows within seconds, whichever daemons answer.
void model_list_unfinished(Model *model);

// Stops following the game, even while busy, and gives up a trial or one that nobody has joined.
// Returns how to resume, or nothing. The seat is removed unless the round may go on: it is
// unfinished, an undo or a rematch has no reply yet, or it could not be saved.
Phrase model_leave(Model *model);

void model_fail(Model *model, const char *reason); // ends the program

// The terminal has gone, so the leaving that follows is not the player's choice. A waiting game
// then stays, as does the seat of an ending that they may not have seen.
void model_note_hangup(Model *model);
