// The search threads: the only code that knows of threads. Call it from the loop's thread.
//
// A pool shares its time between peers, and a peer's time between its jobs. A thread and its search
// memory are taken when a job first needs them.
#pragma once

#include "peers.h"
#include "searcher.h"

#include <event2/event.h>
#include <stdatomic.h>

typedef struct Workers Workers;
typedef struct Job Job;

enum { JOB_UNTIMED = -1 }; // for a job that bounds itself: only cancelling stops it early

// The first member of a block from malloc, which holds a copy of all that `run` needs.
struct Job {
    void (*run)(Job *job, Searcher *searcher, Budget budget); // on a worker's thread
    void (*finish)(Job *job,
                   int64_t now); // on the loop's thread, in a later turn, unless cancelled
    Peer *peer;                  // who pays for it
    int64_t think_ms;            // the most that it gets, or JOB_UNTIMED

    // The pool's own.
    Workers *pool;
    ListNode in_queue;
    atomic_bool is_cancelled;
};

// The jobs of a JOB_QUICK pool get no Searcher.
Workers *workers_new(struct event_base *base, JobKind kind, int max_threads); // or NULL
void workers_free(Workers *workers); // every job must be finished or cancelled

// On success the pool owns the job, and frees it after `finish` or workers_cancel.
bool workers_submit(Workers *workers, Job *job);
void workers_cancel(Job *job);

// Calls `finish` on the jobs that are done. Each of them wakes the event loop.
void workers_finish(Workers *workers, int64_t now);

int workers_job_count(const Workers *workers);

// How long one job may think while `peers` peers have jobs, and its own has `own_jobs`. So a queue
// of n drains in about log n times think_ms, and a running search gives way to those that follow.
int64_t workers_allowance_ms(int64_t think_ms, int threads, int peers, int own_jobs);
