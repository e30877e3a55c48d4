// The wording of hints, reviews and the analysis board that both modes share. A verdict is stated
// as a fact, and an estimate always as one. Where there is nothing to say, the text is empty.
#pragma once

#include "study/study.h"

// `mover` makes the move in question. "It makes an open three."
Phrase words_reason(Rules rules, const Reason *reason, Mark mover);

Phrase words_candidate(Rules rules, const Candidate *candidate,
                       int ply);                             // "h8 gives about 55%. It..."
Phrase words_choices(Rules rules, const Analysis *position); // "win: a1 c3; draw: b2"
Phrase words_hint(const Study *study);                       // "Hint: h8 wins within 3 moves."

Phrase words_review_progress(const Review *review);
Phrase words_mistake(const Review *review, int ply); // with its reason
Phrase words_played(const Review *review, int ply);  // with its reason, if it is among the best
Phrase words_no_mistake(const Review *review);       // once it is complete

// Of the move at `ply`: "With best play it draws.", or else "Estimate: X 55%, O 45%."
Phrase words_evaluation(const Review *review, int ply);
Phrase words_standing(const Review *review, int ply); // "X about 55%", "O wins by force"

Phrase words_position(const StudyBoard *board);       // "X to move", "O has won"
Phrase words_last_move(const StudyBoard *board);      // of a variation: "X plays a1, which..."
Phrase words_kept_variation(const StudyBoard *board); // at the move that it replaces
