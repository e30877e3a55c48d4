#include "screen/decoder.h"

#include "text.h"

#include <string.h>

enum {
    ESCAPE_TIMEOUT_MS = 50,     // the Esc key must feel prompt
    SEQUENCE_TIMEOUT_MS = 1000, // Alt+[ and Alt+] begin sequences that never end
    PASTE_TIMEOUT_MS = 3000,
    MAX_NUMBERS = 3,
    LARGEST_NUMBER = 99999,
    MOUSE_MODIFIERS = 4 | 8 | 16, // Shift, Alt and Ctrl
    MOUSE_WHEEL = 64,             // up; down is one more
    OLD_MOUSE_OFFSET = 32,
    C1_FIRST = 0x80, // these stand for Esc and a character from '@' to '_'
    C1_LAST = 0x9f,
    STRING_TERMINATOR = 0x9c,
};

static const char PASTE_START[] = "\033[200~";
static const char PASTE_END[] = "\033[201~";

enum { MARKER_LENGTH = sizeof PASTE_END - 1 };

// What follows Esc [ or Esc O, on xterm, tmux, rxvt and the Linux console.
static const struct {
    const char *spelling;
    int key;
} NAMED_KEYS[] = {
    {"A", ARROW_UP}, {"B", ARROW_DOWN}, {"C", ARROW_RIGHT}, {"D", ARROW_LEFT},
    {"H", HOME},     {"1~", HOME},      {"7~", HOME},       {"F", END},
    {"4~", END},     {"8~", END},       {"Z", BACK_TAB},    {"P", F1},
    {"11~", F1},     {"[A", F1},        {"5~", PAGE_UP},    {"6~", PAGE_DOWN},
};

static const InputEvent NOTHING = {0};

static InputEvent key_press(int key)
{
    return (InputEvent){.kind = INPUT_KEY, .key = key};
}

static InputEvent begin(Decoder *decoder, DecoderState state)
{
    *decoder = (Decoder){.state = state, .unwanted = decoder->unwanted};
    return NOTHING;
}

static InputEvent finish(Decoder *decoder, InputEvent event)
{
    bool unwanted = decoder->unwanted;
    *decoder = (Decoder){0};
    return unwanted ? NOTHING : event;
}

static void keep(Decoder *decoder, uint8_t byte)
{
    if (decoder->length < (int)sizeof decoder->bytes - 1)
        decoder->bytes[decoder->length++] = (char)byte;
    else
        decoder->unwanted = true;
}

// What Esc and this byte begin.
static DecoderState introduced_by(uint8_t byte)
{
    if (byte == '[')
        return DECODING_CSI;
    if (byte == 'O')
        return DECODING_SS3;
    return byte && strchr("]PX^_", byte) ? DECODING_STRING : DECODING_KEYS;
}

static InputEvent introduce(Decoder *decoder, uint8_t byte)
{
    DecoderState state = introduced_by(byte);
    if (state == DECODING_KEYS)
        return finish(decoder, NOTHING);
    begin(decoder, state);
    if (state == DECODING_STRING)
        keep(decoder, byte);
    return NOTHING;
}

// Keys

static InputEvent decode_character(Decoder *decoder, uint32_t character)
{
    if (character >= C1_FIRST && character <= C1_LAST)
        return introduce(decoder, (uint8_t)(character - C1_FIRST + '@'));
    if (character == '\n')
        character = ENTER;
    else if (character == '\b')
        character = BACKSPACE;
    return finish(decoder, character == TEXT_NOT_UTF8 ? NOTHING : key_press((int)character));
}

static InputEvent decode_key(Decoder *decoder, uint8_t byte)
{
    if (byte <= C1_LAST)
        return decode_character(decoder, byte);
    if (byte < 0xc0)
        return finish(decoder, NOTHING);
    begin(decoder, DECODING_UTF8);
    keep(decoder, byte);
    return NOTHING;
}

static InputEvent decode_utf8(Decoder *decoder, uint8_t byte)
{
    if ((byte & 0xc0) != 0x80) // no continuation byte, but perhaps the second half of GBK or Big5
        return finish(decoder, NOTHING);
    keep(decoder, byte);
    uint8_t lead = (uint8_t)decoder->bytes[0];
    if (decoder->length < 2 + (lead >= 0xe0) + (lead >= 0xf0))
        return NOTHING;
    const char *text = decoder->bytes;
    return decode_character(decoder, text_next(&text));
}

