#include "study/puzzles.h"

#include "net/response.h"
#include "numbers.h"
#include "words/game.h"

#include <errno.h>
#include <string.h>

enum { SHOWN_PLIES = 2 }; // of a wrong move's line: the attempt and the reply

void puzzles_begin(Puzzles *puzzles, Rules rules, const Options *options)
{
    *puzzles = (Puzzles){.rules = rules,
                         .options = options,
                         .next_number = 1,
                         .seed = options->setup.seed,
                         .keeps_progress = options->setup.seed == 0 && options->win_in == 0};
    if (puzzles->keeps_progress)
        (void)puzzle_progress_read(&puzzles->progress, rules); // if not, saving it says why
    else
        puzzle_progress_begin(&puzzles->progress, rules);
}

void puzzles_begin_from_file(Puzzles *puzzles, const Options *options)
{
    *puzzles = (Puzzles){.rules = options->record->round.facts.rules,
                         .options = options,
                         .is_from_file = true,
                         .problem = *options->record,
                         .next_number = options->game_in_file > 0 ? (int)options->game_in_file : 1};
}

void puzzles_begin_from_review(Puzzles *puzzles, const Review *review)
{
    *puzzles = (Puzzles){.rules = review->round->rules, .review = review, .next_number = 1};
}

// Finding the next puzzle

// In somebody else's record, and at one keyboard, both sides' moves count.
static bool is_worth_posing(const Review *review, int ply)
{
    const Snapshot *game = review->round;
    bool is_own = game->you == MARK_NONE || game->together || game->you == mark_of_ply(ply);
    return is_own && mistake_has_better_move(review->mistakes[ply]);
}

static void find_next_mistake(Puzzles *puzzles)
{
    const Review *review = puzzles->review;
    int ply = puzzles->next_number - 1;
    while (ply < review->round->moves.count && !is_worth_posing(review, ply))
        ply++;
    if (ply >= review->round->moves.count) {
        puzzles->ending =
            phrase("%s", puzzles->posed.number > 0 ? _("That was the last mistake of this round.")
                                                   : _("This round has no mistakes to practice."));
        return;
    }
    const Candidate *best = &review->positions[ply].candidates[0];
    puzzles->next =
        (Puzzle){.rules = puzzles->rules,
                 .moves = review->round->moves,
                 .set_up_count = review->round->set_up_count,
                 .win_in = best->value.verdict == VERDICT_WIN ? (best->value.plies + 1) / 2 : 0,
                 .solutions = {1, {best->cell}},
                 .mistakes = {1, {review->round->moves.items[ply]}},
                 .forbidden = review->positions[ply].forbidden,
                 .solution = *best,
                 .idea = best->reason,
                 .number = ply + 1};
    puzzles->next.moves.count = ply;
    puzzles->next_number = ply + 2;
    puzzles->has_next = true;
}

static void note_problem(Puzzles *puzzles, const char *text)
{
    if (*text)
        phrase_add_format(&puzzles->notice, "\n", _("Problem %d: %s"), puzzles->next_number, text);
}

static void read_next_problem(Puzzles *puzzles)
{
    RecordReader *reader = puzzles->options->problems;
    const Record *problem = &puzzles->problem;
    puzzles->is_problem_used = false;
    for (; reader && record_reader_next(reader, &puzzles->problem); puzzles->next_number++) {
        if (record_is_problem(problem))
            return;
        note_problem(puzzles, *problem->fault.text ? problem->fault.text
                                                   : _("it is a game, not a position."));
    }
    puzzles->has_failed = puzzles->posed.number == 0;
    puzzles->ending =
        phrase("%s", puzzles->has_failed ? _("The file has no problem that can be solved.")
                                         : _("That was the last problem of the file."));
}

// One that was missed and is to come back now, or NULL.
static const MissedPuzzle *due_puzzle(const Puzzles *puzzles)
{
    const PuzzleProgress *progress = &puzzles->progress;
    if (!puzzles->keeps_progress || puzzles->options->defend)
        return NULL;
    for (size_t i = 0; i < progress->missed_count; i++)
        if (progress->missed[i].due <= progress->score.attempted)
            return &progress->missed[i];
    return NULL;
}

// The daemon has made no puzzle, for `reason`.
static void skip_or_end(Puzzles *puzzles, const char *reason)
{
    PuzzleProgress *progress = &puzzles->progress;
    if (puzzles->is_from_file) {
        note_problem(puzzles, reason);
        puzzles->next_number++;
        puzzles->is_problem_used = true;
    } else if (due_puzzle(puzzles)) { // its line in the file is damaged
        progress->missed[due_puzzle(puzzles) - progress->missed].due = INT_MAX;
    } else {
        puzzles->ending = phrase("%s", reason);
        puzzles->has_failed = true;
    }
}

