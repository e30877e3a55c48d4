#include "storage/record.h"

#include "clock.h"
#include "game/words.h"
#include "storage/encoding.h"
#include "storage/move_text.h"
#include "storage/sgf.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

RoundPlayer round_player(const Player *player)
{
    RoundPlayer known = {.level = player->level};
    memcpy(known.name, player->name, sizeof known.name);
    return known;
}

Phrase round_end_time(const RoundFacts *facts, const char *format)
{
    Phrase when;
    time_t ended = (time_t)(facts->ended_ms / SECOND_MS);
    struct tm local;
    bool is_known = facts->ended_ms != 0 && localtime_r(&ended, &local) &&
                    strftime(when.text, sizeof when.text, format, &local) > 0;
    return is_known ? when : (Phrase){""};
}

void round_from_game(Round *round, const Snapshot *game, int64_t now_ms)
{
    RoundFacts *facts = &round->facts;
    *facts = (RoundFacts){
        .rules = game->rules,
        .you = game->together ? MARK_NONE : game->you,
        .winner = game->winner,
        .ending = game->ending,
        .forfeit = game->forfeit,
        .opening_count = game->opening_count,
        .ended_ms = now_ms,
    };
    round->moves = game->moves;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        RoundPlayer *player = &facts->players[mark];
        *player = round_player(&game->players[mark]);
        if (game->together && !*player->name) // the daemon knows the guest by no name
            text_format(player->name, sizeof player->name, "%s", words_name(game, mark).text);
    }
    text_format(facts->date, sizeof facts->date, "%s", round_end_time(facts, "%Y-%m-%d").text);
}

Phrase record_file_name(const char *path)
{
    return phrase_sanitized(strcmp(path, "-") == 0 ? _("standard input") : path);
}

Phrase record_fault_at(Place place, const char *cause)
{
    return phrase(_("line %d, column %d: %s"), place.line, place.column, cause);
}

enum { FIRST_READ_SIZE = 4096 };

struct RecordReader {
    char *text;
    Source source;
    Rules given;
    bool started;
    bool is_sgf;
    bool is_utf8;
    int breaks_between_games; // of moves as text
};

// What people are likely to try, by how it starts.
static const struct {
    const char *start;
    const char *name;
} OTHER_FORMATS[] = {
    {"\xffRenLib", "RenLib"}, {"Piskvorky", "Piskvork"}, {"<?xml", "XML"},   {"PK\x03\x04", "ZIP"},
    {"\x1f\x8b", "gzip"},     {"%PDF", "PDF"},           {"\x89PNG", "PNG"}, {"{\\rtf", "RTF"},
};

static bool is_other_format(const char *bytes, size_t size, Phrase *fault)
{
    for (size_t i = 0; i < COUNT_OF(OTHER_FORMATS); i++) {
        size_t length = strlen(OTHER_FORMATS[i].start);
        if (size >= length && memcmp(bytes, OTHER_FORMATS[i].start, length) == 0) {
            *fault = phrase(_("it starts as a %s file; only SGF, PlayOK's downloads and moves as "
                              "text can be read"),
                            OTHER_FORMATS[i].name);
            return true;
        }
    }
    return false;
}

// A terminated copy, in which ASCII is ASCII.
static char *copy_narrow(const char *bytes, size_t *size, Phrase *fault)
{
    const char *wide = encoding_of_wide_text(bytes, *size);
    char *text = wide ? encoding_convert(bytes, *size, wide, size) : malloc(*size + 1);
    if (!text) {
        *fault = wide && errno != ENOMEM ? phrase(_("it starts as %s text, but is damaged"), wide)
                                         : phrase("%s", strerror(errno));
    } else if (!wide) {
        memcpy(text, bytes, *size);
        text[*size] = '\0';
    }
    return text;
}

static bool take_text(RecordReader *reader, const char *bytes, size_t size, Phrase *fault)
{
    reader->text = copy_narrow(bytes, &size, fault);
    if (!reader->text)
        return false;
    while (size > 0 && (reader->text[size - 1] == '\0' || reader->text[size - 1] == '\x1a'))
        reader->text[--size] = '\0'; // padding, and the end-of-file mark of DOS
    if (strlen(reader->text) < size) {
        *fault = phrase(_("byte %zu is not text; only SGF, PlayOK's downloads and moves as text "
                          "can be read"),
                        strlen(reader->text) + 1);
        return false;
    }
    reader->is_utf8 = encoding_is_utf8(reader->text, size);
    reader->is_sgf = sgf_is_in(reader->text);
    if (reader->is_utf8 || reader->is_sgf) // each game of SGF has a character set of its own
        return true;
    char *converted = encoding_guess(reader->text, "");
    if (!converted)
        *fault = phrase("%s", strerror(errno));
    free(reader->text);
    reader->text = converted;
    return converted != NULL;
}

RecordReader *record_reader_new(const char *bytes, size_t size, Rules given, Phrase *fault)
{
    if (size > RECORD_MAX_SIZE) {
        *fault = phrase(_("it is larger than %d MiB"), RECORD_MAX_MIB);
        return NULL;
    }
    if (is_other_format(bytes, size, fault))
        return NULL;
    RecordReader *reader = calloc(1, sizeof *reader);
    if (!reader)
        *fault = phrase("%s", strerror(errno));
    if (!reader || !take_text(reader, bytes, size, fault)) {
        record_reader_free(reader);
        return NULL;
    }
    const char *start = source_skip_byte_order_mark(reader->text);
    reader->source = (Source){start, start, {1, 1}};
    reader->given = given;
    if (!reader->is_sgf)
        reader->breaks_between_games = move_text_breaks_between_games(start);
    return reader;
}

// Stops one byte over the limit. The caller frees `*bytes`, also after a failure.
static bool read_all(int file, char **bytes, size_t *size)
{
    for (size_t room = 0; *size <= RECORD_MAX_SIZE;) {
        if (*size == room) {
            room = room == 0 ? FIRST_READ_SIZE : room < RECORD_MAX_SIZE ? room * 2 : room + 1;
            char *larger = realloc(*bytes, room);
            if (!larger)
                return false;
            *bytes = larger;
        }
        ssize_t count = read(file, *bytes + *size, room - *size);
        if (count <= 0)
            return count == 0;
        *size += (size_t)count;
    }
    return true;
}

RecordReader *record_reader_from_file(int file, Rules given, Phrase *fault)
{
    char *bytes = NULL;
    size_t size = 0;
    RecordReader *reader = NULL;
    if (read_all(file, &bytes, &size))
        reader = record_reader_new(bytes, size, given, fault);
    else
        *fault = phrase("%s", strerror(errno));
    free(bytes);
    return reader;
}

void record_reader_free(RecordReader *reader)
{
    if (reader)
        free(reader->text);
    free(reader);
}

bool record_reader_next(RecordReader *reader, Record *record)
{
    RecordBuilder builder;
    builder_begin(&builder, record);
    bool found = reader->is_sgf
                     ? sgf_read_game(&reader->source, reader->is_utf8, &builder)
                     : move_text_read_game(&reader->source, reader->breaks_between_games, &builder);
    if (!found && reader->started)
        return false;
    reader->started = true;
    if (!found)
        record->fault = phrase("%s", _("there is no game in it"));
    builder_finish(&builder, reader->given);
    return true;
}
