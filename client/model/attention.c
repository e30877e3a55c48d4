#include "attention.h"

#include "words.h"

Phrase attention_occasion(const Snapshot *before, const Snapshot *now)
{
    Mark other = mark_other(now->you);
    if (before->id != now->id || other == MARK_NONE || !snapshot_has_opponents(now))
        return (Phrase){""};
    if (before->phase == PHASE_WAITING && now->phase == PHASE_PLAYING)
        return words_arrival(now, other);
    if (snapshot_offers_rematch(now) && !snapshot_offers_rematch(before))
        return words_rematch(now);
    // Whoever accepts an offer has begun the next round themselves.
    bool accepted = snapshot_offers_rematch(before) && now->moves.count == now->opening_count;
    if (snapshot_is_my_turn(now) && !snapshot_same_position(before, now) && !accepted)
        return words_state(now);
    return (Phrase){""};
}

bool attention_has_passed(const Snapshot *before, const Snapshot *now)
{
    return !snapshot_same_position(before, now) ||
           snapshot_offers_rematch(before) != snapshot_offers_rematch(now);
}
