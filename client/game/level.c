#include "game/level.h"

#include "text.h"

#include <string.h>

static const Level NAMED[] = {LEVEL_PERSON, LEVEL_EASY, LEVEL_CLASSIC, LEVEL_HARD, LEVEL_MASTER};

const char *level_label(Level level)
{
    static const char *const LABELS[LEVEL_UNKNOWN + 1] = {
        "", "easy", "2", "3", "classic", "5", "6", "hard", "8", "9", "10", "11", "master", "?"};
    return LABELS[level];
}

Level level_read(const char *text)
{
    uint64_t number = 0;
    if (text_to_number(text, LEVEL_MASTER, &number) && number >= LEVEL_EASY)
        return (Level)number;
    Level level = LEVEL_EASY;
    while (level < LEVEL_UNKNOWN && strcmp(text, level_label(level)) != 0)
        level++;
    return level;
}

int level_rank(Level level)
{
    int rank = COUNT_OF(NAMED) - 1;
    while (NAMED[rank] > level)
        rank--;
    return rank;
}

Level level_of_rank(int rank)
{
    return rank >= 0 && rank < (int)COUNT_OF(NAMED) ? NAMED[rank] : LEVEL_UNKNOWN;
}

Level level_step(Level level, int step, bool names_only)
{
    Level next = names_only ? level_of_rank(level_rank(level) + step) : (Level)((int)level + step);
    return next == LEVEL_PERSON ? LEVEL_UNKNOWN : next;
}
