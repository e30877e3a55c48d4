#include "net/request.h"

WireRequest request_wrap(uint32_t id, const void *message)
{
    const ProtobufCFieldDescriptor *field = ttt__v1__request__descriptor.fields;
    while (field->descriptor != ((const ProtobufCMessage *)message)->descriptor)
        field++;
    WireRequest request = TTT__V1__REQUEST__INIT;
    request.id = id;
    request.kind_case = (RequestKind)field->id;
    request.ping = (void *)message; // a union, so this sets the member for any kind
    return request;
}

WireRules request_rules(Rules rules)
{
    return *MESSAGE(Rules, rules, .width = (uint32_t)rules.width, .height = (uint32_t)rules.height,
                    .in_a_row = (uint32_t)rules.in_a_row, .exact = rules.exact);
}

uint32_t *request_cells(WireCells *room, const CellList *cells)
{
    for (int i = 0; i < cells->count; i++)
        room->items[i] = (uint32_t)cells->items[i];
    return room->items;
}

WireReplay *request_replay(ReplayRoom *room, Rules rules, const CellList *moves)
{
    room->rules = request_rules(rules);
    room->message = *MESSAGE(Replay, replay, .rules = &room->rules, .n_moves = (size_t)moves->count,
                             .moves = request_cells(&room->moves, moves));
    return &room->message;
}

// Space for whichever message the request's kind carries.
typedef struct {
    union {
        Ttt__V1__Ping ping;
        WireNewGame new_game;
        Ttt__V1__Move move;
        Ttt__V1__Resign resign;
        Ttt__V1__Undo undo;
        Ttt__V1__Rematch rematch;
        Ttt__V1__Offer offer;
        Ttt__V1__Resume resume;
        Ttt__V1__Join join;
        Ttt__V1__Watch watch;
        Ttt__V1__Claim claim;
        Ttt__V1__Analyze analyze;
        Ttt__V1__StopAnalysis stop_analysis;
        Ttt__V1__MakePuzzle make_puzzle;
        Ttt__V1__Attempt attempt;
        Ttt__V1__ListGames list_games;
        Ttt__V1__GetStatus get_status;
        Ttt__V1__Peek peek;
        Ttt__V1__Replay replay;
        Ttt__V1__Remove remove;
        Ttt__V1__SpeakFor speak_for;
    };
    WireRules rules;
    WireClock clock;
    uint32_t moves[WIRE_MAX_CELLS];
    Ttt__V1__Replay record;
    Ttt__V1__Analyze__Sequel sequel;
    uint32_t line[WIRE_MAX_CELLS];
    Ttt__V1__Puzzle puzzle;
    uint32_t solutions[WIRE_MAX_CELLS];
    uint32_t mistakes[WIRE_MAX_CELLS];
} Body;

static WireRules *describe_rules(Rules rules, WireRules *wire)
{
    ttt__v1__rules__init(wire);
    wire->width = (uint32_t)rules.width;
    wire->height = (uint32_t)rules.height;
    wire->in_a_row = (uint32_t)rules.in_a_row;
    wire->exact = rules.exact;
    return wire;
}

static uint32_t *describe_cells(const CellList *cells, uint32_t wire[static WIRE_MAX_CELLS])
{
    for (int i = 0; i < cells->count; i++)
        wire[i] = (uint32_t)cells->items[i];
    return wire;
}

static void describe_people(const Setup *setup, Body *body)
{
    WireNewGame *game = &body->new_game;
    game->against_person = setup->against_person;
    game->together = setup->together;
    game->is_private = setup->is_private;
    ttt__v1__clock__init(&body->clock);
    body->clock.base_ms = setup->clock.base_ms;
    body->clock.increment_ms = setup->clock.increment_ms;
    game->clock = setup->clock.base_ms > 0 ? &body->clock : NULL;
}

