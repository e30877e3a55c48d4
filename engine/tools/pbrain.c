// pbrain-tictactoe: master, for a manager that speaks the Gomocup protocol. It reads a command from
// each line of standard input, and answers on standard output. A refused command changes nothing.
#include "brain.h"
#include "clock.h"
#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LINE_SIZE = 256, MOST_NUMBERS = 3 };

#define BLANKS " \t"
#define NUMBER_MAX (INT64_C(1) << 48) // larger ones are as good, and could overflow

// A handler prints its answer and returns NULL, or returns why it refuses.
typedef const char *Handler(Brain *brain, const char *arguments);

// Skips empty lines, which may end in CR, LF or both. A line that is too long is cut.
static bool read_line(char line[static LINE_SIZE])
{
    size_t length = 0;
    for (int byte; (byte = getchar()) != EOF;) {
        bool ends = byte == '\r' || byte == '\n';
        if (ends && length > 0)
            break;
        if (!ends && length < LINE_SIZE - 1 && (length > 0 || !strchr(BLANKS, byte)))
            line[length++] = (char)byte;
    }
    line[length] = '\0';
    return length > 0;
}

// What follows `word`, if the line starts with it in any case; otherwise NULL.
static const char *after_word(const char *line, const char *word)
{
    size_t length = strcspn(line, BLANKS);
    if (length != strlen(word) || strncasecmp(line, word, length) != 0)
        return NULL;
    return line + length + strspn(line + length, BLANKS);
}

// Whether `text` is just `count` numbers with commas between.
static bool read_numbers(const char *text, int count, int64_t *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end;
        int64_t number = strtoll(text, &end, 10);
        numbers[i] = number > NUMBER_MAX ? NUMBER_MAX : number < -NUMBER_MAX ? -NUMBER_MAX : number;
        const char *next = end + strspn(end, BLANKS);
        if (end == text || *next != (i + 1 < count ? ',' : '\0'))
            return false;
        text = next + 1;
    }
    return true;
}

static const char *confirm(const char *fault)
{
    if (fault == NULL)
        puts("OK");
    return fault;
}

static const char *start(Brain *brain, const char *arguments)
{
    int64_t side;
    if (!read_numbers(arguments, 1, &side))
        return "START takes a size";
    return confirm(brain_start(brain, side, side));
}

static const char *start_rectangle(Brain *brain, const char *arguments)
{
    int64_t sides[2];
    if (!read_numbers(arguments, 2, sides))
        return "RECTSTART takes WIDTH,HEIGHT";
    return confirm(brain_start(brain, sides[0], sides[1]));
}

static const char *restart(Brain *brain, const char *arguments)
{
    (void)arguments;
    return confirm(brain_restart(brain));
}

static const char *begin(Brain *brain, const char *arguments)
{
    (void)arguments;
    int cell;
    const char *fault = brain_move(brain, clock_ms(), &cell);
    if (fault == NULL)
        printf("%d,%d\n", cell % brain->rules.width, cell / brain->rules.width);
    return fault;
}

static const char *turn(Brain *brain, const char *arguments)
{
    int64_t point[2];
    if (!read_numbers(arguments, 2, point))
        return "TURN takes X,Y";
    const char *fault = brain_place(brain, point[0], point[1], STONE_OPPOSING);
    return fault != NULL ? fault : begin(brain, "");
}

static const char *place_listed(Brain *brain, const char *line)
{
    int64_t stone[MOST_NUMBERS];
    if (!read_numbers(line, MOST_NUMBERS, stone) || stone[2] < 1 || stone[2] > STONE_KINDS)
        return "a stone is X,Y,1 for an own one or X,Y,2 for the opponent's";
    return brain_place(brain, stone[0], stone[1], (Stone)(stone[2] - 1));
}

// Reads up to DONE whatever is wrong, so that no stone is taken for a command.
static const char *board(Brain *brain, const char *arguments)
{
    memset(brain->stones, 0, sizeof brain->stones);
    const char *fault = NULL;
    for (char line[LINE_SIZE]; read_line(line);) {
        if (after_word(line, "DONE") != NULL)
            return fault != NULL ? fault : begin(brain, arguments);
        if (fault == NULL)
            fault = place_listed(brain, line);
    }
    return "BOARD must end with DONE";
}

static const char *take_back(Brain *brain, const char *arguments)
{
    int64_t point[2];
    if (!read_numbers(arguments, 2, point))
        return "TAKEBACK takes X,Y";
    return confirm(brain_take_back(brain, point[0], point[1]));
}

static bool read_term(const char *arguments, const char *key, int64_t *term)
{
    const char *value = after_word(arguments, key);
    int64_t number;
    if (value == NULL || !read_numbers(value, 1, &number))
        return false;
    *term = number;
    return true;
}

// The manager expects no answer, so limits that cannot be kept are refused at the next move.
static const char *info(Brain *brain, const char *arguments)
{
    Limits *limits = &brain->limits;
    read_term(arguments, "timeout_turn", &limits->turn_ms);
    if (read_term(arguments, "timeout_match", &limits->match_ms))
        limits->left_ms = limits->match_ms;
    read_term(arguments, "time_left", &limits->left_ms);
    read_term(arguments, "max_memory", &limits->memory);
    read_term(arguments, "rule", &limits->rule);
    return NULL;
}

static const char *about(Brain *brain, const char *arguments)
{
    (void)brain, (void)arguments;
    puts("name=\"tictactoe\", version=\"" VERSION "\"");
    return NULL;
}

static const struct {
    const char *word;
    Handler *handle;
} COMMANDS[] = {
    {"START", start},        {"RECTSTART", start_rectangle},
    {"RESTART", restart},    {"BEGIN", begin},
    {"TURN", turn},          {"BOARD", board},
    {"TAKEBACK", take_back}, {"INFO", info},
    {"ABOUT", about},
};

static void run_command(Brain *brain, const char *line)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const char *arguments = after_word(line, COMMANDS[i].word);
        if (arguments == NULL)
            continue;
        Brain changed = *brain;
        const char *fault = COMMANDS[i].handle(&changed, arguments);
        if (fault != NULL)
            printf("ERROR %s\n", fault);
        else
            *brain = changed;
        return;
    }
    puts("UNKNOWN command");
}

int main(void)
{
    Searcher *searcher = searcher_new();
    if (searcher == NULL) {
        puts("ERROR out of memory");
        return EXIT_FAILURE;
    }
    Brain brain = brain_new(searcher);
    bool is_heard = true;
    for (char line[LINE_SIZE]; is_heard && read_line(line) && after_word(line, "END") == NULL;) {
        run_command(&brain, line);
        is_heard = fflush(stdout) == 0;
    }
    searcher_free(searcher);
    return is_heard && !ferror(stdin) ? EXIT_SUCCESS : EXIT_FAILURE;
}
