// How the player starts this program, for every hint that names a command. Like the language, it is
// chosen once for the process. The texts are harmless, and live as long as it does.
#pragma once

#include "text/phrase.h"

#include <stdbool.h>

// "tictactoe", or for a visitor "ssh -t play@host".
const char *invocation(void);

// The same for a command whose input or output is redirected: without the -t.
const char *invocation_piped(void);

// A visitor may not name a file or a daemon, and has no use for this machine's paths.
bool invocation_is_visit(void);

// Whether nothing is kept once the program ends, as for a guest.
bool invocation_forgets(void);

// Prints "tictactoe: REASON" on standard error. It must be harmless already.
void invocation_complain(const char *reason);

// The same for a reason that may quote the user. Always false, for the caller to return.
bool invocation_reject(Phrase reason);

// `destination` is as ssh takes it.
void invocation_set_visit(const char *destination, bool forgets);
