// tictactoed: opens the store and the sockets, and runs the loop.
#include "admission.h"
#include "clock.h"
#include "lifetime.h"
#include "log.h"
#include "server.h"
#include "state_dir.h"
#include "supervisor.h"
#include "version.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

// For the database, the listeners, the overflow, and connections that are being closed.
enum { SPARE_DESCRIPTORS = 32 + 2 * OVERFLOW_MAX };

static void fit_descriptor_limit(Options *options)
{
    struct rlimit limit;
    rlim_t needed = (rlim_t)options->max_connections + SPARE_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed)
        return;
    struct rlimit raised = {needed < limit.rlim_max ? needed : limit.rlim_max, limit.rlim_max};
    rlim_t have = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
    if (have == needed)
        return;
    options->max_connections = have > SPARE_DESCRIPTORS ? (uint64_t)have - SPARE_DESCRIPTORS : 1;
    log_warn("only %" PRIu64 " connections fit in the limit of %ju descriptors",
             options->max_connections, (uintmax_t)have);
}

static bool listen_everywhere(Listeners *listeners, const Options *options, int inherited)
{
    for (int i = 0; i < inherited; i++)
        if (!listeners_adopt(listeners, SUPERVISOR_FIRST_SOCKET + i))
            return false;

    Address own = {0};
    if (options_use_own_state(options)) {
        if (!address_of_own_daemon(&own))
            return log_failure("cannot name the user's own socket: %s", strerror(errno));
        if (!listeners_bind(listeners, &own, S_IRUSR | S_IWUSR))
            return false;
    }
    // A --listen socket is open to everyone who can reach its directory.
    for (int i = 0; i < options->listen.count; i++) {
        Address address;
        (void)address_parse(options->listen.items[i], &address); // options_parse has checked it
        bool is_own = own.is_unix && address.is_unix && strcmp(address.name, own.name) == 0;
        if (!is_own && !listeners_bind(listeners, &address, 0666))
            return false;
    }
    return true;
}

static bool run_until_stopped(struct event_base *base, Server *server, const Options *options)
{
    Lifetime lifetime;
    bool is_well =
        lifetime_begin(&lifetime, base, (int64_t)options->exit_when_idle_seconds * SECOND_MS);
    while (is_well && !lifetime.stop_reason)
        is_well = lifetime_note_use(&lifetime, server_connection_count(server) > 0) &&
                  server_iterate(server, true);
    return lifetime_end(&lifetime) && is_well;
}

static bool serve(const Options *options, Store *store, int inherited)
{
    struct event_base *base = event_base_new();
    Server *server = base ? server_new(base, options, store) : NULL;
    bool ended_well = server ? listen_everywhere(server_listeners(server), options, inherited) &&
                                   run_until_stopped(base, server, options)
                             : log_failure("cannot start: %s", strerror(errno));
    server_free(server);
    if (base)
        event_base_free(base);
    return ended_well;
}

static bool serve_from_store(const Options *options, int inherited)
{
    StateDir state = {.lock = -1};
    Store *store = NULL;
    if (options->in_memory)
        store = store_open(NULL, false);
    else if (state_dir_open(&state, options))
        store = store_open(state.database, options->sync == SYNC_FULL);

    if (store)
        log_info("version %s, with %" PRIu64 " games in %s", VERSION_TEXT, store_count(store),
                 options->in_memory ? "memory" : state.database);
    bool ended_well = store && serve(options, store, inherited);
    store_close(store);
    state_dir_close(&state);
    return ended_well;
}

int main(int argc, char **argv)
{
    (void)argc;
    Options options;
    int status = options_parse(argv, &options);
    if (status != OPTIONS_RUN)
        return status;
    log_start((LogLevel)options.log_level);

    int inherited = supervisor_socket_count();
    if (inherited == 0 && options.listen.count == 0 && !options_use_own_state(&options))
        return options_complain("nowhere to listen: with --state-dir, --in-memory or "
                                "$STATE_DIRECTORY, give --listen ADDRESS too");
    if (!lifetime_prepare_signals()) {
        log_error("cannot set up signals: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    umask(S_IRWXG | S_IRWXO); // the database holds the seats' tokens
    fit_descriptor_limit(&options);
    return serve_from_store(&options, inherited) ? EXIT_SUCCESS : EXIT_FAILURE;
}
