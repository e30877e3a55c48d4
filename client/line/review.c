#include "line/review.h"

#include "clock.h"
#include "words/game.h"
#include "words/study.h"

enum { FIRST_PROGRESS_MS = 500, PROGRESS_MS = 2000 };

ReviewProgress review_progress_begin(void)
{
    return (ReviewProgress){.progress_due_ms = clock_ms() + FIRST_PROGRESS_MS};
}

void review_print_reasoned(Output *output, Rules rules, Phrase text, const Reason *reason)
{
    if (*text.text && reason)
        phrase_add(&text, " ", words_reason_cells(rules, reason).text);
    output_line(output, text.text);
}

void review_print_record(Output *output, const Snapshot *record)
{
    output_line(output, phrase(_("X: %s. O: %s. %s."), words_player(record, MARK_X).text,
                               words_player(record, MARK_O).text, words_rules(record->rules).text)
                            .text);
    if (!output->brief)
        output_board(output, record);
    output_line(output, words_ending(record).text);
    output_line(output, words_state(record).text);
}

static void list_moves(Output *output, const Snapshot *game, const Review *review)
{
    bool has_estimates = !review_is_proved(review);
    output_line(output, has_estimates
                            ? _("Each move, and the chances after it (\"about\" is an estimate):")
                            : _("Each move, and what the choices were proved to be worth:"));
    for (int ply = 0; ply < review->round->moves.count; ply++) {
        Phrase line = phrase("%3d. %s %s", ply + 1, words_mark(mark_of_ply(ply)),
                             words_cell(game->rules, review->round->moves.items[ply]).text);
        if (has_estimates)
            phrase_add(&line, "   ", words_standing(review, ply + 1).text);
        phrase_add(&line, "   ", words_choices(game->rules, &review->positions[ply]).text);
        output_line(output, line.text);
    }
}

static void tell_whole(Output *output, const Snapshot *game, const Review *review)
{
    list_moves(output, game, review);
    Mistakes mistakes = mistakes_pick(review);
    for (int ply = 0; ply < review->round->moves.count; ply++) {
        if (mistakes.at[ply] == MISTAKE_NONE)
            continue;
        review_print_reasoned(output, game->rules,
                              words_mistake(game, review, ply, mistakes.at[ply]),
                              mistakes_reason(review, ply));
        Phrase win = words_win(game->rules, review_win(review, ply));
        if (*win.text)
            output_line(output, phrase("  %s", win.text).text);
    }
    if (mistakes.count == 0)
        output_line(output, words_no_mistake(review));
    if (output->interactive)
        output_line(output,
                    _("Type show N to see move N, try N to play on from there, or practice to "
                      "solve the mistakes."));
}

// Not for a script, which gets each mistake once, at the end, when no worse one can displace it.
static void tell_new_mistakes(ReviewProgress *progress, Output *output, const Snapshot *game,
                              const Review *review)
{
    Mistakes mistakes = mistakes_pick(review);
    for (int ply = review->round->moves.count - 1; ply >= 0; ply--) {
        if (mistakes.at[ply] == MISTAKE_NONE || progress->told[ply])
            continue;
        Phrase mistake = words_mistake(game, review, ply, mistakes.at[ply]);
        output_line(output, phrase("  %s", mistake.text).text);
        progress->told[ply] = true;
    }
}

void review_print_progress(ReviewProgress *progress, Output *output, const Study *study)
{
    const Review *review = &study->review;
    bool is_secret = study->state == STUDY_SOLVING; // it holds the solutions
    if (review_is_complete(review) && !is_secret) {
        tell_whole(output, review->round, review);
    } else if (clock_ms() >= progress->progress_due_ms) {
        output_line(output, words_review_progress(review).text);
        if (output->interactive && !is_secret)
            tell_new_mistakes(progress, output, review->round, review);
        progress->progress_due_ms = clock_ms() + PROGRESS_MS;
    }
}

// The analysis board

static void tell_move(Output *output, const Review *review, int ply)
{
    const Snapshot *game = review->round;
    const Analysis *position = review_position(review, ply);
    if (!position)
        return;
    output_line(output, words_evaluation(review, ply).text);
    review_print_reasoned(output, game->rules,
                          words_mistake(game, review, ply, mistakes_at(review, ply)),
                          mistakes_reason(review, ply));
    output_line(output, words_choices(game->rules, position).text);
    output_line(output, words_win(game->rules, review_win(review, ply)).text);
}

void review_print_place(Output *output, const Client *client)
{
    const StudyBoard *board = &client->study->board;
    const Snapshot *game = board->round;
    Snapshot shown = client_board(client);
    int ply = study_board_discussed_ply(board);
    if (board->shown_line != NO_LINE) {
        output_line(output, words_shown_line(board).text);
        return;
    }
    if (study_board_in_variation(board)) {
        output_line(output, words_variation(game->rules, board).text);
    } else if (ply != NO_PLY) {
        output_line(output, phrase(_("Move %d of %d"), ply + 1, game->moves.count).text);
        output_line(output, words_move(game, ply).text);
    } else {
        output_line(output, phrase(_("Analysis board: %s."), words_rules(game->rules).text).text);
    }
    if (!output->brief)
        output_board(output, &shown);
    if (ply != NO_PLY)
        tell_move(output, board->review, ply);
}

void review_print_candidates(Output *output, const StudyBoard *board)
{
    const Position *position = study_board_position(board);
    Rules rules = board->round->rules;
    if (board->shown_line != NO_LINE)
        return;
    if (position->state != POSITION_ANALYZED) {
        output_line(output, position->state == POSITION_REFUSED ? position->refusal.text
                                                                : words_position(position).text);
        return;
    }
    output_line(
        output,
        study_board_discussed_ply(board) != NO_PLY
            ? phrase(_("The best choices for move %d:"), board->ply + 1).text
            : phrase(_("%s to move. The best moves:"), words_mark(mark_of_ply(board->ply))).text);
    BestMoves candidates = study_board_candidates(board);
    for (int i = 0; i < candidates.count; i++) {
        Phrase text = phrase("  %s", words_candidate(rules, &candidates.items[i]).text);
        phrase_add(&text, " ", words_sequel(rules, &candidates.items[i], board->ply).text);
        output_line(output, text.text);
    }
}

Phrase review_prompt(const Client *client)
{
    const StudyBoard *board = &client->study->board;
    if (study_board_in_variation(board))
        return phrase("%s", _("What next? (a cell, back, return, try, quit)"));
    if (study_board_discussed_ply(board) != NO_PLY)
        return phrase(verb_is_available(client, "again")
                          ? _("What next? (a cell in place of move %d, next, back, try, again)")
                          : _("What next? (a cell in place of move %d, next, back, try, quit)"),
                      board->ply + 1);
    return phrase("%s", board->round->moves.count == 0
                            ? _("What next? (a cell, quit)")
                            : _("What next? (show N, try N, a cell, practice, quit)"));
}
