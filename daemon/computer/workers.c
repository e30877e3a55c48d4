#include "workers.h"

#include "clock.h"
#include "events.h"
#include "log.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    STACK_SIZE = 8 << 20, // not left to `ulimit -s`: a search can recurse once for each cell
    QUANTUM_MS = 10,
};

typedef struct {
    Workers *pool;
    pthread_t thread;
    pthread_cond_t has_work;
    ListNode in_idle;
    Searcher *searcher;
    Job *job;
    int64_t job_started;
} Worker;

struct Workers {
    JobKind kind;
    int max_threads;
    int thread_count;
    int doorbell; // an eventfd that wakes the loop
    struct event *on_doorbell;
    int job_count;         // neither finished nor cancelled
    atomic_int peer_count; // of those who have such a job

    pthread_mutex_t lock; // of the next four, of each job's in_queue, and of the peers' shares
    // The last to rest is the first to be woken, so a lone game stays with one Searcher and its
    // table.
    List idle;
    FairQueue waiting;
    List done;
    bool is_stopping;

    Worker workers[];
};

static JobShare *share_of(const Workers *pool, const Job *job)
{
    return &job->peer->job_shares[pool->kind];
}

int64_t workers_allowance_ms(int64_t think_ms, int threads, int peers, int own_jobs)
{
    int64_t parts = (int64_t)peers * own_jobs;
    return parts > threads ? think_ms * threads / parts : think_ms;
}

static bool should_stop(void *context, int percent)
{
    const Worker *worker = context;
    const Workers *pool = worker->pool;
    if (worker->job->think_ms == JOB_UNTIMED)
        return worker->job->is_cancelled;
    int64_t allowed =
        workers_allowance_ms(worker->job->think_ms, pool->max_threads, pool->peer_count,
                             share_of(pool, worker->job)->open_jobs);
    return worker->job->is_cancelled ||
           (clock_ms() - worker->job_started) * 100 >= allowed * percent;
}

static Job *wait_for_job(Worker *worker)
{
    Workers *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (fair_queue_is_empty(&pool->waiting) && !pool->is_stopping) {
        list_append(&pool->idle, &worker->in_idle);
        pthread_cond_wait(&worker->has_work, &pool->lock);
        list_remove(&worker->in_idle);
    }
    Job *job = CONTAINER_OF(fair_queue_take(&pool->waiting), Job, in_queue);
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void hand_back(Workers *pool, Job *job, int64_t spent_ms)
{
    pthread_mutex_lock(&pool->lock);
    share_of(pool, job)->share.used += 1 + spent_ms;
    list_append(&pool->done, &job->in_queue);
    pthread_mutex_unlock(&pool->lock);
    (void)eventfd_write(pool->doorbell, 1); // fails only if it is already ringing
}

static void *work(void *argument)
{
    Worker *worker = argument;
    while ((worker->job = wait_for_job(worker))) {
        worker->job_started = clock_ms();
        worker->job->run(worker->job, worker->searcher, (Budget){UINT64_MAX, should_stop, worker});
        hand_back(worker->pool, worker->job, clock_ms() - worker->job_started);
    }
    return NULL;
}

static void answer_doorbell(evutil_socket_t doorbell, short what, void *argument)
{
    (void)what, (void)argument;
    eventfd_t rings;
    (void)eventfd_read(doorbell, &rings); // it only wakes the loop; `done` says what there is
}

static void count_closed(Workers *pool, const Job *job)
{
    pool->job_count--;
    pool->peer_count -= --share_of(pool, job)->open_jobs == 0;
}

static void free_job(Job *job)
{
    job->peer->jobs--;
    free(job);
}

void workers_finish(Workers *workers, int64_t now)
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
            job->finish(job, now);
        }
        free_job(job);
    }
}

// Returns 0 or an error number. Signals stay with the loop's thread.
static int start_thread(Worker *worker)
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
        error = pthread_create(&worker->thread, &attributes, work, worker);
        (void)pthread_sigmask(SIG_SETMASK, &usual, NULL); // it has just worked
    }
    pthread_attr_destroy(&attributes);
    return error;
}

static void add_worker(Workers *pool)
{
    Worker *worker = &pool->workers[pool->thread_count];
    *worker = (Worker){.pool = pool,
                       .has_work = PTHREAD_COND_INITIALIZER,
                       .searcher = pool->kind == JOB_SEARCH ? searcher_new() : NULL};
    int error = worker->searcher || pool->kind != JOB_SEARCH ? start_thread(worker) : ENOMEM;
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
    workers->peer_count += share_of(workers, job)->open_jobs++ == 0;
    job->pool = workers;
    job->peer->jobs++;
    pthread_mutex_lock(&workers->lock);
    fair_queue_add(&workers->waiting, &share_of(workers, job)->share, &job->in_queue);
    wake_one(workers);
    pthread_mutex_unlock(&workers->lock);
    return true;
}

void workers_cancel(Job *job)
{
    Workers *workers = job->pool;
    Share *share = &share_of(workers, job)->share;
    count_closed(workers, job);
    job->is_cancelled = true;
    pthread_mutex_lock(&workers->lock);
    if (job->in_queue.list == &share->waiting) {
        fair_queue_remove(share, &job->in_queue);
        free_job(job);
    }
    pthread_mutex_unlock(&workers->lock);
}

int workers_job_count(const Workers *workers)
{
    return workers->job_count;
}

Workers *workers_new(struct event_base *base, JobKind kind, int max_threads)
{
    Workers *pool = malloc(sizeof *pool + (size_t)max_threads * sizeof(Worker));
    if (!pool)
        return NULL;
    *pool = (Workers){
        .kind = kind,
        .waiting.quantum = QUANTUM_MS,
        .max_threads = max_threads,
        .doorbell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    if (pool->doorbell >= 0)
        pool->on_doorbell =
            event_new(base, pool->doorbell, EV_READ | EV_PERSIST, answer_doorbell, NULL);
    if (pool->on_doorbell && event_add(pool->on_doorbell, NULL) == 0)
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
    workers_finish(workers, 0); // frees the cancelled
    events_free(workers->on_doorbell);
    if (workers->doorbell >= 0)
        close(workers->doorbell);
    free(workers);
}
