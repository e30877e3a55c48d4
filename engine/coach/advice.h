// An analysis as a player reads it: the best moves, each with its line and its reason, and what was
// wrong with the move that was played. Plain values that own nothing.
#pragma once

#include "reason.h"
#include "searcher.h"

enum { MAX_CANDIDATES = 3 };

typedef struct {
    Choice choice;
    int chance;    // for the side that plays it; an estimate unless there is a verdict
    CellList line; // starts with the move
    Reason reason;
} Candidate;

typedef struct {
    Analysis analysis;
    int count;
    Candidate candidates[MAX_CANDIDATES]; // best first; the first is the analysis's first choice
    Reason mistake;                       // why the sequel's move is one, if that is proved
} Advice;

// A question about an unfinished position.
typedef struct {
    Board board;
    int candidates; // how many are wanted, from 1 to MAX_CANDIDATES
    bool has_sequel;
    Sequel sequel; // as searcher_review takes it
} AdviceRequest;

// A single candidate costs nothing beyond the analysis. With more, the analysis gets half the
// budget.
void advice_search(Searcher *searcher, const AdviceRequest *request, Budget budget, Advice *advice);

// The same for 3x3, where everything is known.
void advice_look_up(const Oracle *oracle, const AdviceRequest *request, Advice *advice);

// What `cell` is worth, given the analysis of the position after it. Sets no reason.
void candidate_from_reply(int cell, const Analysis *reply, Candidate *candidate);

// Whether `cell` ends the round. If so, fills in the candidate but for its reason.
bool candidate_if_final(const Board *board, int cell, Candidate *candidate);
