#include "storage/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_GROWTH = 3 }; // one byte of any character set is at most so many of UTF-8

bool encoding_is_utf8(const char *bytes, size_t size)
{
    for (const char *end = bytes + size; bytes < end;)
        if (text_next(&bytes) == TEXT_NOT_UTF8)
            return false;
    return true;
}

const char *encoding_of_wide_text(const char *bytes, size_t size)
{
    if (size < 4)
        return NULL;
    if (memcmp(bytes, "\xff\xfe\0\0", 4) == 0)
        return "UTF-32LE";
    if (memcmp(bytes, "\0\0\xfe\xff", 4) == 0)
        return "UTF-32BE";
    // Without a byte-order mark it shows in the zeros of the first two characters, which are ASCII.
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]))
        return "UTF-16LE";
    if (memcmp(bytes, "\xfe\xff", 2) == 0 || (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]))
        return "UTF-16BE";
    return NULL;
}

char *encoding_convert(const char *bytes, size_t size, const char *charset, size_t *length)
{
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1)
        return NULL;
    size_t room = size * MOST_GROWTH;
    char *text = malloc(room + 1);
    char *from = (char *)bytes; // iconv only reads it
    char *to = text;
    // The second call brings out a letter that was held back in case an accent followed.
    bool converted = text && iconv(converter, &from, &size, &to, &room) != (size_t)-1 &&
                     iconv(converter, NULL, NULL, &to, &room) != (size_t)-1;
    int cause = errno;
    iconv_close(converter);
    if (!converted) {
        free(text);
        errno = cause;
        return NULL;
    }
    *to = '\0';
    *length = (size_t)(to - text);
    return text;
}

char *encoding_guess(const char *text, const char *declared)
{
    size_t size = strlen(text);
    if (!*declared && encoding_is_utf8(text, size))
        return strdup(text);
    // Files that say GB2312 use the characters that its successors added.
    const char *charsets[] = {strcasecmp(declared, "GB2312") == 0 ? "GB18030" : declared, "UTF-8",
                              "GB2312", "ISO-8859-1"};
    char *converted = NULL;
    size_t length = 0;
    for (size_t i = *declared ? 0 : 1; i < COUNT_OF(charsets) && !converted; i++)
        converted = encoding_convert(text, size, charsets[i], &length);
    return converted;
}

void encoding_read_name(char name[static NAME_MAX_SIZE + 1], const char *text, const char *declared)
{
    char *converted = encoding_guess(text, declared);
    bool is_blank = text[strspn(text, " ")] == '\0';
    text_format(name, NAME_MAX_SIZE + 1, "%s", is_blank ? "" : converted ? converted : text);
    text_make_harmless(name, false);
    free(converted);
}
