// An input is a byte that chooses the command, and then a part for each step: an action of the
// player, or a response from a daemon that may lie. Whatever it says, the view stays in range and
// what line mode prints of it is sanitized. The link is a fake, so nothing connects.
#include "fake_link.h"
#include "fuzz.h"
#include "home.h"

#include "commands/report.h"
#include "line/output.h"
#include "line/puzzles.h"
#include "line/review.h"
#include "session/model.h"
#include "words/game.h"
#include "words/study.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

// A step's first byte: a reply to the latest request of that Slot, or one of these.
enum { STEP_AS_IT_IS = SLOT_COUNT, STEP_MOVE, STEP_ACTION, STEP_TO_POLL, STEP_COUNT };

typedef struct {
    Model *model;
    Snapshot told;
    Countdowns told_countdowns;
    ListReport report;
    Output output;
    bool failed;
} Mode;

static const Verb VERBS[] = {VERB_UNDO,  VERB_RESIGN, VERB_REMATCH,
                             VERB_CLAIM, VERB_HINT,   VERB_REVIEW};

static const Command COMMANDS[] = {COMMAND_PLAY,   COMMAND_HOST, COMMAND_JOIN,   COMMAND_WATCH,
                                   COMMAND_RESUME, COMMAND_LIST, COMMAND_STATUS, COMMAND_TOGETHER};

// The command's byte also gives these flags.
enum { WITH_CLOCK = 0x10, WITH_PRIVATE = 0x20, WITH_EXACT = 0x40, WITH_CODE = 0x80 };

// An action's byte: one of those, or one of these.
enum {
    LIST = COUNT_OF(VERBS),
    RUN_COMMAND,
    CONNECT,
    LEAVE,
    LOSE_LINK,
    GIVE_UP,
    LIST_WINDOW,
    LIST_UNFINISHED,
    CONTINUE,
    REVIEW_RECORD,
    OFFER_A_DRAW,
    ASK_TAKEBACK,
    DECLINE,
    ANALYZE, // these take a second byte
    GO_TO,
    STEP,
    VARY,
    TRY_FROM_HERE,
    RETURN,
    PRACTICE,
    PRACTICE_MISTAKES,
    ATTEMPT,
    SOLVE,
    ACTION_COUNT
};

static const Record RECORD = {.round = {.facts.rules = {3, 3, 3, false}, .moves = {2, {4, 0}}}};

static void study(Model *model, int action, int value)
{
    if (action == ANALYZE)
        model_analyze(model, RECORD.round.facts.rules);
    else if (action == GO_TO)
        model_go_to(model, value);
    else if (action == STEP)
        model_step(model, value % 3 - 1);
    else if (action == VARY)
        model_vary(model, value);
    else if (action == TRY_FROM_HERE)
        model_try_again(model, &(Setup){.level = LEVEL_EASY});
    else if (action == RETURN)
        puts(model_return_to_review(model).text);
    else if (action == PRACTICE)
        model_practice(model, RECORD.round.facts.rules);
    else if (action == PRACTICE_MISTAKES)
        model_practice_mistakes(model);
    else if (action == ATTEMPT)
        model_solve(model, VERB_MOVE, value);
    else
        model_solve(model, (Verb[]){VERB_TRY, VERB_SOLUTION, VERB_NEXT}[value % 3], NO_CELL);
}

static void take_action(Model *model, int action, Input *rest)
{
    const Unfinished *unfinished = &model_view(model)->unfinished;
    if (action < LIST)
        model_do(model, VERBS[action]);
    else if (action == LIST)
        model_list_window(model, 0, GAME_LIST_MAX);
    else if (action == RUN_COMMAND)
        model_run_command(model);
    else if (action == CONNECT)
        fake_link_connect();
    else if (action == LEAVE)
        puts(model_leave(model).text);
    else if (action == LOSE_LINK)
        fake_link_lose();
    else if (action == GIVE_UP)
        fake_link_give_up();
    else if (action == LIST_WINDOW)
        model_list_window(model, input_take_byte(rest), 2);
    else if (action == LIST_UNFINISHED)
        model_list_unfinished(model);
    else if (action >= ANALYZE)
        study(model, action, input_take_byte(rest));
    else if (action >= OFFER_A_DRAW)
        model_do(model, (Verb[]){VERB_DRAW, VERB_TAKEBACK, VERB_DECLINE}[action - OFFER_A_DRAW]);
    else if (action == REVIEW_RECORD)
        model_review(model, &RECORD);
    else if (unfinished->count + unfinished->ended_count > 0)
        model_resume(model, &unfinished->games[0]);
}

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

static void check_reason(const Reason *reason, Rules rules)
{
    REQUIRE(reason->kind <= REASON_STOPS_FORK && reason->subject <= SUBJECT_REPLY);
    REQUIRE(reason->cell >= 0 && reason->cell < rules_cell_count(rules));
    check_cells(&reason->marks, rules);
    check_cells(&reason->threats, rules);
}

static void check_candidate(const Candidate *candidate, Rules rules)
{
    REQUIRE(candidate->cell >= 0 && candidate->cell < rules_cell_count(rules));
    REQUIRE(candidate->value.verdict <= VERDICT_LOSS);
    REQUIRE(candidate->chance >= NO_CHANCE_KNOWN && candidate->chance <= CHANCE_WON);
    check_cells(&candidate->line, rules);
    check_reason(&candidate->reason, rules);
}

static void check_board(const Analyses *analyses, Rules rules)
{
    const AnalysisBoard *board = &analyses->board;
    BestMoves best = analysis_board_candidates(board, &analyses->review);
    REQUIRE(board->ply >= 0 && board->ply <= board->line.count && best.count <= MAX_CANDIDATES);
    check_cells(&board->line, rules);
    check_cells(&analysis_board_position(board)->winning_cells, rules);
    for (int i = 0; i < best.count; i++)
        check_candidate(&best.items[i], rules);
}

