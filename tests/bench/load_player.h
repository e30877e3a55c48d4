// One connection of the load generator: it plays whole 3x3 games, random moves against master, and
// checks every reply against a board of its own. A wrong reply ends the program.
// The generator owns every Player.
#pragma once

#include "board.h"
#include "frame.h"
#include "random.h"

// Only one request is in flight at a time.
typedef struct {
    int number;
    uint32_t request_id;
    Random random;
    uint64_t game_id; // 0 between games
    uint32_t revision;
    Mark mark;
    Board board;
} Player;

typedef enum { ANSWER_INCOMPLETE, ANSWER_RIGHT, ANSWER_ENDS_GAME } Answer;

void players_prepare(void);                          // once, before the others
bool player_ask(Player *player, FrameQueue *output); // false when out of memory
Answer player_check(Player *player, FrameQueue *input);
