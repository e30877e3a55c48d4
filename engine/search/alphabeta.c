// Principal variation search (PVS): negamax alpha-beta with iterative deepening, aspiration windows
// and a transposition table. Scores are for the side to move.
//
// Off the principal variation (PV) it searches with a null window, and prunes more: late move
// reductions, reverse futility pruning and razoring. At the horizon, in place of a quiescence
// search, it still answers threats and looks for a win by continuous fours.
#include "alphabeta.h"

#include "evaluation.h"
#include "moves.h"
#include "prover.h"
#include "threats.h"

#include <string.h>

// Depths count sixteenths of a ply, so that a move can cost more or less than a whole one. Threats
// are cheap: they leave few replies, and games are decided by long chains of them.
enum {
    PLY = 16,
    FOUR_COST = 14, // the block that it forces costs nothing
    THREE_COST = 8,
    REPLY_COST = 10, // an answer to a threat
    QUIET_COST = 24,
    LEAF_DEFENCE = 22, // how far past the horizon a threat is still answered

    // Late move reductions: a move is searched less deeply the later it is in the order, the more
    // depth is left, and the further its priority trails the first. On the PV it is reduced less.
    REDUCTION_PER_DOUBLING = 14,
    DEPTH_PER_REDUCTION = 50,
    REDUCTION_PER_PRIORITY = 31, // for each PRIORITY_STEP
    PRIORITY_STEP = 256,
    PV_REDUCTION_CREDIT = 10,
    QUIET_PRUNING = 22, // a move reduced this far past the horizon is skipped
    REPLY_PRUNING = 20,

    // How far a search may fall below the evaluation (reverse futility pruning) or rise above it
    // (razoring): a fixed margin, and more for each ply that is left.
    FUTILITY_MARGIN = 20,
    FUTILITY_PER_PLY = 50,
    RAZOR_MARGIN = 125,
    RAZOR_PER_PLY = 140,

    ASPIRATION_WINDOW = 22,
    LAST_START_PERCENT = 92, // an iteration begun later would hardly finish its first move

    // An easy move is played early: one that has taken this share of the nodes, so that all others
    // were refuted cheaply, once this much of the budget is gone.
    EASY_MOVE_NODES_PERCENT = 95,
    EASY_MOVE_START_PERCENT = 15,
};

// One position's search in progress.
typedef struct {
    int depth;
    int alpha;
    int beta;
    bool threatened; // only the replies to a threat are searched
    int tried;       // moves so far
    int best;        // score so far
    int best_cell;   // NO_CELL until a move beats alpha
} Node;

static int search_move(SearchState *search, int cell, int depth, int alpha, int beta);

// Counts from the start of the game, so that a quicker win scores higher, and a position's score is
// the same from whichever root it is found.
static int win_in(const Position *position, int plies)
{
    return SCORE_WIN - position->move_count - plies;
}

static bool is_pv_node(const Node *node)
{
    return node->beta - node->alpha > 1;
}

static int move_cost(const Position *position, const Node *node, int cell)
{
    if (threats_must_block(position))
        return 0;
    Threat threat = position_threat(position, cell, position->side);
    if (threat >= THREAT_FOUR)
        return FOUR_COST;
    if (node->threatened)
        return REPLY_COST;
    return threat >= THREAT_THREE ? THREE_COST : QUIET_COST;
}

// How much depth to take off the next move. `priority_gap` is how far it trails the first.
static int reduction_of(const Node *node, int priority_gap)
{
    if (node->tried == 0)
        return 0;
    int doublings = 32 - __builtin_clz((unsigned)node->tried);
    int reduction = doublings * REDUCTION_PER_DOUBLING +
                    doublings * node->depth / DEPTH_PER_REDUCTION +
                    priority_gap * REDUCTION_PER_PRIORITY / PRIORITY_STEP;
    if (is_pv_node(node))
        reduction -= PV_REDUCTION_CREDIT;
    return reduction > 0 ? reduction : 0;
}

// The first move is searched in full. A later one is expected to be worse, which a reduced null-
// window search shows cheaply. If it beats alpha after all, it is searched again at full depth, and
// then with the full window. Returns true on a beta cutoff or a stop.
static bool try_move(SearchState *search, Node *node, int cell, int reduction)
{
    Position *position = &search->position;
    int depth = node->depth - move_cost(position, node, cell);
    int alpha = node->alpha;

    bool first = node->tried++ == 0;
    int score = first ? -search_move(search, cell, depth, -node->beta, -alpha)
                      : -search_move(search, cell, depth - reduction, -alpha - 1, -alpha);
    if (!first && score > alpha && reduction > 0 && depth > 0)
        score = -search_move(search, cell, depth, -alpha - 1, -alpha);
    if (!first && score > alpha && score < node->beta)
        score = -search_move(search, cell, depth, -node->beta, -alpha);
    if (search->meter.stopped)
        return true;

    if (score > node->best)
        node->best = score;
    if (score > alpha) {
        node->alpha = score;
        node->best_cell = cell;
    }
    if (!node->threatened && node->depth > 0)
        history_update(&search->history, position->side, cell, node->depth / PLY, score > alpha);
    if (score >= node->beta && node->depth > 0)
        history_note_cutoff(&search->history, position, cell);
    return score >= node->beta;
}

