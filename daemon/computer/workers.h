// The search threads: the only code that knows of threads. Call it from the loop's thread.
//
// Jobs run in the order they came, and each gets less time while others wait. A thread and its
// search memory are taken when a job first needs them.
#pragma once

#include "list.h"
#include "searcher.h"

#include <event2/event.h>
#include <stdatomic.h>

typedef struct Workers Workers;
typedef struct Job Job;

// The first member of a block from malloc, which holds a copy of all that `run` needs.
struct Job {
    void (*run)(Job *job, Searcher *searcher, Budget budget); // on a worker's thread; may be NULL
    void (*finish)(Job *job,
                   int64_t now); // on the loop's thread, in a later turn, unless cancelled

    // The pool's own.
    ListNode in_queue;
    atomic_bool is_cancelled;
};

Workers *workers_new(struct event_base *base, int max_threads, int64_t think_ms); // or NULL
void workers_free(Workers *workers); // every job must be finished or cancelled

// On success the pool owns the job, and frees it after `finish` or workers_cancel.
bool workers_submit(Workers *workers, Job *job);
void workers_cancel(Workers *workers, Job *job);

// Calls `finish` on the jobs that are done. Each of them wakes the event loop.
void workers_finish(Workers *workers, int64_t now);

int workers_job_count(const Workers *workers);
