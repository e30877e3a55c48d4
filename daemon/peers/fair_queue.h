// A queue that gives every peer the same amount of work, however many items it has. The loop's
// requests, its updates and the computer's jobs each wait in one.
//
// The algorithm is deficit round robin (Shreedhar and Varghese), in the variant that charges an
// item after it has run, so nobody has to predict its cost. The shares that have items form a ring.
// The first is served until it has used a quantum, and then goes to the back. What it used beyond
// the quantum is debt, which comes off its next quanta. Three rules bound every wait:
//   - a share that becomes active joins at the back, so newcomers never overtake;
//   - a share that runs out of items leaves the ring, and its debt is cancelled;
//   - debt is capped at `max_debt`.
// So with n other shares in the ring, a share that was idle waits for one pass over them,
// and any other for at most 2 + max_debt / quantum passes. In each pass a share uses at most a
// quantum and one item.
//
// A FairQueue owns nothing. Zeroed, with a quantum, it is empty.
#pragma once

#include "list.h"

#include <stdbool.h>
#include <stdint.h>

// One peer's place in one queue. Zeroed, it is idle.
typedef struct {
    ListNode in_ring;
    List items;
    int64_t used; // of its quantum; anything above that is debt
} Share;

typedef struct {
    List ring;
    int64_t quantum;
    int64_t max_debt;
} FairQueue;

// An item that is already queued keeps its place. Removing one that is not queued does nothing.
void fair_queue_add(FairQueue *queue, Share *share, ListNode *item);
void fair_queue_remove(Share *share, ListNode *item);

// Removes and returns the next item, or NULL. Its share stays in the ring, so an item that is added
// before the charge can use the rest of the quantum. The share must stay valid until it is charged.
ListNode *fair_queue_take(FairQueue *queue);
void fair_queue_charge(FairQueue *queue, Share *share, int64_t cost); // cost > 0

// Exact only while every item that was taken has been charged.
static inline bool fair_queue_is_empty(const FairQueue *queue)
{
    return !queue->ring.first;
}
