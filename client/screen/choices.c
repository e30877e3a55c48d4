#include "choices.h"

#include "geometry.h"
#include "text.h"

static const Rules BOARDS[] = {{.width = 3, .height = 3, .in_a_row = 3},
                               {.width = 5, .height = 5, .in_a_row = 4},
                               {.width = 9, .height = 9, .in_a_row = 5},
                               {.width = 15, .height = 15, .in_a_row = 5}};

enum { USUAL_BOARDS = COUNT_OF(BOARDS), GOMOKU = USUAL_BOARDS - 1 };

void choices_step_level(Setup *setup, int step)
{
    int place = cycle((int)setup->level - LEVEL_EASY, step, LEVEL_MASTER - LEVEL_EASY + 1);
    setup->level = (Level)(LEVEL_EASY + place);
}

static bool same_rules(Rules a, Rules b)
{
    return a.width == b.width && a.height == b.height && a.in_a_row == b.in_a_row;
}

// Any other board comes after the usual ones.
static int place_of(Rules rules)
{
    int place = 0;
    while (place < USUAL_BOARDS && !same_rules(BOARDS[place], rules))
        place++;
    return place;
}

Phrase choices_board_name(Rules rules)
{
    if (place_of(rules) == GOMOKU)
        return phrase("%s", _("gomoku"));
    return phrase("%dx%d", rules.width, rules.height);
}

void choices_step_board(Setup *setup, const Setup *given, int step)
{
    int count = USUAL_BOARDS + (place_of(given->rules) == USUAL_BOARDS);
    int place = cycle(place_of(setup->rules), step, count);
    setup->rules = place < USUAL_BOARDS ? BOARDS[place] : given->rules;
    setup->opening = same_rules(setup->rules, given->rules) ? given->opening : (CellList){0};
}
