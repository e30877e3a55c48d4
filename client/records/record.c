#include "records/record.h"

#include "clock.h"
#include "words/game.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST_QUOTE = 24, LONGEST_FILE_NAME = 400 };

RoundPlayer round_player(const Player *player)
{
    RoundPlayer known = {.level = player->level};
    memcpy(known.name, player->name, sizeof known.name);
    return known;
}

Phrase round_end_time(const RoundFacts *facts, const char *format)
{
    Phrase when;
    time_t ended = (time_t)(facts->ended_ms / SECOND_MS);
    struct tm local;
    bool is_known = facts->ended_ms != 0 && localtime_r(&ended, &local) &&
                    strftime(when.text, sizeof when.text, format, &local) > 0;
    return is_known ? when : (Phrase){""};
}

void round_from_game(Round *round, const Snapshot *game, int64_t now_ms)
{
    RoundFacts *facts = &round->facts;
    *facts = (RoundFacts){
        .rules = game->rules,
        .you = game->together ? MARK_NONE : game->you,
        .winner = game->winner,
        .ending = game->ending,
        .forfeit = game->forfeit,
        .draw_cause = game->draw_cause,
        .opening_count = game->opening_count,
        .set_up_count = game->set_up_count,
        .is_unscored = snapshot_is_unscored(game),
        .ended_ms = now_ms,
    };
    round->moves = game->moves;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        RoundPlayer *player = &facts->players[mark];
        *player = round_player(&game->players[mark]);
        if (game->together && !*player->name) // the daemon has no name for the second person
            text_format(player->name, sizeof player->name, "%s", words_name(game, mark).text);
    }
    text_format(facts->date, sizeof facts->date, "%s", round_end_time(facts, "%Y-%m-%d").text);
}

Phrase record_file_name(const char *path)
{
    if (strcmp(path, "-") == 0)
        return phrase("%s", _("standard input"));
    char start[LONGEST_FILE_NAME]; // leaves room in a phrase for the cause
    bool is_whole = text_format(start, sizeof start, "%s", path);
    return phrase("%s%s", phrase_sanitized(start).text, is_whole ? "" : "...");
}

Phrase record_fault_at(Place place, const char *cause)
{
    return phrase(_("line %d, column %d: %s"), place.line, place.column, cause);
}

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

Phrase source_quote(const char *text)
{
    char word[LONGEST_QUOTE + 1];
    text_format(word, sizeof word, "%.*s", (int)sizeof word, text);
    if (*word)
        word[1 + strcspn(word + 1, " \t\r\n,")] = '\0';
    return phrase_sanitized(word);
}

void builder_begin(RecordBuilder *builder, Record *record)
{
    record->round.facts = (RoundFacts){0};
    record->round.moves.count = record->variation.moves.count = record->variation.branch = 0;
    *record->fault.text = *record->note.text = '\0';
    record->annotations.count = record->annotations.size = 0;
    record->has_undecodable_text = record->annotations.is_partial = false;
    builder->record = record;
    builder->rule_place = (Place){1, 1};
    builder->stopped = builder->names_rule = builder->white_began = false;
}

void builder_stop(RecordBuilder *builder, Place place, const char *fault)
{
    builder->stopped = true;
    if (!*builder->record->fault.text)
        builder->record->fault = record_fault_at(place, fault);
}

void builder_note(RecordBuilder *builder, Place place, const char *text)
{
    phrase_add(&builder->record->note, "\n", record_fault_at(place, text).text);
}

void builder_copy_name(char name[static NAME_MAX_SIZE + 1], const char *text)
{
    bool is_blank = text[strspn(text, " ")] == '\0';
    text_format(name, NAME_MAX_SIZE + 1, "%s", is_blank ? "" : text);
    text_sanitize(name, false);
}

void builder_swap_sides(RecordBuilder *builder)
{
    RoundFacts *facts = &builder->record->round.facts;
    RoundPlayer first = facts->players[MARK_X];
    facts->players[MARK_X] = facts->players[MARK_O];
    facts->players[MARK_O] = first;
    facts->winner = mark_other(facts->winner);
    facts->you = mark_other(facts->you);
}

static bool is_side(long side)
{
    return side >= WIRE_MIN_SIDE && side <= WIRE_MAX_SIDE;
}

void builder_set_size(RecordBuilder *builder, Place place, const char *text)
{
    char *end = NULL;
    long width = strtol(text, &end, 10);
    long height = width;
    if (*end == ':')
        height = strtol(end + 1, &end, 10);
    if (*end || end == text) {
        builder_fail(builder, place, _("'%s' is not the size of a board"), source_quote(text).text);
    } else if (!is_side(width) || !is_side(height)) {
        builder_fail(builder, place, _("the board is %ldx%ld; a side must have %d to %d cells"),
                     width, height, WIRE_MIN_SIDE, WIRE_MAX_SIDE);
    } else {
        builder->record->round.facts.rules.width = (int)width;
        builder->record->round.facts.rules.height = (int)height;
    }
}

