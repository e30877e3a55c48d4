// Like assert, in every kind of build.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : require_fail(#condition, __FILE__, __LINE__))

static inline _Noreturn void require_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}
