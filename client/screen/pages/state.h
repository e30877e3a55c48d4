// What the interface remembers beside the game: the page, the focus, the choices made so far.
// ui.c, navigation.c and the pages change it; the views read it. It borrows the model.
#pragma once

#include "model/model.h"
#include "screen/pages/action.h"
#include "screen/pages/code_field.h"
#include "screen/pages/entry.h"
#include "storage/history.h"

typedef enum {
    PAGE_START,
    PAGE_TWO_PLAYERS,
    PAGE_WHO_FIRST,
    PAGE_LOBBY,
    PAGE_CODE,
    PAGE_CONTINUE,
    PAGE_HISTORY,
    PAGE_GAME,
    PAGE_REVIEW,
} Page;

typedef enum { DIALOG_NONE, DIALOG_HELP, DIALOG_RESIGN, DIALOG_LEAVE } Dialog;

// Where the player is in the page's list.
typedef struct {
    int selected;
    int page_size;        // as last drawn
    uint64_t selected_id; // in the lobby, where rows come and go
    int open_games;       // in the history, where they stood above the rounds when last seen
    bool answered;        // the rows have come at least once
} ListPlace;

typedef struct {
    Model *model;
    const ModelView *view;
    bool flipped; // row 1 is at the bottom
    Setup setup;
    Setup given; // by the command line, or else as last time

    Page page;
    Page came_from; // to the game
    Dialog dialog;
    Action focus; // of the focused button; ACTION_NONE is the board, or the list
    Action focus_behind_dialog;
    int cursor;
    Entry entry;          // kept until the next action that is not typing
    int ply;              // the review shows the board before this move
    bool seeking_mistake; // the review opens on the first mistake, unless the player steps first
    bool showing_win;
    ListPlace list;
    History archive; // the history's rounds, which the Ui owns
    CodeField code;
    bool awaiting_hint;
    Phrase notice; // shown until the next action
    bool notice_is_warning;
    uint64_t left_id;     // of the game that was left last
    Phrase how_to_resume; // that game, until it is entered again

    // The game as last seen, to tell what an update changed.
    uint64_t seen_id;
    uint32_t seen_round;
    uint32_t seen_revision;
    Phase seen_phase;

    bool finished;
    bool failed; // the view's message says why
} Ui;

static inline bool ui_has_game(const Ui *ui)
{
    return ui->view->game.phase != PHASE_NO_GAME;
}

static inline Rules ui_rules(const Ui *ui)
{
    return ui_has_game(ui) ? ui->view->game.rules : ui->setup.rules;
}

static inline bool ui_is_playing(const Ui *ui)
{
    return model_can(ui->model, VERB_RESIGN);
}

// Whether the board has a cursor.
static inline bool ui_board_is_live(const Ui *ui)
{
    return ui->dialog == DIALOG_NONE && (ui->page == PAGE_WHO_FIRST || ui_is_playing(ui));
}

// A key that is meant for its board must not press a button.
static inline bool ui_game_is_coming(const Ui *ui)
{
    return ui->dialog == DIALOG_NONE && ui->page == PAGE_GAME && !ui_has_game(ui);
}

static inline bool ui_is_choosing(const Ui *ui)
{
    return ui->page == PAGE_START || ui->page == PAGE_TWO_PLAYERS;
}

static inline bool ui_has_list(const Ui *ui)
{
    return ui->page == PAGE_LOBBY || ui->page == PAGE_CONTINUE || ui->page == PAGE_HISTORY;
}

static inline bool ui_has_board(const Ui *ui)
{
    return !ui_has_list(ui) && ui->page != PAGE_CODE && ui->view->game.phase != PHASE_WAITING;
}

// Those to continue, or to see how they ended meanwhile.
static inline int ui_open_games(const Ui *ui)
{
    return ui->view->unfinished.count + ui->view->unfinished.ended_count;
}

// In the page's list. The history has the unfinished games first.
static inline int ui_row_count(const Ui *ui)
{
    if (!ui_has_list(ui) || !ui->list.answered)
        return 0;
    return ui->page == PAGE_LOBBY ? ui->view->list.total
                                  : ui_open_games(ui) + (int)ui->archive.count;
}

// NULL for a row that the model does not hold.
static inline const Snapshot *ui_lobby_game(const Ui *ui, int row)
{
    const GameList *list = &ui->view->list;
    row -= list->offset;
    return row >= 0 && row < list->count ? &list->games[row] : NULL;
}

// NULL unless that row is a finished round.
static inline const ListedRound *ui_history_round(const Ui *ui, int row)
{
    row -= ui_open_games(ui);
    return row >= 0 && row < (int)ui->archive.count ? &ui->archive.rounds[row] : NULL;
}

// As the commands `history` and `export` count.
static inline size_t ui_round_number(const Ui *ui, const ListedRound *round)
{
    return (size_t)(round - ui->archive.rounds) + 1;
}
