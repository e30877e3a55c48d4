#include "solver_position.h"

#include "random.h"

#include <string.h>

// A window's potential says how near it is to being filled. A full one has this much, and each cell
// that it still needs halves it.
enum { FULL_POTENTIAL = 1 << BOARD_MAX_SIDE };

static int first_of(LiveSet cells)
{
    return __builtin_ctzll(cells);
}

static LiveSet only(int index)
{
    return (LiveSet)1 << index;
}

// A window has few bits set, so this loop beats __builtin_popcountll where that is a library call.
static int size_of(LiveSet cells)
{
    int size = 0;
    for (; cells; cells &= cells - 1)
        size++;
    return size;
}

// Lists the empty cells of the window from `start`. False unless `side` can still fill it.
static bool read_window(const Board *board, Mark side, int start, int direction, CellList *empty)
{
    empty->count = 0;
    if (board_window_gaps(board, start, direction, side) == NO_WINDOW)
        return false;
    for (int i = 0; i < board->rules.in_a_row; i++) {
        int cell = rules_step(board->rules, start, direction, i);
        if (board->cells[cell] == MARK_NONE)
            cell_list_add(empty, cell);
    }
    return empty->count > 0;
}

static void find_live_cells(const Board *board, Mark side, bool *live)
{
    CellList empty;
    for (int start = 0; start < rules_cell_count(board->rules); start++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            if (read_window(board, side, start, direction, &empty))
                for (int i = 0; i < empty.count; i++)
                    live[empty.cells[i]] = true;
}

bool solver_number_cells(const Board *board, LiveSet bits[static BOARD_MAX_CELLS])
{
    bool live[BOARD_MAX_CELLS] = {false};
    find_live_cells(board, MARK_X, live);
    find_live_cells(board, MARK_O, live);
    if (rules_exact_matters(board->rules))
        for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
            live[cell] = board->cells[cell] == MARK_NONE;
    int count = 0;
    for (int cell = 0; cell < BOARD_MAX_CELLS; cell++) {
        if (live[cell] && count == MAX_LIVE_CELLS)
            return false;
        bits[cell] = live[cell] ? only(count++) : 0;
    }
    return true;
}

static void add_window(Windows *windows, LiveSet cells)
{
    windows->needs[windows->count++] = cells;
    windows->threats |= live_set_has_several(cells) ? 0 : cells;
}

static LiveSet empty_flanks(Rules rules, int start, int direction, const LiveSet *bits)
{
    int before = rules.exact ? rules_step(rules, start, direction, -1) : NO_CELL;
    int after = rules.exact ? rules_step(rules, start, direction, rules.in_a_row) : NO_CELL;
    return (before == NO_CELL ? 0 : bits[before]) | (after == NO_CELL ? 0 : bits[after]);
}

// If windows in one direction have the same first empty cell, the earliest needs a subset of what
// the others need, so it is filled no later. Only that one is kept, which leaves at most one window
// for each live cell and direction: the size of Windows.needs.
static void read_windows(Windows *windows, const Board *board, Mark side, const LiveSet *bits)
{
    *windows = (Windows){0};
    CellList empty;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        LiveSet firsts = 0;
        for (int start = 0; start < rules_cell_count(board->rules); start++) {
            if (!read_window(board, side, start, direction, &empty) ||
                (firsts & bits[empty.cells[0]]))
                continue;
            firsts |= bits[empty.cells[0]];
            LiveSet cells = 0;
            for (int i = 0; i < empty.count; i++)
                cells |= bits[empty.cells[i]];
            windows->flanks[windows->count] = empty_flanks(board->rules, start, direction, bits);
            add_window(windows, cells);
        }
    }
}

void solver_position_init(SolverPosition *position, const Board *board, const LiveSet *bits)
{
    position->exact = rules_exact_matters(board->rules);
    position->empty = 0;
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        position->empty |= bits[cell];
    read_windows(&position->mover, board, board_turn(board), bits);
    read_windows(&position->opponent, board, mark_opponent(board_turn(board)), bits);
}

// Under the exact rule, what a mark in `cell` leaves of one side's windows.
static void mark_exact_windows(const Windows *windows, LiveSet cell, bool own, Windows *next)
{
    const LiveSet *spoilers = own ? windows->flanks : windows->needs;
    next->count = 0;
    next->threats = 0;
    for (int i = 0; i < windows->count; i++) {
        if (spoilers[i] & cell)
            continue;
        next->flanks[next->count] = windows->flanks[i] & ~cell;
        add_window(next, windows->needs[i] & ~cell);
    }
}

