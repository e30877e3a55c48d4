// An AND/OR search with iterative deepening. The attacker needs one move that wins and the defender
// one that holds, so attack() stops at its first success and defend() at its first escape.
//
// Two limits bound it. The deadline is the move by which the game must be won, and a search for the
// shortest win deepens by that. Depth is effort: a move of the attacker costs more the less the
// policy likes it, and much more if it threatens nothing. The defender's moves are free, or idle
// fours could push a loss out of sight.
//
// Most defences are beside the point, and lose to the same moves as another. So a node may have a
// model, the key of a similar position that is proved, whose moves it tries first (Kawano's
// simulation). They are played and checked like any others.
#include "prover.h"

#include "evaluation.h"
#include "fouls.h"
#include "moves.h"
#include "threats.h"

#include <stddef.h>

enum {
    FORCING_COST = 7,
    QUIET_COST = 40,
    PRIORITY_PER_COST = 16,  // by which a move trails the policy's first
    FREE_DEFENCE_DEPTH = 20, // the least for a defender who faces no threat
    DEPTH_STEP = 4,
    NEVER = TABLE_DEPTH_LIMIT - 1, // as the depth that is needed

    // Below depth 0, only a model is followed. Below that, a glance counts its fours downwards.
    MODEL_DEPTH = -1,
    GLANCE_DEPTH = -2,
    GLANCE_FOURS = 12,

    // Deeper, and with more moves left, the search for losses stops at a move that holds.
    EVERY_MOVE_DEPTH = 12,
    FEW_MOVES = 12,

    LINE_NODES = 100000, // to prove again what the table has lost
};

typedef struct {
    SearchState *search;
    Position *position;
    ProofKind kind;
    int attacker;
    int deadline;  // as a count of moves
    int first_ply; // after a first move that was given, and need not be forcing; or 0
} Prover;

typedef struct {
    int plies; // within which the attacker wins, or 0
    int depth; // without a win: the least that might find one
    int cell;  // the mover's best, or NO_CELL
} Result;

// A position's key, with the attacker to move.
typedef uint64_t Model;

enum { NO_MODEL = 0 };

static const Result FAILURE = {0, NEVER, NO_CELL};

static Result search_move(Prover *prover, int cell, int depth, Model model);

static int plies_left(const Prover *prover)
{
    return prover->deadline - prover->position->move_count;
}

static Result win_in(const Prover *prover, int plies, int cell)
{
    return plies <= plies_left(prover) ? (Result){plies, 0, cell} : FAILURE;
}

// What is known for one attacker and kind of proof says nothing of the others.
static TableEntry look_up(const Prover *prover, uint64_t key)
{
    uint64_t variant = prover->kind * SIDE_COUNT + (unsigned)prover->attacker;
    return table_get(&prover->search->proofs, key ^ variant << 60);
}

// The move that wins in the model, or NO_CELL.
static int model_move(const Prover *prover, Model model)
{
    TableEntry entry = model == NO_MODEL ? (TableEntry){0} : look_up(prover, model);
    return entry.score > 0 ? entry.cell : NO_CELL;
}

static Model model_after(const Position *position, Model model, int cell)
{
    uint64_t mark = position->totals.key ^ position_key_after(position, cell);
    return model == NO_MODEL ? NO_MODEL : model ^ mark;
}

// The defences of one position that are refuted so far.
typedef struct {
    Model model; // of that position
    Model easiest;
    int easiest_plies;
} Siblings;

// A four and its block change little, so the position before them is their model. Other moves take
// the same move in the model if that is proved, or else the sibling that lost soonest.
static Result try_defence(Prover *prover, Siblings *siblings, int cell, int depth)
{
    const Position *position = prover->position;
    bool is_four = position_threat(position, cell, position->side) >= THREAT_FOUR;
    Model model = model_after(position, siblings->model, cell);
    if (model_move(prover, model) == NO_CELL) {
        Model before = siblings->model != NO_MODEL ? siblings->model : position->totals.key;
        model = is_four ? before : siblings->easiest;
    }
    Result result = search_move(prover, cell, depth, model);
    if (result.plies > 0 && !is_four &&
        (siblings->easiest == NO_MODEL || result.plies <= siblings->easiest_plies)) {
        siblings->easiest = position_key_after(position, cell);
        siblings->easiest_plies = result.plies;
    }
    return result;
}

// `longest` is the result of the moves that are not `replies`. `known` held in an earlier search.
static Result try_defences(Prover *prover, CellSet *replies, int known, int depth, Model model,
                           Result longest)
{
    Siblings siblings = {.model = model};
    if (known != NO_CELL) {
        Result result = try_defence(prover, &siblings, known, depth);
        if (result.plies == 0)
            return result;
        longest = result.plies >= longest.plies ? result : longest;
        cell_set_remove(replies, known);
    }
    MoveQueue queue;
    moves_queue(&queue, prover->position, replies, &prover->search->history);
    for (Move move; moves_next(&queue, &move);) {
        Result result = try_defence(prover, &siblings, move.cell, depth);
        if (result.plies == 0)
            return result;
        longest = result.plies > longest.plies ? result : longest;
    }
    return longest;
}

