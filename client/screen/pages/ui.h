// How the interface's state changes: by the player's actions, by the model's events and with time.
// Nothing here touches the terminal. The caller owns the Ui and the model.
#pragma once

#include "screen/pages/state.h"

// Opens the start page, or the game that the command line asks for.
void ui_start(Ui *ui, Model *model, const Options *options);

void ui_end(Ui *ui);

// An action that makes no sense on the present page does nothing.
void ui_apply(Ui *ui, Action action);

// Fills the field for a code, and does nothing else anywhere.
void ui_paste(Ui *ui, const char *text);

// After each picture: so many rows of the page's list had room.
void ui_fit_list(Ui *ui, int page_size);

void ui_follow_model(Ui *ui, ModelEvent event);

// Whether something shown changes without an event. If so, call ui_tick each second.
bool ui_needs_ticks(const Ui *ui);
void ui_tick(Ui *ui);
