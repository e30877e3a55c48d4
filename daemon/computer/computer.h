// The computer's moves and analyses: 3x3 at once, other boards in a later turn.
//
// The Computer owns the solved 3x3 game and the search threads. A Search works on a copy of the
// position. It is valid until its callback runs or it is cancelled, and then frees itself.
#pragma once

#include "game.h"

#include <event2/event.h>

typedef struct Computer Computer;
typedef struct Search Search;

typedef void MoveReady(void *owner, int cell);
typedef void AnalysisReady(void *owner, const Analysis *analysis);

Computer *computer_new(struct event_base *base, int threads, int64_t think_ms); // or NULL
void computer_free(Computer *computer);

// Each returns the Search that will call `ready`, or NULL if it has been called already.
// An analysis is NULL if no search could be started.
Search *computer_move(Computer *computer, const Game *game, MoveReady *ready, void *owner);
Search *computer_analyze(Computer *computer, const Board *board, AnalysisReady *ready, void *owner);

// Stops *search, if any, so that its callback never runs; and sets it to NULL.
void computer_cancel(Computer *computer, Search **search);

uint32_t computer_search_count(const Computer *computer);
