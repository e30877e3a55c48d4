// The connection to the daemon, kept alive, and the one way to ask it something. The link connects,
// pings, and after a loss connects again with back-off and repeats the calls that have no reply.
// That is safe because a change names the revision that the player saw. Only a NewGame does not,
// and may leave a game behind.
//
// It fails if the daemon cannot be used at first, is too old, or makes no sense. After that it
// gives up only on a minute of silence, and on a terminal not at all.
//
// The caller of link_new owns the link. Handlers are called only from the event loop, and may do
// anything but free the link.
#pragma once

#include "list.h"
#include "net/request.h"
#include "net/route.h"
#include "options.h"

struct event_base;

typedef struct Link Link;

// All but the last may be NULL.
typedef struct {
    void (*connected)(void *context); // calls that it makes are sent before those that wait
    void (*received)(void *context, const WireResponse *response); // before its call's handler
    void (*settled)(void *context);                                // after that
    void (*cannot_store)(void *context); // so the daemon is about to close the connection
    void (*lost)(void *context, const char *message);  // it tries again
    void (*failed)(void *context, const char *reason); // it is closed
} LinkHandlers;

// It borrows all that it is given. NULL when out of memory.
Link *link_new(struct event_base *base, const Options *options, const LinkHandlers *handlers,
               void *context);
void link_free(Link *link);

// NULL: the daemon that the options mean.
void link_open(Link *link, const Address *address);
void link_close(Link *link);
void link_renew(Link *link); // swaps the connection for a new one to the same daemon

// Tells the link that the daemon is of use, which ends the back-off. Returns what to tell the
// player of that, or nothing.
Phrase link_note_success(Link *link);

// For a response that no honest daemon sends.
void link_reject(Link *link);

const Address *link_address(const Link *link);

typedef struct {
    const WireResponse *response;
    WireErrorCode code;  // 0 if the request was granted
    const char *refusal; // NULL if it was granted; otherwise why not, in the player's words
    bool was_resent;     // so the daemon may have had it before
} Reply;

// False if the reply makes no sense, which is the same as link_reject.
typedef bool ReplyHandler(void *context, const Reply *reply);

// A request that waits for its reply, and is sent again on each new connection. A zeroed one is
// idle, as it is again when its handler runs. It owns no memory, and must not move while pending.
typedef struct {
    ListNode node;
    ReplyHandler *on_reply;
    void *context;
    uint32_t id;
    bool is_vital; // set after link_call: if the daemon is too busy for it, the link reconnects
    int times_sent;
    uint64_t connection; // on which it was last sent
    size_t size;
    uint8_t packed[REQUEST_MAX_SIZE];
} Call;

// `message` is as for request_wrap. It replaces what `call` held.
void link_call(Link *link, Call *call, const void *message, ReplyHandler *on_reply, void *context);

// Only if there is a connection, and never again. Its reply is ignored.
void link_send(Link *link, const void *message);

// For leaving, when the loop may not run again: blocks for a moment, and returns whether the
// request was granted. Other responses are lost, so close or renew the link next.
bool link_send_last(Link *link, const void *message);

static inline bool call_is_pending(const Call *call)
{
    return call->node.list != NULL;
}

// Its handler will not run. Harmless if it is idle.
static inline void call_cancel(Call *call)
{
    list_remove(&call->node);
}
