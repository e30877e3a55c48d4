// Saved seats: one file each, seats/<game id>-XXXXXX in the user's state, with a line each for
// the address, the game's id, the token in hexadecimal, and the terminal that took the seat.
//
// A Seat with a file holds that file's lock, which keeps other terminals off it, until seat_close
// or seat_remove.
#pragma once

#include "address.h"
#include "bounds.h"

#include <stdio.h>

typedef struct {
    Address address;
    uint64_t game_id;
    uint8_t token[TOKEN_SIZE];
    FILE *file; // NULL if the seat is not saved
    char path[PATH_MAX];
} Seat;

typedef enum { SEAT_OPENED, SEAT_NONE, SEAT_IN_USE } SeatSearch;

// False leaves the cause in errno.
bool seat_save(Seat *seat);

// Opens the newest seat that no other terminal has: in that game, or in any for id 0. Of both
// seats in one game it prefers the one that this terminal took.
SeatSearch seat_open_newest(Seat *seat, uint64_t game_id);

void seat_close(Seat *seat);

// Closes it too. False if its file remains.
bool seat_remove(Seat *seat);
