// An input is a stored blob, of the size that its first two bytes give, and then changes. A
// blob that loads must be a valid game, and whatever that game becomes must load again.
#include "fuzz.h"

#include "codec.h"
#include "text.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// NULL if it is refused.
static Game *load(const uint8_t *blob, size_t size)
{
    Game *game = NULL;
    LoadResult result = codec_decode(blob, size, &game);
    REQUIRE(result == (game ? LOAD_FOUND : LOAD_DAMAGED));
    if (game && game_is_valid(game))
        return game;
    free(game);
    return NULL;
}

// libFuzzer cannot guess a checksum, so a blob of format 2 is given the right one.
static Game *load_signed(const uint8_t *bytes, size_t size)
{
    if (size < 5 || bytes[0] != 0x82)
        return load(bytes, size);
    uint8_t *blob = malloc(size);
    REQUIRE(blob);
    memcpy(blob, bytes, size);
    uint32_t checksum = htonl((uint32_t)crc32(0, blob + 5, (uInt)size - 5));
    memcpy(blob + 1, &checksum, sizeof checksum);
    Game *game = load(blob, size);
    free(blob);
    return game;
}

static void check_valid(const Game *game)
{
    REQUIRE(rules_are_valid(game->rules) && game->opening_count <= game->move_count);
    Board board;
    board_init(&board, game->rules);
    for (int i = 0; i < game->move_count; i++) {
        REQUIRE(board_check_move(&board, game->moves[i]) == MOVE_LEGAL);
        board_play(&board, game->moves[i]);
    }
    if (board_is_over(&board))
        REQUIRE(game_phase(game) == PHASE_OVER && game->winner == board.winner);
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        REQUIRE(text_is_valid_name(game->players[seat].name));
}

static void check_survives_storing(const Game *game)
{
    uint8_t blob[BLOB_MAX_SIZE];
    Game *again = load(blob, codec_encode(game, 0, blob));
    REQUIRE(again);
    REQUIRE(again->seed == game->seed && rules_are_equal(again->rules, game->rules));
    REQUIRE(game_time_out_at(again) == game_time_out_at(game));
    REQUIRE(again->ended_at == game->ended_at);
    REQUIRE(again->is_fair_opening == game->is_fair_opening);
    for (int i = 0; i < game->move_count && game->clock.base_ms > 0; i++)
        REQUIRE(again->clock_after[i] == game->clock_after[i]);
    REQUIRE(again->is_together == game->is_together && strcmp(again->code, game->code) == 0);
    REQUIRE(again->revision == game->revision && again->round == game->round);
    REQUIRE(again->x_seat == game->x_seat && again->opening_count == game->opening_count);
    REQUIRE(again->ending == game->ending && again->winner == game->winner);
    REQUIRE(again->move_count == game->move_count && game_draws(again) == game_draws(game));
    REQUIRE(memcmp(again->moves, game->moves, (size_t)game->move_count * sizeof *game->moves) == 0);
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++) {
        const Player *player = &game->players[seat];
        REQUIRE(again->players[seat].level == player->level);
        REQUIRE(strcmp(again->players[seat].name, player->name) == 0);
        REQUIRE(memcmp(again->players[seat].token, player->token, SEAT_TOKEN_SIZE) == 0);
        REQUIRE(game_wins(again, seat) == game_wins(game, seat));
    }
    free(again);
}

// Two bytes: what is done and by whom, and the cell.
static Change take_change(Input *input)
{
    static const Player GUEST = {.name = "guest", .token = {1}};
    unsigned choice = input_take_byte(input);
    return (Change){.kind = choice / SEAT_COUNT % (CHANGE_REMATCH + 1),
                    .seat = (Seat)(choice % SEAT_COUNT),
                    .cell = input_take_byte(input),
                    .guest = &GUEST};
}

// What the request handlers make sure of before they change a game.
static bool can_be_asked(const Game *game, Change change)
{
    if (change.kind == CHANGE_TIME_OUT)
        return game_time_out_at(game) < INT64_MAX;
    return game_is_seated(game, change.seat) &&
           (change.kind != CHANGE_CLAIM || game_is_person(game, seat_opposite(change.seat)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {data, size};
    size_t blob_size = (size_t)input_take_byte(&input) << 8;
    blob_size |= input_take_byte(&input);
    if (blob_size > input.size)
        blob_size = input.size;
    Game *game = load_signed(input.bytes, blob_size);
    input = (Input){input.bytes + blob_size, input.size - blob_size};
    if (!game)
        return 0;
    check_valid(game);
    check_survives_storing(game);
    int64_t now = 0;
    while (input.size > 0) { // what is left over plays on
        Change change = take_change(&input);
        change.grounds = change.cell % 2 ? ENDING_STALLING : ENDING_ABSENCE;
        if (can_be_asked(game, change) && !game_apply(game, change, now += 1000).code) {
            check_valid(game);
            check_survives_storing(game);
        }
    }
    free(game);
    return 0;
}
