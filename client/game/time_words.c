#include "game/time_words.h"

#include "game/words.h"

enum { MINUTE_SECONDS = 60, HOUR_SECONDS = 3600 };

Phrase words_time(int seconds)
{
    int minutes = seconds % HOUR_SECONDS / MINUTE_SECONDS;
    if (seconds < HOUR_SECONDS)
        return phrase("%d:%02d", minutes, seconds % MINUTE_SECONDS);
    return phrase("%d:%02d:%02d", seconds / HOUR_SECONDS, minutes, seconds % MINUTE_SECONDS);
}

Phrase words_clocks(const Snapshot *game, const Countdowns *now)
{
    if (!snapshot_has_clock(game) || game->round == 0)
        return (Phrase){""};
    Mark first = words_first_named(game);
    Mark second = mark_other(first);
    return phrase(_("%s %s, %s %s"), words_name(game, first).text,
                  words_time(now->clock_seconds[first]).text, words_name(game, second).text,
                  words_time(now->clock_seconds[second]).text);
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
    return phrase(_("Only %d s are left on your clock."), now->clock_seconds[game->you]);
}
