// Plays one level against another on 15x15, with no daemon between them, so that a game costs only
// its moves.
//
//   ladder LEVEL OTHER_LEVEL SEED RENJU
//
// Each line of input is an opening, as cells, which is played with both colours. Each game prints a
// line: LEVEL's points, then each side's mean CPU seconds a move. Master is bounded by nodes here.
#define _POSIX_C_SOURCE 200809L

#include "searcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LEVEL = 1, OTHER_LEVEL, SEED, RENJU, ARGUMENT_COUNT };
enum { MOST_NODES = 120000, LINE_SIZE = 256 };

typedef struct {
    Level level;
    int moves;
    clock_t spent;
} Side;

static bool read_opening(const char *line, bool renju, Board *board)
{
    board_init(board, (Rules){.width = 15, .height = 15, .in_a_row = 5, .renju = renju});
    for (char *end;; line = end) {
        long cell = strtol(line, &end, 10);
        if (end == line)
            return !board_is_over(board);
        if (board_check_move(board, cell) != MOVE_LEGAL)
            return false;
        board_play(board, (int)cell);
    }
}

static double mean_seconds(Side side)
{
    return side.moves > 0 ? (double)side.spent / CLOCKS_PER_SEC / side.moves : 0;
}

static void play(Searcher *searcher, Board board, Side ours, Side theirs, Mark mark, Random *random)
{
    while (!board_is_over(&board)) {
        Side *side = board_turn(&board) == mark ? &ours : &theirs;
        clock_t start = clock();
        board_play(&board,
                   searcher_move(searcher, &board, side->level, (Random){random_next(random)},
                                 (Budget){.nodes = MOST_NODES}));
        side->spent += clock() - start;
        side->moves++;
    }
    double points = board.winner == MARK_NONE ? 0.5 : board.winner == mark;
    printf("%g %g %g\n", points, mean_seconds(ours), mean_seconds(theirs));
}

static bool read_side(const char *text, Side *side)
{
    long level = strtol(text, NULL, 10);
    *side = (Side){.level = (Level)level};
    return level >= LEVEL_EASY && level <= LEVEL_MASTER;
}

static int fail(const char *why)
{
    fprintf(stderr, "ladder: %s\n", why);
    return 1;
}

int main(int count, char **arguments)
{
    Side ours;
    Side theirs;
    if (count != ARGUMENT_COUNT || !read_side(arguments[LEVEL], &ours) ||
        !read_side(arguments[OTHER_LEVEL], &theirs))
        return fail("takes LEVEL OTHER_LEVEL SEED RENJU, with levels from 1 to 12");
    Searcher *searcher = searcher_new();
    if (searcher == NULL)
        return fail("out of memory");

    Random random = {random_mix(strtoull(arguments[SEED], NULL, 10))};
    bool is_legal = true;
    for (char line[LINE_SIZE]; is_legal && fgets(line, sizeof line, stdin) != NULL;) {
        Board board;
        is_legal = read_opening(line, arguments[RENJU][0] == '1', &board);
        for (Mark mark = MARK_X; is_legal && mark <= MARK_O; mark++)
            play(searcher, board, ours, theirs, mark, &random);
    }
    searcher_free(searcher);
    if (!is_legal)
        return fail("an opening is illegal, or ends the round");
    return fflush(stdout) == 0 ? 0 : fail("cannot write");
}
