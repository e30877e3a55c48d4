// The verbs of the review and the analysis board.
#include "clock.h"
#include "records/sgf.h"
#include "text/permissions.h"
#include "verbs/verbs.h"
#include "words/game.h"
#include "words/study.h"

#include <string.h>

static StudyBoard *board_of(const Client *client)
{
    return &client->study->board;
}

static Availability has_round(const Client *client)
{
    const Snapshot *round = client_round(client);
    return availability(round->phase != PHASE_OVER || round->moves.count > round->set_up_count,
                        round->phase == PHASE_OVER);
}

static void start_review(Client *client)
{
    if (verbs_open_round(client))
        study_review(client->study);
}

static bool always(const Client *client)
{
    (void)client;
    return true;
}

static bool outside_variation(const Client *client)
{
    return !study_board_in_variation(board_of(client));
}

// An open board has an analysis of its own position.
static bool while_board_is_closed(const Client *client)
{
    return !board_of(client)->is_open;
}

// Moving about

static void step_forward(Client *client)
{
    study_board_step(board_of(client), 1);
}

static void step_back(Client *client)
{
    study_board_step(board_of(client), -1);
}

static void analyze(Client *client)
{
    study_board_step(board_of(client), 0);
}

// Without a number, to the decisive mistake. False, after saying why, unless it is up to `last`.
static bool go_to_move(Client *client, int last)
{
    const Study *study = client->study;
    int ply = client->argument > 0 ? client->argument - 1 : study->review.decisive;
    if (ply == NO_PLY || ply >= last)
        return !client_refuse(client,
                              phrase(_("Add the number of a move, from 1 to %d."), last).text);
    study_board_go_to(board_of(client), ply);
    return true;
}

static void show_move(Client *client)
{
    go_to_move(client, client->study->round.moves.count);
}

static void go_to_next_mistake(Client *client)
{
    int ply = review_next_mistake(&client->study->review, study_board_round_ply(board_of(client)));
    if (ply == NO_PLY)
        client_say(client, _("No mistake is known."));
    else
        study_board_go_to(board_of(client), ply);
}

// Lines

static void go_to_variation(Client *client)
{
    StudyBoard *board = board_of(client);
    if (board->variation.moves.count == 0)
        client_say(client, _("There is no variation. Play a cell to start one."));
    else
        study_board_go_to_variation(board, board->variation.moves.count);
}

static const char *line_label(const Client *client)
{
    if (study_board_is_in_line(board_of(client)))
        return _("Next step");
    return study_board_win(board_of(client)).winner != MARK_NONE ? _("Show the win") : NULL;
}

// One move at a time: of the win if there is one, and otherwise of the best move's line.
static void show_line(Client *client)
{
    StudyBoard *board = board_of(client);
    if (!board->is_open && board->review->decisive != NO_PLY)
        study_board_go_to(board, board->review->decisive);
    const Analysis *analysis = study_board_analysis(board);
    ForcedWin win = study_board_win(board);
    if (study_board_is_in_line(board))
        study_board_step(board, 1);
    else if (win.winner != MARK_NONE)
        study_board_play_line(board, win.line, win.ply);
    else if (analysis)
        study_board_play_line(board, &analysis->candidates[0].line, board->ply);
    else
        client_say(client, _("No line is known from here."));
}

static const char *numbers_label(const Client *client)
{
    return board_of(client)->is_numbered ? _("Hide numbers") : NULL;
}

static void toggle_numbers(Client *client)
{
    board_of(client)->is_numbered = !board_of(client)->is_numbered;
}

// Saving

static Phrase comment_on(const void *review, int ply, bool *is_bad)
{
    *is_bad = mistake_has_better_move(((const Review *)review)->mistakes[ply]);
    return words_mistake(review, ply);
}

// As `review` and `analyze` take them.
static void tell_moves(Client *client)
{
    const Snapshot *round = &client->study->round;
    const Variation *variation = &board_of(client)->variation;
    bool branches = variation->moves.count > 0 && variation->branch < round->moves.count;
    const CellList *main_line =
        variation->moves.count > 0 && !branches ? &variation->moves : &round->moves;
    Phrase text = phrase(_("The moves (%s): %s"), words_rules(round->rules).text,
                         words_cells(round->rules, main_line, "").text);
    Phrase branch = {""};
    if (branches)
        branch = phrase(_("With the variation: %s"),
                        words_cells(round->rules, &variation->moves, "").text);
    if (strlen(text.text) + 1 + strlen(branch.text) >= PHRASE_SIZE) // either fits alone
        text = phrase("%s", _("The round's own moves are too many to show as well."));
    phrase_add(&text, "\n", branch.text);
    client_say(client, text.text);
}

