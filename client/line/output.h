// What line mode prints of a game, in plain sentences: no box art, so that a screen reader says
// only what matters. News may interrupt a prompt. An Output is a plain value.
#pragma once

#include "verbs/verbs.h"

#include <stdbool.h>

typedef struct {
    bool interactive; // the player's typing is echoed after the prompt
    bool brief;       // a board is printed only when asked for
    bool flipped;     // with row 1 at the bottom
    bool prompted;    // the prompt is the last thing printed
} Output;

void output_line(Output *output, const char *text); // prints nothing for an empty text
#define output_format(output, ...) output_line(output, phrase(__VA_ARGS__).text)

// Prints it unless it is there already.
void output_prompt(Output *output, const char *text);

// Moves off the prompt's line, when the player has not.
void output_end_prompt(Output *output);

void output_board(Output *output, const Snapshot *game);

// Tells what has happened since `told`, the game as the player last heard of it.
void output_news(Output *output, const Snapshot *told, const Model *model);

// Tells of each countdown that has reached a warning or its end since `told`.
void output_countdowns(Output *output, const Countdowns *told, const ModelView *view);

void output_help(Output *output, const Client *client); // only what is of use here
