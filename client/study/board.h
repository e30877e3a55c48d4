// The analysis board: a place in a finished round, or in the one variation that branches from it,
// and what the daemon has said of the position there. It borrows the round's review.
#pragma once

#include "study/review.h"
#include "text/phrase.h"

typedef enum {
    POSITION_UNCHECKED, // only the daemon knows whether play goes on
    POSITION_PLAYABLE,
    POSITION_ANALYZED,
    POSITION_FINAL,
    POSITION_REFUSED,
} PositionState;

typedef struct {
    PositionState state;
    CellList moves;
    Mark winner; // when final, like the next
    CellList winning_cells;
    Verdict verdict; // when analyzed, like the next two
    int chance;
    BestMoves candidates;
    Phrase refusal;
} Position;

enum { POSITIONS_KEPT = 16 };

// Which line is laid out on the board: one of these, or a candidate's by its place.
enum { NO_LINE = -2, WINNING_LINE = -1 };

typedef struct {
    const Review *review;
    const Snapshot *round;
    bool is_open;       // otherwise it is neither shown nor analyzed
    bool has_moved;     // since the study last looked
    bool seeks_mistake; // it stands at the decisive mistake so far, and the player has not moved it
    bool is_numbered;
    int shown_line;

    CellList line; // the round's moves, or the first `branch` of them and then the variation's
    int branch;
    int ply; // so many of `line` are on the board

    // The latest positions, so that a step back finds its answer again.
    Position kept[POSITIONS_KEPT];
    unsigned kept_count;
    int current;
} StudyBoard;

// Leaves it closed, at the end of the round. Each function that moves it also opens it.
void study_board_begin(StudyBoard *board, const Review *review, bool is_same_round);
void study_board_close(StudyBoard *board);

void study_board_go_to(StudyBoard *board, int ply); // before that move of the round
void study_board_step(StudyBoard *board, int step); // along the variation, if there is one
void study_board_seek_mistake(StudyBoard *board);

// Plays `cell` in place of the rest of the line or, where the round itself has ended, in place of
// its last move. Returns why it cannot, or NULL.
const char *study_board_play(StudyBoard *board, int cell);

void study_board_show_line(StudyBoard *board, int line);

// For a board that is waiting. The reader returns false for an answer that makes no sense.
void study_board_ask(const StudyBoard *board, Search *search);
bool study_board_read(StudyBoard *board, const WireResponse *response);
void study_board_handle_refusal(StudyBoard *board, const char *refusal);

// The best moves so far. A review may have proved more than a single search can.
BestMoves study_board_candidates(const StudyBoard *board);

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

static inline bool study_board_is_waiting(const StudyBoard *board)
{
    return board->is_open && study_board_position(board)->state <= POSITION_PLAYABLE;
}
