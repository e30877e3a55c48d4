#include "live_games.h"

#include "clock.h"
#include "log.h"
#include "numbers.h"

#include <inttypes.h>
#include <stdlib.h>

// While a clock runs, the game time is saved this often even if nobody moves, to find out whether
// the store still takes writes. During an outage the same write finds out when it is over.
enum { PROBE_INTERVAL_MS = 500 };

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

static int64_t now_in(const Room *room)
{
    return live_game_of(room)->games->time.now;
}

void live_games_init(LiveGames *games, const Options *options, Store *store, Computer *computer,
                     int64_t monotonic)
{
    *games = (LiveGames){
        .options = options,
        .computer = computer,
        .time = {.now = store_saved_time(store), .monotonic = monotonic},
        .writeback = {.store = store,
                      .clocks_end = store_clocks_end(store),
                      .unloaded_clocks_end = store_clocks_end(store)},
        .retention = {.writeback = &games->writeback,
                      .rooms = &games->rooms,
                      .max_games = options->max_games,
                      .keep_ms = (int64_t)options->keep_games_seconds * SECOND_MS},
    };
    game_time_recover(&games->time);
    games->is_in_grace = true;
}

void live_games_clear(LiveGames *games)
{
    // Every move is committed by now. A failure, which the store logs, loses only the newest
    // game time and the timestamps of the last games to be left.
    store_save_time(games->writeback.store, games->time.now, games->writeback.unloaded_clocks_end);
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

// Sends the followers an update, to correct their countdowns.
static void resend(Room *room)
{
    room->version++;
    note_new_version(room);
}

// Holding a clock makes no new revision. If it cannot be stored, the next load holds it again.
static void note_clock_change(Room *room)
{
    LiveGame *live = live_game_of(room);
    if (!live->games->time.is_stopped)
        writeback_mark_dirty(&live->games->writeback, &live->entry);
}

static void hold_clock(Room *room)
{
    if (room_begin_grace(room, &live_game_of(room)->games->time))
        note_clock_change(room);
    resend(room);
}

static void resend_if_held(Room *room)
{
    if (room->game->clock.turn_began == game_time_grace_end(&live_game_of(room)->games->time))
        resend(room);
}

static bool is_store_back(const LiveGames *games)
{
    return games->time.is_stopped && !store_last_commit_failed(games->writeback.store);
}

void live_games_advance(LiveGames *games, int64_t monotonic, int64_t due, int64_t date)
{
    GameTime *time = &games->time;
    time->date = date;
    if (game_time_advance(time, monotonic, due) || is_store_back(games)) {
        game_time_recover(time);
        games->is_in_grace = true;
        room_table_visit_timed(&games->rooms, hold_clock);
    } else if (games->is_in_grace && time->now >= game_time_grace_end(time)) {
        games->is_in_grace = false;
        room_table_visit_timed(&games->rooms, resend_if_held);
    }
}

// Outages must be noticed for the sake of the games that nobody follows too.
static bool may_any_clock_run(const LiveGames *games)
{
    return games->rooms.with_clock.first || games->time.now < games->writeback.unloaded_clocks_end;
}

bool live_games_commit(LiveGames *games)
{
    GameTime *time = &games->time;
    Writeback *writeback = &games->writeback;
    writeback->saves_time |=
        (time->is_stopped || may_any_clock_run(games)) && time->monotonic >= games->next_probe_at;
    bool tests_store = writeback->has_changes || writeback->saves_time;
    // SQLite skips a write that changes nothing, so a probe saves the time as of the recovery.
    bool is_stored = writeback_commit(writeback, time->now + time->is_stopped);
    retention_report(&games->retention, time->now);
    games->moves += is_stored ? games->uncommitted_moves : 0;
    games->uncommitted_moves = 0;
    if (!tests_store)
        return is_stored;

    games->next_probe_at = time->monotonic + PROBE_INTERVAL_MS;
    if (!time->is_stopped && store_last_commit_failed(writeback->store)) {
        time->is_stopped = true;
        room_table_visit_timed(&games->rooms, resend);
    }
    return is_stored;
}

int64_t live_games_deadline(LiveGames *games)
{
    const GameTime *time = &games->time;
    if (games->outdated.first || store_has_writes(games->writeback.store) || is_store_back(games))
        return 0;
    if (time->is_stopped)
        return games->next_probe_at;
    int64_t due = at_most(games->retention.next_slice_at, games->rooms.no_time_out_before);
    if (may_any_clock_run(games))
        due = at_most(due, time->now + CLOCK_TICK_MS);
    else if (room_table_counts_down_to_claim(&games->rooms, time->now))
        due = at_most(due, time->now + CLAIM_TICK_MS);
    return time->monotonic + (due - time->now);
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

static Room *add_room(LiveGames *games, Game *game, Row row)
{
    LiveGame *live = malloc(sizeof *live);
    if (live) {
        *live = (LiveGame){.games = games, .entry = {.game = game, .row = row}};
        Timeouts timeouts = {(int64_t)games->options->claim_after_seconds * SECOND_MS,
                             (int64_t)games->options->stall_after_seconds * SECOND_MS};
        room_init(&live->room, game, timeouts, games->time.now);
        if (room_table_add(&games->rooms, &live->room))
            return &live->room;
    }
    free(live);
    free(game);
    return NULL;
}

Room *live_games_create(LiveGames *games, Game *game, Owner owner)
{
    game->id = store_take_id(games->writeback.store);
    Room *room =
        add_room(games, game, (Row){.id = game->id, .touched = games->time.now, .owner = owner});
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
    if (result == LOAD_FOUND && game_is_valid(*game))
        return GRANTED;
    log_warn("game %" PRIu64 " is damaged, and is skipped", id);
    return REFUSE_NO_SUCH_GAME;
}

static void end_on_time(Room *room)
{
    // Refused only at the last revision that a game can count.
    (void)live_games_change(room, (Change){.kind = CHANGE_TIME_OUT}, NULL);
}

void live_games_end_timed_out(LiveGames *games)
{
    room_table_visit_timed_out(&games->rooms, games->time.now, end_on_time);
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

Refusal live_games_open(LiveGames *games, uint64_t id, Credentials credentials, Room **room)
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
    *room = add_room(games, game, row);
    if (!*room)
        return REFUSE_OUT_OF_MEMORY;
    int64_t now = games->time.now;
    writeback_adopt(&games->writeback, &live_game_of(*room)->entry, now);
    int64_t turn_began = game->clock.turn_began;
    if (game->clock.base_ms > 0 && (turn_began < games->time.recovered_at || turn_began > now))
        hold_clock(*room);
    if (now >= game_time_out_at(game)) // its clock ran on while nobody was there
        end_on_time(*room);
    return GRANTED;
}

void live_games_close_if_empty(Room *room)
{
    if (room->followers.first)
        return;
    LiveGame *live = live_game_of(room);
    writeback_release(&live->games->writeback, &live->entry, now_in(room));
    list_remove(&live->in_outdated);
    frame_queue_clear(&live->update.frame);
    computer_cancel(&live->computers_move);
    room_table_remove(&live->games->rooms, room);
    free(room->game);
    free(live);
}

static void play_computers_move(void *owner, int cell)
{
    LiveGame *live = owner;
    live->computers_move = NULL;
    Change move = {.kind = CHANGE_MOVE, .seat = SEAT_GUEST, .cell = cell};
    Refusal refusal = live_games_change(&live->room, move, NULL);
    if (refusal.code)
        log_error("game %" PRIu64 ": the computer's move was refused: %s", live->room.game->id,
                  refusal.detail);
}

static void let_computer_move(LiveGame *live, Peer *peer)
{
    const Game *game = live->room.game;
    if (!live->computers_move && game_is_computers_turn(game))
        live->computers_move =
            computer_move(live->games->computer, game, peer, play_computers_move, live);
}

Refusal live_games_change(Room *room, Change change, Peer *peer)
{
    uint32_t revision = room->game->revision;
    LiveGame *live = live_game_of(room);
    const GameTime *time = &live->games->time;
    int64_t overdue_ms = time->now - at_most(game_time_out_at(room->game), time->now);
    Refusal refusal = room_apply(room, change, time->now);
    if (refusal.code)
        return refusal;
    note_new_version(room);
    if (room_save_offer(room))
        writeback_mark_dirty(&live->games->writeback, &live->entry);
    if (room->game->revision == revision) // only an offer, or its refusal
        return GRANTED;

    if (game_phase(room->game) == PHASE_OVER) // a time-out may be applied late, on loading
        room->game->ended_at = time->date - overdue_ms / SECOND_MS;
    writeback_mark_dirty(&live->games->writeback, &live->entry);
    live->games->uncommitted_moves += change.kind == CHANGE_MOVE;
    computer_cancel(&live->computers_move); // it is for an older position
    let_computer_move(live, peer);
    return GRANTED;
}

// A watcher's arrival or departure causes no update, and does not keep a game from expiring.
static void note_presence(Room *room, Seat seat)
{
    LiveGame *live = live_game_of(room);
    if (seat == SEAT_NONE)
        return;
    if (room_update_clock(room, now_in(room)))
        note_clock_change(room);
    note_new_version(room);
    retention_touch(&live->games->retention, &live->entry.row, now_in(room));
}

static void exit_room(Follower *follower)
{
    Follower was = *follower;
    room_exit(follower, now_in(was.room));
    note_presence(was.room, was.seat);
}

void live_games_leave(Follower *follower)
{
    Room *room = follower->room;
    if (!room)
        return;
    exit_room(follower);
    live_games_close_if_empty(room);
}

void live_games_follow(Room *room, Follower *follower, Seat seat, Peer *peer)
{
    if (follower->room == room)
        exit_room(follower);
    else
        live_games_leave(follower);

    if (seat != SEAT_NONE && room->presence[seat].holder)
        room_exit(room->presence[seat].holder, now_in(room));
    room_enter(room, follower, seat);
    note_presence(room, seat);
    let_computer_move(live_game_of(room), peer);
}
