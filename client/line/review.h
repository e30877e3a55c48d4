// The review and the analysis board in line mode.
#pragma once

#include "line/output.h"

// What has been said of a review that is filling in. A plain value.
typedef struct {
    int64_t progress_due_ms;
    bool told[WIRE_MAX_CELLS]; // by ply: it was named as a mistake
} ReviewProgress;

ReviewProgress review_progress_begin(void);

// Who played a record, and how it ended.
void review_print_record(Output *output, const Snapshot *record);

// For each STUDY_REVIEW: the whole review once it is complete, and until then some news at times.
void review_print_progress(ReviewProgress *progress, Output *output, const Study *study);

// Prints `text`, and names the cells that the screen would light for `reason`, which may be NULL.
void review_print_reasoned(Output *output, Rules rules, Phrase text, const Reason *reason);

void review_print_place(Output *output, const Client *client);         // for STUDY_PLACE
void review_print_candidates(Output *output, const StudyBoard *board); // for STUDY_POSITION

Phrase review_prompt(const Client *client);
