#include "study/puzzles.h"

#include "words/game.h"
#include "words/study.h"

enum {
    LONGEST_UNASKED = 8, // the daemon takes seconds to find a longer one, and often fails
    UNPROVED_PLIES = 2,  // the attempt and the defence; the rest of such a line is a guess
};

void practice_begin(Practice *practice, Rules rules, int win_in, uint64_t seed)
{
    *practice = (Practice){.stage = PRACTICE_WAITING,
                           .rules = rules,
                           .shortest = win_in > 0 ? win_in : 1,
                           .longest = win_in > 0 ? win_in : LONGEST_UNASKED,
                           .seed = seed};
    practice->win_in = practice->shortest;
}

void practice_begin_from_review(Practice *practice, Rules rules)
{
    *practice = (Practice){.stage = PRACTICE_WAITING, .rules = rules, .is_from_review = true};
}

// Finding the next puzzle

static void end(Practice *practice, Phrase why)
{
    practice->stage = PRACTICE_ENDED;
    practice->ending = why;
}

static void pose(Practice *practice, const Puzzle *puzzle)
{
    practice->stage = PRACTICE_POSED;
    practice->puzzle = *puzzle;
    practice->is_scored = practice->goes_on = false;
    practice->posed_count++;
}

// In somebody else's record, and at one keyboard, both sides' moves count.
static bool is_worth_posing(const Snapshot *game, const Review *review, int ply)
{
    bool is_own = game->you == MARK_NONE || game->together || game->you == mark_of_ply(ply);
    if (!is_own || ply < review->set_up_count)
        return false;
    if (ply < review->opening_count)
        return mistake_has_better_move(mistakes_pick(review).at[ply]);
    return mistake_has_better_move(mistakes_at(review, ply)) || mistakes_missed_win(review, ply);
}

static void pose_next_mistake(Practice *practice, const Snapshot *game, const Review *review)
{
    int ply = practice->next_ply;
    while (ply < review->moves.count && !is_worth_posing(game, review, ply))
        ply++;
    if (ply >= review->moves.count) {
        end(practice,
            phrase("%s", practice->posed_count > 0 ? _("That was the last mistake of this round.")
                                                   : _("This round has no mistakes to practice.")));
        return;
    }
    const Analysis *position = &review->positions[ply];
    Puzzle puzzle = {.moves = review->moves,
                     .solutions = {1, {position->best}},
                     .mistakes = {1, {review->moves.items[ply]}},
                     .solution = analysis_best(position)};
    puzzle.moves.count = ply;
    if (position->verdict == VERDICT_WIN)
        puzzle.win_in = (puzzle.solution.value.plies + 1) / 2;
    practice->next_ply = ply + 1;
    pose(practice, &puzzle);
}

bool practice_advance(Practice *practice, const Snapshot *game, const Review *review)
{
    if (practice->stage != PRACTICE_WAITING)
        return false;
    if (practice->is_from_review && review_is_complete(review)) {
        pose_next_mistake(practice, game, review);
    } else if (practice->has_spare) {
        practice->has_spare = false;
        pose(practice, &practice->spare);
    } else if (*practice->ending.text) {
        practice->stage = PRACTICE_ENDED;
    }
    return practice->stage != PRACTICE_WAITING;
}

// Not while the player may still move, since the daemon does one search at a time for them.
bool practice_needs_puzzle(const Practice *practice)
{
    bool is_between = practice->stage == PRACTICE_WAITING || practice->stage == PRACTICE_SOLVED ||
                      practice->stage == PRACTICE_SOLUTION;
    return is_between && !practice->is_from_review && !practice->has_spare &&
           !*practice->ending.text;
}

void practice_take_puzzle(Practice *practice, const Puzzle *puzzle)
{
    if (puzzle) {
        practice->spare = *puzzle;
        practice->has_spare = true;
        practice->seed += practice->seed == UINT64_MAX ? 2 : practice->seed != 0;
    } else if (practice->win_in > practice->shortest) {
        practice->longest = --practice->win_in;
    } else if (practice->win_in > 1) {
        practice->ending = phrase(_("No puzzle with a win in %d was found on this board (%s)."),
                                  practice->win_in, words_rules(practice->rules).text);
    } else {
        practice->ending =
            phrase(_("No puzzle was found on this board (%s)."), words_rules(practice->rules).text);
    }
}

