// An input is a row of the games table, a part for each column. A row that loads must be a lawful
// game, and whatever that game becomes must load again.
#include "fuzz.h"

#include "record.h"
#include "schema.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static sqlite3 *db;
static sqlite3_stmt *insertion;
static sqlite3_stmt *query;

static void open_database(void)
{
    db = schema_open(":memory:", false);
    REQUIRE(db);
    REQUIRE(sqlite3_prepare_v2(db, RECORD_INSERT, -1, &insertion, NULL) == SQLITE_OK);
    REQUIRE(sqlite3_prepare_v2(db, "SELECT * FROM games", -1, &query, NULL) == SQLITE_OK);
}

// A part that starts with 'x' is a blob. The rest are text, which SQLite turns into a number where
// the column wants one and the text is one.
static void bind_part(int parameter, Input part)
{
    int result =
        part.size > 0 && part.bytes[0] == 'x'
            ? sqlite3_bind_blob64(insertion, parameter, part.bytes + 1, part.size - 1, NULL)
            : sqlite3_bind_text(insertion, parameter, (const char *)part.bytes, (int)part.size,
                                NULL);
    REQUIRE(result == SQLITE_OK);
}

// Stores the row that is bound, and loads it. NULL if either refuses.
static Game *store_and_load(void)
{
    REQUIRE(sqlite3_exec(db, "BEGIN", NULL, NULL, NULL) == SQLITE_OK);
    (void)sqlite3_step(insertion); // the reset repeats its error
    Game *game = NULL;
    if (sqlite3_reset(insertion) == SQLITE_OK) {
        int64_t touched;
        REQUIRE(sqlite3_step(query) == SQLITE_ROW);
        LoadResult result = record_read(query, &game, &touched);
        REQUIRE(result == (game ? LOAD_FOUND : LOAD_DAMAGED));
        REQUIRE(sqlite3_reset(query) == SQLITE_OK);
    }
    REQUIRE(sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL) == SQLITE_OK);
    return game;
}

static void check_lawful(const Game *game)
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
    REQUIRE(record_bind(insertion, game, 0));
    Game *again = store_and_load();
    REQUIRE(again);
    REQUIRE(again->id == game->id && again->seed == game->seed);
    REQUIRE(again->revision == game->revision && again->round == game->round);
    REQUIRE(again->x_seat == game->x_seat && again->opening_count == game->opening_count);
    REQUIRE(again->ending == game->ending && again->winner == game->winner);
    REQUIRE(again->move_count == game->move_count && game_draws(again) == game_draws(game));
    REQUIRE(memcmp(again->moves, game->moves, (size_t)game->move_count * sizeof *game->moves) == 0);
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++) {
        const Player *player = &game->players[seat];
        REQUIRE(again->players[seat].level == player->level);
        REQUIRE(strcmp(again->players[seat].name, player->name) == 0);
        REQUIRE(memcmp(again->players[seat].token, player->token, TOKEN_SIZE) == 0);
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
    return game_is_seated(game, change.seat) &&
           (change.kind != CHANGE_CLAIM || game_is_person(game, seat_opposite(change.seat)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!db)
        open_database();
    Input input = {data, size};
    for (int i = 1; i <= sqlite3_bind_parameter_count(insertion); i++)
        bind_part(i, input_take_part(&input));
    Game *game = store_and_load();
    if (!game)
        return 0;
    check_lawful(game);
    check_survives_storing(game);
    while (input.size > 0) { // what is left over plays on
        Change change = take_change(&input);
        if (can_be_asked(game, change) && !game_apply(game, change).code) {
            check_lawful(game);
            check_survives_storing(game);
        }
    }
    free(game);
    return 0;
}
