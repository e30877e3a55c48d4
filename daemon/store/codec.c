#include "codec.h"

#include "codec_v1.h"
#include "stored_game.pb-c.h"

#include <arpa/inet.h>
#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    FORMAT_2 = 0x82,
    CHECKSUM_AT = 1,
    SIZE_AT = 5,
    MESSAGE_AT = 7,
    PADDING = 24, // enough for a whole round on 3x3
};

// A move takes seven bytes at most with its clock, and the other fields less than 256 together.
static_assert(BLOB_MAX_SIZE >= MESSAGE_AT + 7 * BOARD_MAX_CELLS + 256 + PADDING +
                                   SEAT_COUNT * (NAME_MAX_SIZE + SEAT_TOKEN_SIZE),
              "the largest game fits");

// In the byte order in which it is stored.
static uint32_t checksum_of(const uint8_t *blob, size_t size)
{
    return htonl((uint32_t)crc32(0, blob + SIZE_AT, (uInt)(size - SIZE_AT)));
}

// The message borrows from the game; packing only reads it.
static Stored__Player write_player(const Game *game, Seat seat)
{
    const Player *player = &game->players[seat];
    Stored__Player stored = STORED__PLAYER__INIT;
    stored.level = player->level;
    stored.offers_draw = player->offers_draw;
    stored.asks_takeback = player->asks_takeback;
    stored.earlier_wins = player->earlier_wins;
    stored.time_left_ms = player->time_left_ms;
    stored.name = (ProtobufCBinaryData){strlen(player->name), (uint8_t *)player->name};
    if (game_is_person(game, seat))
        stored.token = (ProtobufCBinaryData){SEAT_TOKEN_SIZE, (uint8_t *)player->token};
    return stored;
}

static size_t pack_game(const Game *game, uint8_t *bytes)
{
    uint32_t moves[BOARD_MAX_CELLS];
    for (int i = 0; i < game->move_count; i++)
        moves[i] = game->moves[i];
    Stored__Player host = write_player(game, SEAT_HOST);
    Stored__Player guest = write_player(game, SEAT_GUEST);
    Stored__Game stored = STORED__GAME__INIT;
    stored.width = (uint32_t)game->rules.width;
    stored.height = (uint32_t)game->rules.height;
    stored.in_a_row = (uint32_t)game->rules.in_a_row;
    stored.seed = game->seed;
    stored.revision = game->revision;
    stored.round = game->round;
    stored.guest_is_x = game->x_seat == SEAT_GUEST;
    stored.ending = game->ending;
    stored.winner = game->winner;
    stored.earlier_draws = game->earlier_draws;
    stored.host = &host;
    stored.guest = &guest;
    stored.opening_count = (uint32_t)game->opening_count;
    stored.n_moves = (size_t)game->move_count;
    stored.moves = moves;
    stored.exact = game->rules.exact;
    stored.renju = game->rules.renju;
    stored.clock_base_ms = game->clock.base_ms;
    stored.clock_increment_ms = game->clock.increment_ms;
    stored.turn_began = game->clock.turn_began;
    stored.code = (char *)game->code;
    stored.together = game->is_together;
    stored.fair_opening = game->is_fair_opening;
    stored.ended_at = game->ended_at;
    stored.n_clock_after = game->clock.base_ms > 0 ? stored.n_moves : 0;
    stored.clock_after = game->clock_after;
    return stored__game__pack(&stored, bytes);
}

size_t codec_encode(const Game *game, size_t old_size, uint8_t bytes[static BLOB_MAX_SIZE])
{
    size_t used = MESSAGE_AT + pack_game(game, bytes + MESSAGE_AT);
    size_t size = used <= old_size && old_size <= BLOB_MAX_SIZE ? old_size : used + PADDING;
    memset(bytes + used, 0, size - used);

    bytes[0] = FORMAT_2;
    uint16_t message_size = htons((uint16_t)(used - MESSAGE_AT));
    memcpy(bytes + SIZE_AT, &message_size, sizeof message_size);
    uint32_t checksum = checksum_of(bytes, size);
    memcpy(bytes + CHECKSUM_AT, &checksum, sizeof checksum);
    return size;
}

// Clamps to a value that fits an int, and that every later check rejects.
static int capped(uint32_t number)
{
    return number < UINT16_MAX ? (int)number : UINT16_MAX;
}

static bool read_player(const Stored__Player *stored, Game *game, Seat seat)
{
    if (!stored || stored->level_rank > LEVEL_RANKS || stored->level > LEVEL_MASTER ||
        stored->name.len > NAME_MAX_SIZE)
        return false;
    Player *player = &game->players[seat];
    player->level = stored->level ? (Level)stored->level : level_of_rank(stored->level_rank);
    player->offers_draw = stored->offers_draw;
    player->asks_takeback = stored->asks_takeback;
    player->earlier_wins = stored->earlier_wins;
    player->time_left_ms = stored->time_left_ms;
    if (stored->name.len > 0)
        memcpy(player->name, stored->name.data, stored->name.len);
    if (stored->token.len == SEAT_TOKEN_SIZE)
        memcpy(player->token, stored->token.data, SEAT_TOKEN_SIZE);
    return (seat == SEAT_GUEST || player->level == 0) && strlen(player->name) == stored->name.len &&
           stored->token.len == (game_is_person(game, seat) ? SEAT_TOKEN_SIZE : 0);
}

