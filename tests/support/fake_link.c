#include "fake_link.h"

#include "require.h"

enum { KEPT_REQUESTS = 16 };

struct Link {
    const LinkHandlers *handlers;
    void *context;
    Route route;
    bool is_open;
    bool connecting; // a new request now is the return to the game
    uint32_t highest_id;
    uint32_t latest_ids[SLOT_COUNT];
    Request sent[KEPT_REQUESTS]; // a ring
    size_t sent_count;
    size_t taken_count;
};

static Link model_link;
static Link poll_link; // with --connect, a poll has only one

Link *link_new(struct event_base *base, const LinkHandlers *handlers, void *context)
{
    (void)base;
    Link *link = model_link.handlers ? &poll_link : &model_link;
    REQUIRE(!link->handlers);
    *link = (Link){.handlers = handlers, .context = context};
    return link;
}

void link_open(Link *link, const Address *address, LaunchPolicy policy)
{
    (void)policy;
    link->is_open = true;
    route_init(&link->route, address);
}

static Slot slot_of(const Link *link, const Request *request)
{
    if (link->connecting)
        return SLOT_REJOIN;
    if (request->kind == WIRE_KIND(ANALYZE) || request->kind == WIRE_KIND(MAKE_PUZZLE) ||
        request->kind == WIRE_KIND(ATTEMPT) || request->alternatives)
        return SLOT_ANALYSIS;
    bool lists = request->kind == WIRE_KIND(LIST_GAMES) && !request->waiting_only;
    return lists ? SLOT_QUERY : SLOT_ACTION; // the status too, as a step towards a game
}

bool link_send(Link *link, const Request *request)
{
    FrameQueue output = {0};
    REQUIRE(request_encode(request, &output));
    frame_queue_clear(&output);
    link->sent[link->sent_count++ % KEPT_REQUESTS] = *request;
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

void link_connect_lazily(Link *link)
{
    (void)link;
}

void link_speak_for(Link *link, const char *address)
{
    (void)link, (void)address;
}

void link_renew(Link *link)
{
    (void)link;
}

void link_persist(Link *link)
{
    (void)link;
}

void link_close(Link *link)
{
    link->is_open = false;
}

void link_free(Link *link)
{
    *link = (Link){0};
}

uint32_t fake_link_latest_id(Slot slot)
{
    return model_link.latest_ids[slot];
}

Request fake_link_take_request(void)
{
    if (model_link.taken_count == model_link.sent_count)
        return (Request){0};
    REQUIRE(model_link.sent_count - model_link.taken_count <= KEPT_REQUESTS);
    return model_link.sent[model_link.taken_count++ % KEPT_REQUESTS];
}

const Route *fake_link_route(void)
{
    return &model_link.route;
}

void fake_link_connect(void)
{
    model_link.connecting = true;
    model_link.handlers->connected(model_link.context);
    model_link.connecting = false;
}

void fake_link_receive(const WireResponse *response)
{
    model_link.handlers->received(model_link.context, response);
}

void fake_link_receive_in_poll(const WireResponse *response)
{
    if (poll_link.is_open)
        poll_link.handlers->received(poll_link.context, response);
}

void fake_link_lose(void)
{
    link_drop(&model_link, "lost");
}

void fake_link_give_up(void)
{
    model_link.handlers->gave_up(model_link.context, "gave up");
}
