// Changing a route's name behind its back stands for a change in the DNS, and shows whether the
// route looks the name up again.
#include "net/route.h"
#include "text.h"
#include "unit.h"

static void rename_host(Route *route, const char *name)
{
    assert_true(text_format(route->address.name, sizeof route->address.name, "%s", name));
}

static void assert_leads_only_to(Route *route, const char *expected)
{
    route_rewind(route);
    const Endpoint *endpoint = route_next(route);
    assert_non_null(endpoint);
    Address address;
    assert_null(address_of_endpoint(endpoint, &address));
    assert_string_equal(address.name, expected);
    assert_null(route_next(route));
}

TEST(reconnecting_does_not_look_the_name_up_again)
{
    Route route;
    route_init(&route, &(Address){.name = "127.0.0.1", .port = DEFAULT_PORT});
    assert_leads_only_to(&route, "127.0.0.1");
    rename_host(&route, "127.0.0.2");
    assert_leads_only_to(&route, "127.0.0.1");
}

TEST(a_name_that_led_nowhere_is_looked_up_again)
{
    Route route;
    route_init(&route, &(Address){.name = "", .port = DEFAULT_PORT});
    route_rewind(&route);
    assert_null(route_next(&route));
    assert_non_null(route.fault);
    rename_host(&route, "127.0.0.1");
    assert_leads_only_to(&route, "127.0.0.1");
    assert_null(route.fault);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reconnecting_does_not_look_the_name_up_again),
        cmocka_unit_test(a_name_that_led_nowhere_is_looked_up_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
