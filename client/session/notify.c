#include "session/notify.h"

#include "clock.h"
#include "words/clocks.h"
#include "words/game.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Phrase news_of_change(const Snapshot *before, const Snapshot *now)
{
    Mark other = mark_other(now->you);
    if (before->id != now->id || other == MARK_NONE || !snapshot_has_opponents(now))
        return (Phrase){""};
    if (before->phase == PHASE_WAITING && now->phase == PHASE_PLAYING)
        return words_arrival(now, other);
    if (snapshot_opponents_offer(now) != OFFER_NONE &&
        snapshot_opponents_offer(now) != snapshot_opponents_offer(before))
        return words_offer(now);
    if (snapshot_own_offer(before) != OFFER_NONE && now->players[now->you].declined_offer)
        return words_offer(now);
    if (!snapshot_same_position(before, now) &&
        (now->phase == PHASE_OVER || snapshot_is_my_turn(now)))
        return words_state(now);
    return (Phrase){""};
}

// tmux reports a focus-in on every attach, but by default never the focus-out that follows.
enum { FOCUS_TRUSTED_MS = 10000 };

#define SAVE_TITLE "\033[22;2t"
#define SET_TITLE(text) "\033]2;" text "\033\\"
// A terminal that cannot save a title shows its own in place of an empty one.
#define RESTORE_TITLE SET_TITLE("") "\033[23;2t"

static bool may_ring;
static bool may_retitle;
static bool has_focus;
static int64_t focus_trusted_until_ms;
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
    notify_note_input(); // the Enter that started the program
    may_ring = with_bell;
    may_retitle = with_title && terminal_has_title();
}

// A write that fails is noticed with the mode's own output.
static void call_player(const char *news, Rules rules)
{
    if (!*news || (has_focus && clock_ms() < focus_trusted_until_ms))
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

void notify_of_change(const Snapshot *before, const Snapshot *now, bool is_own_doing)
{
    if (!snapshot_same_position(before, now) ||
        snapshot_opponents_offer(before) != snapshot_opponents_offer(now))
        notify_clear();
    if (!is_own_doing)
        call_player(news_of_change(before, now).text, now->rules);
}

void notify_of_countdowns(const Snapshot *game, const Countdowns *before, const Countdowns *now)
{
    if (snapshot_has_opponents(game) && snapshot_is_my_turn(game))
        call_player(words_warning(game, before, now).text, game->rules);
}

void notify_note_focus(bool is_focused)
{
    has_focus = is_focused;
    if (has_focus)
        notify_clear();
}

void notify_note_input(void)
{
    focus_trusted_until_ms = clock_ms() + FOCUS_TRUSTED_MS;
}
