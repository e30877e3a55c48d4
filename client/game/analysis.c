#include "game/analysis.h"

enum {
    FEW_CELLS = 16,
    FEW_SAVING_CELLS = 12, // of more, the daemon has not tried to refute each
};

typedef struct {
    int all;
    int with[VERDICT_LOSS + 1];
} Tally;

static Tally count_choices(const Analysis *analysis)
{
    Tally tally = {0};
    for (const Worth *worth = analysis->cells; worth < analysis->cells + WIRE_MAX_CELLS; worth++) {
        tally.all += worth->is_choice;
        tally.with[worth->verdict] += worth->is_choice;
    }
    return tally;
}

static Sign sign_of(Worth worth, Tally tally)
{
    static const Sign PROVED[] = {
        [VERDICT_WIN] = SIGN_WINS, [VERDICT_DRAW] = SIGN_DRAWS, [VERDICT_LOSS] = SIGN_LOSES};
    int losing = tally.with[VERDICT_LOSS];
    int others = tally.all - losing;
    bool is_won = tally.with[VERDICT_WIN] > 0;
    if (!worth.is_choice)
        return SIGN_NONE;
    if (worth.verdict == VERDICT_UNKNOWN)
        return !is_won && others < losing && others <= FEW_SAVING_CELLS ? SIGN_SAVES : SIGN_NONE;
    if (tally.all <= FEW_CELLS)
        return PROVED[worth.verdict];
    bool is_eclipsed = is_won && worth.verdict != VERDICT_WIN;
    bool is_usual = worth.verdict == VERDICT_LOSS && others < losing;
    bool is_rare = !is_usual && tally.with[worth.verdict] <= FEW_CELLS;
    return is_rare && !is_eclipsed ? PROVED[worth.verdict] : SIGN_NONE;
}

void analysis_signs(const Analysis *analysis, Sign signs[static WIRE_MAX_CELLS])
{
    Tally tally = count_choices(analysis);
    for (int cell = 0; cell < WIRE_MAX_CELLS; cell++)
        signs[cell] = sign_of(analysis->cells[cell], tally);
}

CellList analysis_cells_with(const Analysis *analysis, Sign sign)
{
    Sign signs[WIRE_MAX_CELLS];
    analysis_signs(analysis, signs);
    CellList cells = {0};
    for (int cell = 0; cell < WIRE_MAX_CELLS; cell++)
        if (signs[cell] == sign)
            cells.items[cells.count++] = cell;
    return cells;
}
