#include "advice.h"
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

// Reviews `moves` backwards, and returns the advice for the position after `ply` of them.
static Advice review_back_to(Rules rules, const char *moves, int ply)
{
    Searcher *searcher = searcher_new();
    const Board round = position_after(rules, moves);
    AdviceRequest request = {.board = round, .candidates = 1};
    Advice advice = {0};
    for (int at = round.move_count - 1; at >= ply; at--) {
        board_rewind(&request.board, at);
        advice_search(searcher, &request, (Budget){.nodes = 5000}, &advice);
        const Analysis *found = &advice.analysis;
        assert_line_blocks(request.board, &found->line);
        request.has_sequel = true;
        request.sequel = (Sequel){round.moves[at - 1], found->verdict, found->choices[0].plies,
                                  found->chance, found->line};
    }
    searcher_free(searcher);
    return advice;
}

TEST(a_lost_side_blocks_in_a_review_and_a_mistake_has_its_reason)
{
    const char *moves = "h8 i9 h7 h6 j8 i8 k9 i6 l10 i7 i5 i10";
    Advice advice = review_back_to(GOMOKU, moves, 9);
    assert_int_equal(advice.analysis.line.count, 3);
    assert_int_equal(advice.mistake.kind, REASON_NONE);

    advice = review_back_to(GOMOKU, moves, 8);
    assert_int_equal(advice.mistake.subject, SUBJECT_REPLY);
    assert_int_equal(advice.mistake.kind, REASON_FORK);
    assert_int_equal(advice.mistake.cell, cell_named(GOMOKU, "i7"));

    advice = review_back_to(GOMOKU, "a1 a9 b1 b9 c1 c9 d1 d9 h8 e9", 8);
    assert_int_equal(advice.mistake.subject, SUBJECT_MISSED);
    assert_int_equal(advice.mistake.kind, REASON_WINS);
    assert_int_equal(advice.mistake.cell, cell_named(GOMOKU, "e1"));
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
        cmocka_unit_test(a_lost_side_blocks_in_a_review_and_a_mistake_has_its_reason),
        cmocka_unit_test(a_lost_computer_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
