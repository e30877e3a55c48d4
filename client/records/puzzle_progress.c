#include "records/puzzle_progress.h"

#include "numbers.h"
#include "paths.h"
#include "records/files.h"
#include "text/phrase.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define DIRECTORY_NAME "puzzles"

enum {
    RETURNS_AFTER = 5,        // other puzzles
    RETURNS_AGAIN_AFTER = 20, // so that a few hard ones do not crowd out the new
    LINE_SIZE = 2048,
    MAX_NUMBERS = 3 + WIRE_MAX_CELLS,
    MAX_COUNT = 1000000000,
};

void puzzle_progress_begin(PuzzleProgress *progress, Rules rules)
{
    PuzzleScore score = {.rules = rules, .rating = RATING_PER_DIFFICULTY};
    *progress = (PuzzleProgress){.score = score, .saved = score};
}

// Both lists lose their oldest when they are full.

static void add_seen(PuzzleProgress *progress, uint32_t key)
{
    size_t kept = 0;
    for (size_t i = 0; i < progress->seen_count; i++)
        if (progress->seen[i] != key)
            progress->seen[kept++] = progress->seen[i];
    if (kept == MAX_SEEN_PUZZLES)
        memmove(progress->seen, progress->seen + 1, --kept * sizeof key);
    progress->seen[kept] = key;
    progress->seen_count = kept + 1;
}

static void set_missed(PuzzleProgress *progress, const MissedPuzzle *puzzle, bool is_missed)
{
    size_t kept = 0;
    for (size_t i = 0; i < progress->missed_count; i++)
        if (progress->missed[i].key != puzzle->key)
            progress->missed[kept++] = progress->missed[i];
    if (is_missed && kept == MAX_MISSED_PUZZLES)
        memmove(progress->missed, progress->missed + 1, --kept * sizeof *puzzle);
    if (is_missed)
        progress->missed[kept++] = *puzzle;
    progress->missed_count = kept;
}

void puzzle_progress_add(PuzzleProgress *progress, const PuzzleResult *result)
{
    PuzzleScore *score = &progress->score;
    score->rating = result->rating_after;
    score->attempted++;
    score->solved += result->is_solved;
    MissedPuzzle puzzle = result->puzzle;
    puzzle.due = score->attempted + (result->is_repeat ? RETURNS_AGAIN_AFTER : RETURNS_AFTER);
    add_seen(progress, puzzle.key);
    set_missed(progress, &puzzle, !result->is_solved);
}

// Adds the results that `own` has not saved. Their puzzles are the last that it has seen.
static void add_unsaved(PuzzleProgress *stored, const PuzzleProgress *own)
{
    int count = own->score.attempted - own->saved.attempted;
    for (size_t i = (size_t)at_least((int)own->seen_count - count, 0); i < own->seen_count; i++) {
        MissedPuzzle puzzle = {.key = own->seen[i]};
        for (size_t k = 0; k < own->missed_count; k++)
            if (own->missed[k].key == puzzle.key)
                puzzle = own->missed[k];
        bool is_missed = puzzle.due > 0;
        puzzle.due += stored->score.attempted - own->saved.attempted;
        add_seen(stored, puzzle.key);
        set_missed(stored, &puzzle, is_missed);
    }
    if (stored->score.rating == own->saved.rating) // otherwise another terminal has moved on
        stored->score.rating = own->score.rating;
    if (stored->score.attempted + count > MAX_COUNT) // which would read as damage
        return;
    stored->score.attempted += count;
    stored->score.solved += own->score.solved - own->saved.solved;
}

// The files

static Phrase file_name(Rules rules)
{
    return phrase("%dx%d-%d%s%s", rules.width, rules.height, rules.in_a_row,
                  rules.exact ? "-exact" : "", rules.renju ? "-renju" : "");
}

// Returns how many there are, or 0 if any word is no number.
static int parse_numbers(char *text, uint64_t numbers[static MAX_NUMBERS])
{
    int count = 0;
    for (const char *word; (word = strsep(&text, " ")); count++)
        if (count == MAX_NUMBERS || !text_to_number(word, UINT32_MAX, &numbers[count]))
            return 0;
    return count;
}

static void parse_missed(PuzzleProgress *progress, const uint64_t *numbers, int count)
{
    MissedPuzzle puzzle = {.key = (uint32_t)numbers[0]};
    for (int i = 3; i < count; i++) {
        if (numbers[i] >= (uint64_t)rules_cell_count(progress->score.rules))
            return;
        puzzle.moves.items[puzzle.moves.count++] = (int)numbers[i];
    }
    if (numbers[2] > (uint64_t)puzzle.moves.count)
        return;
    puzzle.due = (int)at_most((int64_t)numbers[1], progress->score.attempted + RETURNS_AGAIN_AFTER);
    puzzle.set_up_count = (int)numbers[2];
    set_missed(progress, &puzzle, true);
}

