#include "record.h"

#include <stdlib.h>
#include <string.h>

// What a change can touch comes first, so that an update binds only those.
typedef enum {
    ID,
    TOUCHED,
    REVISION,
    ROUND,
    X_SEAT,
    MOVES,
    ENDING,
    WINNER,
    HOST_WINS,
    GUEST_WINS,
    DRAWS,
    GUEST_NAME,
    GUEST_TOKEN,
    HOST_NAME,
    HOST_TOKEN,
    LEVEL,
    WIDTH,
    HEIGHT,
    IN_A_ROW,
    OPENING,
    SEED,
    COLUMN_COUNT
} Column;

// A statement, and whether everything done with it so far went well.
typedef struct {
    sqlite3_stmt *statement;
    bool sound;
} Row;

static void put_number(Row *row, Column column, int64_t value)
{
    row->sound &= sqlite3_bind_int64(row->statement, (int)column + 1, value) == SQLITE_OK;
}

static void put_bytes(Row *row, Column column, const void *bytes, int size,
                      sqlite3_destructor_type lifetime)
{
    row->sound &=
        sqlite3_bind_blob(row->statement, (int)column + 1, bytes, size, lifetime) == SQLITE_OK;
}

static void put_player(Row *row, Column name, Column token, const Game *game, Seat seat)
{
    const Player *player = &game->players[seat];
    row->sound &= sqlite3_bind_text(row->statement, (int)name + 1, player->name, -1,
                                    SQLITE_STATIC) == SQLITE_OK;
    put_bytes(row, token, player->token, game_is_person(game, seat) ? TOKEN_SIZE : 0,
              SQLITE_STATIC);
}

static void put_moves(Row *row, const Game *game)
{
    uint8_t bytes[2 * BOARD_MAX_CELLS] = {0};
    int size = 0;
    for (int i = 0; i < game->move_count; i++) {
        bytes[size++] = (uint8_t)(game->moves[i] >> 8);
        bytes[size++] = (uint8_t)game->moves[i];
    }
    put_bytes(row, MOVES, bytes, size, SQLITE_TRANSIENT);
}

static void put_setup(Row *row, const Game *game)
{
    put_player(row, HOST_NAME, HOST_TOKEN, game, SEAT_HOST);
    put_number(row, LEVEL, game->players[SEAT_GUEST].level);
    put_number(row, WIDTH, game->rules.width);
    put_number(row, HEIGHT, game->rules.height);
    put_number(row, IN_A_ROW, game->rules.in_a_row);
    put_number(row, OPENING, game->opening_count);
    put_number(row, SEED, (int64_t)game->seed);
}

bool record_bind(sqlite3_stmt *statement, const Game *game, int64_t touched)
{
    Row row = {statement, true};
    put_number(&row, ID, (int64_t)game->id);
    put_number(&row, TOUCHED, touched);
    put_number(&row, REVISION, game->revision);
    put_number(&row, ROUND, game->round);
    put_number(&row, X_SEAT, game->x_seat);
    put_moves(&row, game);
    put_number(&row, ENDING, game->ending);
    put_number(&row, WINNER, game->winner);
    put_number(&row, HOST_WINS, game->players[SEAT_HOST].earlier_wins);
    put_number(&row, GUEST_WINS, game->players[SEAT_GUEST].earlier_wins);
    put_number(&row, DRAWS, game->earlier_draws);
    put_player(&row, GUEST_NAME, GUEST_TOKEN, game, SEAT_GUEST);
    if (sqlite3_bind_parameter_count(statement) == COLUMN_COUNT)
        put_setup(&row, game);
    return row.sound;
}

static uint32_t get_number(Row *row, Column column, uint32_t max)
{
    bool is_number = sqlite3_column_type(row->statement, (int)column) == SQLITE_INTEGER;
    int64_t value = sqlite3_column_int64(row->statement, (int)column);
    row->sound &= is_number && value >= 0 && value <= max;
    return row->sound ? (uint32_t)value : 0;
}

static size_t get_bytes(Row *row, Column column, void *buffer, size_t max)
{
    const void *bytes = sqlite3_column_blob(row->statement, (int)column);
    size_t size = (size_t)sqlite3_column_bytes(row->statement, (int)column);
    row->sound &= size <= max && (bytes || size == 0);
    if (!row->sound || !bytes)
        return 0;
    memcpy(buffer, bytes, size);
    return size;
}

static void get_player(Row *row, Column name, Column token, Game *game, Seat seat)
{
    Player *player = &game->players[seat];
    size_t name_size = get_bytes(row, name, player->name, NAME_MAX_SIZE);
    size_t token_size = get_bytes(row, token, player->token, TOKEN_SIZE);
    row->sound &= name_size == strlen(player->name) &&
                  token_size == (game_is_person(game, seat) ? TOKEN_SIZE : 0);
}

static void get_moves(Row *row, Game *game)
{
    uint8_t bytes[2 * BOARD_MAX_CELLS];
    size_t size = get_bytes(row, MOVES, bytes, sizeof bytes);
    row->sound &= size % 2 == 0;
    for (size_t i = 0; i + 1 < size && row->sound; i += 2)
        row->sound = game_replay(game, bytes[i] << 8 | bytes[i + 1]) == MOVE_LEGAL;
}

static void get_game(Row *row, Game *game)
{
    game->id = (uint64_t)sqlite3_column_int64(row->statement, ID);
    game->seed = (uint64_t)sqlite3_column_int64(row->statement, SEED);
    game->revision = get_number(row, REVISION, UINT32_MAX);
    game->round = get_number(row, ROUND, UINT32_MAX);
    game->x_seat = (Seat)get_number(row, X_SEAT, SEAT_GUEST);
    game->opening_count = (int)get_number(row, OPENING, BOARD_MAX_CELLS);
    get_moves(row, game);
    Ending ending = (Ending)get_number(row, ENDING, ENDING_WITHDRAWN);
    Mark winner = (Mark)get_number(row, WINNER, MARK_O);
    row->sound &= game_replay_ending(game, ending, winner);
    game->earlier_draws = get_number(row, DRAWS, UINT32_MAX);
    game->players[SEAT_HOST].earlier_wins = get_number(row, HOST_WINS, UINT32_MAX);
    game->players[SEAT_GUEST].earlier_wins = get_number(row, GUEST_WINS, UINT32_MAX);
    game->players[SEAT_GUEST].level = (Level)get_number(row, LEVEL, LEVEL_MASTER);
    get_player(row, HOST_NAME, HOST_TOKEN, game, SEAT_HOST);
    get_player(row, GUEST_NAME, GUEST_TOKEN, game, SEAT_GUEST);
}

LoadResult record_read(sqlite3_stmt *statement, Game **game, int64_t *touched)
{
    Row row = {statement, true};
    Rules rules;
    rules.width = (int)get_number(&row, WIDTH, BOARD_MAX_SIDE);
    rules.height = (int)get_number(&row, HEIGHT, BOARD_MAX_SIDE);
    rules.in_a_row = (int)get_number(&row, IN_A_ROW, BOARD_MAX_SIDE);
    if (!rules_are_valid(rules))
        return LOAD_DAMAGED;

    *game = game_new(rules);
    if (!*game)
        return LOAD_FAILED;
    get_game(&row, *game);
    *touched = sqlite3_column_int64(statement, TOUCHED);
    if (row.sound && game_is_consistent(*game))
        return LOAD_FOUND;
    free(*game);
    *game = NULL;
    return LOAD_DAMAGED;
}
