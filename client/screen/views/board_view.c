#include "screen/views/views.h"

#include "screen/board/boxes.h"
#include "screen/board/crossings.h"
#include "screen/canvas.h"
#include "screen/views/page_picture.h"

static void draw_coordinates(const BoardLayout *layout, int outlined)
{
    for (int column = 0; column < layout->columns; column++) {
        bool lit = outlined != NO_CELL && outlined % layout->columns == column;
        canvas_character((Point){board_layout_centre(layout, column).x, layout->grid.y - 1},
                         lit ? STYLE_STRONG : STYLE_FAINT, L'a' + column);
    }
    for (int row = 0; row < layout->rows; row++) {
        Point first = board_layout_centre(layout, row * layout->columns);
        bool lit = outlined != NO_CELL && outlined / layout->columns == row;
        canvas_put((Point){layout->grid.x - ROW_LABEL_WIDTH, first.y},
                   lit ? STYLE_STRONG : STYLE_FAINT, phrase("%2d", row + 1).text);
    }
}

void board_view(const Ui *ui, const BoardLayout *layout, Targets *targets)
{
    BoardLayout turned = *layout;
    turned.flipped = ui->flipped;
    Picture picture = page_picture(ui);
    draw_coordinates(&turned, picture.outlined);
    if (turned.boxed)
        boxes_draw(&picture, &turned);
    else
        crossings_draw(&picture, &turned, ui->dialog != DIALOG_NONE);
    for (int cell = 0; cell < turned.columns * turned.rows; cell++)
        targets_add(targets, board_layout_target(&turned, cell), (Action){ACTION_PLAY, cell});
}
