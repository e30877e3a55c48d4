// An input is the content of a seat's file. Nothing connects to the address in it.
#include "fuzz.h"
#include "home.h"

#include "paths.h"
#include "session/seats.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static void write_seat_file(const uint8_t *data, size_t size)
{
    char path[PATH_MAX];
    REQUIRE(path_join(path, home_reset(), "1-fuzzed"));
    FILE *file = fopen(path, "w");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static SeatOpening open_only_seat(Seat *seat)
{
    SeatList list;
    REQUIRE(seat_list_read(&list) && list.count <= 1);
    *seat = list.count == 1 ? list.items[0] : (Seat){0};
    free(list.items);
    return list.count == 1 ? seat_open(seat) : SEAT_NONE;
}

static void check_survives_saving(Seat *seat)
{
    Seat again = {0};
    REQUIRE(seat_save(seat));
    REQUIRE(open_only_seat(&again) == SEAT_IN_USE);
    seat_close(seat);
    REQUIRE(open_only_seat(&again) == SEAT_OPENED);
    REQUIRE(again.game_id == seat->game_id && memcmp(again.token, seat->token, TOKEN_SIZE) == 0);
    REQUIRE(again.store_id == seat->store_id && again.seen_round == seat->seen_round);
    REQUIRE(again.retired_at == seat->retired_at && again.revision == seat->revision);
    REQUIRE(again.address.is_unix == seat->address.is_unix);
    REQUIRE(again.address.port == seat->address.port);
    REQUIRE(strcmp(again.address.name, seat->address.name) == 0);
    seat_remove(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_seat_file(data, size);
    Seat seat = {0};
    SeatOpening opening = open_only_seat(&seat);
    REQUIRE(opening == (seat.file ? SEAT_OPENED : SEAT_NONE));
    if (opening == SEAT_NONE)
        return 0;
    REQUIRE(text_is_sanitized(seat.address.name));

    Seat other = {0};
    REQUIRE(open_only_seat(&other) == SEAT_IN_USE);
    check_survives_saving(&seat); // over its old file
    REQUIRE(open_only_seat(&other) == SEAT_NONE);
    check_survives_saving(&seat); // as a new one
    return 0;
}
