// How work is shared between peers, by counts and on simulated time.
#include "unit.h"

#include "connection.h"
#include "workers.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

TEST(strikes_slow_a_peer_down_and_expire)
{
    const StrikeRule rule = {.limit = 20, .period_ms = 10000};
    Strikes strikes = {0};
    int granted = 0;
    for (int64_t now = 0; now < 100000; now++) {
        if (strikes_try(&strikes, rule, now)) {
            strikes_add(&strikes, rule, now);
            granted++;
        }
    }
    assert_int_equal(granted, 20 + 9);
    assert_true(strikes_try(&strikes, rule, 120000));
    assert_true(strikes_try(&strikes, rule, 120000));
}

TEST(a_peer_is_kept_while_it_has_strikes)
{
    Peers peers = {0};
    const PeerIdentity culprit = {.kind = PEER_IPV6};
    Peer *peer = peers_find(&peers, culprit, 0);
    strikes_add(&peer->strikes[STRIKE_WALK_OUT], (StrikeRule){1, 1000}, 0);
    for (uint8_t i = 0; i < 200; i++)
        assert_non_null(peers_find(&peers, (PeerIdentity){PEER_IPV4, {i}}, 999));
    assert_int_equal(peers_find(&peers, culprit, 999)->strikes[STRIKE_WALK_OUT].expire_at, 1000);
    int kept = 0;
    for (const ListNode *node = peers.all.first; node; node = node->next)
        kept++;
    assert_in_range(kept, 2, 4);
    peers_clear(&peers);
}

typedef struct {
    Job job;
    Budget *budget; // where it notes the one that it was given
} NotingJob;

static void note_budget(Job *job, Searcher *searcher, Budget budget)
{
    (void)searcher;
    *((NotingJob *)job)->budget = budget;
}

static void finish_quietly(Job *job)
{
    (void)job;
}

TEST(a_job_that_is_short_of_time_gets_its_minimum_of_nodes)
{
    const JobLimits limits[] = {{0, 3600000, 50, 42000}, {0, 49, 50, 42000}, {0, 49, 50, 0}};
    const uint64_t expected[] = {UINT64_MAX, 42000, UINT64_MAX};
    struct event_base *base = event_base_new();
    Workers *pool = workers_new(base, 1, false);
    Peer peer = {0};
    for (int i = 0; i < 3; i++) {
        Budget budget = {0};
        NotingJob *noting = malloc(sizeof *noting);
        assert_non_null(noting);
        *noting = (NotingJob){{.run = note_budget,
                               .finish = finish_quietly,
                               .ticket.peer = &peer,
                               .limits = limits[i]},
                              &budget};
        assert_true(workers_submit(pool, &noting->job));
        while (workers_job_count(pool) > 0) {
            assert_int_equal(event_base_loop(base, EVLOOP_ONCE), 0);
            workers_finish(pool);
        }
        assert_int_equal(budget.nodes, expected[i]);
    }
    workers_free(pool);
    event_base_free(base);
}

enum { GREEDY_CONNECTIONS = 200, PIPELINED = 50, HEAVY_WORK = 200 };

typedef struct {
    Connection *connection;
    int socket;
    int *served; // of its peer
    int *updated;
} Client;

static int64_t count_request(void *owner, const WireRequest *request)
{
    (void)request;
    ++*((Client *)owner)->served;
    return HEAVY_WORK;
}

static void count_update(void *owner)
{
    ++*((Client *)owner)->updated;
}

static void close_client(void *owner)
{
    close(((Client *)owner)->socket);
}

static void open_client(Client *client, Connections *connections, Peer *peer, int requests)
{
    static const uint8_t REQUEST[] = {0, 0, 0, 2, 0x08, 1}; // with id 1
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    client->socket = ends[1];
    client->connection = connection_open(connections, ends[0], peer, client, 0);
    assert_non_null(client->connection);
    for (int i = 0; i < requests; i++)
        assert_int_equal(write(client->socket, REQUEST, sizeof REQUEST), sizeof REQUEST);
    connection_ask_to_update(client->connection);
}

TEST(a_turn_does_a_fixed_amount_of_work_and_reaches_every_peer)
{
    static Client clients[GREEDY_CONNECTIONS + 1];
    static Peer peers[2];
    int served[2] = {0};
    int updated[2] = {0};
    struct event_base *base = event_base_new();
    Connections *connections =
        connections_new(base, 0, (ConnectionHandlers){count_request, count_update, close_client});
    for (int i = 0; i <= GREEDY_CONNECTIONS; i++) {
        int peer = i == GREEDY_CONNECTIONS;
        clients[i] = (Client){.served = &served[peer], .updated = &updated[peer]};
        open_client(&clients[i], connections, &peers[peer], peer ? 1 : PIPELINED);
    }
    for (int i = 0; i < 4; i++) // the event loop takes in more events each time
        assert_int_equal(event_base_loop(base, EVLOOP_ONCE | EVLOOP_NONBLOCK), 0);

    connections_serve(connections, 0);
    connections_update(connections);
    connections_flush(connections, 0);
    assert_in_range(served[0], 1, WORK_PER_ITERATION / HEAVY_WORK);
    assert_in_range(updated[0], 1, GREEDY_CONNECTIONS - 1);
    assert_int_equal(served[1], 1);
    assert_int_equal(updated[1], 1);

    while (connections_deadline(connections) == 0) {
        connections_serve(connections, 0);
        connections_update(connections);
        connections_flush(connections, 0);
    }
    assert_int_equal(served[0], GREEDY_CONNECTIONS * PIPELINED);
    assert_int_equal(updated[0], GREEDY_CONNECTIONS);
    connections_free(connections);
    event_base_free(base);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strikes_slow_a_peer_down_and_expire),
        cmocka_unit_test(a_peer_is_kept_while_it_has_strikes),
        cmocka_unit_test(a_job_that_is_short_of_time_gets_its_minimum_of_nodes),
        cmocka_unit_test(a_turn_does_a_fixed_amount_of_work_and_reaches_every_peer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
