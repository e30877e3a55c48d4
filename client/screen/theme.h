// Colours and emphasis. Blue and orange, on the terminal's own background, stay apart for
// colour-blind players; shape or words say whatever colour does.
#pragma once

#include <curses.h>

typedef enum {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_X,
    STYLE_O,
    STYLE_X_WINS,
    STYLE_O_WINS,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_SELECTED,
    STYLE_COUNT,
} Style;

// Call once the terminal is open. It honours NO_COLOR.
void theme_start(void);

attr_t theme_attributes(Style style);
