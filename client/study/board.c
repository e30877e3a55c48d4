#include "study/board.h"

#include "net/response.h"

static bool is_current(const StudyBoard *board, const Position *kept)
{
    return kept->state != POSITION_REFUSED && kept->moves.count == board->ply &&
           kept->is_in_variation == study_board_in_variation(board) &&
           cell_list_starts_with(&board->line, &kept->moves);
}

static int keep_position(StudyBoard *board)
{
    for (unsigned i = 0; i < board->kept_count && i < POSITIONS_KEPT; i++)
        if (is_current(board, &board->kept[i]))
            return (int)i;
    int index = (int)(board->kept_count++ % POSITIONS_KEPT);
    Position *position = &board->kept[index];
    *position =
        (Position){.moves = board->line, .is_in_variation = study_board_in_variation(board)};
    position->moves.count = board->ply;
    if (!position->is_in_variation) {
        position->state =
            board->ply == board->review->position_count ? POSITION_FINAL : POSITION_PLAYABLE;
        position->winner = position->state == POSITION_FINAL ? board->round->winner : MARK_NONE;
        position->winning_cells = position->winner ? board->round->winning_cells : (CellList){0};
    }
    return index;
}

// A variation from the end of the round hides none of its moves, so the steps always follow it.
static void move_to(StudyBoard *board, int ply, bool follows_variation)
{
    const Snapshot *round = board->round;
    const Variation *variation = &board->variation;
    if (ply < round->set_up_count) // they were never played in any order
        ply = round->set_up_count;
    follows_variation =
        variation->moves.count > 0 && (variation->branch == round->moves.count ||
                                       (follows_variation && ply >= variation->branch));
    board->line = follows_variation ? variation->moves : round->moves;
    board->branch = follows_variation ? variation->branch : round->moves.count;
    board->ply = ply > board->line.count ? board->line.count : ply;
    board->current = keep_position(board);
    board->is_open = board->has_moved = true;
    board->seeks_mistake = false;
}

void study_board_begin(StudyBoard *board, const Review *review, bool is_same_round)
{
    board->review = review;
    board->round = review->round;
    if (!is_same_round) {
        board->kept_count = 0;
        board->variation.moves.count = 0;
        board->has_engine_line = false;
    }
    study_board_go_to(board, board->round->moves.count);
    study_board_close(board);
}

void study_board_close(StudyBoard *board)
{
    board->is_open = board->has_moved = board->seeks_mistake = false;
}

void study_board_go_to(StudyBoard *board, int ply)
{
    move_to(board, ply, false);
}

void study_board_go_to_variation(StudyBoard *board, int ply)
{
    move_to(board, ply, true);
}

void study_board_step(StudyBoard *board, int step)
{
    move_to(board, board->ply + step, board->branch < board->round->moves.count);
}

void study_board_seek_mistake(StudyBoard *board)
{
    int ply = board->review->decisive;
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
    bool follows_variation =
        study_board_in_variation(board) && cell_list_starts_with(&board->line, &moves);
    bool is_in_round = !follows_variation && cell_list_starts_with(&board->round->moves, &moves);
    if (!is_in_round && !cell_list_starts_with(&board->variation.moves, &moves)) {
        board->variation = (Variation){moves, cell_list_common_start(&moves, &board->round->moves)};
        board->has_engine_line = false;
    }
    move_to(board, moves.count, !is_in_round);
    return NULL;
}

void study_board_play_line(StudyBoard *board, const CellList *line, int ply)
{
    CellList moves = study_board_in_variation(board) ? board->line : board->round->moves;
    moves.count = ply;
    cell_list_append(&moves, line);
    board->variation = (Variation){moves, study_board_in_variation(board) ? board->branch : ply};
    board->has_engine_line = true;
    board->engine_line_ply = ply;
    move_to(board, ply + 1, true);
}

bool study_board_is_in_line(const StudyBoard *board)
{
    return board->has_engine_line && study_board_in_variation(board) &&
           board->ply > board->engine_line_ply && board->ply < board->line.count;
}

bool study_board_is_reviewed_next(const StudyBoard *board)
{
    return board->review->is_wanted && !study_board_in_variation(board) &&
           board->ply == review_next_ply(board->review);
}

// A search of its own would contradict the daemon's line, or the review's value of the next move.
const Analysis *study_board_analysis(const StudyBoard *board)
{
    const Position *position = study_board_position(board);
    const Analysis *reviewed = review_position(board->review, board->ply);
    if (study_board_is_in_line(board) || study_board_is_reviewed_next(board))
        return NULL;
    if (reviewed && cell_list_starts_with(&board->round->moves, &position->moves))
        return reviewed;
    return position->analysis.known ? &position->analysis : NULL;
}

ForcedWin study_board_win(const StudyBoard *board)
{
    ForcedWin win = review_win(board->review, board->ply);
    bool is_in_round = win.winner != MARK_NONE && !study_board_in_variation(board);
    return is_in_round ? win : forced_win(study_board_analysis(board), board->ply);
}

// Asking the daemon

bool study_board_is_waiting(const StudyBoard *board)
{
    PositionState state = study_board_position(board)->state;
    bool lacks_analysis = state == POSITION_PLAYABLE && !study_board_analysis(board) &&
                          !study_board_is_in_line(board);
    return board->is_open && (state == POSITION_UNCHECKED || lacks_analysis);
}

void study_board_ask(const StudyBoard *board, Search *search)
{
    const Position *position = study_board_position(board);
    ReplayBuffer buffer;
    WireReplay *moves =
        request_replay(&buffer, board->round->rules, &position->moves, board->round->set_up_count);
    moves->explain = position->state == POSITION_UNCHECKED;
    if (moves->explain)
        search_start(search, moves);
    else
        search_start(search, MESSAGE(Analyze, analyze, .ply = (uint32_t)board->ply, .record = moves,
                                     .alternatives = true));
}

// Drops any moves that the rules do not allow, such as those after the end of play.
static bool read_replayed(StudyBoard *board, const Ttt__V1__Replayed *wire)
{
    Position *position = &board->kept[board->current];
    Snapshot replayed;
    if (!wire || !response_read_replayed(&replayed, wire->game) ||
        !rules_are_same(replayed.rules, board->round->rules) ||
        !cell_list_starts_with(&position->moves, &replayed.moves) ||
        replayed.moves.count < board->branch)
        return false;
    if (replayed.moves.count < board->ply) {
        board->variation.moves.count =
            replayed.moves.count > board->branch ? replayed.moves.count : 0;
        move_to(board, replayed.moves.count, true);
        return true;
    }
    position->state = replayed.phase == PHASE_OVER ? POSITION_FINAL : POSITION_PLAYABLE;
    position->winner = replayed.winner;
    position->foul = replayed.foul;
    position->winning_cells = replayed.winning_cells;
    return reason_read(&position->last_move, wire->reason, replayed.rules);
}

bool study_board_read(StudyBoard *board, const WireResponse *response)
{
    Position *position = &board->kept[board->current];
    if (position->state == POSITION_UNCHECKED)
        return read_replayed(board, response->replayed);
    return analysis_read(&position->analysis, response->analysis, board->round->rules, board->ply);
}

void study_board_handle_refusal(StudyBoard *board, const char *refusal)
{
    board->kept[board->current].state = POSITION_REFUSED;
    board->kept[board->current].refusal = phrase("%s", refusal);
}
