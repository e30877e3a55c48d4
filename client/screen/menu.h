// The buttons on offer at this moment. Drawing, keys and focus all work from this one list.
#pragma once

#include "state.h"

enum { MENU_MAX = 6, ESCAPE = 27 };

typedef struct {
    Action action;
    const char *label; // static
    int key;
} Button;

typedef struct {
    int count;
    Button buttons[MENU_MAX];
} Menu;

Menu menu_of_page(const Ui *ui);

// The dialog's, if one is open, or else the page's.
Menu menu_in_front(const Ui *ui);

// The place of the button that does `action`, or -1.
int menu_find(const Menu *menu, Action action);

// Whether the button steps through values.
bool menu_is_choice(Action action);
