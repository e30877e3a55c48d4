// The rules that depend on who is there and for how long, on simulated time.
#include "unit.h"

#include "room_table.h"

#include <stdlib.h>

enum { START = 5000, CLAIM_AFTER = 60000, STALL_AFTER = 6000000 };

typedef struct {
    Room room;
    Follower players[SEAT_COUNT];
} Table;

static const GameClock THREE_PLUS_TWO = {.base_ms = 180000, .increment_ms = 2000};

static RefusalCode ask(Table *table, ChangeKind kind, Seat seat, int cell, int64_t now)
{
    static const Player GUEST = {.name = "Bob", .token = {1}};
    Change change = {.kind = kind, .seat = seat, .cell = cell, .guest = &GUEST};
    if (kind == CHANGE_CLAIM)
        change = room_claim(&table->room, seat, now);
    return room_apply(&table->room, change, now).code;
}

static void open_room(Table *table, uint64_t id)
{
    Game *game = game_new((Rules){.width = 3, .height = 3, .in_a_row = 3});
    assert_non_null(game);
    game->id = id;
    room_init(&table->room, game, (Timeouts){CLAIM_AFTER, STALL_AFTER}, START);
    room_enter(&table->room, &table->players[SEAT_HOST], SEAT_HOST);
}

static void seat_guest(Table *table)
{
    assert_int_equal(ask(table, CHANGE_JOIN, SEAT_GUEST, 0, START), REFUSAL_NONE);
    room_enter(&table->room, &table->players[SEAT_GUEST], SEAT_GUEST);
}

static void grant(Table *table, ChangeKind kind, Seat seat, int cell, int64_t now)
{
    assert_int_equal(ask(table, kind, seat, cell, now), REFUSAL_NONE);
}

// The host plays X, and is to move after one move each.
static void start_playing(Table *table)
{
    open_room(table, 1);
    seat_guest(table);
    grant(table, CHANGE_MOVE, SEAT_HOST, 8, START);
    grant(table, CHANGE_MOVE, SEAT_GUEST, 7, START);
}

TEST(a_claim_waits_until_the_opponent_has_been_away_long_enough)
{
    Table table;
    start_playing(&table);
    int64_t left_at = START + 10 * CLAIM_AFTER;
    assert_int_equal(ask(&table, CHANGE_CLAIM, SEAT_HOST, 0, left_at), REFUSAL_NOT_ALLOWED);
    room_exit(&table.players[SEAT_GUEST], left_at);
    assert_int_equal(room_ms_until_claim(&table.room, left_at + 1), CLAIM_AFTER - 1);
    int64_t due = left_at + CLAIM_AFTER;
    assert_int_equal(ask(&table, CHANGE_CLAIM, SEAT_HOST, 0, due - 1), REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_CLAIM, SEAT_HOST, 0, due), REFUSAL_NONE);
    assert_int_equal(table.room.game->ending, ENDING_ABSENCE);
    assert_int_equal(game_wins(table.room.game, SEAT_HOST), 1);
    free(table.room.game);
}

TEST(coming_back_starts_the_absence_over)
{
    Table table;
    open_room(&table, 1);
    seat_guest(&table);
    room_exit(&table.players[SEAT_GUEST], START);
    room_enter(&table.room, &table.players[SEAT_GUEST], SEAT_GUEST);
    room_exit(&table.players[SEAT_GUEST], START + CLAIM_AFTER - 1);
    assert_int_equal(ask(&table, CHANGE_CLAIM, SEAT_HOST, 0, START + CLAIM_AFTER),
                     REFUSAL_NOT_ALLOWED);
    free(table.room.game);
}

TEST(a_rematch_needs_both_and_leaving_takes_the_offer_back)
{
    Table table;
    start_playing(&table);
    const Game *game = table.room.game;
    assert_int_equal(ask(&table, CHANGE_RESIGN, SEAT_HOST, 0, START), REFUSAL_NONE);
    assert_int_equal(ask(&table, CHANGE_REMATCH, SEAT_GUEST, 0, START), REFUSAL_NONE);
    room_exit(&table.players[SEAT_GUEST], START);
    assert_int_equal(ask(&table, CHANGE_REMATCH, SEAT_HOST, 0, START), REFUSAL_NONE);
    assert_int_equal(game->round, 1);
    room_enter(&table.room, &table.players[SEAT_GUEST], SEAT_GUEST);
    assert_int_equal(ask(&table, CHANGE_REMATCH, SEAT_GUEST, 0, START), REFUSAL_NONE);
    assert_int_equal(game->round, 2);
    assert_int_equal(game_mark(game, SEAT_GUEST), MARK_X);
    assert_true(game_is_valid(game));
    free(table.room.game);
}

