// Cuts what a visitor sent as a command into words, with no shell. Quotes and backslashes keep
// spaces in a word, as they do in a shell; no other character means anything.
#pragma once

enum { COMMAND_LINE_MAX_SIZE = 2048, COMMAND_LINE_MAX_WORDS = 40 };

// `argv` is like main's. It points into `text`, so the value must not be copied.
typedef struct {
    char text[COMMAND_LINE_MAX_SIZE + 1];
    char *argv[COMMAND_LINE_MAX_WORDS + 2];
} CommandLine;

// Returns NULL, or what is wrong with `sent`, which is yet to be translated.
const char *command_line_split(CommandLine *line, const char *sent);
