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

enum { LEAVING_MS = 3000 }; // for the visit to end by itself, once it is asked to

static const int SIGNALS[] = {SIGCHLD, SIGIO, SIGHUP, SIGTERM, SIGINT, SIGQUIT, SIGTSTP};

typedef struct {
    pid_t visit;
    int signals;
    int status; // as waitpid gave it
} Escort;

typedef enum { NEWS_NONE, NEWS_INPUT, NEWS_SILENCE, NEWS_GONE, NEWS_ENDED } News;

// The terminal's signals reach the visit too, and are left to it.
static News read_signal(Escort *escort)
{
    struct signalfd_siginfo signal;
    if (read(escort->signals, &signal, sizeof signal) != sizeof signal)
        return NEWS_GONE;
    if (signal.ssi_signo == SIGCHLD && waitpid(escort->visit, &escort->status, WNOHANG) != 0)
        return NEWS_ENDED;
    if (signal.ssi_signo == SIGHUP || signal.ssi_signo == SIGTERM)
        return NEWS_GONE;
    return signal.ssi_signo == SIGIO ? NEWS_INPUT : NEWS_NONE;
}

// `output` is watched for its reader's going, unless it is -1.
static News await_news(Escort *escort, int output, int64_t deadline_ms)
{
    struct pollfd watched[] = {{.fd = escort->signals, .events = POLLIN}, {.fd = output}};
    int64_t left_ms = deadline_ms - clock_ms();
    if (left_ms <= 0)
        return NEWS_SILENCE;
    if (poll(watched, COUNT_OF(watched), (int)left_ms) <= 0)
        return NEWS_NONE;
    return watched[0].revents ? read_signal(escort) : NEWS_GONE;
}

static News await_reason_to_end(Escort *escort, int64_t idle_ms)
{
    int64_t deadline_ms = clock_ms() + idle_ms;
    for (;;) {
        News news = await_news(escort, STDOUT_FILENO, deadline_ms);
        if (news == NEWS_INPUT)
            deadline_ms = clock_ms() + idle_ms;
        else if (news != NEWS_NONE)
            return news;
    }
}

// One that is stuck in writing to a visitor who does not read cannot end by itself.
static void end_visit(Escort *escort)
{
    kill(escort->visit, SIGHUP);
    int64_t deadline_ms = clock_ms() + LEAVING_MS;
    for (News news; (news = await_news(escort, -1, deadline_ms)) != NEWS_SILENCE;)
        if (news == NEWS_ENDED)
            return;
    kill(escort->visit, SIGKILL);
    waitpid(escort->visit, &escort->status, 0);
}

// SIGIO tells of input without taking it from the visit. A file gives none, and needs none.
static Outcome accompany(Escort *escort, int64_t idle_ms)
{
    int input_flags = fcntl(STDIN_FILENO, F_GETFL);
    bool hears = input_flags >= 0 && fcntl(STDIN_FILENO, F_SETOWN, getpid()) == 0 &&
                 fcntl(STDIN_FILENO, F_SETFL, input_flags | O_ASYNC) == 0;
    News news = await_reason_to_end(escort, idle_ms);
    if (news != NEWS_ENDED)
        end_visit(escort);
    if (hears)
        (void)fcntl(STDIN_FILENO, F_SETFL, input_flags);
    return (Outcome){WIFEXITED(escort->status) ? WEXITSTATUS(escort->status) : EXIT_FAILURE,
                     news == NEWS_SILENCE};
}

bool escort(int (*visit)(void *context), void *context, int64_t idle_ms, Outcome *outcome)
{
    sigset_t watched;
    sigset_t usual;
    sigemptyset(&watched);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaddset(&watched, SIGNALS[i]);
    Escort escort = {.signals = signalfd(-1, &watched, SFD_CLOEXEC)};
    if (escort.signals < 0)
        return false;
    escort.visit = sigprocmask(SIG_BLOCK, &watched, &usual) == 0 ? fork() : -1;
    if (escort.visit == 0) {
        close(escort.signals);
        exit(sigprocmask(SIG_SETMASK, &usual, NULL) == 0 ? visit(context) : EXIT_FAILURE);
    }
    if (escort.visit > 0)
        *outcome = accompany(&escort, idle_ms);
    close(escort.signals);
    return escort.visit > 0;
}
