#include "text.h"

#include <stdio.h>
#include <string.h>

static const struct {
    uint32_t first;
    uint32_t last;
} HARMFUL[] = {
    {0x0000, 0x001f}, // C0 controls
    {0x007f, 0x009f}, // DEL and C1 controls
    {0x061c, 0x061c}, // Arabic letter mark
    {0x200e, 0x200f}, // direction marks
    {0x2028, 0x202e}, // line separators, embeddings and overrides
    {0x2066, 0x2069}, // isolates
    {TEXT_NOT_UTF8, TEXT_NOT_UTF8},
};

static bool continues_a_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void drop_cut_character(char *text, size_t length)
{
    while (length > 0 && continues_a_character(text[length - 1]))
        length--;
    if (length == 0)
        return;
    const char *last = text + length - 1;
    if (text_next(&last) == TEXT_NOT_UTF8)
        text[length - 1] = '\0';
}

bool text_vformat(char *buffer, size_t size, const char *format, va_list arguments)
{
    int length = vsnprintf(buffer, size, format, arguments);
    if (length < 0)
        buffer[0] = '\0';
    else if ((size_t)length >= size)
        drop_cut_character(buffer, size - 1);
    return length >= 0 && (size_t)length < size;
}

bool text_format(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool fits = text_vformat(buffer, size, format, arguments);
    va_end(arguments);
    return fits;
}

bool text_append(char *buffer, size_t size, const char *format, ...)
{
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    bool fits = text_vformat(buffer + used, size - used, format, arguments);
    va_end(arguments);
    return fits;
}

bool text_to_number(const char *text, uint64_t max, uint64_t *number)
{
    uint64_t value = 0;
    do {
        if (*text < '0' || *text > '9')
            return false;
        uint64_t digit = (uint64_t)(*text - '0');
        if (digit > max || value > (max - digit) / 10)
            return false;
        value = value * 10 + digit;
    } while (*++text);
    *number = value;
    return true;
}

// Not mbrtowc: the answer must be the same in every locale.
uint32_t text_next(const char **text)
{
    static const uint32_t SMALLEST[] = {0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*(*text)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xc0 || lead >= 0xf8)
        return TEXT_NOT_UTF8;

    int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t character = lead & (0x3fU >> following);
    for (int i = 0; i < following; i++) {
        if (!continues_a_character((*text)[i]))
            return TEXT_NOT_UTF8;
        character = character << 6 | ((unsigned char)(*text)[i] & 0x3fU);
    }
    bool surrogate = character >= 0xd800 && character <= 0xdfff;
    if (character < SMALLEST[following] || character >= TEXT_NOT_UTF8 || surrogate)
        return TEXT_NOT_UTF8;
    *text += following;
    return character;
}

static bool is_harmful(uint32_t character)
{
    for (size_t i = 0; i < COUNT_OF(HARMFUL); i++)
        if (character >= HARMFUL[i].first && character <= HARMFUL[i].last)
            return true;
    return false;
}

bool text_is_sanitized(const char *text)
{
    while (*text)
        if (is_harmful(text_next(&text)))
            return false;
    return true;
}

void text_sanitize(char *text, bool ascii)
{
    for (const char *next = text; *next;) {
        const char *start = next;
        uint32_t character = text_next(&next);
        if (is_harmful(character) || (ascii && character > 0x7f))
            *text++ = '?';
        else
            while (start < next)
                *text++ = *start++;
    }
    *text = '\0';
}

bool text_is_valid_name(const char *name)
{
    return strlen(name) <= NAME_MAX_SIZE && text_is_sanitized(name);
}

uint32_t text_fold(uint32_t character)
{
    enum {
        IDEOGRAPHIC_SPACE = 0x3000,
        IDEOGRAPHIC_COMMA = 0x3001,
        FULL_WIDTH_FIRST = 0xFF01, // these mirror ASCII from '!' to '~'
        FULL_WIDTH_LAST = 0xFF5E,
    };
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST)
        character = character - FULL_WIDTH_FIRST + '!';
    if (character == IDEOGRAPHIC_SPACE)
        return ' ';
    if (character == IDEOGRAPHIC_COMMA)
        return ',';
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}
