#include "room_table.h"

#include <stdlib.h>
#include <string.h>

static int group_for(const Room *room)
{
    if (!room_has_player(room))
        return GROUP_UNLISTED;
    if (game_phase(room->game) == PHASE_WAITING)
        return GROUP_WAITING;
    return game_is_person(room->game, SEAT_GUEST) ? GROUP_PEOPLE : GROUP_OTHER;
}

static size_t place_after(const RoomGroup *group, uint64_t id)
{
    size_t low = 0;
    size_t high = group->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (group->rooms[middle]->game->id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void insert(RoomTable *table, Room *room)
{
    room->group = group_for(room);
    RoomGroup *group = &table->groups[room->group];
    size_t place = place_after(group, room->game->id);
    memmove(&group->rooms[place + 1], &group->rooms[place],
            (group->count - place) * sizeof(Room *));
    group->rooms[place] = room;
    group->count++;
    table->count++;
}

void room_table_clear(RoomTable *table)
{
    for (int i = 0; i < GROUP_COUNT; i++)
        free(table->groups[i].rooms);
    *table = (RoomTable){0};
}

bool room_table_add(RoomTable *table, Room *room)
{
    if (table->count == table->capacity) {
        size_t capacity = 2 * table->capacity + 16;
        for (RoomGroup *group = table->groups; group < table->groups + GROUP_COUNT; group++) {
            Room **rooms = realloc(group->rooms, capacity * sizeof(Room *));
            if (!rooms)
                return false;
            group->rooms = rooms;
        }
        table->capacity = capacity;
    }
    insert(table, room);
    return true;
}

void room_table_remove(RoomTable *table, const Room *room)
{
    RoomGroup *group = &table->groups[room->group];
    size_t place = place_after(group, room->game->id);
    memmove(&group->rooms[place - 1], &group->rooms[place],
            (group->count - place) * sizeof(Room *));
    group->count--;
    table->count--;
}

void room_table_regroup(RoomTable *table, Room *room)
{
    if (room->group == group_for(room))
        return;
    room_table_remove(table, room);
    insert(table, room);
}

size_t room_table_count_listed(const RoomTable *table, bool waiting_only)
{
    return waiting_only ? table->groups[GROUP_WAITING].count
                        : table->count - table->groups[GROUP_UNLISTED].count;
}

Room *room_table_find(const RoomTable *table, uint64_t id)
{
    for (const RoomGroup *group = table->groups; group < table->groups + GROUP_COUNT; group++) {
        size_t place = place_after(group, id);
        if (place > 0 && group->rooms[place - 1]->game->id == id)
            return group->rooms[place - 1];
    }
    return NULL;
}

Room *room_table_next_listed(const RoomTable *table, uint64_t after_id, bool waiting_only)
{
    Room *next = NULL;
    for (int i = GROUP_WAITING; i <= (waiting_only ? GROUP_WAITING : GROUP_OTHER); i++) {
        const RoomGroup *group = &table->groups[i];
        size_t place = place_after(group, after_id);
        if (place < group->count && (!next || group->rooms[place]->game->id < next->game->id))
            next = group->rooms[place];
    }
    return next;
}

Room *room_table_listed_at(const RoomTable *table, size_t place)
{
    for (const RoomGroup *group = table->groups; group < table->groups + GROUP_UNLISTED; group++) {
        if (place < group->count)
            return group->rooms[place];
        place -= group->count;
    }
    return NULL;
}