static void pose_next(Puzzles *puzzles)
{
    puzzles->stage = PUZZLE_POSED;
    puzzles->posed = puzzles->puzzle = puzzles->next;
    puzzles->rules = puzzles->next.rules;
    puzzles->outcome = OUTCOME_NONE;
    puzzles->hint = HINT_NONE;
    puzzles->has_next = puzzles->goes_on = puzzles->is_helped = false;
    puzzles->begins_lesson = puzzles->posed.lesson > puzzles->last_lesson;
    if (puzzles->begins_lesson)
        puzzles->last_lesson = puzzles->posed.lesson;
}

bool puzzles_advance(Puzzles *puzzles)
{
    bool has_news = puzzles->has_news;
    puzzles->has_news = false;
    if (puzzles->is_problem_used && puzzles_need_next(puzzles))
        read_next_problem(puzzles);
    if (puzzles->stage != PUZZLE_WAITING)
        return has_news;
    if (puzzles->review && review_is_complete(puzzles->review))
        find_next_mistake(puzzles);
    if (puzzles->has_next)
        pose_next(puzzles);
    else if (*puzzles->ending.text)
        puzzles->stage = PUZZLE_ENDED;
    return puzzles->stage != PUZZLE_WAITING;
}

// Not while the player may still move, since the daemon does one search at a time for them.
bool puzzles_need_next(const Puzzles *puzzles)
{
    return (puzzles->stage == PUZZLE_WAITING || puzzles_are_between(puzzles)) && !puzzles->review &&
           !puzzles->has_next && !*puzzles->ending.text;
}

// Solving it

static void score(Puzzles *puzzles, PuzzleOutcome outcome)
{
    if (puzzles->outcome != OUTCOME_NONE)
        return;
    puzzles->outcome = outcome;
    puzzles->scored_count++;
    puzzles->solved_count += outcome == OUTCOME_SOLVED;
    const Puzzle *posed = &puzzles->posed;
    const int ratings[] = {[OUTCOME_SOLVED] = posed->rating_if_solved,
                           [OUTCOME_HELPED] = posed->rating,
                           [OUTCOME_FAILED] = posed->rating_if_failed};
    PuzzleResult result = {
        .puzzle = {.key = posed->key, .set_up_count = posed->set_up_count, .moves = posed->moves},
        .is_repeat = posed->is_repeat,
        .is_solved = outcome == OUTCOME_SOLVED,
        .rating_after = ratings[outcome]};
    bool has_warned = puzzles->progress.score.attempted > puzzles->progress.saved.attempted;
    if (!puzzles->keeps_progress)
        puzzle_progress_add(&puzzles->progress, &result);
    else if (!puzzle_progress_save(&puzzles->progress, &result,
                                   puzzles->options->most_saved_rounds) &&
             !has_warned)
        puzzles->notice =
            phrase(_("Cannot save your progress at the puzzles: %s."), strerror(errno));
}

const char *puzzles_objection(const Puzzles *puzzles, bool is_move)
{
    if (puzzles_are_waiting(puzzles))
        return _("Still waiting for the daemon.");
    if (is_move && puzzles->stage == PUZZLE_SOLVED)
        return _("This puzzle is solved.");
    return puzzles_have_one(puzzles) ? NULL : _("There are no more puzzles.");
}

const char *puzzles_play(Puzzles *puzzles, int cell)
{
    if (puzzles_objection(puzzles, true))
        return puzzles_objection(puzzles, true);
    if (cell < 0 || cell >= rules_cell_count(puzzles->rules))
        return _("That cell is off the board.");
    if (cell_list_has(&puzzles->puzzle.moves, cell))
        return _("That cell is taken.");
    puzzles->stage = PUZZLE_JUDGING;
    puzzles->attempt = cell;
    return NULL;
}

void puzzles_retry(Puzzles *puzzles)
{
    if (puzzles->stage == PUZZLE_SOLVED)
        puzzles->puzzle = puzzles->posed;
    puzzles->stage = PUZZLE_POSED;
    puzzles->goes_on = puzzles->begins_lesson = false;
    puzzles->has_news = true;
}

void puzzles_hint(Puzzles *puzzles)
{
    puzzles->stage = PUZZLE_POSED; // which takes back a wrong move
    puzzles->is_helped = true;
    puzzles->hint = puzzles->hint == HINT_NONE && puzzles->puzzle.idea.kind ? HINT_IDEA : HINT_CELL;
}

void puzzles_show_solution(Puzzles *puzzles)
{
    puzzles->stage = PUZZLE_SOLUTION;
    puzzles->has_news = true;
    score(puzzles, OUTCOME_FAILED);
}

