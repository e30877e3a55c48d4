// What `list --json` and `status --json` print. docs/operating.md names the keys.
#pragma once

#include "game_list.h"
#include "wire.h"

// The pages of one list make one object. A plain value, zeroed at first.
typedef struct {
    bool is_begun;
    bool has_games;
} JsonList;

// Each returns the exit status.
int report_games_as_json(JsonList *list, const GameList *page);
int report_status_as_json(const WireStatus *status);
