// Reads a blob of format 1. A game is written in today's format when it next changes.
//
// It has no mark and no checksum. Numbers are big-endian. In order, with their sizes in bytes:
//
//   width 1, height 1, in_a_row 1, seed 8, revision 4, round 4, x_seat 1, ending 1, winner 1
//   the draws of earlier rounds 4
//   for the host, then the guest: level 1, earlier wins 4, the name's size 1, the name, and for a
//   seated person the token 16
//   the number of moves in the opening 2 and in all 2, each move 2, and zeros as padding
#pragma once

#include "game.h"

// The rules that the blob begins with, valid or not.
Rules codec_v1_rules(const uint8_t *bytes, size_t size);

// Fills in a new game with those rules, which the caller owns. False if the blob is damaged.
bool codec_v1_decode(const uint8_t *bytes, size_t size, Game *game);
