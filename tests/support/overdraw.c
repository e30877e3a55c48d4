// Preloaded into the client, this sees what a terminal cannot: text that is drawn over, drawn over
// a frame, or drawn off the screen. With each frame it sets the terminal's icon name to the
// screen's size, followed by the first such fault, if there is one.
#define NCURSES_NOMACROS
#include <curses.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { MAX_ROWS = 100, MAX_COLUMNS = 250, FIRST_LINE = 0x2500, LAST_LINE = 0x257f };

#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

static wchar_t drawn[MAX_ROWS][MAX_COLUMNS];
static char fault[128];

static void note(const char *what, int y, int x)
{
    if (!*fault)
        (void)snprintf(fault, sizeof fault, " %s at column %d, row %d", what, x, y);
}

// The lines of a wooden board are there to be drawn on.
static bool has_background(WINDOW *window)
{
    attr_t attributes = 0;
    short pair = 0;
    short foreground = -1;
    short background = -1;
    wattr_get(window, &attributes, &pair, NULL);
    return pair_content(pair, &foreground, &background) == OK && background != -1;
}

int werase(WINDOW *window)
{
    memset(drawn, 0, sizeof drawn);
    *fault = '\0';
    return REAL(werase)(window);
}

// What is faded lies behind a dialog.
int wchgat(WINDOW *window, int count, attr_t attributes, short pair, const void *options)
{
    memset(drawn, 0, sizeof drawn);
    return REAL(wchgat)(window, count, attributes, pair, options);
}

int wmove(WINDOW *window, int y, int x)
{
    int result = REAL(wmove)(window, y, x);
    if (result == ERR)
        note("off the screen", y, x);
    return result;
}

int waddnwstr(WINDOW *window, const wchar_t *text, int count)
{
    int y = getcury(window);
    int x = getcurx(window);
    for (int i = 0; i < count && y < MAX_ROWS; i++) {
        for (int end = x + wcwidth(text[i]); x < end && x < MAX_COLUMNS; x++) {
            wchar_t old = drawn[y][x];
            bool is_frame = old >= FIRST_LINE && old <= LAST_LINE && !has_background(window);
            if (old != text[i] &&
                (iswalnum((wint_t)old) || (is_frame && iswalnum((wint_t)text[i]))))
                note("overlap", y, x);
            drawn[y][x] = text[i];
        }
    }
    return REAL(waddnwstr)(window, text, count);
}

int wrefresh(WINDOW *window)
{
    if (printf("\033]1;%dx%d%s\a", COLS, LINES, fault) < 0 || fflush(stdout) != 0)
        abort();
    return REAL(wrefresh)(window);
}
