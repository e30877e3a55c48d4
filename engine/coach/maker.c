// Two fallible players play games until one of them has a win. That position may make a puzzle, and
// so may each later one of the winning line; any earlier one may make a defence.
// The longer the search takes, the further a puzzle may be from the one that was asked for.
#include "maker.h"

#include "course.h"
#include "problem.h"
#include "rating.h"

#include <limits.h>
#include <stdlib.h>

enum {
    TOTAL_NODES = 2000000,
    ENOUGH_NODES = 500000,      // after so many, the nearest puzzle so far will do
    NODES_PER_DISTANCE = 80000, // a distance of 1 is one step of difficulty
    FORCED_DISTANCE = 3,        // a first move that only blocks is no discovery
    OTHER_KIND_DISTANCE = 3,
    AVOIDED_DISTANCE = 100,
    PUZZLES_PER_DEFENCE = 3,

    MAX_GAMES = 3000,
    LONGEST_GAME = 70, // a fuller board is hard to read
    TEMPERATURE = 60,
    OPENING_MOVES = 6, // of which X's are random, or its advantage would win in too many ways
    // The easiest puzzles seldom arise unless a player overlooks a threat.
    HARDEST_BY_OVERSIGHT = 2,
    MOVES_PER_OVERSIGHT = 4,
    // On a board that tends to a draw, one side plays ever more of its quiet moves at random.
    RANDOM_PERCENT_PER_DRAW = 10,
    CELLS_PER_NODE = 4, // so that choosing a move counts too
};

typedef struct {
    Checker checker;
    const PuzzleRequest *request;
    int difficulty; // that is wanted, or 0
    bool prefers_defence;

    int games;
    int draws;
    Random random;
    Board board; // of the game in progress

    Puzzle *nearest;
    int distance; // of that from the request; INT_MAX until there is one
} Maker;

// Choosing a puzzle

static int tolerance(const Maker *maker)
{
    return (int)(maker->checker.nodes / NODES_PER_DISTANCE);
}

// The largest distance that is worth a check. Halfway through, any puzzle is better than none.
static int reach(const Maker *maker)
{
    bool is_early = maker->checker.nodes < ENOUGH_NODES / 2;
    return is_early && tolerance(maker) < maker->distance ? tolerance(maker) : maker->distance - 1;
}

// The part of the distance that does not depend on the difficulty.
static int handicap(const Maker *maker, const Board *board, bool is_defence)
{
    bool is_given_away = !is_defence && puzzle_is_forced(board);
    return AVOIDED_DISTANCE * puzzle_recency(maker->request, board) +
           (is_defence != maker->prefers_defence ? OTHER_KIND_DISTANCE : 0) +
           (is_given_away && maker->request->win_in + maker->difficulty > 1 ? FORCED_DISTANCE : 0);
}

static Range range_within(const Maker *maker, int slack)
{
    if (maker->difficulty == 0 || slack > AVOIDED_DISTANCE)
        return (Range){maker->request->win_in, 0, INT_MAX};
    return (Range){0, maker->difficulty - slack, maker->difficulty + slack};
}

// Checks the position as a win or a defence, if it could be nearer than the best so far.
static void try_position(Maker *maker, const Board *board, bool is_defence)
{
    int distance = handicap(maker, board, is_defence);
    int slack = reach(maker) - distance;
    if (slack < 0)
        return;
    Puzzle puzzle = {.board = *board};
    Range range = range_within(maker, slack);
    if (!(is_defence ? problem_make_defence : problem_make_win)(&maker->checker, range, &puzzle))
        return;
    *maker->nearest = puzzle;
    maker->distance =
        distance + (range.win_in > 0 ? 0 : abs(puzzle.difficulty - maker->difficulty));
}

// Self-play

