#include "records/move_text.h"

#include <string.h>
#include <strings.h>
#include <wchar.h>

// The lexer ignores case and full-width forms, and a line may be wrapped inside a token.
typedef enum {
    TOKEN_END,
    TOKEN_CELL,   // h8
    TOKEN_NUMBER, // 12.
    TOKEN_RESULT, // 1-0
    TOKEN_COLOUR, // white, as chosen in an opening swap
    TOKEN_DASHES, // --
    TOKEN_PASS,
    TOKEN_TAG, // [Black "ada"]
    TOKEN_INVALID,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    const char *end;
    int breaks;        // of lines, since the token before
    RecordPoint point; // of a cell
    int number;        // of a move; of a result, the winning seat as a Mark, or NO_RESULT
} Token;

enum { NO_RESULT = -1, LARGEST_NUMBER = 100000 };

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
    return **at ? text_fold(text_next(at)) : 0;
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
    // No-break spaces, the zero-width space, the byte-order mark, the Chinese full stop, and
    // what stands for bytes that did not decode.
    return character != 0 &&
           wcschr(L" \t\r\n\v\f,;.\"\u00a0\u202f\u200b\ufeff\u3002\ufffd", (wchar_t)character);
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
static int parse_digits(const char **at, int number)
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
    int row = parse_digits(&at, 0);

    // Digits on the next line are the rest of this row, unless they start a number or a result.
    const char *rest = skip_line_break(at);
    int longer = parse_digits(&rest, row);
    if (longer != row && !is_one_of(peek(skip_line_break(rest)), ".)-/")) {
        row = longer;
        at = rest;
    }
    token->point = (RecordPoint){(int)(letter - 'a'), row - 1};
    token->end = at;
    return true;
}

