// A level on a pipe: reads the opponent's cell on each line, and answers with its own.
//
//   contestant WIDTH HEIGHT IN_A_ROW NODES CPU_MS SEED OPENING...
//
// The last cell of the opening comes as the first line. A limit of 0 is none. Neither limit depends
// on the machine's load. builds.py compiles this against the engine of any commit, so it uses only
// the searcher.h of 64e2481, and sets the flag of Rules that RULE names, if any. LEVEL is the
// level.
#define _POSIX_C_SOURCE 200809L

#include "searcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef LEVEL
#define LEVEL LEVEL_MASTER
#endif

enum { WIDTH = 1, HEIGHT, IN_A_ROW, NODES, CPU_MS, SEED, OPENING };

typedef struct {
    double start;
    double limit;
} Clock;

static double cpu_ms(void)
{
    struct timespec now;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0)
        abort();
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static bool time_is_gone(void *context, int percent)
{
    const Clock *clock = context;
    return cpu_ms() - clock->start >= clock->limit * percent / 100;
}

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static bool play(Board *board, const char *cell)
{
    if (board_check_move(board, number(cell)) != MOVE_LEGAL)
        return false;
    board_play(board, number(cell));
    return !board_is_over(board);
}

static bool play_game(Searcher *searcher, Board *board, char **arguments)
{
    for (char **cell = &arguments[OPENING]; *cell != NULL; cell++)
        if (!play(board, *cell))
            return false;

    Random random = {(uint64_t)number(arguments[SEED])};
    int nodes = number(arguments[NODES]);
    for (char line[16]; fgets(line, sizeof line, stdin) != NULL;) {
        if (!play(board, line))
            return false;
        Clock clock = {cpu_ms(), number(arguments[CPU_MS])};
        Budget budget = {nodes > 0 ? (uint64_t)nodes : UINT64_MAX,
                         clock.limit > 0 ? time_is_gone : NULL, &clock};
        int cell = searcher_move(searcher, board, LEVEL, (Random){random_next(&random)}, budget);
        board_play(board, cell);
        if (printf("%d\n", cell) < 0 || fflush(stdout) != 0)
            return false;
    }
    return true;
}

int main(int count, char **arguments)
{
    Rules rules = {0};
    if (count >= OPENING)
        rules = (Rules){.width = number(arguments[WIDTH]),
                        .height = number(arguments[HEIGHT]),
                        .in_a_row = number(arguments[IN_A_ROW])};
#ifdef RULE
    rules.RULE = true;
#endif
    if (!rules_are_valid(rules)) {
        fputs("usage: contestant WIDTH HEIGHT IN_A_ROW NODES CPU_MS SEED OPENING...\n", stderr);
        return 2;
    }
    Board board;
    board_init(&board, rules);
    Searcher *searcher = searcher_new();
    bool played = searcher != NULL && play_game(searcher, &board, arguments);
    if (!played)
        fputs("contestant: an illegal move, no memory or no reader\n", stderr);
    searcher_free(searcher);
    return played ? 0 : 1;
}
