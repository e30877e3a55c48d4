#include "session/in_flight.h"

static void transmit(InFlight *requests, Slot slot)
{
    if (link_send_request(requests->link, &requests->slots[slot].request))
        requests->slots[slot].times_sent++;
}

void in_flight_send(InFlight *requests, Slot slot, Request request)
{
    request.id = ++requests->last_id;
    requests->slots[slot] = (SentRequest){.request = request};
    transmit(requests, slot);
}

void in_flight_send_once(InFlight *requests, Request request)
{
    request.id = ++requests->last_id;
    link_send_request(requests->link, &request);
}

bool in_flight_send_last(InFlight *requests, Request request)
{
    request.id = ++requests->last_id;
    return link_send_last(requests->link, &request);
}

void in_flight_resend(InFlight *requests, const Request *rejoin)
{
    if (rejoin)
        in_flight_send(requests, SLOT_REJOIN, *rejoin);
    for (Slot slot = SLOT_REJOIN + 1; slot < SLOT_COUNT; slot++)
        if (in_flight_has(requests, slot))
            transmit(requests, slot);
}

bool in_flight_has(const InFlight *requests, Slot slot)
{
    return requests->slots[slot].request.id != 0;
}

void in_flight_forget(InFlight *requests, Slot slot)
{
    requests->slots[slot] = (SentRequest){0};
}

Slot in_flight_take(InFlight *requests, uint32_t id, SentRequest *sent)
{
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        if (requests->slots[slot].request.id == id) {
            *sent = requests->slots[slot];
            in_flight_forget(requests, slot);
            return slot;
        }
    }
    return SLOT_COUNT;
}
