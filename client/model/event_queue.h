// What the model has to tell its mode. Events wait here until the model is at rest, so that the
// listener may call any action. The caller owns the queue from event_queue_open to
// event_queue_close, and must not move it.
#pragma once

#include "model/view.h"

struct event;
struct event_base;

enum { MAX_QUEUED_EVENTS = 8 };

typedef struct {
    struct event *delivery;
    ModelListener *listener;
    void *context;
    Phrase *message; // where the listener finds an event's message

    int count;
    struct {
        ModelEvent event;
        Phrase message;
    } items[MAX_QUEUED_EVENTS];
} EventQueue;

// False when out of memory. Close it either way.
bool event_queue_open(EventQueue *queue, struct event_base *base, ModelListener *listener,
                      void *context, Phrase *message);
void event_queue_close(EventQueue *queue);

// The loop's next turn delivers it, unless event_queue_deliver does before.
void event_queue_add(EventQueue *queue, ModelEvent event, const char *message);
void event_queue_deliver(EventQueue *queue);
