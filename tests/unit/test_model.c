// The client's session and its link, on simulated time. The tests play the daemon's part.
#include "fake_daemon.h"
#include "home.h"
#include "unit.h"

#include "clock.h"
#include "paths.h"
#include "records/history.h"
#include "session/model.h"
#include "session/notify.h"
#include "session/seats.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GAME_ID = 7, INSTANCE = 1234, CELLS = 9, MINUTE_MS = 60000, DAY_S = 86400 };

static struct event_base *base;
static Options options;
static Model *model;
static const ModelView *view;
static int event_counts[MODEL_FAILED + 1];
static Phrase last_message;

// What the daemon says of the game.
static struct {
    WireGame game;
    WireRules rules;
    WirePlayer x, o;
    WireClock clock;
    Ttt__V1__Mark cells[CELLS];
    uint32_t moves[CELLS];
} held;

static void on_event(void *context, ModelEvent event)
{
    (void)context;
    event_counts[event]++;
    if (*view->message.text)
        last_message = view->message;
}

static void assert_told(const char *text)
{
    fake_daemon_pass_time(0);
    if (!strstr(last_message.text, text))
        fail_msg("told '%s', and not '%s'", last_message.text, text);
}

// `moves` are cells as digits from 0. The player is X.
static void set_position(const char *moves, uint32_t revision)
{
    WireGame *game = &held.game;
    memset(held.cells, 0, sizeof held.cells);
    for (game->n_moves = 0; moves[game->n_moves]; game->n_moves++) {
        held.moves[game->n_moves] = (uint32_t)(moves[game->n_moves] - '0');
        held.cells[held.moves[game->n_moves]] = (Ttt__V1__Mark)mark_of_ply((int)game->n_moves);
    }
    game->revision = revision;
    game->phase = TTT__V1__GAME__PHASE__PLAYING;
    game->to_move = (Ttt__V1__Mark)mark_of_ply((int)game->n_moves);
    game->winner = TTT__V1__MARK__MARK_NONE;
    game->ending = TTT__V1__GAME__ENDING__ENDING_UNSPECIFIED;
}

static void set_won(const char *moves, uint32_t revision)
{
    set_position(moves, revision);
    held.game.phase = TTT__V1__GAME__PHASE__OVER;
    held.game.to_move = TTT__V1__MARK__MARK_NONE;
    held.game.winner = TTT__V1__MARK__MARK_X;
    held.game.ending = TTT__V1__GAME__ENDING__LINE;
    held.game.can_undo = true;
}

static void respond(uint32_t id, WireErrorCode code)
{
    WireError error = wire_error(code, "");
    WireStatus status = TTT__V1__STATUS__INIT;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.id = id;
    response.error = code ? &error : NULL;
    response.game = code == WIRE_ERROR(NO_GAME) ? NULL : &held.game;
    response.peeked = response.game;
    response.status = &status;
    response.token = (ProtobufCBinaryData){TOKEN_SIZE, (uint8_t *)"0123456789abcdef"};
    fake_daemon_send(&response);
}

static void send_update(void)
{
    respond(0, 0);
}

static const WireRequest *expect(Ttt__V1__Request__KindCase kind)
{
    const WireRequest *request = fake_daemon_next_request();
    assert_non_null(request);
    assert_int_equal(request->kind_case, kind);
    return request;
}

static void answer(Ttt__V1__Request__KindCase kind, WireErrorCode code)
{
    respond(expect(kind)->id, code);
}

static void grant(Ttt__V1__Request__KindCase kind)
{
    answer(kind, 0);
}

static void expect_no_request(void)
{
    assert_null(fake_daemon_next_request());
}

static void reconnect(void)
{
    fake_daemon_close_connections();
    fake_daemon_pass_time(2000);
}

static size_t saved_rounds(void)
{
    History history = {0};
    assert_true(history_read(&history));
    size_t count = history.count;
    history_free(&history);
    return count;
}

static size_t saved_seats(void)
{
    SeatList seats;
    assert_true(seat_list_read(&seats));
    free(seats.items);
    return seats.count;
}

