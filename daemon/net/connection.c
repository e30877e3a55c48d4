#include "connection.h"

#include "events.h"
#include "frame.h"
#include "list.h"
#include "log.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    REQUESTS_A_TURN = 32,     // so that a flood waits for everyone else's turn
    BUFFER_LIMIT = 64 * 1024, // in each direction; then the peer has to wait
    LINGER_MS = 2000,
    LINGERING_MAX = 8, // each holds one of the spare descriptors
};

typedef enum {
    OPEN,      // its owner is served
    DISMISSED, // the next flush sends its last error
    LINGERING, // the peer has a moment to read that
    BROKEN,    // the next flush frees it
} ConnectionState;

typedef enum { INPUT_PAUSED, INPUT_READING, INPUT_ENDED } InputState;

// All deadlines in a list are equally far from their start, so each list is in their order.
struct Connections {
    struct event_base *base;
    ConnectionHandlers handlers;
    int64_t idle_ms;
    List served;
    List lingering;
    int lingering_count;
    List active; // those that need attention in this turn
};

struct Connection {
    Connections *set;
    ListNode by_deadline; // in `served` or `lingering`
    ListNode in_active;
    int64_t deadline;
    void *owner; // NULL once it has heard `closed`
    struct event *readable;
    struct event *writable; // pending while the socket takes no more
    FrameQueue input;
    FrameQueue output;
    size_t released; // of the output; the rest is held back
    int socket;
    ConnectionState state;
    InputState input_state;
    bool reply_owed;
};

static void activate(Connection *connection)
{
    if (!connection->in_active.list)
        list_append(&connection->set->active, &connection->in_active);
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
    connection->set->lingering_count -= connection->state == LINGERING;
    connection->state = BROKEN;
    activate(connection);
}

static void destroy(Connection *connection)
{
    Connections *set = connection->set;
    release_owner(connection);
    set->lingering_count -= connection->state == LINGERING;
    list_remove(&connection->by_deadline);
    list_remove(&connection->in_active);
    events_free(connection->readable);
    events_free(connection->writable);
    frame_queue_clear(&connection->input);
    frame_queue_clear(&connection->output);
    close(connection->socket);
    free(connection);
}

static void restart_idle_time(Connection *connection, int64_t now)
{
    Connections *set = connection->set;
    connection->deadline = set->idle_ms > 0 ? now + set->idle_ms : INT64_MAX;
    list_append(&set->served, &connection->by_deadline);
}

static bool has_request(const Connection *connection)
{
    return frame_queue_peek(&connection->input, REQUEST_MAX_SIZE) != FRAME_INCOMPLETE;
}

static bool can_be_served(const Connection *connection)
{
    return connection->state == OPEN && !connection_is_congested(connection) &&
           has_request(connection);
}

static bool has_hung_up(const Connection *connection)
{
    struct pollfd peer = {.fd = connection->socket};
    return poll(&peer, 1, 0) > 0 && (peer.revents & POLLHUP);
}

static bool is_finished(const Connection *connection)
{
    if (connection->state == BROKEN)
        return true;
    if (connection->input_state != INPUT_ENDED || has_request(connection) ||
        frame_queue_size(&connection->output) > 0)
        return false;
    return !connection->reply_owed || has_hung_up(connection);
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    (void)what;
    Connection *connection = argument;
    StreamState stream = frame_queue_receive(&connection->input, socket);
    if (stream == STREAM_ENDED)
        connection->input_state = INPUT_ENDED;
    if (stream == STREAM_FAILED || (stream == STREAM_ENDED && event_del(connection->readable) != 0))
        give_up(connection);
    if (connection->state != OPEN)
        frame_queue_clear(&connection->input);
    activate(connection);
}

static void on_writable(evutil_socket_t socket, short what, void *argument)
{
    (void)socket, (void)what;
    activate(argument);
}

Connection *connection_open(Connections *connections, int socket, void *owner, int64_t now)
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
        .socket = socket,
    };
    if (!connection->readable || !connection->writable) {
        destroy(connection);
        return NULL;
    }
    connection->owner = owner;
    restart_idle_time(connection, now);
    activate(connection);
    return connection;
}

void connection_send(Connection *connection, const WireResponse *response)
{
    if (connection->state == OPEN &&
        !frame_queue_add_message(&connection->output, &response->base)) {
        log_error("out of memory: dropping a connection");
        give_up(connection);
    }
    activate(connection);
}

void connection_dismiss(Connection *connection, WireError why)
{
    log_debug("dismissing a connection: %s", why.detail);
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.error = &why;
    connection_send(connection, &response);
    frame_queue_clear(&connection->input);
    connection->reply_owed = false;
    if (connection->state == OPEN)
        connection->state = DISMISSED;
    release_owner(connection);
}

void connection_turn_away(Connections *connections, int socket, WireError why)
{
    Connection *connection = connection_open(connections, socket, NULL, 0); // it never idles
    if (connection)
        connection_dismiss(connection, why);
}

void connection_retract(Connection *connection, WireError why)
{
    frame_queue_truncate(&connection->output, connection->released);
    if (connection->state == DISMISSED)
        connection->state = OPEN; // its last error was dropped with the rest
    connection_dismiss(connection, why);
}

void connections_retract_held(Connections *connections, WireError why)
{
    for (ListNode *node = connections->active.first; node; node = node->next) {
        Connection *connection = CONTAINER_OF(node, Connection, in_active);
        if (frame_queue_size(&connection->output) > connection->released)
            connection_retract(connection, why);
    }
}

bool connection_is_congested(const Connection *connection)
{
    return frame_queue_size(&connection->output) >= BUFFER_LIMIT;
}