static void overlook_threats(Maker *maker, const CellList *replies, CellList *moves)
{
    CellList near;
    searcher_moves(maker->checker.searcher, &maker->board, MOVES_NEAR, &near);
    CellList others = {0};
    for (int i = 0; i < near.count; i++)
        if (!cell_list_has(replies, near.cells[i]))
            cell_list_add(&others, near.cells[i]);
    if (others.count > 0)
        *moves = others;
}

static int choose_move(Maker *maker)
{
    Searcher *searcher = maker->checker.searcher;
    const Board *board = &maker->board;
    Random random = {random_next(&maker->random)};
    CellList replies;
    searcher_moves(searcher, board, MOVES_REPLYING, &replies);
    bool is_careless = board->move_count % 2 == maker->games % 2 &&
                       random_below(&random, 100) < maker->draws * RANDOM_PERCENT_PER_DRAW;
    bool is_opening = board->move_count < OPENING_MOVES;
    if (replies.count == 0 && (is_careless || (is_opening && board_turn(board) == MARK_X)))
        return opponent_move(NULL, board, LEVEL_EASY, random);

    CellList moves;
    searcher_moves(searcher, board, MOVES_CANDIDATE, &moves);
    if (maker->request->win_in + maker->difficulty <= HARDEST_BY_OVERSIGHT &&
        random_below(&maker->random, MOVES_PER_OVERSIGHT) == 0)
        overlook_threats(maker, &replies, &moves);
    maker->checker.nodes += (uint64_t)(moves.count * board->rules.in_a_row / CELLS_PER_NODE);
    return searcher_sample(searcher, board, random, TEMPERATURE, &moves);
}

static void play_game(Maker *maker)
{
    Board *board = &maker->board;
    board_init(board, maker->request->board.rules);
    CellList line;
    while (!problem_find_win(&maker->checker, board, range_within(maker, 0), &line)) {
        if (maker->prefers_defence)
            try_position(maker, board, true);
        if (maker->distance <= tolerance(maker))
            return;
        board_play(board, choose_move(maker));
        if (board_is_over(board) || board->move_count == LONGEST_GAME) {
            maker->draws++;
            return;
        }
    }
    for (int i = 0; i < line.count && !maker->request->wants_defence; i++) {
        if (i % 2 == 0)
            try_position(maker, board, false);
        board_play(board, line.cells[i]);
    }
}

static bool is_done(const Maker *maker)
{
    Budget budget = maker->checker.budget;
    return maker->distance <= tolerance(maker) || maker->games >= MAX_GAMES ||
           maker->checker.nodes >= (maker->distance < INT_MAX ? ENOUGH_NODES : TOTAL_NODES) ||
           (budget.should_stop != NULL && budget.should_stop(budget.context, WHOLE_BUDGET));
}

static bool make_by_self_play(Checker checker, const PuzzleRequest *request, Puzzle *puzzle)
{
    if (request->win_in > PROOF_MAX_MOVES ||
        2 * request->win_in - 1 > rules_cell_count(request->board.rules))
        return false;
    Maker maker = {checker, request, .random = {request->seed}, .nearest = puzzle,
                   .distance = INT_MAX};
    if (request->win_in == 0) {
        maker.difficulty = rating_difficulty(request->rating);
        maker.prefers_defence =
            request->wants_defence || random_below(&maker.random, PUZZLES_PER_DEFENCE) == 0;
    }
    random_absorb(&maker.random, (uint64_t)request->win_in);
    for (; !is_done(&maker); maker.games++)
        play_game(&maker);
    return maker.distance < INT_MAX;
}

bool maker_make_puzzle(Searcher *searcher, const Oracle *oracle, const PuzzleRequest *request,
                       Budget budget, Puzzle *puzzle)
{
    if (rules_are_3x3(request->board.rules))
        return course_make_puzzle(oracle, request, puzzle);
    Checker checker = {searcher, budget, 0};
    if (!request->is_posed)
        return make_by_self_play(checker, request, puzzle);
    *puzzle = (Puzzle){.board = request->board, .set_up_count = request->set_up_count};
    return problem_pose(&checker, puzzle);
}
