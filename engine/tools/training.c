#include "training.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 2, RANDOM_MOVE_PERCENT = 6 };

// One set of weights serves every board, so some games are played on others.
static const struct {
    int percent;
    Rules rules;
} BOARDS[] = {
    {73, {15, 15, 5, false}}, {8, {15, 15, 5, true}}, {6, {19, 19, 5, false}},
    {5, {11, 11, 5, false}},  {2, {9, 9, 5, false}},  {3, {15, 15, 6, false}},
    {3, {7, 7, 4, false}},
};

typedef struct {
    Training *training;
    SearchState search;
} Player;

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
    for (int i = 0; i < THREADS; i++) {
        training->players[i].training = training;
        position_init(&training->players[i].search.position);
    }
    return training;
}

void training_free(Training *training)
{
    if (training != NULL)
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
    Position *position = &player->search.position;
    network_init(&position->network, &position->pattern_table, training->weights);
    for (int number; (number = training->next_game++) < training->game_count;) {
        Random random = {training->seed};
        random_absorb(&random, random_mix((uint64_t)number));
        Rules rules = random_rules(&random);
        selfplay(&player->search, rules, training->nodes, RANDOM_MOVE_PERCENT, random,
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

bool training_run_generation(Training *training, Generation generation, FitQuality *quality)
{
    if (!play_generation(training, generation))
        return false;
    int window =
        generation.window < training->game_count ? generation.window : training->game_count;
    Position *position = &training->players[0].search.position;
    Samples samples = {0};
    bool taken =
        samples_take(&samples, position, &training->games[training->game_count - window], window);
    if (taken) {
        *quality = fit_run(&training->fit, &position->pattern_table, &samples, generation.epochs);
        fit_weights(&training->fit, training->weights);
    }
    samples_free(&samples);
    return taken;
}

const Row *training_weights(const Training *training)
{
    return training->weights;
}
