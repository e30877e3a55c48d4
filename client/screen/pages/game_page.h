// Playing: the board's cursor, typed cells, the game's buttons, and what the daemon says of them.
// It also serves the page that asks who goes first, whose board already takes a move.
#pragma once

#include "screen/pages/state.h"

typedef enum { AGAINST_COMPUTER, AGAINST_GUEST, AT_ONE_KEYBOARD } Company;

// Asks for a game as chosen so far. `first_move` is as for model_start.
void game_page_start(Ui *ui, Company company, First first, int first_move);

void game_page_apply(Ui *ui, Action action);
void game_page_edit_entry(Ui *ui, Action action);
void game_page_play_entry(Ui *ui, const Entry *entry);

void game_page_follow(Ui *ui);
void game_page_follow_refusal(Ui *ui);
void game_page_follow_hint(Ui *ui);
