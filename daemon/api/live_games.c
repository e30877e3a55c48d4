#include "live_games.h"

#include "clock.h"
#include "log.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Room room;
    LiveGames *games;
    WritebackEntry entry;
    Job *computers_move; // NULL unless it is thinking
    ListNode in_outdated;
    SharedUpdate update;
} LiveGame;

static LiveGame *live_game_of(const Room *room)
{
    return CONTAINER_OF((Room *)room, LiveGame, room);
}

void live_games_init(LiveGames *games, const Options *options, Store *store, Computer *computer)
{
    *games = (LiveGames){
        .options = options,
        .computer = computer,
        .writeback = {.store = store},
        .retention = {.writeback = &games->writeback,
                      .rooms = &games->rooms,
                      .max_games = options->max_games,
                      .keep_ms = (int64_t)options->keep_games_seconds * SECOND_MS},
    };
}

void live_games_clear(LiveGames *games, int64_t now)
{
    // Every move is committed by now. A failure, which the store logs, loses only the record of
    // how long the daemon ran and when the last games were left.
    store_save_clock(games->writeback.store, now);
    (void)store_commit(games->writeback.store);
    retention_report_the_rest(&games->retention);
    room_table_clear(&games->rooms);
}

bool live_games_is_committed(const Room *room)
{
    return !live_game_of(room)->entry.in_dirty.list;
}

Row live_games_row(const Room *room)
{
    return live_game_of(room)->entry.row;
}

SharedUpdate *live_games_shared_update(Room *room)
{
    return &live_game_of(room)->update;
}

static void note_new_version(Room *room)
{
    LiveGame *live = live_game_of(room);
    room_table_regroup(&live->games->rooms, room);
    list_append(&live->games->outdated, &live->in_outdated);
}

Room *live_games_take_outdated(LiveGames *games)
{
    LiveGame *live = CONTAINER_OF(list_pop(&games->outdated), LiveGame, in_outdated);
    return live ? &live->room : NULL;
}

Room *live_games_take_lost(LiveGames *games)
{
    LiveGame *live = CONTAINER_OF(writeback_take_lost(&games->writeback), LiveGame, entry);
    return live ? &live->room : NULL;
}

static Room *add_room(LiveGames *games, Game *game, Row row, int64_t now)
{
    LiveGame *live = malloc(sizeof *live);
    if (live) {
        *live = (LiveGame){.games = games, .entry = {.game = game, .row = row}};
        Patience patience = {(int64_t)games->options->claim_after_seconds * SECOND_MS,
                             (int64_t)games->options->stall_after_seconds * SECOND_MS};
        room_init(&live->room, game, patience, now);
        if (room_table_add(&games->rooms, &live->room))
            return &live->room;
    }
    free(live);
    free(game);
    return NULL;
}

Room *live_games_create(LiveGames *games, Game *game, Owner owner, int64_t now)
{
    game->id = store_take_id(games->writeback.store);
    Room *room = add_room(games, game, (Row){.id = game->id, .touched = now, .owner = owner}, now);
    if (room) {
        log_debug("game %" PRIu64 " begins", room->game->id);
        writeback_mark_dirty(&games->writeback, &live_game_of(room)->entry);
    }
    return room;
}

static bool admits(const Game *game, Credentials credentials)
{
    if (credentials.token)
        return game_seat_of_token(game, credentials.token, SEAT_TOKEN_SIZE) != SEAT_NONE;
    return credentials.knows_code || !game->code[0];
}

// The credentials come before the replay, so that a stranger cannot make the daemon do that work.
static Refusal load(LiveGames *games, uint64_t id, Credentials credentials, Game **game, Row *row)
{
    LoadResult result = store_load(games->writeback.store, id, game, row);
    if (result == LOAD_FAILED)
        return REFUSE_UNREADABLE;
    if (result == LOAD_MISSING || (result == LOAD_FOUND && !admits(*game, credentials)))
        return REFUSE_NO_SUCH_GAME;
    if (result == LOAD_FOUND && game_is_lawful(*game))
        return GRANTED;
    log_warn("game %" PRIu64 " is damaged, and is skipped", id);
    return REFUSE_NO_SUCH_GAME;
}

static void end_on_time(Room *room, int64_t now)
{
    // Refused only at the last revision that a game can count.
    (void)live_games_change(room, room_time_out(room), NULL, now);
}