void puzzles_skip(Puzzles *puzzles)
{
    puzzles->stage = PUZZLE_WAITING;
    score(puzzles, OUTCOME_FAILED);
}

// Asking the daemon

static int rating_to_ask(const Puzzles *puzzles)
{
    return puzzles->is_from_file || puzzles->options->win_in > 0 ? 0
                                                                 : puzzles->progress.score.rating;
}

static void ask_for_puzzle(const Puzzles *puzzles, Search *search)
{
    WireRules rules = request_rules(puzzles->rules);
    Ttt__V1__MakePuzzle *request = MESSAGE(
        MakePuzzle, make_puzzle, .rules = &rules, .seed = puzzles->seed,
        .win_in = (uint32_t)puzzles->options->win_in, .defend = puzzles->options->defend,
        .rating = (uint32_t)rating_to_ask(puzzles), .ahead = puzzles->stage != PUZZLE_WAITING);
    const Round *problem = &puzzles->problem.round;
    const MissedPuzzle *due = due_puzzle(puzzles);
    ReplayBuffer buffer;
    if (due) {
        request->position = request_replay(&buffer, puzzles->rules, &due->moves, due->set_up_count);
    } else if (puzzles->is_from_file) {
        request->position =
            request_replay(&buffer, problem->facts.rules, &problem->moves, problem->moves.count);
    } else {
        request->n_avoid = puzzles->progress.seen_count;
        request->avoid = (uint32_t *)puzzles->progress.seen;
    }
    search_start(search, request);
}

void puzzles_ask(const Puzzles *puzzles, Search *search)
{
    if (puzzles->stage != PUZZLE_JUDGING) {
        ask_for_puzzle(puzzles, search);
        return;
    }
    const Puzzle *puzzle = &puzzles->puzzle;
    ReplayBuffer buffer;
    WireCells solutions;
    WireCells mistakes;
    WireCells line;
    Ttt__V1__Puzzle *wire = MESSAGE(
        Puzzle, puzzle,
        .position = request_replay(&buffer, puzzles->rules, &puzzle->moves, puzzle->set_up_count),
        .win_in = (uint32_t)puzzle->win_in, .defend = puzzle->defend,
        .n_solutions = (size_t)puzzle->solutions.count,
        .solutions = request_cells(&solutions, &puzzle->solutions),
        .n_mistakes = (size_t)puzzle->mistakes.count,
        .mistakes = request_cells(&mistakes, &puzzle->mistakes),
        .solution = MESSAGE(Candidate, candidate, .cell = (uint32_t)puzzle->solution.cell,
                            .n_line = (size_t)puzzle->solution.line.count,
                            .line = request_cells(&line, &puzzle->solution.line)));
    search_start(search,
                 MESSAGE(Attempt, attempt, .puzzle = wire, .cell = (uint32_t)puzzles->attempt));
}

static bool read_puzzle(Puzzle *puzzle, const Ttt__V1__Puzzle *wire, Rules rules)
{
    const WireReplay *position = wire->position;
    *puzzle =
        (Puzzle){.win_in = (int)wire->win_in,
                 .defend = wire->defend,
                 .difficulty = (uint16_t)wire->difficulty,
                 .lesson = (unsigned)wire->lesson <= LAST_LESSON ? (int)wire->lesson : NO_LESSON,
                 .key = wire->key,
                 .rating_if_solved = (uint16_t)wire->rating_if_solved,
                 .rating_if_failed = (uint16_t)wire->rating_if_failed,
                 .finishes_course = wire->finishes_course};
    if (!position || !response_read_rules(&puzzle->rules, position->rules) ||
        !rules_are_same(puzzle->rules, rules) || wire->win_in > WIRE_MAX_CELLS ||
        position->n_moves >= (size_t)rules_cell_count(rules) ||
        position->set_up_count > position->n_moves)
        return false;
    puzzle->set_up_count = (int)position->set_up_count;
    return response_read_cells(&puzzle->moves, position->moves, position->n_moves, rules) &&
           response_read_cells(&puzzle->solutions, wire->solutions, wire->n_solutions, rules) &&
           response_read_cells(&puzzle->mistakes, wire->mistakes, wire->n_mistakes, rules) &&
           response_read_cells(&puzzle->forbidden, wire->forbidden, wire->n_forbidden, rules) &&
           candidate_read(&puzzle->solution, wire->solution, rules, puzzle->moves.count) &&
           reason_read(&puzzle->idea, wire->idea, rules);
}

