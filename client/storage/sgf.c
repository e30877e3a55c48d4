#include "storage/sgf.h"

#include "storage/encoding.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

// The text between the brackets of an SGF property, which may be in any character set that keeps
// ASCII. Each function takes a pointer to the byte after the opening bracket.

#define SGF_SPACES " \t\r\n\v\f"
#define SGF_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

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

// The closing bracket, or the end of the text if there is none.
static const char *sgf_value_end(const char *value)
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

// Copies as much as fits, without escapes and with a space for any white space.
static void sgf_value_copy(const char *value, char *buffer, size_t size)
{
    copy(value, buffer, size, false);
}

// The same in lower case and without white space.
static void sgf_value_copy_word(const char *value, char *buffer, size_t size)
{
    copy(value, buffer, size, true);
}

enum { WORD_SIZE = 32, IDENTIFIER_SIZE = 4 }; // a longer identifier is cut, and so stays unknown

static const uint64_t LAST_DATE_MS = 253402300799999; // the end of the year 9999

typedef struct {
    Source *source;
    RecordBuilder *builder;
    RoundFacts *facts;
    bool in_main_line;

    // Texts wait for the end of the game, since the character set may come after them.
    char charset[WORD_SIZE];
    const char *names[MARK_O + 1];
    const char *date;
    const char *unknown_rule;
} Game;

typedef struct {
    Place place;
    Mark mark; // that the property is about
    const char *raw;
    char word[WORD_SIZE];
} Value;

static void take_move(Game *game, const Value *value)
{
    const char *word = value->word;
    int count = game->builder->record->round.moves.count;
    if (game->builder->stopped)
        return;
    if (!*word || strcmp(word, "tt") == 0)
        builder_pass(game->builder, value->place);
    else if (strlen(word) != 2 || strspn(word, SGF_LETTERS) != 2)
        builder_fail(game->builder, value->place, _("move %d, '%s', is not a point of two letters"),
                     count + 1, source_quote(word).text);
    else if (value->mark != mark_of_ply(count))
        builder_fail(game->builder, value->place,
                     _("move %d is out of turn: Black must start, and the colours must alternate"),
                     count + 1);
    else
        builder_move(game->builder, value->place, (Spot){word[0] - 'a', word[1] - 'a'});
}

static void take_set_up(Game *game, const Value *value)
{
    if (*value->word && !game->builder->stopped)
        builder_fail(game->builder, value->place, "%s",
                     _("set-up stones (AB, AW, AE) have no order of moves, and cannot be shown"));
}

// Gomoku is 4, but programs made for Go and for Nine Men's Morris write it with their own numbers.
static void take_kind(Game *game, const Value *value)
{
    if (strlen(value->word) > 1 || !strchr("145", *value->word))
        builder_fail(game->builder, value->place, _("GM[%s] is another game than gomoku"),
                     source_quote(value->word).text);
}

static void take_size(Game *game, const Value *value)
{
    builder_set_size(game->builder, value->place, value->word);
}

static void take_rule(Game *game, const Value *value)
{
    static const char EXACTLY[] = "exactly";
    const char *word = value->word;
    bool exactly = strncmp(word, EXACTLY, strlen(EXACTLY)) == 0;
    char *rest = NULL;
    long length = strtol(word + (exactly ? strlen(EXACTLY) : 0), &rest, 10);

    game->builder->rule_place = value->place;
    if (strcmp(rest, "inarow") == 0 && length > 0 && length <= WIRE_MAX_CELLS) {
        game->facts->rules.in_a_row = (int)length;
        game->facts->rules.exact = exactly;
    } else if (strcmp(word, "1") == 0 || strcmp(word, "standard") == 0) {
        game->facts->rules.exact = true;
    } else if (*word && strcmp(word, "0") != 0 && strcmp(word, "freestyle") != 0) {
        game->unknown_rule = value->raw;
    }
}

static Mark mark_of_colour(char letter)
{
    return letter == 'b' ? MARK_X : letter == 'w' ? MARK_O : MARK_NONE;
}

