#include "study/study.h"

#include "clock.h"
#include "net/response.h"
#include "numbers.h"
#include "records/last_choices.h"
#include "text/language.h"
#include "words/game.h"

#include <stdlib.h>
#include <string.h>

static void announce(Study *study, StudyEvent event)
{
    study->news |= 1U << event;
}

// Loading a record

// The position that was last typed in on such a board, or else the place for one.
static TypedPosition *typed_position(Study *study, Rules rules)
{
    TypedPosition *typed = study->typed;
    while (typed < study->typed + TYPED_POSITIONS - 1 && typed->moves.count > 0 &&
           !rules_are_same(typed->rules, rules))
        typed++;
    return typed;
}

static Phrase explain_fault(const Record *record, int ply, WireErrorCode fault)
{
    Phrase cell = words_cell(record->round.facts.rules, record->round.moves.items[ply]);
    const char *format = _("move %d, %s, is not allowed");
    if (fault == WIRE_ERROR(CELL_TAKEN))
        format = _("move %d, %s, is on a cell that is taken");
    else if (fault == WIRE_ERROR(GAME_OVER))
        format = _("move %d, %s, comes after the end of the round");
    if (fault == WIRE_ERROR(GAME_OVER) && ply < record->round.facts.set_up_count)
        return record_fault_at(record->places[ply], _("the set-up stones already make a line"));
    return record_fault_at(record->places[ply], phrase(format, ply + 1, cell.text).text);
}

// The board alone says who won, unless this program wrote down a resignation or the like.
static void add_facts(Snapshot *game, const RoundFacts *facts)
{
    if (game->phase != PHASE_OVER && facts->ended_ms != 0 && facts->ending != ENDING_LINE &&
        (facts->ending != ENDING_FULL_BOARD || facts->draw_cause != DRAW_FULL_BOARD)) {
        game->winner = facts->winner;
        game->ending = facts->ending;
        game->forfeit = facts->forfeit;
        game->draw_cause = facts->draw_cause;
    }
    game->phase = PHASE_OVER;
    game->to_move = MARK_NONE;
    game->you = facts->you;
    game->opening_count = (int)at_most(facts->opening_count, game->moves.count);
    game->ended_at = (uint64_t)(facts->ended_ms / SECOND_MS);
    game->set_up_count = facts->set_up_count;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        Player *player = &game->players[mark];
        *player = (Player){.seated = true, .connected = true, .level = facts->players[mark].level};
        memcpy(player->name, facts->players[mark].name, sizeof player->name);
        text_sanitize(player->name, language_has_ascii_names());
    }
}

static void open_record(Study *study, const Snapshot *round)
{
    const TypedPosition *typed = typed_position(study, round->rules);
    const Variation *variation = &study->record.variation;
    StudyBoard *board = &study->board;
    study_open(study, round);
    study->is_of_record = true;
    if (variation->moves.count > 0 &&
        variation->branch < round->moves.count) // a foul ends it early
        board->variation = *variation;
    if (round->moves.count == 0 && rules_are_same(typed->rules, round->rules))
        board->variation = (Variation){typed->moves, 0};
    if (study->purpose == COMMAND_ANALYZE)
        study_board_go_to(board, round->moves.count > 0 ? round->moves.count
                                                        : board->variation.moves.count);
    else if (study->purpose == COMMAND_PRACTICE)
        study_solve_mistakes(study);
    else
        study_review(study);
}

static void fail_to_load(Study *study, const char *fault)
{
    study_close(study);
    study->message = phrase("%s", fault);
    announce(study, STUDY_NOT_LOADED);
}

static void handle_illegal_move(Study *study, int ply, WireErrorCode fault)
{
    Rules *rules = &study->record.round.facts.rules;
    if (fault == WIRE_ERROR(GAME_OVER) && !rules->exact && !rules->renju) {
        rules->exact = true; // they may have played on because the line was too long, so ask again
        study->legal_as_written = ply;
        return;
    }
    Phrase message = study->file ? record_file_name(study->file) : (Phrase){""};
    phrase_add(&message, ": ", explain_fault(&study->record, ply, fault).text);
    fail_to_load(study, message.text);
}

