// An input is the command that a visitor gives ssh. Whatever it is, the options that come of it
// name no daemon, no file and nothing of an operator's.
#include "fuzz.h"

#include "options.h"
#include "ssh/ssh_env.h"
#include "text.h"
#include "text/permissions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Or the help and the refusals would bury libFuzzer's own lines.
static bool parse_silently(char **argv, Options *options)
{
    FILE *output = stdout;
    FILE *errors = stderr;
    FILE *nowhere = fopen("/dev/null", "we");
    REQUIRE(nowhere != NULL);
    stdout = stderr = nowhere;
    int status;
    bool accepted = options_parse(argv, options, &status);
    stdout = output;
    stderr = errors;
    fclose(nowhere);
    return accepted;
}

// Words that are quoted and joined come apart as they were.
static void check_quoted_form(const CommandLine *line)
{
    char quoted[4 * COMMAND_LINE_MAX_SIZE] = "";
    size_t length = 0;
    for (char *const *word = line->argv + 1; *word; word++) {
        for (const char *at = *word; *at; at++) {
            quoted[length++] = '\\';
            quoted[length++] = *at;
        }
        text_format(quoted + length, sizeof quoted - length, "'' ");
        length += strlen(quoted + length);
    }
    CommandLine again;
    REQUIRE((command_line_split(&again, quoted) == NULL) == (length <= COMMAND_LINE_MAX_SIZE));
    for (int i = 1; length <= COMMAND_LINE_MAX_SIZE && (line->argv[i] || again.argv[i]); i++)
        REQUIRE(line->argv[i] && again.argv[i] && strcmp(line->argv[i], again.argv[i]) == 0);
}

static void check_options(const Options *options)
{
    REQUIRE(options->address_source == ADDRESS_NONE);
    REQUIRE(options->command != COMMAND_REMOVE);
    REQUIRE(!options->file || strcmp(options->file, "-") == 0);
    REQUIRE(text_is_valid_name(options->name));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    REQUIRE(unsetenv("TICTACTOE_ADDRESS") == 0);
    permissions_restrict(ALLOW_RESUME);
    char *text = input_copy_text((Input){data, size});
    CommandLine line;
    if (command_line_split(&line, text) == NULL) {
        check_quoted_form(&line);
        Options options;
        if (parse_silently(line.argv, &options))
            check_options(&options);
    }
    free(text);
    return 0;
}