void builder_move(RecordBuilder *builder, Place place, RecordPoint point)
{
    int *count = &builder->record->round.moves.count;
    if (builder->stopped)
        return;
    if (*count == WIRE_MAX_CELLS) {
        builder_stop(builder, place, _("there are more moves than any board has cells"));
        return;
    }
    builder->record->places[*count] = place;
    builder->points[(*count)++] = point;
}

void builder_pass(RecordBuilder *builder, Place place)
{
    if (builder->stopped)
        return;
    builder->stopped = true;
    Phrase cause = phrase(_("move %d is a pass, which cannot be shown; the review stops there"),
                          builder->record->round.moves.count + 1);
    builder_note(builder, place, cause.text);
}

// The number of the first move that is not on such a board, or of all moves.
static int count_fitting(const RecordBuilder *builder, int width, int height)
{
    int count = 0;
    while (count < builder->record->round.moves.count && builder->points[count].column < width &&
           builder->points[count].row >= 0 && builder->points[count].row < height)
        count++;
    return count;
}

static void resolve_size(RecordBuilder *builder, Rules given)
{
    Record *record = builder->record;
    Rules *rules = &record->round.facts.rules;
    if (rules->width == 0 && given.width != 0) {
        rules->width = given.width;
        rules->height = given.height;
    } else if (rules->width == 0) {
        bool is_small = rules->in_a_row <= SMALL_SIDE && !rules->renju &&
                        count_fitting(builder, SMALL_SIDE, SMALL_SIDE) == record->round.moves.count;
        rules->width = rules->height = is_small ? SMALL_SIDE : GOMOKU_SIDE;
    } else if (given.width != 0 && (given.width != rules->width || given.height != rules->height)) {
        Phrase note = phrase(_("--board is ignored: the record says that its board is %dx%d"),
                             rules->width, rules->height);
        phrase_add(&record->note, "\n", note.text);
    }
}

// The record's own rule comes before --board renju, and --exact and --in-a-row before either.
static void resolve_renju(RecordBuilder *builder, Rules given)
{
    Rules *rules = &builder->record->round.facts.rules;
    if (given.renju && !rules->renju && rules_are_gomoku(*rules)) {
        rules->renju = !builder->names_rule && !rules->exact;
        if (!rules->renju)
            phrase_add(&builder->record->note, "\n",
                       _("--board is ignored: the record names another rule than renju"));
    }
    if (given.exact || (given.in_a_row != 0 && given.in_a_row != GOMOKU_LINE))
        rules->renju = false;
    if (rules->renju && !rules_are_gomoku(*rules))
        builder_fail(builder, builder->rule_place, _("renju is played on 15x15, not %dx%d"),
                     rules->width, rules->height);
    else if (rules->renju && builder->white_began)
        builder_stop(builder, builder->rule_place,
                     _("in renju Black moves first, but here White does"));
    rules->exact &= !rules->renju; // a record may name both
}

static void resolve_rules(RecordBuilder *builder, Rules given)
{
    Rules *rules = &builder->record->round.facts.rules;
    rules->exact |= given.exact;
    if (given.in_a_row != 0)
        rules->in_a_row = given.in_a_row;
    resolve_size(builder, given);

    if (rules->in_a_row == 0)
        rules->in_a_row = rules_default_line(*rules);
    if (rules->in_a_row < WIRE_MIN_SIDE || rules->in_a_row > rules_longer_side(*rules))
        builder_fail(builder, builder->rule_place,
                     _("%d in a row cannot be played on a %dx%d board"), rules->in_a_row,
                     rules->width, rules->height);
    resolve_renju(builder, given);
}

// As far as its moves are on empty cells of the board.
static void place_variation(const RecordBuilder *builder)
{
    const Round *round = &builder->record->round;
    Variation *variation = &builder->record->variation;
    Rules rules = round->facts.rules;
    CellList moves = round->moves;
    if (variation->branch >= moves.count || variation->branch < round->facts.set_up_count)
        variation->moves.count = 0;
    for (moves.count = variation->branch; moves.count < variation->moves.count; moves.count++) {
        RecordPoint point = builder->variation[moves.count];
        int cell = point.row * rules.width + point.column;
        if (point.column >= rules.width || point.row >= rules.height || cell_list_has(&moves, cell))
            break;
        moves.items[moves.count] = cell;
    }
    *variation =
        moves.count > variation->branch ? (Variation){moves, variation->branch} : (Variation){0};
}

void builder_finish(RecordBuilder *builder, Rules given)
{
    resolve_rules(builder, given);
    Round *round = &builder->record->round;
    Rules rules = round->facts.rules;
    int fitting = count_fitting(builder, rules.width, rules.height);
    if (fitting < round->moves.count)
        builder_fail(builder, builder->record->places[fitting],
                     _("move %d, %c%d, is off the %dx%d board"), fitting + 1,
                     'a' + builder->points[fitting].column, builder->points[fitting].row + 1,
                     rules.width, rules.height);
    round->moves.count = fitting;
    for (int i = 0; i < fitting; i++)
        round->moves.items[i] = builder->points[i].row * rules.width + builder->points[i].column;
    if (round->facts.opening_count > fitting)
        round->facts.opening_count = fitting;
    place_variation(builder);
}
