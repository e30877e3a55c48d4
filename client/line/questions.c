#include "line/questions.h"

#include "game/words.h"

static void tell_moves(Output *output, const Snapshot *game)
{
    if (game->moves.count == 0)
        output_line(output, _("No move has been played yet."));
    for (int ply = 0; ply < game->moves.count; ply++)
        output_line(output, phrase(_("Move %d: %s at %s."), ply + 1, words_mark(mark_of_ply(ply)),
                                   words_cell(game->rules, game->moves.items[ply]).text)
                                .text);
}

// In their order along the line, so that a run can be heard as one.
static Phrase marks_along(const Snapshot *game, int first, int step, int count)
{
    Phrase marks = {""};
    for (int cell = first; cell < first + step * count; cell += step)
        if (game->cells[cell] != MARK_NONE)
            phrase_add(&marks, ", ",
                       phrase(_("%s at %s"), words_mark(game->cells[cell]),
                              words_cell(game->rules, cell).text)
                           .text);
    return marks;
}

static Phrase describe_row(const Snapshot *game, int row)
{
    Rules rules = game->rules;
    if (row < 1 || row > rules.height)
        return phrase(_("Type row and a number from 1 to %d, such as row 2."), rules.height);
    Phrase marks = marks_along(game, (row - 1) * rules.width, 1, rules.width);
    return *marks.text ? phrase(_("Row %d: %s."), row, marks.text)
                       : phrase(_("Row %d is empty."), row);
}

static Phrase describe_column(const Snapshot *game, int column)
{
    Rules rules = game->rules;
    if (column < 1 || column > rules.width)
        return phrase(_("Type column and a letter from a to %c, such as column b."),
                      'a' + rules.width - 1);
    int letter = 'a' + column - 1;
    Phrase marks = marks_along(game, column - 1, rules.width, rules.height);
    return *marks.text ? phrase(_("Column %c: %s."), letter, marks.text)
                       : phrase(_("Column %c is empty."), letter);
}

static Phrase describe_side(const Snapshot *game, Mark mark)
{
    if (mark == MARK_NONE)
        return phrase("%s", _("Type where x, or where o."));
    Phrase cells = {""};
    for (int cell = 0; cell < rules_cell_count(game->rules); cell++)
        if (game->cells[cell] == mark)
            phrase_add(&cells, ", ", words_cell(game->rules, cell).text);
    return *cells.text ? phrase(_("%s is at %s."), words_mark(mark), cells.text)
                       : phrase(_("%s has not moved yet."), words_mark(mark));
}

bool questions_answer(Output *output, const Snapshot *game, Typed typed)
{
    if (typed.verb == VERB_MOVES)
        tell_moves(output, game);
    else if (typed.verb == VERB_SCORE)
        output_line(output, snapshot_is_record(game) ? _("A record is one round, and has no score.")
                                                     : words_score(game).text);
    else if (typed.verb == VERB_ROW)
        output_line(output, describe_row(game, typed.number).text);
    else if (typed.verb == VERB_COLUMN)
        output_line(output, describe_column(game, typed.number).text);
    else if (typed.verb == VERB_WHERE)
        output_line(output, describe_side(game, (Mark)typed.number).text);
    else
        return false;
    return true;
}