static void save(Client *client)
{
    const Study *study = client->study;
    const Review *review = &study->review;
    Record record = study->is_of_record ? study->record : (Record){0};
    Phrase message;
    if (!study->is_of_record)
        round_from_game(&record.round, &study->round, (int64_t)study->round.ended_at * SECOND_MS);
    record.variation = study->board.variation;
    if (record.variation.moves.count > 0 && record.variation.branch == record.round.moves.count) {
        record.round.facts.winner = MARK_NONE; // the main line goes on past that result
        record.round.facts.ending = ENDING_NONE;
    }
    if (!permissions_allow(ALLOW_FILES)) {
        tell_moves(client);
    } else if (!sgf_save(&record, comment_on, review, &message)) {
        client_refuse(client, message.text);
    } else {
        if (review->is_wanted)
            phrase_add(&message, "\n",
                       _("The review is not complete, so mistakes may be missing."));
        client_say(client, message.text);
    }
}

// Playing on, and coming back

static const char *try_label(const Client *client)
{
    return has_round(client) == AVAILABLE_NEVER ? _("Play from here") : NULL;
}

// Against the round's own level, if it had one, with the player on the move.
static void try_again(Client *client)
{
    Study *study = client->study;
    bool needs_place = client->argument > 0 || !study->board.is_open;
    if (model_is_busy(client->model) ||
        (needs_place && !go_to_move(client, study->review.position_count)))
        return;
    Setup setup = {.level = client->setup.level,
                   .rules = study->round.rules,
                   .seed = client->setup.seed,
                   .opening = study_board_playable_moves(&study->board),
                   .is_trial = true};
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

static void return_to_review(Client *client)
{
    model_leave(client->model);
    study_return_to_bookmark(client->study);
}

static void leave_variation(Client *client)
{
    StudyBoard *board = board_of(client);
    if (client->study->shows_puzzle)
        study_return_to_puzzle(client->study);
    else if (!study_board_in_variation(board) && client->study->bookmark.is_set)
        return_to_review(client);
    else
        study_board_go_to(board, study_board_round_ply(board));
}

static void solve_mistakes(Client *client)
{
    study_solve_mistakes(client->study);
}

const Verb REVIEW_VERBS[] = {
    {AFTER_ROUND, start_review, has_round, .typed_contexts = IN_GAME | IN_REVIEW,
     .words = "review 复盘", .help = N_("go through a finished round"), .key = 'V',
     .label = N_("Review")},
    {IN_REVIEW, step_forward, .words = "next 下一个", .help = N_("step forward one move"),
     .label = N_("Next move"), .repeats = true},
    {IN_REVIEW, step_back, .words = "back 后退 undo u 悔棋 takeback 请求悔棋",
     .help = N_("step back one move"), .needs_review = outside_variation,
     .label = N_("Previous move"), .repeats = true},
    {IN_REVIEW, show_move, has_round, .typed_contexts = IN_GAME, .words = "show 查看",
     .argument = ARGUMENT_MOVE_NUMBER, .help = N_("after a round, see its move N"),
     .needs_review = always, .refusal = N_("There are no moves to review.")},
    {IN_REVIEW, go_to_next_mistake, has_round, .words = "mistake 失误",
     .help = N_("go to the next mistake"), .needs_review = always, .key = 'M',
     .label = N_("Next mistake"), .is_advanced = true},
    {IN_REVIEW, show_line, .words = "solution 答案",
     .help = N_("play out the win, or the best line"), .needs_review = while_board_is_closed,
     .key = 'S', .label = N_("Show a line"), .relabel = line_label},
    {IN_REVIEW, analyze, .words = "analyze analyse 分析", .help = N_("name the three best moves")},
    {IN_REVIEW, try_again, .typed_contexts = IN_GAME, .words = "try 重下",
     .argument = ARGUMENT_MOVE_NUMBER, .help = N_("play the computer from before that move"),
     .key = 'T', .label = N_("Try again from here"), .relabel = try_label},
    {IN_REVIEW, solve_mistakes, has_round, .words = "practice practise 练习",
     .help = N_("solve the round's mistakes as puzzles"), .key = 'P',
     .label = N_("Practice mistakes"), .is_advanced = true,
     .refusal = N_("There are no moves to review.")},
    {IN_REVIEW, toggle_numbers, .help = N_("show or hide the move numbers"), .key = 'B',
     .label = N_("Move numbers"), .relabel = numbers_label, .is_advanced = true},
    {IN_REVIEW, go_to_variation, .words = "variation 变化",
     .help = N_("go back into the variation")},
    {IN_REVIEW, save, .words = "export save 导出 保存", .help = N_("save it all as SGF"),
     .needs_review = always, .key = 'X', .label = N_("Export"), .is_advanced = true},
    {IN_REVIEW, leave_variation, .words = "return 返回", .help = N_("leave the variation")},
    {IN_GAME | AWAITING_GAME, return_to_review, has_bookmark, .words = "return 返回",
     .help = N_("go back to the review"), .refusal = N_("There is no review to come back to.")},
    {0},
};
