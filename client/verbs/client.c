#include "verbs/client.h"

static void on_model(void *context, ModelEvent event)
{
    Client *client = context;
    if (event == MODEL_REFUSED && client_context(client) == IN_MENU &&
        client->study->bookmark.is_set)
        study_return_to_bookmark(client->study); // the game from the review could not start
    client->handlers->on_model(client->mode, event);
    study_update(client->study);
}

static void on_study(void *context, StudyEvent event)
{
    Client *client = context;
    bool fails = event == STUDY_NOT_LOADED && client->is_loading_for_command;
    client->is_loading_for_command = false;
    if (fails)
        model_fail(client->model, client->study->message.text);
    else
        client->handlers->on_study(client->mode, event);
}

// A hint or a review is about the position that the game had.
static void on_new_position(void *context)
{
    study_close(((Client *)context)->study);
}

bool client_open(Client *client, const Options *options, struct event_base *base,
                 const ModeHandlers *handlers, void *mode)
{
    *client =
        (Client){.options = options, .setup = options->setup, .handlers = handlers, .mode = mode};
    client->model = model_new(options, base, on_model, on_new_position, client);
    if (!client->model)
        return false;
    client->view = model_view(client->model);
    client->study = study_new(model_link(client->model), on_study, client);
    return client->study != NULL;
}

void client_close(Client *client)
{
    if (client->study)
        client_leave(client);
    study_free(client->study);
    model_free(client->model);
}

void client_run_command(Client *client)
{
    if (!options_study(client->options)) {
        model_run_command(client->model);
        return;
    }
    client->is_loading_for_command = true;
    study_run_command(client->study, client->options);
    study_update(client->study);
}

Phrase client_leave(Client *client)
{
    study_close(client->study);
    client->study->bookmark.is_set = client->is_loading_for_command = false;
    return model_leave(client->model);
}

Context client_context(const Client *client)
{
    static const Context OF_STUDY[] = {[STUDY_LOADING] = AWAITING_GAME,
                                       [STUDY_REVIEWING] = IN_REVIEW,
                                       [STUDY_SOLVING] = IN_PUZZLE};
    static const Context OF_GAME[] = {[PHASE_WAITING] = AWAITING_OPPONENT,
                                      [PHASE_PLAYING] = IN_ROUND,
                                      [PHASE_OVER] = AFTER_ROUND};
    if (client->study->state != STUDY_CLOSED)
        return OF_STUDY[client->study->state];
    if (client->view->game.phase != PHASE_NO_GAME)
        return OF_GAME[client->view->game.phase];
    return model_is_busy(client->model) ? AWAITING_GAME : IN_MENU;
}

const Snapshot *client_round(const Client *client)
{
    const Study *study = client->study;
    bool has_round =
        study->state == STUDY_REVIEWING || (study->state == STUDY_SOLVING && study->puzzles.review);
    return has_round ? &study->round : &client->view->game;
}

Rules client_rules(const Client *client)
{
    const Snapshot *round = client_round(client);
    if (client_context(client) == IN_PUZZLE)
        return client->study->puzzles.rules;
    return round->phase != PHASE_NO_GAME ? round->rules : client->setup.rules;
}

Snapshot client_board(const Client *client)
{
    const StudyBoard *board = &client->study->board;
    const Puzzle *puzzle = &client->study->puzzles.puzzle;
    if (client_context(client) == IN_PUZZLE) {
        Snapshot position =
            snapshot_of_moves(client_rules(client), &puzzle->moves, puzzle->moves.count);
        position.forbidden = puzzle->forbidden;
        return position;
    }
    if (!board->is_open)
        return *client_round(client);
    if (study_board_discussed_ply(board) != NO_PLY) // even where a variation starts
        return snapshot_of_moves(client_rules(client), &board->round->moves, board->ply + 1);
    return snapshot_of_moves(client_rules(client), &board->line, board->ply);
}

void client_play(Client *client, int cell)
{
    Context context = client_context(client);
    if (context == IN_REVIEW)
        client_refuse(client, study_board_play(&client->study->board, cell));
    else if (context == IN_PUZZLE)
        client_refuse(client, puzzles_play(&client->study->puzzles, cell));
    else
        model_move(client->model, cell);
}

void client_say(const Client *client, const char *text)
{
    client->handlers->say(client->mode, text, false);
}

bool client_refuse(const Client *client, const char *reason)
{
    if (reason)
        client->handlers->say(client->mode, reason, true);
    return reason != NULL;
}
