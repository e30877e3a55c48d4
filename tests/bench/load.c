// The load generator: keeps one request in flight on each connection, checks every answer, and
// prints what that cost the server, as JSON. Connecting and each first request are not measured.
#include "load_player.h"

#include "address.h"
#include "flags.h"
#include "text.h"

#include <err.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

enum {
    BATCH = 256, // events for one wait, and connections opened at once: fewer than any backlog
    PATIENCE_MS = 10000,
    MILLISECOND_NS = 1000000,
    SECOND_NS = 1000000000,
};

typedef struct {
    const char *address;
    uint64_t pid;
    uint64_t connections;
    uint64_t requests;
    uint64_t ms;
} Options;

static const Flag FLAGS[] = {
    {"--connect", "ADDRESS", FLAG_TEXT, offsetof(Options, address), "on this machine", 0, 0},
    {"--pid", "N", FLAG_NUMBER, offsetof(Options, pid), "the server's process", 1, INT_MAX},
    {"--connections", "N", FLAG_NUMBER, offsetof(Options, connections), "how many", 1, 100000},
    {"--requests", "N", FLAG_NUMBER, offsetof(Options, requests), "at most", 1, 10000000},
    {"--ms", "N", FLAG_NUMBER, offsetof(Options, ms), "at most", 1, 600000},
    {0},
};

typedef struct {
    int socket;
    int64_t asked_ns;
    FrameQueue input;
    Player player;
} Client;

typedef struct {
    int epoll;
    Client *clients;
    size_t client_count;
    size_t asked;
    size_t answered;
    size_t games;
    size_t max_requests; // 0 until the measurement starts
    int64_t deadline_ns;
    int64_t *latencies_ns; // one for each answer
} Load;

static int64_t read_ns(clockid_t clock)
{
    struct timespec now;
    if (clock_gettime(clock, &now) != 0)
        err(EXIT_FAILURE, "cannot read a clock");
    return now.tv_sec * SECOND_NS + now.tv_nsec;
}

static void ask(Load *load, Client *client)
{
    FrameQueue output = {0};
    client->player.request_id++;
    if (!player_ask(&client->player, &output))
        err(EXIT_FAILURE, "cannot make a request");
    client->asked_ns = read_ns(CLOCK_MONOTONIC);
    if (frame_queue_send(&output, client->socket) != STREAM_OPEN || frame_queue_size(&output) > 0)
        err(EXIT_FAILURE, "cannot send a request");
    load->asked++;
}

static void receive(Load *load, Client *client)
{
    if (frame_queue_receive(&client->input, client->socket) != STREAM_OPEN)
        errx(EXIT_FAILURE, "the server closed a connection");
    int64_t now_ns = read_ns(CLOCK_MONOTONIC);
    Answer answer = player_check(&client->player, &client->input);
    if (answer == ANSWER_INCOMPLETE)
        return;
    if (load->answered == load->asked || frame_queue_size(&client->input) > 0)
        errx(EXIT_FAILURE, "the server sent more than was asked");
    load->latencies_ns[load->answered++] = now_ns - client->asked_ns;
    load->games += answer == ANSWER_ENDS_GAME;
    if (load->asked < load->max_requests && now_ns < load->deadline_ns)
        ask(load, client);
}

static void await_answers(Load *load)
{
    while (load->answered < load->asked) {
        struct epoll_event events[BATCH];
        int count = epoll_wait(load->epoll, events, BATCH, PATIENCE_MS);
        if (count < 0)
            err(EXIT_FAILURE, "cannot wait for answers");
        if (count == 0)
            errx(EXIT_FAILURE, "the server does not answer");
        for (int i = 0; i < count; i++)
            receive(load, events[i].data.ptr);
    }
}

static Endpoint find_server(const char *text)
{
    Address address;
    Endpoints endpoints;
    const char *fault = address_parse(text, &address);
    if (!fault && !address.is_unix && strcmp(address.name, "127.0.0.1") != 0)
        fault = "load goes only to 127.0.0.1 or a Unix socket";
    if (!fault)
        fault = address_resolve(&address, &endpoints);
    if (fault)
        errx(EXIT_USAGE, "--connect: %s", fault);
    return endpoints.items[0];
}

