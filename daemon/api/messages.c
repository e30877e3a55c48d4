#include "messages.h"

#include "clock.h"
#include "numbers.h"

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
SAME_NUMBER(CAUSE_NO_FAIR_OPENING, TTT__V1__ERROR__CAUSE__NO_FAIR_OPENING);
SAME_NUMBER(DRAW_TIME_OUT, TTT__V1__GAME__DRAW_CAUSE__TIME_OUT);
SAME_NUMBER(OFFER_DECLINE, TTT__V1__OFFER__ACTION__DECLINE);
SAME_NUMBER(CHANGE_REMATCH - CHANGE_DRAW,
            TTT__V1__OFFER__KIND__REMATCH - TTT__V1__OFFER__KIND__DRAW);
SAME_NUMBER(SEAT_TOKEN_SIZE, TOKEN_SIZE);
SAME_NUMBER(BOARD_MAX_SIDE, WIRE_MAX_SIDE);

static void view_offer(WirePlayer *player, Offer offer)
{
    Ttt__V1__Offer__Kind kind = TTT__V1__OFFER__KIND__DRAW + (offer.kind - CHANGE_DRAW);
    *(offer.state == OFFER_OPEN ? &player->offer : &player->declined_offer) = kind;
    player->wants_rematch = player->offer == TTT__V1__OFFER__KIND__REMATCH;
}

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
    if (room->offer.state != OFFER_NONE && room->offer.seat == seat)
        view_offer(player, room->offer);
    const Follower *holder = room->presence[seat].holder;
    player->ignores_offers = holder && !holder->answers_offers && game_has_opponents(game);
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
    view->game.ended_at = (uint64_t)game->ended_at;
    view->game.draw_cause = (Ttt__V1__Game__DrawCause)game->draw_cause;
    view->game.aborted = game->ending == ENDING_WITHDRAWN && game->round > 0;
    view->game.ending = (Ttt__V1__Game__Ending)game->ending;
    view->game.lost_on_time = game->forfeit == FORFEIT_TIME;
    view->game.lost_by_stalling = game->forfeit == FORFEIT_STALLING;
    if (game->ending == ENDING_LINE) {
        Board board;
        game_board(game, game->move_count, &board);
        view_winning_cells(view, &board);
    }
}

static void view_clock(SummaryView *view, const Game *game, const GameTime *time)
{
    ttt__v1__clock__init(view->game.clock = &view->clock);
    view->clock.base_ms = game->clock.base_ms;
    view->clock.increment_ms = game->clock.increment_ms;
    if (game_awaits_first_move(game))
        view->game.abort_in_ms = (uint32_t)at_least(game_time_out_at(game) - time->now, 1);
    view->game.clock_stopped =
        game_phase(game) == PHASE_PLAYING &&
        (view->game.abort_in_ms || time->is_stopped || game->clock.turn_began > time->now);
}

static void view_choices(WireGame *message, const Room *room, Seat seat)
{
    const Game *game = room->game;
    message->can_undo = !game_check(game, (Change){.kind = CHANGE_UNDO, .seat = seat}).code;
    if (game_phase(game) == PHASE_OVER) {
        message->can_offer_rematch = room_can_offer(room, seat, CHANGE_REMATCH);
    } else if (room->is_dead || game_is_person(game, SEAT_GUEST)) {
        message->can_offer_draw = room_can_offer(room, seat, CHANGE_DRAW);
        message->can_offer_takeback =
            game_has_opponents(game) && room_can_offer(room, seat, CHANGE_TAKEBACK);
    }
}

static void view_countdowns(SummaryView *view, const Room *room, int64_t now)
{
    WireGame *message = &view->game;
    message->claim_in_seconds = (uint32_t)clock_seconds_rounded_up(room_ms_until_claim(room, now));
    if (room_can_stall(room)) {
        message->stall_after_seconds = (uint32_t)(room->timeouts.stalling_ms / SECOND_MS);
        message->stall_in_seconds = (uint32_t)clock_seconds_rounded_up(room_stalled_at(room) - now);
    }
}

WireGame *view_summary(SummaryView *view, const Room *room, Seat seat, const GameTime *time)
{
    int64_t now = time->now;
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
    message->dead_position = room->is_dead;
    message->fair_opening = game->is_fair_opening;
    message->opening_count = (uint32_t)game->opening_count;
    message->code = game->code;
    message->together = game->is_together;
    if (seat != SEAT_NONE)
        view_choices(message, room, seat);
    if (game->ending != ENDING_NONE)
        view_ending(view, game);
    else if (game_has_opponents(game))
        view_countdowns(view, room, now);
    if (game->clock.base_ms > 0)
        view_clock(view, game, time);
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

WireGame *view_game(GameView *view, const Room *room, Seat seat, const GameTime *time)
{
    const Game *game = room->game;
    view_summary(&view->summary, room, seat, time);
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
