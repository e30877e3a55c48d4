#include "workers.h"

#include "clock.h"
#include "events.h"
#include "log.h"
#include "thread.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Workers *pool;
    pthread_t thread;
    pthread_cond_t has_work;
    ListNode in_idle;
    Searcher *searcher;
    Searcher *long_searcher; // so that a short job can run while a long one is paused
} Worker;

// A job while a worker runs it.
typedef struct {
    Worker *worker;
    Job *job;
    int64_t started_at; // of a long job's latest slice
    int64_t cpu_ms_at_start;
} Run;

struct Workers {
    bool has_searchers;
    int max_threads;
    int thread_count;
    int wakeup[2]; // a pipe that wakes the loop
    struct event *on_wakeup;
    int job_count;                           // neither finished nor cancelled
    atomic_int peer_counts[JOB_CLASS_COUNT]; // with such a job
    atomic_int queued_count;

    pthread_mutex_t lock; // guards the next four, each job's ticket, and the peers' shares
    List idle;            // a stack, so that a lone game stays with one Searcher and its hash table
    Schedule schedule;
    List done;
    bool is_stopping;

    Worker workers[];
};

static int64_t allowance_ms(const Run *run)
{
    const Job *job = run->job;
    int peers = 0;
    for (JobClass job_class = 0; job_class < JOB_CLASS_COUNT; job_class++)
        peers += job->pool->peer_counts[job_class];
    return schedule_allowance_ms(job->submitted_at + job->limits.max_ms - run->started_at,
                                 job->pool->max_threads, peers,
                                 ticket_share(&job->ticket)->open_jobs);
}

static int64_t minimum_ms(const Job *job)
{
    JobClass job_class = job->ticket.job_class;
    return schedule_minimum_ms(job_class, job->limits.min_ms, job->pool->max_threads,
                               job->pool->peer_counts[job_class]);
}

static bool is_cancelled(void *context, int percent)
{
    (void)percent;
    const Run *run = context;
    return run->job->is_cancelled;
}

static bool is_out_of_time(void *context, int percent)
{
    const Run *run = context;
    return run->job->is_cancelled ||
           ((clock_ms() - run->started_at) * 100 >= allowance_ms(run) * percent &&
            (clock_thread_cpu_ms() - run->cpu_ms_at_start) * 100 >= minimum_ms(run->job) * percent);
}

static Budget budget_for(Run *run)
{
    JobLimits limits = run->job->limits;
    if (limits.min_nodes > 0 && allowance_ms(run) < limits.min_ms)
        return (Budget){limits.min_nodes, is_cancelled, run};
    return (Budget){limits.max_nodes > 0 ? limits.max_nodes : UINT64_MAX,
                    limits.max_ms > 0 ? is_out_of_time : is_cancelled, run};
}

// The caller holds the lock.
static Job *take_job(Workers *pool, Job *paused)
{
    Ticket *ticket = schedule_take(&pool->schedule, paused ? &paused->ticket : NULL);
    Job *job = CONTAINER_OF(ticket, Job, ticket);
    if (job && job != paused)
        pool->queued_count--;
    return job;
}

