#include "words/puzzles.h"

#include "words/game.h"
#include "words/study.h"

// The course

static const struct {
    const char *name;
    const char *rule;
} LESSONS[LAST_LESSON + 1] = {
    {0},
    {N_("Complete a line"),
     N_("Three in a row wins: find your two in a line, and play in its empty cell.")},
    {N_("Block a line"),
     N_("When the other side has two in a line, take its third cell before they do.")},
    {N_("Make a fork"), N_("A fork is a move that gives you two lines of two at once. They can "
                           "block only one, and you win with the other.")},
    {N_("Stop a fork"), N_("Take the cell where they could fork. If there are several, make two in "
                           "a line, so that they must block where they cannot fork.")},
    {N_("Answer the first move"), N_("If they start in the centre, take a corner. If they start "
                                     "anywhere else, take the centre.")},
};

const char *words_lesson_name(int lesson)
{
    return _(LESSONS[lesson].name);
}

const char *words_lesson_rule(int lesson)
{
    return _(LESSONS[lesson].rule);
}

Phrase words_course_rules(void)
{
    return phrase("%s", _("On each turn, do the first that you can: complete a line, block a line, "
                          "make a fork, stop a fork, take the centre, take a corner."));
}

// The puzzle

Phrase words_puzzle_number(const Puzzles *puzzles)
{
    const Puzzle *posed = &puzzles->posed;
    if (puzzles->review)
        return phrase(_("Move %d of the round"), posed->number);
    if (posed->lesson != NO_LESSON)
        return posed->is_repeat ? phrase(_("Step %d, once more"), posed->lesson)
                                : phrase(_("Step %d of %d"), posed->lesson, LAST_LESSON);
    if (puzzles->is_from_file)
        return phrase(_("Problem %d"), posed->number);
    return phrase(_("Puzzle %d"), posed->number);
}

Phrase words_puzzle_details(const Puzzles *puzzles)
{
    Phrase details = words_rules(puzzles->rules);
    if (puzzles->posed.difficulty > 0)
        phrase_add_format(&details, _("; "), _("difficulty %d"), puzzles->posed.difficulty);
    phrase_add(&details, _("; "), puzzles->posed.is_repeat ? _("missed before") : "");
    return details;
}

Phrase words_puzzle_task(const Puzzles *puzzles)
{
    const Puzzle *puzzle = &puzzles->puzzle;
    const char *mover = words_side(puzzles->rules, mark_of_ply(puzzle->moves.count));
    if (puzzle->win_in > 0)
        return phrase(_("%s to play and win in %d"), mover, puzzle->win_in);
    if (puzzle->defend)
        return phrase(_("%s to play and not lose"), mover);
    if (puzzle->mistakes.count == 0)
        return phrase(_("%s to find the best move"), mover);
    return phrase(_("%s to do better than %s"), mover,
                  words_cell(puzzles->rules, puzzle->mistakes.items[0]).text);
}

// Without its cells.
static Phrase idea_in_words(Rules rules, const Reason *idea)
{
    static const struct {
        const char *plain;
        const char *gomoku;
    } IDEAS[] = {
        [REASON(WINS)] = {N_("a win in one move"), N_("five in a row")},
        [REASON(FORK)] = {N_("a fork"), N_("a double four")},
        [REASON(FOUR_THREE)] = {N_("a double attack"), N_("a four-three")},
        [REASON(DOUBLE_THREE)] = {N_("a double attack"), N_("a double three")},
        [REASON(FOUR)] = {N_("a threat to win"), N_("a four")},
        [REASON(OPEN_THREE)] = {N_("an open line"), N_("an open three")},
        [REASON(BLOCKS)] = {N_("a line to block"), NULL},
        [REASON(BLOCKS_THREE)] = {N_("a line to block"), NULL},
        [REASON(STOPS_FORK)] = {N_("a fork to stop"), NULL},
        [REASON(AVERTS_FORK)] = {N_("a threat to win"), NULL},
        [REASON(CENTER)] = {N_("the cell that lies on the most lines"), NULL},
        [REASON(CORNER)] = {N_("a cell that lies on three lines"), NULL},
        [REASON(FORBIDDEN_BLOCK)] = {N_("a four whose block is forbidden"), NULL},
    };
    if (idea->kind >= COUNT_OF(IDEAS) || !IDEAS[idea->kind].plain)
        return phrase("%s", _("a quiet move"));
    const char *name = rules.in_a_row == GOMOKU_LINE ? IDEAS[idea->kind].gomoku : NULL;
    name = idea->open_four ? _("an open four") : _(name ? name : IDEAS[idea->kind].plain);
    if (idea->by_fours)
        return phrase(_("a win by fours (VCF) that ends in %s"), name);
    return phrase(idea->lead_up.count > 0 ? _("forcing moves that end in %s") : "%s", name);
}

