#include "brain.h"

#include "clock.h"
#include "numbers.h"

#include <string.h>

enum {
    FIVE = 5,
    RULE_EXACT = 1,
    RULE_RENJU = 4,
    MEMORY_NEEDED = 32 << 20, // the Searcher, which never grows, and the process around it
    DEFAULT_TURN_MS = 1000,
    MOVES_TO_PLAN_FOR = 15, // always assumed to remain, so the match's time never runs out
    MAX_RESERVE_MS = 30,    // kept back from a turn, for the pipe and the scheduler
    RESERVE_DIVISOR = 4,
};

static const char NOT_STARTED[] = "START must come first";

typedef struct {
    int64_t start;
    int64_t allowed_ms;
} Turn;

Brain brain_new(Searcher *searcher)
{
    Limits limits = {.turn_ms = DEFAULT_TURN_MS, .match_ms = INT32_MAX, .left_ms = INT32_MAX};
    return (Brain){.searcher = searcher, .limits = limits};
}

const char *brain_start(Brain *brain, int64_t width, int64_t height)
{
    if (width < FIVE || width > BOARD_MAX_SIDE || height < FIVE || height > BOARD_MAX_SIDE)
        return "a side of the board must be 5 to 19";
    brain->rules = (Rules){.width = (int)width, .height = (int)height, .in_a_row = FIVE};
    memset(brain->stones, 0, sizeof brain->stones);
    brain->limits.left_ms = brain->limits.match_ms;
    return NULL;
}

const char *brain_restart(Brain *brain)
{
    Rules rules = brain->rules;
    return rules.width == 0 ? NOT_STARTED : brain_start(brain, rules.width, rules.height);
}

// Returns the list that holds `cell`, or NULL.
static CellList *find_stone(Brain *brain, int cell, int *index)
{
    for (Stone stone = STONE_OWN; stone < STONE_KINDS; stone++)
        for (*index = 0; *index < brain->stones[stone].count; ++*index)
            if (brain->stones[stone].cells[*index] == cell)
                return &brain->stones[stone];
    return NULL;
}

const char *brain_place(Brain *brain, int64_t column, int64_t row, Stone stone)
{
    if (brain->rules.width == 0)
        return NOT_STARTED;
    int cell = rules_cell_at(brain->rules, column, row);
    if (cell == NO_CELL)
        return "that cell is off the board";
    int index;
    if (find_stone(brain, cell, &index) != NULL)
        return "that cell is taken";
    cell_list_add(&brain->stones[stone], cell);
    return NULL;
}

const char *brain_take_back(Brain *brain, int64_t column, int64_t row)
{
    int index;
    CellList *list = find_stone(brain, rules_cell_at(brain->rules, column, row), &index);
    if (list == NULL)
        return "there is no stone in that cell";
    list->count--;
    memmove(&list->cells[index], &list->cells[index + 1],
            (size_t)(list->count - index) * sizeof *list->cells);
    return NULL;
}

// Playing the stones one by one would not tell: on its way, an overline may pass through a five.
static bool holds_a_five(const Board *board)
{
    for (int i = 0; i < board->move_count; i++)
        if (board_completes_line(board, board->moves[i], mark_of_move(i)))
            return true;
    return false;
}

static const char *set_up(const Brain *brain, Board *board)
{
    int own = brain->stones[STONE_OWN].count;
    int opposing = brain->stones[STONE_OPPOSING].count;
    if (opposing != own && opposing != own + 1)
        return "the opponent must have as many stones, or one more";
    int count = own + opposing;
    if (count == rules_cell_count(brain->rules))
        return "the board is full";

    uint16_t moves[BOARD_MAX_CELLS];
    for (int i = 0; i < count; i++)
        moves[i] = brain->stones[(count - i) % 2 == 0 ? STONE_OWN : STONE_OPPOSING].cells[i / 2];
    Rules rules = brain->rules;
    rules.exact = brain->limits.rule == RULE_EXACT;
    rules.renju = brain->limits.rule == RULE_RENJU;
    if (!rules_are_valid(rules))
        return "renju is played on 15x15";
    board_restore(board, rules, moves, count);
    return holds_a_five(board) || board_is_over(board) ? "the game is over" : NULL;
}

static const char *check_terms(Limits limits)
{
    if (limits.rule != 0 && limits.rule != RULE_EXACT && limits.rule != RULE_RENJU)
        return "the rule must be 0 (five or more), 1 (exactly five) or 4 (renju)";
    if (limits.memory != 0 && limits.memory < MEMORY_NEEDED)
        return "max_memory must be at least 32 MiB";
    return NULL;
}

static int64_t allowed_ms(Limits limits)
{
    int64_t ms = limits.turn_ms;
    if (limits.match_ms > 0)
        ms = at_most(ms, limits.left_ms / MOVES_TO_PLAN_FOR);
    return ms - at_most(MAX_RESERVE_MS, ms / RESERVE_DIVISOR);
}

static bool is_out_of_time(void *context, int percent)
{
    const Turn *turn = context;
    return (clock_ms() - turn->start) * 100 >= turn->allowed_ms * percent;
}

const char *brain_move(Brain *brain, int64_t asked_at, int *cell)
{
    Board board;
    const char *fault = brain->rules.width == 0 ? NOT_STARTED : check_terms(brain->limits);
    if (fault == NULL)
        fault = set_up(brain, &board);
    if (fault != NULL)
        return fault;

    Turn turn = {asked_at, allowed_ms(brain->limits)};
    *cell = searcher_move(brain->searcher, &board, LEVEL_MASTER, (Random){(uint64_t)asked_at},
                          (Budget){UINT64_MAX, is_out_of_time, &turn});
    cell_list_add(&brain->stones[STONE_OWN], *cell);
    brain->limits.left_ms -= clock_ms() - asked_at; // not every manager says what is left
    return NULL;
}
