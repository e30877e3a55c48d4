#include "records/sgf.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define IDENTIFIER LETTERS "0123456789" // old renju servers wrote property names with digits

static const uint64_t LAST_DATE_MS = 253402300799999; // the end of the year 9999

const char *const SGF_DRAW_CAUSES[] = {
    [DRAW_FULL_BOARD] = "",   [DRAW_AGREED] = "agreed", [DRAW_DEAD_POSITION] = "dead",
    [DRAW_TIME_OUT] = "time", [DRAW_CLAIMED] = "claim", [DRAW_UNKNOWN] = "?"};

// Set-up stones of one colour.
typedef struct {
    int count;
    RecordPoint points[WIRE_MAX_CELLS];
} Stones;

typedef enum { MAIN_LINE, AFTER_MAIN_LINE, VARIATION, REST } TreePart;

// In the parser MARK_X is Black, and MARK_O White.
typedef struct {
    Source *source;
    RecordBuilder *builder;
    RoundFacts *facts;
    Annotations *annotations;
    TreePart part;
    int node_start; // the first of this node's annotations
    Stones set_up[MARK_O + 1];
    Place set_up_place;
    Mark to_play; // as PL says, or MARK_NONE
    Mark first;   // who began; MARK_NONE until the set-up is over
} Parser;

typedef struct {
    const char *identifier;
    Place place;
    Mark mark;        // that the property is about
    const char *raw;  // from after its opening bracket
    const char *word; // the same in lower case, without escapes or white space
} Value;

// The closing bracket, or the end of the text if there is none.
static const char *find_value_end(const char *value)
{
    while (*value && *value != ']')
        value += 1 + (*value == '\\' && value[1]);
    return value;
}

// Whether backslashes stand between a character beyond ASCII and a bracket. If the character set is
// in doubt, the first may be the end of that character, so the value may or may not end there.
static bool has_ambiguous_end(const char *value, const char *end)
{
    for (const char *at = value; at < end; at++)
        if ((unsigned char)*at > 0x7f && at[1] == '\\' && at[1 + strspn(at + 1, "\\")] == ']')
            return true;
    return false;
}

// Copies as much as fits, without escapes, and with a space for any white space.
static void copy_value(const char *value, char *buffer, size_t size, bool as_word)
{
    size_t used = 0;
    for (; *value != ']' && used + 1 < size; value++) {
        bool is_escaped = *value == '\\';
        value += is_escaped;
        value += *value == '\r' && value[1] == '\n';
        bool is_soft_break = is_escaped && (*value == '\r' || *value == '\n');
        if (!strchr(SGF_SPACES, *value))
            buffer[used++] =
                (char)(as_word ? text_fold((unsigned char)*value) : (unsigned char)*value);
        else if (!as_word && !is_soft_break)
            buffer[used++] = ' ';
    }
    buffer[used] = '\0';
}

static void copy_name(const Value *value, char name[static NAME_MAX_SIZE + 1])
{
    char text[2 * NAME_MAX_SIZE]; // longer, so that the cut falls between two characters
    copy_value(value->raw, text, sizeof text, false);
    builder_copy_name(name, text);
}

static bool read_point(const char *word, size_t length, RecordPoint *point)
{
    if (length != 2 || strspn(word, LETTERS) < 2)
        return false;
    *point = (RecordPoint){word[0] - 'a', word[1] - 'a'};
    return true;
}

static Mark colour_of_ply(const Parser *parser, int ply)
{
    return ply % 2 == 0 ? parser->first : mark_other(parser->first);
}

// The daemon knows only alternate play, so the set-up stones become the first moves, in turns.
// `next` is the colour to move after them, or MARK_NONE if the record does not say.
static void end_set_up(Parser *parser, Mark next)
{
    if (parser->first != MARK_NONE)
        return;
    int black = parser->set_up[MARK_X].count;
    int white = parser->set_up[MARK_O].count;
    parser->first = white > black || (white == black && next == MARK_O) ? MARK_O : MARK_X;
    if (abs(black - white) > 1)
        builder_fail(parser->builder, parser->set_up_place,
                     _("the set-up stones, %d black and %d white, cannot come from alternate play"),
                     black, white);
    else if (black != white && next == parser->first)
        builder_fail(parser->builder, parser->set_up_place,
                     _("the set-up stones are %d black and %d white, but the colour with more "
                       "is to move"),
                     black, white);
    for (int ply = 0; ply < black + white && !parser->builder->stopped; ply++) {
        const Stones *stones = &parser->set_up[colour_of_ply(parser, ply)];
        builder_move(parser->builder, parser->set_up_place, stones->points[ply / 2]);
    }
}

