// Converts the engine's advice, puzzles and judgements to the protocol's messages.
// A returned message points into the caller's buffer, so do not copy that.
#pragma once

#include "attempt.h"
#include "review.h"
#include "wire.h"

typedef struct {
    Ttt__V1__Reason reason;
    uint32_t marks[BOARD_MAX_CELLS];
    uint32_t threats[BOARD_MAX_CELLS];
    uint32_t lead_up[BOARD_MAX_CELLS];
} ReasonBuffer;

typedef struct {
    Ttt__V1__Candidate candidate;
    uint32_t line[BOARD_MAX_CELLS];
    ReasonBuffer reason;
} CandidateBuffer;

typedef struct {
    Ttt__V1__Review review;
    Ttt__V1__Analyze__Sequel sequel;
    MoveNote notes[BOARD_MAX_CELLS];
    Ttt__V1__Review__Mistake mistakes[BOARD_MAX_CELLS];
    Ttt__V1__Review__Mistake *pointers[BOARD_MAX_CELLS];
} ReviewBuffer;

typedef struct {
    WireAnalysis analysis;
    WireChoice choices[BOARD_MAX_CELLS];
    WireChoice *choice_pointers[BOARD_MAX_CELLS];
    uint32_t line[BOARD_MAX_CELLS];
    CandidateBuffer candidates[MAX_CANDIDATES];
    Ttt__V1__Candidate *pointers[MAX_CANDIDATES];
    ReasonBuffer mistake;
    ReasonBuffer threat;
    ReviewBuffer review;
    uint32_t forbidden[RENJU_CELLS];
} AdviceBuffer;

typedef struct {
    Ttt__V1__Puzzle puzzle;
    WireReplay position;
    WireRules rules;
    uint32_t moves[BOARD_MAX_CELLS];
    uint32_t solutions[BOARD_MAX_CELLS];
    CandidateBuffer solution;
    ReasonBuffer idea;
    uint32_t forbidden[RENJU_CELLS];
} PuzzleBuffer;

typedef struct {
    Ttt__V1__Judgement judgement;
    CandidateBuffer move;
    PuzzleBuffer next;
} JudgementBuffer;

// NULL for REASON_NONE.
Ttt__V1__Reason *build_reason(ReasonBuffer *buffer, const Reason *reason);

// The caller fills in the game's id, the revision and the ply. `review` may be NULL.
WireAnalysis *build_advice(AdviceBuffer *buffer, const Board *board, const Advice *advice,
                           const Review *review);

// `rating` is the player's, or 0.
Ttt__V1__Puzzle *build_new_puzzle(PuzzleBuffer *buffer, const Puzzle *puzzle, int rating);
Ttt__V1__Judgement *build_judgement(JudgementBuffer *buffer, const Judgement *judgement);
