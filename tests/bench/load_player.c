#include "load_player.h"

#include "opponent.h"
#include "wire.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>

static Oracle oracle;

void players_prepare(void)
{
    oracle_solve(&oracle);
}

static bool ask_new_game(Player *player, WireRequest request, FrameQueue *output)
{
    board_init(&player->board, (Rules){3, 3, 3, false, false});
    player->revision = 0;
    player->mark = mark_of_move(random_below(&player->random, 2));

    WireNewGame new_game = TTT__V1__NEW_GAME__INIT;
    new_game.level = TTT__V1__LEVEL__LEVEL_MASTER;
    new_game.name = "load";
    if (player->mark == MARK_O)
        new_game.first = TTT__V1__NEW_GAME__FIRST__OPPONENT;
    request.kind_case = WIRE_KIND(NEW_GAME);
    request.new_game = &new_game;
    return frame_queue_add_message(output, &request.base);
}

static bool ask_move(Player *player, WireRequest request, FrameQueue *output)
{
    CellList empty;
    board_legal_moves(&player->board, &empty);
    int cell = empty.cells[random_below(&player->random, empty.count)];
    board_play(&player->board, cell);

    Ttt__V1__Move move = TTT__V1__MOVE__INIT;
    move.revision = player->revision;
    move.cell = (uint32_t)cell;
    request.kind_case = WIRE_KIND(MOVE);
    request.move = &move;
    return frame_queue_add_message(output, &request.base);
}

bool player_ask(Player *player, FrameQueue *output)
{
    WireRequest request = TTT__V1__REQUEST__INIT;
    request.id = player->request_id;
    return player->game_id == 0 ? ask_new_game(player, request, output)
                                : ask_move(player, request, output);
}

static void require(bool holds, const WireGame *game, const char *fault)
{
    if (!holds)
        errx(EXIT_FAILURE, "game %" PRIu64 ": %s", game->id, fault);
}

static bool is_perfect(const Board *board, uint32_t cell)
{
    CellList best;
    opponent_choices(&oracle, board, LEVEL_MASTER, &best);
    for (int i = 0; i < best.count; i++)
        if (best.cells[i] == cell)
            return true;
    return false;
}

static void follow_computer(Board *board, const WireGame *game)
{
    require(game->n_moves > (size_t)board->move_count, game, "the computer did not answer");
    uint32_t cell = game->moves[board->move_count];
    require(is_perfect(board, cell), game, "master's move is not perfect");
    board_play(board, (int)cell);
}

static void compare(const Board *board, const WireGame *game)
{
    require(game->n_moves == (size_t)board->move_count, game, "wrong number of moves");
    for (size_t i = 0; i < game->n_moves; i++)
        require(game->moves[i] == board->moves[i], game, "wrong move");
    require(game->n_cells == (size_t)rules_cell_count(board->rules), game, "wrong board size");
    for (size_t i = 0; i < game->n_cells; i++)
        require(game->cells[i] == board->cells[i], game, "wrong cell");
    bool over = game->phase == TTT__V1__GAME__PHASE__OVER;
    require(over == board_is_over(board), game, "wrong phase");
    require((Mark)game->winner == board->winner, game, "wrong winner");
}

static Answer follow(Player *player, const WireResponse *reply)
{
    if (reply->error)
        errx(EXIT_FAILURE, "the daemon refused: %s", reply->error->detail);
    const WireGame *game = reply->game;
    if (reply->id != player->request_id || !game)
        errx(EXIT_FAILURE, "a response is not the reply to its request");
    if (player->game_id == 0)
        require(reply->token.len == TOKEN_SIZE, game, "no token");
    else
        require(game->id == player->game_id, game, "not the game that was played");
    require(game->revision > player->revision, game, "the revision did not grow");

    Board *board = &player->board;
    if (!board_is_over(board) && board_turn(board) != player->mark)
        follow_computer(board, game);
    compare(board, game);
    player->revision = game->revision;
    player->game_id = board_is_over(board) ? 0 : game->id;
    return board_is_over(board) ? ANSWER_ENDS_GAME : ANSWER_RIGHT;
}

Answer player_check(Player *player, FrameQueue *input)
{
    FrameState state = frame_queue_peek(input, RESPONSE_MAX_SIZE);
    if (state == FRAME_INCOMPLETE)
        return ANSWER_INCOMPLETE;
    WireResponse *reply =
        state == FRAME_COMPLETE ? frame_queue_take(input, &ttt__v1__response__descriptor) : NULL;
    if (!reply)
        errx(EXIT_FAILURE, "the daemon sent something that is not a response");
    Answer answer = follow(player, reply);
    protobuf_c_message_free_unpacked(&reply->base, NULL);
    return answer;
}