static bool read_replayed(Study *study, const Ttt__V1__Replayed *replayed)
{
    Round *round = &study->record.round;
    Snapshot game;
    if (!replayed || !response_read_replayed(&game, replayed->game) ||
        !rules_are_same(game.rules, round->facts.rules) ||
        !cell_list_starts_with(&round->moves, &game.moves))
        return false;
    bool plays_on = game.moves.count < round->moves.count;
    if (plays_on && game.ending != ENDING_FOUL) {
        handle_illegal_move(study, game.moves.count, replayed->fault);
        return true;
    }
    study->message = study->record.note;
    if (plays_on)
        phrase_add_format(
            &study->message, "\n",
            _("move %d is forbidden and ends the round; the moves after it are left out"),
            game.moves.count);
    if (study->legal_as_written != 0)
        phrase_add_format(&study->message, "\n",
                          _("play goes on after the long line of move %d, so only exactly %d in a "
                            "row is taken to win"),
                          study->legal_as_written, game.rules.in_a_row);
    round->moves = game.moves;
    if (game.phase == PHASE_OVER) {
        round->facts.winner = game.winner;
        round->facts.ending = game.ending;
    }
    add_facts(&game, &round->facts);
    open_record(study, &game);
    announce(study, STUDY_LOADED);
    return true;
}

// Searches

// What the player looks at comes before the rest of a review.
static SearchKind most_wanted(const Study *study)
{
    if (study->state == STUDY_LOADING)
        return SEARCH_RECORD;
    if (study->state == STUDY_SOLVING && study->puzzles.stage == PUZZLE_JUDGING)
        return SEARCH_ATTEMPT;
    if (study->state == STUDY_SOLVING && puzzles_need_next(&study->puzzles))
        return study->puzzles.stage == PUZZLE_WAITING ? SEARCH_PUZZLE : SEARCH_PUZZLE_AHEAD;
    if (study_board_is_waiting(&study->board))
        return study_board_is_reviewed_next(&study->board) ? SEARCH_REVIEW : SEARCH_POSITION;
    if (study->hint.is_wanted)
        return SEARCH_HINT;
    return study->review.is_wanted ? SEARCH_REVIEW_AHEAD : SEARCH_NONE;
}

// Over TCP the daemon cannot tell that nobody waits, and the search would hold up the next.
static void stop_search(Study *study)
{
    if (call_is_pending(&study->search.call))
        link_send(study->search.link, EMPTY_MESSAGE(StopAnalysis, stop_analysis));
    call_cancel(&study->search.call);
}

// An awaited position of a review comes soon, and will be needed again, so it is left to finish.
static bool is_search_of_use(const Study *study)
{
    return call_is_pending(&study->search.call) &&
           (study->searching == most_wanted(study) || study->searching == SEARCH_REVIEW);
}

static void start_next_search(Study *study)
{
    if (is_search_of_use(study))
        return;
    stop_search(study);
    study->searching = most_wanted(study);
    const Round *round = &study->record.round;
    ReplayBuffer buffer;
    if (study->searching == SEARCH_RECORD)
        search_start(&study->search, request_replay(&buffer, round->facts.rules, &round->moves,
                                                    round->facts.set_up_count));
    else if (study->searching == SEARCH_HINT)
        search_start(&study->search, MESSAGE(Analyze, analyze, .ply = (uint32_t)study->hint.ply));
    else if (study->searching == SEARCH_REVIEW || study->searching == SEARCH_REVIEW_AHEAD)
        review_ask(&study->review, &study->search, study->searching == SEARCH_REVIEW);
    else if (study->searching == SEARCH_POSITION)
        study_board_ask(&study->board, &study->search);
    else if (study->searching != SEARCH_NONE)
        puzzles_ask(&study->puzzles, &study->search);
}

static void handle_refusal(Study *study, const Reply *reply)
{
    study->hint.is_wanted = false;
    if (study->searching == SEARCH_REVIEW || study->searching == SEARCH_REVIEW_AHEAD)
        study->review.is_wanted = false;
    if (study->searching == SEARCH_RECORD) {
        fail_to_load(study, reply->refusal);
    } else if (study->searching == SEARCH_POSITION) {
        study_board_handle_refusal(&study->board, reply->refusal);
    } else if (study->state == STUDY_SOLVING) {
        puzzles_handle_refusal(&study->puzzles, reply);
    } else {
        study->message = phrase("%s", reply->refusal);
        announce(study, STUDY_REFUSED);
    }
}

