// What holds each level between easy and master back, on boards other than 3x3. Constants only.
#pragma once

#include "level.h"

// A level plays as a person does: a few moves catch its eye, and it thinks about those.
typedef struct {
    int alertness;   // the percentage of moves in which it checks for threes, its own and others
    int temperature; // a move that is so much less urgent catches its eye e times less often
    int breadth;     // how many moves do; 0 for all that are worth a search
    int depth;       // how far it searches them; 0 to think as master does
    uint64_t nodes;
} Rung;

// Not for easy and classic, which opponent.h plays.
Rung ladder_rung(Level level);
