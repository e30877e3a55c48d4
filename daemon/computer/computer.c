#include "computer.h"

#include "ladder.h"
#include "log.h"
#include "maker.h"
#include "numbers.h"
#include "workers.h"

#include <stdlib.h>
#include <string.h>

enum {
    NODES_PER_MS = 1200, // about what one core of a small server searches
    SHORT_THINK_MS = 200,
    HINT_MIN_MS = 100,
    // In a crowd master searches this multiple of level 11's nodes, which is about two more steps
    // of the ladder, and lets one thread answer 50 players in about 2 s.
    MASTER_MIN_NODES_FACTOR = 6,
    MASTER_MIN_MS = 50, // somewhat longer than those nodes take
    LARGEST_PUZZLE_TOLERANCE = 4,
};

struct Computer {
    int64_t think_ms;
    Workers *searches;
    Workers *quick_moves; // moves without a search, which must not wait behind one
    Oracle oracle;
    List open_puzzles; // the PuzzleJobs that will take any suitable puzzle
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
    AdviceRequest request;
    Review review;
    void *owner;
    Advice advice;
    AdviceReady *ready;
} AnalysisJob;

typedef struct {
    Job job;
    const Oracle *oracle;
    PuzzleRequest request;
    void *owner;
    bool is_found;
    Puzzle puzzle;
    PuzzleReady *ready;
    ListNode in_open;
    int tolerance; // of another request's puzzle, in steps of difficulty
} PuzzleJob;

typedef struct {
    Job job;
    Puzzle puzzle;
    int cell;
    void *owner;
    Judgement judgement;
    JudgementReady *ready;
} AttemptJob;

