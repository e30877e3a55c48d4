#include "log.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { COMPLAINTS_A_MINUTE = 30, LINE_SIZE = 2 * PATH_MAX };

static const struct {
    const char *journal_priority;
    const char *label;
} LEVELS[] = {
    [LOG_LEVEL_DEBUG] = {"<7>", "debug: "},
    [LOG_LEVEL_INFO] = {"<6>", ""},
    [LOG_LEVEL_WARN] = {"<4>", "warning: "},
    [LOG_LEVEL_ERROR] = {"<3>", "error: "},
};

static struct {
    LogLevel threshold;
    bool to_journal;
    time_t minute_began;
    int complaints; // since then
} state = {.threshold = LOG_LEVEL_INFO};

bool log_goes_to_journal(void)
{
    const char *journal = getenv("JOURNAL_STREAM");
    struct stat stream;
    if (!journal || fstat(STDERR_FILENO, &stream) != 0)
        return false;
    char identity[64];
    text_format(identity, sizeof identity, "%ju:%ju", (uintmax_t)stream.st_dev,
                (uintmax_t)stream.st_ino);
    return strcmp(journal, identity) == 0;
}

void log_start(LogLevel threshold)
{
    state.threshold = threshold;
    state.to_journal = log_goes_to_journal();
}

static void write_line(LogLevel level, time_t now, const char *line)
{
    if (state.to_journal) {
        (void)fprintf(stderr, "%s%s\n", LEVELS[level].journal_priority, line);
        return;
    }
    char stamp[32] = "";
    struct tm utc;
    if (gmtime_r(&now, &utc))
        (void)strftime(stamp, sizeof stamp, "%FT%TZ ", &utc);
    (void)fprintf(stderr, "%stictactoed: %s%s\n", stamp, LEVELS[level].label, line);
}

static bool may_complain(time_t now)
{
    if (now < state.minute_began || now >= state.minute_began + 60) {
        state.minute_began = now;
        state.complaints = 0;
    }
    if (state.complaints == COMPLAINTS_A_MINUTE)
        write_line(LOG_LEVEL_WARN, now,
                   "leaving out further warnings and errors for up to a minute");
    return state.complaints++ < COMPLAINTS_A_MINUTE;
}

void log_at(LogLevel level, const char *format, ...)
{
    if (level < state.threshold)
        return;
    time_t now = time(NULL);
    if (level >= LOG_LEVEL_WARN && !may_complain(now))
        return;
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    text_sanitize(line, false);
    write_line(level, now, line);
}

_Noreturn void log_and_exit(const char *line)
{
    write_line(LOG_LEVEL_ERROR, time(NULL), line);
    _exit(EXIT_FAILURE);
}
