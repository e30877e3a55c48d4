#include "line/print_history.h"

#include "game/words.h"
#include "line/json.h"
#include "line/table.h"
#include "storage/history_words.h"
#include "text/invocation.h"

#include <errno.h>
#include <stdlib.h>

enum { GAME_ID, GAME_OPPONENT, GAME_BOARD, GAME_STATE, GAME_COLUMNS };

static const char *game_heading(int column)
{
    const char *headings[GAME_COLUMNS] = {_("ID"), _("Opponent"), _("Board"), _("State")};
    return headings[column];
}

static Phrase state_of(const UnfinishedGame *entry)
{
    Phrase state = entry->reachable ? words_whose_turn(&entry->game)
                                    : phrase("%s", _("its daemon does not answer, or is too old"));
    if (entry->in_use)
        phrase_add(&state, " ", phrase("(%s)", _("open elsewhere")).text);
    if (*entry->daemon.text)
        phrase_add(&state, " ", phrase("(%s)", entry->daemon.text).text);
    return state;
}

static Phrase game_entry(const void *context, size_t row, int column)
{
    const UnfinishedGame *entry = (const UnfinishedGame *)context + row;
    switch (column) {
    case GAME_ID:
        return words_list_entry(&entry->game, LIST_ID);
    case GAME_OPPONENT:
        return entry->reachable ? words_opponent(&entry->game) : phrase("-");
    case GAME_BOARD:
        return entry->reachable ? words_short_rules(entry->game.rules) : phrase("-");
    default:
        return state_of(entry);
    }
}

static void print_unfinished(const Unfinished *unfinished)
{
    if (unfinished->count == 0)
        return;
    puts(phrase(_("Unfinished games (%s resume ID):"), invocation()).text);
    table_print((Table){GAME_COLUMNS, (size_t)unfinished->count, game_heading, game_entry,
                        unfinished->games});
    putchar('\n');
}

static Phrase round_entry(const void *context, size_t row, int column)
{
    const History *archive = context;
    return history_entry(row + 1, &archive->rounds[row], column);
}

static Phrase score_entry(const void *context, size_t row, int column)
{
    const History *archive = context;
    return history_score_entry(archive, history_opponents(archive).levels[row], column);
}

static void print_text(const Unfinished *unfinished, const History *archive)
{
    print_unfinished(unfinished);
    if (archive->count == 0) {
        puts(history_no_rounds());
        return;
    }
    puts(phrase(_("Finished rounds (%s review N, or export N):"), invocation()).text);
    table_print((Table){HISTORY_COLUMNS, archive->count, history_heading, round_entry, archive});
    Opponents opponents = history_opponents(archive);
    if (opponents.count == 0)
        return;
    putchar('\n');
    table_print(
        (Table){SCORE_COLUMNS, opponents.count, history_score_heading, score_entry, archive});
}

static json_t *unfinished_as_json(const Unfinished *unfinished)
{
    json_t *games = json_array();
    for (int i = 0; i < unfinished->count; i++) {
        const UnfinishedGame *entry = &unfinished->games[i];
        json_t *game = entry->reachable ? as_json_game(&entry->game)
                                        : json_pack("{s:I}", "id", (json_int_t)entry->game.id);
        if (json_object_set_new(game, "reachable", json_boolean(entry->reachable)) != 0) {
            json_decref(game);
            game = NULL;
        }
        games = as_json_append(games, game);
    }
    return games;
}

static json_t *round_as_json(size_t number, const Round *round)
{
    const RoundFacts *facts = &round->facts;
    return json_pack("{s:I, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:i, s:o}", "number",
                     (json_int_t)number, "date", facts->date, "rules", as_json_rules(facts->rules),
                     "x", as_json_player(&facts->players[MARK_X]), "o",
                     as_json_player(&facts->players[MARK_O]), "you", as_json_mark(facts->you),
                     "winner", as_json_mark(facts->winner), "ending", as_json_ending(facts->ending),
                     "on_time", facts->forfeit == FORFEIT_TIME, "opening_count",
                     facts->opening_count, "moves", as_json_cells(facts->rules, &round->moves));
}

// One at a time, since there may be too many to hold.
static bool write_rounds(const History *archive)
{
    const char *separator = "";
    for (size_t i = 0; i < archive->count; i++) {
        Record record;
        if (!history_load(&archive->rounds[i], &record))
            continue; // it was undone a moment ago
        if (!as_json_write(separator, round_as_json(i + 1, &record.round)))
            return false;
        separator = ", ";
    }
    return true;
}

static json_t *scores_as_json(const History *archive)
{
    Opponents opponents = history_opponents(archive);
    json_t *scores = json_array();
    for (size_t i = 0; i < opponents.count; i++) {
        Level level = opponents.levels[i];
        Score score = archive->scores[level];
        json_t *number = level == LEVEL_PERSON ? json_null() : json_integer(level);
        scores = as_json_append(scores, json_pack("{s:o, s:I, s:I, s:I}", "level", number, "wins",
                                                  (json_int_t)score.wins, "losses",
                                                  (json_int_t)score.losses, "draws",
                                                  (json_int_t)score.draws));
    }
    return scores;
}

static int print_json(const Unfinished *unfinished, const History *archive)
{
    bool written = as_json_write("{\"unfinished\": ", unfinished_as_json(unfinished)) &&
                   fputs(", \"finished\": [", stdout) >= 0 && write_rounds(archive) &&
                   as_json_write("], \"score\": ", scores_as_json(archive)) &&
                   printf(", \"damaged\": %zu}\n", archive->damaged) > 0;
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int history_print(const Unfinished *unfinished, bool as_json)
{
    History archive;
    bool is_read = history_read(&archive);
    Phrase warning = is_read ? history_damage(&archive) : history_unreadable(errno);
    int status = is_read ? EXIT_SUCCESS : EXIT_FAILURE;
    if (is_read && as_json)
        status = print_json(unfinished, &archive);
    else if (is_read)
        print_text(unfinished, &archive);
    if (*warning.text) {
        fflush(stdout);
        fprintf(stderr, "%s\n", warning.text);
    }
    history_free(&archive);
    return status;
}
