#include "records/history.h"

#include "paths.h"
#include "records/files.h"
#include "records/record_reader.h"
#include "records/sgf.h"
#include "text/permissions.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUFFIX ".sgf"

enum { RECENT_COUNT = 32, STREAK = 3 };

// Two daemons, or one that was restored from a backup, give out the same ids, but never the same
// token. 32 bits of its FNV-1a hash tell them apart and leave it secret.
RoundKey history_key(uint64_t game_id, const uint8_t token[static TOKEN_SIZE], uint32_t round)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        hash = (hash ^ token[i]) * 16777619U;
    RoundKey key;
    text_format(key.text, sizeof key.text, "%" PRIu64 "-%08" PRIx32 "-%" PRIu32, game_id, hash,
                round);
    return key;
}

uint64_t history_hash(const CellList *moves, const char *text)
{
    const uint64_t prime = 1099511628211U;
    uint64_t hash = 14695981039346656037U;
    for (int i = 0; moves && i < moves->count; i++)
        hash = (hash ^ (uint64_t)moves->items[i]) * prime;
    for (; *text; text++)
        hash = (hash ^ (uint64_t)(*text + WIRE_MAX_CELLS)) * prime;
    return hash;
}

// The date is left out, since two terminals may disagree on it.
static uint64_t hash_ending(const Round *round)
{
    return history_hash(&round->moves, sgf_result(&round->facts));
}

static Phrase file_name_of(RoundKey key, const Round *round)
{
    return phrase("%s-%016" PRIx64 "%s", key.text, hash_ending(round), SUFFIX);
}

// Format 1 names a file by its key alone.
static Phrase old_file_name_of(RoundKey key)
{
    return phrase("%s%s", key.text, SUFFIX);
}

// 0 for a name that this program did not give.
static size_t key_length(const char *file_name)
{
    int length = 0;
    (void)sscanf(file_name, "%*[0-9]-%*8[0-9a-f]-%*[0-9]%n", &length);
    return (size_t)length;
}

static bool is_same_round(const char *file_name, const char *other)
{
    size_t length = key_length(file_name);
    return length > 0 && key_length(other) == length && strncmp(file_name, other, length) == 0;
}

bool history_directory(char path[static PATH_MAX])
{
    return path_in_own_data(path, "rounds");
}

Phrase history_place(void)
{
    char directory[PATH_MAX];
    bool may_name = permissions_allow(ALLOW_FILES) && history_directory(directory);
    return phrase_sanitized(may_name ? directory : "tictactoe/rounds");
}

static bool path_of(char path[static PATH_MAX], const char *file_name)
{
    char directory[PATH_MAX];
    return history_directory(directory) && path_join(path, directory, file_name);
}

bool history_load(const char *file_name, Record *record)
{
    char path[PATH_MAX];
    bool has_path = path_of(path, file_name);
    int file = has_path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1; // it may be a FIFO
    RecordReader *reader = record_reader_from_file(file, (Rules){0}, &record->fault);
    bool is_whole = reader && record_reader_next(reader, record) && !*record->fault.text;
    record_reader_free(reader);
    if (is_whole)
        return true;
    const char *shown = has_path && permissions_allow(ALLOW_FILES) ? path : file_name;
    record->fault = phrase("%s: %s", phrase_sanitized(shown).text, record->fault.text);
    return false;
}

// The file `recent` names the latest scored rounds against the computer, newest first, one a line,
// so that a streak is found without listing the directory. Losing it only loses the streak.
typedef struct {
    FILE *file; // locked until it is closed
    size_t count;
    Phrase names[RECENT_COUNT];
} Recent;

static bool recent_open(Recent *recent)
{
    char path[PATH_MAX];
    *recent = (Recent){.file = path_in_own_data(path, "recent") ? fopen(path, "a+e") : NULL};
    if (!recent->file)
        return false;
    struct stat status;
    int file = fileno(recent->file);
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || flock(file, LOCK_EX) != 0 ||
        fseek(recent->file, 0, SEEK_SET) != 0) { // the BSDs open it at its end
        fclose(recent->file);
        return false;
    }
    while (recent->count < RECENT_COUNT &&
           file_read_line(recent->file, recent->names[recent->count].text, PHRASE_SIZE))
        recent->count++;
    return true;
}

