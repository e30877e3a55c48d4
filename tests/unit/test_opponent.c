#include "classic.h"
#include "opponent.h"
#include "positions.h"
#include "unit.h"

#include <limits.h>

static const Oracle *oracle(void)
{
    static Oracle solved;
    static bool ready;
    if (!ready)
        oracle_solve(&solved);
    ready = true;
    return &solved;
}

// Fails unless `level` chooses among exactly those moves that are worth the most.
static void assert_chooses_best(Board *board, Level level, int (*value)(Board *, int cell))
{
    if (board_is_over(board))
        return;
    CellList choices;
    CellList empty;
    opponent_choices(oracle(), board, level, &choices);
    board_legal_moves(board, &empty);
    int values[9];
    int best = INT_MIN;
    for (int i = 0; i < empty.count; i++) {
        values[i] = value(board, empty.cells[i]);
        best = values[i] > best ? values[i] : best;
    }
    int equals = 0;
    for (int i = 0; i < empty.count; i++) {
        assert_int_equal(cell_list_has(&choices, empty.cells[i]), values[i] == best);
        equals += values[i] == best;
    }
    assert_int_equal(choices.count, equals);
}

static bool would_win(const Board *board, Mark mark, int cell)
{
    CellList wins;
    board_winning_moves(board, mark, &wins);
    return cell_list_has(&wins, cell);
}

// The lines as octal pictures of the board, one digit for each row.
static int evaluation_after(const Board *board, int cell)
{
    static const int LINES[] = {0700, 0070, 0007, 0444, 0222, 0111, 0421, 0124};
    int marks[MARK_O + 1] = {0};
    for (int i = 0; i < 9; i++)
        marks[i == cell ? board_turn(board) : board->cells[i]] |= 1 << i;
    int value = 0;
    for (int i = 0; i < 8; i++)
        if ((LINES[i] & marks[mark_opponent(board_turn(board))]) == 0)
            value += LINES[i] & marks[board_turn(board)] ? 2 : 1;
    return value;
}

static int easy_value(Board *board, int cell)
{
    return would_win(board, board_turn(board), cell);
}

static int classic_value(Board *board, int cell)
{
    if (would_win(board, board_turn(board), cell))
        return INT_MAX;
    if (would_win(board, mark_opponent(board_turn(board)), cell))
        return INT_MAX - 1;
    return evaluation_after(board, cell);
}

// A block breaks the tie between moves that all lose at once.
static int lost_block(const Board *board, Choice choice)
{
    return choice.verdict == VERDICT_LOSS &&
           would_win(board, mark_opponent(board_turn(board)), choice.cell);
}

static int hard_value(Board *board, int cell)
{
    Choice choice = brute_force(board, cell);
    if (choice.plies > 4)
        choice.verdict = VERDICT_DRAW;
    return 100 * choice_rank(choice) + 50 * lost_block(board, choice) +
           evaluation_after(board, cell);
}

static int master_value(Board *board, int cell)
{
    Choice choice = brute_force(board, cell);
    return 2 * choice_rank(choice) + lost_block(board, choice);
}

static void check_levels(Board *board, __attribute__((unused)) void *context)
{
    assert_chooses_best(board, LEVEL_EASY, easy_value);
    assert_chooses_best(board, LEVEL_CLASSIC, classic_value);
    assert_chooses_best(board, LEVEL_HARD, hard_value);
    assert_chooses_best(board, LEVEL_MASTER, master_value);
}

TEST(each_level_obeys_its_rule_in_every_position)
{
    for_each_3x3_position(check_levels, NULL);
}

static void check_oracle(Board *board, __attribute__((unused)) void *context)
{
    if (board_is_over(board))
        return;
    Analysis analysis;
    oracle_analyze(oracle(), board, &analysis);
    assert_well_formed(board, &analysis);
    assert_int_equal(analysis.count, 9 - board->move_count);
    assert_int_equal(analysis.verdict, analysis.choices[0].verdict);
    for (int i = 0; i < analysis.count; i++) {
        Choice exact = brute_force(board, analysis.choices[i].cell);
        assert_memory_equal(&analysis.choices[i], &exact, sizeof exact);
    }
}

TEST(the_oracle_is_exact_in_every_position)
{
    for_each_3x3_position(check_oracle, NULL);
}

TEST(moves_rank_from_quick_wins_to_quick_losses)
{
    static const Choice BEST_FIRST[] = {
        {0, VERDICT_WIN, 1},     {0, VERDICT_WIN, BOARD_MAX_CELLS},  {0, VERDICT_DRAW, 0},
        {0, VERDICT_UNKNOWN, 0}, {0, VERDICT_LOSS, BOARD_MAX_CELLS}, {0, VERDICT_LOSS, 2},
    };
    for (size_t i = 1; i < sizeof BEST_FIRST / sizeof *BEST_FIRST; i++)
        assert_true(choice_rank(BEST_FIRST[i - 1]) > choice_rank(BEST_FIRST[i]));
}