// It ends at the first move that cannot be shown, which is no fault of the game.
static void read_variation_move(Parser *parser, const Value *value)
{
    int *count = &parser->builder->record->variation.moves.count;
    if (*count < WIRE_MAX_CELLS && value->mark == colour_of_ply(parser, *count) &&
        read_point(value->word, strlen(value->word), &parser->builder->variation[*count]))
        ++*count;
    else
        parser->part = REST;
}

static void parse_move(Parser *parser, const Value *value)
{
    if (parser->part == VARIATION) {
        read_variation_move(parser, value);
        return;
    }
    end_set_up(parser, value->mark);
    RecordBuilder *builder = parser->builder;
    int count = builder->record->round.moves.count;
    RecordPoint point;
    if (builder->stopped)
        return;
    if (!*value->word || strcmp(value->word, "tt") == 0)
        builder_pass(builder, value->place);
    else if (!read_point(value->word, strlen(value->word), &point))
        builder_fail(builder, value->place, _("move %d, '%s', is not a point of two letters"),
                     count + 1, source_quote(value->word).text);
    else if (value->mark != colour_of_ply(parser, count))
        builder_fail(builder, value->place, _("move %d is out of turn: the colours must alternate"),
                     count + 1);
    else
        builder_move(builder, value->place, point);
    for (int i = parser->node_start; i < parser->annotations->count; i++)
        parser->annotations->plies[i] = count + 1;
}

// Skipping these as unknown properties would silently drop the first stones.
static void parse_quest_opening(Parser *parser, const Value *value)
{
    builder_stop(parser->builder, value->place,
                 _("Gomoku Quest's opening stones (QPR, QSLB, QSLW) cannot be read; write them as "
                   "B and W moves"));
}

static void add_rectangle(Parser *parser, const Value *value, RecordPoint from, RecordPoint to)
{
    Stones *stones = &parser->set_up[value->mark];
    for (int row = from.row; row <= to.row; row++) {
        for (int column = from.column; column <= to.column; column++) {
            if (stones->count == WIRE_MAX_CELLS) {
                builder_stop(parser->builder, value->place,
                             _("there are more moves than any board has cells"));
                return;
            }
            stones->points[stones->count++] = (RecordPoint){column, row};
        }
    }
}

// A value is a point, or the corners of a rectangle as in aa:ca.
static void parse_set_up(Parser *parser, const Value *value)
{
    const char *word = value->word;
    const char *corner = strchr(word, ':') ? strchr(word, ':') + 1 : word;
    RecordPoint from;
    RecordPoint to;
    if (!*word || parser->builder->stopped)
        return;
    if (parser->set_up_place.line == 0)
        parser->set_up_place = value->place;
    if (value->mark == MARK_NONE)
        builder_stop(parser->builder, value->place,
                     _("AE takes stones off the board, which cannot be shown"));
    else if (parser->first != MARK_NONE)
        builder_stop(parser->builder, value->place,
                     _("set-up stones (AB, AW) after the first move cannot be shown"));
    else if (!read_point(word, strcspn(word, ":"), &from) ||
             !read_point(corner, strlen(corner), &to) || to.row < from.row ||
             to.column < from.column)
        builder_fail(parser->builder, value->place,
                     _("the set-up stone '%s' is not a point of two letters"),
                     source_quote(word).text);
    else
        add_rectangle(parser, value, from, to);
}

// Gomoku is 4, but programs made for Go and for Nine Men's Morris write it with their own numbers.
static void parse_kind(Parser *parser, const Value *value)
{
    if (strlen(value->word) > 1 || !strchr("145", *value->word))
        builder_fail(parser->builder, value->place, _("GM[%s] is another game than gomoku"),
                     source_quote(value->word).text);
}

static void parse_size(Parser *parser, const Value *value)
{
    builder_set_size(parser->builder, value->place, value->word);
}

