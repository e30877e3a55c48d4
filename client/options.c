#include "options.h"

#include "game/typing.h"
#include "open_to_visitors.h"
#include "opening.h"
#include "text/invocation.h"
#include "text/language.h"
#include "text/phrase.h"
#include "unused_flags.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The flags as they were given.
typedef struct {
    const char *connect;
    int first;
    const char *level;
    const char *board;
    uint64_t in_a_row;
    bool exact;
    const char *opening;
    const char *clock;
    bool is_private;
    uint64_t seed;
    const char *name;
    bool no_bell;
    uint64_t game;
    bool json;
    bool flip;
    bool plain;
    bool brief;
    bool ascii;
    bool help;
    bool version;
} Given;

#define LEVEL_VALUES "easy|classic|hard|master|1..12"
#define FIELD(name) .offset = offsetof(Given, name)

static const Flag FLAGS[] = {
    {"--connect", "ADDRESS", FLAG_TEXT, FIELD(connect),
     N_("the daemon: HOST[:PORT] or a socket's path")},
    {"--first", "me|computer|opponent|random", FLAG_CHOICE, FIELD(first),
     N_("who plays X and so moves first")},
    {"--level", LEVEL_VALUES, FLAG_TEXT, FIELD(level),
     N_("how well the computer plays (default: classic)")},
    {"--board", "N|WxH|gomoku", FLAG_TEXT, FIELD(board),
     N_("3 to 19 cells a side (default: 3); gomoku is 15")},
    {"--in-a-row", "K", FLAG_NUMBER, FIELD(in_a_row),
     N_("marks that win (default: shorter side, at most 5)"), WIRE_MIN_SIDE, WIRE_MAX_SIDE},
    {"--exact", NULL, FLAG_SWITCH, FIELD(exact), N_("a longer line does not win")},
    {"--opening", "MOVES", FLAG_TEXT, FIELD(opening),
     N_("cells already played, X first, as in \"b2 a1\"")},
    {"--clock", "M+S", FLAG_TEXT, FIELD(clock), N_("minutes for each person, plus seconds a move")},
    {"--private", NULL, FLAG_SWITCH, FIELD(is_private),
     N_("only those who have its code can find the game")},
    {"--game", "K", FLAG_NUMBER, FIELD(game), N_("which game of a file to review"), 1, INT32_MAX},
    {"--seed", "N", FLAG_NUMBER, FIELD(seed), N_("makes the computer's choices repeatable"), 0,
     UINT64_MAX},
    {"--name", "NAME", FLAG_TEXT, FIELD(name), N_("the name that others see")},
    {"--no-bell", NULL, FLAG_SWITCH, FIELD(no_bell), N_("do not ring when it is your turn")},
    {"--json", NULL, FLAG_SWITCH, FIELD(json),
     N_("print JSON, for status, list, history and review")},
    {"--flip", NULL, FLAG_SWITCH, FIELD(flip), N_("draw row 1 at the bottom")},
    {"--plain", NULL, FLAG_SWITCH, FIELD(plain), N_("line mode, for screen readers and scripts")},
    {"--brief", NULL, FLAG_SWITCH, FIELD(brief),
     N_("line mode that prints the board only when asked")},
    {"--ascii", NULL, FLAG_SWITCH, FIELD(ascii), N_("print 7-bit text only")},
    {"--help", NULL, FLAG_SWITCH, FIELD(help), N_("show this help")},
    {"--version", NULL, FLAG_SWITCH, FIELD(version), N_("show the version")},
    {0},
};

// By the place in --first's choices.
static const First FIRSTS[] = {FIRST_ASK, FIRST_ME, FIRST_OPPONENT, FIRST_OPPONENT, FIRST_RANDOM};

enum { USES_DAEMON = 0, STARTS_DAEMON = 1, ONLY_PRINTS = 2 };

