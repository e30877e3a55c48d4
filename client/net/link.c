// One timer drives all of it, and what it means depends on the state:
//
//   RESTING     the back-off is over: try the route's endpoints in turn
//   CONNECTING  this endpoint is too slow: try the next
//   QUIET       time to ping
//   PINGED      no answer: the link has stalled
#include "net/link.h"

#include "clock.h"
#include "events.h"
#include "frame.h"
#include "net/launcher.h"
#include "net/refusal.h"
#include "numbers.h"
#include "text/permissions.h"

#include <assert.h>
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CONNECT_TIMEOUT_MS = 5000,
    PING_INTERVAL_MS = 5000,
    PINGS_PER_IDLE_TIMEOUT = 3,
    STALL_MS = 8000,
    SHORTEST_REST_MS = 10,
    LONGEST_REST_MS = 2000,
    GIVE_UP_MS = 60000,
    RESTART_GRACE_MS = 2000, // whoever stopped the daemon may be about to start it again
    LAST_REPLY_MS = 1000,
};

static_assert(PING_INTERVAL_MS + STALL_MS < 15000, "a stall is reported within 15 seconds");

#define PING_ID UINT32_MAX
#define SPEAK_FOR_ID (UINT32_MAX - 1)

typedef enum { CLOSED, RESTING, CONNECTING, QUIET, PINGED } State;

typedef enum { NO_OUTAGE, SHORT_OUTAGE, LONG_OUTAGE } Outage;

struct Link {
    struct event_base *base;
    const Options *options;
    const LinkHandlers *handlers;
    void *context;

    Route route;
    Launcher launcher;

    List calls;
    uint32_t last_id;
    uint64_t connection; // counts them

    State state;
    struct event *timer;
    int socket;
    struct event *readable;
    struct event *writable;
    FrameQueue input;
    FrameQueue output;
    int connect_error;
    int64_t ping_interval_ms; // 0 until the daemon has said how much silence it allows
    bool is_checked;          // this connection has shown that the daemon is new enough

    bool has_worked;
    Outage outage; // as far as the player has been told
    int64_t rest_ms;
    int64_t give_up_at_ms; // 0 while all is well
};

static void on_readable(evutil_socket_t socket, short what, void *context);
static void on_writable(evutil_socket_t socket, short what, void *context);

static bool is_connected(const Link *link)
{
    return link->state == QUIET || link->state == PINGED;
}

static void enter(Link *link, State state, int64_t timeout_ms)
{
    int64_t left_ms = link->give_up_at_ms - clock_ms();
    link->state = state;
    events_add_after(link->timer, left_ms > 0 ? at_most(timeout_ms, left_ms) : timeout_ms);
}

void link_close(Link *link)
{
    events_free(link->readable);
    events_free(link->writable);
    if (link->socket >= 0)
        close(link->socket);
    link->readable = link->writable = NULL;
    link->socket = -1;
    frame_queue_clear(&link->input);
    frame_queue_clear(&link->output);
    evtimer_del(link->timer);
    link->state = CLOSED;
}

// Losing the connection

static void fail(Link *link, const char *reason)
{
    link_close(link);
    link->handlers->failed(link->context, phrase_sanitized(reason).text);
}

void link_reject(Link *link)
{
    fail(link, _("The daemon sent something that makes no sense."));
}

static void report_outage(Link *link, Outage outage, Phrase message)
{
    if (link->outage >= outage || !link->handlers->lost)
        return;
    link->outage = outage;
    link->handlers->lost(link->context, phrase_sanitized(message.text).text);
}

static void give_up(Link *link, Phrase reason)
{
    if (!link->has_worked || !link->options->is_attended) {
        fail(link, reason.text);
        return;
    }
    link_close(link);
    link->launcher.tries = 0;
    link->give_up_at_ms = clock_ms() + GIVE_UP_MS;
    enter(link, RESTING, LONGEST_REST_MS);
    phrase_add(&reason, " ", _("Still trying. You can quit, and come back later."));
    report_outage(link, LONG_OUTAGE, reason);
}

static Phrase explain_unreachable(const Link *link, const char *cause)
{
    if (!permissions_allow(ALLOW_DAEMON_DETAILS))
        return phrase("%s", _("The game server is down. Try again later."));
    char address[ADDRESS_TEXT_SIZE];
    address_format(&link->route.address, address);
    if (link->has_worked)
        return phrase(_("The daemon at %s has not answered for a minute: %s."), address, cause);
    if (link->route.searching && !link->route.fault)
        return phrase(_("No daemon answers at %s: %s. Start one with 'tictactoe host' or "
                        "'tictactoed', or name one with --connect."),
                      address, cause);
    return phrase(_("Cannot reach the daemon at %s: %s. Check the address, and that tictactoed "
                    "is running there."),
                  address, cause);
}

