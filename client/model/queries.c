#include "queries.h"

void queries_ask(Queries *queries, Request request)
{
    in_flight_send(queries->requests, SLOT_QUERY, request);
}

void queries_list(Queries *queries, Window window)
{
    queries->wanted = window;
    if (in_flight_has(queries->requests, SLOT_QUERY))
        return;
    listing_begin(&queries->listing, window);
    queries_ask(queries, listing_request(&queries->listing));
}

static QueryResult take_page(Queries *queries, const WireResponse *reply)
{
    Listing *listing = &queries->listing;
    ListProgress progress = listing_take_page(listing, reply, &queries->view->list);
    if (progress == LIST_NONSENSE)
        return QUERY_NONSENSE;
    if (progress == LIST_OUT_OF_MEMORY)
        return QUERY_OUT_OF_MEMORY;
    if (progress == LIST_SHOWN)
        event_queue_add(queries->events, MODEL_LIST, "");

    Window wanted = queries->wanted;
    if (progress == LIST_GOES_ON || queries->view->list.more)
        queries_ask(queries, listing_request(listing));
    else if (wanted.offset != listing->window.offset || wanted.limit != listing->window.limit)
        queries_list(queries, wanted);
    return QUERY_ANSWERED;
}

QueryResult queries_take_reply(Queries *queries, RequestKind kind, const WireResponse *reply)
{
    if (kind == WIRE_KIND(LIST_GAMES))
        return take_page(queries, reply);
    if (kind == WIRE_KIND(REMOVE)) {
        event_queue_add(queries->events, MODEL_REMOVED, "");
        return QUERY_ANSWERED;
    }
    if (!reply->status)
        return QUERY_NONSENSE;
    queries->view->status = reply->status;
    event_queue_add(queries->events, MODEL_STATUS, "");
    return QUERY_ANSWERED;
}

void queries_free(Queries *queries)
{
    listing_free(&queries->listing);
    game_list_free(&queries->view->list);
}
