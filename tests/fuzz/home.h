// A temporary state directory, in place of the user's. It is removed when the fuzzer exits.
#pragma once

// Makes it, or removes the seats from it. Returns the directory of the seats.
const char *home_reset(void);