static void check_practice(const Practice *practice)
{
    const Puzzle *puzzle = &practice->puzzle;
    REQUIRE(puzzle->win_in >= 0 && puzzle->win_in <= WIRE_MAX_CELLS);
    REQUIRE(practice->judgement.grade <= GRADE_WRONG);
    check_cells(&puzzle->moves, practice->rules);
    check_cells(&puzzle->solutions, practice->rules);
    check_cells(&puzzle->mistakes, practice->rules);
    check_candidate(&puzzle->solution, practice->rules);
    check_candidate(&practice->judgement.move, practice->rules);
}

static void check_analysis(const Analysis *analysis, Rules rules)
{
    check_cells(&analysis->line, rules);
    check_reason(&analysis->reason, rules);
    check_reason(&analysis->mistake, rules);
    if (analysis->known)
        REQUIRE(analysis->best >= 0 && analysis->best < rules_cell_count(rules) &&
                analysis->verdict <= VERDICT_LOSS);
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

static void check_view(const ModelView *view)
{
    check_countdowns(&view->countdowns);
    REQUIRE(view->list.count <= GAME_LIST_MAX && view->list.total >= 0);
    for (int i = 0; i < view->list.count; i++)
        check_game(&view->list.games[i]);
    if (practice_has_puzzle(&view->analyses.practice))
        check_practice(&view->analyses.practice);
    if (view->game.phase == PHASE_NO_GAME)
        return;
    Rules rules = view->game.rules;
    check_game(&view->game);
    REQUIRE(view->pending_cell >= NO_CELL && view->pending_cell < rules_cell_count(rules));
    if (view->analyses.hint.known)
        check_analysis(&view->analyses.hint, rules);
    if (view->analyses.board.is_open)
        check_board(&view->analyses, rules);
    check_cells(&view->analyses.review.moves, rules);
    REQUIRE(view->analyses.review.judged <= view->analyses.review.position_count);
    for (int ply = 0; ply < view->analyses.review.position_count; ply++)
        if (review_position(&view->analyses.review, ply))
            check_analysis(&view->analyses.review.positions[ply], rules);
}

static void on_event(void *context, ModelEvent event)
{
    Mode *mode = context;
    const ModelView *view = model_view(mode->model);
    REQUIRE(!mode->failed);
    mode->failed = event == MODEL_FAILED;
    check_view(view);
    puts(view->message.text);
    if (event == MODEL_LIST)
        report_games(&mode->report, &view->list, false);
    if (event == MODEL_UNFINISHED)
        tell_unfinished(&view->unfinished);
    if (event == MODEL_STATUS)
        report_status(view->status, false);
    if (event == MODEL_PRACTICE)
        practice_print(&mode->output, &view->analyses.practice);
    if (event == MODEL_POSITION && view->analyses.board.is_open) {
        review_print_place(&mode->output, view);
        review_print_candidates(&mode->output, view);
    }
    if (view->game.phase == PHASE_NO_GAME)
        return;
    output_news(&mode->output, &mode->told, mode->model);
    output_countdowns(&mode->output, &mode->told_countdowns, view);
    output_answer(&mode->output, view, (Typed){.verb = VERB_CLOCK});
    mode->told = view->game;
    mode->told_countdowns = view->countdowns;
    if (event == MODEL_HINT)
        puts(words_hint(&view->game, &view->analyses.hint).text);
    if (event == MODEL_REVIEW)
        review_print_progress(&(ReviewProgress){0}, &mode->output, view);
}

static void take_step(Model *model, Input step)
{
    int choice = input_take_byte(&step) % STEP_COUNT;
    if (choice == STEP_ACTION) {
        take_action(model, input_take_byte(&step) % ACTION_COUNT, &step);
    } else if (choice == STEP_MOVE) {
        model_move(model, input_take_byte(&step));
    } else {
        WireResponse *response = ttt__v1__response__unpack(NULL, step.size, step.bytes);
        if (!response)
            return;
        if (choice < SLOT_COUNT)
            response->id = fake_link_latest_id((Slot)choice);
        if (choice == STEP_TO_POLL)
            fake_link_receive_in_poll(response);
        else
            fake_link_receive(response);
        ttt__v1__response__free_unpacked(response, NULL);
    }
}

static void run_steps(Input input)
{
    static struct event_base *base;
    if (!base)
        base = event_base_new();
    int choice = input_take_byte(&input);
    Options options = {
        .command = COMMANDS[(size_t)choice % COUNT_OF(COMMANDS)],
        .code = choice & WITH_CODE ? (Code){"K7MQ4-XW2RC"} : (Code){""},
        .setup = {.against_person = COMMANDS[(size_t)choice % COUNT_OF(COMMANDS)] == COMMAND_HOST,
                  .clock.base_ms = choice & WITH_CLOCK ? 60000 : 0,
                  .is_private = choice & WITH_PRIVATE,
                  .rules.exact = choice & WITH_EXACT},
        .address_source = ADDRESS_FROM_FLAG,
        .address = {.is_unix = true, .name = "/nonexistent"},
    };
    Mode mode = {0};
    REQUIRE(base && (mode.model = model_new(&options, base, on_event, &mode)));
    model_run_command(mode.model);
    REQUIRE(event_base_loop(base, EVLOOP_NONBLOCK) >= 0);
    while (input.size > 0 && !mode.failed) {
        take_step(mode.model, input_take_part(&input));
        REQUIRE(event_base_loop(base, EVLOOP_NONBLOCK) >= 0);
        check_view(model_view(mode.model));
    }
    model_free(mode.model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    home_reset();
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
