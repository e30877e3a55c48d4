// An input is the content of a seat's file. Nothing connects to the address in it.
#include "fuzz.h"
#include "home.h"

#include "paths.h"
#include "seats.h"
#include "text.h"

#include <string.h>

static void write_seat_file(const uint8_t *data, size_t size)
{
    char path[PATH_MAX];
    REQUIRE(path_join(path, home_reset(), "1-fuzzed"));
    FILE *file = fopen(path, "w");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static void check_survives_saving(Seat *seat)
{
    Seat again = {0};
    REQUIRE(seat_save(seat));
    REQUIRE(seat_open_newest(&again, 0) == SEAT_IN_USE);
    seat_close(seat);
    REQUIRE(seat_open_newest(&again, seat->game_id) == SEAT_OPENED);
    REQUIRE(again.game_id == seat->game_id && memcmp(again.token, seat->token, TOKEN_SIZE) == 0);
    REQUIRE(again.address.is_unix == seat->address.is_unix);
    REQUIRE(again.address.port == seat->address.port);
    REQUIRE(strcmp(again.address.name, seat->address.name) == 0);
    seat_close(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_seat_file(data, size);
    Seat seat = {0};
    SeatSearch search = seat_open_newest(&seat, 0);
    REQUIRE(search == (seat.file ? SEAT_OPENED : SEAT_NONE));
    if (search == SEAT_NONE)
        return 0;
    REQUIRE(text_is_harmless(seat.address.name));

    Seat other = {0};
    REQUIRE(seat_open_newest(&other, 0) == SEAT_IN_USE);
    REQUIRE(seat_remove(&seat) && seat_open_newest(&other, 0) == SEAT_NONE);
    check_survives_saving(&seat);
    return 0;
}
