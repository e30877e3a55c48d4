#include "analyzing.h"

#include "setup.h"
#include "view.h"

static RefusalCode code_of(Legality legality)
{
    static const RefusalCode CODES[] = {[MOVE_LEGAL] = REFUSAL_NONE,
                                        [MOVE_AFTER_END] = REFUSAL_GAME_OVER,
                                        [MOVE_OFF_BOARD] = REFUSAL_OFF_BOARD,
                                        [MOVE_CELL_TAKEN] = REFUSAL_CELL_TAKEN};
    return CODES[legality];
}

Refusal handle_replay(Call *call)
{
    const WireReplay *asked = call->request->replay;
    Rules rules;
    Refusal refusal = setup_rules(asked->rules, &rules);
    if (refusal.code)
        return refusal;
    Board board;
    board_init(&board, rules);
    GameView view;
    Ttt__V1__Replayed replayed = TTT__V1__REPLAYED__INIT;
    replayed.fault = (WireErrorCode)code_of(setup_moves(&board, asked->moves, asked->n_moves));
    replayed.game = view_board(&view, &board);
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.replayed = &replayed;
    return call_reply(call, &response);
}

// This and the next also set *played to the move that followed the position, if one did.
static Refusal position_of_record(const WireReplay *record, uint32_t ply, Board *board,
                                  int64_t *played)
{
    Rules rules;
    Refusal refusal = setup_rules(record->rules, &rules);
    if (refusal.code)
        return refusal;
    board_init(board, rules);
    if (ply > record->n_moves || setup_moves(board, record->moves, ply) != MOVE_LEGAL)
        return REFUSE(INVALID, "the record has fewer legal moves than that");
    if (ply < record->n_moves)
        *played = record->moves[ply];
    return board_is_over(board) ? REFUSE(INVALID, "that position is final") : GRANTED;
}

static Refusal position_of_game(const Call *call, uint32_t ply, Board *board, int64_t *played)
{
    if (!call->room)
        return REFUSE(NO_GAME, "this connection follows no game");
    if (!call_names_followed_game(call))
        return REFUSE_STALE;
    session_note_shown(call->session, call->room);
    if (ply < (uint32_t)call->room->game->move_count)
        *played = call->room->game->moves[ply];
    return room_position_to_analyze(call->room, ply, board);
}

static Refusal read_sequel(const Ttt__V1__Analyze__Sequel *asked, int64_t played,
                           AnalysisTask *task)
{
    if (board_check_move(&task->board, played) != MOVE_LEGAL)
        return REFUSE(INVALID, "a sequel needs a legal move at that ply");
    if ((uint32_t)asked->verdict > VERDICT_LOSS || asked->plies > BOARD_MAX_CELLS ||
        asked->chance > CHANCE_WON || asked->n_line > BOARD_MAX_CELLS)
        return REFUSE(INVALID, "the sequel has a field out of range");
    task->has_sequel = true;
    task->sequel = (Sequel){.played = (int)played,
                            .verdict = (Verdict)asked->verdict,
                            .plies = (int)asked->plies,
                            .chance = (int)asked->chance};
    for (size_t i = 0; i < asked->n_line; i++) {
        if (asked->line[i] >= (uint32_t)rules_cell_count(task->board.rules))
            return REFUSE(INVALID, "the sequel has a cell that is off the board");
        cell_list_add(&task->sequel.line, (int)asked->line[i]);
    }
    return GRANTED;
}

static void send_analysis(void *owner, const Analysis *analysis)
{
    Session *session = owner;
    PendingAnalysis *pending = &session->analysis;
    pending->job = NULL;
    connection_set_reply_owed(session->connection, false);
    if (!analysis) {
        session_refuse(session, pending->request_id, REFUSE(BUSY, "no search could be started"));
        return;
    }
    AnalysisView view;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.analysis = view_analysis(&view, analysis);
    response.analysis->game_id = pending->game_id;
    response.analysis->revision = pending->revision;
    response.analysis->ply = pending->ply;
    session_reply(session, pending->request_id, &response);
}

Refusal handle_analyze(Call *call)
{
    const Ttt__V1__Analyze *asked = call->request->analyze;
    Session *session = call->session;
    AnalysisTask task = {.is_review = asked->review};
    int64_t played = NO_CELL;
    call->work += ANALYSIS_WORK;
    Refusal refusal = asked->record
                          ? position_of_record(asked->record, asked->ply, &task.board, &played)
                          : position_of_game(call, asked->ply, &task.board, &played);
    if (!refusal.code && asked->sequel)
        refusal = read_sequel(asked->sequel, played, &task);
    if (refusal.code)
        return refusal;
    if (session->analysis.job)
        return REFUSE(BUSY, "this connection already waits for an analysis");

    session->analysis = (PendingAnalysis){.request_id = call->request->id, .ply = asked->ply};
    if (!asked->record) {
        session->analysis.game_id = call->room->game->id;
        session->analysis.revision = call->room->game->revision;
    }
    connection_set_reply_owed(session->connection, true);
    session->analysis.job = computer_analyze(session->service->computer, &task, call->quota->peer,
                                             send_analysis, session);
    return GRANTED;
}

Refusal handle_stop_analysis(Call *call)
{
    Session *session = call->session;
    if (session->analysis.job) {
        computer_cancel(&session->analysis.job);
        connection_set_reply_owed(session->connection, false);
        session_refuse(session, session->analysis.request_id, REFUSE(STALE, "it was stopped"));
    }
    return call_reply(call, &(WireResponse)TTT__V1__RESPONSE__INIT);
}
