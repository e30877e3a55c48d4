// Calls the player to the terminal on standard output: rings its bell, which tmux shows as a flag
// on the window, and puts the news in its title. There is one terminal, so the state is this
// module's. Until notify_enable it writes nothing.
#pragma once

#include "game/snapshot.h"

// Only for a terminal. A mode that allows the title must call notify_clear before it exits or is
// suspended.
void notify_enable(bool with_bell, bool with_title);

// The title holds `news` until notify_clear.
void alert_call(const char *news, Rules rules);

// Puts the title back. Safe in a signal handler.
void notify_clear(void);

// While the terminal is known to have the focus, all stays quiet. Pass false when its reports stop.
void notify_note_focus(bool has_focus);
