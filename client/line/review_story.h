// Tells a review in plain lines, and answers `show` and `try`.
#pragma once

#include "line/output.h"
#include "model/model.h"

// What has been said of a review that is filling in. A plain value.
typedef struct {
    int64_t progress_due_ms;
    bool told[WIRE_MAX_CELLS]; // by ply: it was named as a mistake
} ReviewStory;

ReviewStory review_story_begin(void);

// Who played a record, and how it ended.
void review_story_introduce(Output *output, const Snapshot *record);

// For each MODEL_REVIEW: the whole review once it is complete, and until then some news at times.
void review_story_follow(ReviewStory *story, Output *output, const ModelView *view);

// In these two, `number` is that of a move, from 1, or 0 for the first serious mistake.
void review_story_show(Output *output, const ModelView *view, int number);
void review_story_try(Output *output, Model *model, const Setup *usual, int number);
