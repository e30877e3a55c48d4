// An input is a byte that chooses the command, and then a part for each step: an action of the
// player, or a response from a daemon that may lie. Whatever it says, the view stays in range and
// what line mode prints of it is harmless. The event loop never runs, so nothing connects.
#include "fuzz.h"
#include "home.h"

#include "line/report.h"
#include "line/story.h"
#include "model_private.h"
#include "words.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

// A step's first byte: a reply to the open request of that Purpose, or one of these.
enum { STEP_AS_IT_IS = PURPOSE_COUNT, STEP_MOVE, STEP_ACTION, STEP_COUNT };

typedef struct {
    Model *model;
    Snapshot told;
    Output output;
    bool failed;
} Session;

static void leave(Model *model)
{
    puts(model_leave(model).text);
}

static void (*const ACTIONS[])(Model *) = {
    model_undo,   model_resign, model_rematch,     model_claim,          model_hint,
    model_review, model_list,   model_run_command, model_return_to_game, leave,
};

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
    check_cells(&game->moves, game->rules);
    check_cells(&game->winning_cells, game->rules);
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        REQUIRE(text_is_valid_name(game->players[mark].name) &&
                game->players[mark].level <= LEVEL_UNKNOWN);
}

static void check_analysis(const Analysis *analysis, Rules rules)
{
    if (analysis->known)
        REQUIRE(analysis->best >= 0 && analysis->best < rules_cell_count(rules) &&
                analysis->verdict <= VERDICT_LOSS);
}

static void check_view(const ModelView *view)
{
    for (int i = 0; i < view->listed_count; i++)
        check_game(&view->listed[i]);
    if (view->game.phase == PHASE_NO_GAME)
        return;
    Rules rules = view->game.rules;
    check_game(&view->game);
    REQUIRE(view->pending_cell >= NO_CELL && view->pending_cell < rules_cell_count(rules));
    check_analysis(&view->hint, rules);
    check_cells(&view->review.moves, rules);
    REQUIRE(view->review.judged <= view->review.moves.count);
    for (int ply = 0; ply < view->review.moves.count; ply++)
        check_analysis(&view->review.positions[ply], rules);
}

static void on_event(void *context, ModelEvent event)
{
    Session *session = context;
    const ModelView *view = model_view(session->model);
    REQUIRE(!session->failed);
    session->failed = event == MODEL_FAILED;
    check_view(view);
    puts(view->message.text);
    if (event == MODEL_LIST)
        report_games(view->listed, view->listed_count);
    if (event == MODEL_STATUS)
        report_status(&view->status);
    if (view->game.phase == PHASE_NO_GAME)
        return;
    story_news(&session->output, &session->told, session->model);
    session->told = view->game;
    if (event == MODEL_HINT)
        puts(words_hint(&view->game, &view->hint).text);
    if (event == MODEL_REVIEW && review_is_complete(&view->review))
        story_review(&session->output, &view->game, &view->review);
}

static void take_step(Model *model, Input step)
{
    int choice = input_take_byte(&step) % STEP_COUNT;
    if (choice == STEP_ACTION) {
        ACTIONS[input_take_byte(&step) % COUNT_OF(ACTIONS)](model);
    } else if (choice == STEP_MOVE) {
        model_move(model, input_take_byte(&step));
    } else {
        WireResponse *response = ttt__v1__response__unpack(NULL, step.size, step.bytes);
        if (!response)
            return;
        if (choice != STEP_AS_IT_IS)
            response->id = model->calls[choice].request.id;
        model_receive(model, response);
        ttt__v1__response__free_unpacked(response, NULL);
    }
}

static void run_session(Input input)
{
    static struct event_base *base;
    if (!base)
        base = event_base_new();
    Options options = {
        .command = (Command)(input_take_byte(&input) % (COMMAND_STATUS + 1)),
        .address_source = ADDRESS_FROM_FLAG,
        .address = {.is_unix = true, .name = "/nonexistent"},
    };
    Session session = {0};
    REQUIRE(base && (session.model = model_new(&options, base, on_event, &session)));
    model_run_command(session.model);
    while (input.size > 0 && !session.failed) {
        take_step(session.model, input_take_part(&input));
        check_view(model_view(session.model));
    }
    model_free(session.model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    home_reset();
    char *printed;
    size_t printed_size;
    FILE *terminal = stdout;
    stdout = open_memstream(&printed, &printed_size); // glibc allows the assignment
    REQUIRE(stdout);
    run_session((Input){data, size});
    REQUIRE(fclose(stdout) == 0 && strlen(printed) == printed_size);
    stdout = terminal;

    for (char *rest = printed; rest;)
        REQUIRE(text_is_harmless(strsep(&rest, "\n")));
    free(printed);
    return 0;
}
