#include "line/puzzles.h"

#include "line/review.h"
#include "words/game.h"
#include "words/puzzles.h"

static void tell_puzzle(Output *output, Client *client)
{
    const Puzzles *puzzles = &client->study->puzzles;
    Snapshot board = client_board(client);
    int lesson = puzzles->posed.lesson;
    if (!puzzles->goes_on && lesson != NO_LESSON)
        output_line(output, phrase(_("%s: %s."), words_puzzle_number(puzzles).text,
                                   words_lesson_name(lesson))
                                .text);
    else if (!puzzles->goes_on)
        output_line(output, phrase(_("%s (%s)."), words_puzzle_number(puzzles).text,
                                   words_puzzle_details(puzzles).text)
                                .text);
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
