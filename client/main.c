// tictactoe, the terminal client: it sends the player's choices and shows what the daemon says.
#include "commands/commands.h"
#include "line/input.h"
#include "line/line.h"
#include "screen/screen.h"
#include "session/notify.h"
#include "ssh/visit.h"
#include "text.h"
#include "text/invocation.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Otherwise a socket or a seat could take the place of a closed standard stream.
static bool reserve_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream)
            return false;
    return true;
}

// Only select takes any standard input: epoll refuses a file, and on macOS kqueue and poll refuse
// /dev/tty.
static struct event_base *new_loop(void)
{
    struct event_config *config = event_config_new();
    if (!config)
        return NULL;
    bool configured = event_config_require_features(config, EV_FEATURE_FDS) == 0 &&
                      event_config_avoid_method(config, "kqueue") == 0 &&
                      event_config_avoid_method(config, "poll") == 0 &&
                      event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER) == 0;
    struct event_base *base = configured ? event_base_new_with_config(config) : NULL;
    event_config_free(config);
    return base;
}

static int play(Options *options, struct event_base *base)
{
    options->is_attended = isatty(STDIN_FILENO);
    bool is_capable = screen_is_usable();
    if (isatty(STDOUT_FILENO))
        notify_enable(!options->no_bell, is_capable);
    if (!is_capable) {
        if (!options->plain)
            screen_explain_absence();
        return line_run(options, base);
    }
    if (!options->plain)
        return screen_run(options, base);
    tty_take();
    int status = line_run(options, base);
    tty_give_back();
    return status;
}

static int run_with_daemon(Options *options)
{
    struct event_base *base = new_loop();
    if (!base) {
        fprintf(stderr, _("tictactoe: cannot start the event loop: %s\n"), strerror(errno));
        return EXIT_FAILURE;
    }
    int status;
    if (!options->only_prints)
        status = play(options, base);
    else if (options->command == COMMAND_HISTORY)
        status = history_run(options, base);
    else
        status =
            options_study(options) ? study_print_json(options, base) : report_run(options, base);
    event_base_free(base);
    return status;
}

// Once a piped record has been read, as a pager does. Without a terminal it stays in line mode.
static void reopen_terminal(void)
{
    if (isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return;
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0)
        return;
    (void)dup2(terminal, STDIN_FILENO);
    close(terminal);
}

static int run(const Options *given)
{
    if (given->command == COMMAND_EXPORT)
        return record_export(given);
    Options options = *given;
    Record record;
    int status;
    if (options.reads_record && !record_choose(&options, &record, &status))
        return status;
    if (options.file && strcmp(options.file, "-") == 0 && !options.plain && !options.json)
        reopen_terminal();
    status = run_with_daemon(&options);
    record_reader_free(options.problems);
    return status;
}

static int check_output(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "%s\n", _("tictactoe: cannot write to standard output"));
    return EXIT_FAILURE;
}

// A visit has a process of its own, which does not return to main.
static int run_to_the_end(const Options *options)
{
    return check_output(run(options));
}

// Hints name the program as the player started it, unless its name alone will do.
static void note_invocation(const char *program)
{
    const char *slash = program ? strrchr(program, '/') : NULL;
    const char *path = getenv("PATH");
    if (!slash || (path && strstr(phrase(":%s:", path).text,
                                  phrase(":%.*s:", (int)(slash - program), program).text)))
        return;
    Phrase command = phrase_quoted_for_shell(program);
    invocation_set(command.text, command.text);
}

int main(int argc, char **argv)
{
    (void)argc;
    if (!reserve_standard_streams() || signal(SIGPIPE, SIG_IGN) == SIG_ERR)
        return EXIT_FAILURE;
    note_invocation(argv[0]);
    Options options;
    int status;
#ifdef WITH_VISITS
    if (visit_is_asked_for(argv))
        return check_output(visit_run(argv[2], run_to_the_end));
#endif
    return options_parse(argv, &options, &status) ? run_to_the_end(&options) : check_output(status);
}
