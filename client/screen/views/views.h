// The parts of the screen that draw.c puts together. Each adds what can be clicked to `targets`.
#pragma once

#include "screen/pages/state.h"
#include "screen/views/layout.h"

void title_view(const Ui *ui, Rect row, const BoardLayout *board); // NULL if none is shown
void board_view(const Ui *ui, const BoardLayout *layout, Targets *targets);

// Beside the board: the state of the game, the score and the buttons.
void panel_view(const Ui *ui, Rect room, Targets *targets);

// In place of both: the pages without a board.
void lobby_view(const Ui *ui, Rect room, Targets *targets);
void code_view(const Ui *ui, Rect room, Targets *targets);
void history_view(const Ui *ui, Rect room, Targets *targets);
void waiting_view(const Ui *ui, Rect room, Targets *targets);

// Over everything: the help, or a question.
void dialog_view(const Ui *ui, Rect area, Targets *targets);
void help_view(const Ui *ui, Rect area, Targets *targets);
