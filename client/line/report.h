// What `list` and `status` print.
#pragma once

#include "snapshot.h"
#include "wire.h"

void report_games(const Snapshot *games, int count);
void report_status(const WireStatus *status);