void connection_set_reply_owed(Connection *connection, bool owed)
{
    connection->reply_owed = owed;
}

static void dismiss_as_malformed(Connection *connection, const char *detail)
{
    connection_dismiss(connection, wire_error(WIRE_ERROR(MALFORMED), detail));
}

static void serve_one(Connection *connection)
{
    if (frame_queue_peek(&connection->input, REQUEST_MAX_SIZE) == FRAME_TOO_LONG) {
        dismiss_as_malformed(connection, "a request is at most 4096 bytes; this port speaks the "
                                         "tictactoe protocol");
        return;
    }
    WireRequest *request = frame_queue_take(&connection->input, &ttt__v1__request__descriptor);
    if (!request) {
        dismiss_as_malformed(connection, "the frame is not a Request");
        return;
    }
    if (request->id == 0)
        dismiss_as_malformed(connection, "a request's id must not be 0");
    else
        connection->set->handlers.request(connection->owner, request);
    ttt__v1__request__free_unpacked(request, NULL);
}

static int64_t first_deadline(const List *list)
{
    return list->first ? CONTAINER_OF(list->first, Connection, by_deadline)->deadline : INT64_MAX;
}

static void close_the_idle(Connections *connections, int64_t now)
{
    while (first_deadline(&connections->lingering) <= now)
        destroy(CONTAINER_OF(list_pop(&connections->lingering), Connection, by_deadline));
    while (first_deadline(&connections->served) <= now) {
        Connection *connection = CONTAINER_OF(connections->served.first, Connection, by_deadline);
        restart_idle_time(connection, now);
        // If it was the daemon that stood still, a request may be waiting.
        if (connection->input_state == INPUT_READING)
            on_readable(connection->socket, EV_READ, connection);
        if (!connection->reply_owed && !can_be_served(connection))
            give_up(connection);
    }
}

void connections_serve(Connections *connections, int64_t now)
{
    close_the_idle(connections, now);
    // First, so that the seats and places of those who have gone are free for this turn.
    for (ListNode *node = connections->active.first; node; node = node->next)
        if (is_finished(CONTAINER_OF(node, Connection, in_active)))
            release_owner(CONTAINER_OF(node, Connection, in_active));

    for (ListNode *node = connections->active.first; node; node = node->next) {
        Connection *connection = CONTAINER_OF(node, Connection, in_active);
        for (int served = 0; served < REQUESTS_A_TURN && can_be_served(connection); served++) {
            restart_idle_time(connection, now);
            serve_one(connection);
        }
    }
}

static bool send_output(Connection *connection)
{
    if (frame_queue_size(&connection->output) == 0 ||
        event_pending(connection->writable, EV_WRITE, NULL))
        return true;
    if (frame_queue_send(&connection->output, connection->socket) == STREAM_FAILED)
        return false;
    if (frame_queue_size(&connection->output) > 0)
        return event_add(connection->writable, NULL) == 0;
    return connection->state == OPEN || shutdown(connection->socket, SHUT_WR) == 0;
}

// Closing with input unread would reset the connection, and could take the last error with it.
static bool linger(Connection *connection, int64_t now)
{
    Connections *set = connection->set;
    if (set->lingering_count == LINGERING_MAX)
        return false;
    set->lingering_count++;
    connection->state = LINGERING;
    connection->deadline = now + LINGER_MS;
    list_append(&set->lingering, &connection->by_deadline);
    return true;
}

static bool adjust_reading(Connection *connection)
{
    bool has_space = frame_queue_size(&connection->input) < BUFFER_LIMIT;
    if (connection->input_state != (has_space ? INPUT_PAUSED : INPUT_READING))
        return true;
    connection->input_state = has_space ? INPUT_READING : INPUT_PAUSED;
    return (has_space ? event_add(connection->readable, NULL) : event_del(connection->readable)) ==
           0;
}

static void flush(Connection *connection, int64_t now)
{
    bool was_congested = connection_is_congested(connection);
    bool goes_on = connection->state != BROKEN && send_output(connection) &&
                   (connection->state != DISMISSED || linger(connection, now)) &&
                   !is_finished(connection) && adjust_reading(connection);
    if (!goes_on) {
        destroy(connection);
        return;
    }
    connection->released = frame_queue_size(&connection->output);
    if (connection->state == OPEN && was_congested && !connection_is_congested(connection))
        connection->set->handlers.drained(connection->owner);
    if (can_be_served(connection))
        activate(connection);
}

void connections_flush(Connections *connections, int64_t now)
{
    // One that has requests left joins the list again, for the next turn.
    const ListNode *last = connections->active.last;
    for (bool is_done = !last; !is_done;) {
        ListNode *node = list_pop(&connections->active);
        is_done = node == last;
        flush(CONTAINER_OF(node, Connection, in_active), now);
    }
}

int64_t connections_deadline(const Connections *connections)
{
    if (connections->active.first)
        return 0;
    int64_t idle = first_deadline(&connections->served);
    int64_t linger_over = first_deadline(&connections->lingering);
    return idle < linger_over ? idle : linger_over;
}

Connections *connections_new(struct event_base *base, int64_t idle_ms, ConnectionHandlers handlers)
{
    Connections *connections = malloc(sizeof *connections);
    if (connections)
        *connections = (Connections){.base = base, .handlers = handlers, .idle_ms = idle_ms};
    return connections;
}

void connections_free(Connections *connections)
{
    if (!connections)
        return;
    for (ListNode *node; (node = list_pop(&connections->served));)
        destroy(CONTAINER_OF(node, Connection, by_deadline));
    for (ListNode *node; (node = list_pop(&connections->lingering));)
        destroy(CONTAINER_OF(node, Connection, by_deadline));
    free(connections);
}
