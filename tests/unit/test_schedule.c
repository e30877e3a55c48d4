// One search thread and a crowd, on simulated time.
#include "unit.h"

#include "numbers.h"
#include "schedule.h"

enum { CROWD = 50, RUN_MS = 60000, PATIENCE_MS = 2000, THINK_MS = 1000 };

// What a job takes in a crowd. A hint takes its minimum, which depends on the crowd.
static const int64_t JOB_MS[JOB_CLASS_COUNT] = {
    [JOB_MOVE] = 40, [JOB_HINT] = 100, [JOB_AWAITED] = 200, [JOB_AHEAD] = 300};

// It asks again as soon as it is answered.
typedef struct {
    Peer peer;
    Ticket ticket;
    int64_t asked_at;
    int64_t left_ms;
} Asker;

typedef struct {
    int answers[JOB_CLASS_COUNT];
    int64_t longest_wait[JOB_CLASS_COUNT];
} Outcome;

static void ask(Schedule *schedule, Asker *asker, const int *peers, int64_t now)
{
    JobClass job_class = asker->ticket.job_class;
    asker->asked_at = now;
    asker->left_ms = schedule_minimum_ms(job_class, JOB_MS[job_class], 1, peers[job_class]);
    schedule_add(schedule, &asker->ticket);
}

// `peers` counts the askers of each class.
static Outcome simulate(const int *peers)
{
    static Asker askers[3 * CROWD + 1];
    Schedule schedule;
    schedule_init(&schedule);
    Asker *asker = askers;
    for (JobClass job_class = JOB_CLASS_COUNT; job_class-- > 0;) {
        for (int i = 0; i < peers[job_class]; i++, asker++) {
            *asker = (Asker){.ticket = {.peer = &asker->peer, .job_class = job_class}};
            ask(&schedule, asker, peers, 0);
        }
    }

    Outcome outcome = {0};
    Ticket *paused = NULL;
    for (int64_t now = 0; now < RUN_MS;) {
        Ticket *ticket = schedule_take(&schedule, paused);
        assert_non_null(ticket);
        asker = CONTAINER_OF(ticket, Asker, ticket);
        JobClass job_class = ticket->job_class;
        bool is_long = job_class_is_long(job_class);
        assert_true(!is_long || !paused || ticket == paused);
        int64_t cost_ms = is_long ? SLICE_MS : asker->left_ms;
        now += cost_ms;
        asker->left_ms -= cost_ms;
        schedule_charge(&schedule, ticket, cost_ms);
        if (is_long)
            paused = asker->left_ms > 0 ? ticket : NULL;
        if (asker->left_ms > 0)
            continue;
        outcome.answers[job_class]++;
        outcome.longest_wait[job_class] =
            at_least(outcome.longest_wait[job_class], now - asker->asked_at);
        ask(&schedule, asker, peers, now);
    }
    return outcome;
}

// For one more peer, beside a crowd of one class.
static int64_t longest_wait(JobClass own, JobClass others)
{
    int peers[JOB_CLASS_COUNT] = {0};
    peers[others] = CROWD;
    peers[own]++;
    Outcome outcome = simulate(peers);
    assert_true(outcome.answers[own] > 0 && outcome.answers[others] > 0);
    return outcome.longest_wait[own];
}

TEST(a_hint_comes_within_two_seconds_beside_any_fifty_peers)
{
    for (JobClass others = JOB_MOVE; others < JOB_CLASS_COUNT; others++)
        assert_in_range(longest_wait(JOB_HINT, others), 1, THINK_MS);
    Outcome mixed = simulate((int[JOB_CLASS_COUNT]){[JOB_MOVE] = 15, 15, 10, 10});
    assert_in_range(mixed.longest_wait[JOB_HINT], 1, PATIENCE_MS);
    mixed = simulate((int[JOB_CLASS_COUNT]){[JOB_MOVE] = 25, 25});
    assert_in_range(mixed.longest_wait[JOB_HINT], 1, PATIENCE_MS);
}

TEST(a_puzzle_that_is_awaited_comes_before_work_done_ahead)
{
    assert_in_range(longest_wait(JOB_AWAITED, JOB_AHEAD), 1, THINK_MS);
    assert_in_range(longest_wait(JOB_AWAITED, JOB_HINT), 1, THINK_MS);
    assert_in_range(longest_wait(JOB_AWAITED, JOB_MOVE), 1, PATIENCE_MS);
}

TEST(a_move_does_not_wait_for_the_end_of_a_long_job)
{
    assert_in_range(longest_wait(JOB_MOVE, JOB_AHEAD), 1, JOB_MS[JOB_MOVE] + 2 * SLICE_MS);
    assert_in_range(longest_wait(JOB_MOVE, JOB_AWAITED), 1, JOB_MS[JOB_AWAITED] - 1);
}

TEST(moves_keep_most_of_the_thread_and_no_class_starves)
{
    Outcome outcome = simulate((int[JOB_CLASS_COUNT]){[JOB_MOVE] = CROWD, CROWD, 0, CROWD});
    assert_true(outcome.answers[JOB_MOVE] * JOB_MS[JOB_MOVE] >= RUN_MS * 3 / 4);
    assert_true(outcome.answers[JOB_HINT] > CROWD && outcome.answers[JOB_AHEAD] > 5);
}

TEST(think_time_goes_to_peers_first)
{
    assert_int_equal(schedule_allowance_ms(1000, 1, 1, 1), 1000);
    assert_int_equal(schedule_allowance_ms(1000, 1, 2, 1), 500);
    assert_int_equal(schedule_allowance_ms(1000, 1, 2, 250), 2);
    assert_int_equal(schedule_allowance_ms(1000, 4, 2, 1), 1000);
    assert_int_equal(schedule_allowance_ms(1000, 4, 2, 20), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hint_comes_within_two_seconds_beside_any_fifty_peers),
        cmocka_unit_test(a_puzzle_that_is_awaited_comes_before_work_done_ahead),
        cmocka_unit_test(a_move_does_not_wait_for_the_end_of_a_long_job),
        cmocka_unit_test(moves_keep_most_of_the_thread_and_no_class_starves),
        cmocka_unit_test(think_time_goes_to_peers_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