static Seat newest_seat(void)
{
    SeatList seats;
    assert_true(seat_list_read(&seats) && seats.count > 0);
    Seat seat = seats.items[0];
    free(seats.items);
    return seat;
}

static Seat save_seat(uint64_t store_id)
{
    Seat seat = {.address = options.address, .store_id = store_id, .game_id = GAME_ID};
    assert_true(seat_save(&seat));
    return seat;
}

static void ignore(__attribute__((unused)) void *context)
{
}

static void run(Command command)
{
    options.command = command;
    model_free(model);
    model = model_new(&options, base, on_event, ignore, NULL);
    view = model_view(model);
    model_run_command(model);
}

static void start_game(const char *moves)
{
    set_position(moves, 1);
    run(COMMAND_PLAY);
    grant(WIRE_KIND(NEW_GAME));
}

static void start_game_against_a_person(const char *moves)
{
    held.o.level_number = LEVEL_PERSON;
    options.setup.against_person = true;
    start_game(moves);
}

static void win(void)
{
    start_game("0314");
    model_move(model, 2);
    set_won("03142", 2);
    grant(WIRE_KIND(MOVE));
}

static int set_up(void **state)
{
    (void)state;
    home_reset();
    base = event_base_new();
    options = (Options){.setup.level = LEVEL_CLASSIC,
                        .address = fake_daemon_start(base),
                        .address_source = ADDRESS_FROM_ENVIRONMENT};
    memset(event_counts, 0, sizeof event_counts);
    last_message = (Phrase){""};
    ttt__v1__rules__init(&held.rules);
    held.rules.width = held.rules.height = held.rules.in_a_row = 3;
    ttt__v1__player__init(&held.x);
    held.x.connected = true;
    held.o = held.x;
    held.o.level_number = LEVEL_CLASSIC;
    ttt__v1__clock__init(&held.clock);
    WireGame *game = &held.game;
    ttt__v1__game__init(game);
    game->id = GAME_ID;
    game->instance = INSTANCE;
    game->round = 1;
    game->rules = &held.rules;
    game->n_cells = CELLS;
    game->cells = held.cells;
    game->moves = held.moves;
    game->you = TTT__V1__MARK__MARK_X;
    game->x = &held.x;
    game->o = &held.o;
    set_position("", 1);
    return base ? 0 : -1;
}

static int tear_down(void **state)
{
    (void)state;
    model_free(model);
    model = NULL;
    fake_daemon_stop();
    event_base_free(base);
    return 0;
}

// Playing

TEST(a_move_shows_at_once_and_a_second_click_is_ignored)
{
    start_game("");
    model_move(model, 4);
    model_move(model, 5);
    assert_int_equal(view->pending_cell, 4);
    uint32_t move = expect(WIRE_KIND(MOVE))->id;
    expect_no_request();
    set_position("40", 2);
    respond(move, 0);
    assert_int_equal(view->pending_cell, NO_CELL);
    assert_false(model_is_busy(model));
}

TEST(a_move_without_a_reply_is_sent_again_and_is_not_reported_as_stale)
{
    start_game("");
    model_move(model, 4);
    expect(WIRE_KIND(MOVE));
    reconnect();
    set_position("40", 2);
    grant(WIRE_KIND(RESUME));
    assert_int_equal(view->link, LINK_LOST);
    const WireRequest *again = expect(WIRE_KIND(MOVE));
    assert_int_equal(again->move->revision, 1);
    respond(again->id, WIRE_ERROR(STALE));
    assert_int_equal(view->link, LINK_UP);
    assert_int_equal(event_counts[MODEL_REFUSED], 0);
}

TEST(a_clock_ticks_each_second_unless_the_daemon_has_stopped_it)
{
    held.game.clock = &held.clock;
    held.clock.base_ms = held.x.time_left_ms = 60000;
    start_game_against_a_person("40");
    fake_daemon_pass_time(999);
    assert_int_equal(event_counts[MODEL_TICK], 0);
    fake_daemon_pass_time(1);
    assert_int_equal(view->countdowns.clock_seconds[MARK_X], 59);
    held.game.clock_stopped = true;
    send_update();
    fake_daemon_pass_time(5000);
    assert_int_equal(view->countdowns.clock_seconds[MARK_X], 60);
    assert_int_equal(event_counts[MODEL_TICK], 1);
}

