#include "screen/views/views.h"

#include "screen/views/widgets.h"

enum { QUESTION_WIDTH = 44 };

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
    canvas_paragraph(widgets_dialog(ui, area, QUESTION_WIDTH, rows, targets), ALIGN_CENTRE,
                     STYLE_STRONG, question);
}
