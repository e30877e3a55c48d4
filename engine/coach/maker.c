// Two fallible players play a game to its end, and the winner's positions are then searched
// backwards to the first that is won. Such a win is the deepest, and the least likely to have
// rivals; the later positions of its line make easier ones. Any earlier position may make a
// defence.
//
// The drafts that are nearest to the request wait in a shortlist, since confirming one is dear. The
// longer the search takes, the further from the request a draft may be.
#include "maker.h"

#include "course.h"
#include "problem.h"
#include "rating.h"

#include <limits.h>
#include <stdlib.h>

enum {
    TOTAL_NODES = 1500000,
    // A distance of 1 is one step of difficulty. The tolerance grows slowly, and then fast.
    NODES_PER_DISTANCE = 180000,
    PATIENT_NODES = 340000,
    LENGTH_PATIENT_NODES = 900000,
    LATE_NODES_PER_DISTANCE = 8000,
    // Hard drafts are dear to confirm, and a player should wait under a second.
    HARD_PUZZLE_NODES = 560000,
    FALLBACK_DIFFICULTY = 4,
    SHORTLIST_SIZE = 6,
    DISTANCE_AHEAD = 3,
    FORCED_DISTANCE = 12, // a first move that only blocks is no discovery
    OTHER_KIND_DISTANCE = 3,
    AVOIDED_DISTANCE = 100,

    PUZZLES_PER_DEFENCE = 3,
    PUZZLES_PER_TRAP = 3, // under renju
    HARDEST_DEFENCE = 10, // harder ones are rare

    LONGEST_GAME = 70, // a fuller board is hard to read
    // Sound play makes wins that hang on one move. The easiest puzzles need a player who overlooks
    // threats.
    SOUND_LEVEL = 8,
    CARELESS_LEVEL = 3,
    HARDEST_BY_OVERSIGHT = 2,
    OPENING_MOVES = 6, // of which X's are random, or its advantage would win in too many ways
    // Where sound games are drawn, or won from the start, one side plays ever more at random.
    RANDOM_PERCENT_PER_DULL_GAME = 10,
    MOST_RANDOM_PERCENT = 80,
    CELLS_PER_MOVE_NODE = 2, // so that choosing a move counts too
};

typedef struct {
    Draft draft;
    int distance; // from the request
} Entry;

typedef struct {
    Checker checker;
    const PuzzleRequest *request;
    int difficulty; // that is wanted, or 0
    bool prefers_defence;
    bool prefers_trap;

    int games;
    int random_percent;
    bool is_trap; // the game's win is by a forbidden block
    Random random;

    int count;
    Entry shortlist[SHORTLIST_SIZE]; // the nearest last
} Maker;

// The shortlist

static int wanted_difficulty(const Maker *maker, bool is_defence)
{
    bool is_capped = is_defence && maker->prefers_defence && maker->difficulty > HARDEST_DEFENCE;
    return is_capped ? HARDEST_DEFENCE : maker->difficulty;
}

static Range range_within(const Maker *maker, bool is_defence, int distance)
{
    if (maker->request->win_in > 0 || distance >= AVOIDED_DISTANCE)
        return (Range){maker->request->win_in, 0, INT_MAX};
    int difficulty = wanted_difficulty(maker, is_defence);
    return (Range){0, difficulty - distance, difficulty + distance};
}

// The part of the distance that does not depend on the difficulty.
static int penalty(const Maker *maker, const Board *board, bool is_defence)
{
    bool is_easiest = maker->request->win_in + maker->difficulty == 1;
    return AVOIDED_DISTANCE * puzzle_recency(maker->request, board) +
           (maker->prefers_defence && !is_defence ? OTHER_KIND_DISTANCE : 0) +
           (maker->prefers_trap && !maker->is_trap ? OTHER_KIND_DISTANCE : 0) +
           (!is_easiest && puzzle_is_forced(board) ? FORCED_DISTANCE : 0);
}

// A puzzle that was seen before must wait for the whole search.
static int tolerance(const Maker *maker)
{
    uint64_t nodes = maker->checker.nodes;
    if (nodes >= TOTAL_NODES)
        return INT_MAX;
    // A length is exact, so there the only thing to concede is a forced first move.
    uint64_t patience = maker->request->win_in > 0 ? LENGTH_PATIENT_NODES : PATIENT_NODES;
    uint64_t late_nodes = nodes > patience ? nodes - patience : 0;
    return (int)(nodes / NODES_PER_DISTANCE + late_nodes / LATE_NODES_PER_DISTANCE);
}

