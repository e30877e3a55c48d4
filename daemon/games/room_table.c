#include "room_table.h"

#include <stdlib.h>
#include <string.h>

static int group_for(const Room *room)
{
    if (!room_has_player(room))
        return GROUP_UNLISTED;
    if (room->game->code[0])
        return GROUP_PRIVATE;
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

static void note_countdowns(RoomTable *table, Room *room)
{
    int64_t time_out_at = game_time_out_at(room->game);
    bool can_be_claimed = game_has_opponents(room->game) && game_phase(room->game) == PHASE_PLAYING;
    List *list = time_out_at < INT64_MAX ? &table->with_clock : &table->with_claim;
    if (time_out_at == INT64_MAX && !can_be_claimed)
        list_remove(&room->in_timed);
    else if (room->in_timed.list != list)
        list_append(list, &room->in_timed);
    if (time_out_at < table->no_time_out_before)
        table->no_time_out_before = time_out_at;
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
    note_countdowns(table, room);
    return true;
}

static void take_out(RoomTable *table, const Room *room)
{
    RoomGroup *group = &table->groups[room->group];
    size_t place = place_after(group, room->game->id);
    memmove(&group->rooms[place - 1], &group->rooms[place],
            (group->count - place) * sizeof(Room *));
    group->count--;
    table->count--;
}

void room_table_remove(RoomTable *table, Room *room)
{
    take_out(table, room);
    list_remove(&room->in_timed);
}

void room_table_regroup(RoomTable *table, Room *room)
{
    note_countdowns(table, room);
    if (room->group == group_for(room))
        return;
    take_out(table, room);
    insert(table, room);
}

size_t room_table_count_listed(const RoomTable *table, GroupRange groups)
{
    size_t count = 0;
    for (int i = groups.first; i < groups.end; i++)
        count += table->groups[i].count;
    return count;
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

Room *room_table_next_listed(const RoomTable *table, uint64_t after_id, GroupRange groups)
{
    Room *next = NULL;
    for (int i = groups.first; i < groups.end; i++) {
        const RoomGroup *group = &table->groups[i];
        size_t place = place_after(group, after_id);
        if (place < group->count && (!next || group->rooms[place]->game->id < next->game->id))
            next = group->rooms[place];
    }
    return next;
}

Room *room_table_listed_at(const RoomTable *table, size_t place)
{
    for (const RoomGroup *group = table->groups; group < table->groups + GROUP_PRIVATE; group++) {
        if (place < group->count)
            return group->rooms[place];
        place -= group->count;
    }
    return NULL;
}

// no_time_out_before is a lower bound, so a move needs no sorting. Once it is reached, every
// running clock is checked, and the earliest gives the new bound.
void room_table_visit_timed_out(RoomTable *table, int64_t now, RoomVisitor *visit)
{
    if (now < table->no_time_out_before)
        return;
    table->no_time_out_before = INT64_MAX;
    for (ListNode *next = table->with_clock.first; next;) {
        Room *room = CONTAINER_OF(next, Room, in_timed);
        next = next->next;
        if (now >= game_time_out_at(room->game))
            visit(room);
        else
            note_countdowns(table, room);
    }
}

static void visit_list(const List *list, RoomVisitor *visit)
{
    for (ListNode *node = list->first; node; node = node->next)
        visit(CONTAINER_OF(node, Room, in_timed));
}

void room_table_visit_timed(RoomTable *table, RoomVisitor *visit)
{
    visit_list(&table->with_clock, visit);
    visit_list(&table->with_claim, visit);
}

// A room whose countdowns have run out is dropped from the list until its next change.
bool room_table_counts_down_to_claim(RoomTable *table, int64_t now)
{
    for (Room *room; (room = CONTAINER_OF(table->with_claim.first, Room, in_timed));) {
        if (room_ms_until_claim(room, now) > 0 ||
            (room_can_stall(room) && now < room_stalled_at(room)))
            return true;
        list_pop(&table->with_claim);
    }
    return false;
}