TEST(people_get_no_analysis_until_their_round_is_over)
{
    Table table;
    Board board;
    open_room(&table, 1);
    seat_guest(&table);
    assert_int_equal(ask(&table, CHANGE_MOVE, SEAT_HOST, 4, START), REFUSAL_NONE);
    assert_int_equal(room_position_to_analyze(&table.room, 1, &board).code, REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_RESIGN, SEAT_HOST, 0, START), REFUSAL_NONE);
    assert_int_equal(room_position_to_analyze(&table.room, 2, &board).code, REFUSAL_INVALID);
    assert_int_equal(room_position_to_analyze(&table.room, 1, &board).code, REFUSAL_NONE);
    assert_int_equal(board.cells[4], MARK_X);
    free(table.room.game);
}

TEST(only_the_person_on_the_move_can_stall)
{
    Table table;
    start_playing(&table);
    int64_t moved_at = START + STALL_AFTER - 1;
    assert_int_equal(ask(&table, CHANGE_CLAIM, SEAT_GUEST, 0, moved_at), REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_MOVE, SEAT_HOST, 4, moved_at), REFUSAL_NONE);
    room_exit(&table.players[SEAT_GUEST], moved_at + 1); // dropping out and in buys no time
    room_enter(&table.room, &table.players[SEAT_GUEST], SEAT_GUEST);
    int64_t due = moved_at + STALL_AFTER;
    assert_int_equal(ask(&table, CHANGE_CLAIM, SEAT_HOST, 0, due - 1), REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_CLAIM, SEAT_GUEST, 0, due), REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_CLAIM, SEAT_HOST, 0, due), REFUSAL_NONE);
    assert_int_equal(table.room.game->ending, ENDING_STALLING);
    free(table.room.game);
}

// The host plays X. `cells` are played at START, and end with NO_CELL.
static Game *start_with_clock(Table *table, uint64_t id, const int *cells)
{
    open_room(table, id);
    Game *game = table->room.game;
    game->clock = THREE_PLUS_TWO;
    seat_guest(table);
    for (; *cells != NO_CELL; cells++)
        grant(table, CHANGE_MOVE, game_seat_to_move(game), *cells, START);
    return game;
}

static void assert_clocks(const Game *game, int64_t now, uint32_t host_ms, uint32_t guest_ms)
{
    assert_int_equal(game_time_left_ms(game, SEAT_HOST, now), host_ms);
    assert_int_equal(game_time_left_ms(game, SEAT_GUEST, now), guest_ms);
}

TEST(a_clock_starts_after_its_first_move_gains_its_increment_and_is_reset_each_round)
{
    Table table;
    Game *game = start_with_clock(&table, 1, (int[]){NO_CELL});
    assert_false(room_can_stall(&table.room));
    assert_clocks(game, START + 9000, 180000, 180000);
    grant(&table, CHANGE_MOVE, SEAT_HOST, 4, START + 10000);
    grant(&table, CHANGE_MOVE, SEAT_GUEST, 0, START + 20000);
    assert_clocks(game, START + 30000, 172000, 182000);
    grant(&table, CHANGE_MOVE, SEAT_HOST, 1, START + 30000);
    assert_clocks(game, START + 40000, 174000, 172000);

    grant(&table, CHANGE_RESIGN, SEAT_HOST, 0, START + 50000);
    assert_clocks(game, START + 900000, 174000, 162000);
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        grant(&table, CHANGE_REMATCH, seat, 0, START + 900000);
    assert_clocks(game, START + 910000, 180000, 180000);
    free(game);
}

TEST(a_round_is_aborted_without_a_first_move_in_30_seconds_or_the_base_time)
{
    for (int i = 0; i < 4; i++) {
        Table table;
        Game *game = start_with_clock(&table, 1, (int[]){i % 2 ? 4 : NO_CELL, NO_CELL});
        game->clock.base_ms = i < 2 ? 1000 : 45000;
        int64_t due = START + (i < 2 ? 30000 : 45000);
        assert_int_equal(ask(&table, CHANGE_TIME_OUT, 0, 0, due - 1), REFUSAL_NOT_ALLOWED);
        grant(&table, CHANGE_TIME_OUT, 0, 0, due);
        assert_int_equal(game->ending, ENDING_WITHDRAWN);
        assert_true(game_is_valid(game));
        for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
            grant(&table, CHANGE_REMATCH, seat, 0, due);
        assert_int_equal(game->round, 2);
        assert_int_equal(game_wins(game, 0) + game_wins(game, 1) + game_draws(game), 0);
        free(game);
    }
}

