#include "text/progress.h"

#include "text/language.h"

#include <stdio.h>
#include <unistd.h>

// Spaces and carriage returns work on any terminal.
void progress_show(const char *text)
{
    static int shown_width;
    if ((shown_width == 0 && !*text) || !isatty(STDERR_FILENO))
        return;
    fflush(stdout);
    fprintf(stderr, "\r%*s\r%s", shown_width, "", text);
    shown_width = language_width(text);
}
