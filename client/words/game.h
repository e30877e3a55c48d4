// The wording that both modes share, in the user's language. Where there is nothing to say, the
// text is empty.
#pragma once

#include "game/snapshot.h"
#include "text/phrase.h"

enum { LIST_ID, LIST_X, LIST_O, LIST_BOARD, LIST_CLOCK, LIST_WATCHERS, LIST_STATE, LIST_COLUMNS };

enum { LONGEST_BOXED_SIDE = 6 }; // of a board that the full screen draws as tic-tac-toe

// A sentence calls a side what it looks like: Black or White on a board of stones, and otherwise X
// or O. The full screen says whether the terminal can show stones.
void words_use_stones(bool shown);
bool words_have_stones(Rules rules);
const char *words_side(Rules rules, Mark mark);

const char *words_title(Rules rules);
const char *words_mark(Mark mark);        // "X"
Phrase words_level(Level level);          // "classic" or "level 9"
Phrase words_computer(Level level);       // "Computer (hard)"
Phrase words_rules(Rules rules);          // "15x15, 5 in a row"
Phrase words_board(Rules rules);          // "gomoku", "exact five", "renju", or else only the size
Phrase words_short_rules(Rules rules);    // for a list: words_board, where that says it all
Phrase words_clock(Clock clock);          // "3+2", as --clock takes it
Phrase words_cell(Rules rules, int cell); // "b2"
Phrase words_cells(Rules rules, const CellList *cells, const char *separator);

// In a sentence, a cell also gets the digit that the board shows for it: "b2 (5)".
Phrase words_spoken_cell(Rules rules, int cell);

// A person's name, set apart if it could pass for "You" or for the computer.
Phrase words_person(const char *name);

Mark words_first_named(const Snapshot *game);          // in a score: the player, or else X
Phrase words_name(const Snapshot *game, Mark mark);    // in a sentence: "You", "Computer", "ada"
Phrase words_arrival(const Snapshot *game, Mark mark); // "ada has joined."
Phrase words_player(const Snapshot *game, Mark mark);  // "You", "Computer (hard)", "ada"
Phrase words_move(const Snapshot *game, int ply);      // "The computer plays h8."
Phrase words_state(const Snapshot *game);    // "Your turn.", "The computer is thinking...", "Draw!"
const char *words_special_rule(Rules rules); // what `exact` or `renju` means; else empty
Phrase words_forbidden(Rules rules, const CellList *cells); // empty if there are none
Phrase words_foul(Rules rules, int cell, Foul foul);
Phrase words_ending(const Snapshot *game); // "ada resigned.", "Winning line: a1 b2 c3."
Phrase words_score(const Snapshot *game);  // "Score: You 1, Computer 0, draws 2"
const char *words_claim(const Snapshot *game, Mark claimant);  // "claim a draw"
Phrase words_absence(const Snapshot *game, int claim_seconds); // "ada is away. ..."
Phrase words_offer(const Snapshot *game); // "ada offers a draw.", "ada declines to play again."
Phrase words_dead_position(const Snapshot *game);
Phrase words_taken_back(const Snapshot *game);   // "Taken back: X at b2, O at a1."
Phrase words_lapsed_offer(const Snapshot *game); // by the last move

// Moves by each side in turn: "X at b2, O at a1", or as a line from that ply, "X b2, O a1".
Phrase words_turns(Rules rules, const int *cells, int count, Mark first, const char *format);
#define words_stones(rules, cells, count, first) \
    words_turns(rules, cells, count, first, _("%s at %s"))
#define words_line(rules, cells, count, ply) \
    words_turns(rules, cells, count, mark_of_ply(ply), "%s %s")

// For a game to go on with.
Phrase words_opponent(const Snapshot *game);   // "ada", "Computer (hard)", "one keyboard"
Phrase words_whose_turn(const Snapshot *game); // "your turn", "ada to move", "waiting", "over"

// The table of games.
const char *words_list_heading(int column);
Phrase words_list_entry(const Snapshot *game, int column);
Phrase words_no_games(void);

// Proposes the `suggested` level after a finished round; nothing for LEVEL_UNKNOWN.
Phrase words_streak(const Snapshot *game, Level suggested);