static void parse_rule(Parser *parser, const Value *value)
{
    static const char EXACTLY[] = "exactly";
    const char *word = value->word;
    bool exactly = strncmp(word, EXACTLY, strlen(EXACTLY)) == 0;
    char *rest = NULL;
    long length = strtol(word + (exactly ? strlen(EXACTLY) : 0), &rest, 10);

    parser->builder->rule_place = value->place;
    parser->builder->names_rule = *word;
    if (strcmp(rest, "inarow") == 0 && length > 0 && length <= WIRE_MAX_CELLS) {
        parser->facts->rules.in_a_row = (int)length;
        parser->facts->rules.exact = exactly;
    } else if (strcmp(word, "1") == 0 || strcmp(word, "standard") == 0) {
        parser->facts->rules.exact = true;
    } else if (strcmp(word, "4") == 0 || strcmp(word, "renju") == 0) {
        parser->facts->rules.renju = true;
    } else if (*word && strcmp(word, "0") != 0 && strcmp(word, "freestyle") != 0) {
        char rule[NAME_MAX_SIZE + 1];
        parser->builder->names_rule = false;
        copy_name(value, rule);
        builder_note(parser->builder, value->place,
                     phrase(_("the rule '%s' is not known here, and is ignored"), rule).text);
    }
}

static Mark mark_of_colour(char letter)
{
    return letter == 'b' ? MARK_X : letter == 'w' ? MARK_O : MARK_NONE;
}

static void parse_result(Parser *parser, const Value *value)
{
    const char *word = value->word;
    RoundFacts *facts = parser->facts;
    facts->winner = *word && word[1] == '+' ? mark_of_colour(*word) : MARK_NONE;
    if (facts->winner != MARK_NONE && word[2] == 't')
        facts->forfeit = FORFEIT_TIME;
    if (facts->winner == MARK_NONE)
        facts->ending = strcmp(word, "0") == 0 || strcmp(word, "draw") == 0 ? ENDING_FULL_BOARD
                                                                            : ENDING_UNKNOWN;
    else if (word[2] == 'r')
        facts->ending = ENDING_RESIGNATION;
    else
        facts->ending = word[2] == 'f' || word[2] == 't' ? ENDING_ABANDONMENT : ENDING_LINE;
}

static uint64_t number_or(const Value *value, uint64_t max, uint64_t otherwise)
{
    uint64_t number = 0;
    return text_to_number(value->word, max, &number) ? number : otherwise;
}

static void parse_to_play(Parser *parser, const Value *value)
{
    parser->to_play = mark_of_colour(*value->word);
}

static void parse_text(Parser *parser, const Value *value)
{
    copy_name(value, value->mark ? parser->facts->players[value->mark].name : parser->facts->date);
}

// Other programs may use the same private names, so a value that makes no sense is no fault.
static void parse_private(Parser *parser, const Value *value)
{
    RoundFacts *facts = parser->facts;
    char letter = value->identifier[1];
    if (letter == 'B' || letter == 'W')
        facts->players[value->mark].level = (Level)number_or(value, LEVEL_MASTER, LEVEL_UNKNOWN);
    else if (letter == 'O')
        facts->opening_count = (int)number_or(value, WIRE_MAX_CELLS, 0);
    else if (letter == 'T')
        facts->ended_ms = (int64_t)number_or(value, LAST_DATE_MS, 0);
    else if (letter == 'S')
        facts->you = mark_of_colour(*value->word);
    else if (letter == 'P')
        facts->is_unscored = strcmp(value->word, "1") == 0;
    else if (letter == 'F' && strcmp(value->word, "stalling") == 0)
        facts->forfeit = FORFEIT_STALLING;
}

static void parse_draw_cause(Parser *parser, const Value *value)
{
    DrawCause cause = DRAW_FULL_BOARD;
    while (cause < DRAW_UNKNOWN && strcmp(value->word, SGF_DRAW_CAUSES[cause]) != 0)
        cause++;
    parser->facts->draw_cause = cause;
}

typedef struct {
    const char *identifier;
    void (*parse)(Parser *parser, const Value *value);
    Mark mark;
} Property;

