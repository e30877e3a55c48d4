#include "flags.h"
#include "text.h"
#include "unit.h"

typedef struct {
    bool help;
    const char *name;
    TextList listen;
    uint64_t threads;
    int sync;
} Options;

static const Flag FLAGS[] = {
    {"--help", NULL, FLAG_SWITCH, offsetof(Options, help), "", 0, 0},
    {"--name", "NAME", FLAG_TEXT, offsetof(Options, name), "", 0, 0},
    {"--listen", "ADDRESS", FLAG_LIST, offsetof(Options, listen), "", 0, 0},
    {"--threads", "N", FLAG_NUMBER, offsetof(Options, threads), "", 1, 8},
    {"--sync", "normal|full", FLAG_CHOICE, offsetof(Options, sync), "", 0, 0},
    {0},
};

TEST(flags_and_words_mix_in_any_order)
{
    char *argv[] = {"program", "--listen",     "a",      "join", "--threads=8", "--name", "--x=y",
                    "7",       "--listen=b=c", "--sync", "full", "-h",          NULL};
    Options options = {0};
    TextList words;
    assert_int_equal(flags_parse(FLAGS, argv, &options, &words).fault, FLAG_FINE);
    assert_true(options.help);
    assert_string_equal(options.name, "--x=y");
    assert_int_equal(options.listen.count, 2);
    assert_string_equal(options.listen.items[1], "b=c");
    assert_int_equal(options.threads, 8);
    assert_int_equal(options.sync, 2);
    assert_int_equal(words.count, 2);
    assert_string_equal(words.items[0], "join");
    assert_string_equal(words.items[1], "7");
}

TEST(an_error_says_what_is_allowed)
{
    static char *const CASES[][2] = {
        {"--thread=1", "unknown flag '--thread=1'; --help lists the flags"},
        {"--threads=0", "--threads takes a number from 1 to 8, not '0'"},
        {"--threads=9", "--threads takes a number from 1 to 8, not '9'"},
        {"--sync=norm", "--sync takes normal|full, not 'norm'"},
        {"--sync=", "--sync takes normal|full, not ''"},
        {"--help=yes", "--help takes no value"},
        {"--name", "--name needs a value: NAME"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *argv[] = {"program", CASES[i][0], NULL};
        Options options = {0};
        TextList words;
        char message[FLAG_MESSAGE_SIZE];
        flags_explain(flags_parse(FLAGS, argv, &options, &words), message);
        assert_string_equal(message, CASES[i][1]);
    }
}

TEST(the_first_error_is_kept_and_later_flags_are_read)
{
    char *argv[] = {"program", "--first", "--second", "--name=Ann", NULL};
    Options options = {0};
    TextList words;
    assert_string_equal(flags_parse(FLAGS, argv, &options, &words).text, "--first");
    assert_string_equal(options.name, "Ann");
}

TEST(lists_do_not_overflow)
{
    static char *const REPEATED[] = {"word", "--listen=a"};
    for (size_t kind = 0; kind < COUNT_OF(REPEATED); kind++) {
        char *argv[TEXT_LIST_MAX + 3] = {"program"};
        for (int i = 1; i <= TEXT_LIST_MAX + 1; i++)
            argv[i] = REPEATED[kind];
        Options options = {0};
        TextList words;
        assert_int_equal(flags_parse(FLAGS, argv, &options, &words).fault, FLAG_TOO_MANY);
        assert_int_equal(words.count + options.listen.count, TEXT_LIST_MAX);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_and_words_mix_in_any_order),
        cmocka_unit_test(an_error_says_what_is_allowed),
        cmocka_unit_test(the_first_error_is_kept_and_later_flags_are_read),
        cmocka_unit_test(lists_do_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
