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

static void add_segments(Samples *samples, Sample *sample, const Position *position, int cell)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        LinePlace where = position->where[cell][direction];
        Segments both =
            segments_at(&position->segment_table, position->lines[where.line], where.place);
        for (int role = 0; role < ROLE_COUNT; role++) {
            int found = samples->classes[segment_of(both, position->side ^ role)];
            samples->segments[samples->segment_count] =
                (SampleTerm){(uint16_t)sample->cell_count, (uint16_t)(found * ROLE_COUNT + role)};
            samples->segment_count += found != NO_SEGMENT_CLASS;
        }
    }
}

static void add_shapes(Samples *samples, const Position *position, int cell)
{
    const Pattern *patterns = position->patterns[cell].of;
    CellPatterns by_role = {.of = {patterns[position->side], patterns[!position->side]}};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        unsigned shapes = cell_patterns_shapes(&by_role, direction);
        samples->shapes[samples->shape_count] =
            (SampleTerm){position->where[cell][direction].line, (uint16_t)shapes};
        samples->shape_count += network_uses_shapes(shapes);
    }
}

// A cell without input is left out, unless it is a move.
static void add_cell(Samples *samples, Sample *sample, const Position *position, int cell,
                     bool is_move)
{
    const PatternInfo *info = position->patterns[cell].info;
    bool has_patterns = network_uses_patterns(info);
    size_t segments_before = samples->segment_count;
    if (has_patterns || position->rules.exact) // only an overline leaves a segment without a shape
        add_segments(samples, sample, position, cell);
    if (!has_patterns && !is_move && samples->segment_count == segments_before)
        return;

    add_shapes(samples, position, cell);
    SampleCell described = {0};
    for (int role = 0; role < ROLE_COUNT && has_patterns; role++)
        described.kinds[role] = (uint16_t)pattern_info_kind(info[position->side ^ role]);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        described.lines[direction] = position->where[cell][direction].line;
    for (int age = 0; age < RECENT_MOVES; age++)
        described.follow_ups[age] = (uint8_t)position_follow_up(position, cell, age);
    samples->cells[samples->cell_count++] = described;
    sample->cell_count++;
}

static void add_sample(Samples *samples, const Position *position, SearchResult result,
                       float points)
{
    Sample sample = {.cells = &samples->cells[samples->cell_count],
                     .segments = &samples->segments[samples->segment_count],
                     .shapes = &samples->shapes[samples->shape_count],
                     .line_count = position->line_count,
                     .best_move = NO_CELL,
                     .points = points};
    CellSet moves;
    moves_candidates(position, &moves);
    CellList list;
    cell_set_list(&moves, &list);
    sample.move_count = list.count;
    for (int i = 0; i < list.count; i++) {
        if (list.cells[i] == result.best && !score_is_loss(result.score))
            sample.best_move = i;
        add_cell(samples, &sample, position, list.cells[i], true);
    }
    cell_set_list(&position->totals.empty, &list);
    for (int i = 0; i < list.count; i++)
        if (!cell_set_has(&moves, list.cells[i]))
            add_cell(samples, &sample, position, list.cells[i], false);
    sample.segment_count = (int)(&samples->segments[samples->segment_count] - sample.segments);
    sample.shape_count = (int)(&samples->shapes[samples->shape_count] - sample.shapes);

    uint16_t *row = sample.threat_rows;
    for (int role = 0; role < ROLE_COUNT; role++) {
        for (int threat = THREAT_NONE + 1; threat < THREAT_FIVE; threat++) {
            int count = position_count(position, position->side ^ role, (Threat)threat);
            *row++ = (uint16_t)weights_threat_row(role, threat, count);
        }
    }
    samples->items[samples->count++] = sample;
}

void samples_add_game(Samples *samples, Position *position, const Game *game)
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

// Most of this is never touched, so it takes address space but no memory.
bool samples_reserve(Samples *samples, int games)
{
    size_t most = (size_t)games * GAME_MAX_MOVES;
    size_t most_cells = most * BOARD_MAX_CELLS;
    samples->items = malloc(most * sizeof *samples->items);
    samples->cells = malloc(most_cells * sizeof *samples->cells);
    samples->segments = malloc(most_cells * DIRECTION_COUNT * ROLE_COUNT * sizeof(SampleTerm));
    samples->shapes = malloc(most_cells * DIRECTION_COUNT * sizeof(SampleTerm));
    for (int segment = 0; segment < SEGMENT_COUNT; segment++)
        samples->classes[segment] = (int16_t)segment_class(segment);
    return samples->items != NULL && samples->cells != NULL && samples->segments != NULL &&
           samples->shapes != NULL;
}

void samples_free(Samples *samples)
{
    free(samples->items);
    free(samples->cells);
    free(samples->segments);
    free(samples->shapes);
    *samples = (Samples){0};
}

void samples_clear(Samples *samples)
{
    samples->count = samples->cell_count = samples->segment_count = samples->shape_count = 0;
}
