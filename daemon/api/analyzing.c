#include "analyzing.h"

#include "advice_messages.h"
#include "messages.h"
#include "numbers.h"
#include "secrets.h"
#include "setup.h"

#include <string.h>

enum { REASON_WORK_PER_CELL = 4 };

static RefusalCode code_of(Legality legality)
{
    static const RefusalCode CODES[] = {[MOVE_LEGAL] = REFUSAL_NONE,
                                        [MOVE_AFTER_END] = REFUSAL_GAME_OVER,
                                        [MOVE_OFF_BOARD] = REFUSAL_OFF_BOARD,
                                        [MOVE_CELL_TAKEN] = REFUSAL_CELL_TAKEN};
    return CODES[legality];
}

static void explain_last_move(Board board, Reason *reason)
{
    int cell = board.moves[board.move_count - 1];
    board_rewind(&board, board.move_count - 1);
    reason_for_move(&board, cell, reason);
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
    replayed.fault = (WireErrorCode)code_of(setup_record(&board, asked, asked->n_moves));
    replayed.game = build_board(&buffer, &board);
    ReasonBuffer reason_buffer;
    if (asked->explain && (uint32_t)board.move_count > asked->set_up_count) {
        Reason reason;
        explain_last_move(board, &reason);
        replayed.reason = build_reason(&reason_buffer, &reason);
        call->work += (int64_t)rules_cell_count(rules) * REASON_WORK_PER_CELL;
    }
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
    if (ply > record->n_moves || setup_record(board, record, ply) != MOVE_LEGAL)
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

static Refusal read_sequel(const Ttt__V1__Analyze__Sequel *asked, AdviceRequest *request)
{
    if (board_check_move(&request->board, request->sequel.played) != MOVE_LEGAL)
        return REFUSE(INVALID, "a sequel needs a legal move at that ply");
    if ((uint32_t)asked->verdict > VERDICT_LOSS || asked->plies > BOARD_MAX_CELLS ||
        asked->chance > CHANCE_WON)
        return REFUSE(INVALID, "the sequel has a field out of range");
    request->has_sequel = true;
    request->sequel = (Sequel){.played = request->sequel.played,
                               .verdict = (Verdict)asked->verdict,
                               .plies = (int)asked->plies,
                               .chance = (int)asked->chance};
    return read_cells(asked->line, asked->n_line, request->board.rules, &request->sequel.line);
}

// Without notes, as from a client that picks the mistakes itself, the review covers one move.
static Refusal read_review(const Ttt__V1__Analyze *asked, const AdviceRequest *request,
                           Review *review)
{
    ProtobufCBinaryData notes = asked->sequel ? asked->sequel->notes : (ProtobufCBinaryData){0};
    size_t first_ply = (size_t)request->board.move_count + 1;
    size_t move_count = first_ply + notes.len / sizeof(MoveNote);
    uint32_t set_up_count = asked->record ? asked->record->set_up_count : 0;
    if ((uint32_t)asked->winner > MARK_O || (uint32_t)asked->reader > MARK_O ||
        asked->opening_count > BOARD_MAX_CELLS || set_up_count > BOARD_MAX_CELLS)
        return REFUSE(INVALID, "the review has a field out of range");
    *review = (Review){.rules = request->board.rules,
                       .winner = (Mark)asked->winner,
                       .reader = (Mark)asked->reader,
                       .opening_count = (int)asked->opening_count,
                       .set_up_count = (int)set_up_count,
                       .first_ply = (int)first_ply,
                       .move_count = (int)move_count};
    bool is_valid = notes.len % sizeof(MoveNote) == 0 && move_count <= BOARD_MAX_CELLS;
    if (is_valid && notes.len > 0)
        memcpy(review->notes + first_ply, notes.data, notes.len);
    for (size_t ply = first_ply; is_valid && ply < move_count; ply++)
        is_valid = review_note_is_valid(review->notes[ply]);
    return is_valid ? GRANTED : REFUSE(INVALID, "the sequel's notes are not the daemon's");
}

static Refusal read_analysis(const Call *call, AdviceRequest *request, Review *review)
{
    const Ttt__V1__Analyze *asked = call->request->analyze;
    *request = (AdviceRequest){.candidates = asked->alternatives ? MAX_CANDIDATES : 1,
                               .is_review = asked->review};
    int64_t played = NO_CELL;
    Refusal refusal = asked->record
                          ? position_of_record(asked->record, asked->ply, &request->board, &played)
                          : position_of_game(call, asked->ply, &request->board, &played);
    if (refusal.code)
        return refusal;
    Legality legality = board_check_move(&request->board, played);
    request->has_move = legality == MOVE_LEGAL || legality == MOVE_FORBIDDEN;
    request->sequel.played = request->has_move ? (int)played : NO_CELL;
    if (asked->sequel)
        refusal = read_sequel(asked->sequel, request);
    return refusal.code ? refusal : read_review(asked, request, review);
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

static void send_advice(void *owner, const Board *board, const Advice *advice, const Review *review)
{
    Session *session = owner;
    AdviceBuffer buffer;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.analysis = build_advice(&buffer, board, advice, review);
    response.analysis->game_id = session->analysis.game_id;
    response.analysis->revision = session->analysis.revision;
    response.analysis->ply = session->analysis.ply;
    send_result(session, &response);
}

Refusal handle_analyze(Call *call)
{
    const Ttt__V1__Analyze *asked = call->request->analyze;
    Session *session = call->session;
    call->work += ANALYSIS_WORK;
    AdviceRequest request;
    Review review;
    Refusal refusal = read_analysis(call, &request, &review);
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
        session, computer_analyze(session->service->computer, &request, &review, asked->awaited,
                                  call->quota->peer, send_advice, session, &session->analysis.job));
}

static void send_puzzle(void *owner, const Puzzle *puzzle, int rating)
{
    PuzzleBuffer buffer;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.puzzle = puzzle ? build_new_puzzle(&buffer, puzzle, rating) : NULL;
    send_result(owner, &response);
}

static Refusal read_position(const WireReplay *position, Board *board, int *set_up_count)
{
    if (position->set_up_count > position->n_moves)
        return REFUSE(INVALID, "the position has fewer moves than set-up stones");
    *set_up_count = (int)position->set_up_count;
    int64_t played;
    return position_of_record(position, (uint32_t)position->n_moves, board, &played);
}

static Refusal read_puzzle_request(const Ttt__V1__MakePuzzle *asked, PuzzleRequest *request)
{
    *request = (PuzzleRequest){.is_posed = asked->position != NULL,
                               .seed = asked->seed,
                               .is_seeded = asked->seed != 0,
                               .rating = (int)at_most(asked->rating, INT32_MAX),
                               .wants_defence = asked->defend};
    if (asked->position)
        return read_position(asked->position, &request->board, &request->set_up_count);
    if (asked->win_in > BOARD_MAX_CELLS || (asked->win_in == 0 && asked->rating == 0))
        return REFUSE(INVALID, "a puzzle needs a win_in of 1 to 361, a rating or a position");
    if (asked->win_in > 0 && asked->defend)
        return REFUSE(INVALID, "a defence has no win_in");
    if (asked->n_avoid > PUZZLE_MAX_AVOIDED)
        return REFUSE(INVALID, "at most 512 puzzles can be avoided");
    request->win_in = (int)asked->win_in;
    for (size_t i = 0; i < asked->n_avoid; i++)
        request->avoided[request->avoided_count++] = asked->avoid[i];
    Rules rules;
    Refusal refusal = setup_rules(asked->rules, &rules);
    if (!refusal.code)
        board_init(&request->board, rules);
    return refusal;
}

Refusal handle_make_puzzle(Call *call)
{
    const Ttt__V1__MakePuzzle *asked = call->request->make_puzzle;
    Session *session = call->session;
    call->work += ANALYSIS_WORK;
    PuzzleRequest wanted;
    Refusal refusal = read_puzzle_request(asked, &wanted);
    if (!refusal.code && !wanted.is_seeded)
        refusal = secrets_fill(&wanted.seed, sizeof wanted.seed);
    if (!refusal.code)
        refusal = begin_search(call);
    if (refusal.code)
        return refusal;
    return refuse_unless_started(session,
                                 computer_make_puzzle(session->service->computer, &wanted,
                                                      asked->ahead, call->quota->peer, send_puzzle,
                                                      session, &session->analysis.job));
}

static Refusal read_puzzle(const Ttt__V1__Puzzle *asked, Puzzle *puzzle)
{
    if (!asked || !asked->position || asked->win_in > BOARD_MAX_CELLS)
        return REFUSE(INVALID, "a puzzle needs a position, and a win_in of at most 361");
    if (asked->win_in > 0 && asked->defend)
        return REFUSE(INVALID, "a defence has no win_in");
    *puzzle = (Puzzle){.win_in = (int)asked->win_in, .is_defence = asked->defend};
    Refusal refusal = read_position(asked->position, &puzzle->board, &puzzle->set_up_count);
    Rules rules = puzzle->board.rules;
    if (!refusal.code)
        refusal = read_cells(asked->solutions, asked->n_solutions, rules, &puzzle->solutions);
    if (!refusal.code)
        refusal = read_cells(asked->mistakes, asked->n_mistakes, rules, &puzzle->mistakes);
    if (!refusal.code && asked->solution)
        refusal = read_cells(asked->solution->line, asked->solution->n_line, rules,
                             &puzzle->solution.line);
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
    refusal = game_check_foul(&puzzle.board, (int)asked->cell);
    if (!refusal.code)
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
