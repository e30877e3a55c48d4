// A bug in an incremental update crashes nothing: the engine just plays worse, or proves what is
// false. A build with SELF_CHECKS recomputes such state and compares, which is many times slower.
#pragma once

#include <stdlib.h>

#ifndef SELF_CHECKS
#define SELF_CHECKS 0
#endif

#define SELF_CHECK(condition) (SELF_CHECKS && !(condition) ? abort() : (void)0)
