#include "samples.h"

#include "evaluation.h"
#include "logistic.h"
#include "moves.h"

#include <stdlib.h>

// A search's score is biased and a game's result is noisy. So the value target is the TD(lambda)
// return: a blend of the position's own score and the next position's target.
static const float TD_LAMBDA = 0.75F;

// What X could expect before each move.
static void value_targets(const Game *game, float points[GAME_MAX_MOVES])
{
    float later = game->winner == NO_WINNER ? 0.5F : (float)!game->winner;
    for (int ply = game->move_count - 1; ply >= 0; ply--) {
        SearchResult result = game->results[ply];
        if (result.best != NO_CELL) {
            int score = ply % SIDE_COUNT == 0 ? result.score : -result.score;
            float own = logistic((float)score / SCORE_PER_LOGIT);
            // What follows a random move says nothing about the position before it.
            bool alone = result.best != game->moves[ply] || abs(score) > SCORE_MAX_EVALUATION;
            later = alone ? own : own + TD_LAMBDA * (later - own);
        }
        points[ply] = later;
    }
}

static uint8_t follow_up(const Position *position, int cell, int age)
{
    int index = position->move_count - 1 - age;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        LinePlace played = position->where[position->moves[index]][direction];
        LinePlace here = position->where[cell][direction];
        if (here.line == played.line && abs(here.place - played.place) <= RECENT_REACH)
            return (uint8_t)position_shape(position, cell, index % SIDE_COUNT, direction);
    }
    return NO_FOLLOW_UP;
}

static SampleCell describe_cell(const Position *position, int cell)
{
    const PatternInfo *info = position->patterns[cell].info;
    SampleCell described = {0};
    for (int role = 0; role < ROLE_COUNT && network_has_features(info); role++)
        described.kinds[role] = (uint16_t)pattern_info_kind(info[position->side ^ role]);
    for (int age = 0; age < RECENT_MOVES; age++)
        described.follow_ups[age] = follow_up(position, cell, age);
    return described;
}

static void add_sample(Samples *samples, const Position *position, SearchResult result,
                       float points)
{
    Sample sample = {.first_cell = samples->cell_count, .best_move = NO_CELL, .points = points};
    SampleCell *cells = &samples->cells[sample.first_cell];
    CellSet moves;
    moves_candidates(position, &moves);
    CellList list;
    cell_set_list(&moves, &list);
    for (int i = 0; i < list.count; i++) {
        if (list.cells[i] == result.best && !score_is_loss(result.score))
            sample.best_move = i;
        cells[i] = describe_cell(position, list.cells[i]);
    }
    sample.cell_count = sample.move_count = list.count;

    cell_set_list(&position->totals.empty, &list);
    for (int i = 0; i < list.count; i++) {
        int cell = list.cells[i];
        if (!cell_set_has(&moves, cell) && network_has_features(position->patterns[cell].info))
            cells[sample.cell_count++] = describe_cell(position, cell);
    }

    uint16_t *row = sample.threat_rows;
    for (int role = 0; role < ROLE_COUNT; role++) {
        for (int threat = THREAT_NONE + 1; threat < THREAT_FIVE; threat++) {
            int count = position_count(position, position->side ^ role, (Threat)threat);
            *row++ = (uint16_t)weights_threat_row(role, threat, count);
        }
    }
    samples->items[samples->count++] = sample;
    samples->cell_count += (size_t)sample.cell_count;
}

static void add_game(Samples *samples, Position *position, const Game *game)
{
    float points[GAME_MAX_MOVES];
    value_targets(game, points);
    Board board;
    board_init(&board, game->rules);
    position_load(position, &board);
    for (int ply = 0; ply < game->move_count; ply++) {
        if (game->results[ply].best != NO_CELL)
            add_sample(samples, position, game->results[ply],
                       position->side == 0 ? points[ply] : 1 - points[ply]);
        position_play(position, game->moves[ply]);
    }
}

bool samples_take(Samples *samples, Position *position, const Game *games, int game_count)
{
    samples_free(samples);
    size_t most = 1;
    size_t most_cells = 1;
    for (int i = 0; i < game_count; i++) {
        most += (size_t)games[i].move_count;
        most_cells += (size_t)(games[i].move_count * rules_cell_count(games[i].rules));
    }
    samples->items = malloc(most * sizeof *samples->items);
    samples->cells = malloc(most_cells * sizeof *samples->cells);
    if (samples->items == NULL || samples->cells == NULL)
        return false;
    for (int i = 0; i < game_count; i++)
        add_game(samples, position, &games[i]);
    return true;
}

void samples_free(Samples *samples)
{
    free(samples->items);
    free(samples->cells);
    *samples = (Samples){0};
}
