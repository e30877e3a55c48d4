#include "line/study.h"

#include "numbers.h"
#include "words/game.h"
#include "words/puzzles.h"
#include "words/study.h"

void review_print_reasoned(Output *output, Rules rules, Phrase text, const Reason *reason)
{
    if (*text.text && reason && reason->marks.count >= 2 && reason->lead_up.count == 0)
        phrase_add_format(&text, " ", _("Look at %s."),
                          words_cells(rules, &reason->marks, " ").text);
    output_line(output, text.text);
}

void review_print_record(Output *output, const Snapshot *record)
{
    output_format(output, _("X: %s. O: %s. %s."), words_player(record, MARK_X).text,
                  words_player(record, MARK_O).text, words_rules(record->rules).text);
    if (!output->brief)
        output_board(output, record);
    output_line(output, words_ending(record).text);
    output_line(output, words_state(record).text);
}

static void list_moves(Output *output, const Review *review)
{
    const Snapshot *round = review->round;
    output_line(output, review->is_proved
                            ? _("Each move, and what the choices were proved to be worth:")
                            : _("Each move, and the chances after it (\"about\" is an estimate):"));
    for (int ply = round->set_up_count; ply < round->moves.count; ply++) {
        Phrase line = phrase("%3d. %s", ply + 1,
                             words_line(round->rules, round->moves.items + ply, 1, ply).text);
        if (!review->is_proved)
            phrase_add(&line, "   ", words_standing(review, ply + 1).text);
        phrase_add(&line, "   ", words_choices(round->rules, &review->positions[ply]).text);
        output_line(output, line.text);
    }
}

static void tell_mistake(Output *output, const Review *review, int ply)
{
    review_print_reasoned(output, review->round->rules, words_mistake(review, ply),
                          review_reason(review, ply));
}

void review_print_whole(Output *output, const Review *review)
{
    list_moves(output, review);
    output_line(output, words_no_mistake(review).text);
    for (int ply = 0; ply < review->round->moves.count; ply++) {
        ForcedWin win = review_win(review, ply);
        tell_mistake(output, review, ply);
        // Where nobody can step through it.
        if (review->mistakes[ply] != MISTAKE_NONE && win.winner != MARK_NONE &&
            !output->interactive)
            output_format(
                output,
                win.winner == mark_of_ply(ply) ? _("  How %s could have won: %s.")
                                               : _("  How %s wins: %s."),
                words_mark(win.winner),
                words_line(review->round->rules, win.line->items, win.line->count, win.ply).text);
    }
    if (output->interactive)
        output_line(output,
                    _("Type show N to see move N, try N to play on from there, or practice to "
                      "solve the mistakes."));
}

// The analysis board

void review_print_place(Output *output, const Client *client)
{
    const StudyBoard *board = &client->study->board;
    const Snapshot *round = board->round;
    Snapshot shown = client_board(client);
    int ply = study_board_discussed_ply(board);
    if (study_board_in_variation(board)) {
        enum { MOVES_IN_A_PHRASE = 100 };
        for (int from = board->branch; from < board->ply; from += MOVES_IN_A_PHRASE) {
            int count = clamp(board->ply - from, 0, MOVES_IN_A_PHRASE);
            output_format(output, _("Variation from move %d: %s."), from + 1,
                          words_line(round->rules, board->line.items + from, count, from).text);
        }
    } else if (ply != NO_PLY) {
        output_format(output, _("Move %d of %d"), ply + 1, round->moves.count);
        output_line(output, words_played(board->review, ply).text);
    } else {
        output_format(output, _("Analysis board: %s."), words_rules(round->rules).text);
    }
    if (!output->brief)
        output_board(output, &shown);
    if (ply != NO_PLY && review_position(board->review, ply)) {
        output_line(output, words_evaluation(board->review, ply).text);
        tell_mistake(output, board->review, ply);
        output_line(output, words_choices(round->rules, &board->review->positions[ply]).text);
    }
    output_line(output, words_kept_variation(board).text);
}