static void prefetch_moves(const SearchState *search, const CellSet *cells)
{
    CellList list;
    cell_set_list(cells, &list);
    for (int i = 0; i < list.count; i++)
        table_prefetch(search->table, position_key_after(&search->position, list.cells[i]));
}

// `table_cell` was best when this position was last searched. It often causes a cutoff, and then
// the other moves need not be ranked.
static void try_moves(SearchState *search, Node *node, CellSet *cells, int table_cell)
{
    if (table_cell != NO_CELL && cell_set_has(cells, table_cell)) {
        if (try_move(search, node, table_cell, 0))
            return;
        cell_set_remove(cells, table_cell);
    }

    Position *position = &search->position;
    int lowest_depth = node->threatened ? -REPLY_PRUNING : -QUIET_PRUNING;
    MoveQueue queue;
    moves_queue(&queue, position, cells, &search->history);
    Move move;
    bool more = moves_next(&queue, &move);
    for (int top_priority = more ? move.priority : 0; more; more = moves_next(&queue, &move)) {
        int reduction = reduction_of(node, top_priority - move.priority);
        // While every move so far loses, the one that saves the game may be any of the rest.
        if (node->depth - reduction < lowest_depth && !score_is_loss(node->best))
            return;
        if (try_move(search, node, move.cell, reduction))
            return;
    }
}

// A stored score will do if its search was as deep as this one, and it is exact or a bound on the
// right side of alpha or beta. A win or a loss holds at any depth.
static bool score_cuts_off(const TableEntry *entry, const Node *node)
{
    bool at_least = (entry->bound & BOUND_LOWER) != 0 && entry->score >= node->beta;
    bool at_most = (entry->bound & BOUND_UPPER) != 0 && entry->score <= node->alpha;
    if ((at_least && score_is_win(entry->score)) || (at_most && score_is_loss(entry->score)))
        return true;
    return entry->depth >= node->depth && (at_least || at_most || entry->bound == BOUND_EXACT);
}

// The evaluation stands in for a search in two cases: at the horizon, and where it is so far above
// beta or below alpha that the depth left is unlikely to bring it back. The second is unsound, so
// it is not done on the PV or under a threat.
static bool is_leaf(const TableEntry *entry, const Node *node)
{
    int evaluation = entry->evaluation;
    if (evaluation == NO_EVALUATION)
        return false;
    if (node->depth <= (entry->threatened ? -LEAF_DEFENCE : 0))
        return true;
    if (is_pv_node(node) || entry->threatened)
        return false;
    int lowest = evaluation - FUTILITY_MARGIN - FUTILITY_PER_PLY * node->depth / PLY;
    int highest = evaluation + RAZOR_MARGIN + RAZOR_PER_PLY * node->depth / PLY;
    return (lowest >= node->beta && !score_is_loss(node->beta)) ||
           (highest <= node->alpha && !score_is_win(node->alpha));
}

// The evaluation cannot see a win by continuous fours, so a low one is first checked for that.
static bool leaf_needs_fours(const TableEntry *entry, const Node *node)
{
    return entry->evaluation < node->beta && !entry->no_fours_win;
}

static int score_leaf(SearchState *search, const Node *node, TableEntry *entry)
{
    if (!leaf_needs_fours(entry, node))
        return entry->evaluation;
    int plies = prover_glance(search);
    entry->no_fours_win = plies == 0;
    if (plies == 0)
        return entry->evaluation;
    entry->score = win_in(&search->position, plies);
    entry->bound = BOUND_LOWER;
    entry->depth = node->depth;
    return entry->score;
}

static int score_moves(SearchState *search, Node *node, CellSet *cells, TableEntry *entry)
{
    // Start from the score of ignoring a threat. If the threat has no reply, no move raises it.
    node->best = -win_in(&search->position, threats_plies_if_ignored(&search->position));
    node->threatened = entry->threatened;
    try_moves(search, node, cells, entry->cell);
    entry->score = node->best;
    entry->bound = BOUND_UPPER;
    entry->depth = node->depth;
    if (node->best_cell != NO_CELL) {
        entry->bound = node->best >= node->beta ? BOUND_LOWER : BOUND_EXACT;
        entry->cell = node->best_cell;
    }
    return node->best;
}

// `entry` is what the table knew of the position. Once the meter has stopped, the result means
// nothing, and callers throw it away.
static int search_node(SearchState *search, Node *node, TableEntry *entry)
{
    Position *position = &search->position;
    if (search_is_at_end(search))
        return SCORE_DRAW;
    QuickWin win = threats_quick_win(position);
    if (win.plies > 0)
        return win_in(position, win.plies);
    if (position_count(position, !position->side, THREAT_FIVE) > 1)
        return -win_in(position, 1 + FIVE_PLIES);
    if (node->alpha >= win_in(position, OPEN_FOUR_PLIES))
        return node->alpha; // a quicker win is already known

    CellSet cells;
    entry->threatened = moves_candidates(position, &cells);
    if (entry->threatened)
        prefetch_moves(search, &cells);
    else if (entry->cell != NO_CELL)
        table_prefetch(search->table, position_key_after(position, entry->cell));
    if (entry->evaluation == NO_EVALUATION && !threats_must_block(position))
        entry->evaluation = evaluate(position);
    int score = is_leaf(entry, node) ? score_leaf(search, node, entry)
                                     : score_moves(search, node, &cells, entry);
    if (!search->meter.stopped)
        table_store(search->table, entry);
    return score;
}

