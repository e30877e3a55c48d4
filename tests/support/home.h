// A temporary directory in place of the user's state and data. It is removed when the program
// exits.
#pragma once

// Makes it, or removes the seats and rounds from it. Returns the directory of the seats.
const char *home_reset(void);
