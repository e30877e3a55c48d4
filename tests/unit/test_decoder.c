#include "screen/decoder.h"
#include "text.h"
#include "unit.h"

#include <string.h>

#define SILENCE "\x01" // stands for a pause that outlasts the decoder's patience

typedef struct {
    char text[256];
} Story;

static void note(Story *story, InputEvent sent)
{
    static const char *const NAMES[] = {
        [INPUT_CLICK] = "click", [INPUT_OLD_CLICK] = "old", [INPUT_PASTE] = "paste",
        [INPUT_POSITION] = "at", [INPUT_FOCUS_IN] = "in",   [INPUT_FOCUS_OUT] = "out"};
    static const char *const KEYS[] = {"up",      "down",      "right",    "left",
                                       "home",    "end",       "back",     "f1",
                                       "page up", "page down", "wheel up", "wheel down"};
    char *text = story->text;
    if (sent.kind == INPUT_KEY && sent.key >= ARROW_UP)
        text_append(text, sizeof story->text, "<%s>", KEYS[sent.key - ARROW_UP]);
    else if (sent.kind == INPUT_KEY)
        text_append(text, sizeof story->text, sent.key <= BACKSPACE ? "%c" : "<%x>", sent.key);
    else if (sent.kind == INPUT_PASTED)
        text_append(text, sizeof story->text, "(%c)", sent.key);
    else if (sent.kind != INPUT_NOTHING)
        text_append(text, sizeof story->text, "<%s %d,%d>", NAMES[sent.kind], sent.point.x,
                    sent.point.y);
}

static Story decode(const char *input, bool byte_by_byte)
{
    Decoder decoder = {0};
    Story story = {0};
    const uint8_t *next = (const uint8_t *)input;
    for (const uint8_t *end = next + strlen(input); next < end;) {
        if (*next == (uint8_t)SILENCE[0]) {
            assert_true(decoder_timeout_ms(&decoder) > 0);
            note(&story, decoder_give_up(&decoder));
            next++;
        } else {
            note(&story, decoder_feed(&decoder, &next, byte_by_byte ? next + 1 : end));
        }
    }
    assert_int_equal(decoder_timeout_ms(&decoder), 0);
    return story;
}

static void assert_decodes(const char *input, const char *expected)
{
    assert_string_equal(decode(input, false).text, expected);
    assert_string_equal(decode(input, true).text, expected);
}

TEST(keys_have_several_spellings)
{
    assert_decodes("a\r\n\b\x7f５", "a\r\r\x7f\x7f<ff15>");
    assert_decodes("\033[A\033OB\033[C\033OD\033[Z", "<up><down><right><left><back>");
    assert_decodes("\033[H\033OH\033[1~\033[7~", "<home><home><home><home>");
    assert_decodes("\033[F\033[4~\033OP\033[11~\033[[A", "<end><end><f1><f1><f1>");
    assert_decodes("\033Op\033Oq\033Oy\033OM", "019\r");
    assert_decodes("\033[5~\033[6~", "<page up><page down>");
    assert_decodes("\033[<64;1;1M\033[Ma!!", "<wheel up><wheel down>");
}

TEST(only_a_press_of_the_left_button_is_a_click)
{
    assert_decodes("\033[<0;300;2M\033[<0;300;2m\033[<16;1;1M", "<click 299,1><click 0,0>");
    assert_decodes("\033[M \xff!\033[M#!!", "<old 222,0>");
    assert_decodes("\033[<1;1;1M\033[<2;1;1M\033[<32;1;1M\033[<66;1;1M\033[<128;1;1M", "");
    assert_decodes("\033[<0;0;1M\033[<0;1M\033[<0;1;1;1M\033[<;1;1M", "");
    assert_decodes("\033[<4294967296;1;1M", "");
}

TEST(the_cursor_position_and_the_focus_are_reported)
{
    assert_decodes("\033[2;9R", "<at 8,1>");
    assert_decodes("\033[I\033[Oa", "<in 0,0><out 0,0>a");
}

TEST(all_else_is_swallowed_whole_and_no_more)
{
    static const char *const SWALLOWED[] = {"\033[1;5A",
                                            "\033[?1;2c",
                                            "\033[?1;2$y",
                                            "\033[7$",
                                            "\033[[E",
                                            "\033O2q",
                                            "\033Oj",
                                            "\033[1I",
                                            "\033[201~",
                                            "\033q",
                                            "\033５",
                                            "\033\r",
                                            "\033\033[A",
                                            "\033\x03",
                                            "\033]1;q\a",
                                            "\033]l✜q\033\\",
                                            "\033Pq\aq\033\\",
                                            "\2331q",
                                            "\302\2331q",
                                            "\220q\234",
                                            "\xff\xbf\xbf\xbf",
                                            "\xb0",
                                            "\xc4q",
                                            "\xc0\xb1",
                                            "\033[<0;1;0000000000000000000000001M"};
    for (size_t i = 0; i < COUNT_OF(SWALLOWED); i++) {
        char input[64];
        assert_true(text_format(input, sizeof input, "a%sb", SWALLOWED[i]));
        assert_decodes(input, "ab");
    }
}

TEST(a_paste_is_text_to_its_end)
{
    assert_decodes("\033[200~q\x03\033[A\033[201\033\033[201~a", "<paste 0,0>(q)( )(A)a");
    assert_decodes("\033[200~\033[201~a\033[200~\033[201~", "<paste 0,0>a<paste 0,0>");
    assert_decodes("\033\033[200~q\033[201~a", "<paste 0,0>(q)a");
    assert_string_equal(decode("\033[200~\033[201~q\033[201~a", false).text, "<paste 0,0>(q)a");
}

TEST(silence_ends_what_is_unfinished)
{
    assert_decodes("\033" SILENCE "q", "\033q");
    assert_decodes("\033" SILENCE SILENCE "O", "\033O");
    assert_decodes("\033[" SILENCE "1\033]" SILENCE "2\033[M " SILENCE "3\xe4" SILENCE "4", "1234");
    assert_decodes("\033[200~q" SILENCE "a", "<paste 0,0>(q)a");
}

TEST(the_late_rest_of_a_sequence_is_not_keys)
{
    assert_decodes("\033" SILENCE "[1;5Dq", "\033q");
    assert_decodes("\033" SILENCE "Oyq", "\033q");
    assert_decodes("\033" SILENCE "OAq", "\033q");
    assert_decodes("\033" SILENCE "[200~y\033[201~q", "\033<paste 0,0>(y)q");
}

TEST(a_capital_after_the_escape_key_is_a_key)
{
    assert_decodes("\033" SILENCE "O" SILENCE "q", "\033Oq");
    assert_decodes("\033" SILENCE "Pq", "\033Pq");
    assert_decodes("\033" SILENCE "Xq", "\033Xq");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_have_several_spellings),
        cmocka_unit_test(only_a_press_of_the_left_button_is_a_click),
        cmocka_unit_test(the_cursor_position_and_the_focus_are_reported),
        cmocka_unit_test(all_else_is_swallowed_whole_and_no_more),
        cmocka_unit_test(a_paste_is_text_to_its_end),
        cmocka_unit_test(silence_ends_what_is_unfinished),
        cmocka_unit_test(the_late_rest_of_a_sequence_is_not_keys),
        cmocka_unit_test(a_capital_after_the_escape_key_is_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
