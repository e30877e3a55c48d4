// What all pages share: which one is open, the focus, the cursor, the dialog and the notice.
// Nothing here touches the terminal. The caller owns the Ui, which borrows the client.
#pragma once

#include "screen/page.h"

typedef enum { DIALOG_NONE, DIALOG_HELP, DIALOG_QUESTION } DialogKind;

typedef struct {
    DialogKind kind;
    const char *question;
    Action confirmed; // what a yes does
    Action focus_behind;
    bool is_split;   // as last drawn, the help's keys and its note do not fit together
    bool shows_note; // then, in place of the keys
} Dialog;

// The name of a cell, as far as it has been typed.
typedef struct {
    char text[8];
} Entry;

static inline bool entry_is_empty(const Entry *entry)
{
    return entry->text[0] == '\0';
}

// Somewhere to click.
typedef struct {
    Rect rect;
    Action action;
    bool repeats; // a double click counts twice
} Target;

enum { MAX_TARGETS = WIRE_MAX_CELLS + 512, QUIT_KEY = 'q', HOLD_MS = 500 };

struct Ui {
    Client *client;
    Model *model; // the client's, like the next two
    const ModelView *view;
    Study *study;
    Setup given; // by the command line, or else as last time

    const Page *page;
    const Page *came_from; // the menu to go back to
    Dialog dialog;
    Action focus;          // of the focused button; ACTION_NONE is the board or the list
    int ticks_to_poll;     // for the unfinished games; 0 while one is under way
    int64_t held_until_ms; // see ui_hold
    int cursor;
    Entry entry;   // kept until the next action that is not typing
    Status notice; // kept until the next action

    Phrase cut_status; // the whole of it, if it did not fit when last drawn; the help shows it

    int target_count; // as last drawn; a later target lies on top of an earlier one
    Target targets[MAX_TARGETS];

    // The game as last seen, to tell what an update changed.
    struct {
        uint64_t id;
        uint32_t round;
        uint32_t revision;
        Context context;
    } seen;
    uint64_t left_id;     // of the game that was left last
    Phrase how_to_resume; // that game, until it is entered again

    bool finished;
    bool failed; // the view's message says why
};

// Opens the start page, or the game that the command line asks for.
void ui_start(Ui *ui, Client *client);

void ui_apply(Ui *ui, Action action);
void ui_paste(Ui *ui, const char *text);
void ui_tick(Ui *ui); // each second
void ui_on_model(Ui *ui, ModelEvent event);
void ui_on_study(Ui *ui, StudyEvent event);

// Buttons

Button *menu_add(Menu *menu, Action action, const char *label, int key);
Button *menu_add_page(Menu *menu, const Page *page, const char *label, int key);
Button *menu_add_choice(Menu *menu, int kind, const char *label, const char *value);
void menu_add_back(Menu *menu, const char *label);
void menu_add_verbs(Menu *menu, const Ui *ui);  // those of the present context
int menu_find(const Menu *menu, Action action); // its place, or -1
Action menu_action_for(const Menu *menu, int key);

Menu ui_page_menu(const Ui *ui);
Menu ui_front_menu(const Ui *ui); // the dialog's, if one is open

// For the pages

void ui_tell(Ui *ui, const char *text);
void ui_warn(Ui *ui, const char *text);

// A yes passes `confirmed` to the page. The question must outlive the dialog.
void ui_ask(Ui *ui, const char *question, Action confirmed);

// To the board or the list if it takes the focus, and otherwise to the first button. Behind a
// dialog, that happens when it closes.
void ui_reset_focus(Ui *ui);

// For half a second no verb can be clicked, and no key answers an offer: the opponent has changed
// the buttons, and what the player was about to do must not land on the new ones.
void ui_hold(Ui *ui);
bool ui_is_held(const Ui *ui);

void ui_add_target(Ui *ui, Target target);

void ui_open(Ui *ui, const Page *page);
void ui_leave_game(Ui *ui);
void ui_start_alone(Ui *ui, First first, int first_move); // as for model_start
void ui_start_for_two(Ui *ui, bool together);             // otherwise it hosts

// The choice of a fair opening, where the board has any and no other opening was given. `kind` is
// the page's own action for it, which toggles the setup's `fair_opening`.
void menu_add_opening(Menu *menu, const Ui *ui, int kind);

// The board before there is a game: the opening, if the settings have one.
void ui_picture_setup(const Ui *ui, Picture *picture);

// BODY_INERT behind a dialog, and on a page without a board.
BodyInput ui_board_input(const Ui *ui);

static inline bool ui_has_game(const Ui *ui)
{
    return ui->view->game.phase != PHASE_NO_GAME;
}

static inline Rules ui_rules(const Ui *ui)
{
    return client_rules(ui->client);
}

static inline bool ui_has_column(const Ui *ui, int letter)
{
    return letter >= 'a' && letter < 'a' + ui_rules(ui).width;
}

// Those to continue, or to see how they ended meanwhile.
static inline int ui_unfinished_count(const Ui *ui)
{
    return ui->view->unfinished.count + ui->view->unfinished.ended_count;
}
