#include "room.h"

#include "numbers.h"

void room_init(Room *room, Game *game, Timeouts timeouts, int64_t now)
{
    Presence empty = {.empty_since = now};
    *room = (Room){.game = game,
                   .presence = {empty, empty},
                   .timeouts = timeouts,
                   .changed_at = now,
                   .is_dead = game_is_dead(game)};
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT && game_has_opponents(game); seat++) {
        const Player *player = &game->players[seat];
        Change offer = {.kind = player->offers_draw ? CHANGE_DRAW : CHANGE_TAKEBACK, .seat = seat};
        if ((player->offers_draw || player->asks_takeback) && !game_check(game, offer).code) {
            room->offer = (Offer){OFFER_OPEN, offer.kind, seat};
            room->offer_limits[seat].unaccepted = 1;
        }
    }
}

static bool has_open_offer(const Room *room, Seat seat, ChangeKind kind)
{
    return room->offer.state == OFFER_OPEN && room->offer.seat == seat && room->offer.kind == kind;
}

void room_enter(Room *room, Follower *follower, Seat seat)
{
    *follower = (Follower){.room = room, .seat = seat};
    list_append(&room->followers, &follower->in_room);
    if (seat == SEAT_NONE) {
        room->watchers++;
        return;
    }
    room->presence[seat] = (Presence){.holder = follower};
    room->version++;
}

void room_exit(Follower *follower, int64_t now)
{
    Room *room = follower->room;
    list_remove(&follower->in_room);
    if (follower->seat == SEAT_NONE) {
        room->watchers--;
    } else {
        room->presence[follower->seat] = (Presence){.empty_since = now};
        if (has_open_offer(room, follower->seat, CHANGE_REMATCH))
            room->offer.state = OFFER_NONE;
        room->version++;
    }
    follower->room = NULL;
    follower->seat = SEAT_NONE;
}

bool room_has_player(const Room *room)
{
    return room->presence[SEAT_HOST].holder || room->presence[SEAT_GUEST].holder;
}

static bool is_away(const Room *room, Seat seat)
{
    return game_has_opponents(room->game) && !room->presence[seat].holder;
}

static int64_t claim_time(const Room *room, Seat away)
{
    return room->presence[away].empty_since + room->timeouts.absence_ms;
}

int64_t room_ms_until_claim(const Room *room, int64_t now)
{
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        if (game_phase(room->game) == PHASE_PLAYING && is_away(room, seat))
            return claim_time(room, seat) - now;
    return 0;
}

bool room_can_stall(const Room *room)
{
    const Game *game = room->game;
    return room->timeouts.stalling_ms > 0 && game_has_opponents(game) && game->clock.base_ms == 0 &&
           game_phase(game) == PHASE_PLAYING;
}

int64_t room_stalled_at(const Room *room)
{
    return room->changed_at + room->timeouts.stalling_ms;
}

static bool can_be_claimed_against(const Room *room, Seat seat, Ending grounds, int64_t now)
{
    bool is_to_move = seat == game_seat_to_move(room->game);
    if (grounds == ENDING_STALLING)
        return is_to_move && room_can_stall(room) && now >= room_stalled_at(room);
    return is_away(room, seat) && now >= claim_time(room, seat);
}

Change room_claim(const Room *room, Seat seat, int64_t now)
{
    bool was_absent = can_be_claimed_against(room, seat_opposite(seat), ENDING_ABSENCE, now);
    return (Change){.kind = CHANGE_CLAIM,
                    .seat = seat,
                    .grounds = was_absent ? ENDING_ABSENCE : ENDING_STALLING};
}

static bool is_connected(const Room *room, Seat seat)
{
    return room->presence[room->game->is_together ? SEAT_HOST : seat].holder;
}

// A link that closed during the outage is seen to close only after it, so leaving holds a clock
// too.
bool room_update_clock(Room *room, int64_t now)
{
    Game *game = room->game;
    if (game_time_out_at(game) == INT64_MAX)
        return false;
    bool is_awaited = now < room->grace_end && !is_connected(room, game_seat_to_move(game));
    int64_t runs_from = is_awaited ? room->grace_end : now;
    if (runs_from == at_least(game->clock.turn_began, now))
        return false;
    game_hold_clock(game, now, runs_from);
    return true;
}

bool room_begin_grace(Room *room, const GameTime *time)
{
    if (game_time_out_at(room->game) < time->recovered_at) // it was out before the outage
        return false;
    room->grace_end = game_time_grace_end(time);
    return room_update_clock(room, time->recovered_at);
}

// A Draw in a dead position, or any offer without an opponent to ask, takes effect at once.
static bool needs_consent(const Room *room, ChangeKind kind)
{
    return change_is_offer(kind) && game_has_opponents(room->game) &&
           !(kind == CHANGE_DRAW && room->is_dead);
}

// Two requests for a take-back mean different moves, so the second is no acceptance.
static bool accepts_offer(const Room *room, Change change)
{
    bool agrees = change.action == OFFER_ACCEPT ||
                  (change.action == OFFER_PROPOSE && change.kind != CHANGE_TAKEBACK);
    return agrees && has_open_offer(room, seat_opposite(change.seat), change.kind);
}

static Refusal check_new_offer(const Room *room, Seat seat, ChangeKind kind)
{
    const OfferLimit *limit = &room->offer_limits[seat];
    if (room->offer.state == OFFER_OPEN)
        return REFUSE_FOR(NOT_ALLOWED, OFFER_OPEN, "another offer waits for its answer");
    if (limit->blocked & 1U << kind || limit->unaccepted >= OFFERS_PER_ROUND)
        return REFUSE_FOR(NOT_ALLOWED, OFFER_REPEATED, "too many offers that were not accepted");
    return GRANTED;
}