static const struct {
    const char *name;
    const char *id; // NULL if it takes none; in brackets if it may be left out
    const char *help;
    unsigned manner;
} COMMANDS[] = {
    [COMMAND_PLAY] = {"play", NULL, N_("play against the computer (the default)"), STARTS_DAEMON},
    [COMMAND_HOST] = {"host", NULL, N_("open a game for another person"), STARTS_DAEMON},
    [COMMAND_TOGETHER] = {"together", NULL, N_("two people take turns at this keyboard"),
                          STARTS_DAEMON},
    [COMMAND_JOIN] = {"join", "[ID|CODE]", N_("join a game, or the one that has waited longest"),
                      USES_DAEMON},
    [COMMAND_WATCH] = {"watch", "ID|CODE", N_("follow a game"), USES_DAEMON},
    [COMMAND_RESUME] = {"resume", "[ID]", N_("go on with a game, or your newest unfinished one"),
                        STARTS_DAEMON},
    [COMMAND_HISTORY] = {"history", NULL,
                         N_("list unfinished games, finished rounds and the score"),
                         ONLY_PRINTS | STARTS_DAEMON},
    [COMMAND_REVIEW] = {"review", "[N|FILE|-]",
                        N_("review a finished round, or a record in a file"), STARTS_DAEMON},
    [COMMAND_EXPORT] = {"export", "[N]", N_("print a finished round as SGF"), ONLY_PRINTS},
    [COMMAND_LIST] = {"list", NULL, N_("show the waiting and running games"), ONLY_PRINTS},
    [COMMAND_STATUS] = {"status", NULL, N_("show the daemon's figures"), ONLY_PRINTS},
    [COMMAND_REMOVE] = {"remove", "ID", N_("for the operator: end and delete a game"), ONLY_PRINTS},
};

static bool is_available(const char *name)
{
    return invocation_allows(ALLOW_ANY_COMMAND) || is_open_to_visitors(name);
}

// The parser never learns of a flag that is closed to this user.
static void list_available_flags(Flag available[static COUNT_OF(FLAGS)])
{
    for (const Flag *flag = FLAGS; flag->name; flag++)
        if (is_available(flag->name))
            *available++ = *flag;
    *available = (Flag){0};
}

static void print_help(const Flag *available)
{
    printf(_("Usage: %s [COMMAND] [FLAGS]"), invocation());
    printf("\n\n%s\n", _("Commands:"));
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (is_available(COMMANDS[i].name))
            flags_print_entry(COMMANDS[i].name, COMMANDS[i].id, COMMANDS[i].help);
    if (is_available("visit"))
        flags_print_entry("visit", "[VISITOR]", N_("what sshd runs for a visitor"));
    printf("\n%s\n", _("Flags:"));
    flags_print_help(available);
    printf("\n%s\n",
           !invocation_allows(ALLOW_ANY_COMMAND)
               ? _("Flags go after a command, or ssh takes them for its own.")
               : _("Without --connect it uses $TICTACTOE_ADDRESS, else the system's daemon,\n"
                   "else your own, which it starts when needed."));
}

static bool reject_for_visitor(const char *word)
{
    return invocation_reject(
        phrase(_("a visitor cannot use '%s'; for what you can, run: %s play --help"), word,
               invocation_piped()));
}

// A code that is read aloud may be typed as several words.
static bool read_code(const TextList *words, Code *code)
{
    Phrase typed = {""};
    for (int i = 1; i < words->count; i++)
        phrase_add(&typed, " ", words->items[i]);
    return typing_read_code(typed.text, code);
}

// A name of digits only is a round's number; ./7 is a file.
static bool read_round(const char *word, Options *options)
{
    bool is_number = word[strspn(word, "0123456789")] == '\0';
    if (options->command == COMMAND_REVIEW && !is_number) {
        options->file = word;
        return invocation_allows(ALLOW_ANY_COMMAND) || strcmp(word, "-") == 0 ||
               reject_for_visitor(word);
    }
    return (text_to_number(word, UINT64_MAX, &options->round_number) &&
            options->round_number > 0) ||
           invocation_reject(phrase(
               _("a round's number counts from 1, as history shows it; '%s' is none"), word));
}

