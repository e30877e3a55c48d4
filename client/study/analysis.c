#include "study/analysis.h"

#include "net/response.h"
#include "numbers.h"

static Verdict read_verdict(Ttt__V1__Analysis__Verdict wire)
{
    return (unsigned)wire <= VERDICT_LOSS ? (Verdict)wire : VERDICT_UNKNOWN;
}

static int read_chance(Verdict verdict, uint32_t wire)
{
    static const int PROVED[] = {
        [VERDICT_WIN] = CHANCE_WON, [VERDICT_DRAW] = CHANCE_EVEN, [VERDICT_LOSS] = CHANCE_LOST};
    if (verdict != VERDICT_UNKNOWN)
        return PROVED[verdict];
    return (int)at_least(at_most(wire, CHANCE_WON - 1), CHANCE_LOST + 1);
}

bool reason_read(Reason *reason, const Ttt__V1__Reason *wire, Rules rules)
{
    *reason = (Reason){0};
    if (!wire || (unsigned)wire->kind > REASON(STAYS_CLOSE) ||
        (unsigned)wire->subject > SUBJECT(STANDING))
        return true;
    *reason = (Reason){wire->kind, wire->subject, (int)wire->cell, .by_fours = wire->by_fours,
                       .open_four = wire->open_four};
    return wire->cell < (uint32_t)rules_cell_count(rules) &&
           response_read_cells(&reason->marks, wire->marks, wire->n_marks, rules) &&
           response_read_cells(&reason->threats, wire->threats, wire->n_threats, rules) &&
           response_read_cells(&reason->lead_up, wire->lead_up, wire->n_lead_up, rules);
}

bool candidate_read(Candidate *candidate, const Ttt__V1__Candidate *wire, Rules rules, int ply)
{
    enum { GUESSED_PLIES = 8 }; // further on, a line without a proof means little
    if (!wire || wire->n_line == 0 || wire->line[0] != wire->cell || wire->plies > WIRE_MAX_CELLS ||
        (size_t)ply + wire->n_line > (size_t)rules_cell_count(rules))
        return false;
    Verdict verdict = read_verdict(wire->verdict);
    size_t length =
        verdict == VERDICT_UNKNOWN && wire->n_line > GUESSED_PLIES ? GUESSED_PLIES : wire->n_line;
    *candidate = (Candidate){.cell = (int)wire->cell,
                             .value = {verdict, (int)wire->plies},
                             .chance = read_chance(verdict, wire->chance)};
    return response_read_cells(&candidate->line, wire->line, length, rules) &&
           reason_read(&candidate->reason, wire->reason, rules);
}

bool analysis_read(Analysis *analysis, const WireAnalysis *wire, Rules rules, int ply)
{
    if (!wire || wire->n_candidates == 0)
        return false;
    *analysis = (Analysis){.verdict = read_verdict(wire->verdict)};
    analysis->chance = read_chance(analysis->verdict, wire->chance);
    for (size_t i = 0; i < wire->n_choices; i++) {
        const WireChoice *choice = wire->choices[i];
        if (choice->cell >= (uint32_t)rules_cell_count(rules) || choice->plies > WIRE_MAX_CELLS)
            return false;
        analysis->cells[choice->cell] =
            (MoveValue){read_verdict(choice->verdict), (int)choice->plies};
        if ((unsigned)choice->marker <= MARKER_SAVES)
            analysis->markers[choice->cell] = (CellMarker)choice->marker;
    }
    for (size_t i = 0; i < wire->n_candidates && i < MAX_CANDIDATES; i++)
        if (!candidate_read(&analysis->candidates[analysis->candidate_count++], wire->candidates[i],
                            rules, ply))
            return false;
    analysis->known =
        response_read_cells(&analysis->forbidden, wire->forbidden, wire->n_forbidden, rules) &&
        reason_read(&analysis->mistake, wire->mistake, rules) &&
        reason_read(&analysis->threat, wire->threat, rules);
    return analysis->known;
}

CellList analysis_cells_with(const Analysis *analysis, CellMarker marker)
{
    CellList cells = {0};
    for (int cell = 0; cell < WIRE_MAX_CELLS; cell++)
        if (analysis->markers[cell] == marker)
            cells.items[cells.count++] = cell;
    return cells;
}

CellList reason_cells(const Reason *reason)
{
    CellList cells = reason->marks;
    cell_list_append(&cells, &reason->threats);
    return cells;
}

CellList reason_cells_to_light(const Reason *reason)
{
    return reason->lead_up.count == 0 ? reason_cells(reason) : (CellList){0};
}
