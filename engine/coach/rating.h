// A player's progress at the puzzles of one board, as a number that the client keeps: 100 for each
// difficulty. Pure functions.
#pragma once

#include "puzzle.h"

enum {
    RATING_PER_DIFFICULTY = 100,
    LOWEST_RATING = RATING_PER_DIFFICULTY,
    LESSON_PUZZLES = 3, // so many solved end a lesson; the schema promises it
};

// A rating above the highest counts as that.
int rating_difficulty(int rating);

// How many puzzles of its lesson a player with this rating has solved.
int rating_lesson_progress(int rating);

int rating_after(int rating, const Puzzle *puzzle, bool solved);

// Whether solving the puzzle ends the last lesson.
bool rating_finishes_course(int rating, const Puzzle *puzzle);
