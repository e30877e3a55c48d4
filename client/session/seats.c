#include "session/seats.h"

#include "clock.h"
#include "paths.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DIRECTORY_NAME "seats"

enum { RETIREMENT_SECONDS = 31 * 24 * 60 * 60 };

static const char HEX_DIGITS[] = "0123456789abcdef";

static const char *this_terminal(void)
{
    const char *name = ttyname(STDIN_FILENO);
    return name ? name : "";
}

static bool write_seat(const Seat *seat)
{
    char address[ADDRESS_TEXT_SIZE];
    fprintf(seat->file, "%s\n%" PRIu64 "\n", address_format(&seat->address, address),
            seat->game_id);
    for (int i = 0; i < TOKEN_SIZE; i++)
        fprintf(seat->file, "%02x", seat->token[i]);
    fprintf(seat->file, "\n%s\n%" PRIu64 "\n", this_terminal(), seat->store_id);
    fprintf(seat->file, "%" PRIu32 "\n%" PRIu64 "\n", seat->seen_round, seat->retired_at);
    return fflush(seat->file) == 0 && !ferror(seat->file) && fsync(fileno(seat->file)) == 0;
}

static bool create_file(Seat *seat)
{
    char directory[PATH_MAX];
    char name[NAME_MAX];
    text_format(name, sizeof name, "%" PRIu64 "-XXXXXX", seat->game_id);
    if (!path_in_own_state(directory, DIRECTORY_NAME) || !path_make_directory(directory) ||
        !path_join(seat->path, directory, name))
        return false;
    int descriptor = mkostemp(seat->path, O_CLOEXEC); // mode 0600
    if (descriptor < 0)
        return false;
    // Locked while still empty, so that no other terminal can ever take it for a free seat.
    seat->file = flock(descriptor, LOCK_EX) == 0 ? fdopen(descriptor, "w") : NULL;
    if (seat->file && write_seat(seat))
        return true;

    int cause = errno;
    unlink(seat->path);
    if (!seat->file)
        close(descriptor);
    seat_close(seat);
    errno = cause;
    return false;
}

bool seat_take_over(Seat *seat)
{
    Seat fresh = *seat;
    if (!create_file(&fresh))
        return false;
    if (rename(fresh.path, seat->path) != 0) {
        int cause = errno;
        seat_remove(&fresh);
        errno = cause;
        return false;
    }
    seat_close(seat);
    seat->file = fresh.file;
    return true;
}

bool seat_is_taken_over(const Seat *seat)
{
    struct stat own;
    struct stat current;
    return seat->file && fstat(fileno(seat->file), &own) == 0 && stat(seat->path, &current) == 0 &&
           own.st_ino != current.st_ino;
}

bool seat_save(Seat *seat)
{
    if (!seat->file)
        return create_file(seat);
    return seat_is_taken_over(seat) || seat_take_over(seat);
}

static bool read_line(FILE *file, char line[static ADDRESS_TEXT_SIZE])
{
    if (!fgets(line, ADDRESS_TEXT_SIZE, file))
        return false;
    line[strcspn(line, "\n")] = '\0';
    return true;
}

