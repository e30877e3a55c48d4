#include "room_table.h"

#include <stdlib.h>
#include <string.h>

static size_t place_after(const RoomTable *table, uint64_t id)
{
    size_t low = 0;
    size_t high = table->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (table->rooms[middle]->game->id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void room_table_clear(RoomTable *table)
{
    free(table->rooms);
    *table = (RoomTable){0};
}

bool room_table_add(RoomTable *table, Room *room)
{
    if (table->count == table->capacity) {
        size_t capacity = 2 * table->capacity + 16;
        Room **rooms = reallocarray(table->rooms, capacity, sizeof(Room *));
        if (!rooms)
            return false;
        table->rooms = rooms;
        table->capacity = capacity;
    }
    size_t place = place_after(table, room->game->id);
    memmove(&table->rooms[place + 1], &table->rooms[place],
            (table->count - place) * sizeof(Room *));
    table->rooms[place] = room;
    table->count++;
    return true;
}

void room_table_remove(RoomTable *table, const Room *room)
{
    size_t place = place_after(table, room->game->id);
    memmove(&table->rooms[place - 1], &table->rooms[place],
            (table->count - place) * sizeof(Room *));
    table->count--;
}

Room *room_table_find(const RoomTable *table, uint64_t id)
{
    size_t place = place_after(table, id);
    return place > 0 && table->rooms[place - 1]->game->id == id ? table->rooms[place - 1] : NULL;
}

Room *room_table_next_listed(const RoomTable *table, uint64_t after_id, bool waiting_only)
{
    for (size_t i = place_after(table, after_id); i < table->count; i++) {
        Room *room = table->rooms[i];
        if (room_has_player(room) && (!waiting_only || game_phase(room->game) == PHASE_WAITING))
            return room;
    }
    return NULL;
}