Phrase words_puzzle_hint(const Puzzles *puzzles)
{
    const Puzzle *puzzle = &puzzles->puzzle;
    Phrase idea = idea_in_words(puzzles->rules, &puzzle->idea);
    if (puzzles->hint == HINT_CELL)
        return phrase(_("Hint: play %s."),
                      words_spoken_cell(puzzles->rules, puzzle->solution.cell).text);
    if (puzzle->win_in == 1) // the task itself names that idea
        return phrase("%s", _("Hint: one of your lines lacks just one. Ask again for the cell."));
    if (puzzle->idea.subject != SUBJECT(REPLY) && puzzle->idea.subject != SUBJECT(LATER_REPLY))
        return phrase(_("Hint: look for %s. Ask again for the cell."), idea.text);
    return phrase(_("Hint: %s threatens %s. Ask again for the cell."),
                  words_side(puzzles->rules, mark_of_ply(puzzle->moves.count + 1)), idea.text);
}

// Its outcome

static Phrase grade_in_words(const Puzzles *puzzles)
{
    Verdict verdict = puzzles->judged.value.verdict;
    Phrase cell = words_cell(puzzles->rules, puzzles->attempt);
    if (puzzles->stage == PUZZLE_SOLVED && puzzles->puzzle.defend && verdict == VERDICT_UNKNOWN)
        return phrase(_("Solved: %s is not proved to lose."), cell.text);
    if (puzzles->stage == PUZZLE_SOLVED)
        return phrase(_("Solved: %s is right."), cell.text);
    if (puzzles->grade == GRADE_RIGHT)
        return phrase(_("%s is right."), cell.text);
    if (puzzles->grade == GRADE_WRONG && verdict == VERDICT_LOSS)
        return phrase(_("%s loses by force."), cell.text);
    if (puzzles->grade == GRADE_WRONG && verdict == VERDICT_DRAW)
        return phrase(_("%s only draws."), cell.text);
    return phrase(puzzles->puzzle.win_in > 0 ? _("%s is not proved to win.")
                                             : _("%s looks weaker than the best move."),
                  cell.text);
}

Phrase words_puzzle_outcome(const Puzzles *puzzles)
{
    const CellList *moves = &puzzles->puzzle.moves;
    const Candidate *solution = &puzzles->puzzle.solution;
    const Candidate *move = &puzzles->judged;
    Mark mover = mark_of_ply(moves->count);
    Phrase text = {""};
    if (puzzles->stage == PUZZLE_SOLUTION) {
        text = phrase(_("The solution is %s."), words_cell(puzzles->rules, solution->cell).text);
        phrase_add(&text, " ", words_reason(puzzles->rules, &solution->reason, mover).text);
    } else if (puzzles_reason(puzzles) || (puzzles->stage == PUZZLE_POSED && puzzles->goes_on)) {
        text = grade_in_words(puzzles);
        phrase_add(&text, " ", words_reason(puzzles->rules, &move->reason, mover).text);
    }
    bool is_refuted = puzzles->stage == PUZZLE_FAILED && !move->reason.kind && move->line.count > 1;
    if (is_refuted || (puzzles->stage == PUZZLE_POSED && puzzles->goes_on && moves->count > 0)) {
        int reply = is_refuted ? move->line.items[1] : moves->items[moves->count - 1];
        phrase_add_format(&text, " ", _("%s answers %s."),
                          words_side(puzzles->rules, mark_other(mover)),
                          words_cell(puzzles->rules, reply).text);
    }
    return text;
}

// In the course, a rating's hundredths count the puzzles of a step in thirds.
static int puzzles_left_in_step(const Puzzles *puzzles)
{
    enum { STEP_PUZZLES = 3 };
    int left = (puzzles->posed.lesson + 1) * RATING_PER_DIFFICULTY - puzzles->progress.score.rating;
    return (left * STEP_PUZZLES + RATING_PER_DIFFICULTY / 2) / RATING_PER_DIFFICULTY;
}

Phrase words_puzzle_score(const Puzzles *puzzles)
{
    int left = puzzles_left_in_step(puzzles);
    if (puzzles->posed.lesson != NO_LESSON)
        return left > 0 ? phrase(_("%d more to finish this step"), left) : (Phrase){""};
    if (puzzles->scored_count == 0)
        return (Phrase){""};
    return phrase(_("Solved first time: %d of %d"), puzzles->solved_count, puzzles->scored_count);
}

Phrase words_puzzle_progress(const Puzzles *puzzles)
{
    const Puzzle *posed = &puzzles->posed;
    int reached = puzzle_score_difficulty(&puzzles->progress.score);
    if (puzzles_have_finished_course(puzzles))
        return phrase(
            "%s", _("That was the last step! Play like this, and not even master can beat you."));
    if (!puzzles_are_between(puzzles) || posed->rating == 0)
        return (Phrase){""};
    if (puzzles->outcome != OUTCOME_SOLVED)
        return phrase("%s", puzzles->keeps_progress && !puzzles->options->defend
                                ? _("This one will come back later.")
                                : "");
    if (reached <= posed->rating / RATING_PER_DIFFICULTY)
        return (Phrase){""};
    return posed->lesson != NO_LESSON ? phrase(_("Well done: step %d is finished!"), posed->lesson)
                                      : phrase(_("You have reached difficulty %d!"), reached);
}