TEST(an_answer_names_the_offer_and_the_revision_that_the_player_saw)
{
    held.o.offer = TTT__V1__OFFER__KIND__DRAW;
    start_game_against_a_person("40");
    model_offer(model, OFFER_DRAW);
    const Ttt__V1__Offer *offer = expect(WIRE_KIND(OFFER))->offer;
    assert_int_equal(offer->action, TTT__V1__OFFER__ACTION__ACCEPT);
    assert_int_equal(offer->kind, OFFER_DRAW);
    assert_int_equal(offer->revision, 1);
}

TEST(a_rematch_is_offered_again_on_a_new_connection_unless_it_was_declined)
{
    start_game_against_a_person("0314");
    set_won("03142", 2);
    send_update();
    for (int sent = 0; sent < 2; sent++) {
        if (sent == 0)
            model_rematch(model);
        held.x.offer = TTT__V1__OFFER__KIND__REMATCH;
        grant(WIRE_KIND(REMATCH));
        held.x.offer = 0;
        held.x.declined_offer = sent == 1 ? TTT__V1__OFFER__KIND__REMATCH : 0;
        reconnect();
        grant(WIRE_KIND(RESUME));
    }
    expect_no_request();
}

static int bells_at_the_next_move(const char *moves, uint32_t revision)
{
    int terminal = dup(STDOUT_FILENO);
    int capture = memfd_create("terminal", 0);
    assert_true(fflush(stdout) == 0 && dup2(capture, STDOUT_FILENO) >= 0);
    set_position(moves, revision);
    send_update();
    assert_true(dup2(terminal, STDOUT_FILENO) >= 0);
    off_t size = lseek(capture, 0, SEEK_END);
    close(capture);
    close(terminal);
    return (int)size;
}

TEST(a_focus_in_silences_the_bell_only_for_ten_seconds_after_a_key)
{
    start_game_against_a_person("4");
    notify_enable(true, false);
    notify_note_focus(true);
    fake_daemon_pass_time(9000);
    assert_int_equal(bells_at_the_next_move("40", 2), 0);
    fake_daemon_pass_time(1000);
    assert_int_equal(bells_at_the_next_move("4012", 4), 1);
    notify_note_input();
    assert_int_equal(bells_at_the_next_move("401235", 6), 0);
    notify_enable(false, false);
}

// Saved rounds

TEST(a_round_is_saved_once_and_its_seat_goes_with_the_player)
{
    win();
    send_update();
    assert_int_equal(saved_rounds(), 1);
    assert_string_equal(model_leave(model).text, "");
    assert_int_equal(saved_seats(), 0);
}

TEST(an_undo_removes_the_round_even_if_its_reply_never_comes)
{
    win();
    model_undo(model);
    send_update();
    model_leave(model);
    assert_int_equal(saved_rounds(), 0);
    assert_int_equal(saved_seats(), 1);
}

TEST(a_refused_undo_keeps_the_round)
{
    win();
    model_undo(model);
    answer(WIRE_KIND(UNDO), WIRE_ERROR(NOT_ALLOWED));
    assert_int_equal(saved_rounds(), 1);
}

TEST(a_restore_neither_removes_nor_replaces_a_round)
{
    win();
    reconnect();
    set_position("0314", 1);
    grant(WIRE_KIND(RESUME));
    assert_told("earlier state");
    assert_int_equal(saved_rounds(), 1);
    set_won("0314862", 2);
    send_update();
    assert_int_equal(saved_rounds(), 2);
}

TEST(a_round_that_cannot_be_saved_keeps_its_seat_and_is_saved_later)
{
    char rounds[PATH_MAX];
    assert_true(history_directory(rounds) && rmdir(rounds) == 0 && mkfifo(rounds, 0) == 0);
    win();
    assert_told("Cannot keep your finished rounds");
    model_leave(model);
    assert_int_equal(saved_seats(), 1);
    assert_int_equal(unlink(rounds), 0);
    set_position("", 1);
    model_start(model, &options.setup, NO_CELL);
    grant(WIRE_KIND(NEW_GAME));
    assert_int_equal(saved_rounds(), 1);
}

