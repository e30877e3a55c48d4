// What every page does to the interface's state: moving the focus, opening a page or a dialog,
// leaving a notice, and leaving the game.
#pragma once

#include "screen/pages/state.h"

// The notice stays until the next action.
void ui_tell(Ui *ui, const char *text);
void ui_warn(Ui *ui, const char *text);

// To the board or the list if there is one, and otherwise to the first button.
void ui_reset_focus(Ui *ui);
void ui_keep_focus_valid(Ui *ui); // buttons come and go with the game
void ui_move_focus(Ui *ui, int step);
bool ui_can_focus_body(const Ui *ui);

void ui_open_page(Ui *ui, Page page);
void ui_open_dialog(Ui *ui, Dialog dialog);
void ui_close_dialog(Ui *ui);

// Returns false for an action that does not move in a list.
bool ui_move_in_list(Ui *ui, Action action);
void ui_follow_list(Ui *ui); // its rows have come, or changed

// Goes back to the start page, or from one of its rounds to the history.
void ui_leave_game(Ui *ui);
