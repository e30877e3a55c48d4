#include "study/board.h"

void analysis_board_forget(AnalysisBoard *board)
{
    board->is_open = false;
    board->kept_count = 0;
}

static int find_kept(const AnalysisBoard *board)
{
    for (unsigned i = 0; i < board->kept_count && i < POSITIONS_KEPT; i++) {
        const Position *kept = &board->kept[i];
        if (kept->state != POSITION_REFUSED && kept->moves.count == board->ply &&
            cell_list_common_start(&kept->moves, &board->line) == board->ply)
            return (int)i;
    }
    return -1;
}

static void begin_position(const AnalysisBoard *board, const Snapshot *game, Position *position)
{
    *position = (Position){.moves = board->line};
    position->moves.count = board->ply;
    if (analysis_board_in_variation(board))
        return;
    position->state = POSITION_PLAYABLE;
    if (board->ply == game->moves.count && !review_could_go_on(game)) {
        position->state = POSITION_FINAL;
        position->winner = game->winner;
        position->winning_cells = game->winning_cells;
    }
}

static void move_to(AnalysisBoard *board, const Snapshot *game, int ply)
{
    board->is_open = true;
    if (ply < game->set_up_count) // they were never played in any order
        ply = game->set_up_count;
    board->branch = cell_list_common_start(&board->line, &game->moves);
    // A variation from the end of the round hides none of its moves, so it can stay.
    if (ply <= board->branch && board->branch < game->moves.count) {
        board->line = game->moves;
        board->branch = game->moves.count;
    }
    board->ply = ply > board->line.count ? board->line.count : ply;
    board->current = find_kept(board);
    if (board->current < 0) {
        board->current = (int)(board->kept_count++ % POSITIONS_KEPT);
        begin_position(board, game, &board->kept[board->current]);
    }
}

void analysis_board_go_to(AnalysisBoard *board, const Snapshot *game, int ply)
{
    board->line = game->moves;
    move_to(board, game, ply);
}

void analysis_board_step(AnalysisBoard *board, const Snapshot *game, int step)
{
    move_to(board, game, board->ply + step);
}

CellList analysis_board_playable_moves(const AnalysisBoard *board)
{
    const Position *position = analysis_board_position(board);
    CellList moves = position->moves;
    moves.count -= position->state == POSITION_FINAL && moves.count > 0;
    return moves;
}

const char *analysis_board_play(AnalysisBoard *board, const Snapshot *game, int cell)
{
    const Position *position = analysis_board_position(board);
    CellList moves = analysis_board_playable_moves(board);
    int cell_count = rules_cell_count(game->rules);
    if (position->state == POSITION_FINAL && analysis_board_in_variation(board))
        return _("This variation is over. Step back to try another move.");
    if (cell < 0 || cell >= cell_count)
        return _("That cell is off the board.");
    if (cell_list_has(&moves, cell) || moves.count >= cell_count)
        return _("That cell is taken.");
    moves.items[moves.count++] = cell;
    if (cell_list_common_start(&moves, &board->line) < moves.count)
        board->line = moves;
    move_to(board, game, moves.count);
    return NULL;
}

void analysis_board_take_replay(AnalysisBoard *board, const Snapshot *game,
                                const Snapshot *replayed)
{
    if (replayed->moves.count < board->ply) {
        board->line = replayed->moves;
        move_to(board, game, replayed->moves.count);
    }
    Position *position = &board->kept[board->current];
    if (position->state != POSITION_UNCHECKED)
        return;
    position->state = replayed->phase == PHASE_OVER ? POSITION_FINAL : POSITION_PLAYABLE;
    position->winner = replayed->winner;
    position->winning_cells = replayed->winning_cells;
}

// So that the page does not give one move two values.
static void take_value_from_review(Candidate *candidate, const Review *review, int ply)
{
    MoveValue proved = review->positions[ply].cells[candidate->cell];
    int chance_after = review_chance(review, ply + 1, mark_of_ply(ply));
    bool was_played = ply < review->moves.count && review->moves.items[ply] == candidate->cell;
    if (candidate->value.verdict != VERDICT_UNKNOWN)
        return;
    if (proved.verdict != VERDICT_UNKNOWN) {
        candidate->value = proved;
        candidate->chance = verdict_chance(proved.verdict);
    } else if (was_played && chance_after > CHANCE_LOST && chance_after < CHANCE_WON) {
        candidate->chance = chance_after;
    }
}

// After any that is as good.
static void insert(BestMoves *best, const Candidate *candidate)
{
    enum { GUESSED_PLIES = 8 }; // further on, a line without a proof means little
    Candidate *slot = &best->items[best->count++];
    for (; slot > best->items && slot[-1].chance < candidate->chance; slot--)
        *slot = slot[-1];
    *slot = *candidate;
    if (slot->value.verdict == VERDICT_UNKNOWN && slot->line.count > GUESSED_PLIES)
        slot->line.count = GUESSED_PLIES;
}

BestMoves analysis_board_candidates(const AnalysisBoard *board, const Review *review)
{
    const BestMoves *found = &analysis_board_position(board)->candidates;
    const Analysis *reviewed =
        analysis_board_in_variation(board) ? NULL : review_position(review, board->ply);
    bool knows_more =
        reviewed && (found->count == 0 || (reviewed->verdict == VERDICT_WIN &&
                                           found->items[0].value.verdict != VERDICT_WIN));
    BestMoves best = {0};
    if (knows_more) {
        Candidate first = analysis_best(reviewed);
        insert(&best, &first);
    }
    for (int i = 0; i < found->count && best.count < MAX_CANDIDATES; i++) {
        Candidate candidate = found->items[i];
        if (reviewed)
            take_value_from_review(&candidate, review, board->ply);
        if (!knows_more || candidate.cell != reviewed->best)
            insert(&best, &candidate);
    }
    return best;
}
