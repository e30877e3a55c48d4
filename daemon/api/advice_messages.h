// Converts the engine's advice, puzzles and judgements to the protocol's messages.
// A returned message points into the caller's buffer, so do not copy that.
#pragma once

#include "attempt.h"
#include "messages.h"

typedef struct {
    Ttt__V1__Reason reason;
    uint32_t marks[BOARD_MAX_CELLS];
    uint32_t threats[BOARD_MAX_CELLS];
} ReasonBuffer;

typedef struct {
    Ttt__V1__Candidate candidate;
    uint32_t line[BOARD_MAX_CELLS];
    ReasonBuffer reason;
} CandidateBuffer;

typedef struct {
    AnalysisBuffer analysis;
    CandidateBuffer candidates[MAX_CANDIDATES];
    Ttt__V1__Candidate *pointers[MAX_CANDIDATES];
    ReasonBuffer mistake;
} AdviceBuffer;

typedef struct {
    Ttt__V1__Puzzle puzzle;
    WireReplay position;
    WireRules rules;
    uint32_t moves[BOARD_MAX_CELLS];
    uint32_t solutions[BOARD_MAX_CELLS];
    CandidateBuffer solution;
} PuzzleBuffer;

typedef struct {
    Ttt__V1__Judgement judgement;
    CandidateBuffer move;
    PuzzleBuffer next;
} JudgementBuffer;

// The caller fills in the game's id, the revision and the ply.
WireAnalysis *build_advice(AdviceBuffer *buffer, const Advice *advice);

Ttt__V1__Puzzle *build_puzzle(PuzzleBuffer *buffer, const Puzzle *puzzle);
Ttt__V1__Judgement *build_judgement(JudgementBuffer *buffer, const Judgement *judgement);
