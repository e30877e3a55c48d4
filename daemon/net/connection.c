#include "connection.h"

#include "log.h"
#include "stream.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    // Costs in the units of WORK_PER_ITERATION, measured on TCP and rounded up.
    WORK_QUANTUM = 100,
    REQUEST_WORK = 2,
    SYSTEM_CALL_WORK = 3,
    CLOSING_WORK = 30,
    PACKED_BYTES_A_UNIT = 24, // in either direction
    COPIED_BYTES_A_UNIT = 256,
    IDLE_CLOSINGS_PER_ITERATION = 16,

    // Backpressure: a connection with this much unsent output is not served until it reads.
    UNSENT_MAX = 64 * 1024,
    UNSENT_MAX_OF_SLOW_PEER = 1024, // once its peer has SLOW_PEER_UNSENT unsent in all
    SLOW_PEER_UNSENT = 4 * 1024 * 1024,

    LINGER_MS = 2000,
    LINGERING_MAX = 8, // each holds one of the spare descriptors
};

typedef enum {
    OPEN,      // its owner is served
    DISMISSED, // the next flush sends its last error
    LINGERING, // the client has LINGER_MS to read that error
    BROKEN,    // it only waits to be freed
} ConnectionState;

struct Connections {
    struct event_base *base;
    ConnectionHandlers handlers;
    int64_t idle_ms;
    FairQueue to_serve;
    FairQueue to_update;
    List to_flush;
    // Every connection is in one of these two. Each list has one timeout, so appending keeps it
    // sorted by deadline.
    List active;
    List lingering;
    int lingering_count;
    Peer no_peer; // charged for the connections that have no owner
};

struct Connection {
    Stream stream;
    Connections *set;
    Peer *peer;
    void *owner; // NULL once its `closed` handler has run
    ListNode in_serve;
    ListNode in_update;
    ListNode in_flush;
    ListNode by_deadline;
    int64_t deadline;
    size_t sendable_size; // the output that may be sent; the rest awaits the next flush
    ConnectionState state;
    bool reply_owed;
    bool update_owed;
    bool awaits_commit;
};

static size_t output_size(const Connection *connection)
{
    return frame_queue_size(&connection->stream.output);
}

static bool is_congested(const Connection *connection)
{
    bool is_slow_peer = connection->peer->unsent_size >= SLOW_PEER_UNSENT;
    return output_size(connection) >= (is_slow_peer ? UNSENT_MAX_OF_SLOW_PEER : UNSENT_MAX);
}

static bool has_request(const Connection *connection)
{
    return frame_queue_peek(&connection->stream.input, REQUEST_MAX_SIZE) != FRAME_INCOMPLETE;
}

static bool can_be_served(const Connection *connection)
{
    return connection->state == OPEN && has_request(connection) && !is_congested(connection);
}

static bool can_read(const Connection *connection)
{
    return connection->state != BROKEN && stream_is_readable(&connection->stream) &&
           !has_request(connection);
}

static bool is_finished(const Connection *connection)
{
    if (connection->state == BROKEN)
        return true;
    if (connection->stream.input_state != INPUT_ENDED || has_request(connection) ||
        output_size(connection) > 0)
        return false;
    return !connection->reply_owed || stream_has_hung_up(&connection->stream);
}

static void schedule_flush(Connection *connection)
{
    if (!connection->in_flush.list)
        list_append(&connection->set->to_flush, &connection->in_flush);
}

static void schedule_serve(Connection *connection)
{
    fair_queue_add(&connection->set->to_serve, &connection->peer->requests, &connection->in_serve);
}

// Queues the connection for whatever it can make progress with.
static void schedule(Connection *connection)
{
    Connections *set = connection->set;
    if (can_be_served(connection) || can_read(connection))
        schedule_serve(connection);
    if (connection->update_owed && connection->state == OPEN && !is_congested(connection))
        fair_queue_add(&set->to_update, &connection->peer->updates, &connection->in_update);
}

