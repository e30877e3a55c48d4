#include "quota.h"

#include "random.h"

#include <string.h>

enum {
    UNFINISHED_PERIOD_MS = 1000,
    WALK_OUT_LIMIT = 20,
    WRONG_CODE_LIMIT = 100, // three typing mistakes each, for a class behind one address
    PENALTY_PERIOD_MS = 10000,
    MOVES_OF_A_REAL_GAME = 4, // two each, which a guest cannot reach without the host
};

void quota_policy_init(QuotaPolicy *policy, int64_t max_per_peer, uint64_t salt)
{
    *policy = (QuotaPolicy){
        .rules[STRIKE_UNFINISHED] = {max_per_peer, UNFINISHED_PERIOD_MS},
        .rules[STRIKE_WALK_OUT] = {max_per_peer > 0 ? WALK_OUT_LIMIT : 0, PENALTY_PERIOD_MS},
        .rules[STRIKE_WRONG_CODE] = {WRONG_CODE_LIMIT, PENALTY_PERIOD_MS},
        .salt = salt,
    };
}

void quota_set_peer(Quota *quota, Peer *peer)
{
    uint64_t bytes;
    memcpy(&bytes, peer->identity.bytes, sizeof bytes);
    uint64_t hash = random_mix(random_mix(quota->policy->salt + peer->identity.kind) ^ bytes);
    quota->peer = peer;
    quota->owner = (Owner)(OWNER_FIRST_PEER + hash % (OWNER_COUNT - OWNER_FIRST_PEER));
}

Refusal quota_try(Quota *quota, StrikeKind kind, int64_t now)
{
    const Refusal refusals[STRIKE_KIND_COUNT] = {
        [STRIKE_UNFINISHED] =
            REFUSE_FOR(BUSY, UNFINISHED_GAMES,
                       "too many games left unfinished: one a second (--max-per-peer)"),
        [STRIKE_WALK_OUT] =
            REFUSE_FOR(BUSY, WALK_OUTS, "walked out of too many games: one join in 10 seconds"),
        [STRIKE_WRONG_CODE] =
            REFUSE_FOR(BUSY, WRONG_CODES, "too many wrong codes: one in 10 seconds"),
    };
    bool may_try = strikes_try(&quota->peer->strikes[kind], quota->policy->rules[kind], now);
    return may_try ? GRANTED : refusals[kind];
}

void quota_strike(Quota *quota, StrikeKind kind, int64_t now)
{
    strikes_add(&quota->peer->strikes[kind], quota->policy->rules[kind], now);
}

static bool would_walk_out(const Room *room, Seat seat)
{
    const Game *game = room->game;
    return seat == SEAT_GUEST && room->presence[SEAT_HOST].holder && game->round == 1 &&
           game_phase(game) == PHASE_PLAYING &&
           game->move_count - game->opening_count < MOVES_OF_A_REAL_GAME;
}

static uint64_t *walk_out_slot(const Quota *quota, const Room *room)
{
    return &quota->policy->walk_outs[room->game->id % QUOTA_WALK_OUT_SLOTS];
}

static uint64_t walk_out_key(const Quota *quota, const Room *room)
{
    return room->game->id * OWNER_COUNT + quota->owner;
}

Refusal quota_admit_change(Quota *quota, const Room *room, Change change, int64_t now)
{
    // Reopening a finished game takes up the store just as a new game does.
    if (!quota->has_played && game_phase(room->game) == PHASE_OVER) {
        Refusal refusal = quota_try(quota, STRIKE_UNFINISHED, now);
        if (refusal.code)
            return refusal;
    }
    quota->has_played = true;
    // A program that plays against itself may resign as often as it likes.
    if (change.kind == CHANGE_RESIGN && would_walk_out(room, change.seat) &&
        live_games_row(room).owner != quota->owner)
        quota_strike(quota, STRIKE_WALK_OUT, now);
    return GRANTED;
}

void quota_note_leaving(Quota *quota, const Follower *follower, int64_t now)
{
    const Room *room = follower->room;
    bool has_played = quota->has_played;
    quota->has_played = false;
    if (!room || quota->is_exempt)
        return;
    if (has_played && game_phase(room->game) != PHASE_OVER)
        quota_strike(quota, STRIKE_UNFINISHED, now);
    if (would_walk_out(room, follower->seat)) {
        quota_strike(quota, STRIKE_WALK_OUT, now);
        *walk_out_slot(quota, room) = walk_out_key(quota, room);
    }
}

// A dropped connection looks like walking out, until the same peer is back in the running game.
void quota_note_entering(Quota *quota, const Room *room, Seat seat)
{
    uint64_t *slot = walk_out_slot(quota, room);
    if (seat != SEAT_GUEST || *slot != walk_out_key(quota, room) ||
        game_phase(room->game) != PHASE_PLAYING)
        return;
    strikes_refund(&quota->peer->strikes[STRIKE_WALK_OUT], quota->policy->rules[STRIKE_WALK_OUT]);
    *slot = 0;
}
