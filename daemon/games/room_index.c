#include "room_index.h"

#include <stdlib.h>
#include <string.h>

static size_t place_after(const RoomIndex *index, uint64_t id)
{
    size_t low = 0;
    size_t high = index->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->rooms[middle]->game->id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void room_index_clear(RoomIndex *index)
{
    free(index->rooms);
    *index = (RoomIndex){0};
}

bool room_index_add(RoomIndex *index, Room *room)
{
    if (index->count == index->capacity) {
        size_t capacity = 2 * index->capacity + 16;
        Room **rooms = reallocarray(index->rooms, capacity, sizeof(Room *));
        if (!rooms)
            return false;
        index->rooms = rooms;
        index->capacity = capacity;
    }
    size_t place = place_after(index, room->game->id);
    memmove(&index->rooms[place + 1], &index->rooms[place],
            (index->count - place) * sizeof(Room *));
    index->rooms[place] = room;
    index->count++;
    return true;
}

void room_index_remove(RoomIndex *index, const Room *room)
{
    size_t place = place_after(index, room->game->id);
    memmove(&index->rooms[place - 1], &index->rooms[place],
            (index->count - place) * sizeof(Room *));
    index->count--;
}

RoomSpan room_index_after(const RoomIndex *index, uint64_t id)
{
    size_t place = place_after(index, id);
    return (RoomSpan){place < index->count ? &index->rooms[place] : NULL, index->count - place};
}
