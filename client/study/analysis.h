// What the daemon said of one position: a plain value that has been checked like a Snapshot. A
// verdict is a proof, and a chance without a verdict is an estimate.
#pragma once

#include "game/snapshot.h"
#include "net/link.h"

// The study's one call, through which each of its parts asks.
typedef struct {
    Link *link;
    Call call;
    ReplyHandler *on_reply;
    void *context;
} Search;

static inline void search_start(Search *search, const void *message)
{
    link_call(search->link, &search->call, message, search->on_reply, search->context);
}

// Numbered as in tictactoe.proto, which explains them and the fields below.
typedef enum { VERDICT_UNKNOWN, VERDICT_WIN, VERDICT_DRAW, VERDICT_LOSS } Verdict;

enum { NO_CHANCE_KNOWN = -1, CHANCE_LOST = 0, CHANCE_EVEN = 50, CHANCE_WON = 100 };

typedef struct {
    Verdict verdict; // for the side that plays the cell
    uint16_t plies;  // until a win or a loss, this move counted
    bool is_choice;  // the cell is empty
} MoveValue;

typedef enum {
    REASON_NONE, // also any that a newer daemon adds
    REASON_WINS,
    REASON_FORK,
    REASON_FOUR_THREE,
    REASON_DOUBLE_THREE,
    REASON_FOUR,
    REASON_OPEN_THREE,
    REASON_BLOCKS,
    REASON_BLOCKS_THREE,
    REASON_STOPS_FORK,
} ReasonKind;

typedef enum { SUBJECT_MOVE, SUBJECT_MISSED, SUBJECT_REPLY } ReasonSubject;

typedef struct {
    ReasonKind kind;
    ReasonSubject subject;
    int cell;
    CellList marks;
    CellList threats;
} Reason;

// The cells to light: its marks and its threats.
CellList reason_cells(const Reason *reason);

typedef struct {
    int cell;
    MoveValue value;
    int chance;
    CellList line; // starts with `cell`
    Reason reason;
} Candidate;

enum { MAX_CANDIDATES = 3 };

typedef struct {
    int count;
    Candidate items[MAX_CANDIDATES]; // best first
} BestMoves;

typedef struct {
    bool known; // false until the daemon has answered
    Verdict verdict;
    int chance;
    int best;
    CellList line;
    Reason reason;  // for `best`
    Reason mistake; // in a review: against the move that was played
    MoveValue cells[WIRE_MAX_CELLS];
} Analysis;

// Each returns false, and leaves the result unusable, for what makes no sense.
bool analysis_read(Analysis *analysis, const WireAnalysis *wire, Rules rules);
bool analysis_read_candidates(BestMoves *candidates, const WireAnalysis *wire, Rules rules);
bool candidate_read(Candidate *candidate, const Ttt__V1__Candidate *wire, Rules rules);

Candidate analysis_best(const Analysis *analysis);

// The chance that a verdict other than VERDICT_UNKNOWN stands for.
int verdict_chance(Verdict verdict);

// What is worth showing on an empty cell.
typedef enum {
    MARKER_NONE,
    MARKER_WINS,
    MARKER_DRAWS,
    MARKER_LOSES,
    MARKER_SAVES, // one of the few that may not lose
} CellMarker;

// Among few choices, every verdict. Among many, only a few that differ from the rest.
void analysis_markers(const Analysis *analysis, CellMarker markers[static WIRE_MAX_CELLS]);
CellList analysis_cells_with(const Analysis *analysis, CellMarker marker);