void solver_position_play(const SolverPosition *position, LiveSet cell, SolverPosition *next)
{
    next->exact = position->exact;
    next->empty = position->empty & ~cell;
    if (position->exact) {
        mark_exact_windows(&position->mover, cell, true, &next->opponent);
        mark_exact_windows(&position->opponent, cell, false, &next->mover);
        return;
    }
    next->opponent.count = 0;
    next->opponent.threats = 0;
    for (int i = 0; i < position->mover.count; i++)
        add_window(&next->opponent, position->mover.needs[i] & ~cell);

    int kept = 0;
    for (int i = 0; i < position->opponent.count; i++) {
        next->mover.needs[kept] = position->opponent.needs[i];
        kept += (position->opponent.needs[i] & cell) == 0;
    }
    next->mover.count = kept;
    next->mover.threats = position->opponent.threats & ~cell;
}

// Whether `now` holds just the windows of `root` that no mark spoils, less `own` marks.
static bool windows_follow(const Windows *now, const Windows *root, LiveSet own, LiveSet opposing)
{
    int count = 0;
    LiveSet threats = 0;
    for (int i = 0; i < root->count; i++) {
        if ((root->needs[i] & opposing) || (root->flanks[i] & own))
            continue;
        LiveSet needs = root->needs[i] & ~own;
        if (count == now->count || now->needs[count++] != needs)
            return false;
        threats |= live_set_has_several(needs) ? 0 : needs;
    }
    return count == now->count && threats == now->threats;
}

bool solver_position_follows(const SolverPosition *position, const SolverPosition *root,
                             const LiveSet *moves, int count)
{
    LiveSet marks[2] = {0}; // of the root's mover, and of its opponent
    for (int i = 0; i < count; i++)
        marks[i % 2] |= moves[i];
    bool same_turn = count % 2 == 0;
    return windows_follow(same_turn ? &position->mover : &position->opponent, &root->mover,
                          marks[0], marks[1]) &&
           windows_follow(same_turn ? &position->opponent : &position->mover, &root->opponent,
                          marks[1], marks[0]);
}

static uint64_t hash_windows(const Windows *windows, bool exact)
{
    uint64_t sum = 0;
    for (int i = 0; i < windows->count; i++) {
        uint64_t hash = random_mix(windows->needs[i]);
        sum += exact ? random_mix(hash + windows->flanks[i]) : hash;
    }
    return sum;
}

// Under the exact rule, cells outside the windows and their flanks count, but only by their number.
uint64_t solver_position_hash(const SolverPosition *position)
{
    bool exact = position->exact;
    uint64_t empty = exact ? (uint64_t)size_of(position->empty) : 0;
    return random_mix(hash_windows(&position->mover, exact) + empty) +
           hash_windows(&position->opponent, exact);
}

// For each candidate, adds the potential of its windows to `value`, and leaves in `shared` only the
// cells that lie in every one of them.
static void weigh_cells(const Windows *windows, LiveSet candidates, int *value, LiveSet *shared)
{
    for (int i = 0; i < windows->count; i++) {
        LiveSet window = windows->needs[i];
        int potential = FULL_POTENTIAL >> size_of(window);
        for (LiveSet rest = window & candidates; rest; rest &= rest - 1) {
            value[first_of(rest)] += potential;
            shared[first_of(rest)] &= window;
        }
    }
}

static LiveSet cells_that_matter(const Windows *windows)
{
    LiveSet cells = 0;
    for (int i = 0; i < windows->count; i++)
        cells |= windows->needs[i] | windows->flanks[i];
    return cells;
}

// Under the exact rule, one of the cells that change no window stands for them all.
static LiveSet distinct_exact_moves(const SolverPosition *position, LiveSet candidates)
{
    candidates &= position->empty;
    LiveSet idle =
        candidates & ~cells_that_matter(&position->mover) & ~cells_that_matter(&position->opponent);
    return candidates & ~(idle & (idle - 1));
}

