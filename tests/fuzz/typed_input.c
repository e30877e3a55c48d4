// An input is two bytes that choose a board, and then line mode's standard input.
#include "fuzz.h"

#include "game/typing.h"
#include "line/input.h"
#include "words/game.h"

#include <ctype.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int take_side(Input *input)
{
    return WIRE_MIN_SIDE + input_take_byte(input) % (WIRE_MAX_SIDE - WIRE_MIN_SIDE + 1);
}

static void become_standard_input(Input input)
{
    int file = memfd_create("typed", 0);
    REQUIRE(file > STDIN_FILENO && pwrite(file, input.bytes, input.size, 0) == (ssize_t)input.size);
    REQUIRE(dup2(file, STDIN_FILENO) == STDIN_FILENO && close(file) == 0);
}

static size_t count_lines(Input input)
{
    size_t count = 0;
    for (size_t i = 0; i < input.size; i++)
        count += input.bytes[i] == '\n' || input.bytes[i] == '\r' || i == input.size - 1;
    return count;
}

static void require_meaning(const char *line, Rules rules, Typed meant)
{
    Typed typed = typing_read(line, rules);
    REQUIRE(typed.kind == meant.kind && typed.cell == meant.cell);
}

static void check_code_and_clock(const char *line)
{
    enum { DAY_MS = 86400000 };
    Code code;
    Code again;
    if (typing_read_code(line, &code))
        REQUIRE(typing_read_code(code.text, &again) && strcmp(code.text, again.text) == 0);
    Clock clock;
    if (typing_read_clock(line, &clock))
        REQUIRE(clock.base_ms > 0 && clock.base_ms <= DAY_MS && clock.increment_ms <= DAY_MS);
}

static void check_line(const char *line, Rules rules)
{
    check_code_and_clock(line);
    Typed typed = typing_read(line, rules);
    if (typed.kind == TYPED_CELL) {
        REQUIRE(typed.cell >= 0 && typed.cell < rules_cell_count(rules));
        int row = typed.cell / rules.width + 1;
        int column = typed.cell % rules.width + 1;
        require_meaning(phrase("%d,%d", row, column).text, rules, typed);
        require_meaning(words_cell(rules, typed.cell).text, rules, typed);
    }

    char shouted[READER_SIZE + 2];
    REQUIRE(text_format(shouted, sizeof shouted, " %s\t", line));
    for (char *letter = shouted; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    require_meaning(shouted, rules, typed);

    REQUIRE(text_is_sanitized(phrase_sanitized(line).text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {data, size};
    Rules rules = {.in_a_row = WIRE_MIN_SIDE};
    rules.width = take_side(&input);
    rules.height = take_side(&input);
    become_standard_input(input);

    Reader reader = {0};
    size_t lines = 0;
    while (!reader.ended) {
        reader_fill(&reader);
        for (const char *line; (line = reader_remove(&reader, 0)); lines++)
            check_line(line, rules);
    }
    REQUIRE(lines == count_lines(input));
    return 0;
}
