#include "ssh/visit.h"

#include "clock.h"
#include "paths.h"
#include "ssh/homes.h"
#include "ssh/ssh_env.h"
#include "ssh/watchdog.h"
#include "text/invocation.h"
#include "text/language.h"
#include "text/permissions.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NAME_SETTING "name"
#define LANGUAGE_SETTING "language"

enum {
    MAX_IDLE_SECONDS = 7 * 24 * 60 * 60,
    MAX_SAVED_SEATS = 20,
    MAX_SAVED_ROUNDS = 100,
    TERMINAL_LINE_SIZE = 4096, // the longest line that a terminal delivers
};

typedef struct {
    const char *visitor;
    int (*run)(const Options *options);
    SshEnv env;
    uint64_t idle_seconds;
    CommandLine command;
    Options options;
    char homes[PATH_MAX];
    Home home;
    char saved_language[SETTING_SIZE]; // empty if there is none
} Visit;

// Why the visit was ended, for the visitor.
static const char *const END_MESSAGES[END_TERMINATED + 1] = {
    [END_IDLE] = N_("the visit has ended, since nothing was typed for a long time"),
    [END_LINK_DEAD] = N_("the visit has ended, since the network was down for too long"),
    [END_TERMINATED] = N_("the visit has ended, since the server is closing"),
};

static void load_language(Visit *visit)
{
    if (!home_read_setting(&visit->home, LANGUAGE_SETTING, visit->saved_language) ||
        !language_set(visit->saved_language))
        *visit->saved_language = '\0';
}

// Only a change is written, or it could undo one made in the visitor's other terminal.
static void save_language(Visit *visit)
{
    const char *code = language_override();
    if (!code || strcmp(code, visit->saved_language) == 0)
        return;
    text_format(visit->saved_language, sizeof visit->saved_language, "%s", code);
    if (!home_write_setting(&visit->home, LANGUAGE_SETTING, code))
        invocation_reject(_("cannot remember your language: %s"), strerror(errno));
}

static void restrict_to_visitor(const Visit *visit)
{
    const char *destination = visit->env.destination.text;
    invocation_set(phrase("ssh -t %s", destination).text, phrase("ssh %s", destination).text);
    permissions_restrict(visit->visitor ? ALLOW_RESUME : 0);
}

// The child process

static char *trimmed(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t");
}

// Reads a whole line, so that any input method works. `name` holds the default. False at the end
// of input.
static bool ask_name(char name[static NAME_MAX_SIZE + 1])
{
    for (;;) {
        printf(_("Welcome! What name should other players see? [%s] "), name);
        char line[TERMINAL_LINE_SIZE + 1];
        // Not stdio, which would take what is typed ahead away from the game.
        ssize_t size = fflush(stdout) == 0 ? read(STDIN_FILENO, line, TERMINAL_LINE_SIZE) : -1;
        if (size <= 0) {
            putchar('\n');
            return false;
        }
        line[size] = '\0';
        const char *typed = trimmed(line);
        if (text_is_valid_name(typed))
            return !*typed || text_format(name, NAME_MAX_SIZE + 1, "%s", typed);
        printf(_("A name has up to %d bytes of UTF-8, and no control characters.\n"),
               NAME_MAX_SIZE);
    }
}