// Where an extra mark never hurts, a cell need not be tried if another lies in all its windows: a
// mark there builds and blocks everything that this one would.
void solver_position_moves(const SolverPosition *position, LiveSet candidates, SolverMoves *moves)
{
    if (position->exact)
        candidates = distinct_exact_moves(position, candidates);
    if (!live_set_has_several(candidates)) {
        moves->count = candidates != 0;
        moves->cells[0] = candidates;
        return;
    }
    int value[MAX_LIVE_CELLS] = {0};
    LiveSet shared[MAX_LIVE_CELLS];
    memset(shared, position->exact ? 0 : 0xff, sizeof shared);
    weigh_cells(&position->mover, candidates, value, shared);
    weigh_cells(&position->opponent, candidates, value, shared);

    moves->count = 0;
    for (LiveSet rest = candidates; rest; rest &= rest - 1) {
        int cell = first_of(rest);
        if (shared[cell] & candidates & ~only(cell)) {
            candidates &= ~only(cell);
            continue;
        }
        int slot = moves->count++;
        for (; slot > 0 && value[first_of(moves->cells[slot - 1])] < value[cell]; slot--)
            moves->cells[slot] = moves->cells[slot - 1];
        moves->cells[slot] = only(cell);
    }
}

LiveSet windows_cells_within(const Windows *windows, int marks)
{
    LiveSet cells = 0;
    for (int i = 0; i < windows->count; i++)
        if (size_of(windows->needs[i]) <= marks)
            cells |= windows->needs[i];
    return cells;
}

// A window that needs two cells makes them partners: a mark on one threatens the other. A cell with
// several partners is a fork. Taking that cell spoils the fork. So does taking a partner, if there
// are only two.
Forks windows_forks(const Windows *windows)
{
    Forks forks = {.answers = ~(LiveSet)0};
    LiveSet partners[MAX_LIVE_CELLS] = {0};
    LiveSet paired = 0;
    for (int i = 0; i < windows->count; i++) {
        LiveSet window = windows->needs[i];
        LiveSet second = window & (window - 1);
        if (second == 0 || live_set_has_several(second))
            continue;
        partners[first_of(window)] |= second;
        partners[first_of(second)] |= window & ~second;
        paired |= window;
    }
    for (; paired; paired &= paired - 1) {
        int cell = first_of(paired);
        if (!live_set_has_several(partners[cell]))
            continue;
        forks.cells |= only(cell);
        forks.answers &= only(cell) | (size_of(partners[cell]) == 2 ? partners[cell] : 0);
    }
    return forks;
}

// A window with two cells that lie in no other window can never be filled: the blocker answers a
// mark on one with a mark on the other. Dropping it can leave another window with two such cells,
// so this repeats. Returns how many windows are left.
static int drop_paired_windows(LiveSet *windows, int count)
{
    for (int before = 0; before != count;) {
        LiveSet once = 0;
        LiveSet twice = 0;
        for (int i = 0; i < count; i++) {
            twice |= once & windows[i];
            once |= windows[i];
        }
        before = count;
        count = 0;
        for (int i = 0; i < before; i++)
            if (!live_set_has_several(windows[i] & ~twice))
                windows[count++] = windows[i];
    }
    return count;
}

// Erdős and Selfridge: by always taking the cell with the most potential, a blocker who moves next
// keeps the total from growing. So no window is filled if the total is less than a full one's.
bool windows_can_all_be_blocked(const Windows *windows, bool moves_next)
{
    LiveSet unpaired[MAX_LIVE_CELLS * DIRECTION_COUNT];
    memcpy(unpaired, windows->needs, (size_t)windows->count * sizeof *unpaired);
    int count = drop_paired_windows(unpaired, windows->count);

    int total = 0;
    for (int i = 0; i < count && total < FULL_POTENTIAL; i++)
        total += FULL_POTENTIAL >> size_of(unpaired[i]);
    if (total >= FULL_POTENTIAL || !moves_next)
        return total < FULL_POTENTIAL;

    // A move doubles the potential of the windows through its cell.
    int gains[MAX_LIVE_CELLS] = {0};
    for (int i = 0; i < count; i++) {
        int potential = FULL_POTENTIAL >> size_of(unpaired[i]);
        for (LiveSet rest = unpaired[i]; rest; rest &= rest - 1) {
            gains[first_of(rest)] += potential;
            if (total + gains[first_of(rest)] >= FULL_POTENTIAL)
                return false;
        }
    }
    return true;
}
