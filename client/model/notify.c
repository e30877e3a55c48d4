#include "model/notify.h"

#include "game/alert.h"
#include "game/time_words.h"
#include "game/words.h"

// By their last move, their resignation or their claim.
static bool player_ended_it(const Snapshot *game)
{
    if (game->ending == ENDING_RESIGNATION)
        return game->winner != game->you;
    if (game->ending == ENDING_ABANDONMENT)
        return game->winner == game->you && game->forfeit != FORFEIT_TIME;
    return mark_of_ply(game->moves.count) != game->you;
}

Phrase attention_occasion(const Snapshot *before, const Snapshot *now)
{
    Mark other = mark_other(now->you);
    if (before->id != now->id || other == MARK_NONE || !snapshot_has_opponents(now))
        return (Phrase){""};
    if (before->phase == PHASE_WAITING && now->phase == PHASE_PLAYING)
        return words_arrival(now, other);
    if (snapshot_offers_rematch(now) && !snapshot_offers_rematch(before))
        return words_rematch(now);
    if (before->phase == PHASE_PLAYING && now->phase == PHASE_OVER && !player_ended_it(now))
        return words_state(now);
    // Whoever accepts an offer has begun the next round themselves.
    bool accepted = snapshot_offers_rematch(before) && now->moves.count == now->opening_count;
    if (snapshot_is_my_turn(now) && !snapshot_same_position(before, now) && !accepted)
        return words_state(now);
    return (Phrase){""};
}

Phrase attention_warning(const Snapshot *game, const Countdowns *before, const Countdowns *now)
{
    if (!snapshot_has_opponents(game) || !snapshot_is_my_turn(game))
        return (Phrase){""};
    if (before->stall == STALL_NONE && now->stall != STALL_NONE)
        return words_stalling(game, now);
    return before->is_short_of_time ? (Phrase){""} : words_short_of_time(game, now);
}

bool attention_has_passed(const Snapshot *before, const Snapshot *now)
{
    return !snapshot_same_position(before, now) ||
           snapshot_offers_rematch(before) != snapshot_offers_rematch(now);
}

void attention_alert(const ModelView *view, ModelEvent event)
{
    if (!view->wants_attention)
        notify_clear();
    else if (event == MODEL_ATTENTION)
        alert_call(view->message.text, view->game.rules);
}
