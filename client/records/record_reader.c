#include "records/record_reader.h"

#include "records/move_text.h"
#include "records/sgf.h"

#include <errno.h>
#include <event2/buffer.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_SIZE = 4096 };

static const char UTF8[] = "UTF-8";

struct RecordReader {
    char *text; // UTF-8, except SGF without a byte-order mark, which is decoded game by game
    Source source;
    Rules given;
    bool started;
    bool is_sgf;
    const char *charset;       // of the whole file, or NULL if each game has its own
    bool has_undecodable_text; // in `charset`
    int breaks_between_games;  // of moves as text
};

// Converts to UTF-8, a piece at a time. Bytes that do not decode become U+FFFD.
typedef struct {
    iconv_t converter;
    size_t unit; // the size of a code unit
    FILE *output;
    char *text; // all the output so far, terminated; the caller frees it after decoder_close
    size_t length;
    bool has_replaced;
} Decoder;

static bool decoder_open(Decoder *decoder, const char *charset, size_t unit)
{
    *decoder = (Decoder){.converter = iconv_open(UTF8, charset), .unit = unit};
    if ((intptr_t)decoder->converter == -1)
        return false;
    decoder->output = open_memstream(&decoder->text, &decoder->length);
    if (!decoder->output)
        iconv_close(decoder->converter);
    return decoder->output != NULL;
}

// Steps past what it decodes. Unless these are the last bytes, that excludes a final character
// that is not complete.
static bool decoder_add(Decoder *decoder, const char **bytes, size_t size, bool are_last)
{
    char *from = (char *)*bytes; // iconv only reads it
    while (size > 0) {
        char chunk[CHUNK_SIZE];
        char *to = chunk;
        size_t room = sizeof chunk;
        int error = iconv(decoder->converter, &from, &size, &to, &room) == (size_t)-1 ? errno : 0;
        fwrite(chunk, 1, sizeof chunk - room, decoder->output);
        if (error == EINVAL && !are_last)
            break;
        if (error != 0 && error != E2BIG) {
            size_t skipped = size < decoder->unit ? size : decoder->unit;
            from += skipped;
            size -= skipped;
            fputs(u8"\ufffd", decoder->output);
            decoder->has_replaced = true;
        }
    }
    *bytes = from;
    return fflush(decoder->output) == 0 && !ferror(decoder->output);
}

static bool decoder_close(Decoder *decoder)
{
    iconv_close(decoder->converter);
    bool is_whole = !ferror(decoder->output);
    return fclose(decoder->output) == 0 && is_whole;
}

static const struct {
    const char *bytes;
    size_t size;
    const char *charset;
} BYTE_ORDER_MARKS[] = {
    {"\xff\xfe\0\0", 4, "UTF-32LE"}, {"\0\0\xfe\xff", 4, "UTF-32BE"}, {"\xff\xfe", 2, "UTF-16LE"},
    {"\xfe\xff", 2, "UTF-16BE"},     {"\xef\xbb\xbf", 3, UTF8},
};

// Formats that people are likely to try, by their first bytes.
static const struct {
    const char *start;
    const char *name;
} OTHER_FORMATS[] = {
    {"\xffRenLib", "RenLib"}, {"Piskvorky", "Piskvork"}, {"<?xml", "XML"},   {"PK\x03\x04", "ZIP"},
    {"\x1f\x8b", "gzip"},     {"%PDF", "PDF"},           {"\x89PNG", "PNG"}, {"{\\rtf", "RTF"},
};

static bool is_other_format(const char *bytes, size_t size, Phrase *fault)
{
    for (size_t i = 0; i < COUNT_OF(OTHER_FORMATS); i++) {
        size_t length = strlen(OTHER_FORMATS[i].start);
        if (size >= length && memcmp(bytes, OTHER_FORMATS[i].start, length) == 0) {
            *fault = phrase(_("it starts as a %s file; only SGF, PlayOK's downloads and moves as "
                              "text can be read"),
                            OTHER_FORMATS[i].name);
            return true;
        }
    }
    return false;
}

// Replaces the reader's text with `bytes`, which may be that text, decoded.
static bool decode_file(RecordReader *reader, const char *charset, size_t unit, const char *bytes,
                        size_t *size)
{
    Decoder decoder;
    if (!decoder_open(&decoder, charset, unit))
        return false;
    bool decoded = decoder_add(&decoder, &bytes, *size, true);
    decoded &= decoder_close(&decoder);
    free(reader->text);
    reader->text = decoder.text;
    reader->charset = charset;
    reader->has_undecodable_text = decoder.has_replaced;
    *size = decoder.length;
    return decoded;
}

