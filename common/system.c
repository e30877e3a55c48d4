#include "system.h"

#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#if defined __linux__
#include <sched.h>
#elif defined __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/auxv.h>
#endif

bool system_peer_user(int socket, uid_t *user)
{
#ifdef __linux__
    struct ucred peer;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) != 0)
        return false;
    *user = peer.uid;
    return true;
#else
    return getpeereid(socket, user, &(gid_t){0}) == 0;
#endif
}

bool system_program_path(char path[static PATH_MAX])
{
    char link[PATH_MAX] = "/proc/self/exe";
#if defined __APPLE__
    if (_NSGetExecutablePath(link, &(uint32_t){sizeof link}) != 0) {
        errno = ENAMETOOLONG;
        return false;
    }
#elif !defined __linux__
    if ((errno = elf_aux_info(AT_EXECPATH, link, sizeof link)) != 0)
        return false;
#endif
    return realpath(link, path);
}

int system_core_count(void)
{
#ifdef __linux__ // where a container often has only some of the machine's
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
#else
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

void system_close_all_on_exec(void)
{
#ifdef __FreeBSD__ // whose /dev/fd lists only the standard streams
    (void)close_range(STDERR_FILENO + 1, UINT_MAX, CLOSE_RANGE_CLOEXEC);
#else
    DIR *descriptors = opendir("/dev/fd");
    if (!descriptors)
        return;
    for (const struct dirent *entry; (entry = readdir(descriptors));) {
        uint64_t number;
        if (text_to_number(entry->d_name, INT_MAX, &number) && number > STDERR_FILENO)
            (void)fcntl((int)number, F_SETFD, FD_CLOEXEC); // fails only if it is not open
    }
    closedir(descriptors);
#endif
}
