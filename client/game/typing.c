#include "game/typing.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_ENTRY = 64, // bytes, with each run of spaces as one
    FAR_OFF_BOARD = 1000,
    SHORTEST_CODE = 8, // letters and digits
    MINUTE_MS = 60000,
    DAY_MS = 24 * 60 * MINUTE_MS,
    BYTE_ORDER_MARK = 0xFEFF,
};

// Both languages are always understood, so that a script works in any locale.
static const struct {
    TypedKind kind;
    const char *spellings[5];
} ANSWERS[] = {
    {TYPED_ME, {"me", "m", "我", "我先下"}},
    {TYPED_COMPUTER, {"computer", "c", "机器", "机器先下", "电脑"}},
    {TYPED_RANDOM, {"random", "r", "随机"}},
    {TYPED_YES, {"yes", "y", "是"}},
    {TYPED_NO, {"no", "n", "否"}},
};

static bool is_blank(uint32_t character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n' ||
           character == BYTE_ORDER_MARK;
}

// Copies the line in plain forms, with single spaces between words. False if it is too long.
static bool normalize(const char *line, char entry[static LONGEST_ENTRY])
{
    const char *gap = "";
    bool fits = true;
    entry[0] = '\0';
    while (*line && fits) {
        const char *start = line;
        uint32_t character = text_fold(text_next(&line));
        if (is_blank(character)) {
            gap = *entry ? " " : "";
            continue;
        }
        fits = character <= '~'
                   ? text_append(entry, LONGEST_ENTRY, "%s%c", gap, (char)character)
                   : text_append(entry, LONGEST_ENTRY, "%s%.*s", gap, (int)(line - start), start);
        gap = "";
    }
    return fits;
}

static bool consume_number(const char **text, int *number)
{
    const char *start = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text)
        if (*number < FAR_OFF_BOARD)
            *number = *number * 10 + (**text - '0');
    return *text != start;
}

static bool consume_letter(const char **text, int *number)
{
    if (**text < 'a' || **text > 'z')
        return false;
    *number = *(*text)++ - 'a' + 1;
    return true;
}

static void skip_separator(const char **text)
{
    *text += **text == ' ';
    *text += **text == ',';
    *text += **text == ' ';
}

// "b2", "2b" or "2,2". Both count from 1.
static bool read_coordinates(const char *text, int *row, int *column)
{
    bool column_first = consume_letter(&text, column);
    if (!column_first && !consume_number(&text, row))
        return false;
    skip_separator(&text);
    if (column_first)
        return consume_number(&text, row) && !*text;
    return (consume_letter(&text, column) || consume_number(&text, column)) && !*text;
}

static Typed read_cell(const char *entry, Rules rules)
{
    if (rules_have_digits(rules) && entry[0] >= '1' && entry[0] <= '9' && !entry[1])
        return (Typed){.kind = TYPED_CELL, .cell = entry[0] - '1'};
    int row = 0;
    int column = 0;
    if (!read_coordinates(entry, &row, &column))
        return (Typed){.kind = TYPED_NONSENSE, .cell = NO_CELL};
    if (row < 1 || row > rules.height || column < 1 || column > rules.width)
        return (Typed){.kind = TYPED_OFF_BOARD, .cell = NO_CELL};
    return (Typed){.kind = TYPED_CELL, .cell = (row - 1) * rules.width + column - 1};
}

// The value of a verb's argument, or 0 if `text` is none.
static int read_argument(const char *text, Argument argument, Rules rules)
{
    int number = 0;
    skip_separator(&text);
    if (argument == ARGUMENT_LEVEL)
        return level_read(text) == LEVEL_UNKNOWN ? 0 : (int)level_read(text);
    if (argument == ARGUMENT_CELL)
        return read_cell(text, rules).cell + 1;
    if (argument == ARGUMENT_SIDE)
        return strcmp(text, "x") == 0 ? MARK_X : strcmp(text, "o") == 0 ? MARK_O : MARK_NONE;
    bool found = consume_number(&text, &number) ||
                 (argument == ARGUMENT_COLUMN && consume_letter(&text, &number));
    return found && !*text ? number : 0;
}

// "row 8", which also goes without the space. With a wrong argument it is still that verb, so that
// the answer can say what it takes. A move's number is optional, so a wrong one must not pass.
static bool read_verb(const char *rest, Argument argument, Rules rules, int *value)
{
    int number = *rest && argument != ARGUMENT_NONE ? read_argument(rest, argument, rules) : 0;
    if (*rest && number == 0 && (*rest != ' ' || argument <= ARGUMENT_MOVE_NUMBER))
        return false;
    *value = number;
    return true;
}

bool typing_read_verb(const char *line, const char *words, Argument argument, Rules rules,
                      int *value)
{
    char entry[LONGEST_ENTRY];
    if (!normalize(line, entry))
        return false;
    while (*words) {
        size_t length = strcspn(words, " ");
        if (strncmp(entry, words, length) == 0 && read_verb(entry + length, argument, rules, value))
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

Typed typing_read(const char *line, Rules rules)
{
    char entry[LONGEST_ENTRY];
    if (!normalize(line, entry))
        return (Typed){.kind = TYPED_NONSENSE, .cell = NO_CELL};
    if (!*entry)
        return (Typed){.kind = TYPED_NOTHING, .cell = NO_CELL};
    for (size_t row = 0; row < COUNT_OF(ANSWERS); row++)
        for (size_t i = 0; i < COUNT_OF(ANSWERS->spellings) && ANSWERS[row].spellings[i]; i++)
            if (strcmp(entry, ANSWERS[row].spellings[i]) == 0)
                return (Typed){.kind = ANSWERS[row].kind, .cell = NO_CELL};
    return read_cell(entry, rules);
}

bool typing_read_code(const char *line, Code *code)
{
    char entry[LONGEST_ENTRY];
    if (!normalize(line, entry) || *entry < 'a' || *entry > 'z' || strlen(entry) >= CODE_SIZE)
        return false;
    Code read = {""};
    int symbols = 0;
    for (int i = 0; entry[i]; i++) {
        if (entry[i] >= 'a' && entry[i] <= 'z')
            read.text[i] = (char)(entry[i] - 'a' + 'A');
        else if (entry[i] >= '0' && entry[i] <= '9')
            read.text[i] = entry[i];
        else if (entry[i] == ' ' || entry[i] == '-')
            read.text[i] = '-';
        else
            return false;
        symbols += read.text[i] != '-';
    }
    if (symbols >= SHORTEST_CODE)
        *code = read;
    return symbols >= SHORTEST_CODE;
}

// strtod alone would also read signs, exponents and "nan".
static bool consume_duration(const char **text, int unit_ms, uint32_t *ms)
{
    const char *start = *text;
    char *end = NULL;
    double value = strtod(start, &end) * unit_ms;
    *text += strspn(start, "0123456789.");
    bool is_valid = end != start && end == *text && value <= (double)DAY_MS;
    *ms = is_valid ? (uint32_t)lround(value) : 0;
    return is_valid;
}

bool typing_read_clock(const char *line, Clock *clock)
{
    char entry[LONGEST_ENTRY];
    const char *text = entry;
    *clock = (Clock){0};
    if (!normalize(line, entry) || !consume_duration(&text, MINUTE_MS, &clock->base_ms))
        return false;
    if (*text == '+') {
        text++;
        if (!consume_duration(&text, 1000, &clock->increment_ms))
            return false;
    }
    return !*text && clock->base_ms > 0;
}
