#include "fake_daemon.h"

#include "require.h"

#include "clock.h"
#include "frame.h"
#include "paths.h"
#include "text.h"

#include <event2/event.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MAX_CONNECTIONS = 4, MAX_REQUESTS = 256, START_S = 100000, STEP_MS = 100, QUIET_PASSES = 2 };

typedef struct {
    int socket; // 0: the slot is free
    FrameQueue input;
} Connection;

typedef struct {
    WireRequest *request;
    Connection *from;
} Received;

static int64_t now_ms = START_S * SECOND_MS;

static struct {
    struct event_base *base;
    struct sockaddr_un name;
    int listener;
    Connection connections[MAX_CONNECTIONS];
    Received received[MAX_REQUESTS]; // a ring
    size_t received_count;
    size_t taken_count;
    Received taken;
    bool is_silent;
    uint64_t store_id;
} fake;

// These two take the place of libc's. Simulated time cannot pass while the client blocks.
int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    if (clock_id == CLOCK_REALTIME) // libFuzzer times its run, and each input, by this one
        return timespec_get(tp, TIME_UTC) ? 0 : -1;
    *tp = (struct timespec){.tv_sec = now_ms / SECOND_MS, .tv_nsec = now_ms % SECOND_MS * 1000000};
    return 0;
}

int poll(struct pollfd *fds, nfds_t nfds, int timeout)
{
    (void)timeout;
    return ppoll(fds, nfds, &(struct timespec){0}, NULL);
}

static void send_on(const Connection *connection, WireResponse response)
{
    FrameQueue output = {0};
    response.store_id = response.store_id ? response.store_id : fake.store_id;
    response.protocol = PROTOCOL_NUMBER;
    REQUIRE(frame_queue_add_message(&output, &response.base));
    if (connection && connection->socket)
        (void)frame_queue_send(&output, connection->socket); // the client may have closed it
    frame_queue_clear(&output);
}

static void drop_request(Received *received)
{
    ttt__v1__request__free_unpacked(received->request, NULL);
    received->request = NULL;
}

static void close_connection(Connection *connection)
{
    for (size_t i = fake.taken_count; i < fake.received_count; i++)
        if (fake.received[i % MAX_REQUESTS].from == connection)
            drop_request(&fake.received[i % MAX_REQUESTS]);
    if (connection->socket)
        close(connection->socket);
    frame_queue_clear(&connection->input);
    connection->socket = 0;
}

static void receive(Received received)
{
    bool is_ping = received.request->id == UINT32_MAX;
    if (is_ping && !fake.is_silent) {
        WireResponse reply = TTT__V1__RESPONSE__INIT;
        reply.id = received.request->id;
        send_on(received.from, reply);
    }
    if (is_ping || fake.is_silent || fake.received_count - fake.taken_count == MAX_REQUESTS)
        drop_request(&received);
    else
        fake.received[fake.received_count++ % MAX_REQUESTS] = received;
}

static void serve(Connection *connection)
{
    if (frame_queue_receive(&connection->input, connection->socket) != STREAM_OPEN)
        close_connection(connection);
    while (frame_queue_peek(&connection->input, REQUEST_MAX_SIZE) == FRAME_COMPLETE) {
        WireRequest *request = frame_queue_take(&connection->input, &ttt__v1__request__descriptor);
        REQUIRE(request);
        receive((Received){request, connection});
    }
}

// Returns whether anything has arrived. The first free slot listens.
static bool serve_all(void)
{
    struct pollfd sockets[MAX_CONNECTIONS];
    int listener = fake.listener;
    for (int i = 0; i < MAX_CONNECTIONS; i++) {
        int socket = fake.connections[i].socket;
        sockets[i] = (struct pollfd){.fd = socket ? socket : listener, .events = POLLIN};
        listener = socket ? listener : -1;
    }
    if (poll(sockets, MAX_CONNECTIONS, 0) <= 0)
        return false;
    for (int i = 0; i < MAX_CONNECTIONS; i++) {
        Connection *connection = &fake.connections[i];
        if (sockets[i].revents && connection->socket)
            serve(connection);
        else if (sockets[i].revents)
            REQUIRE((connection->socket = accept(fake.listener, NULL, NULL)) > 0 &&
                    evutil_make_socket_nonblocking(connection->socket) == 0);
    }
    return true;
}

static void settle(void)
{
    for (int quiet = 0; quiet < QUIET_PASSES; quiet = serve_all() ? 0 : quiet + 1)
        REQUIRE(event_base_loop(fake.base, EVLOOP_NONBLOCK) >= 0);
}

Address fake_daemon_start(struct event_base *base)
{
    Address address = {.is_unix = true};
    REQUIRE(path_in_own_state(address.name, "socket"));
    fake.base = base;
    fake.is_silent = false;
    fake.store_id = FAKE_STORE_ID;
    fake.name.sun_family = AF_UNIX;
    REQUIRE(text_format(fake.name.sun_path, sizeof fake.name.sun_path, "%s", address.name));
    fake.listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    REQUIRE(bind(fake.listener, (struct sockaddr *)&fake.name, sizeof fake.name) == 0);
    REQUIRE(listen(fake.listener, MAX_CONNECTIONS) == 0);
    return address;
}

void fake_daemon_stop(void)
{
    for (int i = 0; i < MAX_CONNECTIONS; i++)
        close_connection(&fake.connections[i]);
    drop_request(&fake.taken);
    fake.taken_count = fake.received_count;
    REQUIRE(close(fake.listener) == 0 && unlink(fake.name.sun_path) == 0);
}

void fake_daemon_pass_time(int64_t ms)
{
    do {
        now_ms += ms < STEP_MS ? ms : STEP_MS;
        settle();
    } while ((ms -= STEP_MS) > 0);
}

const WireRequest *fake_daemon_next_request(void)
{
    settle();
    while (fake.taken_count < fake.received_count) {
        Received next = fake.received[fake.taken_count++ % MAX_REQUESTS];
        if (!next.request)
            continue; // its connection has closed
        drop_request(&fake.taken);
        fake.taken = next;
        return next.request;
    }
    return NULL;
}

void fake_daemon_send(const WireResponse *response)
{
    send_on(fake.taken.from, *response);
    settle();
}

void fake_daemon_close_connections(void)
{
    for (int i = 0; i < MAX_CONNECTIONS; i++)
        close_connection(&fake.connections[i]);
    settle();
}

void fake_daemon_set_silent(bool is_silent)
{
    fake.is_silent = is_silent;
}

void fake_daemon_set_store(uint64_t store_id)
{
    fake.store_id = store_id;
}
