#include "options.h"

#include "game/typing.h"
#include "text/invocation.h"
#include "text/language.h"
#include "text/permissions.h"
#include "version.h"
#include "words/game.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The flags as they were given. Those that need no check go straight to `options`.
typedef struct {
    Options options;
    const char *connect;
    int first;
    const char *level;
    const char *board;
    uint64_t in_a_row;
    bool exact;
    const char *opening;
    const char *clock;
    const char *name;
    const char *language;
    uint64_t win_in;
    bool ascii;
    bool help;
    bool version;
} Given;

#define LEVEL_VALUES "easy|classic|hard|master|1..12"
#define FIELD(name) .offset = offsetof(Given, name)

#define IN(command) (1U << COMMAND_##command)
#define NEW_GAME (IN(PLAY) | IN(HOST) | IN(TOGETHER))
#define STUDY (IN(REVIEW) | IN(ANALYZE) | IN(PRACTICE))
#define ANY (PUBLIC - 1U)

// A public command or flag is open to visitors over SSH. It must not choose or start a daemon, name
// a file, or need an operator. The bit lies above those of the commands and the traits.
enum { PRIVATE = 0, PUBLIC = 1 << 30 };

static const struct {
    unsigned commands; // to which it applies, and PUBLIC
    Flag flag;
} FLAGS[] = {
    {ANY,
     {"--connect", "ADDRESS", FLAG_TEXT, FIELD(connect),
      N_("the daemon: HOST[:PORT] or a socket's path")}},
    {NEW_GAME | PUBLIC,
     {"--first", "me|computer|opponent|random", FLAG_CHOICE, FIELD(first),
      N_("who plays X and so moves first")}},
    {IN(PLAY) | STUDY | PUBLIC,
     {"--level", LEVEL_VALUES, FLAG_TEXT, FIELD(level),
      N_("how well the computer plays (default: classic)")}},
    {NEW_GAME | STUDY | PUBLIC,
     {"--board", "N|WxH|gomoku|renju", FLAG_TEXT, FIELD(board),
      N_("3 to 19 cells a side (default: 3); gomoku and renju are 15")}},
    {NEW_GAME | STUDY | PUBLIC,
     {"--in-a-row", "K", FLAG_NUMBER, FIELD(in_a_row),
      N_("marks that win (default: shorter side, at most 5)"), WIRE_MIN_SIDE, WIRE_MAX_SIDE}},
    {NEW_GAME | STUDY | PUBLIC,
     {"--exact", NULL, FLAG_SWITCH, FIELD(exact), N_("a longer line does not win")}},
    {NEW_GAME | PUBLIC,
     {"--opening", "MOVES|fair", FLAG_TEXT, FIELD(opening),
      N_("cells already played, as in \"b2 a1\"; or a balanced start")}},
    {IN(HOST) | IN(TOGETHER) | PUBLIC,
     {"--clock", "M+S", FLAG_TEXT, FIELD(clock),
      N_("minutes for each person, plus seconds a move")}},
    {IN(HOST) | IN(TOGETHER) | PUBLIC,
     {"--private", NULL, FLAG_SWITCH, FIELD(options.setup.is_private),
      N_("only those who have its code can find the game")}},
    {STUDY | PUBLIC,
     {"--game", "K", FLAG_NUMBER, FIELD(options.game_in_file), N_("which game of a record to take"),
      1, INT32_MAX}},
    {IN(PRACTICE) | PUBLIC,
     {"--win-in", "N", FLAG_NUMBER, FIELD(win_in), N_("puzzles that are won in N of your moves"), 1,
      (WIRE_MAX_CELLS + 1) / 2}},
    {IN(PRACTICE) | PUBLIC,
     {"--defend", NULL, FLAG_SWITCH, FIELD(options.defend),
      N_("puzzles in which you must not lose")}},
    {NEW_GAME | STUDY | PUBLIC,
     {"--seed", "N", FLAG_NUMBER, FIELD(options.setup.seed),
      N_("makes the computer's choices repeatable"), 0, UINT64_MAX}},
    {NEW_GAME | IN(JOIN) | STUDY | PUBLIC,
     {"--name", "NAME", FLAG_TEXT, FIELD(name), N_("the name that others see")}},
    {ANY | PUBLIC,
     {"--no-bell", NULL, FLAG_SWITCH, FIELD(options.no_bell),
      N_("do not ring when it is your turn")}},
    {IN(STATUS) | IN(LIST) | IN(HISTORY) | STUDY | PUBLIC,
     {"--json", NULL, FLAG_SWITCH, FIELD(options.json), N_("print the answer as JSON, and exit")}},
    {ANY | PUBLIC,
     {"--flip", NULL, FLAG_SWITCH, FIELD(options.flip), N_("draw row 1 at the bottom")}},
    {ANY | PUBLIC,
     {"--plain", NULL, FLAG_SWITCH, FIELD(options.plain),
      N_("line mode, for screen readers and scripts")}},
    {ANY | PUBLIC,
     {"--brief", NULL, FLAG_SWITCH, FIELD(options.brief),
      N_("line mode that prints the board only when asked")}},
    {ANY | PUBLIC, {"--ascii", NULL, FLAG_SWITCH, FIELD(ascii), N_("print 7-bit text only")}},
    {ANY | PUBLIC,
     {"--language", LANGUAGE_CODES, FLAG_TEXT, FIELD(language),
      N_("the language, whatever the locale says")}},
    {ANY | PUBLIC, {"--help", NULL, FLAG_SWITCH, FIELD(help), N_("show this help")}},
    {ANY | PUBLIC, {"--version", NULL, FLAG_SWITCH, FIELD(version), N_("show the version")}},
};

