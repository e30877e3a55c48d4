#include "study/searches.h"

#include "net/compat.h"
#include "net/refusal.h"
#include "net/response.h"

void analyses_stop(Analyses *analyses)
{
    analyses->wanted = analyses->awaited = ANALYSIS_UNWANTED;
    analyses->board.is_open = false;
    analyses->practice.stage = PRACTICE_OFF;
}

void analyses_forget(Analyses *analyses)
{
    analyses_stop(analyses);
    review_forget(&analyses->review);
    analysis_board_forget(&analyses->board);
    analyses->hint.known = false;
}

void analyses_want_hint(Analyses *analyses)
{
    analyses->wanted = ANALYSIS_FOR_HINT;
}

void analyses_want_review(Analyses *analyses, const Snapshot *game)
{
    if (analyses->review.position_count == 0) {
        review_begin(&analyses->review, game);
        analyses->bookmark.judged = 0; // its positions are about to be overwritten
    }
    if (!review_is_complete(&analyses->review))
        analyses->wanted = ANALYSIS_FOR_REVIEW;
}

Bookmark analyses_bookmark(const Analyses *analyses, const Snapshot *game)
{
    const AnalysisBoard *board = &analyses->board;
    Bookmark bookmark = {*game, analysis_board_in_variation(board) ? board->branch : board->ply,
                         analyses->review.judged};
    bookmark.game.id = 0;
    bookmark.game.clock = (Clock){0};
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        Player *player = &bookmark.game.players[mark];
        player->connected = true;
        player->offer = player->declined_offer = OFFER_NONE;
    }
    return bookmark;
}

void analyses_return_to(Analyses *analyses, const Bookmark *bookmark)
{
    review_begin(&analyses->review, &bookmark->game);
    analyses->review.judged = bookmark->judged;
    analysis_board_go_to(&analyses->board, &bookmark->game, bookmark->ply);
}

bool analyses_are_pending(const Analyses *analyses)
{
    return analyses->wanted != ANALYSIS_UNWANTED || analysis_board_is_waiting(&analyses->board) ||
           practice_is_waiting(&analyses->practice);
}

// Asking. What the player looks at comes before the rest of a review.

static AnalysisUse most_wanted(const Analyses *analyses)
{
    if (analyses->practice.stage == PRACTICE_JUDGING)
        return ANALYSIS_FOR_ATTEMPT;
    if (practice_needs_puzzle(&analyses->practice))
        return ANALYSIS_FOR_PUZZLE;
    return analysis_board_is_waiting(&analyses->board) ? ANALYSIS_FOR_BOARD : analyses->wanted;
}

// A position of a review is short, and will be needed again, so it is left to finish.
bool analyses_keep_awaiting(Analyses *analyses)
{
    AnalysisUse use = analyses->awaited;
    bool has_moved =
        use == ANALYSIS_FOR_BOARD && analyses->awaited_position != analyses->board.current;
    if (use >= ANALYSIS_FOR_BOARD && (use != most_wanted(analyses) || has_moved))
        analyses->awaited = ANALYSIS_UNWANTED;
    return analyses->awaited != ANALYSIS_UNWANTED;
}

static Request ask_about_round(const Analyses *analyses, const Snapshot *game, int ply)
{
    return (Request){.kind = WIRE_KIND(ANALYZE),
                     .game_id = game->id,
                     .ply = ply,
                     .sequel = review_position(&analyses->review, ply + 1),
                     .rules = game->rules,
                     .moves = snapshot_is_record(game) ? &game->moves : NULL};
}

static Request ask_about_board(const Analyses *analyses, const Snapshot *game)
{
    const Position *position = analysis_board_position(&analyses->board);
    Request request = ask_about_round(analyses, game, position->moves.count);
    request.alternatives = true;
    if (analysis_board_in_variation(&analyses->board)) {
        request.sequel = NULL;
        request.moves = &position->moves;
    }
    if (position->state == POSITION_UNCHECKED)
        request.kind = WIRE_KIND(REPLAY);
    return request;
}

bool analyses_ask(Analyses *analyses, const Snapshot *game, Request *request)
{
    const Practice *practice = &analyses->practice;
    analyses->awaited = most_wanted(analyses);
    analyses->awaited_position = analyses->board.current;
    switch (analyses->awaited) {
    case ANALYSIS_UNWANTED:
        return false;
    case ANALYSIS_FOR_HINT:
        *request = ask_about_round(analyses, game, game->moves.count);
        break;
    case ANALYSIS_FOR_REVIEW:
        *request = ask_about_round(analyses, game, review_next_ply(&analyses->review));
        request->is_review = true;
        break;
    case ANALYSIS_FOR_BOARD:
        *request = ask_about_board(analyses, game);
        break;
    case ANALYSIS_FOR_PUZZLE:
        *request = (Request){.kind = WIRE_KIND(MAKE_PUZZLE),
                             .rules = practice->rules,
                             .win_in = practice->win_in,
                             .seed = practice->seed};
        break;
    case ANALYSIS_FOR_ATTEMPT:
        *request = (Request){.kind = WIRE_KIND(ATTEMPT),
                             .rules = practice->rules,
                             .puzzle = &practice->puzzle,
                             .cell = practice->attempt};
        break;
    }
    return true;
}

