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
SAME_NUMBER(REFUSAL_STORAGE, WIRE_ERROR(STORAGE));
SAME_NUMBER(CAUSE_DOUBLE_THREE, TTT__V1__ERROR__CAUSE__DOUBLE_THREE);
SAME_NUMBER(FOUL_DOUBLE_THREE, TTT__V1__FOUL__FOUL_DOUBLE_THREE);
SAME_NUMBER(OFFER_DECLINE, TTT__V1__OFFER__ACTION__DECLINE);
SAME_NUMBER(CHANGE_REMATCH - CHANGE_DRAW,
            TTT__V1__OFFER__KIND__REMATCH - TTT__V1__OFFER__KIND__DRAW);
SAME_NUMBER(SEAT_TOKEN_SIZE, TOKEN_SIZE);
SAME_NUMBER(BOARD_MAX_SIDE, WIRE_MAX_SIDE);

// The protocol has fewer endings than a game, and says the rest in other fields.
#define ENDS(ending, cause)                                                 \
    {                                                                       \
        TTT__V1__GAME__ENDING__##ending, TTT__V1__GAME__DRAW_CAUSE__##cause \
    }
static const struct {
    Ttt__V1__Game__Ending ending;
    Ttt__V1__Game__DrawCause draw_cause;
} ENDINGS[ENDING_COUNT] = {
    [ENDING_LINE] = ENDS(LINE, DRAW_CAUSE_UNSPECIFIED),
    [ENDING_FULL_BOARD] = ENDS(FULL_BOARD, DRAW_CAUSE_UNSPECIFIED),
    [ENDING_RESIGNATION] = ENDS(RESIGNATION, DRAW_CAUSE_UNSPECIFIED),
    [ENDING_ABSENCE] = ENDS(ABANDONMENT, DRAW_CAUSE_UNSPECIFIED),
    [ENDING_WITHDRAWN] = ENDS(WITHDRAWN, DRAW_CAUSE_UNSPECIFIED),
    [ENDING_TIME] = ENDS(ABANDONMENT, DRAW_CAUSE_UNSPECIFIED),
    [ENDING_STALLING] = ENDS(ABANDONMENT, DRAW_CAUSE_UNSPECIFIED),
    [ENDING_AGREEMENT] = ENDS(FULL_BOARD, AGREEMENT),
    [ENDING_DEAD_POSITION] = ENDS(FULL_BOARD, DEAD_POSITION),
    [ENDING_DRAWN_ON_TIME] = ENDS(FULL_BOARD, TIME_OUT),
    [ENDING_DRAWN_BY_CLAIM] = ENDS(FULL_BOARD, TIME_OUT),
};

static void build_offer(WirePlayer *player, Offer offer)
{
    Ttt__V1__Offer__Kind kind = TTT__V1__OFFER__KIND__DRAW + (offer.kind - CHANGE_DRAW);
    if (offer.state == OFFER_OPEN)
        player->offer = kind;
    else if (offer.state == OFFER_DECLINED)
        player->declined_offer = kind;
    else
        player->lapsed_offer = kind;
    player->wants_rematch = player->offer == TTT__V1__OFFER__KIND__REMATCH;
}

static WirePlayer *build_player(SummaryBuffer *buffer, const Room *room, Seat seat, int64_t now)
{
    Game *game = room->game;
    if (!game_is_seated(game, seat))
        return NULL;
    WirePlayer *player = &buffer->players[seat];
    ttt__v1__player__init(player);
    player->name = game->players[seat].name;
    player->level = (Ttt__V1__Level)level_rank(game->players[seat].level);
    player->level_number = game->players[seat].level;
    player->connected =
        room->presence[game->is_together ? SEAT_HOST : seat].holder || !game_is_person(game, seat);
    player->wins = game_wins(game, seat);
    if (room->offer.state != OFFER_NONE && room->offer.seat == seat)
        build_offer(player, room->offer);
    player->time_left_ms =
        game->round > 0 ? game_time_left_ms(game, seat, now) : game->clock.base_ms;
    return player;
}

size_t build_cells(uint32_t **field, uint32_t *storage, const uint16_t *cells, int count)
{
    for (int i = 0; i < count; i++)
        storage[i] = cells[i];
    *field = storage;
    return (size_t)count;
}

