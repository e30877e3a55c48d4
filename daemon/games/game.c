#include "game.h"

#include <stdlib.h>

Game *game_new(Rules rules)
{
    Game *game = calloc(1, sizeof *game + (size_t)rules_cell_count(rules) * sizeof *game->moves);
    if (game) {
        game->rules = rules;
        game->revision = 1;
    }
    return game;
}

Phase game_phase(const Game *game)
{
    if (game->ending != ENDING_NONE)
        return PHASE_OVER;
    return game->round == 0 ? PHASE_WAITING : PHASE_PLAYING;
}

Mark game_mark(const Game *game, Seat seat)
{
    if (seat == SEAT_NONE)
        return MARK_NONE;
    return seat == game->x_seat ? MARK_X : MARK_O;
}

Mark game_turn(const Game *game)
{
    return game_phase(game) == PHASE_PLAYING ? mark_of_move(game->move_count) : MARK_NONE;
}

bool game_is_seated(const Game *game, Seat seat)
{
    return seat == SEAT_HOST || game->round > 0;
}

bool game_is_person(const Game *game, Seat seat)
{
    return game_is_seated(game, seat) && game->players[seat].level == 0;
}

bool game_is_computers_turn(const Game *game)
{
    return game_turn(game) == game_mark(game, SEAT_GUEST) && !game_is_person(game, SEAT_GUEST);
}

uint32_t game_wins(const Game *game, Seat seat)
{
    return game->players[seat].earlier_wins + (game->winner == game_mark(game, seat));
}

uint32_t game_draws(const Game *game)
{
    return game->earlier_draws + (game->ending == ENDING_FULL_BOARD);
}

static bool tokens_match(const uint8_t *one, const uint8_t *other)
{
    volatile uint8_t difference = 0; // volatile: the compiler may not stop at the first one
    for (int i = 0; i < SEAT_TOKEN_SIZE; i++)
        difference |= one[i] ^ other[i];
    return difference == 0;
}

Seat game_seat_of_token(const Game *game, const uint8_t *token, size_t size)
{
    Seat found = SEAT_NONE;
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT && size == SEAT_TOKEN_SIZE; seat++)
        if (game_is_person(game, seat) && tokens_match(game->players[seat].token, token))
            found = seat;
    return found;
}

void game_board(const Game *game, int ply, Board *board)
{
    bool is_won = game->ending == ENDING_LINE && ply == game->move_count;
    board_restore(board, game->rules, game->moves, ply - is_won);
    if (is_won)
        board_play(board, game->moves[ply - 1]);
}

static Legality check_cell(const Game *game, int64_t cell)
{
    Board board;
    game_board(game, game->move_count, &board);
    return board_check_move(&board, cell);
}

static void end_round(Game *game, Ending ending, Mark winner)
{
    game->ending = ending;
    game->winner = winner;
}

static Ending ending_on(const Board *board)
{
    if (!board_is_over(board))
        return ENDING_NONE;
    return board->winner != MARK_NONE ? ENDING_LINE : ENDING_FULL_BOARD;
}

static void play(Game *game, int64_t cell)
{
    Board board;
    game_board(game, game->move_count, &board);
    board_play(&board, (int)cell);
    game->moves[game->move_count++] = (uint16_t)cell;
    end_round(game, ending_on(&board), board.winner);
}

static bool ending_fits(const Game *game, const Board *board)
{
    if (board_is_over(board)) // which an opening never is
        return game->ending == ending_on(board) && game->winner == board->winner &&
               game->move_count > game->opening_count;
    if (game->ending == ENDING_RESIGNATION || game->ending == ENDING_ABANDONMENT)
        return game->round > 0 && game->winner != MARK_NONE;
    return game->winner == MARK_NONE &&
           (game->ending == ENDING_NONE || (game->ending == ENDING_WITHDRAWN && game->round == 0));
}

bool game_is_lawful(const Game *game)
{
    Board board;
    board_init(&board, game->rules);
    for (int i = 0; i < game->move_count; i++) {
        if (board_check_move(&board, game->moves[i]) != MOVE_LEGAL)
            return false;
        board_play(&board, game->moves[i]);
    }
    bool untouched = game->move_count == game->opening_count && !game->players[SEAT_GUEST].level;
    return ending_fits(game, &board) && game->revision > 0 && game->round <= game->revision &&
           game->opening_count <= game->move_count && (game->round > 0 || untouched) &&
           text_is_valid_name(game->players[SEAT_HOST].name) &&
           text_is_valid_name(game->players[SEAT_GUEST].name);
}

