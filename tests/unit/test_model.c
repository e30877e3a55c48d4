// The client's model, with joining and resuming, on a fake link and simulated time. The tests play
// the daemon's part.
#include "fake_link.h"
#include "home.h"
#include "unit.h"

#include "clock.h"
#include "model/model.h"
#include "model/notify.h"
#include "storage/history.h"
#include "storage/seats.h"

#include <event2/event.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GAME_ID = 7, STORE_ID = 99, INSTANCE = 1234, CELLS = 9, START_S = 1800000000 };

static int64_t now_ms;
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
    uint64_t store_id;
} held;

// Takes the place of libc's, for the model and for libevent's timers.
int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    (void)clock_id;
    *tp = (struct timespec){.tv_sec = now_ms / SECOND_MS, .tv_nsec = now_ms % SECOND_MS * 1000000};
    return 0;
}

static void pass_time(int64_t ms)
{
    now_ms += ms;
    assert_true(event_base_loop(base, EVLOOP_NONBLOCK) >= 0);
}

static void on_event(void *context, ModelEvent event)
{
    (void)context;
    event_counts[event]++;
    if (*view->message.text)
        last_message = view->message;
}

static void assert_told(const char *text)
{
    pass_time(0);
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
    response.status = &status;
    response.store_id = held.store_id;
    response.token = (ProtobufCBinaryData){TOKEN_SIZE, (uint8_t *)"0123456789abcdef"};
    fake_link_receive(&response);
}

static void send_update(void)
{
    respond(0, 0);
}

static Request expect(RequestKind kind)
{
    Request request = fake_link_take_request();
    assert_int_equal(request.kind, kind);
    return request;
}

static void grant(RequestKind kind)
{
    respond(expect(kind).id, 0);
}

static void expect_no_request(void)
{
    assert_int_equal(fake_link_take_request().id, 0);
}

static void reconnect(void)
{
    fake_link_lose();
    fake_link_connect();
}

static size_t saved_rounds(void)
{
    History history;
    assert_true(history_read(&history));
    size_t count = history.count;
    history_free(&history);
    return count;
}

static size_t saved_seats(void)
{
    SeatList seats;
    assert_true(seat_list_read(&seats));
    size_t count = seats.count;
    seat_list_free(&seats);
    return count;
}

static Seat save_seat(const char *address, uint64_t store_id)
{
    Seat seat = {.store_id = store_id, .game_id = GAME_ID};
    assert_null(address_parse(address, &seat.address));
    assert_true(seat_save(&seat));
    return seat;
}

static void run(Command command)
{
    options.command = command;
    model = model_new(&options, base, on_event, NULL);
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
    held.o.level = TTT__V1__LEVEL__LEVEL_UNSPECIFIED;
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
    now_ms = START_S * SECOND_MS;
    base = event_base_new();
    options = (Options){.setup.level = LEVEL_CLASSIC};
    memset(event_counts, 0, sizeof event_counts);
    last_message = (Phrase){""};
    held.store_id = STORE_ID;
    ttt__v1__rules__init(&held.rules);
    held.rules.width = held.rules.height = held.rules.in_a_row = 3;
    ttt__v1__player__init(&held.x);
    held.x.connected = true;
    held.o = held.x;
    held.o.level = TTT__V1__LEVEL__LEVEL_CLASSIC;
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
    Request move = expect(WIRE_KIND(MOVE));
    expect_no_request();
    set_position("40", 2);
    respond(move.id, 0);
    assert_int_equal(view->pending_cell, NO_CELL);
    assert_false(model_is_busy(model));
}

TEST(a_move_without_a_reply_is_sent_again_and_is_not_reported_as_stale)
{
    start_game("");
    model_move(model, 4);
    Request move = expect(WIRE_KIND(MOVE));
    reconnect();
    set_position("40", 2);
    grant(WIRE_KIND(RESUME));
    assert_int_equal(view->link, LINK_LOST);
    assert_int_equal(expect(WIRE_KIND(MOVE)).revision, move.revision);
    respond(move.id, WIRE_ERROR(STALE));
    assert_int_equal(view->link, LINK_UP);
    assert_int_equal(event_counts[MODEL_REFUSED], 0);
}

