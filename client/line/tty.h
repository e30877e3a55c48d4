// What line mode asks of a capable terminal: to mark pastes, and to show news in its title. Both
// are undone at the end, and while the program is stopped.
//
// It asks for no focus reports, because the terminal would echo them into the line being typed.
#pragma once

void tty_take(void);
void tty_give_back(void);
