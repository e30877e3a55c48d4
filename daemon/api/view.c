#include "view.h"

#include "clock.h"

#include <assert.h>
#include <string.h>

// Each enum is numbered as in the schema, so a cast converts it.
#define SAME_NUMBER(ours, theirs) static_assert((int)(ours) == (int)(theirs), #ours)
SAME_NUMBER(MARK_O, TTT__V1__MARK__MARK_O);
SAME_NUMBER(LEVEL_RANKS, TTT__V1__LEVEL__LEVEL_MASTER);
SAME_NUMBER(PHASE_OVER, TTT__V1__GAME__PHASE__OVER);
SAME_NUMBER(ENDING_WITHDRAWN, TTT__V1__GAME__ENDING__WITHDRAWN);
SAME_NUMBER(VERDICT_LOSS, TTT__V1__ANALYSIS__VERDICT__LOSS);
SAME_NUMBER(REFUSAL_STORAGE, WIRE_ERROR(STORAGE));
SAME_NUMBER(CAUSE_REMOVED, TTT__V1__ERROR__CAUSE__REMOVED);
SAME_NUMBER(SEAT_TOKEN_SIZE, TOKEN_SIZE);
SAME_NUMBER(BOARD_MAX_SIDE, WIRE_MAX_SIDE);

static WirePlayer *view_player(SummaryView *view, const Room *room, Seat seat, int64_t now)
{
    Game *game = room->game;
    if (!game_is_seated(game, seat))
        return NULL;
    WirePlayer *player = &view->players[seat];
    ttt__v1__player__init(player);
    player->name = game->players[seat].name;
    player->level = (Ttt__V1__Level)level_rank(game->players[seat].level);
    player->level_number = game->players[seat].level;
    player->connected =
        room->presence[game->is_together ? SEAT_HOST : seat].holder || !game_is_person(game, seat);
    player->wins = game_wins(game, seat);
    player->wants_rematch = room->presence[seat].wants_rematch;
    player->time_left_ms =
        game->round > 0 ? game_time_left_ms(game, seat, now) : game->clock.base_ms;
    return player;
}

static WireGame *view_rules(SummaryView *view, Rules rules)
{
    ttt__v1__rules__init(&view->rules);
    view->rules.width = (uint32_t)rules.width;
    view->rules.height = (uint32_t)rules.height;
    view->rules.in_a_row = (uint32_t)rules.in_a_row;
    view->rules.exact = rules.exact;
    ttt__v1__game__init(&view->game);
    view->game.rules = &view->rules;
    return &view->game;
}

static void view_winning_cells(SummaryView *view, const Board *won)
{
    CellList line;
    board_winning_cells(won, &line);
    for (int i = 0; i < line.count; i++)
        view->winning_cells[i] = line.cells[i];
    view->game.winning_cells = view->winning_cells;
    view->game.n_winning_cells = (size_t)line.count;
}

static void view_ending(SummaryView *view, const Game *game)
{
    view->game.winner = (Ttt__V1__Mark)game->winner;
    view->game.ending = (Ttt__V1__Game__Ending)game->ending;
    view->game.lost_on_time = game->forfeit == FORFEIT_TIME;
    view->game.lost_by_stalling = game->forfeit == FORFEIT_STALLING;
    if (game->ending == ENDING_LINE) {
        Board board;
        game_board(game, game->move_count, &board);
        view_winning_cells(view, &board);
    }
}

static void view_countdowns(SummaryView *view, const Room *room, int64_t now)
{
    WireGame *message = &view->game;
    message->claim_in_seconds = (uint32_t)clock_seconds_rounded_up(room_ms_until_claim(room, now));
    if (room_can_stall(room)) {
        message->stall_after_seconds = (uint32_t)(room->patience.stalling_ms / SECOND_MS);
        message->stall_in_seconds = (uint32_t)clock_seconds_rounded_up(room_stalled_at(room) - now);
    }
    if (room->game->clock.base_ms > 0) {
        ttt__v1__clock__init(message->clock = &view->clock);
        view->clock.base_ms = room->game->clock.base_ms;
        view->clock.increment_ms = room->game->clock.increment_ms;
    }
}

