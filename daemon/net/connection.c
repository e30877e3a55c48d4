#include "connection.h"

#include "log.h"
#include "stream.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    // What things cost, measured on TCP and rounded up. See WORK_A_TURN.
    WORK_QUANTUM = 100,
    REQUEST_WORK = 2,
    SYSTEM_CALL_WORK = 3,
    CLOSING_WORK = 30,
    PACKED_BYTES_A_UNIT = 24, // in either direction
    COPIED_BYTES_A_UNIT = 256,
    IDLE_CLOSINGS_A_TURN = 16,

    // A connection that has so much unread is served no more until it reads.
    UNSENT_MAX = 64 * 1024,
    UNSENT_MAX_OF_HOARDER = 1024, // once its peer has HOARD_SIZE unread in all
    HOARD_SIZE = 4 * 1024 * 1024,

    LINGER_MS = 2000,
    LINGERING_MAX = 8, // each holds one of the spare descriptors
};

typedef enum {
    OPEN,      // its owner is served
    DISMISSED, // the next flush sends its last error
    LINGERING, // the peer has a moment to read that
    BROKEN,    // it only waits to be freed
} ConnectionState;

struct Connections {
    struct event_base *base;
    ConnectionHandlers handlers;
    int64_t idle_ms;
    FairQueue to_serve;
    FairQueue to_update;
    List to_flush;
    // Every connection is in one of these two. Each is in the order of its deadlines, because all
    // that join it get the same span of time.
    List idling;
    List lingering;
    int lingering_count;
    Peer nobody; // pays for the connections that have no owner
};

