// What line mode remembers beside the game, and how it speaks and ends. line.c owns it.
#pragma once

#include "line/output.h"
#include "line/paste.h"
#include "line/reader.h"
#include "line/report.h"
#include "line/report_json.h"
#include "line/review_story.h"
#include "model/model.h"

typedef struct {
    const Options *options;
    Model *model;
    const ModelView *view;
    Snapshot told; // the game as the player last heard of it
    Countdowns told_countdowns;
    JsonList json_list;
    GameTable table;
    Reader reader;
    Paste paste;
    Output output;
    bool from_terminal;
    bool choosing_first;
    ReviewStory review_story;
    bool finished;
    int exit_status;
} LineMode;

void mode_say(LineMode *mode, const char *text);
void mode_warn(LineMode *mode, const char *text); // of what is not part of the game

// Leaves the game, and says how to resume it.
void mode_finish(LineMode *mode, int exit_status);

// Only a person is asked what to do with a record.
bool mode_ends_with_review(const LineMode *mode);
