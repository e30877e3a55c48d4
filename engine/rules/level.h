// How strongly the computer plays. A game records its level; levels/ gives each one its moves.
#pragma once

// Stored games hold these numbers, so they never change.
typedef enum { LEVEL_EASY = 1, LEVEL_CLASSIC, LEVEL_HARD, LEVEL_MASTER } Level;
