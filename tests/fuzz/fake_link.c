#include "fake_link.h"

#include "fuzz.h"

struct Link {
    const LinkHandlers *handlers;
    void *context;
    Route route;
    bool connecting; // a new request now is the return to the game
    uint32_t highest_id;
    uint32_t latest_ids[SLOT_COUNT];
};

static Link only_link;

Link *link_new(struct event_base *base, const LinkHandlers *handlers, void *context)
{
    (void)base;
    only_link = (Link){.handlers = handlers, .context = context};
    return &only_link;
}

void link_open(Link *link, const Address *address, LaunchPolicy policy)
{
    (void)policy;
    route_init(&link->route, address);
}

static Slot slot_of(const Link *link, const Request *request)
{
    if (link->connecting)
        return SLOT_RETURN;
    if (request->kind == WIRE_KIND(ANALYZE))
        return SLOT_ANALYSIS;
    bool lists = request->kind == WIRE_KIND(LIST_GAMES) && !request->waiting_only;
    return lists ? SLOT_QUERY : SLOT_ACTION; // the status too, as a step towards a game
}

bool link_send(Link *link, const Request *request)
{
    FrameQueue output = {0};
    REQUIRE(request_encode(request, &output));
    frame_queue_clear(&output);
    if (request->id > link->highest_id)
        link->highest_id = link->latest_ids[slot_of(link, request)] = request->id;
    return true;
}

bool link_send_last(Link *link, const Request *request)
{
    return link_send(link, request) && request->id % 2 == 0;
}

void link_drop(Link *link, const char *cause)
{
    link->handlers->lost(link->context, cause);
}

bool link_note_success(Link *link)
{
    (void)link;
    return false;
}

const Route *link_route(const Link *link)
{
    return &link->route;
}

void link_hurry(Link *link)
{
    (void)link;
}

void link_renew(Link *link)
{
    (void)link;
}

void link_close(Link *link)
{
    (void)link;
}

void link_free(Link *link)
{
    (void)link;
}

uint32_t fake_link_latest_id(Slot slot)
{
    return only_link.latest_ids[slot];
}

void fake_link_connect(void)
{
    only_link.connecting = true;
    only_link.handlers->connected(only_link.context);
    only_link.connecting = false;
}

void fake_link_receive(const WireResponse *response)
{
    only_link.handlers->received(only_link.context, response);
}

void fake_link_lose(void)
{
    link_drop(&only_link, "lost");
}

void fake_link_give_up(void)
{
    only_link.handlers->gave_up(only_link.context, "gave up");
}
