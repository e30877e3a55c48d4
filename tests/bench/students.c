// A level as a student of gomoku's puzzles: it starts as a new player, and its rating follows the
// daemon's rule. Everything is limited by nodes, so a seed always gives the same result.
//
//   students LEVEL PUZZLES SEED
//
// Each puzzle prints a line: the difficulty that was asked for, and 1 if it was solved or else 0.
#include "attempt.h"
#include "maker.h"
#include "rating.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEVEL = 1, PUZZLES, SEED, ARGUMENT_COUNT };

static const Rules GOMOKU = {.width = 15, .height = 15, .in_a_row = 5};
static const Budget BUDGET = {.nodes = 600000}; // the daemon's, at the default --think-ms

static bool solves(Searcher *searcher, Level level, Puzzle puzzle, Random *random)
{
    for (;;) {
        int cell =
            searcher_move(searcher, &puzzle.board, level, (Random){random_next(random)}, BUDGET);
        Judgement judgement;
        attempt_judge(searcher, &puzzle, cell, BUDGET, &judgement);
        if (!judgement.has_next)
            return judgement.grade == GRADE_RIGHT;
        puzzle = judgement.next;
    }
}

static bool study(Searcher *searcher, Level level, long puzzles, Random random)
{
    PuzzleRequest request = {.rating = LOWEST_RATING};
    board_init(&request.board, GOMOKU);
    for (long i = 0; i < puzzles; i++) {
        request.seed = random_next(&random);
        Puzzle puzzle;
        if (!maker_make_puzzle(searcher, NULL, &request, BUDGET, &puzzle))
            return false;
        bool solved = solves(searcher, level, puzzle, &random);
        printf("%d %d\n", rating_difficulty(request.rating), solved);
        request.rating = rating_after(request.rating, &puzzle, solved);
    }
    return true;
}

static int fail(const char *why)
{
    fprintf(stderr, "students: %s\n", why);
    return 1;
}

int main(int count, char **arguments)
{
    long level = count == ARGUMENT_COUNT ? strtol(arguments[LEVEL], NULL, 10) : 0;
    if (level < LEVEL_EASY || level > LEVEL_MASTER)
        return fail("takes LEVEL PUZZLES SEED, with a level from 1 to 12");
    Searcher *searcher = searcher_new();
    if (searcher == NULL)
        return fail("out of memory");
    bool has_puzzles = study(searcher, (Level)level, strtol(arguments[PUZZLES], NULL, 10),
                             (Random){random_mix(strtoull(arguments[SEED], NULL, 10))});
    searcher_free(searcher);
    if (!has_puzzles)
        return fail("no puzzle was found");
    return fflush(stdout) == 0 ? 0 : fail("cannot write");
}
