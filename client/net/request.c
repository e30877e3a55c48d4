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
                    .in_a_row = (uint32_t)rules.in_a_row, .exact = rules.exact,
                    .renju = rules.renju);
}

uint32_t *request_cells(WireCells *buffer, const CellList *cells)
{
    for (int i = 0; i < cells->count; i++)
        buffer->items[i] = (uint32_t)cells->items[i];
    return buffer->items;
}

WireReplay *request_replay(ReplayBuffer *buffer, Rules rules, const CellList *moves,
                           int set_up_count)
{
    buffer->rules = request_rules(rules);
    buffer->message = *MESSAGE(
        Replay, replay, .rules = &buffer->rules, .n_moves = (size_t)moves->count,
        .moves = request_cells(&buffer->moves, moves), .set_up_count = (uint32_t)set_up_count);
    return &buffer->message;
}
