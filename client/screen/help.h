// The help dialog: the page's keys, its verbs, the keys that work everywhere, and a note.
#pragma once

#include "screen/ui.h"

enum { HELP_MAX_ROWS = 24 };

struct Help {
    int count;
    struct {
        Phrase keys;
        const char *meaning;
    } rows[HELP_MAX_ROWS];
    Phrase note; // the rules of the game, unless the page replaces it
};

// Both texts are translated. Add the most needed first: the lowest windows leave out the rest.
void help_add(Help *help, const char *keys, const char *meaning);

void help_draw(Ui *ui, Rect screen);
