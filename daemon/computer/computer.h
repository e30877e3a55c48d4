// The computer's moves and analyses: 3x3 at once, other boards on a worker thread.
//
// The Computer owns the solved 3x3 game and the search threads. A Job works on a copy of the
// position. It is valid until its callback runs or it is cancelled, and then frees itself.
#pragma once

#include "analysis.h"
#include "game.h"
#include "peers.h"

#include <event2/event.h>

typedef struct Computer Computer;
typedef struct Job Job;

typedef struct {
    Board board;
    bool is_review; // one position of many: less time, and a queue of its own
    bool has_sequel;
    Sequel sequel;
} AnalysisTask;

typedef void MoveReady(void *owner, int cell, int64_t now);
typedef void AnalysisReady(void *owner, const Analysis *analysis);

Computer *computer_new(struct event_base *base, int threads, int64_t think_ms); // or NULL
void computer_free(Computer *computer);

// Each returns the Job that will call `ready`, or NULL if it has been called already. Its time is
// charged to `peer`. An analysis is NULL if no search could be started.
Job *computer_move(Computer *computer, const Game *game, Peer *peer, MoveReady *ready, void *owner,
                   int64_t now);
Job *computer_analyze(Computer *computer, const AnalysisTask *task, Peer *peer,
                      AnalysisReady *ready, void *owner);

// Runs the callbacks of the jobs that are done.
void computer_finish_jobs(Computer *computer, int64_t now);

// Stops *job, if any, so that its callback never runs; and sets it to NULL.
void computer_cancel(Job **job);

uint32_t computer_job_count(const Computer *computer); // running or queued
uint32_t computer_queued_count(const Computer *computer);