// A script's lines are moves, so only a terminal is asked. False if the visitor leaves instead.
static bool choose_name(Visit *visit)
{
    Options *options = &visit->options;
    if (!options->is_name_given) {
        char saved[SETTING_SIZE];
        if (home_read_setting(&visit->home, NAME_SETTING, saved) && text_is_valid_name(saved))
            return text_format(options->name, sizeof options->name, "%s", saved);
        text_format(options->name, sizeof options->name, "%s",
                    visit->visitor ? "Visitor" : "Guest");
        if (!visit->visitor || options->only_prints || options_study(options) ||
            !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
            return true;
        if (!ask_name(options->name))
            return false;
    }
    if (!home_write_setting(&visit->home, NAME_SETTING, options->name))
        invocation_reject(_("cannot remember your name: %s"), strerror(errno));
    return true;
}

static int run_child(void *context)
{
    Visit *visit = context;
    if (setenv("XDG_STATE_HOME", visit->home.path, true) != 0 ||
        setenv("XDG_DATA_HOME", visit->home.path, true) != 0) {
        invocation_complain(_("Out of memory."));
        return EXIT_FAILURE;
    }
    visit->options.most_saved_seats = MAX_SAVED_SEATS;
    visit->options.most_saved_rounds = MAX_SAVED_ROUNDS;
    save_language(visit); // from --language
    int status = choose_name(visit) ? visit->run(&visit->options) : EXIT_SUCCESS;
    save_language(visit); // from the screen
    return status;
}

// The parent process

static bool is_valid_visitor(const char *visitor)
{
    return !visitor || (*visitor && strlen(visitor) <= VISITOR_MAX_SIZE);
}

static bool read_operator_settings(Visit *visit)
{
    const SshEnv *given = &visit->env;
    if (!text_to_number(given->idle_seconds.text, MAX_IDLE_SECONDS, &visit->idle_seconds) ||
        visit->idle_seconds == 0)
        return invocation_reject(_("%s takes a number from %llu to %llu, not '%s'"),
                                 "TICTACTOE_VISIT_IDLE", 1ULL, (unsigned long long)MAX_IDLE_SECONDS,
                                 given->idle_seconds.text);
    // As after --connect: no daemon is started, and no saved seat leads to another.
    visit->options.address_source = ADDRESS_FROM_FLAG;
    visit->options.speaks_for = *given->visitor.address ? given->visitor.address : NULL;
    const char *fault = address_parse(given->daemon.text, &visit->options.address);
    return !fault ||
           invocation_reject(_("cannot use the address '%s': %s"), given->daemon.text, fault);
}

// False if the visit is to exit at once, with `*status`.
static bool read_command(Visit *visit, int *status)
{
    const char *sent = getenv("SSH_ORIGINAL_COMMAND");
    const char *fault = command_line_split(&visit->command, sent ? sent : "");
    visit->env = ssh_env_read();
    *status = EXIT_FAILURE;
    if (!path_in_own_state(visit->homes, "visitors") || !ssh_env_clear())
        return invocation_reject(_("cannot begin the visit: %s"), strerror(errno));

    // Before the command is parsed, so that its errors and --help are in the visitor's language.
    if (visit->visitor && is_valid_visitor(visit->visitor) &&
        home_locate(&visit->home, visit->homes, visit->visitor))
        load_language(visit);

    *status = EXIT_USAGE;
    if (fault || !is_valid_visitor(visit->visitor)) {
        language_choose(false);
        return fault ? invocation_complain(_(fault))
                     : invocation_reject(_("VISITOR takes 1 to %d bytes"), VISITOR_MAX_SIZE);
    }
    restrict_to_visitor(visit);
    return options_parse(visit->command.argv, &visit->options, status) &&
           read_operator_settings(visit);
}

static int supervise(Visit *visit)
{
    if (visit->visitor && visit->home.is_temporary) {
        invocation_complain(
            _("there is no room to remember you, so nothing of this visit is kept"));
        visit->visitor = NULL;
        restrict_to_visitor(visit);
    }
    Outcome outcome = {EXIT_FAILURE, END_EXITED};
    if (!watchdog_run(run_child, visit, &visit->env, (int64_t)visit->idle_seconds * SECOND_MS,
                      &outcome))
        invocation_reject(_("cannot begin the visit: %s"), strerror(errno));
    load_language(visit); // the child may have switched it
    home_leave(&visit->home, visit->homes);
    if (END_MESSAGES[outcome.reason]) {
        alarm(1);            // the visitor may have stopped reading too
        fputc('\n', stderr); // the cursor may be behind a prompt
        invocation_complain(_(END_MESSAGES[outcome.reason]));
    }
    return outcome.exit_status;
}

bool visit_is_asked_for(char **argv)
{
    return argv[0] && argv[1] && strcmp(argv[1], "visit") == 0 &&
           (!argv[2] || (*argv[2] != '-' && !argv[3]));
}

int visit_run(const char *visitor, int (*run)(const Options *options))
{
    Visit visit = {.visitor = visitor, .run = run};
    int status;
    if (!read_command(&visit, &status))
        return status;
    if (home_enter(&visit.home, visit.homes, visitor))
        return supervise(&visit);
    invocation_reject(_("cannot begin the visit: %s"), strerror(errno));
    return EXIT_FAILURE;
}
