// Reads moves as text, in UTF-8. PlayOK's downloads are that too, with tags before each game.
#pragma once

#include "records/record.h"

bool move_text_is_in(const char *text); // it starts with a move, after any tags and numbers

// Bare moves may be one game that is wrapped, or a game on each line or in each paragraph. Returns
// how many line breaks separate two games of this text, or 0 if no number of them does.
int move_text_breaks_between_games(const char *text);

// Reads the next game, or returns false if there is none.
bool move_text_read_game(Source *source, int breaks_between_games, RecordBuilder *builder);
