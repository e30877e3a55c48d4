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
    if (kind == CHANGE_FORFEIT)
        change = room_claim(&table->room, seat, now);
    return room_apply(&table->room, change, now).code;
}

static void open_room(Table *table, uint64_t id)
{
    Game *game = game_new((Rules){.width = 3, .height = 3, .in_a_row = 3});
    assert_non_null(game);
    game->id = id;
    room_init(&table->room, game, (Patience){CLAIM_AFTER, STALL_AFTER}, START);
    room_enter(&table->room, &table->players[SEAT_HOST], SEAT_HOST);
}

static void seat_guest(Table *table)
{
    assert_int_equal(ask(table, CHANGE_JOIN, SEAT_GUEST, 0, START), REFUSAL_NONE);
    room_enter(&table->room, &table->players[SEAT_GUEST], SEAT_GUEST);
}

TEST(a_claim_waits_until_the_opponent_has_been_away_long_enough)
{
    Table table;
    open_room(&table, 1);
    seat_guest(&table);
    int64_t left_at = START + 10 * CLAIM_AFTER;
    assert_int_equal(ask(&table, CHANGE_FORFEIT, SEAT_HOST, 0, left_at), REFUSAL_NOT_ALLOWED);
    room_exit(&table.players[SEAT_GUEST], left_at);
    assert_int_equal(room_ms_until_claim(&table.room, left_at + 1), CLAIM_AFTER - 1);
    int64_t due = left_at + CLAIM_AFTER;
    assert_int_equal(ask(&table, CHANGE_FORFEIT, SEAT_HOST, 0, due - 1), REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_FORFEIT, SEAT_HOST, 0, due), REFUSAL_NONE);
    assert_int_equal(table.room.game->ending, ENDING_ABANDONMENT);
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
    assert_int_equal(ask(&table, CHANGE_FORFEIT, SEAT_HOST, 0, START + CLAIM_AFTER),
                     REFUSAL_NOT_ALLOWED);
    free(table.room.game);
}

TEST(a_rematch_needs_both_and_leaving_takes_the_offer_back)
{
    Table table;
    open_room(&table, 1);
    seat_guest(&table);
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
    assert_true(game_is_lawful(game));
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
    open_room(&table, 1);
    seat_guest(&table);
    int64_t moved_at = START + STALL_AFTER - 1;
    assert_int_equal(ask(&table, CHANGE_FORFEIT, SEAT_GUEST, 0, moved_at), REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_MOVE, SEAT_HOST, 4, moved_at), REFUSAL_NONE);
    room_exit(&table.players[SEAT_GUEST], moved_at + 1); // dropping out and in buys no time
    room_enter(&table.room, &table.players[SEAT_GUEST], SEAT_GUEST);
    int64_t due = moved_at + STALL_AFTER;
    assert_int_equal(ask(&table, CHANGE_FORFEIT, SEAT_HOST, 0, due - 1), REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_FORFEIT, SEAT_GUEST, 0, due), REFUSAL_NOT_ALLOWED);
    assert_int_equal(ask(&table, CHANGE_FORFEIT, SEAT_HOST, 0, due), REFUSAL_NONE);
    assert_int_equal(table.room.game->forfeit, FORFEIT_STALLING);
    free(table.room.game);
}

TEST(a_clock_runs_for_the_mover_gains_its_increment_and_starts_afresh_each_round)
{
    Table table;
    open_room(&table, 1);
    Game *game = table.room.game;
    game->clock = THREE_PLUS_TWO;
    assert_int_equal(game_time_out_at(game), INT64_MAX);
    seat_guest(&table);
    assert_false(room_can_stall(&table.room));
    assert_int_equal(game_time_left_ms(game, SEAT_HOST, START + 30000), 150000);
    assert_int_equal(ask(&table, CHANGE_MOVE, SEAT_HOST, 4, START + 30000), REFUSAL_NONE);
    assert_int_equal(game_time_left_ms(game, SEAT_HOST, START + 40000), 152000);
    assert_int_equal(game_time_left_ms(game, SEAT_GUEST, START + 40000), 170000);
    assert_int_equal(game_time_left_ms(game, SEAT_GUEST, START), 180000); // after a crash

    assert_int_equal(ask(&table, CHANGE_RESIGN, SEAT_HOST, 0, START + 50000), REFUSAL_NONE);
    assert_int_equal(game_time_left_ms(game, SEAT_GUEST, START + 900000), 160000);
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        assert_int_equal(ask(&table, CHANGE_REMATCH, seat, 0, START + 900000), REFUSAL_NONE);
    assert_int_equal(game_time_out_at(game), START + 900000 + 180000);
    assert_int_equal(game_time_left_ms(game, SEAT_HOST, START + 910000), 180000);
    free(game);
}

static void end_on_time(Room *room, int64_t now)
{
    assert_int_equal(room_apply(room, room_time_out(room), now).code, REFUSAL_NONE);
}

TEST(the_table_ends_each_round_just_when_its_clock_is_out)
{
    Table tables[2];
    RoomTable rooms = {0};
    for (int i = 0; i < 2; i++) {
        open_room(&tables[i], (uint64_t)i + 1);
        tables[i].room.game->clock = THREE_PLUS_TWO;
        seat_guest(&tables[i]);
        assert_true(room_table_add(&rooms, &tables[i].room));
    }
    assert_int_equal(ask(&tables[1], CHANGE_MOVE, SEAT_HOST, 4, START + 1000), REFUSAL_NONE);
    room_exit(&tables[1].players[SEAT_GUEST], START + 1000);
    room_table_regroup(&rooms, &tables[1].room);

    const int64_t out_at[] = {START + 180000, START + 181000};
    for (int i = 0; i < 2; i++) {
        Game *game = tables[i].room.game;
        room_table_visit_timed_out(&rooms, out_at[i] - 1, end_on_time);
        assert_int_equal(game_phase(game), PHASE_PLAYING);
        assert_int_equal(rooms.no_time_out_before, out_at[i]);
        room_table_visit_timed_out(&rooms, out_at[i], end_on_time);
        assert_int_equal(game->forfeit, FORFEIT_TIME);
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
            a_clock_runs_for_the_mover_gains_its_increment_and_starts_afresh_each_round),
        cmocka_unit_test(the_table_ends_each_round_just_when_its_clock_is_out),
        cmocka_unit_test(the_table_finds_rooms_and_lists_those_with_a_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
