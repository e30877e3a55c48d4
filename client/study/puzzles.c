#include "study/puzzles.h"

#include "net/response.h"
#include "words/game.h"

enum {
    LONGEST_UNASKED = 8, // the daemon takes seconds to find a longer one, and often fails
    SHOWN_PLIES = 2,     // of a wrong move's line: the attempt and the reply
};

void puzzles_begin(Puzzles *puzzles, Rules rules, int win_in, uint64_t seed)
{
    *puzzles = (Puzzles){.stage = PUZZLE_WAITING,
                         .rules = rules,
                         .shortest = win_in > 0 ? win_in : 1,
                         .longest = win_in > 0 ? win_in : LONGEST_UNASKED,
                         .seed = seed};
    puzzles->win_in = puzzles->shortest;
}

void puzzles_begin_from_review(Puzzles *puzzles, const Review *review)
{
    *puzzles = (Puzzles){.stage = PUZZLE_WAITING, .rules = review->round->rules, .review = review};
}

// Finding the next puzzle

static void end(Puzzles *puzzles, Phrase why)
{
    puzzles->stage = PUZZLE_ENDED;
    puzzles->ending = why;
}

static void pose(Puzzles *puzzles, const Puzzle *puzzle)
{
    puzzles->stage = PUZZLE_POSED;
    puzzles->puzzle = *puzzle;
    puzzles->is_scored = puzzles->goes_on = false;
    puzzles->posed_count++;
}

// In somebody else's record, and at one keyboard, both sides' moves count.
static bool is_worth_posing(const Review *review, int ply)
{
    const Snapshot *game = review->round;
    bool is_own = game->you == MARK_NONE || game->together || game->you == mark_of_ply(ply);
    return is_own && mistake_has_better_move(review->mistakes[ply]);
}

static void pose_next_mistake(Puzzles *puzzles)
{
    const Review *review = puzzles->review;
    int ply = puzzles->next_ply;
    while (ply < review->round->moves.count && !is_worth_posing(review, ply))
        ply++;
    if (ply >= review->round->moves.count) {
        end(puzzles,
            phrase("%s", puzzles->posed_count > 0 ? _("That was the last mistake of this round.")
                                                  : _("This round has no mistakes to practice.")));
        return;
    }
    const Analysis *position = &review->positions[ply];
    Puzzle puzzle = {.moves = review->round->moves,
                     .solutions = {1, {position->candidates[0].cell}},
                     .mistakes = {1, {review->round->moves.items[ply]}},
                     .solution = position->candidates[0]};
    puzzle.moves.count = ply;
    if (position->verdict == VERDICT_WIN)
        puzzle.win_in = (puzzle.solution.value.plies + 1) / 2;
    puzzles->next_ply = ply + 1;
    pose(puzzles, &puzzle);
}

bool puzzles_advance(Puzzles *puzzles)
{
    bool has_news = puzzles->has_news;
    puzzles->has_news = false;
    if (puzzles->stage != PUZZLE_WAITING)
        return has_news;
    if (puzzles->has_next) {
        puzzles->has_next = false;
        pose(puzzles, &puzzles->next);
    } else if (*puzzles->ending.text) {
        puzzles->stage = PUZZLE_ENDED;
    } else if (puzzles->review && review_is_complete(puzzles->review)) {
        pose_next_mistake(puzzles);
    }
    return puzzles->stage != PUZZLE_WAITING;
}

// Not while the player may still move, since the daemon does one search at a time for them.
bool puzzles_need_next(const Puzzles *puzzles)
{
    return (puzzles->stage == PUZZLE_WAITING || puzzles_are_between(puzzles)) && !puzzles->review &&
           !puzzles->has_next && !*puzzles->ending.text;
}