TEST(a_round_that_could_not_be_saved_is_tried_again_at_the_exit)
{
    char rounds[PATH_MAX];
    assert_true(history_directory(rounds) && rmdir(rounds) == 0 && mkfifo(rounds, 0) == 0);
    win();
    assert_told("Cannot keep your finished rounds");
    model_leave(model);
    assert_int_equal(unlink(rounds), 0);
    model_free(model);
    model = NULL;
    assert_true(path_make_directory(rounds));
    assert_int_equal(saved_rounds(), 1);
}

TEST(a_round_is_dated_when_it_ended)
{
    const time_t an_hour_ago = time(NULL) - 3600;
    held.game.ended_at = (uint64_t)an_hour_ago;
    win();
    History history = {0};
    assert_true(history_read(&history));
    assert_int_equal(history.rounds[0].facts.ended_ms / SECOND_MS, an_hour_ago);
    history_free(&history);
}

// Joining

TEST(a_seat_is_on_disk_before_the_join_is_sent_and_goes_if_that_is_refused)
{
    options.game_id = GAME_ID;
    run(COMMAND_JOIN);
    grant(WIRE_KIND(PING));
    uint32_t join = expect(WIRE_KIND(JOIN))->id;
    assert_int_equal(saved_seats(), 1);
    respond(join, WIRE_ERROR(NO_SEAT));
    assert_told("no free seat");
    assert_int_equal(saved_seats(), 0);
}

TEST(a_join_that_was_sent_twice_keeps_its_seat_if_another_store_refuses_it)
{
    options.game_id = GAME_ID;
    run(COMMAND_JOIN);
    grant(WIRE_KIND(PING));
    expect(WIRE_KIND(JOIN));
    reconnect();
    fake_daemon_set_store(FAKE_STORE_ID + 1);
    answer(WIRE_KIND(JOIN), WIRE_ERROR(NO_GAME));
    assert_int_equal(saved_seats(), 1);
}

TEST(a_watcher_comes_back_only_to_the_same_game)
{
    options.game_id = GAME_ID;
    held.game.you = TTT__V1__MARK__MARK_NONE;
    run(COMMAND_WATCH);
    grant(WIRE_KIND(WATCH));
    reconnect();
    const WireRequest *watch = expect(WIRE_KIND(WATCH));
    assert_int_equal(watch->watch->instance, INSTANCE);
    respond(watch->id, WIRE_ERROR(NO_GAME));
    assert_told("no longer has game 7");
}

// Outages

TEST(a_script_outlasts_a_store_that_refuses_for_ten_minutes)
{
    start_game_against_a_person("");
    model_move(model, 4);
    for (int waited_ms = 0; waited_ms < 10 * MINUTE_MS; waited_ms += 2000) {
        expect(WIRE_KIND(MOVE));
        respond(0, WIRE_ERROR(STORAGE));
        fake_daemon_pass_time(2000);
        grant(WIRE_KIND(RESUME));
    }
    set_position("4", 2);
    grant(WIRE_KIND(MOVE));
    assert_told("Reconnected.");
    assert_int_equal(event_counts[MODEL_FAILED] + event_counts[MODEL_REFUSED], 0);
}

TEST(a_script_outlasts_a_daemon_that_is_full_for_ten_minutes)
{
    start_game_against_a_person("");
    for (int waited_ms = 0; waited_ms < 10 * MINUTE_MS; waited_ms += 2000) {
        respond(0, WIRE_ERROR(BUSY));
        fake_daemon_pass_time(2000);
        expect(WIRE_KIND(RESUME));
    }
    reconnect();
    grant(WIRE_KIND(RESUME));
    assert_int_equal(view->link, LINK_UP);
}

TEST(a_player_whose_resume_is_refused_for_now_keeps_trying)
{
    start_game_against_a_person("");
    reconnect();
    for (int waited_ms = 0; waited_ms < 10 * MINUTE_MS; waited_ms += 2000) {
        answer(WIRE_KIND(RESUME), waited_ms % 4000 ? WIRE_ERROR(BUSY) : WIRE_ERROR(STORAGE));
        fake_daemon_pass_time(2000);
    }
    assert_int_equal(view->link, LINK_LOST);
    grant(WIRE_KIND(RESUME));
    assert_told("Reconnected.");
}

