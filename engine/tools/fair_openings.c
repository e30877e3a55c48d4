// Prints engine/levels/fair_opening_table.c: random openings that the engine finds balanced.
// It is seeded and counts nodes, so the table changes only with the search or its weights.
#include "fair_opening_table.h"
#include "opening.h"

#include <stdio.h>

enum {
    SEED = 1,
    MARGIN = 6, // of chance, from even
    NODES = 625000,
    BORDER = 2, // lines at each edge that stay empty, so that the game has room on every side
};

static bool is_inside(int place)
{
    return place >= BORDER && place < FAIR_SIDE - BORDER;
}

static bool is_suitable(const Board *board)
{
    for (int i = 0; i < board->move_count; i++)
        if (!is_inside(board->moves[i] % FAIR_SIDE) || !is_inside(board->moves[i] / FAIR_SIDE))
            return false;
    return board->move_count <= FAIR_MAX_MARKS;
}

static void print_opening(Searcher *searcher, Rules rules, Random *random)
{
    Board board;
    do
        opening_random(&board, rules, random);
    while (!is_suitable(&board) || !opening_is_level(searcher, &board, MARGIN, NODES));

    printf("        {%d, {", board.move_count);
    for (int i = 0; i < board.move_count; i++)
        printf("%s%d", i == 0 ? "" : ", ", board.moves[i]);
    puts("}},");
}

int main(void)
{
    Searcher *searcher = searcher_new();
    if (searcher == NULL) {
        fputs("fair_openings: out of memory\n", stderr);
        return 1;
    }
    puts("// Written by engine/tools/fair_openings.c. Do not edit.\n"
         "#include \"fair_opening_table.h\"\n\n"
         "// clang-format off\n"
         "const FairOpening FAIR_OPENINGS[FAIR_RULE_COUNT][FAIR_OPENING_COUNT] = {");
    Random random = {SEED};
    for (int rule = 0; rule < FAIR_RULE_COUNT; rule++) {
        Rules rules = {FAIR_SIDE, FAIR_SIDE, FAIR_IN_A_ROW, rule == FAIR_EXACT, rule == FAIR_RENJU};
        puts("    {");
        for (int i = 0; i < FAIR_OPENING_COUNT; i++)
            print_opening(searcher, rules, &random);
        puts("    },");
    }
    puts("};");
    searcher_free(searcher);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return 0;
    perror("fair_openings: cannot write");
    return 1;
}
