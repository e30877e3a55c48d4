#include "home.h"

#include "require.h"

#include "paths.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPEN_DIRECTORIES = 4 };

static char home[PATH_MAX];
static char seats[PATH_MAX];
static char rounds[PATH_MAX];
static char puzzles[PATH_MAX];

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type;
    return place->level > 0 ? remove(path) : 0;
}

static void empty_directory(const char *path)
{
    REQUIRE(nftw(path, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS) == 0);
}

static void remove_home(void)
{
    empty_directory(home);
    REQUIRE(remove(home) == 0);
}

static void make_home(void)
{
    const char *temporary = getenv("TMPDIR");
    REQUIRE(path_join(home, temporary ? temporary : "/tmp", "ttt-XXXXXX") && mkdtemp(home));
    REQUIRE(atexit(remove_home) == 0 && setenv("XDG_STATE_HOME", home, 1) == 0);
    REQUIRE(path_in_own_state(seats, "seats") && strstr(seats, home) == seats);
    REQUIRE(setenv("XDG_DATA_HOME", home, 1) == 0 && path_in_own_data(rounds, "rounds"));
    REQUIRE(path_make_directory(seats) && path_make_directory(rounds));
    REQUIRE(path_in_own_data(puzzles, "puzzles") && path_make_directory(puzzles));
}

const char *home_reset(void)
{
    if (!*home)
        make_home();
    empty_directory(seats);
    empty_directory(rounds);
    empty_directory(puzzles);
    return seats;
}
