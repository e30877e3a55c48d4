// How work is shared between peers, by counts and on simulated time.
#include "unit.h"

#include "connection.h"
#include "workers.h"

#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    ListNode node;
    Share *share;
    int64_t cost;
} Item;

// Each item lines up again as soon as it is done, as a flood does.
static void run_queue(FairQueue *queue, int64_t work, int64_t spent[], const Share *shares)
{
    while (work > 0) {
        Item *item = CONTAINER_OF(fair_queue_take(queue), Item, node);
        item->share->used += item->cost;
        spent[item->share - shares] += item->cost;
        work -= item->cost;
        fair_queue_add(queue, item->share, &item->node);
    }
}

TEST(peers_get_equal_work_whatever_the_number_and_cost_of_their_items)
{
    static Item many[999];
    FairQueue queue = {.quantum = 100};
    Share shares[3] = {0};
    for (int i = 0; i < 999; i++) {
        many[i] = (Item){.share = &shares[0], .cost = 40};
        fair_queue_add(&queue, &shares[0], &many[i].node);
    }
    Item heavy = {.share = &shares[1], .cost = 1000};
    Item light = {.share = &shares[2], .cost = 1};
    fair_queue_add(&queue, heavy.share, &heavy.node);
    fair_queue_add(&queue, light.share, &light.node);
    int64_t spent[3] = {0};
    run_queue(&queue, 300000, spent, shares);
    for (int i = 0; i < 3; i++)
        assert_in_range(spent[i], 99000, 101000);
}

TEST(a_removed_item_is_never_taken)
{
    FairQueue queue = {.quantum = 100};
    Share share = {0};
    ListNode first = {0};
    ListNode second = {0};
    fair_queue_add(&queue, &share, &first);
    fair_queue_add(&queue, &share, &second);
    fair_queue_add(&queue, &share, &first);
    assert_ptr_equal(fair_queue_take(&queue), &first);
    fair_queue_remove(&share, &second);
    assert_true(fair_queue_is_empty(&queue));
    assert_null(fair_queue_take(&queue));
}

TEST(strikes_slow_a_peer_down_and_are_forgiven)
{
    const StrikeRule rule = {.limit = 20, .period_ms = 10000};
    Strikes strikes = {0};
    int granted = 0;
    for (int64_t now = 0; now < 100000; now++) {
        if (strikes_allow_try(&strikes, rule, now)) {
            strikes_note_try(&strikes, rule, now);
            strikes_add(&strikes, rule, now);
            granted++;
        }
    }
    assert_int_equal(granted, 20 + 9);
    strikes_note_try(&strikes, rule, 120000);
    assert_true(strikes_allow_try(&strikes, rule, 120000));
}

TEST(a_peer_is_kept_while_anything_is_held_against_it)
{
    Peers peers = {0};
    const PeerIdentity culprit = {.kind = PEER_IPV6};
    Peer *peer = peers_find(&peers, culprit, 0);
    strikes_add(&peer->strikes[STRIKE_WALK_OUT], (StrikeRule){1, 1000}, 0);
    for (uint8_t i = 0; i < 200; i++)
        assert_non_null(peers_find(&peers, (PeerIdentity){PEER_IPV4, {i}}, 999));
    assert_int_equal(peers_find(&peers, culprit, 999)->strikes[STRIKE_WALK_OUT].forgiven_at, 1000);
    int kept = 0;
    for (const ListNode *node = peers.all.first; node; node = node->next)
        kept++;
    assert_in_range(kept, 2, 4);
    peers_clear(&peers);
}

TEST(think_time_goes_to_peers_first)
{
    assert_int_equal(workers_allowance_ms(1000, 1, 1, 1), 1000);
    assert_int_equal(workers_allowance_ms(1000, 1, 2, 1), 500);
    assert_int_equal(workers_allowance_ms(1000, 1, 2, 250), 2);
    assert_int_equal(workers_allowance_ms(1000, 4, 2, 1), 1000);
    assert_int_equal(workers_allowance_ms(1000, 4, 2, 20), 100);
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
    assert_in_range(served[0], 1, WORK_A_TURN / HEAVY_WORK);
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
        cmocka_unit_test(peers_get_equal_work_whatever_the_number_and_cost_of_their_items),
        cmocka_unit_test(a_removed_item_is_never_taken),
        cmocka_unit_test(strikes_slow_a_peer_down_and_are_forgiven),
        cmocka_unit_test(a_peer_is_kept_while_anything_is_held_against_it),
        cmocka_unit_test(think_time_goes_to_peers_first),
        cmocka_unit_test(a_turn_does_a_fixed_amount_of_work_and_reaches_every_peer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