static bool read_judgement(Puzzles *puzzles, const Ttt__V1__Judgement *wire)
{
    Grade grade = (unsigned)wire->grade <= GRADE_WRONG ? (Grade)wire->grade : GRADE_UNPROVED;
    bool is_right = grade == GRADE_RIGHT;
    bool goes_on = is_right && wire->next;
    Puzzle next;
    if (!candidate_read(&puzzles->judged, wire->move, puzzles->rules,
                        puzzles->puzzle.moves.count) ||
        (goes_on && !read_puzzle(&next, wire->next, puzzles->rules)))
        return false;
    puzzles->grade = grade;
    puzzles->has_news = true;
    puzzles->goes_on = goes_on;
    puzzles->stage = goes_on ? PUZZLE_POSED : is_right ? PUZZLE_SOLVED : PUZZLE_FAILED;
    puzzles->hint = is_right ? HINT_NONE : puzzles->hint;
    if (goes_on)
        puzzles->puzzle = next;
    else if (is_right)
        score(puzzles, puzzles->is_helped ? OUTCOME_HELPED : OUTCOME_SOLVED);
    else
        score(puzzles, OUTCOME_FAILED);
    return true;
}

static Phrase explain_no_puzzle(const Puzzles *puzzles)
{
    Phrase board = words_rules(puzzles->rules);
    if (puzzles->is_from_file)
        return phrase("%s", _("the side to move loses, whatever it plays."));
    return puzzles->options->win_in > 1
               ? phrase(_("No puzzle with a win in %d was found on this board (%s)."),
                        puzzles->options->win_in, board.text)
               : phrase(_("No puzzle was found on this board (%s)."), board.text);
}

bool puzzles_read(Puzzles *puzzles, const WireResponse *response)
{
    if (puzzles->stage == PUZZLE_JUDGING)
        return response->judgement && read_judgement(puzzles, response->judgement);
    if (!response->puzzle) {
        skip_or_end(puzzles, explain_no_puzzle(puzzles).text);
        return true;
    }
    Puzzle *next = &puzzles->next;
    if (!read_puzzle(next, response->puzzle,
                     puzzles->is_from_file ? puzzles->problem.round.facts.rules : puzzles->rules))
        return false;
    const MissedPuzzle *due = due_puzzle(puzzles);
    next->rating = rating_to_ask(puzzles);
    if (next->rating > 0 && // or the saved progress would not read back
        at_most(next->rating_if_solved, next->rating_if_failed) < RATING_PER_DIFFICULTY)
        return false;
    next->number = puzzles->next_number;
    next->is_repeat = due != NULL;
    next->key = due ? due->key : next->key;
    int step = puzzle_score_difficulty(&puzzles->progress.score);
    if (due && rules_have_digits(next->rules) && next->difficulty <= step && step <= LAST_LESSON)
        next->lesson = next->difficulty; // it is still part of the course
    puzzles->has_next = true;
    puzzles->seed += puzzles->seed == UINT64_MAX ? 2 : puzzles->seed != 0;
    note_problem(puzzles, puzzles->problem.note.text);
    puzzles->is_problem_used = puzzles->is_from_file;
    puzzles->next_number++;
    return true;
}

void puzzles_handle_refusal(Puzzles *puzzles, const Reply *reply)
{
    if (puzzles->stage == PUZZLE_JUDGING) { // as for a forbidden cell
        puzzles->stage = PUZZLE_POSED;
        puzzles->goes_on = false;
        puzzles->notice = phrase("%s", reply->refusal);
    } else if (reply->code == WIRE_ERROR(INVALID) && !puzzles->review) {
        skip_or_end(puzzles, puzzles->is_from_file ? _("the round is over in that position.")
                                                   : reply->refusal);
    } else {
        puzzles->ending = phrase("%s", reply->refusal);
        puzzles->has_failed = true;
    }
}

// What is shown

CellList puzzles_line(const Puzzles *puzzles)
{
    if (puzzles->stage == PUZZLE_JUDGING || puzzles->stage == PUZZLE_SOLVED)
        return (CellList){1, {puzzles->attempt}};
    if (puzzles->stage == PUZZLE_SOLUTION)
        return (CellList){1, {puzzles->puzzle.solution.cell}};
    CellList line = puzzles->stage == PUZZLE_FAILED ? puzzles->judged.line : (CellList){0};
    line.count = line.count > SHOWN_PLIES ? SHOWN_PLIES : line.count;
    return line;
}

const Reason *puzzles_reason(const Puzzles *puzzles)
{
    if (puzzles->stage == PUZZLE_SOLUTION)
        return &puzzles->puzzle.solution.reason;
    bool is_judged = puzzles->stage == PUZZLE_SOLVED || puzzles->stage == PUZZLE_FAILED;
    return is_judged ? &puzzles->judged.reason : NULL;
}
