#include "analyzing.h"

#include "advice_messages.h"
#include "secrets.h"
#include "setup.h"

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
    GameBuffer buffer;
    Ttt__V1__Replayed replayed = TTT__V1__REPLAYED__INIT;
    replayed.fault = (WireErrorCode)code_of(setup_moves(&board, asked->moves, asked->n_moves));
    replayed.game = build_board(&buffer, &board);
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

static Refusal read_cells(const uint32_t *cells, size_t count, Rules rules, CellList *list)
{
    if (count > BOARD_MAX_CELLS)
        return REFUSE(INVALID, "a list has more cells than any board");
    for (size_t i = 0; i < count; i++) {
        if (cells[i] >= (uint32_t)rules_cell_count(rules))
            return REFUSE(INVALID, "a list has a cell that is off the board");
        cell_list_add(list, (int)cells[i]);
    }
    return GRANTED;
}

static Refusal read_sequel(const Ttt__V1__Analyze__Sequel *asked, int64_t played,
                           AdviceRequest *request)
{
    if (board_check_move(&request->board, played) != MOVE_LEGAL)
        return REFUSE(INVALID, "a sequel needs a legal move at that ply");
    if ((uint32_t)asked->verdict > VERDICT_LOSS || asked->plies > BOARD_MAX_CELLS ||
        asked->chance > CHANCE_WON)
        return REFUSE(INVALID, "the sequel has a field out of range");
    request->has_sequel = true;
    request->sequel = (Sequel){.played = (int)played,
                               .verdict = (Verdict)asked->verdict,
                               .plies = (int)asked->plies,
                               .chance = (int)asked->chance};
    return read_cells(asked->line, asked->n_line, request->board.rules, &request->sequel.line);
}

// A connection waits for one search at a time. Between this and end_search it is owed a reply.
static Refusal begin_search(Call *call)
{
    Session *session = call->session;
    if (session->analysis.job)
        return REFUSE(BUSY, "this connection already waits for a search");
    session->analysis = (PendingAnalysis){.request_id = call->request->id};
    connection_set_reply_owed(session->connection, true);
    return GRANTED;
}

static void end_search(Session *session)
{
    session->analysis.job = NULL;
    connection_set_reply_owed(session->connection, false);
}

static Refusal refuse_unless_started(Session *session, bool started)
{
    if (started)
        return GRANTED;
    end_search(session);
    return REFUSE(BUSY, "no search could be started");
}

static void send_result(Session *session, WireResponse *response)
{
    end_search(session);
    session_reply(session, session->analysis.request_id, response);
}

static void send_advice(void *owner, const Advice *advice)
{
    Session *session = owner;
    AdviceBuffer buffer;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.analysis = build_advice(&buffer, advice);
    response.analysis->game_id = session->analysis.game_id;
    response.analysis->revision = session->analysis.revision;
    response.analysis->ply = session->analysis.ply;
    send_result(session, &response);
}

Refusal handle_analyze(Call *call)
{
    const Ttt__V1__Analyze *asked = call->request->analyze;
    Session *session = call->session;
    AdviceRequest request = {.candidates = asked->alternatives ? MAX_CANDIDATES : 1};
    int64_t played = NO_CELL;
    call->work += ANALYSIS_WORK;
    Refusal refusal = asked->record
                          ? position_of_record(asked->record, asked->ply, &request.board, &played)
                          : position_of_game(call, asked->ply, &request.board, &played);
    if (!refusal.code && asked->sequel)
        refusal = read_sequel(asked->sequel, played, &request);
    if (!refusal.code)
        refusal = begin_search(call);
    if (refusal.code)
        return refusal;

    session->analysis.ply = asked->ply;
    if (!asked->record) {
        session->analysis.game_id = call->room->game->id;
        session->analysis.revision = call->room->game->revision;
    }
    return refuse_unless_started(
        session, computer_analyze(session->service->computer, &request, asked->review,
                                  call->quota->peer, send_advice, session, &session->analysis.job));
}

static void send_puzzle(void *owner, const Puzzle *puzzle)
{
    PuzzleBuffer buffer;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.puzzle = puzzle ? build_puzzle(&buffer, puzzle) : NULL;
    send_result(owner, &response);
}

Refusal handle_make_puzzle(Call *call)
{
    const Ttt__V1__MakePuzzle *asked = call->request->make_puzzle;
    Session *session = call->session;
    call->work += ANALYSIS_WORK;
    if (asked->win_in == 0 || asked->win_in > BOARD_MAX_CELLS)
        return REFUSE(INVALID, "win_in is 1 to 361");
    PuzzleSearch wanted = {.win_in = (int)asked->win_in, .seed = asked->seed};
    Refusal refusal = setup_rules(asked->rules, &wanted.rules);
    if (!refusal.code && wanted.seed == 0)
        refusal = secrets_fill(&wanted.seed, sizeof wanted.seed);
    if (!refusal.code)
        refusal = begin_search(call);
    if (refusal.code)
        return refusal;
    return refuse_unless_started(session, computer_make_puzzle(session->service->computer, &wanted,
                                                               call->quota->peer, send_puzzle,
                                                               session, &session->analysis.job));
}

static Refusal read_puzzle(const Ttt__V1__Puzzle *asked, Puzzle *puzzle)
{
    if (!asked || !asked->position || asked->win_in > BOARD_MAX_CELLS)
        return REFUSE(INVALID, "a puzzle needs a position, and a win_in of at most 361");
    *puzzle = (Puzzle){.win_in = (int)asked->win_in};
    int64_t played;
    Refusal refusal = position_of_record(asked->position, (uint32_t)asked->position->n_moves,
                                         &puzzle->board, &played);
    Rules rules = puzzle->board.rules;
    if (!refusal.code)
        refusal = read_cells(asked->solutions, asked->n_solutions, rules, &puzzle->solutions);
    if (!refusal.code)
        refusal = read_cells(asked->mistakes, asked->n_mistakes, rules, &puzzle->mistakes);
    return refusal;
}

static void send_judgement(void *owner, const Judgement *judgement)
{
    JudgementBuffer buffer;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.judgement = build_judgement(&buffer, judgement);
    send_result(owner, &response);
}

Refusal handle_attempt(Call *call)
{
    const Ttt__V1__Attempt *asked = call->request->attempt;
    Session *session = call->session;
    call->work += ANALYSIS_WORK;
    Puzzle puzzle;
    Refusal refusal = read_puzzle(asked->puzzle, &puzzle);
    if (refusal.code)
        return refusal;
    Legality legality = board_check_move(&puzzle.board, asked->cell);
    if (legality == MOVE_OFF_BOARD)
        return REFUSE(OFF_BOARD, "the board has no such cell");
    if (legality == MOVE_CELL_TAKEN)
        return REFUSE(CELL_TAKEN, "that cell is taken");
    refusal = begin_search(call);
    if (refusal.code)
        return refusal;
    return refuse_unless_started(session,
                                 computer_judge(session->service->computer, &puzzle,
                                                (int)asked->cell, call->quota->peer, send_judgement,
                                                session, &session->analysis.job));
}

Refusal handle_stop_analysis(Call *call)
{
    Session *session = call->session;
    if (session->analysis.job) {
        computer_cancel(&session->analysis.job);
        end_search(session);
        session_refuse(session, session->analysis.request_id, REFUSE(STALE, "it was stopped"));
    }
    return call_reply(call, &(WireResponse)TTT__V1__RESPONSE__INIT);
}
