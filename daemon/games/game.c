#include "game.h"

#include "numbers.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

Game *game_new(Rules rules)
{
    size_t cells = (size_t)(rules_cell_count(rules) + 1) / 2 * 2; // even, to align clock_after
    Game *game = calloc(1, sizeof *game + cells * (sizeof(uint16_t) + sizeof(uint32_t)));
    if (game) {
        game->clock_after = (uint32_t *)(void *)(game->moves + cells);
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

static bool lacks_a_first_move(const Game *game)
{
    return game->move_count < game->opening_count + SEAT_COUNT;
}

bool game_is_aborted(const Game *game)
{
    return game->ending == ENDING_WITHDRAWN && game->round > 0;
}

bool game_can_abort(const Game *game)
{
    return lacks_a_first_move(game) && game_has_opponents(game) &&
           game_phase(game) == PHASE_PLAYING;
}

bool game_awaits_first_move(const Game *game)
{
    return game->clock.base_ms > 0 && lacks_a_first_move(game) && game_phase(game) == PHASE_PLAYING;
}

uint32_t game_time_left_ms(const Game *game, Seat seat, int64_t now)
{
    uint32_t had = game->players[seat].time_left_ms;
    if (had == 0 || seat != game_seat_to_move(game) || lacks_a_first_move(game) ||
        now < game->clock.turn_began)
        return had;
    int64_t used = now - game->clock.turn_began;
    return used < had ? had - (uint32_t)used : 0;
}

int64_t game_time_out_at(const Game *game)
{
    if (game->clock.base_ms == 0 || game_phase(game) != PHASE_PLAYING)
        return INT64_MAX;
    if (lacks_a_first_move(game))
        return game->clock.turn_began + at_least(game->clock.base_ms, FIRST_MOVE_MIN_MS);
    return game->clock.turn_began + game->players[game_seat_to_move(game)].time_left_ms;
}

void game_hold_clock(Game *game, int64_t from, int64_t until)
{
    if (game->clock.base_ms == 0)
        return;
    Seat seat = game_seat_to_move(game);
    if (seat != SEAT_NONE)
        game->players[seat].time_left_ms = game_time_left_ms(game, seat, from);
    game->clock.turn_began = until;
}

// Charges the side to move for its time so far, and starts a new turn.
static void punch_clock(Game *game, int64_t now)
{
    game_hold_clock(game, now, now);
}

static bool is_draw(Ending ending)
{
    return ending == ENDING_FULL_BOARD || ending == ENDING_AGREEMENT ||
           ending == ENDING_DEAD_POSITION || ending == ENDING_DRAWN_ON_TIME ||
           ending == ENDING_DRAWN_BY_CLAIM;
}

static bool is_made_by_move(Ending ending)
{
    return ending == ENDING_LINE || ending == ENDING_FULL_BOARD;
}

uint32_t game_wins(const Game *game, Seat seat)
{
    return game->players[seat].earlier_wins + (game->winner == game_mark(game, seat));
}

uint32_t game_draws(const Game *game)
{
    return game->earlier_draws + is_draw(game->ending);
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

bool game_is_dead(const Game *game)
{
    if (rules_are_3x3(game->rules) || game_phase(game) != PHASE_PLAYING)
        return false;
    Board board;
    game_board(game, game->move_count, &board);
    return board_is_dead(&board);
}

// Cheaper than setting up a board.
static bool is_taken(const Game *game, int64_t cell)
{
    for (int i = 0; i < game->move_count; i++)
        if (game->moves[i] == cell)
            return true;
    return false;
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
    uint32_t *left = &game->players[game_seat_to_move(game)].time_left_ms;
    *left = (uint32_t)at_most((int64_t)*left + game->clock.increment_ms, UINT32_MAX);
    game->clock_after[game->move_count] = *left;

    Board board;
    game_board(game, game->move_count, &board);
    board_play(&board, (int)cell);
    game->moves[game->move_count++] = (uint16_t)cell;
    end_round(game, game_ending_on(&board), board.winner);
}

// An ending that no move made is not judged again: it stands as the daemon of its day decided.
static bool ending_fits(const Game *game, const Board *board)
{
    if (board_is_over(board)) // which an opening never is
        return game->ending == game_ending_on(board) && game->winner == board->winner &&
               game->move_count > game->opening_count;
    if (game->ending == ENDING_NONE)
        return game->winner == MARK_NONE;
    if (game->ending == ENDING_WITHDRAWN)
        return game->winner == MARK_NONE && lacks_a_first_move(game);
    return !is_made_by_move(game->ending) && game->round > 0 &&
           is_draw(game->ending) == (game->winner == MARK_NONE);
}

static bool options_fit(const Game *game)
{
    const GameClock *clock = &game->clock;
    bool needs_people = clock->base_ms > 0 || game->is_together;
    return clock->base_ms <= CLOCK_MAX_MS && clock->increment_ms <= CLOCK_MAX_MS &&
           clock->turn_began >= 0 && clock->turn_began < INT64_MAX - UINT32_MAX &&
           !(needs_people && game->players[SEAT_GUEST].level) &&
           !(game->is_together && game->round == 0) && text_is_sanitized(game->code);
}

bool game_is_valid(const Game *game)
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

int game_last_move_of(const Game *game, Seat seat)
{
    bool moved_last = game->is_together || mark_of_move(game->move_count) != game_mark(game, seat);
    return game->move_count - (moved_last ? 1 : 2);
}

static Refusal check_not_over(const Game *game)
{
    return game_phase(game) == PHASE_OVER ? REFUSE(GAME_OVER, "the round is over") : GRANTED;
}

static Refusal check_playing(const Game *game)
{
    if (game_phase(game) == PHASE_WAITING)
        return REFUSE(NOT_ALLOWED, "nobody has joined yet");
    return check_not_over(game);
}

static Refusal check_join(const Game *game)
{
    if (game_is_seated(game, SEAT_GUEST))
        return REFUSE(NO_SEAT, "both seats are taken");
    return check_not_over(game);
}

Refusal game_check_foul(const Board *board, int cell)
{
    const Refusal refusals[] = {
        [FOUL_NONE] = GRANTED,
        [FOUL_OVERLINE] = REFUSE_FOR(NOT_ALLOWED, OVERLINE, "X may not make an overline"),
        [FOUL_DOUBLE_FOUR] = REFUSE_FOR(NOT_ALLOWED, DOUBLE_FOUR, "X may not make two fours"),
        [FOUL_DOUBLE_THREE] = REFUSE_FOR(NOT_ALLOWED, DOUBLE_THREE, "X may not make two threes"),
    };
    return refusals[board_foul(board, cell)];
}

static Refusal check_move(const Game *game, Seat seat, int64_t cell)
{
    if (game_phase(game) != PHASE_PLAYING)
        return check_playing(game);
    if (seat != game_seat_to_move(game) && !game->is_together)
        return REFUSE(NOT_YOUR_TURN, "it is the other side's turn");
    if (cell < 0 || cell >= rules_cell_count(game->rules))
        return REFUSE(OFF_BOARD, "the cell is off the board");
    if (is_taken(game, cell))
        return REFUSE(CELL_TAKEN, "the cell is taken");
    if (!game->rules.renju)
        return GRANTED;
    Board board;
    game_board(game, game->move_count, &board);
    return game_check_foul(&board, (int)cell);
}

static Refusal check_has_moved(const Game *game, Seat seat)
{
    if (game_last_move_of(game, seat) < game->opening_count)
        return REFUSE(NOT_ALLOWED, "there is no move to take back");
    return GRANTED;
}

static Refusal check_undo(const Game *game, Seat seat)
{
    if (!game->players[seat_opposite(seat)].level && !game->is_together)
        return REFUSE(NOT_ALLOWED, "between opponents a move is taken back only by an offer");
    if (game->ending != ENDING_NONE && !is_made_by_move(game->ending))
        return REFUSE(NOT_ALLOWED, "only an ending that a move made can be undone");
    return check_has_moved(game, seat);
}

static Refusal check_rematch(const Game *game)
{
    if (game->ending == ENDING_WITHDRAWN && game->round == 0)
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
    case CHANGE_TAKEBACK:
        return game_phase(game) == PHASE_PLAYING ? check_has_moved(game, change.seat)
                                                 : check_playing(game);
    case CHANGE_REMATCH:
        return check_rematch(game);
    case CHANGE_RESIGN:
        return check_not_over(game);
    default:
        return check_playing(game);
    }
}

static void rewind_to(Game *game, int move_count)
{
    game->move_count = move_count;
    game->ending = ENDING_NONE;
    game->winner = MARK_NONE;
    game->ended_at = 0;
}

// The thinking time stays spent, or moving and undoing would make time.
static void undo(Game *game, Seat seat)
{
    rewind_to(game, game_last_move_of(game, seat));
    uint32_t *left = &game->players[game_seat_to_move(game)].time_left_ms;
    int64_t before = (int64_t)game->clock_after[game->move_count] - game->clock.increment_ms;
    *left = (uint32_t)at_most(*left, at_least(before, 1));
}

static void take_back(Game *game, Seat asker)
{
    rewind_to(game, game_last_move_of(game, asker));
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++) {
        int last = game_last_move_of(game, seat);
        game->players[seat].time_left_ms =
            last < game->opening_count ? game->clock.base_ms : game->clock_after[last];
    }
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
    if (!game_is_aborted(game))
        game->x_seat = seat_opposite(game->x_seat);
    start_round(game);
}

void game_begin(Game *game, int64_t now)
{
    punch_clock(game, now);
    start_round(game);
}

// Ends a round that `loser` gives up or does not play on in. A round that has not begun is not
// scored, and only a resignation gives the win to a side that can make no line.
static void forfeit(Game *game, Seat loser, Ending grounds)
{
    bool resigns = grounds == ENDING_RESIGNATION;
    bool aborts = resigns ? game_can_abort(game) : lacks_a_first_move(game);
    Mark winner = game_mark(game, seat_opposite(loser));
    Board board;
    game_board(game, game->move_count, &board);
    if (game_phase(game) == PHASE_WAITING || aborts)
        end_round(game, ENDING_WITHDRAWN, MARK_NONE);
    else if (resigns || board_can_make_line(&board, winner))
        end_round(game, grounds, winner);
    else if (grounds == ENDING_TIME)
        end_round(game, ENDING_DRAWN_ON_TIME, MARK_NONE);
    else
        end_round(game, ENDING_DRAWN_BY_CLAIM, MARK_NONE);
}

Refusal game_apply(Game *game, Change change, int64_t now)
{
    Refusal refusal = game_check(game, change);
    if (refusal.code)
        return refusal;

    punch_clock(game, now);
    switch (change.kind) {
    case CHANGE_JOIN:
        game->players[SEAT_GUEST] = *change.guest;
        start_round(game);
        break;
    case CHANGE_MOVE:
        play(game, change.cell);
        break;
    case CHANGE_RESIGN:
        forfeit(game, game->is_together ? game_seat_to_move(game) : change.seat,
                ENDING_RESIGNATION);
        break;
    case CHANGE_CLAIM:
        forfeit(game, seat_opposite(change.seat), change.grounds);
        break;
    case CHANGE_TIME_OUT:
        forfeit(game, game_seat_to_move(game), ENDING_TIME);
        break;
    case CHANGE_UNDO:
        undo(game, change.seat);
        break;
    case CHANGE_DRAW:
        end_round(game, game_is_dead(game) ? ENDING_DEAD_POSITION : ENDING_AGREEMENT, MARK_NONE);
        break;
    case CHANGE_TAKEBACK:
        take_back(game, change.seat);
        break;
    case CHANGE_REMATCH:
        start_next_round(game);
        break;
    }
    game->revision++;
    return GRANTED;
}
