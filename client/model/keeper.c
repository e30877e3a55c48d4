#include "keeper.h"

#include "archive.h"
#include "clock.h"
#include "streak.h"

#include <errno.h>
#include <string.h>

static bool save(const Keeper *keeper, RoundKey key, const Snapshot *game)
{
    Round round;
    round_from_game(&round, game, clock_read_ms(CLOCK_REALTIME));
    return archive_save(key, &round) &&
           (keeper->most_rounds == 0 || archive_trim(keeper->most_rounds));
}

Phrase keeper_follow(Keeper *keeper, const Snapshot *game, const uint8_t token[static TOKEN_SIZE])
{
    bool is_new = game->id != keeper->game_id || game->revision != keeper->revision;
    if (!is_new || game->id == 0 || game->you == MARK_NONE || game->ending == ENDING_WITHDRAWN)
        return (Phrase){""};
    keeper->game_id = game->id;
    keeper->revision = game->revision;

    RoundKey key = archive_key(game->id, token, game->round);
    bool kept = game->phase == PHASE_OVER ? save(keeper, key, game) : archive_remove(key);
    keeper->suggestion = kept ? streak_suggestion(game) : LEVEL_UNKNOWN;
    if (kept || keeper->has_warned)
        return (Phrase){""};
    keeper->has_warned = true;
    const char *cause = strerror(errno);
    return phrase(_("Cannot keep your finished rounds in %s: %s."), archive_place().text, cause);
}

Level keeper_suggestion(const Keeper *keeper, const Snapshot *game)
{
    bool is_seen = game->id == keeper->game_id && game->revision == keeper->revision;
    return is_seen && game->you != MARK_NONE ? keeper->suggestion : LEVEL_UNKNOWN;
}

void keeper_catch_up(const Snapshot *game, const uint8_t token[static TOKEN_SIZE],
                     size_t most_rounds)
{
    keeper_follow(&(Keeper){.most_rounds = most_rounds}, game, token);
}
