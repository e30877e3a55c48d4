#include "game/clocks.h"

#include "clock.h"
#include "numbers.h"
#include "words/game.h"

#include <limits.h>

// Each warning comes so long before the end, unless that is too much of the whole.
enum { STALL_WARNING_MS = 60000, CLOCK_WARNING_MS = 10000 };

static int in_seconds(int64_t ms)
{
    return (int)at_most(clock_seconds_rounded_up(ms), INT_MAX);
}

static bool clock_runs(const Snapshot *game)
{
    return snapshot_has_clock(game) && game->phase == PHASE_PLAYING && !game->clock_stopped;
}

static int64_t clock_left_ms(const Snapshot *game, Mark mark, int64_t elapsed_ms)
{
    if (!snapshot_has_clock(game))
        return 0;
    bool runs = clock_runs(game) && game->to_move == mark;
    return game->players[mark].time_left_ms - (runs ? elapsed_ms : 0);
}

static int64_t claim_left_ms(const Snapshot *game, int64_t elapsed_ms)
{
    bool runs = game->phase == PHASE_PLAYING && snapshot_absentee(game) != MARK_NONE;
    return runs ? game->claim_in_seconds * SECOND_MS - elapsed_ms : 0;
}

static int64_t abort_left_ms(const Snapshot *game, int64_t elapsed_ms)
{
    return game->phase == PHASE_PLAYING ? game->abort_in_ms - elapsed_ms : 0;
}

static bool can_stall(const Snapshot *game)
{
    return game->phase == PHASE_PLAYING && game->stall_after_seconds > 0;
}

static int64_t stall_left_ms(const Snapshot *game, int64_t elapsed_ms)
{
    return can_stall(game) ? game->stall_in_seconds * SECOND_MS - elapsed_ms : 0;
}

static int64_t stall_warning_ms(const Snapshot *game)
{
    return at_most(game->stall_after_seconds * SECOND_MS / 2, STALL_WARNING_MS);
}

Countdowns countdowns_after(const Snapshot *game, int64_t elapsed_ms)
{
    Countdowns now = {.claim_seconds = in_seconds(claim_left_ms(game, elapsed_ms)),
                      .abort_seconds = in_seconds(abort_left_ms(game, elapsed_ms))};
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        now.clock_seconds[mark] = in_seconds(clock_left_ms(game, mark, elapsed_ms));
    now.is_short_of_time =
        clock_runs(game) && now.clock_seconds[game->to_move] * SECOND_MS <=
                                at_most(game->clock.base_ms / 3, CLOCK_WARNING_MS);

    int64_t stall_ms = stall_left_ms(game, elapsed_ms);
    if (can_stall(game) && stall_ms <= stall_warning_ms(game)) {
        now.stall = stall_ms > 0 ? STALL_NEAR : STALL_CLAIMABLE;
        now.stall_seconds = in_seconds(stall_ms);
    }
    return now;
}

static int64_t until_next_second(int64_t left_ms)
{
    return left_ms > 0 ? (left_ms - 1) % SECOND_MS + 1 : 0;
}

static int64_t sooner(int64_t one, int64_t other)
{
    return one == 0 || (other != 0 && other < one) ? other : one;
}

int64_t countdowns_next_change_ms(const Snapshot *game, int64_t elapsed_ms)
{
    if (game->phase != PHASE_PLAYING)
        return 0;
    int64_t stall_ms = stall_left_ms(game, elapsed_ms);
    int64_t until_warning = stall_ms - stall_warning_ms(game);
    int64_t next = until_warning > 0 ? until_warning : until_next_second(stall_ms);
    next = sooner(next, until_next_second(claim_left_ms(game, elapsed_ms)));
    next = sooner(next, until_next_second(abort_left_ms(game, elapsed_ms)));
    int64_t running_ms = clock_runs(game) ? clock_left_ms(game, game->to_move, elapsed_ms) : 0;
    return sooner(next, until_next_second(running_ms));
}

enum { MINUTE_SECONDS = 60, HOUR_SECONDS = 3600 };

Phrase words_time(int seconds)
{
    int minutes = seconds % HOUR_SECONDS / MINUTE_SECONDS;
    if (seconds < HOUR_SECONDS)
        return phrase("%d:%02d", minutes, seconds % MINUTE_SECONDS);
    return phrase("%d:%02d:%02d", seconds / HOUR_SECONDS, minutes, seconds % MINUTE_SECONDS);
}

static void add_unit(Phrase *text, int count, const char *one, const char *several)
{
    if (count > 0)
        phrase_add(text, " ", count == 1 ? one : phrase(several, count).text);
}

Phrase words_duration(int seconds)
{
    Phrase text = {""};
    add_unit(&text, seconds / HOUR_SECONDS, _("1 hour"), _("%d hours"));
    add_unit(&text, seconds % HOUR_SECONDS / MINUTE_SECONDS, _("1 minute"), _("%d minutes"));
    add_unit(&text, seconds % MINUTE_SECONDS, _("1 second"), _("%d seconds"));
    return seconds > 0 ? text : phrase(_("%d seconds"), 0);
}

Phrase words_first_move(const Snapshot *game, const Countdowns *now)
{
    if (now->abort_seconds == 0)
        return (Phrase){""};
    Phrase left = words_duration(now->abort_seconds);
    if (snapshot_is_my_turn(game))
        return phrase(_("Move within %s, or the round is aborted."), left.text);
    return phrase(_("The round is aborted unless %s moves within %s."),
                  words_name(game, game->to_move).text, left.text);
}

Phrase words_clocks(const Snapshot *game, const Countdowns *now)
{
    if (!snapshot_has_clock(game) || game->round == 0)
        return (Phrase){""};
    Mark first = words_first_named(game);
    Mark second = mark_other(first);
    return phrase(_("%s %s, %s %s"), words_name(game, first).text,
                  words_duration(now->clock_seconds[first]).text, words_name(game, second).text,
                  words_duration(now->clock_seconds[second]).text);
}

Phrase words_stalling(const Snapshot *game, const Countdowns *now)
{
    if (now->stall == STALL_NONE || game->you == MARK_NONE)
        return (Phrase){""};
    Phrase other = words_name(game, mark_other(game->you));
    if (snapshot_is_my_turn(game))
        return now->stall == STALL_NEAR
                   ? phrase(_("Move within %d s, or %s can claim the win."), now->stall_seconds,
                            other.text)
                   : phrase(_("Until you move, %s can claim the win."), other.text);
    return now->stall == STALL_NEAR
               ? phrase(_("%s has not moved for a long time. You can claim the win in %d s."),
                        other.text, now->stall_seconds)
               : phrase(_("%s has not moved for too long. You can claim the win now."), other.text);
}

Phrase words_short_of_time(const Snapshot *game, const Countdowns *now)
{
    if (!now->is_short_of_time || !snapshot_is_my_turn(game))
        return (Phrase){""};
    return phrase(_("You have only %s left on your clock."),
                  words_duration(now->clock_seconds[game->you]).text);
}
