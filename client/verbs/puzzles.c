// The verbs of the puzzles.
#include "words/puzzles.h"
#include "verbs/verbs.h"

static Puzzles *puzzles_of(const Client *client)
{
    return &client->study->puzzles;
}

static Availability has_puzzles(const Client *client)
{
    return availability(puzzles_of(client)->stage != PUZZLE_ENDED, true);
}

static Availability has_finished_course(const Client *client)
{
    return availability(puzzles_have_finished_course(puzzles_of(client)), true);
}

static void play_master(Client *client)
{
    Setup setup = {.first = FIRST_ME, .level = LEVEL_MASTER, .rules = puzzles_of(client)->rules};
    study_close(client->study);
    model_start(client->model, &setup, NO_CELL);
}

static Availability can_hint(const Client *client)
{
    const Puzzles *puzzles = puzzles_of(client);
    return availability(puzzles->stage != PUZZLE_ENDED, !puzzles_are_between(puzzles));
}

static void hint(Client *client)
{
    if (client_refuse(client, puzzles_objection(puzzles_of(client), true)))
        return;
    puzzles_hint(puzzles_of(client));
    client_say(client, words_puzzle_hint(puzzles_of(client)).text);
}

static void next_puzzle(Client *client)
{
    if (!client_refuse(client, puzzles_objection(puzzles_of(client), false)))
        puzzles_skip(puzzles_of(client));
}

static Availability can_retry(const Client *client)
{
    PuzzleStage stage = puzzles_of(client)->stage;
    return availability(stage != PUZZLE_ENDED, stage >= PUZZLE_FAILED);
}

static void retry(Client *client)
{
    if (!client_refuse(client, puzzles_objection(puzzles_of(client), false)))
        puzzles_retry(puzzles_of(client));
}

static const char *solution_label(const Client *client)
{
    const Puzzles *puzzles = puzzles_of(client);
    bool goes_on = puzzles->stage == PUZZLE_SOLUTION && puzzles->puzzle.solution.line.count > 1;
    return goes_on ? _("Show the rest") : NULL;
}

// Its first move is shown in place, and the rest is stepped through on the analysis board.
static void show_solution(Client *client)
{
    if (!solution_label(client)) {
        if (!client_refuse(client, puzzles_objection(puzzles_of(client), false)))
            puzzles_show_solution(puzzles_of(client));
        return;
    }
    study_show_puzzle(client->study, &puzzles_of(client)->puzzle,
                      &puzzles_of(client)->puzzle.solution.line);
    study_board_step(&client->study->board, 2);
}

// Not before the puzzle has its outcome, which the best moves would give away.
static Availability can_analyze(const Client *client)
{
    const Puzzles *puzzles = puzzles_of(client);
    return availability(puzzles->stage != PUZZLE_ENDED,
                        puzzles_have_one(puzzles) && puzzles->outcome != OUTCOME_NONE);
}

static void analyze(Client *client)
{
    const Puzzles *puzzles = puzzles_of(client);
    if (can_analyze(client) != AVAILABLE_NOW)
        client_refuse(client, _("Try the puzzle first, or ask for its solution."));
    else if (puzzles->stage == PUZZLE_FAILED)
        study_show_puzzle(client->study, &puzzles->puzzle, &puzzles->judged.line);
    else
        study_show_puzzle(client->study, &puzzles->posed, &puzzles->posed.solution.line);
}

static Availability has_review(const Client *client)
{
    return availability(puzzles_of(client)->review != NULL, true);
}

static void return_to_review(Client *client)
{
    study_leave_puzzles(client->study);
}

const Verb PUZZLE_VERBS[] = {
    {IN_PUZZLE, play_master, has_finished_course, .words = "master 大师",
     .help = N_("play a game against master"), .key = 'G', .label = N_("Game against master"),
     .is_prompt = true, .refusal = N_("That cannot be done now.")},
    {IN_PUZZLE, hint, can_hint, .words = "hint 提示",
     .help = N_("name the idea, and then the cell"), .key = 'H', .label = N_("Hint")},
    {IN_PUZZLE, next_puzzle, has_puzzles, .words = "next 下一个",
     .help = N_("go to the next puzzle"), .key = 'P', .label = N_("Next puzzle")},
    {IN_PUZZLE, retry, can_retry, .words = "try 重下 again rematch undo u 悔棋",
     .help = N_("take back a wrong move"), .key = 'T', .label = N_("Try again")},
    {IN_PUZZLE, show_solution, has_puzzles, .words = "solution 答案",
     .help = N_("show the solution"), .key = 'S', .label = N_("Solution"),
     .relabel = solution_label},
    {IN_PUZZLE, analyze, can_analyze, .words = "analyze analyse 分析",
     .help = N_("open the puzzle on the analysis board"), .key = 'A', .label = N_("Analysis")},
    {IN_PUZZLE, return_to_review, has_review, .words = "return 返回 review 复盘",
     .help = N_("go back to the review"), .refusal = N_("There is no review to come back to.")},
    {0},
};
