// An input is a byte that chooses the command, and then a part for each step: something that the
// player does, or a response from a daemon that may lie. Whatever it says, the view stays in range,
// and what line mode prints of it is sanitized.
#include "fake_daemon.h"
#include "fuzz.h"
#include "home.h"

#include "line/study.h"
#include "words/game.h"
#include "words/study.h"

#include <event2/event.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A step's first byte.
enum { REPLY, UPDATE, TYPE, PASS_TIME, DROP, RUN_COMMAND, LEAVE, LIST, POLL, CONTINUE, STEP_COUNT };

static const Command COMMANDS[] = {COMMAND_PLAY,    COMMAND_HOST,    COMMAND_JOIN,
                                   COMMAND_WATCH,   COMMAND_RESUME,  COMMAND_REVIEW,
                                   COMMAND_ANALYZE, COMMAND_PRACTICE};

// The command's byte also gives these flags.
enum { WITH_CODE = 0x10, WITH_RECORD = 0x20, ON_GOMOKU = 0x40 };

static const Record RECORD = {.round = {.facts.rules = {.width = 3, .height = 3, .in_a_row = 3},
                                        .moves = {7, {4, 1, 0, 8, 6, 3, 2}}}};

static const Rules GOMOKU = {.width = 15, .height = 15, .in_a_row = 5};

// Takes the place of libc's: waiting for the disk would take most of the time.
int fsync(int fd)
{
    (void)fd;
    return 0;
}

typedef struct {
    Client client;
    Snapshot told;
    Countdowns told_countdowns;
    Output output;
    bool failed;
} Mode;

static void check_cells(const CellList *list, Rules rules)
{
    REQUIRE(list->count >= 0 && list->count <= rules_cell_count(rules));
    for (int i = 0; i < list->count; i++)
        REQUIRE(list->items[i] >= 0 && list->items[i] < rules_cell_count(rules));
}

static void check_game(const Snapshot *game)
{
    REQUIRE(game->rules.width >= WIRE_MIN_SIDE && game->rules.width <= WIRE_MAX_SIDE);
    REQUIRE(game->rules.height >= WIRE_MIN_SIDE && game->rules.height <= WIRE_MAX_SIDE);
    REQUIRE(game->phase <= PHASE_OVER && game->ending <= ENDING_UNKNOWN);
    REQUIRE(game->to_move <= MARK_O && game->winner <= MARK_O && game->you <= MARK_O);
    for (int cell = 0; cell < WIRE_MAX_CELLS; cell++)
        REQUIRE(game->cells[cell] <= MARK_O);
    REQUIRE(game->draw_cause <= DRAW_UNKNOWN);
    REQUIRE(game->opening_count <= game->moves.count);
    REQUIRE(!strpbrk(game->code.text, " \t\n\"'`$;&|<>()"));
    check_cells(&game->moves, game->rules);
    check_cells(&game->winning_cells, game->rules);
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        REQUIRE(text_is_valid_name(game->players[mark].name) &&
                game->players[mark].level <= LEVEL_UNKNOWN &&
                game->players[mark].offer < OFFER_COUNT &&
                game->players[mark].declined_offer < OFFER_COUNT);
}

static void check_countdowns(const Countdowns *now)
{
    REQUIRE(now->clock_seconds[MARK_X] >= 0 && now->clock_seconds[MARK_O] >= 0);
    REQUIRE(now->claim_seconds >= 0 && (now->stall_seconds > 0) == (now->stall == STALL_NEAR));
}

static void tell_unfinished(const Unfinished *unfinished)
{
    for (int i = 0; i < unfinished->count + unfinished->ended_count; i++) {
        const UnfinishedGame *found = &unfinished->games[i];
        if (!found->reachable)
            continue;
        check_game(&found->game);
        REQUIRE((found->game.phase == PHASE_OVER) == (i >= unfinished->count));
        puts(words_opponent(&found->game).text);
        puts(words_whose_turn(&found->game).text);
    }
}

static void on_model(void *context, ModelEvent event)
{
    Mode *mode = context;
    const ModelView *view = mode->client.view;
    REQUIRE(!mode->failed);
    mode->failed = event == MODEL_FAILED;
    puts(view->message.text);
    check_countdowns(&view->countdowns);
    tell_unfinished(&view->unfinished);
    REQUIRE(view->list.count <= GAME_LIST_MAX && view->list.total >= 0);
    for (int i = 0; i < view->list.count; i++) {
        check_game(&view->list.games[i]);
        for (int column = 0; column < LIST_COLUMNS; column++)
            puts(words_list_entry(&view->list.games[i], column).text);
    }
    if (view->game.phase == PHASE_NO_GAME)
        return;
    check_game(&view->game);
    REQUIRE(view->pending_cell >= NO_CELL &&
            view->pending_cell < rules_cell_count(view->game.rules));
    output_news(&mode->output, &mode->told, mode->client.model);
    output_countdowns(&mode->output, &mode->told_countdowns, view);
    mode->told = view->game;
    mode->told_countdowns = view->countdowns;
}

static void check_reason(const Reason *reason, Rules rules)
{
    CellList cells = reason_cells(reason);
    REQUIRE(reason->cell >= 0 && reason->cell < rules_cell_count(rules));
    for (int i = 0; i < cells.count; i++)
        REQUIRE(cells.items[i] >= 0 && cells.items[i] < rules_cell_count(rules));
}

static void check_candidate(const Candidate *candidate, Rules rules)
{
    REQUIRE(candidate->cell >= 0 && candidate->cell < rules_cell_count(rules));
    REQUIRE(candidate->value.verdict <= VERDICT_LOSS && candidate->chance <= CHANCE_WON);
    check_cells(&candidate->line, rules);
    check_reason(&candidate->reason, rules);
}

