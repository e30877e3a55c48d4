#include "record.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Room is kept for so many moves at a time, because SQLite overwrites a row in place only if its
// size stays the same. A whole round on 3x3 fits.
enum { MOVES_A_STEP = 10 };

static_assert(RECORD_MAX_SIZE >= 32 + SEAT_COUNT * (6 + NAME_MAX_SIZE + TOKEN_SIZE) +
                                     2 * (BOARD_MAX_CELLS + MOVES_A_STEP),
              "the largest game fits");

static void put_number(uint8_t **next, int size, uint64_t value)
{
    while (size-- > 0)
        *(*next)++ = (uint8_t)(value >> 8 * size);
}

static void put_bytes(uint8_t **next, const void *bytes, size_t size)
{
    *next = mempcpy(*next, bytes, size);
}

static void put_player(uint8_t **next, const Game *game, Seat seat)
{
    const Player *player = &game->players[seat];
    size_t name_size = strlen(player->name);
    put_number(next, 1, player->level);
    put_number(next, 4, player->earlier_wins);
    put_number(next, 1, name_size);
    put_bytes(next, player->name, name_size);
    if (game_is_person(game, seat))
        put_bytes(next, player->token, TOKEN_SIZE);
}

size_t record_write(const Game *game, uint8_t bytes[static RECORD_MAX_SIZE])
{
    uint8_t *next = bytes;
    put_number(&next, 1, (uint64_t)game->rules.width);
    put_number(&next, 1, (uint64_t)game->rules.height);
    put_number(&next, 1, (uint64_t)game->rules.in_a_row);
    put_number(&next, 8, game->seed);
    put_number(&next, 4, game->revision);
    put_number(&next, 4, game->round);
    put_number(&next, 1, (uint64_t)game->x_seat);
    put_number(&next, 1, game->ending);
    put_number(&next, 1, game->winner);
    put_number(&next, 4, game->earlier_draws);
    put_player(&next, game, SEAT_HOST);
    put_player(&next, game, SEAT_GUEST);
    put_number(&next, 2, (uint64_t)game->opening_count);
    put_number(&next, 2, (uint64_t)game->move_count);
    int room = (game->move_count / MOVES_A_STEP + 1) * MOVES_A_STEP;
    for (int i = 0; i < room; i++)
        put_number(&next, 2, i < game->move_count ? game->moves[i] : 0);
    return (size_t)(next - bytes);
}

// After the first fault it yields only zeros, so that faults need checking only at the end.
typedef struct {
    const uint8_t *next;
    size_t left;
    bool sound;
} Reader;

static void get_bytes(Reader *reader, void *bytes, size_t size)
{
    reader->sound &= size <= reader->left;
    if (!reader->sound)
        return;
    memcpy(bytes, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

static uint64_t get_number(Reader *reader, int size, uint64_t max)
{
    uint64_t value = 0;
    while (size-- > 0) {
        uint8_t byte = 0;
        get_bytes(reader, &byte, 1);
        value = value << 8 | byte;
    }
    reader->sound &= value <= max;
    return reader->sound ? value : 0;
}

static uint32_t get_counter(Reader *reader)
{
    return (uint32_t)get_number(reader, 4, UINT32_MAX);
}

static void get_player(Reader *reader, Game *game, Seat seat)
{
    Player *player = &game->players[seat];
    player->level = (Level)get_number(reader, 1, seat == SEAT_GUEST ? LEVEL_MASTER : 0);
    player->earlier_wins = get_counter(reader);
    size_t name_size = get_number(reader, 1, NAME_MAX_SIZE);
    get_bytes(reader, player->name, name_size);
    reader->sound &= strlen(player->name) == name_size;
    if (game_is_person(game, seat))
        get_bytes(reader, player->token, TOKEN_SIZE);
}

static void get_game(Reader *reader, Game *game)
{
    game->seed = get_number(reader, 8, UINT64_MAX);
    game->revision = get_counter(reader);
    game->round = get_counter(reader);
    game->x_seat = (Seat)get_number(reader, 1, SEAT_GUEST);
    Ending ending = (Ending)get_number(reader, 1, ENDING_WITHDRAWN);
    Mark winner = (Mark)get_number(reader, 1, MARK_O);
    game->earlier_draws = get_counter(reader);
    get_player(reader, game, SEAT_HOST);
    get_player(reader, game, SEAT_GUEST);
    game->opening_count = (int)get_number(reader, 2, BOARD_MAX_CELLS);
    for (uint64_t left = get_number(reader, 2, BOARD_MAX_CELLS); left > 0; left--) {
        int64_t cell = (int64_t)get_number(reader, 2, UINT16_MAX);
        reader->sound &= game_replay(game, cell) == MOVE_LEGAL;
    }
    reader->sound &= game_replay_ending(game, ending, winner);
}

LoadResult record_read(const uint8_t *bytes, size_t size, Game **game)
{
    Reader reader = {bytes, size, true};
    Rules rules;
    rules.width = (int)get_number(&reader, 1, BOARD_MAX_SIDE);
    rules.height = (int)get_number(&reader, 1, BOARD_MAX_SIDE);
    rules.in_a_row = (int)get_number(&reader, 1, BOARD_MAX_SIDE);
    if (!rules_are_valid(rules))
        return LOAD_DAMAGED;

    *game = game_new(rules);
    if (!*game)
        return LOAD_FAILED;
    get_game(&reader, *game);
    if (reader.sound && game_is_consistent(*game))
        return LOAD_FOUND;
    free(*game);
    *game = NULL;
    return LOAD_DAMAGED;
}