static bool read_number(Token *token)
{
    const char *at = token->start;
    while (is_digit(peek(at))) {
        token->number = parse_digits(&at, token->number);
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
    return TOKEN_INVALID;
}

// The first at or after `text`.
static Token token_read(const char *text)
{
    Token token = {0};
    token.start = token.end = skip_gap(text, &token.breaks);
    token.kind = read_kind(&token);
    return token;
}

enum {
    SWAP_TURNS = 8, // an opening swap is over after so many
    SHORTEST_GAME = 3,
    TAG_SIZE = 256,
    LINE = 1, // in line breaks
    PARAGRAPH = 2,
};

// What repeats in a text, if it is cut into parts at some number of line breaks.
typedef struct {
    int parts;
    int moves;
    int within;    // cells that their own part has played before
    int across;    // cells that an earlier part has played
    bool restarts; // a later part starts as the first does
} Repeats;

static Repeats count_repeats(const char *text, int breaks)
{
    Repeats repeats = {0};
    int last_part[WIRE_MAX_CELLS] = {0};
    int first_cell = NO_CELL;
    for (Token token = token_read(text); token.kind != TOKEN_END; token = token_read(token.end)) {
        if (token.kind == TOKEN_NUMBER || token.kind == TOKEN_TAG)
            return (Repeats){0}; // these say where a game starts
        if (token.kind == TOKEN_INVALID && repeats.parts == 0)
            break; // it is another format
        bool starts_part = repeats.parts == 0 || token.breaks >= breaks;
        repeats.parts += starts_part;
        RecordPoint point = token.point;
        if (token.kind != TOKEN_CELL || point.column >= WIRE_MAX_SIDE || point.row < 0 ||
            point.row >= WIRE_MAX_SIDE)
            continue;
        int cell = point.row * WIRE_MAX_SIDE + point.column;
        repeats.restarts |= starts_part && cell == first_cell;
        if (repeats.moves++ == 0)
            first_cell = cell;
        if (last_part[cell] == repeats.parts)
            repeats.within++;
        else if (last_part[cell] != 0)
            repeats.across++;
        last_part[cell] = repeats.parts;
    }
    return repeats;
}

// No game plays a cell twice. A single repeat is more likely a slip in one game, to be reported.
static bool are_games(Repeats repeats)
{
    return (repeats.restarts || repeats.across > 1) &&
           repeats.moves >= repeats.parts * SHORTEST_GAME;
}

int move_text_breaks_between_games(const char *text)
{
    Repeats paragraphs = count_repeats(text, PARAGRAPH);
    if (are_games(paragraphs) && paragraphs.within <= 1)
        return PARAGRAPH;
    return are_games(count_repeats(text, LINE)) ? LINE : 0;
}

typedef struct {
    RecordBuilder *builder;
    RoundFacts *facts;
    int turns; // the moves, and what stands in a move's place
    bool has_tags;
    bool has_swap;
    bool seats_swapped; // the second seat has the first player's stones
} Parser;

static void read_tag_value(const Token *tag, char value[static TAG_SIZE])
{
    char whole[TAG_SIZE + 1];
    size_t length = (size_t)(tag->end - tag->start);
    text_format(whole, TAG_SIZE, "%.*s", length < TAG_SIZE ? (int)length : TAG_SIZE, tag->start);
    const char *at = whole + strcspn(whole, "\"");
    for (at += *at == '"'; *at && *at != '"'; at++) {
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
        *value++ = *at;
    }
    *value = '\0';
}

static bool is_well_formed_tag(const Token *tag)
{
    return tag->end[-1] == ']' && memchr(tag->start, '"', (size_t)(tag->end - tag->start));
}

static bool is_tag(const Token *tag, const char *name)
{
    size_t length = strlen(name);
    return strncasecmp(tag->start + 1, name, length) == 0 && tag->start[1 + length] &&
           strchr(" \t\"", tag->start[1 + length]);
}

static void parse_game_type(Parser *parser, Place place, const char *value)
{
    static const char GOMOKU[] = "61,";
    if (strncmp(value, GOMOKU, strlen(GOMOKU)) != 0) {
        builder_fail(parser->builder, place, _("GameType %s is another game than gomoku"),
                     source_quote(value).text);
        return;
    }
    builder_set_size(parser->builder, place, strrchr(value, ',') + 1);
    parser->facts->rules.exact = true;
}

static void parse_tag(Parser *parser, const Token *tag, Place place)
{
    char value[TAG_SIZE];
    read_tag_value(tag, value);
    parser->has_tags = true;
    if (!is_well_formed_tag(tag))
        builder_fail(parser->builder, place, _("'%s' is not a tag such as [Black \"name\"]"),
                     source_quote(tag->start).text);
    else if (is_tag(tag, "Black"))
        builder_copy_name(parser->facts->players[MARK_X].name, value);
    else if (is_tag(tag, "White"))
        builder_copy_name(parser->facts->players[MARK_O].name, value);
    else if (is_tag(tag, "Date"))
        builder_copy_name(parser->facts->date, value);
    else if (is_tag(tag, "GameType"))
        parse_game_type(parser, place, value);
    else
        parser->builder->record->annotations.is_partial = true;
}

// A number counts moves, or pairs of them. One that does neither means that a move is missing.
static void parse_number(Parser *parser, const Token *token, Place place)
{
    bool counts_pairs = token->number == parser->turns / 2 + 1 &&
                        (parser->turns % 2 == 0 || *token->end == '.'); // as in "1... i9"
    if (!counts_pairs && token->number != parser->turns + 1 && !parser->builder->stopped)
        builder_fail(parser->builder, place, _("the number %d does not fit the moves before it"),
                     token->number);
}

static bool belongs_to_swap(const Parser *parser, const Token *token)
{
    if (parser->turns >= SWAP_TURNS || token->kind == TOKEN_PASS)
        return false;
    if (token->kind == TOKEN_COLOUR || parser->has_tags || parser->has_swap)
        return true;
    Token next = token_read(token->end);
    return (next.kind == TOKEN_NUMBER ? token_read(next.end) : next).kind == TOKEN_COLOUR;
}

static void reject(Parser *parser, const Token *token, Place place)
{
    if (!parser->builder->stopped)
        builder_fail(parser->builder, place, _("'%s' is not a move such as h8"),
                     source_quote(token->start).text);
}

static void parse_turn(Parser *parser, const Token *token, Place place)
{
    if (token->kind == TOKEN_CELL) {
        if (!parser->builder->stopped)
            parser->seats_swapped =
                (parser->turns - parser->builder->record->round.moves.count) % 2 != 0;
        builder_move(parser->builder, place, token->point);
    } else if (belongs_to_swap(parser, token)) {
        parser->has_swap = true;
    } else if (token->kind == TOKEN_COLOUR) {
        reject(parser, token, place);
    } else {
        builder_pass(parser->builder, place);
    }
    parser->turns++;
}

static void parse_token(Parser *parser, const Token *token, Place place)
{
    switch (token->kind) {
    case TOKEN_TAG:
        parse_tag(parser, token, place);
        break;
    case TOKEN_NUMBER:
        parse_number(parser, token, place);
        break;
    case TOKEN_RESULT:
        if (token->number != NO_RESULT) {
            parser->facts->winner = (Mark)token->number;
            parser->facts->ending = token->number == MARK_NONE ? ENDING_FULL_BOARD : ENDING_UNKNOWN;
        }
        break;
    case TOKEN_INVALID:
        reject(parser, token, place);
        break;
    default:
        parse_turn(parser, token, place);
    }
}

static bool starts_next_game(const Parser *parser, const Token *token, int breaks_between_games)
{
    if (token->kind == TOKEN_TAG)
        return parser->turns > 0 || (parser->has_tags && is_tag(token, "Event"));
    if (parser->turns == 0)
        return false;
    if (token->kind == TOKEN_NUMBER)
        return token->number == 1 && *token->end != '.';
    return breaks_between_games != 0 && token->breaks >= breaks_between_games;
}

bool move_text_is_in(const char *text)
{
    Token token = token_read(text);
    while (token.kind == TOKEN_NUMBER || (token.kind == TOKEN_TAG && is_well_formed_tag(&token)))
        token = token_read(token.end);
    return token.kind == TOKEN_CELL;
}

bool move_text_read_game(Source *source, int breaks_between_games, RecordBuilder *builder)
{
    bool is_first = source->place.line == 1 && source->at == source->counted;
    const char *start = source->at;
    Token token = token_read(start);
    if (token.kind == TOKEN_END)
        return false;
    if (is_first &&
        (token.kind == TOKEN_INVALID || (token.kind == TOKEN_TAG && !is_well_formed_tag(&token)))) {
        builder_fail(builder, source_place(source, token.start),
                     _("'%s' starts neither SGF, a download from PlayOK nor moves such as h8 i9"),
                     source_quote(token.start).text);
        source->at += strlen(source->at);
        return true;
    }
    Parser parser = {.builder = builder, .facts = &builder->record->round.facts};
    while (token.kind != TOKEN_END && !starts_next_game(&parser, &token, breaks_between_games)) {
        parse_token(&parser, &token, source_place(source, token.start));
        source->at = token.end;
        bool was_result = token.kind == TOKEN_RESULT;
        token = token_read(token.end);
        if (was_result && token.kind != TOKEN_INVALID)
            break;
    }
    builder->record->annotations.is_partial |= !!memchr(start, '#', (size_t)(token.start - start));
    if (parser.seats_swapped) // the tags and the result name seats, not colours
        builder_swap_sides(builder);
    return true;
}