static void on_ready(Stream *stream, short what)
{
    Connection *connection = CONTAINER_OF(stream, Connection, stream);
    if (what & EV_WRITE) // sending is work too, so it goes through the fair queue
        schedule_serve(connection);
    else
        schedule(connection);
}

void connection_set_peer(Connection *connection, Peer *peer)
{
    fair_queue_remove(&connection->peer->requests, &connection->in_serve);
    fair_queue_remove(&connection->peer->updates, &connection->in_update);
    connection->peer->unsent_size -= connection->sendable_size;
    connection->peer = peer;
    connection->peer->unsent_size += connection->sendable_size;
}

static void set_sendable_size(Connection *connection, size_t size)
{
    connection->peer->unsent_size += size - connection->sendable_size;
    connection->sendable_size = size;
}

static void release_owner(Connection *connection)
{
    void *owner = connection->owner;
    connection->owner = NULL;
    connection_set_peer(connection, &connection->set->no_peer);
    if (owner)
        connection->set->handlers.closed(owner);
}

static void mark_broken(Connection *connection)
{
    connection->set->lingering_count -= connection->state == LINGERING;
    connection->state = BROKEN;
    schedule_flush(connection);
}

static void destroy(Connection *connection)
{
    release_owner(connection);
    set_sendable_size(connection, 0);
    connection->set->lingering_count -= connection->state == LINGERING;
    list_remove(&connection->by_deadline);
    list_remove(&connection->in_flush);
    stream_close(&connection->stream);
    free(connection);
}

static void reset_idle_timer(Connection *connection, int64_t now)
{
    Connections *set = connection->set;
    connection->deadline = set->idle_ms > 0 ? now + set->idle_ms : INT64_MAX;
    list_append(&set->active, &connection->by_deadline);
}

Connection *connection_open(Connections *connections, int socket, Peer *peer, void *owner,
                            int64_t now)
{
    Connection *connection = malloc(sizeof *connection);
    if (!connection) {
        close(socket);
        return NULL;
    }
    *connection = (Connection){.set = connections, .peer = peer};
    if (!stream_open(&connection->stream, connections->base, socket, on_ready)) {
        destroy(connection);
        return NULL;
    }
    connection->owner = owner;
    reset_idle_timer(connection, now);
    return connection;
}

static void check_queued(Connection *connection, bool is_queued)
{
    if (!is_queued) {
        log_error("out of memory: dropping a connection");
        mark_broken(connection);
    }
    schedule_flush(connection);
}

void connection_send(Connection *connection, const WireResponse *response)
{
    if (connection->state == OPEN)
        check_queued(connection,
                     frame_queue_add_message(&connection->stream.output, &response->base));
}

void connection_send_small(Connection *connection, const WireResponse *response)
{
    if (connection->state == OPEN)
        check_queued(connection,
                     frame_queue_add_small_message(&connection->stream.output, &response->base));
}

void connection_send_frames(Connection *connection, const FrameQueue *frames)
{
    if (connection->state == OPEN)
        check_queued(connection, frame_queue_add_bytes(&connection->stream.output,
                                                       frames->bytes + frames->start,
                                                       frame_queue_size(frames)));
}

void connection_ask_to_update(Connection *connection)
{
    connection->update_owed = true;
    schedule(connection);
}

void connection_set_reply_owed(Connection *connection, bool owed)
{
    connection->reply_owed = owed;
}

void connection_dismiss(Connection *connection, WireError why)
{
    log_debug("dismissing a connection: %s", why.detail);
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.error = &why;
    connection_send(connection, &response);
    frame_queue_clear(&connection->stream.input);
    connection->reply_owed = false;
    if (connection->state == OPEN)
        connection->state = DISMISSED;
    release_owner(connection);
}

void connection_await_commit(Connection *connection)
{
    connection->awaits_commit = true;
    schedule_flush(connection);
}

void connections_retract(Connections *connections, WireError why)
{
    for (ListNode *node = connections->to_flush.first; node; node = node->next) {
        Connection *connection = CONTAINER_OF(node, Connection, in_flush);
        if (!connection->awaits_commit)
            continue;
        frame_queue_truncate(&connection->stream.output, connection->sendable_size);
        if (connection->state == DISMISSED)
            connection->state = OPEN; // its last error was dropped with the rest
        connection_dismiss(connection, why);
    }
}

