// Command lines. One table gives a program its parser, its errors and its --help.
// Texts point into argv, which the caller keeps alive.
//
// Not getopt_long: it takes abbreviations, so that every new flag could break someone's script.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EXIT_USAGE = 2, TEXT_LIST_MAX = 32, FLAG_MESSAGE_SIZE = 512 };

typedef struct {
    int count;
    const char *items[TEXT_LIST_MAX];
} TextList;

// Each kind names the type of the field that it fills.
typedef enum {
    FLAG_SWITCH, // bool
    FLAG_TEXT,   // const char *
    FLAG_LIST,   // TextList: the flag may be repeated
    FLAG_NUMBER, // uint64_t, from min to max
    FLAG_CHOICE, // int: the value's place in "a|b|c", from 1
} FlagKind;

typedef struct {
    const char *name; // NULL ends the table
    const char *value;
    FlagKind kind;
    size_t offset; // of the field
    const char *help;
    uint64_t min;
    uint64_t max;
} Flag;

typedef struct {
    enum { FLAG_FINE, FLAG_UNKNOWN, FLAG_NO_VALUE, FLAG_BAD_VALUE, FLAG_TOO_MANY } fault;
    const Flag *flag;
    const char *text;
} FlagError;

// Fills `options`, and `words` with what is not a flag. It reads on after an error and returns
// the first, because a later flag may decide the language to explain it in.
FlagError flags_parse(const Flag *flags, char **argv, void *options, TextList *words);

// Whether the flag's field of `options` is other than zero.
bool flag_is_set(const Flag *flag, const void *options);

void flags_explain(FlagError error, char message[static FLAG_MESSAGE_SIZE]);

// Prints one entry of --help, or one for each flag, to standard output.
void flags_print_entry(const char *name, const char *value, const char *help);
void flags_print_help(const Flag *flags);
