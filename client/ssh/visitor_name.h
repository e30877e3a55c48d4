// A visitor's name, which is kept as one line in the file `name` of their home.
#pragma once

#include "text.h"

// False if there is none, or it is damaged.
bool visitor_name_load(const char *home, char name[static NAME_MAX_SIZE + 1]);

// False leaves the cause in errno.
bool visitor_name_save(const char *home, const char *name);

// Asks at the terminal, as a line, so that any input method works. `name` holds what Enter alone
// chooses. False if the input ends first.
bool visitor_name_ask(char name[static NAME_MAX_SIZE + 1]);
