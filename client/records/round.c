#include "round.h"

#include <string.h>
#include <time.h>

static const int STRENGTHS[] = {
    [LEVEL_PERSON] = STRENGTH_PERSON,
    [LEVEL_EASY] = 1,
    [LEVEL_CLASSIC] = 4,
    [LEVEL_HARD] = 7,
    [LEVEL_MASTER] = STRENGTH_MAX,
    [LEVEL_UNKNOWN] = STRENGTH_UNKNOWN,
};

int strength_of_level(Level level)
{
    return STRENGTHS[level];
}

Level level_of_strength(int strength)
{
    Level level = LEVEL_UNKNOWN;
    while (STRENGTHS[level] > strength)
        level--;
    return level;
}

const char *strength_name(int strength)
{
    static const char *const NAMES[STRENGTH_UNKNOWN + 1] = {
        "", "easy", "2", "3", "classic", "5", "6", "hard", "8", "9", "10", "11", "master", "?"};
    return NAMES[strength];
}

RoundPlayer round_player(const Player *player)
{
    RoundPlayer known = {.strength = strength_of_level(player->level)};
    memcpy(known.name, player->name, sizeof known.name);
    return known;
}

void round_from_game(Round *round, const Snapshot *game, int64_t now_ms)
{
    RoundFacts *facts = &round->facts;
    *facts = (RoundFacts){
        .rules = game->rules,
        .you = game->together ? MARK_NONE : game->you,
        .winner = game->winner,
        .ending = game->ending,
        .on_time = game->forfeit == FORFEIT_TIME,
        .opening_count = game->opening_count,
        .ended_ms = now_ms,
    };
    round->moves = game->moves;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        facts->players[mark] = round_player(&game->players[mark]);
    time_t now = (time_t)(now_ms / 1000);
    struct tm local;
    if (localtime_r(&now, &local))
        strftime(facts->date, sizeof facts->date, "%Y-%m-%d", &local);
}
