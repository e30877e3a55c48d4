// Draws on a curses screen without colour, and reads the characters back.
#include "screen/board.h"
#include "screen/canvas.h"
#include "text/language.h"
#include "unit.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 9 };

static int open_screen(__attribute__((unused)) void **state)
{
    FILE *nowhere = fopen("/dev/null", "r+");
    if (!nowhere || clearenv() != 0 || !setlocale(LC_ALL, "C.UTF-8") ||
        !newterm("vt100", nowhere, nowhere))
        return -1;
    canvas_start(false);
    return 0;
}

static BoardLayout draw(const Picture *picture, int side, int step)
{
    BoardLayout board = board_layout_largest(side, side);
    while (board.step.x > step)
        assert_true(board_layout_shrink(&board));
    board.grid.x = board.label_width;
    board.grid.y = 1;
    canvas_begin_frame();
    board_draw(picture, &board);
    return board;
}

static void assert_text(int x, int y, const char *expected)
{
    wchar_t text[64] = {0};
    assert_int_not_equal(mvinnwstr(y, x, text, language_width(expected)), ERR);
    assert_string_equal(phrase("%ls", text).text, expected);
}

static void assert_first_row(const Picture *picture, int side, int step, const char *expected)
{
    BoardLayout board = draw(picture, side, step);
    assert_text(board.grid.x, board_layout_centre(&board, 0).y, expected);
}

// X and O alternate along the first row.
static Picture first_cells_taken(int count)
{
    Picture picture = BLANK_PICTURE;
    for (int cell = 0; cell < count; cell++)
        picture.cells[cell] = mark_of_ply(cell);
    return picture;
}

TEST(gomoku_fits_in_33_by_16)
{
    BoardLayout board = board_layout_largest(15, 15);
    while (board_layout_shrink(&board))
        continue;
    assert_int_equal(board.label_width + board.grid.width, 33);
    assert_int_equal(1 + board.grid.height, 16);
}

TEST(numbers_never_touch)
{
    Picture picture = first_cells_taken(5);
    int numbers[] = {16, 15, 11, 7, 6};
    memcpy(picture.numbers, numbers, sizeof numbers);
    picture.last_number = 16;
    assert_first_row(&picture, SIDE, 2, " 6 5 1 7 X ");

    BoardLayout board = draw(&picture, SIDE, 2);
    assert_false(board_layout_widen(&board));
    board.grid.x += SIDE;
    assert_true(board_layout_widen(&board));
    board_draw(&picture, &board);
    assert_text(board.grid.x, board.grid.y, " 16 15 11 7  6  ");
}

TEST(a_forbidden_cell_has_a_shape_that_nothing_covers)
{
    Picture picture = BLANK_PICTURE;
    picture.forbidden = (CellList){2, {0, 2}};
    picture.lit = (CellList){1, {2}};
    picture.markers[0] = MARKER_LOSES;
    assert_first_row(&picture, SIDE, 2, " × ·:×:·");
}

TEST(a_candidates_letter_covers_the_hint)
{
    Picture picture = BLANK_PICTURE;
    picture.letters[2][0] = 'A';
    picture.letters[0][0] = 'B';
    picture.letters[1][0] = 'C';
    picture.recommended = 2;
    assert_first_row(&picture, SIDE, 2, " B C A ·");
    assert_first_row(&picture, 3, 4, "│B  │C  │A  │");
}

TEST(lit_cells_have_shapes_and_keep_their_sides)
{
    Picture picture = first_cells_taken(2);
    picture.lit = (CellList){3, {0, 1, 2}};
    assert_first_row(&picture, SIDE, 2, ":X:O:□:· ");
    assert_first_row(&picture, 3, 4, "│ X◆│ O◆│  ◆│");
}

TEST(a_large_box_has_its_number_and_light_in_the_corners)
{
    Picture picture = first_cells_taken(1);
    picture.numbers[0] = 5;
    picture.lit = (CellList){1, {0}};
    BoardLayout board = draw(&picture, 3, 9);
    Rect box = board_layout_cell(&board, 0);
    assert_text(box.x, box.y, "5");
    assert_text(box.x, box.y + box.height - 1, "◆");
    assert_text(box.x + box.width / 2, box.y + 1, "█");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gomoku_fits_in_33_by_16),
        cmocka_unit_test(numbers_never_touch),
        cmocka_unit_test(a_forbidden_cell_has_a_shape_that_nothing_covers),
        cmocka_unit_test(a_candidates_letter_covers_the_hint),
        cmocka_unit_test(lit_cells_have_shapes_and_keep_their_sides),
        cmocka_unit_test(a_large_box_has_its_number_and_light_in_the_corners),
    };
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
