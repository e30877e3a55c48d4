// Why a move is good or bad, and the cells that show it. Every reason is checked on the board, with
// no search. Plain values that own nothing.
//
// A threat is an empty cell that would win. The names are those of five in a row: a four makes one
// threat, and an open three is a line on which one more mark would make two.
#pragma once

#include "board.h"

// These two are numbered as in tictactoe.proto, which explains them and the fields of a Reason.
typedef enum {
    REASON_NONE,
    REASON_WINS,
    REASON_FORK,
    REASON_FOUR_THREE,
    REASON_DOUBLE_THREE,
    REASON_FOUR,
    REASON_OPEN_THREE,
    REASON_BLOCKS,
    REASON_BLOCKS_THREE,
    REASON_STOPS_FORK,
    REASON_AVERTS_FORK,
    REASON_STOPS_FOUR_THREE,
    REASON_STOPS_DOUBLE_THREE,
    REASON_PREPARES_FOUR_THREE,
    REASON_THREE,
    REASON_OPEN_TWO,
    REASON_BLOCKS_TWO,
    REASON_EXTENDS,
    REASON_OBSTRUCTS,
    REASON_CENTER,
    REASON_CORNER,
    REASON_FORBIDDEN_BLOCK,
    REASON_FORBIDDEN,
    REASON_STAYS_CLOSE,
} ReasonKind;

typedef enum {
    SUBJECT_MOVE,
    SUBJECT_MISSED,
    SUBJECT_REPLY,
    SUBJECT_BETTER,
    SUBJECT_LATER_MOVE,
    SUBJECT_LATER_MISSED,
    SUBJECT_LATER_REPLY,
    SUBJECT_STANDING,
} ReasonSubject;

typedef struct {
    ReasonKind kind;
    ReasonSubject subject;
    int cell;
    CellList marks;   // ascending
    CellList threats; // ascending
    CellList lead_up;
    bool is_open_four;
    bool is_by_fours;
} Reason;

// What a move in the empty `cell` does.
void reason_for_move(const Board *board, int cell, Reason *reason);

// What decides a forced `line`, which starts on `board`: the fork, four-three, double three or
// forbidden block that wins it. Each returns false, with no reason, unless the line is legal and
// ends with the win. The side to move wins, and `subject` says whose move starts the line:
bool reason_for_win(const Board *board, const CellList *line, ReasonSubject subject,
                    Reason *reason);
// The side to move loses:
bool reason_for_loss(const Board *board, const CellList *line, Reason *reason);

// Whether the opponent has threats that no move can block. If so, describes them.
bool reason_for_standing_threat(const Board *board, Reason *reason);

// The cells where `mark` would make a fork, whoever is to move.
void reason_list_forks(const Board *board, Mark mark, CellList *forks);
