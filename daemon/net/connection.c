#include "connection.h"

#include "clock.h"
#include "events.h"
#include "frame.h"
#include "log.h"
#include "view.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

enum {
    REQUESTS_A_TURN = 32,     // so that a flood waits for everyone else's turn
    BUFFER_LIMIT = 64 * 1024, // in each direction; then the peer has to wait
    LINGER_MS = 2000,
};

TAILQ_HEAD(ConnectionQueue, Connection);

struct Connections {
    struct event_base *base;
    ConnectionHandlers handlers;
    int64_t idle_ms;
    int lingering;
    LIST_HEAD(, Connection) all;
    struct ConnectionQueue active; // those that need attention in this turn
};

struct Connection {
    Connections *set;
    LIST_ENTRY(Connection) in_all;
    TAILQ_ENTRY(Connection) in_active;
    void *owner; // NULL once it is dismissed or broken
    struct event *readable;
    struct event *writable;
    struct event *deadline;
    FrameQueue input;
    FrameQueue output;
    size_t released; // of the output; the rest is held back
    int64_t last_request;
    int socket;
    bool is_active;
    bool is_reading;
    bool is_write_blocked;
    bool is_lingering;
    bool is_broken;
    bool input_ended;
    bool reply_owed;
};

static void activate(Connection *connection)
{
    if (!connection->is_active)
        TAILQ_INSERT_TAIL(&connection->set->active, connection, in_active);
    connection->is_active = true;
}

static void release_owner(Connection *connection)
{
    void *owner = connection->owner;
    connection->owner = NULL;
    if (owner)
        connection->set->handlers.closed(owner);
}

static void give_up(Connection *connection)
{
    connection->is_broken = true;
    activate(connection);
}

static void destroy(Connection *connection)
{
    release_owner(connection);
    LIST_REMOVE(connection, in_all);
    connection->set->lingering -= connection->is_lingering;
    events_free(connection->readable);
    events_free(connection->writable);
    events_free(connection->deadline);
    frame_queue_clear(&connection->input);
    frame_queue_clear(&connection->output);
    close(connection->socket);
    free(connection);
}

static void set_deadline(Connection *connection, int64_t ms)
{
    if (!events_add_after(connection->deadline, ms))
        give_up(connection);
}

static bool has_request(const Connection *connection)
{
    return frame_queue_peek(&connection->input, REQUEST_MAX_SIZE) != FRAME_INCOMPLETE;
}

static bool can_be_served(const Connection *connection)
{
    return connection->owner && !connection->is_broken && !connection_is_congested(connection) &&
           has_request(connection);
}

static bool has_hung_up(const Connection *connection)
{
    struct pollfd peer = {.fd = connection->socket};
    return poll(&peer, 1, 0) > 0 && (peer.revents & POLLHUP);
}

static bool is_finished(const Connection *connection)
{
    if (connection->is_broken)
        return true;
    if (!connection->input_ended || has_request(connection) ||
        frame_queue_size(&connection->output) > 0)
        return false;
    return !connection->reply_owed || has_hung_up(connection);
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    (void)what;
    Connection *connection = argument;
    StreamState state = frame_queue_receive(&connection->input, socket);
    connection->input_ended |= state == STREAM_ENDED;
    connection->is_broken |= state == STREAM_FAILED;
    if (!connection->owner)
        frame_queue_clear(&connection->input);
    // At once, so that its seat and its place are free for the rest of this turn.
    if (is_finished(connection))
        release_owner(connection);
    activate(connection);
}

static void on_writable(evutil_socket_t socket, short what, void *argument)
{
    (void)socket, (void)what;
    Connection *connection = argument;
    connection->is_write_blocked = false;
    activate(connection);
}

// Requests do not move the timer, which would cost each of them; it catches up here.
static void on_deadline(evutil_socket_t socket, short what, void *argument)
{
    (void)socket, (void)what;
    Connection *connection = argument;
    int64_t left = connection->last_request + connection->set->idle_ms - clock_ms();
    // If it was the daemon that stood still, a request may be waiting.
    if (left <= 0 && connection->is_reading && !connection->input_ended)
        on_readable(connection->socket, EV_READ, connection);
    if (connection->reply_owed || can_be_served(connection))
        left = connection->set->idle_ms;
    if (connection->owner && left > 0)
        set_deadline(connection, left);
    else
        give_up(connection);
}

Connection *connection_open(Connections *connections, int socket, void *owner)
{
    Connection *connection = malloc(sizeof *connection);
    if (!connection) {
        close(socket);
        return NULL;
    }
    struct event_base *base = connections->base;
    *connection = (Connection){
        .set = connections,
        .readable = event_new(base, socket, EV_READ | EV_PERSIST, on_readable, connection),
        .writable = event_new(base, socket, EV_WRITE, on_writable, connection),
        .deadline = evtimer_new(base, on_deadline, connection),
        .last_request = clock_ms(),
        .socket = socket,
    };
    LIST_INSERT_HEAD(&connections->all, connection, in_all);
    if (!connection->readable || !connection->writable || !connection->deadline) {
        destroy(connection);
        return NULL;
    }
    connection->owner = owner;
    if (connections->idle_ms > 0)
        set_deadline(connection, connections->idle_ms);
    activate(connection);
    return connection;
}

