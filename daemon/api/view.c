#include "view.h"

#include "clock.h"

#include <assert.h>
#include <string.h>

// Each enum is numbered as in the schema, so a cast converts it.
#define SAME_NUMBER(ours, theirs) static_assert((int)(ours) == (int)(theirs), #ours)
SAME_NUMBER(MARK_O, TTT__V1__MARK__MARK_O);
SAME_NUMBER(LEVEL_MASTER, TTT__V1__LEVEL__LEVEL_MASTER);
SAME_NUMBER(PHASE_OVER, TTT__V1__GAME__PHASE__OVER);
SAME_NUMBER(ENDING_WITHDRAWN, TTT__V1__GAME__ENDING__WITHDRAWN);
SAME_NUMBER(VERDICT_LOSS, TTT__V1__ANALYSIS__VERDICT__LOSS);
SAME_NUMBER(REFUSAL_STORAGE, WIRE_ERROR(STORAGE));
SAME_NUMBER(CAUSE_WALK_OUTS, TTT__V1__ERROR__CAUSE__WALK_OUTS);
SAME_NUMBER(SEAT_TOKEN_SIZE, TOKEN_SIZE);
SAME_NUMBER(BOARD_MAX_SIDE, WIRE_MAX_SIDE);

static WirePlayer *view_player(SummaryView *view, const Room *room, Seat seat)
{
    if (!game_is_seated(room->game, seat))
        return NULL;
    WirePlayer *player = &view->players[seat];
    ttt__v1__player__init(player);
    player->name = room->game->players[seat].name;
    player->level = (Ttt__V1__Level)room->game->players[seat].level;
    player->connected = room->presence[seat].holder || !game_is_person(room->game, seat);
    player->wins = game_wins(room->game, seat);
    player->wants_rematch = room->presence[seat].wants_rematch;
    return player;
}

static size_t view_winning_cells(SummaryView *view, const Game *game)
{
    if (game->ending != ENDING_LINE)
        return 0;
    Board board;
    CellList line;
    game_board(game, game->move_count, &board);
    board_winning_cells(&board, &line);
    for (int i = 0; i < line.count; i++)
        view->winning_cells[i] = line.cells[i];
    return (size_t)line.count;
}

WireGame *view_summary(SummaryView *view, const Room *room, Seat seat, int64_t now)
{
    const Game *game = room->game;
    ttt__v1__rules__init(&view->rules);
    view->rules.width = (uint32_t)game->rules.width;
    view->rules.height = (uint32_t)game->rules.height;
    view->rules.in_a_row = (uint32_t)game->rules.in_a_row;

    WireGame *message = &view->game;
    ttt__v1__game__init(message);
    message->id = game->id;
    message->revision = game->revision;
    message->round = game->round;
    message->rules = &view->rules;
    message->phase = (Ttt__V1__Game__Phase)game_phase(game);
    message->to_move = (Ttt__V1__Mark)game_turn(game);
    message->winner = (Ttt__V1__Mark)game->winner;
    message->ending = (Ttt__V1__Game__Ending)game->ending;
    message->n_winning_cells = view_winning_cells(view, game);
    message->winning_cells = view->winning_cells;
    message->you = (Ttt__V1__Mark)game_mark(game, seat);
    message->x = view_player(view, room, game->x_seat);
    message->o = view_player(view, room, seat_opposite(game->x_seat));
    message->draws = game_draws(game);
    message->watchers = room->watchers;
    message->can_undo =
        seat != SEAT_NONE && !game_check(game, (Change){.kind = CHANGE_UNDO, .seat = seat}).code;
    message->claim_in_seconds = (uint32_t)clock_seconds_rounded_up(room_ms_until_claim(room, now));
    return message;
}

WireGame *view_game(GameView *view, const Room *room, Seat seat, int64_t now)
{
    const Game *game = room->game;
    WireGame *message = view_summary(&view->summary, room, seat, now);
    message->n_cells = (size_t)rules_cell_count(game->rules);
    message->cells = memset(view->cells, 0, message->n_cells * sizeof *view->cells);
    message->n_moves = (size_t)game->move_count;
    message->moves = view->moves;
    for (int i = 0; i < game->move_count; i++) {
        view->moves[i] = game->moves[i];
        view->cells[game->moves[i]] = (Ttt__V1__Mark)mark_of_move(i);
    }
    return message;
}

WireAnalysis *view_analysis(AnalysisView *view, const Analysis *analysis)
{
    for (int i = 0; i < analysis->count; i++) {
        WireChoice *choice = view->pointers[i] = &view->choices[i];
        ttt__v1__analysis__choice__init(choice);
        choice->cell = (uint32_t)analysis->choices[i].cell;
        choice->verdict = (Ttt__V1__Analysis__Verdict)analysis->choices[i].verdict;
        choice->plies = (uint32_t)analysis->choices[i].plies;
    }
    ttt__v1__analysis__init(&view->analysis);
    view->analysis.verdict = (Ttt__V1__Analysis__Verdict)analysis->verdict;
    view->analysis.n_choices = (size_t)analysis->count;
    view->analysis.choices = view->pointers;
    return &view->analysis;
}

WireError view_error(Refusal refusal)
{
    WireError error = wire_error((WireErrorCode)refusal.code, refusal.detail);
    error.cause = (Ttt__V1__Error__Cause)refusal.cause;
    return error;
}
