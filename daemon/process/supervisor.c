#include "supervisor.h"

#ifdef WITH_SYSTEMD

#include "log.h"

#include <string.h>
#include <systemd/sd-daemon.h>

int supervisor_socket_count(void)
{
    int count = sd_listen_fds(0);
    if (count < 0)
        log_warn("cannot take sockets from systemd: %s", strerror(-count));
    return count > 0 ? count : 0;
}

int64_t supervisor_watchdog_ms(void)
{
    uint64_t timeout_us;
    if (sd_watchdog_enabled(0, &timeout_us) <= 0)
        return 0;
    return (int64_t)(timeout_us / 1000 / 3) + 1;
}

void supervisor_notify(const char *state)
{
    int result = sd_notify(0, state);
    if (result < 0)
        log_warn("cannot tell systemd %s: %s", state, strerror(-result));
}

#else

int supervisor_socket_count(void)
{
    return 0;
}

int64_t supervisor_watchdog_ms(void)
{
    return 0;
}

void supervisor_notify(const char *state)
{
    (void)state;
}

#endif
