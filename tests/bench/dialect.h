// What the load generator says to one kind of server, and what it accepts in return.
// The generator owns every Conversation. A wrong answer ends the program.
#pragma once

#include "board.h"
#include "frame.h"
#include "random.h"

// One connection's side of it. Only one request is under way at a time.
typedef struct {
    int number;
    uint32_t request_id;
    Random random;
    uint64_t game_id; // 0 between games
    uint32_t revision;
    Mark mark;
    Board board;
} Conversation;

typedef enum { ANSWER_INCOMPLETE, ANSWER_RIGHT, ANSWER_ENDS_GAME } Answer;

typedef struct {
    void (*prepare)(void);                                       // may be NULL
    bool (*ask)(Conversation *conversation, FrameQueue *output); // false when out of memory
    Answer (*check)(Conversation *conversation, FrameQueue *input);
} Dialect;

extern const Dialect GAME_DIALECT;  // whole 3x3 games: random moves against master
extern const Dialect REDIS_DIALECT; // SET, on one key for each connection
extern const Dialect ECHO_DIALECT;
