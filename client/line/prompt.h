// What the player is expected to say.
#pragma once

#include "line/line_state.h"

typedef enum {
    PROMPT_NONE,
    PROMPT_WHO_FIRST,
    PROMPT_MOVE,
    PROMPT_CLAIM,
    PROMPT_PLAY_AGAIN,
    PROMPT_RECORD
} Prompt;

Prompt prompt_now(const LineMode *mode);
Phrase prompt_text(const LineMode *mode, Prompt prompt); // any but PROMPT_NONE
