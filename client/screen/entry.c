#include "screen/entry.h"

#include "text.h"

#include <string.h>

void entry_add(Entry *entry, char character)
{
    bool is_row = entry->text[strspn(entry->text, "0123456789,")] == '\0';
    if (character >= 'a' && !is_row)
        *entry = (Entry){0};
    size_t length = strlen(entry->text);
    // The last place is overwritten, so that what is too long never passes for a cell.
    if (length == sizeof entry->text - 1)
        entry->text[length - 1] = '?';
    else
        text_append(entry->text, sizeof entry->text, "%c", character);
}

void entry_erase_last(Entry *entry)
{
    if (!entry_is_empty(entry))
        entry->text[strlen(entry->text) - 1] = '\0';
}

Typed entry_read(const Entry *entry, Rules rules)
{
    Typed typed = typing_read(entry->text, rules);
    bool is_place = typed.kind == TYPED_CELL || typed.kind == TYPED_OFF_BOARD;
    return is_place ? typed : (Typed){.kind = TYPED_NONSENSE, .cell = NO_CELL};
}

int entry_follow(const Entry *entry, Rules rules, int cursor)
{
    Typed typed = entry_read(entry, rules);
    uint64_t row = 0;
    if (typed.kind == TYPED_CELL)
        return typed.cell;
    if (entry_is_column(rules, entry->text[0]) && !entry->text[1])
        return cursor - cursor % rules.width + entry->text[0] - 'a';
    if (text_to_number(entry->text, (uint64_t)rules.height, &row) && row > 0)
        return ((int)row - 1) * rules.width + cursor % rules.width;
    return cursor;
}
