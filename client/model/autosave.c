#include "model/autosave.h"

#include "clock.h"
#include "storage/history.h"

#include <errno.h>
#include <string.h>

static bool belongs_in_archive(const Snapshot *game)
{
    return game->id != 0 && game->you != MARK_NONE && game->ending != ENDING_WITHDRAWN;
}

bool keeper_catch_up(const Snapshot *game, const uint8_t token[static TOKEN_SIZE],
                     size_t most_rounds)
{
    if (!belongs_in_archive(game) || game->phase != PHASE_OVER)
        return true;
    RoundKey key = history_key(game->id, token, game->round);
    Round round;
    round_from_game(&round, game, clock_read_ms(CLOCK_REALTIME));
    return history_save(key, &round) && (most_rounds == 0 || history_trim(most_rounds));
}

static bool has_seen(const Keeper *keeper, const Snapshot *game)
{
    return game->id == keeper->game_id && game->revision == keeper->revision;
}

Phrase keeper_follow(Keeper *keeper, const Snapshot *game, const uint8_t token[static TOKEN_SIZE])
{
    if (!belongs_in_archive(game) || has_seen(keeper, game))
        return (Phrase){""};
    bool is_undone = game->id == keeper->game_id && game->round == keeper->ended_round &&
                     game->phase != PHASE_OVER && game->revision > keeper->revision;
    bool kept = is_undone
                    ? history_remove(history_key(game->id, token, game->round), &keeper->ending)
                    : keeper_catch_up(game, token, keeper->most_rounds);
    keeper->game_id = game->id;
    keeper->revision = game->revision;
    keeper->ended_round = game->phase == PHASE_OVER ? game->round : 0;
    round_from_game(&keeper->ending, game, 0);
    keeper->suggestion = kept ? history_suggest_level(game) : LEVEL_UNKNOWN;
    if (kept || keeper->has_warned)
        return (Phrase){""};
    keeper->has_warned = true;
    const char *cause = strerror(errno);
    return phrase(_("Cannot keep your finished rounds in %s: %s."), history_place().text, cause);
}

Level keeper_suggestion(const Keeper *keeper, const Snapshot *game)
{
    return belongs_in_archive(game) && has_seen(keeper, game) ? keeper->suggestion : LEVEL_UNKNOWN;
}
