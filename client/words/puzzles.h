// The wording of the puzzles that both modes share. Where there is nothing to say, the text is
// empty.
#pragma once

#include "study/puzzles.h"

Phrase words_puzzle_number(const Puzzles *puzzles);  // "Puzzle 4", "Move 12 of the round"
Phrase words_puzzle_task(const Puzzles *puzzles);    // "X to play and win in 3"
Phrase words_puzzle_outcome(const Puzzles *puzzles); // of the last move, or the solution
Phrase words_puzzle_score(const Puzzles *puzzles);   // "Solved first time: 3 of 4"
