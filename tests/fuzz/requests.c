// An input is what a few clients do to a real server, a part for each step. A step's first byte
// says who acts and how. Every game shown must be valid and stored, and every request answered.
#include "fuzz.h"

#include "frame.h"
#include "log.h"
#include "server.h"
#include "setup.h"
#include "wire.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CLIENT_COUNT = 3, MAX_GAMES = 4 };

typedef enum {
    SEND_INFORMED, // a request, with what a client would know filled in
    SEND_FRAMED,   // any bytes as one frame
    SEND_RAW,      // any bytes
    HANG_UP,       // without reading
    AWAIT,         // every reply, and the computer's move
    ACTION_COUNT
} Action;

typedef struct {
    bool connected;
    int socket;
    FrameQueue sent; // until it makes a whole request
    FrameQueue received;
    bool malformed; // the server owes nothing for what follows
    bool dismissed; // it has said so
    int owed_replies;
    bool owed_move;
    bool sent_slow_request; // so it hangs up, which must cancel the search
    uint32_t revision;
    uint32_t round;
} Client;

// The server outlives an input, because starting one takes far longer than most inputs do.
static Store *store;
static Server *server;

static struct {
    Client clients[CLIENT_COUNT];
    uint64_t game_id; // of the newest seat, like the token
    uint8_t token[TOKEN_SIZE];
    char code[CODE_LENGTH + 1];
    bool sent_remove; // so any game may be gone
} known;

static void start_server(void)
{
    static Options options;
    options = options_defaults();
    options.max_games = MAX_GAMES;
    options.max_per_peer = 0;
    options.claim_after_seconds = 0;
    options.gateways.count = 1;
    options.gateway_uids[0] = geteuid();
    options.think_ms = 1;
    options.threads = 1;
    log_start(LOG_LEVEL_ERROR);
    struct event_base *base = event_base_new();
    store = store_open(NULL, false);
    REQUIRE(base && store);
    server = server_new(base, &options, store);
    REQUIRE(server);
}

static void check_valid(const WireGame *game, Board *board)
{
    Rules rules;
    REQUIRE(game->rules && !setup_rules(game->rules, &rules).code);
    REQUIRE(game->n_cells == (size_t)rules_cell_count(rules));
    board_init(board, rules);
    for (size_t i = 0; i < game->n_moves; i++) {
        REQUIRE(board_check_move(board, game->moves[i]) == MOVE_LEGAL);
        board_play(board, (int)game->moves[i]);
    }
    for (size_t i = 0; i < game->n_cells; i++)
        REQUIRE(game->cells[i] == board->cells[i]);
    REQUIRE((Mark)game->to_move ==
            ((Phase)game->phase == PHASE_PLAYING ? board_turn(board) : MARK_NONE));
    if (board_is_over(board))
        REQUIRE((Phase)game->phase == PHASE_OVER && (Mark)game->winner == board->winner);
    REQUIRE(!game->dead_position || (board_is_dead(board) && !rules_are_3x3(rules)));
    REQUIRE(!game->draw_cause ||
            (game->ending == TTT__V1__GAME__ENDING__FULL_BOARD && !board_is_over(board)));
    REQUIRE(!game->x || !game->o || !game->x->offer || !game->o->offer);
    REQUIRE(!game->x || text_is_valid_name(game->x->name));
    REQUIRE(!game->o || text_is_valid_name(game->o->name));
}

static void check_stored(const WireGame *game, const Board *board)
{
    Game *stored;
    Row row;
    LoadResult result = store_load(store, game->id, &stored, &row);
    if (result == LOAD_MISSING && (store_count(store) == MAX_GAMES || known.sent_remove))
        return; // it has been deleted since
    REQUIRE(result == LOAD_FOUND && game_is_valid(stored) && stored->revision >= game->revision);
    if (stored->revision == game->revision) {
        size_t size = (size_t)board->move_count * sizeof *board->moves;
        REQUIRE(stored->move_count == board->move_count);
        REQUIRE(memcmp(stored->moves, board->moves, size) == 0);
        REQUIRE(game_phase(stored) == (Phase)game->phase && stored->round == game->round);
        REQUIRE(stored->winner == (Mark)game->winner && game_draws(stored) == game->draws);
    }
    free(stored);
}