static int64_t dismiss_as_malformed(Connection *connection, const char *detail)
{
    connection_dismiss(connection, wire_error(WIRE_ERROR(MALFORMED), detail));
    return CLOSING_WORK;
}

// This and the next three return the work that they took.
static int64_t answer_request(Connection *connection)
{
    FrameQueue *input = &connection->stream.input;
    if (frame_queue_peek(input, REQUEST_MAX_SIZE) == FRAME_TOO_LONG)
        return dismiss_as_malformed(connection, "a request is at most 4096 bytes; this port speaks "
                                                "the tictactoe protocol");
    size_t had_input = frame_queue_size(input);
    size_t had_output = output_size(connection);
    FrameArena arena;
    WireRequest *request = frame_queue_take_into(input, &ttt__v1__request__descriptor, &arena);
    size_t request_size = had_input - frame_queue_size(input);
    int64_t work;
    if (!request)
        work = dismiss_as_malformed(connection, "the frame is not a Request");
    else if (request->id == 0)
        work = dismiss_as_malformed(connection, "a request's id must not be 0");
    else
        work = connection->set->handlers.request(connection->owner, request);
    frame_arena_release(&arena);
    size_t reply_size = output_size(connection) - had_output;
    return work + (int64_t)((request_size + reply_size) / PACKED_BYTES_A_UNIT);
}

static int64_t receive(Connection *connection)
{
    if (!stream_receive(&connection->stream))
        mark_broken(connection);
    size_t size = frame_queue_size(&connection->stream.input);
    if (connection->state != OPEN)
        frame_queue_clear(&connection->stream.input);
    return SYSTEM_CALL_WORK + (int64_t)(size / COPIED_BYTES_A_UNIT);
}

// At most one request, so that a peer's connections are served round robin too.
static int64_t serve(Connection *connection, int64_t now)
{
    int64_t work = REQUEST_WORK;
    if (!connection->in_flush.list)
        work += SYSTEM_CALL_WORK + (int64_t)(connection->sendable_size / COPIED_BYTES_A_UNIT);
    schedule_flush(connection);
    if (can_read(connection))
        work += receive(connection);
    if (can_be_served(connection)) {
        reset_idle_timer(connection, now);
        work += answer_request(connection);
    }
    if (connection->owner && is_finished(connection)) {
        release_owner(connection); // now, so that its seat and its slot are free in this iteration
        return work + CLOSING_WORK;
    }
    schedule(connection);
    return work;
}

static int64_t update(Connection *connection)
{
    if (connection->state != OPEN || is_congested(connection))
        return 1; // it is queued again when its output has drained
    size_t before = output_size(connection);
    connection->update_owed = false;
    connection->set->handlers.update(connection->owner);
    size_t size = output_size(connection) - before;
    return 2 * SYSTEM_CALL_WORK + (int64_t)(size / (4 * PACKED_BYTES_A_UNIT));
}

static int64_t first_deadline(const List *list)
{
    return list->first ? CONTAINER_OF(list->first, Connection, by_deadline)->deadline : INT64_MAX;
}

static void close_expired(Connections *connections, int64_t now)
{
    while (first_deadline(&connections->lingering) <= now)
        destroy(CONTAINER_OF(list_pop(&connections->lingering), Connection, by_deadline));
    for (int i = 0; i < IDLE_CLOSINGS_PER_ITERATION && first_deadline(&connections->active) <= now;
         i++) {
        Connection *connection = CONTAINER_OF(connections->active.first, Connection, by_deadline);
        reset_idle_timer(connection, now);
        // If the daemon itself was paused, a request may be waiting unread.
        if (connection->stream.input_state != INPUT_ENDED && !has_request(connection))
            receive(connection);
        if (connection->reply_owed || can_be_served(connection))
            schedule(connection);
        else
            mark_broken(connection);
    }
}

