#include "computer.h"

#include "log.h"
#include "workers.h"

#include <stdlib.h>
#include <string.h>

struct Computer {
    Workers *workers;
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
    Board board;
    void *owner;
    Analysis analysis;
    AnalysisReady *ready;
} AnalysisJob;

Computer *computer_new(struct event_base *base, int threads, int64_t think_ms)
{
    Computer *computer = malloc(sizeof *computer);
    if (!computer)
        return NULL;
    computer->workers = workers_new(base, threads, think_ms);
    if (!computer->workers) {
        free(computer);
        return NULL;
    }
    oracle_solve(&computer->oracle);
    return computer;
}

void computer_free(Computer *computer)
{
    if (computer)
        workers_free(computer->workers);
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

static int move_without_search(const Board *board, Level level, Random random)
{
    return opponent_move(NULL, board, level == LEVEL_EASY ? LEVEL_EASY : LEVEL_CLASSIC, random);
}

static void run_move(Job *job, Searcher *searcher, Budget budget)
{
    MoveJob *move = (MoveJob *)job;
    move->cell = searcher_move(searcher, &move->board, move->level, move->random, budget);
}

static void finish_move(Job *job, int64_t now)
{
    MoveJob *move = (MoveJob *)job;
    if (!job->run)
        move->cell = move_without_search(&move->board, move->level, move->random);
    move->ready(move->owner, move->cell, now);
}

// Any other move skips the queue of searches. Classic plays a forced move as well as master does.
static bool needs_search(const Board *board, Level level)
{
    CellList forced;
    return level >= LEVEL_HARD && !opponent_forced_moves(board, &forced);
}

// Returns a copy of `draft` that the workers own, or NULL.
static Job *start(Computer *computer, const void *draft, size_t size)
{
    Job *search = malloc(size);
    if (search && workers_submit(computer->workers, memcpy(search, draft, size)))
        return search;
    free(search);
    return NULL;
}

Job *computer_move(Computer *computer, const Game *game, MoveReady *ready, void *owner, int64_t now)
{
    Board board;
    game_board(game, game->move_count, &board);
    Level level = game->players[SEAT_GUEST].level;
    Random random = random_for(game);
    if (rules_are_3x3(game->rules)) {
        ready(owner, opponent_move(&computer->oracle, &board, level, random), now);
        return NULL;
    }

    Job job = {.run = needs_search(&board, level) ? run_move : NULL, .finish = finish_move};
    MoveJob draft = {job, board, owner, level, random, NO_CELL, ready};
    Job *search = start(computer, &draft, sizeof draft);
    if (!search) {
        log_warn("cannot start a search: playing a move without one");
        ready(owner, move_without_search(&board, level, random), now);
    }
    return search;
}

static void run_analysis(Job *job, Searcher *searcher, Budget budget)
{
    AnalysisJob *analyzing = (AnalysisJob *)job;
    searcher_analyze(searcher, &analyzing->board, budget, &analyzing->analysis);
}

static void finish_analysis(Job *job, int64_t now)
{
    (void)now;
    AnalysisJob *analyzing = (AnalysisJob *)job;
    analyzing->ready(analyzing->owner, &analyzing->analysis);
}

Job *computer_analyze(Computer *computer, const Board *board, AnalysisReady *ready, void *owner)
{
    Job job = {.run = run_analysis, .finish = finish_analysis};
    AnalysisJob draft = {.job = job, .board = *board, .owner = owner, .ready = ready};
    if (rules_are_3x3(board->rules)) {
        oracle_analyze(&computer->oracle, board, &draft.analysis);
        ready(owner, &draft.analysis);
        return NULL;
    }
    Job *search = start(computer, &draft, sizeof draft);
    if (!search)
        ready(owner, NULL);
    return search;
}

void computer_finish_jobs(Computer *computer, int64_t now)
{
    workers_finish(computer->workers, now);
}

void computer_cancel(Computer *computer, Job **job)
{
    if (*job)
        workers_cancel(computer->workers, *job);
    *job = NULL;
}

uint32_t computer_job_count(const Computer *computer)
{
    return (uint32_t)workers_job_count(computer->workers);
}
