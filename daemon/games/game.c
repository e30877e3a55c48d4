#include "game.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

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

Seat game_seat_to_move(const Game *game)
{
    Mark turn = game_turn(game);
    if (turn == MARK_NONE)
        return SEAT_NONE;
    return turn == MARK_X ? game->x_seat : seat_opposite(game->x_seat);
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
    return game_seat_to_move(game) == SEAT_GUEST && !game_is_person(game, SEAT_GUEST);
}

bool game_has_opponents(const Game *game)
{
    return game_is_person(game, SEAT_GUEST) && !game->is_together;
}

uint32_t game_time_left_ms(const Game *game, Seat seat, int64_t now)
{
    uint32_t had = game->players[seat].time_left_ms;
    // A crash can turn the store's clock back to before the turn began.
    if (seat != game_seat_to_move(game) || now < game->clock.turn_began)
        return had;
    int64_t used = now - game->clock.turn_began;
    return used < had ? had - (uint32_t)used : 0;
}

int64_t game_time_out_at(const Game *game)
{
    Seat seat = game_seat_to_move(game);
    if (game->clock.base_ms == 0 || seat == SEAT_NONE)
        return INT64_MAX;
    return game->clock.turn_began + game->players[seat].time_left_ms;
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

// Every stored game has a random token. Folding its 128 bits into 32 leaves 96 of them secret.
uint32_t game_instance(const Game *game)
{
    uint32_t words[SEAT_TOKEN_SIZE / sizeof(uint32_t)];
    memcpy(words, game->players[SEAT_HOST].token, sizeof words);
    return ntohl(words[0] ^ words[1] ^ words[2] ^ words[3]) | 1;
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

Ending game_ending_on(const Board *board)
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
    end_round(game, game_ending_on(&board), board.winner);
}

static bool ending_fits(const Game *game, const Board *board)
{
    if (board_is_over(board)) // which an opening never is
        return game->ending == game_ending_on(board) && game->winner == board->winner &&
               game->move_count > game->opening_count;
    if (game->ending == ENDING_RESIGNATION || game->ending == ENDING_ABANDONMENT)
        return game->round > 0 && game->winner != MARK_NONE;
    return game->winner == MARK_NONE &&
           (game->ending == ENDING_NONE || (game->ending == ENDING_WITHDRAWN && game->round == 0));
}

static bool options_fit(const Game *game)
{
    const GameClock *clock = &game->clock;
    bool needs_people = clock->base_ms > 0 || game->is_together;
    return clock->base_ms <= CLOCK_MAX_MS && clock->increment_ms <= CLOCK_MAX_MS &&
           clock->turn_began >= 0 && clock->turn_began < INT64_MAX - UINT32_MAX &&
           !(needs_people && game->players[SEAT_GUEST].level) &&
           !(game->is_together && game->round == 0) && text_is_harmless(game->code);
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
    return ending_fits(game, &board) && options_fit(game) && game->revision > 0 &&
           game->round <= game->revision && game->opening_count <= game->move_count &&
           (game->round > 0 || untouched) && text_is_valid_name(game->players[SEAT_HOST].name) &&
           text_is_valid_name(game->players[SEAT_GUEST].name);
}

// The index of the seat's last move. Below opening_count if it has made none.
static int last_move_of(const Game *game, Seat seat)
{
    bool moved_last = game->is_together || mark_of_move(game->move_count) != game_mark(game, seat);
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
    if (seat != game_seat_to_move(game) && !game->is_together)
        return REFUSE(NOT_YOUR_TURN, "it is the other side's turn");

    Legality legality = check_cell(game, cell);
    if (legality == MOVE_OFF_BOARD)
        return REFUSE(OFF_BOARD, "the cell is off the board");
    return legality == MOVE_LEGAL ? GRANTED : REFUSE(CELL_TAKEN, "the cell is taken");
}

static Refusal check_undo(const Game *game, Seat seat)
{
    if (!game->players[seat_opposite(seat)].level && !game->is_together)
        return REFUSE(NOT_ALLOWED, "there is no undo between people");
    if (game->ending == ENDING_RESIGNATION || game->ending == ENDING_ABANDONMENT)
        return REFUSE(NOT_ALLOWED, "a resignation or a loss on time stands");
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
    game->forfeit = FORFEIT_ABSENCE;
    game->winner = MARK_NONE;
}

static void start_round(Game *game)
{
    game->round++;
    rewind_to(game, game->opening_count);
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        game->players[seat].time_left_ms = game->clock.base_ms;
}

static void start_next_round(Game *game)
{
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        game->players[seat].earlier_wins = game_wins(game, seat);
    game->earlier_draws = game_draws(game);
    game->x_seat = seat_opposite(game->x_seat);
    start_round(game);
}

// Every change does this first, so the time up to it is charged to whoever was to move.
static void press_clock(Game *game, uint32_t bonus_ms, int64_t now)
{
    Seat seat = game_seat_to_move(game);
    if (game->clock.base_ms == 0)
        return;
    if (seat != SEAT_NONE) {
        uint32_t left = game_time_left_ms(game, seat, now);
        game->players[seat].time_left_ms =
            left < UINT32_MAX - bonus_ms ? left + bonus_ms : UINT32_MAX;
    }
    game->clock.turn_began = now;
}

void game_begin(Game *game, int64_t now)
{
    press_clock(game, 0, now);
    start_round(game);
}

static void resign(Game *game, Seat seat)
{
    Seat loser = game->is_together ? game_seat_to_move(game) : seat;
    if (game_phase(game) == PHASE_WAITING)
        end_round(game, ENDING_WITHDRAWN, MARK_NONE);
    else
        end_round(game, ENDING_RESIGNATION, game_mark(game, seat_opposite(loser)));
}

Refusal game_apply(Game *game, Change change, int64_t now)
{
    Refusal refusal = game_check(game, change);
    if (refusal.code)
        return refusal;

    press_clock(game, change.kind == CHANGE_MOVE ? game->clock.increment_ms : 0, now);
    switch (change.kind) {
    case CHANGE_JOIN:
        game->players[SEAT_GUEST] = *change.guest;
        start_round(game);
        break;
    case CHANGE_MOVE:
        play(game, change.cell);
        break;
    case CHANGE_RESIGN:
        resign(game, change.seat);
        break;
    case CHANGE_FORFEIT:
        end_round(game, ENDING_ABANDONMENT, game_mark(game, change.seat));
        game->forfeit = change.forfeit;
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
