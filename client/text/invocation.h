// How the player starts this program, for hints and errors. The texts are sanitized, and live as
// long as the process.
#pragma once

#include "text/phrase.h"

#include <stdbool.h>

void invocation_set(const char *command, const char *piped_command);

// The command to name in a hint, such as "tictactoe", "./run" or "ssh -t play@host".
const char *invocation(void);

// The same for a command whose input or output is redirected: without the -t.
const char *invocation_piped(void);

// Prints a sanitized line on standard error, after what was output before it; nothing if empty.
void invocation_warn(const char *message);

// Prints "tictactoe: REASON", which may quote the user. Always false, for the caller to return.
bool invocation_complain(const char *reason);
#define invocation_reject(...) invocation_complain(phrase(__VA_ARGS__).text)

// One line on standard error that each call rewrites, if that is a terminal. Empty text removes it.
void invocation_show_progress(const char *text);
