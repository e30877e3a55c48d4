#include "records/last_choices.h"

#include "paths.h"
#include "records/files.h"
#include "text.h"

#include <stdio.h>
#include <string.h>

#define FILE_NAME "choices"

enum { LINE_SIZE = 128 };

static bool parse_number(char **line, int least, int most, int *number)
{
    const char *word = strsep(line, " ");
    uint64_t value = 0;
    bool valid = word && text_to_number(word, (uint64_t)most, &value);
    *number = (int)value;
    return valid && *number >= least;
}

static void read_board(char *line, Rules *rules)
{
    Rules read = {0};
    if (!parse_number(&line, WIRE_MIN_SIDE, WIRE_MAX_SIDE, &read.width) ||
        !parse_number(&line, WIRE_MIN_SIDE, WIRE_MAX_SIDE, &read.height) ||
        !parse_number(&line, WIRE_MIN_SIDE, rules_longer_side(read), &read.in_a_row))
        return;
    const char *rule = line ? strsep(&line, " ") : "";
    read.renju = strcmp(rule, "renju") == 0 && rules_are_gomoku(read);
    read.exact = strcmp(rule, "exact") == 0;
    *rules = read;
}

static void read_line(char *line, LastChoices *choices)
{
    const char *key = strsep(&line, " ");
    int level;
    if (strcmp(key, "board") == 0)
        read_board(line, &choices->rules);
    else if (strcmp(key, "level") == 0 && parse_number(&line, LEVEL_EASY, LEVEL_MASTER, &level))
        choices->level = (Level)level;
}

LastChoices last_choices_read(LastChoices choices)
{
    char path[PATH_MAX];
    FILE *file = path_in_own_state(path, FILE_NAME) ? file_open_ordinary(path) : NULL;
    if (!file)
        return choices;
    for (char line[LINE_SIZE]; file_read_line(file, line, sizeof line);)
        read_line(line, &choices);
    fclose(file);
    return choices;
}

void last_choices_write(LastChoices choices)
{
    char directory[PATH_MAX];
    AtomicFile atomic;
    if (!path_of_own_state(directory) || !atomic_file_begin(&atomic, directory, FILE_NAME))
        return;
    Rules rules = choices.rules;
    const char *usual = rules.renju ? "renju" : "plain";
    fprintf(atomic.file, "board %d %d %d %s\nlevel %d\n", rules.width, rules.height, rules.in_a_row,
            rules.exact ? "exact" : usual, (int)choices.level);
    (void)atomic_file_finish(&atomic, WITHOUT_SYNC); // a key must not wait for the disk
}
