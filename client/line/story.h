// Tells a game in plain lines: no box art, so that a screen reader says only what matters.
// It keeps nothing.
#pragma once

#include "line/output.h"
#include "model/model.h"

void story_board(Output *output, const Snapshot *game);

// Tells what has happened since `told`, the game as the player last heard of it.
void story_news(Output *output, const Snapshot *told, const Model *model);

// Tells of each countdown that has reached a warning or its end since `told`.
void story_countdowns(Output *output, const Countdowns *told, const ModelView *view);

void story_clocks(Output *output, const ModelView *view);

// Lists only what is of use in the model's game. `rules` are that game's, or those of the one to
// come.
void story_help(Output *output, const Model *model, Rules rules);
