#include "net/response.h"

#include "text.h"
#include "text/language.h"
#include "text/permissions.h"

#include <limits.h>
#include <string.h>

static bool is_between(int64_t value, int64_t low, int64_t high)
{
    return low <= value && value <= high;
}

bool response_read_rules(Rules *rules, const WireRules *wire)
{
    if (!wire || !is_between(wire->width, WIRE_MIN_SIDE, WIRE_MAX_SIDE) ||
        !is_between(wire->height, WIRE_MIN_SIDE, WIRE_MAX_SIDE) ||
        !is_between(wire->in_a_row, WIRE_MIN_SIDE, WIRE_MAX_SIDE))
        return false;
    *rules =
        (Rules){(int)wire->width, (int)wire->height, (int)wire->in_a_row, wire->exact, wire->renju};
    return true;
}

static bool read_mark(Mark *mark, Ttt__V1__Mark wire)
{
    *mark = (Mark)wire;
    return is_between(wire, MARK_NONE, MARK_O);
}

bool response_read_cells(CellList *list, const uint32_t *cells, size_t count, Rules rules)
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

static bool read_last_moves(LastMoves *moves, const uint32_t *cells, size_t count, Rules rules)
{
    CellList list = {0};
    bool is_valid =
        count <= COUNT_OF(moves->cells) && response_read_cells(&list, cells, count, rules);
    *moves = (LastMoves){list.count, {list.items[0], list.items[1]}};
    return is_valid;
}

// A game in a list comes without its cells.
static bool read_board(Snapshot *game, const WireGame *wire)
{
    if (wire->n_cells != 0 && wire->n_cells != (size_t)rules_cell_count(game->rules))
        return false;
    for (size_t cell = 0; cell < wire->n_cells; cell++)
        if (!read_mark(&game->cells[cell], wire->cells[cell]))
            return false;
    return response_read_cells(&game->moves, wire->moves, wire->n_moves, game->rules) &&
           read_last_moves(&game->to_take_back, wire->to_take_back, wire->n_to_take_back,
                           game->rules) &&
           read_last_moves(&game->taken_back, wire->taken_back, wire->n_taken_back, game->rules) &&
           response_read_cells(&game->forbidden, wire->forbidden, wire->n_forbidden, game->rules) &&
           response_read_cells(&game->winning_cells, wire->winning_cells, wire->n_winning_cells,
                               game->rules);
}

// One that this client does not know cannot be answered, and lapses with the next move.
static Offer read_offer(Ttt__V1__Offer__Kind wire)
{
    return is_between(wire, OFFER_NONE, OFFER_REMATCH) ? (Offer)wire : OFFER_NONE;
}

static void read_player(Player *player, const WirePlayer *wire)
{
    if (!wire)
        return;
    *player = (Player){
        .seated = true,
        .level = wire->level_number <= LEVEL_MASTER ? (Level)wire->level_number : LEVEL_UNKNOWN,
        .connected = wire->connected,
        .cannot_win = wire->cannot_win,
        .offer = read_offer(wire->offer),
        .declined_offer = read_offer(wire->declined_offer),
        .lapsed_offer = read_offer(wire->lapsed_offer),
        .wins = wire->wins,
        .time_left_ms = wire->time_left_ms,
    };
    text_format(player->name, sizeof player->name, "%s", wire->name);
    text_sanitize(player->name, language_has_ascii_names());
    // A visit may run as the daemon's own user, who is sent the peers. A visitor must not see them.
    if (permissions_allow(ALLOW_DAEMON_DETAILS))
        text_format(player->peer, sizeof player->peer, "%s", wire->peer);
    text_sanitize(player->peer, true);
}

// It goes into a command that the player is told to run.
static bool read_code(Code *code, const char *wire)
{
    static const char SYMBOLS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-";
    return *wire != '-' && !wire[strspn(wire, SYMBOLS)] &&
           text_format(code->text, sizeof code->text, "%s", wire);
}

static bool read_game(Snapshot *game, const WireGame *wire)
{
    *game = (Snapshot){
        .id = wire->id,
        .instance = wire->instance,
        .ended_at = wire->ended_at,
        .clock_stopped = wire->clock_stopped,
        .revision = wire->revision,
        .round = wire->round,
        .phase = (Phase)wire->phase,
        .ending = is_between(wire->ending, ENDING_NONE, ENDING_FOUL) ? (Ending)wire->ending
                                                                     : ENDING_UNKNOWN,
        .opening_count = wire->opening_count <= wire->n_moves ? (int)wire->opening_count : 0,
        .draws = wire->draws,
        .watchers = wire->watchers,
        .claim_in_seconds = wire->claim_in_seconds,
        .can_abort = wire->can_abort,
        .can_undo = wire->can_undo,
        .forfeit = wire->lost_by_stalling ? FORFEIT_STALLING : FORFEIT_ABSENCE,
        .stall_after_seconds = wire->stall_after_seconds,
        .stall_in_seconds = wire->stall_in_seconds,
        .together = wire->together,
        .is_private = wire->is_private,
        .fair_opening = wire->fair_opening,
        .draw_cause = is_between(wire->draw_cause, DRAW_FULL_BOARD, DRAW_TIME_OUT)
                          ? (DrawCause)wire->draw_cause
                          : DRAW_UNKNOWN,
        .foul = is_between(wire->foul, FOUL_NONE, FOUL_DOUBLE_THREE) ? (Foul)wire->foul : FOUL_NONE,
        .aborted = wire->aborted,
        .abort_in_ms = wire->abort_in_ms,
        .dead_position = wire->dead_position,
        .can_offer = {[OFFER_DRAW] = wire->can_offer_draw,
                      [OFFER_TAKEBACK] = wire->can_offer_takeback,
                      [OFFER_REMATCH] = wire->can_offer_rematch},
    };
    if (wire->lost_on_time)
        game->forfeit = FORFEIT_TIME;
    if (wire->drawn_by_claim)
        game->draw_cause = DRAW_CLAIMED;
    if (wire->clock)
        game->clock = (Clock){wire->clock->base_ms, wire->clock->increment_ms};
    read_player(&game->players[MARK_X], wire->x);
    read_player(&game->players[MARK_O], wire->o);
    return is_between(wire->phase, PHASE_WAITING, PHASE_OVER) &&
           response_read_rules(&game->rules, wire->rules) && read_board(game, wire) &&
           read_mark(&game->to_move, wire->to_move) && read_mark(&game->winner, wire->winner) &&
           read_mark(&game->you, wire->you) && read_code(&game->code, wire->code);
}

bool response_read_game(Snapshot *game, const WireGame *wire)
{
    return wire && wire->id != 0 && read_game(game, wire);
}

bool response_read_followed(Snapshot *game, const WireResponse *response)
{
    return response_read_game(game, response->game) && response->game->n_cells != 0;
}

bool response_read_list(GameList *list, const WireGameList *wire)
{
    if (!wire || wire->n_games > GAME_LIST_MAX || wire->total > INT_MAX)
        return false;
    list->total = (int)wire->total;
    list->count = 0;
    for (size_t i = 0; i < wire->n_games; i++)
        if (response_read_game(&list->games[list->count], wire->games[i]))
            list->count++;
    return true;
}

bool response_read_replayed(Snapshot *game, const WireGame *wire)
{
    return wire && wire->id == 0 && wire->n_cells != 0 && read_game(game, wire);
}
