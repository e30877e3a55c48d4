// The wording that both modes share, in the user's language. Where there is nothing to say, the
// text is empty.
#pragma once

#include "phrase.h"
#include "snapshot.h"

enum { LIST_COLUMNS = 5 };

const char *words_title(void);
const char *words_who_goes_first(void);
const char *words_mark(Mark mark);        // "X"
const char *words_level(Level level);     // "classic"
Phrase words_rules(Rules rules);          // "15x15, 5 in a row"
Phrase words_cell(Rules rules, int cell); // "b2"

// In a sentence, a cell also gets the digit that the board shows for it: "b2 (5)".
Phrase words_spoken_cell(Rules rules, int cell);

Phrase words_player(const Snapshot *game, Mark mark); // "You", "Computer (hard)", "ada"
Phrase words_move(const Snapshot *game, int ply);     // "The computer plays h8."
Phrase words_state(const Snapshot *game);  // "Your turn.", "The computer is thinking...", "Draw!"
Phrase words_ending(const Snapshot *game); // "ada resigned.", "Winning line: a1 b2 c3."
Phrase words_score(const Snapshot *game);  // "Score: You 1, Computer 0, draws 2"
Phrase words_absence(const Snapshot *game, int claim_seconds); // "ada is away. ..."
Phrase words_rematch(const Snapshot *game);                    // "ada wants to play again."

// The table of games: id, X, O, board, state.
const char *words_list_heading(int column);
Phrase words_list_entry(const Snapshot *game, int column);
const char *words_no_games(void);