void connections_serve(Connections *connections, int64_t now)
{
    close_expired(connections, now);
    ListNode *next;
    for (int64_t left = WORK_PER_ITERATION;
         left > 0 && (next = fair_queue_take(&connections->to_serve));) {
        Connection *connection = CONTAINER_OF(next, Connection, in_serve);
        Share *share = &connection->peer->requests;
        int64_t work = serve(connection, now);
        fair_queue_charge(&connections->to_serve, share, work);
        left -= work;
    }
}

void connections_update(Connections *connections)
{
    ListNode *next;
    for (int64_t left = WORK_PER_ITERATION / 3;
         left > 0 && (next = fair_queue_take(&connections->to_update));) {
        Connection *connection = CONTAINER_OF(next, Connection, in_update);
        int64_t work = update(connection);
        fair_queue_charge(&connections->to_update, &connection->peer->updates, work);
        left -= work;
    }
}

// Closing with unread input resets the connection, which could discard the last error.
static bool linger(Connection *connection, int64_t now)
{
    Connections *set = connection->set;
    if (connection->state == DISMISSED) {
        if (set->lingering_count == LINGERING_MAX)
            return false;
        set->lingering_count++;
        connection->state = LINGERING;
        connection->deadline = now + LINGER_MS;
        list_append(&set->lingering, &connection->by_deadline);
    }
    return output_size(connection) > 0 || shutdown(connection->stream.socket, SHUT_WR) == 0;
}

static void flush(Connection *connection, int64_t now)
{
    bool stays_open = connection->state != BROKEN && stream_send(&connection->stream) &&
                      (connection->state == OPEN || linger(connection, now)) &&
                      !is_finished(connection);
    if (!stays_open && !connection->owner) {
        destroy(connection);
        return;
    }
    connection->awaits_commit = false;
    set_sendable_size(connection, output_size(connection));
    if (stays_open) {
        schedule(connection);
        return;
    }
    // Its owner is told in the next iteration, because leaving a game writes to the store.
    connection->state = BROKEN;
    schedule_serve(connection);
}

void connections_flush(Connections *connections, int64_t now)
{
    while (connections->to_flush.first)
        flush(CONTAINER_OF(list_pop(&connections->to_flush), Connection, in_flush), now);
}

// With nothing else held back, the error does not depend on a commit and may be flushed early.
void connection_evict(Connection *connection, WireError why, int64_t now)
{
    frame_queue_truncate(&connection->stream.output, connection->sendable_size);
    connection_dismiss(connection, why);
    list_remove(&connection->in_flush);
    flush(connection, now);
}

void connection_reject(Connections *connections, int socket, WireError why, int64_t now)
{
    Connection *connection = connection_open(connections, socket, &connections->no_peer, NULL, now);
    if (connection)
        connection_evict(connection, why, now);
}

int64_t connections_deadline(const Connections *connections)
{
    if (!fair_queue_is_empty(&connections->to_serve) ||
        !fair_queue_is_empty(&connections->to_update))
        return 0;
    int64_t idle = first_deadline(&connections->active);
    int64_t linger_end = first_deadline(&connections->lingering);
    return idle < linger_end ? idle : linger_end;
}

Connections *connections_new(struct event_base *base, int64_t idle_ms, ConnectionHandlers handlers)
{
    Connections *connections = calloc(1, sizeof *connections);
    if (!connections)
        return NULL;
    connections->base = base;
    connections->handlers = handlers;
    connections->idle_ms = idle_ms;
    connections->to_serve = (FairQueue){.quantum = WORK_QUANTUM, .max_debt = WORK_PER_ITERATION};
    connections->to_update = connections->to_serve;
    return connections;
}

void connections_free(Connections *connections)
{
    if (!connections)
        return;
    while (connections->active.first)
        destroy(CONTAINER_OF(list_pop(&connections->active), Connection, by_deadline));
    while (connections->lingering.first)
        destroy(CONTAINER_OF(list_pop(&connections->lingering), Connection, by_deadline));
    free(connections);
}
