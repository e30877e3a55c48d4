#include "line/report.h"

#include "line/table.h"
#include "text/language.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_LABEL_WIDTH = 16, HEADING_ROW = -1 };

static Phrase peers_entry(const Snapshot *game)
{
    Phrase peers = phrase("%s", game->players[MARK_X].peer);
    phrase_add(&peers, ", ", game->players[MARK_O].peer);
    return peers;
}

static Phrase table_entry(const Snapshot *games, int row, int column)
{
    if (column == PEERS_COLUMN)
        return row == HEADING_ROW ? phrase("%s", _("Peers")) : peers_entry(&games[row]);
    return row == HEADING_ROW ? phrase("%s", words_list_heading(column))
                              : words_list_entry(&games[row], column);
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

void report_games(GameTable *table, const GameList *page)
{
    const Snapshot *games = page->games;
    int count = page->count;
    int first = page->offset == 0 ? HEADING_ROW : 0;
    if (count == 0 && page->offset == 0) {
        puts(words_no_games().text);
        return;
    }
    table->has_peers = table->has_peers || has_peers(page);
    int *widths = table->widths;
    for (int row = first; row < count; row++) {
        for (int column = 0; column <= PEERS_COLUMN; column++) {
            int width = language_width(table_entry(games, row, column).text);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (int row = first; row < count; row++) {
        for (int column = 0; column < LIST_COLUMNS - 1; column++)
            table_print_padded(table_entry(games, row, column).text, widths[column]);
        if (table->has_peers)
            table_print_padded(table_entry(games, row, PEERS_COLUMN).text, widths[PEERS_COLUMN]);
        puts(table_entry(games, row, LIST_COLUMNS - 1).text);
    }
}

void report_status(const WireStatus *status)
{
    const struct {
        const char *label;
        unsigned long long value;
        const char *unit;
    } figures[] = {
        {_("Uptime:"), status->uptime_seconds, _(" s")},
        {_("Connections:"), status->connections, ""},
        {_("Live games:"), status->live_games, ""},
        {_("Stored games:"), status->stored_games, ""},
        {_("Moves:"), status->moves, ""},
        {_("Refusals:"), status->refusals, ""},
        {_("Searches:"), status->searches, ""},
        {_("Idle timeout:"), status->idle_timeout_seconds, _(" s")},
    };
    table_print_padded(_("Version:"), STATUS_LABEL_WIDTH);
    puts(phrase_sanitized(status->version).text);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        table_print_padded(figures[i].label, STATUS_LABEL_WIDTH);
        printf("%llu%s\n", figures[i].value, figures[i].unit);
    }
}
