// The rooms in memory, by their games' ids and in the lobby's order. No look-up scans them.
// It owns its arrays, not the rooms. Zeroed, it is empty.
#pragma once

#include "room.h"

// In the lobby's order. A room is listed while a player is connected to it.
enum { GROUP_WAITING, GROUP_PEOPLE, GROUP_OTHER, GROUP_PRIVATE, GROUP_UNLISTED, GROUP_COUNT };

// The groups in a list: from `first` up to, but not including, `end`.
typedef struct {
    int first;
    int end;
} GroupRange;

#define WAITING_GROUPS ((GroupRange){GROUP_WAITING, GROUP_PEOPLE})
#define PUBLIC_GROUPS ((GroupRange){GROUP_WAITING, GROUP_PRIVATE})
#define PRIVATE_GROUPS ((GroupRange){GROUP_PRIVATE, GROUP_UNLISTED})

typedef struct {
    Room **rooms; // in the order of their ids
    size_t count;
} RoomGroup;

typedef struct {
    RoomGroup groups[GROUP_COUNT];
    size_t count;
    size_t capacity;            // of each group, so that moving a room cannot fail
    List with_clock;            // those in which a side can run out of time
    List with_claim;            // others, in which a claim or a stall may be counting down
    int64_t no_time_out_before; // may be too early, never too late
} RoomTable;

void room_table_clear(RoomTable *table);
bool room_table_add(RoomTable *table, Room *room); // false when out of memory
void room_table_remove(RoomTable *table, Room *room);

// Call it whenever the room's version has changed.
void room_table_regroup(RoomTable *table, Room *room);

size_t room_table_count_listed(const RoomTable *table, GroupRange groups);

// Each returns NULL if there is none. `place` counts from 0 in the lobby's order.
Room *room_table_find(const RoomTable *table, uint64_t id);
Room *room_table_next_listed(const RoomTable *table, uint64_t after_id, GroupRange groups);
Room *room_table_listed_at(const RoomTable *table, size_t place);

typedef void RoomVisitor(Room *room);

// Calls `visit` for each room whose clock has run out. It may change that room, but not remove it.
void room_table_visit_timed_out(RoomTable *table, int64_t now, RoomVisitor *visit);

// Calls `visit` for each room with a countdown of any kind. It must not start or end a round.
void room_table_visit_timed(RoomTable *table, RoomVisitor *visit);

// Whether a claim or a stall is counting down in any game without a clock.
bool room_table_counts_down_to_claim(RoomTable *table, int64_t now);