static const Property PROPERTIES[] = {
    {"B", parse_move, MARK_X},
    {"W", parse_move, MARK_O},
    {"AB", parse_set_up, MARK_X},
    {"AW", parse_set_up, MARK_O},
    {"AE", parse_set_up, MARK_NONE},
    {"GM", parse_kind, MARK_NONE},
    {"SZ", parse_size, MARK_NONE},
    {"RU", parse_rule, MARK_NONE},
    {"RE", parse_result, MARK_NONE},
    {"PL", parse_to_play, MARK_NONE},
    {"PB", parse_text, MARK_X},
    {"PW", parse_text, MARK_O},
    {"DT", parse_text, MARK_NONE},
    {"XB", parse_private, MARK_X},
    {"XW", parse_private, MARK_O},
    {"XO", parse_private, MARK_NONE},
    {"XT", parse_private, MARK_NONE},
    {"XS", parse_private, MARK_NONE},
    {"XF", parse_private, MARK_NONE},
    {"XD", parse_draw_cause, MARK_NONE},
    {"XP", parse_private, MARK_NONE},
    {"QPR", parse_quest_opening, MARK_NONE},
    {"QSLB", parse_quest_opening, MARK_X},
    {"QSLW", parse_quest_opening, MARK_O},
};

// Old files spell AB as AddBlack, so small letters count only where there is no capital.
static const Property *find_property(const char *letters, size_t length, SgfWord *name)
{
    size_t used = 0;
    for (size_t i = 0; i < length && used + 1 < sizeof name->text; i++)
        if (letters[i] <= 'Z')
            name->text[used++] = letters[i];
    if (used == 0)
        for (; used < length && used + 1 < sizeof name->text; used++)
            name->text[used] = (char)(letters[used] - 'a' + 'A');
    for (size_t i = 0; i < COUNT_OF(PROPERTIES); i++)
        if (strcmp(name->text, PROPERTIES[i].identifier) == 0)
            return &PROPERTIES[i];
    return NULL;
}

static void keep_annotation(Parser *parser, const char *name, const char *values, const char *end)
{
    Annotations *kept = parser->annotations;
    char *text = kept->text + kept->size;
    if (strcmp(name, "FF") == 0 || strcmp(name, "CA") == 0 || strcmp(name, "AP") == 0)
        return; // they describe the file, not the game
    if (parser->part != MAIN_LINE || parser->builder->stopped ||
        kept->count == COUNT_OF(kept->plies) || kept->size == sizeof kept->text ||
        !text_format(text, sizeof kept->text - (size_t)kept->size, "%s%.*s]", name,
                     (int)(end - values), values)) {
        kept->is_partial = true;
        return;
    }
    kept->plies[kept->count++] = parser->builder->record->round.moves.count;
    kept->size += (int)strlen(text) + 1;
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, SGF_SPACES);
}

bool sgf_starts_property(const char *bytes)
{
    bytes += strspn(bytes, "();" SGF_SPACES);
    return *skip_spaces(bytes + strspn(bytes, IDENTIFIER)) == '[';
}

void sgf_fail_as_ambiguous(RecordBuilder *builder, Place place)
{
    builder_stop(builder, place, _("it is unclear where this property ends"));
}

static bool read_property(Parser *parser)
{
    Source *source = parser->source;
    const char *start = source->at;
    Place place = source_place(source, start);
    size_t length = strspn(start, IDENTIFIER);
    source->at = skip_spaces(start + length);
    if (length == 0 || *source->at != '[') {
        builder_fail(parser->builder, place, _("'%s' is not SGF"), source_quote(start).text);
        return false;
    }
    SgfWord name = {""};
    const Property *property = find_property(start, length, &name);
    const char *values = source->at;
    while (*source->at == '[') {
        const char *end = find_value_end(source->at + 1);
        if (parser->builder->record->has_undecodable_text && has_ambiguous_end(source->at, end)) {
            sgf_fail_as_ambiguous(parser->builder, place);
            return false;
        }
        if (!*end) {
            builder_stop(parser->builder, place, _("the file ends inside this property"));
            return false;
        }
        if (property && (parser->part == MAIN_LINE ||
                         (parser->part == VARIATION && property->parse == parse_move))) {
            SgfWord word;
            copy_value(source->at + 1, word.text, sizeof word.text, true);
            property->parse(parser, &(Value){property->identifier, place, property->mark,
                                             source->at + 1, word.text});
        }
        source->at = skip_spaces(end + 1);
        if ((!property || parser->part == REST) && *source->at != '[')
            keep_annotation(parser, name.text, values, end);
    }
    return true;
}

static void follow_tree(Parser *parser, char symbol)
{
    Record *record = parser->builder->record;
    parser->node_start = parser->annotations->count;
    if (symbol == '(' && parser->part == MAIN_LINE) {
        int set_up = parser->set_up[MARK_X].count + parser->set_up[MARK_O].count;
        record->variation.branch = parser->first == MARK_NONE ? set_up : record->round.moves.count;
    } else if (symbol == '(' && parser->part == AFTER_MAIN_LINE) {
        parser->part = VARIATION;
        record->variation.moves.count = record->variation.branch;
    } else if (symbol == ')') {
        parser->part = parser->part == MAIN_LINE ? AFTER_MAIN_LINE : REST;
    }
}

