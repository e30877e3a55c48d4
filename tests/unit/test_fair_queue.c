// The fair queue on simulated time: the clock advances by the cost of each item that is served.
#include "unit.h"

#include "fair_queue.h"
#include "random.h"

typedef struct {
    ListNode node;
    Share *share;
    int64_t cost;
    int64_t due_at;
} Item;

TEST(peers_get_equal_work_whatever_the_number_and_cost_of_their_items)
{
    static Item many[999];
    FairQueue queue = {.quantum = 100, .max_debt = 3000};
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
    for (int64_t now = 0; now < 300000;) {
        Item *item = CONTAINER_OF(fair_queue_take(&queue), Item, node);
        fair_queue_add(&queue, item->share, &item->node); // as a pipelining connection does
        fair_queue_charge(&queue, item->share, item->cost);
        spent[item->share - shares] += item->cost;
        now += item->cost;
    }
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

enum { MAX_PEERS = 40, ITEMS_A_PEER = 4, STEPS = 3000, SEEDS = 300 };

typedef struct {
    Share share;
    Item items[ITEMS_A_PEER];
    int queued;
} SimulatedPeer;

typedef struct {
    Random random;
    FairQueue queue;
    SimulatedPeer peers[MAX_PEERS];
    int peer_count; // at a time; any number pass through these places
    int max_cost;
    int arrivals; // at most, during each item
    int64_t now;
    const Item *running;
} Simulation;

// The bound that fair_queue.h states. A new share's depends only on those that are there already.
static int64_t longest_wait(const Simulation *simulation, const SimulatedPeer *peer)
{
    const FairQueue *queue = &simulation->queue;
    int64_t turn = queue->quantum + simulation->max_cost;
    const Item *running = simulation->running;
    if (peer->queued > 0 || (running && running->share == &peer->share)) {
        int64_t rounds = 2 + queue->max_debt / queue->quantum;
        return (peer->queued + 1) * (rounds * (simulation->peer_count - 1) + 1) * turn;
    }
    int64_t others = 0;
    for (int i = 0; i < simulation->peer_count; i++)
        others += simulation->peers[i].queued > 0 ||
                  (running && running->share == &simulation->peers[i].share);
    return others * turn;
}

// A random item arrives or, now and then, is cancelled.
static void disturb(Simulation *simulation)
{
    Random *random = &simulation->random;
    int number = random_below(random, simulation->peer_count);
    SimulatedPeer *peer = &simulation->peers[number];
    Item *item = &peer->items[random_below(random, 1 + number % ITEMS_A_PEER)];
    if (item == simulation->running)
        return;
    if (item->node.list) {
        if (random_below(random, 50) == 0) {
            fair_queue_remove(&peer->share, &item->node);
            peer->queued--;
        }
        return;
    }
    if (number % 2 == 0 && !peer->share.in_ring.list)
        peer->share = (Share){0}; // it comes back from another address
    int cost = random_below(random, 2) ? simulation->max_cost
                                       : 1 + random_below(random, simulation->max_cost);
    *item = (Item){.share = &peer->share, .cost = cost};
    item->due_at = simulation->now + longest_wait(simulation, peer);
    fair_queue_add(&simulation->queue, &peer->share, &item->node);
    peer->queued++;
}

static void serve_one(Simulation *simulation)
{
    Item *item = CONTAINER_OF(fair_queue_take(&simulation->queue), Item, node);
    simulation->running = item;
    if (item) {
        assert_in_range(simulation->now, 0, item->due_at);
        CONTAINER_OF(item->share, SimulatedPeer, share)->queued--;
    }
    for (int i = random_below(&simulation->random, simulation->arrivals + 1); i > 0; i--)
        disturb(simulation);
    if (item) {
        simulation->now += item->cost;
        fair_queue_charge(&simulation->queue, item->share, item->cost);
    }
    simulation->running = NULL;
}

TEST(every_wait_is_bounded_under_any_arrivals_and_costs)
{
    static Simulation simulation;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        simulation = (Simulation){.random = {seed}};
        Random *random = &simulation.random;
        simulation.queue.quantum = 1 + random_below(random, 100);
        simulation.queue.max_debt = seed % 2 ? 0 : random_below(random, 3000);
        simulation.peer_count = 1 + random_below(random, MAX_PEERS);
        simulation.max_cost = 1 + random_below(random, seed % 3 ? 100 : 10000);
        simulation.arrivals = 1 + random_below(random, 12);
        for (int step = 0; step < STEPS; step++)
            serve_one(&simulation);

        simulation.arrivals = 0; // so that whatever has starved is served, and found to be late
        while (!fair_queue_is_empty(&simulation.queue))
            serve_one(&simulation);
        for (int i = 0; i < simulation.peer_count; i++)
            assert_int_equal(simulation.peers[i].queued, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peers_get_equal_work_whatever_the_number_and_cost_of_their_items),
        cmocka_unit_test(a_removed_item_is_never_taken),
        cmocka_unit_test(every_wait_is_bounded_under_any_arrivals_and_costs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