TEST(a_loss_on_time_that_would_now_be_a_draw_or_aborted_is_still_valid)
{
    const int *rounds[] = {(int[]){NO_CELL}, (int[]){4, 0, 2, 6, 3, 5, 1, 7, NO_CELL}};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        Table table;
        Game *game = start_with_clock(&table, 1, rounds[i]);
        game->ending = ENDING_TIME;
        game->winner = MARK_O;
        assert_true(game_is_valid(game));
        free(game);
    }
}

TEST(a_take_back_restores_both_clocks)
{
    Table table;
    Game *game = start_with_clock(&table, 1, (int[]){4, 0, NO_CELL});
    grant(&table, CHANGE_MOVE, SEAT_HOST, 1, START + 10000);
    grant(&table, CHANGE_MOVE, SEAT_GUEST, 7, START + 30000);
    const uint32_t restored[] = {182000, 180000};
    for (int i = 0; i < 2; i++) {
        int64_t now = START + 50000 + i * 1000;
        Change accept = {.kind = CHANGE_TAKEBACK, .seat = SEAT_GUEST, .action = OFFER_ACCEPT};
        grant(&table, CHANGE_TAKEBACK, SEAT_HOST, 0, now);
        assert_int_equal(room_apply(&table.room, accept, now).code, REFUSAL_NONE);
        assert_int_equal(game->move_count, 2 - 2 * i);
        assert_clocks(game, now, restored[i], restored[i]);
    }
    free(game);
}

TEST(undo_at_one_keyboard_makes_no_time)
{
    Table table;
    Game *game = start_with_clock(&table, 1, (int[]){4, 0, NO_CELL});
    game->is_together = true;
    for (int i = 1; i <= 3; i++) {
        grant(&table, CHANGE_MOVE, SEAT_HOST, 1, START + i * 1000);
        grant(&table, CHANGE_UNDO, SEAT_HOST, 0, START + i * 1000);
        assert_clocks(game, START + i * 1000, 182000 - (uint32_t)i * 1000, 182000);
    }
    grant(&table, CHANGE_UNDO, SEAT_HOST, 0, START + 3000);
    grant(&table, CHANGE_UNDO, SEAT_HOST, 0, START + 3000);
    assert_clocks(game, START + 3000, 179000, 180000);
    free(game);
}

TEST(after_an_outage_a_clock_waits_five_seconds_at_most_for_its_player)
{
    Table table;
    Game *game = start_with_clock(&table, 1, (int[]){4, 0, NO_CELL});
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        room_exit(&table.players[seat], START);
    GameTime time = {.now = START + 9999};
    game_time_recover(&time);
    assert_true(room_begin_grace(&table.room, &time));
    assert_clocks(game, START + 15000, 172000, 182000);
    assert_clocks(game, START + 16000, 171000, 182000);

    room_enter(&table.room, &table.players[SEAT_HOST], SEAT_HOST);
    assert_true(room_update_clock(&table.room, START + 11000));
    grant(&table, CHANGE_MOVE, SEAT_HOST, 1, START + 12000);
    assert_false(room_update_clock(&table.room, START + 13000)); // the guest is still away
    assert_clocks(game, START + 15000, 173000, 182000);
    assert_clocks(game, START + 16000, 173000, 181000);
    free(game);
}

TEST(a_player_whose_link_closed_during_the_outage_is_waited_for_too)
{
    Table table;
    Game *game = start_with_clock(&table, 1, (int[]){4, 0, NO_CELL});
    GameTime time = {.now = START + 9999};
    game_time_recover(&time);
    assert_false(room_begin_grace(&table.room, &time));
    room_exit(&table.players[SEAT_HOST], time.now);
    assert_true(room_update_clock(&table.room, time.now));
    assert_clocks(game, START + 15000, 172000, 182000);
    assert_clocks(game, START + 16000, 171000, 182000);
    free(game);
}

TEST(game_time_leaves_out_a_late_wake_up_and_an_outage)
{
    GameTime time = {.now = 0, .monotonic = START};
    assert_false(game_time_advance(&time, START + 130, START + CLOCK_TICK_MS));
    assert_int_equal(time.now, 130);
    assert_true(game_time_advance(&time, START + 3130, START + 130 + CLOCK_TICK_MS));
    assert_int_equal(time.now, 130);
    time.is_stopped = true;
    assert_false(game_time_advance(&time, START + 9000, INT64_MAX));
    assert_int_equal(time.now, 130);
    game_time_recover(&time);
    assert_false(game_time_advance(&time, START + 69000, INT64_MAX)); // idle, not held up
    assert_int_equal(time.now, time.recovered_at + 60000);
}

