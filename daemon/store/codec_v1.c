#include "codec_v1.h"

#include <string.h>

// After the first error it yields only zeros, so errors need checking only at the end.
typedef struct {
    const uint8_t *next;
    size_t left;
    bool is_ok;
} Reader;

static void get_bytes(Reader *reader, void *bytes, size_t size)
{
    reader->is_ok &= size <= reader->left;
    if (!reader->is_ok)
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
    reader->is_ok &= value <= max;
    return reader->is_ok ? value : 0;
}

static uint32_t get_counter(Reader *reader)
{
    return (uint32_t)get_number(reader, 4, UINT32_MAX);
}

static void get_player(Reader *reader, Game *game, Seat seat)
{
    Player *player = &game->players[seat];
    player->level =
        level_of_rank((uint32_t)get_number(reader, 1, seat == SEAT_GUEST ? LEVEL_RANKS : 0));
    player->earlier_wins = get_counter(reader);
    size_t name_size = (size_t)get_number(reader, 1, NAME_MAX_SIZE);
    get_bytes(reader, player->name, name_size);
    reader->is_ok &= strlen(player->name) == name_size;
    if (game_is_person(game, seat))
        get_bytes(reader, player->token, SEAT_TOKEN_SIZE);
}

static Rules get_rules(Reader *reader)
{
    Rules rules = {0};
    rules.width = (int)get_number(reader, 1, BOARD_MAX_SIDE);
    rules.height = (int)get_number(reader, 1, BOARD_MAX_SIDE);
    rules.in_a_row = (int)get_number(reader, 1, BOARD_MAX_SIDE);
    return rules;
}

Rules codec_v1_rules(const uint8_t *bytes, size_t size)
{
    return get_rules(&(Reader){bytes, size, true});
}

bool codec_v1_decode(const uint8_t *bytes, size_t size, Game *game)
{
    Reader *reader = &(Reader){bytes, size, true};
    uint64_t cell_count = (uint64_t)rules_cell_count(get_rules(reader));
    game->seed = get_number(reader, 8, UINT64_MAX);
    game->revision = get_counter(reader);
    game->round = get_counter(reader);
    game->x_seat = (Seat)get_number(reader, 1, SEAT_GUEST);
    game->ending = (Ending)get_number(reader, 1, ENDING_WITHDRAWN);
    game->winner = (Mark)get_number(reader, 1, MARK_O);
    game->earlier_draws = get_counter(reader);
    get_player(reader, game, SEAT_HOST);
    get_player(reader, game, SEAT_GUEST);
    game->opening_count = (int)get_number(reader, 2, cell_count);
    game->move_count = (int)get_number(reader, 2, cell_count);
    for (int i = 0; i < game->move_count; i++)
        game->moves[i] = (uint16_t)get_number(reader, 2, UINT16_MAX);
    return reader->is_ok;
}
