// Turns the engine's advice, puzzles and judgements into the protocol's messages.
// A view holds the storage that its message points to, so do not copy it.
#pragma once

#include "attempt.h"
#include "messages.h"

typedef struct {
    Ttt__V1__Reason reason;
    uint32_t marks[BOARD_MAX_CELLS];
    uint32_t threats[BOARD_MAX_CELLS];
} ReasonView;

typedef struct {
    Ttt__V1__Candidate candidate;
    uint32_t line[BOARD_MAX_CELLS];
    ReasonView reason;
} CandidateView;

typedef struct {
    AnalysisView analysis;
    CandidateView candidates[MAX_CANDIDATES];
    Ttt__V1__Candidate *pointers[MAX_CANDIDATES];
    ReasonView mistake;
} AdviceView;

typedef struct {
    Ttt__V1__Puzzle puzzle;
    WireReplay position;
    WireRules rules;
    uint32_t moves[BOARD_MAX_CELLS];
    uint32_t solutions[BOARD_MAX_CELLS];
    CandidateView solution;
} PuzzleView;

typedef struct {
    Ttt__V1__Judgement judgement;
    CandidateView move;
    PuzzleView next;
} JudgementView;

// The caller says which position it is.
WireAnalysis *view_advice(AdviceView *view, const Advice *advice);

Ttt__V1__Puzzle *view_puzzle(PuzzleView *view, const Puzzle *puzzle);
Ttt__V1__Judgement *view_judgement(JudgementView *view, const Judgement *judgement);
