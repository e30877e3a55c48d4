#include "opening.h"

#include "game/typing.h"
#include "game/words.h"
#include "storage/record_reader.h"

#include <string.h>

// "5 2,2 3c" are cells too, which no record holds. Stops at the first word that is no cell.
static TypedKind read_typed(const char *text, Rules rules, CellList *cells, Phrase *word)
{
    static const char SPACES[] = " \t\r\n";
    for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
        size_t length = strcspn(text, SPACES);
        *word = phrase("%.*s", (int)length, text);
        Typed typed = typing_read(word->text, rules);
        if (typed.kind != TYPED_CELL)
            return typed.kind;
        if (cells->count == WIRE_MAX_CELLS)
            return TYPED_NONSENSE;
        cells->items[cells->count++] = typed.cell;
        text += length;
    }
    return TYPED_CELL;
}

static Phrase read_record(const char *text, Rules *rules, CellList *cells)
{
    Record record;
    RecordReader *reader = record_reader_new(text, strlen(text), *rules, &record.fault);
    if (!reader)
        return record.fault;
    record_reader_next(reader, &record);
    Phrase fault = *record.fault.text ? record.fault : record.note;
    *rules = record.round.facts.rules;
    *cells = record.round.moves;
    if (!*fault.text && record_reader_next(reader, &record))
        fault = phrase("%s", _("it holds more than one game"));
    record_reader_free(reader);
    return fault;
}

static Phrase find_repeat(Rules rules, const CellList *cells)
{
    CellList before = *cells;
    for (before.count = 0; before.count < cells->count; before.count++)
        if (cell_list_has(&before, cells->items[before.count]))
            return phrase(_("'%s' is played twice"),
                          words_cell(rules, cells->items[before.count]).text);
    return (Phrase){""};
}

Phrase opening_read(const char *text, Rules *rules, CellList *cells)
{
    Rules board = rules->width != 0 ? *rules : (Rules){.width = SMALL_SIDE, .height = SMALL_SIDE};
    cells->count = 0;
    Phrase word;
    TypedKind last = read_typed(text, board, cells, &word);
    if (last == TYPED_OFF_BOARD && rules->width != 0)
        return phrase(_("'%s' is not a cell of this board"), word.text);
    if (last == TYPED_CELL &&
        (rules->width != 0 || rules->in_a_row <= board.width || !cells->count))
        return find_repeat(board, cells);
    Phrase fault = read_record(text, rules, cells);
    return *fault.text ? fault : find_repeat(*rules, cells);
}
