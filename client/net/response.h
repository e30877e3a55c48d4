// Turns the games, analyses and puzzles in a Response into plain values. A daemon may lie, so they
// are checked on the way: every cell is on the board, every enum in range, every name sanitized.
//
// A daemon may also be newer than this client. A level, an ending or a verdict that the client does
// not know is no lie, and becomes LEVEL_UNKNOWN, ENDING_UNKNOWN or VERDICT_UNKNOWN.
#pragma once

#include "study/puzzles.h"
#include "wire.h"

// They return false, and leave the result unusable, for what this client cannot show.
bool response_read_rules(Rules *rules, const WireRules *wire);
bool response_read_cells(CellList *list, const uint32_t *cells, size_t count,
                         Rules rules); // appends
bool response_read_game(Snapshot *game, const WireGame *wire);
bool response_read_replayed(Snapshot *game, const WireGame *wire); // it has no id
bool response_read_analysis(Analysis *analysis, const WireAnalysis *wire, Rules rules);
bool response_read_candidates(BestMoves *candidates, const WireAnalysis *wire, Rules rules);
bool response_read_puzzle(Puzzle *puzzle, const Ttt__V1__Puzzle *wire, Rules rules);
bool response_read_judgement(Judgement *judgement, const Ttt__V1__Judgement *wire, Rules rules);
