#include "model/event_queue.h"

#include "events.h"

#include <string.h>

void event_queue_add(EventQueue *queue, ModelEvent event, const char *message)
{
    if (queue->count == MAX_QUEUED_EVENTS)
        queue->count--; // only repeated refusals come so fast, and one of them can go
    queue->items[queue->count].event = event;
    queue->items[queue->count++].message = phrase("%s", message);
    event_active(queue->delivery, EV_TIMEOUT, 0);
}

void event_queue_deliver(EventQueue *queue)
{
    while (queue->count > 0) {
        ModelEvent event = queue->items[0].event;
        *queue->message = queue->items[0].message;
        queue->count--;
        memmove(queue->items, queue->items + 1, (size_t)queue->count * sizeof *queue->items);
        queue->listener(queue->context, event);
    }
}

static void on_delivery(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    event_queue_deliver(context);
}

bool event_queue_open(EventQueue *queue, struct event_base *base, ModelListener *listener,
                      void *context, Phrase *message)
{
    *queue = (EventQueue){.listener = listener, .context = context, .message = message};
    queue->delivery = evtimer_new(base, on_delivery, queue);
    return queue->delivery != NULL;
}

void event_queue_close(EventQueue *queue)
{
    events_free(queue->delivery);
}