// The index of the seat's last move. Below opening_count if it has made none.
static int last_move_of(const Game *game, Seat seat)
{
    bool moved_last = mark_of_move(game->move_count) != game_mark(game, seat);
    return game->move_count - (moved_last ? 1 : 2);
}

static Refusal check_not_over(const Game *game)
{
    return game_phase(game) == PHASE_OVER ? REFUSE(GAME_OVER, "the round is over") : GRANTED;
}

static Refusal check_join(const Game *game)
{
    if (game_is_seated(game, SEAT_GUEST))
        return REFUSE(NO_SEAT, "both seats are taken");
    return check_not_over(game);
}

static Refusal check_move(const Game *game, Seat seat, int64_t cell)
{
    if (game_phase(game) == PHASE_WAITING)
        return REFUSE(NOT_ALLOWED, "nobody has joined yet");
    if (game_phase(game) == PHASE_OVER)
        return check_not_over(game);
    if (game_turn(game) != game_mark(game, seat))
        return REFUSE(NOT_YOUR_TURN, "it is the other side's turn");

    Legality legality = check_cell(game, cell);
    if (legality == MOVE_OFF_BOARD)
        return REFUSE(OFF_BOARD, "the cell is off the board");
    return legality == MOVE_LEGAL ? GRANTED : REFUSE(CELL_TAKEN, "the cell is taken");
}

static Refusal check_undo(const Game *game, Seat seat)
{
    if (!game->players[seat_opposite(seat)].level)
        return REFUSE(NOT_ALLOWED, "there is no undo between people");
    if (game->ending == ENDING_RESIGNATION)
        return REFUSE(NOT_ALLOWED, "a resignation stands");
    if (last_move_of(game, seat) < game->opening_count)
        return REFUSE(NOT_ALLOWED, "there is no move to take back");
    return GRANTED;
}

static Refusal check_rematch(const Game *game)
{
    if (game->ending == ENDING_WITHDRAWN)
        return REFUSE(NOT_ALLOWED, "the game was withdrawn");
    return game_phase(game) == PHASE_OVER ? GRANTED : REFUSE(NOT_ALLOWED, "the round is not over");
}

Refusal game_check(const Game *game, Change change)
{
    // The round and the score never grow faster than the revision, so none of them can wrap.
    if (game->revision == UINT32_MAX)
        return REFUSE(NOT_ALLOWED, "the game has had all the changes that it can count");
    switch (change.kind) {
    case CHANGE_JOIN:
        return check_join(game);
    case CHANGE_MOVE:
        return check_move(game, change.seat, change.cell);
    case CHANGE_UNDO:
        return check_undo(game, change.seat);
    case CHANGE_REMATCH:
        return check_rematch(game);
    default:
        return check_not_over(game);
    }
}

static void rewind_to(Game *game, int move_count)
{
    game->move_count = move_count;
    game->ending = ENDING_NONE;
    game->winner = MARK_NONE;
}

static void start_next_round(Game *game)
{
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        game->players[seat].earlier_wins = game_wins(game, seat);
    game->earlier_draws = game_draws(game);
    game->x_seat = seat_opposite(game->x_seat);
    game->round++;
    rewind_to(game, game->opening_count);
}

Refusal game_apply(Game *game, Change change)
{
    Refusal refusal = game_check(game, change);
    if (refusal.code)
        return refusal;

    switch (change.kind) {
    case CHANGE_JOIN:
        game->players[SEAT_GUEST] = *change.guest;
        game->round = 1;
        break;
    case CHANGE_MOVE:
        play(game, change.cell);
        break;
    case CHANGE_RESIGN:
        if (game_phase(game) == PHASE_WAITING)
            end_round(game, ENDING_WITHDRAWN, MARK_NONE);
        else
            end_round(game, ENDING_RESIGNATION, game_mark(game, seat_opposite(change.seat)));
        break;
    case CHANGE_CLAIM:
        end_round(game, ENDING_ABANDONMENT, game_mark(game, change.seat));
        break;
    case CHANGE_UNDO:
        rewind_to(game, last_move_of(game, change.seat));
        break;
    case CHANGE_REMATCH:
        start_next_round(game);
        break;
    }
    game->revision++;
    return GRANTED;
}
