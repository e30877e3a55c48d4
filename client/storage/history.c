#include "storage/history.h"

#include "paths.h"
#include "storage/atomic_file.h"
#include "storage/record_reader.h"
#include "storage/sgf_writer.h"
#include "text/invocation.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char SUFFIX[] = ".sgf";

// Two daemons, or one that was restored from a backup, give out the same ids, but never the same
// token. 32 bits of its FNV-1a hash tell them apart and leave it secret.
RoundKey history_key(uint64_t game_id, const uint8_t token[static TOKEN_SIZE], uint32_t round)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        hash = (hash ^ token[i]) * 16777619U;
    RoundKey key;
    text_format(key.text, sizeof key.text, "%" PRIu64 "-%08" PRIx32 "-%" PRIu32 "%s", game_id, hash,
                round, SUFFIX);
    return key;
}

bool history_directory(char path[static PATH_MAX])
{
    return path_in_own_data(path, "rounds");
}

Phrase history_place(void)
{
    char directory[PATH_MAX];
    bool may_name = invocation_allows(ALLOW_FILES) && history_directory(directory);
    return phrase_sanitized(may_name ? directory : "tictactoe/rounds");
}

static bool path_of(char path[static PATH_MAX], const char *file_name)
{
    char directory[PATH_MAX];
    return history_directory(directory) && path_join(path, directory, file_name);
}

static bool read_record(const char *path, Record *record)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe must not hold up the rest
    if (file < 0) {
        record->fault = phrase("%s", strerror(errno));
    } else {
        RecordReader *reader = record_reader_from_file(file, (Rules){0}, &record->fault);
        close(file);
        bool is_whole = reader && record_reader_next(reader, record) && !*record->fault.text;
        record_reader_free(reader);
        if (is_whole)
            return true;
    }
    const char *shown = !invocation_allows(ALLOW_FILES) ? strrchr(path, '/') + 1 : path;
    record->fault = phrase("%s: %s", phrase_sanitized(shown).text, record->fault.text);
    return false;
}

bool history_load(const ListedRound *listed, Record *record)
{
    char path[PATH_MAX];
    if (path_of(path, listed->file_name))
        return read_record(path, record);
    record->fault = phrase("%s", strerror(errno));
    return false;
}

static bool is_saved(const char *path, const Round *round)
{
    Record record;
    const Round *saved = &record.round;
    return read_record(path, &record) && saved->facts.winner == round->facts.winner &&
           saved->moves.count == round->moves.count &&
           cell_list_common_start(&saved->moves, &round->moves) == round->moves.count;
}

bool history_save(RoundKey key, const Round *round)
{
    char directory[PATH_MAX];
    char path[PATH_MAX];
    if (!history_directory(directory) || !path_join(path, directory, key.text))
        return false;
    if (is_saved(path, round))
        return true;
    AtomicFile atomic;
    if (!atomic_file_begin(&atomic, directory, key.text))
        return false;
    sgf_write(atomic.file, round);
    return atomic_file_finish(&atomic, WITH_SYNC);
}

bool history_remove(RoundKey key)
{
    char path[PATH_MAX];
    // On a read-only file system, unlink fails even for a file that is not there.
    return !path_of(path, key.text) || access(path, F_OK) != 0 || unlink(path) == 0;
}

static int is_record(const struct dirent *entry)
{
    size_t length = strlen(entry->d_name);
    return *entry->d_name != '.' && length > strlen(SUFFIX) &&
           strcmp(entry->d_name + length - strlen(SUFFIX), SUFFIX) == 0;
}

static void add_to_score(History *archive, const RoundFacts *facts)
{
    Level level = facts->players[mark_other(facts->you)].level;
    if (facts->you == MARK_NONE || level == LEVEL_UNKNOWN)
        return;
    Score *score = &archive->scores[level];
    score->wins += facts->winner == facts->you;
    score->losses += facts->winner == mark_other(facts->you);
    score->draws += facts->ending == ENDING_FULL_BOARD;
}