void puzzles_handle_puzzle(Puzzles *puzzles, const Puzzle *puzzle)
{
    if (puzzle) {
        puzzles->next = *puzzle;
        puzzles->has_next = true;
        puzzles->seed += puzzles->seed == UINT64_MAX ? 2 : puzzles->seed != 0;
    } else if (puzzles->win_in > puzzles->shortest) {
        puzzles->longest = --puzzles->win_in;
    } else if (puzzles->win_in > 1) {
        puzzles->ending = phrase(_("No puzzle with a win in %d was found on this board (%s)."),
                                 puzzles->win_in, words_rules(puzzles->rules).text);
    } else {
        puzzles->ending =
            phrase(_("No puzzle was found on this board (%s)."), words_rules(puzzles->rules).text);
    }
}

void puzzles_handle_refusal(Puzzles *puzzles, const char *reason)
{
    puzzles->ending = phrase("%s", reason);
    puzzles->is_refused = true;
    if (puzzles->stage == PUZZLE_JUDGING) {
        puzzles->stage = PUZZLE_ENDED;
        puzzles->has_news = true;
    }
}

// Solving it

// Only the first outcome of a puzzle counts.
static void score(Puzzles *puzzles, bool solved)
{
    if (puzzles->is_scored)
        return;
    puzzles->is_scored = true;
    puzzles->solved_count += solved;
    int win_in = puzzles->win_in + (solved ? 1 : -1);
    if (win_in >= puzzles->shortest && win_in <= puzzles->longest)
        puzzles->win_in = win_in;
}

static const char *object_to_action(const Puzzles *puzzles)
{
    if (puzzles_are_waiting(puzzles))
        return _("Still waiting for the daemon.");
    return puzzles_have_one(puzzles) ? NULL : _("There are no more puzzles.");
}

const char *puzzles_play(Puzzles *puzzles, int cell)
{
    if (object_to_action(puzzles))
        return object_to_action(puzzles);
    if (puzzles->stage == PUZZLE_SOLVED)
        return _("This puzzle is solved.");
    if (cell < 0 || cell >= rules_cell_count(puzzles->rules))
        return _("That cell is off the board.");
    if (cell_list_has(&puzzles->puzzle.moves, cell))
        return _("That cell is taken.");
    puzzles->stage = PUZZLE_JUDGING;
    puzzles->attempt = cell;
    return NULL;
}

void puzzles_handle_judgement(Puzzles *puzzles, const Judgement *judgement)
{
    bool is_right = judgement->grade == GRADE_RIGHT;
    puzzles->judgement = *judgement;
    puzzles->has_news = true;
    puzzles->goes_on = is_right && judgement->has_next;
    if (puzzles->goes_on) {
        puzzles->stage = PUZZLE_POSED;
        puzzles->puzzle = judgement->next;
    } else {
        puzzles->stage = is_right ? PUZZLE_SOLVED : PUZZLE_FAILED;
        score(puzzles, is_right);
    }
}

const char *puzzles_retry(Puzzles *puzzles)
{
    if (object_to_action(puzzles))
        return object_to_action(puzzles);
    puzzles->stage = PUZZLE_POSED;
    puzzles->goes_on = false;
    puzzles->has_news = true;
    return NULL;
}

const char *puzzles_show_solution(Puzzles *puzzles)
{
    if (object_to_action(puzzles))
        return object_to_action(puzzles);
    puzzles->stage = PUZZLE_SOLUTION;
    puzzles->has_news = true;
    score(puzzles, false);
    return NULL;
}

const char *puzzles_skip(Puzzles *puzzles)
{
    if (object_to_action(puzzles))
        return object_to_action(puzzles);
    puzzles->stage = PUZZLE_WAITING;
    score(puzzles, false);
    return NULL;
}

// Asking the daemon

