// What a page is: a table of operations, exported by one file in pages/. There is one screen, so a
// page keeps its state in that file's statics. The rest of the screen calls through the table, and
// never asks which page is open.
#pragma once

#include "screen/canvas.h"
#include "screen/layout.h"
#include "verbs/verbs.h"

typedef struct Ui Ui;
typedef struct Help Help;
typedef struct Page Page;
typedef struct Panel Panel;

// What a key or a click asks for. A page numbers its own actions from ACTION_OWN.
enum {
    ACTION_NONE,
    ACTION_VERB,      // value: its index, for verb_at
    ACTION_ASK_FIRST, // the same, after a yes to its caps_lock_question
    ACTION_OPEN,      // value: the page's place in PAGES
    ACTION_HELP,
    ACTION_QUIT,
    ACTION_BACK,       // drops what is typed, or closes the dialog, or else goes to the page or its
                       // parent
    ACTION_CONFIRM,    // answers the dialog with yes
    ACTION_FOCUS,      // value: how many buttons on
    ACTION_HORIZONTAL, // value: -1 or 1, as for the next four
    ACTION_VERTICAL,
    ACTION_SCROLL,
    ACTION_TURN_PAGE,
    ACTION_JUMP, // to the start or the end
    ACTION_CELL, // value: the cell that was clicked, typed or under the cursor
    ACTION_TYPE, // value: a character or BACKSPACE, for the cell's name or the page's text field
    ACTION_TYPED_CELL,
    ACTION_SELECT_ROW, // value: its place in the list
    ACTION_ENTER_ROW,  // likewise
    ACTION_ENTER,      // the selected row
    ACTION_OWN,
};

typedef struct {
    int kind;
    int value;
} Action;

static inline bool action_equals(Action a, Action b)
{
    return a.kind == b.kind && a.value == b.value;
}

enum { MENU_MAX = 12, CHOICE_SIZE = 64 };

typedef struct {
    Action action;
    const char *label; // translated
    int key;           // 0: none
    bool stands_out;   // something is waiting behind it
    bool is_prompt;    // it comes and goes, so its place is in the headline, where nothing else is
    bool is_inactive;  // it takes no focus; a click on a verb's says why
    bool begins_group;
    bool repeats;             // a double click counts twice
    char choice[CHOICE_SIZE]; // if set, the value that the action steps through by 1 or -1
} Button;

// Drawing, keys and the focus all work from this one list.
typedef struct {
    int count;
    Button buttons[MENU_MAX];
} Menu;

// The line under the page.
typedef struct {
    Phrase text;
    Style style;
} Status;

// How much input the body of a page, its board or its list, takes. Each includes the one before.
typedef enum {
    BODY_INERT,
    BODY_TYPING, // a cell's name, so that one typed too late presses no button
    BODY_FOCUS,  // the focus, so that an Enter pressed too early does not either
    BODY_CURSOR,
} BodyInput;

struct Page {
    void (*buttons)(const Ui *ui, Menu *menu); // optional if it has a parent
    void (*act)(Ui *ui, Action action);        // ignores an action that it has no use for
    const Page *parent;                        // if set, a Back button leads there

    // A page with a board fills in the picture, and draws in the panel above its buttons.
    void (*picture)(const Ui *ui, Picture *picture);
    void (*draw_panel)(Ui *ui, Panel *panel);

    // Any other has a heading, and draws between that and its buttons.
    const char *heading; // untranslated
    void (*draw_body)(Ui *ui, Rect area);

    // The rest are optional.
    void (*open)(Ui *ui, bool returning);
    BodyInput (*body_input)(const Ui *ui);
    Action (*key)(const Ui *ui, int key);         // for a key that has no button
    void (*paste)(Ui *ui, const char *text);      // it has a text field, which takes ACTION_TYPE
    void (*status)(const Ui *ui, Status *status); // which already holds any notice
    void (*help)(const Ui *ui, Help *help);       // further keys, or another note
    void (*on_model)(Ui *ui, ModelEvent event);
    void (*on_study)(Ui *ui, StudyEvent event);
    void (*tick)(Ui *ui);   // each second
    Button (*footer)(void); // one more entry in the row of keys, unless its key is 0

    unsigned contexts;     // in which it opens by itself; a menu has none
    const char *arrows;    // what they do, untranslated, if they do not choose a button
    bool against_computer; // for the title, while there is no game
    bool has_list;         // which always takes the cursor
    bool shows_unfinished; // so the view's list of those games is kept current
    PanelFit panel_fit;
};

extern const Page START_PAGE;
extern const Page TWO_PLAYERS_PAGE;
extern const Page STUDY_PAGE;
extern const Page WHO_FIRST_PAGE;
extern const Page LOBBY_PAGE;
extern const Page CODE_PAGE;
extern const Page UNFINISHED_PAGE;
extern const Page HISTORY_PAGE;
extern const Page RESULTS_PAGE;
extern const Page WAITING_PAGE;
extern const Page GAME_PAGE;
extern const Page REVIEW_PAGE;
extern const Page PUZZLES_PAGE;

// Every page, and then NULL. The first is where the program starts.
extern const Page *const PAGES[];