static bool may_launch(const Link *link)
{
    bool allowed = link->options->address_source == ADDRESS_NONE &&
                   (link->has_worked || link->options->starts_daemon);
    return allowed && !link->route.fault && address_is_own(&link->route.address);
}

static void drop(Link *link, const char *cause)
{
    link_close(link);
    if (link->give_up_at_ms == 0) {
        link->give_up_at_ms = clock_ms() + GIVE_UP_MS;
        link->rest_ms = SHORTEST_REST_MS;
    }
    // A daemon that has never answered is not waited for, unless it is being started.
    if (clock_ms() >= link->give_up_at_ms || !(link->has_worked || may_launch(link))) {
        give_up(link, explain_unreachable(link, cause));
        return;
    }
    enter(link, RESTING, link->rest_ms);
    link->rest_ms = at_most(2 * link->rest_ms, LONGEST_REST_MS);
    if (link->has_worked)
        report_outage(link, SHORT_OUTAGE,
                      phrase(_("Lost the connection to the daemon: %s. Reconnecting..."), cause));
}

// Sending

// After a failed write the daemon's last words may still wait to be read, so reading goes on and
// finds the end by itself.
static void flush(Link *link)
{
    if (frame_queue_send(&link->output, link->socket) == STREAM_FAILED)
        frame_queue_clear(&link->output);
    else if (frame_queue_size(&link->output) > 0)
        event_add(link->writable, NULL);
}

// Out of memory, the connection is ended, and its calls get another chance on the next.
static void transmit(Link *link, Call *call)
{
    if (!is_connected(link) || call->connection == link->connection)
        return;
    call->connection = link->connection;
    call->times_sent++;
    if (frame_queue_add_packed(&link->output, call->packed, call->size))
        flush(link);
    else
        shutdown(link->socket, SHUT_RDWR);
}

static void pack(Call *call, uint32_t id, const void *message)
{
    WireRequest request = request_wrap(id, message);
    if (ttt__v1__request__get_packed_size(&request) > sizeof call->packed)
        request.kind_case = WIRE_KIND(_NOT_SET); // which the daemon refuses
    call->id = id;
    call->size = ttt__v1__request__pack(&request, call->packed);
}

void link_call(Link *link, Call *call, const void *message, ReplyHandler *on_reply, void *context)
{
    call_cancel(call);
    *call = (Call){.on_reply = on_reply, .context = context};
    pack(call, ++link->last_id, message);
    list_append(&link->calls, &call->node);
    transmit(link, call);
}

static void send_once(Link *link, uint32_t id, const void *message)
{
    Call once = {0};
    pack(&once, id, message);
    transmit(link, &once);
}

void link_send(Link *link, const void *message)
{
    send_once(link, ++link->last_id, message);
}

// Connecting

// Returns 0 or an errno.
static int start_connecting(Link *link, const Endpoint *endpoint)
{
    link->socket = address_new_socket(endpoint);
    if (link->socket < 0)
        return errno;
    if (address_connect(link->socket, &link->route.address, endpoint) != 0 && errno != EINPROGRESS)
        return errno;
    link->readable = event_new(link->base, link->socket, EV_READ | EV_PERSIST, on_readable, link);
    link->writable = event_new(link->base, link->socket, EV_WRITE, on_writable, link);
    if (!link->readable || !link->writable || event_add(link->writable, NULL) != 0)
        return ENOMEM;
    enter(link, CONNECTING, CONNECT_TIMEOUT_MS);
    return 0;
}

static bool is_in_restart_grace(const Link *link)
{
    int64_t lost_at_ms = link->give_up_at_ms - GIVE_UP_MS;
    return link->has_worked &&
           (link->give_up_at_ms == 0 || clock_ms() < lost_at_ms + RESTART_GRACE_MS);
}

static void try_next_endpoint(Link *link)
{
    for (const Endpoint *endpoint; (endpoint = route_next(&link->route));) {
        link_close(link);
        link->connect_error = start_connecting(link, endpoint);
        if (link->connect_error == 0)
            return;
    }
    Phrase fault;
    if (may_launch(link) && !is_in_restart_grace(link) && !launcher_try(&link->launcher, &fault))
        give_up(link, fault);
    else
        drop(link, link->route.fault ? link->route.fault : strerror(link->connect_error));
}

