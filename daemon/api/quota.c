#include "quota.h"

Refusal quota_check_new_game(const Quota *quota, int64_t now)
{
    if (peers_allow_new_game(quota->peers, quota->peer, now))
        return GRANTED;
    return REFUSE(BUSY, "too many games left unfinished: one a second (--max-per-peer)");
}

void quota_note_new_game(Quota *quota, int64_t now)
{
    quota->has_played = true;
    peer_note_new_game(quota->peer, now);
}

Refusal quota_admit_change(Quota *quota, const Game *game, int64_t now)
{
    if (!quota->has_played && game_phase(game) == PHASE_OVER) {
        Refusal refusal = quota_check_new_game(quota, now);
        if (refusal.code)
            return refusal;
        quota_note_new_game(quota, now);
    }
    quota->has_played = true;
    return GRANTED;
}

void quota_note_leaving(Quota *quota, const Game *game, int64_t now)
{
    if (game && quota->has_played && game_phase(game) != PHASE_OVER)
        peer_note_abandoned_game(quota->peer, now);
    quota->has_played = false;
}

void quota_hand_over(Quota *from, Quota *to)
{
    to->has_played |= from->has_played;
    from->has_played = false;
}
