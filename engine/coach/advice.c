// The position is analysed first. Then each further candidate is the main search's choice among the
// moves that are left, and gets its value and line from an analysis of the position after it.
//
// In a review the move that was played has had such an analysis already. Before another is called
// better, it gets one of the same size.
#include "advice.h"

#include <stddef.h>

enum {
    CHECKED_DROP = 5,     // a smaller one makes no mistake, so its better move needs no check
    CHECK_TOLERANCE = 10, // a move that falls further below its estimate gets a rival
    LINE_SHARE = 50,      // of what is left of the budget
    LAST_CHECK_PERCENT = 85,
    FEW_CELLS = 16,         // to mark
    FEW_HOLDING_CELLS = 12, // of more, the analysis has not tried to refute each
};

// Each search's percentage of what is left of the budget.
typedef struct {
    int analysis;
    int pick;  // of a further candidate
    int reply; // to it
} Shares;

static const Shares HINT_SHARES = {WHOLE_BUDGET, 0, 0};
static const Shares FULL_SHARES = {75, 20, 50};
static const Shares REVIEW_SHARES = {ADVICE_MOVE_PERCENT, 2, 5};
enum { CHECK_SHARE = WHOLE_BUDGET * ADVICE_MOVE_PERCENT / (WHOLE_BUDGET - ADVICE_MOVE_PERCENT) };

typedef struct {
    const Oracle *oracle; // or else the searcher and its budget
    Searcher *searcher;
    Meter meter;
    Shares shares;
    const Board *board;
    Advice *advice;
    CellList evaluated; // the candidates, and the moves that were too poor to stay among them
} Adviser;

// One move

static bool ends_round(const Board *after, int cell, Candidate *candidate)
{
    if (!board_is_over(after))
        return false;
    bool wins = after->winner != MARK_NONE;
    Choice choice = {cell, wins ? VERDICT_WIN : VERDICT_DRAW, wins ? 1 : 0};
    *candidate = (Candidate){choice, verdict_chance(choice.verdict), .line = {1, {(uint16_t)cell}}};
    return true;
}

// `searcher` may be NULL on 3x3, and `oracle` elsewhere.
static void evaluate(Searcher *searcher, const Oracle *oracle, const Board *board, int cell,
                     Budget budget, Candidate *candidate)
{
    Board after = board_after(*board, cell);
    if (ends_round(&after, cell, candidate))
        return;
    Analysis reply;
    if (searcher != NULL)
        searcher_analyze(searcher, &after, budget, &reply);
    else
        oracle_analyze(oracle, &after, &reply);
    Choice answer = {NO_CELL, reply.verdict, reply.choices[0].plies};
    *candidate = (Candidate){choice_given_answer(cell, answer), CHANCE_WON - reply.chance,
                             .line = board_line(*board, cell, &reply.line)};
}

void candidate_evaluate(Searcher *searcher, const Board *board, int cell, Budget budget,
                        Candidate *candidate)
{
    evaluate(searcher, NULL, board, cell, budget, candidate);
}

static void evaluate_move(Adviser *adviser, int cell, int share, Candidate *candidate)
{
    evaluate(adviser->searcher, adviser->oracle, adviser->board, cell,
             meter_next_budget(&adviser->meter, share), candidate);
}

void candidate_explain(const Board *board, Candidate *candidate)
{
    if (candidate->choice.verdict != VERDICT_WIN ||
        !reason_for_win(board, &candidate->line, SUBJECT_MOVE, &candidate->reason))
        reason_for_move(board, candidate->choice.cell, &candidate->reason);
}

// The next candidate

static int index_of(const Analysis *analysis, int cell)
{
    int index = 0;
    while (analysis->choices[index].cell != cell)
        index++;
    return index;
}

// The best choice that has not been evaluated, or NULL.
static const Choice *best_left(const Adviser *adviser)
{
    const Analysis *analysis = &adviser->advice->analysis;
    for (int i = 0; i < analysis->count; i++)
        if (!cell_list_has(&adviser->evaluated, analysis->choices[i].cell))
            return &analysis->choices[i];
    return NULL;
}