static void describe_new_game(const Request *request, Body *body)
{
    static const Ttt__V1__NewGame__First FIRSTS[] = {
        [FIRST_ASK] = TTT__V1__NEW_GAME__FIRST__ME,
        [FIRST_ME] = TTT__V1__NEW_GAME__FIRST__ME,
        [FIRST_OPPONENT] = TTT__V1__NEW_GAME__FIRST__OPPONENT,
        [FIRST_RANDOM] = TTT__V1__NEW_GAME__FIRST__RANDOM,
    };
    const Setup *setup = request->setup;
    WireNewGame *game = &body->new_game;
    game->first = FIRSTS[setup->first];
    game->level = (Ttt__V1__Level)level_rank(setup->level);
    game->level_number = setup->level;
    game->rules = describe_rules(setup->rules, &body->rules);
    game->name = (char *)request->name;
    game->n_opening = (size_t)setup->opening.count;
    game->opening = describe_cells(&setup->opening, body->moves);
    game->fair_opening = setup->fair_opening;
    game->seed = setup->seed;
    if (!setup_has_computer(setup))
        describe_people(setup, body);
}

static void describe_list(const Request *request, Ttt__V1__ListGames *list)
{
    list->after_id = request->game_id;
    list->waiting_only = request->waiting_only;
    list->private_only = request->private_only;
    list->lobby_order = request->limit > 0;
    list->offset = (uint32_t)request->offset;
    list->limit = (uint32_t)request->limit;
}

// Returns the id of the followed game, if the request is about that.
static uint64_t describe(const Request *request, Body *body)
{
    switch (request->kind) {
    case WIRE_KIND(MOVE):
        body->move.revision = request->revision;
        body->move.cell = (uint32_t)request->cell;
        return request->game_id;
    case WIRE_KIND(RESIGN):
        body->resign.round = request->round;
        return request->game_id;
    case WIRE_KIND(UNDO):
        body->undo.revision = request->revision;
        return request->game_id;
    case WIRE_KIND(REMATCH):
        body->rematch.round = request->round;
        return request->game_id;
    case WIRE_KIND(OFFER):
        body->offer.revision = request->revision;
        body->offer.kind = (Ttt__V1__Offer__Kind)request->offer;
        body->offer.action = request->answer;
        return request->game_id;
    case WIRE_KIND(CLAIM):
        body->claim.revision = request->revision;
        return request->game_id;
    case WIRE_KIND(NEW_GAME):
        describe_new_game(request, body);
        return 0;
    case WIRE_KIND(RESUME):
        body->resume.game_id = request->game_id;
        body->resume.token = (ProtobufCBinaryData){TOKEN_SIZE, request->token};
        return 0;
    case WIRE_KIND(JOIN):
        body->join.game_id = request->game_id;
        body->join.code = (char *)request->code.text;
        body->join.name = (char *)request->name;
        body->join.token = (ProtobufCBinaryData){TOKEN_SIZE, request->token};
        return 0;
    case WIRE_KIND(WATCH):
        body->watch.game_id = request->game_id;
        body->watch.instance = request->instance;
        body->watch.code = (char *)request->code.text;
        return 0;
    case WIRE_KIND(LIST_GAMES):
        describe_list(request, &body->list_games);
        return 0;
    case WIRE_KIND(PEEK):
        body->peek.game_id = request->game_id;
        body->peek.token = (ProtobufCBinaryData){TOKEN_SIZE, request->token};
        return 0;
    case WIRE_KIND(REMOVE):
        body->remove.game_id = request->game_id;
        return 0;
    case WIRE_KIND(SPEAK_FOR):
        body->speak_for.address = (char *)request->name;
        return 0;
    default:
        return 0;
    }
}

bool request_encode(const Request *request, FrameQueue *queue)
{
    // A kind is the number of its field, and the schema knows that field's type.
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&ttt__v1__request__descriptor, request->kind);
    Body body;
    protobuf_c_message_init(field->descriptor, &body);

    WireRequest wire = TTT__V1__REQUEST__INIT;
    wire.id = request->id;
    wire.game_id = describe(request, &body);
    wire.answers_offers = request->kind == WIRE_KIND(NEW_GAME) ||
                          request->kind == WIRE_KIND(JOIN) || request->kind == WIRE_KIND(RESUME);
    wire.kind_case = request->kind;
    wire.ping = &body.ping; // both are unions, so this sets the member for any kind
    return frame_queue_add_message(queue, &wire.base);
}
