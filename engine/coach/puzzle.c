// Two fallible players play games, and each position gets a short mate search. One with a win of
// the right length is then checked move by move, for other wins that would spoil it.
#include "puzzle.h"

#include "mate.h"
#include "prover.h"
#include "root.h"
#include "searcher_state.h"
#include "threats.h"

#include <stddef.h>

enum {
    TOTAL_NODES = 2000000,
    SCARCE_NODES = TOTAL_NODES / 4,
    STEP_NODES = 20000, // a step ends with the position that passes this
    MAX_GAMES = 3000,
    MAX_GAMES_3X3 = 200, // a few games find any puzzle that it has
    LONGEST_GAME = 70,   // a fuller board is hard to read

    TEMPERATURE = 60,
    OPENING_MOVES = 4,
    OPENING_TEMPERATURE = 200,
    // The shortest wins seldom arise unless a player overlooks a threat.
    LONGEST_WIN_BY_OVERSIGHT = 2,
    MOVES_PER_OVERSIGHT = 4,
    // On a board that tends to a draw, one side plays ever more of its quiet moves at random.
    RANDOM_PERCENT_PER_DRAW = 10,

    CELLS_PER_NODE = 4,  // so that loading positions and ranking moves count too
    PROVER_NODES = 500,  // for any win in one position
    MATE_NODES = 10000,  // for the shortest
    CHECK_NODES = 2000,  // for another win, by one first move
    SOLVER_NODES = 5000, // which take longer than the mate search's
    LINE_NODES = 100000,
    QUIET_MOVES_CHECKED = 8,
    SLOWER_WINS_CHECKED = 4, // moves beyond the puzzle's length
};

typedef struct {
    Searcher *searcher;
    SearchState *search;
    PuzzleSearch *progress;
    Puzzle *puzzle;
} Generator;

// Books the nodes of the last search, and allows the next one so many.
static void start_search(Generator *generator, uint64_t nodes)
{
    generator->progress->nodes += generator->search->meter.nodes;
    meter_start_nodes(&generator->search->meter, nodes);
}

// Returns false if a win that starts with `cell` spoils the puzzle.
static bool add_win(Puzzle *puzzle, int cell, int length)
{
    if (!cell_list_has(&puzzle->solutions, cell))
        cell_list_add(&puzzle->solutions, cell);
    return length == puzzle->win_in && puzzle->solutions.count <= PUZZLE_MAX_SOLUTIONS;
}

// Tries every forcing move and the likeliest quiet ones.
static bool passes_mate_search(Generator *generator)
{
    Puzzle *puzzle = generator->puzzle;
    Position *position = &generator->search->position;
    CellList moves;
    board_empty_cells(&puzzle->board, &moves);
    root_sort(position, &puzzle->board, (Random){0}, &moves);
    int quiet_moves = 0;
    for (int i = 0; i < moves.count; i++) {
        int cell = moves.cells[i];
        if (cell == puzzle->solutions.cells[0] ||
            (!mate_may_force(position, cell) && ++quiet_moves > QUIET_MOVES_CHECKED))
            continue;
        start_search(generator, CHECK_NODES);
        int length = mate_find_after(generator->search, cell, puzzle->win_in + SLOWER_WINS_CHECKED);
        if (length > 0 && !add_win(puzzle, cell, length))
            return false;
    }
    return true;
}

// The solver also sees wins by quiet moves, which are common on small boards.
static bool passes_solver(Generator *generator)
{
    Puzzle *puzzle = generator->puzzle;
    if (!solver_can_try(&puzzle->board))
        return true;
    Analysis analysis;
    solver_analyze(generator->searcher->solver, &puzzle->board, (Budget){.nodes = SOLVER_NODES},
                   &analysis);
    generator->progress->nodes += SOLVER_NODES;
    for (int i = 0; i < analysis.count && analysis.choices[i].verdict == VERDICT_WIN; i++)
        if (!add_win(puzzle, analysis.choices[i].cell, (analysis.choices[i].plies + 1) / 2))
            return false;
    return true;
}

// Whether the position, which `cell` wins in the right number of moves, makes a puzzle.
static bool make_puzzle(Generator *generator, int cell)
{
    Puzzle *puzzle = generator->puzzle;
    *puzzle = (Puzzle){.board = generator->progress->board,
                       .win_in = generator->progress->win_in,
                       .solutions = {1, {(uint16_t)cell}}};
    Candidate *solution = &puzzle->solution;
    reason_for_move(&puzzle->board, cell, &solution->reason);
    // A first move that only blocks is no discovery, so it will do only where puzzles are scarce.
    if (solution->reason.kind == REASON_BLOCKS && generator->progress->nodes < SCARCE_NODES)
        return false;
    if (!passes_mate_search(generator) || !passes_solver(generator))
        return false;
    int empty_cells = rules_cell_count(puzzle->board.rules) - puzzle->board.move_count;
    if (2 * puzzle->solutions.count >= empty_cells) // a guess would do
        return false;

    solution->choice = (Choice){cell, VERDICT_WIN, 2 * puzzle->win_in - 1};
    solution->chance = CHANCE_WON;
    start_search(generator, LINE_NODES);
    mate_line(generator->search, cell, puzzle->win_in, &solution->line);
    return !generator->search->meter.stopped && solution->line.count == solution->choice.plies;
}