static void connect_client(const Load *load, Client *client, const Endpoint *server)
{
    // Closing with a reset leaves no port waiting, so that runs can follow each other.
    const struct linger reset = {.l_onoff = 1};
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = client};
    client->socket = socket(server->storage.ss_family, SOCK_STREAM, 0);
    if (client->socket < 0 ||
        setsockopt(client->socket, SOL_SOCKET, SO_LINGER, &reset, sizeof reset) != 0 ||
        connect(client->socket, (const struct sockaddr *)&server->storage, server->size) != 0 ||
        epoll_ctl(load->epoll, EPOLL_CTL_ADD, client->socket, &event) != 0)
        err(EXIT_FAILURE, "cannot open connection %d", client->player.number + 1);
}

static void connect_clients(Load *load, Endpoint server)
{
    for (size_t i = 0; i < load->client_count; i++) {
        Client *client = &load->clients[i];
        client->player = (Player){.number = (int)i, .random = {random_mix(i)}};
        connect_client(load, client, &server);
        ask(load, client);
        if (load->asked % BATCH == 0)
            await_answers(load);
    }
    await_answers(load);
}

static long resident_bytes(uint64_t pid)
{
    char path[PATH_MAX];
    char sizes[128]; // in pages; the second is what is resident
    text_format(path, sizeof path, "/proc/%" PRIu64 "/statm", pid);
    FILE *file = fopen(path, "r");
    if (!file || !fgets(sizes, sizeof sizes, file) || fclose(file) != 0)
        err(EXIT_FAILURE, "cannot read %s", path);
    return strtol(sizes + strcspn(sizes, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
}

static int compare_latencies(const void *first, const void *second)
{
    int64_t difference = *(const int64_t *)first - *(const int64_t *)second;
    return (difference > 0) - (difference < 0);
}

static void measure(Load *load, const Options *options)
{
    clockid_t server_clock; // counts all its threads, in the kernel too
    if (clock_getcpuclockid((pid_t)options->pid, &server_clock) != 0)
        errx(EXIT_FAILURE, "there is no process %" PRIu64, options->pid);
    int64_t start_cpu_ns = read_ns(server_clock);
    int64_t start_ns = read_ns(CLOCK_MONOTONIC);
    load->asked = load->answered = 0;
    load->max_requests = options->requests;
    load->deadline_ns = start_ns + (int64_t)options->ms * MILLISECOND_NS;
    for (size_t i = 0; i < load->client_count && load->asked < load->max_requests; i++)
        ask(load, &load->clients[i]);
    await_answers(load);
    int64_t wall_ns = read_ns(CLOCK_MONOTONIC) - start_ns;
    int64_t cpu_ns = read_ns(server_clock) - start_cpu_ns;

    qsort(load->latencies_ns, load->answered, sizeof *load->latencies_ns, compare_latencies);
    printf("{\"requests\": %zu, \"games\": %zu, \"wall_ns\": %" PRId64 ", \"cpu_ns\": %" PRId64
           ", \"p50_ns\": %" PRId64 ", \"p99_ns\": %" PRId64 ", \"resident_bytes\": %ld}\n",
           load->answered, load->games, wall_ns, cpu_ns, load->latencies_ns[load->answered / 2],
           load->latencies_ns[load->answered * 99 / 100], resident_bytes(options->pid));
}

static Options read_options(char **argv)
{
    Options options = {.connections = 1, .requests = 1000000, .ms = 1000};
    TextList words = {0};
    FlagError error = flags_parse(FLAGS, argv, &options, &words);
    if (error.fault != FLAG_FINE) {
        char message[FLAG_MESSAGE_SIZE];
        flags_explain(error, message);
        errx(EXIT_USAGE, "%s", message);
    }
    if (words.count > 0 || !options.address || options.pid == 0) {
        flags_print_help(FLAGS);
        errx(EXIT_USAGE, "give --connect and --pid, and nothing but flags");
    }
    return options;
}

int main(int argc, char **argv)
{
    (void)argc;
    Options options = read_options(argv);
    Endpoint server = find_server(options.address);
    Load load = {
        .epoll = epoll_create1(0),
        .clients = calloc(options.connections, sizeof(Client)),
        .client_count = options.connections,
        .latencies_ns = calloc(options.connections + options.requests, sizeof(int64_t)),
    };
    if (load.epoll < 0 || !load.clients || !load.latencies_ns)
        err(EXIT_FAILURE, "cannot start");
    players_prepare();
    connect_clients(&load, server);
    measure(&load, &options);
    free(load.clients);
    free(load.latencies_ns);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