Computer *computer_new(struct event_base *base, int threads, int64_t think_ms)
{
    Computer *computer = calloc(1, sizeof *computer);
    if (!computer)
        return NULL;
    computer->searches = workers_new(base, threads, true);
    computer->quick_moves = workers_new(base, 1, false);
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

static void finish_move(Job *job)
{
    MoveJob *move = (MoveJob *)job;
    move->ready(move->owner, move->cell);
}

// Returns a copy of `job`, which the pool owns, or NULL.
static Job *submit_copy(Computer *computer, const Job *job, size_t size)
{
    Workers *pool =
        job->ticket.job_class == JOB_QUICK_MOVE ? computer->quick_moves : computer->searches;
    Job *copy = malloc(size);
    if (copy && workers_submit(pool, memcpy(copy, job, size)))
        return copy;
    free(copy);
    return NULL;
}

static JobLimits move_limits(const Computer *computer, Level level)
{
    if (level != LEVEL_MASTER) // these count their own nodes, and are as strong on a busy daemon
        return (JobLimits){0};
    if (computer->think_ms <= MASTER_MIN_MS)
        return (JobLimits){.max_ms = computer->think_ms, .min_ms = computer->think_ms};
    return (JobLimits){.max_ms = computer->think_ms,
                       .min_ms = MASTER_MIN_MS,
                       .min_nodes = MASTER_MIN_NODES_FACTOR * LADDER[LEVEL_MASTER - 1].nodes};
}

Job *computer_move(Computer *computer, const Game *game, Peer *peer, MoveReady *ready, void *owner)
{
    Board board;
    game_board(game, game->move_count, &board);
    Level level = game->players[SEAT_GUEST].level;
    Random random = random_for(game);
    if (rules_are_3x3(game->rules)) {
        ready(owner, opponent_move(&computer->oracle, &board, level, random));
        return NULL;
    }

    Job job = {
        .run = run_move,
        .finish = finish_move,
        .ticket = {.peer = peer,
                   .job_class = opponent_needs_search(&board, level) ? JOB_MOVE : JOB_QUICK_MOVE},
        .limits = move_limits(computer, level)};
    MoveJob move = {job, board, owner, level, random, NO_CELL, ready};
    Job *search = submit_copy(computer, &move.job, sizeof move);
    if (!search) {
        log_warn("cannot start a search: playing a move without one");
        ready(owner, opponent_move(NULL, &board, level, random));
    }
    return search;
}

// Counted in nodes, so that a review repeats, and agrees with the analysis board and the puzzles.
// They take half of --think-ms, or more of a short one, with which a review would miss mistakes.
static uint64_t analysis_nodes(const Computer *computer)
{
    int64_t think_ms = computer->think_ms;
    return (uint64_t)at_least(think_ms / 2, at_most(think_ms, SHORT_THINK_MS)) * NODES_PER_MS;
}

static JobLimits hint_limits(const Computer *computer, uint64_t max_nodes)
{
    return (JobLimits){.max_nodes = max_nodes,
                       .max_ms = computer->think_ms,
                       .min_ms = at_most(HINT_MIN_MS, computer->think_ms)};
}

static void run_analysis(Job *job, Searcher *searcher, Budget budget)
{
    AnalysisJob *analyzing = (AnalysisJob *)job;
    advice_search(searcher, &analyzing->request, budget, &analyzing->advice);
}

static void finish_analysis(Job *job)
{
    AnalysisJob *analyzing = (AnalysisJob *)job;
    bool is_review = analyzing->request.is_review;
    if (is_review && analyzing->advice.has_played)
        review_add_note(&analyzing->review, &analyzing->advice);
    analyzing->ready(analyzing->owner, &analyzing->request.board, &analyzing->advice,
                     is_review ? &analyzing->review : NULL);
}

bool computer_analyze(Computer *computer, const AdviceRequest *request, const Review *review,
                      bool is_awaited, Peer *peer, AdviceReady *ready, void *owner, Job **started)
{
    uint64_t nodes = analysis_nodes(computer);
    Job job = {.run = run_analysis,
               .finish = finish_analysis,
               .ticket = {.peer = peer, .job_class = JOB_HINT},
               .limits = hint_limits(computer, request->candidates > 1 ? nodes : 0)};
    if (request->is_review) {
        job.ticket.job_class = is_awaited ? JOB_AWAITED : JOB_AHEAD;
        job.limits = (JobLimits){.max_nodes = nodes};
    }
    AnalysisJob analyzing = {job, *request, *review, owner, .ready = ready};
    if (rules_are_3x3(request->board.rules)) {
        advice_look_up(&computer->oracle, request, &analyzing.advice);
        finish_analysis(&analyzing.job);
        return true;
    }
    *started = submit_copy(computer, &analyzing.job, sizeof analyzing);
    return *started != NULL;
}

static void run_puzzle(Job *job, Searcher *searcher, Budget budget)
{
    PuzzleJob *making = (PuzzleJob *)job;
    making->is_found =
        maker_make_puzzle(searcher, making->oracle, &making->request, budget, &making->puzzle);
}

// Request coalescing. A puzzle cannot be shortened, so a crowd would wait for one search each.
// A player who waits accepts a little more with each puzzle that goes by.
static void share_puzzle(const PuzzleJob *made, const List *open_puzzles)
{
    for (ListNode *node = open_puzzles->first; node;) {
        PuzzleJob *other = CONTAINER_OF(node, PuzzleJob, in_open);
        node = node->next;
        if (maker_puzzle_suits(&made->puzzle, &made->request, &other->request, other->tolerance)) {
            other->ready(other->owner, &made->puzzle, other->request.rating);
            computer_cancel(&(Job *){&other->job});
        } else if (other->job.ticket.job_class == JOB_AWAITED) {
            other->tolerance += other->tolerance < LARGEST_PUZZLE_TOLERANCE;
        }
    }
}

static void finish_puzzle(Job *job)
{
    PuzzleJob *making = (PuzzleJob *)job;
    const List *open_puzzles = making->in_open.list;
    list_remove(&making->in_open);
    making->ready(making->owner, making->is_found ? &making->puzzle : NULL, making->request.rating);
    if (making->is_found && open_puzzles)
        share_puzzle(making, open_puzzles);
}

bool computer_make_puzzle(Computer *computer, const PuzzleRequest *request, bool is_ahead,
                          Peer *peer, PuzzleReady *ready, void *owner, Job **started)
{
    Job job = {.run = run_puzzle,
               .finish = finish_puzzle,
               .ticket = {.peer = peer, .job_class = is_ahead ? JOB_AHEAD : JOB_AWAITED},
               .limits = {.max_nodes = analysis_nodes(computer)}};
    if (rules_are_3x3(request->board.rules))
        job.ticket.job_class = JOB_HINT; // it takes a few milliseconds
    PuzzleJob making = {job, &computer->oracle, *request, owner, .ready = ready, .tolerance = 1};
    *started = submit_copy(computer, &making.job, sizeof making);
    bool is_open = !request->is_seeded && !request->is_posed && job.ticket.job_class != JOB_HINT;
    if (*started && is_open)
        list_append(&computer->open_puzzles, &((PuzzleJob *)*started)->in_open);
    return *started != NULL;
}

static void run_attempt(Job *job, Searcher *searcher, Budget budget)
{
    AttemptJob *attempt = (AttemptJob *)job;
    attempt_judge(searcher, &attempt->puzzle, attempt->cell, budget, &attempt->judgement);
}

static void finish_attempt(Job *job)
{
    AttemptJob *attempt = (AttemptJob *)job;
    attempt->ready(attempt->owner, &attempt->judgement);
}

bool computer_judge(Computer *computer, const Puzzle *puzzle, int cell, Peer *peer,
                    JudgementReady *ready, void *owner, Job **started)
{
    Job job = {.run = run_attempt,
               .finish = finish_attempt,
               .ticket = {.peer = peer, .job_class = JOB_HINT},
               .limits = hint_limits(computer, analysis_nodes(computer))};
    AttemptJob attempt = {
        .job = job, .puzzle = *puzzle, .cell = cell, .owner = owner, .ready = ready};
    *started = submit_copy(computer, &attempt.job, sizeof attempt);
    return *started != NULL;
}

void computer_finish_jobs(Computer *computer)
{
    workers_finish(computer->searches);
    workers_finish(computer->quick_moves);
}

void computer_cancel(Job **job)
{
    if (*job && (*job)->run == run_puzzle)
        list_remove(&((PuzzleJob *)*job)->in_open);
    if (*job)
        workers_cancel(*job);
    *job = NULL;
}

uint32_t computer_job_count(const Computer *computer)
{
    return (uint32_t)(workers_job_count(computer->searches) +
                      workers_job_count(computer->quick_moves));
}

uint32_t computer_queued_count(const Computer *computer)
{
    return (uint32_t)(workers_queued_count(computer->searches) +
                      workers_queued_count(computer->quick_moves));
}
