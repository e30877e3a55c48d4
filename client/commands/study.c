#include "words/study.h"
#include "commands/commands.h"
#include "commands/json.h"
#include "commands/query.h"
#include "text/invocation.h"

#include <stdlib.h>

static json_t *reason_as_json(Rules rules, const Reason *reason)
{
    if (!reason->kind)
        return json_null();
    Phrase kind =
        phrase("%s", reason->open_four ? "open_four"
                                       : protobuf_c_enum_descriptor_get_value(
                                             &ttt__v1__reason__kind__descriptor, (int)reason->kind)
                                             ->name);
    for (char *letter = kind.text; *letter; letter++)
        *letter = (char)text_fold((uint32_t)*letter);
    CellList cells = reason_cells(reason);
    return json_pack("{s:s, s:o, s:o, s:o, s:b}", "kind", kind.text, "cell",
                     as_json_cell(rules, reason->cell), "cells", as_json_cells(rules, &cells),
                     "lead_up", as_json_cells(rules, &reason->lead_up), "by_fours",
                     reason->by_fours);
}

static json_t *mistakes_as_json(Rules rules, const Review *review)
{
    json_t *array = json_array();
    for (int ply = 0; ply < review->round->moves.count; ply++) {
        Mistake mistake = review->mistakes[ply];
        if (mistake == MISTAKE_NONE)
            continue;
        int better =
            mistake_has_better_move(mistake) ? review->positions[ply].candidates[0].cell : NO_CELL;
        bool is_proved = mistake <= MISTAKE(LOSING) || mistake == MISTAKE(FORBIDDEN);
        json_t *item = json_pack("{s:i, s:o, s:o, s:o, s:b, s:o}", "move", ply + 1, "side",
                                 as_json_mark(mark_of_ply(ply)), "cell",
                                 as_json_cell(rules, review->round->moves.items[ply]), "better",
                                 as_json_cell(rules, better), "proved", is_proved, "reason",
                                 reason_as_json(rules, review_reason(review, ply)));
        array = as_json_append(array, item);
    }
    return array;
}

static json_t *chances_as_json(const Review *review)
{
    json_t *array = json_array();
    for (int ply = 1; ply <= review->round->moves.count; ply++)
        array = as_json_append(array, json_integer(review_chance(review, ply, MARK_X)));
    return array;
}

static int print_review(const Snapshot *game, const Review *review)
{
    return as_json_print(json_pack(
        "{s:o, s:o, s:o, s:o, s:o}", "rules", as_json_rules(game->rules), "moves",
        as_json_cells(game->rules, &game->moves), "winner", as_json_mark(game->winner), "mistakes",
        mistakes_as_json(game->rules, review), "chances", chances_as_json(review)));
}

static const char *const VERDICT_NAMES[] = {
    [VERDICT_WIN] = "win", [VERDICT_DRAW] = "draw", [VERDICT_LOSS] = "loss"};

static json_t *candidates_as_json(Rules rules, const Analysis *analysis)
{
    json_t *array = json_array();
    for (int i = 0; i < analysis->candidate_count; i++) {
        const Candidate *move = &analysis->candidates[i];
        json_t *item = json_pack(
            "{s:o, s:s?, s:i, s:o, s:o}", "cell", as_json_cell(rules, move->cell), "verdict",
            VERDICT_NAMES[move->value.verdict], "chance", move->chance, "line",
            as_json_cells(rules, &move->line), "reason", reason_as_json(rules, &move->reason));
        array = as_json_append(array, item);
    }
    return array;
}

static int print_position(Rules rules, const Position *position)
{
    const Analysis *analysis = &position->analysis;
    bool has_fouls = rules.renju && analysis->known && mark_of_ply(position->moves.count) == MARK_X;
    return as_json_print(json_pack(
        "{s:o, s:o, s:o, s:o, s:s?, s:o, s:o, s:o*}", "rules", as_json_rules(rules), "moves",
        as_json_cells(rules, &position->moves), "to_move",
        as_json_mark(analysis->known ? mark_of_ply(position->moves.count) : MARK_NONE), "winner",
        as_json_mark(position->winner), "verdict", VERDICT_NAMES[analysis->verdict], "chance",
        analysis->known ? json_integer(analysis->chance) : json_null(), "candidates",
        candidates_as_json(rules, analysis), "forbidden",
        has_fouls ? as_json_cells(rules, &analysis->forbidden) : NULL));
}

static int print_puzzle(const Puzzles *puzzles)
{
    const Puzzle *puzzle = &puzzles->puzzle;
    Rules rules = puzzles->rules;
    const char *other_kind = puzzle->defend ? "defend" : "best";
    return as_json_print(
        json_pack("{s:o, s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "rules", as_json_rules(rules), "kind",
                  puzzle->win_in > 0 ? "win" : other_kind, "difficulty",
                  puzzle->difficulty > 0 ? json_integer(puzzle->difficulty) : json_null(), "moves",
                  as_json_cells(rules, &puzzle->moves), "to_move",
                  as_json_mark(mark_of_ply(puzzle->moves.count)), "win_in",
                  puzzle->win_in > 0 ? json_integer(puzzle->win_in) : json_null(), "solutions",
                  as_json_cells(rules, &puzzle->solutions), "line",
                  as_json_cells(rules, &puzzle->solution.line)));
}

typedef struct {
    Query query;
    Study *study;
} StudyQuery;

static void on_study(void *context, StudyEvent event)
{
    Query *query = &((StudyQuery *)context)->query;
    const Study *study = ((StudyQuery *)context)->study;
    const Position *position = study_board_position(&study->board);
    invocation_show_progress(event == STUDY_REVIEW ? words_review_progress(&study->review).text
                                                   : "");
    if (event == STUDY_NOT_LOADED || event == STUDY_REFUSED)
        query_fail(query, study->message.text);
    else if (event == STUDY_LOADED || event == STUDY_NOTICE)
        invocation_warn(study->message.text);
    else if (event == STUDY_REVIEW && study->state == STUDY_REVIEWING &&
             review_is_complete(&study->review))
        query_finish(query, print_review(&study->round, &study->review));
    else if (event == STUDY_POSITION && position->state == POSITION_REFUSED)
        query_fail(query, position->refusal.text);
    else if (event == STUDY_POSITION)
        query_finish(query, print_position(study->round.rules, position));
    else if (event == STUDY_PUZZLE && study->puzzles.stage == PUZZLE_ENDED)
        query_fail(query, study->puzzles.ending.text);
    else if (event == STUDY_PUZZLE)
        query_finish(query, print_puzzle(&study->puzzles));
}

int study_print_json(const Options *options, struct event_base *base)
{
    StudyQuery asked = {0};
    if (!query_open(&asked.query, options, base))
        return EXIT_FAILURE;
    asked.study = study_new(asked.query.link, on_study, &asked);
    if (asked.study) {
        study_run_command(asked.study, options);
        study_update(asked.study);
    } else {
        query_fail(&asked.query, _("Out of memory."));
    }
    int status = query_run(&asked.query);
    study_free(asked.study);
    return status;
}