// Whether the defender may draw by running out of legal moves. Then no threat is taken on trust.
static bool may_stalemate(const Prover *prover)
{
    return prover->attacker == WHITE && fouls_may_stalemate(prover->position);
}

// The defender's likeliest move where none helps, or NO_CELL if it has no legal one.
static int last_stand(Position *position)
{
    CellList moves;
    moves_last_stand(position, &moves);
    int priorities[BOARD_MAX_CELLS];
    evaluate_moves(position, &moves, priorities);
    int best = 0;
    for (int i = 1; i < moves.count; i++)
        best = priorities[i] > priorities[best] ? i : best;
    return moves.count > 0 ? moves.cells[best] : NO_CELL;
}

static Result defend(Prover *prover, int depth, Model model, const TableEntry *known)
{
    const Position *position = prover->position;
    if (threats_quick_win(position).plies > 0)
        return FAILURE;
    if (threats_must_block(position)) {
        int block = threats_block(position);
        if (block != NO_CELL)
            return search_move(prover, block, depth, model_after(position, model, block));
        bool is_drawn = may_stalemate(prover) && last_stand(prover->position) == NO_CELL;
        return is_drawn ? FAILURE : win_in(prover, 1 + FIVE_PLIES, NO_CELL);
    }

    CellSet replies;
    Result ignoring = FAILURE;
    if (!may_stalemate(prover) && threats_replies(position, &replies)) {
        ignoring = win_in(prover, threats_plies_if_ignored(position), NO_CELL);
        if (ignoring.plies == 0)
            return FAILURE;
    } else if (prover->kind != PROOF_ANY && position->ply != prover->first_ply) {
        return FAILURE;
    } else if (prover->kind == PROOF_ANY && model == NO_MODEL && depth < FREE_DEFENCE_DEPTH) {
        return (Result){0, FREE_DEFENCE_DEPTH, NO_CELL};
    } else {
        replies = position->totals.empty;
    }
    return try_defences(prover, &replies, known->cell, depth, model, ignoring);
}

// Tries the fours among `cells`, except those that build nothing on another line. Under renju White
// tries those too, since the block may give Black a forbidden cell.
static Result glance(Prover *prover, CellSet cells, int depth)
{
    const Position *position = prover->position;
    cell_set_intersect(&cells, &position->totals.fours[position->side]);
    bool tries_all =
        threats_must_block(position) || (position->rules.renju && position->side == WHITE);
    CellList list;
    moves_list_legal(position, &cells, &list);
    for (int i = 0; i < list.count && !prover->search->meter.stopped; i++) {
        int cell = list.cells[i];
        if (position_threat(position, cell, position->side) == THREAT_FOUR && !tries_all)
            continue;
        Result result = search_move(prover, cell, depth - 1, NO_MODEL);
        if (result.plies > 0)
            return result;
    }
    return FAILURE;
}

// A four that is not in line with the last one owes it nothing, and could have been played first.
static Result glance_further(Prover *prover, int depth)
{
    const Position *position = prover->position;
    if (depth == GLANCE_DEPTH - GLANCE_FOURS)
        return FAILURE;
    CellSet cells;
    if (threats_must_block(position))
        threats_replies(position, &cells);
    else
        moves_in_line(position, position->moves[position->move_count - 2], &cells);
    return glance(prover, cells, depth);
}

// Only moves that also answer any threat against the attacker.
static void attacking_moves(const Prover *prover, CellSet *cells)
{
    const Position *position = prover->position;
    bool is_threatened = moves_candidates(position, cells);
    if (prover->kind == PROOF_BY_FOURS)
        cell_set_intersect(cells, &position->totals.fours[position->side]);
    else if (prover->kind == PROOF_SHORTEST && !is_threatened)
        threats_forcing_moves(position, cells);
}

static Result try_attacks(Prover *prover, int depth)
{
    Position *position = prover->position;
    CellSet cells;
    attacking_moves(prover, &cells);
    MoveQueue queue;
    moves_queue(&queue, position, &cells, &prover->search->history);
    Result best = FAILURE;
    Move move;
    bool more = moves_next(&queue, &move);
    for (int top_priority = more ? move.priority : 0; more; more = moves_next(&queue, &move)) {
        int cost = 0;
        if (prover->kind == PROOF_ANY)
            cost = FORCING_COST + (top_priority - move.priority) / PRIORITY_PER_COST;
        if (cost > depth)
            return (Result){0, cost < best.depth ? cost : best.depth, NO_CELL};
        if (cost > 0 && position_threat(position, move.cell, position->side) < THREAT_THREE)
            cost += QUIET_COST - FORCING_COST;

        Result result = {0};
        if (cost <= depth)
            result = search_move(prover, move.cell, depth - cost, NO_MODEL);
        if (result.plies > 0 || prover->search->meter.stopped)
            return result;
        if (result.depth + cost < best.depth)
            best.depth = result.depth + cost;
    }
    return best;
}

