// The computer's moves, analyses and puzzles. It moves and analyses at once on 3x3, and does
// everything else on a worker thread.
//
// The Computer owns the solved 3x3 game and the search threads. A Job works on a copy of the
// position. It is valid until its callback runs or it is cancelled, and then frees itself.
#pragma once

#include "attempt.h"
#include "game.h"
#include "peers.h"
#include "review.h"

#include <event2/event.h>

typedef struct Computer Computer;
typedef struct Job Job;

typedef void MoveReady(void *owner, int cell);
typedef void AdviceReady(void *owner, const Board *board, const Advice *advice,
                         const Review *review);                          // or NULL
typedef void PuzzleReady(void *owner, const Puzzle *puzzle, int rating); // NULL if none
typedef void JudgementReady(void *owner, const Judgement *judgement);

Computer *computer_new(struct event_base *base, int threads, int64_t think_ms); // or NULL
void computer_free(Computer *computer);

// Returns the Job that will call `ready`, or NULL if it has been called already. The time of every
// job is charged to `peer`.
Job *computer_move(Computer *computer, const Game *game, Peer *peer, MoveReady *ready, void *owner);

// Each sets *started to the Job that will call `ready`, unless that has been called already. They
// return false if no search could be started. `ready` gets a copy of the `review`, which only a
// request that is_review has, with one more note; and the request's rating.
bool computer_analyze(Computer *computer, const AdviceRequest *request, const Review *review,
                      bool is_awaited, Peer *peer, AdviceReady *ready, void *owner, Job **started);
bool computer_make_puzzle(Computer *computer, const PuzzleRequest *request, bool is_ahead,
                          Peer *peer, PuzzleReady *ready, void *owner, Job **started);
bool computer_judge(Computer *computer, const Puzzle *puzzle, int cell, Peer *peer,
                    JudgementReady *ready, void *owner, Job **started);

// Runs the callbacks of the jobs that are done.
void computer_finish_jobs(Computer *computer);

// Stops *job, if any, so that its callback never runs; and sets it to NULL.
void computer_cancel(Job **job);

uint32_t computer_job_count(const Computer *computer); // running or queued
uint32_t computer_queued_count(const Computer *computer);
