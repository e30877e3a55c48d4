#include "game/analysis_board.h"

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

static BestMoves merge_with_review(const AnalysisBoard *board, const Review *review)
{
    const BestMoves *found = &analysis_board_position(board)->candidates;
    const Analysis *reviewed =
        analysis_board_in_variation(board) ? NULL : review_position(review, board->ply);
    if (!reviewed)
        return *found;
    BestMoves all = {0};
    bool knows_more =
        reviewed->verdict == VERDICT_WIN && found->items[0].value.verdict != VERDICT_WIN;
    if (found->count == 0 || knows_more)
        all.items[all.count++] = analysis_best(reviewed);
    for (int i = 0; i < found->count && all.count < MAX_CANDIDATES; i++) {
        Candidate candidate = found->items[i];
        MoveValue proved = reviewed->cells[candidate.cell];
        if (candidate.value.verdict == VERDICT_UNKNOWN && proved.verdict != VERDICT_UNKNOWN) {
            candidate.value = proved;
            candidate.chance = verdict_chance(proved.verdict);
        }
        if (!knows_more || candidate.cell != reviewed->best)
            all.items[all.count++] = candidate;
    }
    return all;
}

BestMoves analysis_board_candidates(const AnalysisBoard *board, const Review *review)
{
    enum { GUESSED_PLIES = 8 }; // further on, a line without a proof means little
    BestMoves best = merge_with_review(board, review);
    BestMoves sorted = {0};
    for (int losing = 0; losing <= 1; losing++) // the review may have refuted the first
        for (const Candidate *move = best.items; move < best.items + best.count; move++)
            if ((move->value.verdict == VERDICT_LOSS) == losing)
                sorted.items[sorted.count++] = *move;
    for (Candidate *move = sorted.items; move < sorted.items + sorted.count; move++)
        if (move->value.verdict == VERDICT_UNKNOWN && move->line.count > GUESSED_PLIES)
            move->line.count = GUESSED_PLIES;
    return sorted;
}
