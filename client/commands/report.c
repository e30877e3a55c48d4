#include "commands/report.h"

#include "text/phrase.h"
#include "text/table.h"
#include "words/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_LABEL_WIDTH = 17 };

// An operator's list has one more column, before the last.
enum { PEERS_COLUMN = LIST_STATE, STATE_COLUMN, COLUMNS };

typedef struct {
    const GameList *page;
    bool has_peers;
} PrintedPage;

static const char *heading(int column)
{
    if (column == PEERS_COLUMN)
        return _("Peers");
    return words_list_heading(column == STATE_COLUMN ? LIST_STATE : column);
}

static Phrase entry(const void *context, size_t row, int column)
{
    const PrintedPage *printed = context;
    const Snapshot *game = &printed->page->games[row];
    if (column != PEERS_COLUMN)
        return words_list_entry(game, column == STATE_COLUMN ? LIST_STATE : column);
    Phrase peers = {""};
    for (Mark mark = MARK_X; mark <= MARK_O && printed->has_peers; mark++)
        phrase_add(&peers, ", ", game->players[mark].peer);
    return peers;
}

// Only an operator is told of peers, and has no use for a column that names nobody else. The
// heading cannot wait for a later page.
static bool has_peers(const GameList *page)
{
    Phrase self = phrase("uid %lu", (unsigned long)geteuid());
    for (int i = 0; i < page->count; i++) {
        for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
            const char *peer = page->games[i].players[mark].peer;
            if (*peer && (page->more || strcmp(peer, self.text) != 0))
                return true;
        }
    }
    return false;
}

static void print_games(ListReport *report, const GameList *page)
{
    if (page->count == 0 && page->offset == 0) {
        puts(words_no_games().text);
        return;
    }
    report->has_peers = report->has_peers || has_peers(page);
    PrintedPage printed = {page, report->has_peers};
    table_print_part((Table){COLUMNS, (size_t)page->count, heading, entry, &printed},
                     report->widths, page->offset == 0);
}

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
        json_object_set_new(object, "private", json_boolean(game->is_private)) == 0 &&
        json_object_set_new(object, "clock", clock_as_json(game->clock)) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static int print_games_as_json(JsonList *list, const GameList *page)
{
    for (int i = 0; i < page->count; i++)
        if (!as_json_list_add(list, listed_as_json(&page->games[i])))
            return ferror(stdout) ? EXIT_FAILURE : as_json_print(NULL); // which names the cause
    if (!page->more)
        as_json_list_end(list);
    return EXIT_SUCCESS;
}

int report_games(ListReport *report, const GameList *page, bool as_json)
{
    if (as_json)
        return print_games_as_json(&report->json, page);
    print_games(report, page);
    return EXIT_SUCCESS;
}

typedef struct {
    const char *key;
    const char *label;
    uint64_t value;
    const char *unit;
} Figure;

static json_t *text_as_json(const char *text)
{
    Phrase copy = phrase("%s", text);
    text_sanitize(copy.text, true);
    return json_string(copy.text);
}

static int print_status_as_json(const WireStatus *status, const Figure *figures)
{
    json_t *object = json_object();
    int error = json_object_set_new(object, "version", text_as_json(status->version));
    for (const Figure *figure = figures; figure->key; figure++)
        error |= json_object_set_new(object, figure->key, json_integer((json_int_t)figure->value));
    error |= json_object_set_new(object, "commit", text_as_json(status->commit));
    if (error)
        json_decref(object);
    return as_json_print(error ? NULL : object);
}

int report_status(const WireStatus *status, bool as_json)
{
    const Figure figures[] = {
        {"uptime_seconds", _("Uptime:"), status->uptime_seconds, _(" s")},
        {"connections", _("Connections:"), status->connections, ""},
        {"live_games", _("Live games:"), status->live_games, ""},
        {"stored_games", _("Stored games:"), status->stored_games, ""},
        {"moves", _("Moves:"), status->moves, ""},
        {"refusals", _("Refusals:"), status->refusals, ""},
        {"searches", _("Searches:"), status->searches, ""},
        {"idle_timeout_seconds", _("Idle timeout:"), status->idle_timeout_seconds, _(" s")},
        {"store_errors", _("Store errors:"), status->store_errors, ""},
        {"store_bytes", _("Store size:"), status->store_bytes, _(" bytes")},
        {"searches_waiting", _("Searches waiting:"), status->searches_waiting, ""},
        {0},
    };
    if (as_json)
        return print_status_as_json(status, figures);
    table_print_padded(_("Version:"), STATUS_LABEL_WIDTH);
    Phrase version = phrase(*status->commit ? "%s (%s)" : "%s%s", status->version, status->commit);
    puts(phrase_sanitized(version.text).text);
    for (const Figure *figure = figures; figure->key; figure++) {
        table_print_padded(figure->label, STATUS_LABEL_WIDTH);
        printf("%llu%s\n", (unsigned long long)figure->value, figure->unit);
    }
    return EXIT_SUCCESS;
}
