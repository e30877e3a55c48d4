#include "study/board.h"

#include "net/response.h"

static int find_kept(const StudyBoard *board)
{
    for (unsigned i = 0; i < board->kept_count && i < POSITIONS_KEPT; i++) {
        const Position *kept = &board->kept[i];
        if (kept->state != POSITION_REFUSED && kept->moves.count == board->ply &&
            cell_list_common_start(&kept->moves, &board->line) == board->ply)
            return (int)i;
    }
    return -1;
}

static void begin_position(const StudyBoard *board, Position *position)
{
    const Snapshot *round = board->round;
    *position = (Position){.moves = board->line};
    position->moves.count = board->ply;
    if (study_board_in_variation(board))
        return;
    position->state = POSITION_PLAYABLE;
    if (board->ply == board->review->position_count) {
        position->state = POSITION_FINAL;
        position->winner = round->winner;
        position->winning_cells = round->winning_cells;
    }
}

static void move_to(StudyBoard *board, int ply)
{
    const Snapshot *round = board->round;
    board->is_open = board->has_moved = true;
    board->seeks_mistake = false;
    board->shown_line = NO_LINE;
    if (ply < round->set_up_count) // they were never played in any order
        ply = round->set_up_count;
    board->branch = cell_list_common_start(&board->line, &round->moves);
    // A variation from the end of the round hides none of its moves, so it can stay.
    if (ply <= board->branch && board->branch < round->moves.count) {
        board->line = round->moves;
        board->branch = round->moves.count;
    }
    board->ply = ply > board->line.count ? board->line.count : ply;
    board->current = find_kept(board);
    if (board->current < 0) {
        board->current = (int)(board->kept_count++ % POSITIONS_KEPT);
        begin_position(board, &board->kept[board->current]);
    }
}

void study_board_begin(StudyBoard *board, const Review *review, bool is_same_round)
{
    board->review = review;
    board->round = review->round;
    if (!is_same_round)
        board->kept_count = 0;
    study_board_go_to(board, board->round->moves.count);
    study_board_close(board);
}

void study_board_close(StudyBoard *board)
{
    board->is_open = board->has_moved = board->seeks_mistake = false;
}

void study_board_go_to(StudyBoard *board, int ply)
{
    board->line = board->round->moves;
    move_to(board, ply);
}

void study_board_step(StudyBoard *board, int step)
{
    move_to(board, board->ply + step);
}

void study_board_seek_mistake(StudyBoard *board)
{
    int ply = mistakes_decisive(board->review, board->round->you);
    if (ply == NO_PLY)
        ply = review_is_complete(board->review) ? 0 : board->round->moves.count;
    study_board_go_to(board, ply);
    board->seeks_mistake = true;
}

CellList study_board_playable_moves(const StudyBoard *board)
{
    const Position *position = study_board_position(board);
    CellList moves = position->moves;
    moves.count -= position->state == POSITION_FINAL && moves.count > 0;
    return moves;
}

const char *study_board_play(StudyBoard *board, int cell)
{
    CellList moves = study_board_playable_moves(board);
    int cell_count = rules_cell_count(board->round->rules);
    if (study_board_position(board)->state == POSITION_FINAL && study_board_in_variation(board))
        return _("This variation is over. Step back to try another move.");
    if (cell < 0 || cell >= cell_count)
        return _("That cell is off the board.");
    if (cell_list_has(&moves, cell) || moves.count >= cell_count)
        return _("That cell is taken.");
    moves.items[moves.count++] = cell;
    if (cell_list_common_start(&moves, &board->line) < moves.count)
        board->line = moves;
    move_to(board, moves.count);
    return NULL;
}

void study_board_show_line(StudyBoard *board, int line)
{
    study_board_step(board, 0);
    board->shown_line = line;
}

ForcedWin study_board_win(const StudyBoard *board)
{
    return study_board_in_variation(board) ? (ForcedWin){0} : review_win(board->review, board->ply);
}

// Asking the daemon

void study_board_ask(const StudyBoard *board, Search *search)
{
    const Position *position = study_board_position(board);
    ReplayRoom room;
    WireReplay *moves = request_replay(&room, board->round->rules, &position->moves);
    if (position->state == POSITION_UNCHECKED)
        search_start(search, moves);
    else if (study_board_in_variation(board))
        search_start(search, MESSAGE(Analyze, analyze, .ply = (uint32_t)board->ply, .record = moves,
                                     .alternatives = true));
    else
        review_ask_for_candidates(board->review, board->ply, search);
}

// Drops any moves that were played after the end of play.
static bool read_replayed(StudyBoard *board, const Ttt__V1__Replayed *wire)
{
    Snapshot replayed;
    if (!wire || !response_read_replayed(&replayed, wire->game) ||
        !rules_are_same(replayed.rules, board->round->rules) ||
        cell_list_common_start(&replayed.moves, &study_board_position(board)->moves) !=
            replayed.moves.count)
        return false;
    if (replayed.moves.count < board->ply) {
        board->line = replayed.moves;
        move_to(board, replayed.moves.count);
    }
    Position *position = &board->kept[board->current];
    if (position->state == POSITION_UNCHECKED) {
        position->state = replayed.phase == PHASE_OVER ? POSITION_FINAL : POSITION_PLAYABLE;
        position->winner = replayed.winner;
        position->winning_cells = replayed.winning_cells;
    }
    return true;
}

bool study_board_read(StudyBoard *board, const WireResponse *response)
{
    Position *position = &board->kept[board->current];
    Rules rules = board->round->rules;
    Analysis analysis;
    if (position->state == POSITION_UNCHECKED)
        return read_replayed(board, response->replayed);
    if (!analysis_read(&analysis, response->analysis, rules) ||
        !analysis_read_candidates(&position->candidates, response->analysis, rules))
        return false;
    position->state = POSITION_ANALYZED;
    position->verdict = analysis.verdict;
    position->chance = analysis.chance;
    return true;
}

void study_board_handle_refusal(StudyBoard *board, const char *refusal)
{
    board->kept[board->current].state = POSITION_REFUSED;
    board->kept[board->current].refusal = phrase("%s", refusal);
}

// The best moves

// So that the page does not give one move two values.
static void copy_value_from_review(Candidate *candidate, const Review *review, int ply)
{
    const CellList *moves = &review->round->moves;
    MoveValue proved = review->positions[ply].cells[candidate->cell];
    int chance_after = review_chance(review, ply + 1, mark_of_ply(ply));
    bool was_played = ply < moves->count && moves->items[ply] == candidate->cell;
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

BestMoves study_board_candidates(const StudyBoard *board)
{
    const BestMoves *found = &study_board_position(board)->candidates;
    const Analysis *reviewed =
        study_board_in_variation(board) ? NULL : review_position(board->review, board->ply);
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
            copy_value_from_review(&candidate, board->review, board->ply);
        if (!knows_more || candidate.cell != reviewed->best)
            insert(&best, &candidate);
    }
    return best;
}
