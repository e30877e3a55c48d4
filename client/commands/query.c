#include "commands/query.h"

#include "text/invocation.h"

#include <event2/event.h>
#include <stdlib.h>

static void on_lost(void *context, const char *message)
{
    (void)context;
    invocation_warn(message);
}

void query_finish(Query *query, int status)
{
    query->is_finished = true;
    query->status = status;
    link_close(query->link);
}

void query_fail(void *query, const char *reason)
{
    invocation_warn(reason);
    query_finish(query, EXIT_FAILURE);
}

static void on_received(void *context, const WireResponse *response)
{
    (void)response;
    invocation_warn(link_note_success(((Query *)context)->link).text);
}

bool query_open(Query *query, const Options *options, struct event_base *base)
{
    static const LinkHandlers HANDLERS = {
        .received = on_received, .lost = on_lost, .failed = query_fail};
    *query = (Query){
        .options = options, .base = base, .link = link_new(base, options, &HANDLERS, query)};
    if (query->link)
        link_open(query->link, NULL);
    else
        invocation_warn(_("Out of memory."));
    return query->link != NULL;
}

int query_run(Query *query)
{
    while (!query->is_finished)
        if (event_base_loop(query->base, EVLOOP_ONCE) != 0)
            query_fail(query, _("The event loop failed."));
    link_free(query->link);
    return query->status;
}
