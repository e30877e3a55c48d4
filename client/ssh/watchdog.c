#include "ssh/watchdog.h"

#include "clock.h"
#include "text.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/inet_diag.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GRACE_MS = 3000, // from SIGHUP to SIGKILL
    LINK_CHECK_MS = 5000,
    LINK_DEAD_MS = 50000,
    DIAG_REPLY_SIZE = 2048,
};

static const int SIGNALS[] = {SIGCHLD, SIGIO, SIGHUP, SIGTERM, SIGINT, SIGQUIT, SIGTSTP};

typedef struct {
    const SshEnv *env;
    pid_t child;
    int signals; // a signalfd
    int status;  // from waitpid
} Watchdog;

// Dead links
//
// sshd probes only an idle connection. While a clock is redrawn it leaves a dead one to TCP, which
// retries for a quarter of an hour. So the watchdog asks the kernel about sshd's socket, through
// sock_diag(7), as ss(8) does; that needs no privilege.

static bool describe_socket(const SshEnv *env, struct inet_diag_req_v2 *query)
{
    *query = (struct inet_diag_req_v2){
        .sdiag_family = strchr(env->visitor.address, ':') ? AF_INET6 : AF_INET,
        .sdiag_protocol = IPPROTO_TCP,
        .idiag_ext = 1 << (INET_DIAG_INFO - 1),
        .id = {.idiag_sport = htons(env->server.port),
               .idiag_dport = htons(env->visitor.port),
               .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}},
    };
    return inet_pton(query->sdiag_family, env->server.address, query->id.idiag_src) == 1 &&
           inet_pton(query->sdiag_family, env->visitor.address, query->id.idiag_dst) == 1;
}

// The reply is a header, an inet_diag_msg and a list of attributes.
bool watchdog_reply_shows_dead_link(const char *reply, size_t size)
{
    struct nlmsghdr header = {0};
    struct rtattr attribute;
    struct tcp_info info = {0}; // its size varies with the kernel
    memcpy(&header, reply, size < sizeof header ? size : sizeof header);
    if (header.nlmsg_type != SOCK_DIAG_BY_FAMILY)
        return false;
    for (size_t at = NLMSG_SPACE(sizeof(struct inet_diag_msg)); at + sizeof attribute <= size;
         at += RTA_ALIGN(attribute.rta_len)) {
        memcpy(&attribute, reply + at, sizeof attribute);
        if (attribute.rta_len < sizeof attribute || attribute.rta_len > size - at)
            return false;
        size_t length = attribute.rta_len - sizeof attribute;
        if (attribute.rta_type == INET_DIAG_INFO)
            memcpy(&info, reply + at + sizeof attribute,
                   length < sizeof info ? length : sizeof info);
    }
    return (info.tcpi_retransmits > 0 || info.tcpi_probes > 0) &&
           info.tcpi_last_ack_recv >= LINK_DEAD_MS;
}

// False also if the kernel cannot tell.
static bool is_link_dead(const SshEnv *env)
{
    struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 query;
    } request = {.header = {.nlmsg_len = sizeof request,
                            .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                            .nlmsg_flags = NLM_F_REQUEST}};
    if (!describe_socket(env, &request.query))
        return false;
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return false;
    char reply[DIAG_REPLY_SIZE];
    bool is_sent = send(kernel, &request, sizeof request, 0) == sizeof request;
    ssize_t size = is_sent ? recv(kernel, reply, sizeof reply, 0) : -1;
    close(kernel);
    return size > 0 && watchdog_reply_shows_dead_link(reply, (size_t)size);
}

// The child

// Returns the number of the next signal, or 0 if there was none by the deadline. Without a
// terminal no signal tells of a closed connection, so an error on `output` counts as SIGHUP.
static int await_signal(const Watchdog *watchdog, int output, int64_t deadline_ms)
{
    struct pollfd watched[] = {{.fd = watchdog->signals, .events = POLLIN}, {.fd = output}};
    int64_t left_ms = deadline_ms - clock_ms();
    if (left_ms <= 0 || poll(watched, COUNT_OF(watched), (int)left_ms) <= 0)
        return 0;
    struct signalfd_siginfo signal;
    if (!watched[0].revents || read(watchdog->signals, &signal, sizeof signal) != sizeof signal)
        return SIGHUP;
    return (int)signal.ssi_signo;
}