// By the place in --first's choices.
static const First FIRSTS[] = {FIRST_ASK, FIRST_ME, FIRST_OPPONENT, FIRST_OPPONENT, FIRST_RANDOM};

enum { STARTS_DAEMON = 1, ONLY_PRINTS = 2 };

static const struct {
    const char *name;
    const char *id; // NULL if it takes none; in brackets if it may be left out
    const char *help;
    unsigned traits;
} COMMANDS[] = {
    [COMMAND_PLAY] = {"play", NULL, N_("play against the computer (the default)"),
                      STARTS_DAEMON | PUBLIC},
    [COMMAND_HOST] = {"host", NULL, N_("open a game for another person"), STARTS_DAEMON | PUBLIC},
    [COMMAND_TOGETHER] = {"together", NULL, N_("two people take turns at this keyboard"),
                          STARTS_DAEMON | PUBLIC},
    [COMMAND_JOIN] = {"join", "[ID|CODE]", N_("join a game, or the one that has waited longest"),
                      PUBLIC},
    [COMMAND_WATCH] = {"watch", "ID|CODE", N_("follow a game"), PUBLIC},
    [COMMAND_RESUME] = {"resume", "[ID]", N_("go on with a game, or your newest unfinished one"),
                        STARTS_DAEMON | PUBLIC},
    [COMMAND_HISTORY] = {"history", NULL,
                         N_("list unfinished games, finished rounds and the score"),
                         ONLY_PRINTS | STARTS_DAEMON | PUBLIC},
    [COMMAND_REVIEW] = {"review", "[N|FILE|MOVES|-]",
                        N_("review a finished round, or a game record"), STARTS_DAEMON | PUBLIC},
    [COMMAND_ANALYZE] = {"analyze", "[N|FILE|MOVES|-]", N_("try out moves, and see the three best"),
                         STARTS_DAEMON | PUBLIC},
    [COMMAND_PRACTICE] = {"practice", "[N|FILE|MOVES|-]",
                          N_("solve puzzles, or the mistakes of a round"), STARTS_DAEMON | PUBLIC},
    [COMMAND_EXPORT] = {"export", "[N]", N_("print a finished round as SGF"), ONLY_PRINTS | PUBLIC},
    [COMMAND_LIST] = {"list", NULL, N_("show the waiting and running games"), ONLY_PRINTS | PUBLIC},
    [COMMAND_STATUS] = {"status", NULL, N_("show the daemon's figures"), ONLY_PRINTS | PUBLIC},
    [COMMAND_REMOVE] = {"remove", "ID", N_("for the operator: end and delete a game"), ONLY_PRINTS},
};

static bool is_allowed(unsigned bits)
{
    return bits & PUBLIC || permissions_allow(ALLOW_ANY_COMMAND);
}

