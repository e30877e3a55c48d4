#include "frame.h"
#include "unit.h"
#include "wire.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static void add_request(FrameQueue *queue, uint32_t id)
{
    WireRequest request = TTT__V1__REQUEST__INIT;
    request.id = id;
    assert_true(frame_queue_add_message(queue, &request.base));
}

static void expect_request(FrameQueue *queue, uint32_t id)
{
    assert_int_equal(frame_queue_peek(queue, REQUEST_MAX_SIZE), FRAME_COMPLETE);
    WireRequest *request = frame_queue_take(queue, &ttt__v1__request__descriptor);
    assert_non_null(request);
    assert_int_equal(request->id, id);
    protobuf_c_message_free_unpacked(&request->base, NULL);
}

TEST(a_frame_is_a_big_endian_length_and_the_message)
{
    FrameQueue queue = {0};
    add_request(&queue, 7);
    assert_int_equal(frame_queue_size(&queue), 6);
    assert_memory_equal(queue.bytes + queue.start, "\0\0\0\2\10\7", 6);
    frame_queue_clear(&queue);
}

TEST(a_frame_may_arrive_a_byte_at_a_time)
{
    FrameQueue queue = {0};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(frame_queue_peek(&queue, REQUEST_MAX_SIZE), FRAME_INCOMPLETE);
        assert_true(frame_queue_add_bytes(&queue, &"\0\0\0\2\10\7"[i], 1));
    }
    expect_request(&queue, 7);
    assert_null(queue.bytes);
}

TEST(the_header_alone_shows_that_a_frame_is_too_long)
{
    FrameQueue queue = {0};
    assert_true(frame_queue_add_bytes(&queue, "\0\0\x10\0", 4));
    assert_int_equal(frame_queue_peek(&queue, 4096), FRAME_INCOMPLETE);
    assert_int_equal(frame_queue_peek(&queue, 4095), FRAME_TOO_LONG);
    frame_queue_clear(&queue);
    assert_true(frame_queue_add_bytes(&queue, "\xff\xff\xff\xff", 4));
    assert_int_equal(frame_queue_peek(&queue, RESPONSE_MAX_SIZE), FRAME_TOO_LONG);
    frame_queue_clear(&queue);
}

TEST(a_bad_or_empty_frame_leaves_the_next_intact)
{
    FrameQueue queue = {0};
    assert_true(frame_queue_add_bytes(&queue, "\0\0\0\1\xff\0\0\0\0", 9));
    add_request(&queue, 3);
    assert_null(frame_queue_take(&queue, &ttt__v1__request__descriptor));
    expect_request(&queue, 0);
    expect_request(&queue, 3);
}

TEST(truncating_keeps_the_oldest_frames)
{
    FrameQueue queue = {0};
    add_request(&queue, 1);
    add_request(&queue, 2);
    expect_request(&queue, 1);
    size_t size = frame_queue_size(&queue);
    add_request(&queue, 3);
    frame_queue_truncate(&queue, size);
    add_request(&queue, 4);
    expect_request(&queue, 2);
    expect_request(&queue, 4);
    assert_int_equal(frame_queue_size(&queue), 0);
}

TEST(short_writes_lose_nothing)
{
    enum { FRAMES = 20000 };
    int ends[2];
    const int small = 4096;
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    assert_int_equal(setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &small, sizeof small), 0);
    FrameQueue out = {0};
    FrameQueue in = {0};
    for (uint32_t id = 0; id < FRAMES; id++)
        add_request(&out, id);
    assert_int_equal(frame_queue_receive(&in, ends[1]), STREAM_OPEN);
    assert_int_equal(frame_queue_send(&out, ends[0]), STREAM_OPEN);
    assert_true(frame_queue_size(&out) > 0);

    for (uint32_t id = 0; id < FRAMES;) {
        assert_int_equal(frame_queue_send(&out, ends[0]), STREAM_OPEN);
        assert_int_equal(frame_queue_receive(&in, ends[1]), STREAM_OPEN);
        while (frame_queue_peek(&in, REQUEST_MAX_SIZE) == FRAME_COMPLETE)
            expect_request(&in, id++);
    }
    close(ends[0]);
    close(ends[1]);
}

TEST(a_closed_peer_ends_reading_and_fails_writing_without_a_signal)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    close(ends[1]);
    FrameQueue queue = {0};
    assert_int_equal(frame_queue_receive(&queue, ends[0]), STREAM_ENDED);
    add_request(&queue, 1);
    assert_int_equal(frame_queue_send(&queue, ends[0]), STREAM_FAILED);
    assert_int_equal(errno, EPIPE);
    frame_queue_clear(&queue);
    close(ends[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_a_big_endian_length_and_the_message),
        cmocka_unit_test(a_frame_may_arrive_a_byte_at_a_time),
        cmocka_unit_test(the_header_alone_shows_that_a_frame_is_too_long),
        cmocka_unit_test(a_bad_or_empty_frame_leaves_the_next_intact),
        cmocka_unit_test(truncating_keeps_the_oldest_frames),
        cmocka_unit_test(short_writes_lose_nothing),
        cmocka_unit_test(a_closed_peer_ends_reading_and_fails_writing_without_a_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
