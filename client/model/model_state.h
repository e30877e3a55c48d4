// The inside of the model: its parts, its state, and the steps that both an action (model.c) and a
// reply (replies.c) may take. An action puts a request in flight. Its reply goes to the part that
// it concerns, which changes the view and leaves an event for the mode. No part calls the model.
//
//   IDLE -> RUNNING_COMMAND or ENTERING -> FOLLOWING <-> ACTING
//
// Leaving leads back to IDLE, as does a refusal while ENTERING. Nothing leads out of FAILED.
#pragma once

#include "model/connection.h"
#include "model/join.h"
#include "model/play.h"
#include "model/queries.h"
#include "model/replay_check.h"
#include "model/autosave.h"

typedef enum {
    IDLE,
    RUNNING_COMMAND, // the command line's, so a refusal ends the program
    ENTERING,        // a game that the player chose on a page
    FOLLOWING,
    ACTING, // a change to the followed game waits for its answer
    FAILED,
} State;

typedef struct Model {
    const Options *options;
    State state;
    ModelView view;
    EventQueue events;
    Link *link;
    Connection connection;
    InFlight requests;
    Join join;
    Play play;
    Keeper keeper;
    ReplayCheck check;
    Queries queries;
    Seat seat;
    int first_move; // to play once the game is entered, or NO_CELL
    bool has_hung_up;
} Model;

// Whether it follows a game that the daemon holds, and not a record.
bool state_is_in_game(const Model *model);

Phrase state_how_to_resume(const Model *model); // empty without a seat

void state_act(Model *model, Verb verb, int cell);
void state_take_step(Model *model, JoinStep step); // any but JOIN_GRANTED
void state_poll(Model *model);

// Tells the mode, or fails if it is the command line that is refused.
void state_refuse(Model *model, const char *reason);
void state_fail(Model *model, int exit_status, const char *reason);

// Fails unless what the daemon sent made sense, and returns whether it did.
bool fail_if_malformed(Model *model, bool made_sense);
