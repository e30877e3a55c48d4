#include "views.h"

#include "widgets.h"

enum { HELP_WIDTH = 64, KEYS_WIDTH = 14 };

void help_view(const Ui *ui, Rect area, Targets *targets)
{
    enum { NOTE_ROWS = 6 };
    Rules rules = ui_rules(ui);
    // The most needed first: a small screen has no room for the rest.
    const struct {
        Phrase keys;
        const char *meaning;
    } help[] = {
        {phrase("%s", entry_is_column(rules, 'h') ? _("Arrows") : _("Arrows, hjkl")),
         _("move the cursor")},
        {phrase("%s", _("Enter, Space")), _("play, or press a button")},
        {phrase("%s", rules_have_digits(rules) ? _("Click, 1-9") : _("Click")),
         _("play that cell")},
        {phrase("%s", _("b2 Enter")), _("play the cell named")},
        {phrase("%c, u", menu_key(ui, 'i')), _("hint, undo")},
        {phrase("%c, %c", menu_key(ui, 'r'), menu_key(ui, 'c')), _("resign, claim the win")},
        {phrase("n, v"), _("play again, review")},
        {phrase("Esc"), _("go back")},
        {phrase("%c", menu_key(ui, 'q')), _("quit, and resume later")},
        {phrase("Tab"), _("go to the next button")},
        {phrase("Ctrl-L"), _("draw the screen again")},
    };
    int key_rows = (int)COUNT_OF(help);
    Rect room = dialog_box(ui, area, HELP_WIDTH, key_rows + NOTE_ROWS, targets);
    for (int i = 0; i < smaller(key_rows, room.height); i++) {
        Rect row = rect_row(room, i);
        canvas_text(row, ALIGN_LEFT, STYLE_STRONG, help[i].keys.text);
        row.x += KEYS_WIDTH;
        row.width -= KEYS_WIDTH;
        canvas_text(row, ALIGN_LEFT, STYLE_PLAIN, help[i].meaning);
    }
    Phrase note = phrase(_("Take turns, X first. Whoever gets %d in a row wins: across, down or "
                           "diagonally."),
                         rules.in_a_row);
    phrase_add(&note, "\n",
               _("On a small grid, ( ) is the last move and * the best. In a review, + wins, "
                 "= draws and - loses."));
    room.y += key_rows + 1;
    room.height -= key_rows + 1;
    if (canvas_paragraph_height(room.width, note.text) <= room.height)
        canvas_paragraph(room, ALIGN_LEFT, STYLE_PLAIN, note.text);
}
