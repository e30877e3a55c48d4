#include "computer.h"

#include "log.h"
#include "workers.h"

#include <stdlib.h>
#include <string.h>

struct Computer {
    Workers *workers;
    Oracle oracle;
};

struct Search {
    Job job;
    Board board;
    void *owner;
};

typedef struct {
    Search search;
    Level level;
    Random random;
    int cell;
    MoveReady *ready;
} MoveSearch;

typedef struct {
    Search search;
    Analysis analysis;
    AnalysisReady *ready;
} AnalysisSearch;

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

// Not a running state, so that neither an undo nor a restart changes what the computer plays.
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
    MoveSearch *move = (MoveSearch *)job;
    move->cell = searcher_move(searcher, &move->search.board, move->level, move->random, budget);
}

static void finish_move(Job *job)
{
    MoveSearch *move = (MoveSearch *)job;
    if (!job->run)
        move->cell = move_without_search(&move->search.board, move->level, move->random);
    move->ready(move->search.owner, move->cell);
}

// The others need not queue behind searches: classic plays a forced move as well as master does.
static bool needs_search(const Board *board, Level level)
{
    CellList forced;
    return level >= LEVEL_HARD && !opponent_forced_moves(board, &forced);
}

// Returns a copy of `draft` that the workers own, or NULL.
static Search *start(Computer *computer, const void *draft, size_t size)
{
    Search *search = malloc(size);
    if (search && workers_submit(computer->workers, memcpy(search, draft, size)))
        return search;
    free(search);
    return NULL;
}

Search *computer_move(Computer *computer, const Game *game, MoveReady *ready, void *owner)
{
    Board board;
    game_board(game, game->move_count, &board);
    Level level = game->players[SEAT_GUEST].level;
    Random random = random_for(game);
    if (rules_are_3x3(game->rules)) {
        ready(owner, opponent_move(&computer->oracle, &board, level, random));
        return NULL;
    }

    Job job = {.run = needs_search(&board, level) ? run_move : NULL, .finish = finish_move};
    MoveSearch draft = {{job, board, owner}, level, random, NO_CELL, ready};
    Search *search = start(computer, &draft, sizeof draft);
    if (!search) {
        log_warn("cannot start a search: playing a move without one");
        ready(owner, move_without_search(&board, level, random));
    }
    return search;
}

static void run_analysis(Job *job, Searcher *searcher, Budget budget)
{
    AnalysisSearch *question = (AnalysisSearch *)job;
    searcher_analyze(searcher, &question->search.board, budget, &question->analysis);
}

static void finish_analysis(Job *job)
{
    AnalysisSearch *question = (AnalysisSearch *)job;
    question->ready(question->search.owner, &question->analysis);
}

Search *computer_analyze(Computer *computer, const Board *board, AnalysisReady *ready, void *owner)
{
    Job job = {.run = run_analysis, .finish = finish_analysis};
    AnalysisSearch draft = {.search = {job, *board, owner}, .ready = ready};
    if (rules_are_3x3(board->rules)) {
        oracle_analyze(&computer->oracle, board, &draft.analysis);
        ready(owner, &draft.analysis);
        return NULL;
    }
    Search *search = start(computer, &draft, sizeof draft);
    if (!search)
        ready(owner, NULL);
    return search;
}

void computer_cancel(Computer *computer, Search **search)
{
    if (*search)
        workers_cancel(computer->workers, &(*search)->job);
    *search = NULL;
}

uint32_t computer_search_count(const Computer *computer)
{
    return (uint32_t)workers_job_count(computer->workers);
}