// The main line is what comes before the first closing parenthesis, so a count is all the stack.
static bool read_tree(Parser *parser)
{
    Source *source = parser->source;
    int depth = 0;
    do {
        source->at = skip_spaces(source->at);
        if (!*source->at) {
            builder_stop(parser->builder, source_place(source, source->at),
                         _("the file ends before the game's closing parenthesis"));
            return false;
        }
        if (!strchr("(;)", *source->at)) {
            if (!read_property(parser))
                return false;
            continue;
        }
        depth += (*source->at == '(') - (*source->at == ')');
        if (depth > SGF_MAX_DEPTH) {
            builder_fail(parser->builder, source_place(source, source->at),
                         _("variations are nested more than %d deep"), SGF_MAX_DEPTH);
            return false;
        }
        follow_tree(parser, *source->at++);
    } while (depth > 0);
    return true;
}

bool sgf_read_game(Source *source, RecordBuilder *builder)
{
    RoundFacts *facts = &builder->record->round.facts;
    Parser parser = {source, builder, facts, &builder->record->annotations, .part = MAIN_LINE};
    bool is_sound = read_tree(&parser);
    end_set_up(&parser, parser.to_play);
    facts->set_up_count = parser.set_up[MARK_X].count + parser.set_up[MARK_O].count;
    if (facts->opening_count < facts->set_up_count)
        facts->opening_count = facts->set_up_count;
    if (parser.first == MARK_O) {
        builder->white_began = true;
        builder_swap_sides(builder);
        parser.annotations->is_partial |=
            parser.annotations->count > 0; // they mean the old colours
        parser.annotations->count = 0;
        phrase_add(&builder->record->note, "\n", _("White, who began, is shown as X"));
    }
    return is_sound;
}

bool sgf_closes_game(SgfNesting *nesting, const char *next_piece)
{
    for (const char *at = next_piece; *at; at++) {
        if (nesting->in_value) {
            nesting->in_value = nesting->after_backslash || *at != ']';
            nesting->after_backslash = !nesting->after_backslash && *at == '\\';
        } else {
            nesting->in_value = *at == '[';
            nesting->depth += (*at == '(') - (*at == ')');
        }
    }
    return nesting->depth <= 0;
}

static bool starts_a_game(const char *at)
{
    if (*at != '(')
        return false;
    at = skip_spaces(at + 1);
    size_t length = strspn(at, IDENTIFIER);
    return *at == ';' || (length > 0 && at[length] == '[');
}

// Mail and web pages put words around a game. A bracket in them may be a move that a stray
// parenthesis has cut off, so this stops there too.
const char *sgf_find_game(const char *bytes)
{
    bytes = skip_spaces(bytes);
    if (*bytes == '(')
        return bytes;
    while (*bytes && *bytes != '[' && !starts_a_game(bytes))
        bytes++;
    return bytes;
}

bool sgf_is_in(const char *bytes)
{
    return *sgf_find_game(bytes) == '(';
}

// CA may follow a name in its character set, whose end cannot be found before that is decoded. So
// this searches the bytes, up to the first variation or the next game.
SgfWord sgf_find_charset(const char *game)
{
    SgfWord charset = {""};
    if (!starts_a_game(game))
        return charset;
    for (const char *at = game + 1; *at && !starts_a_game(at); at++) {
        if (!strchr("(;]" SGF_SPACES, at[-1]) || strncasecmp(at, "CA", 2) != 0)
            continue;
        const char *bracket = skip_spaces(at + 2);
        const char *name = *bracket == '[' ? skip_spaces(bracket + 1) : "";
        size_t length = strspn(name, IDENTIFIER "-_.:");
        if (length < sizeof charset.text && *skip_spaces(name + length) == ']') {
            memcpy(charset.text, name, length);
            break;
        }
    }
    return charset;
}

bool sgf_check_after_game(Source *source, RecordBuilder *builder)
{
    if (*sgf_find_game(source->at) != '[')
        return true;
    const char *next = skip_spaces(source->at);
    builder_fail(builder, source_place(source, next), _("'%s' stands outside any game"),
                 source_quote(next).text);
    return false;
}
