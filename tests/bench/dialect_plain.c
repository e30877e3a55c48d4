// The servers that tictactoed is measured against. Their answers are known in advance.
#include "dialect.h"

#include "text.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

// About the size of a stored 3x3 game, and of a reply that shows one.
static const char PAYLOAD[] = "a game's token, set-up, score and moves, as one value";

static Answer expect(FrameQueue *input, const char *text)
{
    size_t size = strlen(text);
    if (frame_queue_size(input) < size)
        return ANSWER_INCOMPLETE;
    if (frame_queue_size(input) > size || memcmp(input->bytes + input->start, text, size) != 0)
        errx(EXIT_FAILURE, "the server gave a wrong answer");
    frame_queue_clear(input);
    return ANSWER_RIGHT;
}

static bool ask_redis(Conversation *conversation, FrameQueue *output)
{
    char command[2 * sizeof PAYLOAD];
    return text_format(command, sizeof command, "*3\r\n$3\r\nSET\r\n$8\r\n%08d\r\n$%zu\r\n%s\r\n",
                       conversation->number, strlen(PAYLOAD), PAYLOAD) &&
           frame_queue_add_bytes(output, command, strlen(command));
}

static Answer check_redis(Conversation *conversation, FrameQueue *input)
{
    (void)conversation;
    return expect(input, "+OK\r\n");
}

static bool ask_echo(Conversation *conversation, FrameQueue *output)
{
    (void)conversation;
    return frame_queue_add_bytes(output, PAYLOAD, strlen(PAYLOAD));
}

static Answer check_echo(Conversation *conversation, FrameQueue *input)
{
    (void)conversation;
    return expect(input, PAYLOAD);
}

const Dialect REDIS_DIALECT = {NULL, ask_redis, check_redis};
const Dialect ECHO_DIALECT = {NULL, ask_echo, check_echo};
