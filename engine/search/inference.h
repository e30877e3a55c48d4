// Runs the network on a Position. Not every x86-64 processor has AVX2, so this code is compiled
// twice: evaluation.c and evaluation_avx2.c each include it. All else goes through evaluation.h.
#pragma once

#include "position.h"
#include "self_check.h"

#include <string.h>

typedef struct {
    int (*value)(Position *position);
    void (*policy)(Position *position, const CellList *cells, int *priorities);
} Inference;

extern const Inference AVX2_INFERENCE;

VECTOR_CODE Features features_add(Features a, Features b)
{
    return (Features){{row_add(a.of[0], b.of[0]), row_add(a.of[1], b.of[1])}};
}

VECTOR_CODE Features features_subtract(Features a, Features b)
{
    return (Features){{row_subtract(a.of[0], b.of[0]), row_subtract(a.of[1], b.of[1])}};
}

VECTOR_CODE Features features_relu(Features input)
{
    return (Features){{row_relu(input.of[0]), row_relu(input.of[1])}};
}

// Adds up an embedding of X's and one of O's, each of which has its owner's row first.
VECTOR_CODE Features embed_both(const Features *x, const Features *o)
{
    return (Features){{row_add(x->of[0], o->of[1]), row_add(x->of[1], o->of[0])}};
}

VECTOR_CODE Features embed_patterns(const Network *network, const CellPatterns *patterns)
{
    int mask = -(int)network_uses_patterns(patterns->info); // KIND_DEAD's embedding is zero
    return embed_both(&network->kinds[pattern_info_kind(patterns->info[0]) & mask],
                      &network->kinds[pattern_info_kind(patterns->info[1]) & mask]);
}

VECTOR_CODE Features embed_segments(const Position *position, Line line, int place)
{
    Segments segments = segments_at(&position->segment_table, line, place);
    return embed_both(&position->network.segments[segment_of(segments, 0)],
                      &position->network.segments[segment_of(segments, 1)]);
}

VECTOR_CODE Features embed_shapes(const Network *network, const CellPatterns *patterns,
                                  int direction)
{
    return network->shapes[cell_patterns_shapes(patterns, direction)];
}

// Adds to the lines through `cell`, except the one in the direction `skipped`.
VECTOR_CODE void add_to_lines(const Position *position, Inputs *inputs, int cell, int skipped,
                              Features features)
{
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Features *line = &inputs->lines[position->where[cell][direction].line];
        if (direction != skipped)
            *line = features_add(*line, features);
    }
}

// Returns how the cell's features changed.
VECTOR_CODE Features set_cell(const Position *position, Inputs *inputs, int cell, int skipped,
                              Features input)
{
    Features change = features_subtract(features_relu(input), features_relu(inputs->cells[cell]));
    inputs->cells[cell] = input;
    add_to_lines(position, inputs, cell, skipped, change);
    return change;
}

VECTOR_CODE void inputs_from_scratch(const Position *position, Inputs *inputs)
{
    const Network *network = &position->network;
    memset(inputs, 0, sizeof *inputs);
    Row bias = network->weights[ROW_LINE_BIAS];
    for (int line = 0; line < position->line_count; line++)
        inputs->lines[line] = (Features){{bias, bias}};

    CellList empty;
    cell_set_list(&position->totals.empty, &empty);
    for (int i = 0; i < empty.count; i++) {
        int cell = empty.cells[i];
        const CellPatterns *patterns = &position->patterns[cell];
        Features input = embed_patterns(network, patterns);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            LinePlace where = position->where[cell][direction];
            input = features_add(
                input, embed_segments(position, position->lines[where.line], where.place));
            inputs->lines[where.line] =
                features_add(inputs->lines[where.line], embed_shapes(network, patterns, direction));
        }
        Features features = set_cell(position, inputs, cell, NOT_IN_LINE, input);
        inputs->cell_sum = features_add(inputs->cell_sum, features);
    }
}

