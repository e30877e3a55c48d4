// The verbs of the puzzles.
#include "verbs/verbs.h"

static Puzzles *puzzles_of(const Client *client)
{
    return &client->study->puzzles;
}

static Availability has_puzzles(const Client *client)
{
    return availability(puzzles_of(client)->stage != PUZZLE_ENDED, true);
}

static TypedKind next_answers(const Client *client)
{
    return puzzles_are_between(puzzles_of(client)) ? TYPED_YES : TYPED_NOTHING;
}

static void next_puzzle(Client *client, int argument)
{
    (void)argument;
    client_refuse(client, puzzles_skip(puzzles_of(client)));
}

static TypedKind retry_answers(const Client *client)
{
    return puzzles_of(client)->stage == PUZZLE_FAILED ? TYPED_YES : TYPED_NOTHING;
}

static void retry(Client *client, int argument)
{
    (void)argument;
    client_refuse(client, puzzles_retry(puzzles_of(client)));
}

static TypedKind solution_answers(const Client *client)
{
    return puzzles_of(client)->stage == PUZZLE_FAILED ? TYPED_NO : TYPED_NOTHING;
}

static const char *solution_label(const Client *client)
{
    const Puzzles *puzzles = puzzles_of(client);
    bool goes_on = puzzles->stage == PUZZLE_SOLUTION && puzzles->puzzle.solution.line.count > 1;
    return goes_on ? _("Continue the line") : NULL;
}

// Its first move is shown in place, and the rest is stepped through on the analysis board.
static void show_solution(Client *client, int argument)
{
    (void)argument;
    if (!solution_label(client)) {
        client_refuse(client, puzzles_show_solution(puzzles_of(client)));
        return;
    }
    study_show_puzzle(client->study, &puzzles_of(client)->puzzle.solution.line);
    study_board_step(&client->study->board, 2);
}

static Availability has_review(const Client *client)
{
    return availability(puzzles_of(client)->review != NULL, true);
}

static void return_to_review(Client *client, int argument)
{
    (void)argument;
    if (puzzles_of(client)->review)
        study_leave_puzzles(client->study);
    else
        client_refuse(client, _("There is no review to come back to."));
}

const Verb PUZZLE_VERBS[] = {
    {IN_PUZZLE, next_puzzle, has_puzzles, .words = "next 下一个", .usage = N_("next "),
     .answers = next_answers, .help = N_("go to the next puzzle"), .key = '>',
     .label = N_("Next puzzle")},
    {IN_PUZZLE, retry, has_puzzles, .words = "try 重下 again rematch undo u 悔棋",
     .usage = N_("try"), .answers = retry_answers, .help = N_("take back a wrong move"), .key = '!',
     .label = N_("Try again")},
    {IN_PUZZLE, show_solution, has_puzzles, .words = "solution 答案", .usage = N_("solution"),
     .answers = solution_answers, .help = N_("show the solution"), .key = '*',
     .label = N_("Show the solution"), .relabel = solution_label},
    {IN_PUZZLE, return_to_review, has_review, .words = "return 返回 review 复盘",
     .usage = N_("return"), .help = N_("go back to the review")},
    {0},
};