static Job *wait_for_job(Worker *worker)
{
    Workers *pool = worker->pool;
    Job *job;
    pthread_mutex_lock(&pool->lock);
    while (!(job = take_job(pool, NULL)) && !pool->is_stopping) {
        list_append(&pool->idle, &worker->in_idle);
        pthread_cond_wait(&worker->has_work, &pool->lock);
        list_remove(&worker->in_idle);
    }
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void end_run(const Run *run)
{
    Workers *pool = run->worker->pool;
    Ticket *ticket = &run->job->ticket;
    int64_t cost_ms = 1 + clock_ms() - run->started_at;
    pthread_mutex_lock(&pool->lock);
    schedule_charge(&pool->schedule, ticket, cost_ms);
    list_append(&pool->done, &ticket->in_queue);
    pthread_mutex_unlock(&pool->lock);
    if (write(pool->wakeup[1], "", 1) < 0 && errno != EAGAIN) // a full pipe wakes it too
        log_error("cannot wake the loop: %s", strerror(errno));
}

static void run_whole(Worker *worker, Job *job)
{
    Run run = {worker, job, clock_ms(), clock_thread_cpu_ms()};
    job->run(job, worker->searcher, budget_for(&run));
    end_run(&run);
}

// A long job's search polls this, and so is paused while the short jobs run on top of its stack.
static bool pause_after_slice(void *context, int percent)
{
    Run *run = context;
    Workers *pool = run->worker->pool;
    int64_t cost_ms = clock_ms() - run->started_at;
    if (cost_ms >= SLICE_MS) {
        pthread_mutex_lock(&pool->lock);
        schedule_charge(&pool->schedule, &run->job->ticket, cost_ms);
        for (Job *job; !run->job->is_cancelled && (job = take_job(pool, run->job)) != run->job;) {
            pthread_mutex_unlock(&pool->lock);
            run_whole(run->worker, job);
            pthread_mutex_lock(&pool->lock);
        }
        pthread_mutex_unlock(&pool->lock);
        run->started_at = clock_ms();
    }
    return is_cancelled(run, percent);
}

static void run_in_slices(Worker *worker, Job *job)
{
    Run run = {worker, job, .started_at = clock_ms()};
    Budget budget = budget_for(&run);
    budget.should_stop = pause_after_slice;
    job->run(job, worker->long_searcher, budget);
    end_run(&run);
}

static void *work(void *argument)
{
    Worker *worker = argument;
    for (Job *job; (job = wait_for_job(worker));) {
        bool is_long = job_class_is_long(job->ticket.job_class);
        if (is_long && !worker->long_searcher)
            worker->long_searcher = searcher_new();
        if (is_long && worker->long_searcher)
            run_in_slices(worker, job);
        else
            run_whole(worker, job);
    }
    return NULL;
}

static void drain_wakeup(evutil_socket_t wakeup_fd, short what, void *argument)
{
    (void)what, (void)argument;
    char bytes[256]; // they only wake the loop; `done` says what there is
    while (read(wakeup_fd, bytes, sizeof bytes) == sizeof bytes)
        continue;
}

static void count_closed(Workers *pool, const Job *job)
{
    pool->job_count--;
    if (--ticket_share(&job->ticket)->open_jobs == 0)
        pool->peer_counts[job->ticket.job_class]--;
}

static void free_job(Job *job)
{
    job->ticket.peer->jobs--;
    free(job);
}

void workers_finish(Workers *workers)
{
    List done = {0};
    if (workers->thread_count == 0)
        return;
    pthread_mutex_lock(&workers->lock);
    while (workers->done.first)
        list_append(&done, workers->done.first);
    pthread_mutex_unlock(&workers->lock);

    for (Job *job; (job = CONTAINER_OF(list_pop(&done), Job, ticket.in_queue));) {
        if (!job->is_cancelled) {
            count_closed(workers, job);
            job->finish(job);
        }
        free_job(job);
    }
}

static void add_worker(Workers *pool)
{
    Worker *worker = &pool->workers[pool->thread_count];
    *worker = (Worker){.pool = pool,
                       .has_work = PTHREAD_COND_INITIALIZER,
                       .searcher = pool->has_searchers ? searcher_new() : NULL};
    int error = worker->searcher || !pool->has_searchers
                    ? thread_start(&worker->thread, work, worker)
                    : ENOMEM;
    if (!error) {
        pool->thread_count++;
        return;
    }
    log_warn("cannot start a search thread: %s", strerror(error));
    if (worker->searcher)
        searcher_free(worker->searcher);
}

// The caller holds the lock.
static void wake_one(Workers *pool)
{
    Worker *worker = CONTAINER_OF(pool->idle.last, Worker, in_idle);
    if (worker) {
        list_remove(&worker->in_idle);
        pthread_cond_signal(&worker->has_work);
    }
}

bool workers_submit(Workers *workers, Job *job)
{
    if (workers->job_count >= workers->thread_count && workers->thread_count < workers->max_threads)
        add_worker(workers);
    if (workers->thread_count == 0)
        return false;

    workers->job_count++;
    if (ticket_share(&job->ticket)->open_jobs++ == 0)
        workers->peer_counts[job->ticket.job_class]++;
    job->pool = workers;
    job->submitted_at = clock_ms();
    job->ticket.peer->jobs++;
    pthread_mutex_lock(&workers->lock);
    schedule_add(&workers->schedule, &job->ticket);
    workers->queued_count++;
    wake_one(workers);
    pthread_mutex_unlock(&workers->lock);
    return true;
}

void workers_cancel(Job *job)
{
    Workers *workers = job->pool;
    count_closed(workers, job);
    job->is_cancelled = true;
    pthread_mutex_lock(&workers->lock);
    if (schedule_remove(&job->ticket)) {
        workers->queued_count--;
        free_job(job);
    }
    pthread_mutex_unlock(&workers->lock);
}

int workers_job_count(const Workers *workers)
{
    return workers->job_count;
}

int workers_queued_count(const Workers *workers)
{
    return workers->queued_count;
}

Workers *workers_new(struct event_base *base, int max_threads, bool has_searchers)
{
    Workers *pool = malloc(sizeof *pool + (size_t)max_threads * sizeof(Worker));
    if (!pool)
        return NULL;
    *pool = (Workers){
        .has_searchers = has_searchers,
        .max_threads = max_threads,
        .wakeup = {-1, -1},
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    schedule_init(&pool->schedule);
    if (pipe(pool->wakeup) == 0 && evutil_make_socket_nonblocking(pool->wakeup[0]) == 0 &&
        evutil_make_socket_nonblocking(pool->wakeup[1]) == 0)
        pool->on_wakeup =
            event_new(base, pool->wakeup[0], EV_READ | EV_PERSIST, drain_wakeup, NULL);
    if (pool->on_wakeup && event_add(pool->on_wakeup, NULL) == 0)
        return pool;
    workers_free(pool);
    return NULL;
}

void workers_free(Workers *workers)
{
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->is_stopping = true;
    while (workers->idle.last)
        wake_one(workers);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->thread_count; i++) {
        pthread_join(workers->workers[i].thread, NULL);
        searcher_free(workers->workers[i].searcher);
        searcher_free(workers->workers[i].long_searcher);
    }
    workers_finish(workers); // frees the cancelled jobs
    events_free(workers->on_wakeup);
    for (int end = 0; end < 2 && workers->wakeup[end] >= 0; end++)
        close(workers->wakeup[end]);
    free(workers);
}
