// Rooms in the order of their games' ids. It owns its array, not the rooms. A zeroed one is empty.
#pragma once

#include "room.h"

typedef struct {
    Room **rooms;
    size_t count;
    size_t capacity;
} RoomIndex;

typedef struct {
    Room *const *rooms;
    size_t count;
} RoomSpan;

void room_index_clear(RoomIndex *index);
bool room_index_add(RoomIndex *index, Room *room); // false when out of memory
void room_index_remove(RoomIndex *index, const Room *room);

// The rooms with an id above `id`. Valid until the index changes.
RoomSpan room_index_after(const RoomIndex *index, uint64_t id);