static bool read_answer(Study *study, const WireResponse *response)
{
    switch (study->searching) {
    case SEARCH_RECORD:
        return read_replayed(study, response->replayed);
    case SEARCH_HINT:
        study->hint.is_wanted = false;
        announce(study, STUDY_HINT);
        return analysis_read(&study->hint.analysis, response->analysis, study->hint.rules,
                             study->hint.ply);
    case SEARCH_REVIEW:
    case SEARCH_REVIEW_AHEAD:
        announce(study, STUDY_REVIEW);
        if (!review_read(&study->review, response))
            return false;
        if (study->board.seeks_mistake)
            study_board_seek_mistake(&study->board);
        return true;
    case SEARCH_POSITION:
        return study_board_read(&study->board, response);
    default:
        return puzzles_read(&study->puzzles, response);
    }
}

static bool on_answer(void *context, const Reply *reply)
{
    Study *study = context;
    if (reply->refusal) {
        handle_refusal(study, reply);
    } else if (!read_answer(study, reply->response)) {
        study_close(study);
        return false;
    }
    study_update(study);
    return true;
}

// Events

static void gather_news(Study *study)
{
    if (study->state == STUDY_SOLVING && puzzles_advance(&study->puzzles))
        announce(study, STUDY_PUZZLE);
    // The skipped problems are named together, or each notice would replace the one before.
    bool is_about_next = study->puzzles.is_from_file && (puzzles_are_between(&study->puzzles) ||
                                                         study->puzzles.stage == PUZZLE_WAITING);
    if (*study->puzzles.notice.text && !is_about_next) {
        study->message = study->puzzles.notice;
        study->puzzles.notice = (Phrase){""};
        announce(study, STUDY_NOTICE);
    }
    if (study->board.has_moved && study->searching == SEARCH_POSITION)
        stop_search(study);
    if (study->board.has_moved)
        announce(study, STUDY_PLACE);
    study->awaits_position =
        study->board.is_open && (study->awaits_position || study->board.has_moved);
    study->board.has_moved = false;
    if (study->awaits_position && !study_board_is_waiting(&study->board)) {
        study->awaits_position = false;
        announce(study, STUDY_POSITION);
    }
}

void study_update(Study *study)
{
    gather_news(study);
    while (study->news != 0) {
        StudyEvent event = STUDY_NOT_LOADED;
        while (!(study->news & 1U << event))
            event++;
        study->news &= ~(1U << event);
        study->listener(study->context, event);
        gather_news(study);
    }
    start_next_search(study);
}

bool study_is_waiting(const Study *study)
{
    SearchKind wanted = most_wanted(study);
    return wanted != SEARCH_NONE && wanted != SEARCH_PUZZLE_AHEAD;
}

// Opening and closing

bool study_keeps_position(const Study *study)
{
    return study->state == STUDY_REVIEWING && study->is_of_record &&
           study->purpose == COMMAND_ANALYZE && study->board.variation.moves.count > 0;
}

void study_close(Study *study)
{
    if (study_keeps_position(study))
        *typed_position(study, study->round.rules) =
            (TypedPosition){study->round.rules, study->board.variation.moves};
    stop_search(study);
    study->state = STUDY_CLOSED;
    study->news = 0;
    study->hint.is_wanted = study->hint.analysis.known = study->review.is_wanted = false;
    study_board_close(&study->board);
}

void study_hint(Study *study, const Snapshot *game)
{
    study->hint.is_wanted = true;
    study->hint.rules = game->rules;
    study->hint.ply = game->moves.count;
}

const Reason *study_hint_reason(const Study *study)
{
    const Analysis *hint = &study->hint.analysis;
    return hint->threat.kind ? &hint->threat : &hint->candidates[0].reason;
}

static bool is_same_round(const Snapshot *one, const Snapshot *other)
{
    return rules_are_same(one->rules, other->rules) && one->winner == other->winner &&
           one->you == other->you && one->opening_count == other->opening_count &&
           one->set_up_count == other->set_up_count && one->moves.count == other->moves.count &&
           cell_list_starts_with(&one->moves, &other->moves);
}

void study_open(Study *study, const Snapshot *round)
{
    bool is_known = is_same_round(&study->round, round);
    study_close(study);
    study->state = STUDY_REVIEWING;
    study->shows_puzzle = study->is_of_record = false;
    study->round = *round;
    if (!is_known)
        review_begin(&study->review, &study->round);
    study_board_begin(&study->board, &study->review, is_known);
}

