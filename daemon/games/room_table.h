// The rooms in memory, by their games' ids. It owns its array, not the rooms. Zeroed, it is empty.
#pragma once

#include "room.h"

typedef struct {
    Room **rooms; // in the order of their ids
    size_t count;
    size_t capacity;
} RoomTable;

void room_table_clear(RoomTable *table);
bool room_table_add(RoomTable *table, Room *room); // false when out of memory
void room_table_remove(RoomTable *table, const Room *room);

// Both return NULL if there is none. A room is listed while a player is connected to it.
Room *room_table_find(const RoomTable *table, uint64_t id);
Room *room_table_next_listed(const RoomTable *table, uint64_t after_id, bool waiting_only);
