// Two fallible players play games, and each position gets a short mate search. One with a win of
// the right length is then checked move by move, for other wins that would spoil it.
#include "puzzle.h"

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

    CELLS_PER_NODE = 4,     // so that loading positions and ranking moves count too
    PROVER_NODES = 500,     // for any win in one position
    SHORTEST_NODES = 10000, // for the shortest
    CHECK_NODES = 2000,     // for another win, by one first move
    SOLVER_NODES = 5000,    // which take longer than the mate search's
    QUIET_MOVES_CHECKED = 8,
    SLOWER_WINS_CHECKED = 4, // moves beyond the puzzle's length
};

typedef struct {
    Searcher *searcher;
    PuzzleSearch *progress;
    Puzzle *puzzle;
} Generator;

// A proof for the position of the game, whose nodes are booked.
static Proof prove(Generator *generator, ProofRequest request, uint64_t nodes)
{
    Proof proof;
    searcher_prove(generator->searcher, &generator->progress->board, request,
                   (Budget){.nodes = nodes}, &proof);
    generator->progress->nodes += proof.nodes;
    return proof;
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
    CellList forcing;
    searcher_moves(generator->searcher, &puzzle->board, MOVES_FORCING, &forcing);
    CellList moves;
    board_empty_cells(&puzzle->board, &moves);
    searcher_rank(generator->searcher, &puzzle->board, (Budget){0}, &moves);
    int quiet_moves = 0;
    for (int i = 0; i < moves.count; i++) {
        int cell = moves.cells[i];
        if (cell == puzzle->solutions.cells[0] ||
            (!cell_list_has(&forcing, cell) && ++quiet_moves > QUIET_MOVES_CHECKED))
            continue;
        ProofRequest request = {PROOF_SHORTEST, cell, puzzle->win_in + SLOWER_WINS_CHECKED, false};
        Choice win = prove(generator, request, CHECK_NODES).choice;
        if (win.verdict == VERDICT_WIN && !add_win(puzzle, cell, (win.plies + 1) / 2))
            return false;
    }
    return true;
}

// The solver also sees wins by quiet moves, which are common on small boards.
static bool passes_solver(Generator *generator)
{
    Puzzle *puzzle = generator->puzzle;
    Analysis analysis;
    if (!searcher_solve(generator->searcher, &puzzle->board, (Budget){.nodes = SOLVER_NODES},
                        &analysis))
        return true;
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
    ProofRequest request = {PROOF_SHORTEST, cell, puzzle->win_in, .wants_line = true};
    solution->line = prove(generator, request, SHORTEST_NODES).line;
    return solution->line.count == solution->choice.plies;
}

static void overlook_threats(Generator *generator, const CellList *replies, CellList *moves)
{
    CellList near;
    searcher_moves(generator->searcher, &generator->progress->board, MOVES_NEAR, &near);
    CellList others = {0};
    for (int i = 0; i < near.count; i++)
        if (!cell_list_has(replies, near.cells[i]))
            cell_list_add(&others, near.cells[i]);
    if (others.count > 0)
        *moves = others;
}

static int choose_move(Generator *generator)
{
    PuzzleSearch *progress = generator->progress;
    const Board *board = &progress->board;
    Random random = {random_next(&progress->random)};
    CellList replies;
    searcher_moves(generator->searcher, board, MOVES_REPLYING, &replies);
    bool is_careless = board->move_count % 2 == progress->games % 2 &&
                       random_below(&random, 100) < progress->draws * RANDOM_PERCENT_PER_DRAW &&
                       replies.count == 0;
    if (board->move_count == 0 || is_careless)
        return opponent_move(NULL, board, LEVEL_EASY, random);

    CellList moves;
    searcher_moves(generator->searcher, board, MOVES_CANDIDATE, &moves);
    if (progress->win_in <= LONGEST_WIN_BY_OVERSIGHT &&
        random_below(&progress->random, MOVES_PER_OVERSIGHT) == 0)
        overlook_threats(generator, &replies, &moves);
    progress->nodes += (uint64_t)(moves.count * board->rules.in_a_row / CELLS_PER_NODE);
    int temperature = board->move_count < OPENING_MOVES ? OPENING_TEMPERATURE : TEMPERATURE;
    return searcher_sample(generator->searcher, board, random, temperature, &moves);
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
    progress->nodes += (uint64_t)rules_cell_count(board->rules) / CELLS_PER_NODE;

    // Most positions have no win, which the prover finds out sooner than the mate search.
    Proof win = prove(generator, (ProofRequest){PROOF_ANY, .first = NO_CELL}, PROVER_NODES);
    if (win.choice.verdict == VERDICT_WIN)
        win = prove(generator, (ProofRequest){PROOF_SHORTEST, NO_CELL, progress->win_in, false},
                    SHORTEST_NODES);
    int length = (win.choice.plies + 1) / 2;
    if (length == progress->win_in && !win.ran_out && make_puzzle(generator, win.choice.cell))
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
    return progress->win_in > PROOF_MAX_MOVES ||
           2 * progress->win_in - 1 > rules_cell_count(progress->rules) ||
           progress->games >= max_games || progress->nodes >= TOTAL_NODES;
}

PuzzleStatus puzzle_search_step(Searcher *searcher, PuzzleSearch *progress, Puzzle *puzzle)
{
    Generator generator = {searcher, progress, puzzle};
    if (progress->games == 0)
        start_game(progress);
    for (uint64_t end = progress->nodes + STEP_NODES; progress->nodes < end;) {
        if (is_exhausted(progress))
            return PUZZLE_NONE;
        if (try_position(&generator))
            return PUZZLE_FOUND;
    }
    return PUZZLE_PENDING;
}
