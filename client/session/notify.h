// Calls a player who is in another window: rings the terminal's bell, which tmux shows as a flag on
// the window, and puts the news in its title. There is one terminal, on standard output, so the
// state is this module's. Until notify_enable it writes nothing.
#pragma once

#include "game/clocks.h"

// A mode that allows the title must call notify_clear before it exits or is suspended.
void notify_enable(bool with_bell, bool with_title);

// Calls the player if, since `before`, someone has joined, has made it their turn or has made an
// offer, or has answered one, or the round has ended. Clears news that no longer holds.
void notify_of_change(const Snapshot *before, const Snapshot *now, bool is_own_doing);

// Calls the player if, since `before`, they have come close to losing by not moving.
void notify_of_countdowns(const Snapshot *game, const Countdowns *before, const Countdowns *now);

// Puts the title back. Safe in a signal handler.
void notify_clear(void);

// Nothing rings while the terminal has the focus and the player has pressed a key lately. Pass
// false when its focus reports stop.
void notify_note_focus(bool is_focused);
void notify_note_input(void);
