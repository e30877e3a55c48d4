#include "seats.h"

#include "paths.h"
#include "phrase.h"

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

static const char hex_digits[] = "0123456789abcdef";

// Which seats will do.
typedef struct {
    uint64_t game_id;       // 0: any
    const Address *address; // not NULL: only those that this terminal took there
} Wanted;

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
    fprintf(seat->file, "\n%s\n", this_terminal());
    return fflush(seat->file) == 0 && !ferror(seat->file) && fsync(fileno(seat->file)) == 0;
}

bool seat_save(Seat *seat)
{
    char directory[PATH_MAX];
    if (!path_in_own_state(directory, DIRECTORY_NAME) || !path_make_directory(directory) ||
        !path_join(seat->path, directory, phrase("%" PRIu64 "-XXXXXX", seat->game_id).text))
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

static bool read_line(FILE *file, char line[static ADDRESS_TEXT_SIZE])
{
    if (!fgets(line, ADDRESS_TEXT_SIZE, file))
        return false;
    line[strcspn(line, "\n")] = '\0';
    return true;
}

static bool parse_token(const char *text, uint8_t token[static TOKEN_SIZE])
{
    size_t length = strspn(text, hex_digits);
    if (length != (size_t)TOKEN_SIZE * 2 || text[length])
        return false;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        token[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

static bool read_seat(Seat *seat)
{
    char line[ADDRESS_TEXT_SIZE];
    return read_line(seat->file, line) && address_parse(line, &seat->address) == NULL &&
           read_line(seat->file, line) && text_to_number(line, UINT64_MAX, &seat->game_id) &&
           read_line(seat->file, line) && parse_token(line, seat->token);
}

// Reads on from where read_seat stopped.
static bool is_wanted(const Seat *seat, Wanted wanted)
{
    if (wanted.game_id != 0 && seat->game_id != wanted.game_id)
        return false;
    char terminal[ADDRESS_TEXT_SIZE];
    return !wanted.address ||
           (strcmp(seat->address.name, wanted.address->name) == 0 &&
            seat->address.port == wanted.address->port && read_line(seat->file, terminal) &&
            strcmp(terminal, this_terminal()) == 0);
}

// Opens the file at seat->path.
static SeatSearch open_seat(Seat *seat, Wanted wanted)
{
    SeatSearch result = SEAT_NONE;
    seat->file = fopen(seat->path, "re");
    if (seat->file && read_seat(seat) && is_wanted(seat, wanted))
        result = flock(fileno(seat->file), LOCK_EX | LOCK_NB) == 0 ? SEAT_OPENED : SEAT_IN_USE;
    if (result != SEAT_OPENED)
        seat_close(seat);
    return result;
}

// 0 for anything but an ordinary file.
static int64_t saved_at_ns(const char *directory, const char *name)
{
    char path[PATH_MAX];
    struct stat status;
    if (!path_join(path, directory, name) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    return status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
}

static int compare_newest_first(const void *one, const void *other, void *directory)
{
    int64_t first = saved_at_ns(directory, (*(struct dirent *const *)one)->d_name);
    int64_t second = saved_at_ns(directory, (*(struct dirent *const *)other)->d_name);
    return (first < second) - (first > second);
}

static SeatSearch open_newest(Seat *seat, Wanted wanted)
{
    char directory[PATH_MAX];
    struct dirent **entries = NULL;
    int count =
        path_in_own_state(directory, DIRECTORY_NAME) ? scandir(directory, &entries, NULL, NULL) : 0;
    if (count > 0)
        qsort_r(entries, (size_t)count, sizeof(struct dirent *), compare_newest_first, directory);

    SeatSearch result = SEAT_NONE;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (result != SEAT_OPENED && saved_at_ns(directory, name) != 0 &&
            path_join(seat->path, directory, name)) {
            SeatSearch found = open_seat(seat, wanted);
            result = found == SEAT_NONE ? result : found;
        }
        free(entries[i]);
    }
    free(entries);
    return result;
}

SeatSearch seat_open_newest(Seat *seat, uint64_t game_id)
{
    SeatSearch result = open_newest(seat, (Wanted){.game_id = game_id});
    if (result != SEAT_OPENED)
        return result;
    Wanted same_game = {.game_id = seat->game_id, .address = &seat->address};
    Seat own;
    if (*this_terminal() && open_newest(&own, same_game) == SEAT_OPENED) {
        seat_close(seat);
        *seat = own;
    }
    return result;
}

void seat_close(Seat *seat)
{
    if (seat->file)
        fclose(seat->file);
    seat->file = NULL;
}

bool seat_remove(Seat *seat)
{
    bool removed = !seat->file || unlink(seat->path) == 0 || errno == ENOENT;
    seat_close(seat);
    return removed;
}