// The cheap ways first: a forced block, a glance, and the model's move.
static Result attack(Prover *prover, int depth, Model model, const TableEntry *known)
{
    const Position *position = prover->position;
    QuickWin win = threats_quick_win(position);
    if (win.plies > 0 && win.plies <= plies_left(prover) &&
        (win.plies == FIVE_PLIES || !may_stalemate(prover)))
        return (Result){win.plies, 0, win.cell};
    bool must_block = threats_must_block(position);
    if (prover->search->meter.stopped || (must_block && threats_block(position) == NO_CELL) ||
        plies_left(prover) < (must_block || position->rules.renju ? OPEN_FOUR_PLIES : FORK_PLIES))
        return FAILURE;
    if (depth < GLANCE_DEPTH)
        return glance_further(prover, depth);

    int cell = model_move(prover, model);
    if (must_block && prover->kind != PROOF_BY_FOURS) {
        int block = threats_block(position);
        return search_move(prover, block, depth,
                           cell == block ? model_after(position, model, block) : model);
    }
    Result result = FAILURE;
    if (known->bound == BOUND_NONE && prover->kind == PROOF_ANY)
        result = glance(prover, position->totals.empty, GLANCE_DEPTH);
    if (result.plies == 0 && cell != NO_CELL && cell_set_has(&position->totals.empty, cell) &&
        !fouls_forbid(position, cell))
        result = search_move(prover, cell, prover->kind == PROOF_ANY ? MODEL_DEPTH : depth,
                             model_after(position, model, cell));
    if (result.plies > 0)
        return result;
    return depth < 0 ? (Result){0, 0, NO_CELL} : try_attacks(prover, depth);
}

static Result search_side(Prover *prover, int depth, Model model, const TableEntry *known)
{
    if (search_is_at_end(prover->search))
        return FAILURE;
    return prover->position->side == prover->attacker ? attack(prover, depth, model, known)
                                                      : defend(prover, depth, model, known);
}

// An entry's score is the plies of a proof, which holds at any depth. A failure holds below the
// entry's depth, and for a deadline that is no later.
static bool recall(const TableEntry *entry, int depth, int plies_left, Result *result)
{
    bool is_proved = entry->score > 0 && entry->score <= plies_left;
    *result = (Result){is_proved ? entry->score : 0, entry->depth, entry->cell};
    return is_proved || (entry->depth > depth && entry->plies_left >= plies_left);
}

// Searches the position, and updates its `entry`. For the shortest win, the defender keeps the move
// that held longest: a proof's own plies are only upper bounds.
static Result search_and_store(Prover *prover, int depth, Model model, TableEntry *entry)
{
    Result result = search_side(prover, depth, model, entry);
    bool defends = prover->position->side != prover->attacker;
    if (result.plies > 0) {
        entry->score = result.plies;
        if (!defends || prover->kind != PROOF_SHORTEST)
            entry->cell = result.cell;
    } else if (!prover->search->meter.stopped) {
        entry->depth = result.depth;
        entry->plies_left = plies_left(prover);
        if (defends)
            entry->cell = result.cell;
    } else {
        return FAILURE;
    }
    entry->bound = BOUND_EXACT;
    table_store(&prover->search->proofs, entry);
    return (Result){result.plies, result.depth, entry->cell};
}

// The result of playing `cell`, which must not win on the spot.
static Result search_move(Prover *prover, int cell, int depth, Model model)
{
    Position *position = prover->position;
    Result result;
    if (depth < GLANCE_DEPTH) {
        if (position->side == prover->attacker)
            meter_tick(&prover->search->meter);
        position_play(position, cell);
        result = search_side(prover, depth, NO_MODEL, NULL);
        position_undo(position);
    } else {
        TableEntry entry = look_up(prover, position_key_after(position, cell));
        if (!recall(&entry, depth, plies_left(prover) - 1, &result)) {
            meter_tick(&prover->search->meter);
            position_play(position, cell);
            result = search_and_store(prover, depth, model, &entry);
            position_undo(position);
        }
    }
    return (Result){result.plies > 0 ? result.plies + 1 : 0, result.depth, cell};
}

