#include "opening.h"

#include <stdlib.h>

enum { MIN_MARKS = 3, MAX_MARKS = 6, MIN_SQUARE = 4 };
enum { FIRST_NODES = 1000, NODES_GROWTH = 5 };

// The marks fall in a square of random size and place.
void opening_random(Board *board, Rules rules, Random *random)
{
    int marks = MIN_MARKS + random_below(random, MAX_MARKS - MIN_MARKS + 1);
    int side = MIN_SQUARE + random_below(random, OPENING_MIN_SIDE - MIN_SQUARE + 1);
    int left = random_below(random, rules.width - side + 1);
    int top = random_below(random, rules.height - side + 1);
    board_init(board, rules);
    while (board->move_count < marks) {
        int row = top + random_below(random, side);
        int cell = row * rules.width + left + random_below(random, side);
        if (board_check_move(board, cell) == MOVE_LEGAL)
            board_play(board, cell);
    }
}

// Most openings fail a short search, which spares them a long one.
bool opening_is_level(Searcher *searcher, const Board *board, int margin, uint64_t nodes)
{
    for (uint64_t limit = FIRST_NODES; limit <= nodes; limit *= NODES_GROWTH) {
        Analysis analysis;
        searcher_analyze(searcher, board, (Budget){.nodes = limit}, &analysis);
        if (abs(analysis.chance - CHANCE_EVEN) > margin)
            return false;
    }
    return true;
}
