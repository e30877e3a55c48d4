#include "screen/pages/code_page.h"

#include "screen/decoder.h"
#include "screen/pages/navigation.h"

void code_page_open(Ui *ui)
{
    ui->code = (CodeField){0};
    ui_open_page(ui, PAGE_CODE);
}

static void enter(Ui *ui, bool to_play)
{
    Code code;
    if (!typing_read_code(ui->code.text, &code)) {
        ui_warn(ui, _("A code has ten letters and digits, and starts with a letter."));
        return;
    }
    (to_play ? model_join_private : model_watch_private)(ui->model, code);
    ui_open_page(ui, PAGE_GAME);
}

void code_page_apply(Ui *ui, Action action)
{
    if (action.kind == ACTION_TYPE_CODE && action.value == BACKSPACE)
        code_field_erase_last(&ui->code);
    else if (action.kind == ACTION_TYPE_CODE)
        code_field_add(&ui->code, action.value);
    else if (action.kind == ACTION_JOIN || action.kind == ACTION_WATCH)
        enter(ui, action.kind == ACTION_JOIN);
    else if (action.kind == ACTION_BACK)
        ui_open_page(ui, PAGE_LOBBY);
}
