#include "thread.h"

#include <signal.h>

// Not left to `ulimit -s` or to the C library: a search can recurse once for each cell.
enum { STACK_SIZE = 8 << 20 };

int thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error)
        return error;
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    error = pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (!error)
        error = pthread_sigmask(SIG_SETMASK, &all, &usual); // a new thread inherits the mask
    if (!error) {
        error = pthread_create(thread, &attributes, run, argument);
        (void)pthread_sigmask(SIG_SETMASK, &usual, NULL); // it has just worked
    }
    pthread_attr_destroy(&attributes);
    return error;
}