void connection_send(Connection *connection, const WireResponse *response)
{
    if (!connection->is_broken && !frame_queue_add_message(&connection->output, &response->base)) {
        log_error("out of memory: dropping a connection");
        give_up(connection);
    }
    activate(connection);
}

// Closing with input unread would reset the connection, and could take the last words with it.
static void linger(Connection *connection)
{
    if (connection->is_lingering || connection->set->lingering == LINGERING_MAX)
        return;
    connection->is_lingering = true;
    connection->set->lingering++;
    set_deadline(connection, LINGER_MS);
}

void connection_dismiss(Connection *connection, Refusal why)
{
    log_debug("dismissing a connection: %s", why.detail);
    WireError error = view_error(why);
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.error = &error;
    connection_send(connection, &response);
    frame_queue_clear(&connection->input);
    connection->reply_owed = false;
    release_owner(connection);
    linger(connection);
}

void connection_turn_away(Connections *connections, int socket, Refusal why)
{
    Connection *connection = connection_open(connections, socket, NULL);
    if (connection)
        connection_dismiss(connection, why);
}

void connection_retract(Connection *connection, Refusal why)
{
    frame_queue_truncate(&connection->output, connection->released);
    connection_dismiss(connection, why);
}

void connections_retract_held(Connections *connections, Refusal why)
{
    Connection *connection;
    TAILQ_FOREACH (connection, &connections->active, in_active)
        if (frame_queue_size(&connection->output) > connection->released)
            connection_retract(connection, why);
}

bool connection_is_congested(const Connection *connection)
{
    return frame_queue_size(&connection->output) >= BUFFER_LIMIT;
}

void connection_set_reply_owed(Connection *connection, bool owed)
{
    connection->reply_owed = owed;
}

static void serve_one(Connection *connection)
{
    if (frame_queue_peek(&connection->input, REQUEST_MAX_SIZE) == FRAME_TOO_LONG) {
        connection_dismiss(connection,
                           REFUSE(MALFORMED, "a request is at most 4096 bytes; this port speaks "
                                             "the tictactoe protocol"));
        return;
    }
    WireRequest *request = frame_queue_take(&connection->input, &ttt__v1__request__descriptor);
    if (!request) {
        connection_dismiss(connection, REFUSE(MALFORMED, "the frame is not a Request"));
        return;
    }
    if (request->id == 0)
        connection_dismiss(connection, REFUSE(MALFORMED, "a request's id must not be 0"));
    else
        connection->set->handlers.request(connection->owner, request);
    ttt__v1__request__free_unpacked(request, NULL);
}

void connections_serve(Connections *connections)
{
    int64_t now = clock_ms();
    Connection *connection;
    TAILQ_FOREACH (connection, &connections->active, in_active) {
        for (int served = 0; served < REQUESTS_A_TURN && can_be_served(connection); served++) {
            connection->last_request = now;
            serve_one(connection);
        }
    }
}

static bool send_output(Connection *connection)
{
    if (connection->is_write_blocked || frame_queue_size(&connection->output) == 0)
        return true;
    if (frame_queue_send(&connection->output, connection->socket) == STREAM_FAILED)
        return false;
    connection->is_write_blocked = frame_queue_size(&connection->output) > 0;
    if (connection->is_write_blocked)
        return event_add(connection->writable, NULL) == 0;
    return connection->owner || shutdown(connection->socket, SHUT_WR) == 0;
}

static bool adjust_reading(Connection *connection)
{
    bool wanted = !connection->input_ended && frame_queue_size(&connection->input) < BUFFER_LIMIT;
    if (wanted == connection->is_reading)
        return true;
    connection->is_reading = wanted;
    return (wanted ? event_add(connection->readable, NULL) : event_del(connection->readable)) == 0;
}

static void flush(Connection *connection)
{
    bool was_congested = connection_is_congested(connection);
    bool goes_on = !connection->is_broken && send_output(connection) &&
                   (connection->owner || connection->is_lingering) && !is_finished(connection) &&
                   adjust_reading(connection);
    if (!goes_on) {
        destroy(connection);
        return;
    }
    connection->released = frame_queue_size(&connection->output);
    if (connection->owner && was_congested && !connection_is_congested(connection))
        connection->set->handlers.drained(connection->owner);
    if (can_be_served(connection))
        activate(connection);
}

void connections_flush(Connections *connections)
{
    Connection *next = TAILQ_FIRST(&connections->active);
    TAILQ_INIT(&connections->active);
    while (next) {
        Connection *connection = next;
        next = TAILQ_NEXT(connection, in_active);
        connection->is_active = false;
        flush(connection);
    }
}

bool connections_are_busy(const Connections *connections)
{
    return !TAILQ_EMPTY(&connections->active);
}

Connections *connections_new(struct event_base *base, int64_t idle_ms, ConnectionHandlers handlers)
{
    Connections *connections = malloc(sizeof *connections);
    if (connections) {
        *connections = (Connections){.base = base, .handlers = handlers, .idle_ms = idle_ms};
        TAILQ_INIT(&connections->active);
    }
    return connections;
}

void connections_free(Connections *connections)
{
    if (!connections)
        return;
    for (Connection *next = LIST_FIRST(&connections->all); next;) {
        Connection *connection = next;
        next = LIST_NEXT(connection, in_all);
        destroy(connection);
    }
    free(connections);
}
