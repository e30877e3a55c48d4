// Measures the table in evaluation.c: what a side with each score goes on to get against an equal.
#include "evaluation.h"
#include "selfplay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GAMES = 400, NODES = 20000 };

typedef struct {
    int positions;
    int x_positions; // in which X is the side ahead
    double points;
    double chances; // that the engine gives
    double x_points;
} Step;

// A position counts for the side that is ahead, at the nearest step.
static void count_game(const Game *game, Step steps[CHANCE_STEPS])
{
    for (int ply = 0; ply < game->move_count; ply++) {
        SearchResult result = game->results[ply];
        int step = (abs(result.score) + SCORE_STEP / 2) / SCORE_STEP;
        if (result.best == NO_CELL || step >= CHANCE_STEPS)
            continue;
        int leader = (ply + (result.score < 0)) % SIDE_COUNT;
        steps[step].positions++;
        double points = game->winner == NO_WINNER ? 0.5 : game->winner == leader;
        steps[step].points += points;
        steps[step].x_positions += leader == 0;
        steps[step].x_points += leader == 0 ? points : 0;
        steps[step].chances += chance_of_score(abs(result.score));
    }
}

int main(int count, char **arguments)
{
    bool renju = count == 2 && strcmp(arguments[1], "renju") == 0;
    if (count != 1 + renju) {
        fputs("usage: calibrate [renju]\n", stderr);
        return 2;
    }
    SearchState *search = search_new();
    if (search == NULL) {
        fputs("calibrate: out of memory\n", stderr);
        return 1;
    }
    Step steps[CHANCE_STEPS] = {0};
    for (uint64_t number = 0; number < GAMES; number++) {
        Game game;
        selfplay(search, (Rules){15, 15, 5, false, renju}, NODES, 0, (Random){random_mix(number)},
                 &game);
        count_game(&game, steps);
    }
    search_free(search);
    puts("score  positions  scored    as X  chance");
    for (int step = 0; step < CHANCE_STEPS && steps[step].positions > 0; step++)
        printf("%5d %10d %6.1f%% %6.1f%% %6.1f%%\n", step * SCORE_STEP, steps[step].positions,
               100 * steps[step].points / steps[step].positions,
               100 * steps[step].x_points / steps[step].x_positions,
               steps[step].chances / steps[step].positions);
    return 0;
}
