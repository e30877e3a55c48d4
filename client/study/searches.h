// All that needs a search: the hint, the review, the analysis board and the puzzles. The daemon
// runs one search at a time for each connection, so this decides which is next, and stores the
// answers. A plain value; a zeroed one knows and wants nothing.
#pragma once

#include "net/request.h"
#include "study/board.h"
#include "study/puzzles.h"

typedef enum {
    ANALYSIS_UNWANTED,
    ANALYSIS_FOR_HINT,
    ANALYSIS_FOR_REVIEW,
    ANALYSIS_FOR_BOARD,
    ANALYSIS_FOR_PUZZLE,
    ANALYSIS_FOR_ATTEMPT,
} AnalysisUse;

// A review that the player left to try a position against the computer.
typedef struct {
    Snapshot game; // as a record; PHASE_NO_GAME if there is no bookmark
    int ply;
    int judged; // so many of the review's positions are still in place
} Bookmark;

typedef struct {
    Analysis hint;
    Review review;
    AnalysisBoard board;
    Practice practice;
    Bookmark bookmark;

    AnalysisUse wanted;   // a hint or a review that is not yet known
    AnalysisUse awaited;  // if none, an answer that is still on its way is of no use
    int awaited_position; // of the board
} Analyses;

// Closes the board and the puzzles. Keeps what is known, so that a review goes on from there when
// it is wanted again.
void analyses_stop(Analyses *analyses);

// For when the game's position changes.
void analyses_forget(Analyses *analyses);

void analyses_want_hint(Analyses *analyses);
void analyses_want_review(Analyses *analyses, const Snapshot *game);

// The bookmark for the board's place in `game`, and the way back once its game is shown again.
Bookmark analyses_bookmark(const Analyses *analyses, const Snapshot *game);
void analyses_return_to(Analyses *analyses, const Bookmark *bookmark);

static inline bool analyses_have_bookmark(const Analyses *analyses)
{
    return analyses->bookmark.game.phase != PHASE_NO_GAME;
}

// Whether the player waits for any answer.
bool analyses_are_pending(const Analyses *analyses);

// Whether the search under way is still of use. If not, its answer is no longer awaited.
bool analyses_keep_awaiting(Analyses *analyses);

// The request for what is wanted next, whose answer is then awaited; false if there is none. It
// borrows the other two arguments.
bool analyses_ask(Analyses *analyses, const Snapshot *game, Request *request);

typedef enum {
    ANSWER_STORED, // but there is nothing new to show
    ANSWER_HINT,
    ANSWER_REVIEW,
    ANSWER_POSITION,
    ANSWER_JUDGEMENT,
    ANSWER_REFUSED, // a hint or a review; the board and the puzzles keep their own refusals
    ANSWER_MALFORMED,
} Answer;

Answer analyses_take(Analyses *analyses, const Snapshot *game, const Request *request,
                     const WireResponse *reply);
