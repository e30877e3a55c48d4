#include "words/puzzles.h"

#include "words/game.h"
#include "words/study.h"

Phrase words_puzzle_number(const Puzzles *puzzles)
{
    return puzzles->review ? phrase(_("Move %d of the round"), puzzles->next_ply)
                           : phrase(_("Puzzle %d"), puzzles->posed_count);
}

Phrase words_puzzle_task(const Puzzles *puzzles)
{
    const Puzzle *puzzle = &puzzles->puzzle;
    const char *mover = words_mark(mark_of_ply(puzzle->moves.count));
    if (puzzle->win_in > 0)
        return phrase(_("%s to play and win in %d"), mover, puzzle->win_in);
    if (puzzle->mistakes.count == 0)
        return phrase(_("%s to move"), mover);
    return phrase(_("%s to do better than %s"), mover,
                  words_cell(puzzles->rules, puzzle->mistakes.items[0]).text);
}

static Phrase grade_in_words(const Puzzles *puzzles)
{
    const Judgement *judgement = &puzzles->judgement;
    Phrase cell = words_cell(puzzles->rules, puzzles->attempt);
    if (puzzles->stage == PUZZLE_SOLVED)
        return phrase(_("Solved: %s is right."), cell.text);
    if (judgement->grade == GRADE_RIGHT)
        return phrase(_("%s is right."), cell.text);
    if (judgement->grade == GRADE_WRONG && judgement->move.value.verdict == VERDICT_LOSS)
        return phrase(_("%s loses by force."), cell.text);
    if (judgement->grade == GRADE_WRONG && judgement->move.value.verdict == VERDICT_DRAW)
        return phrase(_("%s only draws."), cell.text);
    return phrase(puzzles->puzzle.win_in > 0 ? _("%s is not proved to win.")
                                             : _("%s looks weaker than the best move."),
                  cell.text);
}

Phrase words_puzzle_outcome(const Puzzles *puzzles)
{
    const CellList *moves = &puzzles->puzzle.moves;
    const Candidate *solution = &puzzles->puzzle.solution;
    const Candidate *move = &puzzles->judgement.move;
    Mark mover = mark_of_ply(moves->count);
    Phrase text = {""};
    if (puzzles->stage == PUZZLE_SOLUTION) {
        text = phrase(_("The solution is %s."), words_cell(puzzles->rules, solution->cell).text);
        phrase_add(&text, " ", words_reason(puzzles->rules, &solution->reason, mover).text);
    } else if (puzzles_reason(puzzles) || (puzzles->stage == PUZZLE_POSED && puzzles->goes_on)) {
        text = grade_in_words(puzzles);
        phrase_add(&text, " ", words_reason(puzzles->rules, &move->reason, mover).text);
    }
    if (puzzles->stage == PUZZLE_FAILED && !move->reason.kind && move->line.count > 1)
        phrase_add(&text, " ",
                   phrase(_("%s answers %s."), words_mark(mark_other(mover)),
                          words_cell(puzzles->rules, move->line.items[1]).text)
                       .text);
    if (puzzles->stage == PUZZLE_POSED && puzzles->goes_on && moves->count > 0)
        phrase_add(&text, " ",
                   phrase(_("%s answers %s."), words_mark(mark_of_ply(moves->count - 1)),
                          words_cell(puzzles->rules, moves->items[moves->count - 1]).text)
                       .text);
    return text;
}

Phrase words_puzzle_score(const Puzzles *puzzles)
{
    int scored = puzzles->posed_count - (puzzles->posed_count > 0 && !puzzles->is_scored);
    if (scored == 0)
        return (Phrase){""};
    return phrase(_("Solved first time: %d of %d"), puzzles->solved_count, scored);
}
