#include "address.h"
#include "text.h"
#include "unit.h"

#include <string.h>

static void assert_formats_as(const Address *address, const char *expected)
{
    char text[ADDRESS_TEXT_SIZE];
    assert_string_equal(address_format(address, text), expected);
}

static void assert_mentions(const char *fault, const char *cause)
{
    if (!fault || !strstr(fault, cause))
        fail_msg("expected a fault about '%s', got '%s'", cause, fault ? fault : "none");
}

TEST(every_spelling_has_one_form_that_reads_back)
{
    static const char *const CASES[][2] = {
        {"host", "host:7333"},
        {"host:0", "host:0"},
        {"tcp:host:65535", "host:65535"},
        {"tcp://127.0.0.1", "127.0.0.1:7333"},
        {"[::1]", "[::1]:7333"},
        {"tcp://[::1]:80", "[::1]:80"},
        {"tcp:unix:80", "[unix]:80"},
        {"unix:sock", "unix:sock"},
        {"./a:1", "unix:./a:1"},
        {"/tmp/ü b", "unix:/tmp/ü b"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (int form = 0; form < 2; form++) {
            Address address;
            assert_null(address_parse(CASES[i][form], &address));
            assert_formats_as(&address, CASES[i][1]);
        }
    }
}

TEST(a_bad_address_has_its_cause)
{
    static const char *const CASES[][2] = {
        {"", "host is missing"},     {":80", "host is missing"},   {"tcp://", "host is missing"},
        {"[]:1", "host is missing"}, {"unix:", "path is missing"}, {"host:", "port"},
        {"host:65536", "port"},      {"host:-1", "port"},          {"host:80x", "port"},
        {"[::1]80", "port"},         {"::1", "brackets"},          {"[::1", "brackets"},
        {"a b", "host name"},        {"tcp:a/b", "host name"},     {"a\033[2J", "control"},
        {"/tmp/\xff", "UTF-8"},
    };
    Address address;
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_mentions(address_parse(CASES[i][0], &address), CASES[i][1]);
}

TEST(nothing_is_silently_cut_short)
{
    char text[2 * PATH_MAX] = {0};
    memset(text, 'a', sizeof text - 1);
    Address address;
    assert_mentions(address_parse(text, &address), "too long");
    const char *longest_host = text + strlen(text) - 255;
    assert_null(address_parse(longest_host, &address));
    assert_mentions(address_parse(longest_host - 1, &address), "too long");
    text[0] = '/';
    assert_mentions(address_parse(text, &address), "too long");

    Endpoints endpoints;
    text[108] = '\0';
    assert_null(address_parse(text, &address));
    assert_mentions(address_resolve(&address, &endpoints), "too long");
    text[107] = '\0';
    assert_null(address_parse(text, &address));
    assert_null(address_resolve(&address, &endpoints));
}

TEST(an_endpoint_gives_its_address_back)
{
    static const char *const CASES[] = {"127.0.0.1:7333", "[::1]:65535", "unix:/tmp/a.sock"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Address address;
        Endpoints endpoints;
        assert_null(address_parse(CASES[i], &address));
        assert_null(address_resolve(&address, &endpoints));
        assert_int_equal(endpoints.count, 1);
        assert_null(address_of_endpoint(&endpoints.items[0], &address));
        assert_formats_as(&address, CASES[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_has_one_form_that_reads_back),
        cmocka_unit_test(a_bad_address_has_its_cause),
        cmocka_unit_test(nothing_is_silently_cut_short),
        cmocka_unit_test(an_endpoint_gives_its_address_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
