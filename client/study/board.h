// The analysis board: a place in a finished round, or in the one variation that branches from it,
// and what the daemon has said of the position there. It borrows the round's review.
#pragma once

#include "records/record.h"
#include "study/review.h"

typedef enum {
    POSITION_UNCHECKED, // only the daemon knows whether play goes on
    POSITION_PLAYABLE,
    POSITION_FINAL,
    POSITION_REFUSED,
} PositionState;

typedef struct {
    PositionState state;
    CellList moves;
    bool is_in_variation;
    Reason last_move; // in a variation: what it does
    Mark winner;      // when final, like the next two
    CellList winning_cells;
    Foul foul;
    Analysis analysis; // unless the review has one
    Phrase refusal;
} Position;

enum { POSITIONS_KEPT = 16 };

typedef struct {
    const Review *review;
    const Snapshot *round;
    bool is_open;       // otherwise it is neither shown nor analyzed
    bool has_moved;     // since the study last looked
    bool seeks_mistake; // it stands at the decisive mistake so far, and the player has not moved it
    bool is_numbered;

    Variation variation;  // it stays until another replaces it
    bool has_engine_line; // it ends in a line which the daemon gave
    int engine_line_ply;  // the ply of that line's first move
    CellList line;        // that the steps follow: the round's moves, or the variation's
    int branch;           // so many of them are the round's
    int ply;              // so many of them are on the board

    // The latest positions, so that a step back finds its answer again.
    Position kept[POSITIONS_KEPT];
    unsigned kept_count;
    int current;
} StudyBoard;

// Leaves it closed, at the end of the round. Each function that moves it also opens it.
void study_board_begin(StudyBoard *board, const Review *review, bool is_same_round);
void study_board_close(StudyBoard *board);

void study_board_go_to(StudyBoard *board, int ply);           // before that move of the round
void study_board_go_to_variation(StudyBoard *board, int ply); // there must be one
void study_board_step(StudyBoard *board, int step);
void study_board_seek_mistake(StudyBoard *board);

// Plays `cell` in place of the rest of the line or, where the round itself has ended, in place of
// its last move. Returns why it cannot, or NULL.
const char *study_board_play(StudyBoard *board, int cell);

// Makes a variation of the daemon's `line`, whose first move is at `ply`, and plays that move.
void study_board_play_line(StudyBoard *board, const CellList *line, int ply);

// Whether it has more moves of such a line to show.
bool study_board_is_in_line(const StudyBoard *board);

// For a board that is waiting. The reader returns false for an answer that makes no sense.
bool study_board_is_waiting(const StudyBoard *board);
bool study_board_is_reviewed_next(const StudyBoard *board); // so it need not ask
void study_board_ask(const StudyBoard *board, Search *search);
bool study_board_read(StudyBoard *board, const WireResponse *response);
void study_board_handle_refusal(StudyBoard *board, const char *refusal);

// Of its position, or NULL. It is the review's if that has one, so that no move has two values.
const Analysis *study_board_analysis(const StudyBoard *board);

ForcedWin study_board_win(const StudyBoard *board);

// The moves of the latest position in which play could go on.
CellList study_board_playable_moves(const StudyBoard *board);

static inline const Position *study_board_position(const StudyBoard *board)
{
    return &board->kept[board->current];
}

static inline bool study_board_in_variation(const StudyBoard *board)
{
    return board->ply > board->branch;
}

// Its place in the round: where the variation branches, if it is in one.
static inline int study_board_round_ply(const StudyBoard *board)
{
    return study_board_in_variation(board) ? board->branch : board->ply;
}

// The round's move that follows the board's position, or NO_PLY.
static inline int study_board_discussed_ply(const StudyBoard *board)
{
    bool is_at_move = !study_board_in_variation(board) && board->ply < board->round->moves.count;
    return is_at_move ? board->ply : NO_PLY;
}