static bool read_command(const TextList *words, Options *options)
{
    if (words->count == 0)
        return true;
    if (!is_available(words->items[0]))
        return reject_for_visitor(words->items[0]);
    if (strcmp(words->items[0], "visit") == 0) // main takes a well-formed one
        return invocation_reject(phrase("%s", _("visit takes one VISITOR at most, and no flags")));
    size_t found = 0;
    while (strcmp(COMMANDS[found].name, words->items[0]) != 0)
        if (++found == COUNT_OF(COMMANDS))
            return invocation_reject(
                phrase(_("unknown command '%s'; --help lists the commands"), words->items[0]));
    options->command = (Command)found;

    const char *id = COMMANDS[found].id;
    bool takes_code = id && strstr(id, "CODE");
    if (takes_code && read_code(words, &options->code))
        return true;
    int most = id ? 2 : 1;
    if (words->count > most)
        return invocation_reject(phrase(_("too many arguments, from '%s' on"), words->items[most]));
    if (words->count == 2 && (found == COMMAND_REVIEW || found == COMMAND_EXPORT))
        return read_round(words->items[1], options);
    if (words->count == 1 && id && *id != '[')
        return invocation_reject(phrase(_("%s needs a game's id; '%s list' shows them"),
                                        COMMANDS[found].name, invocation()));
    if (words->count == 2 &&
        !(text_to_number(words->items[1], UINT64_MAX, &options->game_id) && options->game_id > 0))
        return invocation_reject(phrase(
            takes_code
                ? _("a game's id is a number from 1, and a code looks like K7MQ4-XW2RC, not '%s'")
                : _("a game's id is a number from 1, not '%s'"),
            words->items[1]));
    return true;
}

static bool read_address(const char *text, Options *options)
{
    AddressSource source = text ? ADDRESS_FROM_FLAG : ADDRESS_FROM_ENVIRONMENT;
    if (!text) {
        text = getenv("TICTACTOE_ADDRESS");
        if (!text || !*text)
            return true;
    }
    options->address_source = source;
    const char *fault = address_parse(text, &options->address);
    return !fault || invocation_reject(phrase(_("cannot use the address '%s': %s"), text, fault));
}

static bool read_name(const char *name, Options *options)
{
    if (name && !text_is_valid_name(name))
        return invocation_reject(phrase(
            _("--name takes up to %d bytes of UTF-8 without control characters"), NAME_MAX_SIZE));
    options->is_name_given = name != NULL;
    if (!name) {
        const struct passwd *user = getpwuid(getuid());
        name = user && text_is_valid_name(user->pw_name) ? user->pw_name : "";
    }
    return text_format(options->name, sizeof options->name, "%s", name);
}

static bool read_side(const char *text, int *side)
{
    uint64_t number = 0;
    bool valid = text_to_number(text, WIRE_MAX_SIDE, &number) && number >= WIRE_MIN_SIDE;
    *side = (int)number;
    return valid;
}

static bool read_size(const char *text, Rules *rules)
{
    if (strcmp(text, "gomoku") == 0) {
        rules->width = rules->height = GOMOKU_SIDE;
        return true;
    }
    size_t length = strcspn(text, "xX");
    return read_side(phrase("%.*s", (int)length, text).text, &rules->width) &&
           read_side(text[length] ? text + length + 1 : text, &rules->height);
}

// Leaves zeros for what the flags do not say.
static bool read_given_rules(const Given *given, Rules *rules)
{
    *rules = (Rules){.in_a_row = (int)given->in_a_row, .exact = given->exact};
    return !given->board || read_size(given->board, rules) ||
           invocation_reject(
               phrase(_("--board takes N, WxH or gomoku, with sides from %d to %d, not '%s'"),
                      WIRE_MIN_SIDE, WIRE_MAX_SIDE, given->board));
}

static bool read_opening(const char *text, Setup *setup)
{
    Phrase fault = opening_read(text, &setup->rules, &setup->opening);
    return !*fault.text || invocation_reject(phrase(_("--opening: %s"), fault.text));
}