// Searches the position itself, ever deeper.
static Result deepen(Prover *prover)
{
    int deadline = prover->deadline;
    if (prover->kind == PROOF_SHORTEST)
        prover->deadline -= (plies_left(prover) - 1) / 2 * 2;
    Result result = FAILURE;
    for (int depth = 0; depth < NEVER;) {
        TableEntry entry = look_up(prover, prover->position->totals.key);
        if (!recall(&entry, depth, plies_left(prover), &result))
            result = search_and_store(prover, depth, NO_MODEL, &entry);
        if (result.plies > 0 || (prover->search->meter.stopped && plies_left(prover) >= FORK_PLIES))
            break;
        if (prover->deadline < deadline)
            prover->deadline += 2;
        else
            depth = result.depth > depth + DEPTH_STEP ? result.depth : depth + DEPTH_STEP;
    }
    prover->deadline = deadline;
    return result;
}

static Prover prover_for(SearchState *search, ProofKind kind, int attacker, int plies)
{
    Position *position = &search->position;
    return (Prover){search, position, kind, attacker, position->move_count + plies, 0};
}

Choice prover_find_win(SearchState *search, ProofRequest request)
{
    Position *position = &search->position;
    int plies = request.kind == PROOF_SHORTEST ? 2 * PROOF_MAX_MOVES - 1 : MAX_PLY;
    Prover prover = prover_for(search, request.kind, position->side,
                               request.max_moves > 0 ? 2 * request.max_moves - 1 : plies);
    Result result;
    if (request.first == NO_CELL) {
        result = deepen(&prover);
    } else if (fouls_forbid(position, request.first)) {
        result = FAILURE;
    } else if (position_threat(position, request.first, position->side) == THREAT_FIVE) {
        result = (Result){FIVE_PLIES, 0, request.first};
    } else {
        position_play(position, request.first);
        prover.first_ply = position->ply;
        result = deepen(&prover);
        position_undo(position);
        result = (Result){result.plies > 0 ? result.plies + 1 : 0, 0, request.first};
    }
    return result.plies > 0 ? (Choice){result.cell, VERDICT_WIN, result.plies}
                            : (Choice){NO_CELL, VERDICT_UNKNOWN, 0};
}

Choice prover_shorten(SearchState *search, Choice win)
{
    for (Choice shorter = win; shorter.plies > FIVE_PLIES;) {
        shorter = prover_find_win(search, (ProofRequest){PROOF_ANY, NO_CELL, win.plies / 2, false});
        win = shorter.verdict == VERDICT_WIN ? shorter : win;
    }
    return win;
}

int prover_glance(SearchState *search)
{
    Prover prover = prover_for(search, PROOF_BY_FOURS, search->position.side, MAX_PLY);
    return glance(&prover, search->position.totals.empty, GLANCE_DEPTH).plies;
}

// The worst move goes first: it is nearly a pass, so its proof is the model for most others.
void prover_find_losses(SearchState *search, const CellList *moves, int max_plies, Choice *choices)
{
    Prover prover = prover_for(search, PROOF_ANY, !search->position.side, max_plies);
    Siblings siblings = {0};
    for (int i = 0; i < moves->count; i++)
        choices[i] = (Choice){moves->cells[i], VERDICT_UNKNOWN, 0};

    int open = moves->count;
    for (int depth = 0; depth < NEVER && open > 0 && (depth == 0 || !search->meter.stopped);
         depth += DEPTH_STEP) {
        for (int i = moves->count - 1; i >= 0; i--) {
            if (choices[i].verdict != VERDICT_UNKNOWN)
                continue;
            choices[i].plies = try_defence(&prover, &siblings, choices[i].cell, depth).plies;
            if (choices[i].plies > 0) {
                choices[i].verdict = VERDICT_LOSS;
                open--;
            } else if (depth > EVERY_MOVE_DEPTH && open > FEW_MOVES) {
                break;
            }
        }
    }
}

void prover_line(SearchState *search, ProofKind kind, Choice proof, CellList *line)
{
    Position *position = &search->position;
    Meter meter = search->meter;
    meter_start_nodes(&search->meter, LINE_NODES);
    int attacker = proof.verdict == VERDICT_WIN ? position->side : !position->side;
    Prover prover = prover_for(search, kind, attacker, proof.plies);
    prover.first_ply = position->ply + 1;

    line->count = 0;
    for (int cell = proof.cell; cell != NO_CELL;) {
        cell_list_add(line, cell);
        if (position_threat(position, cell, position->side) == THREAT_FIVE ||
            position->ply + 1 >= MAX_PLY)
            break;
        position_play(position, cell);
        Result result = deepen(&prover);
        cell = result.cell;
        if (result.plies == 0)
            break;
        if (cell == NO_CELL)
            cell = last_stand(position);
    }
    while (position->ply > 0)
        position_undo(position);
    search->meter = meter;
}
