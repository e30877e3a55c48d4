#include "workers.h"

#include "clock.h"
#include "events.h"
#include "log.h"
#include "thread.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    // Neither level of the queue carries debt: a long search has only used time that was spare.
    PEER_QUANTUM_MS = 10,
    CLASS_QUANTUM_MS = 1000,
};

// A class is charged this multiple of its jobs' time. When every class is busy, moves get a second
// and then each of the others 50 ms, which is usually one job.
static const int CLASS_COST[JOB_CLASS_COUNT] = {
    [JOB_QUICK_MOVE] = 1, [JOB_MOVE] = 1, [JOB_ANALYSIS] = 20, [JOB_REVIEW] = 20};

// In the pool's queue of classes it is a share with one item: itself, until it is found empty.
typedef struct {
    FairQueue jobs;
    Share share;
    ListNode in_share;
} ClassQueue;

typedef struct {
    Workers *pool;
    pthread_t thread;
    pthread_cond_t has_work;
    ListNode in_idle;
    Searcher *searcher;
    Job *job;
    int64_t started_at;
    int64_t cpu_ms_at_start;
} Worker;

struct Workers {
    bool has_searchers;
    int max_threads;
    int thread_count;
    int wakeup_fd; // an eventfd that wakes the loop
    struct event *on_wakeup;
    int job_count;         // neither finished nor cancelled
    atomic_int peer_count; // with such a job, counted once for each class
    atomic_int queued_count;

    pthread_mutex_t lock; // guards the next five, each job's in_queue, and the peers' shares
    List idle;            // a stack, so that a lone game stays with one Searcher and its hash table
    FairQueue classes;
    ClassQueue queues[JOB_CLASS_COUNT];
    List done;
    bool is_stopping;

    Worker workers[];
};

static JobShare *share_of(const Job *job)
{
    return &job->peer->job_shares[job->job_class];
}

int64_t workers_allowance_ms(int64_t left_ms, int threads, int peers, int own_jobs)
{
    int64_t parts = (int64_t)peers * own_jobs;
    return parts > threads ? left_ms * threads / parts : left_ms;
}

static int64_t allowance_ms(const Worker *worker)
{
    const Job *job = worker->job;
    return workers_allowance_ms(job->submitted_at + job->limits.max_ms - worker->started_at,
                                worker->pool->max_threads, worker->pool->peer_count,
                                share_of(job)->open_jobs);
}

static bool is_cancelled(void *context, int percent)
{
    (void)percent;
    const Worker *worker = context;
    return worker->job->is_cancelled;
}

static bool is_out_of_time(void *context, int percent)
{
    const Worker *worker = context;
    return worker->job->is_cancelled ||
           ((clock_ms() - worker->started_at) * 100 >= allowance_ms(worker) * percent &&
            (clock_thread_cpu_ms() - worker->cpu_ms_at_start) * 100 >=
                worker->job->limits.min_ms * percent);
}

static Budget budget_for(Worker *worker)
{
    JobLimits limits = worker->job->limits;
    if (limits.min_nodes > 0 && allowance_ms(worker) < limits.min_ms)
        return (Budget){limits.min_nodes, is_cancelled, worker};
    return (Budget){UINT64_MAX, limits.max_ms > 0 ? is_out_of_time : is_cancelled, worker};
}

// The caller holds the lock.
static Job *take_job(Workers *pool)
{
    for (ListNode *next; (next = fair_queue_take(&pool->classes));) {
        ClassQueue *queue = CONTAINER_OF(next, ClassQueue, in_share);
        Job *job = CONTAINER_OF(fair_queue_take(&queue->jobs), Job, in_queue);
        if (job) {
            fair_queue_add(&pool->classes, &queue->share, &queue->in_share);
            pool->queued_count--;
            return job;
        }
    }
    return NULL;
}

