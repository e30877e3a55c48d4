// The limits that tictactoe.proto states in its comments.
#pragma once

enum {
    REQUEST_MAX_SIZE = 4096,
    RESPONSE_MAX_SIZE = 65536,
    TOKEN_SIZE = 16,
    NAME_MAX_SIZE = 64, // bytes, without the terminating NUL
    GAME_LIST_MAX = 100,
    WIRE_MIN_SIDE = 3,
    WIRE_MAX_SIDE = 19,
    WIRE_MAX_CELLS = WIRE_MAX_SIDE * WIRE_MAX_SIDE,
};