// Of the moves left that are worth the same as `choice`, the most promising. Where nearly every
// move loses, the first by number would be in a far corner.
static Choice pick_among_equals(Adviser *adviser, Choice choice)
{
    const Analysis *analysis = &adviser->advice->analysis;
    CellList moves = {0};
    for (const Choice *each = analysis->choices; each < analysis->choices + analysis->count;
         each++) {
        if (choice_rank(*each) != choice_rank(choice) ||
            cell_list_has(&adviser->evaluated, each->cell))
            continue;
        if (board_completes_line(adviser->board, each->cell, board_turn(adviser->board)))
            return *each;
        cell_list_add(&moves, each->cell);
    }
    Budget budget = {0};
    if (choice.verdict == VERDICT_UNKNOWN) {
        CellList likely;
        searcher_moves(adviser->searcher, adviser->board, MOVES_CANDIDATE, &likely);
        cell_list_prefer(&moves, &likely);
        budget = meter_next_budget(&adviser->meter, adviser->shares.pick);
    }
    searcher_rank(adviser->searcher, adviser->board, budget, &moves);
    choice.cell = moves.cells[0];
    return choice;
}

static bool is_better(const Candidate *one, const Candidate *other)
{
    int lead = choice_rank(one->choice) - choice_rank(other->choice);
    return lead != 0 ? lead > 0 : one->chance > other->chance;
}

// Moves the candidate's choice to where its worth ranks it, behind its equals.
static void record(Analysis *analysis, const Candidate *candidate)
{
    analysis->count--;
    for (int i = index_of(analysis, candidate->choice.cell); i < analysis->count; i++)
        analysis->choices[i] = analysis->choices[i + 1];
    analysis_add(analysis, candidate->choice);
    analysis->chances[candidate->choice.cell] = (int16_t)candidate->chance;
}

static void insert_candidate(Adviser *adviser, const Candidate *candidate)
{
    Advice *advice = adviser->advice;
    cell_list_add(&adviser->evaluated, candidate->choice.cell);
    record(&advice->analysis, candidate);
    int slot = advice->count;
    if (advice->count < MAX_CANDIDATES)
        advice->count++;
    for (; slot > 0 && is_better(candidate, &advice->candidates[slot - 1]); slot--)
        if (slot < MAX_CANDIDATES)
            advice->candidates[slot] = advice->candidates[slot - 1];
    if (slot < MAX_CANDIDATES)
        advice->candidates[slot] = *candidate;
}

// An estimate may not exceed `ceiling`, which a longer search gave a move that it preferred.
static void add_candidate(Adviser *adviser, Choice known, int share, int ceiling)
{
    Candidate candidate;
    evaluate_move(adviser, known.cell, share, &candidate);
    if (known.verdict != VERDICT_UNKNOWN) {
        // Keep the first proof. A line that disagrees with it would mislead.
        if (candidate.choice.verdict != known.verdict && known.verdict != VERDICT_DRAW)
            candidate.line.count = 1;
        if (candidate.choice.verdict != known.verdict || candidate.choice.plies > known.plies)
            candidate.choice = known;
        candidate.chance = verdict_chance(known.verdict);
    } else if (candidate.choice.verdict == VERDICT_UNKNOWN && candidate.chance > ceiling) {
        candidate.chance = ceiling;
    }
    insert_candidate(adviser, &candidate);
}

static void add_next_candidate(Adviser *adviser, int share, int ceiling)
{
    Choice next = *best_left(adviser);
    if (adviser->searcher != NULL)
        next = pick_among_equals(adviser, next);
    add_candidate(adviser, next, share, ceiling);
}

// Whether a move that has not been evaluated ranks above the first candidate, which a proof has
// brought down.
static bool is_best_outranked(const Adviser *adviser)
{
    const Choice *left = best_left(adviser);
    return left != NULL && choice_rank(*left) > choice_rank(adviser->advice->candidates[0].choice);
}

// Gives the analysis's choice a search of its own, and looks further if it does not hold up.
static void check_best(Adviser *adviser, Choice best, int estimate)
{
    add_candidate(adviser, best, CHECK_SHARE, CHANCE_WON);
    if (best_left(adviser) != NULL &&
        adviser->advice->candidates[0].chance + CHECK_TOLERANCE < estimate)
        add_next_candidate(adviser, CHECK_SHARE, estimate);
    // Once so many have been refuted that no budget is left, another is no better for being spared.
    while (is_best_outranked(adviser))
        add_next_candidate(adviser, CHECK_SHARE,
                           adviser->meter.end < LAST_CHECK_PERCENT ? estimate : CHANCE_LOST + 1);
}