WireGame *view_summary(SummaryView *view, const Room *room, Seat seat, int64_t now)
{
    Game *game = room->game;
    bool plays_both = game->is_together && seat != SEAT_NONE && game_turn(game) != MARK_NONE;
    WireGame *message = view_rules(view, game->rules);
    message->id = game->id;
    message->instance = game_instance(game);
    message->revision = game->revision;
    message->round = game->round;
    message->phase = (Ttt__V1__Game__Phase)game_phase(game);
    message->to_move = (Ttt__V1__Mark)game_turn(game);
    message->you = (Ttt__V1__Mark)(plays_both ? game_turn(game) : game_mark(game, seat));
    message->x = view_player(view, room, game->x_seat, now);
    message->o = view_player(view, room, seat_opposite(game->x_seat), now);
    message->draws = game_draws(game);
    message->watchers = room->watchers;
    message->can_undo =
        seat != SEAT_NONE && !game_check(game, (Change){.kind = CHANGE_UNDO, .seat = seat}).code;
    message->opening_count = (uint32_t)game->opening_count;
    message->code = game->code;
    message->together = game->is_together;
    view_ending(view, game);
    view_countdowns(view, room, now);
    return message;
}

static WireGame *view_moves(GameView *view, Rules rules, const uint16_t *moves, int move_count)
{
    WireGame *message = &view->summary.game;
    message->n_cells = (size_t)rules_cell_count(rules);
    message->cells = memset(view->cells, 0, message->n_cells * sizeof *view->cells);
    message->n_moves = (size_t)move_count;
    message->moves = view->moves;
    for (int i = 0; i < move_count; i++) {
        view->moves[i] = moves[i];
        view->cells[moves[i]] = (Ttt__V1__Mark)mark_of_move(i);
    }
    return message;
}

WireGame *view_game(GameView *view, const Room *room, Seat seat, int64_t now)
{
    const Game *game = room->game;
    view_summary(&view->summary, room, seat, now);
    return view_moves(view, game->rules, game->moves, game->move_count);
}

WireGame *view_board(GameView *view, const Board *board)
{
    WireGame *message = view_rules(&view->summary, board->rules);
    bool is_over = board_is_over(board);
    message->phase = (Ttt__V1__Game__Phase)(is_over ? PHASE_OVER : PHASE_PLAYING);
    message->to_move = (Ttt__V1__Mark)(is_over ? MARK_NONE : board_turn(board));
    message->winner = (Ttt__V1__Mark)board->winner;
    message->ending = (Ttt__V1__Game__Ending)game_ending_on(board);
    if (board->winner != MARK_NONE)
        view_winning_cells(&view->summary, board);
    return view_moves(view, board->rules, board->moves, board->move_count);
}

WireAnalysis *view_analysis(AnalysisView *view, const Analysis *analysis)
{
    for (int i = 0; i < analysis->count; i++) {
        WireChoice *choice = view->pointers[i] = &view->choices[i];
        ttt__v1__analysis__choice__init(choice);
        choice->cell = (uint32_t)analysis->choices[i].cell;
        choice->verdict = (Ttt__V1__Analysis__Verdict)analysis->choices[i].verdict;
        choice->plies = (uint32_t)analysis->choices[i].plies;
        int chance = analysis->chances[choice->cell];
        if (analysis->choices[i].verdict == VERDICT_UNKNOWN && chance != NO_CHANCE_KNOWN)
            choice->chance = (uint32_t)chance;
    }
    for (int i = 0; i < analysis->line.count; i++)
        view->line[i] = analysis->line.cells[i];
    ttt__v1__analysis__init(&view->analysis);
    view->analysis.verdict = (Ttt__V1__Analysis__Verdict)analysis->verdict;
    view->analysis.n_choices = (size_t)analysis->count;
    view->analysis.choices = view->pointers;
    view->analysis.chance = (uint32_t)analysis->chance;
    view->analysis.n_line = (size_t)analysis->line.count;
    view->analysis.line = view->line;
    return &view->analysis;
}

WireError view_error(Refusal refusal)
{
    WireError error = wire_error((WireErrorCode)refusal.code, refusal.detail);
    error.cause = (Ttt__V1__Error__Cause)refusal.cause;
    return error;
}
