// An analysis as a player reads it: the best moves, each with its line and its reason, the cells
// worth marking, and what was wrong with the move that was played. Plain values that own nothing.
#pragma once

#include "reason.h"
#include "searcher.h"

enum {
    MAX_CANDIDATES = 3,
    // Of its budget, what a review spends on the position after each move that it compares.
    ADVICE_MOVE_PERCENT = 20,
};

typedef struct {
    Choice choice;
    int chance;    // for the side that plays it; an estimate unless there is a verdict
    CellList line; // starts with the move
    Reason reason;
} Candidate;

// Numbered as in tictactoe.proto.
typedef enum { MARKER_NONE, MARKER_WINS, MARKER_DRAWS, MARKER_LOSES, MARKER_MAY_HOLD } Marker;

typedef struct {
    Analysis analysis;
    int count;
    Candidate candidates[MAX_CANDIDATES]; // best first; the first is the analysis's first choice
    Marker markers[BOARD_MAX_CELLS];
    Reason threat; // in a lost position, what wins for the opponent

    bool has_played;  // the request named the next move, and its worth is known
    Candidate played; // its reason says what it got wrong, if it is worse than the best
} Advice;

// A question about an unfinished position.
typedef struct {
    Board board;
    int candidates; // how many are wanted, from 1 to MAX_CANDIDATES
    bool is_review;
    bool has_move;   // sequel.played is set: it is the round's next move, and an empty cell
    bool has_sequel; // so is the rest of `sequel`, as searcher_review takes it
    Sequel sequel;
} AdviceRequest;

// A position of a review that has a sequel uses about a third of the budget, and any other all of
// it.
void advice_search(Searcher *searcher, const AdviceRequest *request, Budget budget, Advice *advice);

// The same for 3x3, where everything is known.
void advice_look_up(const Oracle *oracle, const AdviceRequest *request, Advice *advice);

// The worth and the line of the legal move `cell`, from an analysis of the position after it.
void candidate_evaluate(Searcher *searcher, const Board *board, int cell, Budget budget,
                        Candidate *candidate);

// Sets the reason: what decides its line if it wins, and otherwise what the move itself does.
void candidate_explain(const Board *board, Candidate *candidate);

// A side with this chance is as good as lost: nothing that it plays is a mistake, or may hold.
static inline bool chance_is_hopeless(int chance)
{
    return chance < 10;
}
