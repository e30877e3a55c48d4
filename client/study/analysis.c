#include "study/analysis.h"

#include "net/response.h"
#include "numbers.h"

enum {
    FEW_CELLS = 16,
    FEW_SAVING_CELLS = 12, // of more, the daemon has not tried to refute each
};

CellList reason_cells(const Reason *reason)
{
    CellList cells = reason->marks;
    for (int i = 0; i < reason->threats.count && cells.count < WIRE_MAX_CELLS; i++)
        cells.items[cells.count++] = reason->threats.items[i];
    return cells;
}

Candidate analysis_best(const Analysis *analysis)
{
    Candidate best = {analysis->best, analysis->cells[analysis->best], analysis->chance,
                      analysis->line, analysis->reason};
    if (best.line.count == 0)
        best.line = (CellList){1, {best.cell}};
    return best;
}

int verdict_chance(Verdict verdict)
{
    if (verdict == VERDICT_DRAW)
        return CHANCE_EVEN;
    return verdict == VERDICT_WIN ? CHANCE_WON : CHANCE_LOST;
}

static Verdict read_verdict(Ttt__V1__Analysis__Verdict wire)
{
    return (unsigned)wire <= VERDICT_LOSS ? (Verdict)wire : VERDICT_UNKNOWN;
}

static int read_chance(Verdict verdict, uint32_t wire)
{
    if (verdict != VERDICT_UNKNOWN)
        return verdict_chance(verdict);
    return (int)at_least(at_most(wire, CHANCE_WON - 1), CHANCE_LOST + 1);
}

// One that this client cannot word is left out.
static bool read_reason(Reason *reason, const Ttt__V1__Reason *wire, Rules rules)
{
    *reason = (Reason){0};
    if (!wire || (unsigned)wire->kind > REASON_STOPS_FORK ||
        (unsigned)wire->subject > SUBJECT_REPLY)
        return true;
    reason->kind = (ReasonKind)wire->kind;
    reason->subject = (ReasonSubject)wire->subject;
    reason->cell = (int)wire->cell;
    return wire->cell < (uint32_t)rules_cell_count(rules) &&
           response_read_cells(&reason->marks, wire->marks, wire->n_marks, rules) &&
           response_read_cells(&reason->threats, wire->threats, wire->n_threats, rules);
}

bool candidate_read(Candidate *candidate, const Ttt__V1__Candidate *wire, Rules rules)
{
    if (!wire || wire->n_line == 0 || wire->line[0] != wire->cell || wire->plies > WIRE_MAX_CELLS)
        return false;
    Verdict verdict = read_verdict(wire->verdict);
    *candidate = (Candidate){.cell = (int)wire->cell,
                             .value = {verdict, (uint16_t)wire->plies, true},
                             .chance = read_chance(verdict, wire->chance)};
    return response_read_cells(&candidate->line, wire->line, wire->n_line, rules) &&
           read_reason(&candidate->reason, wire->reason, rules);
}

bool analysis_read_candidates(BestMoves *candidates, const WireAnalysis *wire, Rules rules)
{
    int count = (int)at_most((int64_t)wire->n_candidates, MAX_CANDIDATES);
    for (candidates->count = 0; candidates->count < count; candidates->count++)
        if (!candidate_read(&candidates->items[candidates->count],
                            wire->candidates[candidates->count], rules))
            return false;
    return true;
}

bool analysis_read(Analysis *analysis, const WireAnalysis *wire, Rules rules)
{
    if (!wire || wire->n_choices == 0)
        return false;
    *analysis = (Analysis){.verdict = read_verdict(wire->verdict)};
    for (size_t i = 0; i < wire->n_choices; i++) {
        const WireChoice *choice = wire->choices[i];
        if (choice->cell >= (uint32_t)rules_cell_count(rules) || choice->plies > WIRE_MAX_CELLS)
            return false;
        analysis->cells[choice->cell] =
            (MoveValue){read_verdict(choice->verdict), (uint16_t)choice->plies, true};
    }
    analysis->best = (int)wire->choices[0]->cell;
    analysis->chance = read_chance(analysis->verdict, wire->chance);
    analysis->known = true;
    bool is_explained =
        wire->n_candidates > 0 && wire->candidates[0]->cell == wire->choices[0]->cell;
    return response_read_cells(&analysis->line, wire->line, wire->n_line, rules) &&
           (!is_explained || read_reason(&analysis->reason, wire->candidates[0]->reason, rules)) &&
           read_reason(&analysis->mistake, wire->mistake, rules);
}

typedef struct {
    int all;
    int with[VERDICT_LOSS + 1];
} Tally;

static Tally count_choices(const Analysis *analysis)
{
    Tally tally = {0};
    for (const MoveValue *value = analysis->cells; value < analysis->cells + WIRE_MAX_CELLS;
         value++) {
        tally.all += value->is_choice;
        tally.with[value->verdict] += value->is_choice;
    }
    return tally;
}

static CellMarker marker_of(MoveValue value, Tally tally)
{
    static const CellMarker PROVED[] = {
        [VERDICT_WIN] = MARKER_WINS, [VERDICT_DRAW] = MARKER_DRAWS, [VERDICT_LOSS] = MARKER_LOSES};
    int losing = tally.with[VERDICT_LOSS];
    int others = tally.all - losing;
    bool is_won = tally.with[VERDICT_WIN] > 0;
    if (!value.is_choice)
        return MARKER_NONE;
    if (value.verdict == VERDICT_UNKNOWN)
        return !is_won && others < losing && others <= FEW_SAVING_CELLS ? MARKER_SAVES
                                                                        : MARKER_NONE;
    if (tally.all <= FEW_CELLS)
        return PROVED[value.verdict];
    bool has_better = is_won && value.verdict != VERDICT_WIN;
    bool is_usual = value.verdict == VERDICT_LOSS && others < losing;
    bool is_rare = !is_usual && tally.with[value.verdict] <= FEW_CELLS;
    return is_rare && !has_better ? PROVED[value.verdict] : MARKER_NONE;
}

void analysis_markers(const Analysis *analysis, CellMarker markers[static WIRE_MAX_CELLS])
{
    Tally tally = count_choices(analysis);
    for (int cell = 0; cell < WIRE_MAX_CELLS; cell++)
        markers[cell] = marker_of(analysis->cells[cell], tally);
}

CellList analysis_cells_with(const Analysis *analysis, CellMarker marker)
{
    CellMarker markers[WIRE_MAX_CELLS];
    analysis_markers(analysis, markers);
    CellList cells = {0};
    for (int cell = 0; cell < WIRE_MAX_CELLS; cell++)
        if (markers[cell] == marker)
            cells.items[cells.count++] = cell;
    return cells;
}
