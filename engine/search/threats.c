#include "threats.h"

#include "fouls.h"

static bool has_fours(const Position *position, int side)
{
    for (int threat = THREAT_FOUR; threat < THREAT_COUNT; threat++)
        if (position_count(position, side, (Threat)threat) > 0)
            return true;
    return false;
}

// The cells that may hold `threat`; the caller checks each. Fours have a short list of their own.
static void list_candidates(const Position *position, int side, Threat threat, CellList *list)
{
    const Totals *totals = &position->totals;
    list->count = 0;
    if (position_count(position, side, threat) > 0)
        cell_set_list(threat >= THREAT_FOUR ? &totals->fours[side] : &totals->empty, list);
}

static int find_threat(const Position *position, int side, Threat threat)
{
    CellList list;
    list_candidates(position, side, threat, &list);
    for (int i = 0; i < list.count; i++)
        if (position_threat(position, list.cells[i], side) == threat)
            return list.cells[i];
    return NO_CELL;
}

int threats_block(const Position *position)
{
    if (position_count(position, !position->side, THREAT_FIVE) > 1)
        return NO_CELL;
    int cell = find_threat(position, !position->side, THREAT_FIVE);
    return fouls_forbid(position, cell) ? NO_CELL : cell;
}

static uint32_t gaps_at(const Position *position, int cell, int direction, int side, int lacking)
{
    return shape_gaps(position_line(position, cell, direction),
                      position->where[cell][direction].place, &position->rules, side, lacking);
}

// Adds `cell`, and the gaps of the shapes from `weakest` up that `side` would make there.
static void add_gaps(const Position *position, int cell, int side, Shape weakest, CellSet *set)
{
    cell_set_add(set, cell);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Shape shape = position_shape(position, cell, side, direction);
        if (shape < weakest)
            continue;
        int lacking = shape >= SHAPE_FOUR ? FOUR_LACKS : THREE_LACKS;
        for (uint32_t gaps = gaps_at(position, cell, direction, side, lacking); gaps != 0;
             gaps &= gaps - 1)
            cell_set_add(set, position_first_cell(position, cell, direction, gaps));
    }
}

// Where the four of a four-three must be blocked.
static int block_of(const Position *position, int cell, int side)
{
    int direction = 0;
    while (position_shape(position, cell, side, direction) != SHAPE_FOUR)
        direction++;
    uint32_t gap = gaps_at(position, cell, direction, side, FOUR_LACKS);
    return position_first_cell(position, cell, direction, gap);
}

// Under renju, Black's three must lead to a straight four that is allowed.
static bool three_is_sure(const Position *position, int cell, int side)
{
    bool is_sure = !position->rules.renju || side == WHITE;
    for (int direction = 0; direction < DIRECTION_COUNT && !is_sure; direction++)
        is_sure = fouls_three_is_sure(position, cell, direction);
    return is_sure;
}

// A four of White's that Black may not block. White must have no open four.
static int winning_trap(const Position *position)
{
    CellList list;
    cell_set_list(&position->totals.fours[WHITE], &list);
    for (int i = 0; i < list.count; i++) {
        int block = block_of(position, list.cells[i], WHITE);
        if (fouls_is_suspect(position, block) &&
            fouls_is_sure(position, block, position->directions[list.cells[i]][block]))
            return list.cells[i];
    }
    return NO_CELL;
}

// A four-three wins unless the block makes a four, which would take the turn.
static int winning_four_three(const Position *position, int side)
{
    CellList list;
    list_candidates(position, side, THREAT_FOUR_THREE, &list);
    for (int i = 0; i < list.count; i++) {
        int cell = list.cells[i];
        if (position_threat(position, cell, side) == THREAT_FOUR_THREE &&
            position_threat(position, block_of(position, cell, side), !side) < THREAT_FOUR &&
            three_is_sure(position, cell, side))
            return cell;
    }
    return NO_CELL;
}

