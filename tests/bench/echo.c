// The floor: the least that a server on epoll can do for a request. Its standard input is the
// listening socket. It serves until it is killed.
#include <err.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LISTENER = STDIN_FILENO, MAX_EVENTS = 256, BUFFER_SIZE = 4096 };

static void watch(int epoll, int socket)
{
    struct epoll_event event = {.events = EPOLLIN, .data.fd = socket};
    if (socket < 0 || epoll_ctl(epoll, EPOLL_CTL_ADD, socket, &event) != 0)
        err(EXIT_FAILURE, "cannot take on a socket");
}

static void echo(int socket)
{
    char bytes[BUFFER_SIZE];
    ssize_t size = recv(socket, bytes, sizeof bytes, 0);
    if (size <= 0 || send(socket, bytes, (size_t)size, MSG_NOSIGNAL) != size)
        close(socket);
}

int main(void)
{
    int epoll = epoll_create1(0);
    if (epoll < 0)
        err(EXIT_FAILURE, "cannot start");
    watch(epoll, LISTENER);
    for (;;) {
        struct epoll_event events[MAX_EVENTS];
        int count = epoll_wait(epoll, events, MAX_EVENTS, -1);
        if (count < 0)
            err(EXIT_FAILURE, "cannot wait for requests");
        for (int i = 0; i < count; i++) {
            if (events[i].data.fd == LISTENER)
                watch(epoll, accept(LISTENER, NULL, NULL));
            else
                echo(events[i].data.fd);
        }
    }
}
