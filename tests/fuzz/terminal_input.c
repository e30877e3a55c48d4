// An input is what a terminal sends. Each part is one read, with silence after it.
#include "fuzz.h"

#include "screen/decoder.h"
#include "text.h"

#include <string.h>

static void check(InputEvent sent)
{
    REQUIRE(sent.point.x >= 0 && sent.point.y >= 0);
    REQUIRE(sent.key >= 0 &&
            (sent.key < TEXT_NOT_UTF8 || (sent.key >= ARROW_UP && sent.key <= WHEEL_DOWN)));
    REQUIRE(sent.kind != INPUT_PASTED || (sent.key >= ' ' && sent.key <= '~'));
}

// Returns how many keys and clicks there were.
static int feed(Decoder *decoder, const void *bytes, size_t size)
{
    int count = 0;
    const uint8_t *next = bytes;
    for (const uint8_t *end = next + size; next < end;) {
        InputEvent sent = decoder_feed(decoder, &next, end);
        check(sent);
        count +=
            sent.kind != INPUT_NOTHING && sent.kind != INPUT_PASTE && sent.kind != INPUT_PASTED;
    }
    return count;
}

static int feed_text(Decoder *decoder, const char *text)
{
    return feed(decoder, text, strlen(text));
}

// Whatever was unfinished, nothing gets out of a paste, and the next key counts.
static void check_as_paste(Decoder decoder, Input text)
{
    for (size_t i = 0; i + 4 <= text.size; i++)
        if (memcmp(text.bytes + i, "201~", 4) == 0)
            return;
    REQUIRE(feed_text(&decoder, "\033[200~") == 0);
    REQUIRE(feed(&decoder, text.bytes, text.size) == 0);
    REQUIRE(feed_text(&decoder, "\033[201~a") == 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {data, size};
    Decoder decoder = {0};
    while (input.size > 0) {
        Input part = input_take_part(&input);
        feed(&decoder, part.bytes, part.size);
        check_as_paste(decoder, part);
        if (decoder_timeout_ms(&decoder) > 0)
            check(decoder_give_up(&decoder));
    }
    REQUIRE(feed_text(&decoder, "a") == 1); // silence always brings the keys back
    return 0;
}
