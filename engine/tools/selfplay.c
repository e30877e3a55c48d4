#include "selfplay.h"

#include "alphabeta.h"
#include "moves.h"
#include "opening.h"
#include "threats.h"

#include <stdlib.h>

enum {
    LOPSIDED = 250, // an opening with such a score is replaced, a few times
    OPENING_TRIES = 4,
    RANDOM_MOVE_CHOICES = 12,
};

// Highest priority first. Empty if nothing answers a threat.
static void list_moves(Position *position, CellList *moves)
{
    CellSet cells;
    moves_candidates(position, &cells);
    MoveQueue queue;
    moves_queue(&queue, position, &cells, &(History){0});
    moves->count = 0;
    for (Move move; moves_next(&queue, &move);)
        cell_list_add(moves, move.cell);
}

static SearchResult search_position(SearchState *search, CellList *moves, int nodes)
{
    search->history = (History){0};
    meter_start_nodes(&search->meter, (uint64_t)nodes);
    int score = alphabeta_rank(search, moves, ALPHABETA_MAX_DEPTH);
    return (SearchResult){(int16_t)moves->cells[0], (int16_t)score};
}

// Loads the board and lists its moves, unless threats have already decided the game.
static bool load_if_undecided(Position *position, const Board *board, CellList *moves, int *winner)
{
    position_load(position, board);
    if (threats_quick_win(position).plies > 0) {
        *winner = position->side;
        return false;
    }
    list_moves(position, moves);
    *winner = moves->count == 0 && !position_is_full(position) ? !position->side : NO_WINNER;
    return moves->count > 0;
}

static void open_game(SearchState *search, Board *board, Rules rules, int nodes, Random *random)
{
    for (int tries = 0; tries < OPENING_TRIES; tries++) {
        opening_random(board, rules, random);
        CellList moves;
        int winner;
        if (load_if_undecided(&search->position, board, &moves, &winner) &&
            abs(search_position(search, &moves, nodes / 4).score) < LOPSIDED)
            return;
    }
}

// A search meets mostly positions that follow a poor move, so the games must hold some too.
static int random_move(const CellList *moves, Random *random)
{
    int choices = moves->count < RANDOM_MOVE_CHOICES ? moves->count : RANDOM_MOVE_CHOICES;
    return moves->cells[random_below(random, choices)];
}

void selfplay(SearchState *search, Rules rules, int nodes, int random_percent, Random random,
              Game *game)
{
    *game = (Game){.rules = rules};
    for (int ply = 0; ply < GAME_MAX_MOVES; ply++)
        game->results[ply].best = NO_CELL;

    Board board;
    board_init(&board, rules);
    search_begin(search, &board, (Budget){0}); // one table serves the whole game
    open_game(search, &board, rules, nodes, &random);
    CellList moves;
    while (load_if_undecided(&search->position, &board, &moves, &game->winner) &&
           board.move_count < GAME_MAX_MOVES) {
        if (!threats_must_block(&search->position))
            game->results[board.move_count] = search_position(search, &moves, nodes);
        bool is_random = random_below(&random, 100) < random_percent;
        board_play(&board, is_random ? random_move(&moves, &random) : moves.cells[0]);
    }
    game->move_count = board.move_count;
    for (int ply = 0; ply < board.move_count; ply++)
        game->moves[ply] = board.moves[ply];
}
