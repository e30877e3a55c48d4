#include "computer.h"

#include "log.h"
#include "workers.h"

#include <stdlib.h>
#include <string.h>

// A review of 40 moves should take about ten times --think-ms, but below this it misses mistakes.
enum { REVIEW_DIVISOR = 4, REVIEW_MIN_MS = 100 };

struct Computer {
    int64_t think_ms;
    Workers *searches;
    Workers *quick_moves; // these wait for no search, and the loop does not wait for them
    Oracle oracle;
};

typedef struct {
    Job job;
    Board board;
    void *owner;
    Level level;
    Random random;
    int cell;
    MoveReady *ready;
} MoveJob;

typedef struct {
    Job job;
    AnalysisTask task;
    void *owner;
    Analysis analysis;
    AnalysisReady *ready;
} AnalysisJob;

Computer *computer_new(struct event_base *base, int threads, int64_t think_ms)
{
    Computer *computer = malloc(sizeof *computer);
    if (!computer)
        return NULL;
    computer->searches = workers_new(base, JOB_SEARCH, threads);
    computer->quick_moves = workers_new(base, JOB_QUICK, 1);
    computer->think_ms = think_ms;
    if (!computer->searches || !computer->quick_moves) {
        computer_free(computer);
        return NULL;
    }
    oracle_solve(&computer->oracle);
    return computer;
}

void computer_free(Computer *computer)
{
    if (!computer)
        return;
    workers_free(computer->searches);
    workers_free(computer->quick_moves);
    free(computer);
}

// Derived from the position each time, rather than carried from move to move, so that neither an
// undo nor a restart changes what the computer plays.
static Random random_for(const Game *game)
{
    Random random = {game->seed};
    random_absorb(&random, game->round);
    for (int i = 0; i < game->move_count; i++)
        random_absorb(&random, game->moves[i]);
    return random;
}

static void run_move(Job *job, Searcher *searcher, Budget budget)
{
    MoveJob *move = (MoveJob *)job;
    move->cell = searcher ? searcher_move(searcher, &move->board, move->level, move->random, budget)
                          : opponent_move(NULL, &move->board, move->level, move->random);
}

static void finish_move(Job *job, int64_t now)
{
    MoveJob *move = (MoveJob *)job;
    move->ready(move->owner, move->cell, now);
}

// Returns a copy of `draft` that the workers own, or NULL.
static Job *start(Workers *workers, const void *draft, size_t size)
{
    Job *search = malloc(size);
    if (search && workers_submit(workers, memcpy(search, draft, size)))
        return search;
    free(search);
    return NULL;
}

Job *computer_move(Computer *computer, const Game *game, Peer *peer, MoveReady *ready, void *owner,
                   int64_t now)
{
    Board board;
    game_board(game, game->move_count, &board);
    Level level = game->players[SEAT_GUEST].level;
    Random random = random_for(game);
    if (rules_are_3x3(game->rules)) {
        ready(owner, opponent_move(&computer->oracle, &board, level, random), now);
        return NULL;
    }

    // The other levels count nodes, so that they are as strong on a busy daemon.
    int64_t think_ms = level == LEVEL_MASTER ? computer->think_ms : JOB_UNTIMED;
    Job job = {.run = run_move, .finish = finish_move, .peer = peer, .think_ms = think_ms};
    Workers *workers =
        opponent_needs_search(&board, level) ? computer->searches : computer->quick_moves;
    MoveJob draft = {job, board, owner, level, random, NO_CELL, ready};
    Job *search = start(workers, &draft, sizeof draft);
    if (!search) {
        log_warn("cannot start a search: playing a move without one");
        ready(owner, opponent_move(NULL, &board, level, random), now);
    }
    return search;
}

static void run_analysis(Job *job, Searcher *searcher, Budget budget)
{
    AnalysisJob *analyzing = (AnalysisJob *)job;
    const AnalysisTask *task = &analyzing->task;
    searcher_review(searcher, &task->board, task->has_sequel ? &task->sequel : NULL, budget,
                    &analyzing->analysis);
}

static void finish_analysis(Job *job, int64_t now)
{
    (void)now;
    AnalysisJob *analyzing = (AnalysisJob *)job;
    analyzing->ready(analyzing->owner, &analyzing->analysis);
}

static int64_t think_ms_for(const Computer *computer, const AnalysisTask *task)
{
    if (!task->is_review || computer->think_ms <= REVIEW_MIN_MS)
        return computer->think_ms;
    int64_t part = computer->think_ms / REVIEW_DIVISOR;
    return part > REVIEW_MIN_MS ? part : REVIEW_MIN_MS;
}

Job *computer_analyze(Computer *computer, const AnalysisTask *task, Peer *peer,
                      AnalysisReady *ready, void *owner)
{
    Job job = {.run = run_analysis,
               .finish = finish_analysis,
               .peer = peer,
               .think_ms = think_ms_for(computer, task)};
    AnalysisJob draft = {.job = job, .task = *task, .owner = owner, .ready = ready};
    if (rules_are_3x3(task->board.rules)) {
        oracle_analyze(&computer->oracle, &task->board, &draft.analysis);
        ready(owner, &draft.analysis);
        return NULL;
    }
    Job *search = start(computer->searches, &draft, sizeof draft);
    if (!search)
        ready(owner, NULL);
    return search;
}

void computer_finish_jobs(Computer *computer, int64_t now)
{
    workers_finish(computer->searches, now);
    workers_finish(computer->quick_moves, now);
}

void computer_cancel(Job **job)
{
    if (*job)
        workers_cancel(*job);
    *job = NULL;
}

uint32_t computer_job_count(const Computer *computer)
{
    return (uint32_t)(workers_job_count(computer->searches) +
                      workers_job_count(computer->quick_moves));
}