static void finish_connecting(Link *link)
{
    socklen_t size = sizeof link->connect_error;
    if (getsockopt(link->socket, SOL_SOCKET, SO_ERROR, &link->connect_error, &size) != 0 ||
        event_add(link->readable, NULL) != 0)
        link->connect_error = errno;
    if (link->connect_error != 0) {
        try_next_endpoint(link);
        return;
    }
    const int on = 1;
    if (!link->route.address.is_unix) // only a matter of speed, so it may fail
        (void)setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    link->route.searching = false;
    link->ping_interval_ms = 0;
    link->is_checked = false;
    link->connection++;
    enter(link, QUIET, 0); // the first ping asks how often to ping
    char *visitor = (char *)link->options->speaks_for;
    if (visitor)
        send_once(link, SPEAK_FOR_ID, MESSAGE(SpeakFor, speak_for, .address = visitor));
    if (link->handlers->connected)
        link->handlers->connected(link->context);
    for (ListNode *node = link->calls.first; node; node = node->next)
        transmit(link, CONTAINER_OF(node, Call, node));
}

static void on_writable(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    Link *link = context;
    if (link->state == CONNECTING)
        finish_connecting(link);
    else
        flush(link);
}

static void send_ping(Link *link)
{
    if (link->ping_interval_ms == 0)
        send_once(link, PING_ID, EMPTY_MESSAGE(GetStatus, get_status));
    else
        send_once(link, PING_ID, EMPTY_MESSAGE(Ping, ping));
    enter(link, PINGED, STALL_MS);
}

// Receiving

static void handle_ping_reply(Link *link, const WireStatus *status)
{
    if (link->ping_interval_ms == 0) {
        int64_t allowed_ms =
            status ? status->idle_timeout_seconds * SECOND_MS / PINGS_PER_IDLE_TIMEOUT : 0;
        link->ping_interval_ms =
            allowed_ms > 0 && allowed_ms < PING_INTERVAL_MS ? allowed_ms : PING_INTERVAL_MS;
    }
    enter(link, QUIET, link->ping_interval_ms);
}

// NULL if none has arrived, or if what has is no Response; `state` tells which.
static WireResponse *next_response(Link *link, FrameState *state)
{
    *state = frame_queue_peek(&link->input, RESPONSE_MAX_SIZE);
    return *state == FRAME_COMPLETE ? frame_queue_take(&link->input, &ttt__v1__response__descriptor)
                                    : NULL;
}

static Call *find_call(const Link *link, uint32_t id)
{
    for (ListNode *node = link->calls.first; node; node = node->next)
        if (CONTAINER_OF(node, Call, node)->id == id)
            return CONTAINER_OF(node, Call, node);
    return NULL;
}

static bool finish_call(Call *call, const WireResponse *response)
{
    Reply reply = {.response = response, .was_resent = call->times_sent > 1};
    Phrase refusal;
    if (response->error) {
        WireRequest *request = ttt__v1__request__unpack(NULL, call->size, call->packed);
        refusal = refusal_explain(request ? request : &(WireRequest){0}, response->error);
        ttt__v1__request__free_unpacked(request, NULL);
        reply.code = response->error->code;
        reply.refusal = refusal.text;
    }
    call_cancel(call);
    return call->on_reply(call->context, &reply);
}

// Whether the daemon closes the connection with this, or makes it useless.
static bool is_closing(const Link *link, const WireResponse *response)
{
    WireErrorCode code = response->error ? response->error->code : 0;
    const Call *call = find_call(link, response->id);
    if (response->id == SPEAK_FOR_ID || (call && call->is_vital))
        return code == WIRE_ERROR(BUSY) || code == WIRE_ERROR(STORAGE);
    return response->id == 0 && response->error && code != WIRE_ERROR(NO_GAME) &&
           code != WIRE_ERROR(REPLACED);
}

static void handle_closing(Link *link, const WireError *error)
{
    if (error->code == WIRE_ERROR(STORAGE) && link->handlers->cannot_store)
        link->handlers->cannot_store(link->context);
    if (link->has_worked)
        drop(link, refusal_explain_closing(error).text);
    else
        fail(link, refusal_explain(&(WireRequest){0}, error).text);
}

