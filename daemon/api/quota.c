#include "quota.h"

#include "random.h"

#include <string.h>

enum {
    UNFINISHED_PERIOD_MS = 1000,
    WALK_OUT_LIMIT = 20,
    WALK_OUT_PERIOD_MS = 10000,
    MOVES_OF_A_REAL_GAME = 4, // two each, which a guest cannot reach without the host
};

static const StrikeRule WRONG_CODE_RULE = {.limit = 10, .period_ms = 10000};

static StrikeRule unfinished_rule(const Quota *quota)
{
    return (StrikeRule){quota->limit, UNFINISHED_PERIOD_MS};
}

static StrikeRule walk_out_rule(const Quota *quota)
{
    return (StrikeRule){quota->limit > 0 ? WALK_OUT_LIMIT : 0, WALK_OUT_PERIOD_MS};
}

void quota_set_peer(Quota *quota, Peer *peer, uint64_t salt)
{
    uint64_t bytes;
    memcpy(&bytes, peer->identity.bytes, sizeof bytes);
    uint64_t hash = random_mix(random_mix(salt + peer->identity.kind) ^ bytes);
    quota->peer = peer;
    quota->owner = (Owner)(OWNER_FIRST_PEER + hash % (OWNER_COUNT - OWNER_FIRST_PEER));
}

Refusal quota_check_new_game(const Quota *quota, int64_t now)
{
    if (strikes_allow_try(&quota->peer->strikes[STRIKE_UNFINISHED], unfinished_rule(quota), now))
        return GRANTED;
    return REFUSE_FOR(BUSY, UNFINISHED_GAMES,
                      "too many games left unfinished: one a second (--max-per-peer)");
}

void quota_note_new_game(Quota *quota, int64_t now)
{
    quota->has_played = true;
    strikes_note_try(&quota->peer->strikes[STRIKE_UNFINISHED], unfinished_rule(quota), now);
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

Refusal quota_admit_join(Quota *quota, int64_t now)
{
    Strikes *strikes = &quota->peer->strikes[STRIKE_WALK_OUT];
    if (!strikes_allow_try(strikes, walk_out_rule(quota), now))
        return REFUSE_FOR(BUSY, WALK_OUTS, "walked out of too many games: one join in 10 seconds");
    strikes_note_try(strikes, walk_out_rule(quota), now);
    return GRANTED;
}

Refusal quota_check_code(const Quota *quota, int64_t now)
{
    if (strikes_allow_try(&quota->peer->strikes[STRIKE_WRONG_CODE], WRONG_CODE_RULE, now))
        return GRANTED;
    return REFUSE_FOR(BUSY, WRONG_CODES, "too many wrong codes: one in 10 seconds");
}

void quota_note_wrong_code(Quota *quota, int64_t now)
{
    strikes_add(&quota->peer->strikes[STRIKE_WRONG_CODE], WRONG_CODE_RULE, now);
    strikes_note_try(&quota->peer->strikes[STRIKE_WRONG_CODE], WRONG_CODE_RULE, now);
}

// Whether going now would be walking out.
static bool would_walk_out(const Room *room, Seat seat)
{
    const Game *game = room->game;
    return seat == SEAT_GUEST && game->round == 1 && game_phase(game) == PHASE_PLAYING &&
           game->move_count - game->opening_count < MOVES_OF_A_REAL_GAME;
}

static void note_going(Quota *quota, const Follower *follower, int64_t now)
{
    if (!would_walk_out(follower->room, follower->seat))
        return;
    strikes_add(&quota->peer->strikes[STRIKE_WALK_OUT], walk_out_rule(quota), now);
    *live_games_walked_out(follower->room) = quota->owner;
}

// A program that plays against itself may resign as it likes. Leaving counts whoever the host is:
// one peer can be a whole office, and a host who is left is kept waiting.
void quota_note_resigning(Quota *quota, const Follower *follower, int64_t now)
{
    if (live_games_row(follower->room).owner != quota->owner)
        note_going(quota, follower, now);
}

void quota_note_leaving(Quota *quota, const Follower *follower, int64_t now)
{
    bool answers_for_it = quota->has_played;
    quota->has_played = false;
    if (!follower->room) // also after an operator removed its game
        return;
    if (answers_for_it && game_phase(follower->room->game) != PHASE_OVER)
        strikes_add(&quota->peer->strikes[STRIKE_UNFINISHED], unfinished_rule(quota), now);
    note_going(quota, follower, now);
}

// A dropped connection looks like walking out, until the same peer is back.
void quota_note_return(Quota *quota, Room *room, Seat seat)
{
    Owner *walked_out = live_games_walked_out(room);
    if (*walked_out != quota->owner || !would_walk_out(room, seat))
        return;
    strikes_take_back(&quota->peer->strikes[STRIKE_WALK_OUT], walk_out_rule(quota));
    *walked_out = OWNER_NONE;
}

void quota_excuse(Quota *quota)
{
    quota->limit = 0;
}

// Giving way to another peer counts as leaving, or that peer could collect this one's strikes.
void quota_hand_over(Quota *from, const Follower *holder, Quota *to, int64_t now)
{
    if (from->peer != to->peer)
        quota_note_leaving(from, holder, now);
    to->has_played |= from->has_played;
    from->has_played = false;
}