// Takes `name` off the list, and puts it first if `is_saved` and its round is not listed yet.
static void recent_update(const char *name, bool is_saved)
{
    Recent recent;
    if (!recent_open(&recent))
        return;
    for (size_t i = 0; i < recent.count; i++)
        if (strcmp(recent.names[i].text, name) != 0 && is_same_round(recent.names[i].text, name))
            is_saved = false;
    if (fseek(recent.file, 0, SEEK_SET) == 0 && ftruncate(fileno(recent.file), 0) == 0) {
        if (is_saved)
            fprintf(recent.file, "%s\n", name);
        for (size_t i = 0; i < recent.count; i++)
            if (strcmp(recent.names[i].text, name) != 0)
                fprintf(recent.file, "%s\n", recent.names[i].text);
    }
    fclose(recent.file);
}

static Level opponent_level(const RoundFacts *facts)
{
    return facts->you == MARK_NONE ? LEVEL_PERSON : facts->players[mark_other(facts->you)].level;
}

// Unscored rounds, and those with people or on other boards, neither add to a streak nor end it.
static int streak_length(const Snapshot *game, Level level)
{
    Recent recent;
    if (!recent_open(&recent))
        return 0;
    fclose(recent.file);
    bool won = game->winner == game->you;
    int length = 0;
    for (size_t i = 0; i < recent.count && length < STREAK; i++) {
        Record record;
        const RoundFacts *facts = &record.round.facts;
        if (!history_load(recent.names[i].text, &record) ||
            !rules_are_same(facts->rules, game->rules))
            continue;
        if (opponent_level(facts) != level ||
            facts->winner != (won ? facts->you : mark_other(facts->you)))
            break;
        length++;
    }
    return length;
}

Level history_suggest_level(const Snapshot *game)
{
    Level level = game->players[mark_other(game->you)].level;
    if (game->winner == MARK_NONE || level == LEVEL_PERSON || level == LEVEL_UNKNOWN ||
        snapshot_is_unscored(game) || streak_length(game, level) < STREAK)
        return LEVEL_UNKNOWN;
    return level_step(level, game->winner == game->you ? 1 : -1, rules_have_digits(game->rules));
}

static bool holds_ending(const char *file_name, const Round *round)
{
    Record record;
    return history_load(file_name, &record) && hash_ending(&record.round) == hash_ending(round);
}

bool history_save(RoundKey key, const Round *round)
{
    Phrase name = file_name_of(key, round);
    if (holds_ending(name.text, round) || holds_ending(old_file_name_of(key).text, round))
        return true;
    char directory[PATH_MAX];
    AtomicFile atomic;
    if (!history_directory(directory) || !atomic_file_begin(&atomic, directory, name.text))
        return false;
    sgf_write(atomic.file, &(Record){.round = *round}, NULL, NULL);
    if (!atomic_file_finish(&atomic, WITH_SYNC))
        return false;
    if (opponent_level(&round->facts) != LEVEL_PERSON && !round->facts.is_unscored)
        recent_update(name.text, true);
    return true;
}

bool history_remove(RoundKey key, const Round *round)
{
    const Phrase names[] = {file_name_of(key, round), old_file_name_of(key)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!holds_ending(names[i].text, round))
            continue;
        char path[PATH_MAX];
        if (!path_of(path, names[i].text) || (unlink(path) != 0 && errno != ENOENT))
            return false;
        recent_update(names[i].text, false);
    }
    return true;
}

static int is_record(const struct dirent *entry)
{
    return fnmatch("*" SUFFIX, entry->d_name, FNM_PERIOD) == 0;
}

static int newest_first(const void *one, const void *other)
{
    const ListedRound *a = one;
    const ListedRound *b = other;
    if (a->facts.ended_ms != b->facts.ended_ms)
        return a->facts.ended_ms < b->facts.ended_ms ? 1 : -1;
    return file_compare_names(b->file_name, a->file_name);
}

// A key is followed by '-' or '.', which sort before the digits.
static int by_file_name(const void *one, const void *other)
{
    return strcmp(((const ListedRound *)one)->file_name, ((const ListedRound *)other)->file_name);
}

// Opens the file only if it is not among the `known`, which are sorted by file name.
static bool add_file(History *history, const History *known, char *file_name)
{
    ListedRound listed = {.file_name = file_name};
    const ListedRound *old =
        known->count ? bsearch(&listed, known->rounds, known->count, sizeof listed, by_file_name)
                     : NULL;
    Record record;
    if (!old && !history_load(file_name, &record)) {
        char path[PATH_MAX];
        bool was_undone = path_of(path, file_name) && access(path, F_OK) != 0;
        if (!was_undone && history->damaged++ == 0)
            history->damage = record.fault;
        return true;
    }
    listed.facts = old ? old->facts : record.round.facts;
    listed.move_count = old ? old->move_count : record.round.moves.count;
    listed.file_name = strdup(file_name);
    if (listed.file_name)
        history->rounds[history->count++] = listed;
    return listed.file_name != NULL;
}

