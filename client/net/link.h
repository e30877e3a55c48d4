// The connection to the daemon, kept alive. It connects, pings, and after a loss connects again
// with back-off until the daemon has been silent for a minute.
//
// The caller of link_new owns the link. Handlers are called only from the event loop.
#pragma once

#include "list.h"
#include "net/request.h"
#include "net/route.h"
#include "text/phrase.h"

struct event_base;

typedef struct Link Link;

typedef struct {
    void (*connected)(void *context); // a new connection, which knows nothing of the last
    void (*received)(void *context, const WireResponse *response); // before its call's handler
    void (*settled)(void *context, bool made_sense);               // after that
    void (*lost)(void *context, const char *cause);                // it tries again
    void (*gave_up)(void *context, const char *reason);            // it is closed
} LinkHandlers;

typedef struct {
    const WireResponse *response;
    WireErrorCode code;  // 0 if the request was granted
    const char *refusal; // NULL if it was granted; otherwise why not, in the player's words
    bool was_resent;     // so the daemon may have had it before
} Reply;

// False if the reply makes no sense.
typedef bool ReplyHandler(void *context, const Reply *reply);

// A request that waits for its reply, and is sent again on each new connection. A zeroed one is
// idle, as it is again when its handler runs. It owns no memory, and must not move while pending.
typedef struct {
    ListNode node;
    ReplyHandler *on_reply;
    void *context;
    uint32_t id;
    int times_sent;
    uint64_t connection; // on which it was last sent
    size_t size;
    uint8_t packed[REQUEST_MAX_SIZE];
} Call;

// `message` is as for request_wrap. It replaces what `call` held.
void link_call(Link *link, Call *call, const void *message, ReplyHandler *on_reply, void *context);

// Only if there is a connection, and never again. Its reply is ignored.
void link_send(Link *link, const void *message);

static inline bool call_is_pending(const Call *call)
{
    return call->node.list != NULL;
}

// Its handler will not run. Harmless if it is idle.
static inline void call_cancel(Call *call)
{
    list_remove(&call->node);
}

// When the link may start the user's own daemon, if that is where it leads.
typedef enum { LAUNCH_NEVER, LAUNCH_AFTER_LOSS, LAUNCH_ALWAYS } LaunchPolicy;

Link *link_new(struct event_base *base, const LinkHandlers *handlers, void *context);
void link_free(Link *link);

// `address` is as for route_init.
void link_open(Link *link, const Address *address, LaunchPolicy policy);
void link_close(Link *link);

// After link_open: gives up on a daemon that does not answer promptly, unless it is the user's own,
// which may have to start first.
void link_hurry(Link *link);

// After link_open: does not connect until there is a request to send.
void link_connect_lazily(Link *link);

// Makes each connection count as coming from this IP address, which the link borrows. NULL: none.
void link_speak_for(Link *link, const char *address);

// After gave_up: goes on trying.
void link_persist(Link *link);

// Swaps the connection for a new one to the same daemon.
void link_renew(Link *link);

// Treats the connection as lost.
void link_drop(Link *link, const char *cause);

// Tells the link that the daemon is of use again, which ends the back-off. Returns whether that
// took starting it.
bool link_note_success(Link *link);

// False if there is no connection.
bool link_send_request(Link *link, const Request *request);

// For leaving, when the loop may not run again: sends the request and blocks for a moment. Returns
// whether it was granted. Other responses are lost, so close or renew the link next.
bool link_send_last(Link *link, const Request *request);

const Route *link_route(const Link *link);
