// The wording of hints, reviews and the analysis board that both modes share. A verdict is stated
// as a fact, and an estimate always as one. Where there is nothing to say, the text is empty.
#pragma once

#include "study/board.h"
#include "text/phrase.h"

Phrase words_hint(const Snapshot *game, const Analysis *hint); // "Hint: h8 wins within 3 moves."

Phrase words_review_progress(const Review *review);
Phrase words_mistake(const Snapshot *game, const Review *review, int ply, Mistake mistake);
const char *words_no_mistake(const Review *review); // for a complete review that picked none

// Of the move at `ply`: "With best play it draws.", or else "Estimate: X 55%, O 45%."
Phrase words_evaluation(const Review *review, int ply);
Phrase words_standing(const Review *review, int ply); // "X about 55%", "O wins by force"

Phrase words_choices(Rules rules, const Analysis *position);      // "win: a1 c3; draw: b2"
Phrase words_saving_cells(Rules rules, const Analysis *position); // "Only g8 k8 may hold."
Phrase words_win(Rules rules, ForcedWin win);                     // "How O wins: O h8, X i9, O h9."

Phrase words_reason(Rules rules, const Reason *reason);       // "It makes an open three."
Phrase words_reason_cells(Rules rules, const Reason *reason); // where they cannot be lit

// `line` from its move at `from`, which is the round's move at `ply`: "X h8, O i9".
Phrase words_line(Rules rules, const CellList *line, int from, int ply);

// "h8 gives about 55%. It makes an open three.", and for one at `ply`, "Then O i9, X j10."
Phrase words_candidate(Rules rules, const Candidate *candidate);
Phrase words_sequel(Rules rules, const Candidate *candidate, int ply);

Phrase words_variation(Rules rules, const StudyBoard *board); // "Variation from move 4: O a1"
Phrase words_shown_line(const StudyBoard *board);
Phrase words_position(const Position *position); // "X to move", "O wins"