TEST(the_clock_stands_still_while_the_store_refuses)
{
    held.game.clock = &held.clock;
    held.clock.base_ms = held.x.time_left_ms = 60000;
    start_game_against_a_person("40");
    fake_daemon_pass_time(5000);
    respond(0, WIRE_ERROR(STORAGE));
    fake_daemon_pass_time(7000);
    assert_int_equal(view->countdowns.clock_seconds[MARK_X], 55);
    grant(WIRE_KIND(RESUME));
    fake_daemon_pass_time(1000);
    assert_int_equal(view->countdowns.clock_seconds[MARK_X], 59);
}

TEST(the_opponent_hears_of_a_store_that_refuses_once_for_each_move)
{
    start_game_against_a_person("4");
    for (int tries = 0; tries < 6; tries++) {
        set_position("4", tries < 3 ? 1 : 2);
        send_update();
        last_message = (Phrase){""};
        respond(0, WIRE_ERROR(STORAGE));
        fake_daemon_pass_time(2000);
        grant(WIRE_KIND(RESUME));
        assert_string_equal(last_message.text, tries % 3 == 0 ? "Reconnected." : "");
    }
}

TEST(a_script_ends_after_a_minute_of_silence_and_keeps_its_seat)
{
    start_game("");
    fake_daemon_set_silent(true);
    fake_daemon_close_connections();
    fake_daemon_pass_time(MINUTE_MS - 1000);
    assert_int_equal(event_counts[MODEL_FAILED], 0);
    fake_daemon_pass_time(1000);
    assert_int_equal(event_counts[MODEL_FAILED], 1);
    assert_told("has not answered for a minute");
    assert_told("resume 7");
    assert_int_equal(saved_seats(), 1);
}

TEST(a_terminal_waits_through_an_hour_of_silence_and_then_plays_its_move)
{
    options.is_attended = true;
    start_game_against_a_person("");
    fake_daemon_set_silent(true);
    model_move(model, 4);
    int told_before = event_counts[MODEL_LINK];
    fake_daemon_pass_time(INT64_C(60) * MINUTE_MS);
    assert_told("Still trying");
    assert_int_equal(event_counts[MODEL_LINK] - told_before, 2);
    fake_daemon_set_silent(false);
    reconnect();
    grant(WIRE_KIND(RESUME));
    set_position("4", 2);
    grant(WIRE_KIND(MOVE));
    assert_int_equal(view->link, LINK_UP);
    assert_int_equal(view->game.moves.count, 1);
}

// Resuming

static void resume_a_game_that_is_gone(void)
{
    run(COMMAND_RESUME);
    answer(WIRE_KIND(PEEK), WIRE_ERROR(NO_GAME));
    assert_told("no unfinished game");
}

static void retire_days_ago(int days)
{
    Seat seat = newest_seat();
    assert_int_equal(seat_open(&seat), SEAT_OPENED);
    assert_int_not_equal(seat.retired_at, 0);
    seat.retired_at -= (uint64_t)days * DAY_S;
    assert_true(seat_save(&seat));
    seat_close(&seat);
}

TEST(a_seat_whose_game_is_gone_is_removed_only_after_a_month)
{
    Seat seat = save_seat(FAKE_STORE_ID);
    seat_close(&seat);
    resume_a_game_that_is_gone();
    retire_days_ago(30);
    resume_a_game_that_is_gone();
    retire_days_ago(2);
    resume_a_game_that_is_gone();
    assert_int_equal(saved_seats(), 0);
}

TEST(a_game_that_comes_back_starts_the_month_anew)
{
    Seat seat = save_seat(FAKE_STORE_ID);
    seat_close(&seat);
    resume_a_game_that_is_gone();
    retire_days_ago(40);
    run(COMMAND_RESUME);
    grant(WIRE_KIND(PEEK));
    resume_a_game_that_is_gone();
    assert_int_equal(saved_seats(), 1);
}

