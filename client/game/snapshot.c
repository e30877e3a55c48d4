#include "game/snapshot.h"

#include "text.h"

#include <string.h>

const char *level_label(Level level)
{
    static const char *const LABELS[LEVEL_UNKNOWN + 1] = {
        "", "easy", "2", "3", "classic", "5", "6", "hard", "8", "9", "10", "11", "master", "?"};
    return LABELS[level];
}

Level level_read(const char *text)
{
    uint64_t number = 0;
    if (text_to_number(text, LEVEL_MASTER, &number) && number >= LEVEL_EASY)
        return (Level)number;
    Level level = LEVEL_EASY;
    while (level < LEVEL_UNKNOWN && strcmp(text, level_label(level)) != 0)
        level++;
    return level;
}

Level level_named(Level level)
{
    while (level < LEVEL_MASTER && level != LEVEL_HARD && level != LEVEL_CLASSIC &&
           level > LEVEL_EASY)
        level--;
    return level;
}

Level level_step(Level level, int step, bool names_only)
{
    int next = (int)(names_only ? level_named(level) : level) + step;
    while (names_only && next >= LEVEL_EASY && level_named((Level)next) != (Level)next)
        next += step;
    return next < LEVEL_EASY || next > LEVEL_MASTER ? LEVEL_UNKNOWN : (Level)next;
}

bool cell_list_has(const CellList *list, int cell)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == cell)
            return true;
    return false;
}

void cell_list_append(CellList *list, const CellList *more)
{
    for (int i = 0; i < more->count && list->count < WIRE_MAX_CELLS; i++)
        list->items[list->count++] = more->items[i];
}

int cell_list_common_start(const CellList *one, const CellList *other)
{
    int count = 0;
    while (count < one->count && count < other->count && one->items[count] == other->items[count])
        count++;
    return count;
}

bool cell_list_starts_with(const CellList *list, const CellList *start)
{
    return cell_list_common_start(list, start) == start->count;
}

bool snapshot_same_position(const Snapshot *one, const Snapshot *other)
{
    return one->id == other->id && one->round == other->round && one->phase == other->phase &&
           one->moves.count == other->moves.count &&
           cell_list_starts_with(&one->moves, &other->moves);
}

int snapshot_last_move(const Snapshot *game)
{
    return game->moves.count > 0 ? game->moves.items[game->moves.count - 1] : NO_CELL;
}

bool snapshot_is_my_turn(const Snapshot *game)
{
    return game->phase == PHASE_PLAYING && game->you != MARK_NONE && game->to_move == game->you;
}

bool snapshot_has_computer(const Snapshot *game)
{
    return game->players[MARK_X].level != LEVEL_PERSON ||
           game->players[MARK_O].level != LEVEL_PERSON;
}

bool snapshot_has_opponents(const Snapshot *game)
{
    return game->phase != PHASE_NO_GAME && !game->together && !snapshot_has_computer(game);
}

bool snapshot_is_unscored(const Snapshot *game)
{
    return snapshot_has_computer(game) && game->opening_count > 0 && !game->fair_opening;
}

bool snapshot_has_clock(const Snapshot *game)
{
    return game->clock.base_ms > 0;
}

Offer snapshot_opponents_offer(const Snapshot *game)
{
    return snapshot_has_opponents(game) ? game->players[mark_other(game->you)].offer : OFFER_NONE;
}

Offer snapshot_own_offer(const Snapshot *game)
{
    return snapshot_has_opponents(game) ? game->players[game->you].offer : OFFER_NONE;
}

bool snapshot_ended_unseen(const Snapshot *game, uint64_t seen_round)
{
    return game->phase == PHASE_OVER && game->round > seen_round &&
           (snapshot_has_opponents(game) || snapshot_has_clock(game));
}

Mark snapshot_absentee(const Snapshot *game)
{
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        if (game->players[mark].seated && !game->players[mark].connected)
            return mark;
    return MARK_NONE;
}

Snapshot snapshot_of_moves(Rules rules, const CellList *moves, int count)
{
    Snapshot board = {.rules = rules, .moves = *moves};
    board.moves.count = count;
    for (int ply = 0; ply < count; ply++)
        board.cells[moves->items[ply]] = mark_of_ply(ply);
    return board;
}
