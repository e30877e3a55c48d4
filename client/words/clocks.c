#include "words/clocks.h"

#include "words/game.h"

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
    const char *claim = words_claim(game, mark_other(game->to_move));
    if (snapshot_is_my_turn(game))
        return now->stall == STALL_NEAR
                   ? phrase(_("Move within %d s, or %s can %s."), now->stall_seconds, other.text,
                            claim)
                   : phrase(_("Until you move, %s can %s."), other.text, claim);
    return now->stall == STALL_NEAR
               ? phrase(_("%s has not moved for a long time. You can %s in %d s."), other.text,
                        claim, now->stall_seconds)
               : phrase(_("%s has not moved for too long. You can %s now."), other.text, claim);
}

Phrase words_warning(const Snapshot *game, const Countdowns *before, const Countdowns *now)
{
    if (now->stall != STALL_NONE && before->stall == STALL_NONE)
        return words_stalling(game, now);
    if (now->is_abort_near && !before->is_abort_near)
        return words_first_move(game, now);
    if (!now->is_short_of_time || before->is_short_of_time || !snapshot_is_my_turn(game))
        return (Phrase){""};
    return phrase(_("You have only %s left on your clock."),
                  words_duration(now->clock_seconds[game->you]).text);
}
