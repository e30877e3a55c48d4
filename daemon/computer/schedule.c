#include "schedule.h"

#include "numbers.h"

enum {
    // Neither level of the queue carries debt: a long search has only used time that was spare.
    PEER_QUANTUM_MS = 10,
    CLASS_QUANTUM_MS = 400,
    MOST_AWAITED_IN_A_ROW = 4, // that overtake the work done ahead
    // In a crowd of hints a quick answer is worth more than a deep one.
    ALL_HINTS_MS = 250,
    SHORTEST_HINT_MS = 8,
};

// A class is charged this multiple of its jobs' time. When every class is busy, moves get 400 ms,
// then hints 80 ms, awaited jobs 133 ms, and the work done ahead 20 ms.
static const int CLASS_COST[JOB_CLASS_COUNT] = {
    [JOB_QUICK_MOVE] = 1, [JOB_MOVE] = 1, [JOB_HINT] = 5, [JOB_AWAITED] = 3, [JOB_AHEAD] = 20};

void schedule_init(Schedule *schedule)
{
    *schedule = (Schedule){.classes.quantum = CLASS_QUANTUM_MS};
    for (JobClass job_class = 0; job_class < JOB_CLASS_COUNT; job_class++)
        schedule->queues[job_class].tickets.quantum = PEER_QUANTUM_MS;
}

static void add_class(Schedule *schedule, JobClass job_class)
{
    ClassQueue *queue = &schedule->queues[job_class];
    fair_queue_add(&schedule->classes, &queue->share, &queue->in_share);
}

void schedule_add(Schedule *schedule, Ticket *ticket)
{
    fair_queue_add(&schedule->queues[ticket->job_class].tickets, &ticket_share(ticket)->share,
                   &ticket->in_queue);
    add_class(schedule, ticket->job_class);
}

bool schedule_remove(Ticket *ticket)
{
    Share *share = &ticket_share(ticket)->share;
    bool is_waiting = ticket->in_queue.list == &share->items;
    if (is_waiting)
        fair_queue_remove(share, &ticket->in_queue);
    return is_waiting;
}

static Ticket *take_from_class(Schedule *schedule, JobClass job_class)
{
    return CONTAINER_OF(fair_queue_take(&schedule->queues[job_class].tickets), Ticket, in_queue);
}

// A thread holds one long job at a time, so the two long classes share their turns. A paused job
// thus speeds up while an awaited one waits for it to end: priority inheritance.
static Ticket *take_long_job(Schedule *schedule, JobClass turn, Ticket *paused)
{
    if (fair_queue_is_empty(&schedule->queues[turn].tickets))
        return paused && paused->job_class == turn ? paused : NULL;
    if (paused)
        return paused;
    bool is_ahead_due = schedule->awaited_in_a_row >= MOST_AWAITED_IN_A_ROW;
    Ticket *ticket = take_from_class(schedule, is_ahead_due ? JOB_AHEAD : JOB_AWAITED);
    if (!ticket)
        ticket = take_from_class(schedule, is_ahead_due ? JOB_AWAITED : JOB_AHEAD);
    if (ticket && ticket->job_class == JOB_AHEAD)
        schedule->awaited_in_a_row = 0;
    else if (ticket && !is_ahead_due)
        schedule->awaited_in_a_row++;
    return ticket;
}

Ticket *schedule_take(Schedule *schedule, Ticket *paused)
{
    if (paused)
        add_class(schedule, paused->job_class);
    for (ListNode *next; (next = fair_queue_take(&schedule->classes));) {
        JobClass turn = (JobClass)(CONTAINER_OF(next, ClassQueue, in_share) - schedule->queues);
        Ticket *ticket = job_class_is_long(turn) ? take_long_job(schedule, turn, paused)
                                                 : take_from_class(schedule, turn);
        if (ticket) {
            add_class(schedule, turn);
            ticket->turn = turn;
            return ticket;
        }
    }
    return NULL;
}

void schedule_charge(Schedule *schedule, const Ticket *ticket, int64_t cost_ms)
{
    fair_queue_charge(&schedule->queues[ticket->job_class].tickets, &ticket_share(ticket)->share,
                      cost_ms);
    fair_queue_charge(&schedule->classes, &schedule->queues[ticket->turn].share,
                      cost_ms * CLASS_COST[ticket->turn]);
}

int64_t schedule_allowance_ms(int64_t left_ms, int threads, int peers, int own_jobs)
{
    int64_t parts = (int64_t)peers * own_jobs;
    return parts > threads ? left_ms * threads / parts : left_ms;
}

int64_t schedule_minimum_ms(JobClass job_class, int64_t min_ms, int threads, int class_peers)
{
    if (job_class != JOB_HINT)
        return min_ms;
    int64_t part = schedule_allowance_ms(ALL_HINTS_MS, threads, class_peers, 1);
    return at_most(at_least(part, SHORTEST_HINT_MS), min_ms);
}
