// What sshd hands to a visit in its environment: the connection, the operator's settings and the
// visitor's command. The rest is cleared, since a variable can make a library open any file.
#pragma once

#include "address.h"
#include "text/phrase.h"

#include <stdint.h>

enum { PEER_TEXT_SIZE = 64, COMMAND_LINE_MAX_SIZE = 2048, COMMAND_LINE_MAX_WORDS = 40 };

typedef struct {
    char address[PEER_TEXT_SIZE]; // an IP address; empty if sshd gave none
    uint16_t port;
} TcpEnd;

// A plain value. Its texts are not yet sanitized.
typedef struct {
    TcpEnd visitor;
    TcpEnd server;
    Phrase destination;  // for ssh, as in "play@192.0.2.7 -p 2222"
    Phrase daemon;       // the operator's choice, or the system's socket
    Phrase idle_seconds; // the operator's choice, or the default
} SshEnv;

// `argv` is like main's. It points into `text`, so the value must not be copied.
typedef struct {
    char text[COMMAND_LINE_MAX_SIZE + 1];
    char *argv[COMMAND_LINE_MAX_WORDS + 2];
} CommandLine;

SshEnv ssh_env_read(void);

// Keeps only the variables that describe the visitor's terminal and language, and only if they
// hold a plain name. False when out of memory.
bool ssh_env_clear(void);

// Splits the visitor's command into words, without a shell. Quotes and backslashes work as in a
// shell; no other character is special. Returns NULL, or an untranslated error message.
const char *command_line_split(CommandLine *line, const char *sent);