TEST(resume_takes_a_seat_over_and_the_old_holder_cannot_remove_it)
{
    Seat other = save_seat(FAKE_STORE_ID);
    run(COMMAND_RESUME);
    grant(WIRE_KIND(PEEK));
    uint32_t resume = expect(WIRE_KIND(RESUME))->id;
    assert_false(seat_is_taken_over(&other));
    respond(resume, 0);
    assert_true(seat_is_taken_over(&other));
    seat_remove(&other);
    assert_int_equal(saved_seats(), 1);
}

TEST(resume_disturbs_no_terminal_whose_round_is_over)
{
    Seat other = save_seat(FAKE_STORE_ID);
    set_won("03142", 2);
    run(COMMAND_RESUME);
    grant(WIRE_KIND(PEEK));
    expect_no_request();
    assert_told("no unfinished game");
    seat_close(&other);
}

TEST(a_backup_in_which_the_game_is_finished_costs_no_seat)
{
    Seat seat = save_seat(FAKE_STORE_ID);
    seat_close(&seat);
    set_won("03142", 2);
    run(COMMAND_RESUME);
    grant(WIRE_KIND(PEEK));
    assert_told("no unfinished game");
    set_position("4", 4);
    held.game.round = 2;
    run(COMMAND_RESUME);
    grant(WIRE_KIND(PEEK));
    grant(WIRE_KIND(RESUME));
    assert_int_equal(view->game.round, 2);
}

TEST(a_seat_that_was_taken_over_while_the_link_was_down_is_not_taken_back)
{
    start_game("");
    Seat other = newest_seat();
    assert_int_equal(seat_open(&other), SEAT_IN_USE);
    assert_true(seat_take_over(&other));
    reconnect();
    expect_no_request();
    assert_told("resumed in another terminal");
    seat_close(&other);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_move_shows_at_once_and_a_second_click_is_ignored),
        CASE(a_move_without_a_reply_is_sent_again_and_is_not_reported_as_stale),
        CASE(a_clock_ticks_each_second_unless_the_daemon_has_stopped_it),
        CASE(an_answer_names_the_offer_and_the_revision_that_the_player_saw),
        CASE(a_rematch_is_offered_again_on_a_new_connection_unless_it_was_declined),
        CASE(a_focus_in_silences_the_bell_only_for_ten_seconds_after_a_key),
        CASE(a_round_is_saved_once_and_its_seat_goes_with_the_player),
        CASE(an_undo_removes_the_round_even_if_its_reply_never_comes),
        CASE(a_refused_undo_keeps_the_round),
        CASE(a_restore_neither_removes_nor_replaces_a_round),
        CASE(a_round_that_cannot_be_saved_keeps_its_seat_and_is_saved_later),
        CASE(a_round_that_could_not_be_saved_is_tried_again_at_the_exit),
        CASE(a_round_is_dated_when_it_ended),
        CASE(a_seat_is_on_disk_before_the_join_is_sent_and_goes_if_that_is_refused),
        CASE(a_join_that_was_sent_twice_keeps_its_seat_if_another_store_refuses_it),
        CASE(a_watcher_comes_back_only_to_the_same_game),
        CASE(a_script_outlasts_a_store_that_refuses_for_ten_minutes),
        CASE(a_script_outlasts_a_daemon_that_is_full_for_ten_minutes),
        CASE(a_player_whose_resume_is_refused_for_now_keeps_trying),
        CASE(the_clock_stands_still_while_the_store_refuses),
        CASE(the_opponent_hears_of_a_store_that_refuses_once_for_each_move),
        CASE(a_script_ends_after_a_minute_of_silence_and_keeps_its_seat),
        CASE(a_terminal_waits_through_an_hour_of_silence_and_then_plays_its_move),
        CASE(a_seat_whose_game_is_gone_is_removed_only_after_a_month),
        CASE(a_game_that_comes_back_starts_the_month_anew),
        CASE(resume_takes_a_seat_over_and_the_old_holder_cannot_remove_it),
        CASE(resume_disturbs_no_terminal_whose_round_is_over),
        CASE(a_backup_in_which_the_game_is_finished_costs_no_seat),
        CASE(a_seat_that_was_taken_over_while_the_link_was_down_is_not_taken_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