static void overlook_threats(const Position *position, CellList *moves)
{
    CellSet replies;
    threats_replies(position, &replies);
    CellList near;
    root_moves_ignoring_threats(position, &near);
    CellList others = {0};
    for (int i = 0; i < near.count; i++)
        if (!cell_set_has(&replies, near.cells[i]))
            cell_list_add(&others, near.cells[i]);
    if (others.count > 0)
        *moves = others;
}

static int choose_move(Generator *generator)
{
    PuzzleSearch *progress = generator->progress;
    const Board *board = &progress->board;
    Position *position = &generator->search->position;
    Random random = {random_next(&progress->random)};
    CellSet replies;
    bool is_careless = board->move_count % 2 == progress->games % 2 &&
                       random_below(&random, 100) < progress->draws * RANDOM_PERCENT_PER_DRAW &&
                       !threats_replies(position, &replies);
    if (board->move_count == 0 || is_careless)
        return opponent_move(NULL, board, LEVEL_EASY, random);

    CellList moves;
    root_moves(position, &moves);
    if (progress->win_in <= LONGEST_WIN_BY_OVERSIGHT &&
        random_below(&progress->random, MOVES_PER_OVERSIGHT) == 0)
        overlook_threats(position, &moves);
    progress->nodes += (uint64_t)(moves.count * board->rules.in_a_row / CELLS_PER_NODE);
    int temperature = board->move_count < OPENING_MOVES ? OPENING_TEMPERATURE : TEMPERATURE;
    root_sample(position, board, random, temperature, 1, &moves);
    return moves.cells[0];
}

static void start_game(PuzzleSearch *progress)
{
    board_init(&progress->board, progress->rules);
    progress->random = (Random){progress->seed};
    random_absorb(&progress->random, (uint64_t)progress->win_in);
    random_absorb(&progress->random, (uint64_t)progress->games++);
}

// Returns whether the position is a puzzle. If not, the game goes on, unless a side has a win.
static bool try_position(Generator *generator)
{
    PuzzleSearch *progress = generator->progress;
    Board *board = &progress->board;
    SearchState *search = generator->search;
    position_load(&search->position, board);
    progress->nodes += (uint64_t)rules_cell_count(board->rules) / CELLS_PER_NODE;

    // Most positions have no win, which the prover finds out sooner than the mate search.
    start_search(generator, PROVER_NODES);
    Choice win = prover_find_win(search);
    int length = 0;
    if (win.verdict == VERDICT_WIN) {
        table_clear(&search->proofs);
        start_search(generator, MATE_NODES);
        length = mate_find(search, progress->win_in, &win.cell);
    }
    if (length == progress->win_in && !search->meter.stopped && make_puzzle(generator, win.cell))
        return true;

    if (length == 0)
        board_play(board, choose_move(generator));
    bool is_drawn = board_is_over(board) || board->move_count == LONGEST_GAME;
    progress->draws += is_drawn;
    if (length > 0 || is_drawn)
        start_game(progress);
    return false;
}

static bool is_exhausted(const PuzzleSearch *progress)
{
    int max_games = rules_are_3x3(progress->rules) ? MAX_GAMES_3X3 : MAX_GAMES;
    return progress->win_in > MATE_MAX_MOVES ||
           2 * progress->win_in - 1 > rules_cell_count(progress->rules) ||
           progress->games >= max_games || progress->nodes >= TOTAL_NODES;
}

PuzzleStatus puzzle_search_step(Searcher *searcher, PuzzleSearch *progress, Puzzle *puzzle)
{
    Generator generator = {searcher, searcher->search, progress, puzzle};
    searcher->search->history = (History){0};
    searcher->search->meter = (Meter){0};
    if (progress->games == 0)
        start_game(progress);
    for (uint64_t end = progress->nodes + STEP_NODES; progress->nodes < end;) {
        if (is_exhausted(progress))
            return PUZZLE_NONE;
        if (try_position(&generator))
            return PUZZLE_FOUND;
        start_search(&generator, 0);
    }
    return PUZZLE_PENDING;
}