size_t build_forbidden(uint32_t **field, uint32_t storage[static RENJU_CELLS], const Board *board)
{
    CellList fouls;
    board_forbidden_moves(board, &fouls);
    return build_cells(field, storage, fouls.cells, fouls.count);
}

WireRules *build_rules(WireRules *message, Rules rules)
{
    ttt__v1__rules__init(message);
    message->width = (uint32_t)rules.width;
    message->height = (uint32_t)rules.height;
    message->in_a_row = (uint32_t)rules.in_a_row;
    message->exact = rules.exact;
    message->renju = rules.renju;
    return message;
}

static WireGame *begin_game(SummaryBuffer *buffer, Rules rules)
{
    ttt__v1__game__init(&buffer->game);
    buffer->game.rules = build_rules(&buffer->rules, rules);
    return &buffer->game;
}

static void build_winning_cells(SummaryBuffer *buffer, const Board *won)
{
    CellList line;
    board_winning_cells(won, &line);
    buffer->game.n_winning_cells =
        build_cells(&buffer->game.winning_cells, buffer->winning_cells, line.cells, line.count);
}

static void build_ending(SummaryBuffer *buffer, const Game *game)
{
    buffer->game.winner = (Ttt__V1__Mark)game->winner;
    buffer->game.ended_at = (uint64_t)game->ended_at;
    buffer->game.ending = ENDINGS[game->ending].ending;
    buffer->game.draw_cause = ENDINGS[game->ending].draw_cause;
    buffer->game.aborted = game_is_aborted(game);
    buffer->game.lost_on_time = game->ending == ENDING_TIME;
    buffer->game.lost_by_stalling = game->ending == ENDING_STALLING;
    buffer->game.drawn_by_claim = game->ending == ENDING_DRAWN_BY_CLAIM;
    if (game->ending == ENDING_LINE) {
        Board board;
        game_board(game, game->move_count, &board);
        build_winning_cells(buffer, &board);
    }
}

static void build_clock(SummaryBuffer *buffer, const Game *game, const GameTime *time)
{
    ttt__v1__clock__init(buffer->game.clock = &buffer->clock);
    buffer->clock.base_ms = game->clock.base_ms;
    buffer->clock.increment_ms = game->clock.increment_ms;
    if (game_awaits_first_move(game))
        buffer->game.abort_in_ms = (uint32_t)at_least(game_time_out_at(game) - time->now, 1);
    buffer->game.clock_stopped =
        game_phase(game) == PHASE_PLAYING &&
        (buffer->game.abort_in_ms || time->is_stopped || game->clock.turn_began > time->now);
}

static void build_choices(WireGame *message, const Room *room, Seat seat)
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

static void build_countdowns(SummaryBuffer *buffer, const Room *room, int64_t now)
{
    WireGame *message = &buffer->game;
    message->can_abort = game_can_abort(room->game);
    message->claim_in_seconds = (uint32_t)clock_seconds_rounded_up(room_ms_until_claim(room, now));
    if (room_can_stall(room)) {
        message->stall_after_seconds = (uint32_t)(room->timeouts.stalling_ms / SECOND_MS);
        message->stall_in_seconds = (uint32_t)clock_seconds_rounded_up(room_stalled_at(room) - now);
    }
}

WireGame *build_summary(SummaryBuffer *buffer, const Room *room, Seat seat, const GameTime *time)
{
    int64_t now = time->now;
    Game *game = room->game;
    bool plays_both = game->is_together && seat != SEAT_NONE && game_turn(game) != MARK_NONE;
    WireGame *message = begin_game(buffer, game->rules);
    message->id = game->id;
    message->instance = game_instance(game);
    message->revision = game->revision;
    message->round = game->round;
    message->phase = (Ttt__V1__Game__Phase)game_phase(game);
    message->to_move = (Ttt__V1__Mark)game_turn(game);
    message->you = (Ttt__V1__Mark)(plays_both ? game_turn(game) : game_mark(game, seat));
    message->x = build_player(buffer, room, game->x_seat, now);
    message->o = build_player(buffer, room, seat_opposite(game->x_seat), now);
    message->draws = game_draws(game);
    message->watchers = room->watchers;
    message->dead_position = room->is_dead;
    message->fair_opening = game->is_fair_opening;
    message->opening_count = (uint32_t)game->opening_count;
    message->code = game->code;
    message->together = game->is_together;
    if (seat != SEAT_NONE)
        build_choices(message, room, seat);
    if (game->ending != ENDING_NONE)
        build_ending(buffer, game);
    else if (game_has_opponents(game))
        build_countdowns(buffer, room, now);
    if (game->clock.base_ms > 0)
        build_clock(buffer, game, time);
    return message;
}

