#include "lobby.h"

#include "clock.h"
#include "log.h"

#include <inttypes.h>
#include <stdlib.h>

struct Lobby {
    const Options *options;
    Store *store;
    Computer *computer;
    RoomIndex rooms;
    TAILQ_HEAD(, Room) news; // to be stored or announced at the end of this turn
    uint64_t games_without_row;
    uint64_t moves;
    uint64_t committed_moves;
    bool has_changes;
};

Lobby *lobby_new(const Options *options, Store *store, Computer *computer)
{
    Lobby *lobby = malloc(sizeof *lobby);
    if (lobby) {
        *lobby = (Lobby){.options = options, .store = store, .computer = computer};
        TAILQ_INIT(&lobby->news);
    }
    return lobby;
}

void lobby_free(Lobby *lobby)
{
    if (!lobby)
        return;
    store_save_clock(lobby->store);
    (void)store_commit(lobby->store); // only when the games were left; the store logs a failure
    room_index_clear(&lobby->rooms);
    free(lobby);
}

void lobby_note_news(Room *room)
{
    if (!room->has_news)
        TAILQ_INSERT_TAIL(&room->lobby->news, room, in_news);
    room->has_news = true;
}

static void note_change(Room *room)
{
    room->is_changed = true;
    room->version++;
    room->lobby->has_changes = true;
    lobby_note_news(room);
}

static Room *add_room(Lobby *lobby, Game *game)
{
    Room *room = malloc(sizeof *room);
    if (room) {
        room_init(room, game, (int64_t)lobby->options->claim_after_seconds * SECOND_MS);
        room->lobby = lobby;
        if (room_index_add(&lobby->rooms, room))
            return room;
    }
    free(room);
    free(game);
    return NULL;
}

Room *lobby_create(Lobby *lobby, Game *game)
{
    game->id = store_take_id(lobby->store);
    Room *room = add_room(lobby, game);
    if (room) {
        log_debug("game %" PRIu64 " begins", room->game->id);
        lobby->games_without_row++;
        note_change(room);
    }
    return room;
}

RoomSpan lobby_rooms_after(const Lobby *lobby, uint64_t id)
{
    return room_index_after(&lobby->rooms, id);
}

Room *lobby_find(const Lobby *lobby, uint64_t id)
{
    RoomSpan span = lobby_rooms_after(lobby, id - 1);
    return span.rooms && span.rooms[0]->game->id == id ? span.rooms[0] : NULL;
}

Refusal lobby_open(Lobby *lobby, uint64_t id, Room **room)
{
    *room = lobby_find(lobby, id);
    if (*room)
        return GRANTED;

    Game *game;
    int64_t touched;
    LoadResult result = store_load(lobby->store, id, &game, &touched);
    // Not NO_GAME: the client would throw its seat away.
    if (result == LOAD_FAILED)
        return REFUSE(STORAGE, "the game could not be read");
    if (result != LOAD_FOUND)
        return REFUSE_NO_SUCH_GAME;

    *room = add_room(lobby, game);
    if (!*room)
        return REFUSE_OUT_OF_MEMORY;
    (*room)->has_row = true;
    (*room)->touched = touched;
    return GRANTED;
}

static void write_game(Room *room)
{
    room->touched = store_now(room->lobby->store);
    if (room->has_row) {
        store_update(room->lobby->store, room->game, room->touched);
        return;
    }
    store_insert(room->lobby->store, room->game, room->touched);
    room->has_row = true;
    room->lobby->games_without_row--;
}

int64_t lobby_touch_interval_ms(const Lobby *lobby)
{
    int64_t share = (int64_t)lobby->options->keep_games_seconds * SECOND_MS / 16;
    return share < 60 * SECOND_MS ? share : 60 * SECOND_MS;
}

void lobby_touch(Room *room)
{
    int64_t now = store_now(room->lobby->store);
    if (room->is_changed || room->touched > now - lobby_touch_interval_ms(room->lobby))
        return;
    room->touched = now;
    store_touch(room->lobby->store, room->game->id, now);
}

