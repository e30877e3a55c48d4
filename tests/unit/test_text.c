#include "bounds.h"
#include "text.h"
#include "unit.h"

#include <string.h>

TEST(formatting_never_cuts_a_character)
{
    static const char *const BY_SIZE[] = {"",     "a",    "a",    "aé",   "aé",   "aé",
                                          "aé井", "aé井", "aé井", "aé井", "aé井😀"};
    char buffer[COUNT_OF(BY_SIZE)];
    for (size_t size = 1; size <= sizeof buffer; size++) {
        assert_int_equal(text_format(buffer, size, "a%s", "é井😀"), size == sizeof buffer);
        assert_string_equal(buffer, BY_SIZE[size - 1]);
    }
}

TEST(appending_stops_at_the_end_of_the_buffer)
{
    char buffer[6] = "ab";
    assert_true(text_append(buffer, sizeof buffer, "%d", 12));
    assert_false(text_append(buffer, sizeof buffer, "é"));
    assert_string_equal(buffer, "ab12");
}

TEST(a_number_is_digits_within_the_limit)
{
    uint64_t number;
    assert_true(text_to_number("007", 7, &number));
    assert_int_equal(number, 7);
    assert_true(text_to_number("18446744073709551615", UINT64_MAX, &number));
    assert_int_equal(number, UINT64_MAX);
    assert_false(text_to_number("8", 7, &number));
    assert_false(text_to_number("100", 99, &number));

    static const char *const BAD[] = {"",   " 1",  "1 ",  "+1",
                                      "-1", "0x1", "1.0", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        assert_false(text_to_number(BAD[i], UINT64_MAX, &number));
}

TEST(characters_of_every_length_are_decoded)
{
    static const uint32_t EXPECTED[] = {'a', 0xe9, 0x4e95, 0x1f600, TEXT_NOT_UTF8, 'z'};
    const char *text = "aé井😀\xe4z";
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++)
        assert_int_equal(text_next(&text), EXPECTED[i]);
    assert_string_equal(text, "");
}

TEST(controls_and_broken_utf8_are_harmful)
{
    static const char *const HARMFUL[] = {
        "\n",
        "\033[2J",
        "\x7f",
        "\xc2\x9b",         // a C1 control
        "\xe2\x80\x8f",     // a direction mark
        "\xe2\x80\xa8",     // a line separator
        "\x80",             // no lead byte
        "\xe4\xba",         // cut short
        "\xc0\xaf",         // overlong
        "\xed\xa0\x80",     // a surrogate
        "\xf4\x90\x80\x80", // beyond Unicode
    };
    for (size_t i = 0; i < COUNT_OF(HARMFUL); i++) {
        assert_false(text_is_sanitized(HARMFUL[i]));
        assert_false(text_is_valid_name(HARMFUL[i]));
        char copy[8];
        assert_true(text_format(copy, sizeof copy, "%s", HARMFUL[i]));
        text_sanitize(copy, false);
        assert_true(copy[0] == '?' && text_is_sanitized(copy));
    }
}

TEST(sanitizing_text_keeps_the_rest)
{
    char text[] = "Zoë\t井";
    text_sanitize(text, false);
    assert_string_equal(text, "Zoë?井");
    text_sanitize(text, true);
    assert_string_equal(text, "Zo???");
}

TEST(a_name_is_limited_in_bytes)
{
    assert_true(text_is_valid_name(""));
    assert_true(text_is_valid_name("Zoë 井 %s '; --"));
    char name[NAME_MAX_SIZE + 2] = {0};
    memset(name, 'a', NAME_MAX_SIZE);
    assert_true(text_is_valid_name(name));
    memcpy(name + NAME_MAX_SIZE - 1, "é", sizeof "é");
    assert_false(text_is_valid_name(name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formatting_never_cuts_a_character),
        cmocka_unit_test(appending_stops_at_the_end_of_the_buffer),
        cmocka_unit_test(a_number_is_digits_within_the_limit),
        cmocka_unit_test(characters_of_every_length_are_decoded),
        cmocka_unit_test(controls_and_broken_utf8_are_harmful),
        cmocka_unit_test(sanitizing_text_keeps_the_rest),
        cmocka_unit_test(a_name_is_limited_in_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
