#include "stream.h"

#include "events.h"

#include <poll.h>
#include <unistd.h>

static void on_event(evutil_socket_t socket, short what, void *argument)
{
    (void)socket;
    Stream *stream = argument;
    if (what & EV_READ) {
        bool pauses = stream->input_state == INPUT_READY && event_del(stream->readable) == 0;
        stream->input_state = pauses ? INPUT_PAUSED : INPUT_READY;
    }
    stream->ready(stream, what);
}

bool stream_open(Stream *stream, struct event_base *base, int socket, StreamReady *ready)
{
    *stream = (Stream){
        .socket = socket,
        .readable = event_new(base, socket, EV_READ | EV_PERSIST, on_event, stream),
        .writable = event_new(base, socket, EV_WRITE, on_event, stream),
        .ready = ready,
    };
    return stream->readable && stream->writable && event_add(stream->readable, NULL) == 0;
}

void stream_close(Stream *stream)
{
    events_free(stream->readable);
    events_free(stream->writable);
    frame_queue_clear(&stream->input);
    frame_queue_clear(&stream->output);
    close(stream->socket);
}

bool stream_receive(Stream *stream)
{
    bool was_paused = stream->input_state == INPUT_PAUSED;
    StreamState state = frame_queue_receive(&stream->input, stream->socket);
    if (state != STREAM_OPEN) {
        stream->input_state = INPUT_ENDED;
        return event_del(stream->readable) == 0 && state == STREAM_ENDED;
    }
    stream->input_state = INPUT_QUIET;
    return !was_paused || event_add(stream->readable, NULL) == 0;
}

bool stream_send(Stream *stream)
{
    if (frame_queue_size(&stream->output) == 0 || event_pending(stream->writable, EV_WRITE, NULL))
        return true;
    return frame_queue_send(&stream->output, stream->socket) != STREAM_FAILED &&
           (frame_queue_size(&stream->output) == 0 || event_add(stream->writable, NULL) == 0);
}

bool stream_has_hung_up(const Stream *stream)
{
    struct pollfd peer = {.fd = stream->socket};
    return poll(&peer, 1, 0) > 0 && (peer.revents & POLLHUP);
}