static void take_result(Game *game, const Value *value)
{
    const char *word = value->word;
    RoundFacts *facts = game->facts;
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

static void take_charset(Game *game, const Value *value)
{
    memcpy(game->charset, value->word, WORD_SIZE);
}

static void take_name(Game *game, const Value *value)
{
    game->names[value->mark] = value->raw;
}

static void take_date(Game *game, const Value *value)
{
    game->date = value->raw;
}

// Other programs may use the same private names, so a value that makes no sense is no fault.
static uint64_t number_or(const Value *value, uint64_t max, uint64_t otherwise)
{
    uint64_t number = 0;
    return text_to_number(value->word, max, &number) ? number : otherwise;
}

static void take_level(Game *game, const Value *value)
{
    game->facts->players[value->mark].level = (Level)number_or(value, LEVEL_MASTER, LEVEL_UNKNOWN);
}

static void take_opening(Game *game, const Value *value)
{
    game->facts->opening_count = (int)number_or(value, WIRE_MAX_CELLS, 0);
}

static void take_time(Game *game, const Value *value)
{
    game->facts->ended_ms = (int64_t)number_or(value, LAST_DATE_MS, 0);
}

static void take_forfeit(Game *game, const Value *value)
{
    if (strcmp(value->word, "stalling") == 0)
        game->facts->forfeit = FORFEIT_STALLING;
}

static void take_side(Game *game, const Value *value)
{
    game->facts->you = mark_of_colour(*value->word);
}

typedef struct {
    const char *identifier;
    void (*take)(Game *game, const Value *value);
    Mark mark;
} Property;

static const Property PROPERTIES[] = {
    {"B", take_move, MARK_X},        {"W", take_move, MARK_O},       {"AB", take_set_up, MARK_X},
    {"AW", take_set_up, MARK_O},     {"AE", take_set_up, MARK_NONE}, {"GM", take_kind, MARK_NONE},
    {"SZ", take_size, MARK_NONE},    {"RU", take_rule, MARK_NONE},   {"RE", take_result, MARK_NONE},
    {"CA", take_charset, MARK_NONE}, {"PB", take_name, MARK_X},      {"PW", take_name, MARK_O},
    {"DT", take_date, MARK_NONE},    {"XB", take_level, MARK_X},     {"XW", take_level, MARK_O},
    {"XO", take_opening, MARK_NONE}, {"XT", take_time, MARK_NONE},   {"XS", take_side, MARK_NONE},
    {"XF", take_forfeit, MARK_NONE},
};

// Old files spell AB as AddBlack, so small letters count only where there is no capital.
static const Property *find_property(const char *letters, size_t length)
{
    char identifier[IDENTIFIER_SIZE] = "";
    size_t used = 0;
    for (size_t i = 0; i < length && used + 1 < IDENTIFIER_SIZE; i++)
        if (letters[i] <= 'Z')
            identifier[used++] = letters[i];
    if (used == 0)
        for (; used < length && used + 1 < IDENTIFIER_SIZE; used++)
            identifier[used] = (char)(letters[used] - 'a' + 'A');
    for (size_t i = 0; i < COUNT_OF(PROPERTIES); i++)
        if (strcmp(identifier, PROPERTIES[i].identifier) == 0)
            return &PROPERTIES[i];
    return NULL;
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, SGF_SPACES);
}

static bool read_property(Game *game)
{
    Source *source = game->source;
    const char *start = source->at;
    Place place = source_place(source, start);
    size_t length = strspn(start, SGF_LETTERS);
    source->at = skip_spaces(start + length);
    if (length == 0 || *source->at != '[') {
        builder_fail(game->builder, place, _("'%s' is not SGF"), source_quote(start).text);
        return false;
    }
    const Property *property = game->in_main_line ? find_property(start, length) : NULL;
    while (*source->at == '[') {
        const char *end = sgf_value_end(source->at + 1);
        if (!*end) {
            builder_fail(game->builder, place, "%s", _("the file ends inside this property"));
            return false;
        }
        if (property) {
            Value value = {.place = place, .mark = property->mark, .raw = source->at + 1};
            sgf_value_copy_word(value.raw, value.word, sizeof value.word);
            property->take(game, &value);
        }
        source->at = skip_spaces(end + 1);
    }
    return true;
}

// The main line is what comes before the first closing parenthesis, so a count is all the stack.
static bool read_tree(Game *game)
{
    Source *source = game->source;
    int depth = 0;
    do {
        source->at = skip_spaces(source->at);
        if (!*source->at) {
            builder_fail(game->builder, source_place(source, source->at), "%s",
                         _("the file ends before the game's closing parenthesis"));
            return false;
        }
        if (!strchr("(;)", *source->at)) {
            if (!read_property(game))
                return false;
            continue;
        }
        depth += (*source->at == '(') - (*source->at == ')');
        if (depth > RECORD_MAX_DEPTH) {
            builder_fail(game->builder, source_place(source, source->at),
                         _("variations are nested more than %d deep"), RECORD_MAX_DEPTH);
            return false;
        }
        game->in_main_line &= *source->at++ != ')';
    } while (depth > 0);
    return true;
}

static void decode(const Game *game, const char *raw, char text[static NAME_MAX_SIZE + 1])
{
    if (!raw)
        return;
    size_t size = (size_t)(sgf_value_end(raw) - raw) + 1;
    char *bytes = malloc(size);
    if (bytes)
        sgf_value_copy(raw, bytes, size);
    encoding_read_name(text, bytes ? bytes : "?", game->charset);
    free(bytes);
}

static void decode_texts(Game *game)
{
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        decode(game, game->names[mark], game->facts->players[mark].name);
    decode(game, game->date, game->facts->date);
    if (game->unknown_rule) {
        char rule[NAME_MAX_SIZE + 1];
        decode(game, game->unknown_rule, rule);
        Phrase cause = phrase(_("the rule '%s' is not known here; no move counts as forbidden"),
                              phrase_sanitized(rule).text);
        phrase_add(&game->builder->record->note, "\n",
                   record_fault_at(game->builder->rule_place, cause.text).text);
    }
}

