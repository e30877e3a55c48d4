// Watchers share one packed update.
#include "unit.h"

#include "updates.h"

#include <stdlib.h>

static uint32_t packed_revision(SharedUpdate *update, const Room *room, int64_t now)
{
    const FrameQueue *frame = updates_for_watchers(update, room, &(GameTime){.now = now});
    assert_non_null(frame);
    WireResponse *response =
        ttt__v1__response__unpack(NULL, frame_queue_size(frame) - 4, frame->bytes + 4);
    uint32_t revision = response->game->revision;
    ttt__v1__response__free_unpacked(response, NULL);
    return revision;
}

// The revision is changed behind the room's back, so it shows when the game was last packed.
TEST(a_version_is_packed_once_unless_its_countdowns_have_gone_stale)
{
    Room room;
    SharedUpdate update = {0};
    room_init(&room, game_new((Rules){.width = 19, .height = 19, .in_a_row = 5}), (Timeouts){0}, 0);
    for (int watcher = 0; watcher < 1000; watcher++, room.game->revision++)
        assert_int_equal(packed_revision(&update, &room, watcher / 20), 1);
    room.version++;
    assert_int_equal(packed_revision(&update, &room, 50), 1001);
    room.game->revision++;
    assert_int_equal(packed_revision(&update, &room, 1050), 1002);
    frame_queue_clear(&update.frame);
    free(room.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_is_packed_once_unless_its_countdowns_have_gone_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
