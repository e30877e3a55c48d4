#include "storage/sgf_value.h"

#include "storage/encoding.h"

#include <string.h>

static bool syntax_follows(const char *at)
{
    at += strspn(at, SGF_SPACES);
    return strchr(";()", *at) || at[strspn(at, SGF_LETTERS)] == '[';
}

// In GBK, Big5 and Shift JIS the second byte of a character may be a backslash or a bracket. A game
// may name its character set late, wrongly or never, so the bytes around it have to tell.
static bool ends_a_character(const char *run, size_t length)
{
    const char *next = run + length;
    if ((*next != '\\' && *next != ']') || length % 2 == 0 || encoding_is_utf8(run, length))
        return false;
    return *next == ']' ? !syntax_follows(next + 1) : next[1] != ']' || syntax_follows(next + 2);
}

// Steps over an escape or a run of text, and returns where the bytes start that it stands for.
static const char *take_piece(const char **at)
{
    *at += **at == '\\' && (*at)[1];
    const char *piece = *at;
    size_t length = 0;
    while ((unsigned char)piece[length] > 0x7f)
        length++;
    *at += length == 0 ? 1 : length + ends_a_character(piece, length);
    return piece;
}

const char *sgf_value_end(const char *value)
{
    while (*value && *value != ']')
        take_piece(&value);
    return value;
}

static void copy(const char *value, char *buffer, size_t size, bool as_word)
{
    size_t used = 0;
    while (*value && *value != ']') {
        bool escaped = *value == '\\';
        const char *piece = take_piece(&value);
        value += *piece == '\r' && *value == '\n';
        if (strchr(SGF_SPACES, *piece)) {
            bool is_soft_break = escaped && (*piece == '\r' || *piece == '\n');
            if (!as_word && !is_soft_break && used + 1 < size)
                buffer[used++] = ' ';
            continue;
        }
        for (; piece < value && used + 1 < size; piece++)
            buffer[used++] =
                (char)(as_word && *piece >= 'A' && *piece <= 'Z' ? *piece - 'A' + 'a' : *piece);
    }
    buffer[used] = '\0';
}

void sgf_value_copy(const char *value, char *buffer, size_t size)
{
    copy(value, buffer, size, false);
}

void sgf_value_copy_word(const char *value, char *buffer, size_t size)
{
    copy(value, buffer, size, true);
}