static bool starts_a_game(const char *at)
{
    if (*at != '(')
        return false;
    at = skip_spaces(at + 1);
    size_t length = strspn(at, SGF_LETTERS);
    return *at == ';' || (length > 0 && at[length] == '[');
}

// Mail and web pages put words around a game. A bracket in them may be a move that a stray
// parenthesis has cut off, so this stops there too.
static const char *skip_words(const char *at)
{
    while (*at && *at != '[' && !starts_a_game(at))
        at++;
    return at;
}

bool sgf_is_in(const char *text)
{
    return *skip_spaces(source_skip_byte_order_mark(text)) == '(' || *skip_words(text) == '(';
}

bool sgf_read_game(Source *source, bool is_utf8, RecordBuilder *builder)
{
    const char *next = skip_spaces(source->at);
    source->at = *next == '(' ? next : skip_words(next);
    if (!*source->at)
        return false;
    Game game = {source, builder, &builder->record->round.facts, .in_main_line = true};
    bool is_sound = read_tree(&game);
    if (is_sound && *skip_words(source->at) == '[') {
        next = skip_spaces(source->at);
        builder_fail(builder, source_place(source, next), _("'%s' stands outside any game"),
                     source_quote(next).text);
        is_sound = false;
    }
    if (!is_sound)
        source->at += strlen(source->at);
    if (is_utf8)
        *game.charset = '\0';
    decode_texts(&game);
    return true;
}

enum { MOVES_IN_A_LINE = 12 };

static char colour(Mark mark)
{
    return mark == MARK_X ? 'B' : 'W';
}

static void write_text(FILE *file, const char *identifier, const char *text)
{
    if (!*text)
        return;
    fprintf(file, "%s[", identifier);
    for (; *text; text++) {
        if (*text == ']' || *text == '\\')
            fputc('\\', file);
        fputc(*text, file);
    }
    fputc(']', file);
}

static void write_rules(FILE *file, Rules rules)
{
    fprintf(file, "SZ[%d", rules.width);
    if (rules.height != rules.width)
        fprintf(file, ":%d", rules.height);
    fprintf(file, "]RU[%s%d in a row]", rules.exact ? "exactly " : "", rules.in_a_row);
}

static void write_player(FILE *file, Mark mark, const RoundPlayer *player)
{
    if (player->level == LEVEL_PERSON) {
        write_text(file, mark == MARK_X ? "PB" : "PW", player->name);
        return;
    }
    fprintf(file, "P%c[Computer (%s)]", colour(mark), level_label(player->level));
    if (player->level == LEVEL_UNKNOWN)
        fprintf(file, "X%c[?]", colour(mark));
    else
        fprintf(file, "X%c[%d]", colour(mark), (int)player->level);
}

const char *sgf_result(const RoundFacts *facts)
{
    bool black = facts->winner == MARK_X;
    if (facts->winner == MARK_NONE)
        return facts->ending == ENDING_NONE ? "" : facts->ending == ENDING_FULL_BOARD ? "0" : "?";
    if (facts->ending == ENDING_RESIGNATION)
        return black ? "B+R" : "W+R";
    if (facts->ending != ENDING_ABANDONMENT)
        return black ? "B+" : "W+";
    if (facts->forfeit == FORFEIT_TIME)
        return black ? "B+T" : "W+T";
    return black ? "B+F" : "W+F";
}

void sgf_write(FILE *file, const Round *round)
{
    const RoundFacts *facts = &round->facts;
    fputs("(;FF[4]GM[4]CA[UTF-8]AP[tictactoe:" VERSION "]", file);
    write_rules(file, facts->rules);
    fputc('\n', file);
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        write_player(file, mark, &facts->players[mark]);
    write_text(file, "DT", facts->date);
    write_text(file, "RE", sgf_result(facts));
    if (facts->ending == ENDING_ABANDONMENT && facts->forfeit == FORFEIT_STALLING)
        fputs("XF[stalling]", file);
    if (facts->ended_ms != 0)
        fprintf(file, "XT[%" PRId64 "]", facts->ended_ms);
    if (facts->you != MARK_NONE)
        fprintf(file, "XS[%c]", colour(facts->you));
    if (facts->opening_count != 0)
        fprintf(file, "XO[%d]", facts->opening_count);

    for (int ply = 0; ply < round->moves.count; ply++) {
        int cell = round->moves.items[ply];
        fprintf(file, "%s;%c[%c%c]", ply % MOVES_IN_A_LINE == 0 ? "\n" : "",
                colour(mark_of_ply(ply)), 'a' + cell % facts->rules.width,
                'a' + cell / facts->rules.width);
    }
    fputs(")\n", file);
}
