#include "model/connection.h"

void connection_divert(Connection *connection, const Address *address, bool is_detour)
{
    const Options *options = connection->options;
    LaunchPolicy policy = options->starts_daemon ? LAUNCH_ALWAYS : LAUNCH_AFTER_LOSS;
    connection->is_detour = is_detour;
    connection->view->link = LINK_CONNECTING;
    link_open(connection->link, address,
              options->address_source == ADDRESS_NONE ? policy : LAUNCH_NEVER);
}

void connection_open(Connection *connection)
{
    const Options *options = connection->options;
    bool has_address = options->address_source != ADDRESS_NONE;
    link_speak_for(connection->link, options->speaks_for);
    connection_divert(connection, has_address ? &options->address : NULL, false);
    if (options->only_prints)
        link_connect_lazily(connection->link);
}

void connection_leave_game(Connection *connection)
{
    if (connection->is_detour)
        connection_open(connection);
    else
        link_renew(connection->link);
}

void connection_note_loss(Connection *connection, const char *cause)
{
    if (connection->view->link == LINK_LOST)
        return;
    connection->view->link = LINK_LOST;
    Phrase message = phrase(_("Lost the connection to the daemon: %s. Reconnecting..."), cause);
    event_queue_add(connection->events, MODEL_LINK, message.text);
}

void connection_note_success(Connection *connection)
{
    bool launched = link_note_success(connection->link);
    LinkState before = connection->view->link;
    connection->view->link = LINK_UP;
    if (before != LINK_UP)
        event_queue_add(connection->events, MODEL_LINK,
                        before == LINK_LOST ? _("Reconnected.") : "");
    if (launched)
        event_queue_add(
            connection->events, MODEL_NOTICE,
            _("Started your own daemon. It stops a minute after the last player leaves."));
}
