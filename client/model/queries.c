#include "model/queries.h"

static void ask(Queries *queries, Request request)
{
    in_flight_send(queries->requests, SLOT_QUERY, request);
}

void queries_list(Queries *queries, Window window)
{
    if (window.limit <= 0 || window.limit > GAME_LIST_MAX)
        window.limit = GAME_LIST_MAX;
    if (window.offset < 0)
        window.offset = 0;
    queries->wanted = window;
    if (in_flight_has(queries->requests, SLOT_QUERY))
        return;
    listing_begin(&queries->listing, window);
    ask(queries, listing_request(&queries->listing));
}

void queries_run_command(Queries *queries)
{
    const Options *options = queries->options;
    if (options->command == COMMAND_LIST)
        queries_list(queries, (Window){.streams = true});
    else if (options->command == COMMAND_REMOVE)
        ask(queries, (Request){.kind = WIRE_KIND(REMOVE), .game_id = options->game_id});
    else
        ask(queries, (Request){.kind = WIRE_KIND(GET_STATUS)});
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
        ask(queries, listing_request(listing));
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

void queries_stop_poll(Queries *queries)
{
    seat_poll_free(queries->poll);
    queries->poll = NULL;
}

static void on_polled(void *context, Unfinished found)
{
    Queries *queries = context;
    queries_stop_poll(queries);
    unfinished_free(&queries->view->unfinished);
    queries->view->unfinished = found;
    event_queue_add(queries->events, MODEL_UNFINISHED, "");
}

bool queries_poll(Queries *queries)
{
    queries_stop_poll(queries);
    // The link may be starting the user's own daemon, and a second start would only fail.
    queries->poll_waits = queries->view->link == LINK_CONNECTING && !queries->options->only_prints;
    if (queries->poll_waits)
        return true;
    queries->poll = seat_poll_new(queries->base, queries->options,
                                  link_route(queries->requests->link), on_polled, queries);
    return queries->poll != NULL;
}

void queries_free(Queries *queries)
{
    queries_stop_poll(queries);
    unfinished_free(&queries->view->unfinished);
    listing_free(&queries->listing);
    game_list_free(&queries->view->list);
}
