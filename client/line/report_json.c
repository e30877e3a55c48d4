#include "line/report_json.h"

#include "text/phrase.h"

#include <stdio.h>

static bool add_presence(json_t *seat, const Player *player)
{
    return !player->seated ||
           json_object_update_new(seat, json_pack("{s:b, s:s*}", "connected", player->connected,
                                                  "peer", *player->peer ? player->peer : NULL)) ==
               0;
}

static json_t *clock_as_json(Clock clock)
{
    return clock.base_ms == 0 ? json_null()
                              : json_pack("{s:I, s:I}", "base_ms", (json_int_t)clock.base_ms,
                                          "increment_ms", (json_int_t)clock.increment_ms);
}

static json_t *listed_as_json(const Snapshot *game)
{
    json_t *object = as_json_game(game);
    if (add_presence(json_object_get(object, "x"), &game->players[MARK_X]) &&
        add_presence(json_object_get(object, "o"), &game->players[MARK_O]) &&
        json_object_set_new(object, "clock", clock_as_json(game->clock)) == 0)
        return object;
    json_decref(object);
    return NULL;
}

int report_games_as_json(JsonList *list, const GameList *page)
{
    for (int i = 0; i < page->count; i++)
        if (!as_json_list_add(list, listed_as_json(&page->games[i])))
            return ferror(stdout) ? EXIT_FAILURE : as_json_print(NULL); // which names the cause
    if (!page->more)
        as_json_list_end(list);
    return EXIT_SUCCESS;
}

int report_status_as_json(const WireStatus *status)
{
    Phrase version = phrase("%s", status->version);
    text_make_harmless(version.text, true);
    Phrase commit = phrase("%s", status->commit);
    text_make_harmless(commit.text, true);
    return as_json_print(json_pack(
        "{s:s, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:s}", "version",
        version.text, "uptime_seconds", (json_int_t)status->uptime_seconds, "connections",
        (json_int_t)status->connections, "live_games", (json_int_t)status->live_games,
        "stored_games", (json_int_t)status->stored_games, "moves", (json_int_t)status->moves,
        "refusals", (json_int_t)status->refusals, "searches", (json_int_t)status->searches,
        "idle_timeout_seconds", (json_int_t)status->idle_timeout_seconds, "store_errors",
        (json_int_t)status->store_errors, "store_bytes", (json_int_t)status->store_bytes,
        "searches_waiting", (json_int_t)status->searches_waiting, "commit", commit.text));
}
