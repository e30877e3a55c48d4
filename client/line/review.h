// The review and the analysis board in line mode, as text or JSON.
#pragma once

#include "line/output.h"
#include "session/model.h"
#include "study/review.h"

// What has been said of a review that is filling in. A plain value.
typedef struct {
    int64_t progress_due_ms;
    bool told[WIRE_MAX_CELLS]; // by ply: it was named as a mistake
} ReviewProgress;

ReviewProgress review_progress_begin(void);

// Who played a record, and how it ended.
void review_print_record(Output *output, const Snapshot *record);

// For each MODEL_REVIEW: the whole review once it is complete, and until then some news at times.
void review_print_progress(ReviewProgress *progress, Output *output, const ModelView *view);

// Prints `text`, and names the cells that the screen would light for `reason`, which may be NULL.
void review_print_reasoned(Output *output, Rules rules, Phrase text, const Reason *reason);

// Enough of a game for output_board and output_describe.
Snapshot review_board_after(Rules rules, const CellList *moves);

// Whether the finished round is being studied, so that a cell starts a variation.
bool review_is_open(const ModelView *view);

// Where the open analysis board stands; and, for each MODEL_POSITION, the best moves there.
void review_print_place(Output *output, const ModelView *view);
void review_print_candidates(Output *output, const ModelView *view);

Phrase review_prompt(const ModelView *view);
void review_print_help(Output *output);

// False if `typed` is not for the review. `usual` gives the level at which to try again.
bool review_run(Output *output, Model *model, const Setup *usual, Typed typed);

// For a complete review, and an analyzed or final position; docs/review.md gives the keys. They
// return the exit status.
int review_print_json(const Snapshot *game, const Review *review);
int review_print_position_json(Rules rules, const Position *position);