void practice_take_refusal(Practice *practice, const char *reason)
{
    practice->ending = phrase("%s", reason);
    practice->is_refused = true;
    if (practice->stage == PRACTICE_JUDGING)
        practice->stage = PRACTICE_ENDED;
}

// Solving it

// Only the first outcome of a puzzle counts.
static void score(Practice *practice, bool solved)
{
    if (practice->is_scored)
        return;
    practice->is_scored = true;
    practice->solved_count += solved;
    int win_in = practice->win_in + (solved ? 1 : -1);
    if (win_in >= practice->shortest && win_in <= practice->longest)
        practice->win_in = win_in;
}

static const char *object_to_action(const Practice *practice)
{
    if (practice_is_waiting(practice))
        return _("Still waiting for the daemon.");
    return practice_has_puzzle(practice) ? NULL : _("There are no more puzzles.");
}

const char *practice_play(Practice *practice, int cell)
{
    if (object_to_action(practice))
        return object_to_action(practice);
    if (practice->stage == PRACTICE_SOLVED)
        return _("This puzzle is solved.");
    if (cell < 0 || cell >= rules_cell_count(practice->rules))
        return _("That cell is off the board.");
    if (cell_list_has(&practice->puzzle.moves, cell))
        return _("That cell is taken.");
    practice->stage = PRACTICE_JUDGING;
    practice->attempt = cell;
    return NULL;
}

void practice_take_judgement(Practice *practice, const Judgement *judgement)
{
    bool is_right = judgement->grade == GRADE_RIGHT;
    practice->judgement = *judgement;
    practice->goes_on = is_right && judgement->has_next;
    if (practice->goes_on) {
        practice->stage = PRACTICE_POSED;
        practice->puzzle = judgement->next;
    } else {
        practice->stage = is_right ? PRACTICE_SOLVED : PRACTICE_FAILED;
        score(practice, is_right);
    }
}

const char *practice_retry(Practice *practice)
{
    if (object_to_action(practice))
        return object_to_action(practice);
    practice->stage = PRACTICE_POSED;
    practice->goes_on = false;
    return NULL;
}

const char *practice_show_solution(Practice *practice)
{
    if (object_to_action(practice))
        return object_to_action(practice);
    practice->stage = PRACTICE_SOLUTION;
    score(practice, false);
    return NULL;
}

const char *practice_skip(Practice *practice)
{
    if (object_to_action(practice))
        return object_to_action(practice);
    practice->stage = PRACTICE_WAITING;
    score(practice, false);
    return NULL;
}

// What is shown

CellList practice_line(const Practice *practice)
{
    if (practice->stage == PRACTICE_JUDGING || practice->stage == PRACTICE_SOLVED)
        return (CellList){1, {practice->attempt}};
    if (practice->stage != PRACTICE_FAILED && practice->stage != PRACTICE_SOLUTION)
        return (CellList){0};
    const Candidate *move =
        practice->stage == PRACTICE_FAILED ? &practice->judgement.move : &practice->puzzle.solution;
    CellList line = move->line;
    bool is_forced = move->value.verdict == VERDICT_WIN || move->value.verdict == VERDICT_LOSS;
    if (!is_forced && line.count > UNPROVED_PLIES)
        line.count = UNPROVED_PLIES;
    return line;
}

const Reason *practice_reason(const Practice *practice)
{
    if (practice->stage == PRACTICE_SOLUTION)
        return &practice->puzzle.solution.reason;
    bool is_judged = practice->stage == PRACTICE_SOLVED || practice->stage == PRACTICE_FAILED;
    return is_judged ? &practice->judgement.move.reason : NULL;
}

Phrase words_puzzle_number(const Practice *practice)
{
    return practice->is_from_review ? phrase(_("Move %d of the round"), practice->next_ply)
                                    : phrase(_("Puzzle %d"), practice->posed_count);
}

