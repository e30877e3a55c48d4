// The wording of the puzzles that both modes share. Where there is nothing to say, the text is
// empty.
#pragma once

#include "study/puzzles.h"

const char *words_lesson_name(int lesson); // "Make a fork"
const char *words_lesson_rule(int lesson); // the sentence that it teaches
Phrase words_course_rules(void);           // all of them in short, in their order

Phrase words_puzzle_number(const Puzzles *puzzles);   // "Puzzle 4", "Step 3 of 5"
Phrase words_puzzle_details(const Puzzles *puzzles);  // "15x15, 5 in a row; difficulty 7"
Phrase words_puzzle_task(const Puzzles *puzzles);     // "X to play and win in 3"
Phrase words_puzzle_hint(const Puzzles *puzzles);     // the idea, or the cell
Phrase words_puzzle_outcome(const Puzzles *puzzles);  // of the last move, or the solution
Phrase words_puzzle_score(const Puzzles *puzzles);    // "Solved first time: 3 of 4"
Phrase words_puzzle_progress(const Puzzles *puzzles); // what the outcome means for what comes next
