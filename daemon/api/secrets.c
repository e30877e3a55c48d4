#include "secrets.h"

#include <ctype.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

// No vowels, so a code spells no word, and of symbols that look or sound alike only one. The
// letters come first, because a code starts with one: that tells it from a game's id.
static const char SYMBOLS[] = "CFHJKMPQRWX23456789";
enum { LETTER_COUNT = 11, SYMBOL_COUNT = sizeof SYMBOLS - 1, HYPHEN_AT = CODE_LENGTH / 2 };

// Buffered, so that one system call serves several games.
Refusal secrets_fill(void *bytes, size_t size)
{
    static uint8_t pool[256]; // the most that getentropy gives
    static size_t left;
    if (left < size) {
        if (getentropy(pool, sizeof pool) != 0)
            return REFUSE(BUSY, "the system's random source failed");
        left = sizeof pool;
    }
    left -= size;
    memcpy(bytes, pool + left, size);
    return GRANTED;
}

Refusal secrets_make_code(char code[static CODE_LENGTH + 1])
{
    uint64_t random;
    Refusal refusal = secrets_fill(&random, sizeof random);
    if (refusal.code)
        return refusal;
    for (int i = 0; i < CODE_LENGTH; i++) {
        uint64_t choices = i == 0 ? LETTER_COUNT : SYMBOL_COUNT;
        code[i] = SYMBOLS[random % choices];
        random /= choices;
    }
    code[HYPHEN_AT] = '-';
    code[CODE_LENGTH] = '\0';
    return GRANTED;
}

bool secrets_read_code(const char *typed, char code[static CODE_LENGTH + 1])
{
    int length = 0;
    for (; *typed; typed++) {
        if (*typed == '-' || *typed == ' ')
            continue;
        if (length == CODE_LENGTH)
            return false;
        if (length == HYPHEN_AT)
            code[length++] = '-';
        code[length++] = (char)toupper((unsigned char)*typed);
    }
    code[length] = '\0';
    return length == CODE_LENGTH;
}
