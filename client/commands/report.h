// What `list` and `status` print, as text or as JSON. docs/operating.md names the keys.
#pragma once

#include "commands/json.h"
#include "session/listing.h"
#include "text/table.h"

// What the earlier pages of a list have printed. A plain value, zeroed at first.
typedef struct {
    int widths[TABLE_MAX_COLUMNS];
    bool has_peers;
    JsonList json;
} ListReport;

// Each returns the exit status.
int report_games(ListReport *report, const GameList *page, bool as_json);
int report_status(const WireStatus *status, bool as_json);
