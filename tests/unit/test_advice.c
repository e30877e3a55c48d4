#include "advice.h"
#include "cells.h"
#include "positions.h"
#include "unit.h"

static void assert_consistent(const Board *board, const Advice *advice)
{
    const Analysis *analysis = &advice->analysis;
    assert_well_formed(board, analysis);
    assert_int_equal(advice->count,
                     analysis->count < MAX_CANDIDATES ? analysis->count : MAX_CANDIDATES);
    assert_int_equal(advice->candidates[0].choice.cell, analysis->choices[0].cell);
    assert_int_equal(advice->candidates[0].chance, analysis->chance);
    assert_line_blocks(*board, &advice->candidates[0].line);

    CellList seen = {0};
    for (int i = 0; i < advice->count; i++) {
        const Candidate *candidate = &advice->candidates[i];
        Verdict verdict = candidate->choice.verdict;
        assert_false(cell_list_has(&seen, candidate->choice.cell));
        cell_list_add(&seen, candidate->choice.cell);
        assert_int_equal(candidate->line.cells[0], candidate->choice.cell);
        assert_true(i == 0 || choice_rank(candidate[-1].choice) >= choice_rank(candidate->choice));
        if (verdict == VERDICT_UNKNOWN)
            assert_in_range(candidate->chance, CHANCE_LOST + 1, CHANCE_WON - 1);
        else
            assert_int_equal(candidate->chance, verdict_chance(verdict));
        Mark winner = after_line(*board, &candidate->line).winner;
        if (verdict == VERDICT_WIN || verdict == VERDICT_LOSS)
            assert_int_equal(winner, mark_of_move(board->move_count + (verdict == VERDICT_LOSS)));
    }
}

static void check_3x3_position(Board *board, void *oracle)
{
    if (board_is_over(board))
        return;
    Advice advice;
    advice_look_up(oracle, &(AdviceRequest){.board = *board, .candidates = MAX_CANDIDATES},
                   &advice);
    assert_consistent(board, &advice);
}

TEST(every_3x3_position_has_its_candidates)
{
    static Oracle oracle;
    oracle_solve(&oracle);
    for_each_3x3_position(check_3x3_position, &oracle);
}

static Advice advise(Searcher *searcher, const Board *board, uint64_t nodes)
{
    Advice advice;
    advice_search(searcher, &(AdviceRequest){.board = *board, .candidates = MAX_CANDIDATES},
                  (Budget){.nodes = nodes}, &advice);
    assert_consistent(board, &advice);
    return advice;
}

TEST(candidates_agree_with_brute_force)
{
    Searcher *searcher = searcher_new();
    Random random = {23};
    for (int i = 0; i < 60; i++) {
        Board board = random_endgame(&random, (Rules){5, 4, 4, i % 2 == 1, false}, 2 + i % 7);
        Advice advice = advise(searcher, &board, 100000);
        assert_sound(&board, &advice.analysis);
        for (int rank = 0; rank < advice.count; rank++) {
            Choice choice = advice.candidates[rank].choice;
            assert_int_equal(choice.verdict, brute_force(&board, choice.cell).verdict);
        }
    }
    searcher_free(searcher);
}

TEST(every_position_of_a_game_has_three_candidates)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "h8 i9 h7 h6 j8 i8 k9 i6 l10 i7 i5");
    for (int ply = board.move_count; ply >= 0; ply--) {
        board_rewind(&board, ply);
        Advice advice = advise(searcher, &board, 4000);
        if (ply == 2)
            for (int rank = 0; rank < MAX_CANDIDATES; rank++)
                assert_true(advice.candidates[rank].line.count > 1);
    }
    searcher_free(searcher);
}

TEST(a_hint_that_faces_a_fork_names_both_threats)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(TIC_TAC_TOE, "b2 b1 a1 c3 a3");
    Reason threat = advise(searcher, &board, 1000).threat;
    assert_int_equal(threat.subject, SUBJECT_STANDING);
    assert_int_equal(threat.kind, REASON_FORK);
    assert_int_equal(threat.cell, cell_named(TIC_TAC_TOE, "a3"));
    assert_cells(TIC_TAC_TOE, &threat.threats, "a2 c1");

    board = position_after(GOMOKU, "h8 a1 i8 o15 j8 o1 k8");
    threat = advise(searcher, &board, 1000).threat;
    assert_true(threat.is_open_four);
    assert_cells(GOMOKU, &threat.threats, "g8 l8");
    searcher_free(searcher);
}

static int count_markers(const Advice *advice, Marker marker)
{
    int count = 0;
    for (int cell = 0; cell < BOARD_MAX_CELLS; cell++)
        count += advice->markers[cell] == marker;
    return count;
}

TEST(only_the_cells_that_stand_out_are_marked)
{
    const struct {
        Rules rules;
        const char *moves;
        int wins, draws, loses, may_hold;
    } examples[] = {
        {TIC_TAC_TOE, "b2", 0, 4, 4, 0},
        {GOMOKU, "h8 h7", 0, 0, 0, 0},
        {GOMOKU, "h8 h7 i8 i7 j8 j6 k8 l8", 1, 0, 0, 0},
        {GOMOKU, "h8 g8 i8 h7 j8 i6 k8", 0, 0, 0, 1},
        {GOMOKU, "h8 a1 i8 o15 j8 o1 k8", 0, 0, 0, 0},
    };
    Searcher *searcher = searcher_new();
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        Board board = position_after(examples[i].rules, examples[i].moves);
        Advice advice = advise(searcher, &board, 2000);
        assert_int_equal(count_markers(&advice, MARKER_WINS), examples[i].wins);
        assert_int_equal(count_markers(&advice, MARKER_DRAWS), examples[i].draws);
        assert_int_equal(count_markers(&advice, MARKER_LOSES), examples[i].loses);
        assert_int_equal(count_markers(&advice, MARKER_MAY_HOLD), examples[i].may_hold);
    }
    searcher_free(searcher);
}

TEST(a_lost_computer_blocks)
{
    const struct {
        Rules rules;
        const char *moves;
    } lost[] = {
        {GOMOKU, "h8 a1 i8 o15 j9 o1 j10 a15 j8"},
        {GOMOKU, "h8 a1 i8 o15 j8 o1 k8"},
        {{7, 7, 4, false, false}, "c4 a1 e3 g7 e4"},
    };
    Searcher *searcher = searcher_new();
    for (size_t i = 0; i < sizeof lost / sizeof *lost; i++) {
        Board board = position_after(lost[i].rules, lost[i].moves);
        for (Level level = 6; level <= LEVEL_MASTER; level++) {
            int cell =
                searcher_move(searcher, &board, level, (Random){level}, (Budget){.nodes = 3000});
            Board passed = board; // as if it were X's move
            board_play(&passed, rules_cell_count(board.rules) - 2);
            Reason reason;
            reason_for_move(&passed, cell, &reason);
            assert_true(reason.kind == REASON_WINS || reason.kind == REASON_FORK);
        }
    }
    searcher_free(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_3x3_position_has_its_candidates),
        cmocka_unit_test(candidates_agree_with_brute_force),
        cmocka_unit_test(every_position_of_a_game_has_three_candidates),
        cmocka_unit_test(a_hint_that_faces_a_fork_names_both_threats),
        cmocka_unit_test(only_the_cells_that_stand_out_are_marked),
        cmocka_unit_test(a_lost_computer_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
