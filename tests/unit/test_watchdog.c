#include "unit.h"

#include "ssh/watchdog.h"

#include <linux/inet_diag.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <netinet/tcp.h>

typedef struct {
    struct nlmsghdr header;
    struct inet_diag_msg socket;
    struct rtattr attribute;
    struct tcp_info info;
} DiagReply;

static const DiagReply DEAD = {
    .header = {.nlmsg_len = sizeof DEAD, .nlmsg_type = SOCK_DIAG_BY_FAMILY},
    .attribute = {.rta_len = RTA_LENGTH(sizeof DEAD.info), .rta_type = INET_DIAG_INFO},
    .info = {.tcpi_retransmits = 1, .tcpi_last_ack_recv = 50000},
};

static bool is_dead(DiagReply reply)
{
    return watchdog_reply_shows_dead_link((const char *)&reply, sizeof reply);
}

TEST(a_link_is_dead_after_fifty_seconds_of_unanswered_tries)
{
    DiagReply reply = DEAD;
    assert_true(is_dead(reply));
    reply.info.tcpi_retransmits = 0;
    assert_false(is_dead(reply)); // it is only quiet
    reply.info.tcpi_probes = 1;
    assert_true(is_dead(reply));
    reply.info.tcpi_last_ack_recv--;
    assert_false(is_dead(reply));
}

TEST(an_error_is_not_read_as_a_socket)
{
    DiagReply reply = DEAD;
    reply.header.nlmsg_type = NLMSG_ERROR;
    assert_false(is_dead(reply));
}

TEST(a_reply_that_is_cut_short_shows_nothing)
{
    for (size_t size = 0; size < sizeof DEAD; size++)
        assert_false(watchdog_reply_shows_dead_link((const char *)&DEAD, size));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_is_dead_after_fifty_seconds_of_unanswered_tries),
        cmocka_unit_test(an_error_is_not_read_as_a_socket),
        cmocka_unit_test(a_reply_that_is_cut_short_shows_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
