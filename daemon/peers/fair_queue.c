#include "fair_queue.h"

#include "numbers.h"

static void leave_if_idle(Share *share)
{
    if (share->items.first)
        return;
    list_remove(&share->in_ring);
    share->used = 0;
}

void fair_queue_add(FairQueue *queue, Share *share, ListNode *item)
{
    if (!item->list)
        list_append(&share->items, item);
    if (!share->in_ring.list)
        list_append(&queue->ring, &share->in_ring);
}

void fair_queue_remove(Share *share, ListNode *item)
{
    list_remove(item);
    leave_if_idle(share);
}

ListNode *fair_queue_take(FairQueue *queue)
{
    for (Share *share; (share = CONTAINER_OF(queue->ring.first, Share, in_ring));) {
        if (share->items.first && share->used < queue->quantum)
            return list_pop(&share->items);
        share->used -= queue->quantum;
        list_append(&queue->ring, &share->in_ring);
        leave_if_idle(share);
    }
    return NULL;
}

void fair_queue_charge(FairQueue *queue, Share *share, int64_t cost)
{
    share->used = at_most(share->used + cost, queue->quantum + queue->max_debt);
    leave_if_idle(share);
}