static bool has_exited(Watchdog *watchdog, int signal)
{
    return signal == SIGCHLD && waitpid(watchdog->child, &watchdog->status, WNOHANG) != 0;
}

// The terminal's other signals reach the child too, and are left to it.
static EndReason await_end(Watchdog *watchdog, int64_t idle_ms)
{
    int64_t idle_at = clock_ms() + idle_ms;
    int64_t check_at = clock_ms() + LINK_CHECK_MS;
    for (;;) {
        int signal = await_signal(watchdog, STDOUT_FILENO, idle_at < check_at ? idle_at : check_at);
        int64_t now = clock_ms();
        if (has_exited(watchdog, signal))
            return END_EXITED;
        if (signal == SIGHUP || signal == SIGTERM)
            return signal == SIGHUP ? END_HANGUP : END_TERMINATED;
        if (signal == SIGIO)
            idle_at = now + idle_ms;
        if (now >= idle_at)
            return END_IDLE;
        if (now < check_at)
            continue;
        if (is_link_dead(watchdog->env))
            return END_LINK_DEAD;
        check_at = now + LINK_CHECK_MS;
    }
}

// A child that is blocked in writing to a visitor who does not read cannot exit by itself.
static void stop_child(Watchdog *watchdog)
{
    kill(watchdog->child, SIGHUP);
    for (int64_t deadline_ms = clock_ms() + GRACE_MS; clock_ms() < deadline_ms;)
        if (has_exited(watchdog, await_signal(watchdog, -1, deadline_ms)))
            return;
    kill(watchdog->child, SIGKILL);
    waitpid(watchdog->child, &watchdog->status, 0);
}

// SIGIO reports input without consuming it. A regular file raises none, and needs none.
static Outcome watch(Watchdog *watchdog, int64_t idle_ms)
{
    int input_flags = fcntl(STDIN_FILENO, F_GETFL);
    bool is_async = input_flags >= 0 && fcntl(STDIN_FILENO, F_SETOWN, getpid()) == 0 &&
                    fcntl(STDIN_FILENO, F_SETFL, input_flags | O_ASYNC) == 0;
    EndReason reason = await_end(watchdog, idle_ms);
    if (reason != END_EXITED)
        stop_child(watchdog);
    if (is_async)
        (void)fcntl(STDIN_FILENO, F_SETFL, input_flags);
    return (Outcome){WIFEXITED(watchdog->status) ? WEXITSTATUS(watchdog->status) : EXIT_FAILURE,
                     reason};
}

bool watchdog_run(int (*visit)(void *context), void *context, const SshEnv *env, int64_t idle_ms,
                  Outcome *outcome)
{
    sigset_t watched;
    sigset_t child_mask;
    sigemptyset(&watched);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaddset(&watched, SIGNALS[i]);
    Watchdog watchdog = {.env = env, .signals = signalfd(-1, &watched, SFD_CLOEXEC)};
    if (watchdog.signals < 0)
        return false;
    watchdog.child = sigprocmask(SIG_BLOCK, &watched, &child_mask) == 0 ? fork() : -1;
    if (watchdog.child == 0) {
        close(watchdog.signals);
        // A kill by name hits both processes. The child would take it for the visitor's quitting,
        // withdraw a waiting game, and might exit before the watchdog knew why.
        sigaddset(&child_mask, SIGTERM);
        exit(sigprocmask(SIG_SETMASK, &child_mask, NULL) == 0 ? visit(context) : EXIT_FAILURE);
    }
    if (watchdog.child > 0)
        *outcome = watch(&watchdog, idle_ms);
    close(watchdog.signals);
    return watchdog.child > 0;
}
