// `tictactoe visit [VISITOR]`, which sshd runs: it does what SSH_ORIGINAL_COMMAND asks, as far as a
// visitor may, with that visitor's own name and files.
#pragma once

#include "options.h"

// Whether `argv` is that command. With a flag it is not, and options_parse explains why.
bool visit_is_asked_for(char **argv);

// Calls `run` in another process, and returns the exit status. A NULL `visitor` is anonymous.
int visit_run(const char *visitor, int (*run)(const Options *options));
