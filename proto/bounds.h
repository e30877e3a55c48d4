// The limits that tictactoe.proto states in its comments.
#pragma once

#include "text.h" // for NAME_MAX_SIZE

enum {
    PROTOCOL_NUMBER = 1,
    REQUEST_MAX_SIZE = 4096,
    RESPONSE_MAX_SIZE = 65536,
    TOKEN_SIZE = 16,
    GAME_LIST_MAX = 100,
    WIRE_MIN_SIDE = 3,
    WIRE_MAX_SIDE = 19,
    WIRE_MAX_CELLS = WIRE_MAX_SIDE * WIRE_MAX_SIDE,
};