// Applies what `played` changed along one of its lines. `step` gets the inputs that are replaced.
VECTOR_CODE void apply_line(Position *position, const PlayedMove *played, int direction,
                            AccumulatorStep *step)
{
    const Network *network = &position->network;
    Inputs *inputs = &position->accumulator.inputs;
    Line before = played->lines[direction];
    LinePlace marked = position->where[played->cell][direction];
    Line after = before | line_mark(played->side, marked.place);

    Features cell_changes = {0};
    Features line = features_subtract(inputs->lines[marked.line],
                                      embed_shapes(network, &played->patterns, direction));
    int end = step->ends[direction] = played->ends[direction];
    for (int i = direction == 0 ? 0 : played->ends[direction - 1]; i < end; i++) {
        const Change *change = &played->changes[i];
        int cell = step->cells[i] = change->cell;
        Features input = step->inputs[i] = inputs->cells[cell];
        input = features_add(input, embed_patterns(network, &change->after));
        input = features_subtract(input, embed_patterns(network, &change->before));
        input = features_add(input, embed_segments(position, after, change->place));
        input = features_subtract(input, embed_segments(position, before, change->place));
        cell_changes =
            features_add(cell_changes, set_cell(position, inputs, cell, direction, input));
        line = features_add(line, embed_shapes(network, &change->after, direction));
        line = features_subtract(line, embed_shapes(network, &change->before, direction));
    }
    inputs->lines[marked.line] = features_add(line, cell_changes);
    inputs->cell_sum = features_add(inputs->cell_sum, cell_changes);
}

VECTOR_CODE void apply_move(Position *position, const PlayedMove *played, AccumulatorStep *step)
{
    Inputs *inputs = &position->accumulator.inputs;
    int cell = step->cell = played->cell;
    step->cell_input = inputs->cells[cell];
    step->cell_sum = inputs->cell_sum;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        step->lines[direction] = inputs->lines[position->where[cell][direction].line];

    Features change = set_cell(position, inputs, cell, NOT_IN_LINE, (Features){0});
    inputs->cell_sum = features_add(inputs->cell_sum, change);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        apply_line(position, played, direction, step);
}

VECTOR_CODE void revert_move(Position *position, const AccumulatorStep *step)
{
    Inputs *inputs = &position->accumulator.inputs;
    for (int i = 0; i < step->ends[DIRECTION_COUNT - 1]; i++)
        set_cell(position, inputs, step->cells[i], NOT_IN_LINE, step->inputs[i]);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        inputs->lines[position->where[step->cell][direction].line] = step->lines[direction];
    inputs->cells[step->cell] = step->cell_input;
    inputs->cell_sum = step->cell_sum;
}

// This is slow, so it samples the positions. An error stays in the accumulator until it is found.
VECTOR_CODE bool inputs_are_current(const Position *position)
{
    if (position->totals.key % 16 != 0)
        return true;
    Inputs fresh;
    inputs_from_scratch(position, &fresh);
    return memcmp((const char *)&fresh, (const char *)&position->accumulator.inputs,
                  sizeof fresh) == 0;
}

// Many positions are never evaluated, so the accumulator stays where it last was until it is
// needed. Then it goes back to where the two lines of play part, and forward again. Returns whether
// it moved.
VECTOR_CODE bool catch_up(Position *position)
{
    Accumulator *accumulator = &position->accumulator;
    int shared = 0;
    while (shared < accumulator->ply && shared < position->ply &&
           accumulator->steps[shared].cell == position->played[shared].cell)
        shared++;
    if (shared < accumulator->first_ply) {
        inputs_from_scratch(position, &accumulator->inputs);
        accumulator->first_ply = accumulator->ply = position->ply;
        for (int ply = 0; ply < position->ply; ply++)
            accumulator->steps[ply].cell = position->played[ply].cell;
        return true;
    }
    if (shared == accumulator->ply && shared == position->ply)
        return false;

    while (accumulator->ply > shared)
        revert_move(position, &accumulator->steps[--accumulator->ply]);
    for (; accumulator->ply < position->ply; accumulator->ply++)
        apply_move(position, &position->played[accumulator->ply],
                   &accumulator->steps[accumulator->ply]);
    SELF_CHECK(inputs_are_current(position));
    return true;
}

// Adds the product of `matrix` and `input`, over 2 to the `shift` and rounded, to `output`. Sizes
// are in rows.
VECTOR_CODE void add_dense_layer(const Row *matrix, const Row *input, int input_rows, int shift,
                                 Row *output, int output_rows)
{
    Sums half = sums_add_products((Sums){0}, row_repeat(1), row_repeat(1U << (shift - 1)));
    Sums sums[POOLED_SIZE / SUM_LANES];
#pragma GCC unroll 8
    for (int i = 0; i < POOLED_SIZE / SUM_LANES; i++)
        sums[i] = half;
    for (int pair = 0; pair < input_rows * SUM_LANES; pair++) {
        uint32_t two_inputs;
        memcpy(&two_inputs, (const char *)input + (size_t)pair * sizeof two_inputs,
               sizeof two_inputs);
        Row repeated = row_repeat(two_inputs);
#pragma GCC unroll 8
        for (int i = 0; i < 2 * output_rows; i++)
            sums[i] = sums_add_products(sums[i], *matrix++, repeated);
    }
#pragma GCC unroll 4
    for (int row = 0; row < output_rows; row++)
        output[row] = row_add(output[row], sums_narrow(sums[2 * row], sums[2 * row + 1], shift));
}

