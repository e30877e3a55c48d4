// A queue in which every peer gets the same amount of work done, however much it asks for. The
// loop's requests, its updates and the computer's jobs each wait in one.
//
// It is deficit round robin. Peers take turns, and a turn lasts for a quantum of work. Work is
// charged once it is done, so nobody need guess its cost: whoever overdraws sits turns out.
//
// A FairQueue owns nothing. Zeroed, with a quantum, it is empty.
#pragma once

#include "list.h"

#include <stdbool.h>
#include <stdint.h>

// One peer's place in one queue. Zeroed, it has nothing waiting.
typedef struct {
    ListNode in_queue;
    List waiting;
    int64_t used; // of its quantum; add the cost of each item here
} Share;

typedef struct {
    List shares; // those that have something waiting
    int64_t quantum;
} FairQueue;

// An item that waits already keeps its place; removing one that does not is harmless.
void fair_queue_add(FairQueue *queue, Share *share, ListNode *item);
void fair_queue_remove(Share *share, ListNode *item);

// Removes and returns the item whose turn it is, or NULL.
ListNode *fair_queue_take(FairQueue *queue);

static inline bool fair_queue_is_empty(const FairQueue *queue)
{
    return !queue->shares.first;
}
