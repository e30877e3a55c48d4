// pbrain-tictactoe: master, for a manager that speaks the Gomocup protocol. It reads a command from
// each line of standard input, and answers on standard output. A refused command changes nothing.
// What can fail returns the reason, or NULL.
#include "clock.h"
#include "numbers.h"
#include "searcher.h"
#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LINE_SIZE = 256,
    MOST_NUMBERS = 3,
    FIVE = 5,
    RULE_EXACT = 1,
    RULE_RENJU = 4,
    MEMORY_NEEDED = 32 << 20, // the Searcher, which never grows, and the process around it
    DEFAULT_TURN_MS = 1000,
    MOVES_TO_PLAN_FOR = 15, // always assumed to remain, so the match's time never runs out
    MAX_RESERVE_MS = 30,    // kept back from a turn, for the pipe and the scheduler
    RESERVE_DIVISOR = 4,
};

#define BLANKS " \t"
#define NUMBER_MAX (INT64_C(1) << 48) // larger ones are as good, and could overflow

typedef enum { STONE_OWN, STONE_OPPOSING, STONE_KINDS } Stone;

// The manager may change these at any time. A limit of 0 is none, except for a turn.
typedef struct {
    int64_t turn_ms;
    int64_t match_ms;
    int64_t left_ms; // of the match
    int64_t memory;  // bytes
    int64_t rule;    // Gomocup's bit mask
} Limits;

typedef struct {
    Searcher *searcher;
    Limits limits;
    Rules rules;                  // all 0 until a game starts
    CellList stones[STONE_KINDS]; // in the order given, which need not be that of play
} Brain;

static const char NOT_STARTED[] = "START must come first";

typedef struct {
    int64_t start;
    int64_t allowed_ms;
} Turn;

static const char *new_game(Brain *brain, int64_t width, int64_t height)
{
    if (width < FIVE || width > BOARD_MAX_SIDE || height < FIVE || height > BOARD_MAX_SIDE)
        return "a side of the board must be 5 to 19";
    brain->rules = (Rules){.width = (int)width, .height = (int)height, .in_a_row = FIVE};
    memset(brain->stones, 0, sizeof brain->stones);
    brain->limits.left_ms = brain->limits.match_ms;
    puts("OK");
    return NULL;
}

// Returns the list that holds `cell`, or NULL.
static CellList *find_stone(Brain *brain, int cell, int *index)
{
    for (Stone stone = STONE_OWN; stone < STONE_KINDS; stone++)
        for (*index = 0; *index < brain->stones[stone].count; ++*index)
            if (brain->stones[stone].cells[*index] == cell)
                return &brain->stones[stone];
    return NULL;
}

static const char *place(Brain *brain, int64_t column, int64_t row, Stone stone)
{
    if (brain->rules.width == 0)
        return NOT_STARTED;
    int cell = rules_cell_at(brain->rules, column, row);
    if (cell == NO_CELL)
        return "that cell is off the board";
    int index;
    if (find_stone(brain, cell, &index) != NULL)
        return "that cell is taken";
    cell_list_add(&brain->stones[stone], cell);
    return NULL;
}

static const char *set_up(const Brain *brain, Board *board)
{
    int own = brain->stones[STONE_OWN].count;
    int opposing = brain->stones[STONE_OPPOSING].count;
    if (opposing != own && opposing != own + 1)
        return "the opponent must have as many stones, or one more";
    int count = own + opposing;
    if (count == rules_cell_count(brain->rules))
        return "the board is full";

    uint16_t moves[BOARD_MAX_CELLS];
    for (int i = 0; i < count; i++)
        moves[i] = brain->stones[(count - i) % 2 == 0 ? STONE_OWN : STONE_OPPOSING].cells[i / 2];
    Rules rules = brain->rules;
    rules.exact = brain->limits.rule == RULE_EXACT;
    rules.renju = brain->limits.rule == RULE_RENJU;
    if (!rules_are_valid(rules))
        return "renju is played on 15x15";
    board_restore(board, rules, moves, count);
    return board_has_line(board) || board_is_over(board) ? "the game is over" : NULL;
}