void puzzles_ask(const Puzzles *puzzles, Search *search)
{
    const Puzzle *puzzle = &puzzles->puzzle;
    WireRules rules = request_rules(puzzles->rules);
    if (puzzles->stage != PUZZLE_JUDGING) {
        search_start(search, MESSAGE(MakePuzzle, make_puzzle, .rules = &rules,
                                     .win_in = (uint32_t)puzzles->win_in, .seed = puzzles->seed));
        return;
    }
    ReplayRoom room;
    WireCells solutions;
    WireCells mistakes;
    Ttt__V1__Puzzle *wire =
        MESSAGE(Puzzle, puzzle, .position = request_replay(&room, puzzles->rules, &puzzle->moves),
                .win_in = (uint32_t)puzzle->win_in, .n_solutions = (size_t)puzzle->solutions.count,
                .solutions = request_cells(&solutions, &puzzle->solutions),
                .n_mistakes = (size_t)puzzle->mistakes.count,
                .mistakes = request_cells(&mistakes, &puzzle->mistakes));
    search_start(search,
                 MESSAGE(Attempt, attempt, .puzzle = wire, .cell = (uint32_t)puzzles->attempt));
}

static bool read_puzzle(Puzzle *puzzle, const Ttt__V1__Puzzle *wire, Rules rules)
{
    const WireReplay *position = wire->position;
    Rules its_own;
    if (!position || !response_read_rules(&its_own, position->rules) ||
        !rules_are_same(its_own, rules) || wire->win_in > WIRE_MAX_CELLS ||
        position->n_moves >= (size_t)rules_cell_count(rules))
        return false;
    *puzzle = (Puzzle){.win_in = (int)wire->win_in};
    return response_read_cells(&puzzle->moves, position->moves, position->n_moves, rules) &&
           response_read_cells(&puzzle->solutions, wire->solutions, wire->n_solutions, rules) &&
           response_read_cells(&puzzle->mistakes, wire->mistakes, wire->n_mistakes, rules) &&
           candidate_read(&puzzle->solution, wire->solution, rules);
}

static bool read_judgement(Puzzles *puzzles, const Ttt__V1__Judgement *wire)
{
    Judgement judgement = {.has_next = wire->next != NULL};
    if ((unsigned)wire->grade <= GRADE_WRONG)
        judgement.grade = (Grade)wire->grade;
    if (!candidate_read(&judgement.move, wire->move, puzzles->rules) ||
        (wire->next && !read_puzzle(&judgement.next, wire->next, puzzles->rules)))
        return false;
    puzzles_handle_judgement(puzzles, &judgement);
    return true;
}

bool puzzles_read(Puzzles *puzzles, const WireResponse *response)
{
    Puzzle puzzle;
    if (puzzles->stage == PUZZLE_JUDGING)
        return response->judgement && read_judgement(puzzles, response->judgement);
    if (response->puzzle && !read_puzzle(&puzzle, response->puzzle, puzzles->rules))
        return false;
    puzzles_handle_puzzle(puzzles, response->puzzle ? &puzzle : NULL);
    return true;
}

// What is shown

CellList puzzles_line(const Puzzles *puzzles)
{
    if (puzzles->stage == PUZZLE_JUDGING || puzzles->stage == PUZZLE_SOLVED)
        return (CellList){1, {puzzles->attempt}};
    if (puzzles->stage != PUZZLE_FAILED && puzzles->stage != PUZZLE_SOLUTION)
        return (CellList){0};
    if (puzzles->stage == PUZZLE_SOLUTION)
        return (CellList){1, {puzzles->puzzle.solution.cell}};
    CellList line = puzzles->judgement.move.line;
    line.count = line.count > SHOWN_PLIES ? SHOWN_PLIES : line.count;
    return line;
}

const Reason *puzzles_reason(const Puzzles *puzzles)
{
    if (puzzles->stage == PUZZLE_SOLUTION)
        return &puzzles->puzzle.solution.reason;
    bool is_judged = puzzles->stage == PUZZLE_SOLVED || puzzles->stage == PUZZLE_FAILED;
    return is_judged ? &puzzles->judgement.move.reason : NULL;
}
