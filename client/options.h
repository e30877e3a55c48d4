// The client's command line. Texts point into argv or the environment.
#pragma once

#include "address.h"
#include "flags.h"
#include "game/snapshot.h"
#include "records/record_reader.h"
#include "text/phrase.h"

typedef enum {
    COMMAND_PLAY,
    COMMAND_HOST,
    COMMAND_TOGETHER,
    COMMAND_JOIN,
    COMMAND_WATCH,
    COMMAND_RESUME,
    COMMAND_HISTORY,
    COMMAND_REVIEW,
    COMMAND_ANALYZE,
    COMMAND_PRACTICE,
    COMMAND_EXPORT,
    COMMAND_LIST,
    COMMAND_STATUS,
    COMMAND_REMOVE,
} Command;

typedef enum { ADDRESS_NONE, ADDRESS_FROM_ENVIRONMENT, ADDRESS_FROM_FLAG } AddressSource;

typedef struct {
    Command command;
    bool only_prints;   // the command prints its answer and ends, so it needs no full screen
    bool is_attended;   // a person at a terminal plays, and decides how long to wait
    bool starts_daemon; // it may start the user's own, if none answers
    uint64_t game_id;   // 0: none was given
    Code code;          // given instead of the id
    Setup setup;
    bool board_given; // by any flag about the board or its rules
    bool level_given;
    AddressSource address_source;
    Address address;
    const char *speaks_for; // NULL, or the IP address of the visitor that this is run for
    char name[NAME_MAX_SIZE + 1];
    bool is_name_given;
    bool flip;
    bool plain;
    bool brief;
    bool json;
    bool no_bell;
    size_t most_saved_seats;  // 0: no limit
    size_t most_saved_rounds; // likewise
    Phrase warning;           // of flags that have no effect; options_parse has printed it

    int win_in; // of puzzles; 0: it varies
    bool defend;

    // What `review`, `analyze`, `practice` or `export` is about.
    bool reads_record;      // for the first three; `analyze` and `practice` need none
    uint64_t round_number;  // as in `history`
    const char *source;     // instead of that: a file's name, or the moves themselves
    const char *file;       // `source`, if this user may open it; "-" is standard input
    uint64_t game_in_file;  // 0: none was chosen
    Rules given_rules;      // zeros where the flags say nothing
    const Record *record;   // to review, once it has been read
    RecordReader *problems; // NULL, or the rest of a file whose first game is a problem
} Options;

// Whether the player has yet to say who goes first, before the command can run.
static inline bool options_leave_first_open(const Options *options)
{
    return options->command == COMMAND_PLAY && options->setup.first == FIRST_ASK;
}

// Whether the command is about a record, the analysis board or puzzles, and so about no game.
static inline bool options_study(const Options *options)
{
    return options->command == COMMAND_REVIEW || options->command == COMMAND_ANALYZE ||
           options->command == COMMAND_PRACTICE;
}

// Whether only one daemon may be asked, wherever the saved seats lead.
static inline bool options_name_daemon(const Options *options)
{
    return options->address_source == ADDRESS_FROM_FLAG;
}

// In a visit it knows only what is open to visitors.
//
// Also chooses the language, which a flag can decide. Returns false if the program is done, after
// --help, --version or an error that it has printed, and is to exit with `*status`.
bool options_parse(char **argv, Options *options, int *status);
