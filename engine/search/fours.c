#include "fours.h"

#include "moves.h"
#include "threats.h"

enum { MAX_FOURS = 12 };

static int try_fours(SearchState *search, const CellSet *cells, int fours_left);

// The attacker's turn again, after a four and its block.
static int continue_attack(SearchState *search, int fours_left)
{
    Position *position = &search->position;
    QuickWin win = threats_quick_win(position);
    if (win.plies > 0 || fours_left == 0)
        return win.plies;
    if (position_count(position, !position->side, THREAT_FIVE) > 1)
        return 0;

    // If the block made a four, the next four must stop it. Otherwise try only the fours in line
    // with the last one: any other owes it nothing, and could have been played first.
    CellSet cells;
    if (threats_must_block(position))
        threats_replies(position, &cells);
    else
        moves_in_line(position, position->moves[position->move_count - 2], &cells);
    cell_set_intersect(&cells, &position->totals.fours[position->side]);
    return try_fours(search, &cells, fours_left);
}

static int play_four(SearchState *search, int cell, int fours_left)
{
    Position *position = &search->position;
    int attacker = position->side;
    position_play(position, cell);
    if (position_count(position, attacker, THREAT_FIVE) > 1) {
        position_undo(position);
        return OPEN_FOUR_PLIES;
    }
    position_play(position, threats_find(position, attacker, THREAT_FIVE));
    int plies = continue_attack(search, fours_left - 1);
    position_undo(position);
    position_undo(position);
    return plies > 0 ? plies + 2 : 0;
}

static int try_fours(SearchState *search, const CellSet *cells, int fours_left)
{
    const Position *position = &search->position;
    if (position->ply + 2 > MAX_PLY)
        return 0;
    CellList list;
    cell_set_list(cells, &list);
    for (int i = 0; i < list.count; i++) {
        // A four that builds nothing on another line seldom leads on, so skip it unless it blocks.
        if (position_threat(position, list.cells[i], position->side) == THREAT_FOUR &&
            !threats_must_block(position))
            continue;
        if (meter_tick(&search->meter))
            return 0;
        int plies = play_four(search, list.cells[i], fours_left);
        if (plies > 0)
            return plies;
    }
    return 0;
}

int fours_win(SearchState *search)
{
    const Position *position = &search->position;
    return try_fours(search, &position->totals.fours[position->side], MAX_FOURS);
}
