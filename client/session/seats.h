// Saved seats: one file each, seats/<game id>-XXXXXX in the user's state, with a line each for
//
//   the daemon's address
//   the game's id
//   the token, in hexadecimal
//   the terminal that took the seat
//   the identity of the daemon's store, in decimal; 0 if it is not known
//   the last round whose end the player has seen, or 0
//   when the seat was retired, in seconds since 1970; 0 if it is not
//   the highest revision of the game that the player has seen
//
// Every release reads every other's files, so a new line goes at the end, and is 0 if missing.
//
// A Seat with a file holds that file's lock, which keeps other terminals off it, until seat_close
// or seat_remove. A terminal that takes the seat over replaces the file, since its holder may be a
// dead SSH session that never lets go. The old holder then neither writes nor removes it.
//
// A seat is removed when the player leaves a finished round or withdraws the game, or when its Join
// is refused. It is kept:
//
//   - after a hang-up, if the game waits for a second player or the ending may not have been seen
//   - while its finished round cannot be saved, or an undo or a rematch has no reply
//   - when the answer comes from another store
//
// When its own store says that the game is gone or finished, that may be the wrong backup speaking.
// So the seat is only retired: it is not shown, but still asked about, and removed after a month.
// The same goes for leaving a game that is behind that revision.
#pragma once

#include "address.h"
#include "bounds.h"

#include <stdio.h>
#include <time.h>

typedef struct {
    Address address;
    uint64_t store_id;
    uint64_t game_id;
    uint8_t token[TOKEN_SIZE];
    uint64_t seen_round;
    uint64_t retired_at;
    uint64_t revision;
    bool is_from_this_terminal;
    struct timespec saved_at;
    char name[NAME_MAX + 1]; // of its file; empty until it has had one
    FILE *file;              // NULL if the seat is closed, or not saved
} Seat;

// Closed seats, newest first. Its owner frees `items`.
typedef struct {
    size_t count;
    Seat *items;
} SeatList;

// Leaves out damaged files. False when out of memory.
bool seat_list_read(SeatList *list);

typedef enum { SEAT_OPENED, SEAT_NONE, SEAT_IN_USE } SeatOpening;

// Reads the file that a closed seat names. One that is in use is read too, but left closed.
SeatOpening seat_open(Seat *seat);
void seat_close(Seat *seat);

// Writes a new file, or replaces the seat's own in one step. False leaves the cause in errno, and
// the old file as it was.
bool seat_save(Seat *seat);

// Saves a change to an open seat, but keeps its place among the others. Failure is harmless.
void seat_update(Seat *seat);

// Replaces the file, whoever holds it. False leaves the cause in errno, and the seat as it was.
bool seat_take_over(Seat *seat);
bool seat_is_taken_over(const Seat *seat);

// Both close the seat. Retiring removes it only if it was retired a month ago.
void seat_remove(Seat *seat);
void seat_retire(Seat *seat);

// Removes all but `keep` seats: the retired first, and then the oldest. One that is in use stays.
void seats_trim(size_t keep);