static Refusal check_offer(const Room *room, Change change)
{
    const Game *game = room->game;
    if (change.action != OFFER_PROPOSE)
        return has_open_offer(room, seat_opposite(change.seat), change.kind)
                   ? GRANTED
                   : REFUSE(STALE, "the opponent has no such offer open");
    Refusal refusal = game_check(game, change);
    if (refusal.code)
        return refusal;
    if (change.kind == CHANGE_DRAW && !game_is_person(game, SEAT_GUEST) && !room->is_dead)
        return REFUSE(NOT_ALLOWED, "the computer agrees to a draw only in a dead position");
    if (!needs_consent(room, change.kind) || accepts_offer(room, change) ||
        has_open_offer(room, change.seat, change.kind))
        return GRANTED;
    return check_new_offer(room, change.seat, change.kind);
}

bool room_can_offer(const Room *room, Seat seat, ChangeKind kind)
{
    return !has_open_offer(room, seat, kind) &&
           !check_offer(room, (Change){.kind = kind, .seat = seat}).code;
}

Refusal room_check(const Room *room, Change change, int64_t now)
{
    if (change_is_offer(change.kind))
        return check_offer(room, change);
    if (change.kind == CHANGE_CLAIM &&
        !can_be_claimed_against(room, seat_opposite(change.seat), change.grounds, now))
        return REFUSE(NOT_ALLOWED, "the opponent is not a person who has been away, or has "
                                   "stalled, for long enough (--claim-after, --stall-after)");
    if (change.kind == CHANGE_TIME_OUT && now < game_time_out_at(room->game))
        return REFUSE(NOT_ALLOWED, "no clock has run out");
    return game_check(room->game, change);
}

static void open_offer(Room *room, Seat seat, ChangeKind kind)
{
    if (has_open_offer(room, seat, kind))
        return;
    room->offer = (Offer){OFFER_OPEN, kind, seat};
    room->offer_limits[seat].unaccepted++;
    room->version++;
}

static void turn_down_offer(Room *room, OfferState how)
{
    room->offer.state = how;
    room->offer_limits[room->offer.seat].blocked |= 1U << room->offer.kind;
    room->version++;
}

// Any change ends an open offer, but a player may offer a draw and then move, as over a board.
static void settle_offer(Room *room, Change change)
{
    bool is_move = change.kind == CHANGE_MOVE;
    if (has_open_offer(room, change.seat, change.kind)) // it was accepted
        room->offer_limits[change.seat].unaccepted--;
    if (!is_move || room->offer.state != OFFER_OPEN)
        room->offer.state = OFFER_NONE;
    else if (!has_open_offer(room, change.seat, CHANGE_DRAW))
        turn_down_offer(room, OFFER_LAPSED);
    if (is_move)
        room->offer_limits[change.seat].blocked = 0;
    if (change.kind == CHANGE_REMATCH || game_phase(room->game) == PHASE_OVER) {
        room->offer.state = OFFER_NONE;
        room->offer_limits[SEAT_HOST] = room->offer_limits[SEAT_GUEST] = (OfferLimit){0};
    }
}

static Refusal change_game(Room *room, Change change, int64_t now)
{
    Game *game = room->game;
    int had_moves = game->move_count;
    Refusal refusal = game_apply(game, change, now);
    if (refusal.code)
        return refusal;
    settle_offer(room, change);
    room_update_clock(room, now);
    bool takes_back = change.kind == CHANGE_TAKEBACK || change.kind == CHANGE_UNDO;
    room->taken_back = takes_back ? had_moves - game->move_count : 0;
    room->is_dead = game_is_dead(game);
    room->changed_at = now;
    room->version++;
    return GRANTED;
}

Refusal room_apply(Room *room, Change change, int64_t now)
{
    if (change.kind == CHANGE_MOVE) // the room has no rule for it, so spare the second check
        return change_game(room, change, now);
    Refusal refusal = room_check(room, change, now);
    if (refusal.code)
        return refusal;
    if (accepts_offer(room, change))
        return change_game(room, (Change){.kind = change.kind, .seat = room->offer.seat}, now);
    if (change.action == OFFER_DECLINE)
        turn_down_offer(room, OFFER_DECLINED);
    else if (needs_consent(room, change.kind))
        open_offer(room, change.seat, change.kind);
    else
        return change_game(room, change, now);
    return GRANTED;
}

bool room_save_offer(Room *room)
{
    bool has_changed = false;
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++) {
        Player *player = &room->game->players[seat];
        bool draw = has_open_offer(room, seat, CHANGE_DRAW);
        bool takeback = has_open_offer(room, seat, CHANGE_TAKEBACK);
        has_changed |= draw != player->offers_draw || takeback != player->asks_takeback;
        player->offers_draw = draw;
        player->asks_takeback = takeback;
    }
    return has_changed;
}

Refusal room_position_to_analyze(const Room *room, uint32_t ply, Board *board)
{
    const Game *game = room->game;
    if (ply > (uint32_t)game->move_count)
        return REFUSE(INVALID, "the round has fewer moves than that");
    game_board(game, (int)ply, board);
    if (board_is_over(board))
        return REFUSE(INVALID, "that position is final");
    if (!game->players[SEAT_GUEST].level && !game->is_together && game_phase(game) != PHASE_OVER)
        return REFUSE(NOT_ALLOWED, "there is no analysis during a round between people");
    return GRANTED;
}
