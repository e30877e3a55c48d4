// Move ordering: the moves of one position, highest priority first. A plain value that owns
// nothing.
#pragma once

#include "history.h"
#include "position.h"

typedef struct {
    int cell;
    int priority; // the policy's logit plus the history bonus
} Move;

typedef struct {
    const Position *position;
    int count;
    int likely;                     // how many at the end outrank all the others
    int32_t ranks[BOARD_MAX_CELLS]; // priority in the high bits and cell in the low: one comparison
} MoveQueue;

// Queues `cells`, which must be empty on the board. Priority comes from the network and from
// `history`.
void moves_queue(MoveQueue *queue, Position *position, const CellSet *cells,
                 const History *history);

// Takes out the legal move with the highest priority, if any is left. The position must be as it
// was when they were queued.
bool moves_next(MoveQueue *queue, Move *move);

// The candidate moves: the replies to a threat, else the empty cells near a mark. Returns whether
// there is a threat.
bool moves_candidates(const Position *position, CellSet *cells);

// The empty cells that share a line with `cell` within the winning length.
void moves_in_line(const Position *position, int cell, CellSet *cells);

// Those of `cells` that are no foul, in ascending order. Returns whether there are any.
bool moves_list_legal(const Position *position, const CellSet *cells, CellList *moves);

// What a side chooses from where no move helps: blocks of the strongest threat. If it may play
// none, then blocks of a four, or cells in line with the last move, or else any.
void moves_last_stand(const Position *position, CellList *moves);