void live_games_end_timed_out(LiveGames *games, int64_t now)
{
    room_table_visit_timed_out(&games->rooms, now, end_on_time);
}

Refusal live_games_find_row(LiveGames *games, uint64_t id, Row *row)
{
    const Room *room = room_table_find(&games->rooms, id);
    if (room) {
        *row = live_games_row(room);
        return GRANTED;
    }
    Game *game = NULL;
    LoadResult result = store_load(games->writeback.store, id, &game, row);
    free(game);
    if (result == LOAD_FAILED)
        return REFUSE_UNREADABLE;
    return result == LOAD_MISSING ? REFUSE_NO_SUCH_GAME : GRANTED;
}

Refusal live_games_open(LiveGames *games, uint64_t id, Credentials credentials, Room **room,
                        int64_t now)
{
    Room *found = room_table_find(&games->rooms, id);
    if (found) {
        *room = admits(found->game, credentials) ? found : NULL;
        return *room ? GRANTED : REFUSE_NO_SUCH_GAME;
    }
    Game *game = NULL;
    Row row;
    Refusal refusal = load(games, id, credentials, &game, &row);
    if (refusal.code) {
        free(game);
        return refusal;
    }
    *room = add_room(games, game, row, now);
    if (!*room)
        return REFUSE_OUT_OF_MEMORY;
    writeback_adopt(&games->writeback, &live_game_of(*room)->entry, now);
    if (now >= game_time_out_at(game)) // its clock ran on while nobody was there
        end_on_time(*room, now);
    return GRANTED;
}

void live_games_close_if_empty(Room *room, int64_t now)
{
    if (room->followers.first)
        return;
    LiveGame *live = live_game_of(room);
    writeback_release(&live->games->writeback, &live->entry, now);
    list_remove(&live->in_outdated);
    frame_queue_clear(&live->update.frame);
    computer_cancel(&live->computers_move);
    room_table_remove(&live->games->rooms, room);
    free(room->game);
    free(live);
}

static void play_computers_move(void *owner, int cell, int64_t now)
{
    LiveGame *live = owner;
    live->computers_move = NULL;
    Change move = {.kind = CHANGE_MOVE, .seat = SEAT_GUEST, .cell = cell};
    Refusal refusal = live_games_change(&live->room, move, NULL, now);
    if (refusal.code)
        log_error("game %" PRIu64 ": the computer's move was refused: %s", live->room.game->id,
                  refusal.detail);
}

static void let_computer_move(LiveGame *live, Peer *peer, int64_t now)
{
    const Game *game = live->room.game;
    if (!live->computers_move && game_is_computers_turn(game))
        live->computers_move =
            computer_move(live->games->computer, game, peer, play_computers_move, live, now);
}

Refusal live_games_change(Room *room, Change change, Peer *peer, int64_t now)
{
    uint32_t revision = room->game->revision;
    Refusal refusal = room_apply(room, change, now);
    if (refusal.code)
        return refusal;
    note_new_version(room);
    if (room->game->revision == revision) // only an offer of a rematch
        return GRANTED;

    LiveGame *live = live_game_of(room);
    writeback_mark_dirty(&live->games->writeback, &live->entry);
    live->games->moves += change.kind == CHANGE_MOVE;
    computer_cancel(&live->computers_move); // it is for an older position
    let_computer_move(live, peer, now);
    return GRANTED;
}

// Only a player's coming or going is news, and keeps a game from expiring.
static void note_visit(Room *room, Seat seat, int64_t now)
{
    LiveGame *live = live_game_of(room);
    if (seat == SEAT_NONE)
        return;
    note_new_version(room);
    retention_touch(&live->games->retention, &live->entry.row, now);
}

static void exit_room(Follower *follower, int64_t now)
{
    Follower was = *follower;
    room_exit(follower, now);
    note_visit(was.room, was.seat, now);
}

void live_games_leave(Follower *follower, int64_t now)
{
    Room *room = follower->room;
    if (!room)
        return;
    exit_room(follower, now);
    live_games_close_if_empty(room, now);
}

void live_games_follow(Room *room, Follower *follower, Seat seat, Peer *peer, int64_t now)
{
    if (follower->room == room)
        exit_room(follower, now);
    else
        live_games_leave(follower, now);

    if (seat != SEAT_NONE && room->presence[seat].holder)
        room_exit(room->presence[seat].holder, now);
    room_enter(room, follower, seat);
    note_visit(room, seat, now);
    let_computer_move(live_game_of(room), peer, now);
}
