#include "fair_queue.h"

void fair_queue_add(FairQueue *queue, Share *share, ListNode *item)
{
    if (!item->list)
        list_append(&share->waiting, item);
    // A peer that had nothing waiting goes on with its turn, or ends it if the quantum is used up.
    // So one that asks for little, one thing at a time, hardly ever waits.
    if (!share->in_queue.list)
        list_prepend(&queue->shares, &share->in_queue);
}

void fair_queue_remove(Share *share, ListNode *item)
{
    list_remove(item);
    if (!share->waiting.first)
        list_remove(&share->in_queue);
}

ListNode *fair_queue_take(FairQueue *queue)
{
    Share *share;
    while ((share = CONTAINER_OF(queue->shares.first, Share, in_queue)) &&
           share->used >= queue->quantum) {
        share->used -= queue->quantum;
        list_append(&queue->shares, &share->in_queue);
    }
    if (!share)
        return NULL;
    ListNode *item = share->waiting.first;
    fair_queue_remove(share, item);
    return item;
}