// Where a game was stored without the history of its clocks, their present readings stand in.
static void read_clock_history(const Stored__Game *stored, Game *game)
{
    for (int i = 0; i < game->move_count; i++) {
        Seat seat = mark_of_move(i) == MARK_X ? game->x_seat : seat_opposite(game->x_seat);
        game->clock_after[i] = (size_t)i < stored->n_clock_after ? stored->clock_after[i]
                                                                 : game->players[seat].time_left_ms;
    }
}

// ENDING_COUNT if it is none. Databases of version 2 keep the cause of an ending apart.
static Ending read_ending(const Stored__Game *stored)
{
    static const Ending FORFEITS[] = {ENDING_ABSENCE, ENDING_TIME, ENDING_STALLING};
    static const Ending DRAWS[] = {ENDING_FULL_BOARD, ENDING_AGREEMENT, ENDING_DEAD_POSITION,
                                   ENDING_DRAWN_ON_TIME};
    if (stored->ending >= ENDING_COUNT || stored->forfeit >= COUNT_OF(FORFEITS) ||
        stored->draw_cause >= COUNT_OF(DRAWS))
        return ENDING_COUNT;
    if (stored->ending == ENDING_ABSENCE)
        return FORFEITS[stored->forfeit];
    return stored->ending == ENDING_FULL_BOARD ? DRAWS[stored->draw_cause] : (Ending)stored->ending;
}

static bool read_game(const Stored__Game *stored, Game *game)
{
    Ending ending = read_ending(stored);
    if (stored->n_moves > (size_t)rules_cell_count(game->rules) || ending == ENDING_COUNT ||
        stored->winner > MARK_O || strlen(stored->code) > CODE_LENGTH)
        return false;
    game->seed = stored->seed;
    game->revision = stored->revision;
    game->round = stored->round;
    game->x_seat = stored->guest_is_x ? SEAT_GUEST : SEAT_HOST;
    game->ending = ending;
    game->winner = (Mark)stored->winner;
    game->earlier_draws = stored->earlier_draws;
    game->opening_count = capped(stored->opening_count);
    game->clock =
        (GameClock){stored->clock_base_ms, stored->clock_increment_ms, stored->turn_began};
    memcpy(game->code, stored->code, strlen(stored->code));
    game->is_together = stored->together;
    game->is_fair_opening = stored->fair_opening;
    game->ended_at = stored->ended_at;
    game->move_count = (int)stored->n_moves;
    for (int i = 0; i < game->move_count; i++)
        game->moves[i] = (uint16_t)capped(stored->moves[i]);
    if (!read_player(stored->host, game, SEAT_HOST) ||
        !read_player(stored->guest, game, SEAT_GUEST))
        return false;
    read_clock_history(stored, game);
    return true;
}

static LoadResult allocate(Rules rules, Game **game)
{
    if (!rules_are_valid(rules))
        return LOAD_DAMAGED;
    *game = game_new(rules);
    return *game ? LOAD_FOUND : LOAD_FAILED;
}

static LoadResult read_format_1(const uint8_t *bytes, size_t size, Game **game)
{
    LoadResult result = allocate(codec_v1_rules(bytes, size), game);
    return result == LOAD_FOUND && !codec_v1_decode(bytes, size, *game) ? LOAD_DAMAGED : result;
}

static LoadResult read_format_2(const uint8_t *bytes, size_t size, Game **game)
{
    uint32_t checksum = checksum_of(bytes, size);
    size_t message_size = (size_t)bytes[SIZE_AT] << 8 | bytes[SIZE_AT + 1];
    if (memcmp(&checksum, bytes + CHECKSUM_AT, sizeof checksum) != 0 ||
        message_size > size - MESSAGE_AT)
        return LOAD_DAMAGED;

    errno = 0; // protobuf-c does not say why it failed, and a lack of memory is no damage
    Stored__Game *stored = stored__game__unpack(NULL, message_size, bytes + MESSAGE_AT);
    if (!stored)
        return errno == ENOMEM ? LOAD_FAILED : LOAD_DAMAGED;
    Rules rules = {.width = capped(stored->width),
                   .height = capped(stored->height),
                   .in_a_row = capped(stored->in_a_row),
                   .exact = stored->exact,
                   .renju = stored->renju};
    LoadResult result = allocate(rules, game);
    if (result == LOAD_FOUND && !read_game(stored, *game))
        result = LOAD_DAMAGED;
    stored__game__free_unpacked(stored, NULL);
    return result;
}

LoadResult codec_decode(const uint8_t *bytes, size_t size, Game **game)
{
    *game = NULL;
    LoadResult result = size >= MESSAGE_AT && bytes[0] == FORMAT_2
                            ? read_format_2(bytes, size, game)
                            : read_format_1(bytes, size, game);
    if (result != LOAD_FOUND) {
        free(*game);
        *game = NULL;
    }
    return result;
}
