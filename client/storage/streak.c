#include "storage/streak.h"

#include "storage/history.h"

enum { STREAK = 3 };

static Level level_met(const RoundFacts *facts)
{
    return facts->you == MARK_NONE ? LEVEL_PERSON : facts->players[mark_other(facts->you)].level;
}

// Rounds with people or on other boards neither add to it nor end it.
static bool ends_a_streak(const History *archive, const Snapshot *game, Level level)
{
    bool won = game->winner == game->you;
    int length = 0;
    for (size_t i = 0; i < archive->count && length < STREAK; i++) {
        const RoundFacts *facts = &archive->rounds[i].facts;
        if (level_met(facts) == LEVEL_PERSON || !rules_are_same(facts->rules, game->rules))
            continue;
        if (level_met(facts) != level ||
            facts->winner != (won ? facts->you : mark_other(facts->you)))
            break;
        length++;
    }
    return length == STREAK;
}

Level streak_suggestion(const Snapshot *game)
{
    Level level = game->players[mark_other(game->you)].level;
    if (game->winner == MARK_NONE || level == LEVEL_PERSON || level == LEVEL_UNKNOWN)
        return LEVEL_UNKNOWN;
    History archive;
    bool is_due = history_read(&archive) && ends_a_streak(&archive, game, level);
    history_free(&archive);
    int step = game->winner == game->you ? 1 : -1;
    return is_due ? level_step(level, step, rules_have_digits(game->rules)) : LEVEL_UNKNOWN;
}
