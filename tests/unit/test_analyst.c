#include "positions.h"
#include "searcher.h"
#include "unit.h"

// From tests/data/blunders.json. The sixth move loses by force.
#define LOST_BY_O \
    "e6 e7 i8 f8 g6 h8 h7 f5 g8 f7 f6 h6 i6 f9 i7 i9 h5 f11 f10 g7 j5 k4 i5 i4 k5 l5 g5"

static Analysis review(Searcher *searcher, const Board *board, const Sequel *sequel, uint64_t nodes)
{
    Analysis analysis;
    searcher_review(searcher, board, sequel, (Budget){.nodes = nodes}, &analysis);
    assert_well_formed(board, &analysis);
    CellList moves;
    board_legal_moves(board, &moves);
    assert_int_equal(analysis.count, moves.count);
    return analysis;
}

static Sequel sequel_of(int played, const Analysis *after)
{
    return (Sequel){played, after->verdict, after->choices[0].plies, after->chance, after->line};
}

static void assert_chances_follow_verdicts(const Analysis *analysis)
{
    if (analysis->verdict == VERDICT_UNKNOWN)
        assert_in_range(analysis->chance, CHANCE_LOST + 1, CHANCE_WON - 1);
    else
        assert_int_equal(analysis->chance, verdict_chance(analysis->verdict));
    for (int i = 0; i < analysis->count; i++) {
        Choice choice = analysis->choices[i];
        int chance = analysis->chances[choice.cell];
        if (choice.verdict != VERDICT_UNKNOWN)
            assert_int_equal(chance, verdict_chance(choice.verdict));
        else if (chance != NO_CHANCE_KNOWN)
            assert_in_range(chance, CHANCE_LOST + 1, CHANCE_WON - 1);
    }
}

// Returns whether the position is decided, and so the line had to reach the end.
static bool check_line(Board board, const Analysis *analysis)
{
    Mark mover = board_turn(&board);
    assert_true(analysis->line.count > 0);
    assert_int_equal(analysis->line.cells[0], analysis->choices[0].cell);
    for (int i = 0; i < analysis->line.count; i++) {
        assert_int_equal(board_check_move(&board, analysis->line.cells[i]), MOVE_LEGAL);
        board_play(&board, analysis->line.cells[i]);
    }
    if (analysis->verdict != VERDICT_WIN && analysis->verdict != VERDICT_LOSS)
        return false;
    assert_int_equal(board.winner, analysis->verdict == VERDICT_WIN ? mover : mark_opponent(mover));
    assert_true(analysis->line.count <= analysis->choices[0].plies);
    return true;
}

static void check_3x3_position(Board *board, void *oracle)
{
    if (board_is_over(board))
        return;
    Analysis analysis;
    oracle_analyze(oracle, board, &analysis);
    assert_chances_follow_verdicts(&analysis);
    check_line(*board, &analysis);
}

TEST(every_3x3_position_has_its_chance_and_line)
{
    static Oracle oracle;
    oracle_solve(&oracle);
    for_each_3x3_position(check_3x3_position, &oracle);
}

TEST(the_line_of_a_proof_goes_to_the_end)
{
    static const Rules BOARDS[] = {{6, 5, 4, false, false},
                                   {5, 5, 4, true, false},
                                   {12, 12, 5, false, false},
                                   {12, 12, 5, true, false}};
    Searcher *searcher = searcher_new();
    Random random = {10};
    int long_lines[4] = {0};
    for (int i = 0; i < 120; i++) {
        Rules rules = BOARDS[i % 4];
        Board board = random_quiet_position(&random, rules, rules_cell_count(rules) * 3 / 4);
        Analysis analysis = review(searcher, &board, NULL, 2000);
        assert_chances_follow_verdicts(&analysis);
        long_lines[i % 4] += check_line(board, &analysis) && analysis.line.count > 3;
    }
    for (int i = 0; i < 4; i++)
        assert_in_range(long_lines[i], 3, 30);
    searcher_free(searcher);
}

TEST(under_renju_every_line_is_legal_to_the_end)
{
    Searcher *searcher = searcher_new();
    Random random = {16};
    int decided = 0;
    for (int i = 0; i < 40; i++) {
        Board board = random_quiet_position(&random, RENJU_RULES, 170 - 3 * i);
        Analysis analysis = review(searcher, &board, NULL, 2000);
        decided += check_line(board, &analysis);
    }
    assert_in_range(decided, 15, 40);
    searcher_free(searcher);
}

TEST(under_renju_white_wins_by_a_four_that_black_may_not_block)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(RENJU_RULES, "f8 i9 g8 j10 h6 l12 h7 a1 m13");
    Analysis analysis = review(searcher, &board, NULL, 2000);
    assert_true(check_line(board, &analysis));
    assert_int_equal(analysis.choices[0].cell, cell_named(GOMOKU, "k11"));
    assert_int_equal(analysis.choices[0].plies, 3);
    assert_in_range(analysis.line.cells[1] / RENJU_SIDE, 6, 14); // Black stays near the four
    searcher_free(searcher);
}