static void parse_line(PuzzleProgress *progress, char *line)
{
    uint64_t numbers[MAX_NUMBERS];
    const char *word = strsep(&line, " ");
    int count = parse_numbers(line, numbers);
    if (strcmp(word, "score") == 0 && count == 3 && numbers[0] >= RATING_PER_DIFFICULTY &&
        numbers[0] <= MAX_COUNT && numbers[1] <= MAX_COUNT && numbers[2] <= numbers[1])
        progress->score = progress->saved =
            (PuzzleScore){progress->score.rules, (int)numbers[0], (int)numbers[1], (int)numbers[2]};
    else if (strcmp(word, "seen") == 0 && count == 1)
        add_seen(progress, (uint32_t)numbers[0]);
    else if (strcmp(word, "missed") == 0 && count >= 3)
        parse_missed(progress, numbers, count);
}

bool puzzle_progress_read(PuzzleProgress *progress, Rules rules)
{
    puzzle_progress_begin(progress, rules);
    char path[PATH_MAX];
    FILE *file = path_in_own_data(path, phrase(DIRECTORY_NAME "/%s", file_name(rules).text).text)
                     ? file_open_ordinary(path)
                     : NULL;
    if (!file)
        return errno == ENOENT;
    for (char line[LINE_SIZE]; file_read_line(file, line, sizeof line);)
        parse_line(progress, line);
    bool is_whole = !ferror(file);
    fclose(file);
    return is_whole;
}

static bool write_file(const PuzzleProgress *progress, const char *directory)
{
    const PuzzleScore *score = &progress->score;
    AtomicFile atomic;
    if (!atomic_file_begin(&atomic, directory, file_name(score->rules).text))
        return false;
    fprintf(atomic.file, "score %d %d %d\n", score->rating, score->attempted, score->solved);
    for (size_t i = 0; i < progress->seen_count; i++)
        fprintf(atomic.file, "seen %u\n", (unsigned)progress->seen[i]);
    for (size_t i = 0; i < progress->missed_count; i++) {
        const MissedPuzzle *puzzle = &progress->missed[i];
        fprintf(atomic.file, "missed %u %d %d", (unsigned)puzzle->key, puzzle->due,
                puzzle->set_up_count);
        for (int ply = 0; ply < puzzle->moves.count; ply++)
            fprintf(atomic.file, " %d", puzzle->moves.items[ply]);
        fputc('\n', atomic.file);
    }
    return atomic_file_finish(&atomic, WITH_SYNC);
}

// A file that cannot be read is never replaced.
bool puzzle_progress_save(PuzzleProgress *progress, const PuzzleResult *result, size_t most_boards)
{
    char directory[PATH_MAX];
    int lock = path_in_own_data(directory, DIRECTORY_NAME) && path_make_directory(directory)
                   ? directory_lock(directory, LOCK_EX)
                   : -1;
    PuzzleProgress stored;
    bool is_read = lock >= 0 && puzzle_progress_read(&stored, progress->score.rules);
    puzzle_progress_add(progress, result);
    if (is_read) {
        add_unsaved(&stored, progress);
        *progress = stored;
    }
    bool is_saved = is_read && write_file(progress, directory);
    progress->saved = is_saved ? progress->score : progress->saved;
    int cause = errno;
    if (is_saved && most_boards > 0)
        (void)directory_trim(directory, most_boards); // it is tried again with the next result
    if (lock >= 0)
        close(lock);
    errno = cause;
    return is_saved;
}

// False unless file_name gives it.
static bool parse_file_name(const char *name, Rules *rules)
{
    char *end;
    long width = strtol(name, &end, 10);
    long height = strtol(end + (*end == 'x'), &end, 10);
    long in_a_row = strtol(end + (*end == '-'), &end, 10);
    *rules = (Rules){.width = (uint8_t)width,
                     .height = (uint8_t)height,
                     .in_a_row = (uint8_t)in_a_row,
                     .exact = strcmp(end, "-exact") == 0,
                     .renju = strcmp(end, "-renju") == 0};
    return strcmp(name, file_name(*rules).text) == 0 && rules_longer_side(*rules) <= WIRE_MAX_SIDE;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return file_compare_names((*a)->d_name, (*b)->d_name);
}

PuzzleScore *puzzle_progress_list(size_t *count)
{
    char directory[PATH_MAX];
    struct dirent **entries = NULL;
    int found = path_in_own_data(directory, DIRECTORY_NAME)
                    ? scandir(directory, &entries, NULL, by_name)
                    : 0;
    PuzzleScore *scores = calloc(found > 0 ? (size_t)found : 1, sizeof *scores);
    *count = 0;
    for (int i = 0; i < found; i++) {
        Rules rules;
        PuzzleProgress progress;
        if (scores && parse_file_name(entries[i]->d_name, &rules) &&
            puzzle_progress_read(&progress, rules) && progress.score.attempted > 0)
            scores[(*count)++] = progress.score;
        free(entries[i]);
    }
    free(entries);
    return scores;
}