// Answers

static Answer take_hint(Analyses *analyses, Rules rules, const WireResponse *reply)
{
    Analysis hint;
    if (!response_read_analysis(&hint, reply->analysis, rules))
        return ANSWER_MALFORMED;
    analyses->hint = hint;
    analyses->wanted = ANALYSIS_UNWANTED;
    return ANSWER_HINT;
}

static Answer take_review(Analyses *analyses, Rules rules, const WireResponse *reply)
{
    Review *review = &analyses->review;
    Analysis position;
    if (!response_read_analysis(&position, reply->analysis, rules))
        return ANSWER_MALFORMED;
    review->positions[review_next_ply(review)] = position;
    review->judged++;
    if (review_is_complete(review))
        analyses->wanted = ANALYSIS_UNWANTED;
    return ANSWER_REVIEW;
}

static Answer refuse_position(AnalysisBoard *board, const char *reason)
{
    board->kept[board->current].state = POSITION_REFUSED;
    board->kept[board->current].refusal = phrase("%s", reason);
    return ANSWER_POSITION;
}

static Answer take_replay(AnalysisBoard *board, const Snapshot *game, const WireResponse *reply)
{
    Snapshot replayed;
    const CellList *asked = &analysis_board_position(board)->moves;
    if (!reply->replayed || !response_read_replayed(&replayed, reply->replayed->game) ||
        !rules_are_same(replayed.rules, game->rules) ||
        cell_list_common_start(&replayed.moves, asked) != replayed.moves.count)
        return ANSWER_MALFORMED;
    analysis_board_take_replay(board, game, &replayed);
    return analysis_board_is_waiting(board) ? ANSWER_STORED : ANSWER_POSITION;
}

static Answer take_position(AnalysisBoard *board, Rules rules, const WireResponse *reply)
{
    Analysis analysis;
    BestMoves candidates;
    if (!response_read_analysis(&analysis, reply->analysis, rules) ||
        !response_read_candidates(&candidates, reply->analysis, rules))
        return ANSWER_MALFORMED;
    if (candidates.count == 0)
        return refuse_position(board, compat_explain_no_candidates());
    Position *position = &board->kept[board->current];
    position->state = POSITION_ANALYZED;
    position->verdict = analysis.verdict;
    position->chance = analysis.chance;
    position->candidates = candidates;
    return ANSWER_POSITION;
}

static Answer take_puzzle(Practice *practice, const WireResponse *reply)
{
    Puzzle puzzle;
    if (reply->puzzle && !response_read_puzzle(&puzzle, reply->puzzle, practice->rules))
        return ANSWER_MALFORMED;
    practice_take_puzzle(practice, reply->puzzle ? &puzzle : NULL);
    return ANSWER_STORED;
}

static Answer take_judgement(Practice *practice, const WireResponse *reply)
{
    Judgement judgement;
    if (!response_read_judgement(&judgement, reply->judgement, practice->rules))
        return ANSWER_MALFORMED;
    practice_take_judgement(practice, &judgement);
    return ANSWER_JUDGEMENT;
}

static Answer take_refusal(Analyses *analyses, AnalysisUse use, const char *reason)
{
    if (use == ANALYSIS_FOR_BOARD)
        return refuse_position(&analyses->board, reason);
    if (use == ANALYSIS_FOR_HINT || use == ANALYSIS_FOR_REVIEW)
        analyses->wanted = ANALYSIS_UNWANTED;
    if (analyses->practice.stage == PRACTICE_OFF)
        return ANSWER_REFUSED;
    practice_take_refusal(&analyses->practice, reason);
    return use == ANALYSIS_FOR_ATTEMPT ? ANSWER_JUDGEMENT : ANSWER_STORED;
}

Answer analyses_take(Analyses *analyses, const Snapshot *game, const Request *request,
                     const WireResponse *reply)
{
    AnalysisUse use = analyses->awaited;
    analyses->awaited = ANALYSIS_UNWANTED;
    if (use == ANALYSIS_UNWANTED)
        return ANSWER_STORED;
    if (reply->error)
        return take_refusal(analyses, use, refusal_explain(request, reply).text);
    switch (use) {
    case ANALYSIS_FOR_HINT:
        return take_hint(analyses, game->rules, reply);
    case ANALYSIS_FOR_REVIEW:
        return take_review(analyses, game->rules, reply);
    case ANALYSIS_FOR_PUZZLE:
        return take_puzzle(&analyses->practice, reply);
    case ANALYSIS_FOR_ATTEMPT:
        return take_judgement(&analyses->practice, reply);
    default:
        return request->kind == WIRE_KIND(REPLAY)
                   ? take_replay(&analyses->board, game, reply)
                   : take_position(&analyses->board, game->rules, reply);
    }
}
