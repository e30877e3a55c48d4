// Standard output as whole lines, and a prompt that news may interrupt. A plain value.
#pragma once

#include <stdbool.h>

typedef struct {
    bool interactive; // the player's typing is echoed after the prompt
    bool brief;       // a board is printed only when asked for
    bool flipped;     // with row 1 at the bottom
    bool prompted;    // the prompt is the last thing printed
} Output;

void output_line(Output *output, const char *text); // prints nothing for an empty text
void output_gap(Output *output);

// Prints it unless it is there already.
void output_prompt(Output *output, const char *text);

// Moves off the prompt's line, when the player has not.
void output_end_prompt(Output *output);
