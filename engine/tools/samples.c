#include "samples.h"

#include "evaluation.h"
#include "logistic.h"
#include "moves.h"

#include <stdlib.h>

// A search's score is steady but short-sighted, and a game's result is the opposite. So a position
// is worth a blend of its own score and, by this share, what the next position is worth.
static const float HINDSIGHT = 0.75F;

// What X could expect before each move.
static void look_back(const Game *game, float points[GAME_MAX_MOVES])
{
    float later = game->winner == NO_WINNER ? 0.5F : (float)!game->winner;
    for (int ply = game->move_count - 1; ply >= 0; ply--) {
        Opinion opinion = game->opinions[ply];
        if (opinion.best != NO_CELL) {
            int score = ply % SIDE_COUNT == 0 ? opinion.score : -opinion.score;
            float own = logistic((float)score / SCORE_PER_LOGIT);
            // What follows a slip says nothing about the position before it.
            bool alone = opinion.best != game->moves[ply] || abs(score) > SCORE_BEST_GUESS;
            later = alone ? own : own + HINDSIGHT * (later - own);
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
    const PatternFacts *facts = position->patterns[cell].facts;
    SampleCell described = {0};
    for (int role = 0; role < ROLE_COUNT && network_heeds(facts); role++)
        described.kinds[role] = (uint16_t)facts_kind(facts[position->side ^ role]);
    for (int age = 0; age < RECENT_MOVES; age++)
        described.follow_ups[age] = follow_up(position, cell, age);
    return described;
}

static void add_sample(Samples *samples, const Position *position, Opinion opinion, float points)
{
    Sample sample = {.first_cell = samples->cell_count, .best_move = NO_CELL, .points = points};
    SampleCell *cells = &samples->cells[sample.first_cell];
    CellSet moves;
    moves_candidates(position, &moves);
    CellList list;
    cell_set_list(&moves, &list);
    for (int i = 0; i < list.count; i++) {
        if (list.cells[i] == opinion.best && !score_is_loss(opinion.score))
            sample.best_move = i;
        cells[i] = describe_cell(position, list.cells[i]);
    }
    sample.cell_count = sample.move_count = list.count;

    cell_set_list(&position->totals.empty, &list);
    for (int i = 0; i < list.count; i++) {
        int cell = list.cells[i];
        if (!cell_set_has(&moves, cell) && network_heeds(position->patterns[cell].facts))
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
    look_back(game, points);
    Board board;
    board_init(&board, game->rules);
    position_load(position, &board);
    for (int ply = 0; ply < game->move_count; ply++) {
        if (game->opinions[ply].best != NO_CELL)
            add_sample(samples, position, game->opinions[ply],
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