// The parser never learns of a flag that is closed to this user.
static void list_available_flags(Flag available[static COUNT_OF(FLAGS) + 1])
{
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (is_allowed(FLAGS[i].commands))
            *available++ = FLAGS[i].flag;
    *available = (Flag){0};
}

static void print_command(Command command)
{
    const char *id = COMMANDS[command].id;
    bool hides_file = id && strstr(id, "FILE") && !permissions_allow(ALLOW_FILES);
    flags_print_entry(COMMANDS[command].name, hides_file ? "[N|MOVES|-]" : id,
                      COMMANDS[command].help);
}

static void print_help(const Flag *available)
{
    printf(_("Usage: %s [COMMAND] [FLAGS]"), invocation());
    printf("\n\n%s\n", _("Commands:"));
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (is_allowed(COMMANDS[i].traits))
            print_command((Command)i);
#ifdef WITH_VISITS
    if (is_allowed(PRIVATE))
        flags_print_entry("visit", "[VISITOR]", N_("what sshd runs for a visitor"));
#endif
    printf("\n%s\n", _("Flags:"));
    flags_print_help(available);
    printf("\n%s\n",
           !permissions_allow(ALLOW_ANY_COMMAND)
               ? _("Flags go after a command, or ssh takes them for its own.")
               : _("Without --connect it uses $TICTACTOE_ADDRESS, else the system's daemon,\n"
                   "else your own, which it starts when needed."));
}

static bool reject_for_visitor(const char *word)
{
    return invocation_reject(_("a visitor cannot use '%s'; for what you can, run: %s play --help"),
                             word, invocation_piped());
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
    if (options_study(options) && !is_number) {
        options->source = word;
        options->file = permissions_allow(ALLOW_FILES) || strcmp(word, "-") == 0 ? word : NULL;
        return options->file || record_starts_with_moves(word) || reject_for_visitor(word);
    }
    return (text_to_number(word, UINT64_MAX, &options->round_number) &&
            options->round_number > 0) ||
           invocation_reject(_("a round's number counts from 1, as history shows it; '%s' is none"),
                             word);
}

static bool read_command(const TextList *words, Options *options)
{
    if (words->count == 0)
        return true;
    size_t found = 0;
    while (found < COUNT_OF(COMMANDS) && strcmp(COMMANDS[found].name, words->items[0]) != 0)
        found++;
    if (!is_allowed(found < COUNT_OF(COMMANDS) ? COMMANDS[found].traits : PRIVATE))
        return reject_for_visitor(words->items[0]);
#ifdef WITH_VISITS
    if (strcmp(words->items[0], "visit") == 0) // main takes a well-formed one
        return invocation_complain(_("visit takes one VISITOR at most, and no flags"));
#endif
    if (found == COUNT_OF(COMMANDS))
        return invocation_reject(_("unknown command '%s'; --help lists the commands"),
                                 words->items[0]);
    options->command = (Command)found;
    options->reads_record = found == COMMAND_REVIEW || (options_study(options) && words->count > 1);

    const char *id = COMMANDS[found].id;
    bool takes_code = id && strstr(id, "CODE");
    if (takes_code && read_code(words, &options->code))
        return true;
    int most = id ? 2 : 1;
    if (words->count > most)
        return invocation_reject(_("too many arguments, from '%s' on"), words->items[most]);
    if (words->count == 2 && (options->reads_record || found == COMMAND_EXPORT))
        return read_round(words->items[1], options);
    if (words->count == 1 && id && *id != '[')
        return invocation_reject(_("%s needs a game's id; '%s list' shows them"),
                                 COMMANDS[found].name, invocation());
    if (words->count == 2 &&
        !(text_to_number(words->items[1], UINT64_MAX, &options->game_id) && options->game_id > 0))
        return invocation_reject(
            takes_code
                ? _("a game's id is a number from 1, and a code looks like K7MQ4-XW2RC, not '%s'")
                : _("a game's id is a number from 1, not '%s'"),
            words->items[1]);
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
    return !fault || invocation_reject(_("cannot use the address '%s': %s"), text, fault);
}

