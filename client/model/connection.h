// The model's link: which daemon it leads to, and what the player hears of its ups and downs. It
// writes `link` in the view. A plain value that borrows the four things it points to.
#pragma once

#include "model/event_queue.h"
#include "net/link.h"
#include "options.h"

typedef struct {
    const Options *options;
    Link *link;
    ModelView *view;
    EventQueue *events;

    bool is_detour; // it leads to another daemon than the options mean, for one game
} Connection;

// To the daemon that the options mean. A command that only prints connects when it has a request.
void connection_open(Connection *connection);

// To a saved seat's daemon. A detour lasts until connection_leave_game.
void connection_divert(Connection *connection, const Address *address, bool is_detour);

// The protocol has no request for leaving: a connection follows its game until it closes.
void connection_leave_game(Connection *connection);

void connection_note_loss(Connection *connection, const char *cause);
void connection_note_success(Connection *connection);
