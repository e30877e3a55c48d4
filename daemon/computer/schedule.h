// Which job a search thread runs next. No threads and no clock: the caller locks, and measures.
//
// Jobs wait in a two-level fair queue (hierarchical round robin): the classes take turns, and
// within a class the peers do. So a move or a hint never queues behind other peers' reviews and
// puzzles.
//
// A short job runs to its end, but gets less time when others wait. A long job counts its nodes and
// cannot be shortened, so it pauses after each slice, and its thread runs the short jobs that are
// due.
//
// A Schedule owns nothing.
#pragma once

#include "peers.h"

enum { SLICE_MS = 10 };

// A job's place in the schedule. Set the first two fields, and zero the rest.
typedef struct {
    Peer *peer; // who is charged for it
    JobClass job_class;
    JobClass turn; // the class in whose turn it runs
    ListNode in_queue;
} Ticket;

// In the queue of classes it is a share with one item: itself, until it is found empty.
typedef struct {
    FairQueue tickets;
    Share share;
    ListNode in_share;
} ClassQueue;

typedef struct {
    FairQueue classes;
    ClassQueue queues[JOB_CLASS_COUNT];
    int awaited_in_a_row;
} Schedule;

void schedule_init(Schedule *schedule);
void schedule_add(Schedule *schedule, Ticket *ticket);
bool schedule_remove(Ticket *ticket); // false if it was not waiting

// The next job, or NULL. With a `paused` long job, it is a short one or else that one again.
Ticket *schedule_take(Schedule *schedule, Ticket *paused);

// After each job or slice that was taken.
void schedule_charge(Schedule *schedule, const Ticket *ticket, int64_t cost_ms);

// A job's part of `left_ms`, the time until it is due, while `peers` peers have jobs and its own
// peer has `own_jobs`. Jobs that arrive together thus all finish when due, minimums aside.
int64_t schedule_allowance_ms(int64_t left_ms, int threads, int peers, int own_jobs);

// What is left of a job's `min_ms` while `class_peers` peers have jobs of its class.
int64_t schedule_minimum_ms(JobClass job_class, int64_t min_ms, int threads, int class_peers);

static inline bool job_class_is_long(JobClass job_class)
{
    return job_class >= JOB_AWAITED;
}

static inline JobShare *ticket_share(const Ticket *ticket)
{
    return &ticket->peer->job_shares[ticket->job_class];
}