typedef enum { WITH_SOME_LUCK, WHATEVER_THE_LUCK } Luck;

// Whether a person can beat `level`, over every line and every tie-break.
static bool can_beat(const Board *board, Level level, Mark person, Luck luck)
{
    if (board_is_over(board))
        return board->winner == person;
    CellList moves;
    if (board_turn(board) == person)
        board_legal_moves(board, &moves);
    else
        opponent_choices(oracle(), board, level, &moves);
    int wins = 0;
    for (int i = 0; i < moves.count; i++) {
        Board after = *board;
        board_play(&after, moves.cells[i]);
        wins += can_beat(&after, level, person, luck);
    }
    bool needs_all = board_turn(board) != person && luck == WHATEVER_THE_LUCK;
    return needs_all ? wins == moves.count : wins > 0;
}

TEST(who_can_be_beaten)
{
    Board start = position_after(TIC_TAC_TOE, "");
    assert_true(can_beat(&start, LEVEL_EASY, MARK_O, WITH_SOME_LUCK));
    assert_true(can_beat(&start, LEVEL_CLASSIC, MARK_X, WHATEVER_THE_LUCK));
    assert_false(can_beat(&start, LEVEL_CLASSIC, MARK_O, WITH_SOME_LUCK));
    assert_true(can_beat(&start, LEVEL_HARD, MARK_X, WITH_SOME_LUCK));
    assert_false(can_beat(&start, LEVEL_HARD, MARK_O, WITH_SOME_LUCK));
    assert_false(can_beat(&start, LEVEL_MASTER, MARK_X, WITH_SOME_LUCK));
    assert_false(can_beat(&start, LEVEL_MASTER, MARK_O, WITH_SOME_LUCK));
}

TEST(the_classic_evaluation_counts_open_lines_and_the_result)
{
    Board board = position_after(TIC_TAC_TOE, "b2");
    assert_int_equal(classic_evaluate(&board, MARK_X), 4 * 2 + 4);
    assert_int_equal(classic_evaluate(&board, MARK_O), 4);
    board = position_after(TIC_TAC_TOE, "a1 a2 b1 b2 c1");
    assert_int_equal(classic_evaluate(&board, MARK_X), 2 * 2 + 1 + 2);
    assert_int_equal(classic_evaluate(&board, MARK_O), 2 + 1 - 2);
}

TEST(the_seed_decides_between_equal_moves)
{
    Board board = position_after(TIC_TAC_TOE, "");
    int drawn = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        int cell = opponent_move(oracle(), &board, LEVEL_MASTER, (Random){seed});
        assert_int_equal(opponent_move(oracle(), &board, LEVEL_MASTER, (Random){seed}), cell);
        drawn |= 1 << cell;
    }
    assert_int_equal(drawn, 0777);
}

static void assert_only_choice(const char *moves, Level level, const char *expected)
{
    Board board = position_after(GOMOKU, moves);
    CellList choices;
    opponent_choices(NULL, &board, level, &choices);
    assert_int_equal(choices.count, 1);
    assert_int_equal(choices.cells[0], cell_named(GOMOKU, expected));
}

TEST(on_a_big_board_a_win_comes_before_a_block)
{
    assert_only_choice("a1 a9 b1 b9 c1 c9 d1 d9", LEVEL_EASY, "e1");
    assert_only_choice("a1 a9 b1 b9 c1 c9 d1 d9", LEVEL_CLASSIC, "e1");
    assert_only_choice("a1 g9 b1 h9 c1 i9 d1", LEVEL_CLASSIC, "e1");
}

TEST(on_a_big_board_easy_stays_near_the_marks)
{
    Board board = position_after(GOMOKU, "a1");
    CellList choices;
    opponent_choices(NULL, &board, LEVEL_EASY, &choices);
    assert_int_equal(choices.count, 3);
    assert_true(cell_list_has(&choices, 1) && cell_list_has(&choices, 15) &&
                cell_list_has(&choices, 16));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_obeys_its_rule_in_every_position),
        cmocka_unit_test(the_oracle_is_exact_in_every_position),
        cmocka_unit_test(moves_rank_from_quick_wins_to_quick_losses),
        cmocka_unit_test(who_can_be_beaten),
        cmocka_unit_test(the_classic_evaluation_counts_open_lines_and_the_result),
        cmocka_unit_test(the_seed_decides_between_equal_moves),
        cmocka_unit_test(on_a_big_board_a_win_comes_before_a_block),
        cmocka_unit_test(on_a_big_board_easy_stays_near_the_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