// The sum saturates, since a crowded 19x19 board can take it past 16 bits. Counting down from the
// limit does that with a ReLU.
VECTOR_CODE Features sum_line_features(const Position *position)
{
    Row limit = row_repeat(INT16_MAX << 16 | INT16_MAX);
    Features limits = {{limit, limit}};
    Features left = limits;
#pragma GCC unroll 4
    for (int line = 0; line < position->line_count; line++) {
        Features features = features_relu(position->accumulator.inputs.lines[line]);
        left = features_relu(features_subtract(left, features));
    }
    return features_subtract(limits, left);
}

VECTOR_CODE void run_hidden_layer(Position *position)
{
    Accumulator *accumulator = &position->accumulator;
    Features line_sum = sum_line_features(position);
    const Row *weights = position->network.weights;
    Row hidden[HIDDEN_ROWS];
    memcpy(hidden, &weights[ROWS_HIDDEN_BIAS], sizeof hidden);
    for (int role = 0; role < ROLE_COUNT; role++) {
        int side = position->side ^ role;
        accumulator->pooled[role] = accumulator->inputs.cell_sum.of[side];
        accumulator->pooled[ROLE_COUNT + role] = line_sum.of[side];
#pragma GCC unroll 8
        for (int threat = THREAT_NONE + 1; threat < THREAT_FIVE; threat++) {
            int first =
                weights_threat_row(role, threat, position_count(position, side, (Threat)threat));
            for (int row = 0; row < HIDDEN_ROWS; row++)
                hidden[row] = row_add(hidden[row], weights[first + row]);
        }
    }
    add_dense_layer(position->network.hidden_matrix, accumulator->pooled, POOLED_ROWS,
                    WEIGHT_BITS + POOL_BITS, hidden, HIDDEN_ROWS);
    for (int row = 0; row < HIDDEN_ROWS; row++)
        accumulator->hidden[row] = row_relu(hidden[row]);
}

VECTOR_CODE int32_t dot(const Row *a, const Row *b, int rows)
{
    Sums sums = {0};
    for (int row = 0; row < rows; row++)
        sums = sums_add_products(sums, a[row], b[row]);
    return sums_total(sums);
}

// For the mover.
VECTOR_CODE int infer_value(Position *position)
{
    if (catch_up(position))
        run_hidden_layer(position);
    const Accumulator *accumulator = &position->accumulator;
    const Row *weights = position->network.weights;
    int64_t sum = dot(&weights[ROWS_VALUE], accumulator->hidden, HIDDEN_ROWS);
    sum += dot(&weights[ROWS_LINEAR_VALUE], accumulator->pooled, POOLED_ROWS) / POOL_DIVISOR;
    return (int)(sum * SCORE_PER_LOGIT / (WEIGHT_ONE * WEIGHT_ONE));
}

VECTOR_CODE Sums add_dot(Sums sums, Features a, Features b)
{
    return sums_add_products(sums_add_products(sums, a.of[0], b.of[0]), a.of[1], b.of[1]);
}

// Writes the priority of each of `cells`.
VECTOR_CODE void infer_policy(Position *position, const CellList *cells, int *priorities)
{
    if (catch_up(position))
        run_hidden_layer(position);
    const Network *network = &position->network;
    Row weights[POOLED_ROWS];
    for (int row = 0; row < POOLED_ROWS; row++)
        weights[row] = network->weights[ROWS_POLICY_BIAS + row];
    add_dense_layer(network->policy_matrix, position->accumulator.hidden, HIDDEN_ROWS,
                    WEIGHT_BITS + POLICY_BITS, weights, POOLED_ROWS);
    int x = position->side; // X's role
    Features on_cell = {{weights[x], weights[!x]}};
    Features on_lines = {{weights[ROLE_COUNT + x], weights[ROLE_COUNT + !x]}};

    const Inputs *inputs = &position->accumulator.inputs;
    for (int i = 0; i < cells->count; i++) {
        int cell = cells->cells[i];
        Features lines = {0};
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            lines = features_add(
                lines, features_relu(inputs->lines[position->where[cell][direction].line]));
        Sums sums = add_dot((Sums){0}, features_relu(inputs->cells[cell]), on_cell);
        int logit = sums_total(add_dot(sums, lines, on_lines)) / WEIGHT_ONE;
        for (int age = 0; age < RECENT_MOVES; age++)
            logit += network->weights[ROWS_FOLLOW_UP + age]
                         .lanes[position_follow_up(position, cell, age)];
        priorities[i] = logit * PRIORITY_PER_LOGIT / WEIGHT_ONE;
    }
}