QuickWin threats_quick_win(const Position *position)
{
    const QuickWin none = {NO_CELL, 0};
    int side = position->side;
    if (position_count(position, side, THREAT_FIVE) > 0)
        return (QuickWin){find_threat(position, side, THREAT_FIVE), FIVE_PLIES};
    if (threats_must_block(position))
        return none;
    if (position_count(position, side, THREAT_OPEN_FOUR) > 0)
        return (QuickWin){find_threat(position, side, THREAT_OPEN_FOUR), OPEN_FOUR_PLIES};

    int cell = position->rules.renju && side == WHITE ? winning_trap(position) : NO_CELL;
    if (cell != NO_CELL)
        return (QuickWin){cell, OPEN_FOUR_PLIES};

    cell = winning_four_three(position, side);
    if (cell == NO_CELL && position_count(position, side, THREAT_DOUBLE_THREE) > 0 &&
        !has_fours(position, !side))
        cell = find_threat(position, side, THREAT_DOUBLE_THREE);
    return cell == NO_CELL ? none : (QuickWin){cell, FORK_PLIES};
}

// A block must spoil every open four at once, by taking its cell or one that would complete it.
static void open_four_blocks(const Position *position, int attacker, CellSet *blocks)
{
    CellList list;
    list_candidates(position, attacker, THREAT_OPEN_FOUR, &list);
    *blocks = position->totals.empty;
    for (int i = 0; i < list.count; i++) {
        if (position_threat(position, list.cells[i], attacker) != THREAT_OPEN_FOUR)
            continue;
        CellSet spoilers = {0};
        add_gaps(position, list.cells[i], attacker, SHAPE_FOUR, &spoilers);
        cell_set_intersect(blocks, &spoilers);
    }
}

bool threats_replies(const Position *position, CellSet *replies)
{
    int attacker = !position->side;
    *replies = (CellSet){0};
    if (threats_must_block(position)) {
        cell_set_add(replies, find_threat(position, attacker, THREAT_FIVE));
        return true;
    }

    if (position_count(position, attacker, THREAT_OPEN_FOUR) > 0) {
        open_four_blocks(position, attacker, replies);
    } else {
        int cell = winning_four_three(position, attacker);
        if (cell == NO_CELL)
            return false;
        // The defender can spoil the four or the three, or prepare a line through the cell where it
        // will have to block, so that the block makes a four of its own.
        add_gaps(position, cell, attacker, SHAPE_OPEN_THREE, replies);
        add_gaps(position, block_of(position, cell, attacker), !attacker, SHAPE_THREE, replies);
    }
    // A four of the defender's own must be answered first, so it is always a reply.
    cell_set_unite(replies, &position->totals.fours[!attacker]);
    return true;
}

void threats_strongest_cells(const Position *position, CellSet *cells)
{
    int attacker = !position->side;
    Threat threat = THREAT_FIVE;
    while (threat > THREAT_NONE && position_count(position, attacker, threat) == 0)
        threat--;
    CellList list;
    list_candidates(position, attacker, threat, &list);
    *cells = (CellSet){0};
    for (int i = 0; i < list.count; i++)
        if (position_threat(position, list.cells[i], attacker) == threat)
            cell_set_add(cells, list.cells[i]);
}

int threats_plies_if_ignored(const Position *position)
{
    if (threats_must_block(position))
        return 1 + FIVE_PLIES;
    bool open_four = position_count(position, !position->side, THREAT_OPEN_FOUR) > 0;
    return 1 + (open_four ? OPEN_FOUR_PLIES : FORK_PLIES);
}

void threats_forcing_moves(const Position *position, CellSet *cells)
{
    CellList empty;
    cell_set_list(&position->totals.empty, &empty);
    *cells = (CellSet){0};
    for (int i = 0; i < empty.count; i++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            if (position_shape(position, empty.cells[i], position->side, direction) >= SHAPE_THREE)
                cell_set_add(cells, empty.cells[i]);
}
