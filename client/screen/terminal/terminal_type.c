#include "screen/terminal/terminal_type.h"

#include "text.h"
#include "text/invocation.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

typedef enum { TYPE_UNKNOWN, TYPE_INCAPABLE, TYPE_CAPABLE } Standing;

// By how a name begins. Each falls back to its stand-in, and then to the plain types.
static const struct {
    const char *family;
    const char *stand_in;
} FAMILIES[] = {
    {"tmux", "screen-256color"},
    {"screen", "screen-256color"},
    {"rxvt", "rxvt-unicode"},
    {"linux", "linux"},
    {"vt1", "vt100"},
    {"vt2", "vt220"},
    {"vt3", "vt220"},
    {"vt4", "vt220"},
    {"xterm", "xterm-256color"},
    {"alacritty", "xterm-256color"},
    {"contour", "xterm-256color"},
    {"foot", "xterm-256color"},
    {"ghostty", "xterm-256color"},
    {"gnome", "xterm-256color"},
    {"iTerm", "xterm-256color"},
    {"kitty", "xterm-256color"},
    {"konsole", "xterm-256color"},
    {"mintty", "xterm-256color"},
    {"mlterm", "xterm-256color"},
    {"ms-terminal", "xterm-256color"},
    {"putty", "xterm-256color"},
    {"rio", "xterm-256color"},
    {"vte", "xterm-256color"},
    {"wezterm", "xterm-256color"},
};

static Standing standing_of(const char *name)
{
    int found = 0;
    if (setupterm(name, STDOUT_FILENO, &found) != OK)
        return found == 1 ? TYPE_INCAPABLE : TYPE_UNKNOWN; // 1: a printer
    bool capable = clear_screen && cursor_address && strncmp(cursor_address, "\033[", 2) == 0;
    del_curterm(cur_term);
    return capable ? TYPE_CAPABLE : TYPE_INCAPABLE;
}

static const char *stand_in_for(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        if (strncmp(name, FAMILIES[i].family, strlen(FAMILIES[i].family)) == 0)
            return FAMILIES[i].stand_in;
    // Whatever has so many colours follows xterm.
    const char *colours = getenv("COLORTERM");
    bool is_modern = strstr(name, "-256color") || strstr(name, "-direct") || (colours && *colours);
    // So does nearly any terminal that ssh runs in, and a visitor cannot install its description.
    return is_modern || !invocation_allows(ALLOW_TERMINFO) ? "xterm-256color" : NULL;
}

const char *terminal_type(void)
{
    const char *name = getenv("TERM");
    if (!name || !*name)
        return NULL;
    Standing standing = standing_of(name);
    if (standing != TYPE_UNKNOWN)
        return standing == TYPE_CAPABLE ? name : NULL;
    const char *const nearest[] = {stand_in_for(name), "xterm", "vt100"};
    for (size_t i = 0; nearest[0] && i < COUNT_OF(nearest); i++)
        if (standing_of(nearest[i]) == TYPE_CAPABLE)
            return nearest[i];
    return NULL;
}

bool terminal_type_is_unknown(void)
{
    const char *name = getenv("TERM");
    return name && *name && standing_of(name) == TYPE_UNKNOWN;
}
