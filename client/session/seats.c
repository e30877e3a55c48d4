#include "session/seats.h"

#include "clock.h"
#include "paths.h"
#include "records/files.h"
#include "system.h"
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
    fprintf(seat->file, "%" PRIu64 "\n%" PRIu64 "\n%" PRIu64 "\n", seat->seen_round,
            seat->retired_at, seat->revision);
    return fflush(seat->file) == 0 && !ferror(seat->file) && fsync(fileno(seat->file)) == 0;
}

static bool path_of(char path[static PATH_MAX], const char *name)
{
    char directory[PATH_MAX];
    return path_in_own_state(directory, DIRECTORY_NAME) && path_join(path, directory, name);
}

static bool create_file(Seat *seat, char path[static PATH_MAX])
{
    char pattern[NAME_MAX + 1];
    text_format(pattern, sizeof pattern, "%" PRIu64 "-XXXXXX", seat->game_id);
    bool has_path = path_of(path, "") && path_make_directory(path) && path_of(path, pattern);
    int descriptor = has_path ? mkostemp(path, O_CLOEXEC) : -1; // mode 0600
    if (descriptor < 0)
        return false;
    text_format(seat->name, sizeof seat->name, "%s", strrchr(path, '/') + 1);
    // Locked while still empty, so that no other terminal can ever take it for a free seat.
    seat->file = flock(descriptor, LOCK_EX) == 0 ? fdopen(descriptor, "w") : NULL;
    if (seat->file && write_seat(seat))
        return true;

    int cause = errno;
    unlink(path);
    *seat->name = '\0';
    if (!seat->file)
        close(descriptor);
    seat_close(seat);
    errno = cause;
    return false;
}

bool seat_take_over(Seat *seat)
{
    char path[PATH_MAX];
    char fresh_path[PATH_MAX];
    Seat fresh = *seat;
    if (!path_of(path, seat->name) || !create_file(&fresh, fresh_path))
        return false;
    if (rename(fresh_path, path) != 0) {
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
    char path[PATH_MAX];
    struct stat own;
    struct stat current;
    return seat->file && fstat(fileno(seat->file), &own) == 0 && path_of(path, seat->name) &&
           stat(path, &current) == 0 && own.st_ino != current.st_ino;
}

bool seat_save(Seat *seat)
{
    char path[PATH_MAX];
    if (!seat->file)
        return create_file(seat, path);
    return seat_is_taken_over(seat) || seat_take_over(seat);
}

static bool parse_token(const char *text, uint8_t token[static TOKEN_SIZE])
{
    size_t length = strspn(text, "0123456789abcdef");
    if (length != (size_t)TOKEN_SIZE * 2 || text[length])
        return false;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        token[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

static bool read_number(FILE *file, uint64_t *number)
{
    char line[ADDRESS_TEXT_SIZE];
    return file_read_line(file, line, sizeof line) && text_to_number(line, UINT64_MAX, number);
}

static bool read_seat(Seat *seat, const char *own_terminal)
{
    char line[ADDRESS_TEXT_SIZE];
    if (!file_read_line(seat->file, line, sizeof line) ||
        address_parse(line, &seat->address) != NULL || !read_number(seat->file, &seat->game_id) ||
        !file_read_line(seat->file, line, sizeof line) || !parse_token(line, seat->token))
        return false;
    seat->is_from_this_terminal =
        file_read_line(seat->file, line, sizeof line) && *line && strcmp(line, own_terminal) == 0;
    uint64_t *optional[] = {&seat->store_id, &seat->seen_round, &seat->retired_at, &seat->revision};
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (!read_number(seat->file, optional[i]))
            *optional[i] = 0;
    return true;
}

static bool open_file(Seat *seat)
{
    char path[PATH_MAX];
    struct stat status;
    seat->file = path_of(path, seat->name) ? file_open_ordinary(path) : NULL;
    if (seat->file && fstat(fileno(seat->file), &status) == 0)
        seat->saved_at = status.st_mtim;
    return seat->file != NULL;
}

static int compare_newest_first(const void *one, const void *other)
{
    struct timespec a = ((const Seat *)one)->saved_at;
    struct timespec b = ((const Seat *)other)->saved_at;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? 1 : -1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

bool seat_list_read(SeatList *list)
{
    *list = (SeatList){0};
    char directory[PATH_MAX];
    struct dirent **entries = NULL;
    int count = path_of(directory, "") ? scandir(directory, &entries, NULL, NULL) : -1;
    if (count < 0)
        return errno != ENOMEM;

    const char *own_terminal = this_terminal();
    list->items = calloc((size_t)count + 1, sizeof *list->items);
    for (int i = 0; i < count; i++) {
        Seat seat = {0};
        text_format(seat.name, sizeof seat.name, "%s", entries[i]->d_name);
        free(entries[i]);
        bool is_seat = open_file(&seat) && read_seat(&seat, own_terminal);
        seat_close(&seat);
        if (is_seat && list->items)
            list->items[list->count++] = seat;
    }
    free(entries);
    if (list->items)
        qsort(list->items, list->count, sizeof *list->items, compare_newest_first);
    return list->items != NULL;
}

SeatOpening seat_open(Seat *seat)
{
    if (!open_file(seat))
        return SEAT_NONE;
    bool is_free = flock(fileno(seat->file), LOCK_EX | LOCK_NB) == 0;
    // Whoever held the lock until just now may have removed or replaced the file.
    struct stat status;
    bool exists = fstat(fileno(seat->file), &status) == 0 && status.st_nlink > 0;
    bool is_seat = (exists || !is_free) && read_seat(seat, this_terminal());
    if (is_seat && is_free)
        return SEAT_OPENED;
    seat_close(seat);
    return is_seat ? SEAT_IN_USE : SEAT_NONE;
}

void seat_close(Seat *seat)
{
    if (seat->file)
        fclose(seat->file);
    seat->file = NULL;
}

void seat_remove(Seat *seat)
{
    char path[PATH_MAX];
    if (seat->file && !seat_is_taken_over(seat) && path_of(path, seat->name))
        (void)unlink(path); // one that stays is dropped again by a later `resume`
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
    if (!seat_list_read(&list) || !list.items)
        return;
    size_t place = 0;
    for (int retired = 0; retired <= 1; retired++)
        for (Seat *seat = list.items; seat < list.items + list.count; seat++)
            if ((seat->retired_at != 0) == retired && ++place > keep &&
                seat_open(seat) == SEAT_OPENED)
                seat_remove(seat);
    free(list.items);
}