static bool add_file(History *archive, const char *directory, const char *file_name)
{
    char path[PATH_MAX];
    Record record;
    const Round *round = &record.round;
    if (!path_join(path, directory, file_name))
        return false;
    if (!read_record(path, &record)) {
        bool was_undone = access(path, F_OK) != 0; // in another terminal, since it was listed
        if (!was_undone && archive->damaged++ == 0)
            archive->damage = record.fault;
        return true;
    }
    char *copy = strdup(file_name);
    if (!copy)
        return false;
    archive->rounds[archive->count++] = (ListedRound){copy, round->facts, round->moves.count};
    add_to_score(archive, &round->facts);
    return true;
}

static int newest_first(const void *one, const void *other)
{
    const ListedRound *a = one;
    const ListedRound *b = other;
    if (a->facts.ended_ms != b->facts.ended_ms)
        return a->facts.ended_ms < b->facts.ended_ms ? 1 : -1;
    return strverscmp(b->file_name, a->file_name);
}

static void free_entries(struct dirent **entries, int count)
{
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
}

bool history_read(History *archive)
{
    *archive = (History){0};
    char directory[PATH_MAX];
    struct dirent **entries = NULL;
    int count = history_directory(directory) ? scandir(directory, &entries, is_record, NULL) : -1;
    if (count < 0)
        return errno == ENOENT || errno == ENOTDIR;
    archive->rounds = calloc((size_t)count + 1, sizeof *archive->rounds);
    bool complete = archive->rounds != NULL;
    for (int i = 0; i < count && complete; i++)
        complete = add_file(archive, directory, entries[i]->d_name);
    free_entries(entries, count);
    if (complete)
        qsort(archive->rounds, archive->count, sizeof *archive->rounds, newest_first);
    return complete;
}

void history_free(History *archive)
{
    for (size_t i = 0; i < archive->count; i++)
        free(archive->rounds[i].file_name);
    free(archive->rounds);
    *archive = (History){0};
}

Opponents history_opponents(const History *archive)
{
    Opponents opponents = {0};
    for (Level place = LEVEL_EASY; place <= LEVEL_MASTER + 1; place++) {
        Level level = place <= LEVEL_MASTER ? place : LEVEL_PERSON;
        Score score = archive->scores[level];
        if (score.wins + score.losses + score.draws > 0)
            opponents.levels[opponents.count++] = level;
    }
    return opponents;
}

typedef struct {
    const char *name;
    struct timespec written;
} Aged;

static int oldest_first(const void *one, const void *other)
{
    const Aged *a = one;
    const Aged *b = other;
    if (a->written.tv_sec != b->written.tv_sec)
        return a->written.tv_sec < b->written.tv_sec ? -1 : 1;
    if (a->written.tv_nsec != b->written.tv_nsec)
        return a->written.tv_nsec < b->written.tv_nsec ? -1 : 1;
    return strverscmp(a->name, b->name);
}

static bool remove_oldest(struct dirent **entries, size_t count, size_t keep)
{
    Aged *files = calloc(count, sizeof *files);
    if (!files)
        return false;
    char path[PATH_MAX];
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        files[i].name = entries[i]->d_name;
        if (path_of(path, files[i].name) && lstat(path, &status) == 0)
            files[i].written = status.st_mtim;
    }
    qsort(files, count, sizeof *files, oldest_first);
    bool removed = true;
    for (size_t i = 0; i < count - keep; i++)
        removed &= path_of(path, files[i].name) && (unlink(path) == 0 || errno == ENOENT);
    free(files);
    return removed;
}

// Damaged files and those that a crash left behind take room too.
static int is_file(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

bool history_trim(size_t keep)
{
    char directory[PATH_MAX];
    struct dirent **entries = NULL;
    int count = history_directory(directory) ? scandir(directory, &entries, is_file, NULL) : -1;
    if (count < 0)
        return errno == ENOENT;
    bool trimmed = (size_t)count <= keep || remove_oldest(entries, (size_t)count, keep);
    free_entries(entries, count);
    return trimmed;
}