void study_review(Study *study)
{
    study->review.is_wanted = !review_is_complete(&study->review);
    if (!study->review.is_wanted)
        announce(study, STUDY_REVIEW);
}

void study_load(Study *study, const Record *record, const char *file, Command purpose)
{
    study_close(study);
    study->state = STUDY_LOADING;
    study->record = *record;
    study->file = file;
    study->purpose = purpose;
    study->legal_as_written = 0;
}

void study_load_empty_board(Study *study, Rules rules)
{
    study_load(study, &(Record){.round.facts.rules = rules}, NULL, COMMAND_ANALYZE);
}

void study_run_command(Study *study, const Options *options)
{
    Rules rules = options->setup.rules;
    if (!options->board_given)
        rules = last_choices_read((LastChoices){.rules = rules}).rules;
    if (options->record && options->command == COMMAND_PRACTICE &&
        record_is_problem(options->record)) {
        study->state = STUDY_SOLVING;
        puzzles_begin_from_file(&study->puzzles, options);
    } else if (options->record) {
        study_load(study, options->record, options->source, options->command);
    } else if (options->command == COMMAND_ANALYZE) {
        study_load_empty_board(study, rules);
    } else {
        study_solve_puzzles(study, rules, options);
    }
}

// Puzzles

void study_solve_puzzles(Study *study, Rules rules, const Options *options)
{
    study_close(study);
    study->state = STUDY_SOLVING;
    puzzles_begin(&study->puzzles, rules, options);
}

// The review may be incomplete even on a return, since that of a tried game replaces it.
static void turn_to_puzzles(Study *study)
{
    study->state = STUDY_SOLVING;
    study->shows_puzzle = false;
    study_board_close(&study->board);
    study->review.is_wanted = study->puzzles.review && !review_is_complete(&study->review);
}

void study_solve_mistakes(Study *study)
{
    study->bookmark.shows_puzzle = false; // these replace the puzzles that it led back to
    puzzles_begin_from_review(&study->puzzles, &study->review);
    turn_to_puzzles(study);
}

void study_show_puzzle(Study *study, const Puzzle *puzzle, const CellList *line)
{
    const Puzzles *puzzles = &study->puzzles;
    int ply = puzzle->moves.count;
    if (!puzzles->review) {
        Snapshot position = snapshot_of_moves(puzzles->rules, &puzzle->moves, ply);
        position.phase = PHASE_OVER;
        position.opening_count = position.set_up_count = ply;
        study_open(study, &position);
    }
    // In a round, the puzzle may have gone on from one of its moves.
    int branch = cell_list_common_start(&puzzle->moves, &study->round.moves);
    CellList moves = {0};
    for (int i = branch; i < ply; i++)
        moves.items[moves.count++] = puzzle->moves.items[i];
    cell_list_append(&moves, line);
    study->state = STUDY_REVIEWING;
    study->shows_puzzle = true;
    study_board_go_to(&study->board, branch);
    if (moves.count > 0) {
        study_board_play_line(&study->board, &moves, branch);
        study_board_go_to_variation(&study->board, ply);
    }
}

void study_return_to_puzzle(Study *study)
{
    study->puzzles.has_news = true;
    turn_to_puzzles(study);
}

void study_leave_puzzles(Study *study)
{
    if (!study->puzzles.review) {
        study_close(study);
        return;
    }
    study->state = STUDY_REVIEWING;
    if (study->puzzles.posed.number > 0)
        study_board_go_to(&study->board, study->puzzles.posed.number - 1);
}

// The bookmark

void study_set_bookmark(Study *study)
{
    study->bookmark =
        (Bookmark){true, study->shows_puzzle, study->is_of_record, study->round, study->board};
}

void study_return_to_bookmark(Study *study)
{
    study->bookmark.is_set = false;
    study_open(study, &study->bookmark.round);
    study->shows_puzzle = study->bookmark.shows_puzzle;
    study->is_of_record = study->bookmark.is_of_record;
    study->board = study->bookmark.board;
    study_board_step(&study->board, 0);
}

Study *study_new(Link *link, StudyListener *listener, void *context)
{
    Study *study = calloc(1, sizeof *study);
    if (!study)
        return NULL;
    study->search = (Search){.link = link, .on_reply = on_answer, .context = study};
    study->listener = listener;
    study->context = context;
    return study;
}

void study_free(Study *study)
{
    if (study)
        study_close(study);
    free(study);
}
