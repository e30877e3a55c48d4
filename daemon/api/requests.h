// What each request needs and does. Nothing here keeps state.
#pragma once

#include "wire.h"

// Answers a request from the Session `owner`, exactly once. Returns the work that it took.
int64_t requests_handle(void *owner, const WireRequest *request);
