#include "listeners.h"

#include "clock.h"
#include "events.h"
#include "list.h"
#include "log.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    ACCEPTS_PER_ITERATION = 32, // about half a millisecond
    PAUSE_MS = 100,
    BACKLOG = 65535, // the kernel lowers it to its own limit
};

typedef struct {
    ListNode in_all;
    ListNode in_ready;
    Listeners *set;
    int socket;
    struct event *readable;
    struct event *resume_timer;
    Address address;
    struct stat file; // of the socket file, if this daemon made one
} Listener;

struct Listeners {
    struct event_base *base;
    int64_t next_warning_at; // failures to accept are logged once a minute
    List all;
    List ready;
};

static bool enable_option(int socket, int level, int option)
{
    const int on = 1;
    return setsockopt(socket, level, option, &on, sizeof on) == 0;
}

// Out of descriptors, the socket stays readable, and the loop would spin.
static void pause_accepting(Listener *listener)
{
    if (!events_add_after(listener->resume_timer, PAUSE_MS) || event_del(listener->readable) != 0)
        log_error("cannot pause a listener");
}

static void on_resume_timer(evutil_socket_t unused, short what, void *argument)
{
    (void)unused, (void)what;
    Listener *listener = argument;
    if (event_add(listener->readable, NULL) != 0)
        pause_accepting(listener);
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    (void)socket, (void)what;
    Listener *listener = argument;
    list_append(&listener->set->ready, &listener->in_ready);
}

static void note_failure(Listener *listener, int error, int64_t now)
{
    if (now >= listener->set->next_warning_at) {
        log_warn("cannot accept connections for now: %s", strerror(error));
        listener->set->next_warning_at = now + 60 * SECOND_MS;
    }
    pause_accepting(listener);
}

static void accept_some(Listener *listener, int64_t now, AcceptHandler *accepted, void *context)
{
    for (int i = 0; i < ACCEPTS_PER_ITERATION; i++) {
        int client = accept(listener->socket, NULL, NULL);
        if (client < 0) {
            if (errno != EAGAIN && errno != EINTR && errno != ECONNABORTED)
                note_failure(listener, errno, now);
            return;
        }
        if (fcntl(client, F_SETFL, O_NONBLOCK) != 0) {
            close(client);
            continue;
        }
        if (!listener->address.is_unix && !enable_option(client, IPPROTO_TCP, TCP_NODELAY))
            log_debug("cannot turn off a connection's send delay: %s", strerror(errno));
        accepted(context, client);
    }
}

void listeners_accept(Listeners *listeners, int64_t now, AcceptHandler *accepted, void *context)
{
    for (ListNode *node; (node = list_pop(&listeners->ready));)
        accept_some(CONTAINER_OF(node, Listener, in_ready), now, accepted, context);
}

// This and the functions below return NULL, or the cause of the failure.
static const char *read_local_address(Listener *listener)
{
    Endpoint local = {.size = sizeof local.storage};
    if (getsockname(listener->socket, (struct sockaddr *)&local.storage, &local.size) != 0)
        return strerror(errno);
    return address_of_endpoint(&local, &listener->address);
}

static const char *start_accepting(Listener *listener)
{
    const char *error_text = listener->address.is_unix ? NULL : read_local_address(listener);
    if (error_text)
        return error_text;

    struct event_base *base = listener->set->base;
    listener->readable =
        event_new(base, listener->socket, EV_READ | EV_PERSIST, on_readable, listener);
    listener->resume_timer = evtimer_new(base, on_resume_timer, listener);
    if (!listener->readable || !listener->resume_timer ||
        evutil_make_socket_nonblocking(listener->socket) != 0 ||
        event_add(listener->readable, NULL) != 0)
        return strerror(errno);

    char text[ADDRESS_TEXT_SIZE];
    log_info("listening on %s", address_format(&listener->address, text));
    return NULL;
}

static Listener *add_listener(Listeners *listeners, int socket)
{
    Listener *listener = malloc(sizeof *listener);
    if (!listener) {
        close(socket);
        return NULL;
    }
    *listener = (Listener){.set = listeners, .socket = socket};
    list_append(&listeners->all, &listener->in_all);
    return listener;
}

bool listeners_adopt(Listeners *listeners, int socket)
{
    int is_listening = 0;
    socklen_t size = sizeof is_listening;
    if (getsockopt(socket, SOL_SOCKET, SO_ACCEPTCONN, &is_listening, &size) != 0 || !is_listening)
        return log_failure("descriptor %d from systemd is not a listening stream socket", socket);
    Listener *listener = add_listener(listeners, socket);
    const char *error_text = listener ? start_accepting(listener) : strerror(ENOMEM);
    return !error_text || log_failure("cannot listen on descriptor %d: %s", socket, error_text);
}