static bool parse_token(const char *text, uint8_t token[static TOKEN_SIZE])
{
    size_t length = strspn(text, HEX_DIGITS);
    if (length != (size_t)TOKEN_SIZE * 2 || text[length])
        return false;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        token[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

static bool read_number(FILE *file, uint64_t *number)
{
    char line[ADDRESS_TEXT_SIZE];
    return read_line(file, line) && text_to_number(line, UINT64_MAX, number);
}

static bool read_seat(Seat *seat, char terminal[static ADDRESS_TEXT_SIZE])
{
    char line[ADDRESS_TEXT_SIZE];
    if (!read_line(seat->file, line) || address_parse(line, &seat->address) != NULL ||
        !read_number(seat->file, &seat->game_id) || !read_line(seat->file, line) ||
        !parse_token(line, seat->token))
        return false;
    if (!read_line(seat->file, terminal))
        *terminal = '\0';
    if (!read_number(seat->file, &seat->store_id))
        seat->store_id = 0;
    uint64_t round = 0;
    seat->seen_round = read_number(seat->file, &round) && round <= UINT32_MAX ? (uint32_t)round : 0;
    if (!read_number(seat->file, &seat->retired_at))
        seat->retired_at = 0;
    return true;
}

// Only an ordinary file is opened: a FIFO would block.
static bool open_file(Seat *seat, const char *name, struct stat *status)
{
    char directory[PATH_MAX];
    bool ordinary = path_in_own_state(directory, DIRECTORY_NAME) &&
                    path_join(seat->path, directory, name) && stat(seat->path, status) == 0 &&
                    S_ISREG(status->st_mode);
    seat->file = ordinary ? fopen(seat->path, "re") : NULL;
    return seat->file != NULL;
}

// Adds nothing for a file that holds no seat. False when out of memory.
static bool list_file(SeatList *list, const char *name, const char *own_terminal)
{
    Seat seat;
    struct stat status;
    char terminal[ADDRESS_TEXT_SIZE];
    bool is_seat = open_file(&seat, name, &status) && read_seat(&seat, terminal);
    seat_close(&seat);
    if (!is_seat)
        return true;
    char address[ADDRESS_TEXT_SIZE];
    ListedSeat *listed = &list->items[list->count++];
    *listed = (ListedSeat){
        .file_name = strdup(name),
        .address = strdup(address_format(&seat.address, address)),
        .store_id = seat.store_id,
        .game_id = seat.game_id,
        .saved_at_ns = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec,
        .taken_here = *own_terminal && strcmp(terminal, own_terminal) == 0,
    };
    return listed->file_name && listed->address;
}

static int compare_newest_first(const void *one, const void *other)
{
    int64_t first = ((const ListedSeat *)one)->saved_at_ns;
    int64_t second = ((const ListedSeat *)other)->saved_at_ns;
    return (first < second) - (first > second);
}

bool seat_list_read(SeatList *list)
{
    *list = (SeatList){0};
    char directory[PATH_MAX];
    struct dirent **entries = NULL;
    if (!path_in_own_state(directory, DIRECTORY_NAME))
        return true;
    int count = scandir(directory, &entries, NULL, NULL);
    if (count < 0)
        return errno != ENOMEM;

    const char *own_terminal = this_terminal();
    list->items = calloc((size_t)count + 1, sizeof *list->items);
    bool complete = list->items != NULL;
    for (int i = 0; i < count; i++) {
        complete = complete && list_file(list, entries[i]->d_name, own_terminal);
        free(entries[i]);
    }
    free(entries);
    if (complete)
        qsort(list->items, list->count, sizeof *list->items, compare_newest_first);
    return complete;
}

void seat_list_free(SeatList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].file_name);
        free(list->items[i].address);
    }
    free(list->items);
    *list = (SeatList){0};
}

static SeatOpening lock_and_read(Seat *seat)
{
    bool is_free = flock(fileno(seat->file), LOCK_EX | LOCK_NB) == 0;
    // Whoever held the lock until just now may have removed or replaced the file.
    struct stat status;
    char terminal[ADDRESS_TEXT_SIZE];
    bool exists = fstat(fileno(seat->file), &status) == 0 && status.st_nlink > 0;
    if ((is_free && !exists) || !read_seat(seat, terminal))
        return SEAT_NONE;
    return is_free ? SEAT_OPENED : SEAT_IN_USE;
}

SeatOpening seat_open(Seat *seat, const ListedSeat *listed)
{
    struct stat status;
    SeatOpening result =
        open_file(seat, listed->file_name, &status) ? lock_and_read(seat) : SEAT_NONE;
    if (result != SEAT_OPENED)
        seat_close(seat);
    return result;
}

void seat_close(Seat *seat)
{
    if (seat->file)
        fclose(seat->file);
    seat->file = NULL;
}

void seat_remove(Seat *seat)
{
    if (seat->file && !seat_is_taken_over(seat))
        (void)unlink(seat->path); // one that stays is dropped again by a later `resume`
    seat_close(seat);
}

void seat_update(Seat *seat)
{
    struct stat before;
    if (seat->file && fstat(fileno(seat->file), &before) == 0 && seat_save(seat))
        (void)futimens(fileno(seat->file), (struct timespec[]){before.st_atim, before.st_mtim});
}

void seat_retire(Seat *seat)
{
    uint64_t now = (uint64_t)(clock_read_ms(CLOCK_REALTIME) / SECOND_MS);
    if (seat->retired_at == 0) {
        seat->retired_at = now;
        seat_update(seat);
    } else if (now > seat->retired_at && now - seat->retired_at > RETIREMENT_SECONDS) {
        seat_remove(seat);
    }
    seat_close(seat);
}

void seats_trim(size_t keep)
{
    SeatList list;
    if (seat_list_read(&list)) {
        Seat seat;
        for (size_t i = keep; i < list.count; i++)
            if (seat_open(&seat, &list.items[i]) == SEAT_OPENED)
                seat_remove(&seat);
    }
    seat_list_free(&list);
}
