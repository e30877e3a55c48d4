#include "puzzle.h"

enum { WIN_NODES = 50000, SHORTEST_NODES = 30000, DEFENCE_NODES = 10000 };

uint32_t puzzle_key(const Board *board)
{
    Rules rules = board->rules;
    uint32_t lowest = UINT32_MAX;
    for (int symmetry = 0; symmetry < (rules.width == rules.height ? SYMMETRY_COUNT : TRANSPOSE);
         symmetry++) {
        uint32_t key = 0;
        for (int i = 0; i < board->move_count; i++) {
            int image = rules_image(rules, board->moves[i], symmetry);
            key ^= (uint32_t)random_mix(2 * (uint64_t)image + mark_of_move(i));
        }
        lowest = key < lowest ? key : lowest;
    }
    return lowest;
}

int puzzle_recency(const PuzzleRequest *request, const Board *board)
{
    uint32_t key = puzzle_key(board);
    int recency = request->avoided_count;
    while (recency > 0 && request->avoided[recency - 1] != key)
        recency--;
    return recency;
}

bool puzzle_is_forced(const Board *board)
{
    CellList threats;
    board_winning_moves(board, mark_opponent(board_turn(board)), &threats);
    return threats.count > 0;
}

bool puzzle_is_guessable(const Puzzle *puzzle)
{
    return 2 * puzzle->solutions.count >=
           rules_cell_count(puzzle->board.rules) - puzzle->board.move_count;
}

uint64_t puzzle_find_win(Searcher *searcher, const Board *board, int first, Budget budget,
                         Candidate *win)
{
    Proof found;
    budget.nodes = WIN_NODES;
    searcher_prove(searcher, board, (ProofRequest){PROOF_ANY, first, .wants_line = true}, budget,
                   &found);
    Proof shortest = {0};
    budget.nodes = SHORTEST_NODES;
    ProofRequest request = {PROOF_SHORTEST, first, choice_win_in(found.choice), true};
    if (found.choice.plies > 1)
        searcher_prove(searcher, board, request, budget, &shortest);
    const Proof *best = shortest.choice.verdict == VERDICT_WIN ? &shortest : &found;
    *win = (Candidate){best->choice, verdict_chance(best->choice.verdict), .line = best->line};
    return found.nodes + shortest.nodes;
}

uint64_t puzzle_try_defence(Searcher *searcher, const Board *board, int cell, Budget budget,
                            Candidate *move)
{
    Board after = board_after(*board, cell);
    Candidate reply = {0};
    uint64_t nodes = 0;
    if (!board_is_over(&after))
        nodes = puzzle_find_win(searcher, &after, NO_CELL, budget, &reply);
    if (reply.choice.verdict != VERDICT_WIN) {
        budget.nodes = DEFENCE_NODES;
        candidate_evaluate(searcher, board, cell, budget, move);
        return nodes + DEFENCE_NODES;
    }
    *move = (Candidate){choice_given_answer(cell, reply.choice), CHANCE_LOST,
                        .line = board_line(*board, cell, &reply.line)};
    return nodes;
}

void puzzle_put_first(Puzzle *puzzle, int cell)
{
    uint16_t *solutions = puzzle->solutions.cells;
    for (int i = 1; i < puzzle->solutions.count; i++)
        if (solutions[i] == cell)
            solutions[i] = solutions[0];
    solutions[0] = (uint16_t)cell;
}

void puzzle_set_win(Puzzle *puzzle, const CellList *line)
{
    Choice win = {line->cells[0], VERDICT_WIN, 2 * puzzle->win_in - 1};
    puzzle->solution = (Candidate){win, CHANCE_WON, .line = *line};
    candidate_explain(&puzzle->board, &puzzle->solution);
    puzzle->idea = puzzle->solution.reason;
}
