// Why a move is good or bad, and the cells that show it. Every reason is checked on the board, with
// no search. Plain values that own nothing.
//
// A threat is an empty cell that would win. The names are those of five in a row: a four makes one
// threat, and an open three is a line on which one more mark would make two.
#pragma once

#include "board.h"

// The protocol uses the same numbers.
typedef enum {
    REASON_NONE,
    REASON_WINS,
    REASON_FORK, // two threats at once
    REASON_FOUR_THREE,
    REASON_DOUBLE_THREE,
    REASON_FOUR,
    REASON_OPEN_THREE,
    REASON_BLOCKS,       // takes the cell of a threat
    REASON_BLOCKS_THREE, // the opponent had an open three, and now has no fork
    REASON_STOPS_FORK,   // the same for a fork on two lines
} ReasonKind;

// Which move a reason describes: the one in question, a better one, or the opponent's answer.
typedef enum { SUBJECT_MOVE, SUBJECT_MISSED, SUBJECT_REPLY } ReasonSubject;

typedef struct {
    ReasonKind kind;
    ReasonSubject subject;
    int cell;         // of the subject
    CellList marks;   // that form the lines, with `cell` unless it blocks them; ascending
    CellList threats; // the empty cells where those lines win, or become a fork; ascending
} Reason;

// What the legal move `cell` does. Threes are named only with four or more in a row.
void reason_for_move(const Board *board, int cell, Reason *reason);

// What the opponent's `reply` to that move does. No reason if the reply is illegal.
void reason_for_reply(const Board *board, int cell, int reply, Reason *reason);
