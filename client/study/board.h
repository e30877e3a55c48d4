// The analysis board: a place in a finished round, or in the one variation that branches from it,
// and what the daemon has said of the position there. A plain value; a zeroed one is closed. Every
// function takes the same round.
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

typedef struct {
    bool is_open;
    CellList line; // the round's moves, or the first `branch` of them and then the variation's
    int branch;
    int ply; // so many of `line` are on the board

    // The latest positions, so that a step back finds its answer again.
    Position kept[POSITIONS_KEPT];
    unsigned kept_count;
    int current;
} AnalysisBoard;

void analysis_board_forget(AnalysisBoard *board);

// Opens it before the round's move at `ply`, and drops the variation.
void analysis_board_go_to(AnalysisBoard *board, const Snapshot *game, int ply);

// Along the variation, if there is one.
void analysis_board_step(AnalysisBoard *board, const Snapshot *game, int step);

// Plays `cell` in place of the rest of the line or, where the round itself has ended, in place of
// its last move. Returns why it cannot, or NULL.
const char *analysis_board_play(AnalysisBoard *board, const Snapshot *game, int cell);

// Takes the daemon's replay of an unchecked position, and drops any moves after the end of play.
void analysis_board_take_replay(AnalysisBoard *board, const Snapshot *game,
                                const Snapshot *replayed);

// The best moves so far. A review may have proved more than a single search can.
BestMoves analysis_board_candidates(const AnalysisBoard *board, const Review *review);

// The moves of the latest position in which play could go on.
CellList analysis_board_playable_moves(const AnalysisBoard *board);

static inline const Position *analysis_board_position(const AnalysisBoard *board)
{
    return &board->kept[board->current];
}

static inline bool analysis_board_in_variation(const AnalysisBoard *board)
{
    return board->is_open && board->ply > board->branch;
}

static inline bool analysis_board_is_waiting(const AnalysisBoard *board)
{
    return board->is_open && analysis_board_position(board)->state <= POSITION_PLAYABLE;
}
