// An input is a file of games. What can be shown of it must be safe to show, and survive an export.
#include "fuzz.h"

#include "records/record_reader.h"
#include "records/sgf.h"

#include <stdlib.h>
#include <string.h>

static void check_is_safe(const Record *record)
{
    const RoundFacts *facts = &record->round.facts;
    REQUIRE(text_is_sanitized(record->fault.text) && text_is_valid_name(facts->date));
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        REQUIRE(text_is_valid_name(facts->players[mark].name));
    for (const char *line = record->note.text; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        REQUIRE(text_is_sanitized(phrase("%.*s", length, line).text));
        line += length;
    }
}

static void check_is_on_its_board(const Round *round)
{
    Rules rules = round->facts.rules;
    REQUIRE(rules.width >= WIRE_MIN_SIDE && rules.width <= WIRE_MAX_SIDE);
    REQUIRE(rules.height >= WIRE_MIN_SIDE && rules.height <= WIRE_MAX_SIDE);
    REQUIRE(round->facts.opening_count <= round->moves.count);
    for (int i = 0; i < round->moves.count; i++)
        REQUIRE(round->moves.items[i] >= 0 && round->moves.items[i] < rules_cell_count(rules));
}

static Phrase comment(const void *context, int ply, bool *is_bad)
{
    (void)context;
    *is_bad = ply % 2 == 0;
    return phrase("%s", *is_bad ? "] (;B[aa]) \\" : "");
}

static void check_reads_back(const Record *record)
{
    const Round *round = &record->round;
    const CellList *variation = &record->variation.moves;
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    REQUIRE(file);
    sgf_write(file, record, comment, NULL);
    REQUIRE(fclose(file) == 0);

    Record again;
    RecordReader *reader = record_reader_new(text, size, (Rules){0}, &again.fault);
    REQUIRE(reader && record_reader_next(reader, &again) && !*again.fault.text);
    Rules rules = again.round.facts.rules;
    REQUIRE(rules.width == round->facts.rules.width && rules.height == round->facts.rules.height);
    REQUIRE(rules.in_a_row == round->facts.rules.in_a_row);
    REQUIRE(rules.exact == round->facts.rules.exact);
    REQUIRE(again.round.facts.winner == round->facts.winner);
    REQUIRE(again.round.moves.count == round->moves.count);
    REQUIRE(cell_list_common_start(&again.round.moves, &round->moves) == round->moves.count);
    REQUIRE(again.variation.moves.count == variation->count);
    REQUIRE(cell_list_common_start(&again.variation.moves, variation) == variation->count);
    REQUIRE(!record_reader_next(reader, &again));
    record_reader_free(reader);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Record record;
    RecordReader *reader = record_reader_new((const char *)data, size, (Rules){0}, &record.fault);
    REQUIRE(reader || *record.fault.text);
    for (size_t games = 0; reader && record_reader_next(reader, &record); games++) {
        REQUIRE(games <= size);
        check_is_safe(&record);
        if (!*record.fault.text) {
            check_is_on_its_board(&record.round);
            check_reads_back(&record);
        }
    }
    record_reader_free(reader);
    return 0;
}