Phrase words_puzzle_task(const Practice *practice)
{
    const Puzzle *puzzle = &practice->puzzle;
    const char *mover = words_mark(mark_of_ply(puzzle->moves.count));
    if (puzzle->win_in > 0)
        return phrase(_("%s to play and win in %d"), mover, puzzle->win_in);
    if (puzzle->mistakes.count == 0)
        return phrase(_("%s to move"), mover);
    return phrase(_("%s to do better than %s"), mover,
                  words_cell(practice->rules, puzzle->mistakes.items[0]).text);
}

static Phrase grade_in_words(const Practice *practice)
{
    const Judgement *judgement = &practice->judgement;
    Phrase cell = words_cell(practice->rules, practice->attempt);
    if (practice->stage == PRACTICE_SOLVED)
        return phrase(_("Solved: %s is right."), cell.text);
    if (judgement->grade == GRADE_RIGHT)
        return phrase(_("%s is right."), cell.text);
    if (judgement->grade == GRADE_WRONG && judgement->move.value.verdict == VERDICT_LOSS)
        return phrase(_("%s loses by force."), cell.text);
    if (judgement->grade == GRADE_WRONG && judgement->move.value.verdict == VERDICT_DRAW)
        return phrase(_("%s only draws."), cell.text);
    return phrase(practice->puzzle.win_in > 0 ? _("%s is not proved to win.")
                                              : _("%s looks weaker than the best move."),
                  cell.text);
}

static Phrase solution_in_words(const Practice *practice)
{
    const Candidate *solution = &practice->puzzle.solution;
    Phrase text =
        phrase(_("The solution is %s."), words_cell(practice->rules, solution->cell).text);
    phrase_add(&text, " ", words_reason(practice->rules, &solution->reason).text);
    return text;
}

// What follows the first move of the line that is shown.
static Phrase sequel_in_words(const Practice *practice, const Candidate *move)
{
    int ply = practice->puzzle.moves.count;
    CellList line = practice_line(practice);
    Verdict verdict = move->value.verdict;
    if (line.count < 2)
        return (Phrase){""};
    if (verdict == VERDICT_WIN || verdict == VERDICT_LOSS)
        return words_win(practice->rules,
                         (ForcedWin){mark_of_ply(ply + (verdict == VERDICT_LOSS)), ply, &line});
    if (move->reason.kind != REASON_NONE && move->reason.subject == SUBJECT_REPLY)
        return (Phrase){""}; // the reason has named it
    return phrase(_("%s answers %s."), words_mark(mark_of_ply(ply + 1)),
                  words_cell(practice->rules, line.items[1]).text);
}

Phrase words_puzzle_outcome(const Practice *practice)
{
    const CellList *moves = &practice->puzzle.moves;
    const Candidate *move = &practice->judgement.move;
    Phrase text = {""};
    if (practice->stage == PRACTICE_SOLUTION) {
        text = solution_in_words(practice);
        phrase_add(&text, " ", sequel_in_words(practice, &practice->puzzle.solution).text);
    } else if (practice_reason(practice) ||
               (practice->stage == PRACTICE_POSED && practice->goes_on)) {
        text = grade_in_words(practice);
        phrase_add(&text, " ", words_reason(practice->rules, &move->reason).text);
        phrase_add(&text, " ", sequel_in_words(practice, move).text);
    }
    if (practice->stage == PRACTICE_POSED && practice->goes_on && moves->count > 0)
        phrase_add(&text, " ",
                   phrase(_("%s answers %s."), words_mark(mark_of_ply(moves->count - 1)),
                          words_cell(practice->rules, moves->items[moves->count - 1]).text)
                       .text);
    return text;
}

Phrase words_puzzle_score(const Practice *practice)
{
    int scored = practice->posed_count - (practice->posed_count > 0 && !practice->is_scored);
    if (scored == 0)
        return (Phrase){""};
    return phrase(_("Solved first time: %d of %d"), practice->solved_count, scored);
}