static void pass_on(Link *link, const WireResponse *response)
{
    if (response->id == PING_ID)
        handle_ping_reply(link, response->status);
    if (link->handlers->received)
        link->handlers->received(link->context, response);
    Call *call = is_connected(link) ? find_call(link, response->id) : NULL;
    if (call && !finish_call(call, response))
        link_reject(link);
    if (link->handlers->settled)
        link->handlers->settled(link->context);
}

static void handle_response(Link *link, const WireResponse *response)
{
    if (link->has_worked && link->give_up_at_ms != 0) // even a refusal shows that it is there
        link->give_up_at_ms = clock_ms() + GIVE_UP_MS;
    link->is_checked = link->is_checked || response->protocol >= PROTOCOL_NUMBER;
    if (is_closing(link, response))
        handle_closing(link, response->error);
    else if (!link->is_checked)
        fail(link, _("The daemon is older than this program. Restart it, or upgrade it."));
    else if (response->id != SPEAK_FOR_ID)
        pass_on(link, response);
}

static void on_readable(evutil_socket_t socket, short what, void *context)
{
    (void)what;
    Link *link = context;
    StreamState stream = frame_queue_receive(&link->input, socket);
    if (stream != STREAM_OPEN) {
        drop(link, stream == STREAM_ENDED ? _("it closed the connection") : strerror(errno));
        return;
    }
    // A handler that closes the link also empties the input.
    FrameState state;
    for (WireResponse *response; (response = next_response(link, &state));) {
        handle_response(link, response);
        ttt__v1__response__free_unpacked(response, NULL);
    }
    if (state != FRAME_INCOMPLETE)
        drop(link, _("it does not speak this game's protocol"));
}

static bool receive_before(Link *link, int64_t deadline_ms)
{
    struct pollfd waiting = {.fd = link->socket, .events = POLLIN};
    int64_t left_ms = deadline_ms - clock_ms();
    return left_ms > 0 && poll(&waiting, 1, (int)left_ms) > 0 &&
           frame_queue_receive(&link->input, link->socket) == STREAM_OPEN;
}

bool link_send_last(Link *link, const void *message)
{
    if (!is_connected(link))
        return false;
    link_send(link, message);
    int64_t deadline_ms = clock_ms() + LAST_REPLY_MS;
    FrameState state;
    do {
        for (WireResponse *response; (response = next_response(link, &state));) {
            bool is_reply = response->id == link->last_id;
            bool granted = !response->error;
            ttt__v1__response__free_unpacked(response, NULL);
            if (is_reply)
                return granted;
        }
    } while (state == FRAME_INCOMPLETE && receive_before(link, deadline_ms));
    return false;
}

// The timer, and the link as a whole

static void on_timer(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    Link *link = context;
    switch (link->state) {
    case RESTING:
        route_rewind(&link->route);
        try_next_endpoint(link);
        break;
    case CONNECTING:
        link->connect_error = ETIMEDOUT;
        try_next_endpoint(link);
        break;
    case QUIET:
        send_ping(link);
        break;
    default:
        drop(link, _("it does not answer"));
        break;
    }
}

Link *link_new(struct event_base *base, const Options *options, const LinkHandlers *handlers,
               void *context)
{
    Link *link = malloc(sizeof *link);
    if (!link)
        return NULL;
    *link = (Link){
        .base = base, .options = options, .handlers = handlers, .context = context, .socket = -1};
    link->timer = evtimer_new(base, on_timer, link);
    if (link->timer)
        return link;
    free(link);
    return NULL;
}

void link_free(Link *link)
{
    if (!link)
        return;
    link_close(link);
    while (list_pop(&link->calls))
        continue;
    event_free(link->timer);
    free(link);
}

void link_renew(Link *link)
{
    link_close(link);
    enter(link, RESTING, 0);
}

void link_open(Link *link, const Address *address)
{
    if (!address && link->options->address_source != ADDRESS_NONE)
        address = &link->options->address;
    route_init(&link->route, address);
    link->launcher = (Launcher){0};
    link->has_worked = false;
    link->outage = NO_OUTAGE;
    link->give_up_at_ms = 0;
    link_renew(link);
}

Phrase link_note_success(Link *link)
{
    Phrase news = phrase("%s", link->outage == NO_OUTAGE ? "" : _("Reconnected."));
    if (link->launcher.tries > 0)
        phrase_add(&news, " ",
                   _("Started your own daemon. It stops a minute after the last player leaves."));
    link->launcher.tries = 0;
    link->has_worked = true;
    link->outage = NO_OUTAGE;
    link->give_up_at_ms = 0;
    return news;
}

const Address *link_address(const Link *link)
{
    return &link->route.address;
}