struct Connection {
    Stream stream;
    Connections *set;
    Peer *peer;
    void *owner; // NULL once it has heard `closed`
    ListNode in_serve;
    ListNode in_update;
    ListNode in_flush;
    ListNode by_deadline;
    int64_t deadline;
    size_t released; // of the output; the rest is held back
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
    bool hoards = connection->peer->unsent_size >= HOARD_SIZE;
    return output_size(connection) >= (hoards ? UNSENT_MAX_OF_HOARDER : UNSENT_MAX);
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

static void line_up_to_flush(Connection *connection)
{
    if (!connection->in_flush.list)
        list_append(&connection->set->to_flush, &connection->in_flush);
}

static void line_up_to_serve(Connection *connection)
{
    fair_queue_add(&connection->set->to_serve, &connection->peer->requests, &connection->in_serve);
}

// Puts the connection in line for whatever it can make progress with.
static void line_up(Connection *connection)
{
    Connections *set = connection->set;
    if (can_be_served(connection) || can_read(connection))
        line_up_to_serve(connection);
    if (connection->update_owed && connection->state == OPEN && !is_congested(connection))
        fair_queue_add(&set->to_update, &connection->peer->updates, &connection->in_update);
}

static void on_ready(Stream *stream, short what)
{
    Connection *connection = CONTAINER_OF(stream, Connection, stream);
    if (what & EV_WRITE) // sending is work too, so it waits for the peer's turn
        line_up_to_serve(connection);
    else
        line_up(connection);
}

void connection_set_peer(Connection *connection, Peer *peer)
{
    fair_queue_remove(&connection->peer->requests, &connection->in_serve);
    fair_queue_remove(&connection->peer->updates, &connection->in_update);
    connection->peer->unsent_size -= connection->released;
    connection->peer = peer;
    connection->peer->unsent_size += connection->released;
}

static void set_released(Connection *connection, size_t size)
{
    connection->peer->unsent_size += size - connection->released;
    connection->released = size;
}

static void release_owner(Connection *connection)
{
    void *owner = connection->owner;
    connection->owner = NULL;
    connection_set_peer(connection, &connection->set->nobody);
    if (owner)
        connection->set->handlers.closed(owner);
}

static void give_up(Connection *connection)
{
    connection->set->lingering_count -= connection->state == LINGERING;
    connection->state = BROKEN;
    line_up_to_flush(connection);
}

static void destroy(Connection *connection)
{
    release_owner(connection);
    set_released(connection, 0);
    connection->set->lingering_count -= connection->state == LINGERING;
    list_remove(&connection->by_deadline);
    list_remove(&connection->in_flush);
    stream_close(&connection->stream);
    free(connection);
}

static void restart_idle_time(Connection *connection, int64_t now)
{
    Connections *set = connection->set;
    connection->deadline = set->idle_ms > 0 ? now + set->idle_ms : INT64_MAX;
    list_append(&set->idling, &connection->by_deadline);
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
    restart_idle_time(connection, now);
    return connection;
}

static void note_output(Connection *connection, bool is_queued)
{
    if (!is_queued) {
        log_error("out of memory: dropping a connection");
        give_up(connection);
    }
    line_up_to_flush(connection);
}

void connection_send(Connection *connection, const WireResponse *response)
{
    if (connection->state == OPEN)
        note_output(connection,
                    frame_queue_add_message(&connection->stream.output, &response->base));
}

void connection_send_small(Connection *connection, const WireResponse *response)
{
    if (connection->state == OPEN)
        note_output(connection,
                    frame_queue_add_small_message(&connection->stream.output, &response->base));
}

void connection_send_frames(Connection *connection, const FrameQueue *frames)
{
    if (connection->state == OPEN)
        note_output(connection,
                    frame_queue_add_bytes(&connection->stream.output, frames->bytes + frames->start,
                                          frame_queue_size(frames)));
}

void connection_ask_to_update(Connection *connection)
{
    connection->update_owed = true;
    line_up(connection);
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
    line_up_to_flush(connection);
}

void connections_retract(Connections *connections, WireError why)
{
    for (ListNode *node = connections->to_flush.first; node; node = node->next) {
        Connection *connection = CONTAINER_OF(node, Connection, in_flush);
        if (!connection->awaits_commit)
            continue;
        frame_queue_truncate(&connection->stream.output, connection->released);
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
    WireRequest *request = frame_queue_take(input, &ttt__v1__request__descriptor);
    size_t request_size = had_input - frame_queue_size(input);
    int64_t work;
    if (!request)
        work = dismiss_as_malformed(connection, "the frame is not a Request");
    else if (request->id == 0)
        work = dismiss_as_malformed(connection, "a request's id must not be 0");
    else
        work = connection->set->handlers.request(connection->owner, request);
    ttt__v1__request__free_unpacked(request, NULL);
    size_t reply_size = output_size(connection) - had_output;
    return work + (int64_t)((request_size + reply_size) / PACKED_BYTES_A_UNIT);
}

static int64_t receive(Connection *connection)
{
    if (!stream_receive(&connection->stream))
        give_up(connection);
    size_t size = frame_queue_size(&connection->stream.input);
    if (connection->state != OPEN)
        frame_queue_clear(&connection->stream.input);
    return SYSTEM_CALL_WORK + (int64_t)(size / COPIED_BYTES_A_UNIT);
}

// At most one request, so that a peer's connections take turns too.
static int64_t serve(Connection *connection, int64_t now)
{
    int64_t work = REQUEST_WORK;
    if (!connection->in_flush.list)
        work += SYSTEM_CALL_WORK + (int64_t)(connection->released / COPIED_BYTES_A_UNIT);
    line_up_to_flush(connection);
    if (can_read(connection))
        work += receive(connection);
    if (can_be_served(connection)) {
        restart_idle_time(connection, now);
        work += answer_request(connection);
    }
    if (connection->owner && is_finished(connection)) {
        release_owner(connection); // at once, so that its seat and its place are free in this turn
        return work + CLOSING_WORK;
    }
    line_up(connection);
    return work;
}

static int64_t update(Connection *connection)
{
    if (connection->state != OPEN || is_congested(connection))
        return 1; // it lines up again when it has drained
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

static void close_the_idle(Connections *connections, int64_t now)
{
    while (first_deadline(&connections->lingering) <= now)
        destroy(CONTAINER_OF(list_pop(&connections->lingering), Connection, by_deadline));
    for (int i = 0; i < IDLE_CLOSINGS_A_TURN && first_deadline(&connections->idling) <= now; i++) {
        Connection *connection = CONTAINER_OF(connections->idling.first, Connection, by_deadline);
        restart_idle_time(connection, now);
        // If it was the daemon that stood still, a request may be waiting.
        if (connection->stream.input_state != INPUT_ENDED && !has_request(connection))
            receive(connection);
        if (connection->reply_owed || can_be_served(connection))
            line_up(connection);
        else
            give_up(connection);
    }
}

void connections_serve(Connections *connections, int64_t now)
{
    close_the_idle(connections, now);
    ListNode *next;
    for (int64_t left = WORK_A_TURN;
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
    for (int64_t left = WORK_A_TURN / 3;
         left > 0 && (next = fair_queue_take(&connections->to_update));) {
        Connection *connection = CONTAINER_OF(next, Connection, in_update);
        int64_t work = update(connection);
        fair_queue_charge(&connections->to_update, &connection->peer->updates, work);
        left -= work;
    }
}

// Closing with input unread would reset the connection, and could take the last error with it.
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
    bool goes_on = connection->state != BROKEN && stream_send(&connection->stream) &&
                   (connection->state == OPEN || linger(connection, now)) &&
                   !is_finished(connection);
    if (!goes_on && !connection->owner) {
        destroy(connection);
        return;
    }
    connection->awaits_commit = false;
    set_released(connection, output_size(connection));
    if (goes_on) {
        line_up(connection);
        return;
    }
    // Its owner hears of it in the next turn: leaving a game is work, and writes to the store.
    connection->state = BROKEN;
    line_up_to_serve(connection);
}

void connections_flush(Connections *connections, int64_t now)
{
    while (connections->to_flush.first)
        flush(CONTAINER_OF(list_pop(&connections->to_flush), Connection, in_flush), now);
}

// With nothing else held back, the error does not depend on a commit and may be flushed early.
void connection_evict(Connection *connection, WireError why, int64_t now)
{
    frame_queue_truncate(&connection->stream.output, connection->released);
    connection_dismiss(connection, why);
    list_remove(&connection->in_flush);
    flush(connection, now);
}

void connection_reject(Connections *connections, int socket, WireError why, int64_t now)
{
    Connection *connection = connection_open(connections, socket, &connections->nobody, NULL, now);
    if (connection)
        connection_evict(connection, why, now);
}

int64_t connections_deadline(const Connections *connections)
{
    if (!fair_queue_is_empty(&connections->to_serve) ||
        !fair_queue_is_empty(&connections->to_update))
        return 0;
    int64_t idle = first_deadline(&connections->idling);
    int64_t linger_over = first_deadline(&connections->lingering);
    return idle < linger_over ? idle : linger_over;
}

Connections *connections_new(struct event_base *base, int64_t idle_ms, ConnectionHandlers handlers)
{
    Connections *connections = calloc(1, sizeof *connections);
    if (!connections)
        return NULL;
    connections->base = base;
    connections->handlers = handlers;
    connections->idle_ms = idle_ms;
    connections->to_serve = (FairQueue){.quantum = WORK_QUANTUM, .max_debt = WORK_A_TURN};
    connections->to_update = connections->to_serve;
    return connections;
}

void connections_free(Connections *connections)
{
    if (!connections)
        return;
    while (connections->idling.first)
        destroy(CONTAINER_OF(list_pop(&connections->idling), Connection, by_deadline));
    while (connections->lingering.first)
        destroy(CONTAINER_OF(list_pop(&connections->lingering), Connection, by_deadline));
    free(connections);
}