static bool waits_for_computer(const WireGame *game)
{
    const WirePlayer *mover = (Mark)game->to_move == MARK_X ? game->x : game->o;
    return game->you && game->to_move && mover && mover->level;
}

// A record's set-up stones need not be legal moves.
static void check_replayed(const WireGame *game)
{
    size_t stones = 0;
    for (size_t i = 0; i < game->n_cells; i++)
        stones += game->cells[i] != TTT__V1__MARK__MARK_NONE;
    REQUIRE(stones == game->n_moves &&
            !game->foul == (game->ending != TTT__V1__GAME__ENDING__FOUL));
    for (size_t i = 0; i < game->n_moves; i++)
        REQUIRE((Mark)game->cells[game->moves[i]] == mark_of_move((int)i));
    if (game->ending == TTT__V1__GAME__ENDING__LINE)
        REQUIRE(game->n_winning_cells >= game->rules->in_a_row);
}

static void check_other_games(const WireResponse *response)
{
    Board board;
    if (response->peeked) {
        check_valid(response->peeked, &board);
        check_stored(response->peeked, &board);
    }
    if (response->replayed)
        check_replayed(response->replayed->game);
    for (size_t i = 0; response->game_list && i < response->game_list->n_games; i++)
        REQUIRE(!*response->game_list->games[i]->code);
}

static void check_puzzle(const Ttt__V1__Puzzle *puzzle)
{
    Rules rules;
    REQUIRE(!setup_rules(puzzle->position->rules, &rules).code);
    Board board;
    board_init(&board, rules);
    REQUIRE(setup_record(&board, puzzle->position, puzzle->position->n_moves) == MOVE_LEGAL);
    Mark solver = board_turn(&board);
    for (size_t i = 0; i < puzzle->solution->n_line; i++) {
        REQUIRE(board_check_move(&board, puzzle->solution->line[i]) == MOVE_LEGAL);
        board_play(&board, (int)puzzle->solution->line[i]);
    }
    REQUIRE(puzzle->n_solutions > 0 && board.winner != mark_opponent(solver));
}

static void check_coaching(const WireResponse *response)
{
    const WireAnalysis *analysis = response->analysis;
    const Ttt__V1__Judgement *judgement = response->judgement;
    if (analysis)
        REQUIRE(analysis->n_choices > 0 && analysis->n_candidates > 0 &&
                analysis->candidates[0]->cell == analysis->choices[0]->cell);
    if (response->puzzle)
        check_puzzle(response->puzzle);
    if (judgement && judgement->next)
        check_puzzle(judgement->next);
    if (judgement && judgement->grade == TTT__V1__JUDGEMENT__GRADE__WRONG)
        REQUIRE(judgement->move->verdict != TTT__V1__ANALYSIS__VERDICT__UNKNOWN);
}

static void check_response(Client *client, const WireResponse *response)
{
    REQUIRE(!client->dismissed);
    if (response->id != 0) {
        REQUIRE(client->owed_replies > 0);
        client->owed_replies--;
    } else if (response->error && (response->error->code == WIRE_ERROR(REPLACED) ||
                                   response->error->cause == TTT__V1__ERROR__CAUSE__REMOVED)) {
        client->owed_move = false;
    } else if (response->error) {
        REQUIRE(response->error->code == WIRE_ERROR(MALFORMED) && client->malformed);
        client->dismissed = true;
    }
    if (response->game) {
        Board board;
        check_valid(response->game, &board);
        check_stored(response->game, &board);
        client->revision = response->game->revision;
        client->round = response->game->round;
        client->owed_move = waits_for_computer(response->game);
    }
    if (response->token.len > 0) {
        REQUIRE(response->token.len == TOKEN_SIZE && response->game);
        REQUIRE(response->id != 0 && !response->error);
        known.game_id = response->game->id;
        memcpy(known.token, response->token.data, TOKEN_SIZE);
        REQUIRE(text_format(known.code, sizeof known.code, "%s", response->game->code));
    }
    check_other_games(response);
    check_coaching(response);
}

