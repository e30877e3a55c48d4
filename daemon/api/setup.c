#include "setup.h"

#include "random.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { DEFAULT_SIDE = 3, DEFAULT_LINE_MAX = 5 };

// From the system's random source, which is asked for several games' worth at a time.
static Refusal fill_randomly(void *bytes, size_t size)
{
    static uint8_t supply[256]; // the most that getrandom never cuts short
    static size_t left;
    if (left < size) {
        if (getrandom(supply, sizeof supply, 0) != (ssize_t)sizeof supply)
            return REFUSE(BUSY, "the system's random source failed");
        left = sizeof supply;
    }
    left -= size;
    memcpy(bytes, supply + left, size);
    return GRANTED;
}

static Refusal setup_player(const char *name, Player *player)
{
    if (!text_is_valid_name(name))
        return REFUSE(INVALID, "a name is at most 64 bytes of UTF-8, without control characters");
    *player = (Player){0};
    memcpy(player->name, name, strlen(name) + 1);
    return fill_randomly(player->token, TOKEN_SIZE);
}

Refusal setup_guest(const Ttt__V1__Join *asked, Player *guest)
{
    Refusal refusal = setup_player(asked->name, guest);
    if (refusal.code || asked->token.len == 0)
        return refusal;
    if (asked->token.len != TOKEN_SIZE || !asked->game_id)
        return REFUSE(INVALID, "a token is 16 bytes, and needs a game_id");
    memcpy(guest->token, asked->token.data, TOKEN_SIZE);
    return GRANTED;
}

static int smaller(int one, int other)
{
    return one < other ? one : other;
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
    int width = length_or(asked->width, DEFAULT_SIDE);
    int height = length_or(asked->height, DEFAULT_SIDE);
    int line = smaller(smaller(width, height), DEFAULT_LINE_MAX);
    return (Rules){.width = width, .height = height, .in_a_row = length_or(asked->in_a_row, line)};
}

static Refusal check_choices(const WireNewGame *asked, Rules rules)
{
    if ((uint32_t)asked->first > TTT__V1__NEW_GAME__FIRST__RANDOM)
        return REFUSE(INVALID, "first is not ME, OPPONENT or RANDOM");
    if (!asked->against_person && (uint32_t)asked->level > LEVEL_MASTER)
        return REFUSE(INVALID, "there is no such level");
    if (!rules_are_valid(rules))
        return REFUSE(INVALID, "a side is 3 to 19 cells, and in_a_row 3 to the longer side");
    return GRANTED;
}

static Refusal play_opening(Game *game, const WireNewGame *asked)
{
    Board board;
    board_init(&board, game->rules);
    for (size_t i = 0; i < asked->n_opening; i++) {
        Legality legality = board_check_move(&board, asked->opening[i]);
        if (legality == MOVE_OFF_BOARD)
            return REFUSE(INVALID, "the opening has a cell that is off the board");
        if (legality == MOVE_CELL_TAKEN)
            return REFUSE(INVALID, "the opening has a cell twice");
        board_play(&board, (int)asked->opening[i]);
        game->moves[game->move_count++] = (uint16_t)asked->opening[i];
        if (board_is_over(&board))
            return REFUSE(INVALID, "the opening ends the round");
    }
    game->opening_count = game->move_count;
    return GRANTED;
}

static Refusal seat_players(Game *game, const WireNewGame *asked)
{
    Refusal refusal = setup_player(asked->name, &game->players[SEAT_HOST]);
    game->seed = asked->seed;
    if (!refusal.code && game->seed == 0)
        refusal = fill_randomly(&game->seed, sizeof game->seed);

    bool guest_first = asked->first == TTT__V1__NEW_GAME__FIRST__OPPONENT;
    if (asked->first == TTT__V1__NEW_GAME__FIRST__RANDOM)
        guest_first = random_below(&(Random){game->seed}, 2);
    game->x_seat = guest_first ? SEAT_GUEST : SEAT_HOST;

    if (!asked->against_person) {
        game->players[SEAT_GUEST].level = asked->level ? (Level)asked->level : LEVEL_CLASSIC;
        game->round = 1;
    }
    return refusal;
}

Refusal setup_game(const WireNewGame *asked, Game **game)
{
    Rules rules = read_rules(asked->rules);
    Refusal refusal = check_choices(asked, rules);
    if (refusal.code)
        return refusal;
    *game = game_new(rules);
    if (!*game)
        return REFUSE_OUT_OF_MEMORY;

    refusal = play_opening(*game, asked);
    if (!refusal.code)
        refusal = seat_players(*game, asked);
    if (refusal.code) {
        free(*game);
        *game = NULL;
    }
    return refusal;
}