static bool add_files(History *history, const History *known)
{
    char directory[PATH_MAX];
    struct dirent **entries = NULL;
    int count = history_directory(directory) ? scandir(directory, &entries, is_record, NULL) : -1;
    if (count < 0)
        return errno == ENOENT || errno == ENOTDIR;
    history->rounds = calloc((size_t)count + 1, sizeof *history->rounds);
    bool is_complete = history->rounds != NULL;
    for (int i = 0; i < count; i++) {
        is_complete = is_complete && add_file(history, known, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return is_complete;
}

// Of the endings of one round, the first counts.
static void mark_repeats(History *history)
{
    qsort(history->rounds, history->count, sizeof *history->rounds, by_file_name);
    ListedRound *first = history->rounds;
    for (size_t i = 1; i < history->count; i++) {
        ListedRound *next = &history->rounds[i];
        bool is_same = is_same_round(first->file_name, next->file_name);
        next->is_repeat = is_same && next->facts.ended_ms >= first->facts.ended_ms;
        if (!next->is_repeat) {
            first->is_repeat = is_same;
            first = next;
        }
    }
}

static bool is_scored(const RoundFacts *facts)
{
    return facts->you != MARK_NONE && !facts->is_unscored &&
           opponent_level(facts) != LEVEL_UNKNOWN &&
           (facts->winner != MARK_NONE || facts->ending == ENDING_FULL_BOARD);
}

static void add_to_score(Score *score, const RoundFacts *facts)
{
    score->wins += facts->winner == facts->you;
    score->losses += facts->winner == mark_other(facts->you);
    score->draws += facts->winner == MARK_NONE;
}

// The computer's levels from the weakest, then people by name; for each, the smallest board first.
static int by_opponent_and_board(const void *one, const void *other)
{
    const Result *a = one;
    const Result *b = other;
    const int differences[] = {
        (a->opponent.level == LEVEL_PERSON) - (b->opponent.level == LEVEL_PERSON),
        (int)a->opponent.level - (int)b->opponent.level,
        a->opponent.level == LEVEL_PERSON ? strcmp(a->opponent.name, b->opponent.name) : 0,
        a->rules.width - b->rules.width,
        a->rules.height - b->rules.height,
        a->rules.in_a_row - b->rules.in_a_row,
        a->rules.exact - b->rules.exact,
        a->rules.renju - b->rules.renju,
    };
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i] != 0)
            return differences[i];
    return 0;
}

static bool count_results(History *history)
{
    history->results = calloc(history->count + 1, sizeof(Result));
    for (size_t i = 0; history->results && i < history->count; i++) {
        const RoundFacts *facts = &history->rounds[i].facts;
        if (history->rounds[i].is_repeat || !is_scored(facts))
            continue;
        Result key = {.opponent = facts->players[mark_other(facts->you)], .rules = facts->rules};
        Result *result = lsearch(&key, history->results, &history->result_count, sizeof key,
                                 by_opponent_and_board);
        add_to_score(&result->score, facts);
        add_to_score(&history->scores[key.opponent.level], facts);
    }
    if (history->results)
        qsort(history->results, history->result_count, sizeof(Result), by_opponent_and_board);
    return history->results != NULL;
}

bool history_read(History *history)
{
    History known = *history;
    *history = (History){0};
    if (known.count > 0)
        qsort(known.rounds, known.count, sizeof *known.rounds, by_file_name);
    bool is_complete = add_files(history, &known);
    history_free(&known);
    if (!is_complete)
        return false;
    if (history->count > 0) {
        mark_repeats(history);
        qsort(history->rounds, history->count, sizeof *history->rounds, newest_first);
    }
    history->puzzles = puzzle_progress_list(&history->puzzle_count);
    return history->puzzles && count_results(history);
}

void history_free(History *history)
{
    for (size_t i = 0; i < history->count; i++)
        free(history->rounds[i].file_name);
    free(history->rounds);
    free(history->results);
    free(history->puzzles);
    *history = (History){0};
}

bool history_trim(size_t keep)
{
    char directory[PATH_MAX];
    return history_directory(directory) && directory_trim(directory, keep);
}