void lobby_close_if_empty(Room *room)
{
    if (!LIST_EMPTY(&room->followers))
        return;
    Lobby *lobby = room->lobby;
    if (room->is_changed)
        write_game(room);
    if (room->has_news)
        TAILQ_REMOVE(&lobby->news, room, in_news);
    computer_cancel(lobby->computer, &room->search);
    room_index_remove(&lobby->rooms, room);
    free(room->game);
    free(room);
}

static void play_computers_move(void *owner, int cell)
{
    Room *room = owner;
    room->search = NULL;
    Refusal refusal = lobby_change(room, (Change){CHANGE_MOVE, SEAT_GUEST, cell, NULL});
    if (refusal.code)
        log_error("game %" PRIu64 ": the computer's move was refused: %s", room->game->id,
                  refusal.detail);
}

static void let_computer_move(Room *room)
{
    if (!room->search && game_is_computers_turn(room->game))
        room->search = computer_move(room->lobby->computer, room->game, play_computers_move, room);
}

Refusal lobby_change(Room *room, Change change)
{
    Refusal refusal = game_apply(room->game, change);
    if (refusal.code)
        return refusal;
    // So the result of a search is never applied to another revision than its own.
    computer_cancel(room->lobby->computer, &room->search);
    room->lobby->moves += change.kind == CHANGE_MOVE;
    note_change(room);
    let_computer_move(room);
    return GRANTED;
}

static void exit_room(Follower *follower)
{
    if (follower->seat != SEAT_NONE)
        lobby_note_news(follower->room);
    room_exit(follower);
}

void lobby_leave(Follower *follower)
{
    Room *room = follower->room;
    if (!room)
        return;
    exit_room(follower);
    lobby_touch(room);
    lobby_close_if_empty(room);
}

Follower *lobby_follow(Room *room, Follower *follower, Seat seat)
{
    if (follower->room == room && follower->seat == seat)
        return NULL;
    if (follower->room == room)
        exit_room(follower);
    else
        lobby_leave(follower);

    Follower *replaced = NULL;
    if (seat != SEAT_NONE) {
        replaced = room->chairs[seat].holder;
        if (replaced)
            room_exit(replaced);
        lobby_note_news(room);
    }
    room_enter(room, follower, seat);
    lobby_touch(room);
    let_computer_move(room);
    return replaced;
}

// The room goes with its last follower, so the next one loads what was really stored.
static void evict_everyone(Room *room, FollowerCallback *evict)
{
    for (Follower *next = LIST_FIRST(&room->followers); next;) {
        Follower *follower = next;
        next = LIST_NEXT(follower, in_room);
        evict(follower);
    }
}

bool lobby_commit(Lobby *lobby, FollowerCallback *evict)
{
    Room *room;
    TAILQ_FOREACH (room, &lobby->news, in_news)
        if (room->is_changed)
            write_game(room);
    // Touches and expiry can fail without anyone having lost anything.
    bool stored = store_commit(lobby->store) || !lobby->has_changes;
    lobby->has_changes = false;
    if (stored)
        lobby->committed_moves = lobby->moves;
    lobby->moves = lobby->committed_moves;

    for (Room *next = TAILQ_FIRST(&lobby->news); next;) {
        room = next;
        next = TAILQ_NEXT(room, in_news);
        bool lost = room->is_changed && !stored;
        room->is_changed = false;
        if (lost)
            evict_everyone(room, evict);
    }
    return stored;
}

void lobby_announce(Lobby *lobby, FollowerCallback *update)
{
    Room *room;
    TAILQ_FOREACH (room, &lobby->news, in_news) {
        room->has_news = false;
        Follower *follower;
        LIST_FOREACH (follower, &room->followers, in_room)
            if (follower->seen_version != room->version)
                update(follower);
    }
    TAILQ_INIT(&lobby->news);
}

bool lobby_is_busy(const Lobby *lobby)
{
    return !TAILQ_EMPTY(&lobby->news) || store_has_writes(lobby->store);
}

uint32_t lobby_live_games(const Lobby *lobby)
{
    return (uint32_t)lobby->rooms.count;
}

uint64_t lobby_stored_games(const Lobby *lobby)
{
    return store_count(lobby->store) + lobby->games_without_row;
}

uint64_t lobby_moves(const Lobby *lobby)
{
    return lobby->moves;
}
