// The table of requests: each one's preconditions and handler. It keeps no state.
#pragma once

#include "wire.h"

// Answers a request from the Session `owner`, exactly once. Returns the work that it took.
int64_t requests_handle(void *owner, const WireRequest *request);