static bool read_name(const char *name, Options *options)
{
    if (name && !text_is_valid_name(name))
        return invocation_reject(
            _("--name takes up to %d bytes of UTF-8 without control characters"), NAME_MAX_SIZE);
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
    rules->renju = strcmp(text, "renju") == 0;
    if (rules->renju || strcmp(text, "gomoku") == 0) {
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
    if (given->board && !read_size(given->board, rules))
        return invocation_reject(
            _("--board takes N, WxH, gomoku or renju, with sides from %d to %d, not '%s'"),
            WIRE_MIN_SIDE, WIRE_MAX_SIDE, given->board);
    bool is_five = rules->in_a_row == 0 || rules->in_a_row == GOMOKU_LINE;
    return !rules->renju || (is_five && !rules->exact) ||
           invocation_complain(_("--board renju has its own rules; leave out --exact "
                                 "and --in-a-row"));
}

// "5 2,2 3c" are cells too, which no record holds. Stops at the first word that is no cell.
static TypedKind read_typed(const char *text, Rules rules, CellList *cells, Phrase *word)
{
    static const char SPACES[] = " \t\r\n";
    for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
        size_t length = strcspn(text, SPACES);
        *word = phrase("%.*s", (int)length, text);
        Typed typed = typing_read(word->text, rules);
        if (typed.kind != TYPED_CELL)
            return typed.kind;
        if (cells->count == WIRE_MAX_CELLS)
            return TYPED_NONSENSE;
        cells->items[cells->count++] = typed.cell;
        text += length;
    }
    return TYPED_CELL;
}

static Phrase read_record(const char *text, Rules *rules, CellList *cells)
{
    Record record;
    RecordReader *reader = record_reader_new(text, strlen(text), *rules, &record.fault);
    if (!reader)
        return record.fault;
    record_reader_next(reader, &record);
    Phrase fault = *record.fault.text ? record.fault : record.note;
    *rules = record.round.facts.rules;
    *cells = record.round.moves;
    if (!*fault.text && record_reader_next(reader, &record))
        fault = phrase("%s", _("it holds more than one game"));
    record_reader_free(reader);
    return fault;
}

static Phrase find_repeat(Rules rules, const CellList *cells)
{
    CellList before = *cells;
    for (before.count = 0; before.count < cells->count; before.count++)
        if (cell_list_has(&before, cells->items[before.count]))
            return phrase(_("'%s' is played twice"),
                          words_cell(rules, cells->items[before.count]).text);
    return (Phrase){""};
}

// Cells as a player types them, or any record that `review` reads. `rules` holds what the flags
// say, and gains what the text implies. Returns why the text cannot be used, or nothing.
static Phrase parse_opening(const char *text, Rules *rules, CellList *cells)
{
    Rules board = rules->width != 0 ? *rules : (Rules){.width = SMALL_SIDE, .height = SMALL_SIDE};
    cells->count = 0;
    Phrase word;
    TypedKind last = read_typed(text, board, cells, &word);
    if (last == TYPED_OFF_BOARD && rules->width != 0)
        return phrase(_("'%s' is not a cell of this board"), word.text);
    if (last == TYPED_CELL &&
        (rules->width != 0 || rules->in_a_row <= board.width || !cells->count))
        return find_repeat(board, cells);
    Phrase fault = read_record(text, rules, cells);
    return *fault.text ? fault : find_repeat(*rules, cells);
}

static bool read_opening(const char *text, Setup *setup)
{
    setup->fair_opening = strcmp(text, "fair") == 0;
    if (setup->fair_opening && setup->rules.width == 0) // like any opening that 3x3 cannot hold
        setup->rules.width = setup->rules.height = GOMOKU_SIDE;
    if (setup->fair_opening)
        return true;
    Phrase fault = parse_opening(text, &setup->rules, &setup->opening);
    return !*fault.text || invocation_reject(_("--opening: %s"), fault.text);
}

static bool complete_rules(Rules *rules)
{
    if (rules->width == 0)
        rules->width = rules->height = SMALL_SIDE;
    if (rules->in_a_row == 0)
        rules->in_a_row = rules_default_line(*rules);
    return rules->in_a_row <= rules_longer_side(*rules) ||
           invocation_reject(_("--in-a-row takes a number from %d to %d on this board, not %d"),
                             WIRE_MIN_SIDE, rules_longer_side(*rules), rules->in_a_row);
}

