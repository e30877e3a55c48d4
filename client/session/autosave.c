#include "session/autosave.h"

#include "clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool belongs_in_history(const Snapshot *game)
{
    return game->you != MARK_NONE && game->phase == PHASE_OVER && game->ending != ENDING_WITHDRAWN;
}

// The daemon counts whole seconds. Within the current one the local clock orders quick rounds.
static int64_t end_time_ms(const Snapshot *game)
{
    int64_t now_ms = clock_read_ms(CLOCK_REALTIME);
    bool is_past = game->ended_at != 0 && game->ended_at < (uint64_t)(now_ms / SECOND_MS);
    return is_past ? ((int64_t)game->ended_at + 1) * SECOND_MS - 1 : now_ms;
}

static UnsavedRound round_of(const Snapshot *game, const uint8_t token[static TOKEN_SIZE])
{
    UnsavedRound ended = {.key = history_key(game->id, token, game->round)};
    round_from_game(&ended.round, game, end_time_ms(game));
    return ended;
}

static bool save(const UnsavedRound *ended, size_t most_rounds)
{
    return history_save(ended->key, &ended->round) &&
           (most_rounds == 0 || history_trim(most_rounds));
}

bool autosave_catch_up(const Snapshot *game, const uint8_t token[static TOKEN_SIZE],
                       size_t most_rounds)
{
    if (!belongs_in_history(game))
        return true;
    UnsavedRound ended = round_of(game, token);
    return save(&ended, most_rounds);
}

bool autosave_flush(Autosave *autosave)
{
    UnsavedRound *oldest = autosave->unsaved;
    while (autosave->unsaved_count > 0 && save(oldest, autosave->most_rounds))
        memmove(oldest, oldest + 1, --autosave->unsaved_count * sizeof *oldest);
    return autosave->unsaved_count == 0;
}

Phrase autosave_follow(Autosave *autosave, const Snapshot *game,
                       const uint8_t token[static TOKEN_SIZE])
{
    bool is_new = belongs_in_history(game) && !autosave->has_ending;
    size_t size = (autosave->unsaved_count + 1) * sizeof(UnsavedRound);
    UnsavedRound *longer = is_new ? realloc(autosave->unsaved, size) : NULL;
    if (longer) {
        autosave->unsaved = longer;
        longer[autosave->unsaved_count++] = round_of(game, token);
        autosave->has_ending = true;
    }
    bool is_saved = autosave_flush(autosave) && (!is_new || autosave->has_ending);
    if (is_new && is_saved)
        autosave->suggestion = history_suggest_level(game);
    if (is_saved || autosave->has_warned)
        return (Phrase){""};
    autosave->has_warned = true;
    const char *cause = strerror(errno);
    return phrase(_("Cannot keep your finished rounds in %s: %s."), history_place().text, cause);
}

void autosave_undo(Autosave *autosave, const Snapshot *game, const uint8_t token[static TOKEN_SIZE])
{
    if (!autosave->has_ending || !game->can_undo)
        return;
    UnsavedRound ended = round_of(game, token);
    if (autosave->unsaved_count > 0) // they are saved in order, so this is the last of them
        autosave->unsaved_count--;
    (void)history_remove(ended.key, &ended.round); // if not, the history keeps a round too many
}

void autosave_reset(Autosave *autosave)
{
    autosave->has_ending = false;
    autosave->suggestion = LEVEL_UNKNOWN;
}
