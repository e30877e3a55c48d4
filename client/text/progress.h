// One line on standard error that each call rewrites, if that is a terminal. Empty text removes it.
#pragma once

void progress_show(const char *text);
