// The buttons on offer at this moment. Drawing, keys and focus all work from this one list.
#pragma once

#include "screen/decoder.h"
#include "screen/pages/state.h"

enum { MENU_MAX = 7 };

typedef struct {
    Action action;
    const char *label; // static
    int key;           // 0: none
    bool stands_out;   // something is waiting behind it
    bool begins_group;
} Button;

typedef struct {
    int count;
    Button buttons[MENU_MAX];
} Menu;

Menu menu_of_page(const Ui *ui);
Menu menu_of_two_players(void);

// The dialog's, if one is open, or else the page's.
Menu menu_in_front(const Ui *ui);

// A command's key on this board: `usual`, or a spare one where that letter names a column.
int menu_key(const Ui *ui, int usual);

// The place of the button that does `action`, or -1.
int menu_find(const Menu *menu, Action action);

// Whether the button steps through values.
bool menu_is_choice(Action action);
