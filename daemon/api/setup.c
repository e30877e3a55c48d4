#include "setup.h"

#include "text.h"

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

Refusal setup_player(const char *name, Player *player)
{
    if (!text_is_valid_name(name))
        return REFUSE(INVALID, "a name is at most 64 bytes of UTF-8, without control characters");
    *player = (Player){0};
    memcpy(player->name, name, strlen(name) + 1);
    return fill_randomly(player->token, TOKEN_SIZE);
}

static int smaller(int one, int other)
{
    return one < other ? one : other;
}

// What is out of range stays so.
static int length_or(uint32_t length, int fallback)
{
    if (length > BOARD_MAX_SIDE)
        return BOARD_MAX_SIDE + 1;
    return length > 0 ? (int)length : fallback;
}

static Rules read_rules(const WireRules *wish)
{
    if (!wish)
        return (Rules){DEFAULT_SIDE, DEFAULT_SIDE, DEFAULT_SIDE};
    int width = length_or(wish->width, DEFAULT_SIDE);
    int height = length_or(wish->height, DEFAULT_SIDE);
    int line = smaller(smaller(width, height), DEFAULT_LINE_MAX);
    return (Rules){width, height, length_or(wish->in_a_row, line)};
}

static Refusal check_choices(const WireNewGame *wish, Rules rules)
{
    if ((uint32_t)wish->first > TTT__V1__NEW_GAME__FIRST__RANDOM)
        return REFUSE(INVALID, "first is not ME, OPPONENT or RANDOM");
    if (!wish->against_person && (uint32_t)wish->level > LEVEL_MASTER)
        return REFUSE(INVALID, "there is no such level");
    if (!rules_are_valid(rules))
        return REFUSE(INVALID, "a side is 3 to 19 cells, and in_a_row 3 to the longer side");
    return GRANTED;
}

static Refusal play_opening(Game *game, const WireNewGame *wish)
{
    for (size_t i = 0; i < wish->n_opening; i++) {
        Legality legality = game_replay(game, wish->opening[i]);
        if (legality == MOVE_OFF_BOARD)
            return REFUSE(INVALID, "the opening has a cell that is off the board");
        if (legality == MOVE_CELL_TAKEN)
            return REFUSE(INVALID, "the opening has a cell twice");
        if (game->ending != ENDING_NONE)
            return REFUSE(INVALID, "the opening ends the round");
    }
    game->opening_count = game->move_count;
    return GRANTED;
}

static Refusal seat_players(Game *game, const WireNewGame *wish)
{
    Refusal refusal = setup_player(wish->name, &game->players[SEAT_HOST]);
    game->seed = wish->seed;
    if (!refusal.code && game->seed == 0)
        refusal = fill_randomly(&game->seed, sizeof game->seed);

    bool guest_first = wish->first == TTT__V1__NEW_GAME__FIRST__OPPONENT;
    if (wish->first == TTT__V1__NEW_GAME__FIRST__RANDOM)
        guest_first = random_below(&(Random){game->seed}, 2);
    game->x_seat = guest_first ? SEAT_GUEST : SEAT_HOST;

    if (!wish->against_person) {
        game->players[SEAT_GUEST].level = wish->level ? (Level)wish->level : LEVEL_CLASSIC;
        game->round = 1;
    }
    return refusal;
}

Refusal setup_game(const WireNewGame *wish, Game **game)
{
    Rules rules = read_rules(wish->rules);
    Refusal refusal = check_choices(wish, rules);
    if (refusal.code)
        return refusal;
    *game = game_new(rules);
    if (!*game)
        return REFUSE_OUT_OF_MEMORY;

    refusal = play_opening(*game, wish);
    if (!refusal.code)
        refusal = seat_players(*game, wish);
    if (refusal.code) {
        free(*game);
        *game = NULL;
    }
    return refusal;
}
