// What `review --json` prints. docs/review.md gives the keys.
#pragma once

#include "game/review.h"

// For a complete review. Returns the exit status.
int review_json_print(const Snapshot *game, const Review *review);