static bool copy_text(RecordReader *reader, const char *bytes, size_t *size)
{
    for (size_t i = 0; i < COUNT_OF(BYTE_ORDER_MARKS); i++) {
        const char *charset = BYTE_ORDER_MARKS[i].charset;
        size_t length = BYTE_ORDER_MARKS[i].size;
        if (*size >= length && memcmp(bytes, BYTE_ORDER_MARKS[i].bytes, length) == 0) {
            *size -= length;
            return decode_file(reader, charset, charset == UTF8 ? 1 : length, bytes + length, size);
        }
    }
    reader->text = calloc(*size + 1, 1);
    if (reader->text)
        memcpy(reader->text, bytes, *size);
    return reader->text != NULL;
}

static bool fail_with_errno(Phrase *fault)
{
    *fault = phrase("%s", strerror(errno));
    return false;
}

static bool load_text(RecordReader *reader, const char *bytes, size_t size, Phrase *fault)
{
    if (!copy_text(reader, bytes, &size))
        return fail_with_errno(fault);
    while (size > 0 && (reader->text[size - 1] == '\0' || reader->text[size - 1] == '\x1a'))
        reader->text[--size] = '\0'; // padding, and the end-of-file mark of DOS
    if (strlen(reader->text) < size) {
        *fault = phrase(_("byte %zu is not text; only SGF, PlayOK's downloads and moves as text "
                          "can be read"),
                        strlen(reader->text) + 1);
        return false;
    }
    reader->is_sgf = sgf_is_in(reader->text);
    return reader->charset || reader->is_sgf || decode_file(reader, UTF8, 1, reader->text, &size) ||
           fail_with_errno(fault);
}

RecordReader *record_reader_new(const char *bytes, size_t size, Rules given, Phrase *fault)
{
    if (size > RECORD_MAX_SIZE) {
        *fault = phrase(_("it is larger than %d MiB"), RECORD_MAX_MIB);
        return NULL;
    }
    if (is_other_format(bytes, size, fault))
        return NULL;
    RecordReader *reader = calloc(1, sizeof *reader);
    if (!reader)
        fail_with_errno(fault);
    if (!reader || !load_text(reader, bytes, size, fault)) {
        record_reader_free(reader);
        return NULL;
    }
    const char *start = reader->text;
    reader->source = (Source){start, start, {1, 1}};
    reader->given = given;
    if (!reader->is_sgf)
        reader->breaks_between_games = move_text_breaks_between_games(start);
    return reader;
}

RecordReader *record_reader_from_file(int file, Rules given, Phrase *fault)
{
    struct evbuffer *input = file >= 0 ? evbuffer_new() : NULL;
    int count = input ? 1 : -1;
    while (count > 0 && evbuffer_get_length(input) <= RECORD_MAX_SIZE)
        count = evbuffer_read(input, file, -1);
    size_t size = input ? evbuffer_get_length(input) : 0;
    const char *bytes = size > 0 ? (const char *)evbuffer_pullup(input, -1) : "";
    if (count < 0 || !bytes)
        fail_with_errno(fault);
    RecordReader *reader =
        count >= 0 && bytes ? record_reader_new(bytes, size, given, fault) : NULL;
    if (input)
        evbuffer_free(input);
    if (file > STDIN_FILENO)
        close(file);
    return reader;
}

void record_reader_free(RecordReader *reader)
{
    if (reader)
        free(reader->text);
    free(reader);
}

// Programs label a file with the name of a standard, and write the superset that Windows uses.
// The labels are in lower case, without punctuation.
static const struct {
    const char *charset;
    const char *labels;
} SUPERSETS[] = {
    {"GB18030", " gb2312 gb231280 csgb2312 csiso58gb231280 isoir58 chinese euccn cngb gbk xgbk "
                "gb13000 cp936 ms936 windows936 "},
    {"CP932", " shiftjis csshiftjis sjis xsjis mskanji windows31j "},
    {"CP950", " big5 bigfive cnbig5 csbig5 xxbig5 "},
    {"CP949", " euckr cseuckr ksc5601 ksc56011987 ksc56011989 csksc56011987 isoir149 korean "
              "windows949 "},
    {"CP1252", " iso88591 iso885911987 88591 isoir100 latin1 l1 csisolatin1 ibm819 cp819 "},
};

