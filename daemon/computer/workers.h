// A pool of search threads. Call it from the loop's thread.
// schedule.h says in which order jobs run, and for how long.
//
// A thread and its search memory are allocated when a job first needs them.
#pragma once

#include "schedule.h"
#include "searcher.h"

#include <event2/event.h>
#include <stdatomic.h>

typedef struct Workers Workers;
typedef struct Job Job;

// Zeroed, it is for a job that limits itself: only cancelling stops that early.
typedef struct {
    uint64_t max_nodes; // if not 0
    // The rest is only for a short job.
    int64_t max_ms; // from its submission, if it has a thread to itself
    int64_t min_ms; // of CPU time, however many jobs of other classes wait
    // If not 0, a job whose allowance is already below min_ms when it starts gets this many nodes
    // instead, however long they take.
    uint64_t min_nodes;
} JobLimits;

// The first member of a block from malloc, which holds a copy of everything that `run` needs.
struct Job {
    void (*run)(Job *job, Searcher *searcher, Budget budget); // on a worker thread
    void (*finish)(Job *job); // on the loop's thread, later, unless it is cancelled
    Ticket ticket;
    JobLimits limits;

    // Private to the pool.
    Workers *pool;
    int64_t submitted_at;
    atomic_bool is_cancelled;
};

// Without `has_searchers`, jobs get a NULL Searcher. All jobs of a class must go to the same pool.
Workers *workers_new(struct event_base *base, int max_threads, bool has_searchers); // or NULL
void workers_free(Workers *workers); // every job must be finished or cancelled

// On success the pool owns the job, and frees it after `finish` or workers_cancel.
bool workers_submit(Workers *workers, Job *job);
void workers_cancel(Job *job);

// Calls `finish` on the jobs that are done. Each of them wakes the event loop.
void workers_finish(Workers *workers);

int workers_job_count(const Workers *workers); // running or queued
int workers_queued_count(const Workers *workers);