static bool complete_rules(Rules *rules)
{
    if (rules->width == 0)
        rules->width = rules->height = SMALL_SIDE;
    if (rules->in_a_row == 0)
        rules->in_a_row = rules_default_line(*rules);
    return rules->in_a_row <= rules_longer_side(*rules) ||
           invocation_reject(
               phrase(_("--in-a-row takes a number from %d to %d on this board, not %d"),
                      WIRE_MIN_SIDE, rules_longer_side(*rules), rules->in_a_row));
}

static bool read_board(const Given *given, Options *options)
{
    Setup *setup = &options->setup;
    if (!read_given_rules(given, &options->given_rules))
        return false;
    if (options->command != COMMAND_REVIEW) // a record has rules of its own to fit the flags to
        setup->rules = options->given_rules;
    return read_opening(given->opening, setup) && complete_rules(&setup->rules);
}

static bool read_record_flags(const Given *given, Options *options)
{
    options->json = given->json;
    options->only_prints |= given->json && options->command == COMMAND_REVIEW;
    if (options->json && options->only_prints)
        language_spare_names();
    options->game_in_file = given->game;
    return given->game == 0 || options->file || options->command != COMMAND_REVIEW ||
           invocation_reject(phrase(
               "%s", _("--game chooses among the games of a file, as in: review FILE --game 2")));
}

static bool read_clock(const char *text, Clock *clock)
{
    return !text || typing_read_clock(text, clock) ||
           invocation_reject(
               phrase(_("--clock takes minutes and seconds a move, as in 3+2 or 0.5+0, each up "
                        "to a day, not '%s'"),
                      text));
}

static bool read_level(const char *text, Level *level)
{
    *level = text ? level_read(text) : LEVEL_CLASSIC;
    return *level != LEVEL_UNKNOWN ||
           invocation_reject(phrase(_("%s takes %s, not '%s'"), "--level", LEVEL_VALUES, text));
}

static bool read_setup(const Given *given, Options *options)
{
    Setup *setup = &options->setup;
    setup->against_person = options->command == COMMAND_HOST;
    setup->first = FIRSTS[given->first];
    setup->is_private = given->is_private;
    setup->seed = given->seed;
    options->level_given = given->level != NULL;
    options->board_given = given->board || given->in_a_row || given->exact || *given->opening;
    return read_level(given->level, &setup->level) && read_clock(given->clock, &setup->clock) &&
           read_board(given, options);
}

bool options_parse(char **argv, Options *options, int *status)
{
    Given given = {.opening = ""};
    TextList words;
    Flag available[COUNT_OF(FLAGS)];
    list_available_flags(available);
    FlagError error = flags_parse(available, argv, &given, &words);
    language_choose(given.ascii);

    *status = EXIT_USAGE;
    if (error.fault == FLAG_UNKNOWN && !invocation_allows(ALLOW_ANY_COMMAND))
        return reject_for_visitor(error.text);
    if (error.fault != FLAG_FINE) {
        Phrase reason;
        flags_explain(error, reason.text);
        return invocation_reject(reason);
    }
    if (given.help || given.version) {
        if (given.help)
            print_help(available);
        else
            puts("tictactoe " VERSION);
        *status = EXIT_SUCCESS;
        return false;
    }
    *options = (Options){.round_number = 1,
                         .bell = !given.no_bell,
                         .flip = given.flip,
                         .brief = given.brief,
                         .plain = given.brief || given.plain};
    if (!read_command(&words, options))
        return false;
    options->only_prints = COMMANDS[options->command].manner & ONLY_PRINTS;
    options->starts_daemon = COMMANDS[options->command].manner & STARTS_DAEMON;
    if (!read_address(given.connect, options) || !read_name(given.name, options) ||
        !read_setup(&given, options) || !read_record_flags(&given, options))
        return false;
    options->warning = unused_flags_warning(available, argv, COMMANDS[options->command].name);
    if (*options->warning.text)
        fprintf(stderr, "%s\n", options->warning.text);
    return true;
}
