// Prints random openings that the engine finds balanced, one a line, as cells.
//
//   balanced_openings WIDTH HEIGHT IN_A_ROW RULE SEED COUNT
//
// RULE is Gomocup's: 0, 1 for the exact rule, or 4 for renju.
// A lopsided opening is won by the same colour in both games of a pair, which tells nothing.
#include "opening.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1, HEIGHT, IN_A_ROW, RULE, SEED, COUNT, ARGUMENT_COUNT };

enum {
    MARGIN = 12, // of chance, from even
    NODES = 25000,
    MAX_TRIES = 1000, // for each opening
};

static bool print_opening(Searcher *searcher, Rules rules, Random *random)
{
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        Board board;
        opening_random(&board, rules, random);
        if (!opening_is_level(searcher, &board, MARGIN, NODES))
            continue;
        for (int i = 0; i < board.move_count; i++)
            printf("%d%c", board.moves[i], i + 1 < board.move_count ? ' ' : '\n');
        return true;
    }
    return false;
}

static int fail(const char *why)
{
    fprintf(stderr, "balanced_openings: %s\n", why);
    return 1;
}

int main(int count, char **arguments)
{
    if (count != ARGUMENT_COUNT)
        return fail("takes WIDTH HEIGHT IN_A_ROW RULE SEED COUNT");
    int numbers[ARGUMENT_COUNT];
    for (int i = WIDTH; i < count; i++)
        numbers[i] = (int)strtol(arguments[i], NULL, 10);
    Rules rules = {numbers[WIDTH], numbers[HEIGHT], numbers[IN_A_ROW], numbers[RULE] == 1,
                   numbers[RULE] == 4};
    if (!rules_are_valid(rules) || rules.width < OPENING_MIN_SIDE ||
        rules.height < OPENING_MIN_SIDE || rules.in_a_row < OPENING_MIN_LINE)
        return fail("the board must be from 7x7 to 19x19, with four or more in a row");

    Searcher *searcher = searcher_new();
    if (searcher == NULL)
        return fail("out of memory");
    Random random = {random_mix((uint64_t)numbers[SEED])};
    bool found = true;
    for (int i = 0; i < numbers[COUNT] && found; i++)
        found = print_opening(searcher, rules, &random);
    searcher_free(searcher);
    if (!found)
        return fail("this board has too few balanced openings");
    return fflush(stdout) == 0 ? 0 : fail("cannot write");
}