static InputEvent decode_after_escape(Decoder *decoder, uint8_t byte)
{
    bool is_late = decoder->state == DECODING_LATE_ESCAPE;
    // After a pause, P and X are commands: no key sends the strings that they introduce.
    if (is_late ? byte && strchr("[]O", byte) : introduced_by(byte) != DECODING_KEYS) {
        decoder->unwanted |= is_late;
        return is_late && byte == 'O' ? begin(decoder, DECODING_LATE_SS3)
                                      : introduce(decoder, byte);
    }
    decoder->unwanted = !is_late; // Alt and a key
    return decode_key(decoder, byte);
}

// Sequences

static InputEvent named_key(const char *spelling)
{
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++)
        if (strcmp(spelling, NAMED_KEYS[i].spelling) == 0)
            return key_press(NAMED_KEYS[i].key);
    return NOTHING;
}

// Whether `text` is just `count` numbers, with semicolons between them, and then `final`.
static bool read_numbers(const char *text, int *numbers, int count, char final)
{
    for (int i = 0; i < count; i++) {
        const char *start = text;
        for (numbers[i] = 0; *text >= '0' && *text <= '9'; text++)
            numbers[i] = smaller(numbers[i] * 10 + (*text - '0'), LARGEST_NUMBER);
        if (text == start || *text++ != (i + 1 < count ? ';' : final))
            return false;
    }
    return true;
}

// Terminals count from 1.
static InputEvent at_place(InputKind kind, int column, int row)
{
    return column > 0 && row > 0 ? (InputEvent){.kind = kind, .point = {column - 1, row - 1}}
                                 : NOTHING;
}

static InputEvent mouse_press(InputKind kind, const int numbers[static MAX_NUMBERS])
{
    int button = numbers[0] & ~MOUSE_MODIFIERS;
    if (button == MOUSE_WHEEL || button == MOUSE_WHEEL + 1)
        return key_press(button == MOUSE_WHEEL ? WHEEL_UP : WHEEL_DOWN);
    return button == 0 ? at_place(kind, numbers[1], numbers[2]) : NOTHING;
}

static InputEvent end_csi(Decoder *decoder)
{
    const char *text = decoder->bytes;
    int numbers[MAX_NUMBERS];
    if (strcmp(text, "M") == 0)
        return begin(decoder, DECODING_OLD_MOUSE);
    if (strcmp(text, PASTE_START + 2) == 0) {
        *decoder = (Decoder){.state = DECODING_PASTE};
        return (InputEvent){.kind = INPUT_PASTE};
    }
    if (strcmp(text, "I") == 0 || strcmp(text, "O") == 0)
        return finish(decoder,
                      (InputEvent){.kind = *text == 'I' ? INPUT_FOCUS_IN : INPUT_FOCUS_OUT});
    if (text[0] == '<' && read_numbers(text + 1, numbers, 3, 'M'))
        return finish(decoder, mouse_press(INPUT_CLICK, numbers));
    if (read_numbers(text, numbers, 2, 'R'))
        return finish(decoder, at_place(INPUT_POSITION, numbers[1], numbers[0]));
    return finish(decoder, named_key(text));
}

static bool is_final(uint8_t byte)
{
    return byte >= '@' && byte <= '~';
}

static InputEvent decode_csi(Decoder *decoder, uint8_t byte)
{
    int number;
    keep(decoder, byte);
    // Against the standard, the Linux console sends Esc [ [ A, and rxvt Esc [ 7 $.
    if (strcmp(decoder->bytes, "[") == 0)
        return NOTHING;
    bool ends = is_final(byte) || read_numbers(decoder->bytes, &number, 1, '$');
    return ends ? end_csi(decoder) : NOTHING;
}

static InputEvent decode_ss3(Decoder *decoder, uint8_t byte)
{
    keep(decoder, byte);
    if (!is_final(byte))
        return NOTHING;
    if (decoder->length == 1 && byte >= 'p' && byte <= 'y') // the keypad
        return finish(decoder, key_press('0' + byte - 'p'));
    if (decoder->length == 1 && byte == 'M')
        return finish(decoder, key_press(ENTER));
    return finish(decoder, named_key(decoder->bytes));
}

static InputEvent decode_old_mouse(Decoder *decoder, uint8_t byte)
{
    keep(decoder, byte);
    if (decoder->length < MAX_NUMBERS)
        return NOTHING;
    int numbers[MAX_NUMBERS];
    for (int i = 0; i < MAX_NUMBERS; i++)
        numbers[i] = (uint8_t)decoder->bytes[i] - OLD_MOUSE_OFFSET;
    return finish(decoder, mouse_press(INPUT_OLD_CLICK, numbers));
}

