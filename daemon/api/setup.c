#include "setup.h"

#include "fair_opening.h"
#include "numbers.h"
#include "random.h"
#include "secrets.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SIDE = 3, DEFAULT_LINE_MAX = 5 };

static Refusal setup_player(const char *name, Player *player)
{
    if (!text_is_valid_name(name))
        return REFUSE(INVALID, "a name is at most 64 bytes of UTF-8, without control characters");
    *player = (Player){0};
    memcpy(player->name, name, strlen(name) + 1);
    return secrets_fill(player->token, TOKEN_SIZE);
}

Refusal setup_guest(const Ttt__V1__Join *asked, Player *guest)
{
    Refusal refusal = setup_player(asked->name, guest);
    if (refusal.code || asked->token.len == 0)
        return refusal;
    if (asked->token.len != TOKEN_SIZE || !(asked->game_id || *asked->code))
        return REFUSE(INVALID, "a token is 16 bytes, and needs a game_id or a code");
    memcpy(guest->token, asked->token.data, TOKEN_SIZE);
    return GRANTED;
}

// A length that is out of range stays out of range, however large it is.
static int length_or(uint32_t length, int fallback)
{
    if (length > BOARD_MAX_SIDE)
        return BOARD_MAX_SIDE + 1;
    return length > 0 ? (int)length : fallback;
}

static Rules read_rules(const WireRules *asked)
{
    if (!asked)
        return (Rules){.width = DEFAULT_SIDE, .height = DEFAULT_SIDE, .in_a_row = DEFAULT_SIDE};
    int side = asked->renju ? RENJU_SIDE : DEFAULT_SIDE;
    int width = length_or(asked->width, side);
    int height = length_or(asked->height, side);
    int line = (int)at_most(at_most(width, height), DEFAULT_LINE_MAX);
    return (Rules){.width = width,
                   .height = height,
                   .in_a_row = length_or(asked->in_a_row, line),
                   .exact = asked->exact,
                   .renju = asked->renju};
}

Refusal setup_rules(const WireRules *asked, Rules *rules)
{
    *rules = read_rules(asked);
    if (rules->renju && !rules_are_valid(*rules))
        return REFUSE(INVALID, "renju is five in a row on 15x15, without the exact rule");
    if (!rules_are_valid(*rules))
        return REFUSE(INVALID, "a side is 3 to 19 cells, and in_a_row 3 to the longer side");
    return GRANTED;
}

// Plays the moves until one is illegal, and returns what is wrong with that one.
static Legality play_moves(Board *board, const uint32_t *moves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Legality legality = board_check_move(board, moves[i]);
        if (legality != MOVE_LEGAL)
            return legality;
        board_play(board, (int)moves[i]);
    }
    return MOVE_LEGAL;
}

// Places the stones all at once, since their order means nothing. False, with the board still
// empty, unless they are on distinct cells and make no line.
static bool place_stones(Board *board, const uint32_t *cells, size_t count)
{
    CellList stones = {0};
    for (size_t i = 0; i < count; i++) {
        if (cells[i] >= (uint32_t)rules_cell_count(board->rules) ||
            cell_list_has(&stones, (int)cells[i]))
            return false;
        cell_list_add(&stones, (int)cells[i]);
    }
    board_restore(board, board->rules, stones.cells, stones.count);
    if (!board_has_line(board))
        return true;
    board_rewind(board, 0);
    return false;
}

Legality setup_record(Board *board, const WireReplay *record, size_t count)
{
    size_t set_up = (size_t)at_most(record->set_up_count, (int64_t)count);
    for (size_t i = place_stones(board, record->moves, set_up) ? set_up : 0; i < count; i++) {
        Legality legality = board_check_move(board, record->moves[i]);
        if (legality == MOVE_FORBIDDEN && i >= set_up)
            board_play_foul(board, (int)record->moves[i]);
        else if (legality == MOVE_LEGAL || legality == MOVE_FORBIDDEN)
            board_play(board, (int)record->moves[i]);
        else
            return legality;
    }
    return MOVE_LEGAL;
}