// Makes the analysis say what the first candidate does.
static void adopt_best(Advice *advice)
{
    Analysis *analysis = &advice->analysis;
    const Candidate *best = &advice->candidates[0];
    for (int i = index_of(analysis, best->choice.cell); i > 0; i--)
        analysis->choices[i] = analysis->choices[i - 1];
    analysis->choices[0] = best->choice;
    analysis->chance = best->chance;
    analysis->line = best->line;
    if (best->choice.verdict == VERDICT_WIN || best->choice.verdict == VERDICT_LOSS)
        analysis->verdict = best->choice.verdict;
}

// The move that was played

static bool evaluate_played(const AdviceRequest *request, const Analysis *analysis,
                            Candidate *played)
{
    const Sequel *sequel = &request->sequel;
    if (board_check_move(&request->board, sequel->played) == MOVE_FORBIDDEN) {
        *played = (Candidate){{sequel->played, VERDICT_LOSS, 1}, .chance = CHANCE_LOST};
        played->reason = (Reason){REASON_FORBIDDEN, .cell = sequel->played};
        return true;
    }
    Board after = board_after(request->board, sequel->played);
    if (ends_round(&after, sequel->played, played))
        return true;
    if (!request->has_sequel)
        return false;
    int index = index_of(analysis, sequel->played);
    int chance = analysis->chances[sequel->played];
    *played = (Candidate){analysis->choices[index], .chance = chance, .line = analysis->line};
    if (index == 0 || chance == NO_CHANCE_KNOWN)
        played->chance = analysis->chance;
    if (index == 0)
        return true;
    Choice told = choice_given_answer(sequel->played, (Choice){.verdict = sequel->verdict});
    const CellList *rest = told.verdict == played->choice.verdict ? &sequel->line : &(CellList){0};
    played->line = board_line(request->board, sequel->played, rest);
    return true;
}

// A line that was there for the taking comes first, then the loss that the move allows, then any
// other win that it misses, and last what the better move does.
static void explain_mistake(const Board *board, const Candidate *best, Candidate *played)
{
    Reason *reason = &played->reason;
    if (reason->kind == REASON_FORBIDDEN || played->chance >= best->chance)
        return;
    if (played->choice.verdict == VERDICT_LOSS && best->reason.kind != REASON_WINS &&
        reason_for_loss(board, &played->line, reason))
        return;
    if (best->choice.verdict == VERDICT_WIN &&
        reason_for_win(board, &best->line, SUBJECT_MISSED, reason))
        return;
    *reason = best->reason;
    reason->subject = SUBJECT_BETTER;
}

// Markers

static Marker marker_for(const Analysis *analysis, const int *tally, Choice choice)
{
    static const Marker PROVED[] = {
        [VERDICT_WIN] = MARKER_WINS, [VERDICT_DRAW] = MARKER_DRAWS, [VERDICT_LOSS] = MARKER_LOSES};
    int not_losing = analysis->count - tally[VERDICT_LOSS];
    bool most_lose = not_losing < tally[VERDICT_LOSS];
    bool is_won = tally[VERDICT_WIN] > 0;
    if (choice.verdict == VERDICT_UNKNOWN) {
        int own = analysis->chances[choice.cell];
        bool has_hope = !chance_is_hopeless(own != NO_CHANCE_KNOWN ? own : analysis->chance);
        bool is_one_of_few = most_lose && not_losing <= FEW_HOLDING_CELLS;
        return !is_won && is_one_of_few && has_hope ? MARKER_MAY_HOLD : MARKER_NONE;
    }
    if (analysis->count <= FEW_CELLS)
        return PROVED[choice.verdict];
    if (is_won ? choice.verdict != VERDICT_WIN : choice.verdict == VERDICT_LOSS && most_lose)
        return MARKER_NONE;
    return tally[choice.verdict] <= FEW_CELLS ? PROVED[choice.verdict] : MARKER_NONE;
}

// Among few choices, every verdict. Among many, only a few that differ from the rest, and no loss
// far from the play: the analysis proves some of those in passing, and nobody would choose one.
static void place_markers(const Board *board, const Analysis *analysis, Marker *markers)
{
    int tally[VERDICT_LOSS + 1] = {0};
    for (int i = 0; i < analysis->count; i++)
        tally[analysis->choices[i].verdict]++;
    CellList near;
    opponent_choices(NULL, board, LEVEL_EASY, &near);
    for (int i = 0; i < analysis->count; i++) {
        Choice choice = analysis->choices[i];
        if (choice.verdict != VERDICT_LOSS || analysis->count <= FEW_CELLS ||
            cell_list_has(&near, choice.cell))
            markers[choice.cell] = marker_for(analysis, tally, choice);
    }
}