static bool read_board(const Given *given, Options *options)
{
    Setup *setup = &options->setup;
    if (!read_given_rules(given, &options->given_rules))
        return false;
    if (!options->reads_record) // a record has rules of its own to fit the flags to
        setup->rules = options->given_rules;
    return read_opening(given->opening ? given->opening : "", setup) &&
           complete_rules(&setup->rules);
}

static bool read_record_flags(const Given *given, Options *options)
{
    options->only_prints |= options->json && options_study(options);
    if (options->json && options->only_prints)
        language_keep_names();
    options->win_in = (int)given->win_in;
    if (options->command == COMMAND_PRACTICE &&
        options->reads_record + (given->win_in > 0) + options->defend > 1)
        return invocation_complain(
            _("practice takes one of --win-in, --defend and a round or a file"));
    return options->game_in_file == 0 || options->source || !options_study(options) ||
           invocation_complain(
               _("--game chooses among the games of a file, as in: review FILE --game 2"));
}

static bool read_clock(const char *text, Clock *clock)
{
    return !text || typing_read_clock(text, clock) ||
           invocation_reject(
               _("--clock takes minutes and seconds a move, as in 3+2 or 0.5+0, each up "
                 "to a day, not '%s'"),
               text);
}

static bool read_level(const char *text, Level *level)
{
    *level = text ? level_read(text) : LEVEL_CLASSIC;
    return *level != LEVEL_UNKNOWN ||
           invocation_reject(_("%s takes %s, not '%s'"), "--level", LEVEL_VALUES, text);
}

static bool read_setup(const Given *given, Options *options)
{
    Setup *setup = &options->setup;
    setup->against_person = options->command == COMMAND_HOST;
    setup->together = options->command == COMMAND_TOGETHER;
    setup->first = FIRSTS[given->first];
    options->level_given = given->level != NULL;
    options->board_given =
        given->board || given->in_a_row || given->exact || (given->opening && *given->opening);
    return read_level(given->level, &setup->level) && read_clock(given->clock, &setup->clock) &&
           read_board(given, options);
}

// They are no error, so that a script keeps working.
static Phrase warn_of_unused_flags(const Given *given, const Options *options)
{
    Phrase warning = {""};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        const Flag *flag = &FLAGS[i].flag;
        bool is_remembered = !is_allowed(PRIVATE) && flag->offset == offsetof(Given, name);
        if (is_remembered || FLAGS[i].commands & 1U << options->command ||
            !flag_is_set(flag, given))
            continue;
        const char *command = COMMANDS[options->command].name;
        Phrase line = options->command == COMMAND_PLAY
                          ? phrase(_("%s has no effect against the computer."), flag->name)
                          : phrase(_("%s has no effect with '%s'."), flag->name, command);
        phrase_add(&warning, "\n", line.text);
    }
    return warning;
}

bool options_parse(char **argv, Options *options, int *status)
{
    Given given = {.options.round_number = 1};
    TextList words;
    Flag available[COUNT_OF(FLAGS) + 1];
    list_available_flags(available);
    FlagError error = flags_parse(available, argv, &given, &words);
    language_choose(given.ascii);
    bool is_language_known = !given.language || language_set(given.language);

    *status = EXIT_USAGE;
    if (error.fault == FLAG_UNKNOWN && !permissions_allow(ALLOW_ANY_COMMAND))
        return reject_for_visitor(error.text);
    if (error.fault != FLAG_FINE) {
        Phrase reason;
        flags_explain(error, reason.text);
        return invocation_complain(reason.text);
    }
    if (!is_language_known)
        return invocation_reject(_("%s takes %s, not '%s'"), "--language", LANGUAGE_CODES,
                                 given.language);
    if (given.help || given.version) {
        if (given.help)
            print_help(available);
        else
            printf("tictactoe %s\n", VERSION_TEXT);
        *status = EXIT_SUCCESS;
        return false;
    }
    *options = given.options;
    options->plain |= options->brief;
    if (!read_command(&words, options))
        return false;
    options->only_prints = COMMANDS[options->command].traits & ONLY_PRINTS;
    options->starts_daemon = COMMANDS[options->command].traits & STARTS_DAEMON;
    if (!read_address(given.connect, options) || !read_name(given.name, options) ||
        !read_setup(&given, options) || !read_record_flags(&given, options))
        return false;
    options->warning = warn_of_unused_flags(&given, options);
    invocation_warn(options->warning.text);
    return true;
}
