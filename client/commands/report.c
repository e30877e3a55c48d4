#include "commands/commands.h"
#include "commands/json.h"
#include "commands/query.h"
#include "net/response.h"
#include "text/invocation.h"
#include "text/table.h"
#include "words/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    STATUS_LABEL_WIDTH = 17,
    MAX_PAGES = 1000000 / GAME_LIST_MAX, // stops a daemon that pages on for ever
};

// An operator's list has one more column, before the last.
enum { PEERS_COLUMN = LIST_STATE, STATE_COLUMN, COLUMNS };

// A list comes a page at a time: first the private games, which only an operator gets, and then
// the lobby's. The table is printed at the end, when the widths of its columns are known.
typedef struct {
    Query query;
    Call call;
    Ttt__V1__ListGames next;
    int pages;
    GameList page;
    json_t *entries; // of the table, row after row
    bool has_peers;  // other than the operator, who has no use for a column of their own id
    size_t count;    // of the games so far
} Report;

static const char *heading(int column)
{
    if (column == PEERS_COLUMN)
        return _("Peers");
    return words_list_heading(column == STATE_COLUMN ? LIST_STATE : column);
}

static Phrase entry(const void *context, size_t row, int column)
{
    const Report *report = context;
    bool is_shown = column != PEERS_COLUMN || report->has_peers;
    const json_t *text = json_array_get(report->entries, row * COLUMNS + (size_t)column);
    return phrase("%s", is_shown ? json_string_value(text) : "");
}

static bool add_row(Report *report, const Snapshot *game)
{
    Phrase self = phrase("uid %lu", (unsigned long)geteuid());
    Phrase peers = {""};
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        const char *peer = game->players[mark].peer;
        phrase_add(&peers, ", ", peer);
        report->has_peers |= *peer && strcmp(peer, self.text) != 0;
    }
    for (int column = 0; column < COLUMNS; column++) {
        Phrase text = words_list_entry(game, column == STATE_COLUMN ? LIST_STATE : column);
        json_t *copy = json_string_nocheck(column == PEERS_COLUMN ? peers.text : text.text);
        report->entries = as_json_append(report->entries, copy);
    }
    return report->entries || invocation_complain(_("Out of memory."));
}

static bool add_presence(json_t *seat, const Player *player)
{
    const char *peer = *player->peer ? player->peer : NULL;
    return !player->seated ||
           json_object_update_new(
               seat, json_pack("{s:b, s:s*}", "connected", player->connected, "peer", peer)) == 0;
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

// False after a failure, which has been reported or shows in ferror(stdout).
static bool print_page(Report *report, bool is_last)
{
    bool is_json = report->query.options->json;
    for (int i = 0; i < report->page.count; i++, report->count++) {
        const Snapshot *game = &report->page.games[i];
        if (!(is_json ? as_json_list_add(report->count, listed_as_json(game))
                      : add_row(report, game)))
            return false;
    }
    if (is_last && is_json)
        as_json_list_end(report->count);
    else if (is_last && report->count == 0)
        puts(words_no_games().text);
    else if (is_last)
        table_print((Table){COLUMNS, report->count, heading, entry, report});
    return !ferror(stdout);
}

// False after the last.
static bool turn_page(Report *report, const WireGameList *page)
{
    Ttt__V1__ListGames *next = &report->next;
    bool was_private = next->private_only;
    bool has_more = page->more && page->n_games > 0;
    if (!was_private)
        next->offset += (uint32_t)page->n_games;
    else if (has_more)
        next->after_id = page->games[page->n_games - 1]->id;
    else
        *next = *MESSAGE(ListGames, list_games, .lobby_order = true);
    return ++report->pages < MAX_PAGES && (has_more || was_private);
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
    json_t *object = json_pack("{s:o}", "version", text_as_json(status->version));
    for (const Figure *figure = figures; figure->key; figure++)
        object = as_json_merge(object, json_pack("{s:I}", figure->key, (json_int_t)figure->value));
    return as_json_print(
        as_json_merge(object, json_pack("{s:o}", "commit", text_as_json(status->commit))));
}

static int print_status(const WireStatus *status, bool as_json)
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

static ReplyHandler on_reply;

static bool handle_page(Report *report, const WireGameList *page)
{
    if (!response_read_list(&report->page, page))
        return false;
    bool is_last = !turn_page(report, page);
    if (!print_page(report, is_last))
        query_finish(&report->query, EXIT_FAILURE);
    else if (is_last)
        query_finish(&report->query, EXIT_SUCCESS);
    else
        link_call(report->query.link, &report->call, &report->next, on_reply, report);
    return true;
}

static bool on_reply(void *context, const Reply *reply)
{
    Report *report = context;
    const Options *options = report->query.options;
    if (reply->refusal) {
        query_fail(&report->query, reply->refusal);
    } else if (options->command == COMMAND_LIST) {
        return handle_page(report, reply->response->game_list);
    } else if (options->command == COMMAND_REMOVE) {
        puts(phrase(_("Removed game %llu."), (unsigned long long)options->game_id).text);
        query_finish(&report->query, EXIT_SUCCESS);
    } else if (reply->response->status) {
        query_finish(&report->query, print_status(reply->response->status, options->json));
    }
    return report->query.is_finished;
}

int report_run(const Options *options, struct event_base *base)
{
    static Report report; // too large for the stack
    report.next = *MESSAGE(ListGames, list_games, .private_only = true);
    const void *messages[] = {
        [COMMAND_LIST] = &report.next,
        [COMMAND_STATUS] = EMPTY_MESSAGE(GetStatus, get_status),
        [COMMAND_REMOVE] = MESSAGE(Remove, remove, .game_id = options->game_id),
    };
    if (!query_open(&report.query, options, base))
        return EXIT_FAILURE;
    report.entries = json_array();
    link_call(report.query.link, &report.call, messages[options->command], on_reply, &report);
    int status = query_run(&report.query);
    json_decref(report.entries);
    return status;
}
