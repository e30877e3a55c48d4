// The results that the stages of one analysis have collected for each move, and their summary as an
// Analysis. Plain values that own nothing.
#pragma once

#include "analysis.h"

typedef struct {
    CellList moves;                 // every legal move; of equal moves, the earlier is listed first
    Choice proofs[BOARD_MAX_CELLS]; // by cell
    int estimates[BOARD_MAX_CELLS]; // by cell, or NO_CHANCE_KNOWN
    CellList line;                  // of the move that starts it, which need not be the best
    bool drawn;                     // the position is proved a draw
    int default_estimate;           // for the moves without an estimate of their own
} Findings;

void findings_init(Findings *findings, const Board *board);

// Lists `moves` ahead of the others, in their order.
void findings_prefer(Findings *findings, const CellList *moves);

// Keeps the first verdict for each cell, and its lowest number of plies.
void findings_prove(Findings *findings, Choice proof);

// Keeps only those of `moves` that have neither a verdict nor an estimate.
void findings_keep_open(const Findings *findings, CellList *moves);

// Fills all of `analysis` but its line.
void findings_summarize(const Findings *findings, Analysis *analysis);
