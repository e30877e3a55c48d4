// The verbs of the review and the analysis board.
#include "verbs/verbs.h"

static StudyBoard *board_of(const Client *client)
{
    return &client->study->board;
}

static Availability has_round(const Client *client)
{
    const Snapshot *round = client_round(client);
    return availability(round->phase != PHASE_OVER || round->moves.count > 0, true);
}

// Moving about

static void step_forward(Client *client, int argument)
{
    (void)argument;
    study_board_step(board_of(client), 1);
}

static void step_back(Client *client, int argument)
{
    (void)argument;
    study_board_step(board_of(client), -1);
}

static void analyze(Client *client, int argument)
{
    (void)argument;
    study_board_step(board_of(client), 0);
}

// Without a number, to the decisive mistake. False, after saying why, unless it is up to `last`.
static bool go_to_move(Client *client, int number, int last)
{
    const Study *study = client->study;
    int ply = number > 0 ? number - 1 : mistakes_decisive(&study->review, study->round.you);
    if (ply == NO_PLY || ply >= last)
        return !client_refuse(client,
                              phrase(_("Add the number of a move, from 1 to %d."), last).text);
    study_board_go_to(board_of(client), ply);
    return true;
}

static void show_move(Client *client, int number)
{
    if (has_round(client) == AVAILABLE_NEVER)
        client_refuse(client, _("There are no moves to review."));
    else
        go_to_move(client, number, client->study->round.moves.count);
}

static void go_to_next_mistake(Client *client, int argument)
{
    (void)argument;
    int ply = mistakes_next(&client->study->review, study_board_round_ply(board_of(client)));
    if (ply == NO_PLY)
        client_say(client, _("No mistake is known."));
    else
        study_board_go_to(board_of(client), ply);
}

// Lines

static int next_line(const StudyBoard *board)
{
    if (board->shown_line == NO_LINE && study_board_win(board).winner != MARK_NONE)
        return WINNING_LINE;
    int next = board->shown_line == NO_LINE ? 0 : board->shown_line + 1;
    bool is_known = board->shown_line != WINNING_LINE && next < study_board_candidates(board).count;
    return is_known ? next : NO_LINE;
}

static const char *line_label(const Client *client)
{
    int shown = board_of(client)->shown_line;
    int next = next_line(board_of(client));
    if (shown == NO_LINE)
        return next == WINNING_LINE ? _("Show the win") : NULL;
    if (shown == WINNING_LINE)
        return _("Hide the win");
    return next == NO_LINE ? _("Hide the line") : _("Next line");
}

// The win if there is one, and otherwise each candidate's line in turn.
static void show_next_line(Client *client, int argument)
{
    (void)argument;
    StudyBoard *board = board_of(client);
    if (next_line(board) == board->shown_line)
        client_say(client, _("No line is known from here."));
    else
        study_board_show_line(board, next_line(board));
}

static const char *numbers_label(const Client *client)
{
    return board_of(client)->is_numbered ? _("Hide numbers") : NULL;
}

static void toggle_numbers(Client *client, int argument)
{
    (void)argument;
    board_of(client)->is_numbered = !board_of(client)->is_numbered;
}

// Playing on, and coming back

static const char *try_label(const Client *client)
{
    return has_round(client) == AVAILABLE_NEVER ? _("Play from here") : NULL;
}

// Against the round's own level, if it had one, with the player on the move.
static void try_again(Client *client, int number)
{
    Study *study = client->study;
    bool needs_place = number > 0 || !study->board.is_open;
    if (model_is_busy(client->model) ||
        (needs_place && !go_to_move(client, number, study->review.position_count)))
        return;
    Setup setup = {.level = client->setup.level,
                   .rules = study->round.rules,
                   .seed = client->setup.seed,
                   .opening = study_board_playable_moves(&study->board)};
    setup.first = setup_first_to_move_next(&setup);
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        Level level = study->round.players[mark].level;
        if (level != LEVEL_PERSON && level != LEVEL_UNKNOWN)
            setup.level = level;
    }
    study_set_bookmark(study);
    study_close(study);
    model_start(client->model, &setup, NO_CELL);
}

static Availability has_bookmark(const Client *client)
{
    return availability(client->study->bookmark.is_set, true);
}

static void return_to_review(Client *client, int argument)
{
    (void)argument;
    if (!client->study->bookmark.is_set) {
        client_refuse(client, _("There is no review to come back to."));
        return;
    }
    model_abandon(client->model);
    study_return_to_bookmark(client->study);
}

static void leave_variation(Client *client, int argument)
{
    StudyBoard *board = board_of(client);
    if (!study_board_in_variation(board) && client->study->bookmark.is_set)
        return_to_review(client, argument);
    else
        study_board_go_to(board, study_board_round_ply(board));
}

static void solve_mistakes(Client *client, int argument)
{
    (void)argument;
    study_solve_mistakes(client->study);
}

const Verb REVIEW_VERBS[] = {
    {IN_REVIEW, step_forward, .words = "next 下一个", .usage = N_("next "),
     .help = N_("step forward one move"), .key = '>', .alias = 'l', .label = N_("Next move"),
     .repeats = true},
    {IN_REVIEW, step_back, .words = "back 后退 undo u 悔棋 takeback 请求悔棋", .usage = N_("back"),
     .help = N_("step back one move"), .key = '<', .alias = 'h', .label = N_("Previous move"),
     .repeats = true},
    {IN_REVIEW, show_move, has_round, .typed_contexts = IN_GAME, .words = "show 查看",
     .usage = N_("show N"), .argument = ARGUMENT_MOVE_NUMBER,
     .help = N_("after a round, see its move N")},
    {IN_REVIEW, go_to_next_mistake, has_round, .words = "mistake 失误", .usage = N_("mistake"),
     .help = N_("go to the next mistake"), .key = ':', .alias = 'm', .label = N_("Next mistake")},
    {IN_REVIEW, show_next_line, .words = "solution 答案", .usage = N_("solution"),
     .help = N_("show the win, or the line of each best move"), .key = '*', .alias = 'w',
     .label = N_("Show the line"), .relabel = line_label},
    {IN_REVIEW, analyze, .words = "analyze analyse 分析", .usage = N_("analyze"),
     .help = N_("name the three best moves")},
    {IN_REVIEW, try_again, .typed_contexts = IN_GAME, .words = "try 重下", .usage = N_("try N"),
     .argument = ARGUMENT_MOVE_NUMBER, .help = N_("play the computer from before that move"),
     .key = '!', .alias = 't', .label = N_("Try again from here"), .relabel = try_label},
    {IN_REVIEW, solve_mistakes, has_round, .words = "practice practise 练习",
     .usage = N_("practice"), .help = N_("solve the round's mistakes as puzzles"), .key = '%',
     .label = N_("Practice mistakes")},
    {IN_REVIEW, toggle_numbers, .help = N_("show or hide the move numbers"), .key = '#',
     .label = N_("Move numbers"), .relabel = numbers_label},
    {IN_REVIEW, leave_variation, .words = "return 返回", .usage = N_("return"),
     .help = N_("leave the variation")},
    {IN_GAME | AWAITING_GAME, return_to_review, has_bookmark, .words = "return 返回",
     .usage = N_("return"), .help = N_("go back to the review")},
    {0},
};