static WireGame *build_moves(GameBuffer *buffer, Rules rules, const uint16_t *moves, int move_count)
{
    WireGame *message = &buffer->summary.game;
    message->n_cells = (size_t)rules_cell_count(rules);
    message->cells = memset(buffer->cells, 0, message->n_cells * sizeof *buffer->cells);
    message->n_moves = (size_t)move_count;
    message->moves = buffer->moves;
    for (int i = 0; i < move_count; i++) {
        buffer->moves[i] = moves[i];
        buffer->cells[moves[i]] = (Ttt__V1__Mark)mark_of_move(i);
    }
    return message;
}

static void build_takeback(GameBuffer *buffer, const Room *room)
{
    const Game *game = room->game;
    WireGame *message = &buffer->summary.game;
    message->n_taken_back = build_cells(&message->taken_back, &buffer->moves[game->move_count],
                                        &game->moves[game->move_count], room->taken_back);
    if (room->offer.state == OFFER_OPEN && room->offer.kind == CHANGE_TAKEBACK) {
        int first = game_last_move_of(game, room->offer.seat);
        message->to_take_back = &buffer->moves[first];
        message->n_to_take_back = (size_t)(game->move_count - first);
    }
}

WireGame *build_game(GameBuffer *buffer, const Room *room, Seat seat, const GameTime *time)
{
    const Game *game = room->game;
    build_summary(&buffer->summary, room, seat, time);
    WireGame *message = build_moves(buffer, game->rules, game->moves, game->move_count);
    build_takeback(buffer, room);
    bool has_fouls = game->rules.renju && game_turn(game) == MARK_X;
    bool can_be_claimed = game_has_opponents(game) && game_phase(game) == PHASE_PLAYING;
    if (!has_fouls && !can_be_claimed)
        return message;
    Board board;
    game_board(game, game->move_count, &board);
    if (has_fouls)
        message->n_forbidden = build_forbidden(&message->forbidden, buffer->forbidden, &board);
    if (can_be_claimed) {
        message->x->cannot_win = !board_can_make_line(&board, MARK_X);
        message->o->cannot_win = !board_can_make_line(&board, MARK_O);
    }
    return message;
}

// For a round that the side to move has won, which only the other's foul can bring about.
static void build_foul(WireGame *message, Board board)
{
    int cell = board.moves[board.move_count - 1];
    board_rewind(&board, board.move_count - 1);
    message->ending = TTT__V1__GAME__ENDING__FOUL;
    message->foul = (Ttt__V1__Foul)board_foul(&board, cell);
}

WireGame *build_board(GameBuffer *buffer, const Board *board)
{
    WireGame *message = begin_game(&buffer->summary, board->rules);
    bool is_over = board_is_over(board);
    message->phase = (Ttt__V1__Game__Phase)(is_over ? PHASE_OVER : PHASE_PLAYING);
    message->to_move = (Ttt__V1__Mark)(is_over ? MARK_NONE : board_turn(board));
    message->winner = (Ttt__V1__Mark)board->winner;
    message->ending = ENDINGS[game_ending_on(board)].ending;
    if (board->winner == board_turn(board))
        build_foul(message, *board);
    build_winning_cells(&buffer->summary, board);
    message->n_forbidden = build_forbidden(&message->forbidden, buffer->forbidden, board);
    return build_moves(buffer, board->rules, board->moves, board->move_count);
}

WireError build_error(Refusal refusal)
{
    WireError error = wire_error((WireErrorCode)refusal.code, refusal.detail);
    error.cause = (Ttt__V1__Error__Cause)refusal.cause;
    return error;
}