// Returns false once the server has closed the connection.
static bool receive(Client *client)
{
    StreamState stream = frame_queue_receive(&client->received, client->socket);
    FrameState frame;
    while ((frame = frame_queue_peek(&client->received, RESPONSE_MAX_SIZE)) == FRAME_COMPLETE) {
        WireResponse *response =
            frame_queue_take(&client->received, &ttt__v1__response__descriptor);
        REQUIRE(response);
        check_response(client, response);
        protobuf_c_message_free_unpacked(&response->base, NULL);
    }
    REQUIRE(frame == FRAME_INCOMPLETE);
    return stream == STREAM_OPEN;
}

static void connect_client(Client *client)
{
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    server_adopt(server, ends[0]);
    *client = (Client){.connected = true, .socket = ends[1]};
}

static void hang_up(Client *client)
{
    close(client->socket);
    frame_queue_clear(&client->sent);
    frame_queue_clear(&client->received);
    client->connected = false;
}

// With assertions on, any puzzle but those of 3x3 can take longer than libFuzzer allows.
static bool is_slow(const WireRequest *request)
{
    return request->kind_case == WIRE_KIND(MAKE_PUZZLE) &&
           (request->make_puzzle->rules ||
            (request->make_puzzle->position && request->make_puzzle->position->rules));
}

static void count_requests(Client *client)
{
    while (!client->malformed) {
        FrameState frame = frame_queue_peek(&client->sent, REQUEST_MAX_SIZE);
        if (frame == FRAME_INCOMPLETE)
            return;
        WireRequest *request = frame == FRAME_COMPLETE
                                   ? frame_queue_take(&client->sent, &ttt__v1__request__descriptor)
                                   : NULL;
        client->malformed = !request || request->id == 0;
        client->owed_replies += !client->malformed;
        client->sent_slow_request |= request && is_slow(request);
        known.sent_remove |= request && request->kind_case == WIRE_KIND(REMOVE);
        protobuf_c_message_free_unpacked((ProtobufCMessage *)request, NULL);
    }
}

static void send_bytes(Client *client, const void *bytes, size_t size)
{
    ssize_t sent = send(client->socket, bytes, size, MSG_NOSIGNAL);
    if (sent > 0)
        REQUIRE(frame_queue_add_bytes(&client->sent, bytes, (size_t)sent));
    count_requests(client);
}

static void send_framed(Client *client, Input body)
{
    uint32_t header = htonl((uint32_t)body.size);
    send_bytes(client, &header, sizeof header);
    send_bytes(client, body.bytes, body.size);
}

static void inform_seat(uint64_t *game_id, ProtobufCBinaryData token)
{
    *game_id ^= known.game_id;
    for (size_t i = 0; i < token.len && i < TOKEN_SIZE; i++)
        token.data[i] ^= known.token[i];
}

static void inform_code(char *code)
{
    if (strlen(code) == CODE_LENGTH && *known.code)
        memcpy(code, known.code, sizeof known.code);
}