static void end_on_time(Room *room)
{
    Change change = {.kind = CHANGE_TIME_OUT};
    assert_int_equal(room_apply(room, change, game_time_out_at(room->game)).code, REFUSAL_NONE);
}

TEST(the_table_ends_each_round_just_when_its_clock_is_out)
{
    Table tables[2];
    RoomTable rooms = {0};
    for (int i = 0; i < 2; i++) {
        start_with_clock(&tables[i], (uint64_t)i + 1, (int[]){4, 0, NO_CELL});
        assert_true(room_table_add(&rooms, &tables[i].room));
    }
    grant(&tables[1], CHANGE_MOVE, SEAT_HOST, 1, START + 1000);
    room_exit(&tables[1].players[SEAT_GUEST], START + 1000);
    room_table_regroup(&rooms, &tables[1].room);

    const int64_t out_at[] = {START + 182000, START + 183000};
    for (int i = 0; i < 2; i++) {
        Game *game = tables[i].room.game;
        room_table_visit_timed_out(&rooms, out_at[i] - 1, end_on_time);
        assert_int_equal(game_phase(game), PHASE_PLAYING);
        assert_int_equal(rooms.no_time_out_before, out_at[i]);
        room_table_visit_timed_out(&rooms, out_at[i], end_on_time);
        assert_int_equal(game->ending, ENDING_TIME);
        assert_int_equal(game->winner, i == 0 ? MARK_O : MARK_X);
        room_table_remove(&rooms, &tables[i].room);
        free(game);
    }
    room_table_clear(&rooms);
}

TEST(the_table_finds_rooms_and_lists_those_with_a_player)
{
    static const uint64_t IDS[] = {7, 2, 5};
    Table tables[3];
    RoomTable rooms = {0};
    for (int i = 0; i < 3; i++) {
        open_room(&tables[i], IDS[i]);
        if (IDS[i] == 2)
            seat_guest(&tables[i]);
        if (IDS[i] == 5)
            room_exit(&tables[i].players[SEAT_HOST], START);
        assert_true(room_table_add(&rooms, &tables[i].room));
    }
    assert_ptr_equal(room_table_find(&rooms, 5), &tables[2].room);
    assert_null(room_table_find(&rooms, 6));
    assert_ptr_equal(room_table_next_listed(&rooms, 0, PUBLIC_GROUPS), &tables[1].room);
    assert_ptr_equal(room_table_next_listed(&rooms, 2, PUBLIC_GROUPS), &tables[0].room);
    assert_ptr_equal(room_table_next_listed(&rooms, 0, WAITING_GROUPS), &tables[0].room);
    room_table_remove(&rooms, &tables[0].room);
    assert_null(room_table_next_listed(&rooms, 2, PUBLIC_GROUPS));
    room_table_clear(&rooms);
    for (int i = 0; i < 3; i++)
        free(tables[i].room.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_claim_waits_until_the_opponent_has_been_away_long_enough),
        cmocka_unit_test(coming_back_starts_the_absence_over),
        cmocka_unit_test(a_rematch_needs_both_and_leaving_takes_the_offer_back),
        cmocka_unit_test(people_get_no_analysis_until_their_round_is_over),
        cmocka_unit_test(only_the_person_on_the_move_can_stall),
        cmocka_unit_test(
            a_clock_starts_after_its_first_move_gains_its_increment_and_is_reset_each_round),
        cmocka_unit_test(a_round_is_aborted_without_a_first_move_in_30_seconds_or_the_base_time),
        cmocka_unit_test(a_loss_on_time_that_would_now_be_a_draw_or_aborted_is_still_valid),
        cmocka_unit_test(a_take_back_restores_both_clocks),
        cmocka_unit_test(undo_at_one_keyboard_makes_no_time),
        cmocka_unit_test(after_an_outage_a_clock_waits_five_seconds_at_most_for_its_player),
        cmocka_unit_test(a_player_whose_link_closed_during_the_outage_is_waited_for_too),
        cmocka_unit_test(game_time_leaves_out_a_late_wake_up_and_an_outage),
        cmocka_unit_test(the_table_ends_each_round_just_when_its_clock_is_out),
        cmocka_unit_test(the_table_finds_rooms_and_lists_those_with_a_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
