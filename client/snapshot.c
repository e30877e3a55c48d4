#include "snapshot.h"

#include "language.h"
#include "text.h"

static bool is_between(int64_t value, int64_t low, int64_t high)
{
    return low <= value && value <= high;
}

static bool read_rules(Rules *rules, const WireRules *wire)
{
    if (!wire || !is_between(wire->width, WIRE_MIN_SIDE, WIRE_MAX_SIDE) ||
        !is_between(wire->height, WIRE_MIN_SIDE, WIRE_MAX_SIDE) ||
        !is_between(wire->in_a_row, WIRE_MIN_SIDE, WIRE_MAX_SIDE))
        return false;
    *rules = (Rules){(int)wire->width, (int)wire->height, (int)wire->in_a_row};
    return true;
}

static bool read_mark(Mark *mark, Ttt__V1__Mark wire)
{
    *mark = (Mark)wire;
    return is_between(wire, MARK_NONE, MARK_O);
}

static bool read_cell_list(CellList *list, const uint32_t *cells, size_t count, Rules rules)
{
    if (count > (size_t)rules_cell_count(rules))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (cells[i] >= (uint32_t)rules_cell_count(rules))
            return false;
        list->items[list->count++] = (int)cells[i];
    }
    return true;
}

// A game in a list comes without its cells.
static bool read_board(Snapshot *game, const WireGame *wire)
{
    if (wire->n_cells != 0 && wire->n_cells != (size_t)rules_cell_count(game->rules))
        return false;
    for (size_t cell = 0; cell < wire->n_cells; cell++)
        if (!read_mark(&game->cells[cell], wire->cells[cell]))
            return false;
    return read_cell_list(&game->moves, wire->moves, wire->n_moves, game->rules) &&
           read_cell_list(&game->winning_cells, wire->winning_cells, wire->n_winning_cells,
                          game->rules);
}

static bool read_player(Player *player, const WirePlayer *wire)
{
    if (!wire)
        return true;
    *player = (Player){
        .seated = true,
        .level = (Level)wire->level,
        .connected = wire->connected,
        .wants_rematch = wire->wants_rematch,
        .wins = wire->wins,
    };
    text_format(player->name, sizeof player->name, "%s", wire->name);
    text_make_harmless(player->name, language_is_ascii());
    return is_between(wire->level, LEVEL_PERSON, LEVEL_MASTER);
}

bool snapshot_from_wire(Snapshot *game, const WireGame *wire)
{
    if (!wire || wire->id == 0)
        return false;
    *game = (Snapshot){
        .id = wire->id,
        .revision = wire->revision,
        .round = wire->round,
        .phase = (Phase)wire->phase,
        .ending = (Ending)wire->ending,
        .draws = wire->draws,
        .watchers = wire->watchers,
        .claim_in_seconds = wire->claim_in_seconds,
    };
    return is_between(wire->phase, PHASE_WAITING, PHASE_OVER) &&
           is_between(wire->ending, ENDING_NONE, ENDING_WITHDRAWN) &&
           read_rules(&game->rules, wire->rules) && read_board(game, wire) &&
           read_mark(&game->to_move, wire->to_move) && read_mark(&game->winner, wire->winner) &&
           read_mark(&game->you, wire->you) && read_player(&game->players[MARK_X], wire->x) &&
           read_player(&game->players[MARK_O], wire->o);
}

bool analysis_from_wire(Analysis *analysis, const WireAnalysis *wire, Rules rules)
{
    if (!wire || wire->n_choices == 0 || !is_between(wire->verdict, VERDICT_UNKNOWN, VERDICT_LOSS))
        return false;
    *analysis = (Analysis){.verdict = (Verdict)wire->verdict};
    for (size_t i = 0; i < wire->n_choices; i++) {
        const WireChoice *choice = wire->choices[i];
        if (choice->cell >= (uint32_t)rules_cell_count(rules) || choice->plies > WIRE_MAX_CELLS ||
            !is_between(choice->verdict, VERDICT_UNKNOWN, VERDICT_LOSS))
            return false;
        analysis->cells[choice->cell] = (Worth){(Verdict)choice->verdict, (uint16_t)choice->plies};
    }
    analysis->best = (int)wire->choices[0]->cell;
    analysis->known = true;
    return true;
}

bool cell_list_has(const CellList *list, int cell)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == cell)
            return true;
    return false;
}

int cell_list_common_start(const CellList *one, const CellList *other)
{
    int count = 0;
    while (count < one->count && count < other->count && one->items[count] == other->items[count])
        count++;
    return count;
}

bool snapshot_same_position(const Snapshot *one, const Snapshot *other)
{
    return one->id == other->id && one->round == other->round && one->phase == other->phase &&
           one->moves.count == other->moves.count &&
           cell_list_common_start(&one->moves, &other->moves) == one->moves.count;
}

int snapshot_last_move(const Snapshot *game)
{
    return game->moves.count > 0 ? game->moves.items[game->moves.count - 1] : NO_CELL;
}

bool snapshot_is_my_turn(const Snapshot *game)
{
    return game->phase == PHASE_PLAYING && game->you != MARK_NONE && game->to_move == game->you;
}

bool snapshot_has_computer(const Snapshot *game)
{
    return game->players[MARK_X].level != LEVEL_PERSON ||
           game->players[MARK_O].level != LEVEL_PERSON;
}

Mark snapshot_absentee(const Snapshot *game)
{
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        if (game->players[mark].seated && !game->players[mark].connected)
            return mark;
    return MARK_NONE;
}

void snapshot_board_at(const Snapshot *game, int ply, Mark cells[static WIRE_MAX_CELLS])
{
    for (int cell = 0; cell < WIRE_MAX_CELLS; cell++)
        cells[cell] = MARK_NONE;
    for (int played = 0; played < ply && played < game->moves.count; played++)
        cells[game->moves.items[played]] = mark_of_ply(played);
}
