// The review, the analysis board and the puzzles in line mode.
#pragma once

#include "line/output.h"

// Who played a record, and how it ended.
void review_print_record(Output *output, const Snapshot *record);

void review_print_whole(Output *output, const Review *review); // once it is complete

// Prints `text`, and names the cells that the screen would light for `reason`, which may be NULL.
void review_print_reasoned(Output *output, Rules rules, Phrase text, const Reason *reason);

void review_print_place(Output *output, const Client *client);       // for STUDY_PLACE
void review_print_position(Output *output, const StudyBoard *board); // for STUDY_POSITION
void puzzles_print(Output *output, Client *client);                  // for STUDY_PUZZLE

Phrase review_prompt(const Client *client);
Phrase puzzles_prompt(const Puzzles *puzzles);
