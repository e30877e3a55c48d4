// A review in line mode: as text or JSON, with `show` and `try`.
#pragma once

#include "game/review.h"
#include "line/output.h"
#include "model/model.h"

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

// In these two, `number` is that of a move, from 1, or 0 for the first serious mistake.
void review_print_move(Output *output, const ModelView *view, int number);
void review_try_from(Output *output, Model *model, const Setup *usual, int number);

// For a complete review; docs/review.md gives the keys. Returns the exit status.
int review_print_json(const Snapshot *game, const Review *review);
