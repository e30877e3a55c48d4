#include "commands/commands.h"
#include "commands/json.h"
#include "records/record_reader.h"
#include "records/sgf.h"
#include "session/seat_poll.h"
#include "text/invocation.h"
#include "text/table.h"
#include "words/game.h"
#include "words/history.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GAME_ID, GAME_OPPONENT, GAME_BOARD, GAME_STATE, GAME_COLUMNS };

static const char *game_heading(int column)
{
    const char *headings[GAME_COLUMNS] = {_("ID"), _("Opponent"), _("Board"), _("State")};
    return headings[column];
}

static Phrase game_entry(const void *context, size_t row, int column)
{
    const UnfinishedGame *entry = (const UnfinishedGame *)context + row;
    if (column == GAME_ID)
        return words_list_entry(&entry->game, LIST_ID);
    if (column == GAME_STATE) {
        Phrase state = history_game_state(entry->reachable ? &entry->game : NULL, entry->in_use);
        return *entry->daemon.text ? phrase("%s (%s)", state.text, entry->daemon.text) : state;
    }
    if (!entry->reachable)
        return phrase("-");
    return column == GAME_BOARD ? words_short_rules(entry->game.rules)
                                : words_opponent(&entry->game);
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
    const History *history = context;
    return history_entry(row + 1, &history->rounds[row], column);
}

static Phrase result_entry(const void *context, size_t row, int column)
{
    return history_result_entry((const Result *)context + row, column);
}

static void print_text(const Unfinished *unfinished, const History *history)
{
    print_unfinished(unfinished);
    for (size_t i = 0; i < history->puzzle_count; i++)
        printf(i + 1 < history->puzzle_count ? "%s\n" : "%s\n\n",
               history_puzzles(&history->puzzles[i]).text);
    if (history->count == 0) {
        puts(history_no_rounds());
        return;
    }
    puts(phrase(_("Finished rounds (%s review N, or export N):"), invocation()).text);
    table_print((Table){HISTORY_COLUMNS, history->count, history_heading, round_entry, history});
    if (history->result_count == 0)
        return;
    putchar('\n');
    table_print((Table){RESULT_COLUMNS, history->result_count, history_result_heading, result_entry,
                        history->results});
}

static json_t *unfinished_as_json(const Unfinished *unfinished)
{
    json_t *games = json_array();
    for (int i = 0; i < unfinished->count; i++) {
        const UnfinishedGame *entry = &unfinished->games[i];
        json_t *game = entry->reachable ? as_json_game(&entry->game)
                                        : json_pack("{s:I}", "id", (json_int_t)entry->game.id);
        games = as_json_append(
            games, as_json_merge(game, json_pack("{s:b}", "reachable", entry->reachable)));
    }
    return games;
}

static json_t *round_as_json(size_t number, const Round *round, bool is_repeat)
{
    const RoundFacts *facts = &round->facts;
    return json_pack(
        "{s:I, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:i, s:o, s:o*, s:o*, s:o*}", "number",
        (json_int_t)number, "date", facts->date, "rules", as_json_rules(facts->rules), "x",
        as_json_player(&facts->players[MARK_X]), "o", as_json_player(&facts->players[MARK_O]),
        "you", as_json_mark(facts->you), "winner", as_json_mark(facts->winner), "ending",
        as_json_ending(facts->ending), "on_time", facts->forfeit == FORFEIT_TIME, "opening_count",
        facts->opening_count, "moves", as_json_cells(facts->rules, &round->moves), "practice",
        facts->is_unscored ? json_true() : NULL, "repeat", is_repeat ? json_true() : NULL,
        "draw_cause", as_json_draw_cause(facts->ending, facts->draw_cause));
}

// One at a time, since there may be too many to hold.
static bool write_rounds(const History *history)
{
    const char *separator = "";
    for (size_t i = 0; i < history->count; i++) {
        Record record;
        if (!history_load(history->rounds[i].file_name, &record))
            continue; // it was undone a moment ago
        if (!as_json_write(separator,
                           round_as_json(i + 1, &record.round, history->rounds[i].is_repeat)))
            return false;
        separator = ", ";
    }
    return true;
}

static json_t *with_score(json_t *object, Score score)
{
    return as_json_merge(object,
                         json_pack("{s:I, s:I, s:I}", "wins", (json_int_t)score.wins, "losses",
                                   (json_int_t)score.losses, "draws", (json_int_t)score.draws));
}

static json_t *results_as_json(const History *history)
{
    json_t *results = json_array();
    for (size_t i = 0; i < history->result_count; i++) {
        const Result *result = &history->results[i];
        json_t *item = json_pack("{s:o, s:o}", "opponent", as_json_player(&result->opponent),
                                 "rules", as_json_rules(result->rules));
        results = as_json_append(results, with_score(item, result->score));
    }
    return results;
}