// Removes a socket file that nothing listens on, and nothing else.
static const char *clear_path(const Address *address, const Endpoint *endpoint)
{
    const char *path = address->name;
    struct stat file;
    if (lstat(path, &file) != 0)
        return NULL;
    if (!S_ISSOCK(file.st_mode))
        return "a file that is not a socket is in the way";

    int probe = address_new_socket(endpoint);
    if (probe < 0)
        return strerror(errno);
    int error = address_connect(probe, address, endpoint) ? errno : 0;
    close(probe);
    if (error == 0 || error == EAGAIN)
        return "it is in use by another daemon";
    if (error != ECONNREFUSED)
        return strerror(error);
    return unlink(path) == 0 ? NULL : strerror(errno);
}

// Returns a listening socket, or -1 with the cause in errno.
static int open_socket(const Address *address, const Endpoint *endpoint)
{
    int family = endpoint->storage.ss_family;
    int opened = address_new_socket(endpoint);
    if (opened < 0)
        return -1;
    // IPv6 only, so that 0.0.0.0 and [::] can both be asked for.
    if ((family == AF_UNIX || enable_option(opened, SOL_SOCKET, SO_REUSEADDR)) &&
        (family != AF_INET6 || enable_option(opened, IPPROTO_IPV6, IPV6_V6ONLY)) &&
        address_bind(opened, address, endpoint) == 0 && listen(opened, BACKLOG) == 0)
        return opened;
    int error = errno;
    close(opened);
    errno = error;
    return -1;
}

static const char *bind_path(Listeners *listeners, const Address *address, const Endpoint *endpoint,
                             mode_t mode)
{
    const char *error_text = clear_path(address, endpoint);
    if (error_text)
        return error_text;
    mode_t usual_mask = umask(~mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    int socket = open_socket(address, endpoint);
    umask(usual_mask);
    Listener *listener = socket < 0 ? NULL : add_listener(listeners, socket);
    if (!listener || lstat(address->name, &listener->file) != 0)
        return strerror(errno);
    listener->address = *address;
    return start_accepting(listener);
}

static void set_port(Endpoint *endpoint, uint16_t port)
{
    if (endpoint->storage.ss_family == AF_INET)
        ((struct sockaddr_in *)&endpoint->storage)->sin_port = htons(port);
    else
        ((struct sockaddr_in6 *)&endpoint->storage)->sin6_port = htons(port);
}

// A host name's addresses share one port, even if the kernel picks it. An address that this machine
// lacks is skipped if another works: localhost may resolve to ::1 where IPv6 is off.
static const char *bind_host(Listeners *listeners, const Address *address, Endpoints *endpoints)
{
    uint16_t port = address->port;
    int bound = 0;
    for (int i = 0; i < endpoints->count; i++) {
        set_port(&endpoints->items[i], port);
        int socket = open_socket(address, &endpoints->items[i]);
        if (socket < 0 && (errno == EADDRNOTAVAIL || errno == EAFNOSUPPORT))
            continue;
        Listener *listener = socket < 0 ? NULL : add_listener(listeners, socket);
        if (!listener)
            return strerror(errno);
        const char *error_text = start_accepting(listener);
        if (error_text)
            return error_text;
        port = listener->address.port;
        bound++;
    }
    return bound > 0 ? NULL : "this machine has no such address";
}

bool listeners_bind(Listeners *listeners, const Address *address, mode_t mode)
{
    Endpoints endpoints;
    const char *error_text = address_resolve(address, &endpoints);
    if (!error_text)
        error_text = address->is_unix ? bind_path(listeners, address, endpoints.items, mode)
                                      : bind_host(listeners, address, &endpoints);
    char text[ADDRESS_TEXT_SIZE];
    return !error_text ||
           log_failure("cannot listen on %s: %s", address_format(address, text), error_text);
}

Listeners *listeners_new(struct event_base *base)
{
    Listeners *listeners = malloc(sizeof *listeners);
    if (listeners)
        *listeners = (Listeners){.base = base};
    return listeners;
}

// Only if the file is still this daemon's: another daemon may have replaced it.
static void remove_socket_file(const Listener *listener)
{
    const char *path = listener->address.name;
    struct stat now;
    if (S_ISSOCK(listener->file.st_mode) && lstat(path, &now) == 0 &&
        now.st_dev == listener->file.st_dev && now.st_ino == listener->file.st_ino &&
        unlink(path) != 0)
        log_warn("cannot remove %s: %s", path, strerror(errno));
}

void listeners_free(Listeners *listeners)
{
    if (!listeners)
        return;
    for (ListNode *node; (node = list_pop(&listeners->all));) {
        Listener *listener = CONTAINER_OF(node, Listener, in_all);
        remove_socket_file(listener);
        events_free(listener->readable);
        events_free(listener->resume_timer);
        close(listener->socket);
        free(listener);
    }
    free(listeners);
}