static const char *check_terms(Limits limits)
{
    if (limits.rule != 0 && limits.rule != RULE_EXACT && limits.rule != RULE_RENJU)
        return "the rule must be 0 (five or more), 1 (exactly five) or 4 (renju)";
    if (limits.memory != 0 && limits.memory < MEMORY_NEEDED)
        return "max_memory must be at least 32 MiB";
    return NULL;
}

static int64_t allowed_ms(Limits limits)
{
    int64_t ms = limits.turn_ms;
    if (limits.match_ms > 0)
        ms = at_most(ms, limits.left_ms / MOVES_TO_PLAN_FOR);
    return ms - at_most(MAX_RESERVE_MS, ms / RESERVE_DIVISOR);
}

static bool is_out_of_time(void *context, int percent)
{
    const Turn *turn = context;
    return (clock_ms() - turn->start) * 100 >= turn->allowed_ms * percent;
}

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

static const char *start(Brain *brain, const char *arguments)
{
    int64_t side;
    if (!read_numbers(arguments, 1, &side))
        return "START takes a size";
    return new_game(brain, side, side);
}

static const char *start_rectangle(Brain *brain, const char *arguments)
{
    int64_t sides[2];
    if (!read_numbers(arguments, 2, sides))
        return "RECTSTART takes WIDTH,HEIGHT";
    return new_game(brain, sides[0], sides[1]);
}

static const char *restart(Brain *brain, const char *arguments)
{
    (void)arguments;
    Rules rules = brain->rules;
    return rules.width == 0 ? NOT_STARTED : new_game(brain, rules.width, rules.height);
}

static const char *begin(Brain *brain, const char *arguments)
{
    (void)arguments;
    Turn turn = {clock_ms(), allowed_ms(brain->limits)};
    Board board;
    const char *fault = brain->rules.width == 0 ? NOT_STARTED : check_terms(brain->limits);
    if (fault == NULL)
        fault = set_up(brain, &board);
    if (fault != NULL)
        return fault;

    int cell = searcher_move(brain->searcher, &board, LEVEL_MASTER, (Random){(uint64_t)turn.start},
                             (Budget){UINT64_MAX, is_out_of_time, &turn});
    cell_list_add(&brain->stones[STONE_OWN], cell);
    brain->limits.left_ms -= clock_ms() - turn.start; // not every manager says what is left
    printf("%d,%d\n", cell % brain->rules.width, cell / brain->rules.width);
    return NULL;
}

static const char *turn(Brain *brain, const char *arguments)
{
    int64_t point[2];
    if (!read_numbers(arguments, 2, point))
        return "TURN takes X,Y";
    const char *fault = place(brain, point[0], point[1], STONE_OPPOSING);
    return fault != NULL ? fault : begin(brain, "");
}

static const char *place_listed(Brain *brain, const char *line)
{
    int64_t stone[MOST_NUMBERS];
    if (!read_numbers(line, MOST_NUMBERS, stone) || stone[2] < 1 || stone[2] > STONE_KINDS)
        return "a stone is X,Y,1 for an own one or X,Y,2 for the opponent's";
    return place(brain, stone[0], stone[1], (Stone)(stone[2] - 1));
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
    int index;
    CellList *list = find_stone(brain, rules_cell_at(brain->rules, point[0], point[1]), &index);
    if (list == NULL)
        return "there is no stone in that cell";
    list->count--;
    memmove(&list->cells[index], &list->cells[index + 1],
            (size_t)(list->count - index) * sizeof *list->cells);
    puts("OK");
    return NULL;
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
    Brain brain = {
        .searcher = searcher,
        .limits = {.turn_ms = DEFAULT_TURN_MS, .match_ms = INT32_MAX, .left_ms = INT32_MAX}};
    bool is_heard = true;
    for (char line[LINE_SIZE]; is_heard && read_line(line) && after_word(line, "END") == NULL;) {
        run_command(&brain, line);
        is_heard = fflush(stdout) == 0;
    }
    searcher_free(searcher);
    return is_heard && !ferror(stdin) ? EXIT_SUCCESS : EXIT_FAILURE;
}
