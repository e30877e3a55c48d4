#include "game/alert.h"

#include "game/words.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SAVE_TITLE "\033[22;2t"
#define SET_TITLE(text) "\033]2;" text "\033\\"
// A terminal that cannot save a title shows its own in place of an empty one.
#define RESTORE_TITLE SET_TITLE("") "\033[23;2t"

static bool may_ring;
static bool may_retitle;
static bool is_watched;
static volatile sig_atomic_t is_retitled;

// The consoles and the hardware terminals would print a title as text.
static bool terminal_has_title(void)
{
    static const char *const WITHOUT[] = {"ansi", "cons", "dumb", "linux", "sun", "vt"};
    const char *type = getenv("TERM");
    for (size_t i = 0; type && i < COUNT_OF(WITHOUT); i++)
        if (strncmp(type, WITHOUT[i], strlen(WITHOUT[i])) == 0 && strncmp(type, "vte", 3) != 0)
            return false;
    return type != NULL;
}

void notify_enable(bool with_bell, bool with_title)
{
    may_ring = with_bell;
    may_retitle = with_title && terminal_has_title();
}

// A write that fails is noticed with the mode's own output.
void alert_call(const char *news, Rules rules)
{
    if (is_watched)
        return;
    if (may_retitle) {
        bool is_saved = is_retitled;
        is_retitled = true;
        printf("%s" SET_TITLE("%s - %s"), is_saved ? "" : SAVE_TITLE, news, words_title(rules));
    }
    if (may_ring)
        putchar('\a');
    fflush(stdout);
}

void notify_clear(void)
{
    if (is_retitled && write(STDOUT_FILENO, RESTORE_TITLE, sizeof RESTORE_TITLE - 1) > 0)
        is_retitled = false;
}

void notify_note_focus(bool has_focus)
{
    is_watched = has_focus;
    if (has_focus)
        notify_clear();
}
