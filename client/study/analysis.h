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
typedef enum { MARKER_NONE, MARKER_WINS, MARKER_DRAWS, MARKER_LOSES, MARKER_SAVES } CellMarker;

#define REASON(kind) TTT__V1__REASON__KIND__##kind
#define SUBJECT(subject) TTT__V1__REASON__SUBJECT__##subject

enum { NO_CHANCE_KNOWN = -1, CHANCE_LOST = 0, CHANCE_EVEN = 50, CHANCE_WON = 100 };
enum { MAX_CANDIDATES = 3 };

typedef struct {
    Verdict verdict; // for the side that plays the cell
    int plies;       // until a win or a loss, this move counted
} MoveValue;

typedef struct {
    Ttt__V1__Reason__Kind kind; // 0 if there is none, or one that a newer daemon has added
    Ttt__V1__Reason__Subject subject;
    int cell;
    CellList marks;
    CellList threats;
    CellList lead_up;
    bool by_fours;
    bool open_four;
} Reason;

typedef struct {
    int cell;
    MoveValue value;
    int chance;
    CellList line; // starts with `cell`
    Reason reason;
} Candidate;

typedef struct {
    bool known; // false until the daemon has answered
    Verdict verdict;
    int chance;
    int candidate_count;                  // at least one
    Candidate candidates[MAX_CANDIDATES]; // best first
    Reason mistake;                       // in a review: against the move that was played
    Reason threat;
    CellList forbidden;
    MoveValue cells[WIRE_MAX_CELLS];
    CellMarker markers[WIRE_MAX_CELLS];
} Analysis;

// Each returns false, and leaves the result unusable, for what makes no sense, such as a line that
// does not fit on the board after the position's `ply` moves.
bool analysis_read(Analysis *analysis, const WireAnalysis *wire, Rules rules, int ply);
bool candidate_read(Candidate *candidate, const Ttt__V1__Candidate *wire, Rules rules, int ply);
bool reason_read(Reason *reason, const Ttt__V1__Reason *wire, Rules rules);

CellList analysis_cells_with(const Analysis *analysis, CellMarker marker);

CellList reason_cells(const Reason *reason); // its marks and its threats

// The same, but none for a later move, whose position is not on the board.
CellList reason_cells_to_light(const Reason *reason);
