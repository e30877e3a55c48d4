#include "training.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 2, CHUNK_GAMES = 1000, RANDOM_MOVE_PERCENT = 6 };

// One set of weights serves every board, so some games are played on others.
static const struct {
    int percent;
    Rules rules;
} BOARDS[] = {
    {73, {15, 15, 5, false, false}}, {8, {15, 15, 5, true, false}}, {6, {19, 19, 5, false, false}},
    {5, {11, 11, 5, false, false}},  {2, {9, 9, 5, false, false}},  {3, {15, 15, 6, false, false}},
    {3, {7, 7, 4, false, false}},
};

typedef struct {
    Training *training;
    SearchState *search;
} Player;

// The samples of all the games would not fit in memory, so they are made for a random few at a
// time.
typedef struct {
    const Game *games; // to draw from
    int game_count;
    int draws;
    Random random;
    Position *position;
    Samples samples;
} Chunk;

struct Training {
    Fit fit;
    Row weights[ROW_COUNT];
    Player players[THREADS];
    uint64_t seed;
    int nodes;
    Game *games;
    int game_count;
    atomic_int next_game;
};

Training *training_new(uint64_t seed)
{
    Training *training = aligned_alloc(_Alignof(Training), sizeof *training);
    if (training == NULL)
        return NULL;
    memset(training, 0, sizeof *training);
    training->seed = seed;
    fit_init(&training->fit, (Random){seed});
    bool allocated = true;
    for (int i = 0; i < THREADS; i++) {
        training->players[i] = (Player){training, search_new()};
        allocated = allocated && training->players[i].search != NULL;
    }
    if (allocated)
        return training;
    training_free(training);
    return NULL;
}

void training_free(Training *training)
{
    if (training == NULL)
        return;
    for (int i = 0; i < THREADS; i++)
        search_free(training->players[i].search);
    free(training->games);
    free(training);
}

static Rules random_rules(Random *random)
{
    int board = 0;
    for (int left = random_below(random, 100); left >= BOARDS[board].percent; board++)
        left -= BOARDS[board].percent;
    return BOARDS[board].rules;
}

// A game's number decides all of it, so it does not matter which thread plays it.
static void *play_games(void *context)
{
    Player *player = context;
    Training *training = player->training;
    Position *position = &player->search->position;
    network_init(&position->network, &position->pattern_table, training->weights);
    for (int number; (number = training->next_game++) < training->game_count;) {
        Random random = {training->seed};
        random_absorb(&random, random_mix((uint64_t)number));
        Rules rules = random_rules(&random);
        selfplay(player->search, rules, training->nodes, RANDOM_MOVE_PERCENT, random,
                 &training->games[number]);
    }
    return NULL;
}

static bool play_generation(Training *training, Generation generation)
{
    int count = training->game_count + generation.games;
    Game *games = realloc(training->games, (size_t)count * sizeof *games);
    if (games == NULL)
        return false;
    training->games = games;
    training->next_game = training->game_count;
    training->game_count = count;
    training->nodes = generation.nodes;

    pthread_t threads[THREADS];
    int started = 0;
    while (started < THREADS &&
           pthread_create(&threads[started], NULL, play_games, &training->players[started]) == 0)
        started++;
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started > 0;
}

static void *fill_chunk(void *context)
{
    Chunk *chunk = context;
    samples_clear(&chunk->samples);
    for (int i = 0; i < chunk->draws; i++)
        samples_add_game(&chunk->samples, chunk->position,
                         &chunk->games[random_below(&chunk->random, chunk->game_count)]);
    return NULL;
}

// Double buffering: a second thread fills one chunk while the fit learns from the other.
static bool fit_chunks(Fit *fit, Chunk chunks[2], int count, FitQuality *quality)
{
    fill_chunk(&chunks[0]);
    for (int i = 0; i < count; i++) {
        Chunk *chunk = &chunks[i % 2];
        pthread_t thread;
        if (pthread_create(&thread, NULL, fill_chunk, &chunks[(i + 1) % 2]) != 0)
            return false;
        *quality = fit_run(fit, &chunk->position->pattern_table, &chunk->samples, i, count);
        pthread_join(thread, NULL);
    }
    return true;
}

static bool fit_generation(Training *training, Generation generation, FitQuality *quality)
{
    int window =
        generation.window < training->game_count ? generation.window : training->game_count;
    int draws = window < CHUNK_GAMES ? window : CHUNK_GAMES;
    Chunk chunks[2];
    for (int i = 0; i < 2; i++)
        chunks[i] = (Chunk){.games = &training->games[training->game_count - window],
                            .game_count = window,
                            .draws = draws,
                            .random = {random_next(&training->fit.random)},
                            .position = &training->players[i].search->position};
    bool fitted = samples_reserve(&chunks[0].samples, draws) &&
                  samples_reserve(&chunks[1].samples, draws) &&
                  fit_chunks(&training->fit, chunks, window * generation.epochs / draws, quality);
    samples_free(&chunks[0].samples);
    samples_free(&chunks[1].samples);
    fit_weights(&training->fit, training->weights);
    return fitted;
}

bool training_run_generation(Training *training, Generation generation, FitQuality *quality)
{
    return play_generation(training, generation) && fit_generation(training, generation, quality);
}

const Row *training_weights(const Training *training)
{
    return training->weights;
}
