// Starts the daemon's other threads.
#pragma once

#include <pthread.h>

// Returns 0 or an error number. The thread blocks every signal, so that they stay with the loop.
int thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
