#include "line/puzzles.h"

#include "commands/json.h"
#include "line/review.h"
#include "words/game.h"

static void tell_puzzle(Output *output, const Practice *practice)
{
    const CellList *moves = &practice->puzzle.moves;
    Snapshot board = review_board_after(practice->rules, moves);
    if (!practice->goes_on)
        output_line(output, phrase(_("%s (%s)."), words_puzzle_number(practice).text,
                                   words_rules(practice->rules).text)
                                .text);
    if (!output->brief) {
        output_board(output, &board);
    } else if (!practice->goes_on) { // the player has not heard these moves played
        output_describe(output, &board, (Typed){.verb = VERB_WHERE, .number = MARK_X});
        output_describe(output, &board, (Typed){.verb = VERB_WHERE, .number = MARK_O});
    }
    output_line(output, phrase(_("%s."), words_puzzle_task(practice).text).text);
}

void practice_print(Output *output, const Practice *practice)
{
    review_print_reasoned(output, practice->rules, words_puzzle_outcome(practice),
                          practice_reason(practice));
    if (practice->stage == PRACTICE_POSED)
        tell_puzzle(output, practice);
    if (practice->stage == PRACTICE_ENDED)
        output_line(output, practice->ending.text);
    if (practice->stage == PRACTICE_SOLVED || practice->stage == PRACTICE_ENDED)
        output_line(output, words_puzzle_score(practice).text);
}

Phrase practice_prompt(const Practice *practice)
{
    if (practice->stage == PRACTICE_POSED)
        return phrase(_("Your move (%s):"), words_mark(mark_of_ply(practice->puzzle.moves.count)));
    if (practice->stage == PRACTICE_FAILED)
        return phrase("%s", _("Try again? (a cell, solution, next, quit)"));
    return phrase("%s", _("Next puzzle? (yes, no, try)"));
}

void practice_print_help(Output *output, const Practice *practice)
{
    static const Verb QUESTIONS[] = {VERB_BOARD,  VERB_MOVES, VERB_ROW,
                                     VERB_COLUMN, VERB_LINES, VERB_WHERE};
    output_line(output, _("To move, type a column and a row (b2), or row,column (2,2)."));
    output_usage(output, VERB_SOLUTION, _("show the solution"));
    output_usage(output, VERB_NEXT, _("go to the next puzzle"));
    if (practice->is_from_review)
        output_usage(output, VERB_RETURN, _("go back to the review"));
    for (size_t i = 0; i < COUNT_OF(QUESTIONS); i++)
        output_usage(output, QUESTIONS[i], _(verb_info(QUESTIONS[i])->help));
    output_usage(output, VERB_QUIT, _("quit the program"));
}

// Yes answers the prompt's question.
static Verb verb_meant(const Practice *practice, Typed typed)
{
    if (typed.kind == TYPED_CELL)
        return VERB_MOVE;
    if (typed.kind == TYPED_YES && practice->stage != PRACTICE_POSED)
        return practice->stage == PRACTICE_FAILED ? VERB_TRY : VERB_NEXT;
    if (typed.kind == TYPED_NO && practice->stage == PRACTICE_FAILED)
        return VERB_SOLUTION;
    return typed.verb == VERB_REMATCH || typed.verb == VERB_UNDO ? VERB_TRY : typed.verb;
}

void practice_run(Output *output, Model *model, Typed typed)
{
    const ModelView *view = model_view(model);
    const Practice *practice = &view->analyses.practice;
    Snapshot board = review_board_after(practice->rules, &practice->puzzle.moves);
    Verb verb = verb_meant(practice, typed);
    if (verb == VERB_MOVE || verb == VERB_TRY || verb == VERB_SOLUTION || verb == VERB_NEXT) {
        model_solve(model, verb, typed.cell);
    } else if (practice->is_from_review && (verb == VERB_RETURN || verb == VERB_REVIEW)) {
        model_go_to(model, practice->next_ply - 1);
        review_print_place(output, view);
    } else if (!output_describe(output, &board, typed)) {
        output_line(output, _("Type a cell, solution, next or help."));
    }
}

int practice_print_json(const Practice *practice)
{
    const Puzzle *puzzle = &practice->puzzle;
    Rules rules = practice->rules;
    return as_json_print(json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "rules", as_json_rules(rules),
                                   "moves", as_json_cells(rules, &puzzle->moves), "to_move",
                                   as_json_mark(mark_of_ply(puzzle->moves.count)), "win_in",
                                   puzzle->win_in > 0 ? json_integer(puzzle->win_in) : json_null(),
                                   "solutions", as_json_cells(rules, &puzzle->solutions), "line",
                                   as_json_cells(rules, &puzzle->solution.line)));
}
