#include "game/typing.h"
#include "text.h"
#include "unit.h"

#include <string.h>

static const Rules SMALL = {3, 3, 3, false, false};
static const Rules WIDE = {19, 12, 5, false, false};

static void assert_reads(const char *line, Rules rules, TypedKind kind)
{
    if (typing_read(line, rules).kind != kind)
        fail_msg("'%.40s' is read as kind %d", line, (int)typing_read(line, rules).kind);
}

static bool is_verb(const char *line, const char *words)
{
    int value;
    return typing_read_verb(line, words, ARGUMENT_NONE, WIDE, &value);
}

static void assert_cell(const char *line, Rules rules, int cell)
{
    assert_reads(line, rules, TYPED_CELL);
    assert_int_equal(typing_read(line, rules).cell, cell);
}

TEST(a_cell_has_many_spellings)
{
    static const char *const CENTRE[] = {"b2",    "B2",   "2b",     "2,2",     "2 2",
                                         "2 , 2", "5",    "  b2\t", "b2\r\n",  "\ufeffb2",
                                         "ｂ２",  "Ｂ２", "２，２", "５\u3000"};
    for (size_t i = 0; i < COUNT_OF(CENTRE); i++)
        assert_cell(CENTRE[i], SMALL, 4);
}

TEST(rows_and_columns_are_not_swapped)
{
    assert_cell("c1", SMALL, 2);
    assert_cell("1c", SMALL, 2);
    assert_cell("1,3", SMALL, 2);
    assert_cell("3", SMALL, 2);
    assert_cell("s12", WIDE, 19 * 12 - 1);
    assert_cell("12,19", WIDE, 19 * 12 - 1);
    assert_reads("19,12", WIDE, TYPED_OFF_BOARD);
}

TEST(what_is_no_move_has_its_cause)
{
    static const char *const NONSENSE[] = {
        "b2xyz", "55", "0", "b", "2,", "2,2,2", "-1,1", "4294967301", "b2\xff", "\033[A", "%s%n"};
    static const char *const OFF_BOARD[] = {"d1",  "a4",          "a0",
                                            "0,1", "b4294967298", "18446744073709551618,2"};
    for (size_t i = 0; i < COUNT_OF(NONSENSE); i++)
        assert_reads(NONSENSE[i], SMALL, TYPED_NONSENSE);
    for (size_t i = 0; i < COUNT_OF(OFF_BOARD); i++)
        assert_reads(OFF_BOARD[i], SMALL, TYPED_OFF_BOARD);
    assert_reads("5", WIDE, TYPED_NONSENSE);
    assert_reads("", SMALL, TYPED_NOTHING);
    assert_reads("\ufeff \t\r\n", SMALL, TYPED_NOTHING);
}

TEST(a_huge_line_is_not_cut_down_to_a_move)
{
    static char line[100000] = "b2";
    memset(line + 2, ' ', sizeof line - 4);
    line[sizeof line - 2] = 'x';
    assert_reads(line, SMALL, TYPED_NONSENSE);
    memset(line, '5', sizeof line - 1);
    assert_reads(line, SMALL, TYPED_NONSENSE);
}

TEST(words_and_cells_are_told_apart)
{
    assert_true(is_verb(" Hint\r\n", "hint"));
    assert_true(is_verb("ＱＵＩＴ", "q quit"));
    assert_true(is_verb("悔棋", "undo u 悔棋"));
    assert_reads("c", SMALL, TYPED_COMPUTER);
    assert_false(is_verb("q1", "quit q"));
    assert_cell("q1", WIDE, 16);
    assert_false(is_verb("resigned", "resign"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_has_many_spellings),
        cmocka_unit_test(rows_and_columns_are_not_swapped),
        cmocka_unit_test(what_is_no_move_has_its_cause),
        cmocka_unit_test(a_huge_line_is_not_cut_down_to_a_move),
        cmocka_unit_test(words_and_cells_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
