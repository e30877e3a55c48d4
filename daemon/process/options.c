#include "options.h"

#include "address.h"
#include "log.h"
#include "numbers.h"
#include "system.h"
#include "version.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>

enum { DAY_SECONDS = 24 * 60 * 60, DEFAULT_THREADS_MAX = 8 };

#define FIELD(name) offsetof(Options, name)

static const Flag FLAGS[] = {
    {"--listen", "ADDRESS", FLAG_LIST, FIELD(listen),
     "HOST, HOST:PORT, [IPV6]:PORT or unix:PATH; repeatable", 0, 0},
    {"--state-dir", "DIR", FLAG_TEXT, FIELD(state_dir), "keep the games in DIR/games.db", 0, 0},
    {"--in-memory", NULL, FLAG_SWITCH, FIELD(in_memory), "keep the games only while running", 0, 0},
    {"--sync", "normal|full", FLAG_CHOICE, FIELD(sync), "full also survives a power cut (normal)",
     0, 0},
    {"--max-connections", "N", FLAG_NUMBER, FIELD(max_connections), "connections in all (10000)", 1,
     INT32_MAX},
    {"--max-per-peer", "N", FLAG_NUMBER, FIELD(max_per_peer),
     "connections of one user or host; 0: no limit (1000)", 0, INT32_MAX},
    {"--max-games", "N", FLAG_NUMBER, FIELD(max_games), "stored games (1000000)", 1, INT32_MAX},
    {"--keep-games", "SECONDS", FLAG_NUMBER, FIELD(keep_games_seconds),
     "delete a game left alone for so long (604800)", 1, INT32_MAX},
    {"--idle-timeout", "SECONDS", FLAG_NUMBER, FIELD(idle_timeout_seconds),
     "close a silent connection; 0: never (300)", 0, INT32_MAX},
    {"--claim-after", "SECONDS", FLAG_NUMBER, FIELD(claim_after_seconds),
     "absence that lets the opponent claim the win (60)", 0, INT32_MAX},
    {"--stall-after", "SECONDS", FLAG_NUMBER, FIELD(stall_after_seconds),
     "thinking time that lets the opponent claim; 0: never (600)", 0, INT32_MAX},
    {"--gateway", "USER", FLAG_LIST, FIELD(gateways),
     "a local user who speaks for visitors; repeatable", 0, 0},
    {"--think-ms", "N", FLAG_NUMBER, FIELD(think_ms), "the time for master's move or a hint (1000)",
     1, INT32_MAX},
    {"--threads", "N", FLAG_NUMBER, FIELD(threads), "search threads (cores - 1, from 1 to 8)", 1,
     256},
    {"--exit-when-idle", "SECONDS", FLAG_NUMBER, FIELD(exit_when_idle_seconds),
     "exit after so long with no connection; 0: never (0)", 0, INT32_MAX},
    {"--log-level", "debug|info|warn|error", FLAG_CHOICE, FIELD(log_level),
     "the least that is logged (info)", 0, 0},
    {"--help", NULL, FLAG_SWITCH, FIELD(help), "print this and exit", 0, 0},
    {"--version", NULL, FLAG_SWITCH, FIELD(version), "print the version and exit", 0, 0},
    {0},
};

static uint64_t default_threads(void)
{
    return (uint64_t)clamp(system_core_count() - 1, 1, DEFAULT_THREADS_MAX);
}

Options options_defaults(void)
{
    return (Options){
        .sync = SYNC_NORMAL,
        .max_connections = 10000,
        .max_per_peer = 1000,
        .max_games = 1000000,
        .keep_games_seconds = UINT64_C(7) * DAY_SECONDS,
        .idle_timeout_seconds = 300,
        .claim_after_seconds = 60,
        .stall_after_seconds = 600,
        .think_ms = 1000,
        .threads = default_threads(),
        .log_level = LOG_LEVEL_INFO,
    };
}

int options_complain(const char *message)
{
    char line[FLAG_MESSAGE_SIZE];
    text_format(line, sizeof line, "%s", message);
    text_sanitize(line, false);
    // Without a priority, `journalctl -p warning` would show that the unit failed but not why.
    (void)fprintf(stderr, "%stictactoed: %s\n", log_goes_to_journal() ? "<3>" : "", line);
    return EXIT_USAGE;
}

static int print_information(const Options *options)
{
    if (options->help) {
        printf("Usage: tictactoed [FLAGS]\n\n"
               "Hosts games of tic-tac-toe and plays the computer's side. With no flags it serves\n"
               "this user alone, from $XDG_STATE_HOME/tictactoe. Defaults are in brackets.\n\n");
        flags_print_help(FLAGS);
    } else {
        printf("tictactoed %s\n", VERSION_TEXT);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int check(const Options *options, const TextList *words)
{
    char message[FLAG_MESSAGE_SIZE];
    if (words->count > 0) {
        text_format(message, sizeof message, "'%s' is not a flag; --help lists the flags",
                    words->items[0]);
        return options_complain(message);
    }
    if (options->state_dir && options->in_memory)
        return options_complain("give --state-dir or --in-memory, not both");
    if (options->state_dir && !*options->state_dir)
        return options_complain("--state-dir needs a directory");

    for (int i = 0; i < options->listen.count; i++) {
        Address address;
        const char *fault = address_parse(options->listen.items[i], &address);
        if (fault) {
            text_format(message, sizeof message, "--listen '%.200s': %s", options->listen.items[i],
                        fault);
            return options_complain(message);
        }
    }
    return OPTIONS_RUN;
}

static int find_gateways(Options *options)
{
    for (int i = 0; i < options->gateways.count; i++) {
        const struct passwd *user = getpwnam(options->gateways.items[i]);
        if (!user) {
            char message[FLAG_MESSAGE_SIZE];
            text_format(message, sizeof message, "--gateway '%.200s': there is no such user",
                        options->gateways.items[i]);
            return options_complain(message);
        }
        options->gateway_uids[i] = user->pw_uid;
    }
    return OPTIONS_RUN;
}

int options_parse(char **argv, Options *options)
{
    *options = options_defaults();
    TextList words;
    FlagError error = flags_parse(FLAGS, argv, options, &words);
    if (error.fault != FLAG_FINE) {
        char message[FLAG_MESSAGE_SIZE];
        flags_explain(error, message);
        return options_complain(message);
    }
    if (options->help || options->version)
        return print_information(options);

    const char *from_systemd = getenv("STATE_DIRECTORY");
    if (options_use_own_state(options) && from_systemd && *from_systemd)
        options->state_dir = from_systemd;
    int status = check(options, &words);
    return status == OPTIONS_RUN ? find_gateways(options) : status;
}
