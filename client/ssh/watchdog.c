#include "ssh/watchdog.h"

#include "clock.h"
#include "text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_MS = 3000 }; // for the visit to end by itself, once it is asked to

static const int SIGNALS[] = {SIGCHLD, SIGIO, SIGHUP, SIGTERM, SIGINT, SIGQUIT, SIGTSTP};

typedef struct {
    pid_t visit;
    int signals;
    int status; // as waitpid gave it
} Watchdog;

typedef enum { EVENT_NONE, EVENT_INPUT, EVENT_TIMEOUT, EVENT_HANGUP, EVENT_EXITED } Event;

// The terminal's signals reach the visit too, and are left to it.
static Event read_signal(Watchdog *watchdog)
{
    struct signalfd_siginfo signal;
    if (read(watchdog->signals, &signal, sizeof signal) != sizeof signal)
        return EVENT_HANGUP;
    if (signal.ssi_signo == SIGCHLD && waitpid(watchdog->visit, &watchdog->status, WNOHANG) != 0)
        return EVENT_EXITED;
    if (signal.ssi_signo == SIGHUP || signal.ssi_signo == SIGTERM)
        return EVENT_HANGUP;
    return signal.ssi_signo == SIGIO ? EVENT_INPUT : EVENT_NONE;
}

// `output` is watched for its reader's going, unless it is -1.
static Event await_event(Watchdog *watchdog, int output, int64_t deadline_ms)
{
    struct pollfd watched[] = {{.fd = watchdog->signals, .events = POLLIN}, {.fd = output}};
    int64_t left_ms = deadline_ms - clock_ms();
    if (left_ms <= 0)
        return EVENT_TIMEOUT;
    if (poll(watched, COUNT_OF(watched), (int)left_ms) <= 0)
        return EVENT_NONE;
    return watched[0].revents ? read_signal(watchdog) : EVENT_HANGUP;
}

static Event await_reason_to_end(Watchdog *watchdog, int64_t idle_ms)
{
    int64_t deadline_ms = clock_ms() + idle_ms;
    for (;;) {
        Event event = await_event(watchdog, STDOUT_FILENO, deadline_ms);
        if (event == EVENT_INPUT)
            deadline_ms = clock_ms() + idle_ms;
        else if (event != EVENT_NONE)
            return event;
    }
}

// One that is stuck in writing to a visitor who does not read cannot end by itself.
static void end_visit(Watchdog *watchdog)
{
    kill(watchdog->visit, SIGHUP);
    int64_t deadline_ms = clock_ms() + GRACE_MS;
    for (Event event; (event = await_event(watchdog, -1, deadline_ms)) != EVENT_TIMEOUT;)
        if (event == EVENT_EXITED)
            return;
    kill(watchdog->visit, SIGKILL);
    waitpid(watchdog->visit, &watchdog->status, 0);
}

// SIGIO tells of input without taking it from the visit. A file gives none, and needs none.
static Outcome watch(Watchdog *watchdog, int64_t idle_ms)
{
    int input_flags = fcntl(STDIN_FILENO, F_GETFL);
    bool is_async = input_flags >= 0 && fcntl(STDIN_FILENO, F_SETOWN, getpid()) == 0 &&
                    fcntl(STDIN_FILENO, F_SETFL, input_flags | O_ASYNC) == 0;
    Event event = await_reason_to_end(watchdog, idle_ms);
    if (event != EVENT_EXITED)
        end_visit(watchdog);
    if (is_async)
        (void)fcntl(STDIN_FILENO, F_SETFL, input_flags);
    return (Outcome){WIFEXITED(watchdog->status) ? WEXITSTATUS(watchdog->status) : EXIT_FAILURE,
                     event == EVENT_TIMEOUT};
}

bool watchdog_run(int (*visit)(void *context), void *context, int64_t idle_ms, Outcome *outcome)
{
    sigset_t watched;
    sigset_t usual;
    sigemptyset(&watched);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaddset(&watched, SIGNALS[i]);
    Watchdog watchdog = {.signals = signalfd(-1, &watched, SFD_CLOEXEC)};
    if (watchdog.signals < 0)
        return false;
    watchdog.visit = sigprocmask(SIG_BLOCK, &watched, &usual) == 0 ? fork() : -1;
    if (watchdog.visit == 0) {
        close(watchdog.signals);
        exit(sigprocmask(SIG_SETMASK, &usual, NULL) == 0 ? visit(context) : EXIT_FAILURE);
    }
    if (watchdog.visit > 0)
        *outcome = watch(&watchdog, idle_ms);
    close(watchdog.signals);
    return watchdog.visit > 0;
}