// The largest distance that is worth a place in the shortlist.
static int lookahead(const Maker *maker)
{
    return maker->checker.nodes < PATIENT_NODES ? tolerance(maker) + DISTANCE_AHEAD : INT_MAX;
}

// The winning line often follows the game, whose positions have been considered already.
static bool is_shortlisted(const Maker *maker, const Board *board, bool is_defence)
{
    for (int i = 0; i < maker->count; i++) {
        const Puzzle *listed = &maker->shortlist[i].draft.puzzle;
        if (listed->is_defence == is_defence && listed->board.move_count == board->move_count &&
            puzzle_key(&listed->board) == puzzle_key(board))
            return true;
    }
    return false;
}

static void consider(Maker *maker, const Board *board, bool is_defence)
{
    if (is_shortlisted(maker, board, is_defence))
        return;
    Entry entry = {.distance = penalty(maker, board, is_defence)};
    bool is_full = maker->count == SHORTLIST_SIZE;
    int slack = is_full ? maker->shortlist[0].distance - 1 : lookahead(maker);
    slack -= entry.distance;
    Range range = range_within(maker, is_defence, slack);
    if (slack < 0 || !(is_defence ? problem_draft_defence
                                  : problem_draft_win)(&maker->checker, board, range, &entry.draft))
        return;
    if (maker->difficulty > 0)
        entry.distance += abs(entry.draft.puzzle.difficulty - wanted_difficulty(maker, is_defence));

    if (is_full) {
        maker->count--;
        for (int i = 0; i < maker->count; i++)
            maker->shortlist[i] = maker->shortlist[i + 1];
    }
    int slot = maker->count++;
    for (; slot > 0 && maker->shortlist[slot - 1].distance <= entry.distance; slot--)
        maker->shortlist[slot] = maker->shortlist[slot - 1];
    maker->shortlist[slot] = entry;
}

// Not after the last game, when no other drafts could replace those in the shortlist.
static bool should_fall_back(const Maker *maker)
{
    uint64_t nodes = maker->checker.nodes;
    return maker->difficulty > FALLBACK_DIFFICULTY && nodes > HARD_PUZZLE_NODES &&
           nodes < TOTAL_NODES;
}

static bool confirm_nearest(Maker *maker, Puzzle *puzzle)
{
    while (maker->count > 0 && maker->shortlist[maker->count - 1].distance <= tolerance(maker)) {
        if (should_fall_back(maker)) {
            maker->difficulty = FALLBACK_DIFFICULTY;
            maker->count = 0;
            return false;
        }
        Draft *draft = &maker->shortlist[--maker->count].draft;
        int distance = maker->shortlist[maker->count].distance;
        Range range = range_within(maker, draft->puzzle.is_defence, distance + 1);
        if (problem_confirm(&maker->checker, range, draft)) {
            *puzzle = draft->puzzle;
            return true;
        }
    }
    return false;
}

// Self-play

static bool must_reply(Searcher *searcher, const Board *board)
{
    CellList replies;
    searcher_moves(searcher, board, MOVES_REPLYING, &replies);
    return replies.count > 0;
}

static int choose_move(Maker *maker, const Board *board)
{
    Searcher *searcher = maker->checker.searcher;
    Random random = {random_next(&maker->random)};
    maker->checker.nodes += (uint64_t)rules_cell_count(board->rules) / CELLS_PER_MOVE_NODE;
    bool is_careless = board->move_count % 2 == maker->games % 2 &&
                       random_below(&random, 100) < maker->random_percent;
    bool is_opening = board->move_count < OPENING_MOVES && board_turn(board) == MARK_X;
    if (is_careless || (is_opening && !must_reply(searcher, board)))
        return opponent_move(NULL, board, LEVEL_EASY, random);
    bool is_easy = maker->request->win_in + maker->difficulty <= HARDEST_BY_OVERSIGHT;
    return searcher_move(searcher, board, (Level)(is_easy ? CARELESS_LEVEL : SOUND_LEVEL), random,
                         (Budget){.nodes = UINT64_MAX});
}

// Until a side has a line to complete. Returns false for a draw.
static bool play_game(Maker *maker, Board *board)
{
    board_init(board, maker->request->board.rules);
    while (!board_is_over(board) && board->move_count < LONGEST_GAME) {
        CellList wins;
        board_winning_moves(board, board_turn(board), &wins);
        if (wins.count > 0)
            return true;
        board_play(board, choose_move(maker, board));
    }
    return false;
}

