// Rooms in the order of their games' ids. It owns its array, not the rooms. A zeroed one is empty.
#pragma once

#include "room.h"

typedef struct {
    Room **rooms;
    size_t count;
    size_t capacity;
} RoomIndex;

void room_index_clear(RoomIndex *index);
bool room_index_add(RoomIndex *index, Room *room); // false when out of memory
void room_index_remove(RoomIndex *index, const Room *room);

// The first room with an id above `id`, or NULL.
Room *room_index_next(const RoomIndex *index, uint64_t id);
