// One request, while it is handled. A Call borrows all that it points to.
//
// A handler returns GRANTED or a refusal. Its row in requests.c says what has been checked before,
// and whether the handler replies itself. What it changes is committed before any reply leaves.
#pragma once

#include "session.h"

// In the units of WORK_PER_ITERATION. A change includes its write, and the computer's answer on 3x3
// or handing that to a thread elsewhere.
enum { CHANGE_WORK = 4, ANALYSIS_WORK = 20 };

typedef struct {
    Session *session;
    const WireRequest *request;
    LiveGames *games;
    Quota *quota;
    int64_t now;         // monotonic, as in Service; see call_game_time
    Room *room;          // the game followed so far, or NULL; leaving it may free it
    Seat seat;           // in it
    Room *opened;        // a game that the request names; closed afterwards unless it is followed
    int64_t work;        // what it costs, apart from the store and the messages
    bool is_turned_away; // the daemon is full
} Call;

static inline Refusal call_reply(const Call *call, WireResponse *response)
{
    session_reply(call->session, call->request->id, response);
    return GRANTED;
}

static inline const GameTime *call_game_time(const Call *call)
{
    return &call->games->time;
}

static inline Store *call_store(const Call *call)
{
    return call->games->writeback.store;
}

static inline bool call_names_followed_game(const Call *call)
{
    return call->request->game_id == 0 || call->request->game_id == call->room->game->id;
}
