#include "model/autosave.h"

#include "clock.h"
#include "storage/history.h"

#include <errno.h>
#include <string.h>

static bool belongs_in_archive(const Snapshot *game)
{
    return game->id != 0 && game->you != MARK_NONE && game->ending != ENDING_WITHDRAWN;
}

bool autosave_catch_up(const Snapshot *game, const uint8_t token[static TOKEN_SIZE],
                     size_t most_rounds)
{
    if (!belongs_in_archive(game) || game->phase != PHASE_OVER)
        return true;
    RoundKey key = history_key(game->id, token, game->round);
    Round round;
    round_from_game(&round, game, clock_read_ms(CLOCK_REALTIME));
    return history_save(key, &round) && (most_rounds == 0 || history_trim(most_rounds));
}

static bool has_seen(const Autosave *autosave, const Snapshot *game)
{
    return game->id == autosave->game_id && game->revision == autosave->revision;
}

Phrase autosave_follow(Autosave *autosave, const Snapshot *game, const uint8_t token[static TOKEN_SIZE])
{
    if (!belongs_in_archive(game) || has_seen(autosave, game))
        return (Phrase){""};
    bool is_undone = game->id == autosave->game_id && game->round == autosave->ended_round &&
                     game->phase != PHASE_OVER && game->revision > autosave->revision;
    bool kept = is_undone
                    ? history_remove(history_key(game->id, token, game->round), &autosave->ending)
                    : autosave_catch_up(game, token, autosave->most_rounds);
    autosave->game_id = game->id;
    autosave->revision = game->revision;
    autosave->ended_round = game->phase == PHASE_OVER ? game->round : 0;
    round_from_game(&autosave->ending, game, 0);
    autosave->suggestion = kept ? history_suggest_level(game) : LEVEL_UNKNOWN;
    if (kept || autosave->has_warned)
        return (Phrase){""};
    autosave->has_warned = true;
    const char *cause = strerror(errno);
    return phrase(_("Cannot keep your finished rounds in %s: %s."), history_place().text, cause);
}

Level autosave_suggestion(const Autosave *autosave, const Snapshot *game)
{
    return belongs_in_archive(game) && has_seen(autosave, game) ? autosave->suggestion : LEVEL_UNKNOWN;
}