// The levels from the weakest, and then people.
static json_t *scores_as_json(const History *history)
{
    json_t *scores = json_array();
    for (int place = LEVEL_EASY; place <= LEVEL_MASTER + 1; place++) {
        bool is_people = place > LEVEL_MASTER;
        Score score = history->scores[is_people ? LEVEL_PERSON : place];
        if (score.wins + score.losses + score.draws == 0)
            continue;
        json_t *level = is_people ? json_null() : json_integer(place);
        scores = as_json_append(scores, with_score(json_pack("{s:o}", "level", level), score));
    }
    return scores;
}

static json_t *puzzles_as_json(const History *history)
{
    json_t *boards = json_array();
    for (size_t i = 0; i < history->puzzle_count; i++) {
        const PuzzleScore *score = &history->puzzles[i];
        boards = as_json_append(boards, json_pack("{s:o, s:i, s:i, s:i}", "rules",
                                                  as_json_rules(score->rules), "difficulty",
                                                  puzzle_score_difficulty(score), "attempted",
                                                  score->attempted, "solved", score->solved));
    }
    return boards;
}

static int print_json(const Unfinished *unfinished, const History *history)
{
    bool written = as_json_write("{\"unfinished\": ", unfinished_as_json(unfinished)) &&
                   fputs(", \"finished\": [", stdout) >= 0 && write_rounds(history) &&
                   as_json_write("], \"score\": ", scores_as_json(history)) &&
                   as_json_write(", \"results\": ", results_as_json(history)) &&
                   as_json_write(", \"puzzles\": ", puzzles_as_json(history)) &&
                   printf(", \"damaged\": %zu}\n", history->damaged) > 0;
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int print_history(const Unfinished *unfinished, bool as_json)
{
    History history = {0};
    bool is_read = history_read(&history);
    Phrase warning = is_read ? history_damage(&history) : history_unreadable(errno);
    int status = is_read ? EXIT_SUCCESS : EXIT_FAILURE;
    if (is_read && as_json)
        status = print_json(unfinished, &history);
    else if (is_read)
        print_text(unfinished, &history);
    invocation_warn(warning.text);
    history_free(&history);
    return status;
}

static void on_polled(void *base)
{
    event_base_loopbreak(base);
}

int history_run(const Options *options, struct event_base *base)
{
    SeatPoll *poll = seat_poll_new(base, options, (PollGoal){0}, on_polled, base);
    Unfinished unfinished = {0};
    bool has_polled =
        poll && event_base_dispatch(base) == 0 && seat_poll_unfinished(poll, &unfinished);
    seat_poll_free(poll);
    if (!has_polled)
        invocation_complain(_("Out of memory."));
    int status = has_polled ? print_history(&unfinished, options->json) : EXIT_FAILURE;
    free(unfinished.games);
    return status;
}

static bool complain_of_file(const char *file, const char *cause)
{
    return invocation_reject("%s: %s", record_file_name(file).text, cause);
}

static bool load_saved(uint64_t number, Record *record)
{
    History history = {0};
    bool loaded = history_read(&history);
    if (!loaded)
        invocation_complain(history_unreadable(errno).text);
    if (history.damaged != 0) // it may be the round that was meant
        invocation_complain(history_damage(&history).text);
    if (loaded && history.count == 0)
        loaded = invocation_complain(history_no_rounds());
    else if (loaded && number > history.count)
        loaded = invocation_reject(_("there is no round %llu; '%s history' lists 1 to %zu"),
                                   (unsigned long long)number, invocation(), history.count);
    else if (loaded && !history_load(history.rounds[number - 1].file_name, record))
        loaded = invocation_complain(record->fault.text);
    history_free(&history);
    return loaded;
}

int record_export(const Options *options)
{
    Record record;
    if (!load_saved(options->round_number, &record))
        return EXIT_FAILURE;
    sgf_write(stdout, &record, NULL, NULL);
    invocation_warn(sgf_omissions(&record));
    return EXIT_SUCCESS;
}

static json_t *record_as_json(size_t number, const Record *record)
{
    const RoundFacts *facts = &record->round.facts;
    if (*record->fault.text)
        return json_pack("{s:I, s:b}", "number", (json_int_t)number, "readable", false);
    return json_pack("{s:I, s:b, s:s, s:o, s:o, s:o, s:o}", "number", (json_int_t)number,
                     "readable", true, "date", facts->date, "x",
                     as_json_player(&facts->players[MARK_X]), "o",
                     as_json_player(&facts->players[MARK_O]), "rules", as_json_rules(facts->rules),
                     "moves", as_json_cells(facts->rules, &record->round.moves));
}

static bool list_game(const Options *options, size_t number, const Record *record)
{
    if (options->json)
        return as_json_list_add(number - 1, record_as_json(number, record));
    // Not a table, which would have to hold all of a file's games at once.
    const ListedRound listed = {.facts = record->round.facts,
                                .move_count = record->round.moves.count};
    printf("%zu. %s\n", number,
           *record->fault.text ? record->fault.text : history_summary(&listed).text);
    return !ferror(stdout);
}

// `next` is the second game, and is reused for the rest.
static int list_games(const Options *options, RecordReader *reader, const Record *first,
                      Record *next)
{
    Phrase warning = {""}; // about the first game with text that does not decode
    size_t count = 0;
    do {
        const Record *record = count++ == 0 ? first : next;
        const char *note = record->note.text;
        if (record->has_undecodable_text && !*warning.text)
            warning = phrase(_("game %zu: %.*s"), count, (int)strcspn(note, "\n"), note);
        if (!list_game(options, count, record))
            return EXIT_FAILURE;
    } while (count == 1 || record_reader_next(reader, next));
    if (options->json)
        as_json_list_end(count);
    else
        puts(phrase(_("There are %zu games. Choose one with --game K."), count).text);
    if (*warning.text)
        complain_of_file(options->source, warning.text);
    return EXIT_SUCCESS;
}

// A fault in the last game may be why the rest cannot be found.
static bool complain_of_missing_game(const Options *options, size_t count, const Record *last)
{
    Phrase cause = phrase(_("there is no game %llu; the last is game %zu"),
                          (unsigned long long)options->game_in_file, count);
    phrase_add(&cause, ": ", last->fault.text);
    return complain_of_file(options->source, cause.text);
}

// `record` is the first.
static bool pick_game(const Options *options, RecordReader *reader, Record *record, int *status)
{
    Record next;
    if (options->game_in_file == 0 && record_reader_next(reader, &next)) {
        *status = list_games(options, reader, record, &next);
        return false;
    }
    for (size_t count = 1; count < options->game_in_file; count++) {
        if (!record_reader_next(reader, &next))
            return complain_of_missing_game(options, count, record);
        *record = next;
    }
    record->round.facts.you = MARK_NONE; // whoever exported it, somebody else may be reading
    return !*record->fault.text || complain_of_file(options->source, record->fault.text);
}

// Reads the argument itself as a record. It may be a mistyped file name, so an error also gives
// `missing`: the errno of looking for that file, or 0 if this user may not name files.
static RecordReader *read_moves(const Options *options, int missing, Record *record)
{
    const char *text = options->source;
    Phrase *fault = &record->fault;
    if (missing != 0 && !record_starts_with_moves(text)) {
        *fault = phrase("%s", strerror(missing));
        return NULL;
    }
    RecordReader *trial = record_reader_new(text, strlen(text), options->given_rules, fault);
    bool is_valid = trial && record_reader_next(trial, record) && !*fault->text;
    record_reader_free(trial);
    if (!is_valid && missing != 0)
        *fault = phrase(_("%s; read as moves: %s"), strerror(missing), fault->text);
    return is_valid ? record_reader_new(text, strlen(text), options->given_rules, fault) : NULL;
}

// NULL, with the cause in the record's fault, if it cannot be read.
static RecordReader *read_argument(const Options *options, Record *record)
{
    if (!options->file)
        return read_moves(options, 0, record);
    if (strcmp(options->file, "-") == 0) {
        if (isatty(STDIN_FILENO))
            fprintf(stderr, "%s\n", _("Paste the record, then press Enter and Ctrl-D."));
        return record_reader_from_file(STDIN_FILENO, options->given_rules, &record->fault);
    }
    int file = open(options->file, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    // A long game is too long for a name, and the working directory may be closed to this user.
    if (file < 0 && access(options->file, F_OK) != 0)
        return read_moves(options, errno, record);
    return record_reader_from_file(file, options->given_rules, &record->fault);
}

// A file of problems is not listed: they are posed in turn.
static bool load_file(Options *options, Record *record, int *status)
{
    RecordReader *reader = read_argument(options, record);
    if (!reader)
        return complain_of_file(options->source, record->fault.text);
    record_reader_next(reader, record);
    if (options->command == COMMAND_PRACTICE && options->game_in_file == 0 &&
        record_is_problem(record)) {
        options->problems = reader;
        return true;
    }
    bool picked = pick_game(options, reader, record, status);
    record_reader_free(reader);
    return picked;
}

bool record_choose(Options *options, Record *record, int *status)
{
    *status = EXIT_FAILURE;
    options->record = record;
    return options->source ? load_file(options, record, status)
                           : load_saved(options->round_number, record);
}
