#include "storage/record_builder.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 24 };

Place source_place(Source *source, const char *at)
{
    while (source->counted < at) {
        uint32_t character = text_next(&source->counted);
        if (character == '\n' || (character == '\r' && *source->counted != '\n'))
            source->place = (Place){source->place.line + 1, 1};
        else
            source->place.column++;
    }
    return source->place;
}

const char *source_skip_byte_order_mark(const char *text)
{
    static const char MARK[] = u8"\ufeff";
    return strncmp(text, MARK, strlen(MARK)) == 0 ? text + strlen(MARK) : text;
}

Phrase source_quote(const char *text)
{
    char word[LONGEST_QUOTE + 1];
    text_format(word, sizeof word, "%.*s", (int)sizeof word, text);
    if (*word)
        word[1 + strcspn(word + 1, " \t\r\n,")] = '\0';
    return phrase_harmless(word);
}

void draft_begin(Draft *draft, Record *record)
{
    record->round.facts = (RoundFacts){0};
    record->round.moves.count = 0;
    *record->fault.text = *record->note.text = '\0';
    draft->record = record;
    draft->rule_place = (Place){1, 1};
    draft->stopped = false;
}

void draft_fail(Draft *draft, Place place, const char *format, ...)
{
    draft->stopped = true;
    if (*draft->record->fault.text)
        return;
    Phrase cause;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    draft->record->fault = record_fault_at(place, cause.text);
}

static bool is_side(long side)
{
    return side >= WIRE_MIN_SIDE && side <= WIRE_MAX_SIDE;
}

void draft_set_size(Draft *draft, Place place, const char *text)
{
    char *end = NULL;
    long width = strtol(text, &end, 10);
    long height = width;
    if (*end == ':')
        height = strtol(end + 1, &end, 10);
    if (*end || end == text) {
        draft_fail(draft, place, _("'%s' is not the size of a board"), source_quote(text).text);
    } else if (!is_side(width) || !is_side(height)) {
        draft_fail(draft, place, _("the board is %ldx%ld; a side must have %d to %d cells"), width,
                   height, WIRE_MIN_SIDE, WIRE_MAX_SIDE);
    } else {
        draft->record->round.facts.rules.width = (int)width;
        draft->record->round.facts.rules.height = (int)height;
    }
}

void draft_move(Draft *draft, Place place, Spot spot)
{
    int *count = &draft->record->round.moves.count;
    if (draft->stopped)
        return;
    if (*count == WIRE_MAX_CELLS) {
        draft_fail(draft, place, "%s", _("there are more moves than any board has cells"));
        return;
    }
    draft->record->places[*count] = place;
    draft->spots[(*count)++] = spot;
}

void draft_pass(Draft *draft, Place place)
{
    if (draft->stopped)
        return;
    draft->stopped = true;
    Record *record = draft->record;
    Phrase cause = phrase(_("move %d is a pass, which cannot be shown; the review stops there"),
                          record->round.moves.count + 1);
    phrase_add(&record->note, "\n", record_fault_at(place, cause.text).text);
}

// The number of the first move that is not on such a board, or of all moves.
static int count_fitting(const Draft *draft, int width, int height)
{
    int count = 0;
    while (count < draft->record->round.moves.count && draft->spots[count].column < width &&
           draft->spots[count].row >= 0 && draft->spots[count].row < height)
        count++;
    return count;
}

static void settle_size(Draft *draft, Rules given)
{
    Record *record = draft->record;
    Rules *rules = &record->round.facts.rules;
    if (rules->width == 0 && given.width != 0) {
        rules->width = given.width;
        rules->height = given.height;
    } else if (rules->width == 0) {
        bool is_small = rules->in_a_row <= SMALL_SIDE &&
                        count_fitting(draft, SMALL_SIDE, SMALL_SIDE) == record->round.moves.count;
        rules->width = rules->height = is_small ? SMALL_SIDE : GOMOKU_SIDE;
    } else if (given.width != 0 && (given.width != rules->width || given.height != rules->height)) {
        Phrase note = phrase(_("--board is ignored: the record says that its board is %dx%d"),
                             rules->width, rules->height);
        phrase_add(&record->note, "\n", note.text);
    }
}

static void settle_rules(Draft *draft, Rules given)
{
    Rules *rules = &draft->record->round.facts.rules;
    rules->exact |= given.exact;
    if (given.in_a_row != 0)
        rules->in_a_row = given.in_a_row;
    settle_size(draft, given);

    if (rules->in_a_row == 0)
        rules->in_a_row = rules_default_line(*rules);
    if (rules->in_a_row < WIRE_MIN_SIDE || rules->in_a_row > rules_longer_side(*rules))
        draft_fail(draft, draft->rule_place, _("%d in a row cannot be played on a %dx%d board"),
                   rules->in_a_row, rules->width, rules->height);
}

void draft_finish(Draft *draft, Rules given)
{
    settle_rules(draft, given);
    Round *round = &draft->record->round;
    Rules rules = round->facts.rules;
    int fitting = count_fitting(draft, rules.width, rules.height);
    if (fitting < round->moves.count)
        draft_fail(draft, draft->record->places[fitting],
                   _("move %d, %c%d, is off the %dx%d board"), fitting + 1,
                   'a' + draft->spots[fitting].column, draft->spots[fitting].row + 1, rules.width,
                   rules.height);
    round->moves.count = fitting;
    for (int i = 0; i < fitting; i++)
        round->moves.items[i] = draft->spots[i].row * rules.width + draft->spots[i].column;
    if (round->facts.opening_count > fitting)
        round->facts.opening_count = fitting;
}