TEST(a_change_stops_the_search_for_a_hint)
{
    start_game("");
    model_do(model, VERB_HINT);
    Request hint = expect(WIRE_KIND(ANALYZE));
    model_move(model, 4);
    set_position("40", 2);
    grant(WIRE_KIND(MOVE));
    expect(WIRE_KIND(STOP_ANALYSIS));
    respond(hint.id, WIRE_ERROR(STALE));
    assert_int_equal(event_counts[MODEL_HINT] + event_counts[MODEL_REFUSED], 0);
}

TEST(a_clock_ticks_each_second_unless_the_daemon_has_stopped_it)
{
    held.game.clock = &held.clock;
    held.clock.base_ms = held.x.time_left_ms = 60000;
    start_game_against_a_person("40");
    pass_time(999);
    assert_int_equal(event_counts[MODEL_TICK], 0);
    pass_time(1);
    assert_int_equal(view->countdowns.clock_seconds[MARK_X], 59);
    held.game.clock_stopped = true;
    send_update();
    pass_time(5000);
    assert_int_equal(view->countdowns.clock_seconds[MARK_X], 60);
    assert_int_equal(event_counts[MODEL_TICK], 1);
}

TEST(an_answer_names_the_offer_and_the_revision_that_the_player_saw)
{
    held.o.offer = TTT__V1__OFFER__KIND__DRAW;
    start_game_against_a_person("40");
    model_do(model, VERB_DRAW);
    Request answer = expect(WIRE_KIND(OFFER));
    assert_int_equal(answer.answer, TTT__V1__OFFER__ACTION__ACCEPT);
    assert_int_equal(answer.offer, OFFER_DRAW);
    assert_int_equal(answer.revision, 1);
}

