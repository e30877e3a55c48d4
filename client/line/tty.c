#include "line/tty.h"

#include "model/notify.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

// A terminal that does not take it is still good to play on.
static bool mark_pastes(bool wanted)
{
    const char sequence[] = {'\033', '[', '?', '2', '0', '0', '4', wanted ? 'h' : 'l'};
    return write(STDOUT_FILENO, sequence, sizeof sequence) > 0;
}

static void handle_stop(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_NODEFER};
    sigaction(SIGTSTP, &action, NULL);
}

static void on_stop(int number)
{
    int error = errno;
    tty_give_back();
    raise(number);
    tty_take();
    errno = error;
}

void tty_take(void)
{
    if (mark_pastes(true))
        handle_stop(on_stop);
}

void tty_give_back(void)
{
    notify_clear();
    mark_pastes(false);
    handle_stop(SIG_DFL);
}
