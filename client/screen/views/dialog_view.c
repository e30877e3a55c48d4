#include "views.h"

#include "widgets.h"

enum {
    QUESTION_WIDTH = 44,
    FRAME_ROWS = 3, // the edges and the buttons
};

Rect dialog_box(const Ui *ui, Rect area, int width, int rows, Targets *targets)
{
    int padding = area.height >= rows + FRAME_ROWS + 3;
    Rect box = rect_centred(area, width, rows + FRAME_ROWS + 3 * padding);
    canvas_fade(area);
    canvas_fill(rect_inset(box, -1, 0), STYLE_PLAIN);
    canvas_grid(box, 1, 1, &canvas_glyphs()->thick, STYLE_PLAIN);
    targets_add(targets, area, (Action){ACTION_BACK, 0});
    targets_add(targets, box, (Action){0});

    Rect inside = rect_inset(box, 2, 1 + padding);
    Menu menu = menu_in_front(ui);
    widgets_button_row(ui, &menu, rect_row(inside, inside.height - 1), targets);
    inside.height -= 1 + padding;
    return inside;
}

void dialog_view(const Ui *ui, Rect area, Targets *targets)
{
    if (ui->dialog == DIALOG_HELP) {
        help_view(ui, area, targets);
        return;
    }
    const char *question = ui->dialog == DIALOG_RESIGN
                               ? _("Resign this round?")
                               : _("Leave this round?\nYou can resume it later.");
    int rows = canvas_paragraph_height(smaller(QUESTION_WIDTH, area.width) - 4, question);
    canvas_paragraph(dialog_box(ui, area, QUESTION_WIDTH, rows, targets), ALIGN_CENTRE,
                     STYLE_STRONG, question);
}
