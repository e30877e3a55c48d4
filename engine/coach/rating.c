// A weighted staircase: a failure weighs as much as three successes, so the rating settles where
// the player solves three puzzles in four.
#include "rating.h"

#include "numbers.h"

enum {
    GAIN = 25,
    LOSS = 3 * GAIN,
    LARGEST_LEAD = 2, // of a player's difficulty over that of the puzzles solved
    LESSON_GAIN = RATING_PER_DIFFICULTY / LESSON_PUZZLES + 1,
    AFTER_COURSE = (LESSON_FIRST_MOVE + 1) * RATING_PER_DIFFICULTY,
    HIGHEST_RATING = (PUZZLE_MAX_DIFFICULTY + 1) * RATING_PER_DIFFICULTY - 1,
};

int rating_difficulty(int rating)
{
    return clamp(rating, LOWEST_RATING, HIGHEST_RATING) / RATING_PER_DIFFICULTY;
}

int rating_lesson_progress(int rating)
{
    return rating % RATING_PER_DIFFICULTY / LESSON_GAIN;
}

// The course never goes back a step, and only a step's own puzzles count.
static int rating_in_course(int rating, const Puzzle *puzzle, bool solved)
{
    int lesson = rating_difficulty(rating);
    int start = lesson * RATING_PER_DIFFICULTY;
    if ((int)puzzle->lesson != lesson)
        return rating;
    return clamp(rating + (solved ? LESSON_GAIN : -LESSON_GAIN), start,
                 start + RATING_PER_DIFFICULTY);
}

int rating_after(int rating, const Puzzle *puzzle, bool solved)
{
    bool has_course = rules_are_3x3(puzzle->board.rules);
    rating = clamp(rating, LOWEST_RATING, HIGHEST_RATING);
    if (has_course && rating < AFTER_COURSE)
        return rating_in_course(rating, puzzle, solved);
    if (!solved)
        return clamp(rating - LOSS, has_course ? AFTER_COURSE : LOWEST_RATING, rating);
    // A much easier puzzle is no proof of progress, and a small board may have no harder ones.
    int earned = (puzzle->difficulty + LARGEST_LEAD + 1) * RATING_PER_DIFFICULTY - 1;
    return clamp(rating + GAIN, rating, clamp(earned, rating, HIGHEST_RATING));
}

bool rating_finishes_course(int rating, const Puzzle *puzzle)
{
    return puzzle->lesson != LESSON_NONE && rating < AFTER_COURSE &&
           rating_after(rating, puzzle, true) >= AFTER_COURSE;
}