// The score of the position after `cell`, for the side then to move. Playing a move is the dearest
// step, and half of the positions have been seen before, so the table is asked first.
static int search_move(SearchState *search, int cell, int depth, int alpha, int beta)
{
    Position *position = &search->position;
    Node node = {depth, alpha, beta, .best_cell = NO_CELL};
    TableEntry entry = table_get(search->table, position_key_after(position, cell));
    if (score_cuts_off(&entry, &node))
        return entry.score;
    if (is_leaf(&entry, &node) && !leaf_needs_fours(&entry, &node))
        return entry.evaluation;
    if (meter_tick(&search->meter))
        return SCORE_DRAW;

    position_play(position, cell);
    int score = search_node(search, &node, &entry);
    position_undo(position);
    return score;
}

static void move_to_front(CellList *moves, int index)
{
    uint16_t cell = moves->cells[index];
    memmove(&moves->cells[1], &moves->cells[0], (size_t)index * sizeof cell);
    moves->cells[0] = cell;
}

// The moves at the root, best first, and the nodes that each has taken so far.
typedef struct {
    CellList *moves;
    uint64_t nodes[BOARD_MAX_CELLS]; // by cell
    uint64_t all_nodes;
} Root;

static int search_root(SearchState *search, Root *root, int depth, int alpha, int beta)
{
    Node node = {depth, alpha, beta, .best = -SCORE_WIN, .best_cell = NO_CELL};
    bool settled = false;
    for (int i = 0; i < root->moves->count && !settled; i++) {
        int cell = root->moves->cells[i];
        uint64_t start = search->meter.nodes;
        settled = try_move(search, &node, cell, reduction_of(&node, 0));
        root->nodes[cell] += search->meter.nodes - start;
        root->all_nodes += search->meter.nodes - start;
        if (node.best_cell == cell)
            move_to_front(root->moves, i);
    }
    return node.best;
}

// One more ply seldom changes the score much, and close bounds cut off more. So set alpha and beta
// around the `expected` score, and search again with wider ones only if it falls outside.
static int search_aspiration(SearchState *search, Root *root, int depth, int expected)
{
    int alpha = expected - ASPIRATION_WINDOW;
    int beta = expected + ASPIRATION_WINDOW;
    for (int step = 2 * ASPIRATION_WINDOW;; step *= 2) {
        int score = search_root(search, root, depth, alpha, beta);
        if (search->meter.stopped || (score > alpha && score < beta))
            return score;
        if (score <= alpha)
            alpha = score_is_loss(score - step) ? -SCORE_WIN : score - step;
        else
            beta = score_is_win(score + step) ? SCORE_WIN : score + step;
    }
}

static bool has_easy_move(const SearchState *search, const Root *root)
{
    return root->nodes[root->moves->cells[0]] * 100 > root->all_nodes * EASY_MOVE_NODES_PERCENT &&
           meter_has_spent(&search->meter, EASY_MOVE_START_PERCENT);
}

static int deepen(SearchState *search, CellList *moves, int max_depth, bool stops_at_easy_move)
{
    int table_cell = table_get(search->table, search->position.totals.key).cell;
    for (int i = 0; i < moves->count; i++)
        if (moves->cells[i] == table_cell)
            move_to_front(moves, i);

    Root root = {.moves = moves};
    int score = evaluate(&search->position);
    for (int depth = 1; depth <= max_depth; depth++) {
        int deeper = search_aspiration(search, &root, depth * PLY, score);
        if (search->meter.stopped)
            break;
        score = deeper;
        if (score_is_win(score) || score_is_loss(score) ||
            meter_has_spent(&search->meter, LAST_START_PERCENT) ||
            (stops_at_easy_move && has_easy_move(search, &root)))
            break;
    }
    return score;
}

int alphabeta_rank(SearchState *search, CellList *moves, int max_depth)
{
    return deepen(search, moves, max_depth, false);
}

int alphabeta_choose(SearchState *search, CellList *moves, int max_depth)
{
    if (moves->count > 1)
        deepen(search, moves, max_depth, true);
    return moves->cells[0];
}

void alphabeta_line(SearchState *search, int cell, CellList *line)
{
    Position *position = &search->position;
    line->count = 0;
    while (cell != NO_CELL && cell_set_has(&position->totals.empty, cell) &&
           !search_is_at_end(search)) {
        cell_list_add(line, cell);
        if (position_threat(position, cell, position->side) == THREAT_FIVE)
            break;
        position_play(position, cell);
        cell = table_get(search->table, position->totals.key).cell;
        if (cell == NO_CELL)
            cell = threats_quick_win(position).cell;
    }
    while (position->ply > 0)
        position_undo(position);
}
