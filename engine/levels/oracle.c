#include "oracle.h"

#include <assert.h>

enum { CELL_COUNT = 9 };

// A position's index reads its cells as the digits of a number in base 3.
static const int PLACE_VALUES[CELL_COUNT] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static int index_of(const Board *board)
{
    int index = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++)
        index += board->cells[cell] * PLACE_VALUES[cell];
    return index;
}

static void solve_moves(Oracle *oracle, Board *board);

static Choice solve_last_move(Oracle *oracle, Board *board)
{
    if (board->winner != MARK_NONE)
        return (Choice){.verdict = VERDICT_WIN, .plies = 1};
    if (board_is_over(board))
        return (Choice){.verdict = VERDICT_DRAW};

    Analysis answers;
    solve_moves(oracle, board);
    oracle_judge(oracle, board, &answers);
    return choice_given_answer(NO_CELL, answers.choices[0]);
}

static void solve_moves(Oracle *oracle, Board *board)
{
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (board->cells[cell] != MARK_NONE)
            continue;
        board_play(board, cell);
        int index = index_of(board);
        if (oracle->outcomes[index].verdict == VERDICT_UNKNOWN) {
            Choice value = solve_last_move(oracle, board);
            oracle->outcomes[index].verdict = (uint8_t)value.verdict;
            oracle->outcomes[index].plies = (uint8_t)value.plies;
        }
        board_rewind(board, board->move_count - 1);
    }
}

void oracle_solve(Oracle *oracle)
{
    Board board;
    board_init(&board, (Rules){3, 3, 3, false, false});
    *oracle = (Oracle){0};
    solve_moves(oracle, &board);
}

void oracle_judge(const Oracle *oracle, const Board *board, Analysis *analysis)
{
    assert(rules_are_3x3(board->rules) && !board_is_over(board));
    int index = index_of(board);
    int mark = (int)board_turn(board);

    analysis->count = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (board->cells[cell] != MARK_NONE)
            continue;
        int after = index + mark * PLACE_VALUES[cell];
        analysis_add(analysis, (Choice){cell, oracle->outcomes[after].verdict,
                                        oracle->outcomes[after].plies});
    }
    analysis->verdict = analysis->choices[0].verdict;
}

// Against a fork every move loses equally soon. This puts a block first among equals.
static void judge_with_block_first(const Oracle *oracle, const Board *board, Analysis *analysis)
{
    oracle_judge(oracle, board, analysis);
    Choice *choices = analysis->choices;
    Choice first = choices[0];
    for (int i = 0; i < analysis->count && choice_rank(choices[i]) == choice_rank(first); i++) {
        if (board_completes_line(board, choices[i].cell, mark_opponent(board_turn(board)))) {
            choices[0] = choices[i];
            choices[i] = first;
            return;
        }
    }
}

void oracle_analyze(const Oracle *oracle, const Board *board, Analysis *analysis)
{
    judge_with_block_first(oracle, board, analysis);
    analysis->chance = verdict_chance(analysis->verdict);
    analysis->line.count = 0;
    for (Board ahead = *board; !board_is_over(&ahead);) {
        Analysis next;
        judge_with_block_first(oracle, &ahead, &next);
        cell_list_add(&analysis->line, next.choices[0].cell);
        board_play(&ahead, next.choices[0].cell);
    }
}