static Job *wait_for_job(Worker *worker)
{
    Workers *pool = worker->pool;
    Job *job;
    pthread_mutex_lock(&pool->lock);
    while (!(job = take_job(pool)) && !pool->is_stopping) {
        list_append(&pool->idle, &worker->in_idle);
        pthread_cond_wait(&worker->has_work, &pool->lock);
        list_remove(&worker->in_idle);
    }
    pthread_mutex_unlock(&pool->lock);
    return job;
}

// The caller holds the lock.
static void enqueue(Workers *pool, Job *job)
{
    ClassQueue *queue = &pool->queues[job->job_class];
    fair_queue_add(&queue->jobs, &share_of(job)->share, &job->in_queue);
    fair_queue_add(&pool->classes, &queue->share, &queue->in_share);
    pool->queued_count++;
}

static void end_run(Workers *pool, Job *job, int64_t cost_ms)
{
    ClassQueue *queue = &pool->queues[job->job_class];
    pthread_mutex_lock(&pool->lock);
    bool is_done = !job->runs_again || job->is_cancelled;
    if (is_done)
        list_append(&pool->done, &job->in_queue);
    else
        enqueue(pool, job);
    fair_queue_charge(&queue->jobs, &share_of(job)->share, cost_ms);
    fair_queue_charge(&pool->classes, &queue->share, cost_ms * CLASS_COST[job->job_class]);
    pthread_mutex_unlock(&pool->lock);
    if (is_done)
        (void)eventfd_write(pool->wakeup_fd, 1); // fails only if it is already readable
}

static void *work(void *argument)
{
    Worker *worker = argument;
    while ((worker->job = wait_for_job(worker))) {
        worker->started_at = clock_ms();
        worker->cpu_ms_at_start = clock_thread_cpu_ms();
        worker->job->run(worker->job, worker->searcher, budget_for(worker));
        end_run(worker->pool, worker->job, 1 + clock_ms() - worker->started_at);
    }
    return NULL;
}

static void drain_wakeup(evutil_socket_t wakeup_fd, short what, void *argument)
{
    (void)what, (void)argument;
    eventfd_t count;
    (void)eventfd_read(wakeup_fd, &count); // it only wakes the loop; `done` says what there is
}

static void count_closed(Workers *pool, const Job *job)
{
    pool->job_count--;
    if (--share_of(job)->open_jobs == 0)
        pool->peer_count--;
}

static void free_job(Job *job)
{
    job->peer->jobs--;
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

    for (Job *job; (job = CONTAINER_OF(list_pop(&done), Job, in_queue));) {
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
    if (share_of(job)->open_jobs++ == 0)
        workers->peer_count++;
    job->pool = workers;
    job->submitted_at = clock_ms();
    job->peer->jobs++;
    pthread_mutex_lock(&workers->lock);
    enqueue(workers, job);
    wake_one(workers);
    pthread_mutex_unlock(&workers->lock);
    return true;
}

void workers_cancel(Job *job)
{
    Workers *workers = job->pool;
    Share *share = &share_of(job)->share;
    count_closed(workers, job);
    job->is_cancelled = true;
    pthread_mutex_lock(&workers->lock);
    if (job->in_queue.list == &share->items) {
        workers->queued_count--;
        fair_queue_remove(share, &job->in_queue);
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
        .classes.quantum = CLASS_QUANTUM_MS,
        .max_threads = max_threads,
        .wakeup_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    for (JobClass job_class = 0; job_class < JOB_CLASS_COUNT; job_class++)
        pool->queues[job_class].jobs.quantum = PEER_QUANTUM_MS;
    if (pool->wakeup_fd >= 0)
        pool->on_wakeup =
            event_new(base, pool->wakeup_fd, EV_READ | EV_PERSIST, drain_wakeup, NULL);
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
    }
    workers_finish(workers); // frees the cancelled jobs
    events_free(workers->on_wakeup);
    if (workers->wakeup_fd >= 0)
        close(workers->wakeup_fd);
    free(workers);
}
