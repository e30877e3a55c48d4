#include "address.h"

#include "paths.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    FILE_NAME_MAX_SIZE = 80, // fits in every system's endpoint
    HOST_MAX_SIZE = 255,     // DNS's limit; NI_MAXHOST exceeds PATH_MAX on macOS and FreeBSD
};

static bool skip_prefix(const char **text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

static const char *parse_path(const char *path, Address *address)
{
    address->is_unix = true;
    if (!text_format(address->name, sizeof address->name, "%s", path))
        return _("it is too long");
    return *path ? NULL : _("the socket's path is missing");
}

static const char *parse_port(const char *text, Address *address)
{
    uint64_t port = DEFAULT_PORT;
    if (*text && !(*text == ':' && text_to_number(text + 1, UINT16_MAX, &port)))
        return _("the port must be a number from 0 to 65535");
    address->port = (uint16_t)port;
    return NULL;
}

static const char *parse_host_and_port(const char *text, Address *address)
{
    bool bracketed = skip_prefix(&text, "[");
    size_t length = strcspn(text, bracketed ? "]" : ":");
    if (bracketed ? text[length] != ']' : strchr(text, ':') != strrchr(text, ':'))
        return _("an IPv6 address goes in brackets, as in [::1]:7333");
    if (length == 0)
        return _("the host is missing");
    if (length > HOST_MAX_SIZE)
        return _("it is too long");
    memcpy(address->name, text, length);
    if (strpbrk(address->name, " /[]"))
        return _("that is not a host name");
    return parse_port(text + length + bracketed, address);
}

const char *address_parse(const char *text, Address *address)
{
    *address = (Address){0};
    if (!text_is_sanitized(text))
        return _("it holds a control character or is not UTF-8");
    if (skip_prefix(&text, "tcp://") || skip_prefix(&text, "tcp:"))
        return parse_host_and_port(text, address);
    if (skip_prefix(&text, "unix:") || strchr(text, '/'))
        return parse_path(text, address);
    return parse_host_and_port(text, address);
}

const char *address_format(const Address *address, char text[static ADDRESS_TEXT_SIZE])
{
    const char *host = address->name;
    // These names would be read back as a prefix.
    bool ambiguous = strcmp(host, "tcp") == 0 || strcmp(host, "unix") == 0;
    if (address->is_unix)
        text_format(text, ADDRESS_TEXT_SIZE, "unix:%s", address->name);
    else if (ambiguous || strchr(host, ':'))
        text_format(text, ADDRESS_TEXT_SIZE, "[%s]:%u", host, address->port);
    else
        text_format(text, ADDRESS_TEXT_SIZE, "%s:%u", host, address->port);
    return text;
}

static void add_endpoint(Endpoints *endpoints, const void *socket_address, socklen_t size)
{
    Endpoint endpoint = {.size = size};
    memcpy(&endpoint.storage, socket_address, size);
    for (int i = 0; i < endpoints->count; i++)
        if (memcmp((const char *)&endpoints->items[i].storage, socket_address, size) == 0)
            return;
    if (endpoints->count < MAX_ENDPOINTS)
        endpoints->items[endpoints->count++] = endpoint;
}

static bool fits_in_endpoint(const char *path)
{
    return strlen(path) < sizeof(struct sockaddr_un){0}.sun_path;
}

// For a path that does not fit, the endpoint has only the file's name; see `attach`.
static const char *resolve_path(const char *path, Endpoints *endpoints)
{
    if (!fits_in_endpoint(path)) {
        const char *slash = strrchr(path, '/');
        if (!slash || strlen(slash + 1) > FILE_NAME_MAX_SIZE)
            return _("the socket's file name is too long (80 bytes at most)");
        path = slash + 1;
    }
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    text_format(local.sun_path, sizeof local.sun_path, "%s", path);
    add_endpoint(endpoints, &local, sizeof local);
    return NULL;
}

const char *address_resolve(const Address *address, Endpoints *endpoints)
{
    endpoints->count = 0;
    if (address->is_unix)
        return resolve_path(address->name, endpoints);

    char port[NI_MAXSERV];
    text_format(port, sizeof port, "%u", address->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found;
    int error = getaddrinfo(address->name, port, &hints, &found);
    if (error != 0)
        return error == EAI_SYSTEM ? strerror(errno) : gai_strerror(error);
    for (const struct addrinfo *each = found; each; each = each->ai_next)
        add_endpoint(endpoints, each->ai_addr, each->ai_addrlen);
    freeaddrinfo(found);
    return NULL;
}

static int bind_or_connect(bool binds, int socket, const Endpoint *endpoint)
{
    const struct sockaddr *target = (const struct sockaddr *)&endpoint->storage;
    return binds ? bind(socket, target, endpoint->size) : connect(socket, target, endpoint->size);
}

static void close_keeping_errno(int descriptor)
{
    int error = errno;
    close(descriptor);
    errno = error;
}

// A long path is reached from its directory. No other thread uses the working directory.
static int attach(bool binds, int socket, const Address *address, const Endpoint *endpoint)
{
    if (!address->is_unix || fits_in_endpoint(address->name))
        return bind_or_connect(binds, socket, endpoint);

    Address parent = *address;
    strrchr(parent.name, '/')[1] = '\0';
    int here = open(".", O_RDONLY | O_CLOEXEC);
    if (here < 0)
        return -1;
    int result = chdir(parent.name) == 0 ? bind_or_connect(binds, socket, endpoint) : -1;
    if (fchdir(here) != 0)
        result = -1;
    close_keeping_errno(here);
    return result;
}

int address_new_socket(const Endpoint *endpoint)
{
    int opened = socket(endpoint->storage.ss_family, SOCK_STREAM, 0);
    if (opened < 0 ||
        (fcntl(opened, F_SETFL, O_NONBLOCK) == 0 && fcntl(opened, F_SETFD, FD_CLOEXEC) == 0))
        return opened;
    close_keeping_errno(opened);
    return -1;
}

int address_bind(int socket, const Address *address, const Endpoint *endpoint)
{
    return attach(true, socket, address, endpoint);
}

int address_connect(int socket, const Address *address, const Endpoint *endpoint)
{
    return attach(false, socket, address, endpoint);
}

const char *address_of_endpoint(const Endpoint *endpoint, Address *address)
{
    *address = (Address){.is_unix = endpoint->storage.ss_family == AF_UNIX};
    if (address->is_unix) {
        const struct sockaddr_un *local = (const struct sockaddr_un *)&endpoint->storage;
        memcpy(address->name, local->sun_path, sizeof local->sun_path);
        return NULL;
    }
    char port[1 + NI_MAXSERV] = ":";
    int error =
        getnameinfo((const struct sockaddr *)&endpoint->storage, endpoint->size, address->name,
                    sizeof address->name, port + 1, NI_MAXSERV, NI_NUMERICHOST | NI_NUMERICSERV);
    return error != 0 ? gai_strerror(error) : parse_port(port, address);
}

bool address_of_own_daemon(Address *address)
{
    *address = (Address){.is_unix = true};
    return path_in_own_state(address->name, "daemon.sock");
}
