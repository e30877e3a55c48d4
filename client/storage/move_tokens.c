#include "storage/move_tokens.h"

#include "game/typing.h"

#include <string.h>

enum { LARGEST_NUMBER = 100000 };

static const struct {
    const char *spelling;
    TokenKind kind;
    int number;
} WORDS[] = {
    {"1-0", TOKEN_RESULT, MARK_X},  {"0-1", TOKEN_RESULT, MARK_O}, {"1/2-1/2", TOKEN_RESULT, 0},
    {"*", TOKEN_RESULT, NO_RESULT}, {"white", TOKEN_COLOUR, 0},    {"black", TOKEN_COLOUR, 0},
    {"--", TOKEN_DASHES, 0},        {"pass", TOKEN_PASS, 0},
};

static uint32_t take(const char **at)
{
    return **at ? typing_plain_form(text_next(at)) : 0;
}

static uint32_t peek(const char *at)
{
    return take(&at);
}

static bool is_one_of(uint32_t character, const char *set)
{
    return character != 0 && character <= '~' && strchr(set, (int)character);
}

static bool is_digit(uint32_t character)
{
    return character >= '0' && character <= '9';
}

static bool is_separator(uint32_t character)
{
    // No-break spaces, the zero-width space, the byte-order mark and the Chinese full stop.
    static const uint32_t OTHERS[] = {0x00a0, 0x202f, 0x200b, 0xfeff, 0x3002};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        if (character == OTHERS[i])
            return true;
    return is_one_of(character, " \t\r\n\v\f,;.\"");
}

static const char *skip_line_break(const char *at)
{
    at += *at == '\r';
    return at + (*at == '\n');
}

static const char *skip_gap(const char *at, int *breaks)
{
    for (;;) {
        if (*at == '#')
            at += strcspn(at, "\r\n");
        if (!is_separator(peek(at)))
            return at;
        *breaks += *at == '\n' || (*at == '\r' && at[1] != '\n');
        take(&at);
    }
}

// Adds the digits at `*at` to the end of `number`.
static int take_digits(const char **at, int number)
{
    while (is_digit(peek(*at))) {
        int digit = (int)(take(at) - '0');
        number = number < LARGEST_NUMBER ? number * 10 + digit : number;
    }
    return number;
}

static bool read_cell(Token *token)
{
    const char *at = token->start;
    uint32_t letter = take(&at);
    at = skip_line_break(at);
    if (letter < 'a' || letter > 'z' || !is_digit(peek(at)))
        return false;
    int row = take_digits(&at, 0);

    // Digits on the next line are the rest of this row, unless they start a number or a result.
    const char *rest = skip_line_break(at);
    int longer = take_digits(&rest, row);
    if (longer != row && !is_one_of(peek(skip_line_break(rest)), ".)-/")) {
        row = longer;
        at = rest;
    }
    token->spot = (Spot){(int)(letter - 'a'), row - 1};
    token->end = at;
    return true;
}

static bool read_number(Token *token)
{
    const char *at = token->start;
    while (is_digit(peek(at))) {
        token->number = take_digits(&at, token->number);
        at = skip_line_break(at);
    }
    bool found = at != token->start && is_one_of(take(&at), ".)");
    token->end = at;
    return found;
}

static bool read_word(Token *token, const char *word)
{
    const char *at = token->start;
    for (; *word; word++) {
        at = skip_line_break(at);
        if (take(&at) != (uint32_t)*word)
            return false;
    }
    token->end = at;
    return true;
}

// A tag ends at its bracket, or with its line if that is missing.
static const char *end_of_tag(const char *at)
{
    for (bool quoted = false; *at && *at != '\r' && *at != '\n'; at++) {
        if (*at == ']' && !quoted)
            return at + 1;
        quoted ^= *at == '"';
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
    }
    return at;
}

static TokenKind read_kind(Token *token)
{
    if (!*token->start)
        return TOKEN_END;
    if (*token->start == '[') {
        token->end = end_of_tag(token->start);
        return TOKEN_TAG;
    }
    if (read_cell(token))
        return TOKEN_CELL;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (read_word(token, WORDS[i].spelling)) {
            token->number = WORDS[i].number;
            return WORDS[i].kind;
        }
    }
    if (read_number(token))
        return TOKEN_NUMBER;
    // All that was looked at is stepped over, or lines of bare digits would be read again and
    // again.
    while (*token->end && !is_separator(peek(token->end)))
        take(&token->end);
    return TOKEN_NONSENSE;
}

Token token_read(const char *text)
{
    Token token = {0};
    token.start = token.end = skip_gap(text, &token.breaks);
    token.kind = read_kind(&token);
    return token;
}
