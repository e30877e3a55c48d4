#include "commands/query.h"

#include "net/refusal.h"

#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>

static void warn(void *context, const char *message)
{
    (void)context;
    fflush(stdout);
    if (*message)
        fprintf(stderr, "%s\n", message);
}

void query_finish(Query *query, int status)
{
    query->is_finished = true;
    query->status = status;
    link_close(query->link);
}

void query_fail(Query *query, const char *reason)
{
    warn(query, reason);
    query_finish(query, EXIT_FAILURE);
}

static void on_connected(void *context)
{
    (void)context;
}

static void on_received(void *context, const WireResponse *response)
{
    Query *query = context;
    if (response->id == 0 && response->error)
        query_fail(query, refusal_of(&(WireRequest){0}, response->error).text);
    else if (link_note_success(query->link))
        warn(query, _("Started your own daemon. It stops a minute after the last player leaves."));
}

static void on_settled(void *context, bool made_sense)
{
    if (!made_sense)
        query_fail(context, _("The daemon sent something that makes no sense."));
}

static void on_failed(void *context, const char *reason)
{
    query_fail(context, reason);
}

bool query_open(Query *query, const Options *options, struct event_base *base)
{
    static const LinkHandlers HANDLERS = {on_connected, on_received, on_settled, warn, on_failed};
    *query = (Query){.options = options, .base = base, .link = link_new(base, &HANDLERS, query)};
    if (!query->link) {
        warn(query, _("Out of memory."));
        return false;
    }
    bool is_named = options->address_source != ADDRESS_NONE;
    link_speak_for(query->link, options->speaks_for);
    link_open(query->link, is_named ? &options->address : NULL,
              options->starts_daemon && !is_named ? LAUNCH_ALWAYS : LAUNCH_NEVER);
    return true;
}

int query_run(Query *query)
{
    while (!query->is_finished)
        if (event_base_loop(query->base, EVLOOP_ONCE) != 0)
            query_fail(query, _("The event loop failed."));
    link_free(query->link);
    return query->status;
}