// Takes the board back to the first of the winner's unbroken run of won positions. Where
// games tend to be dull, each of them is worth a draft.
static void rewind_to_first_win(Maker *maker, Board *board, Proof *win)
{
    Range range = range_within(maker, false, 0);
    problem_find_win(&maker->checker, board, range, win);
    for (Board earlier = *board; earlier.move_count >= 2; *board = earlier) {
        if (maker->random_percent > 0 && !maker->request->wants_defence)
            consider(maker, board, false);
        board_rewind(&earlier, earlier.move_count - 2);
        Proof proof;
        if (!problem_find_win(&maker->checker, &earlier, range, &proof))
            return;
        *win = proof;
    }
}

static void search_game(Maker *maker)
{
    Board board;
    Proof win = {0};
    if (play_game(maker, &board))
        rewind_to_first_win(maker, &board, &win);
    bool is_dull = win.line.count == 0 || board.move_count < 2;
    if (is_dull && maker->random_percent < MOST_RANDOM_PERCENT)
        maker->random_percent += RANDOM_PERCENT_PER_DULL_GAME;
    Reason decisive = {0};
    if (board.rules.renju)
        reason_for_win(&board, &win.line, SUBJECT_MOVE, &decisive);
    maker->is_trap = decisive.kind == REASON_FORBIDDEN_BLOCK;

    // The hardest puzzles are rare, so the position of the blunder is always worth a look.
    int defences = maker->prefers_defence ? board.move_count : maker->difficulty > HARDEST_DEFENCE;
    for (Board earlier = board; defences > 0 && earlier.move_count > 1; defences--) {
        board_rewind(&earlier, earlier.move_count - 1);
        consider(maker, &earlier, true);
    }
    for (int i = 0; i < win.line.count && !maker->request->wants_defence; i++) {
        if (i % 2 == 0)
            consider(maker, &board, false);
        board_play(&board, win.line.cells[i]);
    }
}

static bool make_by_self_play(Checker checker, const PuzzleRequest *request, Puzzle *puzzle)
{
    if (request->win_in > PROOF_MAX_MOVES ||
        2 * request->win_in - 1 > rules_cell_count(request->board.rules))
        return false;
    Maker maker = {checker, request, .random = {request->seed}};
    if (request->win_in == 0) {
        maker.difficulty = rating_difficulty(request->rating);
        maker.prefers_defence =
            request->wants_defence || (maker.difficulty <= HARDEST_DEFENCE &&
                                       random_below(&maker.random, PUZZLES_PER_DEFENCE) == 0);
        maker.prefers_trap = request->board.rules.renju && !maker.prefers_defence &&
                             random_below(&maker.random, PUZZLES_PER_TRAP) == 0;
    }
    random_absorb(&maker.random, (uint64_t)request->win_in);
    for (Budget budget = checker.budget; maker.checker.nodes < TOTAL_NODES; maker.games++) {
        if (budget.should_stop != NULL && budget.should_stop(budget.context, WHOLE_BUDGET))
            return false;
        search_game(&maker);
        if (confirm_nearest(&maker, puzzle))
            return true;
    }
    return false;
}

bool maker_make_puzzle(Searcher *searcher, const Oracle *oracle, const PuzzleRequest *request,
                       Budget budget, Puzzle *puzzle)
{
    if (rules_are_3x3(request->board.rules))
        return course_make_puzzle(oracle, request, puzzle);
    Checker checker = {searcher, budget, 0};
    if (!request->is_posed)
        return make_by_self_play(checker, request, puzzle);
    bool is_posed = problem_pose(&checker, &request->board, puzzle);
    puzzle->set_up_count = request->set_up_count;
    return is_posed;
}

bool maker_puzzle_suits(const Puzzle *puzzle, const PuzzleRequest *made_for,
                        const PuzzleRequest *other, int distance)
{
    if (!rules_are_equal(puzzle->board.rules, other->board.rules) ||
        made_for->win_in != other->win_in || (other->wants_defence && !puzzle->is_defence))
        return false;
    int wanted = rating_difficulty(other->rating);
    bool is_near = other->win_in > 0 || wanted == rating_difficulty(made_for->rating) ||
                   abs(puzzle->difficulty - wanted) <= distance;
    return is_near && puzzle_recency(other, &puzzle->board) == 0;
}
