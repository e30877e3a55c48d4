// What the threats on the board decide without a search. Every answer here is exact, so proofs may
// rest on it. That holds under the exact rule too: a mark on a flank spoils only its own side's
// window, so it is never a defence. Under renju, the sets of cells may hold fouls, and White's wins
// assume that Black has some legal move. Nothing here keeps state.
#pragma once

#include "position.h"

// The plies from a winning threat to the end of the round, the threat's own move counted.
enum { FIVE_PLIES = 1, OPEN_FOUR_PLIES = 3, FORK_PLIES = 5 };

typedef struct {
    int cell;
    int plies; // 0 if there is no such win
} QuickWin;

// A win that the mover can force with one move: a five, an open four, or a four-three or double
// three that the opponent has no four to answer. Under renju also a four whose block is a foul.
QuickWin threats_quick_win(const Position *position);

// Where the mover must block: the cell that stops the five, or NO_CELL if no legal move does.
int threats_block(const Position *position);

// Whether the opponent threatens a five, an open four or a winning four-three. If so, every move
// outside `replies` loses, unless it wins on the spot.
bool threats_replies(const Position *position, CellSet *replies);

// The empty cells where the opponent has its strongest threat, if it has any. A side that is lost
// anyway blocks one of these.
void threats_strongest_cells(const Position *position, CellSet *cells);

// Within how many plies those other moves lose.
int threats_plies_if_ignored(const Position *position);

// The cells where the mover would make a three or better, open or not.
void threats_forcing_moves(const Position *position, CellSet *cells);

static inline bool threats_must_block(const Position *position)
{
    return position_count(position, !position->side, THREAT_FIVE) > 0;
}
