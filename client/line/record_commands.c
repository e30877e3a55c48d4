#include "line/record_commands.h"

#include "line/json.h"
#include "storage/history_words.h"
#include "storage/record_reader.h"
#include "storage/sgf_writer.h"
#include "text/invocation.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Always false, for the caller to return.
static bool complain(Phrase reason)
{
    invocation_complain(reason.text);
    return false;
}

static bool complain_of_file(const char *file, const char *cause)
{
    return complain(phrase("%s: %s", record_file_name(file).text, cause));
}

static bool load_from(const History *archive, uint64_t number, Record *record)
{
    if (archive->count == 0)
        return complain(phrase("%s", history_no_rounds()));
    if (number > archive->count)
        return complain(phrase(_("there is no round %llu; '%s history' lists 1 to %zu"),
                               (unsigned long long)number, invocation(), archive->count));
    return history_load(&archive->rounds[number - 1], record) || complain(record->fault);
}

static bool load_saved(uint64_t number, Record *record)
{
    History archive;
    bool loaded = history_read(&archive) || complain(history_unreadable(errno));
    if (archive.damaged != 0) // it may be the round that was meant
        complain(history_damage(&archive));
    loaded = loaded && load_from(&archive, number, record);
    history_free(&archive);
    return loaded;
}

int record_export(const Options *options)
{
    Record record;
    if (!load_saved(options->round_number, &record))
        return EXIT_FAILURE;
    sgf_write(stdout, &record.round);
    return EXIT_SUCCESS;
}

// Not a table, which would have to hold all of a file's games at once.
static void list_as_text(size_t number, const Record *record)
{
    const ListedRound listed = {NULL, record->round.facts, record->round.moves.count};
    printf("%zu. %s\n", number,
           *record->fault.text ? record->fault.text : history_summary(&listed).text);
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

static bool list_game(const Options *options, JsonList *list, size_t number, const Record *record)
{
    if (options->json)
        return as_json_list_add(list, record_as_json(number, record));
    list_as_text(number, record);
    return !ferror(stdout);
}

// `record` is the second game, and is used for the rest.
static int list_games(const Options *options, RecordReader *reader, const Record *first,
                      Record *record)
{
    size_t count = 1;
    JsonList list = {0};
    bool listed = list_game(options, &list, count, first);
    do
        listed = listed && list_game(options, &list, ++count, record);
    while (listed && record_reader_next(reader, record));
    if (!listed)
        return EXIT_FAILURE;
    if (options->json)
        as_json_list_end(&list);
    else
        puts(phrase(_("There are %zu games. Choose one with --game K."), count).text);
    return EXIT_SUCCESS;
}

// A fault in the last game may be why the rest cannot be found.
static bool complain_of_missing_game(const Options *options, size_t count, const Record *last)
{
    Phrase cause = phrase(_("there is no game %llu; the last is game %zu"),
                          (unsigned long long)options->game_in_file, count);
    phrase_add(&cause, ": ", last->fault.text);
    return complain_of_file(options->file, cause.text);
}

static bool pick_game(const Options *options, RecordReader *reader, Record *record, int *status)
{
    record_reader_next(reader, record);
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
    return !*record->fault.text || complain_of_file(options->file, record->fault.text);
}

static bool load_file(const Options *options, Record *record, int *status)
{
    bool is_input = strcmp(options->file, "-") == 0;
    int file = is_input ? STDIN_FILENO : open(options->file, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (file < 0)
        return complain_of_file(options->file, strerror(errno));
    if (is_input && isatty(file))
        fprintf(stderr, "%s\n", _("Paste the record, then press Enter and Ctrl-D."));
    RecordReader *reader = record_reader_from_file(file, options->given_rules, &record->fault);
    if (!is_input)
        close(file);
    bool picked = reader ? pick_game(options, reader, record, status)
                         : complain_of_file(options->file, record->fault.text);
    record_reader_free(reader);
    return picked;
}

bool record_choose(const Options *options, Record *record, int *status)
{
    *status = EXIT_FAILURE;
    return options->file ? load_file(options, record, status)
                         : load_saved(options->round_number, record);
}