static Refusal check_choices(const WireNewGame *asked)
{
    bool has_computer = !asked->against_person && !asked->together;
    const WireClock *clock = asked->clock;
    if ((uint32_t)asked->first > TTT__V1__NEW_GAME__FIRST__RANDOM)
        return REFUSE(INVALID, "first is not ME, OPPONENT or RANDOM");
    if (has_computer &&
        ((uint32_t)asked->level > LEVEL_RANKS || asked->level_number > LEVEL_MASTER))
        return REFUSE(INVALID, "there is no such level");
    if (asked->against_person && asked->together)
        return REFUSE(INVALID, "a game at one keyboard waits for nobody");
    if (asked->fair_opening && asked->n_opening > 0)
        return REFUSE(INVALID, "a game has a fair opening or a given one, not both");
    if (clock && has_computer)
        return REFUSE(INVALID, "a game against the computer has no clock");
    if (clock && (clock->base_ms == 0 || clock->base_ms > CLOCK_MAX_MS ||
                  clock->increment_ms > CLOCK_MAX_MS))
        return REFUSE(INVALID, "a clock starts above 0, and neither of its times is over a day");
    return GRANTED;
}

static Refusal play_opening(Game *game, const WireNewGame *asked)
{
    Board board;
    board_init(&board, game->rules);
    game->is_fair_opening = asked->fair_opening;
    if (asked->fair_opening && !fair_opening(game->rules, game->seed, &board))
        return REFUSE_FOR(INVALID, NO_FAIR_OPENING,
                          "there are fair openings only for five in a row on 15x15");
    Legality legality = play_moves(&board, asked->opening, asked->n_opening);
    if (board_is_over(&board))
        return REFUSE(INVALID, "the opening ends the round");
    if (legality == MOVE_OFF_BOARD)
        return REFUSE(INVALID, "the opening has a cell that is off the board");
    if (legality == MOVE_CELL_TAKEN)
        return REFUSE(INVALID, "the opening has a cell twice");
    if (legality == MOVE_FORBIDDEN) {
        Refusal foul = game_check_foul(&board, (int)asked->opening[board.move_count]);
        return (Refusal){REFUSAL_INVALID, foul.cause, foul.detail};
    }
    game->opening_count = game->move_count = board.move_count;
    memcpy(game->moves, board.moves, (size_t)board.move_count * sizeof *board.moves);
    return GRANTED;
}

static Level level_asked(const WireNewGame *asked)
{
    if (asked->level_number > 0)
        return (Level)asked->level_number;
    return asked->level ? level_of_rank(asked->level) : LEVEL_CLASSIC;
}

static Refusal seat_players(Game *game, const WireNewGame *asked)
{
    Refusal refusal = setup_player(asked->name, &game->players[SEAT_HOST]);
    game->seed = asked->seed;
    if (!refusal.code && game->seed == 0)
        refusal = secrets_fill(&game->seed, sizeof game->seed);

    bool guest_first = asked->first == TTT__V1__NEW_GAME__FIRST__OPPONENT;
    if (asked->first == TTT__V1__NEW_GAME__FIRST__RANDOM)
        guest_first = random_below(&(Random){game->seed}, 2);
    game->x_seat = guest_first ? SEAT_GUEST : SEAT_HOST;

    game->is_together = asked->together;
    if (!refusal.code && asked->together)
        refusal =
            setup_player(asked->guest_name, &game->players[SEAT_GUEST]); // its token is unused
    else if (!asked->against_person)
        game->players[SEAT_GUEST].level = level_asked(asked);
    return refusal;
}

Refusal setup_game(const WireNewGame *asked, Game **game, int64_t now)
{
    Rules rules;
    Refusal refusal = check_choices(asked);
    if (!refusal.code)
        refusal = setup_rules(asked->rules, &rules);
    if (refusal.code)
        return refusal;
    *game = game_new(rules);
    if (!*game)
        return REFUSE_OUT_OF_MEMORY;

    refusal = seat_players(*game, asked);
    if (!refusal.code)
        refusal = play_opening(*game, asked);
    if (refusal.code) {
        free(*game);
        *game = NULL;
        return refusal;
    }
    if (asked->clock)
        (*game)->clock = (GameClock){asked->clock->base_ms, asked->clock->increment_ms, 0};
    if (!asked->against_person)
        game_begin(*game, now);
    return GRANTED;
}