static void on_study(void *context, StudyEvent event)
{
    Mode *mode = context;
    const Study *study = mode->client.study;
    const Puzzles *puzzles = &study->puzzles;
    puts(study->message.text);
    if (event == STUDY_LOADED) {
        check_game(&study->round);
        review_print_record(&mode->output, &study->round);
    } else if (event == STUDY_HINT) {
        check_candidate(&study->hint.analysis.candidates[0], study->hint.rules);
        puts(words_hint(study).text);
    } else if (event == STUDY_REVIEW && review_is_complete(&study->review)) {
        review_print_whole(&mode->output, &study->review);
    } else if (event == STUDY_PLACE) {
        REQUIRE(study->board.ply >= 0 && study->board.ply <= study->board.line.count);
        check_cells(&study->board.line, study->round.rules);
        review_print_place(&mode->output, &mode->client);
    } else if (event == STUDY_POSITION) {
        const Analysis *analysis = study_board_analysis(&study->board);
        for (int i = 0; analysis && i < analysis->candidate_count; i++)
            check_candidate(&analysis->candidates[i], study->round.rules);
        review_print_position(&mode->output, &study->board);
    } else if (event == STUDY_PUZZLE) {
        check_cells(&puzzles->puzzle.moves, puzzles->rules);
        check_cells(&puzzles->puzzle.solutions, puzzles->rules);
        check_candidate(&puzzles->puzzle.solution, puzzles->rules);
        check_candidate(&puzzles->judged, puzzles->rules);
        puzzles_print(&mode->output, &mode->client);
    }
}

static void say(void *context, const char *text, bool is_refusal)
{
    (void)context, (void)is_refusal;
    puts(text);
}

static const char *scratch; // a directory that is emptied for each input

// It writes to the working directory, which the fuzzer needs back for its own paths.
static void run_export(Client *client, const Verb *verb)
{
    int own = open(".", O_RDONLY | O_CLOEXEC);
    REQUIRE(own >= 0 && chdir(scratch) == 0);
    verb_run(client, verb, 0);
    REQUIRE(fchdir(own) == 0 && close(own) == 0);
}

static void type(Client *client, Input text)
{
    char *line = input_copy_text(text);
    int argument = 0;
    const Verb *verb = verb_read(client, line, &argument);
    Typed typed = typing_read(line, client_rules(client));
    free(line);
    if (verb && strstr(verb->words, "export"))
        run_export(client, verb);
    else if (verb)
        verb_run(client, verb, argument);
    else if (typed.kind == TYPED_CELL)
        client_play(client, typed.cell);
}

static void respond(Input bytes, bool is_reply)
{
    WireResponse *response = ttt__v1__response__unpack(NULL, bytes.size, bytes.bytes);
    if (!response)
        return;
    const WireRequest *request = is_reply ? fake_daemon_next_request() : NULL;
    response->id = request ? request->id : response->id;
    fake_daemon_send(response);
    ttt__v1__response__free_unpacked(response, NULL);
}

static void run_step(Client *client, Input step)
{
    const Unfinished *unfinished = &client->view->unfinished;
    int choice = input_take_byte(&step) % STEP_COUNT;
    if (choice == REPLY || choice == UPDATE)
        respond(step, choice == REPLY);
    else if (choice == TYPE)
        type(client, step);
    else if (choice == PASS_TIME)
        fake_daemon_pass_time(input_take_byte(&step) * INT64_C(10));
    else if (choice == DROP)
        fake_daemon_close_connections();
    else if (choice == LIST)
        model_list_window(client->model, input_take_byte(&step), 2);
    else if (choice == POLL)
        model_list_unfinished(client->model);
    else
        puts(client_leave(client).text);
    if (choice == RUN_COMMAND)
        client_run_command(client);
    if (choice == CONTINUE && unfinished->count + unfinished->ended_count > 0)
        model_resume(client->model, &unfinished->games[0]);
    study_update(client->study);
    fake_daemon_pass_time(0);
}

static void run_steps(Input input)
{
    static const ModeHandlers HANDLERS = {.on_model = on_model, .on_study = on_study, .say = say};
    struct event_base *base = event_base_new();
    REQUIRE(base);
    int choice = input_take_byte(&input);
    Options options = {
        .command = COMMANDS[(size_t)choice % COUNT_OF(COMMANDS)],
        .code = choice & WITH_CODE ? (Code){"K7MQ4-XW2RC"} : (Code){""},
        .setup = {.level = LEVEL_EASY,
                  .rules = choice & ON_GOMOKU ? GOMOKU : RECORD.round.facts.rules},
        .board_given = true,
        .address_source = ADDRESS_FROM_FLAG,
        .address = fake_daemon_start(base),
    };
    options.setup.against_person = options.command == COMMAND_HOST;
    options.record = choice & WITH_RECORD || options.command == COMMAND_REVIEW ? &RECORD : NULL;
    Mode mode = {0};
    REQUIRE(client_open(&mode.client, &options, base, &HANDLERS, &mode));
    client_run_command(&mode.client);
    while (input.size > 0 && !mode.failed)
        run_step(&mode.client, input_take_part(&input));
    client_close(&mode.client);
    fake_daemon_stop();
    event_base_free(base);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    scratch = home_reset();
    char *printed;
    size_t printed_size;
    FILE *terminal = stdout;
    stdout = open_memstream(&printed, &printed_size); // glibc allows the assignment
    REQUIRE(stdout);
    run_steps((Input){data, size});
    REQUIRE(fclose(stdout) == 0 && strlen(printed) == printed_size);
    stdout = terminal;

    for (char *rest = printed; rest;)
        REQUIRE(text_is_sanitized(strsep(&rest, "\n")));
    free(printed);
    return 0;
}
