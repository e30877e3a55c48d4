#include "opponent.h"

#include "classic.h"

#include <stddef.h>

enum {
    HARD_HORIZON = 4, // plies: far enough to see a fork coming, but not what leads to one
    SMALL_BOARD_CELLS = 25,
};

static bool touches_a_mark(const Board *board, int cell)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int way = -1; way <= 1; way += 2) {
            int neighbour = rules_step(board->rules, cell, direction, way);
            if (neighbour != NO_CELL && board->cells[neighbour] != MARK_NONE)
                return true;
        }
    }
    return false;
}

static bool is_central(int place, int side)
{
    return place >= side / 4 && place < side - side / 4;
}

// On a big board, a move at random would mostly be far from the play.
static bool is_in_play(const Board *board, int cell)
{
    Rules rules = board->rules;
    if (rules_cell_count(rules) <= SMALL_BOARD_CELLS)
        return true;
    if (board->move_count > 0)
        return touches_a_mark(board, cell);
    return is_central(cell % rules.width, rules.width) &&
           is_central(cell / rules.width, rules.height);
}

static void easy_choices(const Board *board, CellList *choices)
{
    board_winning_moves(board, board_turn(board), choices);
    if (choices->count > 0)
        return;

    board_legal_moves(board, choices);
    CellList in_play = {0};
    for (int i = 0; i < choices->count; i++)
        if (is_in_play(board, choices->cells[i]))
            cell_list_add(&in_play, choices->cells[i]);
    if (in_play.count > 0)
        *choices = in_play;
}

// The wins of the side to move or, without one, its legal blocks. Returns whether there are any.
static bool forced_moves(const Board *board, CellList *moves)
{
    board_winning_moves(board, board_turn(board), moves);
    if (moves->count > 0)
        return true;
    CellList blocks;
    board_winning_moves(board, mark_opponent(board_turn(board)), &blocks);
    for (int i = 0; i < blocks.count; i++)
        if (board_foul(board, blocks.cells[i]) == FOUL_NONE)
            cell_list_add(moves, blocks.cells[i]);
    return moves->count > 0;
}

static void classic_choices(const Board *board, CellList *choices)
{
    if (forced_moves(board, choices))
        return;
    board_legal_moves(board, choices);
    classic_keep_best(board, choices);
}

// A search of `horizon` plies scores a more distant win or loss as a draw.
static int rank_within(Choice choice, int horizon)
{
    if (choice.plies > horizon)
        choice.verdict = VERDICT_DRAW;
    return choice_rank(choice);
}

// The moves that a search of `horizon` plies would like best. The oracle knows how far off each
// result is, so no search is needed.
static void best_within(const Oracle *oracle, const Board *board, int horizon, CellList *choices)
{
    Analysis analysis;
    oracle_judge(oracle, board, &analysis);
    int best = rank_within(analysis.choices[0], horizon);

    choices->count = 0;
    for (int i = 0; i < analysis.count && rank_within(analysis.choices[i], horizon) == best; i++)
        cell_list_add(choices, analysis.choices[i].cell);

    // Against a fork every move loses as quickly, but a lost side still blocks.
    CellList forced;
    if (analysis.verdict == VERDICT_LOSS && forced_moves(board, &forced))
        cell_list_prefer(choices, &forced);
}

void opponent_choices(const Oracle *oracle, const Board *board, Level level, CellList *choices)
{
    if (oracle == NULL && level != LEVEL_EASY)
        level = LEVEL_CLASSIC;
    switch (level_of_rank(level_rank(level))) {
    case LEVEL_EASY:
        easy_choices(board, choices);
        break;
    case LEVEL_CLASSIC:
        classic_choices(board, choices);
        break;
    case LEVEL_HARD:
        best_within(oracle, board, HARD_HORIZON, choices);
        classic_keep_best(board, choices);
        break;
    default:
        best_within(oracle, board, BOARD_MAX_CELLS, choices);
        break;
    }
}

int opponent_move(const Oracle *oracle, const Board *board, Level level, Random random)
{
    CellList choices;
    opponent_choices(oracle, board, level, &choices);
    return choices.count > 0 ? choices.cells[random_below(&random, choices.count)] : NO_CELL;
}

// Classic plays a forced move as well as master does.
bool opponent_needs_search(const Board *board, Level level)
{
    CellList forced;
    return level != LEVEL_EASY && level != LEVEL_CLASSIC && !forced_moves(board, &forced);
}
