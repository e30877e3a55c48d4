#include "line/reader.h"

#include <errno.h>
#include <unistd.h>

// Stands for a NUL, or for the rest of an overlong line, so that neither passes for a move.
enum { SUBSTITUTE = 0x1A };

void reader_fill(Reader *reader)
{
    ssize_t count = read(STDIN_FILENO, reader->bytes, sizeof reader->bytes);
    reader->next = 0;
    reader->count = count > 0 ? (size_t)count : 0;
    reader->ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

static const char *finish_line(Reader *reader)
{
    reader->line[reader->length] = '\0';
    reader->length = 0;
    return reader->line;
}

const char *reader_next_line(Reader *reader)
{
    while (reader->next < reader->count) {
        char byte = reader->bytes[reader->next++];
        if (byte == '\n' || byte == '\r') // CRLF adds a blank line, which is skipped
            return finish_line(reader);
        if (reader->length == sizeof reader->line - 1)
            reader->line[0] = SUBSTITUTE;
        else
            reader->line[reader->length++] = (char)(byte ? byte : SUBSTITUTE);
    }
    return reader->ended && reader->length > 0 ? finish_line(reader) : NULL;
}
