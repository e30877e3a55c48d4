// The daemon's log, on standard error. For the loop's thread only, but for log_and_exit.
// Each line is sanitized, and warnings and errors are rate-limited, so no client can flood it.
#pragma once

#include "text.h"

typedef enum { LOG_LEVEL_DEBUG = 1, LOG_LEVEL_INFO, LOG_LEVEL_WARN, LOG_LEVEL_ERROR } LogLevel;

void log_start(LogLevel threshold);
bool log_goes_to_journal(void);
void log_at(LogLevel level, const char *format, ...) PRINTF_LIKE(2);

// Logs an error, and ends the process at once, with no clean-up.
_Noreturn void log_and_exit(const char *line);

#define log_debug(...) log_at(LOG_LEVEL_DEBUG, __VA_ARGS__)
#define log_info(...) log_at(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warn(...) log_at(LOG_LEVEL_WARN, __VA_ARGS__)
#define log_error(...) log_at(LOG_LEVEL_ERROR, __VA_ARGS__)

// Logs an error and yields false, for `return log_failure(...)`.
#define log_failure(...) (log_error(__VA_ARGS__), false)
