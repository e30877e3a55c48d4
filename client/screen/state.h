// What the interface remembers beside the game: the page, the focus, the choices made so far.
// ui.c, navigation.c and the pages change it; the views read it. It borrows the model and options.
#pragma once

#include "action.h"
#include "entry.h"
#include "model.h"

typedef enum { PAGE_START, PAGE_WHO_FIRST, PAGE_LOBBY, PAGE_GAME, PAGE_REVIEW } Page;
typedef enum { DIALOG_NONE, DIALOG_HELP, DIALOG_RESIGN, DIALOG_LEAVE } Dialog;

typedef struct {
    Model *model;
    const ModelView *view;
    Setup setup;
    const Setup *given; // by the command line

    Page page;
    Dialog dialog;
    Action focus; // of the focused button; ACTION_NONE is the board, or the list of games
    Action focus_behind_dialog;
    int cursor;
    Entry entry;          // kept until the next action that is not typing
    int ply;              // the review shows the board before this move
    bool seeking_mistake; // the review opens on the first mistake, unless the player steps first
    bool showing_win;
    uint64_t selected_id; // in the lobby, where rows come and go
    bool listed;          // the lobby has had its first answer
    bool awaiting_hint;
    Phrase notice; // shown until the next action
    bool notice_is_warning;
    Phrase how_to_resume; // the round that was left last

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
    return model_can(ui->model, ABILITY_RESIGN);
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

// The place in the list of the lobby's selected game, or of the one that followed it.
static inline int ui_selected_row(const Ui *ui)
{
    int row = 0;
    while (row + 1 < ui->view->list.count && ui->view->list.games[row].id < ui->selected_id)
        row++;
    return row;
}