TEST(the_chance_favours_the_side_with_the_better_marks)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "h8 a1 i9");
    Analysis analysis = review(searcher, &board, NULL, 5000);
    assert_int_equal(analysis.verdict, VERDICT_UNKNOWN);
    assert_in_range(analysis.chance, 1, 25);
    assert_int_equal(analysis.chances[analysis.choices[0].cell], analysis.chance);
    assert_true(analysis.line.count >= 3);
    searcher_free(searcher);
}

TEST(only_the_moves_that_save_a_position_are_left_without_a_verdict)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "g8 g9 h8 h7 i8");
    Analysis analysis = review(searcher, &board, NULL, 5000);
    CellList saving = {0};
    for (int i = 0; i < analysis.count; i++)
        if (analysis.choices[i].verdict != VERDICT_LOSS)
            cell_list_add(&saving, analysis.choices[i].cell);
    assert_int_equal(saving.count, 2);
    assert_true(cell_list_has(&saving, cell_named(GOMOKU, "f8")));
    assert_true(cell_list_has(&saving, cell_named(GOMOKU, "j8")));
    searcher_free(searcher);
}

// The positions that have a verdict only thanks to the later ones.
static int count_carried(Searcher *searcher, uint64_t nodes)
{
    const Board round = position_after(GOMOKU, LOST_BY_O);
    Board board = round;
    Sequel sequel;
    int carried = 0;
    for (int ply = round.move_count - 1; ply >= 6; ply--) {
        board_rewind(&board, ply);
        Analysis analysis =
            review(searcher, &board, ply == round.move_count - 1 ? NULL : &sequel, nodes);
        assert_chances_follow_verdicts(&analysis);
        carried += check_line(board, &analysis) &&
                   review(searcher, &board, NULL, nodes).verdict == VERDICT_UNKNOWN;
        sequel = sequel_of(round.moves[ply - 1], &analysis);
    }
    return carried;
}

TEST(a_review_proves_what_one_analysis_cannot)
{
    Searcher *searcher = searcher_new();
    int carried = 0;
    for (uint64_t nodes = 500; nodes <= 4000; nodes *= 2)
        carried += count_carried(searcher, nodes);
    assert_true(carried >= 2);
    searcher_free(searcher);
}

TEST(what_a_review_carries_over_agrees_with_brute_force)
{
    Searcher *searcher = searcher_new();
    Random random = {11};
    for (int i = 0; i < 100; i++) {
        Board board = random_endgame(&random, (Rules){5, 4, 4, i % 2 == 1, false}, 8);
        CellList empty;
        board_legal_moves(&board, &empty);
        Board after = board;
        int played = empty.cells[random_below(&random, empty.count)];
        board_play(&after, played);
        Analysis known = review(searcher, &after, NULL, 100000);
        Sequel sequel = sequel_of(played, &known);

        Analysis analysis = review(searcher, &board, &sequel, 0);
        assert_sound(&board, &analysis);
        assert_int_equal(analysis.chances[played], CHANCE_WON - known.chance);
    }
    searcher_free(searcher);
}

TEST(a_false_sequel_cannot_undo_a_proof_or_make_a_line_illegal)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "a1 a9 b1 b9 c1 c9 d1 d9");
    Sequel sequel = {cell_named(GOMOKU, "e1"), VERDICT_WIN, 0, -7, {2, {20, 21}}};
    Analysis analysis = review(searcher, &board, &sequel, 1000);
    assert_true(check_line(board, &analysis));
    assert_int_equal(analysis.verdict, VERDICT_WIN);

    board = position_after(GOMOKU, "h8 i9");
    sequel = (Sequel){0, VERDICT_LOSS, 4, 1000, {3, {1, 1, 999}}};
    assert_int_equal(review(searcher, &board, &sequel, 1000).line.count, 2);
    searcher_free(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_3x3_position_has_its_chance_and_line),
        cmocka_unit_test(the_line_of_a_proof_goes_to_the_end),
        cmocka_unit_test(under_renju_every_line_is_legal_to_the_end),
        cmocka_unit_test(under_renju_white_wins_by_a_four_that_black_may_not_block),
        cmocka_unit_test(the_chance_favours_the_side_with_the_better_marks),
        cmocka_unit_test(only_the_moves_that_save_a_position_are_left_without_a_verdict),
        cmocka_unit_test(a_review_proves_what_one_analysis_cannot),
        cmocka_unit_test(what_a_review_carries_over_agrees_with_brute_force),
        cmocka_unit_test(a_false_sequel_cannot_undo_a_proof_or_make_a_line_illegal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