// It keeps its introducer, and whether it holds UTF-8, in which the 8-bit terminator is no end.
// The usual terminator, Esc and a backslash, is dropped as any Alt+key is.
static InputEvent decode_string(Decoder *decoder, uint8_t byte)
{
    bool is_osc = decoder->bytes[0] == ']';
    bool holds_utf8 = decoder->length > 1;
    if ((byte == '\a' && is_osc) || (byte == STRING_TERMINATOR && !holds_utf8))
        return finish(decoder, NOTHING);
    if (byte >= 0xc3 && !holds_utf8)
        keep(decoder, byte);
    return NOTHING;
}

// Pastes

// Some terminals pass on an end marker that is part of the text. The true one then follows.
static bool paste_goes_on(const uint8_t *rest, const uint8_t *end)
{
    for (; end - rest >= MARKER_LENGTH; rest++) {
        if (memcmp(rest, PASTE_START, MARKER_LENGTH) == 0)
            return false;
        if (memcmp(rest, PASTE_END, MARKER_LENGTH) == 0)
            return true;
    }
    return false;
}

// `length` is how much of the end marker has come.
static InputEvent decode_pasted(Decoder *decoder, uint8_t byte, const uint8_t *rest,
                                const uint8_t *end)
{
    bool matches = byte == (uint8_t)PASTE_END[decoder->length];
    decoder->length = matches ? decoder->length + 1 : byte == ESCAPE;
    if (decoder->length == 0)
        return (InputEvent){.kind = INPUT_PASTED, .key = byte > ' ' && byte <= '~' ? byte : ' '};
    if (decoder->length < MARKER_LENGTH)
        return NOTHING;
    return begin(decoder, paste_goes_on(rest, end) ? DECODING_PASTE : DECODING_KEYS);
}

// Outside a paste, these two cut short whatever is unfinished.
static InputEvent interrupt(Decoder *decoder, uint8_t byte)
{
    bool is_alt = decoder->state == DECODING_ESCAPE; // rxvt sends Alt+Up as Esc Esc [ A
    if (byte == ESCAPE) {
        *decoder = (Decoder){.state = DECODING_ESCAPE, .unwanted = is_alt};
        return NOTHING;
    }
    decoder->unwanted = is_alt;
    return finish(decoder, key_press(byte));
}

InputEvent decoder_feed(Decoder *decoder, const uint8_t **bytes, const uint8_t *end)
{
    static InputEvent (*const DECODERS[])(Decoder *, uint8_t) = {
        [DECODING_KEYS] = decode_key,
        [DECODING_UTF8] = decode_utf8,
        [DECODING_ESCAPE] = decode_after_escape,
        [DECODING_LATE_ESCAPE] = decode_after_escape,
        [DECODING_CSI] = decode_csi,
        [DECODING_SS3] = decode_ss3,
        [DECODING_LATE_SS3] = decode_ss3,
        [DECODING_OLD_MOUSE] = decode_old_mouse,
        [DECODING_STRING] = decode_string,
    };
    uint8_t byte = *(*bytes)++;
    if (decoder->state == DECODING_PASTE)
        return decode_pasted(decoder, byte, *bytes, end);
    if (byte == ESCAPE || byte == CONTROL('C'))
        return interrupt(decoder, byte);
    return DECODERS[decoder->state](decoder, byte);
}

int decoder_timeout_ms(const Decoder *decoder)
{
    if (decoder->state == DECODING_KEYS)
        return 0;
    if (decoder->state == DECODING_ESCAPE || decoder->state == DECODING_LATE_SS3)
        return ESCAPE_TIMEOUT_MS;
    return decoder->state == DECODING_PASTE ? PASTE_TIMEOUT_MS : SEQUENCE_TIMEOUT_MS;
}

InputEvent decoder_give_up(Decoder *decoder)
{
    bool was_escape = decoder->state == DECODING_ESCAPE;
    bool was_capital = decoder->state == DECODING_LATE_SS3 && decoder->length == 0;
    *decoder = (Decoder){.state = was_escape ? DECODING_LATE_ESCAPE : DECODING_KEYS};
    return was_escape ? key_press(ESCAPE) : was_capital ? key_press('O') : NOTHING;
}