void review_print_position(Output *output, const StudyBoard *board)
{
    const Position *position = study_board_position(board);
    const Analysis *analysis = study_board_analysis(board);
    Rules rules = board->round->rules;
    review_print_reasoned(output, rules, words_last_move(board), &position->last_move);
    output_line(output, position->state == POSITION_FINAL ? words_position(board).text
                                                          : position->refusal.text);
    if (!analysis)
        return;
    output_line(output, words_forbidden(rules, &analysis->forbidden).text);
    if (study_board_discussed_ply(board) != NO_PLY)
        output_format(output, _("The best choices for move %d:"), board->ply + 1);
    else
        output_format(output, _("%s to move. The best moves:"),
                      words_mark(mark_of_ply(board->ply)));
    for (int i = 0; i < analysis->candidate_count; i++)
        output_format(output, "  %s",
                      words_candidate(rules, &analysis->candidates[i], board->ply).text);
}

Phrase review_prompt(const Client *client)
{
    const StudyBoard *board = &client->study->board;
    if (study_board_is_in_line(board))
        return phrase("%s", _("What next? (next, back, a cell, return, quit)"));
    if (study_board_in_variation(board) || client->study->shows_puzzle)
        return phrase("%s", _("What next? (a cell, back, return, try, quit)"));
    if (study_board_discussed_ply(board) != NO_PLY && study_board_win(board).winner != MARK_NONE)
        return phrase(_("What next? (solution, a cell in place of move %d, next, back, try, quit)"),
                      board->ply + 1);
    if (study_board_discussed_ply(board) != NO_PLY)
        return phrase(verb_is_available(client, "again")
                          ? _("What next? (a cell in place of move %d, next, back, try, again)")
                          : _("What next? (a cell in place of move %d, next, back, try, quit)"),
                      board->ply + 1);
    return phrase("%s", board->round->moves.count == 0
                            ? _("What next? (a cell, quit)")
                            : _("What next? (show N, try N, a cell, practice, quit)"));
}

// Puzzles

static void tell_puzzle(Output *output, Client *client)
{
    const Puzzles *puzzles = &client->study->puzzles;
    Snapshot board = client_board(client);
    int lesson = puzzles->posed.lesson;
    if (!puzzles->goes_on && lesson != NO_LESSON)
        output_format(output, _("%s: %s."), words_puzzle_number(puzzles).text,
                      words_lesson_name(lesson));
    else if (!puzzles->goes_on)
        output_format(output, _("%s (%s)."), words_puzzle_number(puzzles).text,
                      words_puzzle_details(puzzles).text);
    if (!puzzles->goes_on && puzzles->begins_lesson)
        output_line(output, words_lesson_rule(lesson));
    if (!output->brief) {
        output_board(output, &board);
    } else if (!puzzles->goes_on) { // the player has not heard these moves played
        verb_run_word(client, "where x");
        verb_run_word(client, "where o");
    }
    output_line(output, phrase(_("%s."), words_puzzle_task(puzzles).text).text);
}

void puzzles_print(Output *output, Client *client)
{
    const Puzzles *puzzles = &client->study->puzzles;
    review_print_reasoned(output, puzzles->rules, words_puzzle_outcome(puzzles),
                          puzzles_reason(puzzles));
    if (puzzles->stage == PUZZLE_POSED)
        tell_puzzle(output, client);
    if (puzzles->stage == PUZZLE_ENDED)
        output_line(output, puzzles->ending.text);
    if (puzzles->stage == PUZZLE_SOLVED || puzzles->stage == PUZZLE_ENDED)
        output_line(output, words_puzzle_score(puzzles).text);
    output_line(output, words_puzzle_progress(puzzles).text);
    if (puzzles_have_finished_course(puzzles))
        output_line(output, words_course_rules().text);
}

Phrase puzzles_prompt(const Puzzles *puzzles)
{
    if (puzzles->stage == PUZZLE_POSED)
        return phrase(_("Your move (%s):"), words_mark(mark_of_ply(puzzles->puzzle.moves.count)));
    if (puzzles_have_finished_course(puzzles))
        return phrase("%s", _("Play master now? (yes, no, next)"));
    if (puzzles->stage == PUZZLE_FAILED)
        return phrase("%s", _("Try again? (a cell, hint, solution, next, quit)"));
    if (puzzles->stage == PUZZLE_SOLUTION && puzzles->puzzle.solution.line.count > 1)
        return phrase("%s", _("Next puzzle? (yes, no; solution shows its next move)"));
    return phrase("%s", _("Next puzzle? (yes, no, analyze)"));
}
