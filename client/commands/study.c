#include "commands/study.h"

#include "commands/json.h"
#include "commands/query.h"
#include "study/study.h"

#include <stdio.h>
#include <stdlib.h>

static json_t *mistakes_as_json(Rules rules, const Review *review)
{
    Mistakes mistakes = mistakes_pick(review);
    json_t *array = json_array();
    for (int ply = 0; ply < review->round->moves.count; ply++) {
        Mistake mistake = mistakes.at[ply];
        if (mistake == MISTAKE_NONE)
            continue;
        int better = mistake_has_better_move(mistake) ? review->positions[ply].best : NO_CELL;
        json_t *item = json_pack("{s:i, s:o, s:o, s:o, s:b}", "move", ply + 1, "side",
                                 as_json_mark(mark_of_ply(ply)), "cell",
                                 as_json_cell(rules, review->round->moves.items[ply]), "better",
                                 as_json_cell(rules, better), "proved", mistake_is_proved(mistake));
        array = as_json_append(array, item);
    }
    return array;
}

static json_t *chance_as_json(int chance)
{
    return chance == NO_CHANCE_KNOWN ? json_null() : json_integer(chance);
}

static json_t *chances_as_json(const Review *review)
{
    json_t *array = json_array();
    for (int ply = 1; ply <= review->round->moves.count; ply++)
        array = as_json_append(array, chance_as_json(review_chance(review, ply, MARK_X)));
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

static json_t *candidates_as_json(Rules rules, const BestMoves *candidates)
{
    json_t *array = json_array();
    for (int i = 0; i < candidates->count; i++) {
        const Candidate *move = &candidates->items[i];
        json_t *item =
            json_pack("{s:o, s:s?, s:o, s:o}", "cell", as_json_cell(rules, move->cell), "verdict",
                      VERDICT_NAMES[move->value.verdict], "chance", chance_as_json(move->chance),
                      "line", as_json_cells(rules, &move->line));
        array = as_json_append(array, item);
    }
    return array;
}

static int print_position(Rules rules, const Position *position)
{
    bool is_final = position->state == POSITION_FINAL;
    return as_json_print(
        json_pack("{s:o, s:o, s:o, s:o, s:s?, s:o, s:o}", "rules", as_json_rules(rules), "moves",
                  as_json_cells(rules, &position->moves), "to_move",
                  as_json_mark(is_final ? MARK_NONE : mark_of_ply(position->moves.count)), "winner",
                  as_json_mark(position->winner), "verdict", VERDICT_NAMES[position->verdict],
                  "chance", chance_as_json(is_final ? NO_CHANCE_KNOWN : position->chance),
                  "candidates", candidates_as_json(rules, &position->candidates)));
}

static int print_puzzle(const Puzzles *puzzles)
{
    const Puzzle *puzzle = &puzzles->puzzle;
    Rules rules = puzzles->rules;
    return as_json_print(json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "rules", as_json_rules(rules),
                                   "moves", as_json_cells(rules, &puzzle->moves), "to_move",
                                   as_json_mark(mark_of_ply(puzzle->moves.count)), "win_in",
                                   puzzle->win_in > 0 ? json_integer(puzzle->win_in) : json_null(),
                                   "solutions", as_json_cells(rules, &puzzle->solutions), "line",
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
    if (event == STUDY_NOT_LOADED || event == STUDY_REFUSED)
        query_fail(query, study->message.text);
    else if (event == STUDY_LOADED && *study->message.text)
        fprintf(stderr, "%s\n", study->message.text);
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