// What `label` means, or NULL if that is not known or does not extend ASCII, as UTF-16 does not.
static const char *charset_of(const SgfWord *label)
{
    char key[sizeof label->text + 2] = " ";
    size_t length = 1;
    for (const char *at = label->text; *at; at++)
        if (!strchr("-_.:", *at))
            key[length++] = (char)text_fold((unsigned char)*at);
    key[length] = ' ';
    if (length == 1)
        return NULL;
    if (strcmp(key, " utf8 ") == 0)
        return UTF8;
    for (size_t i = 0; i < COUNT_OF(SUPERSETS); i++)
        if (strstr(SUPERSETS[i].labels, key))
            return SUPERSETS[i].charset;

    Decoder decoder;
    if (!decoder_open(&decoder, label->text, 1))
        return NULL;
    const char *sample = "(";
    bool extends_ascii = decoder_add(&decoder, &sample, 1, true) && strcmp(decoder.text, "(") == 0;
    decoder_close(&decoder);
    free(decoder.text);
    return extends_ascii ? label->text : NULL;
}

// Where a game ends shows only in decoded text, since in GBK, Big5 and Shift JIS the second byte of
// a character may be a bracket or a backslash. So this decodes up to each closing bracket or
// parenthesis until the game is closed. The caller frees the decoder's text, also after a failure.
static bool decode_game(Source *source, const char *charset, Decoder *decoder,
                        RecordBuilder *builder)
{
    if (!decoder_open(decoder, charset, 1))
        return false;
    SgfNesting nesting = {0};
    const char *stops = charset == UTF8 ? ")" : "])"; // UTF-8 hides no bracket
    const char *end = source->at;
    for (bool is_closed = false; *end && !is_closed;) {
        bool is_inside_character = source->at < end;
        end += is_inside_character ? 0 : strcspn(end, stops);
        end += *end != '\0';
        size_t scanned = decoder->length;
        if (!decoder_add(decoder, &source->at, (size_t)(end - source->at), !*end))
            break;
        is_closed = sgf_closes_game(&nesting, decoder->text + scanned);
        // A name that was cut inside a character would swallow the property after it.
        if (end[-1] == ']' && !strchr(decoder->text + scanned, ']') && sgf_starts_property(end)) {
            decoder->has_replaced = true;
            sgf_fail_as_ambiguous(builder, source_place(source, end - 1));
        }
    }
    return decoder_close(decoder);
}

static Phrase explain_undecodable_game(const char *declared, bool is_usable)
{
    if (!*declared)
        return phrase("%s", _("some text is not UTF-8, and is left unread; add CA with its "
                              "character set to the game, as in CA[ISO-8859-1]"));
    return phrase(is_usable ? _("some text is not %s, and is left unread; make the game's CA name "
                                "its character set")
                            : _("the character set %s is not known, and some text is left unread; "
                                "correct the game's CA"),
                  declared);
}

static bool read_sgf_game(RecordReader *reader, RecordBuilder *builder)
{
    Source *source = &reader->source;
    source->at = sgf_find_game(source->at);
    if (!*source->at)
        return false;
    Place place = source_place(source, source->at);
    SgfWord declared = reader->charset ? (SgfWord){""} : sgf_find_charset(source->at);
    const char *charset = charset_of(&declared);
    Decoder decoder;
    if (!decode_game(source, charset ? charset : UTF8, &decoder, builder))
        fail_with_errno(&builder->record->fault);
    bool is_sound = !*builder->record->fault.text;
    builder->record->has_undecodable_text |= decoder.has_replaced;
    if (decoder.has_replaced)
        builder->record->note = explain_undecodable_game(declared.text, charset);
    Phrase advice = builder->record->note; // undecodable bytes are a likely cause of a fault
    Source game = {decoder.text, decoder.text, place};
    if (!(is_sound && sgf_read_game(&game, builder) && sgf_check_after_game(source, builder))) {
        source->at += strlen(source->at); // the next game cannot be found
        phrase_add(&builder->record->fault, _("; "), advice.text);
    }
    free(decoder.text);
    return true;
}

bool record_reader_next(RecordReader *reader, Record *record)
{
    RecordBuilder builder;
    builder_begin(&builder, record);
    record->has_undecodable_text = reader->has_undecodable_text;
    if (reader->has_undecodable_text)
        record->note = phrase(_("some text is not %s, and is left unread; save the file as UTF-8"),
                              reader->charset);
    bool found = reader->is_sgf
                     ? read_sgf_game(reader, &builder)
                     : move_text_read_game(&reader->source, reader->breaks_between_games, &builder);
    if (!found && reader->started)
        return false;
    reader->started = true;
    if (!found)
        record->fault = phrase("%s", _("there is no game in it"));
    builder_finish(&builder, reader->given);
    return true;
}

bool record_starts_with_moves(const char *text)
{
    return sgf_is_in(text) || move_text_is_in(text);
}
