// The one controller of all that needs a search: the hint, the review, the analysis board and the
// puzzles. The daemon runs one search at a time for each connection, so this decides which is next.
//
// A caller reads the fields, changes them through the functions here and in the parts' headers, and
// then calls study_update. The listener hears of each change from there, or when a reply arrives,
// and may act again. The caller of study_new owns the study, which borrows the link.
#pragma once

#include "options.h"
#include "study/board.h"
#include "study/puzzles.h"

typedef enum {
    STUDY_CLOSED,  // there can still be a hint
    STUDY_LOADING, // the daemon checks a record
    STUDY_REVIEWING,
    STUDY_SOLVING,
} StudyState;

// In the order in which they are told.
typedef enum {
    STUDY_NOT_LOADED, // `message` names the record's fault
    STUDY_LOADED,     // `message` may have a note on the record
    STUDY_REFUSED,    // `message` says why there is no hint or review
    STUDY_NOTICE,     // `message` is about the puzzles
    STUDY_HINT,
    STUDY_REVIEW,   // one more position is judged
    STUDY_PLACE,    // the board shows something else
    STUDY_POSITION, // and then needs no more answers
    STUDY_PUZZLE,   // the puzzles have reached a stage at which the player is to act
} StudyEvent;

typedef void StudyListener(void *context, StudyEvent event);

typedef enum {
    SEARCH_NONE,
    SEARCH_RECORD,
    SEARCH_HINT,
    SEARCH_REVIEW,
    SEARCH_REVIEW_AHEAD, // of a position that is not on the board
    SEARCH_POSITION,
    SEARCH_PUZZLE,
    SEARCH_PUZZLE_AHEAD, // nobody waits for it yet
    SEARCH_ATTEMPT,
} SearchKind;

typedef struct {
    bool is_wanted;
    Rules rules;
    int ply;
    Analysis analysis;
} Hint;

// Where the player left the review, to try a position against the computer.
typedef struct {
    bool is_set;
    bool shows_puzzle;
    bool is_of_record;
    Snapshot round;
    StudyBoard board;
} Bookmark;

// Moves that were typed in on the analysis board, for when it is opened again.
typedef struct {
    Rules rules;
    CellList moves;
} TypedPosition;

enum { TYPED_POSITIONS = 8 }; // more than the start page has boards

typedef struct {
    StudyState state;
    Snapshot round;    // a finished one, or a record, or an empty board
    bool is_of_record; // that round is `record`
    bool shows_puzzle; // on the board, from which the player goes back to it
    Review review;
    StudyBoard board;
    Puzzles puzzles;
    Hint hint;
    Bookmark bookmark;
    Phrase message;

    TypedPosition typed[TYPED_POSITIONS];
    Search search;
    SearchKind searching;
    bool awaits_position;
    Record record; // the last that was loaded, like the next three
    const char *file;
    Command purpose;
    int legal_as_written; // how many moves its own rule allowed; 0 until that is known
    unsigned news;        // a bit for each event that is still to be told
    StudyListener *listener;
    void *context;
} Study;

Study *study_new(Link *link, StudyListener *listener, void *context); // NULL when out of memory
void study_free(Study *study);

// Starts the search that is wanted most, and tells the listener what has changed.
void study_update(Study *study);

// Whether the player waits for any answer.
bool study_is_waiting(const Study *study);

// Stops any search, and drops the hint. What is known of the round stays for the next study_open.
void study_close(Study *study);
bool study_keeps_position(const Study *study); // for the next empty board with these rules

void study_hint(Study *study, const Snapshot *game); // in the game that the link follows
const Reason *study_hint_reason(const Study *study); // in a lost position, what beats it

// The board stays closed, at the end of the round, until it is moved.
void study_open(Study *study, const Snapshot *round);

// Has the daemon check the record, opens it, and goes on as the command `purpose` would. A fault
// names `file`, unless that is NULL.
void study_load(Study *study, const Record *record, const char *file, Command purpose);
void study_load_empty_board(Study *study, Rules rules);

// For `review`, `analyze` and `practice`.
void study_run_command(Study *study, const Options *options);

void study_review(Study *study); // judges the rest of the round

void study_solve_puzzles(Study *study, Rules rules, const Options *options);
void study_solve_mistakes(Study *study);
void study_leave_puzzles(Study *study); // for the review, if they came from one

// Opens the board on the puzzle's position, with `line` as a variation to step through.
void study_show_puzzle(Study *study, const Puzzle *puzzle, const CellList *line);
void study_return_to_puzzle(Study *study);

void study_set_bookmark(Study *study);
void study_return_to_bookmark(Study *study);
