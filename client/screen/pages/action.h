// What a player can ask for, by key or by click, and where on the screen. Plain values.
#pragma once

#include "bounds.h"
#include "screen/geometry.h"

typedef enum {
    ACTION_NONE,
    ACTION_QUIT,
    ACTION_HELP,
    ACTION_BACK,       // drops what is typed, or closes the dialog, or else the page
    ACTION_CONFIRM,    // answers the dialog with yes
    ACTION_FOCUS,      // value: -1 or 1, through the board and the buttons
    ACTION_HORIZONTAL, // value: -1 or 1
    ACTION_VERTICAL,   // value: -1 or 1
    ACTION_PLAY,       // value: the cell
    ACTION_TYPE,       // value: the next character of a cell's name
    ACTION_ERASE,      // the last one
    ACTION_PLAY_TYPED,
    ACTION_START,
    ACTION_LEVEL, // value: -1 or 1
    ACTION_BOARD, // value: -1 or 1
    ACTION_CLOCK, // likewise, as is the next
    ACTION_PRIVATE,
    ACTION_TWO_PLAYERS,
    ACTION_HOST,
    ACTION_TOGETHER,
    ACTION_LOBBY,
    ACTION_CODE,
    ACTION_TYPE_CODE, // value: the key
    ACTION_JOIN,
    ACTION_WATCH,
    ACTION_CONTINUE,
    ACTION_HISTORY,
    ACTION_EXPORT,
    ACTION_SELECT_ROW, // value: its place in the list
    ACTION_ENTER_ROW,  // likewise
    ACTION_ENTER_SELECTED,
    ACTION_SCROLL,    // value: -1 or 1, in rows
    ACTION_TURN_PAGE, // value: -1 or 1
    ACTION_COMPUTER_FIRST,
    ACTION_HINT,
    ACTION_UNDO,
    ACTION_RESIGN,
    ACTION_CLAIM,
    ACTION_REMATCH,
    ACTION_TAKE_SUGGESTION, // plays on at the suggested level
    ACTION_REVIEW,
    ACTION_STEP,      // value: how many moves on, in the review
    ACTION_GO_TO_PLY, // value: the move to show, from 0
    ACTION_NEXT_MISTAKE,
    ACTION_SHOW_WIN,
    ACTION_TRY_AGAIN,
} ActionKind;

typedef struct {
    ActionKind kind;
    int value;
} Action;

enum { MAX_TARGETS = WIRE_MAX_CELLS + 64 }; // every cell, the graph and the buttons

// What can be clicked, as last drawn. A later target lies on top of an earlier one.
typedef struct {
    int page_size; // how many rows of a list had room, or 0
    int count;
    struct {
        Rect rect;
        Action action;
    } items[MAX_TARGETS];
} Targets;

static inline bool action_equals(Action a, Action b)
{
    return a.kind == b.kind && a.value == b.value;
}

static inline void targets_add(Targets *targets, Rect rect, Action action)
{
    if (targets->count == MAX_TARGETS)
        return;
    targets->items[targets->count].rect = rect;
    targets->items[targets->count++].action = action;
}
