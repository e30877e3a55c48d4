// Which moves of a round are its mistakes. A review goes from the last position to the first, and
// keeps one note on each move. docs/review.md gives the rule. Plain values that own nothing.
#pragma once

#include "advice.h"

// Numbered as in tictactoe.proto, which explains them.
typedef enum {
    MISTAKE_NONE,
    MISTAKE_LOST_WIN,
    MISTAKE_LOST_DRAW,
    MISTAKE_LOSING,
    MISTAKE_MISSED_WIN,
    MISTAKE_ESTIMATED,
    MISTAKE_TOO_LATE,
    MISTAKE_GAVE_UP,
    MISTAKE_FORBIDDEN,
} MistakeKind;

// Bytes only, since notes travel through the client as they are.
typedef struct {
    uint8_t before; // the mover's chance
    uint8_t after;
    uint8_t kind;      // the MistakeKind that it has if it is picked
    uint8_t is_proved; // both chances are verdicts
} MoveNote;

typedef struct {
    Rules rules;
    Mark winner;
    Mark reader;       // in a draw the review opens on a mistake of this side, if it made one
    int opening_count; // so many moves were given
    int set_up_count;  // so many of those have no real order, and are never mistakes
    int first_ply;     // the earliest move that has a note
    int move_count;
    MoveNote notes[BOARD_MAX_CELLS]; // by ply
} Review;

typedef struct {
    MistakeKind at[BOARD_MAX_CELLS]; // by ply
    int decisive;                    // the ply to open the review on, if there is any mistake
    bool is_proved;                  // every note is
} Mistakes;

// Adds the note on the move before review->first_ply, from the advice on its position.
void review_add_note(Review *review, const Advice *advice);

bool review_note_is_valid(MoveNote note);

// From the moves that have notes. The list is final once they reach back to the set-up stones.
void review_pick_mistakes(const Review *review, Mistakes *mistakes);
