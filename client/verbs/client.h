// All that a mode works with: the session's model and the study, on one link, and what the player
// is doing with them. The mode owns the Client, which must not move.
#pragma once

#include "session/model.h"
#include "study/study.h"

// Each is a bit, so that a verb or a page can name several.
typedef enum {
    IN_MENU = 1 << 0,
    AWAITING_GAME = 1 << 1, // or a record
    AWAITING_OPPONENT = 1 << 2,
    IN_ROUND = 1 << 3,
    AFTER_ROUND = 1 << 4,
    IN_REVIEW = 1 << 5, // which is also the analysis board
    IN_PUZZLE = 1 << 6,
} Context;

enum {
    IN_GAME = AWAITING_OPPONENT | IN_ROUND | AFTER_ROUND,
    AT_BOARD = IN_GAME | IN_REVIEW | IN_PUZZLE,
    ANYWHERE = AT_BOARD | IN_MENU | AWAITING_GAME,
};

typedef struct Verb Verb;

// Each gets the Client's `mode`.
typedef struct {
    ModelListener *on_model;
    StudyListener *on_study;
    void (*say)(void *mode, const char *text, bool is_refusal);
    const Verb *verbs; // that only this mode has, or NULL
} ModeHandlers;

typedef struct {
    const Options *options;
    Model *model;
    const ModelView *view;
    Study *study;
    Setup setup;  // of the next game
    int argument; // of the verb that is running, or 0
    bool is_loading_for_command;
    const ModeHandlers *handlers;
    void *mode;
} Client;

// False when out of memory. Close it either way.
bool client_open(Client *client, const Options *options, struct event_base *base,
                 const ModeHandlers *handlers, void *mode);
void client_close(Client *client);

void client_run_command(Client *client);

// Leaves the game and the study. Returns how to resume, or nothing.
Phrase client_leave(Client *client);

Context client_context(const Client *client);

// The round under review, or else the followed game.
const Snapshot *client_round(const Client *client);

// Of whatever board is in front of the player. In a review it has the move under discussion.
Rules client_rules(const Client *client);
Snapshot client_board(const Client *client);

// A cell is a move, the next move of a variation, or an attempt at the puzzle.
void client_play(Client *client, int cell);

void client_say(const Client *client, const char *text);
#define client_say_format(client, ...) client_say(client, phrase(__VA_ARGS__).text)

// Returns whether there is a reason; NULL is none.
bool client_refuse(const Client *client, const char *reason);