TEST(a_rematch_is_offered_again_on_a_new_connection_unless_it_was_declined)
{
    start_game_against_a_person("0314");
    set_won("03142", 2);
    send_update();
    for (int sent = 0; sent < 2; sent++) {
        if (sent == 0)
            model_do(model, VERB_REMATCH);
        held.x.wants_rematch = true;
        grant(WIRE_KIND(REMATCH));
        held.x.wants_rematch = false;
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
    pass_time(9000);
    assert_int_equal(bells_at_the_next_move("40", 2), 0);
    pass_time(1000);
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
    model_do(model, VERB_UNDO);
    send_update();
    model_leave(model);
    assert_int_equal(saved_rounds(), 0);
    assert_int_equal(saved_seats(), 1);
}

TEST(a_refused_undo_keeps_the_round)
{
    win();
    model_do(model, VERB_UNDO);
    respond(expect(WIRE_KIND(UNDO)).id, WIRE_ERROR(NOT_ALLOWED));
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

TEST(a_round_is_dated_when_it_ended)
{
    held.game.ended_at = START_S - 3600;
    win();
    History history;
    assert_true(history_read(&history));
    assert_int_equal(history.rounds[0].facts.ended_ms / SECOND_MS, START_S - 3600);
    history_free(&history);
}

// Joining

TEST(a_seat_is_on_disk_before_the_join_is_sent_and_goes_if_that_is_refused)
{
    options.game_id = GAME_ID;
    run(COMMAND_JOIN);
    grant(WIRE_KIND(GET_STATUS));
    Request join = expect(WIRE_KIND(JOIN));
    assert_int_equal(saved_seats(), 1);
    respond(join.id, WIRE_ERROR(NO_SEAT));
    assert_told("no free seat");
    assert_int_equal(saved_seats(), 0);
}

TEST(a_join_that_was_sent_twice_keeps_its_seat_if_another_store_refuses_it)
{
    options.game_id = GAME_ID;
    run(COMMAND_JOIN);
    grant(WIRE_KIND(GET_STATUS));
    expect(WIRE_KIND(JOIN));
    reconnect();
    held.store_id++;
    respond(expect(WIRE_KIND(JOIN)).id, WIRE_ERROR(NO_GAME));
    assert_int_equal(saved_seats(), 1);
}

TEST(a_game_that_lacks_what_was_asked_for_is_withdrawn)
{
    options.setup.fair_opening = true;
    start_game("");
    grant(WIRE_KIND(RESIGN));
    assert_told("too old for '--opening fair'");
    assert_int_equal(saved_seats(), 0);
}

TEST(a_watcher_comes_back_only_to_the_same_game)
{
    options.game_id = GAME_ID;
    held.game.you = TTT__V1__MARK__MARK_NONE;
    run(COMMAND_WATCH);
    grant(WIRE_KIND(WATCH));
    reconnect();
    Request watch = expect(WIRE_KIND(WATCH));
    assert_int_equal(watch.instance, INSTANCE);
    respond(watch.id, WIRE_ERROR(NO_GAME));
    assert_told("no longer has game 7");
}

// Resuming

TEST(only_its_own_store_can_say_that_a_seat_is_gone)
{
    Seat own = save_seat("/one", STORE_ID);
    Seat foreign = save_seat("/two", STORE_ID + 1);
    seat_close(&own);
    seat_close(&foreign);
    run(COMMAND_RESUME);
    for (int seat = 0; seat < 2; seat++)
        respond(expect(WIRE_KIND(RESUME)).id, WIRE_ERROR(NO_GAME));
    assert_told("no unfinished game");
    assert_int_equal(access(own.path, F_OK), -1);
    assert_int_equal(access(foreign.path, F_OK), 0);
}

TEST(resume_goes_on_to_the_next_daemon_when_one_is_silent)
{
    for (int i = 0; i < 3; i++) {
        Seat seat = save_seat(i == 0 ? "/one" : "/two", STORE_ID);
        seat_close(&seat);
    }
    run(COMMAND_RESUME);
    expect(WIRE_KIND(RESUME));
    Address silent = fake_link_route()->address;
    fake_link_give_up();
    assert_false(route_leads_to(fake_link_route(), &silent));
    grant(WIRE_KIND(RESUME));
    assert_told("Passed over another game");
    assert_int_equal(view->game.id, GAME_ID);
}

TEST(a_seat_in_use_is_left_alone_without_an_id)
{
    Seat other = save_seat("/one", STORE_ID);
    run(COMMAND_RESUME);
    expect_no_request();
    assert_told("open in another terminal");
    seat_close(&other);
}

TEST(an_id_takes_the_seat_over_and_the_old_holder_cannot_remove_it)
{
    Seat other = save_seat("/one", STORE_ID);
    options.game_id = GAME_ID;
    run(COMMAND_RESUME);
    Request resume = expect(WIRE_KIND(RESUME));
    assert_false(seat_is_taken_over(&other));
    respond(resume.id, 0);
    assert_true(seat_is_taken_over(&other));
    seat_remove(&other);
    assert_int_equal(saved_seats(), 1);
}

TEST(a_seat_that_was_taken_over_while_the_link_was_down_is_not_taken_back)
{
    start_game("");
    SeatList seats;
    Seat other;
    assert_true(seat_list_read(&seats));
    assert_int_equal(seat_open(&other, &seats.items[0]), SEAT_IN_USE);
    assert_true(seat_take_over(&other));
    reconnect();
    expect_no_request();
    assert_told("resumed in another terminal");
    seat_close(&other);
    seat_list_free(&seats);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_move_shows_at_once_and_a_second_click_is_ignored),
        CASE(a_move_without_a_reply_is_sent_again_and_is_not_reported_as_stale),
        CASE(a_change_stops_the_search_for_a_hint),
        CASE(a_clock_ticks_each_second_unless_the_daemon_has_stopped_it),
        CASE(an_answer_names_the_offer_and_the_revision_that_the_player_saw),
        CASE(a_rematch_is_offered_again_on_a_new_connection_unless_it_was_declined),
        CASE(a_focus_in_silences_the_bell_only_for_ten_seconds_after_a_key),
        CASE(a_round_is_saved_once_and_its_seat_goes_with_the_player),
        CASE(an_undo_removes_the_round_even_if_its_reply_never_comes),
        CASE(a_refused_undo_keeps_the_round),
        CASE(a_restore_neither_removes_nor_replaces_a_round),
        CASE(a_round_that_cannot_be_saved_keeps_its_seat_and_is_saved_later),
        CASE(a_round_is_dated_when_it_ended),
        CASE(a_seat_is_on_disk_before_the_join_is_sent_and_goes_if_that_is_refused),
        CASE(a_join_that_was_sent_twice_keeps_its_seat_if_another_store_refuses_it),
        CASE(a_game_that_lacks_what_was_asked_for_is_withdrawn),
        CASE(a_watcher_comes_back_only_to_the_same_game),
        CASE(only_its_own_store_can_say_that_a_seat_is_gone),
        CASE(resume_goes_on_to_the_next_daemon_when_one_is_silent),
        CASE(a_seat_in_use_is_left_alone_without_an_id),
        CASE(an_id_takes_the_seat_over_and_the_old_holder_cannot_remove_it),
        CASE(a_seat_that_was_taken_over_while_the_link_was_down_is_not_taken_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
