// Makes a puzzle: on 3x3 from course.h, and on other boards from self-play or the request's own
// position. Nodes limit the search, so a request always gives the same puzzle.
#pragma once

#include "puzzle.h"

// Returns false if the board has no such puzzle, or very few, or if the position to pose is lost.
// A request by rating gets the nearest difficulty that was found, or about 4 if a harder one takes
// too long. The budget's nodes are only for the analysis of a position to pose.
bool maker_make_puzzle(Searcher *searcher, const Oracle *oracle, const PuzzleRequest *request,
                       Budget budget, Puzzle *puzzle);

// Whether a puzzle that self-play made for one request will do for another, whatever its seed. Its
// difficulty may be off by `distance`, or by more if both asked for the same.
bool maker_puzzle_suits(const Puzzle *puzzle, const PuzzleRequest *made_for,
                        const PuzzleRequest *other, int distance);