// The whole

// Whether the move that was played is one of the choices, and not `cell`.
static bool is_played_another(const Advice *advice, int cell)
{
    return advice->has_played && advice->played.reason.kind != REASON_FORBIDDEN &&
           advice->played.choice.cell != cell;
}

static void choose_best(Adviser *adviser, const AdviceRequest *request)
{
    Advice *advice = adviser->advice;
    const Analysis *analysis = &advice->analysis;
    Candidate best = {analysis->choices[0], analysis->chance, .line = analysis->line};
    bool differs = is_played_another(advice, best.choice.cell);
    bool needs_check = differs && request->is_review && best.choice.verdict == VERDICT_UNKNOWN &&
                       best.chance - advice->played.chance >= CHECKED_DROP;
    if (!needs_check)
        insert_candidate(adviser, &best);
    if (differs)
        insert_candidate(adviser, &advice->played);
    if (needs_check)
        check_best(adviser, best.choice, best.chance);
}

// The solver gives no line for a draw, and that of a long proof may break off.
static void complete_line(Adviser *adviser, Candidate *best)
{
    Board end = *adviser->board;
    for (int i = 0; i < best->line.count; i++)
        board_play(&end, best->line.cells[i]);
    if (best->choice.verdict == VERDICT_UNKNOWN || board_is_over(&end))
        return;
    Candidate again;
    evaluate_move(adviser, best->choice.cell, LINE_SHARE, &again);
    if (again.choice.verdict == best->choice.verdict && again.line.count > best->line.count)
        best->line = again.line;
}

static void add_alternatives(Adviser *adviser, int wanted)
{
    Advice *advice = adviser->advice;
    // The move that was played may be a poor one, so it does not save the search for another.
    bool is_played_extra = is_played_another(advice, advice->candidates[0].choice.cell);
    while (adviser->evaluated.count - is_played_extra < wanted && best_left(adviser) != NULL)
        add_next_candidate(adviser, adviser->shares.reply, advice->candidates[0].chance);
    if (advice->count > wanted)
        advice->count = wanted;
}

static void explain(const Board *board, Advice *advice)
{
    const Candidate *best = &advice->candidates[0];
    bool is_lost = best->choice.verdict == VERDICT_LOSS;
    for (Candidate *each = advice->candidates; each < advice->candidates + advice->count; each++)
        if (is_lost || each->choice.verdict != VERDICT_LOSS ||
            !reason_for_loss(board, &each->line, &each->reason))
            candidate_explain(board, each);
    if (is_lost && !reason_for_standing_threat(board, &advice->threat))
        reason_for_loss(board, &best->line, &advice->threat);
    if (advice->has_played)
        explain_mistake(board, best, &advice->played);
}

// Builds the rest of the advice on its analysis.
static void advise(Adviser *adviser, const AdviceRequest *request)
{
    Advice *advice = adviser->advice;
    advice->has_played =
        request->has_move && evaluate_played(request, &advice->analysis, &advice->played);
    choose_best(adviser, request);
    if (request->candidates > 1 || request->is_review)
        complete_line(adviser, &advice->candidates[0]);
    add_alternatives(adviser, request->candidates);
    adopt_best(advice);
    place_markers(adviser->board, &advice->analysis, advice->markers);
    explain(adviser->board, advice);
}

void advice_search(Searcher *searcher, const AdviceRequest *request, Budget budget, Advice *advice)
{
    Adviser adviser = {.searcher = searcher,
                       .meter = {.budget = budget},
                       .shares = request->candidates > 1 ? FULL_SHARES : HINT_SHARES,
                       .board = &request->board,
                       .advice = advice};
    if (request->is_review && request->has_sequel)
        adviser.shares = REVIEW_SHARES;
    *advice = (Advice){0};
    searcher_review(searcher, &request->board, request->has_sequel ? &request->sequel : NULL,
                    meter_next_budget(&adviser.meter, adviser.shares.analysis), &advice->analysis);
    advise(&adviser, request);
}

void advice_look_up(const Oracle *oracle, const AdviceRequest *request, Advice *advice)
{
    *advice = (Advice){0};
    oracle_analyze(oracle, &request->board, &advice->analysis);
    advise(&(Adviser){.oracle = oracle, .board = &request->board, .advice = advice}, request);
}
