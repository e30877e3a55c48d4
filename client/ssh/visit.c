#include "ssh/visit.h"

#include "clock.h"
#include "ssh/command_line.h"
#include "ssh/homes.h"
#include "ssh/ssh_env.h"
#include "ssh/visitor_name.h"
#include "ssh/watchdog.h"
#include "text/invocation.h"
#include "text/language.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_IDLE_SECONDS = 7 * 24 * 60 * 60, MOST_SAVED_SEATS = 20, MOST_SAVED_ROUNDS = 100 };

typedef struct {
    const char *visitor;
    int (*run)(const Options *options);
    SshEnv surroundings;
    uint64_t idle_seconds;
    CommandLine command;
    Options options;
    char homes[PATH_MAX];
    Home home;
} Visit;

static void restrict_to_visitor(const Visit *visit)
{
    const char *destination = visit->surroundings.destination.text;
    invocation_set(phrase("ssh -t %s", destination).text, phrase("ssh %s", destination).text,
                   visit->visitor ? ALLOW_RESUME : 0);
}

// In the visit's process

static bool shows_name(const Options *options)
{
    return !options->only_prints && options->command != COMMAND_REVIEW &&
           options->command != COMMAND_EXPORT;
}

// A script's lines are moves, so only a terminal is asked. False if the visitor leaves instead.
static bool choose_name(Visit *visit)
{
    Options *options = &visit->options;
    if (!options->is_name_given) {
        if (visitor_name_load(visit->home.path, options->name))
            return true;
        text_format(options->name, sizeof options->name, "%s",
                    visit->visitor ? "Visitor" : "Guest");
        if (!visit->visitor || !shows_name(options) || !isatty(STDIN_FILENO) ||
            !isatty(STDOUT_FILENO))
            return true;
        if (!visitor_name_ask(options->name))
            return false;
    }
    if (!visitor_name_save(visit->home.path, options->name))
        invocation_complain(phrase(_("cannot remember your name: %s"), strerror(errno)).text);
    return true;
}

static int play(void *context)
{
    Visit *visit = context;
    if (setenv("XDG_STATE_HOME", visit->home.path, true) != 0 ||
        setenv("XDG_DATA_HOME", visit->home.path, true) != 0) {
        invocation_complain(_("Out of memory."));
        return EXIT_FAILURE;
    }
    visit->options.most_saved_seats = MOST_SAVED_SEATS;
    visit->options.most_saved_rounds = MOST_SAVED_ROUNDS;
    return choose_name(visit) ? visit->run(&visit->options) : EXIT_SUCCESS;
}

// Around it

static bool read_operators_choices(Visit *visit)
{
    const SshEnv *given = &visit->surroundings;
    if (visit->visitor && (!*visit->visitor || strlen(visit->visitor) > VISITOR_MAX_SIZE))
        return invocation_reject(phrase(_("VISITOR takes 1 to %d bytes"), VISITOR_MAX_SIZE));
    if (!text_to_number(given->idle_seconds.text, MAX_IDLE_SECONDS, &visit->idle_seconds) ||
        visit->idle_seconds == 0)
        return invocation_reject(
            phrase(_("%s takes a number from %llu to %llu, not '%s'"), "TICTACTOE_VISIT_IDLE", 1ULL,
                   (unsigned long long)MAX_IDLE_SECONDS, given->idle_seconds.text));
    // As after --connect: no daemon is started, and no saved seat leads to another.
    visit->options.address_source = ADDRESS_FROM_FLAG;
    visit->options.speaks_for = *given->peer ? given->peer : NULL;
    const char *fault = address_parse(given->daemon.text, &visit->options.address);
    return !fault || invocation_reject(
                         phrase(_("cannot use the address '%s': %s"), given->daemon.text, fault));
}

// False if that ends the visit, with `*status`.
static bool read_command(Visit *visit, int *status)
{
    const char *sent = getenv("SSH_ORIGINAL_COMMAND");
    const char *fault = command_line_split(&visit->command, sent ? sent : "");
    visit->surroundings = ssh_env_read();
    *status = EXIT_FAILURE;
    if (!homes_locate(visit->homes) || !ssh_env_clear())
        return invocation_reject(phrase(_("cannot begin the visit: %s"), strerror(errno)));

    *status = EXIT_USAGE;
    if (fault) {
        language_choose(false);
        return invocation_reject(phrase("%s", _(fault)));
    }
    restrict_to_visitor(visit);
    return options_parse(visit->command.argv, &visit->options, status) &&
           read_operators_choices(visit);
}

static int stay(Visit *visit)
{
    if (visit->visitor && visit->home.is_temporary) {
        invocation_complain(
            _("there is no room to remember you, so nothing of this visit is kept"));
        visit->visitor = NULL;
        restrict_to_visitor(visit);
    }
    Outcome outcome = {.exit_status = EXIT_FAILURE};
    if (!escort(play, visit, (int64_t)visit->idle_seconds * SECOND_MS, &outcome))
        invocation_complain(phrase(_("cannot begin the visit: %s"), strerror(errno)).text);
    home_leave(&visit->home, visit->homes);
    if (outcome.was_idle) {
        alarm(1);            // the visitor may have stopped reading too
        fputc('\n', stderr); // the cursor may be behind a prompt
        invocation_complain(_("the visit has ended, since nothing was typed for a long time"));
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
        return stay(&visit);
    invocation_complain(phrase(_("cannot begin the visit: %s"), strerror(errno)).text);
    return EXIT_FAILURE;
}
