#include "screen/pages/choices.h"

#include "game/words.h"

#define MINUTES(count) ((count)*60 * 1000)

// Gomoku is last, and so only one step back from the first.
static const Rules BOARDS[] = {
    {3, 3, 3, false}, {5, 5, 4, false}, {9, 9, 5, false}, {15, 15, 5, true}, {15, 15, 5, false},
};

static const Clock CLOCKS[] = {
    {0, 0},           {MINUTES(1), 0}, {MINUTES(3), 2000}, {MINUTES(5), 3000}, {MINUTES(10), 5000},
    {MINUTES(30), 0},
};

// Any other value comes after the usual ones.
enum { OTHER_BOARD = COUNT_OF(BOARDS), OTHER_CLOCK = COUNT_OF(CLOCKS) };

static int place_of_board(Rules rules)
{
    int place = 0;
    while (place < OTHER_BOARD && !rules_are_same(BOARDS[place], rules))
        place++;
    return place;
}

static int place_of_clock(Clock clock)
{
    int place = 0;
    while (place < OTHER_CLOCK && (CLOCKS[place].base_ms != clock.base_ms ||
                                   CLOCKS[place].increment_ms != clock.increment_ms))
        place++;
    return place;
}

// On 3x3 only the names play differently.
static void step_level(Setup *setup, int step)
{
    setup->level = level_step(setup->level, step, rules_have_digits(setup->rules));
    if (setup->level == LEVEL_UNKNOWN)
        setup->level = step > 0 ? LEVEL_EASY : LEVEL_MASTER;
}

static void step_board(Setup *setup, const Setup *given, int step)
{
    int count = OTHER_BOARD + (place_of_board(given->rules) == OTHER_BOARD);
    int place = cycle(place_of_board(setup->rules), step, count);
    setup->rules = place < OTHER_BOARD ? BOARDS[place] : given->rules;
    setup->opening = rules_are_same(setup->rules, given->rules) ? given->opening : (CellList){0};
}

static void step_clock(Setup *setup, const Setup *given, int step)
{
    int count = OTHER_CLOCK + (place_of_clock(given->clock) == OTHER_CLOCK);
    int place = cycle(place_of_clock(setup->clock), step, count);
    setup->clock = place < OTHER_CLOCK ? CLOCKS[place] : given->clock;
}

void choices_step(Setup *setup, const Setup *given, Action choice)
{
    if (choice.kind == ACTION_LEVEL)
        step_level(setup, choice.value);
    else if (choice.kind == ACTION_BOARD)
        step_board(setup, given, choice.value);
    else if (choice.kind == ACTION_CLOCK)
        step_clock(setup, given, choice.value);
    else
        setup->is_private = !setup->is_private;
}

Phrase choices_name(const Setup *setup, ActionKind choice)
{
    if (choice == ACTION_LEVEL)
        return setup->level == level_named(setup->level) ? words_level(setup->level)
                                                         : phrase("%s", level_label(setup->level));
    if (choice == ACTION_BOARD)
        return words_board(setup->rules);
    if (choice == ACTION_CLOCK)
        return setup->clock.base_ms > 0 ? words_clock(setup->clock) : phrase("%s", _("none"));
    return phrase("%s", setup->is_private ? _("by code") : _("anyone"));
}
