// One non-blocking socket with a queue of frames in each direction. It reads only when told to, so
// a flood waits in the kernel. A Stream owns its socket and its queues, and must not move.
#pragma once

#include "frame.h"

#include <event2/event.h>

typedef enum {
    INPUT_QUIET,  // nothing is known to have arrived
    INPUT_READY,  // something has
    INPUT_PAUSED, // and has waited for a whole iteration, so its read event is disabled
    INPUT_ENDED,
} InputState;

typedef struct Stream Stream;

// Called from the event loop. EV_READ or EV_WRITE is possible now.
typedef void StreamReady(Stream *stream, short what);

struct Stream {
    int socket;
    InputState input_state;
    struct event *readable;
    struct event *writable; // pending while the socket takes no more
    StreamReady *ready;
    FrameQueue input;
    FrameQueue output;
};

// Each returns false if the stream is broken. Call stream_close even if opening failed.
bool stream_open(Stream *stream, struct event_base *base, int socket, StreamReady *ready);
void stream_close(Stream *stream);

// One system call each, at most.
bool stream_receive(Stream *stream);
bool stream_send(Stream *stream);

// Whether the client has closed, rather than just shut down its sending side. TCP cannot tell,
// and nor can macOS.
bool stream_has_hung_up(const Stream *stream);

static inline bool stream_is_readable(const Stream *stream)
{
    return stream->input_state == INPUT_READY || stream->input_state == INPUT_PAUSED;
}
