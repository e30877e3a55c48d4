#include "findings.h"

void findings_init(Findings *findings, const Board *board)
{
    *findings = (Findings){.default_estimate = NO_CHANCE_KNOWN};
    board_legal_moves(board, &findings->moves);
    for (int cell = 0; cell < BOARD_MAX_CELLS; cell++) {
        findings->proofs[cell].cell = cell;
        findings->estimates[cell] = NO_CHANCE_KNOWN;
    }
}

void findings_prefer(Findings *findings, const CellList *moves)
{
    bool preferred[BOARD_MAX_CELLS] = {false};
    for (int i = 0; i < moves->count; i++)
        preferred[moves->cells[i]] = true;
    CellList all = *moves;
    for (int i = 0; i < findings->moves.count; i++)
        if (!preferred[findings->moves.cells[i]])
            cell_list_add(&all, findings->moves.cells[i]);
    findings->moves = all;
}

void findings_prove(Findings *findings, Choice proof)
{
    if (proof.verdict == VERDICT_UNKNOWN)
        return;
    Choice *known = &findings->proofs[proof.cell];
    if (known->verdict == VERDICT_UNKNOWN ||
        (known->verdict == proof.verdict && proof.plies < known->plies))
        *known = proof;
}

void findings_keep_open(const Findings *findings, CellList *moves)
{
    int count = moves->count;
    moves->count = 0;
    for (int i = 0; i < count; i++) {
        int cell = moves->cells[i];
        if (findings->proofs[cell].verdict == VERDICT_UNKNOWN &&
            findings->estimates[cell] == NO_CHANCE_KNOWN)
            cell_list_add(moves, cell);
    }
}

// The unproved move with the best estimate, or NO_CELL. A move that the search rejected has no
// estimate of its own, so that of the move it chose serves as an upper bound.
static int most_promising(const Findings *findings, int *chance)
{
    int best = NO_CELL;
    *chance = NO_CHANCE_KNOWN;
    for (int i = 0; i < findings->moves.count; i++) {
        int cell = findings->moves.cells[i];
        int estimate = findings->estimates[cell];
        if (estimate == NO_CHANCE_KNOWN)
            estimate = findings->default_estimate;
        if (findings->proofs[cell].verdict == VERDICT_UNKNOWN &&
            (best == NO_CELL || estimate > *chance)) {
            best = cell;
            *chance = estimate;
        }
    }
    return best;
}

void findings_summarize(const Findings *findings, Analysis *analysis)
{
    int estimate;
    int favourite = most_promising(findings, &estimate);
    analysis->count = 0;
    if (favourite != NO_CELL)
        analysis_add(analysis, findings->proofs[favourite]);
    for (int i = 0; i < findings->moves.count; i++) {
        int cell = findings->moves.cells[i];
        if (cell != favourite)
            analysis_add(analysis, findings->proofs[cell]);
        if (findings->proofs[cell].verdict == VERDICT_UNKNOWN)
            analysis->chances[cell] = (int16_t)findings->estimates[cell];
    }

    // A move that draws says nothing of the position while another may win.
    Verdict best = analysis->choices[0].verdict;
    bool open = best == VERDICT_DRAW && favourite != NO_CELL && !findings->drawn;
    analysis->verdict = open ? VERDICT_UNKNOWN : best;
    if (best != VERDICT_UNKNOWN)
        analysis->chance = verdict_chance(best);
    else
        analysis->chance = estimate != NO_CHANCE_KNOWN ? estimate : CHANCE_EVEN;
}
