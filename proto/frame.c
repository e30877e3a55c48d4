#include "frame.h"

#include <arpa/inet.h>
#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum { HEADER_SIZE = 4, RECEIVE_SIZE = 16384 };

void frame_queue_clear(FrameQueue *queue)
{
    free(queue->bytes);
    *queue = (FrameQueue){0};
}

void frame_queue_truncate(FrameQueue *queue, size_t size)
{
    assert(size <= frame_queue_size(queue));
    queue->end = queue->start + (uint32_t)size;
    if (size == 0)
        frame_queue_clear(queue);
}

static void drop(FrameQueue *queue, size_t size)
{
    queue->start += (uint32_t)size;
    if (queue->start == queue->end)
        frame_queue_clear(queue);
}

// Adds `size` bytes for the caller to fill in.
static uint8_t *extend(FrameQueue *queue, size_t size)
{
    if (queue->end + size > queue->capacity) {
        size_t kept = frame_queue_size(queue);
        size_t capacity = 2 * kept + size;
        uint8_t *bytes = malloc(capacity);
        if (!bytes)
            return NULL;
        if (kept > 0)
            memcpy(bytes, queue->bytes + queue->start, kept);
        free(queue->bytes);
        *queue = (FrameQueue){bytes, 0, (uint32_t)kept, (uint32_t)capacity};
    }
    queue->end += (uint32_t)size;
    return queue->bytes + queue->end - size;
}

bool frame_queue_add_bytes(FrameQueue *queue, const void *bytes, size_t size)
{
    if (size == 0)
        return true;
    uint8_t *room = extend(queue, size);
    if (room)
        memcpy(room, bytes, size);
    return room != NULL;
}

bool frame_queue_add_packed(FrameQueue *queue, const void *message, size_t size)
{
    uint32_t header = htonl((uint32_t)size);
    return frame_queue_add_bytes(queue, &header, HEADER_SIZE) &&
           frame_queue_add_bytes(queue, message, size);
}

bool frame_queue_add_message(FrameQueue *queue, const ProtobufCMessage *message)
{
    size_t size = protobuf_c_message_get_packed_size(message);
    uint8_t *room = extend(queue, HEADER_SIZE + size);
    if (!room)
        return false;
    uint32_t header = htonl((uint32_t)size);
    memcpy(room, &header, HEADER_SIZE);
    protobuf_c_message_pack(message, room + HEADER_SIZE);
    return true;
}

bool frame_queue_add_small_message(FrameQueue *queue, const ProtobufCMessage *message)
{
    assert(protobuf_c_message_get_packed_size(message) <= FRAME_SMALL_MAX);
    uint8_t frame[HEADER_SIZE + FRAME_SMALL_MAX];
    size_t size = protobuf_c_message_pack(message, frame + HEADER_SIZE);
    uint32_t header = htonl((uint32_t)size);
    memcpy(frame, &header, HEADER_SIZE);
    return frame_queue_add_bytes(queue, frame, HEADER_SIZE + size);
}

static size_t oldest_frame_size(const FrameQueue *queue)
{
    uint32_t header;
    memcpy(&header, queue->bytes + queue->start, HEADER_SIZE);
    return ntohl(header);
}

FrameState frame_queue_peek(const FrameQueue *queue, size_t max_size)
{
    if (frame_queue_size(queue) < HEADER_SIZE)
        return FRAME_INCOMPLETE;
    size_t size = oldest_frame_size(queue);
    if (size > max_size)
        return FRAME_TOO_LONG;
    return frame_queue_size(queue) < HEADER_SIZE + size ? FRAME_INCOMPLETE : FRAME_COMPLETE;
}

void *frame_queue_take(FrameQueue *queue, const ProtobufCMessageDescriptor *type)
{
    size_t size = oldest_frame_size(queue);
    const uint8_t *body = queue->bytes + queue->start + HEADER_SIZE;
    ProtobufCMessage *message = protobuf_c_message_unpack(type, NULL, size, body);
    drop(queue, HEADER_SIZE + size);
    return message;
}

static void *arena_allocate(void *context, size_t size)
{
    FrameArena *arena = context;
    if (size > sizeof arena->bytes - arena->used)
        return NULL;
    void *block = arena->bytes + arena->used;
    arena->used +=
        (size + _Alignof(max_align_t) - 1) / _Alignof(max_align_t) * _Alignof(max_align_t);
    return block;
}

static void arena_keep(void *context, void *block)
{
    (void)context, (void)block;
}

void *frame_queue_take_into(FrameQueue *queue, const ProtobufCMessageDescriptor *type,
                            FrameArena *arena)
{
    arena->used = 0;
    arena->on_heap = NULL;
    ProtobufCAllocator allocator = {arena_allocate, arena_keep, arena};
    size_t size = oldest_frame_size(queue);
    const uint8_t *body = queue->bytes + queue->start + HEADER_SIZE;
    ProtobufCMessage *message = protobuf_c_message_unpack(type, &allocator, size, body);
    if (!message)
        return arena->on_heap = frame_queue_take(queue, type);
    drop(queue, HEADER_SIZE + size);
    return message;
}

void frame_arena_release(FrameArena *arena)
{
    protobuf_c_message_free_unpacked(arena->on_heap, NULL);
}

static StreamState state_after_error(void)
{
    return errno == EAGAIN || errno == EINTR ? STREAM_OPEN : STREAM_FAILED;
}

StreamState frame_queue_receive(FrameQueue *queue, int socket)
{
    uint8_t bytes[RECEIVE_SIZE];
    ssize_t size = recv(socket, bytes, sizeof bytes, 0);
    if (size < 0)
        return state_after_error();
    if (size == 0)
        return STREAM_ENDED;
    return frame_queue_add_bytes(queue, bytes, (size_t)size) ? STREAM_OPEN : STREAM_FAILED;
}

StreamState frame_queue_send(FrameQueue *queue, int socket)
{
    if (frame_queue_size(queue) == 0)
        return STREAM_OPEN;
    ssize_t size = send(socket, queue->bytes + queue->start, frame_queue_size(queue), MSG_NOSIGNAL);
    if (size < 0)
        return state_after_error();
    drop(queue, (size_t)size);
    return STREAM_OPEN;
}
