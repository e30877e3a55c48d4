#include "study/analysis.h"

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
    bool is_eclipsed = is_won && value.verdict != VERDICT_WIN;
    bool is_usual = value.verdict == VERDICT_LOSS && others < losing;
    bool is_rare = !is_usual && tally.with[value.verdict] <= FEW_CELLS;
    return is_rare && !is_eclipsed ? PROVED[value.verdict] : MARKER_NONE;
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
