// Framing: each message on a stream is a 4-byte big-endian length and then that many bytes.
//
// A FrameQueue holds one direction of one stream. It owns its bytes and frees them whenever it
// runs empty, so a quiet connection costs no buffer. A zeroed one is empty.
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>
#include <stdint.h>

enum { FRAME_SMALL_MAX = 8192 };

typedef struct {
    uint8_t *bytes;
    uint32_t start;
    uint32_t end;
    uint32_t capacity;
} FrameQueue;

typedef enum { FRAME_INCOMPLETE, FRAME_COMPLETE, FRAME_TOO_LONG } FrameState;

typedef enum {
    STREAM_OPEN,   // did what could be done without blocking
    STREAM_ENDED,  // the peer will send no more
    STREAM_FAILED, // errno says why
} StreamState;

static inline size_t frame_queue_size(const FrameQueue *queue)
{
    return queue->end - queue->start;
}

void frame_queue_clear(FrameQueue *queue);

// Forgets all but the oldest `size` bytes.
void frame_queue_truncate(FrameQueue *queue, size_t size);

// Each returns false when out of memory.
bool frame_queue_add_bytes(FrameQueue *queue, const void *bytes, size_t size);
bool frame_queue_add_packed(FrameQueue *queue, const void *message, size_t size); // as a frame
bool frame_queue_add_message(FrameQueue *queue, const ProtobufCMessage *message);

// The same without measuring the message first. The caller vouches that it packs into
// FRAME_SMALL_MAX bytes.
bool frame_queue_add_small_message(FrameQueue *queue, const ProtobufCMessage *message);

// The state of the oldest frame, which may hold up to `max_size` bytes.
FrameState frame_queue_peek(const FrameQueue *queue, size_t max_size);

// Removes the oldest frame, which must be complete, and decodes it. The caller frees the result
// with protobuf_c_message_free_unpacked. NULL if the frame is not a `type`.
void *frame_queue_take(FrameQueue *queue, const ProtobufCMessageDescriptor *type);

// The same without malloc, if the message fits in `arena`, as an ordinary request does. The message
// is valid until frame_arena_release.
typedef struct {
    _Alignas(max_align_t) uint8_t bytes[1024];
    size_t used;
    ProtobufCMessage *on_heap; // if it did not fit
} FrameArena;

void *frame_queue_take_into(FrameQueue *queue, const ProtobufCMessageDescriptor *type,
                            FrameArena *arena);
void frame_arena_release(FrameArena *arena);

// One system call each, on a non-blocking socket.
StreamState frame_queue_receive(FrameQueue *queue, int socket);
StreamState frame_queue_send(FrameQueue *queue, int socket);
