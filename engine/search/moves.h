// The moves of one position, handed out most urgent first. A plain value that owns nothing.
#pragma once

#include "history.h"
#include "position.h"

typedef struct {
    int cell;
    int urgency; // a guess at how likely the move is to be the best
} Move;

typedef struct {
    int count;
    int likely;                     // the last so many are more urgent than all the others
    int32_t ranks[BOARD_MAX_CELLS]; // urgency in the high bits and cell in the low: one comparison
} MoveQueue;

// Queues `cells`, which must be empty on the board. Urgency comes from the network, from the last
// moves and from `history`.
void moves_queue(MoveQueue *queue, Position *position, const CellSet *cells,
                 const History *history);

// Takes out the most urgent move, if any is left.
bool moves_next(MoveQueue *queue, Move *move);

// The cells worth a look: the replies to a threat, else the empty cells near a mark.
// Returns whether there is a threat.
bool moves_candidates(const Position *position, CellSet *cells);

// The empty cells that share a line with `cell` within the winning length.
void moves_in_line(const Position *position, int cell, CellSet *cells);
