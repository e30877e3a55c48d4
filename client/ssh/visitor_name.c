#include "ssh/visitor_name.h"

#include "paths.h"
#include "storage/atomic_file.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FILE_NAME "name"

enum { TERMINAL_LINE_SIZE = 4096 }; // the most that a terminal hands over as one line

bool visitor_name_load(const char *home, char name[static NAME_MAX_SIZE + 1])
{
    char path[PATH_MAX];
    FILE *file = path_join(path, home, FILE_NAME) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    char line[NAME_MAX_SIZE + 2];
    char *end = fgets(line, sizeof line, file) ? strchr(line, '\n') : NULL;
    fclose(file);
    if (!end)
        return false;
    *end = '\0';
    return text_is_valid_name(line) && text_format(name, NAME_MAX_SIZE + 1, "%s", line);
}

bool visitor_name_save(const char *home, const char *name)
{
    AtomicFile atomic;
    if (!atomic_file_begin(&atomic, home, FILE_NAME))
        return false;
    fprintf(atomic.file, "%s\n", name);
    return atomic_file_finish(&atomic, WITHOUT_SYNC);
}

static char *trimmed(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t");
}

bool visitor_name_ask(char name[static NAME_MAX_SIZE + 1])
{
    for (;;) {
        printf(_("Welcome! What name should other players see? [%s] "), name);
        char line[TERMINAL_LINE_SIZE + 1];
        // Not stdio, which would take what is typed ahead away from the game.
        ssize_t size = fflush(stdout) == 0 ? read(STDIN_FILENO, line, TERMINAL_LINE_SIZE) : -1;
        if (size <= 0) {
            putchar('\n');
            return false;
        }
        line[size] = '\0';
        const char *typed = trimmed(line);
        if (text_is_valid_name(typed))
            return !*typed || text_format(name, NAME_MAX_SIZE + 1, "%s", typed);
        printf(_("A name has up to %d bytes of UTF-8, and no control characters.\n"),
               NAME_MAX_SIZE);
    }
}
