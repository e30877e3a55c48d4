// What `list --json` and `status --json` print. docs/operating.md names the keys.
#pragma once

#include "line/json.h"
#include "model/game_list.h"
#include "wire.h"

// Each returns the exit status. The pages of one list make one object.
int report_games_as_json(JsonList *list, const GameList *page);
int report_status_as_json(const WireStatus *status);