// libFuzzer cannot guess a token or a code, and seldom a revision. Its numbers count from the true
// ones.
static void inform(WireRequest *request, const Client *client)
{
    request->id = 1;
    switch (request->kind_case) {
    case WIRE_KIND(MOVE):
        request->move->revision += client->revision;
        break;
    case WIRE_KIND(UNDO):
        request->undo->revision += client->revision;
        break;
    case WIRE_KIND(CLAIM):
        request->claim->revision += client->revision;
        break;
    case WIRE_KIND(OFFER):
        request->offer->revision += client->revision;
        break;
    case WIRE_KIND(RESIGN):
        request->resign->round += client->round;
        break;
    case WIRE_KIND(REMATCH):
        request->rematch->round += client->round;
        break;
    case WIRE_KIND(JOIN):
        inform_seat(&request->join->game_id, request->join->token);
        inform_code(request->join->code);
        break;
    case WIRE_KIND(WATCH):
        request->watch->game_id ^= known.game_id;
        inform_code(request->watch->code);
        break;
    case WIRE_KIND(RESUME):
        inform_seat(&request->resume->game_id, request->resume->token);
        break;
    case WIRE_KIND(PEEK):
        inform_seat(&request->peek->game_id, request->peek->token);
        break;
    case WIRE_KIND(REMOVE):
        request->remove->game_id ^= known.game_id;
        break;
    default:
        break;
    }
}

static void send_informed(Client *client, Input body)
{
    WireRequest *request = ttt__v1__request__unpack(NULL, body.size, body.bytes);
    if (!request)
        return;
    inform(request, client);
    FrameQueue frame = {0};
    REQUIRE(frame_queue_add_message(&frame, &request->base));
    send_bytes(client, frame.bytes, frame_queue_size(&frame));
    frame_queue_clear(&frame);
    protobuf_c_message_free_unpacked(&request->base, NULL);
}

static void run_iteration(void)
{
    REQUIRE(server_iterate(server, false));
    REQUIRE(!store_has_writes(store) && store_count(store) <= MAX_GAMES);
    for (Client *client = known.clients; client < known.clients + CLIENT_COUNT; client++)
        if (client->connected && !receive(client)) {
            REQUIRE(client->malformed ? client->dismissed : client->owed_replies == 0);
            hang_up(client);
        }
}

// A server that keeps a client waiting for ever runs into libFuzzer's time limit.
static void await_answers(const Client *client)
{
    while (client->connected && (client->owed_replies > 0 || client->owed_move))
        run_iteration();
}

static void take_step(Input step)
{
    unsigned choice = input_take_byte(&step);
    Client *client = &known.clients[choice % CLIENT_COUNT];
    Action action = choice / CLIENT_COUNT % ACTION_COUNT;
    bool shares_iteration_with_next = choice / CLIENT_COUNT / ACTION_COUNT % 2;
    if (!client->connected) {
        connect_client(client);
        run_iteration(); // after which the server reads from it
    }
    if (action == SEND_INFORMED)
        send_informed(client, step);
    else if (action == SEND_FRAMED)
        send_framed(client, step);
    else if (action == SEND_RAW)
        send_bytes(client, step.bytes, step.size);
    else if (action == HANG_UP)
        hang_up(client);
    else
        await_answers(client);
    if (!shares_iteration_with_next)
        run_iteration();
    if (client->connected && client->sent_slow_request)
        hang_up(client);
}

static void let_all_leave(void)
{
    for (Client *client = known.clients; client < known.clients + CLIENT_COUNT; client++)
        if (client->connected)
            REQUIRE(shutdown(client->socket, SHUT_WR) == 0);
    for (Client *client = known.clients; client < known.clients + CLIENT_COUNT; client++)
        while (client->connected)
            run_iteration();
    while (server_connection_count(server) > 0 || server_is_busy(server))
        run_iteration();
}

static bool take_first(void *first, Row row)
{
    *(Row *)first = row;
    return false;
}

static void empty_store(void)
{
    Row row = {0};
    for (uint64_t left = store_count(store); left > 0; left--) {
        store_visit_after(store, row.id, take_first, &row);
        store_delete(store, &row);
    }
    REQUIRE(store_commit(store) && store_count(store) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!server)
        start_server();
    memset(&known, 0, sizeof known);
    for (Input input = {data, size}; input.size > 0;)
        take_step(input_take_part(&input));
    let_all_leave();
    empty_store();
    return 0;
}
